package ir

import "slices"

// Copy repeats an instruction at the builder's position and Location, with another result type and
// other operands. All else is kept: predicate, flags, alignment, ordering, name and attachments.
func (b *Builder) Copy(instruction Value, t Type, operands ...Value) Value {
	x := b.values[instruction]
	x.typ, x.next = t, 0
	if x.extra != 0 {
		e := b.extras[x.extra]
		x.extra = uint32(len(b.extras))
		b.extras = append(b.extras, extra{e.attributes, slices.Clone(e.arguments), slices.Clone(e.attachments)})
	}
	return b.emit(x, operands...)
}

// Remove takes a function or a global out of the module. Nothing that stays may refer to it.
func (m *Module) Remove(symbol Value) {
	if x := m.at(symbol); x.op == OpFunction || x.op == OpGlobal {
		x.op = OpNone
	}
}

// IsPacked reports whether t is a struct that has no padding between its members.
func (m *Module) IsPacked(t Type) bool { return m.Kind(t) == KindStruct && m.info(t).packed }
