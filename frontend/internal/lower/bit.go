package lower

// LLVM makes poison of a shift by the width or more. SPIR-V only leaves that result undefined, and a bit field may
// well have no bits, or all of them. So each shift here has a count that is in range.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) bitwise(in *Inst) ir.Value {
	b, x := l.b, l.arg(in, 0)
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, l.arg(in, 1))
	}
	switch in.Op {
	case spirv.OpShiftLeftLogical:
		return l.shift(ir.OpShl, x, l.arg(in, 1))
	case spirv.OpShiftRightLogical:
		return l.shift(ir.OpLShr, x, l.arg(in, 1))
	case spirv.OpShiftRightArithmetic:
		return l.shift(ir.OpAShr, x, l.arg(in, 1))
	case spirv.OpNot:
		return b.Not(x)
	case spirv.OpBitReverse:
		return b.Math("llvm.bitreverse", x)
	case spirv.OpBitCount:
		return b.Unsigned(b.Math("llvm.ctpop", x), l.resultType(in))
	case spirv.OpBitFieldInsert:
		return l.insertField(in, x)
	case spirv.OpBitFieldUExtract:
		atBottom := l.shift(ir.OpLShr, x, l.fieldOperand(in, 1, x))
		return b.And(atBottom, l.lowBits(l.fieldOperand(in, 2, x)))
	case spirv.OpBitFieldSExtract:
		return l.extractSignedField(in, x)
	}
	return 0
}

// shift shifts by count modulo the width of x.
func (l *lowerer) shift(op ir.Op, x, count ir.Value) ir.Value {
	b, t := l.b, l.b.TypeOf(x)
	width := int64(b.Bits(t))
	inRange := l.everyLane(count, func(n int64) bool { return n >= 0 && n < width })
	count = b.Unsigned(count, t)
	switch {
	case inRange:
	case width&(width-1) == 0:
		count = b.With(ir.OpAnd, count, width-1)
	default:
		count = b.With(ir.OpURem, count, width)
	}
	return b.Binary(op, x, count)
}

func (l *lowerer) insertField(in *Inst, base ir.Value) ir.Value {
	b := l.b
	offset := l.fieldOperand(in, 2, base)
	mask := l.shift(ir.OpShl, l.lowBits(l.fieldOperand(in, 3, base)), offset)
	field := b.And(l.shift(ir.OpShl, l.arg(in, 1), offset), mask)
	return b.Or(b.And(base, b.Not(mask)), field)
}

// extractSignedField moves the field to the top, so that shifting it down repeats its sign.
func (l *lowerer) extractSignedField(in *Inst, base ir.Value) ir.Value {
	b, t := l.b, l.b.TypeOf(base)
	count := l.fieldOperand(in, 2, base)
	otherBits := b.Sub(b.Int(t, int64(b.Bits(t))), count)
	atTop := l.shift(ir.OpShl, base, b.Sub(otherBits, l.fieldOperand(in, 1, base)))
	return b.Select(b.Is(count, ir.EQ, 0), b.Zero(t), l.shift(ir.OpAShr, atTop, otherBits))
}

// fieldOperand returns the scalar Offset or Count of a bit field, as a value of the type of base.
func (l *lowerer) fieldOperand(in *Inst, i int, base ir.Value) ir.Value {
	b, t := l.b, l.b.TypeOf(base)
	return b.Splat(t, b.Unsigned(l.arg(in, i), b.Scalar(t)))
}

// lowBits returns a mask of count bits, which may be all of them.
func (l *lowerer) lowBits(count ir.Value) ir.Value {
	b, t := l.b, l.b.TypeOf(count)
	if n, isConstant := b.IntValue(count); isConstant && n >= 0 && n < 63 {
		return b.Int(t, 1<<n-1)
	}
	ones := b.Int(t, -1)
	isAll := b.Is(count, ir.UGE, int64(b.Bits(t)))
	return b.Select(isAll, ones, b.Not(l.shift(ir.OpShl, ones, count)))
}
