package ir

// The IR keeps no lists of uses. So a pass does not edit a value and then visit its users. It walks
// a function once, in an order in which definitions come before their uses, and keeps a table
// from the old values to the new.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir/internal/graph"
)

// Rewriter is the builder that [Module.Rewrite] hands to its visitor.
type Rewriter struct {
	*Builder
	replaced map[Value]Value
	kept     Value // the instruction in hand, once it is back in a block
}

// Rewrite takes a function's instructions out one at a time, and asks visit what to put in their place.
//
// The builder stands where the instruction stood, at its Location. Its operands have been replaced already,
// but for those that a phi gets from a later block, which are replaced at the end.
// The visitor may emit code, also new blocks, and then returns
//
//   - the instruction, to keep it, after that code;
//   - another value, which its users get instead;
//   - or 0, to drop an instruction that nothing uses.
//
// If the visitor ends a block, the rest of that block goes to one that nothing reaches.
func (m *Module) Rewrite(function Value, visit func(r *Rewriter, instruction Value) Value) {
	if m.Entry(function) == 0 {
		return
	}
	r := &Rewriter{Builder: &Builder{Module: m, follows: true}, replaced: map[Value]Value{}}
	reached, unreached := m.definitionsFirst(function)
	blocks := slices.Concat(reached, unreached)
	ends := map[Value]Value{} // the new block that has an old one's terminator
	for _, block := range blocks {
		r.SetBlock(block)
		for _, v := range m.takeInstructions(block) {
			r.rewrite(v, visit)
		}
		if r.Block() != block {
			ends[block] = r.Block()
		}
	}
	for _, block := range blocks {
		for phi := range m.Phis(block) {
			r.replaceOperands(phi, r.replaced)
			r.replaceOperands(phi, ends)
		}
	}
	// Where nothing reaches, any instruction may use a value that is defined after it, and any value will do.
	if len(unreached) > 0 && len(r.replaced) > 0 {
		r.poisonLostUses(function)
	}
}

// definitionsFirst lists the blocks that the entry reaches, each after those that dominate it, and then the others.
func (m *Module) definitionsFirst(function Value) (reached, unreached []Value) {
	order := graph.Order(m.Entry(function), m.Successors)
	for block := range m.Blocks(function) {
		_, numbered := order.Number[block]
		if !numbered {
			unreached = append(unreached, block)
		}
	}
	return order.Nodes, unreached
}

// poisonLostUses puts poison where code that nothing reaches still uses an instruction that has been replaced.
func (r *Rewriter) poisonLostUses(function Value) {
	lost := map[Value]bool{}
	for old := range r.replaced {
		lost[old] = r.Op(old).IsInstruction() && !r.IsConstant(old)
	}
	for v := range r.Code(function) {
		delete(lost, v) // it was kept as well
	}
	reached := graph.Order(r.Entry(function), r.Successors).Number
	for block := range r.Blocks(function) {
		for v := range r.Instructions(block) {
			for i, operand := range r.Operands(v) {
				_, isReached := reached[r.blockOfUse(block, v, i)]
				if lost[operand] && !isReached {
					r.SetOperand(v, i, r.Poison(r.TypeOf(operand)))
				}
			}
		}
	}
}

func (r *Rewriter) rewrite(v Value, visit func(*Rewriter, Value) Value) {
	if r.Terminator(r.Block()) != 0 {
		r.SetBlock(r.NewBlock(""))
	}
	r.replaceOperands(v, r.replaced)
	r.Location = r.values[v].location
	result := visit(r, v)
	switch {
	case result == v:
		r.Keep(v)
	case result != 0:
		r.replaced[v] = result
		isNew := result > v
		if isNew && r.Name(result) == "" {
			r.SetName(result, r.Name(v))
		}
	}
}

func (r *Rewriter) replaceOperands(v Value, table map[Value]Value) {
	if len(table) == 0 {
		return
	}
	operands := r.Operands(v)
	for i, operand := range operands {
		replacement, ok := table[operand]
		if ok {
			operands[i] = replacement
		}
	}
}

// Keep puts the instruction in hand back now, so that the visitor can emit code after it. It returns that instruction.
func (r *Rewriter) Keep(instruction Value) Value {
	if r.kept != instruction {
		r.kept = instruction
		r.appendTo(r.Block(), instruction)
	}
	return instruction
}

// Replace makes the instructions that are yet to be visited use another value in place of old,
// which may also be a parameter or a constant. All phis get it too, also those that have been visited.
func (r *Rewriter) Replace(old, replacement Value) { r.replaced[old] = replacement }
