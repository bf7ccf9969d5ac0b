package ir

// This file reads back the details that the builder's methods take as arguments.

import (
	"iter"
	"math/big"
	"strings"
)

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

// Incoming returns the value that a phi has when control comes from a block, or 0.
func (m *Module) Incoming(phi, from Value) Value {
	entries := m.Operands(phi)
	for i := 1; i < len(entries); i += 2 {
		if entries[i] == from {
			return entries[i-1]
		}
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

// Parent returns the function that a block is in, or 0.
func (m *Module) Parent(block Value) Value { return m.blockOf(block).function }

// Arguments returns the arguments of a call.
func (m *Module) Arguments(call Value) []Value {
	if x := m.at(call); x.op != OpCall || x.n == 0 {
		return nil
	}
	return m.Operands(call)[1:]
}

// Address returns the pointer that a load, a store or an atomic instruction goes through, or 0.
func (m *Module) Address(v Value) Value {
	operands := m.Operands(v)
	switch op := m.Op(v); {
	case op == OpStore && len(operands) > 1:
		return operands[1]
	case (op == OpLoad || op == OpAtomicRMW || op == OpCmpXchg) && len(operands) > 0:
		return operands[0]
	}
	return 0
}

// Convention returns the calling convention of a function or a call.
func (m *Module) Convention(v Value) Convention {
	if x := m.at(v); x.op == OpFunction || x.op == OpCall {
		return Convention(x.sub)
	}
	return C
}

// RMW returns the operation of an atomicrmw.
func (m *Module) RMW(v Value) RMW {
	if x := m.at(v); x.op == OpAtomicRMW {
		return RMW(x.sub)
	}
	return 0
}

// FailureOrdering returns the ordering that a cmpxchg has when it does not store.
func (m *Module) FailureOrdering(v Value) Ordering { return Ordering(m.at(v).orders >> 4) }

// SyncScope returns the synchronisation scope of an atomic instruction or a fence; "" is the whole system.
func (m *Module) SyncScope(v Value) string {
	if scope := m.at(v).scope; scope != 0 {
		return m.scopes[scope]
	}
	return ""
}

// GlobalOptions returns what a global was made with.
func (m *Module) GlobalOptions(global Value) GlobalOptions {
	if x := m.at(global); x.op == OpGlobal {
		return m.symbols[x.aux].options
	}
	return GlobalOptions{}
}

// ArgumentAttributes returns what [Module.AddArgumentAttributes] gave argument i of a call.
func (m *Module) ArgumentAttributes(call Value, i int) string {
	if extra := m.at(call).extra; extra != 0 && uint(i) < uint(len(m.extras[extra].arguments)) {
		return m.extras[extra].arguments[i]
	}
	return ""
}

// ResultAttributes returns the attributes of a function's result.
func (m *Module) ResultAttributes(function Value) string {
	if x := m.at(function); x.op == OpFunction {
		return m.symbols[x.aux].resultAttributes
	}
	return ""
}

// ByValue returns the type in a parameter's attribute byval, or 0.
func (m *Module) ByValue(param Value) Type {
	_, rest, found := strings.Cut(m.Attributes(param), "byval(")
	if !found {
		return 0
	}
	for t := Void; int(t) < len(m.types); t++ {
		if after, ok := strings.CutPrefix(rest, m.types[t].text); ok && strings.HasPrefix(after, ")") {
			return t
		}
	}
	return 0
}

// BigIntValue returns the sign-extended value of an integer constant of any width, or nil.
func (m *Module) BigIntValue(v Value) *big.Int {
	if n, ok := m.IntValue(v); ok {
		return big.NewInt(n)
	}
	if x := m.at(v); x.op == OpInt {
		n, _ := new(big.Int).SetString(m.strings[x.aux], 10)
		return n
	}
	return nil
}

// FloatEncoding returns the bits of a float constant.
func (m *Module) FloatEncoding(v Value) (bits uint64, ok bool) {
	if x := m.at(v); x.op == OpFloat {
		return m.bits[x.aux], true
	}
	return 0, false
}

// BytesValue returns the data of a constant that [Module.Bytes] made.
func (m *Module) BytesValue(v Value) (data string, ok bool) {
	if x := m.at(v); x.op == OpBytes {
		return m.strings[x.aux], true
	}
	return "", false
}

// InlineAsmParts returns what [Module.InlineAsm] was given.
func (m *Module) InlineAsmParts(v Value) (code, constraints string, sideEffects bool) {
	x := m.at(v)
	if x.op != OpInlineAsm {
		return "", "", false
	}
	code, _ = m.BytesValue(m.Operands(v)[0])
	constraints, _ = m.BytesValue(m.Operands(v)[1])
	return code, constraints, x.sub == hasSideEffects
}

// IsPacked reports whether t is a struct that has no padding between its members.
func (m *Module) IsPacked(t Type) bool { return m.Kind(t) == KindStruct && m.info(t).packed }

// IsVariadic reports whether t is the type of a function that takes more arguments than it names.
func (m *Module) IsVariadic(t Type) bool { return m.Kind(t) == KindFunction && m.info(t).packed }

// IsOpaque reports whether t is a struct that has no body.
func (m *Module) IsOpaque(t Type) bool { return m.info(t).opaque }

// TypeName returns the name of a named struct or a target type, unescaped.
func (m *Module) TypeName(t Type) string { return m.info(t).name }

// TargetNumbers returns the integer parameters of a target type. [Module.Members] has its types.
func (m *Module) TargetNumbers(t Type) []uint32 { return m.info(t).numbers }

// Attachments yields the kind and the node of all that is attached to v, its location first.
func (m *Module) Attachments(v Value) iter.Seq2[string, Meta] {
	return func(yield func(string, Meta) bool) {
		x := m.at(v)
		if x.location != 0 && !yield("dbg", x.location) || x.extra == 0 {
			return
		}
		for _, a := range m.extras[x.extra].attachments {
			if !yield(a.kind, a.node) {
				return
			}
		}
	}
}

// NamedMetas yields the name and the nodes of each named list.
func (m *Module) NamedMetas() iter.Seq2[string, []Meta] {
	return func(yield func(string, []Meta) bool) {
		for _, list := range m.named {
			if !yield(list.name, list.nodes) {
				return
			}
		}
	}
}

// MetaItems returns the parts of a node, without their names.
func (m *Module) MetaItems(node Meta) []Meta {
	fields := m.fieldsOf(m.metaAt(node))
	items := make([]Meta, len(fields))
	for i, f := range fields {
		items[i] = f.value
	}
	return items
}

// MetaField returns the part of a specialised node that has a name, or 0.
func (m *Module) MetaField(node Meta, name string) Meta {
	for _, f := range m.fieldsOf(m.metaAt(node)) {
		if m.strings[f.name] == name {
			return f.value
		}
	}
	return 0
}

// MetaComment returns the comment that [Module.CommentedTuple] gave a node.
func (m *Module) MetaComment(node Meta) string {
	if comment := m.metaAt(node).comment; comment != 0 {
		return m.strings[comment]
	}
	return ""
}

// IsMetaString reports whether metadata is a string, and not a word or a node that has the same text.
func (m *Module) IsMetaString(node Meta) bool { return m.metaAt(node).kind == metaString }

// IsMetaNode reports whether metadata is a tuple or a specialised node.
func (m *Module) IsMetaNode(node Meta) bool { return m.metaAt(node).kind == metaNode }

// IsDistinct reports whether a node is distinct.
func (m *Module) IsDistinct(node Meta) bool { return m.metaAt(node).distinct }

// OperandMeta returns the metadata that [Module.MetaOperand] wrapped, or 0.
func (m *Module) OperandMeta(v Value) Meta {
	if x := m.at(v); x.op == OpMetadata {
		return Meta(x.aux)
	}
	return 0
}
