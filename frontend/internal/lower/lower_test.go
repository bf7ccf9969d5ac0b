package lower_test

// Limits, growth, and the small repairs and promises that have no file of their own.

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

func storeTo(pointee, object string) (types, body string) {
	return "| %pointer = OpTypePointer Function " + pointee, "%v = OpVariable %pointer Function | OpStore %v " + object
}

const doubling = `%t0 = OpTypeStruct %uint %uchar | %one = OpConstant %uchar 1
	%c0 = OpConstantComposite %t0 %u1 %one |`

func TestRefusals(t *testing.T) {
	doubled := func(n int) string {
		return doubling + repeat(n, "%t# = OpTypeStruct %t^ %t^ | %c# = OpConstantComposite %t# %c^ %c^")
	}
	constantTypes, constantBody := storeTo("%t30", "%c30")
	for _, c := range []struct{ name, source, want string }{
		{"a constant that doubles", library("", doubled(30)+constantTypes, constantBody),
			"constants would pass the limit"},
		{"a type that doubles", library("", doubled(60), "%x = OpUndef %t60"), "limit of 2^48 bytes"},
		{"a copy that doubles", library("OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0",
			doubled(30)+`%B = OpTypeStruct %t30 | %p = OpTypePointer StorageBuffer %B | %b = OpVariable %p StorageBuffer
				%zero = OpConstantNull %B`,
			"OpStore %b %zero"), "the IR would pass the limit"},
		{"deep arrays", library("", "%a0 = OpTypeArray %uint %u1 |"+repeat(300, "%a# = OpTypeArray %a^ %u1"),
			"%x = OpUndef %a300"), "arrays nest more than 255"},
	} {
		t.Run(c.name, func(t *testing.T) {
			reason := refusal(t, c.source)
			assert.Contains(t, reason, c.want)
			assert.Contains(t, reason, " on line ")
		})
	}
}

func TestRepeatedTextPassesAStatedLimit(t *testing.T) {
	long := `"` + strings.Repeat("a", 100_000) + `"`
	many := func(text string) string { return repeat(2000, text) }
	for name, source := range map[string]string{
		"a linkage name": linked(kernelHead, []string{"%i " + long + " Import"}, declared("%i"),
			defined("%f", many("%c# = OpFunctionCall %void %i"))),
		"assembly": linked("OpCapability AsmINTEL |"+kernelHead, nil,
			`%t = OpAsmTargetINTEL "x" | %a = OpAsmINTEL %void %action %t `+long+` ""`,
			defined("%f", many("%c# = OpAsmCallINTEL %void %a"))),
		"a group's string": linked(kernelHead+"| OpDecorateString %g UserSemantic "+long+"| %g = OpDecorationGroup |"+
			many("OpGroupDecorate %g %v#"), nil,
			many("%v# = OpVariable %global CrossWorkgroup")),
		"a wide constant": linked("OpCapability ArbitraryPrecisionIntegersINTEL |"+kernelHead, nil,
			"%w = OpTypeInt 65536 0 | %k = OpConstant %w"+strings.Repeat(" !7", 2048),
			defined("%f", many("%c# = OpIAdd %w %k %k"))),
	} {
		assert.Contains(t, refusal(t, source), "repeated names and constants would pass the limit", name)
	}
}

func TestHugeArraysCostLittle(t *testing.T) {
	source := library("OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0 | OpDecorate %huge ArrayStride 16",
		`%n = OpConstant %uint 100000000 | %huge = OpTypeArray %uint %n | %B = OpTypeStruct %huge
		%zero = OpConstantNull %B
		%p = OpTypePointer StorageBuffer %B | %a = OpVariable %p StorageBuffer | %b = OpVariable %p StorageBuffer`,
		"%x = OpLoad %B %a | OpStore %b %x | OpStore %a %zero")
	text := lowered(t, source)
	assert.Less(t, len(text), 4000)
	assert.NotContains(t, text, "alloca")
	assert.Equal(t, 2, strings.Count(text, "icmp ult i64"))
}

func TestEntryKeepsOnlyWhatItReaches(t *testing.T) {
	text := translate(t, golden(t, "names"), frontend.Options{Entry: "main:frag"})
	assert.Contains(t, text, `!{ptr @main, !"Fragment", !"main", `)
	assert.Equal(t, 2, strings.Count(text, "\ndefine "))
	assert.NotContains(t, text, "addrspace(10)")
}

func TestOptimiserKeepsTheInterface(t *testing.T) {
	eachOptimised(t, lowered(t, golden(t, "names")), func(t *testing.T, optimised string) {
		assert.Contains(t, optimised, "store float 4.200000e+01, ptr addrspace(8)", "a function named sqrtf is not C's")
		assert.Regexp(t, `load float, ptr addrspace\(7\)`, optimised)
		assert.NotContains(t, optimised, "unreachable")
	})
}

// fromGlslang assembles a module as a version of glslang's generator would sign it.
func fromGlslang(t *testing.T, version uint32, source string) string {
	words, _, faults := spirv.Assemble(source, spirv.V1_4)
	require.Empty(t, faults)
	words[2] = 8<<16 | version
	module, err := binary.Append(nil, binary.LittleEndian, words)
	require.NoError(t, err)
	return string(module)
}

func TestOldGlslangBarrierIsRepaired(t *testing.T) {
	source := stage(computeHead, "", "OpControlBarrier %u2 %u1 %u0")
	assert.Contains(t, lowered(t, fromGlslang(t, 2, source)), "(i32 2, i32 2, i32 264)")
	assert.Contains(t, lowered(t, fromGlslang(t, 3, source)), "(i32 2, i32 1, i32 0)")
}

func TestOldGlslangReturnAfterEmitIsLeftOut(t *testing.T) {
	source := stage(`OpCapability MeshShadingEXT | OpExtension "SPV_EXT_mesh_shader" | OpMemoryModel Logical GLSL450
		OpEntryPoint TaskEXT %main "main" | OpExecutionMode %main LocalSize 1 1 1`, "",
		"OpEmitMeshTasksEXT %u1 %u1 %u1")
	assert.Regexp(t, `EmitMeshTasksEXT.*\n  unreachable\n}`, lowered(t, fromGlslang(t, 10, source)))
}

func TestOptimiserKeepsOneCallToABarrier(t *testing.T) {
	source := stage(computeWith("%index %shared")+
		`| OpName %wait "wait" | OpDecorate %index BuiltIn LocalInvocationIndex`,
		`%toInput = OpTypePointer Input %uint | %toShared = OpTypePointer Workgroup %uint
		%index = OpVariable %toInput Input | %shared = OpVariable %toShared Workgroup
		%wait = OpFunction %void DontInline %action | %l = OpLabel | OpControlBarrier %u2 %u2 %u0 | OpReturn
		OpFunctionEnd`,
		`%i = OpLoad %uint %index | %c = OpIEqual %bool %i %u0 | OpSelectionMerge %m None | OpBranchConditional %c %a %m
		%a = OpLabel | OpStore %shared %u1 Volatile | OpBranch %m
		%m = OpLabel | %r = OpFunctionCall %void %wait | OpSelectionMerge %n None | OpBranchConditional %c %b %n
		%b = OpLabel | OpStore %shared %u2 Volatile | OpBranch %n | %n = OpLabel`)
	eachOptimised(t, lowered(t, source), func(t *testing.T, optimised string) {
		assert.Equal(t, 1, strings.Count(definition(optimised, "main"), "@spv.wait()"), optimised)
	})
}

func TestUntypedPointerSeesTheFirstBuffer(t *testing.T) {
	text := lowered(t, stage(`OpCapability UntypedPointersKHR | OpCapability Shader
		OpExtension "SPV_KHR_untyped_pointers" | OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" %b | OpExecutionMode %main LocalSize 1 1 1 | OpName %b "b"
		OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0 | OpDecorate %b DescriptorSet 0 | OpDecorate %b Binding 0`,
		`%B = OpTypeStruct %uint | %two = OpTypeArray %B %u2 | %p = OpTypeUntypedPointerKHR StorageBuffer
		%b = OpUntypedVariableKHR %p StorageBuffer %two`,
		"OpStore %b %u1"))

	assert.Regexp(t, `%1 = load ptr addrspace\(11\), .*\n  store i32 1, ptr addrspace\(11\) %1,`, text)
}

func TestChosenPointerStaysVolatile(t *testing.T) {
	text := lowered(t, stage(`OpCapability VariablePointers | OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" %a %b
		OpExecutionMode %main LocalSize 1 1 1 | OpDecorate %b Volatile`,
		`%p = OpTypePointer Workgroup %uint | %a = OpVariable %p Workgroup | %b = OpVariable %p Workgroup`,
		"%x = OpLoad %uint %a | %c = OpIEqual %bool %x %u0 | %s = OpSelect %p %c %a %b | OpStore %s %u1"))

	assert.Contains(t, text, "= load i32")
	assert.Contains(t, text, "store volatile i32 1")
}

func TestChosenPointerMayBeMisaligned(t *testing.T) {
	text := lowered(t, stage(`OpCapability VariablePointers | OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" %b
		OpExecutionMode %main LocalSize 1 1 1 | OpDecorate %B Block | OpMemberDecorate %B 0 Offset 0
		OpMemberDecorate %B 1 Offset 5`,
		`%B = OpTypeStruct %uint %uint | %toB = OpTypePointer StorageBuffer %B
		%p = OpTypePointer StorageBuffer %uint
		%b = OpVariable %toB StorageBuffer`,
		`%first = OpAccessChain %p %b %u0 | %second = OpAccessChain %p %b %u1 | %x = OpLoad %uint %first
		%c = OpIEqual %bool %x %u0
		%s = OpSelect %p %c %first %second | OpStore %s %u1`))

	assert.Regexp(t, `load i32, .*, align 4`, text)
	assert.Regexp(t, `store i32 1, .*, align 1`, text)
}

// shapes are modules that grow with n, in each way that could make lowering quadratic.
var shapes = []struct {
	name   string
	source func(n int) string
}{
	{"functions", func(n int) string {
		callers := repeat(n, `%f# = OpFunction %void None %action | %l# = OpLabel
			%c# = OpFunctionCall %void %f^ | OpReturn | OpFunctionEnd`)
		return lines(library("", "", ""), strings.ReplaceAll(callers, "%f0", "%f"))
	}},
	{"blocks", func(n int) string {
		return library("", "", repeat(n, `OpSelectionMerge %m# None | OpBranchConditional %true %a# %m# | %a# = OpLabel
			OpBranch %m# | %m# = OpLabel`))
	}},
	{"switch", func(n int) string {
		n = min(n, 16000)
		operands := func(pair string) string { return strings.ReplaceAll(repeat(n, pair), "\n", " ") }
		return library("", "", lines(
			"OpSelectionMerge %m None | OpSwitch %u1 %m "+operands("# %c#"),
			repeat(n, "%c# = OpLabel | %p# = OpPhi %uint %u1 %start | OpBranch %m"),
			"%m = OpLabel | %all = OpPhi %uint %u0 %start "+operands("%p# %c#")))
	}},
	{"phis", func(n int) string {
		return library("", repeat(n, "%k# = OpConstant %ulong #"),
			repeat(n, "%x# = OpIAdd %uint %u1 %u2")+"OpBranch %m | %m = OpLabel |"+
				repeat(n, "%p# = OpPhi %ulong %k# %start"))
	}},
	{"types", func(n int) string {
		return library("", repeat(n, "%t# = OpTypeStruct %uint %float"), repeat(n, "%x# = OpUndef %t#"))
	}},
	{"names", func(n int) string {
		return library(repeat(n, `OpName %g# "g"`),
			"%p = OpTypePointer Private %uint |"+repeat(n, "%g# = OpVariable %p Private"),
			repeat(n, "OpStore %g# %u1"))
	}},
}

func TestOutputGrowsInStep(t *testing.T) {
	for _, shape := range shapes {
		small, large := lowered(t, shape.source(200)), lowered(t, shape.source(2000))
		assert.InDelta(t, 10, float64(len(large))/float64(len(small)), 2.5, shape.name)
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{1600, 16000} {
			source := []byte(shape.source(n))
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				for b.Loop() {
					result, err := frontend.Translate(context.Background(), source, frontend.Options{})
					require.NoError(b, err)
					_, _ = result.IR.WriteTo(io.Discard)
				}
			})
		}
	}
}
