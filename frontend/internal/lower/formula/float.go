package formula

// Functions of floats that work on each lane alone.

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

func fSign(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	ifNotPositive := e.Select(e.floatIs(x, ir.FOLT, 0), e.FloatLike(x, -1), e.FloatLike(x, 0))
	return e.Select(e.floatIs(x, ir.FOGT, 0), e.FloatLike(x, 1), ifNotPositive)
}

func fract(e emitter, args []ir.Value) ir.Value {
	return e.Sub(args[0], e.Math("llvm.floor", args[0]))
}

func radians(e emitter, args []ir.Value) ir.Value {
	return e.Mul(args[0], e.FloatLike(args[0], math.Pi/180))
}

func degrees(e emitter, args []ir.Value) ir.Value {
	return e.Mul(args[0], e.FloatLike(args[0], 180/math.Pi))
}

func inverseSqrt(e emitter, args []ir.Value) ir.Value {
	return e.Div(e.FloatLike(args[0], 1), e.sqrt(args[0]))
}

func asinh(e emitter, args []ir.Value) ir.Value {
	return e.withSignOf(e.areaFunction(e.Abs(args[0]), 1), args[0])
}

func acosh(e emitter, args []ir.Value) ir.Value { return e.areaFunction(args[0], -1) }

// areaFunction is log(x + sqrt(x*x + c)). Where c is lost beside x*x, which may overflow, that is log(x) + log(2).
func (e emitter) areaFunction(x ir.Value, c float64) ir.Value {
	isLarge := e.floatIs(x, ir.FOGT, math.Ldexp(1, int(e.bits(x))/2-1))
	sum := e.Add(x, e.sqrt(e.Add(e.Mul(x, x), e.FloatLike(x, c))))
	logarithm := e.log(e.Select(isLarge, x, sum))
	return e.Add(logarithm, e.Select(isLarge, e.FloatLike(x, math.Ln2), e.FloatLike(x, 0)))
}

func atanh(e emitter, args []ir.Value) ir.Value {
	x, one := args[0], e.FloatLike(args[0], 1)
	ratio := e.Div(e.Add(one, x), e.Sub(one, x))
	return e.Mul(e.log(ratio), e.FloatLike(x, 0.5))
}

// atan2 finds the angle in the first quadrant, and mirrors it. It gives C's results for zeros and infinities.
func atan2(e emitter, args []ir.Value) ir.Value {
	y, x := args[0], args[1]
	rise, run := e.Abs(y), e.Abs(x)
	slopeIfEqual := e.Select(e.floatIs(rise, ir.FOEQ, 0), e.FloatLike(x, 0), e.FloatLike(x, 1))
	slope := e.Select(e.Compare(ir.FOEQ, rise, run), slopeIfEqual, e.Div(rise, run))
	angle := e.Math("llvm.atan", slope)
	pointsLeft := e.floatIs(e.withSignOf(e.FloatLike(x, 1), x), ir.FOLT, 0)
	mirrored := e.Select(pointsLeft, e.Sub(e.FloatLike(x, math.Pi), angle), angle)
	return e.withSignOf(mirrored, y)
}

func modf(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	whole := e.Math("llvm.trunc", x)
	// An infinity is whole too, though it cannot be subtracted from itself.
	fraction := e.Select(e.Compare(ir.FOEQ, x, whole), e.FloatLike(x, 0), e.Sub(x, whole))
	return e.pair(e.withSignOf(fraction, x), whole)
}

// atLeastFloat widens a half, for which LLVM 19's back ends lack frexp and ldexp.
func (e emitter) atLeastFloat(x ir.Value) ir.Value {
	if e.bits(x) >= 32 {
		return x
	}
	return e.ResizeFloat(x, ir.Float)
}

// frexp takes one lane at a time, because LLVM 19 crashes on some vectors.
func frexp(e emitter, args []ir.Value) ir.Value {
	x := e.atLeastFloat(args[0])
	types := []ir.Type{e.Scalar(e.TypeOf(x)), ir.I32}
	lanes := e.Parts(x)
	for i, lane := range lanes {
		lanes[i] = e.Intrinsic("llvm.frexp", types, e.StructType(types...), lane)
	}
	significand := e.Build(e.TypeOf(x), func(i int) ir.Value { return e.Extract(lanes[i], 0) })
	exponent := e.Build(e.integersLike(x, 32), func(i int) ir.Value { return e.Extract(lanes[i], 1) })
	significand = e.ResizeFloat(significand, e.Scalar(e.TypeOf(args[0])))
	// The exponent of an infinity or a NaN is unspecified, and LLVM folds it to undef.
	return e.pair(significand, e.Signed(e.Freeze(exponent), e.Member(e.result, 1)))
}

func ldexp(e emitter, args []ir.Value) ir.Value {
	x, exponent := e.atLeastFloat(args[0]), args[1]
	if e.bits(exponent) > 32 {
		exponent = e.clampSigned(exponent, math.MinInt32, math.MaxInt32)
	}
	exponent = e.Splat(e.integersLike(x, 32), e.Signed(exponent, e.integersLike(exponent, 32)))
	if e.Scalar(e.result) == ir.Half {
		// This takes any half out of its range and no float out of its own, so only the narrowing rounds.
		const farEnough = 64
		exponent = e.clampSigned(exponent, -farEnough, farEnough)
	}
	scaled := e.Intrinsic("llvm.ldexp", []ir.Type{e.TypeOf(x), e.TypeOf(exponent)}, e.TypeOf(x), x, exponent)
	return e.ResizeFloat(scaled, e.Scalar(e.result))
}

func fClamp(e emitter, args []ir.Value) ir.Value {
	x, low, high := args[0], args[1], args[2]
	return e.Math("llvm.minnum", e.Math("llvm.maxnum", x, low), high)
}

// clamp is fClamp between constants. NaN becomes low.
func (e emitter) clamp(x ir.Value, low, high float64) ir.Value {
	return fClamp(e, []ir.Value{x, e.FloatLike(x, low), e.FloatLike(x, high)})
}

func nMin(e emitter, args []ir.Value) ir.Value { return e.extreme(args[0], args[1], ir.FOLT, ir.OpOr) }
func nMax(e emitter, args []ir.Value) ir.Value { return e.extreme(args[0], args[1], ir.FOGT, ir.OpAnd) }

func nClamp(e emitter, args []ir.Value) ir.Value { return nMin(e, []ir.Value{nMax(e, args), args[2]}) }

// extreme is a minimum or a maximum in which -0 is less than +0, and any NaN loses to a number. LLVM's own gives
// either zero, and may let a signalling NaN win. Equal floats differ at most in the sign of a zero,
// so an operation on their bits chooses between them.
func (e emitter) extreme(x, y ir.Value, beats ir.Predicate, ofSigns ir.Op) ir.Value {
	takesY := e.Or(e.Compare(beats, y, x), e.Compare(ir.FUNO, x, x))
	winner := e.Select(takesY, y, x)
	tie := e.Cast(ir.OpBitCast, e.Binary(ofSigns, e.Encoding(x), e.Encoding(y)), e.TypeOf(x))
	return e.Select(e.Compare(ir.FOEQ, x, y), tie, winner)
}

func mix(e emitter, args []ir.Value) ir.Value {
	from, to, weight := args[0], args[1], args[2]
	rest := e.Sub(e.FloatLike(weight, 1), weight)
	return e.Add(e.Mul(from, rest), e.Mul(to, weight))
}

func step(e emitter, args []ir.Value) ir.Value {
	edge, x := args[0], args[1]
	return e.Select(e.Compare(ir.FOLT, x, edge), e.FloatLike(x, 0), e.FloatLike(x, 1))
}

func smoothStep(e emitter, args []ir.Value) ir.Value {
	low, high, x := args[0], args[1], args[2]
	t := e.clamp(e.Div(e.Sub(x, low), e.Sub(high, low)), 0, 1)
	square := e.Mul(t, t)
	return e.Mul(square, e.Sub(e.FloatLike(t, 3), e.Mul(e.FloatLike(t, 2), t)))
}
