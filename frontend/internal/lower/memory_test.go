package lower_test

// What decorations and operands say of memory must still hold once LLVM has merged, split and hoisted accesses.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestNonUniformSurvivesTheMergingOfArms(t *testing.T) {
	const declarations = `layout(binding = 0) uniform texture2D images[]; layout(binding = 1) uniform sampler linear;
		layout(binding = 2) buffer Colours { vec4 colour; } colours[];
		layout(location = 0) flat in ivec2 index; layout(location = 0) out vec4 result;
		#define SAMPLE(i) textureLod(sampler2D(images[i], linear), vec2(0), 0)
	`
	for name, body := range map[string]string{
		"images": `if (index.x > 3) result = SAMPLE(nonuniformEXT(index.x));
			else result = SAMPLE(nonuniformEXT(index.y));`,
		"buffers": `result = index.x > 3 ? colours[nonuniformEXT(index.x)].colour
			: colours[nonuniformEXT(index.y)].colour;`,
		"an index that is found equal to another": `nonuniformEXT int i = index.x + 1;
			if (i == index.y) result = colours[i].colour;`,
	} {
		text := lowered(t, fromGLSL(t, "frag", declarations+"void main() {"+body+"}"))
		eachOptimised(t, text, func(t *testing.T, optimised string) {
			code := definition(optimised, "main")
			selections := regexp.MustCompile(`@(?:images|colours),.* (%[\w.]+)\n`).FindAllStringSubmatch(code, -1)
			assert.NotEmpty(t, selections, name)
			for _, selection := range selections {
				assert.Contains(t, sourceOf(code, selection[1]), "@spv2ir.nonuniform", "%s: %s", name, code)
			}
		})
	}
}

// sourceOf returns the instruction that gives a value, past any extensions.
func sourceOf(code, value string) string {
	instruction := regexp.MustCompile(regexp.QuoteMeta(value) + ` = (.*)`).FindStringSubmatch(code)[1]
	if extended := regexp.MustCompile(`^[sz]ext .*(%[\w.]+) to`).FindStringSubmatch(instruction); extended != nil {
		return sourceOf(code, extended[1])
	}
	return instruction
}

func TestAvailabilityAndVisibilitySurvive(t *testing.T) {
	eachOptimised(t, lowered(t, golden(t, "visibility")), func(t *testing.T, optimised string) {
		assert.Len(t, regexp.MustCompile(`load atomic .*"workgroup"`).FindAllString(optimised, -1), 2)
		assert.Len(t, regexp.MustCompile(`store atomic .*"device"`).FindAllString(optimised, -1), 2)
	})
}

func TestAPolledWordIsReadInEachIteration(t *testing.T) {
	for qualified, load := range map[string]string{
		"coherent buffer Data { uint flag; uint other; }": "load atomic",
		"buffer Data { coherent uint flag; uint other; }": "load atomic",
		"buffer Data { volatile uint flag; uint other; }": "volatile",
	} {
		source := "layout(binding = 0)" + qualified + "; void main() { do {} while (flag == 0); }"
		text := lowered(t, fromGLSL(t, "comp", source))
		testtool.EachOpt(t, func(t *testing.T, opt string) {
			assert.Equal(t, 1, loopDepth(t, opt, text, load), qualified)
		})
	}
}

func TestAVolatileMemberMakesItsWholeStructVolatile(t *testing.T) {
	const decorations = `| OpDecorate %b DescriptorSet 0 | OpDecorate %b Binding 0 | OpDecorate %B Block
		OpMemberDecorate %B 0 Offset 0 | OpDecorate %many ArrayStride 4
		OpMemberDecorate %Inner 0 Offset 0 | OpMemberDecorate %Inner 0 Volatile`
	for length, access := range map[int]string{1: "load volatile", 100: "i1 true)"} {
		source := stage(computeWith("%b")+decorations,
			fmt.Sprint("%n = OpConstant %uint ", length)+`| %Inner = OpTypeStruct %uint | %many = OpTypeArray %Inner %n
				%B = OpTypeStruct %many | %toB = OpTypePointer StorageBuffer %B | %b = OpVariable %toB StorageBuffer`,
			"%once = OpLoad %B %b | %twice = OpLoad %B %b")
		eachOptimised(t, lowered(t, source), func(t *testing.T, optimised string) {
			assert.Equal(t, 2, strings.Count(definition(optimised, "main"), access), optimised)
		})
	}
}

func TestQualifiersFollowARawAccessChain(t *testing.T) {
	source := withWords(`OpCapability RawAccessChainsNV | OpExtension "SPV_NV_raw_access_chains"`,
		"OpDecorate %data Coherent", "%u4 = OpConstant %uint 4",
		"%p = OpRawAccessChainNV %toWord %data %u4 %u1 %u0 | OpStore %p %u1 Aligned 4")
	assert.Contains(t, lowered(t, source), "store atomic")
}

// shifted is a shader that has two views of a buffer, %low and %high, of 100 words each and one word apart.
func shifted(stride int, decorations, body string) string {
	return stage(`OpCapability UntypedPointersKHR | OpCapability Shader | OpExtension "SPV_KHR_untyped_pointers"
		OpMemoryModel Logical GLSL450 | OpEntryPoint GLCompute %main "main" %a %b
		OpExecutionMode %main LocalSize 1 1 1
		OpDecorate %a DescriptorSet 0 | OpDecorate %a Binding 0 | OpDecorate %b DescriptorSet 0
		OpDecorate %b Binding 0
		OpDecorate %A Block | OpDecorate %B Block | OpMemberDecorate %A 0 Offset 0 |`+decorations+
		fmt.Sprintf("| OpMemberDecorate %%B 0 Offset %d | OpDecorate %%many ArrayStride %[1]d", stride),
		`%n = OpConstant %uint 100 | %bytes = OpConstant %uint 400 | %many = OpTypeArray %uint %n
		%A = OpTypeStruct %many | %B = OpTypeStruct %many | %toMany = OpTypePointer StorageBuffer %many
		%toA = OpTypePointer StorageBuffer %A | %toB = OpTypePointer StorageBuffer %B
		%a = OpVariable %toA StorageBuffer | %b = OpVariable %toB StorageBuffer`,
		"%low = OpAccessChain %toMany %a %u0 | %high = OpAccessChain %toMany %b %u0 |"+body)
}

func TestACopyReadsAllOfItsSourceFirst(t *testing.T) {
	const loadAndStore, sized = "%x = OpLoad %many %low | OpStore %high %x", "OpCopyMemorySized %high %low %bytes"
	for _, c := range []struct {
		name              string
		stride            int
		decorations, body string
	}{
		{"a load and a store", 4, "", loadAndStore},
		{"OpCopyMemory", 4, "", "OpCopyMemory %high %low"},
		{"OpCopyMemorySized", 4, "", sized},
		{"with padding", 8, "", loadAndStore},
		{"coherent", 4, "OpDecorate %b Coherent", loadAndStore},
		{"coherent and sized", 4, "OpDecorate %b Coherent", sized},
	} {
		t.Run(c.name, func(t *testing.T) {
			step := c.stride / 4
			words := make([]uint32, 101*step)
			for i := range words {
				words[i] = uint32(1000 + i)
			}
			want := slices.Clone(words)
			for i := range 100 {
				want[(i+1)*step] = words[i*step]
			}
			assert.Equal(t, want, execute(t, shifted(c.stride, c.decorations, c.body), "", 1, words))
		})
	}
}

func TestLifetimes(t *testing.T) {
	const types = `%localPair = OpTypePointer Function %pair | %localByte = OpTypePointer Function %uchar
		%takes = OpTypeFunction %void %localUint | %none = OpConstantNull %pair
		%use = OpFunction %void None %takes | %used = OpFunctionParameter %localUint | OpFunctionEnd`
	const members = `| %first = OpAccessChain %localUint %v %u0 | %second = OpAccessChain %localUint %v %u1
		%byte = OpBitcast %localByte %v |`
	const stored, call = "| OpStore %second %u2 |", "| %r = OpFunctionCall %void %use %second |"
	for _, c := range []struct {
		name, initializer, body string
		markers                 int
	}{
		{"the whole variable", "", "OpLifetimeStart %v 0" + stored + call + "OpLifetimeStop %v 0", 2},
		{"all of its bytes", "", "OpLifetimeStart %byte 8" + stored + call + "OpLifetimeStop %byte 8", 2},
		{"its first member", "", stored + "OpLifetimeStop %first 0" + call, 0},
		{"its first bytes", "", stored + "OpLifetimeStop %byte 4" + call, 0},
		{"a member, after the whole", "", "OpLifetimeStop %v 0 | OpLifetimeStart %second 0" + stored + call, 0},
		{"one that has an initializer", "%none", "OpLifetimeStart %v 0" + stored + call, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := lowered(t, linked(kernelHead, []string{`%use "use" Import`, `%f "f" Export`}, types,
				defined("%f", "%v = OpVariable %localPair Function "+c.initializer+members+c.body)))
			assert.Equal(t, c.markers, strings.Count(text, "call void @llvm.lifetime"))
			eachOptimised(t, text, func(t *testing.T, optimised string) {
				assert.Regexp(t, `(?s)store i32 2,.*@use\(`, optimised)
			})
		})
	}
}

func TestAVariableWithoutMarkersStillStartsAsZero(t *testing.T) {
	checkMeanings(t, kernelHead, "", "", []meaning{
		{"beside one that has them", `%marked = OpVariable %localUint Function | %v = OpVariable %localUint Function
			OpLifetimeStart %marked 0 | %r = OpLoad %uint %v`, 0},
	})
}

func TestAnArrayHasRoomForAnyLengthOfACooperativeMatrix(t *testing.T) {
	const declaration = "%array = OpTypeArray %float %length"
	withLength := func(operation string) string {
		return strings.Replace(golden(t, "matrix_length"), declaration, lines(
			"%minusTwo = OpConstant %uint 0xfffffffe",
			"%n = OpSpecConstantOp %uint "+operation, "%array = OpTypeArray %float %n"), 1)
	}
	for operation, room := range map[string]int{
		"IAdd %length %one":              129,
		"IAdd %length %minusTwo":         126,
		"ISub %length %minusTwo":         130,
		"ISub %rows %length":             15,
		"IMul %length %length":           128 * 128,
		"UDiv %length %rows":             8,
		"UDiv %rows %length":             16,
		"ShiftLeftLogical %length %one":  256,
		"ShiftRightLogical %length %one": 64,
		"UMod %length %rows":             16,
	} {
		text := lowered(t, withLength(operation))
		assert.Contains(t, text, fmt.Sprintf("alloca [%d x float]", room), operation)
	}
	unbounded := []string{"BitwiseXor %length %one", "IMul %length %minusTwo", "ShiftLeftLogical %one %length"}
	for _, operation := range unbounded {
		assert.Contains(t, refusal(t, withLength(operation)), "not known before run time", operation)
	}
	specialised := translate(t, golden(t, "matrix_length"), frontend.Options{Spec: map[uint32]string{0: "32"}})
	assert.Contains(t, specialised, "alloca [512 x float]")
}

func TestUndecoratedMembersLieWhereReflectionSays(t *testing.T) {
	source := stage(computeWith("%b")+"| OpDecorate %b DescriptorSet 0 | OpDecorate %b Binding 0 | OpDecorate %B Block",
		`%three = OpTypeVector %uint 3 | %B = OpTypeStruct %three %uint | %toB = OpTypePointer StorageBuffer %B
		%toUint = OpTypePointer StorageBuffer %uint | %b = OpVariable %toB StorageBuffer`,
		"%p = OpAccessChain %toUint %b %u1 | OpStore %p %u2")
	assert.Equal(t, []uint32{0, 0, 0, 2, 0}, execute(t, source, "", 1, make([]uint32, 5)))
}
