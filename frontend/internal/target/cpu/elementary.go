package cpu

import (
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/ir"
)

// LLVM turns the elementary functions into calls to libm, which keep a loop from being vectorised.
// These series replace them for float, to within a few units in the last place. Those that would
// magnify a float's rounding errors work in double.
var elementary = [...]struct {
	intrinsic string
	working   ir.Type
	body      func(s series, x []ir.Value) ir.Value
}{
	{"llvm.sin", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0) }},
	{"llvm.cos", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0.5) }},
	{"llvm.tan", ir.Double, func(s series, x []ir.Value) ir.Value { return s.Binary(ir.OpFDiv, s.sine(x[0], 0), s.sine(x[0], 0.5)) }},
	{"llvm.exp2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], 1) }},
	{"llvm.exp", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], math.Ln2) }},
	{"llvm.log2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], 1) }},
	{"llvm.log", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], math.Ln2) }},
	{"llvm.pow", ir.Double, func(s series, x []ir.Value) ir.Value {
		return s.power(s.Binary(ir.OpFMul, x[1], s.logarithm(x[0], 1)), 1)
	}},
}

// replaceElementary redirects the calls that functions make to those intrinsics.
func (t *target) replaceElementary(functions []ir.Value) {
	b, replacements := t.b, map[ir.Value]ir.Value{}
	for _, f := range functions { // callees come first
		if b.Entry(f) == 0 {
			replacements[f] = t.defineElementary(f)
		}
		for block := range b.Blocks(f) {
			for v := range b.Instructions(block) {
				if replacement := replacements[b.Callee(v)]; replacement != 0 {
					b.SetOperands(v, append([]ir.Value{replacement}, b.Operands(v)[1:]...)...)
				}
			}
		}
	}
}

// defineElementary returns the replacement of a declared function, or 0 if it has none.
func (t *target) defineElementary(declared ir.Value) ir.Value {
	b, name, typ := t.b, t.b.Name(declared), t.b.ValueType(declared)
	for _, row := range elementary {
		if !strings.HasPrefix(name, row.intrinsic+".") || b.Scalar(b.Elem(typ)) != ir.Float {
			continue
		}
		f := t.define("spv2ir"+strings.TrimPrefix(name, "llvm"), "alwaysinline nounwind", b.Elem(typ), b.Members(typ)...)
		s := series{b, b.WithScalar(b.Elem(typ), row.working), b.WithScalar(b.Elem(typ), b.IntType(b.Bits(row.working))), 23, 127}
		if row.working == ir.Double {
			s.fractionBits, s.bias = 52, 1023
		}
		var args []ir.Value
		for _, param := range b.Operands(f) {
			args = append(args, b.Cast(ir.OpFPExt, param, s.real))
		}
		b.Ret(b.Cast(ir.OpFPTrunc, row.body(s, args), b.Elem(typ)))
		return f
	}
	return 0
}

// series emits arithmetic on floats or doubles, or on vectors of them.
type series struct {
	*ir.Builder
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

// sine returns sin(x + phase × π), in double. It is accurate for |x| up to 2^20, and then stays within ±1.
func (s series) sine(x ir.Value, phase float64) ir.Value {
	const piHigh = 0x3243f6a8p-28 // few bits, so that its multiples are exact
	rounded := s.plus(s.multiplyAdd(x, 1/math.Pi, s.number(phase)), s.rounder())
	halfTurns := s.plus(s.plus(rounded, -s.rounder()), -phase)
	r := s.clamp(s.multiplyAdd(halfTurns, piHigh-math.Pi, s.multiplyAdd(halfTurns, -piHigh, x)), 1.58)
	sum := s.polynomial(s.Binary(ir.OpFMul, r, r), 4, func(k float64) float64 { return math.Pow(-1, k) / math.Gamma(2*k+2) })
	return s.fromBits(s.Binary(ir.OpXor, s.bitsOf(s.Binary(ir.OpFMul, r, sum)), s.withInt(ir.OpShl, s.bitsOf(rounded), 63)))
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
		result = s.Binary(ir.OpFMul, result, s.fromBits(s.withInt(ir.OpShl, s.withInt(ir.OpAdd, part, s.bias), s.fractionBits)))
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
	e := s.Cast(ir.OpSIToFP, s.Resize(s.withInt(ir.OpAShr, shifted, s.fractionBits), s.WithScalar(s.real, ir.I32), true), s.real)
	e = s.Select(denormal, s.plus(e, -24), e)
	r := s.Binary(ir.OpFDiv, s.plus(m, -1), s.plus(m, 1))
	sum := s.polynomial(s.Binary(ir.OpFMul, r, r), 3, func(k float64) float64 { return 2 * step / math.Ln2 / (2*k + 1) })
	result := s.Select(s.Compare(ir.FOLT, x, s.number(math.Inf(1))), s.Math("llvm.fmuladd", r, sum, s.times(e, step)), x)
	result = s.Select(s.Compare(ir.FOEQ, x, s.number(0)), s.number(math.Inf(-1)), result)
	return s.Select(s.Compare(ir.FOLT, x, s.number(0)), s.number(math.NaN()), result)
}
