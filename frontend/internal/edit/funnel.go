package edit

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// Several changes to control flow are one change: some edges no longer go straight to their targets,
// but meet in a new block, which then branches on. That block can be a loop's latch, or a loop's one entry.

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
