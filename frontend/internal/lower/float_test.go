package lower_test

// What holds for floats apart from the arithmetic of the modes, which float_model_test.go has.

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	glslHead = strings.Replace(shaderHead, "OpMemoryModel",
		`%glsl = OpExtInstImport "GLSL.std.450" | OpMemoryModel`, 1)
	negativeZero = math.Copysign(0, -1)
)

func TestEachEntryPointHasItsOwnModes(t *testing.T) {
	const (
		roundsUp, tiny = 0x3f800801, 0x1e3ce508 // (1 + 2^-12 + 2^-23)² lies just over a tie, and 1e-20² is denormal
		up, down       = 0x3c04, 0x3c03         // the halves around the specialisation constant
	)
	source := golden(t, "float_modes")
	for _, c := range []struct {
		entry          string
		number, square uint32
		converted      uint32
	}{
		{"plain", roundsUp, 0x3f801003, up},
		{"truncating", roundsUp, 0x3f801002, down},
		{"plain", tiny, 0x000116c2, up},
		{"flushing", tiny, 0, up},
	} {
		left := execute(t, source, c.entry, 1, []uint32{c.number, 0})
		assert.Equal(t, []uint32{c.square, up<<16 | c.converted}, left, c.entry)
	}
	eachOptimised(t, lowered(t, source), func(t *testing.T, optimised string) {
		assert.NotContains(t, definition(optimised, "plain"), "0xH3C03")
		assert.NotContains(t, definition(optimised, "plain"), "copysign")
		assert.Regexp(t, `(?s)0xH3C03.*0xH3C04`, definition(optimised, "truncating"))
		assert.Contains(t, definition(optimised, "flushing"), "copysign")
	})
}

// underModes is a shader that stores the bits of the float %r. Its modes are for floats of 32 bits.
func underModes(modes, decorations, types, body string) string {
	return stage(`OpCapability RoundingModeRTZ | OpCapability DenormFlushToZero | OpCapability Float64
		OpCapability Float16 | OpCapability Shader | %glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450 | OpEntryPoint Vertex %main "main" %out |`+modes+
		"| OpDecorate %out Location 0 |"+decorations,
		`%half = OpTypeFloat 16 | %float = OpTypeFloat 32 | %double = OpTypeFloat 64 | %one = OpConstant %float 1
		%least = OpConstant %float 0x1p-149 | %small = OpConstant %float 0x1p-140 | %minus = OpConstant %float -1
		%toOut = OpTypePointer Output %uint | %out = OpVariable %toOut Output |`+types,
		body+"| %bits = OpBitcast %uint %r | OpStore %out %bits")
}

func TestModesHoldWhereLLVMFoldsConstants(t *testing.T) {
	const flush, towardZero = "OpExecutionMode %main DenormFlushToZero 32", "OpExecutionMode %main RoundingModeRTZ 32"
	const narrowed = `%wide = OpSpecConstant %double 0x1.fffffffp0 | %narrow = OpSpecConstantOp %float FConvert %wide`
	for _, c := range []struct{ name, modes, decorations, types, body, want string }{
		{"a specialisation constant is flushed", flush, "",
			"%wide = OpSpecConstant %double 0x1p-130 | %r = OpSpecConstantOp %float FConvert %wide", "", "0"},
		{"it is rounded though its first use has a rounding of its own", towardZero, "OpDecorate %h FPRoundingMode RTZ",
			narrowed, "%h = OpFConvert %half %narrow | %r = OpCopyObject %float %narrow", "1073741823"},
		{"it is rounded though its first use is a quantisation", towardZero, "",
			narrowed, "%q = OpQuantizeToF16 %float %narrow | %r = OpCopyObject %float %narrow", "1073741823"},
		{"it is rounded in an initializer", towardZero, "",
			narrowed + "| %toOwn = OpTypePointer Private %float | %own = OpVariable %toOwn Private %narrow",
			"%r = OpLoad %float %own", "1073741823"},
		{"quantisation rounds to the nearest", "OpExecutionMode %main RoundingModeRTZ 16", "",
			"%x = OpConstant %float 2051", "%r = OpQuantizeToF16 %float %x", "1157644288"},
		{"a move keeps a denormal", flush, "", "%yes = OpSpecConstantTrue %bool",
			"%r = OpSelect %float %yes %least %one", "1"},
		{"NMin of two denormals", flush, "", "", "%r = OpExtInst %float %glsl NMin %small %least", "0"},
		{"FaceForward of a denormal", flush, "", "", "%r = OpExtInst %float %glsl FaceForward %least %one %minus", "0"},
		{"a negation keeps the sign", flush, "", "", "%r = OpFNegate %float %least", "-2147483648"},
		{"another width's mode", "OpExecutionMode %main DenormFlushToZero 64", "", "",
			"%r = OpFMul %float %least %one", "1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := lowered(t, underModes(c.modes, c.decorations, c.types, c.body))
			eachOptimised(t, text, func(t *testing.T, optimised string) {
				assert.Contains(t, optimised, "store i32 "+c.want+", ptr addrspace(8)")
			})
		})
	}
}

func TestKernelsDecorateArithmeticAndConstants(t *testing.T) {
	const decorations = "OpDecorate %down FPRoundingMode RTZ | OpDecorate %full SaturatedConversion"
	const types = `%odd = OpSpecConstant %uint 16777219 | %down = OpSpecConstantOp %float ConvertUToF %odd
		%full = OpSpecConstantOp %uchar UConvert %u256`
	checkMeanings(t, kernelHead, decorations, types, []meaning{
		{"a sum", "OpDecorate %r FPRoundingMode RTP | %r = OpFAdd %float %f16777216 %f1", 16777218.0},
		{"terms that cancel", "OpDecorate %r FPRoundingMode RTN | %r = OpFSub %float %f1 %f1", negativeZero},
		{"with fast math", `OpDecorate %r FPRoundingMode RTP | OpDecorate %r FPFastMathMode Fast
			%r = OpFAdd %float %f16777216 %f1`, 16777218.0},
		{"a rounded constant", "%r = OpCopyObject %float %down", 16777218.0},
		{"a saturated constant", "%r = OpUConvert %uint %full", 255},
	})
}

func TestRoundingThatLLVMCannotGiveIsRefused(t *testing.T) {
	dot := linked(kernelHead+"| OpDecorate %x FPRoundingMode RTZ", nil, "%none = OpConstantNull %vec2",
		defined("%f", "%x = OpDot %float %none %none"))
	assert.Contains(t, refusal(t, dot), "cannot give OpDot the FPRoundingMode RTZ")

	alternative := linked("OpCapability FloatingPointModeINTEL |"+kernelHead+
		`| OpEntryPoint Kernel %f "f" | OpExecutionMode %f FloatingPointModeALTINTEL 32`, nil,
		defined("%f", "%x = OpFAdd %float %inf %inf"))
	assert.Contains(t, refusal(t, alternative), "FloatingPointModeALTINTEL")
}

func TestAFunctionThatAPointerLeadsToKeepsItsOwnModes(t *testing.T) {
	source := linked("OpCapability FunctionPointersINTEL | OpCapability RoundingModeRTZ |"+kernelHead+`
		OpEntryPoint Kernel %direct "direct" | OpEntryPoint Kernel %indirect "indirect"
		OpExecutionMode %direct RoundingModeRTZ 32 | OpName %f "f"`, nil,
		`%toAction = OpTypePointer CodeSectionINTEL %action | %pointer = OpConstantFunctionPointerINTEL %toAction %f`,
		defined("%f", "%x = OpFMul %float %inf %inf"),
		defined("%direct", "%a = OpFunctionCall %void %f"),
		defined("%indirect", "%b = OpFunctionPointerCallINTEL %void %pointer"))
	text := lowered(t, source)
	assert.Contains(t, definition(text, "indirect.body"), "@spv.f()")
	assert.NotContains(t, definition(text, "spv.f"), "llvm.fma")
	assert.Contains(t, definition(text, "direct.body"), "@spv.f.1()")
	assert.Contains(t, definition(text, "spv.f.1"), "llvm.fma")
	requireValid(t, text)
}

func TestMinimumAndMaximum(t *testing.T) {
	const call = "%r = OpExtInst %float %glsl "
	checkMeanings(t, glslHead, "", "%signalling = OpConstant %float !0x7f800001", []meaning{
		{"FMin prefers a number", call + "FMin %nan %f2", 2.0},
		{"FMax prefers a number", call + "FMax %f2 %nan", 2.0},
		{"FClamp takes the maximum first", call + "FClamp %nan %f1 %f2", 1.0},
		{"NMax prefers a number", call + "NMax %nan %f2", 2.0},
		{"NMin prefers a number to a signalling NaN", call + "NMin %f2 %signalling", 2.0},
		{"NMax prefers a number to a signalling NaN", call + "NMax %signalling %f2", 2.0},
		{"NMin of zeros", call + "NMin %f0 %fm0", negativeZero},
		{"NMin of zeros, reversed", call + "NMin %fm0 %f0", negativeZero},
		{"NMax of zeros", call + "NMax %fm0 %f0", 0.0},
		{"NMax of zeros, reversed", call + "NMax %f0 %fm0", 0.0},
		{"NClamp of zeros", call + "NClamp %f0 %fm1 %fm0", negativeZero},
	})
}

func TestMinimumOrdersZerosAtRunTime(t *testing.T) {
	const plus, minus = 0, 1 << 31
	source := withWords("OpCapability SignedZeroInfNanPreserve",
		"OpExecutionMode %main SignedZeroInfNanPreserve 32", "",
		`%a = OpLoad %uint %p0 | %b = OpLoad %uint %p1 | %x = OpBitcast %float %a | %y = OpBitcast %float %b
		%r0 = OpExtInst %float %glsl NMin %x %y | %r1 = OpExtInst %float %glsl FMin %y %x
		%r2 = OpExtInst %float %glsl NMax %y %x | %r3 = OpExtInst %float %glsl FMax %x %y |`+
			repeat(4, "%bits^ = OpBitcast %uint %r^ | OpStore %p^ %bits^"))
	assert.Equal(t, []uint32{minus, minus, plus, plus}, execute(t, source, "", 1, []uint32{plus, minus, 7, 7}))
	assert.Equal(t, []uint32{minus, minus, plus, plus}, execute(t, source, "", 1, []uint32{minus, plus, 7, 7}))
}

// withWords is a shader of one invocation, in which %p0 to %p3 point to the words of a buffer.
func withWords(capabilities, modes, types, body string) string {
	return stage(capabilities+`| OpCapability Shader | %glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450 | OpEntryPoint GLCompute %main "main" %data
		OpExecutionMode %main LocalSize 1 1 1 |`+modes+`| OpDecorate %data DescriptorSet 0 | OpDecorate %data Binding 0
		OpDecorate %Data Block | OpMemberDecorate %Data 0 Offset 0 | OpDecorate %words ArrayStride 4`,
		`%float = OpTypeFloat 32 | %u3 = OpConstant %uint 3 | %words = OpTypeRuntimeArray %uint
		%Data = OpTypeStruct %words | %toData = OpTypePointer StorageBuffer %Data
		%toWord = OpTypePointer StorageBuffer %uint | %data = OpVariable %toData StorageBuffer |`+types,
		repeat(4, "%p^ = OpAccessChain %toWord %data %u0 %u^")+body)
}

func TestPromisesAreNotMadeOfTheStepsOfAnExpansion(t *testing.T) {
	// Neither has an infinity in its operands or its result, but each has one on the way.
	source := withWords("OpCapability FloatControls2",
		"OpDecorate %unit FPFastMathMode NotInf | OpDecorate %angle FPFastMathMode NotInf",
		`%vec2 = OpTypeVector %float 2 | %huge = OpConstant %float 1e30 | %zero = OpConstant %float 0
		%long = OpConstantComposite %vec2 %huge %huge`,
		`%unit = OpExtInst %vec2 %glsl Normalize %long | %r0 = OpCompositeExtract %float %unit 0
		%angle = OpExtInst %float %glsl Atan2 %huge %zero | %r1 = OpCopyObject %float %angle |`+
			repeat(2, "%bits^ = OpBitcast %uint %r^ | OpStore %p^ %bits^"))
	assert.NotContains(t, lowered(t, source), "ninf")
	assert.Equal(t, []uint32{0, math.Float32bits(math.Pi / 2), 7, 7}, execute(t, source, "", 1, []uint32{7, 7, 7, 7}))
}

func TestFastMathFlags(t *testing.T) {
	const types = `%mat2 = OpTypeMatrix %vec2 2 | %toVector = OpTypePointer Private %vec2
		%toMatrix = OpTypePointer Private %mat2 | %v = OpVariable %toVector Private | %m = OpVariable %toMatrix Private`
	const body = `%x = OpLoad %vec2 %v | %y = OpLoad %mat2 %m
		%p = OpMatrixTimesVector %vec2 %y %x | %d = OpDot %float %x %x | %s = OpFSub %vec2 %x %x`
	decorated := func(decoration string) string {
		decorations := lines("OpDecorate %p "+decoration, "OpDecorate %d "+decoration, "OpDecorate %s "+decoration)
		return lowered(t, library(decorations, types, body))
	}
	fast := decorated("FPFastMathMode Fast")
	assert.Contains(t, fast, "fsub fast")
	assert.Contains(t, fast, "fmul reassoc arcp contract afn")
	assert.NotRegexp(t, `(fmul|fadd) (fast|.*nnan)`, fast)
	for _, text := range []string{decorated("RelaxedPrecision"), decorated("NoContraction")} {
		assert.Contains(t, text, "fadd")
		assert.NotRegexp(t, `contract |reassoc| fast |fmuladd|llvm\.fma`, text)
	}
}

func TestContractionOffTakesTheFlagAway(t *testing.T) {
	source := linked(kernelHead+`| OpEntryPoint Kernel %f "f" | OpExecutionMode %f ContractionOff
		OpDecorate %x FPFastMathMode Fast`, nil, defined("%f", "%x = OpFAdd %float %inf %inf"))
	assert.Contains(t, lowered(t, source), "fadd reassoc nnan ninf nsz arcp afn float")
}
