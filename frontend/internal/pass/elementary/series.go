package elementary

// Each function reduces its argument to a small range, sums a power series there, and undoes the reduction.

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

// series emits arithmetic on floats or doubles, or on vectors of them.
type series struct {
	emit.Builder
	real, integer      ir.Type
	fractionBits, bias int64
}

// rounder, added to a small number, leaves its nearest integer in the low bits.
func (s series) rounder() float64 { return float64(int64(3) << (s.fractionBits - 1)) }

func (s series) number(x float64) ir.Value            { return s.Float(s.real, x) }
func (s series) plus(x ir.Value, y float64) ir.Value  { return s.Binary(ir.OpFAdd, x, s.number(y)) }
func (s series) times(x ir.Value, y float64) ir.Value { return s.Binary(ir.OpFMul, x, s.number(y)) }
func (s series) bitsOf(x ir.Value) ir.Value           { return s.Cast(ir.OpBitCast, x, s.integer) }
func (s series) fromBits(x ir.Value) ir.Value         { return s.Cast(ir.OpBitCast, x, s.real) }

func (s series) withInt(op ir.Op, x ir.Value, n int64) ir.Value {
	return s.Binary(op, x, s.Int(s.integer, n))
}

// clamp keeps a NaN.
func (s series) clamp(x ir.Value, limit float64) ir.Value {
	x = s.Select(s.Compare(ir.FOGT, x, s.number(limit)), s.number(limit), x)
	return s.Select(s.Compare(ir.FOLT, x, s.number(-limit)), s.number(-limit), x)
}

func (s series) multiplyAdd(x ir.Value, y float64, z ir.Value) ir.Value {
	return s.Math("llvm.fmuladd", x, s.number(y), z)
}

// polynomial sums the first terms of a power series. Taking them in pairs halves the chain of dependencies.
func (s series) polynomial(x ir.Value, pairs int, coefficient func(k float64) float64) ir.Value {
	pair := func(k int) ir.Value {
		return s.multiplyAdd(x, coefficient(float64(2*k+1)), s.number(coefficient(float64(2*k))))
	}
	square, sum := s.Binary(ir.OpFMul, x, x), pair(pairs-1)
	for k := pairs - 2; k >= 0; k-- {
		sum = s.Math("llvm.fmuladd", sum, square, pair(k))
	}
	return sum
}

// maxAngle is the largest whose multiple of π can be taken off with two products.
const maxAngle = 1 << 20

// sine returns sin(x + phase × π), in double. It is accurate for |x| up to maxAngle, and then stays within ±1.
func (s series) sine(x ir.Value, phase float64) ir.Value {
	const piHigh = 0x3243f6a8p-28 // few bits, so that its multiples are exact
	rounded := s.plus(s.multiplyAdd(x, 1/math.Pi, s.number(phase)), s.rounder())
	halfTurns := s.plus(s.plus(rounded, -s.rounder()), -phase)
	r := s.clamp(s.multiplyAdd(halfTurns, piHigh-math.Pi, s.multiplyAdd(halfTurns, -piHigh, x)), 1.58)
	sum := s.polynomial(s.Binary(ir.OpFMul, r, r), 4,
		func(k float64) float64 { return math.Pow(-1, k) / math.Gamma(2*k+2) })
	sine := s.bitsOf(s.Binary(ir.OpFMul, r, sum))
	flip := s.withInt(ir.OpShl, s.bitsOf(rounded), 63)
	return s.fromBits(s.Binary(ir.OpXor, sine, flip))
}

// power returns 2^(x / step).
func (s series) power(x ir.Value, step float64) ir.Value {
	x = s.clamp(x, 200*step) // past what a float holds
	rounded, stepHigh := s.multiplyAdd(x, 1/step, s.number(s.rounder())), math.Round(step*4096)/4096
	whole := s.plus(rounded, -s.rounder())
	rest := s.multiplyAdd(whole, -stepHigh, x)
	if step != stepHigh {
		rest = s.multiplyAdd(whole, stepHigh-step, rest)
	}
	result := s.polynomial(rest, 4, func(k float64) float64 { return math.Pow(math.Ln2/step, k) / math.Gamma(k+1) })
	// Two factors reach the denormals and infinity, which one could not.
	exponent := s.Binary(ir.OpSub, s.bitsOf(rounded), s.bitsOf(s.number(s.rounder())))
	half := s.withInt(ir.OpAShr, exponent, 1)
	for _, part := range [...]ir.Value{half, s.Binary(ir.OpSub, exponent, half)} {
		result = s.Binary(ir.OpFMul, result,
			s.fromBits(s.withInt(ir.OpShl, s.withInt(ir.OpAdd, part, s.bias), s.fractionBits)))
	}
	return result
}

// logarithm returns step × log2(x).
func (s series) logarithm(x ir.Value, step float64) ir.Value {
	denormal := s.Compare(ir.FOLT, x, s.number(0x1p-126))
	normal := s.Select(denormal, s.times(x, 0x1p24), x)
	// That is m × 2^e, with m between √½ and √2.
	lowest := s.bitsOf(s.number(math.Sqrt2 / 2))
	shifted := s.Binary(ir.OpSub, s.bitsOf(normal), lowest)
	m := s.fromBits(s.Binary(ir.OpAdd, s.withInt(ir.OpAnd, shifted, 1<<s.fractionBits-1), lowest))
	wholeExponent := s.Resize(s.withInt(ir.OpAShr, shifted, s.fractionBits), s.WithScalar(s.real, ir.I32), true)
	e := s.Cast(ir.OpSIToFP, wholeExponent, s.real)
	e = s.Select(denormal, s.plus(e, -24), e)
	// The series of ln m starts with 2r, which is f - r × f. That f is exact, so the error of r counts for little.
	f := s.plus(m, -1)
	r := s.Div(f, s.plus(m, 1))
	square, pairs := s.Mul(r, r), 2
	if s.Scalar(s.real) == ir.Double {
		pairs = 3
	}
	sum := s.polynomial(square, pairs, func(k float64) float64 { return 2 / (2*k + 3) })
	natural := s.Math("llvm.fmuladd", r, s.Math("llvm.fmuladd", square, sum, s.FNeg(f)), f)
	result := s.multiplyAdd(natural, step/math.Ln2, s.times(e, step))
	result = s.Select(s.Compare(ir.FOLT, x, s.number(math.Inf(1))), result, x)
	result = s.Select(s.Compare(ir.FOEQ, x, s.number(0)), s.number(math.Inf(-1)), result)
	return s.Select(s.Compare(ir.FOLT, x, s.number(0)), s.number(math.NaN()), result)
}
