package ir_test

import (
	"errors"
	"io"
	"math"
	"math/big"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
	"github.com/spv2ir/spv2ir/ir"
)

func verify(t *testing.T, m *ir.Module) {
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		command := exec.Command(opt, "-disable-auto-upgrade-debug-info", "-passes=verify", "-disable-output")
		command.Stdin = strings.NewReader(m.String())
		output, err := command.CombinedOutput()
		assert.NoError(t, err, "%s\n%s", output, m)
	})
}

func TestConstants(t *testing.T) {
	m := ir.NewModule()
	address := m.NewGlobal("at", ir.I32, ir.GlobalOptions{AddressSpace: 1})
	for want, c := range map[string]ir.Value{
		"i7 -1":                     m.Int(m.IntType(7), 127),
		"i1 true":                   m.Bool(true),
		"i129 18446744073709551616": m.BigInt(m.IntType(129), new(big.Int).Lsh(big.NewInt(1), 64)),
		"i65 -18446744073709551616": m.BigInt(m.IntType(65), new(big.Int).Lsh(big.NewInt(1), 64)),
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
		`[3 x i8] c"a\22\00"`:       m.Bytes("a\"\x00"),
		"%p <{ i8 1, i32 poison }>": m.Aggregate(m.NamedStructType("p", true, ir.I8, ir.I32), m.Int(ir.I8, 1), m.Poison(ir.I32)),
		"i64 add (i64 ptrtoint (ptr addrspace(1) @at to i64), i64 1)": m.ConstBinary(ir.OpAdd, m.ConstCast(ir.OpPtrToInt, address, ir.I64), m.Int(ir.I64, 1)),
		"getelementptr inbounds (i8, ptr addrspace(1) @at, i64 2)":    m.ConstGEP(ir.InBounds, ir.I8, address, m.Int(ir.I64, 2)),
	} {
		m.SetOperands(m.NewGlobal("c", m.TypeOf(c), ir.GlobalOptions{Constant: true}), c)
		assert.Contains(t, m.String(), " "+want+"\n")
	}
	verify(t, m)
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
	names := []string{"x", "x", "x.1", "x.1", "", "0", "-1", "a b\"\n\\\xff", "nul\x00", "nul_", "entry", strings.Repeat("n", 2000)}
	for _, name := range names {
		b.NewGlobal(name, b.NamedStructType(name, false, ir.I8), ir.GlobalOptions{})
		b.AddNamedMeta("m"+name, b.Tuple(b.MetaString(name)))
	}
	b.Define(b.NewFunction("x", b.FunctionType(ir.Void), ir.External, ir.C), "entry")
	for _, name := range names {
		b.SetName(b.Alloca(ir.I8, 1), name)
	}
	b.Ret(0)
	for _, want := range []string{"%x = alloca", "%x.1 = alloca", "%x.1.1 = alloca", `%"0" = alloca`, "%0 = alloca", `@"a b\22\0A\5C\FF" =`} {
		assert.Contains(t, b.String(), want)
	}
	verify(t, b.Module)
}

func everyInstruction() *ir.Module {
	b := ir.NewBuilder(ir.NewModule())
	file := b.Node("DIFile", ir.Field{Name: "filename", Value: b.MetaString("a.c")}, ir.Field{Name: "directory", Value: b.MetaString("")})
	unit, program := b.NewNode(true), b.NewNode(true)
	b.SetNode(unit, "DICompileUnit", ir.Field{Name: "language", Value: b.MetaWord("DW_LANG_C")}, ir.Field{Name: "file", Value: file})
	b.SetNode(program, "DISubprogram", ir.Field{Name: "unit", Value: unit}, ir.Field{Name: "spFlags", Value: b.MetaWord("DISPFlagDefinition")},
		ir.Field{Name: "type", Value: b.Node("DISubroutineType", ir.Field{Name: "types", Value: b.Tuple(0)})}, ir.Field{Name: "scope"})
	b.AddNamedMeta("llvm.dbg.cu", unit)
	b.AddNamedMeta("llvm.module.flags", b.Tuple(b.MetaValue(b.Int(ir.I32, 2)), b.MetaString("Debug Info Version"), b.MetaValue(b.Int(ir.I32, 3))))

	printf := b.NewFunction("printf", b.VariadicType(ir.I32, ir.Ptr), ir.External, ir.SPIRFunc)
	b.AddAttributes(b.Operands(printf)[0], "nocapture")
	b.AddResultAttributes(printf, "signext")
	b.Attach(printf, "note", b.Tuple())
	image := b.TargetType("spirv.Image", []ir.Type{ir.Float}, 1, 0, 0, 0, 1, 0)
	function := b.NewFunction("f", b.FunctionType(ir.Void, ir.Ptr, ir.Float, image), ir.Internal, ir.SPIRKernel)
	b.AddAttributes(function, "convergent memory(argmem: readwrite) "+ir.StringAttribute("a b", "\""))
	b.Attach(function, "dbg", program)
	p, x, one := b.Operands(function)[0], b.Operands(function)[1], b.Int(ir.I32, 1)
	entry := b.Define(function, "")
	b.Location = b.Node("DILocation", ir.Field{Name: "line", Value: b.MetaInt(3)}, ir.Field{Name: "scope", Value: program})

	n := b.Load(ir.I32, p, 4)
	b.SetAtomic(n, ir.Acquire, "workgroup")
	b.AddFlags(n, ir.Volatile|ir.Fast)
	slot := b.Alloca(ir.I32, 4)
	b.DebugRecord(ir.OpDbgDeclare, slot, b.Node("DILocalVariable", ir.Field{Name: "scope", Value: program}), b.Node("DIExpression"))
	b.Store(b.Extract(b.CmpXchg(p, n, one, ir.AcquireRelease, ir.Monotonic, ""), 0), b.GEP(ir.I8, b.DynamicAlloca(ir.I32, n, 0), n), 1)
	b.AtomicRMW(ir.RMWFAdd, p, b.FNeg(x), ir.Monotonic, "device")
	b.Fence(ir.Release, "")
	lanes := b.Shuffle(b.Splat(b.VectorType(ir.Float, 2), x), 0, 1, 0, 1)
	b.AddFlags(b.Math("llvm.sqrt", lanes), ir.Fast)
	b.Construct(b.StructType(ir.I64, ir.Float), b.Resize(n, ir.I64, true), b.Select(b.Compare(ir.FUNO, x, x), b.Freeze(x), x))
	b.Call(printf, p, n)
	b.AddAttributes(b.CallIndirect(b.FunctionType(ir.I32), ir.C, b.InlineAsm("nop\n", "=r", true)), "nounwind")
	done, never := b.NewBlock(""), b.NewBlock("")
	b.Switch(n, never, one, done, b.Int(ir.I32, 2), done)
	b.SetBlock(never)
	b.Unreachable()
	b.SetBlock(done)
	phi := b.Phi(ir.I32)
	b.Ret(0)
	b.SetBeforeTerminator(entry)
	sum := b.Binary(ir.OpAdd, n, one)
	b.AddFlags(sum, ir.NoSignedWrap|ir.InBounds)
	b.SetOperands(phi, sum, entry, sum, entry)
	return b.Module
}

func TestInstructions(t *testing.T) {
	m := everyInstruction()
	for _, want := range []string{
		"3:\n  %4 = alloca i32, align 4\n", `load atomic volatile i32, ptr %0 syncscope("workgroup") acquire, align 4, !dbg`,
		"#dbg_declare(ptr %4, ", "i32 1 acq_rel monotonic", "call fast <3 x float> @llvm.sqrt.v3f32(",
		"call spir_func signext i32 (ptr, ...) @printf(ptr nocapture %0, i32 %5)", `asm sideeffect "nop\0A", "=r"()`, "add nsw i32",
	} {
		assert.Contains(t, m.String(), want)
	}
	function := m.Lookup("f")
	assert.True(t, m.HasAttribute(function, "memory(argmem: readwrite)"))
	assert.False(t, m.HasAttribute(function, "readwrite)"))
	verify(t, m)
}

func TestReadingNeverPanics(t *testing.T) {
	readers := []string{
		"Op", "TypeOf", "ValueType", "Operands", "Name", "Flags", "Align", "Predicate", "Blocks", "Entry", "Instructions",
		"Terminator", "Linkage", "Callee", "Attributes", "HasAttribute", "Attachment", "Ordering", "IsConstant", "IsZero",
		"IntValue", "FloatValue", "TypeString", "Kind", "Elem", "Members", "Member", "Len", "Lanes", "Scalar", "Bits",
		"IsFloat", "IsPacked", "AddressSpace", "MetaFields", "MetaText", "MetaConstant",
	}
	for _, m := range []*ir.Module{everyInstruction(), {}} {
		before := m.String()
		for _, name := range readers {
			method := reflect.ValueOf(m).MethodByName(name)
			for handle := range m.NumValues() + 50 {
				args := []reflect.Value{reflect.ValueOf(handle).Convert(method.Type().In(0))}
				if method.Type().NumIn() > 1 {
					args = append(args, reflect.ValueOf(-handle).Convert(method.Type().In(1)))
				}
				if result := method.Call(args)[0]; result.Kind() == reflect.Func {
					yield := reflect.MakeFunc(result.Type().In(0), func([]reflect.Value) []reflect.Value { return []reflect.Value{reflect.ValueOf(true)} })
					result.Call([]reflect.Value{yield})
				}
			}
		}
		assert.Equal(t, before, m.String())
	}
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
