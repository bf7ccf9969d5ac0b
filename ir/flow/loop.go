package flow

// A branch to a block that dominates it closes a loop. Loops nest, so they form a forest.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// Loop is a natural loop: a header, and the blocks that it dominates and that can lead back to it.
// So a block that always leaves, such as the one of a break, is outside.
type Loop struct {
	Header  ir.Value
	Latches []ir.Value // the blocks that branch back to the header
	Parent  *Loop      // the loop around it, or nil
	Depth   int        // 1 for a loop that no other holds

	graph *Graph
}

// Loops returns the loops, in the order of their headers in [Graph.Blocks]. So each follows the one around it.
// A cycle that has several entries is no loop: see [Graph.IsReducible].
func (g *Graph) Loops() []*Loop { return g.loops }

// LoopOf returns the innermost loop that holds a block, or nil.
func (g *Graph) LoopOf(block ir.Value) *Loop {
	i := g.Index(block)
	if i < 0 {
		return nil
	}
	return g.innermost[i]
}

// Contains reports whether a block is in the loop, or in a loop inside it. A nil loop contains none.
func (loop *Loop) Contains(block ir.Value) bool {
	if loop == nil || loop.graph == nil {
		return false
	}
	inner := loop.graph.LoopOf(block)
	for inner != nil && inner.Depth > loop.Depth {
		inner = inner.Parent
	}
	return inner == loop
}

// Blocks returns the blocks that the loop contains, in the order of [Graph.Blocks].
func (loop *Loop) Blocks() []ir.Value {
	if loop == nil || !loop.Contains(loop.Header) {
		return nil
	}
	var blocks []ir.Value
	for _, block := range loop.graph.Blocks()[loop.graph.Index(loop.Header):] {
		if loop.Contains(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// findLoops takes the headers from last to first, so that inner loops are found before outer ones.
func (g *Graph) findLoops() {
	nodes := g.graph.Nodes
	g.innermost = make([]*Loop, len(nodes))
	for header := len(nodes) - 1; header >= 0; header-- {
		var latches []int
		for _, pred := range g.graph.Preds[header] {
			if g.graph.Dominates(header, pred) {
				latches = append(latches, pred)
			}
		}
		if latches == nil {
			continue
		}
		loop := &Loop{Header: nodes[header], graph: g}
		for _, latch := range latches {
			loop.Latches = append(loop.Latches, nodes[latch])
		}
		g.innermost[header] = loop
		g.claim(loop, latches)
		g.loops = append(g.loops, loop)
	}
	slices.Reverse(g.loops)
	for _, loop := range g.loops {
		loop.Depth = 1
		if loop.Parent != nil {
			loop.Depth += loop.Parent.Depth
		}
	}
}

// claim walks back from a loop's latches to its header. It takes each free block that it meets,
// and each inner loop as a whole.
func (g *Graph) claim(loop *Loop, work []int) {
	for len(work) > 0 {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		inner := g.innermost[block]
		if inner == nil {
			g.innermost[block] = loop
			work = append(work, g.graph.Preds[block]...)
			continue
		}
		for inner.Parent != nil {
			inner = inner.Parent
		}
		if inner != loop {
			inner.Parent = loop
			work = append(work, g.graph.Preds[g.Index(inner.Header)]...)
		}
	}
}
