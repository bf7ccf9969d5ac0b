package lower

// NonUniform tells a back end that an index or a handle may differ between the invocations of a subgroup.
// As metadata it would be lost when LLVM merges two accesses. So the value passes through a call of
// spv2ir.nonuniform, and all that is computed from the call's result is non-uniform.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type uniformity uint8

const (
	undecorated uniformity = iota
	decorated              // NonUniform, and not yet passed through the call
	passed                 // through the call, or made only of values that were
)

func (l *Lowerer) findNonUniform() {
	for _, d := range l.M.AllDecorations() {
		if d.Kind != spirv.DecorationNonUniform {
			continue
		}
		if l.notes.nonUniform == nil {
			l.notes.nonUniform = make([]uniformity, l.M.NumIDs())
		}
		l.notes.nonUniform[d.Target] = decorated
	}
}

func (l *Lowerer) nonUniform(v ir.Value) ir.Value {
	return l.Helper(portable.NonUniform, Pure, l.B.TypeOf(v), v)
}

// chainIndex returns an index of an access chain. Where a NonUniform chain selects a descriptor, the index
// takes the mark and not the pointer, which LLVM could no longer trace to its variable.
func (l *Lowerer) chainIndex(in *Inst, c *chain, id ID) ir.Value {
	index, state := l.Value(id), l.notes.nonUniform
	if state == nil || state[in.ID] == undecorated {
		return index
	}
	selectsHandle := c.Class == spirv.StorageClassUniformConstant && c.Type.IsArray()
	if !selectsHandle && !IsBufferArray(c.Type, c.Class) {
		return index
	}
	state[in.ID] = passed
	if state[id] == passed || l.B.IsConstant(index) {
		return index
	}
	return l.nonUniform(index)
}

// markNonUniform passes an instruction's result through the call, if it is decorated and could select a resource.
func (l *Lowerer) markNonUniform(in *Inst) {
	state := l.notes.nonUniform
	if in.ID == 0 || state[in.ID] == passed {
		return
	}
	if l.isMadeOfNonUniform(in) {
		state[in.ID] = passed
		return
	}
	t, v := l.M.TypeOf(in.ID), l.values[in.ID]
	selects := t.Scalar().IsInt() || t.Holds&typed.HoldsOpaque != 0 || t.IsPointer() && isDescribed(t.Storage)
	if state[in.ID] != decorated || !selects || v == 0 || l.B.IsConstant(v) {
		return
	}
	if in.Op == spirv.OpPhi {
		l.body.nonUniformPhis = append(l.body.nonUniformPhis, in)
		return
	}
	l.values[in.ID], state[in.ID] = l.nonUniform(v), passed
}

// isDescribed reports whether descriptors lead to the memory of a class.
func isDescribed(class spirv.StorageClass) bool {
	return IsBuffer(class) || class == spirv.StorageClassUniformConstant || class == spirv.StorageClassImage
}

// isMadeOfNonUniform reports whether an instruction only hands on what has passed through the call.
func (l *Lowerer) isMadeOfNonUniform(in *Inst) bool {
	state := l.notes.nonUniform
	if form, isChain := in.Op.AccessChain(); isChain {
		return state[in.Arg(form.Base)] == passed
	}
	switch in.Op {
	case spirv.OpCopyObject, spirv.OpLoad, spirv.OpImage, spirv.OpImageTexelPointer, spirv.OpBitcast:
		return state[in.Arg(0)] == passed
	case spirv.OpSampledImage:
		return state[in.Arg(0)] == passed && state[in.Arg(1)] == passed
	}
	return false
}

// markNonUniformPhis runs after a block's last phi, since nothing may stand between two.
func (l *Lowerer) markNonUniformPhis() {
	for _, phi := range l.body.nonUniformPhis {
		l.values[phi.ID], l.notes.nonUniform[phi.ID] = l.nonUniform(l.values[phi.ID]), passed
	}
	l.body.nonUniformPhis = l.body.nonUniformPhis[:0]
}
