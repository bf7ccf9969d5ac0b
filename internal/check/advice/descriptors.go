// Notes on how descriptors are declared, chosen and passed around.

package advice

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidIndexUniform      = standalone + "UniformBufferArrayDynamicIndexing-10127"
	vuidIndexSampled      = standalone + "SampledImageArrayDynamicIndexing-10128"
	vuidIndexBuffer       = standalone + "StorageBufferArrayDynamicIndexing-10129"
	vuidIndexImage        = standalone + "StorageImageArrayDynamicIndexing-10130"
	vuidIndexAttachment   = standalone + "InputAttachmentArrayDynamicIndexing-10131"
	vuidIndexUniformTexel = standalone + "UniformTexelBufferArrayDynamicIndexing-10132"
	vuidIndexStorageTexel = standalone + "StorageTexelBufferArrayDynamicIndexing-10133"
)

var (
	dynamicIndex = diag.Declare(diag.Rule{
		ID: "descriptor-dynamic-index", Class: diag.Note,
		VUIDs: []string{
			vuidIndexUniform, vuidIndexSampled, vuidIndexBuffer, vuidIndexImage, vuidIndexAttachment,
			vuidIndexUniformTexel, vuidIndexStorageTexel,
		},
		Doc: "In Vulkan, only a constant chooses among an array of descriptors, unless the module declares the " +
			"capability for indexing that kind dynamically. glslang omits most of these capabilities.",
	})
	bindingKinds = diag.Declare(diag.Rule{
		ID: "binding-two-kinds", Class: diag.Note,
		Doc: "In Vulkan, one kind of descriptor serves all the variables that an entry point uses at one binding. " +
			"Images and samplers may share a combined one. Otherwise the binding must be mutable, or in a heap.",
	})
	bufferKinds = diag.Declare(diag.Rule{
		ID: "storage-buffer-two-forms", Class: diag.Note,
		Doc: "A module's storage buffers all have the StorageBuffer class, or are all Uniform BufferBlocks. " +
			"Drivers take a mixture.",
	})
	undefinedHandle = diag.Declare(diag.Rule{
		ID: "undefined-handle", Class: diag.Note, VUID: standalone + "OpUndef-12464",
		Doc: "In Vulkan, no instruction uses an image, a sampler or an acceleration structure that is OpUndef.",
	})
	distantHandle = diag.Declare(diag.Rule{
		ID: "handle-from-another-block", Class: diag.Note,
		Doc: "An image or a sampler is used in the block that loads it. Compilers and optimisers move such loads.",
	})
)

var dynamicIndexing = [...]struct {
	capability spirv.Capability
	vuid       string
}{
	rule.Sampler:              {spirv.CapabilitySampledImageArrayDynamicIndexing, vuidIndexSampled},
	rule.SampledImage:         {spirv.CapabilitySampledImageArrayDynamicIndexing, vuidIndexSampled},
	rule.CombinedImageSampler: {spirv.CapabilitySampledImageArrayDynamicIndexing, vuidIndexSampled},
	rule.StorageImage:         {spirv.CapabilityStorageImageArrayDynamicIndexing, vuidIndexImage},
	rule.UniformTexelBuffer:   {spirv.CapabilityUniformTexelBufferArrayDynamicIndexing, vuidIndexUniformTexel},
	rule.StorageTexelBuffer:   {spirv.CapabilityStorageTexelBufferArrayDynamicIndexing, vuidIndexStorageTexel},
	rule.UniformBuffer:        {spirv.CapabilityUniformBufferArrayDynamicIndexing, vuidIndexUniform},
	rule.StorageBuffer:        {spirv.CapabilityStorageBufferArrayDynamicIndexing, vuidIndexBuffer},
	rule.InputAttachment:      {spirv.CapabilityInputAttachmentArrayDynamicIndexing, vuidIndexAttachment},
	rule.Tensor:               {},
}

// dynamicIndexing notes the first access to an array of descriptors that lacks its capability.
func (c checker) dynamicIndexing(v *typed.Inst) {
	need := dynamicIndexing[c.DescriptorOf(v.ID)]
	if need.vuid == "" || !c.DataType(v.ID).IsArray() || c.Has(need.capability) {
		return
	}
	for _, a := range c.Accesses(v.ID) {
		indexes := a.Indexes()
		if len(indexes) > 0 && c.Value(indexes[0]).Kind != typed.ConstantValue {
			c.Report(dynamicIndex, a.At, "%v, which is no constant, chooses a descriptor of %v; want the capability %v",
				indexes[0], v.ID, need.capability).
				VUID(need.vuid)
			return
		}
	}
}

func (c checker) bindingKinds(ep *typed.EntryPoint) {
	first := map[rule.Binding]typed.ID{}
	for _, id := range c.Globals(ep) {
		binding, isBound := c.BindingOf(id)
		kind := c.DescriptorOf(id)
		if !isBound || kind == rule.NoDescriptor {
			continue
		}
		first[binding] = cmp.Or(first[binding], id)
		other := c.DescriptorOf(first[binding])
		if kind != other && max(kind, other) > rule.CombinedImageSampler {
			c.Report(bindingKinds, c.Def(id), "%q uses set %d, binding %d as %v in %v, and as %v in %v; want one kind",
				ep.Name, binding.Set, binding.Number, kind, id, other, first[binding]).
				Note(c.Def(first[binding]), "the other is declared here")
		}
	}
}

func (c checker) storageBufferKinds() {
	var byClass, byDecoration *typed.Inst
	for _, v := range c.Variables {
		switch {
		case c.DescriptorOf(v.ID) != rule.StorageBuffer:
		case c.TypeOf(v.ID).Storage == spirv.StorageClassStorageBuffer:
			byClass = cmp.Or(byClass, v)
		default:
			byDecoration = cmp.Or(byDecoration, v)
		}
	}
	if byClass != nil && byDecoration != nil {
		c.Report(bufferKinds, byDecoration, "%v is a BufferBlock, and %v has the StorageBuffer class; want one form",
			byDecoration.ID, byClass.ID).
			Note(byClass, "the other is declared here")
	}
}

// handleUses notes where the images, samplers and acceleration structures among an instruction's operands come from.
func (c checker) handleUses(in *typed.Inst) {
	if c.BlockOf(in) == nil || in.OnlyDescribes() {
		return
	}
	for id := range c.OperandIDs(in) {
		t, def := c.TypeOf(id), c.Def(id)
		isImageOrSampler := t.Op == spirv.OpTypeImage || t.Op == spirv.OpTypeSampler || t.Op == spirv.OpTypeSampledImage
		switch {
		case !isImageOrSampler && t.Op != spirv.OpTypeAccelerationStructureKHR:
		case def.Op == spirv.OpUndef && c.Vulkan():
			c.Report(undefinedHandle, def, "%v is an undefined %v; want one that is loaded from a descriptor", id, t).
				Note(in, "it is used here")
		case def.Op == spirv.OpLoad && isImageOrSampler && c.BlockOf(def) != c.BlockOf(in):
			c.Report(distantHandle, def, "%v is loaded here, and used in another block; want it loaded there", id).
				Note(in, "it is used here")
		}
	}
}
