package edit

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// A kernel may jump into the middle of a cycle. Funnelling all the edges to the cycle's entries through one block
// makes that block its only entry. What is left inside may again have several, so this goes on in rounds.

// MakeReducible gives every cycle one entry, so that it is a loop. It gives up, and reports false,
// if that takes more than some rounds. The function is valid and means the same either way.
func MakeReducible(m *ir.Module, function ir.Value) bool {
	const maxRounds = 256
	edges := entriesOfACycle(flow.New(m, function))
	if edges == nil {
		return true
	}
	for round := 0; edges != nil && round < maxRounds; round++ {
		Funnel(m, "cycle", edges)
		edges = entriesOfACycle(flow.New(m, function))
	}
	Repair(m, function)
	return edges == nil
}

// entriesOfACycle finds a cycle that has several entries, and returns all the edges to those.
func entriesOfACycle(g *flow.Graph) []Edge {
	for _, to := range g.Blocks() {
		for _, from := range g.Predecessors(to) {
			if g.Index(from) >= g.Index(to) && !g.Dominates(to, from) {
				return edgesToEntries(g, cycleAt(g, to))
			}
		}
	}
	return nil
}

// cycleAt returns the blocks that lead both from and to a block, among those that do not come before it.
func cycleAt(g *flow.Graph, first ir.Value) map[ir.Value]bool {
	reach := func(neighbours func(ir.Value) []ir.Value, within func(ir.Value) bool) map[ir.Value]bool {
		seen := map[ir.Value]bool{first: true}
		for work := []ir.Value{first}; len(work) > 0; work = work[1:] {
			for _, next := range neighbours(work[0]) {
				if !seen[next] && within(next) {
					seen[next] = true
					work = append(work, next)
				}
			}
		}
		return seen
	}
	after := reach(g.Successors, func(block ir.Value) bool { return g.Index(block) > g.Index(first) })
	return reach(g.Predecessors, func(block ir.Value) bool { return after[block] })
}

func edgesToEntries(g *flow.Graph, cycle map[ir.Value]bool) []Edge {
	var edges []Edge
	for _, block := range g.Blocks() {
		preds := g.Predecessors(block)
		if cycle[block] && slices.ContainsFunc(preds, func(pred ir.Value) bool { return !cycle[pred] }) {
			for _, pred := range preds {
				edges = append(edges, Edge{pred, block})
			}
		}
	}
	return edges
}
