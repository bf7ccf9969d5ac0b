package lower

import (
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// access holds an instruction's memory operands.
type access struct {
	mask               spirv.MemoryAccess
	align              uint64
	available, visible ID // scopes
	scopes, noAlias    ID // lists of alias scopes
}

// memoryOperands reads the operands at word i, and returns the word after them.
func memoryOperands(in *Inst, i int) (a access, next int) {
	a.mask, next = spirv.MemoryAccess(in.Word(i)), i+1
	take := func(bit spirv.MemoryAccess) uint32 {
		if a.mask&bit == 0 {
			return 0
		}
		next++
		return in.Word(next - 1)
	}
	a.align = uint64(take(spirv.MemoryAccessAligned))
	a.available, a.visible = ID(take(spirv.MemoryAccessMakePointerAvailable)), ID(take(spirv.MemoryAccessMakePointerVisible))
	a.scopes, a.noAlias = ID(take(spirv.MemoryAccessAliasScopeINTELMask)), ID(take(spirv.MemoryAccessNoAliasINTELMask))
	return a, next
}

// place is a pointer, with the operands of an access through it.
type place struct {
	Pointer
	access access
}

// placeOf returns where a pointer leads. An untyped one is taken to point to a t.
func (l *Lowerer) placeOf(id ID, t *typed.Type, a access) place {
	p := l.pointerTo(id, t)
	if a.align != 0 {
		p.align, p.proven = a.align&-a.align, true
	}
	p.volatile = p.volatile || a.mask&spirv.MemoryAccessVolatile != 0
	return place{p, a}
}

func (l *Lowerer) partOf(p place, index ir.Value) place {
	return place{l.Part(p.Pointer, index), p.access}
}

func (l *Lowerer) memory(in *Inst) bool {
	b := l.B
	if form, ok := in.Op.AccessChain(); ok {
		l.accessChain(in, form)
		return true
	}
	switch in.Op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		l.localVariable(in)
	case spirv.OpLoad:
		if l.values[in.ID] = l.builtInLoad(in); l.values[in.ID] == 0 {
			l.loadInstruction(in)
		}
	case spirv.OpStore:
		a, _ := memoryOperands(in, 2)
		l.storeObject(l.placeOf(in.Arg(0), l.M.TypeOf(in.Arg(1)), a), in.Arg(1))
	case spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		l.copyInstruction(in)
	case spirv.OpRawAccessChainNV:
		if robust := in.Word(4) != 0; robust {
			return false
		}
		l.rawAccessChain(in)
	case spirv.OpArrayLength, spirv.OpUntypedArrayLengthKHR:
		l.values[in.ID] = l.arrayLength(in)
	case spirv.OpPtrEqual:
		l.values[in.ID] = b.Compare(ir.EQ, l.arg(in, 0), l.reshape(l.arg(in, 1), b.TypeOf(l.arg(in, 0))))
	case spirv.OpPtrNotEqual:
		l.values[in.ID] = b.Compare(ir.NE, l.arg(in, 0), l.reshape(l.arg(in, 1), b.TypeOf(l.arg(in, 0))))
	case spirv.OpPtrDiff:
		l.values[in.ID] = l.pointerDifference(in)
	case spirv.OpVariableLengthArrayINTEL:
		l.values[in.ID] = b.DynamicAlloca(l.sized(l.M.Type(in.Type).Pointee()).stored, l.arg(in, 0), l.DeclaredAlign(in.ID))
	case spirv.OpUntypedVariableLengthArrayINTEL:
		l.values[in.ID] = b.DynamicAlloca(l.sized(l.M.Type(in.Arg(0))).stored, l.arg(in, 1), l.DeclaredAlign(in.ID))
	case spirv.OpSaveMemoryINTEL:
		l.values[in.ID] = b.Intrinsic("llvm.stacksave", []ir.Type{ir.Ptr}, ir.Ptr)
	case spirv.OpRestoreMemoryINTEL:
		b.Intrinsic("llvm.stackrestore", []ir.Type{ir.Ptr}, ir.Void, b.Cast(ir.OpAddrSpaceCast, l.arg(in, 0), ir.Ptr))
	default:
		return false
	}
	return true
}

func (l *Lowerer) loadInstruction(in *Inst) {
	t := l.M.Type(in.Type)
	a, _ := memoryOperands(in, 1)
	from := l.placeOf(in.Arg(0), t, a)
	switch {
	case t.Holds&typed.HoldsRuntimeArray != 0:
		l.Unsupported("%s holds a runtime array, so it cannot be loaded", l.M.Describe(t))
	case from.Root == in.Arg(0) && from.Class == spirv.StorageClassUniformConstant && l.HasOpaqueInitializer(l.M.Def(from.Root)):
		l.values[in.ID] = l.Value(typed.Initializer(l.M.Def(from.Root)))
	case !l.isLarge(t):
		l.values[in.ID] = l.fromStored(l.reshape(l.load(from), l.StoredType(t)), t)
	case !l.onlyStoredNext(in):
		home := l.temporary(t)
		l.copy(home, &from)
		l.setFacts(in.ID, facts{home: home.Addr})
	default:
		l.body.pending, l.body.pendingFrom = in.ID, from
	}
}

// onlyStoredNext reports whether a load's one use is the store that follows it, so that the two are a copy.
func (l *Lowerer) onlyStoredNext(load *Inst) bool {
	next := &l.M.Insts[load.Index+1]
	if next.Op != spirv.OpStore || next.Arg(1) != load.ID {
		return false
	}
	for _, user := range l.M.Users(load.ID) {
		if user != next && l.M.FunctionOf(user) != nil {
			return false
		}
	}
	return true
}

// storeObject stores the object id, which may be kept in memory.
func (l *Lowerer) storeObject(to place, id ID) {
	t := l.M.TypeOf(id)
	switch {
	case to.Type.Holds&typed.HoldsRuntimeArray != 0:
		l.Unsupported("%s holds a runtime array, so it cannot be stored", l.M.Describe(to.Type))
	case !l.isLarge(t):
		l.store(to, l.reshape(l.toStored(l.passed(id), t), l.StoredType(to.Type)))
	case id == l.body.pending:
		l.copy(to, &l.body.pendingFrom)
	case l.M.Constant(id).Form == typed.Null || l.M.Constant(id).Form == typed.Undefined:
		l.copy(to, nil)
	default:
		from := l.inMemory(id)
		l.copy(to, &from)
	}
}

func (l *Lowerer) copyInstruction(in *Inst) {
	sized, first := in.Op == spirv.OpCopyMemorySized, 2
	if sized {
		first = 3
	}
	write, next := memoryOperands(in, first)
	read := write
	if next < len(in.Words) {
		read, _ = memoryOperands(in, next)
	}
	to := l.placeOf(in.Arg(0), l.M.TypeOf(in.Arg(1)).Pointee(), write)
	from := l.placeOf(in.Arg(1), to.Type, read)
	if sized { // the types say nothing of what is copied
		to.Type, from.Type = l.M.Type(0), l.M.Type(0)
	}
	switch {
	case sized:
		l.copyBytes(to, from, l.arg(in, 2))
	case to.Type.Holds&typed.HoldsRuntimeArray != 0:
		l.Unsupported("%s holds a runtime array, so it cannot be copied", l.M.Describe(to.Type))
	case l.kernel:
		l.copyBytes(to, from, l.B.Int(l.SizeType(), int64(l.sized(to.Type).size)))
	default:
		l.copy(to, &from)
	}
}

// isWhole reports whether one LLVM access does for all that p points to. In a buffer it must not touch padding.
func (l *Lowerer) isWhole(p place) bool {
	switch t := p.Type; {
	case !l.hasExplicitLayout(p.Class) || !t.IsComposite():
		return true
	case t.IsVector():
		return !p.matrix.rowMajor
	}
	return l.isNatural(p.Pointer) && l.info(p.Type).dense
}

// guarded returns the address for an access to all that p points to.
func (l *Lowerer) guarded(p Pointer) ir.Value {
	bytes := l.sized(p.Type).size
	if p.own {
		return p.Addr
	}
	if p.Type.IsVector() {
		bytes = min(bytes, p.Type.Len*l.info(p.Type.Elem).size)
	}
	return l.target.Access(p, bytes)
}

// load reads what p points to, in its stored form.
func (l *Lowerer) load(p place) ir.Value {
	t := l.StoredType(p.Type)
	if l.isWhole(p) {
		return l.qualify(l.B.Load(t, l.guarded(p.Pointer), l.alignment(p.Pointer)), p)
	}
	v := l.B.Poison(t)
	for i := range int(p.Type.Len) {
		v = l.B.Insert(v, l.load(l.partOf(p, l.B.Int(ir.I32, int64(i)))), i)
	}
	if p.Type.Len == 0 {
		return l.B.Zero(t)
	}
	return v
}

// store writes v, which is in its stored form.
func (l *Lowerer) store(p place, v ir.Value) {
	if l.isWhole(p) {
		l.qualify(l.B.Store(v, l.guarded(p.Pointer), l.alignment(p.Pointer)), p)
		return
	}
	for i := range int(p.Type.Len) {
		l.store(l.partOf(p, l.B.Int(ir.I32, int64(i))), l.B.Extract(v, i))
	}
}

// Load reads what a pointer points to.
func (l *Lowerer) Load(p Pointer) ir.Value { return l.fromStored(l.load(place{p, access{}}), p.Type) }

// Store writes a value of the type that a pointer points to.
func (l *Lowerer) Store(p Pointer, v ir.Value) { l.store(place{p, access{}}, l.toStored(v, p.Type)) }

// qualify puts the memory operands on the access v.
func (l *Lowerer) qualify(v ir.Value, p place) ir.Value {
	b, a := l.B, p.access
	if p.volatile {
		b.AddFlags(v, ir.Volatile)
	}
	if a.mask&spirv.MemoryAccessNontemporal != 0 && b.Op(v) != ir.OpCall {
		b.Attach(v, "nontemporal", b.Tuple(l.MetaNumber(1)))
	}
	const coherence = spirv.MemoryAccessMakePointerAvailable | spirv.MemoryAccessMakePointerVisible | spirv.MemoryAccessNonPrivatePointer
	if a.mask&coherence != 0 && !l.abi.Closed {
		items := []ir.Meta{l.MetaNumber(uint32(a.mask & coherence))}
		for _, scope := range [...]ID{a.available, a.visible} {
			if scope != 0 {
				items = append(items, l.MetaID(scope))
			}
		}
		b.Attach(v, "spirv.MemoryAccess", b.Tuple(items...))
	}
	if a.scopes != 0 || a.noAlias != 0 {
		l.aliasScopes(v, a.scopes, a.noAlias)
	}
	return v
}

// copy copies between two places whose types have one shape. With no source it writes zeros.
// Its cost follows the type's declaration, and not the lengths of its arrays.
func (l *Lowerer) copy(to place, from *place) {
	b, t, info := l.B, to.Type, l.sized(to.Type)
	part := func(index ir.Value) {
		if from == nil {
			l.copy(l.partOf(to, index), nil)
			return
		}
		source := l.partOf(*from, index)
		l.copy(l.partOf(to, index), &source)
	}
	switch bytes := b.Int(l.SizeType(), int64(info.size)); {
	case !l.isLarge(t) && from == nil:
		l.store(to, l.zeroOrUndef(t))
	case !l.isLarge(t):
		l.store(to, l.reshape(l.load(*from), info.stored))
	case from != nil && (from.Type.Len != t.Len || from.Type.Op != t.Op):
		l.Unsupported("%s is copied to %s, which has another shape", l.M.Describe(from.Type), l.M.Describe(t))
	case !l.abi.Guarded && l.isWhole(to) && from == nil:
		l.byteOperation("llvm.memset", []ir.Type{b.TypeOf(to.Addr), l.SizeType()}, to, to, b.Int(ir.I8, 0), bytes)
	case !l.abi.Guarded && l.isWhole(to) && l.isWhole(*from):
		l.copyBytes(to, *from, bytes)
	case t.IsStruct():
		for i := range t.Members {
			part(b.Int(ir.I32, int64(i)))
		}
	default:
		l.Repeat(b.Int(ir.I64, int64(t.Len)), part)
	}
}

func (l *Lowerer) copyBytes(to, from place, size ir.Value) {
	b := l.B
	if !l.abi.Guarded {
		l.byteOperation("llvm.memcpy", []ir.Type{b.TypeOf(to.Addr), b.TypeOf(from.Addr), b.TypeOf(size)}, to, from, from.Addr, size)
		return
	}
	l.Repeat(b.Resize(size, ir.I64, false), func(i ir.Value) {
		source, target := from.Pointer, to.Pointer
		source.Addr, target.Addr = b.GEP(ir.I8, from.Addr, i), b.GEP(ir.I8, to.Addr, i)
		v := l.qualify(b.Load(ir.I8, l.target.Access(source, 1), 1), from)
		l.qualify(b.Store(v, l.target.Access(target, 1), 1), to)
	})
}

func (l *Lowerer) byteOperation(name string, overloads []ir.Type, to, from place, source, size ir.Value) {
	call := l.B.Intrinsic(name, overloads, ir.Void, to.Addr, source, size, l.B.Bool(to.volatile || from.volatile))
	if to.access.scopes != from.access.scopes || to.access.noAlias != from.access.noAlias {
		to.access.scopes, to.access.noAlias = 0, 0 // on the call, one side's scopes would speak for both
	}
	l.qualify(call, to)
	for i, p := range [...]place{to, from} {
		if align := l.byteAlignment(p); align > 1 && (i == 0 || source == from.Addr) {
			l.B.AddArgumentAttributes(call, i, "align "+strconv.FormatUint(align, 10))
		}
	}
}

// byteAlignment is like alignment, but also takes a pointer to no type.
func (l *Lowerer) byteAlignment(p place) uint64 {
	if !p.Type.IsNone() {
		return l.alignment(p.Pointer)
	}
	if p.proven {
		return p.align
	}
	return 1
}

// Repeat emits a loop that runs body with each i64 from 0 up to count, which may be 0. It splits the block.
func (l *Lowerer) Repeat(count ir.Value, body func(i ir.Value)) {
	b := l.B
	before, header, inside, after := b.Block(), b.NewBlock("copy"), b.NewBlock("copy.body"), b.NewBlock("copy.done")
	b.Br(header)
	b.SetBlock(header)
	i := b.Phi(ir.I64)
	b.CondBr(b.Compare(ir.ULT, i, count), inside, after)
	b.SetBlock(inside)
	body(i)
	b.SetOperands(i, b.Int(ir.I64, 0), before, b.Binary(ir.OpAdd, i, b.Int(ir.I64, 1)), b.Block())
	b.Br(header)
	b.SetBlock(after)
	l.body.loops = append(l.body.loops, [2]ir.Value{header, after})
}
