package formula

// OpenCL.std. The table has the functions that a few instructions compute as exactly as OpenCL asks. The rest are left
// to a library, since LLVM's transcendental intrinsics promise no bound on their error.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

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

func remainder(e emitter, args []ir.Value) ir.Value { return e.Binary(ir.OpFRem, args[0], args[1]) }

func mixByDifference(e emitter, args []ir.Value) ir.Value {
	from, to, weight := args[0], args[1], args[2]
	return e.Add(from, e.Mul(e.Sub(to, from), weight))
}

func signKeepingZero(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	return e.Select(e.floatIs(x, ir.FOEQ, 0), x, fSign(e, args))
}

// bitSelect takes each bit from one of two values, as the mask's is clear or set.
func bitSelect(e emitter, args []ir.Value) ir.Value {
	ifClear, ifSet, mask := e.Encoding(args[0]), e.Encoding(args[1]), e.Encoding(args[2])
	flipped := e.And(e.Xor(ifClear, ifSet), mask)
	return e.Cast(ir.OpBitCast, e.Xor(ifClear, flipped), e.result)
}

// selectLanes tests a scalar against zero, but a lane by its highest bit.
func selectLanes(e emitter, args []ir.Value) ir.Value {
	ifClear, ifSet, condition := args[0], args[1], args[2]
	test := ir.NE
	if e.isVector(condition) {
		test = ir.SLT
	}
	return e.Select(e.Is(condition, test, 0), ifSet, ifClear)
}

// shuffle picks lanes of one or two vectors by the low bits of a mask. The next bit chooses the vector.
func shuffle(e emitter, args []ir.Value) ir.Value {
	vectors, mask := args[:len(args)-1], args[len(args)-1]
	lanes := int64(e.Lanes(e.TypeOf(vectors[0])))
	result := e.Poison(e.result)
	for i := range e.Lanes(e.result) {
		choice, from := e.Extract(mask, i), vectors[0]
		if len(vectors) == 2 {
			isSecond := e.Is(e.With(ir.OpAnd, choice, lanes), ir.NE, 0)
			from = e.Select(isSecond, vectors[1], vectors[0])
		}
		lane := e.ExtractElement(from, e.With(ir.OpAnd, choice, lanes-1))
		result = e.Insert(result, lane, i)
	}
	return result
}
