// A device limits the descriptors of each class that a layout has in all, and those that one stage can reach. Both
// are counted in the merged layout, where a binding is as long as its longest array and has one type for all.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidGraphicsResources = graphicsInfo + "layout-01688"
	vuidComputeResources  = computeInfo + "layout-01687"
	vuidRayResources      = rayInfo + "layout-03428"

	byType = layoutInfo + "descriptorType-"
	bySets = layoutInfo + "pSetLayouts-"
)

var tooManyDescriptors = diag.Declare(diag.Rule{
	ID: "device-pipeline-descriptors", Class: diag.Device, VUIDs: countVUIDs(),
	Doc: "The descriptors that a pipeline's stages use are within the device's limits, in all and for each stage. " +
		"Where the device can update that class of descriptor after it is bound, its higher limit for that counts.",
})

// bound is one of a device's limits.
type bound struct {
	limit vulkan.Member
	vuid  string
}

// bounds is a limit, and the one that takes its place in sets that are updated after they are bound.
type bounds struct{ plain, afterBind bound }

// descriptorClass is the descriptors that count against the same limits.
type descriptorClass struct {
	name            string
	types           DescriptorTypes
	afterBind       vulkan.Member // the feature that brings the higher limits
	perStage, inAll bounds
}

// anyAfterBind stands for descriptor indexing as such, which always has this feature.
const anyAfterBind = vulkan.DescriptorBindingSampledImageUpdateAfterBind

var descriptorClasses = [...]descriptorClass{
	{
		"samplers", sampler | combinedImageSampler, vulkan.DescriptorBindingSampledImageUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorSamplers, byType + "03016"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindSamplers, byType + "03022"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetSamplers, byType + "03028"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindSamplers, bySets + "03036"},
		},
	},
	{
		"uniform buffers", uniformBuffer, vulkan.DescriptorBindingUniformBufferUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorUniformBuffers, byType + "03017"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindUniformBuffers, byType + "03023"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetUniformBuffers, byType + "03029"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindUniformBuffers, bySets + "03037"},
		},
	},
	{
		"storage buffers", storageBuffer, vulkan.DescriptorBindingStorageBufferUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorStorageBuffers, byType + "03018"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindStorageBuffers, byType + "03024"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetStorageBuffers, byType + "03031"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindStorageBuffers, bySets + "03039"},
		},
	},
	{
		"sampled images", sampledImages, vulkan.DescriptorBindingSampledImageUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorSampledImages, byType + "06939"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindSampledImages, byType + "03025"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetSampledImages, byType + "03033"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindSampledImages, bySets + "03041"},
		},
	},
	{
		"storage images", storageImage | storageTexelBuffer, vulkan.DescriptorBindingStorageImageUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorStorageImages, byType + "03020"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindStorageImages, byType + "03026"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetStorageImages, byType + "03034"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindStorageImages, bySets + "03042"},
		},
	},
	{
		"input attachments", inputAttachment, anyAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorInputAttachments, byType + "03021"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindInputAttachments, byType + "03027"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetInputAttachments, byType + "03035"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindInputAttachments, bySets + "03043"},
		},
	},
	{
		"acceleration structures", accelerationStructure, vulkan.DescriptorBindingAccelerationStructureUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorAccelerationStructures, byType + "03571"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindAccelerationStructures, byType + "03572"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetAccelerationStructures, byType + "03573"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindAccelerationStructures, byType + "03574"},
		},
	},
	{
		"tensors", tensor, vulkan.DescriptorBindingStorageTensorUpdateAfterBind,
		bounds{
			bound{vulkan.MaxPerStageDescriptorSetStorageTensors, bySets + "09698"},
			bound{vulkan.MaxPerStageDescriptorUpdateAfterBindStorageTensors, byType + "09879"},
		},
		bounds{
			bound{vulkan.MaxDescriptorSetStorageTensors, bySets + "09699"},
			bound{vulkan.MaxDescriptorSetUpdateAfterBindStorageTensors, bySets + "09878"},
		},
	},
}

// NVIDIA's ray tracing has one limit of its own on acceleration structures.
var nvidiaStructures = bound{vulkan.MaxDescriptorSetAccelerationStructuresNV, byType + "02381"}

const (
	sampledImages = sampledImage | combinedImageSampler | uniformTexelBuffer | weightImage | blockMatchImage
	// resources count against maxPerStageResources.
	resources = sampledImage | combinedImageSampler | uniformTexelBuffer | storageImage | storageTexelBuffer |
		uniformBuffer | storageBuffer | inputAttachment
)

func countVUIDs() []string {
	vuids := make([]string, 0, 4*len(descriptorClasses)+4)
	for i := range descriptorClasses {
		c := &descriptorClasses[i]
		vuids = append(vuids, c.perStage.plain.vuid, c.perStage.afterBind.vuid, c.inAll.plain.vuid,
			c.inAll.afterBind.vuid)
	}
	return append(vuids, nvidiaStructures.vuid, vuidGraphicsResources, vuidComputeResources, vuidRayResources)
}

func (p *Pipeline) countDescriptors(layout *Layout) {
	const allStages = ^StageFlags(0)
	onlyNVIDIA := p.device.Has(vulkan.NV_ray_tracing) && !p.device.Has(vulkan.KHR_acceleration_structure)
	for i := range descriptorClasses {
		class := &descriptorClasses[i]
		if class.types == accelerationStructure && onlyNVIDIA {
			p.count(layout, class, allStages, nvidiaStructures)
			continue
		}
		p.count(layout, class, allStages, p.highest(class, class.inAll))
		p.countByStage(layout, class)
	}
	vuid := p.byKind(vuidGraphicsResources, vuidComputeResources, vuidRayResources)
	p.countByStage(layout, &descriptorClass{
		name: "resources", types: resources, afterBind: anyAfterBind,
		perStage: bounds{bound{vulkan.MaxPerStageResources, vuid}, bound{vulkan.MaxPerStageUpdateAfterBindResources, vuid}},
	})
}

// highest returns the most generous limit that an application can have on the device.
func (p *Pipeline) highest(class *descriptorClass, b bounds) bound {
	if p.has(class.afterBind) && p.device.Value(b.afterBind.limit) > p.device.Value(b.plain.limit) {
		return b.afterBind
	}
	return b.plain
}

func (p *Pipeline) countByStage(layout *Layout, class *descriptorClass) {
	if p.broken[class.perStage.plain.vuid] {
		return
	}
	for _, flag := range &stageFlags {
		p.count(layout, class, flag, p.highest(class, class.perStage))
	}
}

// count holds the descriptors that some stages can reach to a limit. It blames the binding that passes it.
func (p *Pipeline) count(layout *Layout, class *descriptorClass, stages StageFlags, b bound) {
	var first, excess *Binding
	var total uint64
	for _, binding := range layout.Bindings {
		if binding.Types&class.types == 0 || binding.Stages&stages == 0 {
			continue
		}
		total = typed.Plus(total, binding.Count)
		switch {
		case excess != nil:
		case int64(total) > p.device.Value(b.limit):
			excess = binding
		case first == nil:
			first = binding
		}
	}
	if excess == nil {
		return
	}
	scope := "in all"
	if names := stages.Names(); len(names) == 1 {
		scope = "for " + names[0]
	}
	f := p.report(tooManyDescriptors, excess.largest.at, "with %s, the pipeline's %s %s need %s",
		excess.largest.label, class.name, scope, p.device.Describe([]vulkan.Condition{vulkan.Reaches(b.limit, int64(total))})).
		vuid(b.vuid)
	if first != nil {
		f.note(first.largest.at, "the count starts with %s, at set %d, binding %d",
			first.largest.label, first.Set, first.Number)
	}
}
