package floatmode

// A result that was rounded to the nearest is also the one rounded toward zero, unless it came out larger than
// the exact result. Then the right one is its neighbour, whose encoding is one less. That holds for an
// overflow too, since the encoding of infinity follows that of the largest float.

import (
	"errors"
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

// towardZero corrects the result of an instruction that rounds to the nearest.
func (a *applier) towardZero(nearest ir.Value) ir.Value {
	tooLarge := a.isTooLarge(nearest)
	if tooLarge == 0 {
		return nearest
	}
	a.SetFlags(nearest, 0) // the correction needs the rounding error of exactly this operation
	bits := a.Encoding(nearest)
	return a.Cast(ir.OpBitCast, a.Sub(bits, a.Unsigned(tooLarge, a.TypeOf(bits))), a.TypeOf(nearest))
}

// isTooLarge tells whether the magnitude of a result is more than the exact one's. It gives 0 for an operation
// that is exact, or that Vulkan and OpenCL do not ask to be correctly rounded.
func (a *applier) isTooLarge(r ir.Value) ir.Value {
	x := a.Operands(r)
	switch a.Op(r) {
	case ir.OpFAdd:
		return a.sumIsTooLarge(r, x[0], x[1])
	case ir.OpFSub:
		return a.sumIsTooLarge(r, x[0], a.FNeg(x[1]))
	case ir.OpFMul:
		return a.isLess(a.Abs(x[0]), a.Abs(x[1]), a.FNeg(a.Abs(r)))
	case ir.OpFDiv:
		return a.isLess(a.FNeg(a.Abs(r)), a.Abs(x[1]), a.Abs(x[0]))
	case ir.OpFPTrunc:
		return a.exceeds(a.Cast(ir.OpFPExt, r, a.TypeOf(x[0])), x[0])
	case ir.OpSIToFP:
		return a.conversionIsTooLarge(r, a.Math("llvm.abs", x[0], a.Bool(false)))
	case ir.OpUIToFP:
		return a.conversionIsTooLarge(r, x[0])
	}
	x = a.Arguments(r)
	switch a.IntrinsicName(r) {
	case "llvm.sqrt":
		return a.isLess(a.FNeg(r), r, a.Abs(x[0]))
	case "llvm.fma":
		return a.fusedIsTooLarge(r, x[0], x[1], x[2])
	case "llvm.ldexp":
		// Only a result outside the normal range is rounded, and scaling that back is exact.
		const beyondAnyExponent = 1 << 20
		exponent := a.Math("llvm.smax", x[1], a.IntLike(x[1], -beyondAnyExponent))
		return a.exceeds(a.Call(a.Callee(r), r, a.Sub(a.IntLike(exponent, 0), exponent)), x[0])
	}
	return 0
}

func (a *applier) exceeds(x, y ir.Value) ir.Value { return a.Compare(ir.FOGT, a.Abs(x), a.Abs(y)) }

// isLess tells whether x × y + z is exactly less than zero. Where that rounds to a zero, it still has its sign.
func (a *applier) isLess(x, y, z ir.Value) ir.Value {
	rest := a.Math("llvm.fma", x, y, z)
	return a.And(a.Is(a.Encoding(rest), ir.SLT, 0), a.Compare(ir.FORD, rest, rest))
}

// sumError returns what a sum of x and y lacks. Taking the larger of them from it is exact.
// After an overflow the error is the opposite infinity.
func (a *applier) sumError(sum, x, y ir.Value) ir.Value {
	swap := a.exceeds(y, x)
	larger, smaller := a.Select(swap, y, x), a.Select(swap, x, y)
	return a.Sub(smaller, a.Sub(sum, larger))
}

func (a *applier) sumIsTooLarge(sum, x, y ir.Value) ir.Value {
	zero, lack := a.FloatLike(sum, 0), a.sumError(sum, x, y)
	return a.Compare(ir.FOLT, a.Select(a.Compare(ir.FOLT, sum, zero), a.FNeg(lack), lack), zero)
}

// fusedIsTooLarge works in double, which holds the product of two floats exactly.
func (a *applier) fusedIsTooLarge(r, x, y, z ir.Value) ir.Value {
	if a.Bits(a.TypeOf(r)) == 64 {
		a.err = errors.New("LLVM cannot round a fused multiply-add of doubles toward zero")
		return 0
	}
	wide := func(v ir.Value) ir.Value { return a.ResizeFloat(v, ir.Double) }
	product, addend, result := a.Mul(wide(x), wide(y)), wide(z), wide(r)
	sum := a.Add(product, addend)
	sumTooLarge := a.And(a.Compare(ir.FOEQ, result, sum), a.sumIsTooLarge(sum, product, addend))
	return a.Or(a.exceeds(result, sum), sumTooLarge)
}

func (a *applier) conversionIsTooLarge(r, magnitude ir.Value) ir.Value {
	t, size := a.TypeOf(magnitude), a.Abs(r)
	back := a.Intrinsic("llvm.fptoui.sat", []ir.Type{t, a.TypeOf(r)}, t, size)
	outside := a.Compare(ir.FOGE, size, a.FloatLike(r, math.Ldexp(1, a.Bits(t))))
	return a.Or(a.Compare(ir.UGT, back, magnitude), outside)
}
