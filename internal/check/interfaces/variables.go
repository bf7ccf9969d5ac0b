// What Vulkan asks of a variable by itself: a binding for a descriptor, and a storage class that suits its
// decorations.

package interfaces

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	missingBinding = diag.Declare(diag.Rule{
		ID: "binding-missing", Class: diag.Client, VUID: "VUID-StandaloneSpirv-UniformConstant-06677",
		Doc: "In Vulkan, a variable that stands for a descriptor has a DescriptorSet and a Binding, unless it is a " +
			"descriptor heap. With --before-hlsl-legalization, one that no entry point uses needs neither.",
	})
	invariantClass = diag.Declare(diag.Rule{
		ID: "invariant-storage-class", Class: diag.Client, VUID: "VUID-StandaloneSpirv-Invariant-04677",
		Doc: "In Vulkan, a variable that is Invariant, or whose struct has an Invariant member, is " +
			"an Input or an Output.",
	})
)

// variable checks what Vulkan asks of a variable's decorations, whether or not an entry point lists it.
func (c *checker) variable(v *typed.Inst) {
	switch c.class(v.ID) {
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		t := c.DataType(v.ID)
		if t.Holds&typed.HoldsPhysicalPointer != 0 {
			c.Report(wrongType, v,
				"the %v variable %v holds a PhysicalStorageBuffer pointer in %v; want an integer in its place",
				c.class(v.ID), v.ID, t).
				VUID(vuidPointer)
		}
		return
	case spirv.StorageClassUniform, spirv.StorageClassUniformConstant, spirv.StorageClassStorageBuffer:
		c.binding(v)
		c.attachmentArray(v)
	case spirv.StorageClassTileImageEXT:
		if !c.Decorated(v.ID, spirv.DecorationLocation) {
			c.Report(missingLocation, v, "the TileImageEXT variable %v has no Location; want that of its attachment",
				v.ID).
				VUID(vuidTileImage)
		}
	}
	if c.UsesDecoration(spirv.DecorationInvariant) {
		c.invariant(v)
	}
}

func (c *checker) invariant(v *typed.Inst) {
	d := c.Decoration(v.ID, spirv.DecorationInvariant)
	if d == nil {
		d = c.memberDecoration(c.DataType(v.ID), spirv.DecorationInvariant)
	}
	if d != nil {
		c.Report(invariantClass, v, "%s is Invariant, and %v has the storage class %v; want Input or Output",
			c.TargetLabel(d), v.ID, c.class(v.ID)).
			Note(d.At, "it is decorated here")
	}
}

// memberDecoration finds a decoration on any member of a struct.
func (c *checker) memberDecoration(t *typed.Type, kind spirv.Decoration) *typed.Decoration {
	list := c.Decorations(t.ID)
	return list[len(list.Whole()):].Find(kind)
}

// isUsed reports whether code that an entry point reaches uses a variable.
func (c *checker) isUsed(variable typed.ID) bool {
	return slices.ContainsFunc(c.Users(variable), func(user *typed.Inst) bool {
		f := c.FunctionOf(user)
		return f != nil && f.Stages != 0 && !user.OnlyDescribes()
	})
}

func (c *checker) binding(v *typed.Inst) {
	missing := "DescriptorSet or Binding"
	set := c.Decorated(v.ID, spirv.DecorationDescriptorSet)
	binding := c.Decorated(v.ID, spirv.DecorationBinding)
	switch {
	case set && binding, c.DataType(v.ID).IsNone(), c.Decorated(v.ID, spirv.DecorationBuiltIn):
		return
	case c.Relax.BeforeHLSLLegalization && !c.isUsed(v.ID): // legalisation removes it
		return
	case set:
		missing = "Binding"
	case binding:
		missing = "DescriptorSet"
	}
	c.Report(missingBinding, v, "the %v variable %v has no %s; want both a DescriptorSet and a Binding",
		c.class(v.ID), v.ID, missing)
}
