package lower

// Atomics are LLVM's own instructions. LLVM takes fewer types for them, so a vector, or a float that is compared,
// goes through an integer. It also takes fewer orderings: what a load or a store cannot have becomes a fence.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var atomicOps = [spirv.NumOps]ir.RMW{
	spirv.OpAtomicExchange:       ir.RMWXchg,
	spirv.OpAtomicFlagTestAndSet: ir.RMWXchg,
	spirv.OpAtomicIAdd:           ir.RMWAdd,
	spirv.OpAtomicIIncrement:     ir.RMWAdd,
	spirv.OpAtomicISub:           ir.RMWSub,
	spirv.OpAtomicIDecrement:     ir.RMWSub,
	spirv.OpAtomicSMin:           ir.RMWMin,
	spirv.OpAtomicSMax:           ir.RMWMax,
	spirv.OpAtomicUMin:           ir.RMWUMin,
	spirv.OpAtomicUMax:           ir.RMWUMax,
	spirv.OpAtomicAnd:            ir.RMWAnd,
	spirv.OpAtomicOr:             ir.RMWOr,
	spirv.OpAtomicXor:            ir.RMWXor,
	spirv.OpAtomicFAddEXT:        ir.RMWFAdd,
	spirv.OpAtomicFMinEXT:        ir.RMWFMin,
	spirv.OpAtomicFMaxEXT:        ir.RMWFMax,
}

// The operands of an atomic instruction. A compare-exchange has others after the first three.
const (
	atomicPointer, atomicScope, atomicSemantics, atomicValue = 0, 1, 2, 3
	unequalSemantics, exchangedValue, comparator             = 3, 4, 5
)

// syncScope returns LLVM's name for a scope.
func (l *lowerer) syncScope(id ID) string { return portable.SyncScope(l.m.Specialized(id)) }

// ordering returns the ordering of memory semantics.
func (l *lowerer) ordering(id ID) ir.Ordering { return portable.Ordering(l.m.Specialized(id)) }

func (l *lowerer) atomic(in *Inst) {
	b, p := l.b, l.pointerTo(in.Arg(atomicPointer), l.m.Type(in.Type))
	t := l.atomicType(in)
	access := l.atomicAccess(in, p.address, l.accessedType(in, t))
	semantics, _ := l.m.Specialized(in.Arg(atomicSemantics))
	if p.qualifiers&volatile != 0 || spirv.MemorySemantics(semantics)&spirv.MemorySemanticsVolatile != 0 {
		b.AddFlags(access, ir.Volatile)
	}
	switch {
	case in.Op == spirv.OpAtomicFlagTestAndSet:
		l.values[in.ID] = b.Is(access, ir.NE, 0)
	case b.Op(access) == ir.OpCmpXchg:
		l.values[in.ID] = b.Cast(ir.OpBitCast, b.Extract(access, 0), t)
	case in.ID != 0:
		l.values[in.ID] = b.Cast(ir.OpBitCast, access, t)
	}
}

// atomicType returns the type of what an atomic instruction finds in memory.
func (l *lowerer) atomicType(in *Inst) ir.Type {
	switch in.Op {
	case spirv.OpAtomicFlagTestAndSet, spirv.OpAtomicFlagClear:
		return ir.I32
	case spirv.OpAtomicStore:
		return l.b.TypeOf(l.arg(in, atomicValue))
	}
	return l.resultType(in)
}

// accessedType returns the type that LLVM accesses atomically for a value of type t.
func (l *lowerer) accessedType(in *Inst, t ir.Type) ir.Type {
	b := l.b
	width := b.Bits(t) * b.Lanes(t)
	compares := in.Op == spirv.OpAtomicCompareExchange || in.Op == spirv.OpAtomicCompareExchangeWeak
	switch {
	case b.Kind(t) == ir.KindPointer:
	case !isWholeBytes(width):
		l.refuse("LLVM has no atomic access to %s", b.TypeString(t))
	case atomicOps[in.Op] >= ir.RMWFAdd:
		if !b.IsFloat(t) {
			l.refuse("LLVM has no %v on this float type", in.Op)
		}
	case b.Kind(t) == ir.KindVector || compares:
		return b.IntType(width)
	}
	return t
}

// atomicAccess emits the access to a t, with any fence that it needs, and returns the access.
func (l *lowerer) atomicAccess(in *Inst, address ir.Value, t ir.Type) ir.Value {
	b := l.b
	scope, ordering := l.syncScope(in.Arg(atomicScope)), l.ordering(in.Arg(atomicSemantics))
	operand := func(i int) ir.Value { return b.Cast(ir.OpBitCast, l.arg(in, i), t) }
	switch in.Op {
	case spirv.OpAtomicLoad:
		return l.atomicLoad(t, address, ordering, scope)
	case spirv.OpAtomicStore:
		return l.atomicStore(operand(atomicValue), address, ordering, scope)
	case spirv.OpAtomicFlagClear:
		return l.atomicStore(b.Zero(t), address, ordering, scope)
	case spirv.OpAtomicFlagTestAndSet, spirv.OpAtomicIIncrement, spirv.OpAtomicIDecrement:
		return b.AtomicRMW(atomicOps[in.Op], address, b.Int(t, 1), ordering, scope)
	case spirv.OpAtomicCompareExchange, spirv.OpAtomicCompareExchangeWeak:
		onFailure := portable.Without(l.ordering(in.Arg(unequalSemantics)), ir.Release)
		return b.CmpXchg(address, operand(comparator), operand(exchangedValue), ordering, onFailure, scope)
	}
	return b.AtomicRMW(atomicOps[in.Op], address, operand(atomicValue), ordering, scope)
}

func (l *lowerer) atomicLoad(t ir.Type, address ir.Value, ordering ir.Ordering, scope string) ir.Value {
	b, legal := l.b, portable.Without(ordering, ir.Release)
	if legal != ordering {
		b.Fence(ir.Release, scope)
	}
	load := b.Load(t, address, l.llvmLayout.StoreSize(t))
	b.SetAtomic(load, legal, scope)
	return load
}

func (l *lowerer) atomicStore(v, address ir.Value, ordering ir.Ordering, scope string) ir.Value {
	b, legal := l.b, portable.Without(ordering, ir.Acquire)
	store := b.Store(v, address, l.llvmLayout.StoreSize(b.TypeOf(v)))
	b.SetAtomic(store, legal, scope)
	if legal != ordering {
		b.Fence(ir.Acquire, scope)
	}
	return store
}
