package edit

// Several changes to control flow are one change: some edges no longer go straight to their targets,
// but meet in a new block, which then branches on. That block can be a loop's latch, or a loop's one entry.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Edge stands for all the branches from one block to another.
type Edge struct{ From, To ir.Value }

// Funnel sends some edges through one new block, which it returns. Values may then no longer dominate
// their uses: call [Repair] after the last such change.
func Funnel(m *ir.Module, name string, edges []Edge) ir.Value {
	b := ir.NewBuilder(m)
	hub := m.NewBlock(name)
	var targets, ways, choices []ir.Value
	for _, edge := range edges {
		if !slices.Contains(targets, edge.To) {
			targets = append(targets, edge.To)
		}
		// Each edge gets a block, so that the hub's phis can tell two from one block apart.
		way := m.NewBlock("")
		branch := m.Terminator(edge.From)
		for i, operand := range m.Operands(branch) {
			if operand == edge.To {
				m.SetOperand(branch, i, way)
			}
		}
		b.SetBlock(edge.From)
		b.SetBlock(way)
		b.Br(hub)
		ways = append(ways, way)
		choices = append(choices, m.Int(ir.I32, int64(slices.Index(targets, edge.To))), way)
	}
	b.SetBlock(hub)
	choice := b.Phi(ir.I32, choices...)
	m.SetName(choice, "way")
	var cases []ir.Value
	for i, target := range targets {
		for phi := range m.Phis(target) {
			passThrough(b, phi, target, edges, ways)
		}
		cases = append(cases, m.Int(ir.I32, int64(i)), target)
	}
	b.Switch(choice, targets[0], cases[2:]...)
	return hub
}

// passThrough makes a phi of a target get its values from the hub, where the builder stands.
func passThrough(b *ir.Builder, phi, target ir.Value, edges []Edge, ways []ir.Value) {
	var arriving []ir.Value
	rerouted := map[ir.Value]bool{}
	for i, edge := range edges {
		value := Unset(b.Module, b.TypeOf(phi))
		if edge.To == target {
			value = b.Incoming(phi, edge.From)
			rerouted[edge.From] = true
		}
		arriving = append(arriving, value, ways[i])
	}
	entries := []ir.Value{b.Phi(b.TypeOf(phi), arriving...), b.Block()}
	for entry := range slices.Chunk(b.Operands(phi), 2) {
		if !rerouted[entry[1]] {
			entries = append(entries, entry...)
		}
	}
	b.SetOperands(phi, entries...)
}

// Repair makes a function valid SSA again after its branches have changed. A value that no longer
// dominates a use gets there through phis.
func Repair(m *ir.Module, function ir.Value) {
	g := flow.New(m, function)
	r := repairer{Builder: ir.NewBuilder(m), blocks: map[ir.Value]ir.Value{}, homes: map[ir.Value]ir.Value{}}
	for block := range m.Blocks(function) {
		for v := range m.Instructions(block) {
			r.blocks[v] = block
		}
	}
	for _, block := range g.Blocks() {
		var previous ir.Value
		for _, v := range slices.Collect(m.Instructions(block)) {
			r.mendUses(g, v, block, previous)
			previous = v
		}
	}
	if len(r.homes) == 0 {
		return
	}
	isHome := map[ir.Value]bool{}
	for _, v := range r.spilled {
		isHome[r.homes[v]] = true
		if m.Op(v) == ir.OpPhi {
			r.SetAfterPhis(r.blocks[v])
		} else {
			r.SetAfter(r.blocks[v], v)
		}
		r.Store(v, r.homes[v], 0)
	}
	promote(m, function, func(alloca ir.Value) bool { return isHome[alloca] })
}

// A repairer puts each such value in a variable, and lets promote find the phis.
type repairer struct {
	*ir.Builder
	blocks  map[ir.Value]ir.Value // of each instruction
	homes   map[ir.Value]ir.Value
	spilled []ir.Value
}

func (r *repairer) mendUses(g *flow.Graph, user, block, previous ir.Value) {
	var reloaded map[ir.Value]ir.Value // by predecessor, which may have several entries in a phi
	for i, operand := range r.Operands(user) {
		definition, use := r.blocks[operand], block
		if r.Op(user) == ir.OpPhi {
			use = r.Operands(user)[i|1]
		}
		switch {
		case definition == 0 || g.Index(use) < 0 || g.Dominates(definition, use):
		case r.Op(user).IsDebugRecord(): // debug information must not change the code
			r.SetOperand(user, i, r.Poison(r.TypeOf(operand)))
		case r.Op(user) != ir.OpPhi:
			r.SetAfter(block, previous)
			r.SetOperand(user, i, r.reload(operand))
		default:
			if reloaded == nil {
				reloaded = map[ir.Value]ir.Value{}
			}
			if reloaded[use] == 0 {
				r.SetBeforeTerminator(use)
				reloaded[use] = r.reload(operand)
			}
			r.SetOperand(user, i, reloaded[use])
		}
	}
}

func (r *repairer) reload(v ir.Value) ir.Value {
	if r.homes[v] == 0 {
		r.homes[v] = r.Alloca(r.TypeOf(v), 0)
		r.SetName(r.homes[v], r.Name(v))
		r.spilled = append(r.spilled, v)
	}
	return r.Load(r.TypeOf(v), r.homes[v], 0)
}

// MakeReducible gives every cycle one entry, so that it is a loop. It gives up, and reports false,
// if that takes more than some rounds.
func MakeReducible(m *ir.Module, function ir.Value) bool {
	const maxRounds = 256
	for round := range maxRounds {
		edges := entriesOfACycle(flow.New(m, function))
		if edges == nil {
			if round > 0 {
				Repair(m, function)
			}
			return true
		}
		Funnel(m, "cycle", edges)
	}
	return false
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
