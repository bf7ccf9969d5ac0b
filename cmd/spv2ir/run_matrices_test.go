package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

const matrixMacros = `
#define ROWS gl_CooperativeMatrixLayoutRowMajor
#define COLUMNS gl_CooperativeMatrixLayoutColumnMajor
#define MATRIX(T, R, C) coopmat<T, gl_ScopeSubgroup, R, C, gl_MatrixUseAccumulator>
layout(binding = 0) buffer V { uint v[]; };
`

func matrixShader(t *testing.T, invocations int, code string) string {
	return compileGLSL(t, fmt.Sprintf("%s%slayout(local_size_x = %d) in;\n%s\n", learningExtensions, matrixMacros, invocations, code))
}

// A component is a float of a model, or else an integer.
type component struct {
	floatModel
	isInteger, isSigned bool
}

func integerComponent(bits int, signed bool) component {
	name := fmt.Sprintf("int%d_t", bits)
	if !signed {
		name = "u" + name
	}
	return component{floatModel{glsl: name, bits: bits}, true, signed}
}

// encode wraps an integer, and rounds a float.
func (c component) encode(x float64) []byte {
	code := uint64(int64(x))
	if !c.isInteger {
		code = c.nearest(x)
	}
	return binary.LittleEndian.AppendUint64(nil, code)[:c.bits/8]
}

func (c component) limits() (least, most float64) {
	if c.isSigned {
		return -math.Ldexp(1, c.bits-1), math.Ldexp(1, c.bits-1) - 1
	}
	return 0, math.Ldexp(1, c.bits) - 1
}

// pick gives any integer, and often one near a limit. Its floats have sums that are exact in any order.
func (c component) pick(random *rand.Rand) float64 {
	if !c.isInteger {
		return float64(random.IntN(15)-7) / 2
	}
	least, most := c.limits()
	distance := float64(random.IntN(int(min(most-least+1, 50000))))
	if random.IntN(2) == 0 {
		return least + distance
	}
	return most - distance
}

// A storedMatrix lies in a buffer of words, with a gap after each line.
type storedMatrix struct {
	component
	rows, columns int
	byColumns     bool
	start         int // in words
}

func (m storedMatrix) stride() int { return (max(m.rows, m.columns)*m.bits+31)/32 + 1 }

func (m storedMatrix) end() int { return m.start + m.stride()*max(m.rows, m.columns) }

func (m storedMatrix) put(data []byte, row, column int, x float64) {
	if m.byColumns {
		row, column = column, row
	}
	copy(data[4*(m.start+row*m.stride())+column*m.bits/8:], m.encode(x))
}

// operands are those of coopMatLoad and coopMatStore.
func (m storedMatrix) operands() string {
	return fmt.Sprintf("v, base + %d, %d, %s", m.start, m.stride(), map[bool]string{false: "ROWS", true: "COLUMNS"}[m.byColumns])
}

type productCase struct {
	a, b, sum             component
	m, n, k               int
	invocations, subgroup int
	scope                 string
	saturates             bool
}

func productCases() []productCase {
	half, float, bfloat := component{floatModel: modelHalf}, component{floatModel: modelFloat}, component{floatModel: modelBFloat}
	e4m3, e5m2 := component{floatModel: modelE4M3}, component{floatModel: modelE5M2}
	i8, u8, i32, u32 := integerComponent(8, true), integerComponent(8, false), integerComponent(32, true), integerComponent(32, false)
	return []productCase{
		{half, half, float, 16, 16, 16, 64, 32, "Subgroup", false},
		{i8, u8, i32, 5, 7, 3, 16, 8, "Subgroup", true},
		{e4m3, e5m2, half, 12, 10, 9, 48, 16, "Workgroup", false},
		// The GPUs run only those above.
		{half, half, half, 16, 8, 16, 128, 64, "Subgroup", false},
		{bfloat, bfloat, bfloat, 8, 8, 32, 8, 4, "Subgroup", false},
		{e4m3, e4m3, e4m3, 4, 4, 8, 3, 8, "Subgroup", false},
		{float, float, float, 3, 2, 4, 2, 1, "Subgroup", false},
		{u8, u8, u32, 8, 8, 32, 1, 8, "Subgroup", true},
		{u8, i8, i32, 16, 16, 32, 20, 8, "Workgroup", false},
	}
}

// checkProduct gives each group of holders matrices of its own, and multiplies twice, so that the tile is used again.
func checkProduct(t *testing.T, run wordRunner, c productCase, random *rand.Rand) {
	var stored [4]storedMatrix
	words := 0
	for i, m := range []storedMatrix{{c.a, c.m, c.k, false, 0}, {c.b, c.k, c.n, false, 0}, {c.sum, c.m, c.n, false, 0}, {c.sum, c.m, c.n, false, 0}} {
		m.byColumns, m.start = random.IntN(2) == 0, words
		stored[i], words = m, m.end()
	}
	groups, own, flags := (c.invocations+c.subgroup-1)/c.subgroup, "gl_SubgroupID", "0"
	if c.scope == "Workgroup" {
		groups, own = 1, "0"
	}
	if c.saturates {
		flags = "gl_MatrixOperandsSaturatingAccumulation"
	}
	code := fmt.Sprintf("void main() { uint base = %s * %d;\n", own, words)
	for i, use := range []string{"A", "B", "Accumulator"} {
		m := stored[i]
		code += fmt.Sprintf("coopmat<%s, gl_Scope%s, %d, %d, gl_MatrixUse%s> m%d; coopMatLoad(m%[6]d, %s);\n",
			m.glsl, c.scope, m.rows, m.columns, use, i, m.operands())
	}
	code += fmt.Sprintf("for (int i = 0; i < 2; i++) m2 = coopMatMulAdd(m0, m1, m2, %s);\ncoopMatStore(m2, %s); }", flags, stored[3].operands())

	var before, after []byte
	for range groups {
		data := slices.Repeat([]byte{0xa5}, 4*words)
		var values [3]map[[2]int]float64
		for i, m := range stored[:3] {
			values[i] = map[[2]int]float64{}
			for e := range m.rows * m.columns {
				x := m.pick(random)
				values[i][[2]int{e / m.columns, e % m.columns}] = x
				m.put(data, e/m.columns, e%m.columns, x)
			}
		}
		before = append(before, data...)
		for at, sum := range values[2] {
			product := 0.0
			for k := range c.k {
				product += values[0][[2]int{at[0], k}] * values[1][[2]int{k, at[1]}]
			}
			for range 2 {
				sum += product
				if least, most := c.sum.limits(); c.saturates {
					sum = min(max(sum, least), most)
				} else if !c.sum.isInteger {
					sum = c.sum.value(c.sum.nearest(sum))
				}
			}
			stored[3].put(data, at[0], at[1], sum)
		}
		after = append(after, data...)
	}
	got := run(t, matrixShader(t, c.invocations, code), wordsOfBytes(before), "--subgroup-size", strconv.Itoa(c.subgroup))
	require.Equal(t, wordsOfBytes(after), got, code)
}

func checkProducts(t *testing.T, run wordRunner, cases []productCase) {
	random := rand.New(rand.NewPCG(16, 16))
	for _, c := range cases {
		checkProduct(t, run, c, random)
	}
}

func TestMatrixProducts(t *testing.T) { checkProducts(t, wordsOnCPU, productCases()) }

func TestGPUMatrixProducts(t *testing.T) {
	onEachGPU(t, func(t *testing.T, run wordRunner) { checkProducts(t, run, productCases()[:3]) })
}

func checkMatrixArithmetic(t *testing.T, run wordRunner) {
	const elements = 15
	cases := []struct {
		expression string
		want       func(a, b int32) int32
	}{
		{"a + b * a - b", func(a, b int32) int32 { return a + b*a - b }},
		{"-a * 3", func(a, _ int32) int32 { return -a * 3 }},
		{"a / b", func(a, b int32) int32 { return a / b }},
		{"I(U(a) / U(b))", func(a, b int32) int32 { return int32(uint32(a) / uint32(b)) }},
		{"I(MATRIX(int8_t, 3, 5)(a))", func(a, _ int32) int32 { return int32(int8(a)) }},
		{"I(U(MATRIX(uint8_t, 3, 5)(U(a))))", func(a, _ int32) int32 { return int32(uint8(a)) }},
		{"I(-(F(a) * F(b) + F(a) - F(0.5)) * 2.0 / F(4))", func(a, b int32) int32 { return int32(-(float64(a*b+a) - 0.5) / 2) }},
		{"I(U(F(U(a * a))))", func(a, _ int32) int32 { return a * a }},
		{"I(MATRIX(float16_t, 3, 5)(MATRIX(bfloat16_t, 3, 5)(F(a))))", func(a, _ int32) int32 {
			return int32(modelBFloat.value(modelBFloat.nearest(float64(a))))
		}},
		{"I(F(MATRIX(floate5m2_t, 3, 5)(a)))", func(a, _ int32) int32 {
			return int32(modelE5M2.value(modelE5M2.nearest(float64(a))))
		}},
		{"squared(a)", func(a, _ int32) int32 { return a*a + 1 }},
		{"throughArrays(a, b, v[0] % 2 + 60)", func(a, b int32) int32 { return a - b }},
		{"either(a, b, v[0] != 0)", func(_, b int32) int32 { return b }},
	}
	code := `
#define I MATRIX(int, 3, 5)
#define U MATRIX(uint, 3, 5)
#define F MATRIX(float, 3, 5)
I kept[70];
struct Pair { int tag; I many[70]; };
I squared(I m) {
    for (int i = 0; i < m.length(); i++) m[i] = m[i] * m[i] + 1;
    return m;
}
I either(I a, I b, bool second) {
    if (second) a = b;
    return a;
}
I throughArrays(I a, I b, uint at) {
    Pair pair, copy;
    kept[at] = a;
    pair.tag = 1;
    pair.many = kept;
    pair.many[at + 5] = b;
    copy = pair;
    return copy.many[at] * copy.tag - copy.many[at + 5] + copy.many[at + 8];
}
void main() {
I a, b;
coopMatLoad(a, v, 0, 5, ROWS);
coopMatLoad(b, v, 15, 5, ROWS);
`
	random := rand.New(rand.NewPCG(3, 5))
	words := make([]uint32, elements*(2+len(cases)))
	for i := range 2 * elements {
		words[i] = uint32((1 + random.IntN(1000>>(i/elements*5))) * (1 - 2*random.IntN(2)))
	}
	for i, c := range cases {
		code += fmt.Sprintf("coopMatStore(%s, v, %d, 5, ROWS);\n", c.expression, elements*(2+i))
	}
	got := run(t, matrixShader(t, 4, code+"}"), words)
	for i, c := range cases {
		for e := range elements {
			a, b := int32(words[e]), int32(words[elements+e])
			require.Equal(t, c.want(a, b), int32(got[elements*(2+i)+e]), "%s of %d and %d", c.expression, a, b)
		}
	}
}

func TestMatrixArithmetic(t *testing.T)    { checkMatrixArithmetic(t, wordsOnCPU) }
func TestGPUMatrixArithmetic(t *testing.T) { onEachGPU(t, checkMatrixArithmetic) }

func TestAMatrixIsDealtOutRowByRow(t *testing.T) {
	module := matrixShader(t, 8, `void main() {
    MATRIX(uint, 2, 6) m;
    for (int i = 0; i < m.length(); i++) m[i] = 100 * m.length() + 10 * i + gl_SubgroupInvocationID;
    if (gl_SubgroupID == 0) coopMatStore(m, v, 0, 6, ROWS);
}`)
	assert.Equal(t, []uint32{300, 301, 302, 303, 310, 311, 312, 313, 320, 321, 322, 323},
		wordsOnCPU(t, module, make([]uint32, 12), "--subgroup-size", "4"))
	assert.Equal(t, []uint32{200, 201, 202, 203, 204, 205, 206, 207, 210, 211, 212, 213},
		wordsOnCPU(t, module, make([]uint32, 12), "--subgroup-size", "32"))
}

// The portable IR gives such an array room for the whole matrix.
func TestAnArrayMayBeAsLongAsAMatrix(t *testing.T) {
	module := filepath.Join(testdata, "passes", "cpu", "matrix-length.spvasm")
	for subgroup, length := range map[string]uint32{"1": 6, "4": 2} {
		assert.Equal(t, []uint32{length}, wordsOnCPU(t, module, []uint32{0}, "--subgroup-size", subgroup))
	}
}

func TestAMatrixStrideCountsWhatThePointerPointsTo(t *testing.T) {
	module := matrixShader(t, 8, `shared uvec4 lines[4];
void main() {
    MATRIX(uint, 2, 4) m;
    coopMatLoad(m, v, 0, 4, ROWS);
    coopMatStore(m, lines, 1, 2, ROWS);
    barrier();
    v[gl_LocalInvocationIndex] = lines[3 - gl_LocalInvocationIndex / 4 * 2][gl_LocalInvocationIndex % 4];
}`)
	assert.Equal(t, []uint32{5, 6, 7, 8, 1, 2, 3, 4}, wordsOnCPU(t, module, []uint32{1, 2, 3, 4, 5, 6, 7, 8}))
}

func TestAnUntypedPointerHasItsStrideInBytes(t *testing.T) {
	testtool.Clang(t)
	typed, err := os.ReadFile(filepath.Join(testdata, "passes", "cpu", "matrix-product.spvasm"))
	require.NoError(t, err)
	untyped := strings.NewReplacer(
		"OpExtension", "OpCapability UntypedPointersKHR\nOpExtension \"SPV_KHR_untyped_pointers\"\nOpExtension",
		"OpTypePointer StorageBuffer %float", "OpTypeUntypedPointerKHR StorageBuffer\n%eight = OpConstant %uint 8",
		"OpAccessChain %buf_float", "OpUntypedAccessChainKHR %buf_float %Data",
		"%first %zero %two", "%first %zero %eight", "%product %one %two", "%product %one %eight",
	).Replace(string(typed))
	module := filepath.Join(t.TempDir(), "untyped.spvasm")
	require.NoError(t, os.WriteFile(module, []byte(untyped), 0o600))
	assert.Equal(t, "1.5 3.5 1.5 3.5\n", runOK(t, module, "--buffer", "0:0=f32:1,2,3,4", "--print", "0:0=f32"))
}

func TestAMatrixAccessIsChecked(t *testing.T) {
	testtool.Clang(t)
	for body, want := range map[string]string{
		"coopMatLoad(m, v, 1, 4, ROWS);":       "invocation (7, 0, 0) accesses 4 bytes at offset 64, outside the 64 bytes of buffer 0:0",
		"coopMatStore(m, v, 0, -1, COLUMNS);":  "invocation (1, 0, 0) accesses 4 bytes at offset 17179869180, outside",
		"coopMatStore(m, few, 0, 4, COLUMNS);": "outside the 60 bytes of a Workgroup variable (few)",
		"m[v[0] + 2] = 1;":                     "uses index 2 where there are 2, in a Function variable (m)",
	} {
		module := matrixShader(t, 8, "shared uint few[15];\nvoid main() { MATRIX(uint, 4, 4) m = MATRIX(uint, 4, 4)(0);"+body+"v[0] = m[0]; }")
		status, _, stderr := spv2ir("run", module, "--buffer", "0:0=zero:64")
		assert.Equal(t, exitInvalid, status, body)
		assert.Contains(t, stderr, want)
	}
}

func TestAMatrixThatCannotBeSpreadIsRefused(t *testing.T) {
	const store = "void main() { coopMatStore(M(v[0]) + M(v[1]), v, 0, 4, ROWS); }"
	for _, c := range []struct {
		invocations int
		code, want  string
	}{
		{12, "#define M MATRIX(uint, 4, 4)\n", "12 invocations are no multiple of the subgroup size 8"},
		{8, "#define M MATRIX(uint, 128, 65)\n", "1 to 1024 elements for each invocation, not 128 × 65 for 8 invocations"},
		{8, "#define M coopmat<uint, gl_ScopeDevice, 4, 4, gl_MatrixUseA>\n", "no cooperative matrices of scope Device"},
		{8, "#define M MATRIX(float, 4, 4)\n" + floatMode(roundingModeRTZ, 32), "no OpFAdd on a cooperative matrix under RoundingModeRTZ"},
	} {
		status, _, stderr := spv2ir("--target", "cpu", "--target-env", "spv1.6", matrixShader(t, c.invocations, c.code+store))
		assert.Equal(t, exitUnsupported, status, c.code)
		assert.Contains(t, stderr, c.want)
	}
}
