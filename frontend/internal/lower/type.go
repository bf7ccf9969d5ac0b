package lower

import (
	"math/bits"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Limits on types.
const (
	maxIntBits    = 1 << 16
	maxLanes      = 1 << 12
	maxTypeBytes  = 1 << 48
	maxArrayDepth = 255 // LLVM spells an array's element in full wherever it names the array
)

// typeInfo is what a SPIR-V type is in the IR.
type typeInfo struct {
	value  ir.Type // as a value
	stored ir.Type // in memory or in an aggregate, where a Boolean is wider so that it has an address

	size, align uint64 // as LLVM lays out stored
	scalarAlign uint64 // the most that a scalar in it needs
	leaves      uint64 // the scalars and vectors in it, saturated
	arrayDepth  int

	offsets    []uint64 // of a struct's members, under its explicit layout
	extent     uint64   // of a struct, under its explicit layout
	natural    bool     // its explicit layout puts each part where LLVM does
	dense      bool     // LLVM leaves no padding in it
	packed     bool
	qualifiers qualifiers // of the members in it
	noZero     bool       // it holds an image, which LLVM gives no zero value
	unsized    bool
}

// Type returns the IR type of a value of type t.
func (l *Lowerer) Type(t *typed.Type) ir.Type { return l.info(t).value }

// StoredType returns the IR type that t has in memory without an explicit layout, and inside aggregates.
func (l *Lowerer) StoredType(t *typed.Type) ir.Type { return l.info(t).stored }

// PointerType returns the type of a pointer into a storage class.
func (l *Lowerer) PointerType(class spirv.StorageClass) ir.Type {
	return l.B.PointerType(portable.AddressSpace(class))
}

// SizeType returns the integer type that is as wide as a pointer.
func (l *Lowerer) SizeType() ir.Type {
	if l.M.Addressing == spirv.AddressingModelPhysical32 {
		return ir.I32
	}
	return ir.I64
}

func (l *Lowerer) info(t *typed.Type) *typeInfo {
	info := &l.types[t.Index]
	if info.value == 0 {
		*info = l.describe(t)
	}
	return info
}

// isNarrowFloat reports whether t is a float that LLVM lacks, and that is held as an integer.
func isNarrowFloat(t *typed.Type) bool {
	return t.IsEncodedFloat() && t.Encoding() != spirv.FPEncodingBFloat16KHR
}

// isForeignComposite reports whether t has parts, but is a target type to LLVM.
func isForeignComposite(t *typed.Type) bool {
	return t.IsCooperativeMatrix() || t.Op == spirv.OpTypeTensorARM
}

func (l *Lowerer) describe(t *typed.Type) typeInfo {
	b := l.B
	switch t.Op {
	case spirv.OpNone:
		l.Unsupported("an operand has no type that can be lowered")
	case spirv.OpTypeVoid:
		return typeInfo{value: ir.Void, stored: ir.I8, size: 1, align: 1, scalarAlign: 1, natural: true, unsized: true}
	case spirv.OpTypeBool:
		info := l.integer(32)
		if l.kernel {
			info = l.integer(8)
		}
		info.value = ir.I1
		return info
	case spirv.OpTypeInt:
		return l.integer(t.Width)
	case spirv.OpTypeFloat:
		return l.float(t)
	case spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR:
		if t.Pointee().Op == spirv.OpTypeFunction { // producers also give these the class Function
			return l.leaf(l.PointerType(spirv.StorageClassCodeSectionINTEL))
		}
		return l.leaf(l.PointerType(t.Storage))
	case spirv.OpTypeVector, spirv.OpTypeVectorIdEXT:
		return l.vector(t)
	case spirv.OpTypeMatrix, spirv.OpTypeArray, spirv.OpTypeRuntimeArray, spirv.OpTypeNodePayloadArrayAMDX:
		return l.array(t)
	case spirv.OpTypeStruct:
		return l.structure(t)
	case spirv.OpTypeOpaque:
		name, _ := t.Def.Text(0)
		opaque := b.OpaqueType(name[:min(len(name), maxNameBytes)])
		return typeInfo{value: opaque, stored: opaque, align: 1, scalarAlign: 1, natural: true, unsized: true}
	case spirv.OpTypeFunction:
		var params []ir.Type
		for _, param := range t.Members {
			l.sized(param.Type)
			params = append(params, l.Type(param.Type))
		}
		return typeInfo{value: b.FunctionType(l.valueOrVoid(t.Elem), params...), stored: ir.I8, align: 1, scalarAlign: 1, natural: true, unsized: true}
	}
	info := l.leaf(l.targetType(t))
	info.noZero = t.Op == spirv.OpTypeImage
	return info
}

func (l *Lowerer) leaf(t ir.Type) typeInfo {
	size, align := l.layout.Size(t), l.layout.Align(t)
	return typeInfo{value: t, stored: t, size: size, align: align, scalarAlign: align, leaves: 1, natural: true, dense: true}
}

func roundUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

func powerOfTwoAbove(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

func (l *Lowerer) integer(width uint32) typeInfo {
	if width == 0 || width > maxIntBits {
		l.Unsupported("an integer of %d bits is outside the limits of 1 and %d", width, maxIntBits)
	}
	return l.leaf(l.B.IntType(int(width)))
}

func (l *Lowerer) float(t *typed.Type) typeInfo {
	switch {
	case isNarrowFloat(t):
		return l.integer(t.Width)
	case t.IsEncodedFloat():
		return l.leaf(ir.BFloat)
	case t.Width == 16:
		return l.leaf(ir.Half)
	case t.Width == 32:
		return l.leaf(ir.Float)
	case t.Width != 64:
		l.Unsupported("LLVM has no float of %d bits", t.Width)
	}
	return l.leaf(ir.Double)
}

// sized returns the facts of a type that something holds.
func (l *Lowerer) sized(t *typed.Type) *typeInfo {
	info := l.info(t)
	if info.unsized {
		l.Unsupported("%s has no size, so nothing can hold it", l.M.Describe(t))
	}
	return info
}

func (l *Lowerer) vector(t *typed.Type) typeInfo {
	if t.Len == 0 || t.Len > maxLanes {
		l.Unsupported("the length of %s is unknown, or outside the limits of 1 and %d", l.M.Describe(t), maxLanes)
	}
	lane := l.sized(t.Elem)
	stored := l.B.VectorType(lane.stored, int(t.Len))
	info := l.leaf(stored)
	info.value = l.B.VectorType(lane.value, int(t.Len))
	info.scalarAlign = min(lane.align, info.size)
	info.dense = info.size == l.layout.StoreSize(stored)
	return info
}

func (l *Lowerer) array(t *typed.Type) typeInfo {
	if t.Op == spirv.OpTypeArray && t.Len == 0 {
		l.Unsupported("the length of %s is zero, or not known before run time", l.M.Describe(t))
	}
	elem := l.info(t.Elem)
	info := typeInfo{
		align: elem.align, scalarAlign: elem.scalarAlign, arrayDepth: elem.arrayDepth + 1,
		qualifiers: elem.qualifiers, dense: elem.dense, noZero: elem.noZero, unsized: elem.unsized,
		natural: elem.natural && (t.Stride == 0 || uint64(t.Stride) == elem.size) && l.dynamicStride(t) == 0,
	}
	if info.arrayDepth > maxArrayDepth {
		l.Unsupported("arrays nest more than %d deep", maxArrayDepth)
	}
	info.size, info.leaves = l.bytes(t, t.Len, elem.size), min(t.Len, maxTypeBytes/max(elem.leaves, 1))*max(elem.leaves, 1)
	info.stored = l.B.ArrayType(elem.stored, t.Len)
	info.value = info.stored
	return info
}

// bytes multiplies, within the limit on the size of t.
func (l *Lowerer) bytes(t *typed.Type, count, each uint64) uint64 {
	high, low := bits.Mul64(count, each)
	if high != 0 || low > maxTypeBytes {
		l.Unsupported("%s is larger than the limit of 2^48 bytes", l.M.Describe(t))
	}
	return low
}

func (l *Lowerer) structure(t *typed.Type) typeInfo {
	info := typeInfo{scalarAlign: 1, natural: true, dense: true, packed: l.M.Decorated(t.ID, spirv.DecorationCPacked)}
	members := make([]ir.Type, len(t.Members))
	for i, member := range t.Members {
		members[i] = l.StoredType(member.Type)
	}
	name := l.M.Name(t.ID)
	info.stored = l.B.NamedStructType(name[:min(len(name), maxNameBytes)], info.packed, members...)
	info.value = info.stored
	info.size, info.align = l.bytes(t, 1, l.layout.Size(info.stored)), l.layout.Align(info.stored)
	if !l.kernel {
		info.qualifiers = qualifiersIn(l.M.Decorations(t.ID))
	}
	info.offsets = make([]uint64, len(t.Members))
	var end uint64    // of the last member, under the explicit layout
	var filled uint64 // by the members so far, without padding
	for i := range t.Members {
		member := &t.Members[i]
		part, matrix := l.info(member.Type), l.matrixLayout(member)
		align := part.align
		if info.packed {
			align = 1
		}
		info.offsets[i] = roundUp(end, align)
		if member.HasOffset {
			info.offsets[i] = uint64(member.Offset)
		}
		end = info.offsets[i] + l.extent(member.Type, matrix)
		if !member.HasOffset {
			end = max(end, info.offsets[i]+part.size)
		}
		inPlace := info.offsets[i] == l.layout.Offset(info.stored, i) && l.dynamicOffset(t, i) == 0
		info.natural = info.natural && part.natural && inPlace && matrix == matrixLayout{}
		info.dense = info.dense && part.dense
		info.noZero, info.unsized = info.noZero || part.noZero, info.unsized || part.unsized
		info.qualifiers |= part.qualifiers
		info.scalarAlign = max(info.scalarAlign, min(part.scalarAlign, align))
		info.extent = max(info.extent, end)
		info.leaves = min(info.leaves+max(part.leaves, 1), maxTypeBytes)
		filled += part.size
	}
	info.dense = info.dense && filled == info.size
	return info
}

// targetType spells any other type from its operands: types first, then numbers.
func (l *Lowerer) targetType(t *typed.Type) ir.Type {
	name, def := "spirv."+strings.TrimPrefix(t.Op.String(), "OpType"), t.Def
	switch {
	case t.Op == spirv.OpTypeSampledImage || t.Op == spirv.OpTypeVmeImageINTEL:
		def = t.Elem.Def
	case t.Op == spirv.OpTypeImage && t.Elem.Signed:
		name = "spirv.SignedImage"
	}
	var types []ir.Type
	var numbers []uint32
	for i, kind := range l.M.Kinds(def) {
		switch id := def.Arg(i); {
		case !kind.IsID():
			numbers = append(numbers, def.Word(i))
		case l.M.Value(id).Kind == typed.TypeValue:
			types = append(types, l.Type(l.M.Type(id)))
			if isNarrowFloat(l.M.Type(id)) {
				name += "." + l.M.Type(id).Encoding().String()
			}
		default:
			numbers = l.appendNumbers(numbers, t, l.M.Constant(id))
		}
	}
	if l.lacksAccess(def) {
		numbers = append(numbers, uint32(spirv.AccessQualifierReadOnly))
	}
	return l.B.TargetType(name, types, numbers...)
}

func (l *Lowerer) appendNumbers(numbers []uint32, t *typed.Type, c *typed.Constant) []uint32 {
	switch {
	case c.Type.IsScalar() && c.Form != typed.Symbolic && c.Bits < 1<<32:
		return append(numbers, uint32(c.Bits))
	case c.Type.IsArray() && c.Type.Elem.IsScalar() && c.Type.Len <= maxLanes:
		for i := range c.Type.Len {
			numbers = l.appendNumbers(numbers, t, c.Elem(i))
		}
		return numbers
	}
	l.Unsupported("an operand of %s is not a known 32-bit number", l.M.Describe(t))
	return nil
}

// toStored widens a Boolean, or a vector of them, for memory or an aggregate.
func (l *Lowerer) toStored(v ir.Value, t *typed.Type) ir.Value {
	if info := l.info(t); info.stored != info.value {
		return l.B.Resize(v, info.stored, false)
	}
	return v
}

// fromStored undoes toStored.
func (l *Lowerer) fromStored(v ir.Value, t *typed.Type) ir.Value {
	if info := l.info(t); info.stored != info.value {
		return l.B.Compare(ir.NE, v, l.B.Zero(info.stored))
	}
	return v
}

// reshape gives v a type that has the same shape, as two declarations of one struct do.
func (l *Lowerer) reshape(v ir.Value, t ir.Type) ir.Value {
	b := l.B
	from := b.TypeOf(v)
	switch kind := b.Kind(t); {
	case from == t:
		return v
	case kind != b.Kind(from) || b.Len(from) != b.Len(t):
	case kind == ir.KindPointer:
		return b.Cast(ir.OpAddrSpaceCast, v, t)
	case kind == ir.KindTarget:
		return l.Helper(portable.Cast, Pure, t, v)
	case kind == ir.KindArray || kind == ir.KindStruct:
		var parts []ir.Value
		for i := range int(b.Len(t)) {
			l.step()
			l.spendConstant(1)
			parts = append(parts, l.reshape(b.Extract(v, i), b.Member(t, i)))
		}
		return b.Construct(t, parts...)
	}
	l.Unsupported("a value of type %s stands where %s is needed", b.TypeString(from), b.TypeString(t))
	return 0
}
