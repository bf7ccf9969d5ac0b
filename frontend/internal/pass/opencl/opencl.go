// Package opencl computes the functions of OpenCL.std that the portable IR leaves as calls.
//
// A function that C has comes from the target's math library. The others are formulas over those, which keep to
// the error bounds of the OpenCL SPIR-V environment for every argument, and to its list of edge cases.
package opencl

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/library"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces every such call but printf. It leaves calls of package library, and the intrinsics that
// a target may compute inline: sin, cos, tan, exp, exp2, log, log2 and pow. Those of a native_ function have
// the flag afn. It runs before variables are promoted, since some functions store a second result.
var Expand = pass.Pass{Name: "opencl", Run: expand}

// A function is computed for one component at a time.
type function struct {
	// least is the narrowest float that keeps it within its bound. Narrower arguments are widened to that.
	least ir.Type
	code  func(f formula, x []ir.Value) ir.Value
	// stored gives the result that goes through the pointer which is the last argument.
	stored func(f formula, x []ir.Value) ir.Value
}

// A formula emits the arithmetic of one instruction.
type formula struct {
	emit.Builder
	result   ir.Type // of one component, as the instruction gives it
	isNative bool
}

func inLibrary(name string) function {
	return function{least: ir.Float, code: func(f formula, x []ir.Value) ir.Value { return f.call(name, x...) }}
}

// keepingZero is for the functions of which ocml can lose the sign of a zero.
func keepingZero(name string) function {
	return function{least: ir.Float, code: func(f formula, x []ir.Value) ir.Value {
		return f.Select(f.test(x[0], ir.FOEQ, 0), x[0], f.call(name, x...))
	}}
}

func asIntrinsic(name string) function {
	return function{least: ir.Float, code: func(f formula, x []ir.Value) ir.Value { return f.intrinsic(name, x...) }}
}

// functionOf returns how an instruction is computed, or no code if not by component.
func functionOf(number uint32, name string) function {
	switch number {
	case spirv.OpenCLAcos, spirv.OpenCLAcosh, spirv.OpenCLAsin, spirv.OpenCLAsinh, spirv.OpenCLAtan, spirv.OpenCLAtan2,
		spirv.OpenCLAtanh, spirv.OpenCLCosh, spirv.OpenCLSinh, spirv.OpenCLTanh, spirv.OpenCLErf, spirv.OpenCLErfc,
		spirv.OpenCLHypot, spirv.OpenCLLdexp, spirv.OpenCLRemainder, spirv.OpenCLLgamma, spirv.OpenCLTgamma:
		return inLibrary(name)
	case spirv.OpenCLExpm1, spirv.OpenCLLog1p:
		return keepingZero(name)
	case spirv.OpenCLLog10, spirv.OpenCLHalfLog10, spirv.OpenCLNativeLog10:
		return inLibrary("log10")
	case spirv.OpenCLSin, spirv.OpenCLHalfSin, spirv.OpenCLNativeSin:
		return asIntrinsic("sin")
	case spirv.OpenCLCos, spirv.OpenCLHalfCos, spirv.OpenCLNativeCos:
		return asIntrinsic("cos")
	case spirv.OpenCLTan, spirv.OpenCLHalfTan, spirv.OpenCLNativeTan:
		return asIntrinsic("tan")
	case spirv.OpenCLExp, spirv.OpenCLHalfExp, spirv.OpenCLNativeExp:
		return asIntrinsic("exp")
	case spirv.OpenCLExp2, spirv.OpenCLHalfExp2, spirv.OpenCLNativeExp2:
		return asIntrinsic("exp2")
	case spirv.OpenCLLog, spirv.OpenCLHalfLog, spirv.OpenCLNativeLog:
		return asIntrinsic("log")
	case spirv.OpenCLLog2, spirv.OpenCLHalfLog2, spirv.OpenCLNativeLog2:
		return asIntrinsic("log2")
	case spirv.OpenCLPow, spirv.OpenCLNativePowr:
		return asIntrinsic("pow")
	case spirv.OpenCLHalfSqrt, spirv.OpenCLNativeSqrt:
		return asIntrinsic("sqrt")
	case spirv.OpenCLSincos:
		return function{ir.Float, asIntrinsic("sin").code, asIntrinsic("cos").code}
	case spirv.OpenCLLgammaR:
		return function{ir.Float, inLibrary("lgamma").code, formula.signOfGamma}
	case spirv.OpenCLRemquo:
		return function{ir.Float, inLibrary("remainder").code, formula.quotient}
	}
	if number < uint32(len(formulas)) {
		return formulas[number]
	}
	return function{}
}

var formulas = [...]function{
	spirv.OpenCLSinpi:   {least: ir.Float, code: formula.sinpi},
	spirv.OpenCLCospi:   {least: ir.Float, code: formula.cospi},
	spirv.OpenCLTanpi:   {least: ir.Double, code: formula.tanpi},
	spirv.OpenCLAcospi:  {least: ir.Double, code: formula.acospi},
	spirv.OpenCLAsinpi:  {least: ir.Double, code: formula.asinpi},
	spirv.OpenCLAtanpi:  {least: ir.Double, code: formula.atanpi},
	spirv.OpenCLAtan2pi: {least: ir.Double, code: formula.atan2pi},

	spirv.OpenCLExp10:        {least: ir.Double, code: formula.exp10},
	spirv.OpenCLHalfExp10:    {least: ir.Float, code: formula.exp10},
	spirv.OpenCLNativeExp10:  {least: ir.Float, code: formula.exp10},
	spirv.OpenCLPowr:         {least: ir.Float, code: formula.powr},
	spirv.OpenCLHalfPowr:     {least: ir.Float, code: formula.powr},
	spirv.OpenCLPown:         {least: ir.Double, code: formula.pown},
	spirv.OpenCLRootn:        {least: ir.Double, code: formula.rootn},
	spirv.OpenCLCbrt:         {least: ir.Float, code: formula.cbrt},
	spirv.OpenCLRsqrt:        {least: ir.Float, code: formula.rsqrt},
	spirv.OpenCLHalfRsqrt:    {code: formula.rsqrt},
	spirv.OpenCLNativeRsqrt:  {code: formula.rsqrt},
	spirv.OpenCLHalfRecip:    {code: formula.recip},
	spirv.OpenCLNativeRecip:  {code: formula.recip},
	spirv.OpenCLHalfDivide:   {code: formula.divide},
	spirv.OpenCLNativeDivide: {code: formula.divide},

	spirv.OpenCLFract:     {code: formula.fract, stored: formula.floor},
	spirv.OpenCLModf:      {code: formula.modf, stored: formula.trunc},
	spirv.OpenCLFrexp:     {least: ir.Float, code: formula.significand, stored: formula.exponent},
	spirv.OpenCLIlogb:     {least: ir.Float, code: formula.ilogb},
	spirv.OpenCLLogb:      {least: ir.Float, code: formula.logb},
	spirv.OpenCLNextafter: {code: formula.nextafter},
	spirv.OpenCLNan:       {code: formula.nan},
	spirv.OpenCLFdim:      {code: formula.fdim},
	spirv.OpenCLMaxmag:    {code: formula.maxmag},
	spirv.OpenCLMinmag:    {code: formula.minmag},
	spirv.OpenCLSMadSat:   {code: formula.signedMadSat},
	spirv.OpenCLUMadSat:   {code: formula.unsignedMadSat},
}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		isOurs := spirv.ExtSetByName(c.Set) == spirv.SetOpenCL
		switch {
		case c.Op == spirv.OpUntypedPrefetchKHR, isOurs && c.Number == spirv.OpenCLPrefetch: // only a hint
			return 0
		case !isOurs || !takesPlainNumbers(b, c):
			return c.Value
		}
		f := formula{b, b.Scalar(c.Result), c.Number >= spirv.OpenCLNativeCos && c.Number <= spirv.OpenCLNativeTan}
		if row := functionOf(c.Number, c.Name); row.code != nil {
			return f.apply(row, c)
		}
		return f.geometric(c)
	})
}

// takesPlainNumbers is false for narrow floats and cooperative matrices.
func takesPlainNumbers(b emit.Builder, c pass.Call) bool {
	for _, operand := range c.Operands {
		if operand.Encoding != "" {
			return false
		}
	}
	return c.Encoding == "" && b.Bits(c.Result) != 0
}

// apply computes a function for each component, and stores its second result.
func (f formula) apply(row function, c pass.Call) ir.Value {
	args := c.Args
	if row.stored != nil {
		args = args[:len(args)-1]
	}
	var results, stored []ir.Value
	for lane := range f.Lanes(c.Result) {
		x := slices.Clone(args)
		for i, arg := range args {
			if f.IsComposite(f.TypeOf(arg)) {
				x[i] = f.Extract(arg, lane)
			}
			x[i] = f.widened(x[i], row.least)
		}
		results = append(results, f.narrowed(row.code(f, x)))
		if row.stored != nil {
			stored = append(stored, f.narrowed(row.stored(f, x)))
		}
	}
	if stored != nil {
		t := f.WithScalar(c.Result, f.TypeOf(stored[0]))
		f.Store(f.Build(t, func(lane int) ir.Value { return stored[lane] }), c.Args[len(args)], uint64(f.Bits(t)/8))
	}
	return f.Build(c.Result, func(lane int) ir.Value { return results[lane] })
}

func (f formula) widened(x ir.Value, least ir.Type) ir.Value {
	if f.IsFloat(f.TypeOf(x)) && f.Bits(f.TypeOf(x)) < f.Bits(least) {
		return f.ResizeFloat(x, least)
	}
	return x
}

func (f formula) narrowed(x ir.Value) ir.Value {
	if f.IsFloat(f.TypeOf(x)) {
		return f.ResizeFloat(x, f.result)
	}
	return x
}

func (f formula) call(name string, x ...ir.Value) ir.Value {
	return library.Call(f.Builder, name, x...)
}

func (f formula) intrinsic(name string, x ...ir.Value) ir.Value {
	return f.loosened(f.Math("llvm."+name, x...))
}

// loosened lets an instruction of a native_ function be as inexact as the hardware's.
func (f formula) loosened(instruction ir.Value) ir.Value {
	if f.isNative {
		f.AddFlags(instruction, ir.ApproxFunc)
	}
	return instruction
}

// test compares a float with a constant.
func (f formula) test(x ir.Value, p ir.Predicate, y float64) ir.Value {
	return f.Compare(p, x, f.FloatLike(x, y))
}

// unless returns x, or a constant where a condition holds.
func (f formula) unless(condition ir.Value, constant float64, x ir.Value) ir.Value {
	return f.Select(condition, f.FloatLike(x, constant), x)
}

func (f formula) times(x ir.Value, y float64) ir.Value { return f.Mul(x, f.FloatLike(x, y)) }

func (f formula) withSignOf(x, sign ir.Value) ir.Value { return f.Math("llvm.copysign", x, sign) }
