package opencl

// These functions take a number apart or choose one, and have no error.

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

// fractionBits counts those that a float stores.
func fractionBits(t ir.Type) int {
	switch t {
	case ir.BFloat:
		return 7
	case ir.Half:
		return 10
	case ir.Float:
		return 23
	}
	return 52
}

func (f formula) isInfinite(x ir.Value) ir.Value { return f.test(f.Abs(x), ir.FOEQ, math.Inf(1)) }
func (f formula) isFinite(x ir.Value) ir.Value   { return f.test(f.Abs(x), ir.FOLT, math.Inf(1)) }

// hasExponent is false for zeros, infinities and NaNs.
func (f formula) hasExponent(x ir.Value) ir.Value { return f.And(f.isFinite(x), f.test(x, ir.FONE, 0)) }

func (f formula) floor(x []ir.Value) ir.Value { return f.Math("llvm.floor", x[0]) }
func (f formula) trunc(x []ir.Value) ir.Value { return f.Math("llvm.trunc", x[0]) }

func (f formula) fract(x []ir.Value) ir.Value {
	belowOne := 1 - math.Ldexp(1, -1-fractionBits(f.result))
	fraction := f.Sub(x[0], f.floor(x))
	fraction = f.unless(f.test(fraction, ir.FOGT, belowOne), belowOne, fraction)
	keepsSign := f.Or(f.isInfinite(x[0]), f.test(x[0], ir.FOEQ, 0))
	return f.Select(keepsSign, f.withSignOf(f.FloatLike(x[0], 0), x[0]), fraction)
}

func (f formula) modf(x []ir.Value) ir.Value {
	return f.withSignOf(f.unless(f.isInfinite(x[0]), 0, f.Sub(x[0], f.trunc(x))), x[0])
}

// split returns m and e of x = m × 2^e, where m is from ½ to below 1. It expects that x has an exponent.
func (f formula) split(x ir.Value) (significand, exponent ir.Value) {
	const lift = 64 // makes any denormal a normal number
	t := f.TypeOf(x)
	fraction := int64(fractionBits(t))
	field := int64(1)<<(int64(f.Bits(t))-1-fraction) - 1
	ofHalf := field/2 - 1 // the exponent's field in ½
	isTiny := f.test(f.Abs(x), ir.FOLT, math.Ldexp(1, -int(ofHalf)))
	bits := f.Encoding(f.Select(isTiny, f.times(x, math.Ldexp(1, lift)), x))
	significand = f.Cast(ir.OpBitCast, f.With(ir.OpOr, f.With(ir.OpAnd, bits, ^(field<<fraction)), ofHalf<<fraction), t)
	stored := f.Unsigned(f.With(ir.OpAnd, f.With(ir.OpLShr, bits, fraction), field), ir.I32)
	return significand, f.Sub(stored, f.Select(isTiny, f.I32(ofHalf+lift), f.I32(ofHalf)))
}

func (f formula) significand(x []ir.Value) ir.Value {
	significand, _ := f.split(x[0])
	return f.Select(f.hasExponent(x[0]), significand, x[0])
}

func (f formula) exponent(x []ir.Value) ir.Value {
	_, exponent := f.split(x[0])
	return f.Select(f.hasExponent(x[0]), exponent, f.I32(0))
}

// ilogb has the FP_ILOGB0 and FP_ILOGBNAN of clang's OpenCL header.
func (f formula) ilogb(x []ir.Value) ir.Value {
	_, exponent := f.split(x[0])
	special := f.Select(f.test(x[0], ir.FOEQ, 0), f.I32(math.MinInt32), f.I32(math.MaxInt32))
	return f.Select(f.hasExponent(x[0]), f.With(ir.OpSub, exponent, 1), special)
}

func (f formula) logb(x []ir.Value) ir.Value {
	special := f.unless(f.test(x[0], ir.FOEQ, 0), math.Inf(-1), f.Abs(x[0]))
	return f.Select(f.hasExponent(x[0]), f.Cast(ir.OpSIToFP, f.ilogb(x), f.TypeOf(x[0])), special)
}

// nextafter counts in the encoding, which grows with the magnitude.
func (f formula) nextafter(x []ir.Value) ir.Value {
	from, to := x[0], x[1]
	bits := f.Encoding(from)
	decode := func(bits ir.Value) ir.Value { return f.Cast(ir.OpBitCast, bits, f.result) }
	isOutward := f.Xor(f.Compare(ir.FOLT, from, to), f.test(from, ir.FOLT, 0))
	next := decode(f.Add(bits, f.Select(isOutward, f.IntLike(bits, 1), f.IntLike(bits, -1))))
	next = f.Select(f.test(from, ir.FOEQ, 0), f.withSignOf(decode(f.IntLike(bits, 1)), to), next)
	next = f.Select(f.Compare(ir.FOEQ, from, to), to, next)
	return f.unless(f.Compare(ir.FUNO, from, to), math.NaN(), next)
}

// nan keeps as much of the code as fits below the bit that makes a NaN quiet.
func (f formula) nan(x []ir.Value) ir.Value {
	quiet := int64(1) << (fractionBits(f.result) - 1)
	magnitudes := int64(math.MaxInt64) >> (64 - f.Bits(f.result))
	code := f.With(ir.OpAnd, f.Unsigned(x[0], f.IntType(f.Bits(f.result))), quiet-1)
	return f.Cast(ir.OpBitCast, f.With(ir.OpOr, code, magnitudes&-quiet), f.result)
}

func (f formula) fdim(x []ir.Value) ir.Value {
	return f.unless(f.Compare(ir.FOLE, x[0], x[1]), 0, f.Sub(x[0], x[1]))
}

func (f formula) maxmag(x []ir.Value) ir.Value {
	return f.byMagnitude(ir.FOGT, "llvm.maxnum", x[0], x[1])
}
func (f formula) minmag(x []ir.Value) ir.Value {
	return f.byMagnitude(ir.FOLT, "llvm.minnum", x[0], x[1])
}

func (f formula) byMagnitude(wins ir.Predicate, onTie string, x, y ir.Value) ir.Value {
	otherwise := f.Select(f.Compare(wins, f.Abs(y), f.Abs(x)), y, f.Math(onTie, x, y))
	return f.Select(f.Compare(wins, f.Abs(x), f.Abs(y)), x, otherwise)
}

// wideMad computes x × y + z in twice the width, where it cannot overflow.
func (f formula) wideMad(x []ir.Value, signed bool) ir.Value {
	wide := func(v ir.Value) ir.Value { return f.Resize(v, f.IntType(2*f.Bits(f.result)), signed) }
	return f.Add(f.Mul(wide(x[0]), wide(x[1])), wide(x[2]))
}

func (f formula) unsignedMadSat(x []ir.Value) ir.Value {
	sum := f.wideMad(x, false)
	low := f.Unsigned(sum, f.result)
	return f.Select(f.Compare(ir.EQ, f.Unsigned(low, f.TypeOf(sum)), sum), low, f.IntLike(low, -1))
}

func (f formula) signedMadSat(x []ir.Value) ir.Value {
	sum := f.wideMad(x, true)
	low := f.Signed(sum, f.result)
	largest := f.With(ir.OpLShr, f.IntLike(low, -1), 1)
	limit := f.Select(f.Is(sum, ir.SLT, 0), f.Not(largest), largest)
	return f.Select(f.Compare(ir.EQ, f.Signed(low, f.TypeOf(sum)), sum), low, limit)
}
