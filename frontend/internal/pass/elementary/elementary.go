// Package elementary computes sines, powers and logarithms of floats with inline series.
//
// LLVM would turn them into calls to libm, which keep code from being vectorised. The series are within a few
// units in the last place. Those that would magnify a float's rounding errors work in double.
package elementary

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces the intrinsics sin, cos, tan, exp, exp2, log, log2 and pow, for floats and vectors of them.
var Expand = pass.Pass{Name: "elementary", Run: expand}

var functions = [...]struct {
	intrinsic string
	working   ir.Type
	body      func(s series, x []ir.Value) ir.Value
}{
	{"llvm.sin", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0) }},
	{"llvm.cos", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0.5) }},
	{"llvm.tan", ir.Double, func(s series, x []ir.Value) ir.Value { return s.Div(s.sine(x[0], 0), s.sine(x[0], 0.5)) }},
	{"llvm.exp2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], 1) }},
	{"llvm.exp", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], math.Ln2) }},
	{"llvm.log2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], 1) }},
	{"llvm.log", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], math.Ln2) }},
	{"llvm.pow", ir.Double, func(s series, x []ir.Value) ir.Value {
		return Pow(s.Builder, x[0], x[1], func(base ir.Value) ir.Value { return s.power(s.Mul(x[1], s.logarithm(base, 1)), 1) })
	}},
}

func expand(u *pass.Unit) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		t, intrinsic := b.TypeOf(v), b.IntrinsicName(v)
		for _, row := range functions {
			if row.intrinsic != intrinsic || b.Scalar(t) != ir.Float {
				continue
			}
			s := series{b, b.WithScalar(t, row.working), b.WithScalar(t, b.IntType(b.Bits(row.working))), 23, 127}
			if row.working == ir.Double {
				s.fractionBits, s.bias = 52, 1023
			}
			var args []ir.Value
			for _, arg := range b.Arguments(v) {
				args = append(args, b.ResizeFloat(arg, row.working))
			}
			return b.ResizeFloat(row.body(s, args), ir.Float)
		}
		return v
	})
}

// Pow returns x to the power y, from a function that can raise a base which is not negative to that power.
// GLSL leaves a negative base undefined, but shaders square one all the same, since drivers give C's result.
func Pow(b emit.Builder, x, y ir.Value, ofMagnitude func(base ir.Value) ir.Value) ir.Value {
	one, magnitude := b.FloatLike(x, 1), b.Abs(x)
	isWhole := func(v ir.Value) ir.Value { return b.Compare(ir.FOEQ, b.Math("llvm.trunc", v), v) }
	trivial := b.Or(b.Compare(ir.FOEQ, y, b.FloatLike(y, 0)), b.Compare(ir.FOEQ, magnitude, one))
	result := b.Select(trivial, one, ofMagnitude(magnitude))
	odd := b.And(isWhole(y), b.Not(isWhole(b.Mul(y, b.FloatLike(y, 0.5)))))
	result = b.Select(odd, b.Math("llvm.copysign", result, x), result)
	noRoot := b.And(b.Compare(ir.FOLT, x, b.FloatLike(x, 0)), b.Not(isWhole(y)))
	return b.Select(noRoot, b.FloatLike(x, math.NaN()), result)
}
