// What --reflect writes for a pipeline. These types are also the form of its JSON, so their fields are stable.
// Where Vulkan has a name for a field or a value, it is that.

package frontend

import "github.com/spv2ir/spv2ir/internal/check/pipeline"

// PipelineLayout is the least that vkCreatePipelineLayout must be given for a pipeline, after specialisation.
// It has only the resources that a stage uses.
type PipelineLayout struct {
	Stages []PipelineStage `json:"stages"` // in the order of the inputs
	// SetLayoutCount is one more than the last set. A set below it that Sets lacks needs an empty layout.
	SetLayoutCount     uint64              `json:"setLayoutCount"`
	Sets               []DescriptorSet     `json:"sets"`
	PushConstantRanges []PushConstantRange `json:"pushConstantRanges"`
}

// PipelineStage is an entry point that was taken as a stage.
type PipelineStage struct {
	Input string `json:"input"`
	Name  string `json:"name"`
	Stage string `json:"stage"` // its execution model, such as "Fragment"
}

// DescriptorSet is the layout of one set.
type DescriptorSet struct {
	Set      uint32          `json:"set"`
	Bindings []LayoutBinding `json:"bindings"`
}

// LayoutBinding is a VkDescriptorSetLayoutBinding.
type LayoutBinding struct {
	Binding        uint32 `json:"binding"`
	DescriptorType string `json:"descriptorType"` // such as "VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER"
	// MutableTypes are those that a VK_DESCRIPTOR_TYPE_MUTABLE_EXT must hold. A binding is of that type if no other
	// serves all its variables, which is no error once the rule pipeline-binding-type is off or a warning.
	MutableTypes []string `json:"mutableTypes,omitempty"`
	// DescriptorCount is that of the longest array. If Unbounded is set, one is a runtime array, which counts as 1
	// and has as many as the application gives it.
	DescriptorCount uint64   `json:"descriptorCount"`
	Unbounded       bool     `json:"unbounded,omitempty"`
	StageFlags      []string `json:"stageFlags"`      // such as "VK_SHADER_STAGE_VERTEX_BIT"
	Names           []string `json:"names,omitempty"` // of the variables, or else of their blocks
}

// PushConstantRange is a VkPushConstantRange. No stage is in two of them.
type PushConstantRange struct {
	StageFlags []string `json:"stageFlags"`
	Offset     uint64   `json:"offset"`
	Size       uint64   `json:"size"`
}

func publicLayout(layout *pipeline.Layout, stages []PipelineStage) *PipelineLayout {
	out := &PipelineLayout{
		Stages: append([]PipelineStage{}, stages...),
		Sets:   []DescriptorSet{}, PushConstantRanges: []PushConstantRange{},
	}
	for _, b := range layout.Bindings {
		if uint64(b.Set) >= out.SetLayoutCount {
			out.SetLayoutCount = uint64(b.Set) + 1
			out.Sets = append(out.Sets, DescriptorSet{Set: b.Set})
		}
		set := &out.Sets[len(out.Sets)-1]
		set.Bindings = append(set.Bindings, publicBinding(b))
	}
	for _, r := range layout.PushConstants {
		out.PushConstantRanges = append(out.PushConstantRanges, PushConstantRange{r.Stages.Names(), r.Offset, r.Size})
	}
	return out
}

func publicBinding(b *pipeline.Binding) LayoutBinding {
	types := b.Types.Names()
	out := LayoutBinding{
		Binding: b.Number, DescriptorType: types[0], DescriptorCount: b.Count, Unbounded: b.Unbounded,
		StageFlags: b.Stages.Names(), Names: b.Names,
	}
	if len(types) > 1 {
		out.DescriptorType, out.MutableTypes = "VK_DESCRIPTOR_TYPE_MUTABLE_EXT", types
	}
	return out
}
