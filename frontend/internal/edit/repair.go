package edit

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// A new edge can let control reach a use without passing its definition. Such a value is put in a variable for a
// moment, and promoting that variable finds the phis that it needs.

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

type repairer struct {
	*ir.Builder
	blocks  map[ir.Value]ir.Value // of each instruction
	homes   map[ir.Value]ir.Value // the variable of each value that needs one
	spilled []ir.Value            // those values, in order
}

// mendUses loads each operand that is not at hand from its variable. Previous is the instruction before the user.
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
