package irtest

// A random function has branches from anywhere to anywhere. So it has what structured code never shows: cycles with
// several entries, several edges between two blocks, and blocks that nothing reaches.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// EachRandom calls a test with some hundreds of random functions, the same ones in every run.
// Each takes two i32, returns one, and is the only one with a body in its module.
func EachRandom(t *testing.T, test func(m *ir.Module, function ir.Value, random *rand.Rand)) {
	const count = 300
	var seed uint64
	defer func() {
		if seed < count {
			t.Logf("the seed was %d", seed)
		}
	}()
	for ; seed < count; seed++ {
		g := generator{Builder: ir.NewBuilder(ir.NewModule()), random: rand.New(rand.NewPCG(seed, 1))}
		g.function()
		test(g.Module, g.Function(), g.random)
		if t.Failed() {
			return
		}
	}
}

type generator struct {
	*ir.Builder
	random    *rand.Rand
	observe   ir.Value
	variables []ir.Value
	atHand    []ir.Value // the i32 values that may be used where the builder stands
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (g *generator) function() {
	g.observe = g.NewFunction(Observe, g.FunctionType(ir.I32, ir.I32), ir.External, ir.C)
	function := g.NewFunction("f", g.FunctionType(ir.I32, ir.I32, ir.I32), ir.External, ir.C)
	blocks := []ir.Value{g.Define(function, "entry")}
	for i := range 1 + g.random.IntN(12) {
		blocks = append(blocks, g.NewBlock(fmt.Sprint("b", i)))
	}
	for i, block := range blocks {
		g.SetBlock(block)
		g.terminator(blocks[1:], blocks[i+1:])
	}
	for range 3 {
		g.variables = append(g.variables, g.Alloca(g.ArrayType(ir.I32, 2), 4))
	}

	// A block may use what its dominator has at its end. One that nothing reaches may use anything.
	graph := flow.New(g.Module, function)
	atEnd := map[ir.Value][]ir.Value{0: g.Operands(function)}
	unreached := slices.DeleteFunc(slices.Clone(blocks), func(block ir.Value) bool { return graph.Index(block) >= 0 })
	slices.Reverse(unreached)
	for _, block := range slices.Concat(graph.Blocks(), unreached) {
		if graph.Index(block) >= 0 {
			g.atHand = slices.Clone(atEnd[graph.Dominator(block)])
		}
		g.fill(block)
		atEnd[block] = slices.Clone(g.atHand)
	}
	for _, from := range blocks {
		g.atHand = atEnd[from]
		g.fillPhis(from)
	}
}

// terminator ends a block, with no operands yet but the blocks. Half of the edges go forward.
func (g *generator) terminator(all, later []ir.Value) {
	target := func() ir.Value {
		if len(later) > 0 && g.random.IntN(2) == 0 {
			return pick(g.random, later)
		}
		return pick(g.random, all)
	}
	switch kind := g.random.IntN(8); {
	case kind == 0 || len(later) == 0 && kind < 6:
		g.Ret(g.Poison(ir.I32))
	case kind < 3:
		g.Br(target())
	case kind < 7:
		g.CondBr(g.Poison(ir.I1), target(), target())
	default:
		g.Switch(g.Poison(ir.I32), target(), g.Int(ir.I32, 0), target(), g.Int(ir.I32, 1), target())
	}
}

func (g *generator) fill(block ir.Value) {
	g.SetBeforeTerminator(block)
	if block != g.Entry(g.Function()) {
		for range g.random.IntN(3) {
			g.atHand = append(g.atHand, g.Phi(ir.I32))
		}
	}
	for range g.random.IntN(6) {
		g.instruction()
	}
	seen := g.Call(g.observe, g.operand())
	decider := seen
	if g.random.IntN(6) == 0 {
		decider = g.constant()
	}
	switch last := g.Terminator(block); {
	case g.Op(last) == ir.OpRet:
		g.SetOperand(last, 0, g.operand())
	case g.Op(last) == ir.OpSwitch:
		g.SetOperand(last, 0, g.Binary(ir.OpURem, decider, g.Int(ir.I32, 3)))
	case len(g.Operands(last)) > 1:
		g.SetOperand(last, 0, g.Cast(ir.OpTrunc, decider, ir.I1))
	}
	g.atHand = append(g.atHand, seen)
}

// fillPhis gives the phis after a block one value, and an entry for each edge.
func (g *generator) fillPhis(from ir.Value) {
	for _, to := range g.Successors(from) {
		for phi := range g.Phis(to) {
			value := g.Incoming(phi, from)
			if value == 0 {
				value = g.operand()
			}
			g.SetOperands(phi, append(g.Operands(phi), value, from)...)
		}
	}
}

func (g *generator) constant() ir.Value {
	return g.Int(ir.I32, pick(g.random, []int64{0, 1, -1, 2, 7, 200, -1 << 31}))
}

// operand prefers the latest values, so that most of what is computed is also observed.
func (g *generator) operand() ir.Value {
	switch g.random.IntN(4) {
	case 0:
		return g.constant()
	case 1:
		return pick(g.random, g.atHand)
	}
	return g.atHand[len(g.atHand)-1]
}

func (g *generator) instruction() {
	var v ir.Value
	switch g.random.IntN(8) {
	case 0:
		op := pick(g.random, []ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor})
		v = g.Binary(op, g.operand(), g.operand())
	case 1:
		op := pick(g.random, []ir.Op{ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpUDiv, ir.OpURem})
		v = g.Binary(op, g.operand(), g.Int(ir.I32, 1+g.random.Int64N(31)))
	case 2:
		predicate := ir.EQ + ir.Predicate(g.random.IntN(int(ir.SLE)))
		v = g.Select(g.Compare(predicate, g.operand(), g.operand()), g.operand(), g.operand())
	case 3:
		low := g.Cast(ir.OpTrunc, g.Freeze(g.operand()), ir.I8)
		v = g.Cast(pick(g.random, []ir.Op{ir.OpZExt, ir.OpSExt}), low, ir.I32)
	case 4, 5:
		v = g.Load(ir.I32, g.address(), 1)
	default:
		g.Store(g.operand(), g.address(), 1)
		return
	}
	g.atHand = append(g.atHand, v)
}

// address mostly gives a part of a variable. Now and then it gives one that keeps the variable in memory.
func (g *generator) address() ir.Value {
	variable, index := pick(g.random, g.variables), g.Int(ir.I32, g.random.Int64N(2))
	switch g.random.IntN(24) {
	case 0:
		return g.GEP(ir.I8, variable, g.Int(ir.I32, 2))
	case 1:
		index = g.Binary(ir.OpAnd, g.operand(), g.Int(ir.I32, 1))
	case 2, 3, 4, 5:
		return variable
	}
	return g.GEP(g.ValueType(variable), variable, g.Int(ir.I32, 0), index)
}
