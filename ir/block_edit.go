package ir

import "slices"

// This file changes those lists: which blocks a function has, and which instructions a block has.

// NewBlock returns a block that joins a function when [Builder.SetBlock] first moves to it.
func (m *Module) NewBlock(name string) Value {
	v := m.add(value{op: OpBlock, typ: Label, aux: uint32(len(m.blocks))})
	m.blocks = append(m.blocks, block{})
	m.SetName(v, name)
	return v
}

// SetBlocks lays a function's blocks out in a new order. The first is the entry. A block that is left out
// is in no function afterwards; unlike [Module.RemoveBlocks], this leaves its entries in phis.
func (m *Module) SetBlocks(function Value, blocks []Value) {
	if m.Op(function) != OpFunction {
		return
	}
	for block := range m.Blocks(function) {
		m.blocks[m.values[block].aux].function = 0
	}
	s := m.symbolOf(function)
	if len(blocks) == 0 || blocks[0] != s.first {
		s.lastAlloca = 0
	}
	s.first, s.last = 0, 0
	for _, block := range blocks {
		m.place(function, s.last, block)
	}
}

// RemoveBlocks takes the blocks that pass a test out of a function, and their entries out of phis.
// No block that stays may branch to them.
func (m *Module) RemoveBlocks(function Value, remove func(block Value) bool) {
	kept := slices.DeleteFunc(slices.Collect(m.Blocks(function)), remove)
	m.SetBlocks(function, kept)
	for _, block := range kept {
		for phi := range m.Phis(block) {
			var entries []Value
			for entry := range slices.Chunk(m.Operands(phi), 2) {
				if m.Parent(entry[1]) != 0 {
					entries = append(entries, entry...)
				}
			}
			m.SetOperands(phi, entries...)
		}
	}
}

// place makes a block follow another in a function, or start the function if that is 0.
func (m *Module) place(function, after, block Value) {
	s := m.symbolOf(function)
	previous := &s.first
	if after != 0 {
		previous = &m.values[after].next
	}
	m.values[block].next = *previous
	*previous = block
	m.blocks[m.values[block].aux].function = function
	if s.last == after {
		s.last = block
	}
}

// RemoveInstruction takes an instruction out of its block. Nothing that stays may use it.
// To remove many, [Module.Rewrite] is faster.
func (m *Module) RemoveInstruction(block, instruction Value) {
	for _, v := range m.takeInstructions(block) {
		if v != instruction {
			m.appendTo(block, v)
		}
	}
}

// SplitBlock moves an instruction, and all that follows it in its block, to a new block, which it returns.
// The old block ends in a branch to the new one. The instruction must be no phi.
func (m *Module) SplitBlock(block, instruction Value) Value {
	rest := m.NewBlock("")
	m.place(m.Parent(block), block, rest)
	into := block
	for _, v := range m.takeInstructions(block) {
		if v == instruction {
			into = rest
		}
		m.appendTo(into, v)
	}
	m.renamePredecessor(rest, block)
	b := Builder{Module: m, Location: m.values[instruction].location}
	b.SetBlock(block)
	b.Br(rest)
	return rest
}

// JoinBlocks undoes [Module.SplitBlock]: it replaces a block's terminator with the instructions of
// the one block that it branches to. That block must have no phis and no other predecessor.
// It is left empty, for [Module.RemoveBlocks].
func (m *Module) JoinBlocks(block Value) {
	next := m.Successors(block)[0]
	blk := &m.blocks[m.values[block].aux]
	blk.last = blk.beforeLast
	if blk.last == 0 {
		blk.first = 0
	} else {
		m.values[blk.last].next = 0
	}
	for _, v := range m.takeInstructions(next) {
		m.appendTo(block, v)
	}
	m.renamePredecessor(block, next)
}

// renamePredecessor tells the phis after a block that it has taken over the terminator of another.
func (m *Module) renamePredecessor(block, old Value) {
	for _, successor := range m.Successors(block) {
		for phi := range m.Phis(successor) {
			m.replaceOperand(phi, old, block)
		}
	}
}

// link puts v after another instruction of a block, or at its start if that is 0.
func (m *Module) link(block, after, v Value) {
	blk := &m.blocks[m.values[block].aux]
	previous := &blk.first
	if after != 0 {
		previous = &m.values[after].next
	}
	m.values[v].next, *previous = *previous, v
	if blk.last == after {
		blk.beforeLast, blk.last = after, v
	} else if blk.beforeLast == after {
		blk.beforeLast = v
	}
}

// takeInstructions takes all the instructions out of a block, and returns them.
func (m *Module) takeInstructions(block Value) []Value {
	instructions := slices.Collect(m.Instructions(block))
	blk := &m.blocks[m.values[block].aux]
	blk.first, blk.beforeLast, blk.last = 0, 0, 0
	s := m.symbolOf(blk.function)
	if s.first == block {
		s.lastAlloca = 0
	}
	return instructions
}

// appendTo puts an instruction that is in no block at the end of one.
func (m *Module) appendTo(block, v Value) {
	blk := m.blockOf(block)
	m.link(block, blk.last, v)
	s := m.symbolOf(blk.function)
	if s.first == block && s.lastAlloca == blk.last && m.isStaticAlloca(v) {
		s.lastAlloca = v
	}
}

// isStaticAlloca reports whether v is what [Builder.Alloca] makes.
func (m *Module) isStaticAlloca(v Value) bool {
	return m.values[v].op == OpAlloca && m.values[v].n == 0
}
