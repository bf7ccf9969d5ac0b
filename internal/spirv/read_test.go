// The reader takes what fits the grammar, and names what does not.

package spirv

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assembled(t testing.TB, text string) []uint32 {
	t.Helper()
	words, _, faults := Assemble(text, V1_3)
	require.Empty(t, faults)
	return words
}

func encoded(order binary.AppendByteOrder, words []uint32) (data []byte) {
	for _, word := range words {
		data = order.AppendUint32(data, word)
	}
	return data
}

func decoded(t testing.TB, text string) *Module {
	t.Helper()
	m, faults := Decode(assembled(t, text))
	require.Empty(t, faults)
	return m
}

const sample = `OpCapability Shader
%1 = OpExtInstImport "GLSL.std.450"
OpName %2 "naïve"
%2 = OpTypeFloat 64
%3 = OpConstant %2 -1.5
%4 = OpExtInst %2 %1 Sqrt %3
`

func TestReadEitherByteOrder(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		data := encoded(order, assembled(t, sample))
		assert.True(t, IsBinary(data))
		m, faults := new(Reader).Read(data)
		require.Empty(t, faults)
		assert.Equal(t, "; SPIR-V\n; Version: 1.3\n; Generator: 0; 0\n; Bound: 5\n; Schema: 0\n"+sample,
			m.Disassemble())
		assert.Equal(t, []Kind{KindLiteralContextDependentNumber, KindContinued}, m.Kinds(m.Def(3)))
		assert.Equal(t, SetGLSL, m.Def(4).Set)
	}
}

func TestReadFaults(t *testing.T) {
	module := func(text string) []byte { return encoded(binary.LittleEndian, assembled(t, text)) }
	whole := module(sample)
	for _, c := range []struct {
		data   []byte
		offset int
		want   string
	}{
		{nil, 0, "the file is empty"},
		{[]byte("\x7fELF"), 0, "the magic number"},
		{whole[:12], 0, "the header alone"},
		{whole[:22], 20, "not a whole number of words"},
		{whole[:24], 20, "has 2 words, and 1 remain"},
		{module("!0"), 20, "word count of 0"},
		{module("OpNop !0x1fff0"), 24, "opcode 65520 is unknown"},
		{module("!0x20000 7"), 20, "OpNop has 2 words"},
		{module("!0x10013"), 20, "OpTypeVoid ends before its result"},
		{module("%1 = OpTypeInt !32"), 20, "ends before its Signedness"},
		{module("OpBranch !0"), 20, "ids start at 1"},
		{module("OpExtension !0x61616161"), 20, "no terminating zero"},
		{module("OpCapability !60000"), 20, "Capability 60000, which is unknown"},
		{module("OpStore %1 %2 !0x40000000"), 20, "MemoryAccess 1073741824"},
		{module("OpStore %1 %2 !2"), 20, "OpStore ends before"},
		{module("%1 = OpTypeInt 64 0 %2 = OpConstant %1 !1"), 36, "within a 64-bit literal"},
		{module("%1 = OpTypeBool %2 = OpConstant %1 !1"), 28, "integer or float scalar"},
		{module("OpSwitch %1 %2 !1 %2"), 20, "the selector"},
		{module("%2 = OpSpecConstantOp %1 !61 %3"), 20, "opcode 61 is not an operation"},
		{module(`!0x3000b %1 "no"`), 20, `set "no" is unknown`},
		{module("%2 = OpExtInst %1 %1 !1"), 20, "earlier OpExtInstImport"},
		{module(`%1 = OpExtInstImport "OpenCL.std" %2 = OpExtInst %3 %1 !999`), 40, "no instruction 999"},
	} {
		m, faults := new(Reader).Read(c.data)
		assert.Nil(t, m, c.want)
		require.Len(t, faults, 1, c.want)
		assert.Contains(t, faults[0].Message, c.want)
		assert.Equal(t, c.offset, faults[0].Offset, c.want)
	}
}

func TestReadGoesOnAfterAFault(t *testing.T) {
	_, faults := Decode(assembled(t, "OpCapability !60000 OpNop OpBranch !0"))
	assert.Len(t, faults, 2)
}

func TestDebugInstructionsAreMarkedNotRefused(t *testing.T) {
	m := decoded(t, `%1 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
		%2 = OpExtInst %9 %1 DebugNoScope %1
		%3 = OpExtInst %9 %1 20000 %1
		%4 = OpExtInst %9 %1 !35`)
	assert.False(t, m.Def(2).Malformed, "a later revision may append operands")
	assert.False(t, m.Def(3).Malformed, "a later revision may add instructions")
	assert.True(t, m.Def(4).Malformed, "DebugSource needs a file")
}

func TestHugeIDsCostNoMemory(t *testing.T) {
	words := assembled(t, "!0x20013 4000000000 %1 = OpTypeFunction !4000000000")
	words[3] = 1<<32 - 1
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m, faults := Decode(words)
	runtime.ReadMemStats(&after)
	require.Empty(t, faults)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
	void := m.Def(m.Def(1).Arg(0))
	assert.Equal(t, OpTypeVoid, void.Op)
	assert.Equal(t, uint32(4000000000), m.Number(void.ID))
}

func TestReadLeavesItsInputAlone(t *testing.T) {
	const opTypeVoid, hugeID = 2<<16 | 19, 1 << 30
	module, err := binary.Append(nil, binary.LittleEndian, []uint32{Magic, uint32(V1_0), 0, hugeID + 1, 0, opTypeVoid, hugeID})
	require.NoError(t, err)
	for misalignment := range 2 {
		data := append(make([]byte, misalignment), module...)[misalignment:]
		m, faults := new(Reader).Read(data)
		require.Empty(t, faults)
		assert.Equal(t, uint32(hugeID), m.Number(m.Insts[0].ID))
		assert.Equal(t, module, data)
	}
}

func TestCoresDecodeAsOneDoes(t *testing.T) {
	var source strings.Builder
	source.WriteString(`%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
		%long = OpTypeInt 64 0 %fn = OpTypeFunction %long %f = OpFunction %long None %fn`)
	for i := range instsPerWorker * 2 / 3 {
		fmt.Fprintf(&source, ` %%b%[1]d = OpLabel %%v%[1]d = OpLoad %%long %%f Aligned 8
			%%d%[1]d = OpExtInst %%long %%debug DebugNoLine OpSwitch %%v%[1]d %%b0 7 %%b0`, i)
	}
	words, _, faults := Assemble(source.String(), Latest)
	require.Empty(t, faults)
	random := rand.New(rand.NewPCG(1, 2))
	for edit := range 30 {
		edited := slices.Clone(words)
		at := len(words)/2 + random.IntN(len(words)/2)
		if edit > 0 && edited[at]>>16 == 0 { // an operand, which gets a number that is no id, or too large for one
			edited[at] = [...]uint32{0, 1 << 29, 103}[edit%3]
		}
		data, err := binary.Append(nil, binary.LittleEndian, edited)
		require.NoError(t, err)
		want, wantFaults := (&Reader{Cores: 1}).Read(data)
		got, gotFaults := (&Reader{Cores: 3}).Read(data)
		assert.Equal(t, wantFaults, gotFaults)
		assert.True(t, reflect.DeepEqual(want, got), "edit %d", edit)
	}
}

func TestOpFamilies(t *testing.T) {
	for op, want := range map[Op][3]bool{
		OpTypeInt: {true, false, false}, OpConstantNull: {false, true, false}, OpSpecConstantOp: {false, true, true},
		OpTypeForwardPointer: {}, OpConstantCompositeContinuedINTEL: {}, OpUndef: {}, OpNone: {},
	} {
		assert.Equal(t, want, [3]bool{op.IsType(), op.IsConstant(), op.IsSpecConstant()}, "%v", op)
	}
}

// libclc returns the largest real module that is commonly installed.
func libclc(b *testing.B) []byte {
	data, err := os.ReadFile("/usr/lib/clc/spirv64-mesa3d-.spv")
	if err != nil {
		b.Skip("skipped: libclc's SPIR-V library is not installed")
	}
	return data
}

func BenchmarkRead(b *testing.B) {
	data := libclc(b)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, faults := new(Reader).Read(data); faults != nil {
			b.Fatal(faults)
		}
	}
}

func BenchmarkAssemble(b *testing.B) {
	m, _ := new(Reader).Read(libclc(b))
	text := m.Disassemble()
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		assembled(b, text)
	}
}
