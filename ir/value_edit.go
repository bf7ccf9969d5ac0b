package ir

import (
	"math/bits"
	"slices"
	"strings"
)

// This file changes one value in place. Its users see the change at once, since they hold only its handle.

// SetOperands replaces the operands of an instruction, or the initializer of a global.
// Other constants are shared by all their users, and must not be changed.
func (m *Module) SetOperands(v Value, operands ...Value) {
	x := &m.values[v]
	if len(operands) > int(x.n) {
		x.first = uint32(len(m.operands))
		m.operands = append(m.operands, operands...)
	} else {
		copy(m.operands[x.first:], operands)
	}
	x.n = uint32(len(operands))
}

// SetOperand replaces operand i of an instruction.
func (m *Module) SetOperand(v Value, i int, operand Value) { m.Operands(v)[i] = operand }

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

// maxLocalName is well below the 1024 bytes at which LLVM refuses a local name.
const maxLocalName = 200

// SetName names a parameter, a block or an instruction. It leaves other values as they are.
func (m *Module) SetName(v Value, name string) {
	x := m.at(v)
	if x.op != OpNone && !x.constant {
		x.name = m.intern(withoutNUL(name[:min(len(name), maxLocalName)]))
	}
}

// withoutNUL replaces the one byte that LLVM allows in no name.
func withoutNUL(name string) string { return strings.ReplaceAll(name, "\x00", "_") }

// AddFlags adds flags to an instruction, and ignores those that its operation cannot have.
func (m *Module) AddFlags(v Value, flags Flags) {
	x := m.at(v)
	if x.op == OpNone || x.constant {
		return
	}
	allowed := ops[x.op].flags
	if (x.op == OpCall || x.op == OpPhi || x.op == OpSelect) && !m.IsFloat(x.typ) {
		allowed = 0
	}
	x.flags |= flags & allowed
}

// SetFlags is like [Module.AddFlags], but first takes away those that the instruction has.
func (m *Module) SetFlags(instruction Value, flags Flags) {
	m.values[instruction].flags = 0
	m.AddFlags(instruction, flags)
}

// SetType gives an instruction another result type, or a function another address space.
func (m *Module) SetType(v Value, t Type) { m.values[v].typ = t }

// SetValueType changes what [Module.ValueType] gives for an alloca, a getelementptr or a call.
func (m *Module) SetValueType(instruction Value, t Type) { m.values[instruction].aux = uint32(t) }

// SetAlign changes the alignment of an alloca or a memory access.
func (m *Module) SetAlign(instruction Value, align uint64) {
	m.values[instruction].align = encodeAlign(align)
}

// encodeAlign takes the lowest set bit, up to LLVM's limit.
func encodeAlign(align uint64) uint8 {
	if align == 0 {
		return 0
	}
	return uint8(min(bits.TrailingZeros64(align), 32) + 1)
}

// SetAtomic gives a memory access or a fence an ordering and a synchronisation scope; "" is the whole system.
// A cmpxchg keeps the ordering that it has on failure.
func (m *Module) SetAtomic(v Value, ordering Ordering, scope string) {
	i := slices.Index(m.scopes, scope)
	if i < 0 && len(m.scopes) < 256 {
		i, m.scopes = len(m.scopes), append(m.scopes, scope)
	}
	// Past LLVM's own limit on scopes, the system's is always correct.
	x := &m.values[v]
	x.scope = uint8(max(i, 0))
	x.orders = x.orders&0xf0 | uint8(ordering)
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
