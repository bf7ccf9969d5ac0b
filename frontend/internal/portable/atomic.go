package portable

// Lowering says with these what the scope and the semantics of an atomic are in LLVM, and the targets
// say the same of a barrier's.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// syncScopes has the names of LLVM's SPIR-V back end. A scope that it lacks becomes the next wider one.
var syncScopes = [...]string{
	spirv.ScopeDevice: "device", spirv.ScopeWorkgroup: "workgroup", spirv.ScopeSubgroup: "subgroup",
	spirv.ScopeInvocation: "singlethread", spirv.ScopeQueueFamily: "device", spirv.ScopeShaderCallKHR: "device",
}

// SyncScope returns LLVM's name for a scope. One that is not known becomes the whole system.
func SyncScope[N int64 | uint64 | spirv.Scope](scope N, known bool) string {
	if known && uint64(scope) < uint64(len(syncScopes)) {
		return syncScopes[scope]
	}
	return ""
}

// Ordering returns the ordering of memory semantics. Those that are not known get the strongest,
// and several ordering bits together mean AcquireRelease.
func Ordering[N int64 | uint64](semantics N, known bool) ir.Ordering {
	if !known {
		return ir.SequentiallyConsistent
	}
	const orderings = spirv.MemorySemanticsAcquire | spirv.MemorySemanticsRelease |
		spirv.MemorySemanticsAcquireRelease | spirv.MemorySemanticsSequentiallyConsistent
	switch spirv.MemorySemantics(semantics) & orderings {
	case 0:
		return ir.Monotonic
	case spirv.MemorySemanticsAcquire:
		return ir.Acquire
	case spirv.MemorySemanticsRelease:
		return ir.Release
	case spirv.MemorySemanticsSequentiallyConsistent:
		return ir.SequentiallyConsistent
	}
	return ir.AcquireRelease
}

// Without returns what is left of an ordering once its Acquire or its Release half is taken.
func Without(ordering, half ir.Ordering) ir.Ordering {
	switch ordering {
	case half:
		return ir.Monotonic
	case ir.AcquireRelease:
		return ir.Acquire + ir.Release - half
	}
	return ordering
}
