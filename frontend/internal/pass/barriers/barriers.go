// Package barriers takes SPIR-V's barriers apart into their two jobs: to order memory, and to wait.
package barriers

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces OpMemoryBarrier with a fence, and OpControlBarrier with the marker WorkgroupBarrier or
// SubgroupBarrier between two fences. The fences have the portable IR's names for their scopes.
// Of a barrier in two halves, the one that arrives is a fence, and the one that waits is a whole barrier.
var Expand = pass.Pass{Name: "barriers", Run: expand}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		waits := c.Op == spirv.OpControlBarrier || c.Op == spirv.OpControlBarrierWaitEXT
		if !waits && c.Op != spirv.OpMemoryBarrier && c.Op != spirv.OpControlBarrierArriveEXT {
			return c.Value
		}
		scope := portable.SyncScope(b.IntValue(c.Operand("Memory")))
		ordering := portable.Ordering(b.IntValue(c.Operand("Semantics")))
		if !waits {
			fence(b, ordering, scope)
			return 0
		}
		switch execution := spirv.Scope(u.Constant(c, c.Operand("Execution"), "scope")); {
		case execution == spirv.ScopeInvocation || u.Invocations() == 1:
			fence(b, ordering, scope)
		case execution == spirv.ScopeWorkgroup:
			Wait(b, pass.WorkgroupBarrier, ordering, scope)
		case execution == spirv.ScopeSubgroup:
			Wait(b, pass.SubgroupBarrier, ordering, scope)
		default:
			u.Refuse("has no barrier of scope %v", execution)
		}
		return 0
	})
}

// Wait emits a barrier that releases before it waits, and acquires afterwards, as far as an ordering asks.
func Wait(b emit.Builder, barrier pass.Marker, ordering ir.Ordering, scope string) {
	fence(b, portable.Without(ordering, ir.Acquire), scope)
	barrier.Call(b, ir.Void)
	fence(b, portable.Without(ordering, ir.Release), scope)
}

// Synchronize emits the barrier after which a workgroup's invocations see each other's stores.
func Synchronize(b emit.Builder) { Wait(b, pass.WorkgroupBarrier, ir.AcquireRelease, "workgroup") }

func fence(b emit.Builder, ordering ir.Ordering, scope string) {
	if ordering != ir.Monotonic {
		b.Fence(ordering, scope)
	}
}
