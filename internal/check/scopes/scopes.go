// Package scopes checks the Scope and Memory Semantics operands of every instruction that has one.
//
// The grammar marks those operands, so no instruction is listed here. A scope says which invocations execute
// something together, or which of them see a write.
package scopes

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const standalone = "VUID-StandaloneSpirv-"

var (
	notConstant = diag.Declare(diag.Rule{
		ID: "scope-not-constant", Class: diag.Warning,
		Doc: "In a shader, no scope and no memory semantics operand is a specialisation constant.",
	})
	unknownScope = diag.Declare(diag.Rule{
		ID: "scope-value", Class: diag.Error, VUIDs: []string{vuidGroupScope},
		Doc: "A scope operand holds one of the values of the Scope enumeration. " +
			"That of a non-uniform group instruction is a group of invocations.",
	})
	scopeCapability = diag.Declare(diag.Rule{
		ID: "scope-capability", Class: diag.Warning,
		Doc: "The QueueFamily memory scope needs the VulkanMemoryModel capability. " +
			"With that capability, the Device memory scope needs VulkanMemoryModelDeviceScope.",
	})
	groupScope = diag.Declare(diag.Rule{
		ID: "non-uniform-scope", Class: diag.Warning, VUID: vuidGroupScope,
		Doc: "A non-uniform group instruction has the Subgroup execution scope. " +
			"Outside Vulkan, a rotation may also have Workgroup.",
	})
	matrixScope = diag.Declare(diag.Rule{
		ID: "cooperative-matrix-scope", Class: diag.Warning, VUID: standalone + "Scope-12243",
		Doc: "The scope of a cooperative matrix is Workgroup or Subgroup.",
	})
	clientScope = diag.Declare(diag.Rule{
		ID: "scope-environment", Class: diag.Client,
		VUIDs: []string{vuidExecution, vuidSplitExecution, vuidMemory, vuidSubgroup, vuidClock},
		Doc: "A scope is one that the environment has. Vulkan executes at Workgroup or Subgroup scope, has no " +
			"CrossDevice memory scope, and reads the clock of a Subgroup or the Device. " +
			"Vulkan 1.0 has subgroups only through an extension.",
	})
	scopeStage = diag.Declare(diag.Rule{
		ID: "scope-stage", Class: diag.Client,
		VUIDs: []string{vuidBarrierStage, vuidExecutionStage, vuidMemoryStage, vuidShaderCall, vuidTessellation},
		Doc: "In Vulkan, only stages that have workgroups use the Workgroup scope, and only ray tracing stages use " +
			"ShaderCallKHR. Tessellation control has Workgroup memory only under the Vulkan memory model.",
	})
)

const (
	vuidGroupScope     = standalone + "None-04642"
	vuidExecution      = standalone + "None-04636"
	vuidSplitExecution = standalone + "OpControlBarrierArriveEXT-13553"
	vuidMemory         = standalone + "None-04638"
	vuidSubgroup       = standalone + "SubgroupVoteKHR-07951"
	vuidClock          = standalone + "OpReadClockKHR-04652"
	vuidBarrierStage   = standalone + "OpControlBarrier-04682"
	vuidExecutionStage = standalone + "None-04637"
	vuidMemoryStage    = standalone + "None-07321"
	vuidShaderCall     = standalone + "None-04640"
	vuidTessellation   = standalone + "ExecutionModel-07320"

	workgroupStages = typed.Compute | typed.Task | typed.Mesh | typed.TessControl
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{c}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpReadClockKHR:
		return c.clock
	case spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV:
		return c.matrix
	case spirv.OpAllocateNodePayloadsAMDX:
		return func(in *typed.Inst) { c.scope(in, 0) }
	case spirv.OpDecorateId:
		return c.operands
	}
	for _, operand := range op.Def().Operands {
		switch operand.Kind {
		case spirv.KindIdScope, spirv.KindIdMemorySemantics, spirv.KindMemoryAccess, spirv.KindImageOperands:
			return c.operands
		}
	}
	return nil
}

func (c checker) operands(in *typed.Inst) {
	for word, kind := range c.Kinds(in) {
		switch {
		case kind == spirv.KindIdMemorySemantics:
			c.semantics(in, word)
		case kind != spirv.KindIdScope:
			continue
		case isExecutionScope(in.Op, word):
			c.execution(in, word)
		default:
			c.memory(in, word)
		}
		if c.Faulty(in) {
			return
		}
	}
}

// isExecutionScope tells an instruction's execution scope from its memory scope.
func isExecutionScope(op spirv.Op, word int) bool {
	return op == spirv.OpDecorateId || word == 0 && op != spirv.OpMemoryBarrier
}

// constant checks what scopes and semantics have in common, and returns the value where it is fixed.
func (c checker) constant(in *typed.Inst, word int) (value uint32, known bool) {
	if !c.WantOperand(in, word, rule.Int|rule.W32) {
		return 0, false
	}
	id := in.Arg(word)
	n, known := c.Int(id)
	if known || !c.Has(spirv.CapabilityShader) {
		return uint32(n), known
	}
	const message = "%s of %v comes from %v; a shader needs OpConstant"
	switch {
	case !c.Constant(id).Spec:
		c.Report(rule.OperandConstant, in, message, c.OperandName(in, word), in, c.Def(id))
	case !c.Has(spirv.CapabilityCooperativeMatrixNV): // that extension lets the scope be specialised
		c.Report(notConstant, in, message, c.OperandName(in, word), in, c.Def(id))
	}
	return 0, false
}

// scope checks a scope operand, and returns its value where that is fixed.
func (c checker) scope(in *typed.Inst, word int) (scope spirv.Scope, known bool) {
	n, known := c.constant(in, word)
	if known && spirv.KindScope.Enumerant(n) == nil {
		c.Report(unknownScope, in, "%s of %v is %d, which is no scope", c.OperandName(in, word), in, n)
		return 0, false
	}
	return spirv.Scope(n), known
}

func isGroup(scope spirv.Scope) bool {
	return scope == spirv.ScopeWorkgroup || scope == spirv.ScopeSubgroup
}

func (c checker) execution(in *typed.Inst, word int) {
	scope, known := c.scope(in, word)
	if !known || scope == spirv.ScopeSubgroup {
		return
	}
	rotates := in.Op == spirv.OpGroupNonUniformRotateKHR
	switch {
	case in.Op.Def().Class == spirv.ClassNonUniform || rotates:
		const message = "%v has the execution scope %v; want Subgroup"
		if !isGroup(scope) {
			c.Report(unknownScope, in, message, in, scope).VUID(vuidGroupScope)
		} else if !rotates || c.Vulkan() {
			c.Report(groupScope, in, message, in, scope)
		}
	case !c.Vulkan():
	case !isGroup(scope):
		vuid := vuidExecution
		if in.Op == spirv.OpControlBarrierArriveEXT || in.Op == spirv.OpControlBarrierWaitEXT {
			vuid = vuidSplitExecution
		}
		c.Report(clientScope, in, "%v has the execution scope %v; Vulkan has only Workgroup and Subgroup", in, scope).
			VUID(vuid)
	case in.Op == spirv.OpControlBarrier:
		c.RequireStage(scopeStage, in, workgroupStages, "a barrier with the Workgroup execution scope").
			VUID(vuidBarrierStage)
	default:
		c.RequireStage(scopeStage, in, workgroupStages, "the Workgroup execution scope").VUID(vuidExecutionStage)
	}
}

func (c checker) memory(in *typed.Inst, word int) {
	scope, known := c.scope(in, word)
	if !known {
		return
	}
	model := c.Has(spirv.CapabilityVulkanMemoryModel)
	switch {
	case scope == spirv.ScopeQueueFamily && !model:
		c.Report(scopeCapability, in, "the memory scope QueueFamily needs the VulkanMemoryModel capability")
	case scope == spirv.ScopeDevice && model && !c.Has(spirv.CapabilityVulkanMemoryModelDeviceScope):
		c.Report(scopeCapability, in,
			"the memory scope Device needs the VulkanMemoryModelDeviceScope capability under the Vulkan memory model")
	case c.Vulkan():
		c.vulkanMemory(in, scope)
	}
}

func (c checker) vulkanMemory(in *typed.Inst, scope spirv.Scope) {
	switch scope {
	case spirv.ScopeCrossDevice:
		c.Report(clientScope, in, "%v has the memory scope CrossDevice; Vulkan's widest is Device", in).VUID(vuidMemory)
	case spirv.ScopeSubgroup:
		c.subgroupMemory(in)
	case spirv.ScopeShaderCallKHR:
		c.RequireStage(scopeStage, in, typed.RayTracing, "the ShaderCallKHR memory scope").VUID(vuidShaderCall)
	case spirv.ScopeWorkgroup:
		c.RequireStage(scopeStage, in, workgroupStages, "the Workgroup memory scope").VUID(vuidMemoryStage)
		f := c.FunctionOf(in)
		if f != nil && f.Stages&typed.TessControl != 0 && c.MemoryModel == spirv.MemoryModelGLSL450 {
			c.Report(scopeStage, in,
				"in a TessellationControl entry point the Workgroup memory scope needs the Vulkan "+
					"memory model, not GLSL450").
				VUID(vuidTessellation)
		}
	}
}

// subgroupMemory checks the Subgroup memory scope, which Vulkan 1.0 has only through an extension.
func (c checker) subgroupMemory(in *typed.Inst) {
	switch {
	case c.Has(spirv.CapabilitySubgroupBallotKHR), c.Has(spirv.CapabilitySubgroupVoteKHR):
		return
	case c.Env.Release == 10:
		c.Report(clientScope, in,
			"in Vulkan 1.0 the memory scope Subgroup needs the SubgroupBallotKHR or SubgroupVoteKHR capability").
			VUID(vuidSubgroup)
	default:
		c.Need(rule.DeviceVersion, "", in, "the memory scope Subgroup", vulkan.Since(vulkan.V1_1))
	}
}

func (c checker) clock(in *typed.Inst) {
	scope, known := c.scope(in, 0)
	switch {
	case !known || scope == spirv.ScopeSubgroup || scope == spirv.ScopeDevice:
	case c.Vulkan():
		c.Report(clientScope, in, "%v has the scope %v; Vulkan has clocks for Subgroup and Device", in, scope).
			VUID(vuidClock)
	case c.OpenCL() && scope != spirv.ScopeWorkgroup:
		c.Report(clientScope, in, "%v has the scope %v; OpenCL has clocks for Subgroup, Workgroup and Device",
			in, scope)
	}
}

// matrix judges the value alone: the rules of types say what kind of id it is.
func (c checker) matrix(in *typed.Inst) {
	n, known := c.Int(in.Arg(1))
	scope := spirv.Scope(n)
	switch {
	case !known:
	case n > 1<<32-1 || spirv.KindScope.Enumerant(uint32(n)) == nil:
		c.Report(unknownScope, in, "the scope of %v is %d, which is no scope", in, n)
	case !isGroup(scope):
		c.Report(matrixScope, in, "%v has the scope %v; want Workgroup or Subgroup", in, scope)
	}
}
