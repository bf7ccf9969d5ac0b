package formula

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Interpolation has no formula. Modf and Frexp have those of their Struct forms.
var glsl = [...]Formula{
	spirv.GLSLRound:       {intrinsic: "llvm.roundeven"}, // a tie may go either way, and GPUs take it to even
	spirv.GLSLRoundEven:   {intrinsic: "llvm.roundeven"},
	spirv.GLSLTrunc:       {intrinsic: "llvm.trunc"},
	spirv.GLSLFloor:       {intrinsic: "llvm.floor"},
	spirv.GLSLCeil:        {intrinsic: "llvm.ceil"},
	spirv.GLSLFAbs:        {intrinsic: "llvm.fabs"},
	spirv.GLSLSAbs:        {code: sAbs},
	spirv.GLSLFSign:       {code: fSign},
	spirv.GLSLSSign:       {code: sSign},
	spirv.GLSLFract:       {code: fract},
	spirv.GLSLRadians:     {code: radians},
	spirv.GLSLDegrees:     {code: degrees},
	spirv.GLSLSin:         {intrinsic: "llvm.sin"},
	spirv.GLSLCos:         {intrinsic: "llvm.cos"},
	spirv.GLSLTan:         {intrinsic: "llvm.tan"},
	spirv.GLSLAsin:        {intrinsic: "llvm.asin"},
	spirv.GLSLAcos:        {intrinsic: "llvm.acos"},
	spirv.GLSLAtan:        {intrinsic: "llvm.atan"},
	spirv.GLSLSinh:        {intrinsic: "llvm.sinh"},
	spirv.GLSLCosh:        {intrinsic: "llvm.cosh"},
	spirv.GLSLTanh:        {intrinsic: "llvm.tanh"},
	spirv.GLSLAsinh:       {code: asinh},
	spirv.GLSLAcosh:       {code: acosh},
	spirv.GLSLAtanh:       {code: atanh},
	spirv.GLSLAtan2:       {code: atan2},
	spirv.GLSLPow:         {intrinsic: "llvm.pow"},
	spirv.GLSLExp:         {intrinsic: "llvm.exp"},
	spirv.GLSLLog:         {intrinsic: "llvm.log"},
	spirv.GLSLExp2:        {intrinsic: "llvm.exp2"},
	spirv.GLSLLog2:        {intrinsic: "llvm.log2"},
	spirv.GLSLSqrt:        {intrinsic: "llvm.sqrt"},
	spirv.GLSLInverseSqrt: {code: inverseSqrt},
	spirv.GLSLModf:        {code: modf},
	spirv.GLSLModfStruct:  {code: modf},
	spirv.GLSLFrexp:       {code: frexp},
	spirv.GLSLFrexpStruct: {code: frexp},
	spirv.GLSLLdexp:       {code: ldexp},
	spirv.GLSLFma:         {intrinsic: "llvm.fma"},

	spirv.GLSLFMin:       {intrinsic: "llvm.minnum"},
	spirv.GLSLNMin:       {code: nMin},
	spirv.GLSLUMin:       {intrinsic: "llvm.umin"},
	spirv.GLSLSMin:       {intrinsic: "llvm.smin"},
	spirv.GLSLFMax:       {intrinsic: "llvm.maxnum"},
	spirv.GLSLNMax:       {code: nMax},
	spirv.GLSLUMax:       {intrinsic: "llvm.umax"},
	spirv.GLSLSMax:       {intrinsic: "llvm.smax"},
	spirv.GLSLFClamp:     {code: fClamp},
	spirv.GLSLNClamp:     {code: nClamp},
	spirv.GLSLUClamp:     {code: uClamp},
	spirv.GLSLSClamp:     {code: sClamp},
	spirv.GLSLFMix:       {code: mix},
	spirv.GLSLStep:       {code: step},
	spirv.GLSLSmoothStep: {code: smoothStep},

	spirv.GLSLPackSnorm4x8:     {code: packSnorm},
	spirv.GLSLPackSnorm2x16:    {code: packSnorm},
	spirv.GLSLPackUnorm4x8:     {code: packUnorm},
	spirv.GLSLPackUnorm2x16:    {code: packUnorm},
	spirv.GLSLPackHalf2x16:     {code: packHalf},
	spirv.GLSLPackDouble2x32:   {code: reinterpret},
	spirv.GLSLUnpackSnorm4x8:   {code: unpackSnorm},
	spirv.GLSLUnpackSnorm2x16:  {code: unpackSnorm},
	spirv.GLSLUnpackUnorm4x8:   {code: unpackUnorm},
	spirv.GLSLUnpackUnorm2x16:  {code: unpackUnorm},
	spirv.GLSLUnpackHalf2x16:   {code: unpackHalf},
	spirv.GLSLUnpackDouble2x32: {code: reinterpret},

	spirv.GLSLLength:        {code: length},
	spirv.GLSLDistance:      {code: distance},
	spirv.GLSLCross:         {code: cross},
	spirv.GLSLNormalize:     {code: normalize},
	spirv.GLSLFaceForward:   {code: faceForward},
	spirv.GLSLReflect:       {code: reflect},
	spirv.GLSLRefract:       {code: refract},
	spirv.GLSLDeterminant:   {code: determinant},
	spirv.GLSLMatrixInverse: {code: inverse},

	spirv.GLSLFindILsb: {code: findLSB},
	spirv.GLSLFindSMsb: {code: findSignedMSB},
	spirv.GLSLFindUMsb: {code: findMSB},
}

func fSign(e emitter, x []ir.Value) ir.Value {
	notAbove := e.Select(e.compare(ir.FOLT, x[0], 0), e.float(x[0], -1), e.float(x[0], 0))
	return e.Select(e.compare(ir.FOGT, x[0], 0), e.float(x[0], 1), notAbove)
}

func fract(e emitter, x []ir.Value) ir.Value   { return e.sub(x[0], e.Math("llvm.floor", x[0])) }
func radians(e emitter, x []ir.Value) ir.Value { return e.mul(x[0], e.float(x[0], math.Pi/180)) }
func degrees(e emitter, x []ir.Value) ir.Value { return e.mul(x[0], e.float(x[0], 180/math.Pi)) }

func inverseSqrt(e emitter, x []ir.Value) ir.Value { return e.div(e.float(x[0], 1), e.sqrt(x[0])) }

func asinh(e emitter, x []ir.Value) ir.Value {
	return e.Math("llvm.copysign", e.areaFunction(e.abs(x[0]), 1), x[0])
}

func acosh(e emitter, x []ir.Value) ir.Value { return e.areaFunction(x[0], -1) }

// areaFunction is log(x + sqrt(x*x + c)). Where c is lost beside x*x, which may overflow, that is log(x) + log(2).
func (e emitter) areaFunction(x ir.Value, c float64) ir.Value {
	large := e.compare(ir.FOGT, x, float64(uint64(1)<<(e.bits(x)/2-1)))
	sum := e.add(x, e.sqrt(e.add(e.mul(x, x), e.float(x, c))))
	return e.add(e.log(e.Select(large, x, sum)), e.Select(large, e.float(x, math.Ln2), e.float(x, 0)))
}

func atanh(e emitter, x []ir.Value) ir.Value {
	one := e.float(x[0], 1)
	return e.mul(e.log(e.div(e.add(one, x[0]), e.sub(one, x[0]))), e.float(one, 0.5))
}

// atan2 finds the angle in the first quadrant, and mirrors it. It gives C's results for zeros and infinities.
func atan2(e emitter, args []ir.Value) ir.Value {
	y, x := args[0], args[1]
	rise, run := e.abs(y), e.abs(x)
	diagonal := e.Select(e.compare(ir.FOEQ, rise, 0), e.float(x, 0), e.float(x, 1))
	angle := e.Math("llvm.atan", e.Select(e.Compare(ir.FOEQ, rise, run), diagonal, e.div(rise, run)))
	left := e.compare(ir.FOLT, e.Math("llvm.copysign", e.float(x, 1), x), 0)
	return e.Math("llvm.copysign", e.Select(left, e.sub(e.float(x, math.Pi), angle), angle), y)
}

func modf(e emitter, x []ir.Value) ir.Value {
	whole := e.Math("llvm.trunc", x[0])
	// An infinity is whole too, though it cannot be subtracted from itself.
	fraction := e.Select(e.Compare(ir.FOEQ, x[0], whole), e.float(whole, 0), e.sub(x[0], whole))
	return e.pair(e.Math("llvm.copysign", fraction, x[0]), whole)
}

// atLeastFloat widens a half, for which LLVM 19's back ends lack frexp and ldexp.
func (e emitter) atLeastFloat(x ir.Value) ir.Value {
	if e.bits(x) >= 32 {
		return x
	}
	return e.resizeFloat(x, e.WithScalar(e.TypeOf(x), ir.Float))
}

// frexp takes one lane at a time, because LLVM 19 crashes on some vectors.
func frexp(e emitter, args []ir.Value) ir.Value {
	x := e.atLeastFloat(args[0])
	t := e.TypeOf(x)
	types := []ir.Type{e.Scalar(t), ir.I32}
	split := func(lane ir.Value) (significand, exponent ir.Value) {
		both := e.Intrinsic("llvm.frexp", types, e.StructType(types...), lane)
		return e.Extract(both, 0), e.Extract(both, 1)
	}
	significand, exponent := e.Poison(t), e.Poison(e.withWidth(x, 32))
	if e.Kind(t) != ir.KindVector {
		significand, exponent = split(x)
	}
	for i := range int(e.Len(t)) {
		s, n := split(e.Extract(x, i))
		significand, exponent = e.Insert(significand, s, i), e.Insert(exponent, n, i)
	}
	// The exponent of an infinity or a NaN is unspecified, and LLVM folds it to undef.
	return e.pair(e.resizeFloat(significand, e.TypeOf(args[0])), e.Resize(e.Freeze(exponent), e.Member(e.result, 1), true))
}

func ldexp(e emitter, args []ir.Value) ir.Value {
	x, n := e.atLeastFloat(args[0]), args[1]
	if e.bits(n) > 32 {
		n = sClamp(e, []ir.Value{n, e.integer(n, math.MinInt32), e.integer(n, math.MaxInt32)})
	}
	n = e.Resize(n, e.withWidth(n, 32), true)
	n = e.Splat(e.withWidth(x, 32), n)
	return e.resizeFloat(e.Intrinsic("llvm.ldexp", []ir.Type{e.TypeOf(x), e.TypeOf(n)}, e.TypeOf(x), x, n), e.result)
}

func fClamp(e emitter, x []ir.Value) ir.Value {
	return e.Math("llvm.minnum", e.Math("llvm.maxnum", x[0], x[1]), x[2])
}

func nMin(e emitter, x []ir.Value) ir.Value {
	return e.orderingZeros("llvm.minnum", ir.OpOr, x[0], x[1])
}
func nMax(e emitter, x []ir.Value) ir.Value {
	return e.orderingZeros("llvm.maxnum", ir.OpAnd, x[0], x[1])
}

func nClamp(e emitter, x []ir.Value) ir.Value {
	return nMin(e, []ir.Value{nMax(e, x), x[2]})
}

// orderingZeros is a minimum or a maximum for which -0 is less than +0, where LLVM's gives either. Equal floats
// differ at most in the sign of a zero, so an operation on their bits chooses between them.
func (e emitter) orderingZeros(intrinsic string, ofSigns ir.Op, x, y ir.Value) ir.Value {
	bits := e.withWidth(x, e.bits(x))
	tie := e.Binary(ofSigns, e.Cast(ir.OpBitCast, x, bits), e.Cast(ir.OpBitCast, y, bits))
	return e.Select(e.Compare(ir.FOEQ, x, y), e.Cast(ir.OpBitCast, tie, e.TypeOf(x)), e.Math(intrinsic, x, y))
}

func mix(e emitter, x []ir.Value) ir.Value {
	return e.add(e.mul(x[0], e.sub(e.float(x[2], 1), x[2])), e.mul(x[1], x[2]))
}

func step(e emitter, x []ir.Value) ir.Value {
	return e.Select(e.Compare(ir.FOLT, x[1], x[0]), e.float(x[1], 0), e.float(x[1], 1))
}

func smoothStep(e emitter, x []ir.Value) ir.Value {
	t := e.limit(e.div(e.sub(x[2], x[0]), e.sub(x[1], x[0])), 0, 1)
	return e.mul(e.mul(t, t), e.sub(e.float(t, 3), e.mul(e.float(t, 2), t)))
}

func reinterpret(e emitter, x []ir.Value) ir.Value { return e.Cast(ir.OpBitCast, x[0], e.result) }

// fields returns the type of a 32-bit word cut into the lanes of t, and the largest value of a field.
func (e emitter) fields(t ir.Type) (fields ir.Type, largest uint64) {
	bits := 32 / e.Lanes(t)
	return e.WithScalar(t, e.IntType(bits)), 1<<bits - 1
}

func (e emitter) pack(x ir.Value, convert ir.Op, low float64, signBits int) ir.Value {
	fields, largest := e.fields(e.TypeOf(x))
	scaled := e.mul(e.limit(x, low, 1), e.float(x, float64(largest>>signBits)))
	return e.Cast(ir.OpBitCast, e.Cast(convert, e.Math("llvm.roundeven", scaled), fields), e.result)
}

func (e emitter) unpack(word ir.Value, convert ir.Op, signBits int) ir.Value {
	fields, largest := e.fields(e.result)
	x := e.Cast(convert, e.Cast(ir.OpBitCast, word, fields), e.result)
	return e.div(x, e.float(x, float64(largest>>signBits)))
}

func packSnorm(e emitter, x []ir.Value) ir.Value   { return e.pack(x[0], ir.OpFPToSI, -1, 1) }
func packUnorm(e emitter, x []ir.Value) ir.Value   { return e.pack(x[0], ir.OpFPToUI, 0, 0) }
func unpackUnorm(e emitter, x []ir.Value) ir.Value { return e.unpack(x[0], ir.OpUIToFP, 0) }

func unpackSnorm(e emitter, x []ir.Value) ir.Value {
	return e.Math("llvm.maxnum", e.unpack(x[0], ir.OpSIToFP, 1), e.Float(e.result, -1))
}

func packHalf(e emitter, x []ir.Value) ir.Value {
	return e.Cast(ir.OpBitCast, e.resizeFloat(x[0], e.VectorType(ir.Half, 2)), e.result)
}

func unpackHalf(e emitter, x []ir.Value) ir.Value {
	return e.resizeFloat(e.Cast(ir.OpBitCast, x[0], e.VectorType(ir.Half, 2)), e.result)
}
