// Stages are matched a component at a time, so a summary lists each 32-bit component that an input or output takes,
// with the scalar or vector that lies in it.

package pipeline

import (
	"cmp"
	"fmt"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// maxParts bounds the variables, members, elements and components of one stage's inputs and outputs.
// Devices have about 128 components for each side.
const maxParts = 1 << 16

// slot is one component of one location.
type slot struct {
	location uint64
	index    uint32
}

func (s slot) String() string { return fmt.Sprintf("component %d of location %d", s.index, s.location) }

// component is a slot, and what takes it.
type component struct {
	slot
	*varying
}

// varying is a scalar or a vector within an input or an output.
type varying struct {
	whole    *variable
	label    string // of the variable, or of the member of its block
	typeName string
	number   number
	lanes    int
	rate     rate
	// bareVector says that the variable is a vector, or an array of them. Only then does the length have to agree.
	bareVector bool
	passedOn   bool // an input that is PassthroughNV, and so an output too
}

// number is what must agree between the two sides of a component. An integer's sign need not.
type number struct {
	float    bool
	width    uint32
	encoding int64 // negative for IEEE 754, and for an integer
}

// rate says what a varying has one value for.
type rate uint8

const (
	perVertex rate = iota
	perPatch
	perPrimitive
)

func (r rate) String() string { return [...]string{"per vertex", "Patch", "PerPrimitiveEXT"}[r] }

// addVaryings lists the components of the inputs that come from a stage, and of the outputs that may go to one.
func (s *summarizer) addVaryings(out *stage, variables []typed.ID) error {
	const takers = typed.Tessellation | typed.Geometry | typed.Fragment
	const givers = primitiveStages | typed.Mesh
	f := flattener{summarizer: s, stage: out.kind}
	for _, id := range variables {
		switch class := s.class(id); {
		case s.IsBuiltIn(id):
		case class == spirv.StorageClassInput && out.kind&takers != 0:
			out.inputs = f.appendVariable(out.inputs, id)
		case class == spirv.StorageClassOutput && out.kind&givers != 0:
			out.outputs = f.appendVariable(out.outputs, id)
		}
		if f.parts > maxParts {
			return fmt.Errorf("the inputs and outputs of %v have more than %d parts", out, maxParts)
		}
	}
	for _, input := range out.inputs {
		if input.passedOn {
			out.outputs = append(out.outputs, input)
		}
	}
	return nil
}

// flattener takes variables apart, in the order in which their parts get locations.
type flattener struct {
	*summarizer
	stage      typed.Stages
	components []component
	parts      int
	next       slot // where the next scalar or vector starts
	located    bool // a Location has been seen. Without one, which is a fault of the module, nothing is listed
}

func (f *flattener) appendVariable(components []component, id typed.ID) []component {
	f.components, f.located = components, false
	var v varying
	t := f.decorate(&v, f.InterfaceType(f.stage, id), f.Decorations(id))
	v.whole, v.bareVector = f.variable(id, t), t.StripArrays().IsVector()
	v.label = v.whole.label
	f.add(v, t)
	return f.components
}

// decorate applies the decorations of a variable or a member, and returns the part of its type that takes locations.
func (f *flattener) decorate(v *varying, t *typed.Type, decorations typed.Decorations) *typed.Type {
	f.next.index = 0
	for i := range decorations {
		d := &decorations[i]
		switch d.Kind {
		case spirv.DecorationLocation:
			f.next.location, f.located = uint64(d.Word(0)), true
		case spirv.DecorationComponent:
			f.next.index = d.Word(0)
		case spirv.DecorationPatch:
			v.rate = perPatch
		case spirv.DecorationPerPrimitiveEXT:
			v.rate = perPrimitive
		case spirv.DecorationPassthroughNV:
			v.passedOn = f.stage == typed.Geometry
		}
	}
	if f.stage&typed.Mesh != 0 && t.IsArray() && decorations.Has(spirv.DecorationPerViewNV) {
		return t.Elem // the next stage sees one view
	}
	return t
}

func (f *flattener) add(v varying, t *typed.Type) {
	f.parts++
	switch {
	case t.IsStruct():
		f.addMembers(v, t)
	case t.IsArray(), t.IsMatrix():
		for i := uint64(0); i < max(t.Len, 1) && f.parts <= maxParts; i++ {
			f.add(v, t.Elem)
		}
	default:
		f.addVector(v, t)
	}
}

func (f *flattener) addMembers(v varying, t *typed.Type) {
	for i := 0; i < len(t.Members) && f.parts <= maxParts; i++ {
		member := v
		if v.label == v.whole.label {
			member.label = fmt.Sprintf("member %d of %s", i, v.label)
			if name := f.MemberName(t.ID, i); name != "" {
				member.label = fmt.Sprintf("member %d (%.80q) of %s", i, name, v.label)
			}
		}
		memberType := f.decorate(&member, t.Members[i].Type, f.Decorations(t.ID).Member(i))
		f.add(member, memberType)
	}
}

// addVector takes a scalar too.
func (f *flattener) addVector(v varying, t *typed.Type) {
	const addressWidth = 64
	scalar := t.Scalar()
	v.typeName, v.lanes = f.Describe(t), t.Lanes()
	v.number = number{float: scalar.IsFloat(), width: cmp.Or(scalar.Width, addressWidth), encoding: -1}
	if scalar.IsEncodedFloat() {
		v.number.encoding = int64(scalar.Encoding())
	}
	for i := uint64(0); i < t.Components() && f.parts <= maxParts; i++ {
		f.parts++
		position := uint64(f.next.index) + i
		if f.located {
			f.components = append(f.components, component{slot{f.next.location + position/4, uint32(position % 4)}, &v})
		}
	}
	f.next.location += t.Locations()
}
