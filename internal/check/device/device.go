// Package device holds the rules that depend on a Vulkan device: most of "Runtime SPIR-V Validation" in the Vulkan
// specification. Each states what an instruction needs, through rule.Context.Need. The topic is open only if the
// user gave a device or asked for the requirements, and its walk trusts the other topics, so it comes last.
package device

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// The starts of this topic's VUIDs.
const (
	runtimeSpirv = "VUID-RuntimeSpirv-"
	stageInfo    = "VUID-VkPipelineShaderStageCreateInfo-"
	layoutInfo   = "VUID-VkPipelineLayoutCreateInfo-"
)

type checker struct {
	*rule.Context
	layout       *typed.Layout      // memory without an explicit layout counts as a storage buffer would lay it out
	tallies      []tally            // by Type.Index, once one is asked for
	summaries    []summary          // by Function.Index
	accessed     map[[2]uint32]bool // by variable and built-in: the answers of isAccessed so far
	matrixScopes matrixScopes
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	if !c.WantsNeeds() {
		return rule.Topic{}
	}
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Begin: k.version, Module: k.module})
}

func (c *checker) module() {
	if !c.Clean() || c.Exceeded != nil {
		return
	}
	c.layout = c.NewLayout(typed.LayoutRules{})
	c.summaries = make([]summary, len(c.Functions))
	c.declarations()
	c.forwardReferences()
	c.decorations()
	c.moduleScope()
	for _, variable := range c.Variables {
		c.variable(variable)
	}
	for i := range c.Functions {
		f := &c.Functions[i]
		for k := range f.Insts {
			c.instruction(f, &f.Insts[k])
		}
	}
	c.mergeSummaries()
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		if ep.Func != nil {
			c.modes(ep)
			c.locations(ep)
			c.stage(ep)
			c.resources(ep)
			c.descriptors(ep)
			c.cooperative(ep)
			c.workgroup(ep)
			c.transformFeedback(ep)
		}
	}
}

// moduleScope judges the types and constants, and the graphs.
func (c *checker) moduleScope() {
	types := c.Types()
	for i := range types {
		c.cooperativeType(&types[i])
	}
	for i := 0; i < len(c.Insts) && c.Insts[i].Op != spirv.OpFunction; i++ {
		c.wideIndexing(&c.Insts[i])
	}
	if c.Has(spirv.CapabilityGraphARM) {
		c.graphs()
	}
}

// meets reports whether there is a device, and it meets one of the conditions.
// Rules use it only to choose how to word a need.
func (c *checker) meets(anyOf ...vulkan.Condition) bool {
	return c.Device != nil && c.Device.MeetsAny(anyOf...)
}

// needLimit states that a limit must reach a value, unless that is nothing.
func (c *checker) needLimit(r *diag.Rule, vuid string, at *typed.Inst, what string, limit vulkan.Member, value uint64) {
	if value > 0 {
		c.Need(r, vuid, at, what, vulkan.Reaches(limit, int64(min(value, typed.Huge))))
	}
}

// needGiven is needLimit for a limit that is judged only if the device gives it: one for which the specification has
// no valid-usage statement, or no minimum that a real device is near.
func (c *checker) needGiven(r *diag.Rule, vuid string, at *typed.Inst, what string, limit vulkan.Member, value uint64) {
	if c.Device == nil || c.Device.Gives(limit) {
		c.needLimit(r, vuid, at, what, limit, value)
	}
}

// given returns a property that only adds to a need, as the device has it. Without one, that is the mildest value.
func (c *checker) given(property vulkan.Member, mildest uint64) uint64 {
	if c.Device == nil || c.Device.Value(property) <= 0 {
		return mildest
	}
	return uint64(min(c.Device.Value(property), typed.Huge))
}

// needStages states that a property must list each of the stages.
func (c *checker) needStages(
	r *diag.Rule, vuid string, at *typed.Inst, what string, property vulkan.Member, stages typed.Stages,
) {
	for _, row := range &stageBits {
		if stages&row.stages != 0 {
			c.Need(r, vuid, at, what, vulkan.Flag(property, row.bit))
		}
	}
}

var stageBits = [...]struct {
	stages typed.Stages
	bit    int64
}{
	{typed.Vertex, vulkan.SHADER_STAGE_VERTEX_BIT},
	{typed.TessControl, vulkan.SHADER_STAGE_TESSELLATION_CONTROL_BIT},
	{typed.TessEvaluation, vulkan.SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
	{typed.Geometry, vulkan.SHADER_STAGE_GEOMETRY_BIT},
	{typed.Fragment, vulkan.SHADER_STAGE_FRAGMENT_BIT},
	{typed.Compute, vulkan.SHADER_STAGE_COMPUTE_BIT},
	{typed.Task, vulkan.SHADER_STAGE_TASK_BIT_EXT},
	{typed.Mesh, vulkan.SHADER_STAGE_MESH_BIT_EXT},
	{typed.RayGeneration, vulkan.SHADER_STAGE_RAYGEN_BIT_KHR},
	{typed.Intersection, vulkan.SHADER_STAGE_INTERSECTION_BIT_KHR},
	{typed.AnyHit, vulkan.SHADER_STAGE_ANY_HIT_BIT_KHR},
	{typed.ClosestHit, vulkan.SHADER_STAGE_CLOSEST_HIT_BIT_KHR},
	{typed.Miss, vulkan.SHADER_STAGE_MISS_BIT_KHR},
	{typed.Callable, vulkan.SHADER_STAGE_CALLABLE_BIT_KHR},
}

// maskOperand returns the word of the first parameter of one bit, in the mask at word mask.
func (c *checker) maskOperand(in *typed.Inst, mask int, bit uint32) int {
	word, kind := mask+1, c.Kinds(in)[mask]
	for lower := in.Word(mask) & (bit - 1); lower != 0; lower &= lower - 1 {
		word += len(kind.Enumerant(lower & -lower).Operands)
	}
	return word
}

func (c *checker) storageOf(pointer typed.ID) spirv.StorageClass { return c.TypeOf(pointer).Storage }
