package dwarf

// Each debug type becomes one node. A type may lead back to itself, but only through a composite, whose node is
// distinct. Any other cycle, and any chain that is too long, is cut, and what is cut off reads as an unknown type.

import (
	"cmp"
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// sizedType is a type's node, and its size in bits.
type sizedType struct {
	meta ir.Meta
	size uint64
}

// description is what a type's node is made of.
type description struct {
	kind   string
	fields []ir.Field
	size   uint64
}

func isType(in *typed.Inst) bool {
	switch kindOf(in) {
	case spirv.ShaderDebugTypeBasic, spirv.ShaderDebugTypePointer, spirv.ShaderDebugTypeQualifier,
		spirv.ShaderDebugTypeArray, spirv.ShaderDebugTypeVector, spirv.ShaderDebugTypedef,
		spirv.ShaderDebugTypeFunction, spirv.ShaderDebugTypeEnum, spirv.ShaderDebugTypeComposite,
		spirv.ShaderDebugTypePtrToMember, spirv.ShaderDebugTypeTemplate, spirv.ShaderDebugTypeTemplateParameter,
		spirv.ShaderDebugTypeMatrix, spirv.ShaderDebugTypeVectorIdEXT, spirv.ShaderDebugTypeCooperativeMatrixKHR,
		spirv.ShaderDebugTypeArrayDynamic, spirv.ShaderDebugTypeString:
		return true
	}
	return false
}

// typeOf returns a type. Its metadata is 0 for what is no type, is dropped, or is cut off.
func (d *Info) typeOf(id typed.ID) sizedType {
	in := d.m.Def(id)
	if !d.usable(in) || !isType(in) {
		return sizedType{}
	}
	n := d.node(id)
	switch {
	case n.state == unseen && d.depth < maxDepth:
		d.makeType(in, n)
	case n.state == open && d.isClassTemplate(in): // a member leads back to its own class
		return d.typeOf(d.id(in, "Target"))
	case n.state == unseen, n.height >= maxDepth:
		return sizedType{}
	case n.state == open && n.openComposites == d.openComposites: // a cycle that passes no composite
		return sizedType{}
	}
	d.tallestPart = max(d.tallestPart, n.height)
	return sizedType{n.meta, n.size}
}

func (d *Info) isClassTemplate(in *typed.Inst) bool {
	return kindOf(in) == spirv.ShaderDebugTypeTemplate &&
		d.def(d.id(in, "Target"), spirv.ShaderDebugTypeComposite) != nil
}

func (d *Info) makeType(in *typed.Inst, n *node) {
	tallestSibling := d.tallestPart
	n.state, n.openComposites = open, d.openComposites
	d.tallestPart = 0
	d.depth++

	other, isAlias := d.aliased(in)
	switch {
	case !isAlias:
		n.meta = d.b.NewNode(kindOf(in) == spirv.ShaderDebugTypeComposite)
		made := d.describe(in, n)
		n.size = made.size
		d.b.SetNode(n.meta, made.kind, made.fields...)
	case kindOf(in) == spirv.ShaderDebugTypeTemplateParameter || d.isClassTemplate(in):
		t := d.typeOf(other)
		n.meta, n.size = t.meta, t.size
	}

	d.depth--
	n.state, n.height = done, d.tallestPart+1
	d.tallestPart = tallestSibling
}

// aliased returns the type for which a template or its parameter stands.
func (d *Info) aliased(in *typed.Inst) (other typed.ID, isAlias bool) {
	switch kindOf(in) {
	case spirv.ShaderDebugTypeTemplate:
		return d.id(in, "Target"), true
	case spirv.ShaderDebugTypeTemplateParameter:
		return d.id(in, "Actual Type"), true
	}
	return 0, false
}

// typeKind returns the kind of the instruction that declares a type, past any aliases.
func (d *Info) typeKind(id typed.ID) uint32 {
	in := d.m.Def(id)
	for range maxDepth {
		other, isAlias := d.aliased(in)
		if !isAlias {
			break
		}
		in = d.m.Def(other)
	}
	return kindOf(in)
}

// dataType returns the type of a variable, a member or an element, which LLVM cannot do without.
func (d *Info) dataType(id typed.ID) sizedType {
	t := d.typeOf(id)
	if t.meta != 0 && d.typeKind(id) != spirv.ShaderDebugTypeFunction {
		return t
	}
	unknown := d.unspecified("<unknown>")
	return sizedType{meta: d.b.Node(unknown.kind, unknown.fields...)}
}

// typeOrVoid is dataType where the metadata 0 can stand for void.
func (d *Info) typeOrVoid(id typed.ID) sizedType {
	t := d.typeOf(id)
	if t.meta != 0 || d.m.Type(id).IsVoid() || d.isNone(id) {
		return t
	}
	return d.dataType(id)
}

// describe makes a base type before any scope, so that a cycle of base types is met while no other composite is open.
func (d *Info) describe(in *typed.Inst, n *node) description {
	switch kindOf(in) {
	case spirv.ShaderDebugTypeBasic:
		return d.basic(in)
	case spirv.ShaderDebugTypePointer:
		return d.pointer(in, n)
	case spirv.ShaderDebugTypeQualifier:
		base := d.typeOrVoid(d.idAt(in, 0))
		tag := cmp.Or(pick(qualifierTags[:], d.number(in, "Type Qualifier")), "DW_TAG_typedef")
		return derivedType(base.size, d.tag(tag), d.baseType(base.meta))
	case spirv.ShaderDebugTypedef:
		base := d.typeOrVoid(d.id(in, "Base Type"))
		return derivedType(base.size,
			d.tag("DW_TAG_typedef"), d.nameOf(in), d.scopeOf(in), d.fileOf(in), d.lineOf(in), d.baseType(base.meta))
	case spirv.ShaderDebugTypePtrToMember:
		member, class := d.typeOrVoid(d.idAt(in, 0)), d.dataType(d.id(in, "Parent"))
		return derivedType(0,
			d.tag("DW_TAG_ptr_to_member_type"), d.baseType(member.meta), field("extraData", class.meta))
	case spirv.ShaderDebugTypeFunction:
		return description{"DISubroutineType", []ir.Field{field("types", d.signature(in))}, 0}
	case spirv.ShaderDebugTypeEnum:
		return d.enum(in, n.meta)
	case spirv.ShaderDebugTypeComposite:
		return d.composite(in, n)
	case spirv.ShaderDebugTypeVector, spirv.ShaderDebugTypeVectorIdEXT:
		return d.vector(d.dataType(d.idAt(in, 0)), d.numberAt(in, 1))
	case spirv.ShaderDebugTypeArray, spirv.ShaderDebugTypeMatrix:
		return d.array(d.dataType(d.idAt(in, 0)), d.dimensions(in))
	case spirv.ShaderDebugTypeCooperativeMatrixKHR:
		return d.unspecified("coopmat")
	}
	return d.unspecified("<unknown>")
}

func basicType(size uint64, fields ...ir.Field) description {
	return description{"DIBasicType", fields, size}
}

func derivedType(size uint64, fields ...ir.Field) description {
	return description{"DIDerivedType", fields, size}
}

func compositeType(size uint64, fields ...ir.Field) description {
	return description{"DICompositeType", fields, size}
}

func (d *Info) unspecified(name string) description {
	return basicType(0, d.tag("DW_TAG_unspecified_type"), d.quoted("name", name))
}

var (
	encodings = [...]string{
		"", "DW_ATE_address", "DW_ATE_boolean", "DW_ATE_float", "DW_ATE_signed", "DW_ATE_signed_char",
		"DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_complex_float",
	}
	qualifierTags = [...]string{
		"DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type", "DW_TAG_atomic_type",
	}
)

// encoding returns that of a basic type, or "" for any other id.
func (d *Info) encoding(id typed.ID) string {
	in := d.def(id, spirv.ShaderDebugTypeBasic)
	if in == nil {
		return ""
	}
	number := d.number(in, "Encoding")
	if in.Set == spirv.SetLegacyDebug && number > 2 { // it skips a number
		number--
	}
	return pick(encodings[:], number)
}

// isNumber reports whether a type is one under its names and qualifiers. LLVM asks a constant's type for its sign.
func (d *Info) isNumber(t typed.ID) bool {
	for range maxDepth {
		in := d.m.Def(t)
		if !d.is(in, spirv.ShaderDebugTypeQualifier) && !d.is(in, spirv.ShaderDebugTypedef) {
			break
		}
		t = d.id(in, "Base Type")
	}
	return d.encoding(t) != ""
}

func (d *Info) basic(in *typed.Inst) description {
	encoding := d.encoding(in.ID)
	if encoding == "" {
		return basicType(0, d.tag("DW_TAG_unspecified_type"), d.nameOf(in))
	}
	size := d.size(in, "Size")
	return basicType(size, d.nameOf(in), d.bits("size", size), d.word("encoding", encoding))
}

func (d *Info) pointer(in *typed.Inst, n *node) description {
	size := 8 * d.layouts.LLVM.Size(ir.Ptr)
	n.size = size // what it points to may hold it
	base := d.typeOrVoid(d.id(in, "Base Type")).meta
	tag := "DW_TAG_pointer_type"
	switch {
	case base == 0: // nothing refers to void
	case d.hasFlag(in, flagLValue):
		tag = "DW_TAG_reference_type"
	case d.hasFlag(in, flagRValue):
		tag = "DW_TAG_rvalue_reference_type"
	}
	return derivedType(size, d.tag(tag), d.baseType(base), d.bits("size", size),
		d.addressSpace(d.number(in, "Storage Class")), d.flagsOf(in, flagArtificial|flagObject))
}

func (d *Info) addressSpace(class uint64) ir.Field {
	if class > math.MaxUint32 || spirv.KindStorageClass.Enumerant(uint32(class)) == nil {
		return ir.Field{}
	}
	space := portable.AddressSpace(spirv.StorageClass(class))
	return d.upTo(math.MaxInt32, "dwarfAddressSpace", uint64(space))
}

// signature lists the type of a function's result, and those of its parameters.
func (d *Info) signature(in *typed.Inst) ir.Meta {
	types := []ir.Meta{d.typeOrVoid(d.id(in, "Return Type")).meta}
	params := d.rest(in)
	for i, id := range params {
		t := d.dataType(id).meta
		if i == len(params)-1 && d.isNone(id) {
			t = 0 // C's ellipsis
		}
		types = append(types, t)
	}
	return d.b.Tuple(types...)
}

func (d *Info) enum(in *typed.Inst, self ir.Meta) description {
	underlying := d.id(in, "Underlying Type")
	base := d.typeOrVoid(underlying).meta
	isUnsigned := strings.HasPrefix(d.encoding(underlying), "DW_ATE_unsigned")
	var enumerators []ir.Meta
	for pairs := d.rest(in); len(pairs) >= 2; pairs = pairs[2:] {
		if enumerator := d.enumerator(pairs[0], pairs[1], isUnsigned); enumerator != 0 {
			enumerators = append(enumerators, enumerator)
		}
	}
	if parent := d.parent(in); parent.function == nil {
		parent.unit.enums = append(parent.unit.enums, self)
	}
	size := d.size(in, "Size")
	return compositeType(size,
		d.tag("DW_TAG_enumeration_type"), d.nameOf(in), d.scopeOf(in), d.fileOf(in), d.lineOf(in),
		field("baseType", base), d.bits("size", size), d.flagsOf(in, flagForward|flagEnumClass),
		field("elements", d.b.Tuple(enumerators...)))
}

// enumerator returns 0 for one that lacks a value or a name.
func (d *Info) enumerator(valueID, nameID typed.ID, isUnsigned bool) ir.Meta {
	name := field("name", d.text(nameID))
	value, known := d.m.Specialized(valueID)
	switch {
	case !known || name.Value == 0:
		return 0
	case isUnsigned:
		return d.b.Node("DIEnumerator", name, d.unsigned("value", value), d.truth("isUnsigned", true))
	}
	return d.b.Node("DIEnumerator", name, field("value", d.b.MetaInt(d.m.Constant(valueID).Signed())))
}
