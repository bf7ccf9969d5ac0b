package lower

// Volatile, Coherent and the memory operands change what an access means, so each becomes a part of the
// instruction, which LLVM cannot drop. Coherent memory is written by other invocations while this one runs.
// To LLVM that is a data race, unless each scalar is accessed atomically.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// qualifiers is a set of the decorations that a pointer inherits from its variable and the members on its way.
type qualifiers uint8

const (
	volatile qualifiers = 1 << iota
	coherent
)

func qualifiersIn(decorations typed.Decorations) (found qualifiers) {
	for i := range decorations {
		switch decorations[i].Kind {
		case spirv.DecorationVolatile:
			found |= volatile
		case spirv.DecorationCoherent:
			found |= coherent
		}
	}
	return found
}

// findQualified notes the storage classes in which some memory is qualified.
func (l *Lowerer) findQualified() {
	if l.kernel || qualifiersIn(l.M.AllDecorations()) == 0 {
		return
	}
	l.notes.qualified = map[spirv.StorageClass]qualifiers{}
	types := l.M.Types()
	for i := range types {
		if t := &types[i]; t.IsPointer() && t.Pointee().StripArrays().IsStruct() {
			l.notes.qualified[t.Storage] |= l.info(t.Pointee().StripArrays()).qualifiers
		}
	}
	for _, variable := range l.M.Variables {
		class := l.M.TypeOf(variable.ID).Storage
		l.notes.qualified[class] |= qualifiersIn(l.M.Decorations(variable.ID))
		if data := l.M.DataType(variable.ID).StripArrays(); data.IsStruct() {
			l.notes.qualified[class] |= l.info(data).qualifiers
		}
	}
}

// qualifiersOf returns what a pointer has beyond the facts of the chain that made it.
func (l *Lowerer) qualifiersOf(id ID, p Pointer) qualifiers {
	if l.notes.qualified == nil && (!l.kernel || p.Root != id) {
		return 0
	}
	own := qualifiersIn(l.M.Decorations(id))
	_, isChain := l.M.Def(id).Op.AccessChain()
	isBlockAddress := p.Class == spirv.StorageClassPhysicalStorageBuffer && p.Type.IsBlock()
	if p.Root != 0 || isChain || isBlockAddress || !isShared(p.Class) && p.Class != spirv.StorageClassInput {
		return own
	}
	// It came through a phi, a parameter or memory, so it may lead anywhere in its class.
	return own | l.notes.qualified[p.Class]
}

// isShared reports whether other invocations can write memory of a class.
func isShared(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput,
		spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return false
	}
	return true
}

// qualifiersAt returns those of a place, and of any member in it.
func (l *Lowerer) qualifiersAt(p place) qualifiers {
	if l.notes.qualified == nil || p.Type.IsNone() {
		return p.qualifiers
	}
	return p.qualifiers | l.info(p.Type).qualifiers
}

func (l *Lowerer) isVolatile(p place) bool { return l.qualifiersAt(p)&volatile != 0 }

// isCoherent reports whether an access to some part of a place must be atomic.
func (l *Lowerer) isCoherent(p place) bool {
	return isShared(p.Class) && (l.qualifiersAt(p)&coherent != 0 || p.access.available != 0 || p.access.visible != 0)
}

// qualify puts the memory operands on the access v.
func (l *Lowerer) qualify(v ir.Value, p place) {
	b, a := l.B, p.access
	if l.isVolatile(p) {
		b.AddFlags(v, ir.Volatile)
	}
	if a.mask&spirv.MemoryAccessNontemporal != 0 && b.Op(v) != ir.OpCall {
		b.Attach(v, "nontemporal", b.Tuple(l.MetaNumber(1)))
	}
	if a.scopes != 0 || a.noAlias != 0 {
		l.aliasScopes(v, a.scopes, a.noAlias)
	}
}

// makeCoherent makes a load or a store of a t atomic, if its place is Coherent or it has the scope
// of MakePointerVisible or MakePointerAvailable.
func (l *Lowerer) makeCoherent(v ir.Value, t ir.Type, p place, scope ID) {
	b := l.B
	if !isShared(p.Class) || scope == 0 && p.qualifiers&coherent == 0 {
		return
	}
	name := portable.SyncScope(spirv.ScopeQueueFamily, true)
	if scope != 0 {
		name = l.SyncScope(scope)
	}
	bytes := l.layout.StoreSize(t)
	isNumber := b.Kind(t) == ir.KindInt || b.Kind(t) == ir.KindFloat
	fits := b.Kind(t) == ir.KindPointer || isNumber && uint64(b.Bits(t)) == 8*powerOfTwoAbove(bytes)
	if !fits || b.Align(v) < bytes {
		// LLVM has no such atomic, but it keeps a volatile access where it is.
		b.AddFlags(v, ir.Volatile)
		return
	}
	b.SetAtomic(v, ir.Monotonic, name)
}
