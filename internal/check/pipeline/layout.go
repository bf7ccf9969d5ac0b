// The least pipeline layout that serves all the stages.

package pipeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const descriptorTypeStatement = "layout-07990"

var bindingConflict = diag.Declare(diag.Rule{
	ID: "pipeline-binding-type", Class: diag.Client,
	VUIDs: []string{
		graphicsInfo + descriptorTypeStatement, computeInfo + descriptorTypeStatement, rayInfo + descriptorTypeStatement,
	},
	Doc: "One descriptor type serves all the variables that a pipeline's stages use at one binding. A combined " +
		"image sampler serves samplers and sampled images too. With mutable descriptors or descriptor heaps, " +
		"turn this rule off.",
})

// Layout is what vkCreatePipelineLayout needs to know.
type Layout struct {
	Bindings      []*Binding // in order of set and number
	PushConstants []PushConstantRange
}

// Binding is one binding of one descriptor set.
type Binding struct {
	Set, Number uint32
	// Types has one type, unless none serves all the variables. It then has those that a mutable descriptor needs.
	Types     DescriptorTypes
	Count     uint64
	Unbounded bool
	Stages    StageFlags
	Names     []string // of the variables, sorted

	largest *descriptor // the first that has Count descriptors
}

// PushConstantRange has the stages that use the same bytes. No stage is in two ranges.
type PushConstantRange struct {
	Stages       StageFlags
	Offset, Size uint64
}

// StageFlags is a VkShaderStageFlags.
type StageFlags int64

// stageFlags has a flag for each entry of stageOrder.
var stageFlags = [len(stageOrder)]StageFlags{
	vulkan.SHADER_STAGE_VERTEX_BIT, vulkan.SHADER_STAGE_TESSELLATION_CONTROL_BIT,
	vulkan.SHADER_STAGE_TESSELLATION_EVALUATION_BIT, vulkan.SHADER_STAGE_GEOMETRY_BIT, vulkan.SHADER_STAGE_TASK_BIT_EXT,
	vulkan.SHADER_STAGE_MESH_BIT_EXT, vulkan.SHADER_STAGE_FRAGMENT_BIT, vulkan.SHADER_STAGE_COMPUTE_BIT,
	vulkan.SHADER_STAGE_RAYGEN_BIT_KHR, vulkan.SHADER_STAGE_INTERSECTION_BIT_KHR, vulkan.SHADER_STAGE_ANY_HIT_BIT_KHR,
	vulkan.SHADER_STAGE_CLOSEST_HIT_BIT_KHR, vulkan.SHADER_STAGE_MISS_BIT_KHR, vulkan.SHADER_STAGE_CALLABLE_BIT_KHR,
}

func flagOf(kind typed.Stages) StageFlags { return stageFlags[rank(kind)] }

// Names returns Vulkan's name for each flag, in the order of the stages.
func (flags StageFlags) Names() (names []string) {
	for _, flag := range &stageFlags {
		if flags&flag != 0 {
			names = append(names, vulkan.Stages.FlagName(int64(flag)))
		}
	}
	return names
}

// merger gathers the variables of one binding.
type merger struct {
	Binding
	servedBy DescriptorTypes // the types that serve every variable that fits the first
	// narrowest is the variable that last took a type out of servedBy, and user is its stage.
	narrowest *descriptor
	user      *stage
}

func (p *Pipeline) mergeLayout() *Layout {
	mergers := map[uint64]*merger{}
	merged := map[*descriptor]bool{}
	for _, s := range p.stages {
		flag := flagOf(s.kind)
		for _, d := range s.descriptors {
			key := uint64(d.set)<<32 | uint64(d.binding)
			if mergers[key] == nil {
				mergers[key] = &merger{Binding: Binding{Set: d.set, Number: d.binding}, servedBy: ^DescriptorTypes(0)}
			}
			if !merged[d] {
				merged[d] = true
				p.merge(mergers[key], d, s)
			}
			mergers[key].Stages |= flag
		}
	}
	layout := &Layout{PushConstants: p.pushConstantRanges()}
	for _, key := range slices.Sorted(maps.Keys(mergers)) {
		m := mergers[key]
		m.Types |= m.servedBy.preferred()
		slices.Sort(m.Names)
		m.Names = slices.Compact(m.Names)
		layout.Bindings = append(layout.Bindings, &m.Binding)
	}
	return layout
}

func (p *Pipeline) merge(m *merger, d *descriptor, user *stage) {
	if d.count > m.Count {
		m.Count, m.largest = d.count, d
	}
	m.Unbounded = m.Unbounded || d.unbounded
	if d.name != "" {
		m.Names = append(m.Names, d.name)
	}
	switch common := m.servedBy & d.servedBy; common {
	case m.servedBy:
	case 0:
		m.Types |= d.servedBy.preferred()
		p.report(bindingConflict, d.at,
			"set %d, binding %d is %v in %s of %v, but %v elsewhere; want one descriptor type",
			d.set, d.binding, d.servedBy, d.label, user, m.narrowest.servedBy).
			vuid(p.byKind(graphicsInfo, computeInfo, rayInfo)+descriptorTypeStatement).
			note(m.narrowest.at, "%v uses it as %v, in %s", m.user, m.narrowest.servedBy, m.narrowest.label)
	default:
		m.servedBy, m.narrowest, m.user = common, d, user
	}
}

// pushConstantRanges gives each kind of stage one range, as Vulkan wants, and joins those that are equal.
func (p *Pipeline) pushConstantRanges() (ranges []PushConstantRange) {
	var byRank [len(stageOrder)]byteRange
	for _, s := range p.stages {
		own := &byRank[rank(s.kind)]
		*own = own.union(s.pushConstants)
	}
	for i, used := range &byRank {
		next := PushConstantRange{stageFlags[i], used.start, used.end - used.start}
		equal := slices.IndexFunc(ranges, func(r PushConstantRange) bool {
			return r.Offset == next.Offset && r.Size == next.Size
		})
		switch {
		case next.Size == 0:
		case equal >= 0:
			ranges[equal].Stages |= next.Stages
		default:
			ranges = append(ranges, next)
		}
	}
	slices.SortStableFunc(ranges, func(a, b PushConstantRange) int { return cmp.Compare(a.Offset, b.Offset) })
	return ranges
}
