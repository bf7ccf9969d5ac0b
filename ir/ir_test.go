package ir_test

import (
	"errors"
	"io"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

// everyConstant returns a module that has each kind of constant as an initializer, and how each is spelt.
func everyConstant() (*ir.Module, []string) {
	m := ir.NewModule()
	address := m.NewGlobal("at", ir.I32, ir.GlobalOptions{AddressSpace: 1})
	m.NewGlobal("unknown", m.OpaqueType("opaque"), ir.GlobalOptions{})
	large, number := new(big.Int).Lsh(big.NewInt(1), 64), m.ConstCast(ir.OpPtrToInt, address, ir.I64)
	parts := []ir.Value{m.Int(ir.I8, 1), m.Poison(ir.I32)}
	constants := map[string]ir.Value{
		"i7 -1":                     m.Int(m.IntType(7), 127),
		"i1 true":                   m.Bool(true),
		"i129 18446744073709551616": m.BigInt(m.IntType(129), large),
		"i65 -18446744073709551616": m.BigInt(m.IntType(65), large),
		"float 0x3FB99999A0000000":  m.Float(ir.Float, 0.1),
		"float -0.0":                m.FloatBits(ir.Float, 1<<31),
		"float 0x7FF0000020000000":  m.FloatBits(ir.Float, 0x7f800001),
		"float 0x36A0000000000000":  m.FloatBits(ir.Float, 1),
		"half 0xH2E66":              m.Float(ir.Half, 0.1),
		"half 0xH7C00":              m.Float(ir.Half, 65520),
		"half 65504.0":              m.Float(ir.Half, 65519),
		"half 0xH0001":              m.Float(ir.Half, 0x1.8p-25),
		"bfloat 0xR3DCD":            m.Float(ir.BFloat, 0.1),
		"double 0xFFF0000000000000": m.Float(ir.Double, math.Inf(-1)),
		"<2 x i8> splat (i8 3)":     m.Int(m.VectorType(ir.I8, 2), 3),
		"<2 x i8> zeroinitializer":  m.Int(m.VectorType(ir.I8, 2), 256),
		"ptr null":                  m.Zero(ir.Ptr),
		"<{ i8, i32 }> undef":       m.Undef(m.PackedStructType(ir.I8, ir.I32)),
		`[3 x i8] c"a\22\00"`:       m.Bytes("a\"\x00"),
		"%p <{ i8 1, i32 poison }>": m.Aggregate(m.NamedStructType("p", true, ir.I8, ir.I32), parts...),
	}
	one := m.Int(ir.I64, 1)
	constants["i64 add (i64 ptrtoint (ptr addrspace(1) @at to i64), i64 1)"] = m.ConstBinary(ir.OpAdd, number, one)
	constants["getelementptr inbounds (i8, ptr addrspace(1) @at, i64 1)"] = m.ConstGEP(ir.InBounds, ir.I8, address, one)
	for i, c := range slices.Sorted(maps.Values(constants)) {
		options := ir.GlobalOptions{
			Linkage: ir.Linkage(i % 5), Align: 1 << (i % 3), Constant: i%2 == 0,
			UnnamedAddr: i%3 == 0, ExternallyInitialized: i%4 == 1,
		}
		m.SetOperands(m.NewGlobal("c", m.TypeOf(c), options), c)
	}
	return m, slices.Collect(maps.Keys(constants))
}

func TestConstants(t *testing.T) {
	m, spellings := everyConstant()
	for _, want := range spellings {
		assert.Contains(t, m.String(), " "+want+", align")
	}
	irtest.Verify(t, m)
}

func TestFloatRoundsAsGoDoes(t *testing.T) {
	m := ir.NewModule()
	for x := 1e-46; x < 1e39; x *= 1.37 {
		got, _ := m.FloatValue(m.Float(ir.Float, x))
		require.Equal(t, math.Float64bits(float64(float32(x))), math.Float64bits(got), "%g", x)
	}
}

func TestEqualThingsShareAHandle(t *testing.T) {
	m := ir.NewModule()
	assert.Equal(t, ir.I32, m.IntType(32))
	assert.Equal(t, m.ArrayType(m.PointerType(3), 2), m.ArrayType(m.PointerType(3), 2))
	assert.NotEqual(t, m.NamedStructType("s", false), m.NamedStructType("s", false))
	assert.Equal(t, m.Int(ir.I8, -1), m.BigInt(ir.I8, big.NewInt(255)))
	assert.Equal(t, m.Zero(ir.Float), m.Float(ir.Float, 0))
	assert.Equal(t, m.Tuple(m.MetaString("a"), 0), m.Tuple(m.MetaString("a"), 0))
	assert.NotEqual(t, m.Tuple(m.MetaString("a")), m.Tuple(m.MetaWord("a")))
}

func TestNamesAreUniqueAndEscaped(t *testing.T) {
	b := ir.NewBuilder(ir.NewModule())
	names := []string{
		"x", "x", "x.1", "x.1", "", "0", "-1", "a b\"\n\\\xff", "nul\x00", "nul_", "entry",
		strings.Repeat("n", 2000),
	}
	for _, name := range names {
		b.NewGlobal(name, b.NamedStructType(name, false, ir.I8), ir.GlobalOptions{})
		b.AddNamedMeta("m"+name, b.Tuple(b.MetaString(name)))
	}
	b.Define(b.NewFunction("x", b.FunctionType(ir.Void), ir.External, ir.C), "entry")
	for _, name := range names {
		b.SetName(b.Alloca(ir.I8, 1), name)
	}
	b.Ret(0)
	for _, want := range []string{
		"%x = alloca", "%x.1 = alloca", "%x.1.1 = alloca", `%"0" = alloca`, "%0 = alloca", `@"a b\22\0A\5C\FF" =`,
	} {
		assert.Contains(t, b.String(), want)
	}
	irtest.Verify(t, b.Module)
}

func field(name string, value ir.Meta) ir.Field { return ir.Field{Name: name, Value: value} }

// subprogram returns a new DISubprogram, and gives the module what that needs.
func subprogram(m *ir.Module) ir.Meta {
	number := func(n int64) ir.Meta { return m.MetaValue(m.Int(ir.I32, n)) }
	file := m.Node("DIFile", field("filename", m.MetaString("a.c")), field("directory", m.MetaString("")))
	unit, program := m.NewNode(true), m.NewNode(true)
	m.SetNode(unit, "DICompileUnit", field("language", m.MetaWord("DW_LANG_C")), field("file", file))
	m.SetNode(program, "DISubprogram", field("unit", unit), field("spFlags", m.MetaWord("DISPFlagDefinition")),
		field("type", m.Node("DISubroutineType", field("types", m.Tuple(0)))), field("scope", 0))
	m.AddNamedMeta("llvm.dbg.cu", unit)
	m.SetNamedMeta("llvm.module.flags", m.Tuple(number(2), m.MetaString("Debug Info Version"), number(3)))
	return program
}

func location(m *ir.Module, line int64, scope ir.Meta) ir.Meta {
	return m.Node("DILocation", field("line", m.MetaInt(line)), field("scope", scope))
}

// everyInstruction returns a module whose function f has each kind of instruction.
func everyInstruction() *ir.Module {
	b := ir.NewBuilder(ir.NewModule())
	printf := b.NewFunction("printf", b.VariadicType(ir.I32, ir.Ptr), ir.External, ir.SPIRFunc)
	b.AddAttributes(b.Operands(printf)[0], "nocapture")
	b.AddResultAttributes(printf, "signext")
	b.Attach(printf, "note", b.CommentedTuple("a comment", b.MetaValue(printf)))
	image := b.TargetType("spirv.Image", []ir.Type{ir.Float}, 1, 0, 0, 0, 1, 0)
	function := b.NewFunction("f", b.FunctionType(ir.Void, ir.Ptr, ir.Float, image), ir.Internal, ir.SPIRKernel)
	b.AddAttributes(function, "convergent memory(argmem: readwrite) "+ir.StringAttribute("a b", "\""))
	program := subprogram(b.Module)
	b.Attach(function, "dbg", program)
	p, x, one := b.Operands(function)[0], b.Operands(function)[1], b.Int(ir.I32, 1)
	b.AddAttributes(p, "byval("+b.TypeString(b.ArrayType(ir.I32, 2))+")")
	entry := b.Define(function, "")
	b.Location = location(b.Module, 3, program)

	n := b.Load(ir.I32, p, 4)
	b.SetAtomic(n, ir.Acquire, "workgroup")
	b.AddFlags(n, ir.Volatile|ir.Fast)
	for op, v := range []ir.Value{b.Alloca(ir.I32, 4), n} {
		variable := b.Node("DILocalVariable", field("scope", program))
		b.DebugRecord(ir.OpDbgDeclare+ir.Op(op), v, variable, b.Node("DIExpression"))
	}
	old := b.Extract(b.CmpXchg(p, n, one, ir.AcquireRelease, ir.Monotonic, ""), 0)
	b.Store(old, b.GEP(ir.I8, b.DynamicAlloca(ir.I32, n, 0), n), 1)
	b.AtomicRMW(ir.RMWFAdd, p, b.FNeg(x), ir.Monotonic, "device")
	b.Fence(ir.Release, "")
	everyComputation(b, n, x, p)
	b.AddArgumentAttributes(b.Call(printf, p, n), 1, "noundef")
	b.AddAttributes(b.CallIndirect(b.FunctionType(ir.I32), ir.C, b.InlineAsm("nop\n", "=r", true)), "nounwind")

	done, never, last := b.NewBlock(""), b.NewBlock(""), b.NewBlock("last")
	b.Switch(n, never, one, done, b.Int(ir.I32, 2), done)
	b.SetBlock(never)
	b.Unreachable()
	b.SetBlock(done)
	phi := b.Phi(ir.I32)
	b.CondBr(b.Compare(ir.ULT, phi, one), never, last)
	b.SetBlock(last)
	b.Ret(0)
	b.SetBeforeTerminator(entry)
	sum := b.Binary(ir.OpAdd, n, one)
	b.AddFlags(sum, ir.NoSignedWrap|ir.InBounds)
	b.SetOperands(phi, sum, entry, sum, entry)
	return b.Module
}

// everyComputation takes an i32, a float and a pointer.
func everyComputation(b *ir.Builder, n, x, p ir.Value) {
	for op := ir.OpAdd; op < ir.OpFAdd; op++ {
		b.Binary(op, n, n)
	}
	for op := ir.OpFAdd; op.IsBinary(); op++ {
		b.Binary(op, x, x)
	}
	for i, cast := range []struct {
		from ir.Value
		to   ir.Type
	}{
		{n, ir.I8}, {n, ir.I64}, {n, ir.I64}, {x, ir.Half}, {x, ir.Double}, {x, ir.I8}, {x, ir.I8}, {n, ir.Half},
		{n, ir.Half}, {p, ir.I64}, {n, ir.Ptr}, {n, ir.Float}, {p, b.PointerType(4)},
	} {
		b.Cast(ir.OpTrunc+ir.Op(i), cast.from, cast.to)
	}
	lanes := b.Shuffle(b.Splat(b.VectorType(ir.Float, 2), x), 0, 1, 0, 1)
	b.AddFlags(b.Math("llvm.sqrt", lanes), ir.Fast)
	b.Math("llvm.uadd.sat", n, n)
	b.Intrinsic("llvm.memset", []ir.Type{ir.Ptr, ir.I32}, ir.Void, p, b.Zero(ir.I8), n, b.Bool(false))
	chosen := b.Select(b.Compare(ir.FUNO, x, x), b.Freeze(x), b.Extract(lanes, 2))
	b.Construct(b.StructType(ir.I64, ir.Float), b.Resize(n, ir.I64, true), chosen)
}

func TestInstructions(t *testing.T) {
	m := everyInstruction()
	for _, want := range []string{
		"3:\n  %4 = alloca i32, align 4\n",
		`load atomic volatile i32, ptr %0 syncscope("workgroup") acquire, align 4, !dbg`,
		"#dbg_declare(ptr %4, ",
		"i32 1 acq_rel monotonic",
		"call fast <3 x float> @llvm.sqrt.v3f32(",
		"call spir_func signext i32 (ptr, ...) @printf(ptr nocapture %0, i32 noundef %5)",
		`asm sideeffect "nop\0A", "=r"()`,
		"add nsw i32",
		"!{ptr @printf} ; a comment\n",
	} {
		assert.Contains(t, m.String(), want)
	}
	irtest.Verify(t, m)
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteToReportsFailure(t *testing.T) {
	_, err := absolute().WriteTo(fullDisk{})
	assert.ErrorIs(t, err, errFull)
}

func BenchmarkBuildAndPrint(b *testing.B) {
	for b.Loop() {
		builder := ir.NewBuilder(ir.NewModule())
		builder.Define(builder.NewFunction("f", builder.FunctionType(ir.I32), ir.External, ir.C), "entry")
		sum := builder.Int(ir.I32, 0)
		for i := range 100_000 {
			sum = builder.Binary(ir.OpAdd, sum, builder.Int(ir.I32, int64(i%64)))
		}
		builder.Ret(sum)
		_, _ = builder.WriteTo(io.Discard)
	}
}
