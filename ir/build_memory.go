package ir

// This file builds what reserves, addresses, reads and writes memory.

// Alloca reserves a t at the start of the function, wherever the builder stands.
// An alignment of 0, here and elsewhere, leaves it to the data layout.
func (b *Builder) Alloca(t Type, align uint64) Value {
	return b.emitAtStart(value{op: OpAlloca, typ: Ptr, aux: uint32(t), align: encodeAlign(align)})
}

// emitAtStart adds an alloca after those that the function starts with.
func (b *Builder) emitAtStart(alloca value) Value {
	v := b.add(alloca)
	s := b.symbolOf(b.function)
	if b.inside && b.block == s.first && b.after == s.lastAlloca {
		b.after = v // so that what comes next follows the new alloca too
	}
	b.link(s.first, s.lastAlloca, v)
	s.lastAlloca = v
	return v
}

// DynamicAlloca reserves count values of type t, where the builder stands.
func (b *Builder) DynamicAlloca(t Type, count Value, align uint64) Value {
	return b.emit(value{op: OpAlloca, typ: Ptr, aux: uint32(t), align: encodeAlign(align)}, count)
}

// Load reads a t from memory.
func (b *Builder) Load(t Type, pointer Value, align uint64) Value {
	return b.emit(value{op: OpLoad, typ: t, align: encodeAlign(align)}, pointer)
}

// Store writes x to memory.
func (b *Builder) Store(x, pointer Value, align uint64) Value {
	return b.emit(value{op: OpStore, typ: Void, align: encodeAlign(align)}, x, pointer)
}

// GEP makes a getelementptr. If an index is a vector, the base must be one too.
func (b *Builder) GEP(source Type, base Value, indices ...Value) Value {
	gep := b.emit(value{op: OpGetElementPtr, typ: b.TypeOf(base), aux: uint32(source)}, base)
	return b.addOperands(gep, indices...)
}

// Fence makes a fence.
func (b *Builder) Fence(ordering Ordering, scope string) Value {
	v := b.emit(value{op: OpFence, typ: Void})
	b.SetAtomic(v, ordering, scope)
	return v
}

// AtomicRMW changes memory atomically, and gives what it held.
func (b *Builder) AtomicRMW(op RMW, pointer, x Value, ordering Ordering, scope string) Value {
	v := b.emit(value{op: OpAtomicRMW, sub: uint8(op), typ: b.TypeOf(x)}, pointer, x)
	b.SetAtomic(v, ordering, scope)
	return v
}

// CmpXchg stores x if memory holds expected. It gives a struct of what memory held, and whether it stored.
func (b *Builder) CmpXchg(pointer, expected, x Value, success, failure Ordering, scope string) Value {
	v := b.emit(value{op: OpCmpXchg, typ: b.StructType(b.TypeOf(x), I1)}, pointer, expected, x)
	b.SetAtomic(v, success|failure<<4, scope)
	return v
}
