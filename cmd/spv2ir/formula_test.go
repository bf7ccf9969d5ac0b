package main

// The extended instructions that lowering spells out as formulas are run on the host, and compared with known values.

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// formulaCases are "instruction operands = result". A value is a type, a colon and its scalars; a matrix
// has slashes between columns, and a struct a plus between members.
var formulaCases = []string{
	"%glsl FSign f32:-3,0,2 = f32:-1,0,1",
	"%glsl SSign i32:-7,0,9 = i32:-1,0,1",
	"%glsl SAbs i32:-7,-2147483648 = i32:7,-2147483648",
	"%glsl Round f32:0.5,1.5,-2.6 = f32:0,2,-3",
	"%glsl Fract f32:-0.25,3.5 = f32:0.75,0.5",
	"%glsl Degrees f32:3.14159265 = f32:180",
	"%glsl Asinh f32:-2,0,1e30 = f32:-1.4436355,0,69.7707",
	"%glsl Acosh f32:1,2,1e30 = f32:0,1.3169579,69.7707",
	"%glsl Atanh f32:0.5 = f32:0.5493061",
	"%glsl Atan2 f32:1,1,-1,-2 f32:2,-1,-1,0 = f32:0.4636476,2.3561945,-2.3561945,-1.5707963",
	"%glsl Atan2 f32:0,0,inf f32:1,-1,inf = f32:0,3.1415927,0.7853982",
	"%glsl ModfStruct f32:-2.75,inf = f32:-0.75,0+f32:-2,inf",
	"%glsl FrexpStruct f32:12,0 = f32:0.75,0+i32:4,0",
	"%glsl Ldexp f32:3,3 i64:2,-1099511627776 = f32:12,0",
	"%glsl NClamp f32:nan,5 f32:1,1 f32:2,2 = f32:1,2",
	"%glsl NMin f32:nan,1 f32:2,nan = f32:2,1",
	"%glsl FMix f32:2 f32:6 f32:0.25 = f32:3",
	"%glsl Step f32:1,1 f32:0.5,1 = f32:0,1",
	"%glsl SmoothStep f32:1,1 f32:5,5 f32:2,9 = f32:0.15625,1",
	"%glsl PackSnorm4x8 f32:1,-2,0.25,nan = i32:0x8120817f",
	"%glsl PackUnorm2x16 f32:2,0.25 = i32:0x4000ffff",
	"%glsl UnpackSnorm2x16 i32:0x7fff8000 = f32:-1,1",
	"%glsl UnpackUnorm4x8 i32:0xff003300 = f32:0,0.2,0,1",
	"%glsl Distance f32:4,6 f32:1,2 = f32:5",
	"%glsl Normalize f32:-3 = f32:-1",
	"%glsl Cross f32:1,2,3 f32:4,5,7 = f32:-1,5,-3",
	"%glsl FaceForward f32:1,2 f32:1,0 f32:1,0 = f32:-1,-2",
	"%glsl Reflect f32:1,-1 f32:0,1 = f32:1,1",
	"%glsl Refract f32:0.6,-0.8 f32:0,1 f32:0.5 = f32:0.3,-0.9539392",
	"%glsl Refract f32:0.6,-0.8 f32:0,1 f32:2 = f32:0,0",
	"%glsl Determinant f32:2,0,1,3/1,4,0,2/0,1,5,1/3,2,1,0 = f32:-193",
	"%glsl MatrixInverse f32:1,2/3,4 = f32:-2,1/1.5,-0.5",
	"%glsl MatrixInverse f32:1,2,3/0,1,4/5,6,0 = f32:-24,18,5/20,-15,-4/-5,4,1",
	"%glsl FindILsb i32:0,12 = i32:-1,2",
	"%glsl FindUMsb i32:0,12,-1 = i32:-1,3,31",
	"%glsl FindSMsb i32:0,12,-1,-12 = i32:-1,3,-1,3",

	"%trinary FMid3AMD f32:1,5,3 f32:2,4,9 f32:3,6,1 = f32:2,5,3",
	"%trinary UMax3AMD i32:1 i32:-1 i32:3 = i32:-1",
	"%trinary SMin3AMD i32:1 i32:3 i32:-1 = i32:-1",
	"%gcn CubeFaceIndexAMD f32:1,-4,2 = f32:3",
	"%gcn CubeFaceCoordAMD f32:1,-4,2 = f32:0.625,0.25",
	"%gcn CubeFaceCoordAMD f32:4,1,2 = f32:0.25,0.375",
	"%gcn CubeFaceCoordAMD f32:1,2,-4 = f32:0.375,0.25",

	"%ocl round f32:0.5,-2.5 = f32:1,-3",
	"%ocl rint f32:0.5,-2.5 = f32:0,-2",
	"%ocl sign f32:nan,-4,0 = f32:0,-1,0",
	"%ocl mix f32:2 f32:6 f32:0.25 = f32:3",
	"%ocl s_abs_diff i8:-128,5 i8:127,9 = i8:255,4",
	"%ocl u_abs_diff i8:200,5 i8:100,9 = i8:100,4",
	"%ocl s_hadd i8:127,-3 i8:126,0 = i8:126,-2",
	"%ocl u_rhadd i8:255,3 i8:254,0 = i8:255,2",
	"%ocl s_add_sat i8:100 i8:100 = i8:127",
	"%ocl u_clamp i8:200 i8:1 i8:100 = i8:100",
	"%ocl clz i32:0,1 = i32:32,31",
	"%ocl rotate i8:0x81,0x81 i8:1,12 = i8:0x03,0x18",
	"%ocl s_upsample i32:-2 i32:-1 = i64:-4294967297",
	"%ocl s_mul_hi i64:-1 i64:2 = i64:-1",
	"%ocl u_mad_hi i64:-1 i64:2 i64:5 = i64:6",
	"%ocl fmod f32:-7 f32:4 = f32:-3",
	"%ocl s_mad24 i32:-3 i32:4 i32:5 = i32:-7",
	"%ocl bitselect i32:0xff00 i32:0x0ff0 i32:0x3c3c = i32:0xcf30",
	"%ocl select f32:1 f32:2 i32:1 = f32:2",
	"%ocl select f32:1,1 f32:2,2 i32:1,-1 = f32:1,2",
	"%ocl shuffle f32:1,2,3,4 i32:7,4 = f32:4,1",
	"%ocl shuffle2 f32:1,2 f32:3,4 i32:3,0,6,5 = f32:4,1,3,2",

	"OpIMul32x16INTEL i32:3 i32:0x1ffff = i32:-3",
	"OpUMul32x16INTEL i32:3 i32:0x1ffff = i32:196605",
	"OpIAverageRoundedINTEL i32:-3 i32:0 = i32:-1",
	"OpUSubSatINTEL i32:3 i32:4 = i32:0",
}

const formulaHeader = `OpCapability Addresses
OpCapability Kernel
OpCapability Matrix
OpCapability Int8
OpCapability Int64
OpCapability IntegerFunctions2INTEL
OpExtension "SPV_INTEL_shader_integer_functions2"
OpExtension "SPV_AMD_shader_trinary_minmax"
OpExtension "SPV_AMD_gcn_shader"
%glsl = OpExtInstImport "GLSL.std.450"
%ocl = OpExtInstImport "OpenCL.std"
%trinary = OpExtInstImport "SPV_AMD_shader_trinary_minmax"
%gcn = OpExtInstImport "SPV_AMD_gcn_shader"
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %compute "compute"
%void = OpTypeVoid
%i8 = OpTypeInt 8 0
%i32 = OpTypeInt 32 0
%i64 = OpTypeInt 64 0
%f32 = OpTypeFloat 32
%word_p = OpTypePointer CrossWorkgroup %i64
%signature = OpTypeFunction %void %word_p
`

// formulaModule builds a kernel that stores each scalar of each result in a word of its buffer.
type formulaModule struct {
	t             *testing.T
	globals, code strings.Builder
	declared      map[string]string
	wants         []formulaScalar
}

type formulaScalar struct {
	formula, kind string
	bits          uint64
}

func (m *formulaModule) declare(definition string) string {
	if m.declared[definition] == "" {
		m.declared[definition] = "%g" + strconv.Itoa(len(m.declared))
		fmt.Fprintf(&m.globals, "%s = %s\n", m.declared[definition], definition)
	}
	return m.declared[definition]
}

func (m *formulaModule) emit(format string, args ...any) string {
	id := "%v" + strconv.Itoa(m.code.Len())
	fmt.Fprintln(&m.code, id, "=", fmt.Sprintf(format, args...))
	return id
}

func (m *formulaModule) bits(value string) (kind string, bits uint64) {
	kind, text, _ := strings.Cut(value, ":")
	if kind == "f32" {
		f, err := strconv.ParseFloat(text, 32)
		require.NoError(m.t, err)
		return kind, uint64(math.Float32bits(float32(f)))
	}
	n, err := strconv.ParseInt(text, 0, 64)
	require.NoError(m.t, err)
	width, _ := strconv.Atoi(kind[1:])
	return kind, uint64(n) & (1<<width - 1)
}

// splitFormulaValue returns the parts of a composite value, and the opcode of its type.
func splitFormulaValue(value string) (parts []string, op string) {
	if strings.Contains(value, "+") {
		return strings.Split(value, "+"), "OpTypeStruct"
	}
	kind, text, _ := strings.Cut(value, ":")
	for _, level := range [][2]string{{"/", "OpTypeMatrix"}, {",", "OpTypeVector"}} {
		if strings.Contains(text, level[0]) {
			return strings.Fields(kind + ":" + strings.ReplaceAll(text, level[0], " "+kind+":")), level[1]
		}
	}
	return nil, ""
}

func (m *formulaModule) typeOf(value string) string {
	parts, op := splitFormulaValue(value)
	switch op {
	case "":
		return "%" + strings.Split(value, ":")[0]
	case "OpTypeStruct":
		return m.declare(op + " " + m.typeOf(parts[0]) + " " + m.typeOf(parts[1]))
	default:
		return m.declare(fmt.Sprint(op, " ", m.typeOf(parts[0]), " ", len(parts)))
	}
}

func (m *formulaModule) constant(value string) string {
	parts, _ := splitFormulaValue(value)
	if parts == nil {
		kind, bits := m.bits(value)
		if kind == "f32" {
			return m.declare(fmt.Sprintf("OpConstant %%f32 !%d", bits))
		}
		return m.declare(fmt.Sprintf("OpConstant %%%s %d", kind, bits))
	}
	for i := range parts {
		parts[i] = m.constant(parts[i])
	}
	return m.declare("OpConstantComposite " + m.typeOf(value) + " " + strings.Join(parts, " "))
}

func (m *formulaModule) expect(formula, id, value string) {
	parts, _ := splitFormulaValue(value)
	for i, part := range parts {
		m.expect(formula, m.emit("OpCompositeExtract %s %s %d", m.typeOf(part), id, i), part)
	}
	if parts != nil {
		return
	}
	kind, bits := m.bits(value)
	if kind == "f32" {
		id = m.emit("OpBitcast %%i32 %s", id)
	}
	if kind != "i64" {
		id = m.emit("OpUConvert %%i64 %s", id)
	}
	slot := m.emit("OpPtrAccessChain %%word_p %%out %s", m.constant("i64:"+strconv.Itoa(len(m.wants))))
	fmt.Fprintf(&m.code, "OpStore %s %s\n", slot, id)
	m.wants = append(m.wants, formulaScalar{formula, kind, bits})
}

func TestFormulasComputeTheirFunctions(t *testing.T) {
	m := formulaModule{t: t, declared: map[string]string{}}
	for _, formula := range formulaCases {
		instruction, result, _ := strings.Cut(formula, " = ")
		words := strings.Fields(instruction)
		for i, word := range words {
			if strings.Contains(word, ":") {
				words[i] = m.constant(word)
			}
		}
		if words[0][0] == '%' {
			words = append([]string{"OpExtInst"}, words...)
		}
		m.expect(formula, m.emit("%s %s %s", words[0], m.typeOf(result), strings.Join(words[1:], " ")), result)
	}
	source := formulaHeader + m.globals.String() + "%compute = OpFunction %void None %signature\n" +
		"%out = OpFunctionParameter %word_p\n%entry = OpLabel\n" + m.code.String() + "OpReturn\nOpFunctionEnd\n"
	for i, got := range runKernel(t, source, make([]uint64, len(m.wants))) {
		want := m.wants[i]
		if want.kind != "f32" {
			assert.Equal(t, want.bits, got, want.formula)
		} else if want.bits != got {
			f := float64(math.Float32frombits(uint32(want.bits)))
			assert.InDelta(t, f, math.Float32frombits(uint32(got)), 1e-6*min(max(math.Abs(f), 1), 1e3), want.formula)
		}
	}
}
