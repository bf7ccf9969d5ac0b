// Arrays, structs and function types, whose parts must be types that values can have.

package types

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidOpaque     = standalone + "None-04667"
	vuidHeapOpaque = standalone + "DescriptorHeapEXT-11482"
)

var opaqueMember = diag.Declare(diag.Rule{
	ID: "opaque-member", Class: diag.Client, VUIDs: []string{vuidOpaque, vuidHeapOpaque},
	Doc: "In Vulkan, a struct holds no image, sampler or sampled image, unless bindless textures or descriptor " +
		"heaps give it a size.",
})

var opaqueObject = diag.Declare(diag.Rule{
	ID: "opaque-member-object", Class: diag.ClientWarning, VUIDs: []string{vuidOpaque, vuidHeapOpaque},
	Doc: "In Vulkan, a struct holds no ray query or hit object, and holds an acceleration structure or a tensor only " +
		"with descriptor heaps.",
})

func (c *checker) array(in *typed.Inst) {
	if c.part(in, 0, "element", isData, "a type that values can have") && in.Op == spirv.OpTypeArray {
		c.count(in, 1, rule.Int)
	}
}

func (c *checker) structure(in *typed.Inst) {
	for i, id := range in.Args(0) {
		if !c.part(in, i, "member", isData, "a type that values can have") {
			return
		}
		t := c.Type(id)
		if t.Holds&(typed.HoldsOpaque|typed.HoldsPointer|typed.HoldsPhysicalPointer) != 0 && c.Vulkan() &&
			!c.Relax.BeforeHLSLLegalization {
			c.opaqueMember(in, i, t)
		}
	}
}

// opaqueMember looks no deeper than the next struct, which answers for its own members.
func (c *checker) opaqueMember(in *typed.Inst, i int, t *typed.Type) {
	t = t.StripArrays()
	if t.IsPointer() {
		t = t.Pointee().StripArrays()
	}
	heaps := c.Has(spirv.CapabilityDescriptorHeapEXT)
	broken := opaqueMember
	switch t.Op {
	case spirv.OpTypeAccelerationStructureKHR, spirv.OpTypeTensorARM:
		if heaps {
			return
		}
		broken = opaqueObject
	case spirv.OpTypeRayQueryKHR, spirv.OpTypeHitObjectNV, spirv.OpTypeHitObjectEXT:
		broken = opaqueObject
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeSampledImage:
		if c.Has(spirv.CapabilityBindlessTextureNV) || heaps && t.Op != spirv.OpTypeSampledImage {
			return
		}
	case spirv.OpTypeBufferEXT:
		if heaps {
			return
		}
	default:
		return
	}
	vuid := vuidOpaque
	if heaps {
		vuid = vuidHeapOpaque
	}
	c.Report(broken, in, "member %d holds the opaque type %v", i, t).VUID(vuid)
}

func isResult(t *typed.Type) bool { return t.Op != spirv.OpTypeFunction }

func (c *checker) signature(in *typed.Inst) {
	ok := c.part(in, 0, "result", isResult, "void, or a type that values can have")
	for i := 1; ok && i < len(in.Words); i++ {
		ok = c.part(in, i, "parameter", isData, "a type that values can have")
	}
}
