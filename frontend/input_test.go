// Every form of a module gives what its binary gives, and what is no module is named for what it is.

package frontend_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

func exampleText(t testing.TB, name string) string {
	text, err := os.ReadFile("../testdata/examples/" + name + ".spvasm")
	require.NoError(t, err)
	return string(text)
}

func binaryOf(t testing.TB, text string) []byte {
	words, _, faults := spirv.Assemble(text, spirv.V1_3)
	require.Empty(t, faults)
	module, err := binary.Append(nil, binary.LittleEndian, words)
	require.NoError(t, err)
	return module
}

// spelt prints a module as little-endian numbers of some size, four to a line.
func spelt(module []byte, size int, format string) string {
	var text strings.Builder
	for i := 0; i < len(module); i += size {
		value := uint32(module[i])
		if size == 4 {
			value = binary.LittleEndian.Uint32(module[i:])
		}
		fmt.Fprintf(&text, format, value)
		if i/size%4 == 3 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func asUTF16(text string) []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return encoded
}

func dumpsOf(module []byte, assembly string) map[string]string {
	words, octets := spelt(module, 4, "0x%08x,"), spelt(module, 1, "0x%02x, ")
	return map[string]string{
		"words":          words,
		"short words":    spelt(module, 4, "%#x "),
		"capital words":  spelt(module, 4, "0X%08X "),
		"x words":        spelt(module, 4, "x%08x "),
		"bare words":     spelt(module, 4, " %08x"),
		"bytes":          octets,
		"bare bytes":     spelt(module, 1, "%02x,"),
		"escaped bytes":  spelt(module, 1, `\x%02x`),
		"joined":         hex.EncodeToString(module),
		"joined in rows": spelt(module, 1, "%02x"),
		"glslang -x":     "\t// 1116.6.0\n" + words,
		"glslang --vn":   "\t// 1116.6.0\n\t #pragma once\nconst uint32_t scale[] = {\n" + words + "};\n",
		"glslc -mfmt=c":  "{" + strings.TrimRight(words, ",\n") + "}\n",
		"xxd -i":         "unsigned char a_spv[] = {\n" + octets + "};\nunsigned int a_spv_len = 812;\n",
		"dxc -Fh": "#if 0\n" + assembly + "OpSource HLSL 600 \"\n#ifdef A\n/* {0x07230203, 1}\n#else\n#endif\n\"\n" +
			"#endif\n\nconst unsigned char g_main[] = {\n" + octets + "};\n",
		"decimal bytes": "const BYTE g_main[] =\n{\n" + spelt(module, 1, "%4d,") + "};",
		"C++": "#ifndef A_H\n#define A_H\n#include <array>\nconst char *url = \"a/*b\\\"{\";\n" +
			"const uint32_t magic[1] = {0x07230203}, table[] = {1, 2, 3, 4, 5};\n" +
			"/* old: {0x07230203, 1} */\nconstexpr std::array<uint32_t, 203> code{{\n" +
			spelt(module, 4, "0x%08xu, /* a word */") + "// the end }\n}};\n#endif\n",
		"the other branch": "#if 0\nint a[] = {0x07230203, 1};\n#else\nint a[] = {" + words + "};\n#endif",
		"a macro":          "#define CODE { \\\n" + strings.ReplaceAll(words, "\n", " \\\n") + "}\n",
		"Rust":             "pub const CODE: [u32; 203] = [" + spelt(module, 4, "%du32, ") + "];",
	}
}

func TestADumpGivesWhatItsBinaryGives(t *testing.T) {
	assembly := exampleText(t, "scale")
	module := binaryOf(t, assembly)
	want := printed(t.Context(), module)
	require.Contains(t, want, "@main")
	swapped := slices.Clone(module)
	for word := range slices.Chunk(swapped, 4) {
		slices.Reverse(word)
	}
	for _, ordered := range [][]byte{module, swapped} {
		for name, text := range dumpsOf(ordered, assembly) {
			windows := strings.ReplaceAll(text, "\n", "\r\n")
			for _, saved := range [][]byte{[]byte(text), []byte("\ufeff" + windows), asUTF16(windows)} {
				assert.Equal(t, want, printed(t.Context(), saved), name)
			}
		}
	}
}

func TestADiagnosticPointsAtTheInstructionsFirstNumber(t *testing.T) {
	module := binaryOf(t, exampleText(t, "faults"))
	unknownOpcode := slices.Concat(module[:28], []byte{0xf0, 0xff, 1, 0})
	for _, module := range [][]byte{module, unknownOpcode} {
		want, _ := frontend.Check(t.Context(), module, frontend.Options{})
		require.NotEmpty(t, want.Diagnostics)
		for text, spell := range map[string]func(word []byte) string{
			"/* é */ int a[] = {" + spelt(module, 4, "/* 𝜋 */ 0x%08x,") + "};": func(word []byte) string {
				return spelt(word, 4, "0x%08x,")
			},
			hex.EncodeToString(module): hex.EncodeToString,
		} {
			got, _ := frontend.Check(t.Context(), []byte(text), frontend.Options{})
			require.Len(t, got.Diagnostics, len(want.Diagnostics))
			for i, d := range got.Diagnostics {
				at := d.Location
				assert.Equal(t, want.Diagnostics[i].Location.Offset, at.Offset)
				line := []rune(strings.Split(text, "\n")[at.Line-1])
				assert.Regexp(t, "^"+spell(module[at.Offset:at.Offset+4]), string(line[at.Column-1:]))
			}
		}
	}
}

func TestAssemblyThatQuotesADumpIsAssembly(t *testing.T) {
	text := "; {0x07230203, 1}\n" + strings.Replace(exampleText(t, "scale"), "OpName",
		"OpSourceExtension \"\n{0x07230203, 1} \x1b[0m\nMemoryModel \"\nOpName", 1)
	assert.Contains(t, printed(t.Context(), []byte(text)), "@main")
	result, _ := frontend.Check(t.Context(), []byte(text+"OpFrob"), frontend.Options{})
	require.Len(t, result.Diagnostics, 1)
	assert.Contains(t, result.Diagnostics[0].Message, `"OpFrob" is unknown`)
}

func TestSeveralModulesInOneFileAreRefused(t *testing.T) {
	array := "int a[] = {" + strings.ReplaceAll(spelt(binaryOf(t, exampleText(t, "scale")), 4, "%d,"), "\n", "") + "};\n"
	_, err := frontend.Check(t.Context(), []byte(array+"\n"+array+array), frontend.Options{})
	assert.ErrorIs(t, err, frontend.ErrUnsupported)
	assert.ErrorContains(t, err, "holds 3 modules, the first on line 1 and the next on line 3")
}

func TestWhatIsNoModuleGetsOneMessageWithTheCause(t *testing.T) {
	assembly := exampleText(t, "scale")
	module := binaryOf(t, assembly)
	converted := func(module []byte) string { return string(bytes.ReplaceAll(module, []byte("\n"), []byte("\r\n"))) }
	wholeWords := converted(binaryOf(t, "OpCapability Shader OpSourceExtension \"\n\n\n\n\""))
	require.Zero(t, len(wholeWords)%4)
	const header = "0x07230203, 0x10000, 0, 1, 0,\n"
	for _, c := range []struct{ input, want string }{
		{header + "0x20011, oops", `2:10 found "oops" among the module's numbers; want a 32-bit word`},
		{header + "0x100000000", `2:1 found "0x100000000"`},
		{header + "00020011", `2:1 found "00020011"`},
		{header + "0x20011", "2:1 the file is truncated: an instruction has 2 words"},
		{"{" + header + "#if A\n0x10000,\n#endif\n}", `2:1 found "#"`},
		{"{" + header + "0x10000,\n", "2:1 the file is truncated: the array has no closing }"},
		{"3, 2, 35, 7, 256", `1:14 found "256" among the module's numbers; want a byte`},
		{"03 02 23 07 00 0 01", `1:16 found "0" among the module's numbers; want hex digits in pairs`},
		{"0302230700000", `1:1 found "0302230700000"`},
		{"{" + spelt(module, 1, "%d,") + "0}", fmt.Sprintf("the numbers make %d bytes", len(module)+1)},
		{"0x07230203", "1:1 the file is truncated: it has 4 bytes"},
		{"#if 0\n; SV_Target\n#endif\nconst unsigned char g_main[] = {0x44, 0x58, 0x42, 0x43};", "no array in it"},
		{"00000000: 0302 2307 0000 0100  ..#.....\n00000008: 676c 5f47  gl_G", "hex dump with offsets"},
		{hex.Dump(module), "hex dump with offsets"},
		{"version https://git-lfs.github.com/spec/v1\nsize 812\n", "Git LFS"},

		{strings.ReplaceAll(assembly, "%main", "\x1b[33m%main\x1b[0m"), "5:39 the text has a terminal's colour codes"},
		{"\x1b[34m%1\x1b[0m = \x1b[1mOpTypeVoid", "1:1 the text has a terminal's colour codes"},
		{"// Module Version 10000\n  Capability Shader\n  MemoryModel Logical GLSL450\n  Name 3 \"gl_X\"", "a listing"},
		{"SPIR-V 1.3 module\nMemoryModel(Logical, GLSL450);\nvoid main() { gl_X; }", "a listing"},
		{"119734787 65536 393230 30 0\n2 Capability Addresses\n3 MemoryModel 2 2\n", "a listing"},
		{"OpCapability Shader\nMemoryModel Logical GLSL450", `2:1 found "MemoryModel"`},

		{converted(module), "its line ends were converted"},
		{wholeWords, "its line ends were converted"},
		{hex.EncodeToString([]byte(wholeWords)), "its line ends were converted"},
		{string(binaryOf(t, "OpSourceExtension \"a\r\n\"\n")) + "\x01\x02", "the file is truncated"},
		{"\ufeff" + string(module), "saved as text"},
		{string(asUTF16(string(module))), "saved as text"},
	} {
		result, err := frontend.Check(t.Context(), []byte(c.input), frontend.Options{})
		assert.ErrorIs(t, err, frontend.ErrInvalid, c.want)
		if assert.Len(t, result.Diagnostics, 1, c.want) {
			d := result.Diagnostics[0]
			assert.Contains(t, fmt.Sprintf("%d:%d %s", d.Location.Line, d.Location.Column, d.Message), c.want)
		}
	}
}

func TestAnAssumedVersionIsNamedWhereItMayBeTheCause(t *testing.T) {
	const stated, hint = "; Version: 1.3\n", `SPIR-V 1.6 was assumed; name another in a first line such as "; Version: 1.3"`
	hints := func(text string) (count int) {
		result, _ := frontend.Check(t.Context(), []byte(text), frontend.Options{})
		require.NotEmpty(t, result.Diagnostics)
		for _, d := range result.Diagnostics {
			count += strings.Count(d.Message, hint)
		}
		return count
	}
	unlisted := strings.Replace(exampleText(t, "scale"), stated, "", 1)
	removed := strings.Replace(unlisted, "%Data Block", "%Data BufferBlock", 1)
	assert.Equal(t, 1, hints(unlisted))
	assert.Equal(t, 1, hints(removed))
	assert.Zero(t, hints("; Version: 1.6\n"+removed))
	assert.Zero(t, hints("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450 %1 = OpUndef %2"))

	for _, id := range frontend.StricterWithVersion {
		_, err := checks.FindRules(id)
		assert.NoError(t, err)
	}
}

func TestNoEditOfADumpIsABug(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const marks = "{}[]\"\\/*#\n 0x\xff"
	dumps := dumpsOf(binaryOf(t, "OpCapability Shader"), "")
	for _, text := range slices.Sorted(maps.Values(dumps)) {
		for range 200 {
			edited := []byte(text[:1+random.IntN(len(text))])
			edited[random.IntN(len(edited))] = marks[random.IntN(len(marks))]
			_, err := frontend.Check(t.Context(), edited, frontend.Options{})
			require.NotErrorIs(t, err, frontend.ErrInternal, "%q", edited)
		}
	}
}

func BenchmarkCheckDump(b *testing.B) {
	module, err := os.ReadFile("/usr/lib/clc/spirv64-mesa3d-.spv")
	if err != nil {
		b.Skip("skipped: libclc's SPIR-V library is not installed")
	}
	text := []byte(spelt(module, 4, "0x%08x,"))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err = frontend.Check(b.Context(), text, frontend.Options{})
		require.NoError(b, err)
	}
}
