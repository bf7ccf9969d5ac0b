package main

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

// mapRows gives each invocation a row of words, which are x[0], x[1] and so on, and returns what some GLSL expressions
// of type uint give for each row.
func mapRows(t *testing.T, run wordRunner, declarations string, rows [][]uint32, expressions []string) [][]uint32 {
	const groupSize = 32
	inputs := len(rows[0])
	width, groups := inputs+len(expressions), (len(rows)+groupSize-1)/groupSize
	source := learningExtensions + declarations + fmt.Sprintf(`
layout(local_size_x = %d) in;
layout(binding = 0) buffer V { uint v[]; };
void main() {
uint at = gl_GlobalInvocationID.x * %d, x[%d];
`, groupSize, width, inputs)
	for i := range inputs {
		source += fmt.Sprintf("x[%d] = v[at + %[1]d];\n", i)
	}
	for i, expression := range expressions {
		source += fmt.Sprintf("v[at + %d] = %s;\n", inputs+i, expression)
	}
	words := make([]uint32, groups*groupSize*width)
	for i, row := range rows {
		copy(words[i*width:], row)
	}
	words = run(t, compileGLSL(t, source+"}\n"), words, "--groups", strconv.Itoa(groups))
	results := make([][]uint32, len(rows))
	for i := range results {
		results[i] = words[i*width+inputs : (i+1)*width]
	}
	return results
}

// narrowHelpers declares bits(), which gives the encoding of any narrow float, and a function that undoes it for each.
const narrowHelpers = `
uint bits(floate4m3_t x) { return uint(floate4m3BitsToUintEXT(x)); }
uint bits(floate5m2_t x) { return uint(floate5m2BitsToUintEXT(x)); }
uint bits(bfloat16_t x) { return uint(bfloat16BitsToUintEXT(x)); }
uint bits(float16_t x) { return uint(float16BitsToUint16(x)); }
uint bits(float x) { return floatBitsToUint(x); }
floate4m3_t as_floate4m3_t(uint x) { return uintBitsToFloate4m3EXT(uint8_t(x)); }
floate5m2_t as_floate5m2_t(uint x) { return uintBitsToFloate5m2EXT(uint8_t(x)); }
bfloat16_t as_bfloat16_t(uint x) { return uintBitsToBFloat16EXT(uint16_t(x)); }
float16_t as_float16_t(uint x) { return uint16BitsToFloat16(uint16_t(x)); }
float as_float(uint x) { return uintBitsToFloat(x); }
`

// hardCases has values of a format, the ties between them, and the doubles and floats beside both.
func hardCases(m floatModel, random *rand.Rand) []float64 {
	cases := []float64{math.Inf(1), math.Inf(-1), math.NaN(), 1e300, -1e38, 1e-300, -1e-44}
	for i := range uint64(128) {
		code := i
		if m.bits > 8 && i > 3 {
			code = m.largest - uint64(random.IntN(2)*random.IntN(int(m.largest)))
		}
		sign := float64(1 - 2*random.IntN(2))
		for _, x := range []float64{m.magnitude(code), (m.magnitude(code) + m.magnitude(code+1)) / 2} {
			for _, nudge := range []float64{0, 0x1p-50, -0x1p-50, 0x1p-23, -0x1p-23} {
				cases = append(cases, sign*x*(1+nudge))
			}
		}
	}
	return cases
}

func roundOrNaN(m floatModel, x float64, mode string, saturates bool) uint64 {
	if math.IsNaN(x) {
		return m.sign() - 1
	}
	return m.round(big.NewFloat(x), mode, saturates)
}

func checkNarrowConversions(t *testing.T, run wordRunner) {
	random := rand.New(rand.NewPCG(8, 16))
	for _, m := range []floatModel{modelE4M3, modelE5M2, modelBFloat} {
		cases := hardCases(m, random)
		var rows [][]uint32
		var integers []int64
		for i, x := range cases {
			// An integer is a tie of the format, or its neighbour, up to all 64 bits.
			tie := int64(2<<m.mantissa|random.IntN(2<<m.mantissa)|1) << random.IntN(63-m.mantissa)
			n := (tie + int64(random.IntN(3)-1)) * int64(1-2*random.IntN(2))
			if i%2 == 0 {
				n >>= random.IntN(64)
			}
			code := uint32(i)
			if m.bits > 8 {
				code = random.Uint32() >> 16
			}
			wide := math.Float64bits(x)
			rows = append(rows, []uint32{uint32(wide), uint32(wide >> 32), math.Float32bits(float32(x)), uint32(n), uint32(n >> 32), code})
			integers = append(integers, n)
		}
		declarations := narrowHelpers + "#define T " + m.glsl + "\n#define OWN as_" + m.glsl + "(x[5])\n"
		expressions := []string{
			"bits(T(packDouble2x32(uvec2(x[0], x[1]))))", "bits(T(as_float(x[2])))", "bits(T(as_float16_t(x[3])))",
			"bits(T(int(x[3])))", "bits(T(packInt2x32(ivec2(x[3], x[4]))))", "bits(T(packUint2x32(uvec2(x[3], x[4]))))",
			"bits(T(int8_t(x[3])))", "bits(T(as_floate5m2_t(x[5])))",
			"bits(float(OWN))", "bits(float16_t(OWN))", "bits(bfloat16_t(OWN))", "int(OWN)",
		}
		if m.bits == 8 {
			declarations += "uint saturated(float x) { T y; saturatedConvertEXT(y, x); return bits(y); }\n"
			expressions = append(expressions, "saturated(as_float(x[2]))")
		}
		for i, got := range mapRows(t, run, declarations, rows, expressions) {
			x, n, code := cases[i], integers[i], uint64(rows[i][5])
			own := m.value(code % (2 * m.sign()))
			check := func(k int, result floatModel, want uint64) {
				result.requireSame(t, want, uint64(got[k]), "%s, where T is %s and x is %#x", expressions[k], m.glsl, rows[i])
			}
			for k, from := range map[int]float64{
				0: x, 1: float64(float32(x)), 2: modelHalf.value(uint64(uint16(n))), 3: float64(int32(n)),
				6: float64(int8(n)), 7: modelE5M2.value(code % 256),
			} {
				check(k, m, roundOrNaN(m, from, "RTE", false))
			}
			check(4, m, m.round(new(big.Float).SetInt64(n), "RTE", false))
			check(5, m, m.round(new(big.Float).SetUint64(uint64(n)), "RTE", false))
			for k, to := range []floatModel{modelFloat, modelHalf, modelBFloat} {
				check(8+k, to, roundOrNaN(to, own, "RTE", false))
			}
			if math.Abs(own) < 1<<31 {
				require.Equal(t, int32(own), int32(got[11]))
			}
			if m.bits == 8 {
				check(12, m, roundOrNaN(m, float64(float32(x)), "RTE", true))
			}
		}
	}
}

func TestNarrowConversions(t *testing.T)    { checkNarrowConversions(t, wordsOnCPU) }
func TestGPUNarrowConversions(t *testing.T) { onEachGPU(t, checkNarrowConversions) }

// Only a kernel may give such a conversion a direction.
func TestAnEightBitFloatRoundsInEachDirection(t *testing.T) {
	testtool.Clang(t)
	modes := []string{"RTE", "RTZ", "RTP", "RTN"}
	for encoding, m := range map[string]floatModel{"Float8E4M3EXT": modelE4M3, "Float8E5M2EXT": modelE5M2} {
		var decorations, conversions string
		for _, mode := range modes {
			decorations += fmt.Sprintf("OpDecorate %%%s FPRoundingMode %[1]s\n", mode)
			conversions += fmt.Sprintf("%%%s = OpFConvert %%narrow %%x\n", mode)
		}
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "k.spvasm"), []byte(`OpCapability Addresses
OpCapability Kernel
OpCapability Int64
OpCapability Float8EXT
OpExtension "SPV_EXT_float8"
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %main "main" %global_id
OpDecorate %global_id BuiltIn GlobalInvocationId
`+decorations+`%void = OpTypeVoid
%long = OpTypeInt 64 0
%float = OpTypeFloat 32
%narrow = OpTypeFloat 8 `+encoding+`
%narrow4 = OpTypeVector %narrow 4
%long3 = OpTypeVector %long 3
%in_long3 = OpTypePointer Input %long3
%floats = OpTypePointer CrossWorkgroup %float
%global_id = OpVariable %in_long3 Input
%fn = OpTypeFunction %void %floats
%main = OpFunction %void None %fn
%data = OpFunctionParameter %floats
%entry = OpLabel
%ids = OpLoad %long3 %global_id
%id = OpCompositeExtract %long %ids 0
%own = OpInBoundsPtrAccessChain %floats %data %id
%x = OpLoad %float %own
`+conversions+`%all = OpCompositeConstruct %narrow4 %RTE %RTZ %RTP %RTN
%packed = OpBitcast %float %all
OpStore %own %packed
OpReturn
OpFunctionEnd
`), 0o600))
		var words []uint32
		for _, x := range hardCases(m, rand.New(rand.NewPCG(4, 3))) {
			words = append(words, math.Float32bits(float32(x)))
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, "in"), bytesOfWords(words), 0o600))
		got := runOK(t, filepath.Join(dir, "k.spvasm"), "--global", strconv.Itoa(len(words)),
			"--arg", "0="+filepath.Join(dir, "in"), "--save", "0=-")
		for i, word := range words {
			x := float64(math.Float32frombits(word))
			for k, mode := range modes {
				m.requireSame(t, roundOrNaN(m, x, mode, false), uint64(got[4*i+k]), "%v to %s, %s", x, encoding, mode)
			}
		}
	}
}

func checkFloatDots(t *testing.T, run wordRunner) {
	const valve = `spirv_instruction(extensions = ["SPV_VALVE_mixed_float_dot_product"], capabilities = [%d], id = %d) %s;` + "\n"
	declarations := narrowHelpers +
		fmt.Sprintf(valve, 6912, 6916, "float mixed(f16vec2 a, f16vec2 b, float c)") +
		fmt.Sprintf(valve, 6914, 6916, "float mixed(bf16vec2 a, bf16vec2 b, float c)") +
		fmt.Sprintf(valve, 6913, 6917, "float16_t same(f16vec2 a, f16vec2 b, float16_t c)") +
		fmt.Sprintf(valve, 6914, 6917, "bfloat16_t same(bf16vec2 a, bf16vec2 b, bfloat16_t c)") +
		fmt.Sprintf(valve, 6915, 6918, "float mixed(fe4m3vec4 a, fe5m2vec4 b, float c)") + `
#define A vec4(as_float(x[0]), as_float(x[1]), as_float(x[2]), as_float(x[3]))
#define B vec4(as_float(x[4]), as_float(x[5]), as_float(x[6]), as_float(x[7]))
#define C as_float(x[8])
`
	random := rand.New(rand.NewPCG(2, 4))
	rows := make([][]uint32, 200)
	for i := range rows {
		// Every format holds these, and a float holds their sums, so the order of additions does not matter.
		for range 9 {
			rows[i] = append(rows[i], math.Float32bits(float32(random.IntN(15)-7)*float32(int(1)<<random.IntN(7))/4))
		}
	}
	results := mapRows(t, run, declarations, rows, []string{
		"bits(mixed(f16vec2(A.xy), f16vec2(B.xy), C))", "bits(mixed(bf16vec2(A.xy), bf16vec2(B.xy), C))",
		"bits(same(f16vec2(A.xy), f16vec2(B.xy), float16_t(C)))", "bits(same(bf16vec2(A.xy), bf16vec2(B.xy), bfloat16_t(C)))",
		"bits(mixed(fe4m3vec4(A), fe5m2vec4(B), C))", "bits(dot(bf16vec2(A.xy), bf16vec2(B.xy)))",
	})
	for i, got := range results {
		x := func(k int) float64 { return modelFloat.value(uint64(rows[i][k])) }
		two := x(0)*x(4) + x(1)*x(5)
		four := two + x(2)*x(6) + x(3)*x(7)
		want := []uint32{
			uint32(modelFloat.nearest(two + x(8))), uint32(modelFloat.nearest(two + x(8))),
			uint32(modelHalf.nearest(two + x(8))), uint32(modelBFloat.nearest(two + x(8))),
			uint32(modelFloat.nearest(four + x(8))), uint32(modelBFloat.nearest(two)),
		}
		require.Equal(t, want, got, "%#x", rows[i])
	}
}

func TestFloatDots(t *testing.T)    { checkFloatDots(t, wordsOnCPU) }
func TestGPUFloatDots(t *testing.T) { onEachGPU(t, checkFloatDots) }

func checkIntegerDots(t *testing.T, run wordRunner) {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([][]uint32, 400)
	for i := range rows {
		// The accumulator is near one of the places where a sum saturates.
		rows[i] = []uint32{random.Uint32(), random.Uint32(), uint32(random.IntN(2))<<31 + uint32(random.IntN(80000)-40000)}
	}
	results := mapRows(t, run, "", rows, []string{
		"dotPacked4x8EXT(x[0], x[1])", "dotPacked4x8EXT(int(x[0]), int(x[1]))", "dotPacked4x8EXT(int(x[0]), x[1])",
		"dotEXT(unpack8(int(x[0])), unpack8(x[1]))", "dotEXT(unpack16(int(x[0])), unpack16(int(x[1])))",
		"dotPacked4x8AccSatEXT(x[0], x[1], x[2])", "dotPacked4x8AccSatEXT(int(x[0]), int(x[1]), int(x[2]))",
		"dotAccSatEXT(unpack8(int(x[0])), unpack8(x[1]), int(x[2]))",
	})
	for i, got := range results {
		a, b, c := rows[i][0], rows[i][1], rows[i][2]
		var unsigned, signed, mixed int64
		for shift := 0; shift < 32; shift += 8 {
			unsigned += int64(uint8(a>>shift)) * int64(uint8(b>>shift))
			signed += int64(int8(a>>shift)) * int64(int8(b>>shift))
			mixed += int64(int8(a>>shift)) * int64(uint8(b>>shift))
		}
		halves := int64(int16(a))*int64(int16(b)) + int64(int16(a>>16))*int64(int16(b>>16))
		saturated := func(n int64) uint32 { return uint32(min(max(n+int64(int32(c)), math.MinInt32), math.MaxInt32)) }
		require.Equal(t, []uint32{
			uint32(unsigned), uint32(signed), uint32(mixed), uint32(mixed), uint32(halves),
			uint32(min(unsigned+int64(c), math.MaxUint32)), saturated(signed), saturated(mixed),
		}, got, "%#x", rows[i])
	}
}

func TestIntegerDots(t *testing.T)    { checkIntegerDots(t, wordsOnCPU) }
func TestGPUIntegerDots(t *testing.T) { onEachGPU(t, checkIntegerDots) }

// On x86, LLVM moves a bfloat through a function that the runtime of GCC 12 lacks.
func TestBFloatsNeedNoRuntimeLibrary(t *testing.T) {
	shader := lowerForCPU(t, compileGLSL(t, learningExtensions+`
layout(local_size_x = 4) in;
layout(binding = 0) buffer V { bfloat16_t v[]; };
layout(push_constant) uniform Push { float factor; };
void main() {
    uint at = 2 * gl_GlobalInvocationID.x + 1; // the upper half of a float
    bfloat16_t x = v[at];
    for (uint i = 0; i < gl_LocalInvocationIndex; i++) x = bfloat16_t(float(x) * factor);
    v[at] = x;
}`))
	program := filepath.Join(t.TempDir(), "program")
	assert.NotContains(t, toolOutput(t, testtool.Clang(t), "-w", "-S", shader, "-o", "-"), "__trunc")
	toolOutput(t, testtool.Clang(t), shader, dispatchExample+"main.c", "-o", program)
	assert.Equal(t, []string{"1", "20", "300", "4000", "5", "60", "700", "8000"}, strings.Fields(toolOutput(t, program)))
}
