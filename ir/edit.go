package ir

// This file changes what has been built: single values, and the blocks of a function.
// Rewriting a whole function is in rewrite.go, and copying one in clone.go.

import "slices"

// Copy repeats an instruction at the builder's position and Location, with another result type and
// other operands. All else is kept: predicate, flags, alignment, ordering, name and attachments.
func (b *Builder) Copy(instruction Value, t Type, operands ...Value) Value {
	x := b.duplicate(instruction)
	x.typ = t
	return b.emit(x, operands...)
}

// duplicate returns a value's fields, with attributes and attachments that are its own.
func (m *Module) duplicate(v Value) value {
	x := m.values[v]
	x.next = 0
	if x.extra != 0 {
		e := m.extras[x.extra]
		x.extra = uint32(len(m.extras))
		m.extras = append(m.extras, extra{e.attributes, slices.Clone(e.arguments), slices.Clone(e.attachments)})
	}
	return x
}

// SetOperand replaces operand i of an instruction.
func (m *Module) SetOperand(v Value, i int, operand Value) { m.Operands(v)[i] = operand }

// SetType gives an instruction another result type, or a function another address space.
func (m *Module) SetType(v Value, t Type) { m.values[v].typ = t }

// SetValueType changes what [Module.ValueType] gives for an alloca, a getelementptr or a call.
func (m *Module) SetValueType(instruction Value, t Type) { m.values[instruction].aux = uint32(t) }

// SetAlign changes the alignment of an alloca or a memory access.
func (m *Module) SetAlign(instruction Value, align uint64) {
	m.values[instruction].align = encodeAlign(align)
}

// SetFlags is like [Module.AddFlags], but first takes away those that the instruction has.
func (m *Module) SetFlags(instruction Value, flags Flags) {
	m.values[instruction].flags = 0
	m.AddFlags(instruction, flags)
}

// SetAttributes replaces the attributes of a function, a parameter, a call or a global.
func (m *Module) SetAttributes(v Value, attributes string) { m.extraOf(v).attributes = attributes }

// Detach takes an attachment off an instruction, a function or a global.
func (m *Module) Detach(v Value, kind string) {
	x := m.at(v)
	if kind == "dbg" && x.location != 0 {
		x.location = 0
	}
	if x.extra != 0 {
		e := &m.extras[x.extra]
		e.attachments = slices.DeleteFunc(e.attachments, func(a attachment) bool { return a.kind == kind })
	}
}

// RemoveNamedMeta takes a named list out of the module.
func (m *Module) RemoveNamedMeta(name string) {
	m.named = slices.DeleteFunc(m.named, func(list namedMeta) bool { return list.name == name })
}

// Remove takes a function or a global out of the module. No code that stays may refer to it;
// metadata that does is printed as null. A block that no branch reaches can be removed too.
func (m *Module) Remove(v Value) {
	switch x := m.at(v); x.op {
	case OpFunction, OpGlobal:
		x.op = OpNone
	case OpBlock:
		m.RemoveBlocks(m.Parent(v), func(block Value) bool { return block == v })
	}
}

// RemoveBlocks takes the blocks that pass a test out of a function, and their entries out of phis.
// No block that stays may branch to them.
func (m *Module) RemoveBlocks(function Value, remove func(block Value) bool) {
	var kept []Value
	for _, block := range slices.Collect(m.Blocks(function)) {
		if remove(block) {
			m.blocks[m.values[block].aux].function = 0
		} else {
			kept = append(kept, block)
		}
	}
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

// SetBlocks lays a function's blocks out in a new order. The first is the entry.
func (m *Module) SetBlocks(function Value, blocks []Value) {
	if m.Op(function) != OpFunction {
		return
	}
	s := &m.symbols[m.values[function].aux]
	if len(blocks) == 0 || blocks[0] != s.first {
		s.lastAlloca = 0
	}
	s.first, s.last = 0, 0
	for _, block := range blocks {
		m.place(function, s.last, block)
	}
}

// place makes a block follow another in a function, or start the function if that is 0.
func (m *Module) place(function, after, block Value) {
	s := &m.symbols[m.values[function].aux]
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
	for _, v := range m.empty(block) {
		if v != instruction {
			m.appendTo(block, v)
		}
	}
}

// empty takes all the instructions out of a block, and returns them.
func (m *Module) empty(block Value) []Value {
	instructions := slices.Collect(m.Instructions(block))
	blk := &m.blocks[m.values[block].aux]
	blk.first, blk.beforeLast, blk.last = 0, 0, 0
	if s := &m.symbols[m.values[blk.function].aux]; s.first == block {
		s.lastAlloca = 0
	}
	return instructions
}

// appendTo puts an instruction that is in no block at the end of one.
func (m *Module) appendTo(block, v Value) {
	blk := m.blockOf(block)
	m.link(block, blk.last, v)
	s := &m.symbols[m.values[blk.function].aux]
	if s.first == block && s.lastAlloca == blk.last && m.isStaticAlloca(v) {
		s.lastAlloca = v
	}
}

func (m *Module) isStaticAlloca(v Value) bool {
	return m.values[v].op == OpAlloca && m.values[v].n == 0
}

// SplitBlock moves an instruction, and all that follows it in its block, to a new block, which it returns.
// The old block ends in a branch to the new one.
func (m *Module) SplitBlock(block, instruction Value) Value {
	rest := m.NewBlock("")
	m.place(m.Parent(block), block, rest)
	into := block
	for _, v := range m.empty(block) {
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
	for _, v := range m.empty(next) {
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

// ReplaceUses makes every instruction of a function that uses old use another value.
func (m *Module) ReplaceUses(function, old, replacement Value) {
	for v := range m.Code(function) {
		if v != replacement {
			m.replaceOperand(v, old, replacement)
		}
	}
}

func (m *Module) replaceOperand(v, old, replacement Value) {
	for i, operand := range m.Operands(v) {
		if operand == old {
			m.SetOperand(v, i, replacement)
		}
	}
}

// AddParam gives a function one more parameter, after the others, and returns it.
// Calls of the function need one more argument then.
func (m *Module) AddParam(function Value, t Type) Value {
	param := m.add(value{op: OpParam, typ: t})
	old := m.ValueType(function)
	signature := m.FunctionType(m.Elem(old), append(slices.Clone(m.Members(old)), t)...)
	m.symbols[m.values[function].aux].content = signature
	m.SetOperands(function, append(m.Operands(function), param)...)
	return param
}

// SetSignature gives a function another type, which has as many parameters. Its code and its calls must follow.
func (m *Module) SetSignature(function Value, t Type) {
	m.symbols[m.values[function].aux].content = t
	for i, param := range m.Operands(function) {
		m.values[param].typ = m.Member(t, i)
	}
}

// RemoveUnusedMetadata takes out the nodes that no list, function, global or instruction leads to.
func (m *Module) RemoveUnusedMetadata() {
	var work []Meta
	note := func(v Value) {
		for _, node := range m.Attachments(v) {
			work = append(work, node)
		}
		for _, operand := range m.Operands(v) {
			work = append(work, m.OperandMeta(operand))
		}
	}
	for _, s := range m.symbols {
		if m.Op(s.value) != OpNone {
			note(s.value)
		}
		for v := range m.Code(s.value) {
			note(v)
		}
	}
	for _, list := range m.named {
		work = append(work, list.nodes...)
	}
	used := make([]bool, len(m.metas))
	for ; len(work) > 0; work = work[1:] {
		if !used[work[0]] {
			used[work[0]] = true
			work = append(work, m.MetaItems(work[0])...)
		}
	}
	for i := range m.metas {
		if !used[i] && m.metas[i].kind == metaNode {
			m.metas[i] = meta{}
		}
	}
}

// MoveBody gives the blocks of one function to another that has none, and leaves the first a declaration.
// Its instructions still use the old parameters, until [Module.ReplaceUses] or [Module.Rewrite] changes that.
func (m *Module) MoveBody(from, to Value) {
	blocks := slices.Collect(m.Blocks(from))
	lastAlloca := m.symbols[m.values[from].aux].lastAlloca
	m.SetBlocks(from, nil)
	m.SetBlocks(to, blocks)
	m.symbols[m.values[to].aux].lastAlloca = lastAlloca
	m.Attach(to, "dbg", m.Attachment(from, "dbg"))
	m.Detach(from, "dbg")
}
