package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var atomicOps = [spirv.NumOps]ir.RMW{
	spirv.OpAtomicExchange: ir.RMWXchg, spirv.OpAtomicIAdd: ir.RMWAdd, spirv.OpAtomicISub: ir.RMWSub,
	spirv.OpAtomicIIncrement: ir.RMWAdd, spirv.OpAtomicIDecrement: ir.RMWSub,
	spirv.OpAtomicSMin: ir.RMWMin, spirv.OpAtomicSMax: ir.RMWMax, spirv.OpAtomicUMin: ir.RMWUMin, spirv.OpAtomicUMax: ir.RMWUMax,
	spirv.OpAtomicAnd: ir.RMWAnd, spirv.OpAtomicOr: ir.RMWOr, spirv.OpAtomicXor: ir.RMWXor,
	spirv.OpAtomicFAddEXT: ir.RMWFAdd, spirv.OpAtomicFMinEXT: ir.RMWFMin, spirv.OpAtomicFMaxEXT: ir.RMWFMax,
}

// SyncScope returns LLVM's name for a scope.
func (l *Lowerer) SyncScope(id ID) string { return portable.SyncScope(l.M.Specialized(id)) }

// Ordering returns the ordering of memory semantics.
func (l *Lowerer) Ordering(id ID) ir.Ordering { return portable.Ordering(l.M.Specialized(id)) }

// atomicType returns the type that LLVM accesses atomically for a value of type t.
func (l *Lowerer) atomicType(in *Inst, t ir.Type) ir.Type {
	b := l.B
	width := b.Bits(t) * b.Lanes(t)
	switch {
	case b.Kind(t) == ir.KindPointer:
		return t
	case width < 8 || width&(width-1) != 0:
		l.Unsupported("LLVM has no atomic access to %s", b.TypeString(t))
	case atomicOps[in.Op] >= ir.RMWFAdd:
		if !b.IsFloat(t) {
			l.Unsupported("LLVM has no %v on this float type", in.Op)
		}
	case b.Kind(t) == ir.KindVector, in.Op == spirv.OpAtomicCompareExchange, in.Op == spirv.OpAtomicCompareExchangeWeak:
		return b.IntType(width)
	}
	return t
}

func (l *Lowerer) atomic(in *Inst) {
	b, p := l.B, l.pointerTo(in.Arg(0), l.M.Type(in.Type))
	t := ir.I32 // of a flag
	switch in.Op {
	case spirv.OpAtomicFlagTestAndSet, spirv.OpAtomicFlagClear:
	case spirv.OpAtomicStore:
		t = b.TypeOf(l.arg(in, 3))
	default:
		t = l.resultType(in)
	}
	held := l.atomicType(in, t)
	bytes := uint64(b.Bits(held) * b.Lanes(held) / 8)
	if bytes == 0 {
		bytes = uint64(b.Bits(l.SizeType()) / 8)
	}
	operand := func(i int, otherwise int64) ir.Value {
		if i >= len(in.Words) {
			return b.Int(held, otherwise)
		}
		return b.Cast(ir.OpBitCast, l.arg(in, i), held)
	}
	addr, scope, ordering := p.Addr, l.SyncScope(in.Arg(1)), l.Ordering(in.Arg(2))
	var access, old ir.Value
	switch in.Op {
	case spirv.OpAtomicLoad:
		legal := portable.Without(ordering, ir.Release)
		if legal != ordering {
			b.Fence(ir.Release, scope)
		}
		access = b.Load(held, addr, bytes)
		b.SetAtomic(access, legal, scope)
	case spirv.OpAtomicStore, spirv.OpAtomicFlagClear:
		legal := portable.Without(ordering, ir.Acquire)
		access = b.Store(operand(3, 0), addr, bytes)
		if b.SetAtomic(access, legal, scope); legal != ordering {
			b.Fence(ir.Acquire, scope)
		}
	case spirv.OpAtomicCompareExchange, spirv.OpAtomicCompareExchangeWeak:
		access = b.CmpXchg(addr, operand(5, 0), operand(4, 0), ordering, portable.Without(l.Ordering(in.Arg(3)), ir.Release), scope)
		old = b.Extract(access, 0)
	default:
		access = b.AtomicRMW(atomicOps[in.Op], addr, operand(3, 1), ordering, scope)
	}
	if semantics, _ := l.M.Specialized(in.Arg(2)); p.qualifiers&volatile != 0 || spirv.MemorySemantics(semantics)&spirv.MemorySemanticsVolatile != 0 {
		b.AddFlags(access, ir.Volatile)
	}
	if old == 0 {
		old = access
	}
	switch {
	case in.Op == spirv.OpAtomicFlagTestAndSet:
		l.values[in.ID] = b.Compare(ir.NE, old, b.Zero(held))
	case in.ID != 0:
		l.values[in.ID] = b.Cast(ir.OpBitCast, old, t)
	}
}
