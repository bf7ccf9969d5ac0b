// Package flow analyses the control flow of a function: predecessors, dominators and loops.
//
// A [Graph] is a snapshot. After a change to the function's branches, make a new one.
package flow

import (
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/internal/graph"
)

// Graph is the control flow among the blocks that a function's entry reaches.
// Asked about any other value, its methods give a zero result.
type Graph struct {
	graph     graph.Graph[ir.Value]
	loops     []*Loop
	innermost []*Loop // by block
}

// New analyses a function. A declaration has no blocks.
func New(m *ir.Module, function ir.Value) *Graph {
	if m.Entry(function) == 0 {
		return &Graph{}
	}
	g := &Graph{graph: *graph.New(m.Entry(function), m.Successors)}
	g.findLoops()
	return g
}

// Blocks returns the blocks in reverse postorder: each comes before those that it branches to,
// but for the edges that close a cycle. The slice is the graph's own.
func (g *Graph) Blocks() []ir.Value { return g.graph.Nodes }

// Index returns a block's place in [Graph.Blocks], or -1 if the entry does not reach it.
func (g *Graph) Index(block ir.Value) int {
	i, ok := g.graph.Number[block]
	if ok {
		return i
	}
	return -1
}

// Predecessors returns the blocks that branch to a block, each once, in the order of [Graph.Blocks].
func (g *Graph) Predecessors(block ir.Value) []ir.Value { return g.neighbours(g.graph.Preds, block) }

// Successors returns the blocks that a block branches to, each once.
func (g *Graph) Successors(block ir.Value) []ir.Value { return g.neighbours(g.graph.Succs, block) }

func (g *Graph) neighbours(edges [][]int, block ir.Value) []ir.Value {
	i := g.Index(block)
	if i < 0 {
		return nil
	}
	blocks := make([]ir.Value, len(edges[i]))
	for k, neighbour := range edges[i] {
		blocks[k] = g.graph.Nodes[neighbour]
	}
	return blocks
}

// Dominator returns a block's immediate dominator, or 0 for the entry.
func (g *Graph) Dominator(block ir.Value) ir.Value {
	i := g.Index(block)
	if i <= 0 {
		return 0
	}
	return g.graph.Nodes[g.graph.Dominator[i]]
}

// Dominates reports, in constant time, whether every way to b passes a. A block dominates itself.
func (g *Graph) Dominates(a, b ir.Value) bool {
	i, k := g.Index(a), g.Index(b)
	return i >= 0 && k >= 0 && g.graph.Dominates(i, k)
}

// IsReducible reports whether every cycle is entered at one block, and so is a [Loop].
// That holds for every shader, but a kernel may jump into the middle of a cycle.
func (g *Graph) IsReducible() bool {
	for from, succs := range g.graph.Succs {
		for _, to := range succs {
			if to <= from && !g.graph.Dominates(to, from) {
				return false
			}
		}
	}
	return true
}
