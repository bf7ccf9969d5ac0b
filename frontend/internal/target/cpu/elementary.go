package cpu

import (
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/ir"
)

// LLVM turns the elementary functions into calls to libm, which keep a loop from being vectorised.
// These series replace them for float. Working in double makes them good to one unit in the last
// place with no care for rounding, denormals or overflow.
var elementary = [...]struct {
	intrinsic string
	body      func(s series, x []ir.Value) ir.Value
}{
	{"llvm.sin", func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0) }},
	{"llvm.cos", func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0.5) }},
	{"llvm.tan", func(s series, x []ir.Value) ir.Value { return s.Binary(ir.OpFDiv, s.sine(x[0], 0), s.sine(x[0], 0.5)) }},
	{"llvm.exp2", func(s series, x []ir.Value) ir.Value { return s.exp2(x[0]) }},
	{"llvm.exp", func(s series, x []ir.Value) ir.Value { return s.exp2(s.times(x[0], math.Log2E)) }},
	{"llvm.log2", func(s series, x []ir.Value) ir.Value { return s.log2(x[0]) }},
	{"llvm.log", func(s series, x []ir.Value) ir.Value { return s.times(s.log2(x[0]), math.Ln2) }},
	{"llvm.pow", func(s series, x []ir.Value) ir.Value { return s.exp2(s.Binary(ir.OpFMul, x[1], s.log2(x[0]))) }},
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
		s := series{b, b.WithScalar(b.Elem(typ), ir.Double), b.WithScalar(b.Elem(typ), ir.I64)}
		var args []ir.Value
		for _, param := range b.Operands(f) {
			args = append(args, b.Cast(ir.OpFPExt, param, s.real))
		}
		b.Ret(b.Cast(ir.OpFPTrunc, row.body(s, args), b.Elem(typ)))
		return f
	}
	return 0
}

// series emits arithmetic on doubles, or on vectors of them.
type series struct {
	*ir.Builder
	real, integer ir.Type
}

// Adding rounder to a small number leaves its nearest integer in the low bits.
const rounder, fractionBits = 3 << 51, 52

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

// polynomial sums the first terms of a power series.
func (s series) polynomial(x ir.Value, terms int, coefficient func(k float64) float64) ir.Value {
	sum := s.number(coefficient(float64(terms - 1)))
	for k := terms - 2; k >= 0; k-- {
		sum = s.Math("llvm.fmuladd", sum, x, s.number(coefficient(float64(k))))
	}
	return sum
}

// sine returns sin(x + phase × π). It is that accurate for |x| up to 2^20, and then stays within ±1.
func (s series) sine(x ir.Value, phase float64) ir.Value {
	const piHigh = 0x3243f6a8p-28 // few bits, so that its multiples are exact
	rounded := s.plus(s.plus(s.times(x, 1/math.Pi), phase), rounder)
	halfTurns := s.plus(s.plus(rounded, -rounder), -phase)
	r := s.Math("llvm.fmuladd", halfTurns, s.number(-piHigh), x)
	r = s.clamp(s.Math("llvm.fmuladd", halfTurns, s.number(piHigh-math.Pi), r), 1.58)
	sum := s.polynomial(s.Binary(ir.OpFMul, r, r), 7, func(k float64) float64 { return math.Pow(-1, k) / math.Gamma(2*k+2) })
	return s.fromBits(s.Binary(ir.OpXor, s.bitsOf(s.Binary(ir.OpFMul, r, sum)), s.withInt(ir.OpShl, s.bitsOf(rounded), 63)))
}

func (s series) exp2(x ir.Value) ir.Value {
	x = s.clamp(x, 200) // past what a float holds
	rounded := s.plus(x, rounder)
	fraction := s.Binary(ir.OpFSub, x, s.plus(rounded, -rounder))
	sum := s.polynomial(fraction, 9, func(k float64) float64 { return math.Pow(math.Ln2, k) / math.Gamma(k+1) })
	return s.Binary(ir.OpFMul, sum, s.fromBits(s.withInt(ir.OpShl, s.withInt(ir.OpAdd, s.bitsOf(rounded), 1023), fractionBits)))
}

func (s series) log2(x ir.Value) ir.Value {
	// x is m × 2^e, with m between √½ and √2. The field holds e + 1023.
	lowest, one := int64(math.Float64bits(math.Sqrt2/2)), int64(math.Float64bits(1))
	shifted := s.withInt(ir.OpAdd, s.bitsOf(x), one-lowest)
	m := s.fromBits(s.withInt(ir.OpAdd, s.withInt(ir.OpAnd, shifted, 1<<fractionBits-1), lowest))
	field := s.withInt(ir.OpLShr, shifted, fractionBits)
	e := s.plus(s.fromBits(s.withInt(ir.OpOr, field, int64(math.Float64bits(rounder)))), -rounder-1023)
	r := s.Binary(ir.OpFDiv, s.plus(m, -1), s.plus(m, 1))
	sum := s.polynomial(s.Binary(ir.OpFMul, r, r), 6, func(k float64) float64 { return 2 * math.Log2E / (2*k + 1) })
	result := s.Select(s.Compare(ir.FOLT, x, s.number(math.Inf(1))), s.Math("llvm.fmuladd", r, sum, e), x)
	result = s.Select(s.Compare(ir.FOEQ, x, s.number(0)), s.number(math.Inf(-1)), result)
	return s.Select(s.Compare(ir.FOLT, x, s.number(0)), s.number(math.NaN()), result)
}
