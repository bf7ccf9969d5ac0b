// The analyses are held to their definitions, which these tests compute the slow way, on random graphs.

package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

type definitions struct {
	*ir.Module
	entry   ir.Value
	blocks  []ir.Value
	reached []ir.Value
}

func define(m *ir.Module, function ir.Value) definitions {
	d := definitions{Module: m, entry: m.Entry(function), blocks: slices.Collect(m.Blocks(function))}
	d.reached = d.reach(d.entry, 0)
	return d
}

// reach returns the blocks to which there is a way from start that does not touch a block.
func (d definitions) reach(start, avoided ir.Value) []ir.Value {
	var seen []ir.Value
	for work := []ir.Value{start}; len(work) > 0; work = work[1:] {
		if work[0] != avoided && !slices.Contains(seen, work[0]) {
			seen = append(seen, work[0])
			work = append(work, d.Successors(work[0])...)
		}
	}
	return seen
}

func (d definitions) dominates(a, b ir.Value) bool {
	return slices.Contains(d.reached, b) && !slices.Contains(d.reach(d.entry, a), b)
}

func (d definitions) where(holds func(block ir.Value) bool) []ir.Value {
	return slices.DeleteFunc(slices.Clone(d.reached), func(block ir.Value) bool { return !holds(block) })
}

func (d definitions) predecessors(block ir.Value) []ir.Value {
	return d.where(func(from ir.Value) bool { return slices.Contains(d.Successors(from), block) })
}

func (d definitions) latches(header ir.Value) []ir.Value {
	return slices.DeleteFunc(d.predecessors(header), func(from ir.Value) bool { return !d.dominates(header, from) })
}

// loop returns a header and all that reaches one of its latches without passing it; nothing if it has no latch.
func (d definitions) loop(header ir.Value) []ir.Value {
	latches := d.latches(header)
	return d.where(func(block ir.Value) bool {
		return slices.ContainsFunc(latches, func(latch ir.Value) bool {
			return block == header || slices.Contains(d.reach(block, header), latch)
		})
	})
}

// isReducible holds if no cycle is left without the edges to dominators. It peels off blocks that nothing leads to.
func (d definitions) isReducible() bool {
	left := slices.Clone(d.reached)
	for len(left) > 0 {
		free := slices.IndexFunc(left, func(block ir.Value) bool {
			return !slices.ContainsFunc(d.predecessors(block), func(from ir.Value) bool {
				return slices.Contains(left, from) && !d.dominates(block, from)
			})
		})
		if free < 0 {
			return false
		}
		left = slices.Delete(left, free, free+1)
	}
	return true
}

func TestOrderAndNeighbours(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		g, d := flow.New(m, function), define(m, function)
		assert.ElementsMatch(t, d.reached, g.Blocks())
		for _, block := range d.blocks {
			assert.Equal(t, slices.Index(g.Blocks(), block), g.Index(block))
			if g.Index(block) < 0 {
				assert.Empty(t, slices.Concat(g.Predecessors(block), g.Successors(block)))
				continue
			}
			assert.ElementsMatch(t, d.predecessors(block), g.Predecessors(block))
			distinct := slices.Compact(slices.Sorted(slices.Values(m.Successors(block))))
			assert.ElementsMatch(t, distinct, g.Successors(block))
			for _, to := range g.Successors(block) {
				assert.True(t, g.Index(to) > g.Index(block) || slices.Contains(d.reach(to, 0), block),
					"only an edge that closes a cycle goes back")
			}
		}
	})
}

func TestDominators(t *testing.T) {
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		g, d := flow.New(m, function), define(m, function)
		for _, block := range d.blocks {
			for _, other := range d.blocks {
				assert.Equal(t, d.dominates(other, block), g.Dominates(other, block))
			}
			// The immediate dominator has the same dominators as the block, but for the block itself.
			strict := d.where(func(other ir.Value) bool { return other != block && d.dominates(other, block) })
			above := d.where(func(other ir.Value) bool { return d.dominates(other, g.Dominator(block)) })
			assert.ElementsMatch(t, strict, above)
		}
	})
}

func TestLoops(t *testing.T) {
	var nested, irreducible int
	irtest.EachRandom(t, func(m *ir.Module, function ir.Value, _ *rand.Rand) {
		g, d := flow.New(m, function), define(m, function)
		var headers []ir.Value
		for _, loop := range g.Loops() {
			headers = append(headers, loop.Header)
			assert.ElementsMatch(t, d.latches(loop.Header), loop.Latches)
			assert.ElementsMatch(t, d.loop(loop.Header), loop.Blocks())
		}
		assert.ElementsMatch(t, d.where(func(block ir.Value) bool { return len(d.latches(block)) > 0 }), headers)
		assert.True(t, slices.IsSortedFunc(headers, func(a, b ir.Value) int { return g.Index(a) - g.Index(b) }))
		for _, block := range d.blocks {
			around := d.where(func(header ir.Value) bool { return slices.Contains(d.loop(header), block) })
			var chain []ir.Value
			for loop := g.LoopOf(block); loop != nil; loop = loop.Parent {
				assert.Equal(t, len(around)-len(chain), loop.Depth)
				assert.True(t, loop.Parent == nil || d.dominates(loop.Parent.Header, loop.Header))
				chain = append(chain, loop.Header)
			}
			assert.ElementsMatch(t, around, chain)
			if len(around) > 1 {
				nested++
			}
		}
		assert.Equal(t, d.isReducible(), g.IsReducible())
		if !g.IsReducible() {
			irreducible++
		}
	})
	assert.Greater(t, nested, 30)
	assert.Greater(t, irreducible, 30)
}

func TestStrayHandlesGiveZeroResults(t *testing.T) {
	b := ir.NewBuilder(ir.NewModule())
	declared := b.NewFunction("declared", b.FunctionType(ir.Void), ir.External, ir.C)
	unfinished := b.NewFunction("unfinished", b.FunctionType(ir.Void), ir.External, ir.C)
	b.Define(unfinished, "entry")
	graphs := []*flow.Graph{
		{}, flow.New(&ir.Module{}, 1), flow.New(b.Module, declared), flow.New(b.Module, 1000),
		flow.New(b.Module, unfinished),
	}
	for _, g := range graphs {
		assert.Empty(t, g.Loops())
		assert.True(t, g.IsReducible())
		for _, stray := range []ir.Value{0, declared, 1000} {
			assert.Equal(t, -1, g.Index(stray))
			assert.Empty(t, slices.Concat(g.Predecessors(stray), g.Successors(stray), g.LoopOf(stray).Blocks()))
			assert.Zero(t, g.Dominator(stray))
			assert.False(t, g.Dominates(stray, stray))
			assert.False(t, g.LoopOf(stray).Contains(stray) || new(flow.Loop).Contains(stray))
		}
	}
}

func TestALongChainNeedsNoDeepStack(t *testing.T) {
	b := ir.NewBuilder(ir.NewModule())
	entry := b.Define(b.NewFunction("f", b.FunctionType(ir.Void), ir.External, ir.C), "entry")
	const length = 100_000
	for range length {
		next := b.NewBlock("")
		b.Br(next)
		b.SetBlock(next)
	}
	b.Br(b.Successors(entry)[0])
	g := flow.New(b.Module, b.Function())
	require.Len(t, g.Loops(), 1)
	assert.Len(t, g.Loops()[0].Blocks(), length)
}
