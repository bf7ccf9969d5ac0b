package lower

// Large values move from memory to memory: by one of LLVM's intrinsics where both sides are laid out alike,
// and otherwise in loops. Either way the IR's size follows the type's declaration, and not its arrays' lengths.
//
// A copy has read all of its source before it writes. That matters only where the two may overlap.

import (
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// move copies between two places that may overlap, and whose types have one shape.
func (l *lowerer) move(to, from place) {
	switch {
	case !l.isLarge(to.pointee) || !l.mayOverlap(to, from):
		l.copy(to, from)
	case l.isWhole(to) && l.isWhole(from) && l.sized(to.pointee).size == l.sized(from.pointee).size:
		l.moveBytes(to, from, l.sizeOf(to.pointee))
	default:
		between := l.temporary(from.pointee)
		l.copy(between, from)
		l.copy(to, between)
	}
}

// mayOverlap reports whether two places could share some bytes, without being the same place.
func (l *lowerer) mayOverlap(x, y place) bool {
	isGeneric := x.class == spirv.StorageClassGeneric || y.class == spirv.StorageClassGeneric
	isInvocations := x.class == spirv.StorageClassFunction || x.class == spirv.StorageClassPrivate
	switch {
	case l.areApart(x.root, y.root):
		return false
	case x.class != y.class && !isGeneric:
		return isDeviceMemory(x.class) && isDeviceMemory(y.class)
	case isInvocations && !l.kernel:
		// Logical pointers lead to whole parts of a variable, and a part cannot hold one of its own shape.
		return l.m.Has(spirv.CapabilityUntypedPointersKHR)
	}
	return true
}

// areApart reports whether two variables are known to have different memory. Either may be 0, for unknown.
func (l *lowerer) areApart(x, y ID) bool {
	if x == 0 || y == 0 || x == y {
		return false
	}
	return !l.mayShareMemory(x) && !l.mayShareMemory(y)
}

func (l *lowerer) mayShareMemory(variable ID) bool {
	isImported := l.m.Decorated(variable, spirv.DecorationLinkageAttributes) && l.ownerOf(variable) != variable
	return isImported || l.isAliasedBuffer(variable) || l.isWorkgroupBlock(variable)
}

// isDeviceMemory reports whether pointers of a class can lead to the same bytes as those of some other classes.
func isDeviceMemory(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassDeviceOnlyINTEL, spirv.StorageClassHostOnlyINTEL:
		return true
	}
	return isBuffer(class)
}

// copy copies between two places whose types have one shape. If they are large, they must not overlap.
func (l *lowerer) copy(to, from place) {
	t := to.pointee
	stored := l.sized(t).stored
	switch {
	case !l.isLarge(t):
		l.store(to, l.reshape(l.load(from), stored))
	case from.pointee.Len != t.Len || from.pointee.Op != t.Op:
		l.refuse("%s is copied to %s, which has another shape", l.m.Describe(from.pointee), l.m.Describe(t))
	case l.isWhole(to) && l.isWhole(from):
		l.transfer("llvm.memcpy", to, from, l.sizeOf(t))
	default:
		l.forEachPart(t, func(index ir.Value) {
			source := l.partOf(from, index)
			l.copy(l.partOf(to, index), source)
		})
	}
}

// fillWithZeros sets all that a place holds to zero.
func (l *lowerer) fillWithZeros(to place) {
	b, t := l.b, to.pointee
	l.needSize(t)
	switch {
	case !l.isLarge(t):
		l.store(to, l.zeroOrUndef(t))
	case l.isWhole(to):
		overloads := []ir.Type{b.TypeOf(to.address), l.sizeType()}
		call := b.Intrinsic("llvm.memset", overloads, ir.Void,
			to.address, b.Zero(ir.I8), l.sizeOf(t), b.Bool(l.isVolatile(to)))
		l.qualify(call, to)
		l.alignArgument(call, 0, to)
	default:
		l.forEachPart(t, func(index ir.Value) { l.fillWithZeros(l.partOf(to, index)) })
	}
}

// forEachPart emits code for each member of a struct, or a loop over any other composite. A loop splits the block.
func (l *lowerer) forEachPart(t *typed.Type, body func(index ir.Value)) {
	if !t.IsStruct() {
		l.b.Repeat(l.b.I64(int64(t.Len)), body)
		return
	}
	for i := range t.Members {
		body(l.b.I32(int64(i)))
	}
}

// moveBytes copies some bytes between two places that may overlap, whatever their types.
func (l *lowerer) moveBytes(to, from place, size ir.Value) {
	b := l.b
	isCoherent := l.isCoherent(to) || l.isCoherent(from)
	switch {
	case l.mayOverlap(to, from):
		if isCoherent { // LLVM has no atomic memmove with a scope, but it keeps a volatile one where it is
			to.qualifiers |= volatile
		}
		l.transfer("llvm.memmove", to, from, size)
	case isCoherent:
		b.Repeat(b.Unsigned(size, ir.I64), func(i ir.Value) {
			source, target := from, to
			source.address = b.GEP(ir.I8, from.address, i)
			target.address = b.GEP(ir.I8, to.address, i)
			l.storeAt(target, l.loadAt(source, ir.I8, 1), 1)
		})
	default:
		l.transfer("llvm.memcpy", to, from, size)
	}
}

// transfer calls llvm.memcpy or llvm.memmove.
func (l *lowerer) transfer(intrinsic string, to, from place, size ir.Value) {
	b := l.b
	overloads := []ir.Type{b.TypeOf(to.address), b.TypeOf(from.address), b.TypeOf(size)}
	isVolatile := b.Bool(l.isVolatile(to) || l.isVolatile(from))
	call := b.Intrinsic(intrinsic, overloads, ir.Void, to.address, from.address, size, isVolatile)
	// On the call, one side's alias scopes would speak for both.
	if to.access.scopes == from.access.scopes && to.access.noAlias == from.access.noAlias {
		l.attachAliasScopes(call, to.access.scopes, to.access.noAlias)
	}
	l.alignArgument(call, 0, to)
	l.alignArgument(call, 1, from)
}

// alignArgument tells a call how the address of a place is aligned. The place may have no type.
func (l *lowerer) alignArgument(call ir.Value, i int, p place) {
	var align uint64
	switch {
	case !p.pointee.IsNone():
		align = l.alignment(p.pointer)
	case p.proven:
		align = p.align
	}
	if align > 1 {
		l.b.AddArgumentAttributes(call, i, "align "+strconv.FormatUint(align, 10))
	}
}
