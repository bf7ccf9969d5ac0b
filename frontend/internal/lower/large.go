package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxLeaves is the most scalars and vectors that a value is moved with one by one. A larger one is
// kept in memory where it can be, because LLVM's back ends take an aggregate apart whatever its size.
const maxLeaves = 64

func (l *Lowerer) isLarge(t *typed.Type) bool { return l.info(t).leaves > maxLeaves }

func ownPlace(addr ir.Value, t *typed.Type) place {
	return place{Pointer: Pointer{Addr: addr, Type: t, Class: spirv.StorageClassFunction}}
}

func (l *Lowerer) temporary(t *typed.Type) place {
	info := l.sized(t)
	return ownPlace(l.B.Alloca(info.stored, info.align), t)
}

// home returns the memory that holds the object id, if it is kept in memory.
func (l *Lowerer) home(id ID) (Pointer, bool) {
	t := l.M.TypeOf(id)
	if l.details[id] == 0 && l.M.Value(id).Kind == typed.ConstantValue && t.IsComposite() && l.isLarge(t) {
		if c := l.Constant(id); c != 0 && !l.B.IsZero(c) {
			l.setFacts(id, facts{home: l.constantGlobal(id, c)})
		}
	}
	home := l.facts[l.details[id]].home
	return ownPlace(home, t).Pointer, home != 0
}

// inMemory returns memory that holds the object id, putting it there if need be.
func (l *Lowerer) inMemory(id ID) place {
	if home, ok := l.home(id); ok {
		return place{home, access{}}
	}
	home := l.temporary(l.M.TypeOf(id))
	l.store(home, l.Value(id))
	return home
}

// keptInMemory lowers the instructions that can work on a large value where it lies.
func (l *Lowerer) keptInMemory(in *Inst) bool {
	if in.Op != spirv.OpCompositeExtract && in.Op != spirv.OpCopyObject && in.Op != spirv.OpCopyLogical {
		return false
	}
	whole := in.Arg(0)
	if !l.isLarge(l.M.TypeOf(whole)) || l.M.TypeOf(whole).Holds&typed.HoldsCooperativeMatrix != 0 && in.Op == spirv.OpCompositeExtract {
		return false
	}
	if _, ok := l.home(whole); !ok && in.Op != spirv.OpCopyLogical {
		return false
	}
	// Types that match logically are laid out alike without their decorations.
	p := l.inMemory(whole)
	for _, index := range in.Words[1:] {
		if uint64(index) >= p.Type.Len {
			l.values[in.ID] = l.undefined(l.M.Type(in.Type))
			return true
		}
		p = l.partOf(p, l.B.Int(ir.I64, int64(index)))
	}
	if t := l.M.Type(in.Type); l.isLarge(t) {
		l.setFacts(in.ID, facts{home: p.Addr})
	} else {
		l.values[in.ID] = l.fromStored(l.load(p), t)
	}
	return true
}
