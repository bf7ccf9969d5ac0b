package ir

import "iter"

// The blocks of a function are a linked list, and so are the instructions of a block. This file walks them.

// block has the ends of its list. It knows the last but one, so that code can go before a terminator at once.
type block struct{ function, first, beforeLast, last Value }

// Functions yields the functions, declared and defined, in the order they were made.
// That includes those that are made on the way.
func (m *Module) Functions() iter.Seq[Value] { return m.symbolsOf(OpFunction) }

// Globals yields the global variables, in the order they were made.
func (m *Module) Globals() iter.Seq[Value] { return m.symbolsOf(OpGlobal) }

func (m *Module) symbolsOf(op Op) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; i < len(m.symbols); i++ {
			v := m.symbols[i].value
			if m.values[v].op == op && !yield(v) {
				return
			}
		}
	}
}

// Blocks yields the blocks of a function, its entry first. A declaration has none.
func (m *Module) Blocks(function Value) iter.Seq[Value] { return m.list(m.Entry(function)) }

// Entry returns the first block of a function, or 0 for a declaration.
func (m *Module) Entry(function Value) Value {
	x := m.at(function)
	if x.op == OpFunction {
		return m.symbols[x.aux].first
	}
	return 0
}

// Parent returns the function that a block is in, or 0.
func (m *Module) Parent(block Value) Value { return m.blockOf(block).function }

// Instructions yields the instructions of a block.
func (m *Module) Instructions(block Value) iter.Seq[Value] { return m.list(m.blockOf(block).first) }

// Code yields every instruction of a function, block by block.
func (m *Module) Code(function Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for block := m.Entry(function); block != 0; block = m.values[block].next {
			for v := m.blockOf(block).first; v != 0; v = m.values[v].next {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Phis yields the phis at the start of a block.
func (m *Module) Phis(block Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := m.blockOf(block).first; m.Op(v) == OpPhi && yield(v); {
			v = m.values[v].next
		}
	}
}

// Terminator returns the instruction that ends a block, or 0 while it is open.
// The operands of it that are blocks are the successors.
func (m *Module) Terminator(block Value) Value {
	last := m.blockOf(block).last
	if m.Op(last).IsTerminator() {
		return last
	}
	return 0
}

// Successors returns the blocks that a block branches to, once for each edge.
func (m *Module) Successors(block Value) []Value {
	var blocks []Value
	for _, operand := range m.Operands(m.Terminator(block)) {
		if m.Op(operand) == OpBlock {
			blocks = append(blocks, operand)
		}
	}
	return blocks
}

// blockOfUse returns where operand i of an instruction must be at hand. For a phi, that is in a predecessor.
func (m *Module) blockOfUse(block, instruction Value, i int) Value {
	operands := m.Operands(instruction)
	if m.Op(instruction) == OpPhi && i|1 < len(operands) {
		return operands[i|1]
	}
	return block
}

func (m *Module) blockOf(v Value) block {
	x := m.at(v)
	if x.op == OpBlock {
		return m.blocks[x.aux]
	}
	return block{}
}

func (m *Module) list(first Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := first; v != 0 && yield(v); {
			v = m.values[v].next
		}
	}
}
