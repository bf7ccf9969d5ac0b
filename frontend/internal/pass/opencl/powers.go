package opencl

// Powers, roots and quotients.

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

func (f formula) divide(x []ir.Value) ir.Value { return f.loosened(f.Div(x[0], x[1])) }
func (f formula) recip(x []ir.Value) ir.Value  { return f.loosened(f.Div(f.FloatLike(x[0], 1), x[0])) }
func (f formula) rsqrt(x []ir.Value) ir.Value  { return f.recip([]ir.Value{f.intrinsic("sqrt", x[0])}) }
func (f formula) exp10(x []ir.Value) ir.Value  { return f.intrinsic("pow", f.FloatLike(x[0], 10), x[0]) }

func (f formula) pown(x []ir.Value) ir.Value {
	return f.intrinsic("pow", x[0], f.Cast(ir.OpSIToFP, x[1], ir.Double))
}

// powr is exp(y × log x), so it is NaN wherever that product is: pow has a value for some of those.
func (f formula) powr(x []ir.Value) ir.Value {
	base, y := x[0], x[1]
	isExtreme := f.Or(f.test(base, ir.FOEQ, 0), f.test(base, ir.FOEQ, math.Inf(1)))
	undefined := f.Or(f.test(base, ir.FULT, 0), f.Compare(ir.FUNO, y, y))
	undefined = f.Or(undefined, f.And(isExtreme, f.test(y, ir.FOEQ, 0)))
	undefined = f.Or(undefined, f.And(f.test(base, ir.FOEQ, 1), f.isInfinite(y)))
	return f.unless(undefined, math.NaN(), f.intrinsic("pow", f.Abs(base), y))
}

func (f formula) rootn(x []ir.Value) ir.Value {
	magnitude, n := f.Abs(x[0]), f.Cast(ir.OpSIToFP, x[1], ir.Double)
	exponent := f.recip([]ir.Value{n})
	root := f.intrinsic("pow", magnitude, exponent)
	if f.result == ir.Double {
		// The exponent was rounded, and the logarithm magnifies what it lacks by up to some hundreds.
		lack := f.Div(f.Math("llvm.fma", f.FNeg(exponent), n, f.FloatLike(n, 1)), n)
		root = f.corrected(root, f.Mul(root, f.Mul(lack, f.intrinsic("log", magnitude))))
	}
	isOdd := f.Cast(ir.OpTrunc, x[1], ir.I1)
	undefined := f.Or(f.Is(x[1], ir.EQ, 0), f.And(f.Not(isOdd), f.test(x[0], ir.FOLT, 0)))
	return f.unless(undefined, math.NaN(), f.Select(isOdd, f.withSignOf(root, x[0]), root))
}

// cbrt takes a step of Newton's method in double, where glibc's root may be off by more than the 2 ulp allowed.
func (f formula) cbrt(x []ir.Value) ir.Value {
	root := f.call("cbrt", x[0])
	if f.result != ir.Double {
		return root
	}
	return f.corrected(root, f.times(f.Sub(f.Div(x[0], f.Mul(root, root)), root), 1.0/3))
}

// corrected adds a small correction, unless a zero or an infinity has made nonsense of that.
func (f formula) corrected(x, correction ir.Value) ir.Value {
	return f.Select(f.isFinite(correction), f.Add(x, correction), x)
}

// quotient gives the sign and the last seven bits of the quotient that goes with a remainder. C's has only three.
func (f formula) quotient(x []ir.Value) ir.Value {
	const modulus = 128
	dividend, divisor := f.call("fmod", x[0], f.times(x[1], modulus)), x[1]
	rest := f.call("remainder", dividend, divisor)
	whole := f.Math("llvm.roundeven", f.Sub(f.Div(dividend, divisor), f.Div(rest, divisor)))
	whole = f.unless(f.Compare(ir.FUNO, rest, rest), 0, whole)
	return f.With(ir.OpSRem, f.Cast(ir.OpFPToSI, whole, ir.I32), modulus)
}

// signOfGamma is 0 at a pole. Between the poles the sign alternates.
func (f formula) signOfGamma(x []ir.Value) ir.Value {
	floor := f.floor(x)
	halved := f.times(floor, 0.5)
	sign := f.Select(f.Compare(ir.FOEQ, f.Math("llvm.floor", halved), halved), f.I32(1), f.I32(-1))
	sign = f.Select(f.Compare(ir.FUEQ, floor, x[0]), f.I32(0), sign)
	return f.Select(f.test(x[0], ir.FOGT, 0), f.I32(1), sign)
}
