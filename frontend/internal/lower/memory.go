package lower

// The instructions that work on memory. Each finds its place, which is a pointer and the memory operands,
// and leaves the access to access.go or copy.go.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// access holds an instruction's memory operands.
type access struct {
	mask               spirv.MemoryAccess
	align              uint32
	available, visible ID // scopes
	scopes, noAlias    ID // lists of alias scopes
}

// isPlain reports whether the operands say no more than an alignment.
func (a *access) isPlain() bool { return a.mask&^spirv.MemoryAccessAligned == 0 }

// memoryOperands reads the operands at word i, and returns the word after them.
func memoryOperands(in *Inst, i int) (a access, next int) {
	a.mask = spirv.MemoryAccess(in.Word(i))
	next = i + 1
	take := func(bit spirv.MemoryAccess) uint32 {
		if a.mask&bit == 0 {
			return 0
		}
		next++
		return in.Word(next - 1)
	}
	a.align = take(spirv.MemoryAccessAligned)
	a.available = ID(take(spirv.MemoryAccessMakePointerAvailable))
	a.visible = ID(take(spirv.MemoryAccessMakePointerVisible))
	a.scopes = ID(take(spirv.MemoryAccessAliasScopeINTELMask))
	a.noAlias = ID(take(spirv.MemoryAccessNoAliasINTELMask))
	return a, next
}

// place is a pointer, with the operands of an access through it.
type place struct {
	pointer
	access access
}

// placeOf returns where a pointer leads. An untyped one is taken to point to a t.
func (l *lowerer) placeOf(id ID, t *typed.Type, a access) place {
	p := place{l.pointerTo(id, t), a}
	if a.align != 0 {
		p.align, p.proven = lowestBit(uint64(a.align)), true
	}
	if a.mask&spirv.MemoryAccessVolatile != 0 {
		p.qualifiers |= volatile
	}
	return p
}

func (l *lowerer) memory(in *Inst) (done bool) {
	b := l.b
	if form, isChain := in.Op.AccessChain(); isChain {
		l.accessChain(in, form)
		return true
	}
	switch in.Op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		l.localVariable(in)
	case spirv.OpLoad:
		l.values[in.ID] = l.loadInstruction(in)
	case spirv.OpStore:
		operands, _ := memoryOperands(in, 2)
		l.storeObject(l.placeOf(in.Arg(0), l.m.TypeOf(in.Arg(1)), operands), in.Arg(1))
	case spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		l.copyInstruction(in)
	case spirv.OpRawAccessChainNV:
		const robustness = 4
		if in.Word(robustness) != 0 {
			return false
		}
		l.rawAccessChain(in)
	case spirv.OpArrayLength, spirv.OpUntypedArrayLengthKHR:
		l.values[in.ID] = l.arrayLength(in)
	case spirv.OpPtrEqual:
		l.values[in.ID] = l.comparePointers(in, ir.EQ)
	case spirv.OpPtrNotEqual:
		l.values[in.ID] = l.comparePointers(in, ir.NE)
	case spirv.OpPtrDiff:
		l.values[in.ID] = l.pointerDifference(in)
	case spirv.OpVariableLengthArrayINTEL:
		l.values[in.ID] = l.variableLengthArray(in, l.m.Type(in.Type).Pointee(), in.Arg(0))
	case spirv.OpUntypedVariableLengthArrayINTEL:
		l.values[in.ID] = l.variableLengthArray(in, l.m.Type(in.Arg(0)), in.Arg(1))
	case spirv.OpSaveMemoryINTEL:
		l.values[in.ID] = b.Intrinsic("llvm.stacksave", []ir.Type{ir.Ptr}, ir.Ptr)
	case spirv.OpRestoreMemoryINTEL:
		saved := b.Cast(ir.OpAddrSpaceCast, l.arg(in, 0), ir.Ptr)
		b.Intrinsic("llvm.stackrestore", []ir.Type{ir.Ptr}, ir.Void, saved)
	default:
		return false
	}
	return true
}

func (l *lowerer) variableLengthArray(in *Inst, element *typed.Type, length ID) ir.Value {
	return l.b.DynamicAlloca(l.sized(element).stored, l.value(length), l.declaredAlign(in.ID))
}

// loadInstruction returns the loaded value, or 0 for a large one, which stays in memory.
func (l *lowerer) loadInstruction(in *Inst) ir.Value {
	if calls := l.builtInLoad(in); calls != 0 {
		return calls
	}
	t := l.m.Type(in.Type)
	operands, _ := memoryOperands(in, 1)
	from := l.placeOf(in.Arg(0), t, operands)
	isConstantVariable := from.root == in.Arg(0) && from.class == spirv.StorageClassUniformConstant
	switch {
	case t.Holds&typed.HoldsRuntimeArray != 0:
		l.refuse("%s holds a runtime array, so it cannot be loaded", l.m.Describe(t))
	case isConstantVariable && l.hasOpaqueInitializer(l.m.Def(from.root)):
		return l.value(typed.Initializer(l.m.Def(from.root)))
	case l.isLarge(t):
		l.loadLarge(in, from)
		return 0
	}
	return l.fromStored(l.reshape(l.load(from), l.storedType(t)), t)
}

// storeObject stores the object id, which may be kept in memory.
func (l *lowerer) storeObject(to place, id ID) {
	t := l.m.TypeOf(id)
	switch {
	case to.pointee.Holds&typed.HoldsRuntimeArray != 0:
		l.refuse("%s holds a runtime array, so it cannot be stored", l.m.Describe(to.pointee))
	case l.isLarge(t):
		l.storeLarge(to, id)
	default:
		l.store(to, l.reshape(l.toStored(l.passed(id), t), l.storedType(to.pointee)))
	}
}

func (l *lowerer) copyInstruction(in *Inst) {
	hasSize, firstOperand := in.Op == spirv.OpCopyMemorySized, 2
	if hasSize {
		firstOperand = 3
	}
	// One set of memory operands is for both sides.
	write, next := memoryOperands(in, firstOperand)
	read := write
	if next < len(in.Words) {
		read, _ = memoryOperands(in, next)
	}
	to := l.placeOf(in.Arg(0), l.m.TypeOf(in.Arg(1)).Pointee(), write)
	from := l.placeOf(in.Arg(1), to.pointee, read)
	switch {
	case hasSize:
		l.moveBytes(l.untyped(to), l.untyped(from), l.arg(in, 2))
	case to.pointee.Holds&typed.HoldsRuntimeArray != 0:
		l.refuse("%s holds a runtime array, so it cannot be copied", l.m.Describe(to.pointee))
	case l.kernel: // C copies the padding too
		l.moveBytes(to, from, l.sizeOf(to.pointee))
	default:
		l.move(to, from)
	}
}

// untyped forgets the type of a place, which says nothing of how much is copied. Its members' qualifiers stay.
func (l *lowerer) untyped(p place) place {
	p.qualifiers = l.qualifiersAt(p)
	p.pointee = l.m.Type(0)
	return p
}
