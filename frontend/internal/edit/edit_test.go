// No edit may change what a function computes, and each must also do its job.

package edit_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// keepsMeaning runs an edit on random functions. The edit reports whether it had something to do.
func keepsMeaning(t *testing.T, change func(m *ir.Module, function ir.Value, random *rand.Rand) bool) {
	changed := 0
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, random *rand.Rand) {
		want := irtest.Meaning(t, m, function)
		if change(m, function, random) {
			changed++
		}
		assert.Equal(t, want, irtest.Meaning(t, m, function))
	})
	assert.Greater(t, changed, 30)
}

func count(m *ir.Module, function ir.Value, op ir.Op) (n int) {
	for v := range m.Code(function) {
		if m.Op(v) == op {
			n++
		}
	}
	return n
}

func TestPromote(t *testing.T) {
	keepsMeaning(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) bool {
		variables, phis := count(m, function, ir.OpAlloca), count(m, function, ir.OpPhi)
		found := edit.Promote(m, function)
		assert.Equal(t, found, count(m, function, ir.OpAlloca) < variables)
		return count(m, function, ir.OpPhi) > phis
	})
}

func TestTidy(t *testing.T) {
	keepsMeaning(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) bool {
		reached := len(flow.New(m, function).Blocks())
		edit.Tidy(m, function)
		blocks := slices.Collect(m.Blocks(function))
		assert.ElementsMatch(t, flow.New(m, function).Blocks(), blocks)
		return len(blocks) < reached
	})
}

func TestFunnelAndRepair(t *testing.T) {
	keepsMeaning(t, func(m *ir.Module, function ir.Value, random *rand.Rand) bool {
		for range 1 + random.IntN(3) {
			g := flow.New(m, function)
			var edges []edit.Edge
			for _, from := range g.Blocks() {
				for _, to := range g.Successors(from) {
					if random.IntN(3) == 0 {
						edges = append(edges, edit.Edge{From: from, To: to})
					}
				}
			}
			if edges == nil {
				continue
			}
			hub := edit.Funnel(m, "hub", edges)
			for _, edge := range edges {
				assert.NotContains(t, m.Successors(edge.From), edge.To)
				assert.Contains(t, m.Successors(hub), edge.To)
			}
		}
		broken := m.Verify() != nil
		variables := count(m, function, ir.OpAlloca)
		edit.Repair(m, function)
		assert.Equal(t, variables, count(m, function, ir.OpAlloca), "it leaves no variable, and takes none")
		return broken
	})
}

func TestMakeReducible(t *testing.T) {
	keepsMeaning(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) bool {
		before, wasReducible := m.String(), flow.New(m, function).IsReducible()
		assert.True(t, edit.MakeReducible(m, function))
		assert.True(t, flow.New(m, function).IsReducible())
		assert.Equal(t, wasReducible, before == m.String())
		return !wasReducible
	})
}

func TestAllEditsInAnyOrder(t *testing.T) {
	edits := []func(m *ir.Module, function ir.Value){
		edit.Tidy, edit.Repair,
		func(m *ir.Module, function ir.Value) { edit.Promote(m, function) },
		func(m *ir.Module, function ir.Value) { edit.MakeReducible(m, function) },
	}
	keepsMeaning(t, func(m *ir.Module, function ir.Value, random *rand.Rand) bool {
		before := m.String()
		for range 6 {
			edits[random.IntN(len(edits))](m, function)
			assert.NoError(t, m.Verify())
		}
		return before != m.String()
	})
}

// begin starts a function of two i32 that returns one.
func begin() (b *ir.Builder, x, y ir.Value) {
	b = ir.NewBuilder(ir.NewModule())
	function := b.NewFunction("f", b.FunctionType(ir.I32, ir.I32, ir.I32), ir.External, ir.C)
	b.Define(function, "entry")
	return b, b.Operands(function)[0], b.Operands(function)[1]
}

func TestMakeReducibleLeavesValidCodeWhenItGivesUp(t *testing.T) {
	b, x, y := begin()
	either := b.Compare(ir.ULT, x, y)
	for range 300 {
		left, right, after := b.NewBlock(""), b.NewBlock(""), b.NewBlock("")
		b.CondBr(either, left, right)
		b.SetBlock(left)
		x = b.Binary(ir.OpAdd, x, y)
		b.CondBr(b.Bool(false), right, after)
		b.SetBlock(right)
		b.Br(left)
		b.SetBlock(after)
	}
	b.Ret(x)
	want := irtest.Meaning(t, b.Module, b.Function())
	assert.False(t, edit.MakeReducible(b.Module, b.Function()))
	assert.Equal(t, want, irtest.Meaning(t, b.Module, b.Function()))
}

func TestWhatStaysInMemory(t *testing.T) {
	for name, use := range map[string]func(b *ir.Builder, variable, x ir.Value){
		"a volatile access": func(b *ir.Builder, v, x ir.Value) { b.AddFlags(b.Store(x, v, 4), ir.Volatile) },
		"its address":       func(b *ir.Builder, variable, _ ir.Value) { b.Cast(ir.OpPtrToInt, variable, ir.I64) },
		"a stored address":  func(b *ir.Builder, variable, _ ir.Value) { b.Store(variable, b.Zero(ir.Ptr), 8) },
		"another type":      func(b *ir.Builder, variable, _ ir.Value) { b.Load(ir.Float, variable, 4) },
		"a part before it":  func(b *ir.Builder, v, x ir.Value) { b.Store(x, b.GEP(ir.I32, v, b.Int(ir.I32, -1)), 4) },
		"a part behind it":  func(b *ir.Builder, v, x ir.Value) { b.Store(x, b.GEP(ir.I32, v, b.Int(ir.I32, 4)), 4) },
		"an index outside its array": func(b *ir.Builder, variable, x ir.Value) {
			row := b.ArrayType(ir.I32, 2)
			b.Store(x, b.GEP(row, variable, b.Int(ir.I32, 0), b.Int(ir.I32, 2)), 4)
		},
		"": func(b *ir.Builder, variable, _ ir.Value) {
			b.Intrinsic("llvm.lifetime.start", []ir.Type{ir.Ptr}, ir.Void, b.Int(ir.I64, 16), variable)
			b.Load(ir.I32, b.Cast(ir.OpAddrSpaceCast, variable, b.PointerType(4)), 4)
		},
	} {
		b, x, _ := begin()
		variable := b.Alloca(b.ArrayType(ir.I32, 4), 4)
		use(b, variable, x)
		b.Ret(b.Load(ir.I32, variable, 4))
		assert.Equal(t, name == "", edit.Promote(b.Module, b.Function()), name)
		assert.NoError(t, b.Verify(), name)
	}
}

func TestWhatIsUnsetIsZeroUnlessItHoldsAHandle(t *testing.T) {
	m := ir.NewModule()
	numbers := m.StructType(ir.I8, m.ArrayType(ir.Float, 2))
	assert.Equal(t, m.Zero(numbers), edit.Unset(m, numbers))
	handles := m.StructType(numbers, numbers, m.ArrayType(m.TargetType("spirv.Sampler", nil), 2))
	assert.Equal(t, m.Poison(handles), edit.Unset(m, handles))
}

// The builder would fold most of these itself, so their constants come in afterwards, as they do by inlining.
func TestTidyFoldsVectors(t *testing.T) {
	for want, compute := range map[string]func(b *ir.Builder, x, constant ir.Value) ir.Value{
		"%x":              func(b *ir.Builder, x, zero ir.Value) ir.Value { return b.Binary(ir.OpOr, zero, x) },
		"zeroinitializer": func(b *ir.Builder, x, zero ir.Value) ir.Value { return b.Binary(ir.OpMul, x, zero) },
		"splat (i32 3)": func(b *ir.Builder, x, _ ir.Value) ir.Value {
			return b.Select(b.Compare(ir.EQ, x, x), b.Poison(b.TypeOf(x)), b.Int(b.TypeOf(x), 3))
		},
		"%kept": func(b *ir.Builder, x, _ ir.Value) ir.Value {
			kept := b.Binary(ir.OpMul, x, b.Aggregate(b.TypeOf(x), b.Int(ir.I32, 1), b.Int(ir.I32, 0)))
			b.SetName(kept, "kept")
			return kept
		},
	} {
		b := ir.NewBuilder(ir.NewModule())
		vector := b.VectorType(ir.I32, 2)
		function := b.NewFunction("f", b.FunctionType(vector, vector, vector), ir.External, ir.C)
		x, later := b.Operands(function)[0], b.Operands(function)[1]
		b.SetName(x, "x")
		b.Define(function, "entry")
		b.Ret(compute(b, x, later))
		b.ReplaceUses(function, later, b.Zero(vector))
		edit.Tidy(b.Module, function)
		assert.Contains(t, b.String(), "ret <2 x i32> "+want+"\n")
	}
}

func TestTidyKeepsWhatHasAnEffect(t *testing.T) {
	b, x, _ := begin()
	declare := func(name, attributes string) ir.Value {
		function := b.NewFunction(name, b.FunctionType(ir.I32), ir.External, ir.C)
		b.AddAttributes(function, attributes)
		return function
	}
	b.Call(declare("pure", "memory(none)"))
	b.Call(declare("unknown", ""))
	b.Math("llvm.ctpop", x)
	b.Load(ir.I32, b.Zero(ir.Ptr), 4)
	b.Ret(x)
	edit.Tidy(b.Module, b.Function())
	body, _, _ := strings.Cut(b.String(), "}")
	assert.Contains(t, body, "entry:\n  %2 = call i32 @unknown()\n  %3 = load i32, ptr null, align 4\n  ret")
}

func TestElementwiseIntrinsicsGetTheirOverloads(t *testing.T) {
	b, x, _ := begin()
	integers := b.Splat(b.VectorType(ir.I32, 4), x)
	floats := b.Cast(ir.OpSIToFP, integers, b.VectorType(ir.Float, 4))
	call := func(intrinsic string, scalar ir.Type, args ...ir.Value) string {
		assert.True(t, edit.IsElementwise(intrinsic))
		for i, arg := range args {
			assert.Equal(t, !b.IsConstant(arg), edit.TakesLanes(intrinsic, i), intrinsic)
		}
		return b.Name(b.Callee(edit.CallElementwise(b, intrinsic, b.VectorType(scalar, 4), args)))
	}
	assert.Equal(t, "llvm.ldexp.v4f32.v4i32", call("llvm.ldexp", ir.Float, floats, integers))
	assert.Equal(t, "llvm.fptoui.sat.v4i8.v4f32", call("llvm.fptoui.sat", ir.I8, floats))
	assert.Equal(t, "llvm.is.fpclass.v4f32", call("llvm.is.fpclass", ir.I1, floats, b.Int(ir.I32, 3)))
	assert.Equal(t, "llvm.ctlz.v4i32", call("llvm.ctlz", ir.I32, integers, b.Bool(false)))
	b.Ret(x)
	irtest.Verify(t, b.Module)
}
