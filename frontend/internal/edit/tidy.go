package edit

// Passes write code for the general case, and inlining makes much of it constant. Tidying does the
// little that later passes gain from: it is no optimiser, since LLVM follows.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Tidy folds integer constants and the branches on them, removes what nothing reaches or uses,
// and joins the blocks that always run one after the other.
func Tidy(m *ir.Module, function ir.Value) {
	// Each round can make phis trivial, and so more branches constant. What is left is only untidy.
	const maxRounds = 4
	for range maxRounds {
		m.Rewrite(function, fold)
		if !removeUnreachable(m, function) {
			break
		}
	}
	joinBlocks(m, function)
	removeUnused(m, function)
}

// removeUnreachable also takes out of phis the entries of edges that are gone. It reports whether there were any.
func removeUnreachable(m *ir.Module, function ir.Value) (changed bool) {
	g := flow.New(m, function)
	edges := map[Edge]int{}
	for _, block := range g.Blocks() {
		for _, to := range m.Successors(block) {
			edges[Edge{block, to}]++
		}
	}
	for _, block := range g.Blocks() {
		for phi := range m.Phis(block) {
			var entries []ir.Value
			for _, pred := range g.Predecessors(block) {
				for range edges[Edge{pred, block}] {
					entries = append(entries, m.Incoming(phi, pred), pred)
				}
			}
			changed = changed || len(entries) != len(m.Operands(phi))
			m.SetOperands(phi, entries...)
		}
	}
	m.SetBlocks(function, g.Blocks())
	return changed
}

// joinBlocks appends to each block the one that only it leads to.
func joinBlocks(m *ir.Module, function ir.Value) {
	g := flow.New(m, function)
	for _, block := range g.Blocks() {
		for {
			branch := m.Terminator(block)
			if m.Op(branch) != ir.OpBr || len(m.Operands(branch)) != 1 {
				break
			}
			next := m.Operands(branch)[0]
			if len(g.Predecessors(next)) != 1 || len(slices.Collect(m.Phis(next))) > 0 {
				break
			}
			m.JoinBlocks(block)
		}
	}
	m.RemoveBlocks(function, func(block ir.Value) bool { return m.Terminator(block) == 0 })
}

// removeUnused keeps what has an effect, and what that needs.
func removeUnused(m *ir.Module, function ir.Value) {
	used := make([]bool, m.NumValues())
	var work []ir.Value
	use := func(v ir.Value) {
		if !used[v] && !m.IsConstant(v) {
			used[v] = true
			work = append(work, v)
		}
	}
	for v := range m.Code(function) {
		if hasEffect(m, v) {
			use(v)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, operand := range m.Operands(work[0]) {
			use(operand)
		}
	}
	m.Rewrite(function, func(_ *ir.Rewriter, v ir.Value) ir.Value {
		if used[v] {
			return v
		}
		return 0
	})
}

// hasEffect counts a load, which may be out of bounds, and a debug record.
func hasEffect(m *ir.Module, v ir.Value) bool {
	op := m.Op(v)
	switch {
	case op != ir.OpCall:
		return m.TypeOf(v) == ir.Void || m.Address(v) != 0
	case m.TypeOf(v) == ir.Void:
		return true
	}
	return !m.HasAttribute(m.Callee(v), "memory(none)") && !IsElementwise(m.IntrinsicName(v))
}
