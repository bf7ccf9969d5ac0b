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

// findQualified notes the storage classes in which some memory is qualified. In a kernel, an access through
// a pointer of unknown origin says for itself whether it is volatile.
func (l *lowerer) findQualified() {
	l.hasQualifiers = qualifiersIn(l.m.AllDecorations()) != 0
	if !l.hasQualifiers || l.kernel {
		return
	}
	l.qualified = map[spirv.StorageClass]qualifiers{}
	noteMembers := func(class spirv.StorageClass, data *typed.Type) {
		data = data.StripArrays()
		if data.IsStruct() {
			l.qualified[class] |= l.info(data).qualifiers
		}
	}
	types := l.m.Types()
	for i := range types {
		noteMembers(types[i].Storage, types[i].Pointee())
	}
	for _, variable := range l.m.Variables {
		class := l.m.TypeOf(variable.ID).Storage
		l.qualified[class] |= qualifiersIn(l.m.Decorations(variable.ID))
		noteMembers(class, l.m.DataType(variable.ID))
	}
}

// qualifiersOf returns what a pointer has beyond the facts of the chain that made it.
func (l *lowerer) qualifiersOf(id ID, p pointer) qualifiers {
	own := qualifiersIn(l.m.Decorations(id))
	_, isChain := l.m.Def(id).Op.AccessChain()
	isBlockAddress := p.class == spirv.StorageClassPhysicalStorageBuffer && p.pointee.IsBlock()
	canChange := isShared(p.class) || p.class == spirv.StorageClassInput
	if p.root != 0 || isChain || isBlockAddress || !canChange {
		return own
	}
	// It came through a phi, a parameter or memory, so it may lead anywhere in its class.
	return own | l.qualified[p.class]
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
func (l *lowerer) qualifiersAt(p place) qualifiers {
	if !l.hasQualifiers || p.pointee.IsNone() {
		return p.qualifiers
	}
	return p.qualifiers | l.info(p.pointee).qualifiers
}

func (l *lowerer) isVolatile(p place) bool { return l.qualifiersAt(p)&volatile != 0 }

// isCoherent reports whether an access to some part of a place must be atomic.
func (l *lowerer) isCoherent(p place) bool {
	hasScope := p.access.available != 0 || p.access.visible != 0
	return (hasScope || l.qualifiersAt(p)&coherent != 0) && isShared(p.class)
}

// qualify puts the memory operands on the access v.
func (l *lowerer) qualify(v ir.Value, p place) {
	b := l.b
	if l.isVolatile(p) {
		b.AddFlags(v, ir.Volatile)
	}
	if p.access.mask&spirv.MemoryAccessNontemporal != 0 && b.Op(v) != ir.OpCall {
		b.Attach(v, "nontemporal", b.Tuple(l.metaNumber(1)))
	}
	l.attachAliasScopes(v, p.access.scopes, p.access.noAlias)
}

// makeCoherent makes a load or a store of a t atomic, if its place is Coherent or it has the scope
// of MakePointerVisible or MakePointerAvailable.
func (l *lowerer) makeCoherent(v ir.Value, t ir.Type, p place, scope ID) {
	b := l.b
	switch {
	case scope == 0 && p.qualifiers&coherent == 0, !isShared(p.class):
	case !l.hasAtomicAccess(t) || b.Align(v) < l.llvmLayout.StoreSize(t):
		b.AddFlags(v, ir.Volatile) // LLVM has no such atomic, but it keeps a volatile access where it is
	case scope != 0:
		b.SetAtomic(v, ir.Monotonic, l.syncScope(scope))
	default:
		b.SetAtomic(v, ir.Monotonic, portable.SyncScope(spirv.ScopeQueueFamily, true))
	}
}

// hasAtomicAccess reports whether LLVM can load and store a t atomically.
func (l *lowerer) hasAtomicAccess(t ir.Type) bool {
	switch l.b.Kind(t) {
	case ir.KindInt, ir.KindFloat:
		return isWholeBytes(l.b.Bits(t))
	}
	return l.b.Kind(t) == ir.KindPointer
}
