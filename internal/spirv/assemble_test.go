// Assembly gives the words that it should, and a fault says where it is.

package spirv

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAssembleForms(t *testing.T) {
	for text, want := range map[string][]uint32{
		"OpNop OpReturn;comment":                          {0x10000, 0x100fd},
		"\ufeff%a=OpTypeInt\r\n\t32 ; width\r\n 1":        {0x40015, 1, 32, 1},
		"OpCapability StorageUniform16":                   {0x20011, 4434},
		"OpDecorateStringGOOGLE %1 UserSemantic \"\"":     {0x41600, 1, 5635, 0},
		"OpStore %1 %2 MakePointerAvailable|Aligned 4 %3": {0x6003e, 1, 2, 10, 4, 3},
		`OpExtension "a\"\\;"`:                            {0x3000a, 0x3b5c2261, 0},
		"%a=OpTypeInt\r32 ; width\r1":                     {0x40015, 1, 32, 1},
		"OpExtension \"a\r\nb\"\r\n":                      {0x2000a, 0x620a61},
		"OpExtension \"a\r\n\"\n":                         {0x2000a, 0x0a0d61},
		"%r = OpSpecConstantOp %t CompositeExtract %c 7":  {0x60034, 1, 2, 81, 3, 7},
		`%r = OpUndef !9 -1 1.5 "a" %r`:                   {0x70001, 9, 1, 0xffffffff, 0x3fc00000, 'a', 1},
		"!0x10000 OpNop !0x10000":                         {0x10000, 0x10000, 0x10000},
		"OpUnknown(9999, 2) 5":                            {0x2270f, 5},
	} {
		assert.Equal(t, want, assembled(t, text)[headerWords:], text)
	}
}

func TestLiterals(t *testing.T) {
	for text, want := range map[string][]uint32{
		"Int 16 1: -1": {0xffffffff}, "Int 16 1: 0x8000": {0xffff8000}, "Int 16 0: 0xffff": {0xffff},
		"Int 32 0: 010":                  {8},
		"Int 64 1: -9223372036854775808": {0, 1 << 31}, "Int 96 1: -2": {0xfffffffe, 0xffffffff, 0xffffffff},
		"Int 8 1: 128": nil, "Int 8 1: -129": nil, "Int 8 0: -1": nil, "Int 8 0: 0x100": nil, "Int 32 0: 1.0": nil,
		"Int 32 0: 1_0": nil,
		"Float 32: 0.1": {0x3dcccccd}, "Float 32: -0": {1 << 31}, "Float 32: 0x1p-149": {1},
		"Float 32: 0x1.8p+128": {0x7fc00000},
		"Float 64: -0x1p+1024": {0, 0xfff00000}, "Float 64: 5e-324": {1, 0}, "Float 64: 0.1": {0x9999999a, 0x3fb99999},
		"Float 32: 1e39": nil, "Float 32: inf": nil, "Float 32: 0x10": nil, "Float 32: --1": nil, "Float 24: 1": nil,
		"Float 16: 0.1": {0x2e66}, "Float 16: 1.0009": {0x3c00}, "Float 16: 1e-7": {1}, "Float 16: 65536": nil,
		"Float 16 BFloat16KHR: 0.1":        {0x3dcc},
		"Float 8 Float8E5M2EXT: 0x1p16":    {0x7c},
		"Float 8 Float8E4M3EXT: 448":       {0x7e},
		"Float 8 Float8E4M3EXT: 470":       nil,
		"Float 6 Float6E2M3EXT: -0.125":    {0x21},
		"Float 6 Float6E3M2EXT: 28":        {0x1f},
		"Float 4 Float4E2M1EXT: 2.9":       {4},
		"Float 8 MXInt8EXT: -1":            {0xc0},
		"Float 8 MXInt8EXT: 0.3":           nil,
		"Float 8 Float8UnsignedE8M0EXT: 1": {0x7f},
		"Float 8 Float8UnsignedE8M0EXT: 3": nil,
	} {
		typ, literal, _ := strings.Cut(text, ":")
		words, _, faults := Assemble("%1 = OpType"+typ+" %2 = OpConstant %1"+literal, V1_0)
		if want == nil {
			require.Len(t, faults, 1, text)
			assert.Contains(t, faults[0].Message, "is not a value of the type", text)
			continue
		}
		require.Empty(t, faults, text)
		m, faults := Decode(words)
		require.Empty(t, faults, text)
		assert.Equal(t, want, m.Def(2).Words, text)
	}
}

func TestEveryNarrowFloatHasALiteral(t *testing.T) {
	types := []numberType{{width: 16, float: true}}
	for encoding, width := range map[FPEncoding]uint32{
		FPEncodingBFloat16KHR: 16, FPEncodingFloat8E4M3EXT: 8, FPEncodingFloat8E5M2EXT: 8,
		FPEncodingFloat6E2M3EXT: 6, FPEncodingFloat6E3M2EXT: 6, FPEncodingFloat4E2M1EXT: 4,
	} {
		types = append(types, numberType{width: width, float: true, encoded: true, encoding: encoding})
	}
	for _, typ := range types {
		for value := range uint32(1) << typ.width {
			text := string(typ.spell(nil, []uint32{value}))
			words, ok := typ.parse(nil, text)
			if !ok || words[0] != value {
				t.Fatalf("the %v %#x is spelled %s, which reads as %#x, %v", typ, value, text, words, ok)
			}
		}
	}
}

func TestSource(t *testing.T) {
	words, source, faults := Assemble(`; Version: 1.5
		%text = OpString "two
		lines" %1 = OpTypeVoid
		%4 = OpTypeRuntimeArray
			%1
		!0x10000 !0x10000
		%4000000000 = OpTypeBool`, V1_0)
	require.Empty(t, faults)
	assert.Equal(t, []uint32{Magic, uint32(V1_5), 0, 5, 0}, words[:headerWords])
	assert.Equal(t, &Source{Lines: []uint32{2, 3, 4, 6, 6, 7}, Names: []string{"", "1", "text", "4000000000", "4"}},
		source)
	assert.Equal(t, uint32(V1_3), assembled(t, "OpNop\n; Version: 1.5")[1])
}

func TestAssembleFaults(t *testing.T) {
	const glsl = `%1 = OpExtInstImport "GLSL.std.450"` + "\n"
	for text, want := range map[string]string{
		"OpNop\n  OpFrob %1":                               `2:3 the opcode "OpFrob" is unknown`,
		"OpNop\nfrob":                                      "2:1 found \"frob\"; want an instruction",
		"OpNop\n%1 = 3":                                    "2:1 \"%1\" = must be followed by an opcode",
		"OpTypeVoid":                                       "1:1 OpTypeVoid has a result",
		"%1 = OpReturn":                                    "1:1 OpReturn has no result",
		"%1 = OpTypeInt 32\nOpNop":                         "1:6 OpTypeInt ends before its Signedness operand",
		`OpName %1 "é" 3`:                                  "1:15 OpName has an operand too many",
		"OpBranch 1":                                       "1:10 found \"1\"; the Target Label operand",
		"OpBranch %a,":                                     `1:10 "%a," is not an id`,
		"OpCapability shader":                              `1:14 "shader" is not a known Capability`,
		"OpCapability Shader|Kernel":                       "1:14 found \"Shader|Kernel\"; Capability is not a mask",
		"OpStore %1 %2 Volatile|Odd":                       `1:15 "Odd" is not a known MemoryAccess`,
		"OpName %1 main":                                   "1:11 found \"main\"; want a string",
		"OpName %1 \"a\nOpName %2 \"b c\"":                 "1:11 this string lacks its closing quote",
		"OpBranch !x":                                      `1:10 "!x" is not a raw word`,
		"%2 = OpConstant %1 3":                             "1:6 the type of OpConstant",
		"OpSwitch %1 %2 0 %2":                              "1:1 the selector of OpSwitch",
		"%2 = OpSpecConstantOp %1 Load %3":                 `1:26 "Load" is not an operation`,
		"%2 = OpExtInst %3 %1 Sin %4":                      "1:6 the set of OpExtInst",
		glsl + "%2 = OpExtInst %3 %1 sin %4":               `2:22 the extended set has no instruction "sin"`,
		glsl + "%2 = OpExtInst %3 %1 Pow %4":               "2:22 Pow ends before its y operand",
		glsl + "%2 = OpExtInst %3 %1 Sin %4 %4":            "2:29 Sin has an operand too many",
		"OpUnknown(9999, 3) 5":                             "1:1 OpUnknown states 3 words",
		"%1 = OpTypeInt x 0 %2 = OpConstant %1 3":          `1:16 "x" is not a value`,
		`%1 = OpExtInstImport "X" %2 = OpExtInst %3 %1 Y`:  `1:6 the extended instruction set "X" is unknown`,
		"%1 = OpTypeStruct" + strings.Repeat(" %2", 1<<16): "1:6 OpTypeStruct has 65538 words",

		"; nothing\n": "1:1 the file has no instructions",
		"#version 450\n/*\nOpNop\n*/ void main() {}": "1:1 this looks like GLSL source",
		"[numthreads(1, 1, 1)]\nvoid main() {}":      "1:1 this looks like HLSL source",
		"__kernel void f() {}":                       "1:1 this looks like OpenCL C source",
		"%1 = add i32 1, 2":                          "1:1 not SPIR-V: it",
		"\x7fELF\x00\nOpNop":                         "1:1 not SPIR-V: it",
	} {
		words, _, faults := Assemble(text, V1_0)
		assert.Nil(t, words, want)
		require.Len(t, faults, 1, want)
		assert.Contains(t, fmt.Sprintf("^%d:%d %s", faults[0].Line, faults[0].Column, faults[0].Message), "^"+want)
	}
}

func TestAssembleGoesOnAfterAFault(t *testing.T) {
	_, _, faults := Assemble("OpFrob 1 2\nOpNop\nOpBranch 1\n", V1_0)
	assert.Len(t, faults, 2)
	_, _, faults = Assemble(strings.Repeat("OpFrob\n", 2*maxFaults), V1_0)
	assert.Len(t, faults, maxFaults)
}

func TestAppendInstIsSafeForATerminal(t *testing.T) {
	m := decoded(t, "%1 = OpString \"a\n\x1b[31m\u202e\"")
	got := m.AppendInst([]byte("> "), m.Def(1), func(ID) string { return "%file" })
	assert.Equal(t, `> %file = OpString "a\n\x1b[31m\u202e"`, string(got))
}
