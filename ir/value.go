package ir

// This file reads what one value has: its operation, type and operands, and the details that the builder was given.

// Op returns what v is.
func (m *Module) Op(v Value) Op { return m.at(v).op }

// TypeOf returns the type of v. That of a global or a function is a pointer: see [Module.ValueType].
func (m *Module) TypeOf(v Value) Type { return m.at(v).typ }

// ValueType returns the type of what a global or an alloca holds, the source element type of
// a getelementptr, or the function type of a function or a call.
func (m *Module) ValueType(v Value) Type {
	x := m.at(v)
	switch x.op {
	case OpGlobal, OpFunction:
		return m.symbols[x.aux].content
	case OpAlloca, OpGetElementPtr, OpCall:
		return Type(x.aux)
	}
	return 0
}

// Operands returns the operands of v, in the order of LLVM's text. A call's first is its callee,
// a phi's alternate value and block, a function's are its parameters, and a global's is its initializer.
func (m *Module) Operands(v Value) []Value {
	x := m.at(v)
	return m.operands[x.first : x.first+x.n : x.first+x.n]
}

// Name returns the name of v, unescaped. Those of globals and functions are unique;
// the others are made so as they are printed.
func (m *Module) Name(v Value) string {
	name := m.at(v).name
	if name != 0 {
		return m.strings[name]
	}
	return ""
}

// Flags returns the flags of an instruction.
func (m *Module) Flags(v Value) Flags { return m.at(v).flags }

// Align returns the alignment in bytes of a global, an alloca or a memory access, or 0.
func (m *Module) Align(v Value) uint64 { return 1 << m.at(v).align >> 1 }

// Predicate returns the predicate of a comparison.
func (m *Module) Predicate(v Value) Predicate {
	x := m.at(v)
	if x.op == OpICmp || x.op == OpFCmp {
		return Predicate(x.sub)
	}
	return 0
}

// Callee returns the function that v calls directly, or 0.
func (m *Module) Callee(v Value) Value {
	x := m.at(v)
	if x.op == OpCall && x.n > 0 && m.Op(m.operands[x.first]) == OpFunction {
		return m.operands[x.first]
	}
	return 0
}

// Arguments returns the arguments of a call.
func (m *Module) Arguments(call Value) []Value {
	x := m.at(call)
	if x.op != OpCall || x.n == 0 {
		return nil
	}
	return m.Operands(call)[1:]
}

// Convention returns the calling convention of a function or a call.
func (m *Module) Convention(v Value) Convention {
	x := m.at(v)
	if x.op == OpFunction || x.op == OpCall {
		return Convention(x.sub)
	}
	return C
}

// Address returns the pointer that a load, a store or an atomic instruction goes through, or 0.
func (m *Module) Address(v Value) Value {
	operands := m.Operands(v)
	op := m.Op(v)
	switch {
	case op == OpStore && len(operands) > 1:
		return operands[1]
	case (op == OpLoad || op == OpAtomicRMW || op == OpCmpXchg) && len(operands) > 0:
		return operands[0]
	}
	return 0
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

// RMW returns the operation of an atomicrmw.
func (m *Module) RMW(v Value) RMW {
	x := m.at(v)
	if x.op == OpAtomicRMW {
		return RMW(x.sub)
	}
	return 0
}

// Ordering returns the ordering of a memory access or a fence.
func (m *Module) Ordering(v Value) Ordering { return Ordering(m.at(v).orders & 15) }

// FailureOrdering returns the ordering that a cmpxchg has when it does not store.
func (m *Module) FailureOrdering(v Value) Ordering { return Ordering(m.at(v).orders >> 4) }

// SyncScope returns the synchronisation scope of an atomic instruction or a fence; "" is the whole system.
func (m *Module) SyncScope(v Value) string {
	scope := m.at(v).scope
	if scope != 0 {
		return m.scopes[scope]
	}
	return ""
}
