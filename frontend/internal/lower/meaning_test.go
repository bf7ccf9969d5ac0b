package lower_test

// What instructions compute. Each case is a function of constants, which LLVM's optimiser must fold to one value.

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A meaning is the body of a function that computes %r, and the 32 bits that it must be. LLVM's optimiser
// evaluates it, so poison and undefined behaviour show as well as wrong values. Lines may end in "|".
// %u5, %um5 and %f1_5 are the constants 5, -5 and 1.5.
type meaning struct {
	name, body string
	want       any // an int or a float64
}

// branchOnX ends a body whose %x may be any value, so long as a branch on it is defined.
const branchOnX = `| %c = OpIEqual %bool %x %u1 | OpSelectionMerge %end None | OpBranchConditional %c %yes %no
	%yes = OpLabel | OpStore %sink %u1 Volatile | OpBranch %end
	%no = OpLabel | OpStore %sink %u2 Volatile | OpStore %sink %u3 Volatile | OpBranch %end
	%end = OpLabel | %r = OpCopyObject %uint %u7`

var (
	numberName = regexp.MustCompile(`%([uf])(m?)(\d+)(?:_(\d+))?\b`)
	resultName = regexp.MustCompile(`%(\w+) = `)
	anyName    = regexp.MustCompile(`%\w+`)
)

// assembleMeanings makes one module, which exports a function for each meaning.
func assembleMeanings(head, decorations, types string, meanings []meaning) string {
	var exports, functions, numbers strings.Builder
	for i, m := range meanings {
		fmt.Fprintf(&exports, "OpDecorate %%test%d LinkageAttributes \"test%d\" Export\n", i, i)
		local := map[string]bool{}
		for _, match := range resultName.FindAllStringSubmatch(m.body, -1) {
			local["%"+match[1]] = true
		}
		fmt.Fprintf(&functions, "%%test%d = OpFunction %%uint None %%test | %%start%d = OpLabel\n", i, i)
		body := lines(m.body, "%bits = OpBitcast %uint %r | OpReturnValue %bits")
		for line := range strings.SplitSeq(body, "\n") {
			line = anyName.ReplaceAllStringFunc(line, func(name string) string {
				if local[name] || name == "%bits" || name == "%start" {
					return name + strconv.Itoa(i)
				}
				return name
			})
			if strings.Contains(line, "OpDecorate") {
				exports.WriteString(line + "\n")
			} else {
				functions.WriteString(line + "\n")
			}
		}
		functions.WriteString("OpFunctionEnd\n")
	}
	seen := map[string]bool{}
	for _, match := range numberName.FindAllStringSubmatch(types+functions.String(), -1) {
		if !seen[match[0]] {
			seen[match[0]] = true
			value, _ := strconv.ParseFloat(strings.Replace(match[2], "m", "-", 1)+match[3]+"."+match[4], 64)
			if match[1] == "u" {
				fmt.Fprintf(&numbers, "%s = OpConstant %%uint %d\n", match[0], uint32(int64(value)))
			} else {
				fmt.Fprintf(&numbers, "%s = OpConstant %%float %g\n", match[0], value)
			}
		}
	}
	return lines(head, exports.String(), decorations, commonTypes, numbers.String(), types, functions.String())
}

func checkMeanings(t *testing.T, head, decorations, types string, meanings []meaning) {
	text := lowered(t, assembleMeanings(head, decorations, types, meanings))
	eachOptimised(t, text, func(t *testing.T, optimised string) {
		for i, m := range meanings {
			want, isInt := m.want.(int)
			if !isInt {
				want = int(math.Float32bits(float32(m.want.(float64))))
			}
			function := definition(optimised, "test"+strconv.Itoa(i))
			assert.Regexp(t, fmt.Sprintf(`ret i32 %d\b`, int32(want)), function, m.name)
		}
	})
}

const (
	sink   = `%privateUint = OpTypePointer Private %uint | %sink = OpVariable %privateUint Private |`
	asUint = `| %r = OpSelect %uint %x %u1 %u0`
)

func TestScalarMeanings(t *testing.T) {
	const types = sink + `%long33 = OpConstant %ulong 0x100000021 | %undefined = OpUndef %uint`
	checkMeanings(t, shaderHead, "", types, []meaning{
		{"oversized shift", `%r = OpShiftLeftLogical %uint %u1 %u33`, 2},
		{"shift by a wider count", `%r = OpShiftRightArithmetic %uint %um8 %long33`, -4},
		{"undefined value", `%x = OpCopyObject %uint %undefined` + branchOnX, 7},
		{"unset variable", `%v = OpVariable %localUint Function | %x = OpLoad %uint %v` + branchOnX, 7},
		{"variable set in one arm",
			`%v = OpVariable %localUint Function | %never = OpLogicalNot %bool %true | OpSelectionMerge %m None
			OpBranchConditional %never %set %m | %set = OpLabel | OpStore %v %u9 | OpBranch %m | %m = OpLabel
			%r = OpLoad %uint %v`, 0},
		{"division by zero", `%x = OpUDiv %uint %u5 %u0` + branchOnX, 7},
		{"remainder by zero", `%x = OpSMod %uint %u5 %u0` + branchOnX, 7},
		{"least integer over -1", `%x = OpSDiv %uint %u2147483648 %um1` + branchOnX, 7},
		{"division by -1", `%r = OpSDiv %uint %u6 %um1`, -6},
		{"float out of range", `%x = OpConvertFToS %uint %inf` + branchOnX, 7},
		{"the opcode gives the sign", `%r = OpSDiv %uint %um7 %u2`, -3},
		{"SRem follows the dividend", `%r = OpSRem %uint %um1 %u100`, -1},
		{"SMod follows the divisor", `%r = OpSMod %uint %um1 %u100`, 99},
		{"SMod by a negative", `%r = OpSMod %uint %u1 %um100`, -99},
		{"SMod of a multiple", `%r = OpSMod %uint %u200 %um100`, 0},
		{"FRem follows the dividend", `%r = OpFRem %float %fm1 %f100`, -1.0},
		{"FMod follows the divisor", `%r = OpFMod %float %fm1 %f100`, 99.0},
		{"FMod of a multiple", `%r = OpFMod %float %fm200 %f100`, 0.0},
		{"ordered inequality", `%x = OpFOrdNotEqual %bool %nan %f1` + asUint, 0},
		{"unordered inequality", `%x = OpFUnordNotEqual %bool %nan %f1` + asUint, 1},
		{"no fast math unasked", `%n = OpFSub %float %inf %inf | %x = OpIsNan %bool %n` + asUint, 1},
		{"field of no bits", `%r = OpBitFieldSExtract %uint %um1 %u32 %u0`, 0},
		{"signed field", `%r = OpBitFieldSExtract %uint %u240 %u4 %u4`, -1},
		{"signed field of all bits", `%r = OpBitFieldSExtract %uint %um9 %u0 %u32`, -9},
		{"unsigned field of all bits", `%n = OpIAdd %uint %u16 %u16 | %r = OpBitFieldUExtract %uint %um9 %u0 %n`, -9},
		{"unsigned field", `%n = OpIAdd %uint %u2 %u2 | %r = OpBitFieldUExtract %uint %um9 %u1 %n`, 11},
		{"insert no bits", `%r = OpBitFieldInsert %uint %u5 %um1 %u32 %u0`, 5},
		{"insert all bits", `%r = OpBitFieldInsert %uint %u5 %um2 %u0 %u32`, -2},
		{"insert some bits", `%r = OpBitFieldInsert %uint %u255 %u18 %u4 %u4`, 0x2f},
		{"count into a narrower type", `%r = OpBitCount %uint %long33`, 3},
		{"carry", `%x = OpIAddCarry %pair %um1 %u2 | %r = OpCompositeExtract %uint %x 1`, 1},
		{"borrow", `%x = OpISubBorrow %pair %u2 %u2 | %r = OpCompositeExtract %uint %x 1`, 0},
		{"unsigned high half", `%x = OpUMulExtended %pair %um1 %u4 | %r = OpCompositeExtract %uint %x 1`, 3},
		{"signed high half", `%x = OpSMulExtended %pair %um1 %u4 | %r = OpCompositeExtract %uint %x 1`, -1},
		{"packed dot of mixed signs", `%r = OpSUDot %uint %u767 %u1023 PackedVectorFormat4x8Bit`, -255 + 6},
		{"saturating dot", `%r = OpUDotAccSat %uint %u2 %u3 %um2 PackedVectorFormat4x8Bit`, -1},
		{"quantize", `%r = OpQuantizeToF16 %float %f2049`, 2048.0},
		{"quantize flushes a denormal", `%r = OpQuantizeToF16 %float %fm0_00001`, math.Copysign(0, -1)},
	})
}

func TestCompositeMeanings(t *testing.T) {
	const types = sink + `%mat2x3 = OpTypeMatrix %vec3 2 | %mat3x2 = OpTypeMatrix %vec2 3 | %mat2 = OpTypeMatrix %vec2 2
		%v123 = OpConstantComposite %vec3 %f1 %f2 %f3 | %v456 = OpConstantComposite %vec3 %f4 %f5 %f6
		%v12 = OpConstantComposite %vec2 %f1 %f2
		%matrix = OpConstantComposite %mat2x3 %v123 %v456 | %i12 = OpConstantComposite %uvec2 %u1 %u2
		%i345 = OpConstantComposite %uvec3 %u3 %u4 %u5
		%flags = OpTypeStruct %bool %bvec3 | %noFlags = OpConstantNull %flags`
	checkMeanings(t, shaderHead, "", types, []meaning{
		{"undefined lane",
			`%v = OpVectorShuffle %uvec2 %i12 %i12 0 0xFFFFFFFF | %x = OpCompositeExtract %uint %v 1` + branchOnX, 7},
		{"shuffle of unequal vectors",
			`%v = OpVectorShuffle %uvec2 %i12 %i345 1 4 | %r = OpCompositeExtract %uint %v 1`, 5},
		{"lane out of range", `%x = OpVectorExtractDynamic %uint %i12 %u9` + branchOnX, 7},
		{"vector from vectors", `%v = OpCompositeConstruct %uvec3 %u9 %i12 | %r = OpCompositeExtract %uint %v 2`, 2},
		{"matrix times vector",
			`%v = OpMatrixTimesVector %vec3 %matrix %v12 | %r = OpCompositeExtract %float %v 2`, 15.0},
		{"vector times matrix",
			`%v = OpVectorTimesMatrix %vec2 %v123 %matrix | %r = OpCompositeExtract %float %v 1`, 32.0},
		{"transpose and product", `%t = OpTranspose %mat3x2 %matrix | %m = OpMatrixTimesMatrix %mat2 %t %matrix
			%r = OpCompositeExtract %float %m 1 1`, 77.0},
		{"outer product", `%m = OpOuterProduct %mat2x3 %v456 %v12 | %r = OpCompositeExtract %float %m 1 2`, 12.0},
		{"Booleans in a struct", `%s = OpCompositeInsert %flags %true %noFlags 1 2 | %v = OpCompositeExtract %bvec3 %s 1
			%x = OpAny %bool %v` + asUint, 1},
		{"one Boolean of a vector in memory",
			`%v = OpVariable %localBvec3 Function | %p = OpAccessChain %localBool %v %u1 | OpStore %p %true
			%all = OpLoad %bvec3 %v | %x = OpCompositeExtract %bool %all 1` + asUint, 1},
	})
}

func TestControlMeanings(t *testing.T) {
	checkMeanings(t, shaderHead, "", "", []meaning{
		{"cases that share a block", `OpSelectionMerge %m None | OpSwitch %u2 %other 1 %m 2 %m 3 %other
			%other = OpLabel | OpBranch %m | %m = OpLabel | %r = OpPhi %uint %u5 %start %u6 %other`, 5},
		{"a switch with no cases",
			`OpSelectionMerge %m None | OpSwitch %u2 %m | %m = OpLabel | %r = OpPhi %uint %u5 %start`, 5},
		{"phis that swap", `OpBranch %loop | %loop = OpLabel | %r = OpPhi %uint %u1 %start %b %loop
			%b = OpPhi %uint %u2 %start %r %loop
			%i = OpPhi %uint %u0 %start %j %loop | %j = OpIAdd %uint %i %u1 | %more = OpULessThan %bool %j %u3
			OpLoopMerge %m %loop None | OpBranchConditional %more %loop %m | %m = OpLabel`, 1},
		{"an unreachable block feeds a phi", `OpBranch %loop | %loop = OpLabel | %r = OpPhi %uint %u4 %start %x %next
			OpLoopMerge %m %next None | OpBranch %m | %next = OpLabel | %x = OpIAdd %uint %r %u1 | OpBranch %loop
			%m = OpLabel`, 4},
	})
}

// The blocks are views of one memory, so that %words shows where a store through %block went.
func TestLayoutMeanings(t *testing.T) {
	const head = commonCapabilities +
		`OpCapability Shader | OpCapability WorkgroupMemoryExplicitLayoutKHR | OpCapability VariablePointers
		OpExtension "SPV_KHR_workgroup_memory_explicit_layout" | OpMemoryModel Logical GLSL450`
	const decorations = `OpDecorate %Words Block | OpMemberDecorate %Words 0 Offset 0
		OpDecorate %wordArray ArrayStride 4
		OpDecorate %Block Block | OpDecorate %words Aliased | OpDecorate %block Aliased
		OpMemberDecorate %Block 0 Offset 16 | OpMemberDecorate %Block 1 Offset 28 | OpMemberDecorate %Block 2 Offset 32
		OpMemberDecorate %Block 3 Offset 128 | OpMemberDecorate %Block 3 RowMajor
		OpMemberDecorate %Block 3 MatrixStride 16
		OpMemberDecorate %Block 4 Offset 256 | OpMemberDecorate %Block 4 ColMajor
		OpMemberDecorate %Block 4 MatrixStride 32
		OpMemberDecorate %Block 5 Offset 512 | OpDecorate %spread ArrayStride 16 | OpDecorate %matrices ArrayStride 64
		OpDecorate %long ArrayStride 8 | OpDecorate %stepping ArrayStride 12`
	const types = `%mat2x3 = OpTypeMatrix %vec3 2 | %wordArray = OpTypeArray %float %u512
		%Words = OpTypeStruct %wordArray
		%spread = OpTypeArray %float %u3 | %tight = OpTypeArray %float %u3 | %matrices = OpTypeArray %mat2x3 %u2
		%long = OpTypeArray %float %u65
		%Block = OpTypeStruct %vec3 %float %spread %matrices %mat2x3 %long
		%toWords = OpTypePointer Workgroup %Words | %toBlock = OpTypePointer Workgroup %Block
		%toFloat = OpTypePointer Workgroup %float
		%stepping = OpTypePointer Workgroup %float | %toVec3 = OpTypePointer Workgroup %vec3
		%toSpread = OpTypePointer Workgroup %spread
		%toMatrix = OpTypePointer Workgroup %mat2x3 | %toLong = OpTypePointer Workgroup %long
		%v123 = OpConstantComposite %vec3 %f1 %f2 %f3 | %v456 = OpConstantComposite %vec3 %f4 %f5 %f6
		%matrix = OpConstantComposite %mat2x3 %v123 %v456 | %a123 = OpConstantComposite %tight %f1 %f2 %f3
		%noLong = OpConstantNull %long
		%char255 = OpConstant %uchar 255 | %words = OpVariable %toWords Workgroup
		%block = OpVariable %toBlock Workgroup`
	at := func(offset int) string {
		return fmt.Sprintf("| %%word = OpAccessChain %%toFloat %%words %%u0 %%u%d |", offset/4)
	}
	const read, mark = "| %r = OpLoad %float %word", "OpStore %word %f9 |"
	checkMeanings(t, head, decorations, types, []meaning{
		{"Offset", `%p = OpAccessChain %toVec3 %block %u0 | OpStore %p %v123` + at(24) + read, 3.0},
		{"a vec3 has 12 bytes", at(28) + mark + `%p = OpAccessChain %toVec3 %block %u0 | OpStore %p %v123` + read, 9.0},
		{"ArrayStride, and a logical copy", `%a = OpCopyLogical %spread %a123 | %p = OpAccessChain %toSpread %block %u2
			OpStore %p %a` + at(64) + read, 3.0},
		{"padding is left alone", at(36) + mark +
			`%a = OpCopyLogical %spread %a123 | %p = OpAccessChain %toSpread %block %u2 | OpStore %p %a` + read, 9.0},
		{"a row-major matrix in an array",
			`%p = OpAccessChain %toMatrix %block %u3 %u1 | OpStore %p %matrix` + at(128+64+2*16+4) + read, 6.0},
		{"a row-major column",
			at(128+16+4) + mark + `%m = OpAccessChain %toMatrix %block %u3 %u0 | %p = OpAccessChain %toVec3 %m %u1
				%v = OpLoad %vec3 %p | %r = OpCompositeExtract %float %v 1`, 9.0},
		{"a row-major component",
			`%p = OpAccessChain %toFloat %block %u3 %u0 %u0 %u2 | OpStore %p %f7` + at(128+2*16) + read, 7.0},
		{"MatrixStride", `%p = OpAccessChain %toMatrix %block %u4 | OpStore %p %matrix` + at(256+32+4) + read, 5.0},
		{"a pointer's ArrayStride", `%b = OpAccessChain %stepping %block %u1 | %p = OpPtrAccessChain %stepping %b %u2
			OpStore %p %f7` + at(28+24) + read, 7.0},
		{"a narrow index is signed", `%b = OpAccessChain %stepping %block %u1
			%p = OpPtrAccessChain %stepping %b %char255 | OpStore %p %f7` + at(16) + read, 7.0},
		{"pointer difference", `%b = OpAccessChain %stepping %block %u1 | %p = OpPtrAccessChain %stepping %b %u2
			%r = OpPtrDiff %uint %b %p`, -2},
		{"a phi after a loop of stores", `%p = OpAccessChain %toLong %block %u5 | OpStore %p %noLong | OpBranch %next
			%next = OpLabel | %r = OpPhi %uint %u3 %start`, 3},
	})
}

func TestKernelMeanings(t *testing.T) {
	const widen = "| %r = OpUConvert %uint %x"
	rounded := func(mode, conversion string) string {
		return "OpDecorate %x FPRoundingMode " + mode + "| %x = " + conversion
	}
	toHalf := func(mode, x string) string {
		return rounded(mode, "OpFConvert %half "+x) + "| %r = OpFConvert %float %x"
	}
	toFloat := func(mode, conversion string) string {
		return rounded(mode, conversion) + "| %r = OpCopyObject %float %x"
	}
	checkMeanings(t, kernelHead, "", "", []meaning{
		{"saturated float", `OpDecorate %x SaturatedConversion | %x = OpConvertFToU %uchar %f300` + widen, 255},
		{"saturated signed", `OpDecorate %x SaturatedConversion | %x = OpSConvert %uchar %um300` + widen, 128},
		{"saturated unsigned", `OpDecorate %x SaturatedConversion | %x = OpUConvert %uchar %um300` + widen, 255},
		{"signed to unsigned", `%r = OpSatConvertSToU %uint %um3`, 0},
		{"unsigned to signed", `%r = OpSatConvertUToS %uint %um3`, math.MaxInt32},
		{"to an integer, downwards", rounded("RTN", "OpConvertFToS %uint %fm1_5") + "| %r = OpCopyObject %uint %x", -2},
		{"to an integer, evenly", rounded("RTE", "OpConvertFToS %uint %f3_5") + "| %r = OpCopyObject %uint %x", 4},
		{"to half, towards zero", toHalf("RTZ", "%fm2051"), -2050.0},
		{"to half, upwards", toHalf("RTP", "%f2049"), 2050.0},
		{"to half, downwards", toHalf("RTN", "%fm2049"), -2050.0},
		{"to half, short of infinity", toHalf("RTZ", "%f70000"), 65504.0},
		{"to half, exactly", toHalf("RTP", "%f2048"), 2048.0},
		{"from an integer, towards zero", toFloat("RTZ", "OpConvertUToF %float %um1"), 4294967040.0},
		{"from an integer, downwards", toFloat("RTN", "OpConvertSToF %float %um16777217"), -16777218.0},
		{"sign bit", `%x = OpSignBitSet %bool %fm0` + asUint, 1},
		{"normal", `%x = OpIsNormal %bool %f0` + asUint, 0},
		{"NaN is not finite", `%x = OpIsFinite %bool %nan` + asUint, 0},
	})
}
