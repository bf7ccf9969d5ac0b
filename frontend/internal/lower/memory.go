package lower

import (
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
	if a.mask&spirv.MemoryAccessVolatile != 0 {
		p.qualifiers |= volatile
	}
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
		l.values[in.ID] = l.builtInLoad(in)
		if l.values[in.ID] == 0 {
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
		l.move(to, l.body.pendingFrom)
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
		l.copyBytes("llvm.memcpy", to, from, l.arg(in, 2))
	case to.Type.Holds&typed.HoldsRuntimeArray != 0:
		l.Unsupported("%s holds a runtime array, so it cannot be copied", l.M.Describe(to.Type))
	case l.kernel:
		l.copyBytes(l.copier(to, from), to, from, l.B.Int(l.SizeType(), int64(l.sized(to.Type).size)))
	default:
		l.move(to, from)
	}
}
