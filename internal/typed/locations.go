// Inputs and outputs take numbered locations, each of four 32-bit components. The rules, the device's limits and
// reflection all count them here.

package typed

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// MaxLocations is where counts of locations saturate: past any number that a decoration can hold.
const MaxLocations = 1 << 40

// Slot is a run of locations that an Input or Output variable, or one member of its block, takes.
type Slot struct {
	Type      *Type
	Location  uint64 // the first
	Count     uint64 // of locations
	Member    int    // of the block, or NoMember
	Component uint32 // the first, in each location
}

// IsArrayed reports whether, in a stage, a variable's outermost array has an element for each
// vertex or primitive. That array takes no locations.
func (m *Module) IsArrayed(stage Stages, variable ID) bool {
	if !m.DataType(variable).IsArray() {
		return false
	}
	switch m.TypeOf(variable).Storage {
	case spirv.StorageClassInput:
		return stage&Geometry != 0 || stage&Tessellation != 0 && !m.IsPatch(variable) ||
			stage&Fragment != 0 && m.Decorated(variable, spirv.DecorationPerVertexKHR)
	case spirv.StorageClassOutput:
		return stage&TessControl != 0 && !m.IsPatch(variable) ||
			stage&Mesh != 0 && !m.Decorated(variable, spirv.DecorationPerTaskNV)
	}
	return false
}

// IsPatch reports whether a variable, or the first member of its block, is decorated Patch.
func (m *Module) IsPatch(variable ID) bool {
	return m.Decorated(variable, spirv.DecorationPatch) ||
		m.Decorations(m.DataType(variable).StripArrays().ID).Member(0).Has(spirv.DecorationPatch)
}

// InterfaceType returns what a variable holds for one vertex or primitive in a stage.
func (m *Module) InterfaceType(stage Stages, variable ID) *Type {
	if m.IsArrayed(stage, variable) {
		return m.DataType(variable).Elem
	}
	return m.DataType(variable)
}

// IsBuiltIn reports whether a variable, or a member of its struct, is decorated BuiltIn.
func (m *Module) IsBuiltIn(variable ID) bool {
	return m.Decorated(variable, spirv.DecorationBuiltIn) ||
		m.Decorations(m.DataType(variable).StripArrays().ID).Has(spirv.DecorationBuiltIn)
}

// Components counts the 32-bit components that a scalar or a vector takes; zero for any other type.
func (t *Type) Components() uint64 {
	scalar := t
	if t.IsVector() {
		scalar = t.Elem
	}
	switch {
	case scalar.Width > 32, scalar.IsPointer():
		return 2 * uint64(t.Lanes())
	case scalar.IsScalar():
		return uint64(t.Lanes())
	}
	return 0
}

// Locations counts the locations that a type takes, after specialisation, up to MaxLocations.
// An array of unknown length counts as one element.
func (t *Type) Locations() uint64 {
	if t.locations != 0 {
		return t.locations - 1
	}
	var n uint64
	switch {
	case t.IsArray(), t.IsMatrix():
		n = Times(t.Elem.Locations(), max(t.Len, 1))
	case t.IsStruct():
		for i := range t.Members {
			n = min(n+t.Members[i].Type.Locations(), MaxLocations)
		}
	default:
		n = (t.Components() + 3) / 4
	}
	t.locations = min(n, MaxLocations) + 1
	return t.locations - 1
}

// AppendSlots appends the locations that a variable takes in a stage: one slot, or one for each
// member if a member of its struct has a Location or a Component. Whatever has no location,
// such as a built-in, is left out.
func (m *Module) AppendSlots(slots []Slot, stage Stages, variable ID) []Slot {
	t := m.InterfaceType(stage, variable)
	members := m.Decorations(t.ID)
	if t.IsStruct() && (members.Has(spirv.DecorationLocation) || members.Has(spirv.DecorationComponent)) {
		return m.AppendMemberSlots(slots, variable, t)
	}
	slot := Slot{Type: t, Count: t.Locations(), Member: NoMember}
	if slot.place(m.Decorations(variable)) {
		slots = append(slots, slot)
	}
	return slots
}

// AppendMemberSlots appends a slot for each member of the struct t that a variable holds. A member without a
// Location follows the one before it, and the first is where the variable is.
func (m *Module) AppendMemberSlots(slots []Slot, variable ID, t *Type) []Slot {
	var slot Slot
	located := slot.place(m.Decorations(variable))
	members := m.Decorations(t.ID)
	next := slot.Location
	for i := range t.Members {
		member := t.Members[i].Type
		slot = Slot{Type: member, Location: next, Count: member.Locations(), Member: i}
		located = slot.place(members.Member(i)) || located
		if located {
			slots = append(slots, slot)
			next = min(slot.Location+slot.Count, MaxLocations)
		}
	}
	return slots
}

// place takes the Location and Component from a list, and reports whether it has a Location.
func (s *Slot) place(list Decorations) bool {
	if d := list.Find(spirv.DecorationComponent); d != nil {
		s.Component = d.Word(0)
	}
	d := list.Find(spirv.DecorationLocation)
	if d != nil {
		s.Location = uint64(d.Word(0))
	}
	return d != nil
}
