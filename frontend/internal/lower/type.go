package lower

// A SPIR-V type has two forms in the IR. They differ only for Booleans, which instructions compute with as i1,
// and which are wider in memory and inside aggregates, so that each has an address. Each type is described once,
// when it is first needed.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// typeInfo is what a SPIR-V type is in the IR.
type typeInfo struct {
	value  ir.Type // as a value
	stored ir.Type // in memory or in an aggregate

	size, align uint64 // as LLVM lays out stored
	scalarAlign uint64 // the most that a scalar in it needs
	leaves      uint64 // the scalars and vectors in it, saturated
	arrayDepth  int32

	qualifiers qualifiers // of the members in it
	natural    answer     // for isNaturalType
	dense      bool       // LLVM leaves no padding in it
	noZero     bool       // it holds an image, which LLVM gives no zero value
	unsized    bool
}

func (l *lowerer) info(t *typed.Type) *typeInfo {
	info := &l.types[t.Index]
	if info.value == 0 {
		*info = l.describe(t)
	}
	return info
}

// sized is info for a type that something holds.
func (l *lowerer) sized(t *typed.Type) *typeInfo {
	info := l.info(t)
	if info.unsized {
		l.refuse("%s has no size, so nothing can hold it", l.m.Describe(t))
	}
	return info
}

// needSize refuses a type that nothing can hold.
func (l *lowerer) needSize(t *typed.Type) { l.sized(t) }

// valueType returns the IR type of a value of type t.
func (l *lowerer) valueType(t *typed.Type) ir.Type { return l.info(t).value }

// storedType returns the IR type that t has in memory without an explicit layout, and inside aggregates.
func (l *lowerer) storedType(t *typed.Type) ir.Type { return l.info(t).stored }

// valueOrVoid returns the IR type of what an instruction or a function gives.
func (l *lowerer) valueOrVoid(t *typed.Type) ir.Type {
	if t.IsVoid() {
		return ir.Void
	}
	return l.sized(t).value
}

// resultType returns the type of an instruction's result.
func (l *lowerer) resultType(in *Inst) ir.Type { return l.valueOrVoid(l.m.Type(in.Type)) }

// pointerType returns the type of a pointer into a storage class.
func (l *lowerer) pointerType(class spirv.StorageClass) ir.Type {
	return l.b.PointerType(portable.AddressSpace(class))
}

// sizeType returns the integer type that is as wide as a pointer.
func (l *lowerer) sizeType() ir.Type {
	if l.m.Addressing == spirv.AddressingModelPhysical32 {
		return ir.I32
	}
	return ir.I64
}

// isNarrowFloat reports whether t is a float that LLVM lacks, and that is held as an integer.
func isNarrowFloat(t *typed.Type) bool {
	return t.IsEncodedFloat() && t.Encoding() != spirv.FPEncodingBFloat16KHR
}

// isForeignComposite reports whether t has parts, but is a target type to LLVM.
func isForeignComposite(t *typed.Type) bool {
	return t.IsCooperativeMatrix() || t.Op == spirv.OpTypeTensorARM
}

func (l *lowerer) describe(t *typed.Type) typeInfo {
	switch t.Op {
	case spirv.OpNone:
		l.refuse("an operand has no type that can be lowered")
	case spirv.OpTypeVoid: // a pointer to it steps by bytes
		return typeInfo{value: ir.Void, stored: ir.I8, size: 1, align: 1, scalarAlign: 1, unsized: true}
	case spirv.OpTypeBool:
		return l.describeBool()
	case spirv.OpTypeInt:
		return l.describeInteger(t.Width)
	case spirv.OpTypeFloat:
		return l.describeFloat(t)
	case spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR:
		if t.Pointee().Op == spirv.OpTypeFunction { // producers also give these the class Function
			return l.describeLeaf(l.pointerType(spirv.StorageClassCodeSectionINTEL))
		}
		return l.describeLeaf(l.pointerType(t.Storage))
	case spirv.OpTypeVector, spirv.OpTypeVectorIdEXT:
		return l.describeVector(t)
	case spirv.OpTypeMatrix, spirv.OpTypeArray, spirv.OpTypeRuntimeArray, spirv.OpTypeNodePayloadArrayAMDX:
		return l.describeArray(t)
	case spirv.OpTypeStruct:
		return l.describeStruct(t)
	case spirv.OpTypeOpaque:
		name, _ := t.Def.Text(0)
		opaque := l.b.OpaqueType(shortened(name))
		return typeInfo{value: opaque, stored: opaque, align: 1, scalarAlign: 1, unsized: true}
	case spirv.OpTypeFunction:
		return l.describeFunction(t)
	}
	info := l.describeLeaf(l.targetType(t))
	info.noZero = t.Op == spirv.OpTypeImage
	return info
}

// describeLeaf takes a type that LLVM moves as one piece.
func (l *lowerer) describeLeaf(t ir.Type) typeInfo {
	size, align := l.llvmLayout.Size(t), l.llvmLayout.Align(t)
	return typeInfo{value: t, stored: t, size: size, align: align, scalarAlign: align, leaves: 1, dense: true}
}

func (l *lowerer) describeBool() typeInfo {
	stored := ir.I32
	if l.kernel {
		stored = ir.I8
	}
	info := l.describeLeaf(stored)
	info.value = ir.I1
	return info
}

func (l *lowerer) describeInteger(width uint32) typeInfo {
	if width == 0 || width > maxIntBits {
		l.refuse("an integer of %d bits is outside the limits of 1 and %d", width, maxIntBits)
	}
	return l.describeLeaf(l.b.IntType(int(width)))
}

func (l *lowerer) describeFloat(t *typed.Type) typeInfo {
	switch {
	case isNarrowFloat(t):
		return l.describeInteger(t.Width)
	case t.IsEncodedFloat():
		return l.describeLeaf(ir.BFloat)
	case t.Width == 16:
		return l.describeLeaf(ir.Half)
	case t.Width == 32:
		return l.describeLeaf(ir.Float)
	case t.Width != 64:
		l.refuse("LLVM has no float of %d bits", t.Width)
	}
	return l.describeLeaf(ir.Double)
}

func (l *lowerer) describeVector(t *typed.Type) typeInfo {
	if t.Len == 0 || t.Len > maxLanes {
		l.refuse("the length of %s is unknown, or outside the limits of 1 and %d", l.m.Describe(t), maxLanes)
	}
	lane := l.sized(t.Elem)
	info := l.describeLeaf(l.b.VectorType(lane.stored, int(t.Len)))
	info.value = l.b.VectorType(lane.value, int(t.Len))
	info.scalarAlign = min(lane.align, info.size)
	info.dense = info.size == l.llvmLayout.StoreSize(info.stored)
	return info
}

func (l *lowerer) describeArray(t *typed.Type) typeInfo {
	if t.Op == spirv.OpTypeArray && t.Len == 0 {
		l.refuse("the length of %s is zero, or not known before run time", l.m.Describe(t))
	}
	element := l.info(t.Elem)
	if element.arrayDepth >= maxArrayDepth {
		l.refuse("arrays nest more than %d deep", maxArrayDepth)
	}
	info := l.describeAggregate(t, l.b.ArrayType(element.stored, t.Len))
	info.include(element)
	info.leaves = typed.Times(t.Len, max(element.leaves, 1))
	info.arrayDepth = element.arrayDepth + 1
	return info
}

func (l *lowerer) describeStruct(t *typed.Type) typeInfo {
	members := make([]ir.Type, len(t.Members))
	for i, member := range t.Members {
		members[i] = l.storedType(member.Type)
	}
	packed := l.m.Decorated(t.ID, spirv.DecorationCPacked)
	info := l.describeAggregate(t, l.b.NamedStructType(shortened(l.m.Name(t.ID)), packed, members...))
	var filled uint64
	for _, member := range t.Members {
		part := l.info(member.Type)
		info.include(part)
		info.leaves = typed.Plus(info.leaves, max(part.leaves, 1))
		filled += part.size
	}
	info.dense = info.dense && filled == info.size
	if packed {
		info.scalarAlign = 1
	}
	if l.hasQualifiers {
		info.qualifiers |= qualifiersIn(l.m.Decorations(t.ID))
	}
	return info
}

// describeAggregate begins the description of an array or a struct. Its parts are yet to be included.
func (l *lowerer) describeAggregate(t *typed.Type, stored ir.Type) typeInfo {
	size, align := l.llvmLayout.Size(stored), l.llvmLayout.Align(stored)
	l.checkSize(t, size)
	return typeInfo{value: stored, stored: stored, size: size, align: align, scalarAlign: 1, dense: true}
}

// include passes what holds for a part on to the whole.
func (whole *typeInfo) include(part *typeInfo) {
	whole.scalarAlign = max(whole.scalarAlign, part.scalarAlign)
	whole.qualifiers |= part.qualifiers
	whole.dense = whole.dense && part.dense
	whole.noZero = whole.noZero || part.noZero
	whole.unsized = whole.unsized || part.unsized
}

func (l *lowerer) describeFunction(t *typed.Type) typeInfo {
	params := make([]ir.Type, len(t.Members))
	for i, param := range t.Members {
		params[i] = l.sized(param.Type).value
	}
	function := l.b.FunctionType(l.valueOrVoid(t.Elem), params...)
	return typeInfo{value: function, stored: ir.I8, align: 1, scalarAlign: 1, unsized: true}
}

// targetType spells a handle, or any other type that LLVM lacks, from its operands.
func (l *lowerer) targetType(t *typed.Type) ir.Type {
	name := "spirv." + strings.TrimPrefix(t.Op.String(), "OpType")
	if t.Op == spirv.OpTypeImage && t.Elem.Signed {
		name = "spirv.SignedImage"
	}
	components, numbers := l.handleOperands(t)
	types := make([]ir.Type, len(components))
	for i, component := range components {
		types[i] = l.valueType(component)
		if isNarrowFloat(component) {
			name += "." + component.Encoding().String()
		}
	}
	return l.b.TargetType(name, types, numbers...)
}

// handleOperands returns the types and the numbers in a handle's declaration. A sampled image has those of its image.
func (l *lowerer) handleOperands(t *typed.Type) (types []*typed.Type, numbers []uint32) {
	def := t.Def
	if t.Op == spirv.OpTypeSampledImage || t.Op == spirv.OpTypeVmeImageINTEL {
		def = t.Elem.Def
	}
	numbers = make([]uint32, 0, len(def.Words))
	for i, kind := range l.m.Kinds(def) {
		id := def.Arg(i)
		switch {
		case !kind.IsID():
			numbers = append(numbers, def.Word(i))
		case l.m.Value(id).Kind == typed.TypeValue:
			types = append(types, l.m.Type(id))
		default:
			numbers = l.appendNumbers(numbers, t, l.m.Constant(id))
		}
	}
	image, isImage := l.m.Type(def.ID).Image()
	if l.kernel && isImage && !image.HasAccess {
		numbers = append(numbers, uint32(spirv.AccessQualifierReadOnly)) // OpenCL's default
	}
	return types, numbers
}

// appendNumbers appends a constant operand of the type t, which is a number or an array of them.
func (l *lowerer) appendNumbers(numbers []uint32, t *typed.Type, c *typed.Constant) []uint32 {
	switch {
	case c.Type.IsScalar() && c.Form != typed.Symbolic && c.Bits < 1<<32:
		return append(numbers, uint32(c.Bits))
	case c.Type.IsArray() && c.Type.Elem.IsScalar() && c.Type.Len <= maxLanes:
		for i := range c.Type.Len {
			numbers = l.appendNumbers(numbers, t, c.Elem(i))
		}
		return numbers
	}
	l.refuse("an operand of %s is not a known 32-bit number", l.m.Describe(t))
	return nil
}
