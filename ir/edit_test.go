// No edit may change what a function computes. The interpreter of package irtest is the judge.

package ir_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

func TestRewriteThatKeepsAllChangesNothing(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		before, code := m.String(), slices.Collect(m.Code(function))
		var visited []ir.Value
		m.Rewrite(function, func(_ *ir.Rewriter, v ir.Value) ir.Value {
			visited = append(visited, v)
			return v
		})
		assert.Equal(t, before, m.String())
		assert.ElementsMatch(t, code, visited)
	})
}

func TestRewriteKeepsMeaning(t *testing.T) {
	visitors := map[string]func(r *ir.Rewriter, v ir.Value) ir.Value{
		"a copy of each": func(r *ir.Rewriter, v ir.Value) ir.Value {
			return r.Copy(v, r.TypeOf(v), r.Operands(v)...)
		},
		"code after each": func(r *ir.Rewriter, v ir.Value) ir.Value {
			if r.TypeOf(v) != ir.I32 || r.Op(v) == ir.OpPhi {
				return v
			}
			return r.Freeze(r.Keep(v))
		},
		"blocks before each": func(r *ir.Rewriter, v ir.Value) ir.Value {
			if r.Op(v) != ir.OpPhi && r.Op(v) != ir.OpAlloca {
				aside, after := r.NewBlock(""), r.NewBlock("")
				r.CondBr(r.Bool(v%2 == 0), aside, after)
				r.SetBlock(aside)
				r.Br(after)
				r.SetBlock(after)
			}
			return v
		},
		"a variable for each": func(r *ir.Rewriter, v ir.Value) ir.Value {
			if r.Op(v) != ir.OpCall {
				return v
			}
			variable := r.Alloca(ir.I32, 4)
			r.Store(r.Keep(v), variable, 4)
			return r.Load(ir.I32, variable, 4)
		},
	}
	for name, visit := range visitors {
		t.Run(name, func(t *testing.T) {
			irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
				want, values := irtest.Meaning(t, m, function), m.NumValues()
				m.Rewrite(function, visit)
				assert.Equal(t, want, irtest.Meaning(t, m, function))
				assert.Greater(t, m.NumValues(), values)
			})
		})
	}
}

func TestRewriteCanEndABlockEarly(t *testing.T) {
	m := absolute()
	function := m.Lookup("absolute")
	m.Rewrite(function, func(r *ir.Rewriter, v ir.Value) ir.Value {
		if r.Op(v) == ir.OpSub {
			r.Ret(r.Int(ir.I32, 99))
			return r.Poison(ir.I32)
		}
		return v
	})
	irtest.Verify(t, m)
	assert.EqualValues(t, 99, irtest.Run(t, m, function, 1<<31).Result)
	assert.EqualValues(t, 5, irtest.Run(t, m, function, 5).Result)
}

func TestAParameterCanBeReplaced(t *testing.T) {
	for name, replace := range map[string]func(m *ir.Module, function, old, replacement ir.Value){
		"ReplaceUses": (*ir.Module).ReplaceUses,
		"Replace": func(m *ir.Module, function, old, replacement ir.Value) {
			m.Rewrite(function, func(r *ir.Rewriter, v ir.Value) ir.Value {
				if r.Op(v) == ir.OpICmp { // the first instruction, which has been given its operands already
					r.Replace(old, replacement)
					r.SetOperand(v, 0, replacement)
				}
				return v
			})
		},
	} {
		m := absolute()
		function := m.Lookup("absolute")
		replace(m, function, m.Operands(function)[0], m.Int(ir.I32, -7))
		assert.EqualValues(t, 7, irtest.Run(t, m, function, 1).Result, name)
		assert.Equal(t, 1, strings.Count(m.String(), "%x"), name)
	}
}

func TestACloneIsTheSameAndItsOwn(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		want := irtest.Meaning(t, m, function)
		for v := range m.Code(function) {
			m.Attach(v, "note", m.Tuple())
		}
		before := m.String()
		clone := m.Clone(function, "f")
		assert.Equal(t, "f.1", m.Name(clone))
		for v := range m.Code(function) {
			m.Detach(v, "note")
		}
		m.Remove(function)
		assert.Equal(t, want, irtest.Meaning(t, m, clone))
		assert.Equal(t, strings.Replace(before, "define i32 @f(", "define internal i32 @f.1(", 1), m.String())
	})
}

func TestACloneHasNoDebugInformation(t *testing.T) {
	m := everyInstruction()
	function := m.Lookup("f")
	clone := m.Clone(function, "clone")
	assert.Equal(t, m.Attributes(function), m.Attributes(clone))
	for v := range m.Code(clone) {
		assert.Zero(t, m.Attachment(v, "dbg"))
	}
	declared := m.Clone(m.Lookup("printf"), "other")
	assert.Equal(t, "signext", m.ResultAttributes(declared))
	irtest.Verify(t, m)
}

func TestJoinBlocksUndoesSplitBlock(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, random *rand.Rand) {
		before, want := m.String(), irtest.Meaning(t, m, function)
		blocks := slices.Collect(m.Blocks(function))
		for _, block := range blocks {
			code := slices.Collect(m.Instructions(block))
			code = slices.DeleteFunc(code, func(v ir.Value) bool { return m.Op(v) == ir.OpPhi })
			at := code[random.IntN(len(code))]
			rest := m.SplitBlock(block, at)
			assert.Equal(t, at, slices.Collect(m.Instructions(rest))[0])
			assert.Equal(t, []ir.Value{rest}, m.Successors(block))
		}
		assert.Equal(t, want, irtest.Meaning(t, m, function))
		for _, block := range blocks {
			rest := m.Successors(block)[0]
			m.JoinBlocks(block)
			m.Remove(rest)
		}
		assert.Equal(t, before, m.String())
	})
}

// callsTwice adds a function that feeds the result of one call into another, and returns it.
func callsTwice(m *ir.Module, callee ir.Value) ir.Value {
	b := ir.NewBuilder(m)
	caller := m.NewFunction("caller", m.ValueType(callee), ir.External, ir.C)
	x, y := m.Operands(caller)[0], m.Operands(caller)[1]
	b.Define(caller, "entry")
	first := b.Call(callee, y, x)
	next := b.NewBlock("next")
	b.Br(next)
	before := b.Block()
	b.SetBlock(next)
	b.Ret(b.Call(callee, b.Phi(ir.I32, first, before), y))
	return caller
}

func inlineAll(r *ir.Rewriter, v ir.Value) ir.Value {
	if r.Entry(r.Callee(v)) == 0 {
		return v
	}
	return r.Inline(r.Callee(v), r.Arguments(v)...)
}

func TestInlineKeepsMeaning(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		caller := callsTwice(m, function)
		want := irtest.Meaning(t, m, caller)
		m.Rewrite(caller, inlineAll)
		m.Remove(function)
		assert.Equal(t, want, irtest.Meaning(t, m, caller))
	})
}

func TestInlinedLocationsLeadToTheCall(t *testing.T) {
	m := everyInstruction()
	inner := m.Lookup("f")
	for i, name := range []string{"middle", "outer"} {
		b := ir.NewBuilder(m)
		caller := m.NewFunction(name, m.ValueType(inner), ir.External, ir.SPIRKernel)
		m.Attach(caller, "dbg", subprogram(m))
		b.Define(caller, "entry")
		b.Location = location(m, int64(10+i), m.Attachment(caller, "dbg"))
		assert.Zero(t, b.Inline(inner, m.Operands(caller)...))
		b.Ret(0)
		inner = caller
	}
	irtest.Verify(t, m)
	code := slices.Collect(m.Code(inner))
	load := code[slices.IndexFunc(code, func(v ir.Value) bool { return m.Op(v) == ir.OpLoad })]
	var lines []string
	for at := m.Attachment(load, "dbg"); at != 0; at = m.MetaField(at, "inlinedAt") {
		lines = append(lines, m.MetaText(m.MetaField(at, "line")))
	}
	assert.Equal(t, []string{"3", "10", "11"}, lines)
}

func TestRemoveBlocksTakesTheirEntriesOutOfPhis(t *testing.T) {
	m := absolute()
	function := m.Lookup("absolute")
	blocks := slices.Collect(m.Blocks(function))
	entry, negative, done := blocks[0], blocks[1], blocks[2]
	m.RemoveInstruction(entry, m.Terminator(entry))
	b := ir.NewBuilder(m)
	b.SetBlock(entry)
	b.Br(done)
	m.Remove(negative)
	assert.Zero(t, m.Parent(negative))
	assert.Contains(t, m.String(), "phi i32 [ %x, %entry ]\n")
	irtest.Verify(t, m)
}

func TestABuilderCanStandAnywhereInABlock(t *testing.T) {
	b := ir.NewBuilder(absolute())
	done := slices.Collect(b.Blocks(b.Lookup("absolute")))[2]
	mark := func(name string) ir.Value {
		v := b.Freeze(b.Int(ir.I32, 0))
		b.SetName(v, name)
		return v
	}
	b.SetBeforeTerminator(done)
	d := mark("d")
	mark("e")
	b.SetAfterPhis(done)
	a := mark("a")
	b.SetBefore(done, d)
	mark("c")
	b.SetAfter(done, a)
	mark("b")
	b.SetBeforeTerminator(done)
	mark("f")
	var names string
	for v := range b.Instructions(done) {
		names += b.Name(v)
	}
	assert.Equal(t, "abcdef", names)
	require.NoError(t, b.Verify())
}

func TestAFunctionCanChangeItsSignature(t *testing.T) {
	m := absolute()
	old := m.Lookup("absolute")
	moved := m.NewFunction("moved", m.FunctionType(ir.Void, ir.Float), ir.Internal, ir.C)
	m.SetSignature(moved, m.VariadicType(ir.I32, ir.I8))
	x := m.AddParam(moved, ir.I32)
	m.MoveBody(old, moved)
	require.ErrorContains(t, m.Verify(), "is not in this function")
	m.ReplaceUses(moved, m.Operands(old)[0], x)
	assert.Contains(t, m.String(), "define internal i32 @moved(i8 %0, i32 %1, ...) {")
	assert.Contains(t, m.String(), "declare i32 @absolute(i32)")
	assert.EqualValues(t, 1, irtest.Run(t, m, moved, 0, 1<<32-1).Result)
	irtest.Verify(t, m)
}

func TestAnInstructionCanChangeInPlace(t *testing.T) {
	s := newScene()
	load := s.Load(ir.I32, s.p, 4)
	sum := s.Binary(ir.OpAdd, load, load)
	s.Ret(0)
	s.SetAlign(load, 24)
	s.AddFlags(sum, ir.NoSignedWrap)
	s.SetFlags(sum, ir.NoUnsignedWrap)
	s.Attach(sum, "note", s.Tuple())
	s.Attach(sum, "note", s.Tuple(s.Tuple()))
	s.AddAttributes(s.Function(), "cold")
	s.SetAttributes(s.Function(), "nounwind")
	s.AddAttributes(s.Function(), "noinline")
	s.SetAfterAllocas()
	s.Store(s.n, s.Alloca(ir.I32, 4), 4)
	assert.Contains(t, s.String(), `entry:
  %7 = alloca i32, align 4
  store i32 %0, ptr %7, align 4
  %8 = load i32, ptr %2, align 8
  %9 = add nuw i32 %8, %8, !note !1
`)
	assert.Equal(t, "nounwind noinline", s.Attributes(s.Function()))
}

func TestASymbolCanBeRenamed(t *testing.T) {
	m := absolute()
	function := m.Lookup("absolute")
	m.NewGlobal("taken", ir.I8, ir.GlobalOptions{})
	m.Rename(function, "taken")
	m.SetLinkage(function, ir.Internal)
	assert.Zero(t, m.Lookup("absolute"))
	assert.Equal(t, function, m.Lookup("taken.1"))
	assert.Contains(t, m.String(), "define internal i32 @taken.1(")
}

func TestOnlyUnusedMetadataIsRemoved(t *testing.T) {
	m := everyInstruction()
	before := m.String()
	cycle := m.NewNode(true)
	m.SetTuple(cycle, cycle, m.Tuple(m.MetaString("gone")))
	m.SetNamedMeta("list", m.Tuple(m.MetaString("replaced")))
	m.SetNamedMeta("list", cycle)
	m.RemoveUnusedMetadata()
	assert.NotContains(t, m.String(), "replaced")
	assert.Contains(t, m.String(), "gone")
	m.RemoveNamedMeta("list")
	m.RemoveUnusedMetadata()
	assert.Equal(t, before, m.String())
	assert.True(t, m.IsMetaNode(m.Tuple(m.MetaString("gone"))), "a node can be made again")
}

func TestTheBuilderFoldsOnlyWhatDoesNothing(t *testing.T) {
	b := ir.NewBuilder(ir.NewModule())
	vector := b.VectorType(ir.I32, 2)
	function := b.NewFunction("f", b.FunctionType(ir.Void, ir.I32, vector, ir.Float, ir.I1), ir.External, ir.C)
	params := b.Operands(function)
	x, lanes, real, condition := params[0], params[1], params[2], params[3]
	zero, one := b.Int(ir.I32, 0), b.Int(ir.I32, 1)
	b.Define(function, "entry")
	for i, folded := range []ir.Value{
		b.Binary(ir.OpAdd, zero, x), b.Binary(ir.OpSub, x, zero), b.Binary(ir.OpMul, one, x),
		b.Binary(ir.OpSDiv, x, one),
		b.Binary(ir.OpAnd, x, b.Int(ir.I32, -1)), b.Binary(ir.OpShl, x, zero), b.Math("llvm.usub.sat", x, zero),
		b.Select(b.Bool(true), x, one), b.Select(b.Bool(false), one, x), b.Select(condition, x, x),
		b.Cast(ir.OpBitCast, x, ir.I32), b.Extract(b.Insert(b.Insert(lanes, x, 0), one, 1), 0),
	} {
		assert.Equal(t, x, folded, i)
	}
	assert.Equal(t, lanes, b.Binary(ir.OpMul, lanes, b.Int(vector, 1)))
	last := b.Last()
	for i, kept := range []ir.Value{
		b.Binary(ir.OpSub, zero, x), b.Binary(ir.OpShl, zero, x), b.Binary(ir.OpUDiv, one, x),
		b.Binary(ir.OpURem, x, one),
		b.Binary(ir.OpMul, lanes, b.Aggregate(vector, one, zero)), b.Math("llvm.smax", x, zero),
		b.Binary(ir.OpFAdd, real, b.Zero(ir.Float)), // it would turn -0 into 0
		b.Extract(b.InsertElement(b.Insert(lanes, one, 0), x, x), 0),
	} {
		assert.True(t, kept > last && b.Op(kept).IsInstruction(), i)
	}
}
