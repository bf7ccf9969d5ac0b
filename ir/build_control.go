package ir

// This file builds what moves control: terminators, phis and calls. A debug record, which marks a place, is here too.

// Ret returns x, or nothing if x is 0.
func (b *Builder) Ret(x Value) Value {
	if x == 0 {
		return b.emit(value{op: OpRet, typ: Void})
	}
	return b.emit(value{op: OpRet, typ: Void}, x)
}

// Br branches to a block.
func (b *Builder) Br(to Value) Value { return b.emit(value{op: OpBr, typ: Void}, to) }

// CondBr branches on an i1.
func (b *Builder) CondBr(condition, then, otherwise Value) Value {
	return b.emit(value{op: OpBr, typ: Void}, condition, then, otherwise)
}

// Switch branches on an integer. The cases alternate constant and block.
func (b *Builder) Switch(x, otherwise Value, cases ...Value) Value {
	return b.addOperands(b.emit(value{op: OpSwitch, typ: Void}, x, otherwise), cases...)
}

// Unreachable ends a block that is never left.
func (b *Builder) Unreachable() Value { return b.emit(value{op: OpUnreachable, typ: Void}) }

// Phi makes a phi. Its operands alternate value and block; [Module.SetOperands] can give them later.
func (b *Builder) Phi(t Type, incoming ...Value) Value {
	return b.emit(value{op: OpPhi, typ: t}, incoming...)
}

// Call calls a function, with that function's convention.
func (b *Builder) Call(function Value, args ...Value) Value {
	return b.CallIndirect(b.ValueType(function), Convention(b.values[function].sub), function, args...)
}

// CallIndirect calls a pointer or inline assembly, as a function of type t.
func (b *Builder) CallIndirect(t Type, convention Convention, callee Value, args ...Value) Value {
	call := b.emit(value{op: OpCall, sub: uint8(convention), typ: b.Elem(t), aux: uint32(t)}, callee)
	return b.addOperands(call, args...)
}

// DebugRecord makes an OpDbgDeclare or an OpDbgValue at the builder's Location, which must be set.
func (b *Builder) DebugRecord(op Op, x Value, variable, expression Meta) Value {
	return b.emit(value{op: op, typ: Void}, x, b.MetaOperand(variable), b.MetaOperand(expression))
}
