package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *Lowerer) bitwise(in *Inst) ir.Value {
	b, x := l.B, l.arg(in, 0)
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, l.arg(in, 1))
	}
	switch t := b.TypeOf(x); in.Op {
	case spirv.OpShiftLeftLogical:
		return l.Shift(ir.OpShl, x, l.arg(in, 1))
	case spirv.OpShiftRightLogical:
		return l.Shift(ir.OpLShr, x, l.arg(in, 1))
	case spirv.OpShiftRightArithmetic:
		return l.Shift(ir.OpAShr, x, l.arg(in, 1))
	case spirv.OpNot:
		return l.Not(x)
	case spirv.OpBitReverse:
		return b.Math("llvm.bitreverse", x)
	case spirv.OpBitCount:
		return b.Resize(b.Math("llvm.ctpop", x), l.resultType(in), false)
	case spirv.OpBitFieldInsert:
		offset := l.fieldOperand(in, 2, t)
		mask := l.Shift(ir.OpShl, l.lowBits(l.fieldOperand(in, 3, t)), offset)
		field := b.Binary(ir.OpAnd, l.Shift(ir.OpShl, l.arg(in, 1), offset), mask)
		return b.Binary(ir.OpOr, b.Binary(ir.OpAnd, x, l.Not(mask)), field)
	case spirv.OpBitFieldUExtract:
		return b.Binary(ir.OpAnd, l.Shift(ir.OpLShr, x, l.fieldOperand(in, 1, t)), l.lowBits(l.fieldOperand(in, 2, t)))
	case spirv.OpBitFieldSExtract:
		count := l.fieldOperand(in, 2, t)
		spare := b.Binary(ir.OpSub, b.Int(t, int64(b.Bits(t))), count)
		atTop := l.Shift(ir.OpShl, x, b.Binary(ir.OpSub, spare, l.fieldOperand(in, 1, t)))
		return b.Select(b.Compare(ir.EQ, count, b.Zero(t)), b.Zero(t), l.Shift(ir.OpAShr, atTop, spare))
	}
	return 0
}

// Not inverts the bits of an integer or a Boolean.
func (l *Lowerer) Not(x ir.Value) ir.Value {
	return l.B.Binary(ir.OpXor, x, l.B.Int(l.B.TypeOf(x), -1))
}

// Shift shifts by count modulo the width of x, because LLVM makes poison of a larger count.
func (l *Lowerer) Shift(op ir.Op, x, count ir.Value) ir.Value {
	b, t := l.B, l.B.TypeOf(x)
	width := int64(b.Bits(t))
	inRange := l.everyLane(count, func(n int64) bool { return n >= 0 && n < width })
	switch count = b.Resize(count, t, false); {
	case inRange:
	case width&(width-1) == 0:
		count = b.Binary(ir.OpAnd, count, b.Int(t, width-1))
	default:
		count = b.Binary(ir.OpURem, count, b.Int(t, width))
	}
	return b.Binary(op, x, count)
}

// fieldOperand returns the scalar Offset or Count of a bit field, as a value of type t.
func (l *Lowerer) fieldOperand(in *Inst, i int, t ir.Type) ir.Value {
	return l.B.Splat(t, l.B.Resize(l.arg(in, i), l.B.Scalar(t), false))
}

// lowBits returns a mask of count bits, which may be all of them.
func (l *Lowerer) lowBits(count ir.Value) ir.Value {
	b, t := l.B, l.B.TypeOf(count)
	if n, ok := b.IntValue(count); ok && n >= 0 && n < 63 {
		return b.Int(t, 1<<n-1)
	}
	ones := b.Int(t, -1)
	return b.Select(b.Compare(ir.UGE, count, b.Int(t, int64(b.Bits(t)))), ones, l.Not(l.Shift(ir.OpShl, ones, count)))
}
