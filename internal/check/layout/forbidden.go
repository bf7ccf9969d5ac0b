// Where the implementation chooses the layout, a type must not bring one of its own.

package layout

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var forbidden = diag.Declare(diag.Rule{
	ID: "layout-not-allowed", Class: diag.Client, VUID: "VUID-StandaloneSpirv-None-10684",
	Doc: "In Vulkan, a type with Block, offsets, strides or a matrix order is not for UniformConstant variables, " +
		"for Workgroup variables that are not explicitly laid out blocks or, from SPIR-V 1.5, for Private and " +
		"Function variables.",
})

// search remembers the search of a type for a decoration of layout.
type search struct {
	found *typed.Decoration
	done  bool
}

// noLayout checks that a variable has no explicit layout, unless it may.
func (c *checker) noLayout(v *typed.Inst) {
	class := c.TypeOf(v.ID).Storage
	if c.mayHaveLayout(v, class) {
		return
	}
	if d := c.layoutIn(c.DataType(v.ID)); d != nil {
		c.Report(forbidden, v, "the %v variable %v has an explicit layout; want a type without one", class, v.ID).
			Note(d.At, "%s is decorated %v", c.TargetLabel(d), d.Kind)
	}
}

func (c *checker) mayHaveLayout(v *typed.Inst, class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate:
		return c.Version <= spirv.V1_4
	case spirv.StorageClassWorkgroup:
		return c.isWorkgroupBlock(v)
	case spirv.StorageClassUniformConstant:
		return c.Decorated(v.ID, spirv.DecorationBuiltIn) // a descriptor heap
	}
	return true
}

// layoutIn finds a decoration of layout on a type or its parts.
func (c *checker) layoutIn(t *typed.Type) *typed.Decoration {
	if t.IsPointer() { // its stride describes the memory that it points to
		return nil
	}
	if !t.IsStruct() && !t.IsArray() {
		return firstLayout(c.Decorations(t.ID))
	}
	if c.searches == nil {
		c.searches = make([]search, c.NumTypes())
	}
	s := &c.searches[t.Index]
	if !s.done {
		s.done = true
		s.found = cmp.Or(firstLayout(c.Decorations(t.ID)), c.layoutIn(t.Elem))
		for i := 0; i < len(t.Members) && s.found == nil; i++ {
			s.found = c.layoutIn(t.Members[i].Type)
		}
	}
	return s.found
}

func firstLayout(list typed.Decorations) *typed.Decoration {
	for i := range list {
		switch list[i].Kind {
		case spirv.DecorationBlock, spirv.DecorationBufferBlock, spirv.DecorationOffset, spirv.DecorationOffsetIdEXT,
			spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT, spirv.DecorationMatrixStride,
			spirv.DecorationRowMajor, spirv.DecorationColMajor:
			return &list[i]
		}
	}
	return nil
}
