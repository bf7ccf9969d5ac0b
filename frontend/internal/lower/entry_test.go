package lower_test

// Entry points, and the built-ins of kernels.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSampleShadingOutlivesAnInputThatNothingReads(t *testing.T) {
	fragment := func(builtIn string) string {
		return lowered(t, stage(`OpCapability SampleRateShading | OpCapability Geometry | OpMemoryModel Logical GLSL450
			OpEntryPoint Fragment %main "main" %in | OpExecutionMode %main OriginUpperLeft
			OpDecorate %in Flat | OpDecorate %in BuiltIn `+builtIn,
			"%toInput = OpTypePointer Input %uint | %in = OpVariable %toInput Input", "%unused = OpLoad %uint %in"))
	}
	assert.NotContains(t, fragment("PrimitiveId"), "spirv.SampleShading")
	eachOptimised(t, fragment("SampleId"), func(t *testing.T, optimised string) {
		assert.NotContains(t, optimised, "@SampleId")
		assert.Contains(t, optimised, `"spirv.SampleShading"`)
	})
}

func TestAnOutputThatNoCodeNamesIsInitialised(t *testing.T) {
	source := underModes("OpExecutionMode %main RoundingModeRTZ 32", "OpDecorate %extra Location 1",
		`%wide = OpSpecConstant %double 2.5 | %narrow = OpSpecConstantOp %float FConvert %wide
		%toFloat = OpTypePointer Output %float | %extra = OpVariable %toFloat Output %narrow`,
		"%r = OpCopyObject %float %one")
	source = strings.Replace(source, `"main" %out`, `"main" %out %extra`, 1)
	eachOptimised(t, lowered(t, source), func(t *testing.T, optimised string) {
		assert.Contains(t, optimised, "store float 2.500000e+00, ptr addrspace(8)")
	})
}

// %main changes a variable and then calls %other, which is an entry point too and has modes of its own.
func TestACallOfAnEntryPointIsAnOrdinaryCall(t *testing.T) {
	source := withWords("OpCapability RoundingModeRTZ | OpCapability Float64",
		`OpExecutionMode %other LocalSize 1 1 1 | OpExecutionMode %other RoundingModeRTZ 32`,
		`%double = OpTypeFloat 64 | %wide = OpSpecConstant %double 16777219
		%narrow = OpSpecConstantOp %float FConvert %wide
		%toOwn = OpTypePointer Private %float | %own = OpVariable %toOwn Private %narrow | %five = OpConstant %float 5
		%other = OpFunction %void None %action | %otherStart = OpLabel
		%first = OpAccessChain %toWord %data %u0 %u0 | %second = OpAccessChain %toWord %data %u0 %u1
		%x = OpLoad %float %own | %kept = OpConvertFToU %uint %x | OpStore %first %kept
		%rounded = OpConvertFToU %uint %narrow | OpStore %second %rounded | OpReturn | OpFunctionEnd`,
		"OpStore %own %five | %nothing = OpFunctionCall %void %other")
	source = strings.Replace(source, `"main" %data`,
		`"main" %data %own`+"\n"+`OpEntryPoint GLCompute %other "other" %data %own`, 1)
	assert.Equal(t, []uint32{5, 16777220, 0, 0}, execute(t, source, "main", 1, make([]uint32, 4)))
	assert.Equal(t, []uint32{16777218, 16777218, 0, 0}, execute(t, source, "other", 1, make([]uint32, 4)))
	text := lowered(t, source)
	assert.NotContains(t, definition(text, "main"), "@other(")
	requireValid(t, text)
}

func TestAKernelReadsNoBuiltInFromItsGlobal(t *testing.T) {
	const head = kernelHead + `| OpEntryPoint Kernel %f "f" %global3 %local3 | OpName %read "read"
		OpDecorate %global3 BuiltIn GlobalInvocationId | OpDecorate %local3 BuiltIn LocalInvocationId`
	const types = `%ulong3 = OpTypeVector %ulong 3 | %toInput = OpTypePointer Input %ulong3
		%toPart = OpTypePointer Input %uint | %toOwn = OpTypePointer Function %ulong3
		%toKept = OpTypePointer Function %toInput
		%toSink = OpTypePointer CrossWorkgroup %ulong3 | %sink = OpVariable %toSink CrossWorkgroup
		%word = OpVariable %global CrossWorkgroup
		%global3 = OpVariable %toInput Input | %local3 = OpVariable %toInput Input
		%reads = OpTypeFunction %ulong3 %toInput
		%read = OpFunction %ulong3 DontInline %reads | %from = OpFunctionParameter %toInput | %readStart = OpLabel
		%found = OpLoad %ulong3 %from | OpReturnValue %found | OpFunctionEnd`
	const unknown = "%n = OpLoad %uint %word Volatile | %c = OpIEqual %bool %n %u0 |"
	const keep = "| OpStore %sink %x Volatile"
	for name, body := range map[string]string{
		"a function": "%x = OpFunctionCall %ulong3 %read %global3" + keep,
		"a select":   unknown + "%p = OpSelect %toInput %c %global3 %local3 | %x = OpLoad %ulong3 %p" + keep,
		"a phi": unknown + `OpBranchConditional %c %a %b | %a = OpLabel | OpBranch %b
			%b = OpLabel | %p = OpPhi %toInput %global3 %fStart %local3 %a | %x = OpLoad %ulong3 %p` + keep,
		"memory": `%v = OpVariable %toKept Function | OpStore %v %global3 Volatile | %p = OpLoad %toInput %v Volatile
			%x = OpLoad %ulong3 %p` + keep,
		"a copy": `%v = OpVariable %toOwn Function | OpCopyMemory %v %global3
			%x = OpLoad %ulong3 %v` + keep,
		"half of a component": "%p = OpBitcast %toPart %global3 | %x = OpLoad %uint %p | OpStore %word %x Volatile",
	} {
		t.Run(name, func(t *testing.T) {
			text := lowered(t, linked(head, nil, types, defined("%f", body)))
			eachOptimised(t, text, func(t *testing.T, optimised string) {
				assert.Contains(t, optimised, "@_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)")
				assert.NotRegexp(t, `@(Global|Local)InvocationId`, optimised)
			})
		})
	}
}
