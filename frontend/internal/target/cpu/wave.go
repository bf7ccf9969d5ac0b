package cpu

import (
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/simd"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

const (
	// The widths that are worth having without subgroups. Two vectors' worth hides the latency of each.
	narrowWave, wideWave = 8, 16
	maxWaveBytes         = 4096 // of one invocation's variables
	// opsPerMove is how many operations repay moving one scalar between memory and its lane.
	opsPerMove = 6
)

// chooseWidth returns how many invocations run in lockstep, or 0 if each runs alone.
// LLVM vectorises the loop over invocations only where that is the innermost, and has no vectors and no checks in it.
func (t *target) chooseWidth(functions []ir.Value) int {
	if t.lockstep {
		return t.SubgroupSize
	}
	switch w := t.measure(functions); {
	case t.invocations < narrowWave || w.debugged || w.bytes > maxWaveBytes:
		return 0
	case !hasLoop(t.l.M, t.l.Entry.Func) && (!w.vectors && t.check == 0 || w.ops < opsPerMove*w.moves):
		return 0
	case t.invocations < wideWave:
		return narrowWave
	}
	return wideWave
}

// work sums up the code of an invocation.
type work struct {
	bytes      uint64 // of variables
	ops, moves uint64 // on scalars: arithmetic, and accesses to buffers and workgroup memory
	vectors    bool   // some arithmetic is on vectors
	debugged   bool   // a debugger must be able to see one invocation's variables
}

func (t *target) measure(functions []ir.Value) (w work) {
	b := t.b
	for _, f := range functions {
		for block := range b.Blocks(f) {
			for v := range b.Instructions(block) {
				switch op, typ, operands := b.Op(v), b.TypeOf(v), b.Operands(v); {
				case op == ir.OpDbgDeclare || op == ir.OpDbgValue:
					w.debugged = true
				case op == ir.OpAlloca:
					w.bytes += min(t.layouts.Size(b.ValueType(v)), maxWaveBytes+1)
				case op == ir.OpStore && b.TypeOf(operands[1]) == t.common:
					w.moves += t.layouts.Scalars(b.TypeOf(operands[0]))
				case op == ir.OpLoad && b.TypeOf(operands[0]) == t.common && b.IsFloat(typ):
					w.moves += t.layouts.Scalars(typ)
				case (op >= ir.OpFAdd && op <= ir.OpFRem || op == ir.OpCall) && b.IsFloat(typ):
					w.ops, w.vectors = w.ops+t.layouts.Scalars(typ), w.vectors || b.Lanes(typ) > 1
				}
			}
		}
	}
	return w
}

func hasLoop(m *typed.Module, entry *typed.Function) bool {
	seen := make([]bool, len(m.Functions))
	for work := []*typed.Function{entry}; len(work) > 0; work = work[1:] {
		for i := range work[0].Blocks {
			if merge := work[0].Blocks[i].Merge; merge != nil && merge.Op == spirv.OpLoopMerge {
				return true
			}
		}
		for _, callee := range work[0].Callees {
			if !seen[callee.Index] {
				seen[callee.Index], work = true, append(work, callee)
			}
		}
	}
	return false
}

func (t *target) widen(invocation ir.Value, width int) (simd.Result, error) {
	params := []ir.Type{t.common, t.common, ir.I32, ir.I32, ir.I32}
	for k, varies := range t.varying(int64(width)) {
		if varies {
			params[2+k] = t.b.VectorType(ir.I32, width)
		}
	}
	return simd.Widen(t.b.Module, invocation, params, t.invocations%int64(width) != 0, simd.Options{
		Width: width, Merges: t.merges, Collectives: t.collectives, Guard: t.check, Barrier: t.barrier,
	})
}

// varying tells which of x, y and z can differ within a wave.
func (t *target) varying(width int64) [3]bool {
	return [3]bool{t.size[0] > 1, t.size[1] > 1 && t.size[0]%width != 0, t.size[2] > 1 && t.size[0]*t.size[1]%width != 0}
}
