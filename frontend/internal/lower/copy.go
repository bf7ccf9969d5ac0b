package lower

// Large values move from memory to memory: by one of LLVM's intrinsics where both sides are laid out alike,
// and otherwise in loops. Either way the IR's size follows the type's declaration, and not its arrays' lengths.

import (
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// move is copy for two places that may overlap. It has read all of the source before it changes any.
func (l *Lowerer) move(to, from place) {
	switch {
	case !l.isLarge(to.Type) || !l.mayOverlap(to, from):
		l.copy(to, &from)
	case l.isWhole(to) && l.isWhole(from) && l.sized(to.Type).size == l.sized(from.Type).size:
		l.copyBytes("llvm.memmove", to, from, l.B.Int(l.SizeType(), int64(l.sized(to.Type).size)))
	default:
		between := l.temporary(from.Type)
		l.copy(between, &from)
		l.copy(to, &between)
	}
}

// copier returns the intrinsic that copies between two places.
func (l *Lowerer) copier(to, from place) string {
	if l.mayOverlap(to, from) {
		return "llvm.memmove"
	}
	return "llvm.memcpy"
}

// mayOverlap reports whether two places could share some bytes, without being the same place.
func (l *Lowerer) mayOverlap(x, y place) bool {
	switch {
	case x.Class != y.Class && x.Class != spirv.StorageClassGeneric && y.Class != spirv.StorageClassGeneric:
		return isDeviceMemory(x.Class) && isDeviceMemory(y.Class) && !l.areApart(x.Root, y.Root)
	case !l.kernel && (x.Class == spirv.StorageClassFunction || x.Class == spirv.StorageClassPrivate):
		// Logical pointers lead to whole parts of a variable, and a part cannot hold one of its own shape.
		return l.M.Has(spirv.CapabilityUntypedPointersKHR)
	}
	return !l.areApart(x.Root, y.Root)
}

// areApart reports whether two variables are known to have different memory. Either may be 0, for unknown.
func (l *Lowerer) areApart(x, y ID) bool {
	if x == 0 || y == 0 || x == y {
		return false
	}
	shares := func(id ID) bool { return l.mayAlias(l.M.Def(id)) || l.isSharedBlock(l.M.Def(id)) }
	return !shares(x) && !shares(y)
}

// isDeviceMemory reports whether pointers of a class can lead to the same bytes as those of some other classes.
func isDeviceMemory(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassDeviceOnlyINTEL, spirv.StorageClassHostOnlyINTEL:
		return true
	}
	return IsBuffer(class)
}

// copy copies between two places that do not overlap, and whose types have one shape. With no source it writes zeros.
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
	bytes := b.Int(l.SizeType(), int64(info.size))
	switch {
	case !l.isLarge(t) && from == nil:
		l.store(to, l.zeroOrUndef(t))
	case !l.isLarge(t):
		l.store(to, l.reshape(l.load(*from), info.stored))
	case from != nil && (from.Type.Len != t.Len || from.Type.Op != t.Op):
		l.Unsupported("%s is copied to %s, which has another shape", l.M.Describe(from.Type), l.M.Describe(t))
	case l.isWhole(to) && from == nil:
		l.byteOperation("llvm.memset", []ir.Type{b.TypeOf(to.Addr), l.SizeType()}, to, to, b.Int(ir.I8, 0), bytes)
	case l.isWhole(to) && l.isWhole(*from):
		l.copyBytes("llvm.memcpy", to, *from, bytes)
	case t.IsStruct():
		for i := range t.Members {
			part(b.Int(ir.I32, int64(i)))
		}
	default:
		l.repeat(b.Int(ir.I64, int64(t.Len)), part)
	}
}

func (l *Lowerer) copyBytes(intrinsic string, to, from place, size ir.Value) {
	b := l.B
	if !l.isCoherent(to) && !l.isCoherent(from) {
		overloads := []ir.Type{b.TypeOf(to.Addr), b.TypeOf(from.Addr), b.TypeOf(size)}
		l.byteOperation(intrinsic, overloads, to, from, from.Addr, size)
		return
	}
	l.repeat(b.Resize(size, ir.I64, false), func(i ir.Value) {
		source, target := from, to
		source.Addr, target.Addr = b.GEP(ir.I8, from.Addr, i), b.GEP(ir.I8, to.Addr, i)
		l.storeAt(target, l.loadAt(source, ir.I8, 1), 1)
	})
}

func (l *Lowerer) byteOperation(name string, overloads []ir.Type, to, from place, source, size ir.Value) {
	call := l.B.Intrinsic(name, overloads, ir.Void, to.Addr, source, size, l.B.Bool(l.isVolatile(to) || l.isVolatile(from)))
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

// repeat emits a loop that runs body with each i64 below count, which may be 0. It splits the block.
func (l *Lowerer) repeat(count ir.Value, body func(i ir.Value)) {
	emit.Builder{Builder: l.B}.Repeat(count, body)
}
