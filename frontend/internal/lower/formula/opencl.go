package formula

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// openCL has the functions that a few instructions compute as exactly as OpenCL asks. The rest are left
// to a library: LLVM's transcendental intrinsics promise no error bound.
var openCL = [...]Formula{
	spirv.OpenCLCeil:       {intrinsic: "llvm.ceil"},
	spirv.OpenCLFloor:      {intrinsic: "llvm.floor"},
	spirv.OpenCLTrunc:      {intrinsic: "llvm.trunc"},
	spirv.OpenCLRound:      {intrinsic: "llvm.round"},
	spirv.OpenCLRint:       {intrinsic: "llvm.roundeven"},
	spirv.OpenCLFabs:       {intrinsic: "llvm.fabs"},
	spirv.OpenCLCopysign:   {intrinsic: "llvm.copysign"},
	spirv.OpenCLSqrt:       {intrinsic: "llvm.sqrt"},
	spirv.OpenCLFma:        {intrinsic: "llvm.fma"},
	spirv.OpenCLMad:        {intrinsic: "llvm.fmuladd"},
	spirv.OpenCLFmax:       {intrinsic: "llvm.maxnum"},
	spirv.OpenCLFmin:       {intrinsic: "llvm.minnum"},
	spirv.OpenCLFmaxCommon: {intrinsic: "llvm.maxnum"},
	spirv.OpenCLFminCommon: {intrinsic: "llvm.minnum"},
	spirv.OpenCLFmod:       {code: remainder},
	spirv.OpenCLDegrees:    {code: degrees},
	spirv.OpenCLRadians:    {code: radians},
	spirv.OpenCLFclamp:     {code: fClamp},
	spirv.OpenCLStep:       {code: step},
	spirv.OpenCLSmoothstep: {code: smoothStep},
	spirv.OpenCLMix:        {code: mixByDifference},
	spirv.OpenCLSign:       {code: signKeepingZero},

	spirv.OpenCLSAbs:      {code: sAbs},
	spirv.OpenCLUAbs:      {code: reinterpret},
	spirv.OpenCLSAbsDiff:  {code: absDiff, signed: true},
	spirv.OpenCLUAbsDiff:  {code: absDiff},
	spirv.OpenCLSAddSat:   {intrinsic: "llvm.sadd.sat"},
	spirv.OpenCLUAddSat:   {intrinsic: "llvm.uadd.sat"},
	spirv.OpenCLSSubSat:   {intrinsic: "llvm.ssub.sat"},
	spirv.OpenCLUSubSat:   {intrinsic: "llvm.usub.sat"},
	spirv.OpenCLSHadd:     {code: average, signed: true},
	spirv.OpenCLUHadd:     {code: average},
	spirv.OpenCLSRhadd:    {code: averageUp, signed: true},
	spirv.OpenCLURhadd:    {code: averageUp},
	spirv.OpenCLSClamp:    {code: sClamp},
	spirv.OpenCLUClamp:    {code: uClamp},
	spirv.OpenCLSMax:      {intrinsic: "llvm.smax"},
	spirv.OpenCLUMax:      {intrinsic: "llvm.umax"},
	spirv.OpenCLSMin:      {intrinsic: "llvm.smin"},
	spirv.OpenCLUMin:      {intrinsic: "llvm.umin"},
	spirv.OpenCLClz:       {code: leadingZeros},
	spirv.OpenCLCtz:       {code: trailingZeros},
	spirv.OpenCLPopcount:  {intrinsic: "llvm.ctpop"},
	spirv.OpenCLRotate:    {code: rotate},
	spirv.OpenCLSUpsample: {code: upsample},
	spirv.OpenCLUUpsample: {code: upsample},
	spirv.OpenCLSMulHi:    {code: multiplyHigh, signed: true},
	spirv.OpenCLUMulHi:    {code: multiplyHigh},
	spirv.OpenCLSMadHi:    {code: multiplyHigh, signed: true},
	spirv.OpenCLUMadHi:    {code: multiplyHigh},
	// Beyond 24 bits the result is the implementation's choice.
	spirv.OpenCLSMul24: {code: multiplyAdd},
	spirv.OpenCLUMul24: {code: multiplyAdd},
	spirv.OpenCLSMad24: {code: multiplyAdd},
	spirv.OpenCLUMad24: {code: multiplyAdd},

	spirv.OpenCLBitselect: {code: bitSelect},
	spirv.OpenCLSelect:    {code: selectLanes},
	spirv.OpenCLShuffle:   {code: shuffle},
	spirv.OpenCLShuffle2:  {code: shuffle},
}

func remainder(e emitter, x []ir.Value) ir.Value { return e.Binary(ir.OpFRem, x[0], x[1]) }

func mixByDifference(e emitter, x []ir.Value) ir.Value {
	return e.add(x[0], e.mul(e.sub(x[1], x[0]), x[2]))
}

func signKeepingZero(e emitter, x []ir.Value) ir.Value {
	return e.Select(e.compare(ir.FOEQ, x[0], 0), x[0], fSign(e, x))
}

func bitSelect(e emitter, x []ir.Value) ir.Value {
	t := e.withWidth(x[0], e.bits(x[0]))
	ifClear, ifSet, mask := e.Cast(ir.OpBitCast, x[0], t), e.Cast(ir.OpBitCast, x[1], t), e.Cast(ir.OpBitCast, x[2], t)
	return e.Cast(ir.OpBitCast, e.mux(mask, ifClear, ifSet), e.result)
}

// selectLanes tests a scalar against zero, but a lane by its highest bit.
func selectLanes(e emitter, x []ir.Value) ir.Value {
	test := ir.NE
	if e.Kind(e.result) == ir.KindVector {
		test = ir.SLT
	}
	return e.Select(e.Compare(test, x[2], e.integer(x[2], 0)), x[1], x[0])
}

// shuffle picks lanes of one or two vectors by the low bits of a mask.
func shuffle(e emitter, x []ir.Value) ir.Value {
	mask, lanes := x[len(x)-1], int64(e.Lanes(e.TypeOf(x[0])))
	result := e.Poison(e.result)
	for i := range e.Lanes(e.result) {
		choice := e.Extract(mask, i)
		from := x[0]
		if len(x) == 3 {
			second := e.Binary(ir.OpAnd, choice, e.integer(choice, lanes))
			from = e.Select(e.Compare(ir.NE, second, e.integer(choice, 0)), x[1], x[0])
		}
		result = e.Insert(result, e.ExtractElement(from, e.Binary(ir.OpAnd, choice, e.integer(choice, lanes-1))), i)
	}
	return result
}
