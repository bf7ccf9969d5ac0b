package floatmode

// Which way did a result stray from the exact one? Each answer here is exact, also near an underflow or an
// overflow, and needs no wider float than the operation's own. An operand that is infinite or NaN makes the
// result exact. The arithmetic here then gives a NaN, which passes no test.

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

// A side is where a result may lie, seen from the exact one.
type side bool

const (
	inward  side = false // nearer to zero
	outward side = true
)

// strays tells whether the result lies on one side of the exact one.
func (r *rounder) strays(s side) ir.Value {
	x := r.operands
	switch r.operation {
	case sum:
		return r.sumStrays(s, x[0], x[1])
	case difference:
		return r.sumStrays(s, x[0], r.FNeg(x[1]))
	case product:
		return r.productStrays(!s, r.Abs(x[0]), r.Abs(x[1]), r.Abs(r.nearest))
	case quotient:
		return r.productStrays(s, r.Abs(r.nearest), r.Abs(x[1]), r.Abs(x[0]))
	case root:
		return r.productStrays(s, r.nearest, r.nearest, r.Abs(x[0]))
	case fusedSum:
		return r.fusedSumStrays(s, x[0], x[1], x[2])
	case scaling:
		return r.liesOn(s, r.scaledBack(x[1]), x[0])
	case narrowing:
		return r.liesOn(s, r.Cast(ir.OpFPExt, r.nearest, r.TypeOf(x[0])), x[0])
	case fromSigned:
		return r.conversionStrays(s, r.Math("llvm.abs", x[0], r.Bool(false)))
	}
	return r.conversionStrays(s, x[0])
}

// liesOn tells whether x lies on a side of y.
func (r *rounder) liesOn(s side, x, y ir.Value) ir.Value {
	if s == outward {
		return r.Compare(ir.FOGT, r.Abs(x), r.Abs(y))
	}
	return r.Compare(ir.FOLT, r.Abs(x), r.Abs(y))
}

func (r *rounder) hasSignBit(x ir.Value) ir.Value { return r.Is(r.Encoding(x), ir.SLT, 0) }

// wasNegative tells whether x was less than zero before it was rounded. An underflow keeps the sign,
// and terms that cancel give +0.
func (r *rounder) wasNegative(x ir.Value) ir.Value {
	return r.And(r.hasSignBit(x), r.Compare(ir.FORD, x, x))
}

// productStrays tells whether the exact x × y lies on a side of z. Neither of those two is negative.
func (r *rounder) productStrays(s side, x, y, z ir.Value) ir.Value {
	if s == outward {
		return r.wasNegative(r.Math("llvm.fma", r.FNeg(x), y, z))
	}
	return r.wasNegative(r.Math("llvm.fma", x, y, r.FNeg(z)))
}

// lack returns what the rounded sum of x and y lacks of the exact one. Taking the larger term from the sum is exact.
// After an overflow the lack is the opposite infinity.
func (r *rounder) lack(sum, x, y ir.Value) ir.Value {
	swap := r.liesOn(outward, y, x)
	larger := r.Select(swap, y, x)
	smaller := r.Select(swap, x, y)
	return r.Sub(smaller, r.Sub(sum, larger))
}

// facing returns x, or its opposite, so that a negative amount moves the result from a side to the other.
func (r *rounder) facing(s side, x ir.Value) ir.Value {
	if s == outward {
		return r.Select(r.hasSignBit(r.nearest), r.FNeg(x), x)
	}
	return r.Select(r.hasSignBit(r.nearest), x, r.FNeg(x))
}

func (r *rounder) sumStrays(s side, x, y ir.Value) ir.Value {
	lack := r.facing(s, r.lack(r.nearest, x, y))
	return r.Compare(ir.FOLT, lack, r.FloatLike(lack, 0))
}

// fusedSumStrays needs the sign of x × y + z - result.
func (r *rounder) fusedSumStrays(s side, x, y, z ir.Value) ir.Value {
	x, z, result := r.facing(s, x), r.facing(s, z), r.facing(s, r.nearest)
	if r.Bits(r.TypeOf(x)) < 32 { // too few exponents are left there to scale with
		widen := func(v ir.Value) ir.Value { return r.ResizeFloat(v, ir.Float) }
		x, y, z, result = widen(x), widen(y), widen(z), widen(result)
	}
	return r.isFusedSumNegative(x, y, z, r.FNeg(result))
}

// isFusedSumNegative tells whether x × y + z + w is exactly less than zero, for floats or doubles.
//
// z + w is a rounded sum and a far smaller lack. One fused operation adds the product to that sum. It keeps the order
// of its result and the lack. Where the two are about to cancel, so many digits have gone that it is exact.
// That fails only at the two ends of the exponents, so terms there are scaled by a power of two.
func (r *rounder) isFusedSumNegative(x, y, z, w ir.Value) ir.Value {
	digits, leastExponent := 24, -126
	if r.Bits(r.TypeOf(x)) == 64 {
		digits, leastExponent = 53, -1022
	}
	number := func(f float64) ir.Value { return r.FloatLike(x, f) }

	overflows := r.Compare(ir.FOEQ, r.Abs(r.Add(z, w)), number(math.Inf(1)))
	down := r.Select(r.And(overflows, r.Compare(ir.FONE, r.Abs(w), number(math.Inf(1)))), number(0.5), number(1))
	x, z, w = r.Mul(x, down), r.Mul(z, down), r.Mul(w, down)

	sum := r.Add(z, w)
	lack := r.lack(sum, z, w)
	lack = r.Select(r.Compare(ir.FORD, lack, lack), lack, number(0)) // an infinite sum decides alone

	tiny := r.Compare(ir.FOLT, r.Abs(sum), number(math.Ldexp(1, leastExponent+2*digits)))
	up := r.Select(tiny, number(math.Ldexp(1, 2*digits)), number(1))
	x, sum, lack = r.Mul(x, up), r.Mul(sum, up), r.Mul(lack, up)

	// Subtracting +0 keeps the sign of a zero, where adding it would not.
	return r.wasNegative(r.Sub(r.Math("llvm.fma", x, y, sum), r.Sub(number(0), lack)))
}

// scaledBack undoes ldexp. Only a result outside the normal range was rounded, and scaling that back is exact.
func (r *rounder) scaledBack(exponent ir.Value) ir.Value {
	const beyondAnyExponent = 1 << 20
	negatable := r.Math("llvm.smax", exponent, r.IntLike(exponent, -beyondAnyExponent))
	return r.Call(r.Callee(r.nearest), r.nearest, r.Sub(r.IntLike(exponent, 0), negatable))
}

// conversionStrays compares the result with the magnitude of the integer that it was made from.
func (r *rounder) conversionStrays(s side, magnitude ir.Value) ir.Value {
	t, size := r.TypeOf(magnitude), r.Abs(r.nearest)
	back := r.Intrinsic("llvm.fptoui.sat", []ir.Type{t, r.TypeOf(size)}, t, size)
	if s == inward {
		return r.Compare(ir.ULT, back, magnitude)
	}
	saturated := r.Compare(ir.FOGE, size, r.FloatLike(size, math.Ldexp(1, r.Bits(t))))
	return r.Or(r.Compare(ir.UGT, back, magnitude), saturated)
}
