// Storage buffers and images: whether a graphics stage may write them, and how many a fragment shader may have.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidFragmentStores = runtimeSpirv + "NonWritable-06340"
	vuidVertexStores   = runtimeSpirv + "NonWritable-06341"
)

var (
	storesRule = diag.Declare(diag.Rule{
		ID: "device-stage-stores", Class: diag.Device, VUIDs: []string{vuidFragmentStores, vuidVertexStores},
		Doc: "In the graphics stages, storage buffers and images are NonWritable unless the device has " +
			"stores and atomics there.",
	})
	unsizedUniformRule = diag.Declare(diag.Rule{
		ID: "device-unsized-uniform", Class: diag.Device, VUID: runtimeSpirv + "shaderUniformBufferUnsizedArray-11806",
		Doc: "A uniform buffer that ends in a runtime array needs shaderUniformBufferUnsizedArray.",
	})
	combinedOutputRule = diag.Declare(diag.Rule{
		ID: "device-fragment-resources", Class: diag.Device, VUID: runtimeSpirv + "Location-06428",
		Doc: "A fragment shader's colour outputs, storage buffers and storage images number at most " +
			"maxFragmentCombinedOutputResources.",
	})
)

// resources judges the descriptors that an entry point uses.
func (c *checker) resources(ep *typed.EntryPoint) {
	count := uint64(0)
	for _, id := range c.Globals(ep) {
		t, descriptors := c.DataType(id).StripArrays(), descriptorCount(c.DataType(id))
		storage := c.storageOf(id)
		switch {
		case t.Op == spirv.OpTypeTensorARM:
			c.tensorVariable(ep, c.Def(id), t)
		case storage == spirv.StorageClassHitAttributeKHR:
			c.needLimit(rayRule, "", c.Def(id), "the size of the hit attributes", vulkan.MaxRayHitAttributeSize,
				c.tallyOf(c.DataType(id)).bytes)
		case storage == spirv.StorageClassStorageBuffer, storage == spirv.StorageClassUniform && t.BufferBlock,
			storage == spirv.StorageClassUniformConstant && isStorageImage(t):
			count = typed.Plus(count, descriptors)
			c.stores(ep, id, t)
		}
	}
	if ep.Stage == typed.Fragment {
		c.needLimit(combinedOutputRule, "", ep.At, "the sum of colour outputs, storage buffers and storage images",
			vulkan.MaxFragmentCombinedOutputResources, typed.Plus(count, c.colourOutputs(ep)))
	}
}

func (c *checker) stores(ep *typed.EntryPoint, variable typed.ID, t *typed.Type) {
	const what = "a storage buffer or image without NonWritable in this stage"
	switch {
	case ep.Stage&(typed.Vertex|typed.Tessellation|typed.Geometry|typed.Fragment) == 0, c.isReadOnly(variable, t):
	case ep.Stage == typed.Fragment:
		c.Need(storesRule, vuidFragmentStores, c.Def(variable), what, vulkan.On(vulkan.FragmentStoresAndAtomics))
	default:
		c.Need(storesRule, vuidVertexStores, c.Def(variable), what, vulkan.On(vulkan.VertexPipelineStoresAndAtomics))
	}
}

// isReadOnly reports whether a variable, or every member of its block, is NonWritable.
func (c *checker) isReadOnly(variable typed.ID, t *typed.Type) bool {
	if c.Decorated(variable, spirv.DecorationNonWritable) {
		return true
	}
	decorations := c.Decorations(t.ID)
	for i := range t.Members {
		if !decorations.Member(i).Has(spirv.DecorationNonWritable) {
			return false
		}
	}
	return t.IsStruct()
}
