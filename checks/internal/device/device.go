// Package device holds the rules that depend on a Vulkan device.
//
// No rule looks at a device. Each states a need: this instruction needs one of these
// alternatives. Check holds the needs against a device and Needs lists them, so the two agree.
package device

import (
	"slices"

	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// runtime starts the VUIDs of the specification's "Runtime SPIR-V Validation".
const runtime = "VUID-RuntimeSpirv-"

// Need is one demand that a module makes of a device.
type Need struct {
	Rule  *diag.Rule
	VUID  string
	At    *typed.Inst // nil for the header
	What  string      // the subject of "needs"
	AnyOf []vulkan.Condition
}

type checker struct {
	*rule.Context
	device *vulkan.Device // nil if needs are only listed
	needs  []Need

	sizes     []size    // by Type.Index, once one is asked for
	summaries []summary // by Function.Index
}

// Check reports each need that the device does not meet. The other topics must have run.
func Check(context *rule.Context, device *vulkan.Device, rerun Rerun) {
	c := &checker{Context: context, device: device}
	found := c.Log.Findings()
	if c.Clean() {
		c.module()
	}
	if len(found) > 0 {
		c.relaxations(rerun, found)
	}
}

// Needs lists the needs of a module that has no Error, and reports those that no device can meet.
func Needs(context *rule.Context, rerun Rerun) []Need {
	c := &checker{Context: context}
	c.module()
	c.relaxations(rerun, nil)
	return simplify(c.needs)
}

func (c *checker) module() {
	c.summaries = make([]summary, len(c.Functions))
	c.version()
	c.declarations()
	c.forwardReferences()
	c.decorations()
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
		if ep := &c.EntryPoints[i]; ep.Func != nil {
			c.modes(ep)
			c.locations(ep)
			c.resources(ep)
			c.workgroup(ep)
			c.transformFeedback(ep)
		}
	}
}

// need states that what, at an instruction, needs one of the alternatives.
// The VUID may be empty if the rule has only one.
func (c *checker) need(r *diag.Rule, vuid string, at *typed.Inst, what string, anyOf ...vulkan.Condition) {
	if vuid == "" {
		vuid = r.VUID
	}
	switch {
	case len(anyOf) == 0:
		c.Report(r, at, "no Vulkan device allows %s", what).VUID(vuid)
	case c.device == nil:
		c.needs = add(c.needs, Need{r, vuid, at, what, slices.Clone(anyOf)})
	case !c.meets(anyOf...):
		c.Report(r, at, "%s needs %s", what, c.device.Describe(anyOf)).VUID(vuid)
	}
}

// meets reports whether there is a device, and it meets one of the conditions.
// Rules use it only to choose how to word a need.
func (c *checker) meets(anyOf ...vulkan.Condition) bool {
	return c.device != nil && slices.ContainsFunc(anyOf, c.device.Meets)
}

// needLimit states that a limit must reach a value, unless that is nothing.
func (c *checker) needLimit(r *diag.Rule, vuid string, at *typed.Inst, what string, limit vulkan.Member, value uint64) {
	if value > 0 {
		c.need(r, vuid, at, what, vulkan.Reaches(limit, int64(min(value, huge))))
	}
}

// needStages states that a property must list each of the stages.
func (c *checker) needStages(r *diag.Rule, vuid string, at *typed.Inst, what string, property vulkan.Member, stages typed.Stages) {
	for _, row := range &stageBits {
		if stages&row.stages != 0 {
			c.need(r, vuid, at, what, vulkan.Flag(property, row.bit))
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
