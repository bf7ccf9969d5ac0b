package narrow

// A double or a long integer reaches a narrow float by way of a float. Rounding twice to the nearest can go wrong,
// where the first lands on a tie of the second. So the first step cuts the number off, and sets the last bit if that
// lost anything.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

// asOddFloat converts any of LLVM's floats.
func asOddFloat(b emit.Builder, x ir.Value) ir.Value {
	nearest := b.ResizeFloat(x, ir.Float)
	if b.Bits(b.TypeOf(x)) <= 32 {
		return nearest
	}
	bits, back := b.Encoding(nearest), b.ResizeFloat(nearest, ir.Double)
	wentOutward := b.Unsigned(b.Compare(ir.FOGT, b.Abs(back), b.Abs(x)), b.TypeOf(bits))
	isInexact := b.Unsigned(b.Compare(ir.FONE, back, x), b.TypeOf(bits))
	return b.Cast(ir.OpBitCast, b.Or(b.Sub(bits, wentOutward), isInexact), b.TypeOf(nearest))
}

// integerAsOddFloat converts an integer of any width.
func integerAsOddFloat(b emit.Builder, x ir.Value, signed bool) ir.Value {
	const precision = floatMantissa + 1
	t, width := b.WithScalar(b.TypeOf(x), ir.Float), int64(b.Bits(b.TypeOf(x)))
	magnitude := x
	if signed {
		magnitude = b.Math("llvm.abs", x, b.Bool(false))
	}
	if width > precision {
		excess := b.Math("llvm.usub.sat", b.IntLike(x, width-precision), b.Math("llvm.ctlz", magnitude, b.Bool(false)))
		lost := b.With(ir.OpSub, b.Binary(ir.OpShl, b.IntLike(x, 1), excess), 1)
		// Adding all the lost bits to those that are set carries into the last kept one.
		magnitude = b.And(b.Or(magnitude, b.Add(b.And(magnitude, lost), lost)), b.Not(lost))
	}
	result := b.Cast(ir.OpUIToFP, magnitude, t)
	if signed {
		return b.Select(b.Is(x, ir.SLT, 0), b.FNeg(result), result)
	}
	return result
}
