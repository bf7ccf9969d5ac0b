package lower

// LLVM's back ends take an aggregate value apart, whatever its size. So a large value stays in memory for as long
// as it can: a load copies it to a home of its own, an extract reads from there, and a store copies it on.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxLeaves is the most scalars and vectors that a value has which is not large.
const maxLeaves = 64

func (l *lowerer) isLarge(t *typed.Type) bool { return l.info(t).leaves > maxLeaves }

// ownPlace returns memory that only lowering knows of, and that has LLVM's layout.
func ownPlace(address ir.Value, t *typed.Type) place {
	return place{pointer: pointer{address: address, pointee: t, class: spirv.StorageClassFunction}}
}

func (l *lowerer) temporary(t *typed.Type) place {
	info := l.sized(t)
	return ownPlace(l.b.Alloca(info.stored, info.align), t)
}

// home returns the memory that holds the object id, if it is kept in memory. A large constant is, in a global.
func (l *lowerer) home(id ID) (home place, inMemory bool) {
	t := l.m.TypeOf(id)
	if !l.hasFacts(id) && l.m.Value(id).Kind == typed.ConstantValue && t.IsComposite() && l.isLarge(t) {
		c := l.constantValue(id)
		if c != 0 && !l.b.IsZero(c) {
			l.setFacts(id, facts{home: l.constantGlobal(id, c)})
		}
	}
	address := l.factsOf(id).home
	return ownPlace(address, t), address != 0
}

// putInMemory returns memory that holds the object id, and stores it there if need be.
func (l *lowerer) putInMemory(id ID) place {
	home, inMemory := l.home(id)
	if !inMemory {
		home = l.temporary(l.m.TypeOf(id))
		l.store(home, l.value(id))
	}
	return home
}

// pendingLoad is a large load that has emitted nothing, since the store after it becomes a copy.
type pendingLoad struct {
	id   ID
	from place
}

func (l *lowerer) loadLarge(load *Inst, from place) {
	if l.isOnlyStoredNext(load) {
		l.body.pending = pendingLoad{load.ID, from}
		return
	}
	home := l.temporary(l.m.Type(load.Type))
	l.copy(home, from)
	l.setFacts(load.ID, facts{home: home.address})
}

// isOnlyStoredNext reports whether a load's one use is the store that follows it.
func (l *lowerer) isOnlyStoredNext(load *Inst) bool {
	next := &l.m.Insts[load.Index+1]
	if next.Op != spirv.OpStore || next.Arg(1) != load.ID {
		return false
	}
	for _, user := range l.m.Users(load.ID) {
		if user != next && l.m.FunctionOf(user) != nil {
			return false
		}
	}
	return true
}

func (l *lowerer) storeLarge(to place, id ID) {
	switch {
	case id == l.body.pending.id:
		l.move(to, l.body.pending.from)
	case isZeroOrUndefined(l.m.Constant(id)):
		l.fillWithZeros(to)
	default:
		l.copy(to, l.putInMemory(id))
	}
}

// keptInMemory lowers the instructions that can work on a large value where it lies.
func (l *lowerer) keptInMemory(in *Inst) (done bool) {
	if !l.canStayInMemory(in) {
		return false
	}
	// Types that match logically are laid out alike without their decorations, so OpCopyLogical has nothing to do.
	t, p := l.m.Type(in.Type), l.putInMemory(in.Arg(0))
	for _, index := range in.Words[1:] {
		if uint64(index) >= p.pointee.Len {
			l.values[in.ID] = l.undefined(t)
			return true
		}
		p = l.partOf(p, l.b.I64(int64(index)))
	}
	if l.isLarge(t) {
		l.setFacts(in.ID, facts{home: p.address})
	} else {
		l.values[in.ID] = l.loadValue(p)
	}
	return true
}

func (l *lowerer) canStayInMemory(in *Inst) bool {
	if in.Op != spirv.OpCompositeExtract && in.Op != spirv.OpCopyObject && in.Op != spirv.OpCopyLogical {
		return false
	}
	whole := l.m.TypeOf(in.Arg(0))
	mayLeadIntoMatrix := in.Op == spirv.OpCompositeExtract && whole.Holds&typed.HoldsCooperativeMatrix != 0
	if !l.isLarge(whole) || mayLeadIntoMatrix {
		return false
	}
	_, inMemory := l.home(in.Arg(0))
	return inMemory || in.Op == spirv.OpCopyLogical
}
