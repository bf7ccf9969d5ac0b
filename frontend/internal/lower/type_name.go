package lower

// A type is spelt in two ways inside a function's name: mangled, for a parameter, and as a plain word such as
// "float4", for a result or a handle's component. Neither spelling knows a sign, so the caller gives one.

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxSpeltDepth bounds the pointers and arrays that a name spells out. Pointers may form a cycle.
const maxSpeltDepth = 8

var (
	mangledInt  = itanium.Type{"i"}
	mangledChar = itanium.Type{"c"}
)

// spelling is a scalar's mangled code, and its name in OpenCL C.
type spelling struct{ code, name string }

var scalarSpellings = [...]struct {
	t                ir.Type
	signed, unsigned spelling // only an integer has the second
}{
	{t: ir.Void, signed: spelling{"v", "void"}},
	{t: ir.I1, signed: spelling{"b", "bool"}},
	{t: ir.I8, signed: spelling{"c", "char"}, unsigned: spelling{"h", "uchar"}},
	{t: ir.I16, signed: spelling{"s", "short"}, unsigned: spelling{"t", "ushort"}},
	{t: ir.I32, signed: spelling{"i", "int"}, unsigned: spelling{"j", "uint"}},
	{t: ir.I64, signed: spelling{"l", "long"}, unsigned: spelling{"m", "ulong"}},
	{t: ir.Half, signed: spelling{"Dh", "half"}},
	{t: ir.BFloat, signed: spelling{"DF16b", "bfloat16"}},
	{t: ir.Float, signed: spelling{"f", "float"}},
	{t: ir.Double, signed: spelling{"d", "double"}},
}

// scalarSpelling spells a scalar, or void.
func (l *lowerer) scalarSpelling(t *typed.Type, unsigned bool) spelling {
	if isNarrowFloat(t) {
		name := t.Encoding().String()
		return spelling{itanium.Class(name)[0], name}
	}
	for _, row := range scalarSpellings {
		switch {
		case row.t != l.valueType(t):
		case unsigned && row.unsigned != spelling{}:
			return row.unsigned
		default:
			return row.signed
		}
	}
	// An integer of any other width is C's _BitInt.
	width := strconv.FormatUint(uint64(t.Width), 10)
	if unsigned {
		return spelling{"DU" + width + "_", "u" + width}
	}
	return spelling{"DB" + width + "_", "i" + width}
}

// mangledType spells a parameter's type, or what lies some layers inside it.
func (l *lowerer) mangledType(t *typed.Type, unsigned bool, depth int) itanium.Type {
	inner := func(part *typed.Type) itanium.Type { return l.mangledType(part, unsigned, depth+1) }
	switch {
	case t.IsNone() || t.IsVoid() || t.Op == spirv.OpTypeFunction || depth > maxSpeltDepth:
		return mangledChar
	case t.IsScalar():
		return itanium.Builtin(l.scalarSpelling(t, unsigned).code)
	case t.IsVector():
		return itanium.Vector(inner(t.Elem), t.Len)
	case t.IsPointer():
		return itanium.Pointer(inner(t.Pointee()), portable.AddressSpace(t.Storage))
	case t.IsArray() && l.kernel && depth > 0: // the translator lets it decay
		return itanium.Pointer(inner(t.Elem), 0)
	case l.b.Kind(l.valueType(t)) == ir.KindArray:
		return itanium.Array(inner(t.Elem), t.Len)
	case l.b.Kind(l.valueType(t)) == ir.KindStruct:
		return itanium.Class(l.structName(t))
	}
	return itanium.Pointer(itanium.Class(l.handleName(t)), portable.AddressSpace(formerClass(t)))
}

// formerClass returns where a handle pointed before LLVM had target types. The translator still spells it so.
func formerClass(handle *typed.Type) spirv.StorageClass {
	switch handle.Op {
	case spirv.OpTypeSampler:
		return spirv.StorageClassUniformConstant
	case spirv.OpTypeEvent, spirv.OpTypeDeviceEvent, spirv.OpTypeQueue, spirv.OpTypeReserveId:
		return spirv.StorageClassFunction
	}
	return spirv.StorageClassCrossWorkgroup
}

// structName returns the name of a struct's IR type, with only the characters of an identifier.
func (l *lowerer) structName(t *typed.Type) string {
	name := strings.Trim(l.b.TypeString(l.valueType(t)), `%"`)
	if name[0] <= '9' {
		name = "_" + name // a digit would run into the length before it
	}
	return strings.Map(func(r rune) rune {
		if isLetter(r) || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}

// handleName spells a target type as, for example, __spirv_Image__float_1_0_0_0_1_0.
func (l *lowerer) handleName(t *typed.Type) string {
	name := append(make([]byte, 0, 64), "__spirv_"...)
	name = append(name, strings.TrimPrefix(aliasEndingIn("INTEL", t.Op.Def()), "OpType")...)
	components, numbers := l.handleOperands(t)
	if len(components)+len(numbers) > 0 {
		name = append(name, '_')
	}
	for _, component := range components {
		name = append(name, '_')
		name = append(name, l.componentName(component)...)
	}
	for _, n := range numbers {
		name = append(name, '_')
		name = strconv.AppendUint(name, uint64(n), 10)
	}
	return string(name)
}

// componentName names the scalar in a handle's type. Unsigned integers have the translator's names, which are char,
// short, uint and long. It has none for signed ones, which here are schar, sshort, int and slong.
func (l *lowerer) componentName(t *typed.Type) string {
	if t.IsInt() && t.Signed && t.Width != 32 {
		return "s" + l.resultName(t, false)
	}
	return l.resultName(t, t.Width == 32 && !t.Signed)
}

// resultName spells a type within a name: as OpenCL C does, or else mangled.
func (l *lowerer) resultName(t *typed.Type, unsigned bool) string {
	isSparseTexel := t.IsStruct() && len(t.Members) == 2 && t.Members[0].Type.IsInt() && t.Depth <= 2
	switch {
	case t.IsScalar() || t.IsVoid():
		return l.scalarSpelling(t, unsigned).name
	case t.IsVector() && t.Elem.IsScalar():
		return l.resultName(t.Elem, unsigned) + strconv.FormatUint(t.Len, 10)
	case isSparseTexel:
		return l.resultName(t.Members[1].Type, unsigned)
	}
	return strings.Join(l.mangledType(t, unsigned, 0), "")
}
