// In Vulkan, stages are connected by numbered locations of four components each. Every input and output must have
// some, and no two may share a component. Each variable becomes runs of locations, which one sweep then compares.

package interfaces

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidOnBuiltIn     = "VUID-StandaloneSpirv-Location-04915"
	vuidNoLocation    = "VUID-StandaloneSpirv-Location-04916"
	vuidStruct        = "VUID-StandaloneSpirv-Location-04917"
	vuidOnMember      = "VUID-StandaloneSpirv-Location-04918"
	vuidMember        = "VUID-StandaloneSpirv-Location-04919"
	vuidTileImage     = "VUID-StandaloneSpirv-TileImageEXT-08723"
	vuidInputOverlap  = "VUID-StandaloneSpirv-OpEntryPoint-08721"
	vuidOutputOverlap = "VUID-StandaloneSpirv-OpEntryPoint-08722"

	allComponents = 0b1111

	// locatedStages are those whose inputs and outputs all have locations. Task data has none.
	locatedStages = typed.Vertex | typed.Tessellation | typed.Geometry | typed.Fragment
)

var (
	missingLocation = diag.Declare(diag.Rule{
		ID: "location-missing", Class: diag.Client,
		VUIDs: []string{vuidNoLocation, vuidStruct, vuidMember, vuidTileImage},
		Doc: "In Vulkan, an input or output that is no built-in has a Location, or is a Block whose members all " +
			"have one. A tile image has one too.",
	})
	strayLocation = diag.Declare(diag.Rule{
		ID: "location-not-allowed", Class: diag.Client, VUIDs: []string{vuidOnBuiltIn, vuidOnMember},
		Doc: "In Vulkan, a built-in has no Location or Component, nor has a member of something that has a " +
			"Location already. Index is only on a fragment shader's outputs.",
	})
	overlap = diag.Declare(diag.Rule{
		ID: "location-overlap", Class: diag.Client, VUIDs: []string{vuidInputOverlap, vuidOutputOverlap, vuidTileImage},
		Doc: "In Vulkan, no two inputs, outputs or tile images of an entry point take the same component of a " +
			"location. Patch variables, each geometry stream and each blend index have locations of their own.",
	})
)

// locations keeps its buffers from one entry point to the next.
type locations struct {
	slots   []typed.Slot
	runs    []run
	located []locationSearch // by Type.Index
}

// locationSearch remembers the search of a type for a member that has a Location.
type locationSearch struct {
	found    *typed.Decoration
	searched bool
}

// run is a range of locations, with the components that it takes in the even and in the odd ones.
type run struct {
	space      uint64 // runs overlap only within one
	first, end uint64
	masks      [2]uint8
	variable   typed.ID
	member     int
}

func compareRuns(a, b run) int {
	return cmp.Or(cmp.Compare(a.space, b.space), cmp.Compare(a.first, b.first))
}

// locate checks that a variable has locations, and adds its runs.
func (c *checker) locate(ep *typed.EntryPoint, id typed.ID) {
	def, location := c.Def(id), c.Decoration(id, spirv.DecorationLocation)
	t := c.InterfaceType(ep.Stage, id)
	d := c.Decoration(id, spirv.DecorationIndex)
	if d != nil && ep.Stage&locatedStages&^typed.Fragment != 0 &&
		c.class(id) == spirv.StorageClassOutput && !c.Decorated(id, spirv.DecorationBuiltIn) {
		c.Report(strayLocation, d.At, "%v has an Index in %v; want it only on an output of Fragment", id, ep.Stage)
	}
	// An array of built-in blocks is a built-in only where the stage has one block for each vertex.
	if c.IsBuiltIn(id) && (!t.IsArray() || c.Decorated(id, spirv.DecorationBuiltIn)) {
		if d := cmp.Or(location, c.Decoration(id, spirv.DecorationComponent)); d != nil {
			c.Report(strayLocation, d.At, "%v is a built-in and has a %v; want none", id, d.Kind).VUID(vuidOnBuiltIn)
		}
		return
	}
	if ep.Stage&locatedStages == 0 || t.IsNone() {
		return
	}
	if !c.hasLocations(id, t) {
		return
	}
	if t.Holds&(typed.HoldsOpaque|typed.HoldsVoid|typed.HoldsPointer) != 0 &&
		!c.Has(spirv.CapabilityBindlessTextureNV) {
		c.Report(wrongType, def, "the %v variable %v holds %v, which no location can carry; want numbers",
			c.class(id), id, t)
		return
	}
	if t.Holds&typed.HoldsRuntimeArray != 0 {
		c.Report(wrongType, def,
			"the %v variable %v holds a runtime array, whose locations cannot be counted; want a length",
			c.class(id), id)
		return
	}
	c.slots = c.AppendSlots(c.slots[:0], ep.Stage, id)
	for _, slot := range c.slots {
		c.runs = append(c.runs, run{
			space: c.space(ep, id, t, slot.Member), first: slot.Location, end: slot.Location + slot.Count,
			masks: masks(slot), variable: id, member: slot.Member,
		})
	}
}

// hasLocations checks that either a variable has a Location, or each member of its block has.
func (c *checker) hasLocations(id typed.ID, t *typed.Type) bool {
	switch {
	case c.Decorated(id, spirv.DecorationLocation):
		return c.unlocatedInside(t)
	case t.Block:
		return c.locatedMembers(id, t)
	case t.IsStruct():
		c.Report(missingLocation, c.Def(id), "the %v variable %v has no Location, and %v is no Block; want a Location",
			c.class(id), id, t).
			VUID(vuidStruct)
	default:
		c.Report(missingLocation, c.Def(id), "the %v variable %v has no Location; want one, or a BuiltIn",
			c.class(id), id).
			VUID(vuidNoLocation)
	}
	return false
}

func (c *checker) locateTileImage(id typed.ID) {
	if d := c.Decoration(id, spirv.DecorationLocation); d != nil {
		first := uint64(d.Word(0))
		c.runs = append(c.runs, run{
			space: c.spaceOfClass(id), first: first, end: first + 1,
			masks: [2]uint8{allComponents, allComponents}, variable: id, member: typed.NoMember,
		})
	}
}

// locatedMembers requires a Location on every member of a block whose variable has none.
func (c *checker) locatedMembers(id typed.ID, block *typed.Type) bool {
	list := c.Decorations(block.ID)
	for i := range block.Members {
		if !list.Member(i).Has(spirv.DecorationLocation) {
			c.Report(missingLocation, c.Def(id),
				"neither %v nor %s has a Location; want one on the variable, or on every member",
				id, c.MemberLabel(block.ID, i)).
				VUID(vuidMember)
			return false
		}
		if !c.unlocatedInside(block.Members[i].Type) {
			return false
		}
	}
	return true
}

// unlocatedInside checks the members of a type that has a Location as a whole.
func (c *checker) unlocatedInside(t *typed.Type) bool {
	d := c.locatedMember(t)
	if d != nil {
		c.Report(strayLocation, d.At, "%s has a Location, but so has what holds it; want only one of them",
			c.TargetLabel(d)).
			VUID(vuidOnMember)
	}
	return d == nil
}

// locatedMember returns the first Location on a member of t, at any depth, or nil.
func (c *checker) locatedMember(t *typed.Type) *typed.Decoration {
	t = t.StripArrays()
	if !t.IsStruct() {
		return nil
	}
	if c.located == nil {
		c.located = make([]locationSearch, c.NumTypes())
	}
	memo := &c.located[t.Index]
	if !memo.searched {
		memo.searched, memo.found = true, c.memberDecoration(t, spirv.DecorationLocation)
		for i := 0; i < len(t.Members) && memo.found == nil; i++ {
			memo.found = c.locatedMember(t.Members[i].Type)
		}
	}
	return memo.found
}

// A space is a number made of three parts: a storage class, the bit patchSpace, and a stream or a blend index.
const patchSpace = 1 << 32

func (c *checker) spaceOfClass(variable typed.ID) uint64 {
	return uint64(c.class(variable)) * 2 * patchSpace
}

// space numbers the set of locations that a variable, or a member of its block, draws from.
func (c *checker) space(ep *typed.EntryPoint, id typed.ID, t *typed.Type, member int) uint64 {
	space := c.spaceOfClass(id)
	find := func(kind spirv.Decoration) *typed.Decoration {
		return cmp.Or(c.Decorations(t.ID).Member(member).Find(kind), c.Decoration(id, kind))
	}
	switch {
	case c.Decorated(id, spirv.DecorationPatch): // not on a member: its block shares the locations of the vertices
		space |= patchSpace
	case c.class(id) != spirv.StorageClassOutput:
	case ep.Stage == typed.Fragment:
		d := find(spirv.DecorationIndex)
		if d != nil && d.Word(0) == 1 { // blending has two sources
			space |= 1
		}
	case ep.Stage == typed.Geometry && c.Has(spirv.CapabilityGeometryStreams):
		if d := find(spirv.DecorationStream); d != nil {
			space |= uint64(d.Word(0))
		}
	}
	return space
}

// masks gives the components that a slot takes in even and in odd locations.
// They differ for three 64-bit numbers, which take a location and a half.
func masks(slot typed.Slot) (masks [2]uint8) {
	n := slot.Type.StripArrays().Components()
	switch {
	case n == 0 || n > 8:
		return [2]uint8{allComponents, allComponents}
	case n > 4:
		masks[slot.Location%2] = allComponents
		masks[1-slot.Location%2] = 1<<(n-4) - 1
		return masks
	}
	mask := uint8(1<<n-1) << slot.Component & allComponents
	return [2]uint8{mask, mask}
}

// overlaps sweeps the runs in order, so that the cost does not depend on how long they are.
func (c *checker) overlaps(ep *typed.EntryPoint) {
	slices.SortStableFunc(c.runs, compareRuns)
	var longest [2][4]*run // by parity and component, the run so far that ends last
	for i := range c.runs {
		r := &c.runs[i]
		reported := false
		for location := r.first; location < min(r.end, r.first+2); location++ {
			for component := range 4 {
				if r.masks[location%2]>>component&1 == 0 {
					continue
				}
				other := &longest[location%2][component]
				shared := *other != nil && (*other).space == r.space
				if shared && location < (*other).end && !reported {
					reported = true
					c.overlap(ep, r, *other, location, component)
				}
				if !shared || r.end > (*other).end {
					*other = r
				}
			}
		}
	}
}

func (c *checker) overlap(ep *typed.EntryPoint, r, other *run, location uint64, component int) {
	vuid := vuidOutputOverlap
	switch c.class(r.variable) {
	case spirv.StorageClassInput:
		vuid = vuidInputOverlap
	case spirv.StorageClassTileImageEXT:
		vuid = vuidTileImage
	}
	c.Report(overlap, c.Def(r.variable), "%s and %s both take component %d of %v location %d of the entry point %q",
		c.runLabel(r), c.runLabel(other), component, c.class(r.variable), location, ep.Name).
		VUID(vuid).Note(c.Def(other.variable), "%v is declared here", other.variable)
}

func (c *checker) runLabel(r *run) string {
	if r.member == typed.NoMember {
		return c.Label(r.variable)
	}
	return c.Sprintf("member %d of %v", r.member, r.variable)
}
