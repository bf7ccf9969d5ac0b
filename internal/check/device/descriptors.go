// No pipeline layout can serve an entry point that uses more sets, descriptors or push constants than the device has.
// A layout made for updates after binding has limits of its own, if the device has the feature for that.

package device

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidPushSize = "VUID-VkPushConstantRange-size-00298"
	vuidSets     = layoutInfo + "setLayoutCount-00286"

	vuidSamplers       = layoutInfo + "descriptorType-03016"
	vuidUniformBuffers = layoutInfo + "descriptorType-03017"
	vuidStorageBuffers = layoutInfo + "descriptorType-03018"
	vuidSampledImages  = layoutInfo + "descriptorType-06939"
	vuidStorageImages  = layoutInfo + "descriptorType-03020"
	vuidAttachments    = layoutInfo + "descriptorType-03021"
	vuidStructures     = layoutInfo + "descriptorType-03571"
	vuidTensors        = layoutInfo + "pSetLayouts-09698"

	vuidComputeResources  = "VUID-VkComputePipelineCreateInfo-layout-01687"
	vuidGraphicsResources = "VUID-VkGraphicsPipelineCreateInfo-layout-01688"
	vuidRayResources      = "VUID-VkRayTracingPipelineCreateInfoKHR-layout-03428"
)

var (
	pushConstantRule = diag.Declare(diag.Rule{
		ID: "device-push-constants", Class: diag.Device, VUID: vuidPushSize,
		Doc: "The push constant block that an entry point uses ends within maxPushConstantsSize. " +
			"With descriptor heaps, the limit is maxPushDataSize.",
	})
	descriptorRule = diag.Declare(diag.Rule{
		ID: "device-descriptors", Class: diag.Device,
		VUIDs: []string{
			vuidSets, vuidSamplers, vuidUniformBuffers, vuidStorageBuffers, vuidSampledImages, vuidStorageImages,
			vuidAttachments, vuidStructures, vuidTensors, vuidComputeResources, vuidGraphicsResources, vuidRayResources,
		},
		Doc: "The descriptors that an entry point uses are in sets that the device can bind, and are no more than a " +
			"stage can have, of each kind and in all. Either the usual limit or that for updates after binding " +
			"will do. A runtime array counts as one.",
	})
)

// descriptorKinds is a set of rule.Descriptor.
type descriptorKinds uint16

// descriptorLimit bounds the descriptors of some kinds in one stage.
type descriptorLimit struct {
	kinds            descriptorKinds
	what, vuid       string
	limit, afterBind vulkan.Member
	feature          vulkan.Member // brings afterBind
}

// anyAfterBind stands for descriptor indexing as such, which always has this feature.
const anyAfterBind = vulkan.DescriptorBindingSampledImageUpdateAfterBind

var descriptorLimits = [...]descriptorLimit{
	{
		1<<rule.Sampler | 1<<rule.CombinedImageSampler, "the number of samplers", vuidSamplers,
		vulkan.MaxPerStageDescriptorSamplers, vulkan.MaxPerStageDescriptorUpdateAfterBindSamplers,
		vulkan.DescriptorBindingSampledImageUpdateAfterBind,
	},
	{
		1 << rule.UniformBuffer, "the number of uniform buffers", vuidUniformBuffers,
		vulkan.MaxPerStageDescriptorUniformBuffers, vulkan.MaxPerStageDescriptorUpdateAfterBindUniformBuffers,
		vulkan.DescriptorBindingUniformBufferUpdateAfterBind,
	},
	{
		1 << rule.StorageBuffer, "the number of storage buffers", vuidStorageBuffers,
		vulkan.MaxPerStageDescriptorStorageBuffers, vulkan.MaxPerStageDescriptorUpdateAfterBindStorageBuffers,
		vulkan.DescriptorBindingStorageBufferUpdateAfterBind,
	},
	{
		1<<rule.SampledImage | 1<<rule.CombinedImageSampler | 1<<rule.UniformTexelBuffer,
		"the number of sampled images and uniform texel buffers", vuidSampledImages,
		vulkan.MaxPerStageDescriptorSampledImages, vulkan.MaxPerStageDescriptorUpdateAfterBindSampledImages,
		vulkan.DescriptorBindingSampledImageUpdateAfterBind,
	},
	{
		1<<rule.StorageImage | 1<<rule.StorageTexelBuffer,
		"the number of storage images and storage texel buffers", vuidStorageImages,
		vulkan.MaxPerStageDescriptorStorageImages, vulkan.MaxPerStageDescriptorUpdateAfterBindStorageImages,
		vulkan.DescriptorBindingStorageImageUpdateAfterBind,
	},
	{
		1 << rule.InputAttachment, "the number of input attachments", vuidAttachments,
		vulkan.MaxPerStageDescriptorInputAttachments, vulkan.MaxPerStageDescriptorUpdateAfterBindInputAttachments,
		anyAfterBind,
	},
	{
		1 << rule.AccelerationStructure, "the number of acceleration structures", vuidStructures,
		vulkan.MaxPerStageDescriptorAccelerationStructures,
		vulkan.MaxPerStageDescriptorUpdateAfterBindAccelerationStructures,
		vulkan.DescriptorBindingAccelerationStructureUpdateAfterBind,
	},
	{
		1 << rule.Tensor, "the number of tensors", vuidTensors,
		vulkan.MaxPerStageDescriptorSetStorageTensors, vulkan.MaxPerStageDescriptorUpdateAfterBindStorageTensors,
		vulkan.DescriptorBindingStorageTensorUpdateAfterBind,
	},
}

// resourceKinds are those that maxPerStageResources counts.
const resourceKinds = ^descriptorKinds(1<<rule.Sampler | 1<<rule.AccelerationStructure | 1<<rule.Tensor)

// bound is a variable with a binding.
type bound struct {
	rule.Binding
	at    *typed.Inst
	kind  rule.Descriptor
	count uint64
}

// descriptors judges what an entry point needs of a pipeline layout.
func (c *checker) descriptors(ep *typed.EntryPoint) {
	var variables []bound
	for _, id := range c.Globals(ep) {
		binding, isBound := c.BindingOf(id)
		if c.storageOf(id) == spirv.StorageClassPushConstant {
			c.pushConstants(id)
		} else if kind := c.DescriptorOf(id); isBound && kind != rule.NoDescriptor {
			variables = append(variables, bound{binding, c.Def(id), kind, descriptorCount(c.DataType(id))})
		}
	}
	if len(variables) == 0 || c.Has(spirv.CapabilityDescriptorHeapEXT) { // with heaps there is no layout
		return
	}
	slices.SortStableFunc(variables, func(a, b bound) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Number, b.Number), cmp.Compare(b.count, a.count))
	})
	if last := variables[len(variables)-1]; last.Set > 0 {
		c.needLimit(descriptorRule, vuidSets, last.at, "this descriptor set",
			vulkan.MaxBoundDescriptorSets, uint64(last.Set)+1)
	}
	for i := range descriptorLimits {
		total, largest := countDescriptors(variables, descriptorLimits[i].kinds)
		c.needDescriptors(&descriptorLimits[i], largest, total)
	}
	total, _ := countDescriptors(variables, resourceKinds)
	vuid := vuidGraphicsResources
	switch {
	case ep.Stage == typed.Fragment:
		total = typed.Plus(total, c.colourOutputs(ep))
	case ep.Stage == typed.Compute:
		vuid = vuidComputeResources
	case ep.Stage&typed.RayTracing != 0:
		vuid = vuidRayResources
	}
	c.needDescriptors(&descriptorLimit{
		what: "the number of the stage's buffers, images and attachments", vuid: vuid,
		limit: vulkan.MaxPerStageResources, afterBind: vulkan.MaxPerStageUpdateAfterBindResources,
		feature: anyAfterBind,
	}, ep.At, total)
}

// needDescriptors asks for the usual limit, or else for both the feature and the limit of updates after binding.
func (c *checker) needDescriptors(row *descriptorLimit, at *typed.Inst, count uint64) {
	if count <= 1 {
		return
	}
	usual, feature := vulkan.Reaches(row.limit, int64(count)), vulkan.On(row.feature)
	c.Need(descriptorRule, row.vuid, at, row.what, usual, feature)
	if c.meets(feature) || int64(count) > vulkan.Guaranteed(row.limit, vulkan.V1_0) {
		c.Need(descriptorRule, row.vuid, at, row.what, usual, vulkan.Reaches(row.afterBind, int64(count)))
	}
}

// descriptorCount returns the least number of descriptors that a variable of type t takes.
func descriptorCount(t *typed.Type) uint64 {
	count := uint64(1)
	for ; t.IsArray(); t = t.Elem {
		count = typed.Times(count, max(t.Len, 1))
	}
	return count
}

// countDescriptors adds up the descriptors of some kinds. Of the variables at one binding, the first is the longest.
func countDescriptors(variables []bound, kinds descriptorKinds) (total uint64, largest *typed.Inst) {
	var previous *bound
	most := uint64(0)
	for i := range variables {
		v := &variables[i]
		if kinds>>v.kind&1 == 0 || previous != nil && previous.Binding == v.Binding {
			continue
		}
		previous, total = v, typed.Plus(total, v.count)
		if v.count >= most {
			most, largest = v.count, v.at
		}
	}
	return total, largest
}

func (c *checker) pushConstants(variable typed.ID) {
	t := c.DataType(variable)
	extent := c.layout.Of(t, typed.MatrixLayout{})
	end := extent.Claimed
	if t.Holds&typed.HoldsSpecLength != 0 {
		end = extent.Size
	}
	limit := vulkan.MaxPushConstantsSize
	if c.Has(spirv.CapabilityDescriptorHeapEXT) {
		limit = vulkan.MaxPushDataSize
	}
	c.needLimit(pushConstantRule, "", c.Def(variable), "the end of the push constant block",
		limit, typed.RoundUp(end, 4))
}
