package lower

// With Intel's function variants, a function or an instruction is there only if a condition holds. That may depend
// on the device. So all variants are kept, and an instruction's condition becomes a branch, which folds once
// a back end answers it.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// conditionOf returns the condition of a variant, or 0 if id is none.
func (l *lowerer) conditionOf(id ID) ID {
	return idIn(l.m.Decoration(id, spirv.DecorationConditionalINTEL))
}

// holds reports whether a condition is known to be true, or is 0.
func (l *lowerer) holds(condition ID) bool {
	return condition == 0 || l.m.Constant(condition).Bits != 0
}

// isSpareVariant reports whether id is a definition whose condition is not known to hold.
func (l *lowerer) isSpareVariant(id ID, link link) bool {
	return !link.imported && !l.holds(l.conditionOf(id))
}

// conditionally lowers an instruction that belongs to one variant of a function. In the others its result is undefined.
func (l *lowerer) conditionally(in *Inst) {
	b, t := l.b, l.m.Type(in.Type)
	if in.Op == spirv.OpPhi || in.Op.IsVariable() || in.Type == 0 {
		l.dispatch(in)
		return
	}
	condition := l.value(l.conditionOf(in.ID))
	var absent ir.Value
	if !t.IsVoid() {
		absent = l.undefined(t)
	}
	before, variant, after := b.Block(), b.NewBlock("variant"), b.NewBlock("variant.done")
	b.CondBr(condition, variant, after)
	b.SetBlock(variant)
	l.dispatch(in)
	l.applyFloatDecorations(in, l.m.Decorations(in.ID))
	present, last := l.values[in.ID], b.Block()
	b.Br(after)
	b.SetBlock(after)
	if absent != 0 && present != 0 {
		l.values[in.ID] = b.Phi(l.valueType(t), absent, before, present, last)
	}
}

// conditionalCopy picks the object whose condition holds.
func (l *lowerer) conditionalCopy(in *Inst) ir.Value {
	t := l.resultType(in)
	chosen := l.undefined(l.m.Type(in.Type))
	for i := 0; i+1 < len(in.Words); i += 2 {
		chosen = l.b.Select(l.arg(in, i), l.reshape(l.passed(in.Arg(i+1)), t), chosen)
	}
	return chosen
}
