package lower_test

// Odd modules that break no rule. Each must give valid IR or a refusal, and never an internal error.

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
)

func TestOptimiserKeepsTheTestThatGuardsAnExit(t *testing.T) {
	for _, exit := range []string{"Kill", "TerminateInvocation"} {
		source := stage(`OpCapability Shader | OpMemoryModel Logical GLSL450 | OpEntryPoint Fragment %main "main" %in
			OpExecutionMode %main OriginUpperLeft | OpDecorate %in Location 0 | OpDecorate %in Flat`,
			"%toInput = OpTypePointer Input %uint | %in = OpVariable %toInput Input",
			`%x = OpLoad %uint %in | %c = OpIEqual %bool %x %u0 | OpSelectionMerge %m None
			OpBranchConditional %c %out %m
			%out = OpLabel | Op`+exit+"| %m = OpLabel")
		eachOptimised(t, lowered(t, source), func(t *testing.T, optimised string) {
			assert.Regexp(t, `(?s)br i1.*__spirv_`+exit+`.*ret void`, definition(optimised, "main"))
		})
	}
}

func TestRepeatedEdges(t *testing.T) {
	checkMeanings(t, kernelHead, "", "", []meaning{
		{"both arms lead to one block",
			`OpBranchConditional %true %m %m | %m = OpLabel | %r = OpPhi %uint %u5 %start`, 5},
	})
	source := library("", "", `OpSelectionMerge %m None | OpSwitch %u1 %m 1 %a 1 %m
		%a = OpLabel | OpBranch %m | %m = OpLabel`)
	_, err := frontend.Translate(t.Context(), []byte(source), frontend.Options{})
	require.Error(t, err, "one value leads to two blocks")
	assert.NotErrorIs(t, err, frontend.ErrInternal)
}

func TestAnArrayMayHoldAForwardPointer(t *testing.T) {
	source := linked(kernelHead, []string{`%root "root" Export`},
		`OpTypeForwardPointer %toNode CrossWorkgroup | %children = OpTypeArray %toNode %u2
		%node = OpTypeStruct %uint %children | %toNode = OpTypePointer CrossWorkgroup %node
		%root = OpVariable %toNode CrossWorkgroup`)
	assert.Contains(t, lowered(t, source), "type { i32, [2 x ptr addrspace(1)] }")
}

func TestWhatNoRuleCoversIsRefused(t *testing.T) {
	const head = "OpCapability ArithmeticFenceEXT | OpCapability PoisonFreezeKHR | OpCapability BindlessImagesINTEL |" +
		kernelHead
	const types = `%opaque = OpTypeOpaque "o" | %floats = OpTypeStruct %float | %none = OpConstantNull %floats
		%v = OpVariable %global CrossWorkgroup`
	for body, want := range map[string]string{
		"%x = OpSizeOf %float %v":                         "no integer",
		"%x = OpArithmeticFenceEXT %floats %none":         "no arithmetic fence",
		"%x = OpPoisonKHR %opaque":                        "has no size",
		"%x = OpConvertHandleToSamplerINTEL %opaque %u2 ": "has no size",
	} {
		assert.Contains(t, refusal(t, linked(head, nil, types, defined("%f", body))), want, body)
	}
	source := linked(head, nil, defined("%f", "%x = OpArithmeticFenceEXT %uint %u2"))
	assert.NotContains(t, lowered(t, source), "llvm.arithmetic.fence", "an integer has nothing to reassociate")
}

func TestTheStackIsRestoredFromAnyPointer(t *testing.T) {
	source := linked("OpCapability VariableLengthArrayINTEL |"+kernelHead, nil,
		"%v = OpVariable %global CrossWorkgroup", defined("%f", "OpRestoreMemoryINTEL %v"))
	assert.Contains(t, lowered(t, source), "@llvm.stackrestore.p0(ptr %")
}

func TestAResultThatComesThroughMemoryHasItsValueForm(t *testing.T) {
	source := linked("OpCapability DeviceEnqueue |"+kernelHead, nil,
		defined("%f", "%x = OpBuildNDRange %bool %u2 %u2 %u0 | %y = OpLogicalAnd %bool %x %x"))
	assert.Contains(t, lowered(t, source), "and i1 ")
}

func TestAlignmentStaysWithinLLVMs(t *testing.T) {
	source := lines(kernelHead, "OpDecorateId %v AlignmentId %huge", commonTypes,
		`%huge = OpConstant %ulong 0x10000000000 | %global = OpTypePointer CrossWorkgroup %uint
		%v = OpVariable %global CrossWorkgroup`)
	assert.Contains(t, lowered(t, source), "align 4294967296")
}

func TestTheCPUTargetRefusesWhatItCannotRun(t *testing.T) {
	const head = `OpCapability Linkage | OpCapability SubgroupBufferBlockIOINTEL
		OpCapability FunctionPointersINTEL |` + computeHead
	for _, c := range []struct{ decorations, types, body, want string }{
		{"", "%p = OpTypePointer Workgroup %uint | %v = OpVariable %p Workgroup",
			"%x = OpSubgroupBlockReadINTEL %uint %v", "has no form for OpSubgroupBlockReadINTEL"},
		{`OpDecorate %v LinkageAttributes "v" Import`, "%p = OpTypePointer Private %uint | %v = OpVariable %p Private",
			"OpStore %v %u1", "cannot import"},
		{"", "%p = OpTypePointer CodeSectionINTEL %action | %f = OpConstantFunctionPointerINTEL %p %main",
			"%x = OpFunctionPointerCallINTEL %void %f", "recursive"},
	} {
		source := stage(head+"|"+c.decorations, c.types, c.body)
		result, err := frontend.Translate(t.Context(), []byte(source), frontend.Options{Target: frontend.CPU})
		require.ErrorIs(t, err, frontend.ErrUnsupported, "%+v", result.Diagnostics)
		assert.ErrorContains(t, err, c.want)
	}
}
