// OpenCL has only some of SPIR-V's scopes, and version 1.2 has one scope and one order for barriers and for atomics.

package opencl

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	wrongScope = diag.Declare(diag.Rule{
		ID: "kernel-scope", Class: diag.ClientWarning,
		Doc: "In OpenCL, an instruction executes at Workgroup or Subgroup scope, and an asynchronous copy or a wait " +
			"for one at Workgroup scope. No memory scope is one of Vulkan's own.",
	})
	wrongOrdering = diag.Declare(diag.Rule{
		ID: "kernel-memory-order", Class: diag.Note,
		Doc: "In OpenCL, no atomic has the Invocation scope. In OpenCL 1.2, a barrier is SequentiallyConsistent at " +
			"Workgroup scope, and an atomic is relaxed at Device scope. llvm-spirv keeps to none of that.",
	})
)

func (c *checker) chooseScopes(op spirv.Op) rule.Check {
	operands := op.Def().Operands
	switch {
	case op == spirv.OpControlBarrier:
		return func(in *typed.Inst) {
			c.execution(in)
			c.barrier(in, 1)
		}
	case op == spirv.OpMemoryBarrier:
		return func(in *typed.Inst) { c.barrier(in, 0) }
	case op.Def().Class == spirv.ClassNonUniform: // their scope has a rule of its own
	case len(operands) > 0 && operands[0].Kind == spirv.KindIdScope && operands[0].Name == "Execution":
		return c.execution
	}
	return nil
}

func (c *checker) scope(in *typed.Inst, word int) (scope spirv.Scope, known bool) {
	n, known := c.Settled(in.Arg(word))
	return spirv.Scope(n), known
}

func (c *checker) execution(in *typed.Inst) {
	scope, known := c.scope(in, 0)
	switch {
	case !known || scope == spirv.ScopeWorkgroup:
	case in.Op == spirv.OpGroupAsyncCopy, in.Op == spirv.OpUntypedGroupAsyncCopyKHR, in.Op == spirv.OpGroupWaitEvents:
		c.Report(wrongScope, in, "%v has the execution scope %v; OpenCL needs Workgroup", in, scope)
	case scope != spirv.ScopeSubgroup:
		c.Report(wrongScope, in, "%v has the execution scope %v; OpenCL has only Workgroup and Subgroup", in, scope)
	}
}

// barrier checks a barrier, given the word of its memory scope.
func (c *checker) barrier(in *typed.Inst, word int) {
	c.memory(in, word)
	c.ordering(in, word, spirv.ScopeWorkgroup, spirv.MemorySemanticsSequentiallyConsistent)
}

func (c *checker) atomicScope(in *typed.Inst) {
	c.memory(in, 1)
	if scope, _ := c.scope(in, 1); scope == spirv.ScopeInvocation {
		c.Report(wrongOrdering, in, "%v has the memory scope %v; OpenCL has that only for fences", in, scope)
	}
	c.ordering(in, 1, spirv.ScopeDevice, 0)
}

// memory checks a memory scope. OpenCL's are numbered from the widest to the narrowest, and Vulkan's follow them.
func (c *checker) memory(in *typed.Inst, word int) {
	scope, known := c.scope(in, word)
	if known && scope > spirv.ScopeInvocation {
		c.Report(wrongScope, in, "%v has the memory scope %v, which OpenCL lacks", in, scope)
	}
}

// ordering notes a memory scope, or the semantics after it, that OpenCL 1.2 lacks.
func (c *checker) ordering(in *typed.Inst, word int, wantScope spirv.Scope, wantOrder spirv.MemorySemantics) {
	const orders = spirv.MemorySemanticsAcquire | spirv.MemorySemanticsRelease | spirv.MemorySemanticsAcquireRelease |
		spirv.MemorySemanticsSequentiallyConsistent
	scope, scopeKnown := c.scope(in, word)
	semantics, orderKnown := c.Settled(in.Arg(word + 1))
	order := spirv.MemorySemantics(semantics) & orders
	switch {
	case c.Env.Release != 12:
	case scopeKnown && scope != wantScope:
		c.Report(wrongOrdering, in, "%v has the memory scope %v; OpenCL 1.2 has only %v for it", in, scope, wantScope)
	case orderKnown && order != wantOrder:
		c.Report(wrongOrdering, in, "%v has the memory order %v; OpenCL 1.2 has only %v for it", in, order, wantOrder)
	}
}
