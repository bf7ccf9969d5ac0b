package typed

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

const constants = `
OpDecorate %byte SpecId 0
OpDecorate %wide SpecId 1
OpDecorate %tunable SpecId 2
%bool = OpTypeBool
%i8 = OpTypeInt 8 1
%i32 = OpTypeInt 32 1
%i64 = OpTypeInt 64 1
%i72 = OpTypeInt 72 0
%f16 = OpTypeFloat 16
%f32 = OpTypeFloat 32
%v2 = OpTypeVector %i32 2
%b2 = OpTypeVector %bool 2
%true = OpConstantTrue %bool
%zero = OpConstantNull %i32
%three = OpConstant %i32 3
%minus7 = OpConstant %i32 -7
%forty = OpConstant %i32 40
%byte = OpSpecConstant %i8 -2
%wide = OpSpecConstant %i72 0
%tunable = OpSpecConstant %f16 1
%tiny = OpConstant %f32 0x1p-15
%real = OpConstant %f32 -7.5
%two = OpConstant %f32 2
%pair = OpConstantComposite %v2 %three %minus7
%nulls = OpConstantNull %v2
%negative = OpSpecConstantOp %b2 SLessThan %pair %nulls
`

// define builds a module, and returns it with its last result.
func define(t *testing.T, text string, overrides map[uint32]string) (*Module, ID) {
	words, _, faults := spirv.Assemble(text, spirv.Latest)
	require.Empty(t, faults)
	decoded, faults := spirv.Decode(words)
	require.Empty(t, faults)
	m := new(Module)
	m.Reset(decoded, overrides)
	for i := range m.Insts {
		m.Define(&m.Insts[i])
	}
	return m, m.Insts[len(m.Insts)-1].ID
}

func spell(c *Constant) string {
	value, isFloat := c.Float()
	switch {
	case c.Form == Symbolic:
		return "symbolic"
	case c.Type.IsVector():
		return spell(c.Elem(0)) + " " + spell(c.Elem(1))
	case isFloat:
		return fmt.Sprint(value)
	case c.Type.IsBool():
		return fmt.Sprint(c.Bits != 0)
	}
	return fmt.Sprint(c.Signed())
}

func TestFolding(t *testing.T) {
	for operation, want := range map[string]string{
		"%i32 SDiv %minus7 %three":                "-2",
		"%i32 SRem %minus7 %three":                "-1",
		"%i32 SMod %minus7 %three":                "2",
		"%i32 SMod %three %minus7":                "-4",
		"%i32 UDiv %minus7 %three":                "1431655763",
		"%i32 UDiv %three %zero":                  "3",
		"%i32 ShiftLeftLogical %three %forty":     "768",
		"%i32 ShiftRightArithmetic %minus7 %byte": "-1",
		"%i32 ShiftRightLogical %minus7 %three":   "536870911",
		"%i32 SConvert %byte":                     "-2",
		"%i32 UConvert %byte":                     "254",
		"%bool ULessThan %minus7 %three":          "false",
		"%bool SLessThan %minus7 %three":          "true",
		"%bool LogicalNot %true":                  "false",
		"%v2 IMul %pair %pair":                    "9 49",
		"%v2 Select %negative %nulls %pair":       "3 0",
		"%v2 Select %true %pair %nulls":           "3 -7",
		"%v2 VectorShuffle %nulls %pair 3 0":      "-7 0",
		"%v2 CompositeInsert %forty %nulls 1":     "0 40",
		"%i32 CompositeExtract %pair 1":           "-7",
		"%i64 Bitcast %pair":                      "-30064771069",
		"%f32 FMod %real %two":                    "0.5",
		"%f32 FRem %real %two":                    "-1.5",
		"%i32 ConvertFToS %real":                  "-7",
		"%f32 QuantizeToF16 %tiny":                "0",
		"%f16 FConvert %tiny":                     "3.0517578125e-05",
		"%i32 CompositeExtract %pair 2":           "symbolic",
		"%i32 FAdd %real %two":                    "symbolic",
	} {
		m, id := define(t, constants+"%x = OpSpecConstantOp "+operation, nil)
		assert.Equal(t, want, spell(m.Constant(id)), operation)
	}
}

func TestOverrides(t *testing.T) {
	for text, want := range map[string]string{
		"127": "127", "-128": "-128", "010": "10",
		"255": "", "0x80": "", "256": "", "-129": "", "1.0": "", "": "",
	} {
		m, id := define(t, constants+"%x = OpSpecConstantOp %i32 SConvert %byte", map[uint32]string{0: text})
		if want == "" {
			assert.ErrorContains(t, m.SpecError, "constant 0 is int8", text)
		} else {
			assert.Equal(t, want, spell(m.Constant(id)), text)
		}
	}
	for text, want := range map[string]string{"0.1": "0.0999755859375", "0x1p0": "1", "-inf": "-Inf", "3": "3"} {
		m, id := define(t, constants+"%x = OpSpecConstantOp %f32 FConvert %tunable", map[uint32]string{2: text})
		assert.Equal(t, want, spell(m.Constant(id)), text)
	}
	declarations, _, _ := strings.Cut(constants, "%tunable = ")
	m, id := define(t, declarations, map[uint32]string{1: "0xab0000000100000002"})
	assert.Equal(t, []uint32{2, 1, 0xab}, m.Constant(id).Words)
}

func TestEveryHalfSurvivesARoundTrip(t *testing.T) {
	for bits := range uint16(halfInfinity) {
		value, next := halfValue(bits), halfValue(bits+1)
		require.Equal(t, bits, halfBits(value))
		require.Equal(t, bits|halfSign, halfBits(math.Copysign(value, -1)))
		if !math.IsInf(next, 0) {
			require.Equal(t, bits+bits&1, halfBits((value+next)/2), "a tie goes to the even neighbour")
		}
	}
}
