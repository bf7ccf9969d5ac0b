// The descriptors and push constants that a stage uses. One that it only declares needs no place in the layout.

package pipeline

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// DescriptorTypes is a set of VkDescriptorType.
type DescriptorTypes uint16

// Where several types would serve, the earliest is the one to choose.
const (
	weightImage DescriptorTypes = 1 << iota
	blockMatchImage
	sampler
	sampledImage
	combinedImageSampler
	storageImage
	uniformTexelBuffer
	storageTexelBuffer
	uniformBuffer
	storageBuffer
	inputAttachment
	accelerationStructure
	tensor
)

var descriptorNames = [...]struct{ vulkan, plain string }{
	{"SAMPLE_WEIGHT_IMAGE_QCOM", "a weight image"},
	{"BLOCK_MATCH_IMAGE_QCOM", "a block matching image"},
	{"SAMPLER", "a sampler"},
	{"SAMPLED_IMAGE", "a sampled image"},
	{"COMBINED_IMAGE_SAMPLER", "a combined image sampler"},
	{"STORAGE_IMAGE", "a storage image"},
	{"UNIFORM_TEXEL_BUFFER", "a uniform texel buffer"},
	{"STORAGE_TEXEL_BUFFER", "a storage texel buffer"},
	{"UNIFORM_BUFFER", "a uniform buffer"},
	{"STORAGE_BUFFER", "a storage buffer"},
	{"INPUT_ATTACHMENT", "an input attachment"},
	{"ACCELERATION_STRUCTURE_KHR", "an acceleration structure"},
	{"TENSOR_ARM", "a tensor"},
}

// Names returns Vulkan's name for each type of the set.
func (set DescriptorTypes) Names() (names []string) {
	for ; set != 0; set &= set - 1 {
		names = append(names, "VK_DESCRIPTOR_TYPE_"+descriptorNames[bits.TrailingZeros16(uint16(set))].vulkan)
	}
	return names
}

// String words the preferred type.
func (set DescriptorTypes) String() string {
	return descriptorNames[bits.TrailingZeros16(uint16(set))].plain
}

func (set DescriptorTypes) preferred() DescriptorTypes { return set & -set }

// descriptor is a variable with a binding. The stages of one module share it.
type descriptor struct {
	set, binding uint32
	servedBy     DescriptorTypes // any one will do
	count        uint64          // A runtime array counts as one.
	unbounded    bool
	at           Place
	label, name  string
}

// byteRange is empty if end is zero.
type byteRange struct{ start, end uint64 }

func (r byteRange) union(other byteRange) byteRange {
	switch {
	case r.end == 0:
		return other
	case other.end == 0:
		return r
	}
	return byteRange{min(r.start, other.start), max(r.end, other.end)}
}

func (s *summarizer) addResources(out *stage, ep *typed.EntryPoint) {
	for _, id := range s.Globals(ep) {
		if s.class(id) == spirv.StorageClassPushConstant {
			out.pushConstants = out.pushConstants.union(s.pushRange(s.DataType(id)))
			continue
		}
		d, known := s.descriptors[id]
		if !known {
			d = s.descriptor(id)
			s.descriptors[id] = d
		}
		if d != nil {
			out.descriptors = append(out.descriptors, d)
		}
	}
}

// pushRange returns the bytes from a block's first member to the end of its last, in whole words.
func (s *summarizer) pushRange(block *typed.Type) byteRange {
	if s.layout == nil {
		s.layout = s.NewLayout(typed.LayoutRules{})
	}
	end := typed.RoundUp(s.layout.Of(block, typed.MatrixLayout{}).Size, 4)
	start := end
	for i := range block.Members {
		start = min(start, s.layout.Offset(block, i)&^3)
	}
	if start == end {
		return byteRange{}
	}
	return byteRange{start, end}
}

// descriptor returns nil for a variable that no descriptor in a set backs.
func (s *summarizer) descriptor(id typed.ID) *descriptor {
	binding, isBound := s.BindingOf(id)
	servedBy := s.typesThatServe(id)
	if !isBound || servedBy == 0 {
		return nil
	}
	d := &descriptor{
		set: binding.Set, binding: binding.Number, servedBy: servedBy, count: 1,
		at: s.Place(s.Def(id)), label: s.Label(id), name: s.Name(id),
	}
	if d.name == "" { // In GLSL a block need not have an instance name.
		d.name = s.Name(s.DataType(id).StripArrays().ID)
	}
	for t := s.DataType(id); t.IsArray(); t = t.Elem {
		d.count = typed.Times(d.count, max(t.Len, 1))
		d.unbounded = d.unbounded || t.Op == spirv.OpTypeRuntimeArray
	}
	return d
}

// servers has the descriptor types that serve each kind of variable.
var servers = [...]DescriptorTypes{
	rule.Sampler:               sampler | combinedImageSampler,
	rule.SampledImage:          sampledImage | combinedImageSampler,
	rule.CombinedImageSampler:  combinedImageSampler,
	rule.StorageImage:          storageImage,
	rule.UniformTexelBuffer:    uniformTexelBuffer,
	rule.StorageTexelBuffer:    storageTexelBuffer,
	rule.UniformBuffer:         uniformBuffer,
	rule.StorageBuffer:         storageBuffer,
	rule.InputAttachment:       inputAttachment,
	rule.AccelerationStructure: accelerationStructure,
	rule.Tensor:                tensor,
}

func (s *summarizer) typesThatServe(id typed.ID) DescriptorTypes {
	kind := s.DescriptorOf(id)
	switch {
	case kind == rule.SampledImage && s.Decorated(id, spirv.DecorationWeightTextureQCOM):
		return servers[kind] | weightImage
	case kind == rule.SampledImage && s.Decorated(id, spirv.DecorationBlockMatchTextureQCOM):
		return servers[kind] | blockMatchImage
	}
	return servers[kind]
}
