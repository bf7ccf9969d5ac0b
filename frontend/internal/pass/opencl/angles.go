package opencl

// These functions measure angles in half turns. Whole turns can then be taken off exactly, and only what is
// left of a quarter turn is multiplied by π.

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
)

// withinTurn returns the same angle between -1 and 1.
func (f formula) withinTurn(x ir.Value) ir.Value {
	return f.Sub(x, f.times(f.Math("llvm.roundeven", f.times(x, 0.5)), 2))
}

// mirrored returns the distance from an angle between 0 and end to the nearer of the two.
func (f formula) mirrored(angle ir.Value, end float64) ir.Value {
	return f.Select(f.test(angle, ir.FOGT, end/2), f.Sub(f.FloatLike(angle, end), angle), angle)
}

// likeSine gives a magnitude the sign of sinpi(x). At a whole number that is the sign of x.
func (f formula) likeSine(magnitude, x, angle ir.Value) ir.Value {
	isWhole := f.Compare(ir.FOEQ, f.Math("llvm.trunc", angle), angle)
	return f.withSignOf(magnitude, f.Select(isWhole, x, angle))
}

func (f formula) sinpi(x []ir.Value) ir.Value {
	angle := f.withinTurn(x[0])
	return f.likeSine(f.intrinsic("sin", f.times(f.mirrored(f.Abs(angle), 1), math.Pi)), x[0], angle)
}

func (f formula) cospi(x []ir.Value) ir.Value {
	complement := f.Sub(f.FloatLike(x[0], 0.5), f.Abs(f.withinTurn(x[0])))
	return f.intrinsic("sin", f.times(complement, math.Pi))
}

// tanpi stays away from the pole, where the tangent would magnify the error of the product with π.
func (f formula) tanpi(x []ir.Value) ir.Value {
	angle := f.withinTurn(x[0])
	acute := f.mirrored(f.Abs(angle), 1)
	tangent := f.intrinsic("tan", f.times(f.mirrored(acute, 0.5), math.Pi))
	tangent = f.Select(f.test(acute, ir.FOGT, 0.25), f.recip([]ir.Value{tangent}), tangent)
	tangent = f.likeSine(tangent, x[0], angle)
	return f.Select(f.test(f.Abs(angle), ir.FOGT, 0.5), f.FNeg(tangent), tangent)
}

func (f formula) inHalfTurns(radians ir.Value) ir.Value {
	return f.Div(radians, f.FloatLike(radians, math.Pi))
}

func (f formula) acospi(x []ir.Value) ir.Value  { return f.inHalfTurns(f.call("acos", x...)) }
func (f formula) asinpi(x []ir.Value) ir.Value  { return f.inHalfTurns(f.call("asin", x...)) }
func (f formula) atanpi(x []ir.Value) ir.Value  { return f.inHalfTurns(f.call("atan", x...)) }
func (f formula) atan2pi(x []ir.Value) ir.Value { return f.inHalfTurns(f.call("atan2", x...)) }
