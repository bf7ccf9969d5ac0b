package lower

// Once a loop's exits pass its latch, a value from the loop gets to the code after it through a phi. For a logical
// pointer or a handle that would hide which variable it comes from, and a back end must know. So those are computed
// again where they are used, and only their indices go through phis.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

type recomputer struct {
	*lowerer
	graph   *flow.Graph
	blockOf map[ir.Value]ir.Value // of each instruction that can be recomputed
}

// recomputeAddresses repeats, before each use, the addresses and handles that no longer dominate it.
func (l *lowerer) recomputeAddresses(function ir.Value) {
	b := l.b
	r := recomputer{l, flow.New(b.Module, function), map[ir.Value]ir.Value{}}
	for _, block := range r.graph.Blocks() {
		for v := range b.Instructions(block) {
			if r.isRecomputable(v) {
				r.blockOf[v] = block
			}
		}
	}
	for _, block := range r.graph.Blocks() {
		var previous ir.Value
		for _, v := range slices.Collect(b.Instructions(block)) {
			// A phi of pointers was one in the module too, and debug information must not change the code.
			if b.Op(v) != ir.OpPhi && !b.Op(v).IsDebugRecord() {
				b.SetAfter(block, previous)
				r.mendOperands(v, 0)
			}
			previous = v
		}
	}
}

// isRecomputable reports whether an instruction gives a pointer or a handle, and would give the same one later.
func (r *recomputer) isRecomputable(v ir.Value) bool {
	b, t := r.b, r.b.TypeOf(v)
	if b.Kind(t) != ir.KindPointer && b.Kind(t) != ir.KindTarget {
		return false
	}
	switch b.Op(v) {
	case ir.OpGetElementPtr, ir.OpAddrSpaceCast:
		return true
	case ir.OpLoad: // of a descriptor, or of a buffer's address
		from := b.TypeOf(b.Address(v))
		class := portable.StorageClass(b.AddressSpace(from))
		return class == spirv.StorageClassUniformConstant || isBuffer(class) && t == from
	case ir.OpCall: // such as OpSampledImage and OpImageTexelPointer
		attributes := b.Attributes(b.Callee(v))
		return attributes == effectAttributes[pure] || attributes == effectAttributes[readsArguments]
	}
	return false
}

// mendOperands emits what an instruction needs where the builder stands, which is just before it.
func (r *recomputer) mendOperands(user ir.Value, depth int) {
	const maxDepth = 64 // a longer chain goes on through a phi
	b := r.b
	for i, operand := range b.Operands(user) {
		home := r.blockOf[operand]
		if home == 0 || r.graph.Dominates(home, b.Block()) || depth > maxDepth {
			continue
		}
		r.step()
		before := b.Last()
		again := b.Copy(operand, b.TypeOf(operand), b.Operands(operand)...)
		b.SetOperand(user, i, again)
		b.SetAfter(b.Block(), before)
		r.mendOperands(again, depth+1)
		b.SetAfter(b.Block(), again)
	}
}
