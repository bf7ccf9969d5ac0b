package lower

// NonUniform tells a back end that a descriptor may differ between the invocations of a subgroup. As metadata it
// would be lost when LLVM merges two accesses. So the index that selects the descriptor passes through a call of
// spv2ir.nonuniform, and all that is computed from the call's result is non-uniform. Where there is no such index,
// the pointer or the handle itself passes through the call.
//
// Producers decorate the index, the access chain, the handle, or all of them. The call is made only where the
// descriptor is selected. Any earlier, and LLVM could replace its result with a number that it was found equal to.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type uniformity uint8

const (
	undecorated uniformity = iota
	nonUniform             // decorated so, or computed from an integer that is
	marked                 // and has passed through the call, or is made only of values that have
)

func (l *lowerer) findNonUniform() {
	for _, d := range l.m.AllDecorations() {
		if d.Kind != spirv.DecorationNonUniform {
			continue
		}
		if l.uniformity == nil {
			l.uniformity = make([]uniformity, l.m.NumIDs())
		}
		l.uniformity[d.Target] = nonUniform
	}
}

func (l *lowerer) callNonUniform(v ir.Value) ir.Value {
	return l.callHelper(portable.NonUniform, l.b.TypeOf(v), v)
}

// descriptorIndex returns an index with which an access chain selects a descriptor. The index takes the mark and not
// the pointer, which LLVM could then no longer trace to its variable.
func (l *lowerer) descriptorIndex(chain *Inst, id ID) ir.Value {
	index, state := l.value(id), l.uniformity
	if state == nil || state[chain.ID] == undecorated && state[id] == undecorated {
		return index
	}
	if !l.b.IsConstant(index) {
		state[chain.ID] = marked
		return l.callNonUniform(index)
	}
	form, _ := chain.Op.AccessChain()
	if l.m.Def(chain.Arg(form.Base)).Op.IsVariable() { // so far, the descriptor is the same for all
		state[chain.ID] = marked
	}
	return index
}

// markNonUniform runs after each instruction, and for each parameter.
func (l *lowerer) markNonUniform(in *Inst) {
	state, t := l.uniformity, l.m.TypeOf(in.ID)
	isHandle := t.Holds&typed.HoldsOpaque != 0
	switch {
	case in.ID == 0 || state[in.ID] == marked:
		return
	case t.Scalar().IsInt() || isHandle:
		if l.hasNonUniformNumber(in) {
			state[in.ID] = nonUniform
		}
	case !t.IsPointer():
		return
	}
	if !isHandle && !l.mayDependOnDescriptor(in.ID) {
		return
	}
	v := l.values[in.ID]
	switch {
	case l.isMadeOfMarked(in):
		state[in.ID] = marked
	case state[in.ID] == nonUniform && v != 0 && !l.b.IsConstant(v):
		l.values[in.ID] = l.callNonUniform(v)
		state[in.ID] = marked
	}
}

// hasNonUniformNumber reports whether an operand of an instruction is an integer that is non-uniform.
func (l *lowerer) hasNonUniformNumber(in *Inst) bool {
	for id := range l.m.OperandIDs(in) {
		if l.uniformity[id] == nonUniform && l.m.TypeOf(id).Scalar().IsInt() {
			return true
		}
	}
	return false
}

// mayDependOnDescriptor reports whether id is a pointer that could lead into one of several resources.
func (l *lowerer) mayDependOnDescriptor(id ID) bool {
	t := l.m.TypeOf(id)
	isDescribed := isBuffer(t.Storage) ||
		t.Storage == spirv.StorageClassUniformConstant || t.Storage == spirv.StorageClassImage
	data := l.m.DataType(l.m.Value(id).Root)
	return t.IsPointer() && isDescribed && (data.IsNone() || data.IsArray())
}

// isMadeOfMarked reports whether a pointer or a handle only hands on what has passed through the call.
func (l *lowerer) isMadeOfMarked(in *Inst) bool {
	isMarked := func(operand int) bool { return l.uniformity[in.Arg(operand)] == marked }
	if form, isChain := in.Op.AccessChain(); isChain {
		return isMarked(form.Base) && !form.Element // a step to another buffer starts from their table again
	}
	switch in.Op {
	case spirv.OpCopyObject, spirv.OpLoad, spirv.OpImage, spirv.OpImageTexelPointer, spirv.OpBitcast:
		return isMarked(0)
	case spirv.OpSampledImage:
		return isMarked(0) && isMarked(1)
	}
	return false
}
