// Package elementary computes sines, powers and logarithms of floats with inline series.
//
// LLVM would turn them into calls to libm, which keep code from being vectorised. The series are within a few
// units in the last place. Those that would magnify a float's rounding errors work in double.
package elementary

import (
	"math"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces the intrinsics sin, cos, tan, exp, exp2, log, log2 and pow, for floats and vectors of them.
// OpenCL bounds the error for every angle, so in a kernel one that is too large for the series goes to the library.
// It also replaces the fma of halves.
var Expand = pass.Pass{Name: "elementary", Run: expand}

type function struct {
	name    string
	working ir.Type
	body    func(s series, x []ir.Value) ir.Value
}

var functions = [...]function{
	{"sin", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0) }},
	{"cos", ir.Double, func(s series, x []ir.Value) ir.Value { return s.sine(x[0], 0.5) }},
	{"tan", ir.Double, func(s series, x []ir.Value) ir.Value { return s.Div(s.sine(x[0], 0), s.sine(x[0], 0.5)) }},
	{"exp2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], 1) }},
	{"exp", ir.Float, func(s series, x []ir.Value) ir.Value { return s.power(x[0], math.Ln2) }},
	{"log2", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], 1) }},
	{"log", ir.Float, func(s series, x []ir.Value) ir.Value { return s.logarithm(x[0], math.Ln2) }},
	{"pow", ir.Double, func(s series, x []ir.Value) ir.Value {
		return Pow(s.Builder, x[0], x[1],
			func(base ir.Value) ir.Value { return s.power(s.Mul(x[1], s.logarithm(base, 1)), 1) })
	}},
}

func expand(u *pass.Unit) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		name := strings.TrimPrefix(b.IntrinsicName(v), "llvm.")
		if name == "fma" && b.Scalar(b.TypeOf(v)) == ir.Half {
			return fuseHalves(b, b.Arguments(v))
		}
		i := slices.IndexFunc(functions[:], func(f function) bool { return f.name == name })
		if i < 0 || b.Scalar(b.TypeOf(v)) != ir.Float {
			return v
		}
		args := b.Arguments(v)
		takesAngle := name == "sin" || name == "cos" || name == "tan"
		if !takesAngle || !u.IsKernel() || b.Flags(v)&ir.ApproxFunc != 0 {
			return functions[i].emit(b, args)
		}
		isFar := b.Bool(false)
		for _, angle := range b.Parts(args[0]) {
			isFar = b.Or(isFar, b.Compare(ir.FOGT, b.Abs(angle), b.FloatLike(angle, maxAngle)))
		}
		return b.Either(isFar,
			func() ir.Value { return library.Call(b, name, args...) },
			func() ir.Value { return functions[i].emit(b, args) })
	})
}

// fuseHalves works in double. LLVM 19 would take a float, and so round twice.
func fuseHalves(b emit.Builder, x []ir.Value) ir.Value {
	wide := func(i int) ir.Value { return b.ResizeFloat(x[i], ir.Double) }
	return b.ResizeFloat(b.Add(b.Mul(wide(0), wide(1)), wide(2)), ir.Half)
}

func (f function) emit(b emit.Builder, args []ir.Value) ir.Value {
	t := b.TypeOf(args[0])
	s := series{b, b.WithScalar(t, f.working), b.WithScalar(t, b.IntType(b.Bits(f.working))), 23, 127}
	if f.working == ir.Double {
		s.fractionBits, s.bias = 52, 1023
	}
	var widened []ir.Value
	for _, arg := range args {
		widened = append(widened, b.ResizeFloat(arg, f.working))
	}
	return b.ResizeFloat(f.body(s, widened), ir.Float)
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
	isNegative := b.And(b.Compare(ir.FOLT, x, b.FloatLike(x, 0)), b.Compare(ir.FOGT, x, b.FloatLike(x, math.Inf(-1))))
	noRoot := b.And(isNegative, b.Not(isWhole(y)))
	return b.Select(noRoot, b.FloatLike(x, math.NaN()), result)
}
