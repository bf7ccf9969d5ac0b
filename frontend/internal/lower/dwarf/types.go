package dwarf

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Limits on types. A larger size counts as unknown.
const (
	maxBits       = 1 << 60
	maxDimensions = 64
)

// typeOf returns the node of a type. Its metadata is 0 for what is no type or is dropped,
// and where a chain would be too long or would loop.
func (d *Info) typeOf(id typed.ID) *node {
	in, nothing := d.m.Def(id), &d.nodes[0]
	if !d.usable(in) || !isType(in.Word(1)) {
		return nothing
	}
	n := d.node(id)
	switch {
	case n.state == unseen && d.depth < maxDepth:
		d.makeType(in, n)
	case n.state == open && in.Word(1) == spirv.ShaderDebugTypeTemplate && d.def(d.id(in, "Target"), spirv.ShaderDebugTypeComposite) != nil:
		return d.typeOf(d.id(in, "Target")) // a member leads back to its own class
	case n.state == unseen, n.state == open && n.composites == d.composites, n.height >= maxDepth:
		return nothing // a type may lead back to itself only through a composite
	}
	d.tallest = max(d.tallest, n.height)
	return n
}

func isType(number uint32) bool {
	switch number {
	case spirv.ShaderDebugTypeBasic, spirv.ShaderDebugTypePointer, spirv.ShaderDebugTypeQualifier, spirv.ShaderDebugTypeArray,
		spirv.ShaderDebugTypeVector, spirv.ShaderDebugTypedef, spirv.ShaderDebugTypeFunction, spirv.ShaderDebugTypeEnum,
		spirv.ShaderDebugTypeComposite, spirv.ShaderDebugTypePtrToMember, spirv.ShaderDebugTypeTemplate,
		spirv.ShaderDebugTypeTemplateParameter, spirv.ShaderDebugTypeMatrix, spirv.ShaderDebugTypeVectorIdEXT,
		spirv.ShaderDebugTypeCooperativeMatrixKHR, spirv.ShaderDebugTypeArrayDynamic, spirv.ShaderDebugTypeString:
		return true
	}
	return false
}

func (d *Info) makeType(in *typed.Inst, n *node) {
	tallest := d.tallest
	n.state, n.composites, d.tallest = open, d.composites, 0
	d.depth++
	if other, ok := d.alias(in); ok {
		if target := d.m.Def(other); in.Word(1) == spirv.ShaderDebugTypeTemplateParameter || target.Word(1) == spirv.ShaderDebugTypeComposite {
			t := d.typeOf(other)
			n.meta, n.size = t.meta, t.size
		}
	} else {
		n.meta = d.b.NewNode(in.Word(1) == spirv.ShaderDebugTypeComposite)
		kind, fields := d.describe(in, n)
		d.b.SetNode(n.meta, kind, fields...)
	}
	d.depth--
	n.state, n.height, d.tallest = done, d.tallest+1, tallest
}

// alias returns the type for which a template or its parameter stands.
func (d *Info) alias(in *typed.Inst) (typed.ID, bool) {
	switch in.Word(1) {
	case spirv.ShaderDebugTypeTemplate, spirv.ShaderDebugTypeTemplateParameter:
		return cmp.Or(d.id(in, "Target"), d.id(in, "Actual Type")), true
	}
	return 0, false
}

// dataType returns the type of a variable, a member or an element, which LLVM cannot do without.
func (d *Info) dataType(id typed.ID) (meta ir.Meta, size uint64) {
	if t := d.typeOf(id); t.meta != 0 && d.kindOf(id) != spirv.ShaderDebugTypeFunction {
		return t.meta, t.size
	}
	return d.b.Node("DIBasicType", d.word("tag", "DW_TAG_unspecified_type"), field("name", d.b.MetaString("<unknown>"))), 0
}

// kindOf returns the number of the instruction that declares a type, past any aliases.
func (d *Info) kindOf(id typed.ID) uint32 {
	in := d.m.Def(id)
	for range maxDepth {
		other, ok := d.alias(in)
		if !ok {
			break
		}
		in = d.m.Def(other)
	}
	return in.Word(1)
}

// optionalType returns a type where 0 means void.
func (d *Info) optionalType(id typed.ID) (meta ir.Meta, size uint64) {
	if t := d.typeOf(id); t.meta != 0 || d.m.Type(id).IsVoid() || d.def(id, spirv.ShaderDebugInfoNone) != nil {
		return t.meta, t.size
	}
	return d.dataType(id)
}

var (
	encodings = [...]string{
		"", "DW_ATE_address", "DW_ATE_boolean", "DW_ATE_float", "DW_ATE_signed", "DW_ATE_signed_char",
		"DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_complex_float",
	}
	qualifiers = [...]string{"DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type", "DW_TAG_atomic_type"}
)

func (d *Info) encoding(in *typed.Inst) string {
	number := d.number(in, "Encoding")
	if in.Set == spirv.SetLegacyDebug && number > 2 { // it skips a number
		number--
	}
	return pick(encodings[:], number)
}

// describe gives a type's fields, and sets its size. A base type is made before any scope,
// so that typeOf meets a loop of base types while no other composite is open.
func (d *Info) describe(in *typed.Inst, n *node) (kind string, fields []ir.Field) {
	var base ir.Meta
	switch first := d.idAt(in, firstOperand); in.Word(1) {
	case spirv.ShaderDebugTypeBasic:
		if encoding := d.encoding(in); encoding != "" {
			n.size = d.size(in, "Size")
			return "DIBasicType", []ir.Field{d.name(in), d.bits("size", n.size), d.word("encoding", encoding)}
		}
		return "DIBasicType", []ir.Field{d.word("tag", "DW_TAG_unspecified_type"), d.name(in)}
	case spirv.ShaderDebugTypePointer:
		return "DIDerivedType", d.pointer(in, n)
	case spirv.ShaderDebugTypeQualifier:
		base, n.size = d.optionalType(first)
		return "DIDerivedType", []ir.Field{d.word("tag", cmp.Or(pick(qualifiers[:], d.number(in, "Type Qualifier")), "DW_TAG_typedef")), d.base(base)}
	case spirv.ShaderDebugTypedef:
		base, n.size = d.optionalType(d.id(in, "Base Type"))
		return "DIDerivedType", []ir.Field{d.word("tag", "DW_TAG_typedef"), d.name(in), d.enclosing(in), d.fileOf(in), d.lineOf(in), d.base(base)}
	case spirv.ShaderDebugTypePtrToMember:
		base, _ = d.optionalType(first)
		class, _ := d.dataType(d.id(in, "Parent"))
		return "DIDerivedType", []ir.Field{d.word("tag", "DW_TAG_ptr_to_member_type"), d.base(base), field("extraData", class)}
	case spirv.ShaderDebugTypeFunction:
		return "DISubroutineType", []ir.Field{field("types", d.signature(in))}
	case spirv.ShaderDebugTypeEnum:
		return "DICompositeType", d.enum(in, n)
	case spirv.ShaderDebugTypeComposite:
		return "DICompositeType", d.composite(in, n)
	case spirv.ShaderDebugTypeVector, spirv.ShaderDebugTypeVectorIdEXT:
		return "DICompositeType", d.vector(first, d.numberAt(in, firstOperand+1), n)
	case spirv.ShaderDebugTypeArray, spirv.ShaderDebugTypeMatrix:
		base, n.size = d.dataType(first)
		return "DICompositeType", d.array(base, &n.size, d.dimensions(in))
	case spirv.ShaderDebugTypeCooperativeMatrixKHR:
		return "DIBasicType", []ir.Field{d.word("tag", "DW_TAG_unspecified_type"), field("name", d.b.MetaString("coopmat"))}
	}
	return "DIBasicType", []ir.Field{d.word("tag", "DW_TAG_unspecified_type"), field("name", d.b.MetaString("<unknown>"))}
}

// base spells a baseType, which LLVM wants even where it is null.
func (d *Info) base(t ir.Meta) ir.Field {
	if t == 0 {
		return d.word("baseType", "null")
	}
	return field("baseType", t)
}

func (d *Info) size(in *typed.Inst, name string) uint64 { return times(d.number(in, name), 1) }

// times multiplies sizes, and gives 0 past maxBits.
func times(x, y uint64) uint64 {
	if high, low := bits.Mul64(x, y); high == 0 && low <= maxBits {
		return low
	}
	return 0
}

func (d *Info) pointer(in *typed.Inst, n *node) []ir.Field {
	n.size = 8 * d.layouts.LLVM.Size(ir.Ptr)
	base, _ := d.optionalType(d.id(in, "Base Type"))
	tag, flags := "DW_TAG_pointer_type", d.number(in, "Flags")
	switch {
	case base == 0: // nothing refers to void
	case flags&flagLValue != 0:
		tag = "DW_TAG_reference_type"
	case flags&flagRValue != 0:
		tag = "DW_TAG_rvalue_reference_type"
	}
	var space ir.Field
	if class := d.number(in, "Storage Class"); class <= math.MaxUint32 && spirv.KindStorageClass.Enumerant(uint32(class)) != nil {
		space = d.upTo(math.MaxInt32, "dwarfAddressSpace", uint64(portable.AddressSpace(spirv.StorageClass(class))))
	}
	return []ir.Field{d.word("tag", tag), d.base(base), d.bits("size", n.size), space, d.flags(flags & (flagArtificial | flagObject))}
}

func (d *Info) signature(in *typed.Inst) ir.Meta {
	result, _ := d.optionalType(d.id(in, "Return Type"))
	types, params := []ir.Meta{result}, d.rest(in)
	for i, id := range params {
		t, _ := d.dataType(id)
		if i == len(params)-1 && d.def(id, spirv.ShaderDebugInfoNone) != nil {
			t = 0 // C's ellipsis
		}
		types = append(types, t)
	}
	return d.b.Tuple(types...)
}

func (d *Info) enum(in *typed.Inst, n *node) []ir.Field {
	underlying := d.id(in, "Underlying Type")
	base, _ := d.optionalType(underlying)
	unsigned := false
	if t := d.def(underlying, spirv.ShaderDebugTypeBasic); t != nil {
		unsigned = d.encoding(t) == "DW_ATE_unsigned" || d.encoding(t) == "DW_ATE_unsigned_char"
	}
	var values []ir.Meta
	for pairs := d.rest(in); len(pairs) >= 2; pairs = pairs[2:] {
		c, name := d.m.Constant(pairs[0]), d.text(pairs[1])
		switch _, known := d.m.Specialized(pairs[0]); {
		case !known || name == 0:
		case unsigned:
			values = append(values, d.b.Node("DIEnumerator", field("name", name), field("value", d.unsigned(c.Bits)), d.truth("isUnsigned", true)))
		default:
			values = append(values, d.b.Node("DIEnumerator", field("name", name), field("value", d.b.MetaInt(c.Signed()))))
		}
	}
	if parent := d.parent(in); parent.function == nil {
		parent.unit.enums = append(parent.unit.enums, n.meta)
	}
	n.size = d.size(in, "Size")
	return []ir.Field{
		d.word("tag", "DW_TAG_enumeration_type"), d.name(in), d.enclosing(in), d.fileOf(in), d.lineOf(in), field("baseType", base),
		d.bits("size", n.size), d.flags(d.number(in, "Flags") & (flagForward | flagEnumClass)), field("elements", d.b.Tuple(values...)),
	}
}

func (d *Info) vector(component typed.ID, count uint64, n *node) []ir.Field {
	base, size := d.dataType(component)
	if count == 0 || count > math.MaxUint16 || size == 0 || size > math.MaxUint16 {
		return d.array(base, &n.size, []dimension{{}})
	}
	n.size = 8 * d.layouts.LLVM.Size(d.b.VectorType(d.b.IntType(int(size)), int(count)))
	return []ir.Field{
		d.word("tag", "DW_TAG_array_type"), d.base(base), d.bits("size", n.size), d.word("flags", "DIFlagVector"),
		d.list("elements", []ir.Meta{d.b.Node("DISubrange", field("count", d.unsigned(count)))}),
	}
}

// dimension is one of an array's. Its count is a number, a variable, or unknown.
type dimension struct {
	count, stride          uint64 // the stride is in bytes, and 0 where the elements touch
	variable, lower, upper ir.Meta
}

func (d *Info) dimensions(in *typed.Inst) []dimension {
	if in.Word(1) == spirv.ShaderDebugTypeMatrix {
		return []dimension{{count: d.size(in, "Vector Count")}}
	}
	ids := d.rest(in)
	if half := len(ids) / 2; half > 0 && len(ids)%2 == 0 && d.isLowerBound(in, ids[half]) { // llvm-spirv appends one for each count
		ids = ids[:half]
	}
	all := make([]dimension, max(min(len(ids), maxDimensions), 1))
	for i := range min(len(ids), len(all)) {
		id := ids[i]
		if subrange := d.def(id, spirv.ShaderDebugTypeSubrange); subrange != nil {
			all[i].lower, all[i].upper = d.bound(d.idAt(subrange, firstOperand)), d.bound(d.idAt(subrange, firstOperand+1))
			id = d.idAt(subrange, firstOperand+2)
		}
		if count, ok := d.m.Specialized(id); ok {
			all[i].count = times(count, 1)
		} else {
			all[i].variable = d.bound(id)
		}
	}
	return all
}

// isLowerBound reports whether an operand of an array cannot be a count.
func (d *Info) isLowerBound(array *typed.Inst, id typed.ID) bool {
	const translator = 6 // the generator's number, in the header
	n, known := d.m.Int(id)
	return d.def(id, spirv.ShaderDebugInfoNone) != nil || known && n == 0 && (array.Set != spirv.SetShaderDebug || d.m.Generator>>16 == translator)
}

// bound returns a number or a variable that bounds an array, or 0.
func (d *Info) bound(id typed.ID) ir.Meta {
	if _, ok := d.m.Specialized(id); ok {
		return d.b.MetaInt(d.m.Constant(id).Signed())
	}
	in := d.m.Def(id)
	if !d.usable(in) {
		return 0
	}
	switch d.kindOf(d.id(in, "Type")) { // LLVM orders variables by what their bounds need, and finds no order in a cycle
	case spirv.ShaderDebugTypeBasic, spirv.ShaderDebugTypedef, spirv.ShaderDebugTypeQualifier:
		if in.Word(1) == spirv.ShaderDebugGlobalVariable {
			return d.global(in)
		}
		return d.local(id).meta
	}
	return 0
}

// array turns size from that of an element into that of the whole.
func (d *Info) array(element ir.Meta, size *uint64, dimensions []dimension) []ir.Field {
	ranges := make([]ir.Meta, len(dimensions))
	for i := len(dimensions) - 1; i >= 0; i-- {
		x := dimensions[i]
		bound := field("count", cmp.Or(x.variable, d.bits("count", x.count).Value))
		if bound.Value == 0 {
			if bound = field("upperBound", x.upper); x.upper == 0 {
				bound = d.word("count", "-1")
			}
		}
		ranges[i] = d.b.Node("DISubrange", bound, field("lowerBound", x.lower), d.bits("stride", x.stride))
		if x.stride == 0 || x.count == 0 {
			*size = times(*size, x.count)
		} else { // the rows of a row-major matrix span more than its columns
			*size = max(*size, times(times(8, x.stride), x.count))
		}
	}
	return []ir.Field{d.word("tag", "DW_TAG_array_type"), d.base(element), d.bits("size", *size), d.list("elements", ranges)}
}
