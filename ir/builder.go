package ir

import (
	"math/bits"
	"slices"
)

// Builder adds instructions to a module. A copy of a Builder keeps its own position.
type Builder struct {
	*Module
	// Location, if not 0, is the DILocation of the instructions to come.
	Location Meta

	function, block Value
	inside          bool  // instructions go after the next field, and not at the block's end
	after           Value // 0 for the block's start
	follows         bool  // a new block goes after the current one, and not at the function's end
}

// NewBuilder returns a builder that has no position yet.
func NewBuilder(m *Module) *Builder { return &Builder{Module: m} }

// Define gives a function its entry block, which it returns, and moves there.
func (b *Builder) Define(function Value, entryName string) Value {
	entry := b.NewBlock(entryName)
	b.place(function, b.symbols[b.values[function].aux].last, entry)
	b.SetBlock(entry)
	return entry
}

// NewBlock returns a block that joins a function when [Builder.SetBlock] first moves to it.
func (m *Module) NewBlock(name string) Value {
	v := m.add(value{op: OpBlock, typ: Label, aux: uint32(len(m.blocks))})
	m.blocks = append(m.blocks, block{})
	m.SetName(v, name)
	return v
}

// SetBlock moves to the end of a block. A new block becomes the last of the current function.
func (b *Builder) SetBlock(block Value) {
	if b.Parent(block) == 0 {
		after := b.symbols[b.values[b.function].aux].last
		if b.follows {
			after = b.block
		}
		b.place(b.function, after, block)
	}
	b.function, b.block, b.inside = b.Parent(block), block, false
}

// SetAfter moves to just after an instruction of a block, or to the block's start if that is 0.
func (b *Builder) SetAfter(block, instruction Value) {
	b.SetBlock(block)
	b.inside, b.after = true, instruction
}

// SetBeforeTerminator moves to just before the instruction that ends a block.
func (b *Builder) SetBeforeTerminator(block Value) { b.SetAfter(block, b.blockOf(block).beforeLast) }

// SetAfterPhis moves to the start of a block, past its phis.
func (b *Builder) SetAfterPhis(block Value) {
	var last Value
	for phi := range b.Phis(block) {
		last = phi
	}
	b.SetAfter(block, last)
}

// SetAfterAllocas moves to the start of the current function, past what [Builder.Alloca] made.
func (b *Builder) SetAfterAllocas() {
	s := &b.symbols[b.values[b.function].aux]
	b.SetAfter(s.first, s.lastAlloca)
}

// Function returns the function that is being built.
func (b *Builder) Function() Value { return b.function }

// Block returns the block that is being built.
func (b *Builder) Block() Value { return b.block }

// Last returns the instruction before the builder's position, or 0 at a block's start.
func (b *Builder) Last() Value {
	if b.inside {
		return b.after
	}
	return b.blockOf(b.block).last
}

func (b *Builder) emit(x value, operands ...Value) Value {
	x.location = b.Location
	v := b.add(x, operands...)
	b.link(b.block, b.Last(), v)
	b.after = v
	return v
}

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

// more adds operands to the value that was made last.
func (m *Module) more(v Value, operands ...Value) Value {
	m.operands = append(m.operands, operands...)
	m.values[v].n += uint32(len(operands))
	return v
}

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
	return b.more(b.emit(value{op: OpSwitch, typ: Void}, x, otherwise), cases...)
}

// Unreachable ends a block that is never left.
func (b *Builder) Unreachable() Value { return b.emit(value{op: OpUnreachable, typ: Void}) }

// Binary applies an operation from OpAdd to OpFRem. Where that does nothing to an integer,
// as in x + 0 and x × 1, it returns the other operand.
func (b *Builder) Binary(op Op, x, y Value) Value {
	if same := b.unchangedBy(op, x, y); same != 0 {
		return same
	}
	return b.emit(value{op: op, typ: b.TypeOf(x)}, x, y)
}

// FNeg negates a float.
func (b *Builder) FNeg(x Value) Value { return b.emit(value{op: OpFNeg, typ: b.TypeOf(x)}, x) }

// Freeze stops poison.
func (b *Builder) Freeze(x Value) Value { return b.emit(value{op: OpFreeze, typ: b.TypeOf(x)}, x) }

// Cast applies an operation from OpTrunc to OpAddrSpaceCast. It returns x if that has type t already.
func (b *Builder) Cast(op Op, x Value, t Type) Value {
	if b.TypeOf(x) == t {
		return x
	}
	return b.emit(value{op: op, typ: t}, x)
}

// Resize truncates or extends an integer, or a vector of them, to type t. It folds a scalar constant.
func (b *Builder) Resize(x Value, t Type, signed bool) Value {
	from := b.Bits(b.TypeOf(x))
	if n, ok := b.IntValue(x); ok && (signed || n >= 0 || from < 64) {
		if !signed && n < 0 {
			n &= 1<<from - 1
		}
		return b.Int(t, n)
	}
	switch {
	case from > b.Bits(t):
		return b.Cast(OpTrunc, x, t)
	case signed:
		return b.Cast(OpSExt, x, t)
	}
	return b.Cast(OpZExt, x, t)
}

// Compare makes an icmp or an fcmp, as the predicate says.
func (b *Builder) Compare(p Predicate, x, y Value) Value {
	op := OpICmp
	if p >= FOEQ {
		op = OpFCmp
	}
	return b.emit(value{op: op, sub: uint8(p), typ: b.WithScalar(b.TypeOf(x), I1)}, x, y)
}

// Select chooses between two values. Where there is no choice to make, it returns the one.
func (b *Builder) Select(condition, then, otherwise Value) Value {
	switch {
	case then == otherwise || b.isEveryLane(condition, -1):
		return then
	case b.isEveryLane(condition, 0):
		return otherwise
	}
	return b.emit(value{op: OpSelect, typ: b.TypeOf(then)}, condition, then, otherwise)
}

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
	return b.more(b.emit(value{op: OpCall, sub: uint8(convention), typ: b.Elem(t), aux: uint32(t)}, callee), args...)
}

// ExtractElement reads the lane of a vector that an integer value selects.
func (b *Builder) ExtractElement(vector, index Value) Value {
	return b.emit(value{op: OpExtractElement, typ: b.Elem(b.TypeOf(vector))}, vector, index)
}

// InsertElement replaces the lane of a vector that an integer value selects.
func (b *Builder) InsertElement(vector, lane, index Value) Value {
	return b.emit(value{op: OpInsertElement, typ: b.TypeOf(vector)}, vector, lane, index)
}

// Shuffle picks lanes from two vectors of one type. If y is 0, all come from x.
func (b *Builder) Shuffle(x, y Value, lanes ...int) Value {
	var room [16]Value
	mask := room[:0]
	for _, lane := range lanes {
		mask = append(mask, b.Int(I32, int64(lane)))
	}
	if y == 0 {
		y = b.Poison(b.TypeOf(x))
	}
	t := b.VectorType(b.Elem(b.TypeOf(x)), len(lanes))
	return b.emit(value{op: OpShuffleVector, typ: t}, x, y, b.Aggregate(b.VectorType(I32, len(lanes)), mask...))
}

// Splat returns the vector of type t that has x in each lane, or x if that has type t already.
func (b *Builder) Splat(t Type, x Value) Value {
	switch {
	case b.TypeOf(x) == t:
		return x
	case b.IsConstant(x):
		return b.constSplat(t, x)
	}
	poison := b.Poison(t)
	return b.emit(value{op: OpShuffleVector, typ: t}, b.Insert(poison, x, 0), poison, b.Zero(b.WithScalar(t, I32)))
}

// Extract reads part i of a vector, an array or a struct. It folds a constant, and a part that was just inserted.
func (b *Builder) Extract(x Value, i int) Value {
	if part := b.insertedPart(x, i); part != 0 {
		return part
	}
	t := b.Member(b.TypeOf(x), i)
	switch b.Op(x) {
	case OpAggregate:
		return b.Operands(x)[i]
	case OpBytes:
		return b.Int(t, int64(b.strings[b.values[x].aux][i]))
	case OpZero:
		return b.Zero(t)
	case OpPoison:
		return b.Poison(t)
	}
	if b.Kind(b.TypeOf(x)) == KindVector {
		return b.ExtractElement(x, b.Int(I32, int64(i)))
	}
	return b.emit(value{op: OpExtractValue, typ: t}, x, b.Int(I64, int64(i)))
}

// Insert replaces part i of a vector, an array or a struct.
func (b *Builder) Insert(x, part Value, i int) Value {
	if b.Kind(b.TypeOf(x)) == KindVector {
		return b.InsertElement(x, part, b.Int(I32, int64(i)))
	}
	return b.emit(value{op: OpInsertValue, typ: b.TypeOf(x)}, x, part, b.Int(I64, int64(i)))
}

// Construct makes a vector, an array or a struct of all its parts. It folds constants.
func (b *Builder) Construct(t Type, parts ...Value) Value {
	if !slices.ContainsFunc(parts, func(v Value) bool { return !b.IsConstant(v) }) {
		return b.Aggregate(t, parts...)
	}
	x := b.Poison(t)
	for i, part := range parts {
		x = b.Insert(x, part, i)
	}
	return x
}

// encodeAlign takes the lowest set bit, up to LLVM's limit.
func encodeAlign(align uint64) uint8 {
	if align == 0 {
		return 0
	}
	return uint8(min(bits.TrailingZeros64(align), 32) + 1)
}

// Alloca reserves a t at the start of the function, wherever the builder stands.
// An alignment of 0, here and elsewhere, leaves it to the data layout.
func (b *Builder) Alloca(t Type, align uint64) Value {
	v := b.add(value{op: OpAlloca, typ: Ptr, aux: uint32(t), align: encodeAlign(align)})
	s := &b.symbols[b.values[b.function].aux]
	if b.inside && b.block == s.first && b.after == s.lastAlloca {
		b.after = v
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

// GEP makes a getelementptr.
func (b *Builder) GEP(source Type, base Value, indices ...Value) Value {
	return b.more(b.emit(value{op: OpGetElementPtr, typ: b.TypeOf(base), aux: uint32(source)}, base), indices...)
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

// Ordering returns the ordering of a memory access or a fence.
func (m *Module) Ordering(v Value) Ordering { return Ordering(m.at(v).orders & 15) }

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

// DebugRecord makes an OpDbgDeclare or an OpDbgValue at the builder's Location, which must be set.
func (b *Builder) DebugRecord(op Op, x Value, variable, expression Meta) Value {
	return b.emit(value{op: op, typ: Void}, x, b.MetaOperand(variable), b.MetaOperand(expression))
}
