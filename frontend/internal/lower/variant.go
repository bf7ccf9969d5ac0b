package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// conditionally lowers an instruction that belongs to one variant of a function. Its condition may
// depend on the device, so it becomes a branch, which folds once a back end answers that.
func (l *Lowerer) conditionally(in *Inst) {
	b := l.B
	if in.Op == spirv.OpPhi || in.Op.IsVariable() || in.Type == 0 {
		l.dispatch(in)
		return
	}
	condition, t := l.Value(firstID(l.M.Decoration(in.ID, spirv.DecorationConditionalINTEL))), l.M.Type(in.Type)
	var absent ir.Value
	if !t.IsVoid() {
		absent = l.undefined(t)
	}
	before, variant, after := b.Block(), b.NewBlock("variant"), b.NewBlock("variant.done")
	b.CondBr(condition, variant, after)
	b.SetBlock(variant)
	l.dispatch(in)
	present, last := l.values[in.ID], b.Block()
	b.Br(after)
	if b.SetBlock(after); absent != 0 && present != 0 {
		l.values[in.ID] = b.Phi(l.Type(t), absent, before, present, last)
	}
}

// conditionalCopy picks the object whose condition holds.
func (l *Lowerer) conditionalCopy(in *Inst) ir.Value {
	t := l.resultType(in)
	v := l.undefined(l.M.Type(in.Type))
	for i := 0; i+1 < len(in.Words); i += 2 {
		v = l.B.Select(l.arg(in, i), l.reshape(l.passed(in.Arg(i+1)), t), v)
	}
	return v
}
