package dwarf

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// binding is the type that a composite describes. A shader's debug information has no true
// offsets (glslang writes zeros), so they are taken from how that type is laid out in the IR.
type binding struct {
	t     *typed.Type
	class spirv.StorageClass
}

// piece is a data member: its place in bits, and its type.
type piece struct {
	offset, size uint64
	t            typed.ID
}

// bindVariable binds the composites in a variable's type. The first variable to reach one decides.
func (d *Info) bindVariable(variable *typed.Inst, object typed.ID, isAddress bool) {
	t, class := d.m.TypeOf(object), spirv.StorageClassFunction
	if !d.m.Has(spirv.CapabilityShader) {
		return
	}
	if isAddress && t.IsPointer() && t.Storage != spirv.StorageClassPhysicalStorageBuffer {
		t, class = d.m.DataType(object), t.Storage
	}
	d.bind(d.id(variable, "Type"), binding{t, class}, 0)
}

func (d *Info) bind(id typed.ID, to binding, depth int) {
	for ; depth < maxDepth; depth++ {
		in := d.m.Def(id)
		if !d.usable(in) || to.t.IsNone() {
			return
		}
		switch id = cmp.Or(d.id(in, "Base Type"), d.id(in, "Target")); in.Word(1) {
		case spirv.ShaderDebugTypeArray:
			to.t = to.t.StripArrays()
		case spirv.ShaderDebugTypePointer:
			if to.t.IsPointer() {
				to = binding{to.t.Pointee(), to.t.Storage}
			}
		case spirv.ShaderDebugTypeComposite:
			d.bindMembers(in, to, depth)
		}
	}
}

func (d *Info) bindMembers(in *typed.Inst, to binding, depth int) {
	n := d.node(in.ID)
	if n.binding.t != nil || to.t.Op != spirv.OpTypeStruct {
		return
	}
	n.binding = to
	members := slices.DeleteFunc(slices.Clone(d.rest(in)), func(id typed.ID) bool { return !d.isData(d.m.Def(id)) })
	if len(members) != len(to.t.Members) {
		n.binding.t = d.m.Type(0)
		return
	}
	for i, id := range members {
		d.bind(d.memberType(d.m.Def(id)), binding{to.t.Members[i].Type, to.class}, depth+1)
	}
}

// isData reports whether a composite's member takes room in it, be it dropped or not.
func (d *Info) isData(in *typed.Inst) bool {
	return isDebug(in) && (in.Word(1) == spirv.ShaderDebugTypeInheritance ||
		in.Word(1) == spirv.ShaderDebugTypeMember && d.number(in, "Flags")&flagStatic == 0)
}

func (d *Info) memberType(in *typed.Inst) typed.ID {
	if in.Word(1) == spirv.ShaderDebugTypeInheritance {
		return d.id(in, "Parent")
	}
	return d.id(in, "Type")
}

var compositeTags = [...]string{"DW_TAG_class_type", "DW_TAG_structure_type", "DW_TAG_union_type"}

func (d *Info) composite(in *typed.Inst, n *node) []ir.Field {
	tag := cmp.Or(pick(compositeTags[:], d.number(in, "Tag")), "DW_TAG_structure_type")
	n.size = d.size(in, "Size")
	var offsets []uint64
	explicit := false
	if n.binding.t != nil && !n.binding.t.IsNone() {
		var bytes uint64
		if bytes, offsets, explicit = d.measure(n.binding); offsets != nil {
			n.size = 8 * bytes
		}
	}
	// With no layout from either side it describes no memory, and any order of members will do.
	inOrder := n.size == 0 && offsets == nil && tag != "DW_TAG_union_type"
	var elements []ir.Meta
	var end uint64
	d.composites++
	for _, id := range d.rest(in) {
		member := d.m.Def(id)
		if !d.isData(member) {
			elements = append(elements, cmp.Or(d.declaration(id), d.staticMember(id, n.meta)))
			continue
		}
		p := piece{d.size(member, "Offset"), d.size(member, "Size"), d.memberType(member)}
		k, laid, layout := len(n.pieces), d.m.Type(0), &typed.Member{}
		if explicit {
			layout = &n.binding.t.Members[k]
			laid = layout.Type
		}
		t, size := d.explicitly(p.t, laid, layout, 0)
		switch {
		case offsets != nil:
			p.offset, p.size = 8*offsets[k], size
		case inOrder:
			p.offset, p.size, end = end, size, times(end+size, 1)
		}
		if n.pieces = append(n.pieces, p); d.usable(member) {
			elements = append(elements, d.member(member, n.meta, t, p))
		}
	}
	templates, scope := d.templateParameters(n.templates), d.enclosing(in)
	d.composites--
	n.size = cmp.Or(n.size, end)
	return []ir.Field{
		d.word("tag", tag), d.name(in), scope, d.fileOf(in), d.lineOf(in), d.bits("size", n.size),
		d.flags(d.number(in, "Flags") & (flagForward | flagArtificial | flagByValue | flagByReference)),
		field("elements", d.b.Tuple(slices.DeleteFunc(elements, func(m ir.Meta) bool { return m == 0 })...)), templates,
	}
}

func (d *Info) member(in *typed.Inst, owner, t ir.Meta, p piece) ir.Meta {
	flags := d.number(in, "Flags") & (flagAccess | flagArtificial | flagBitField)
	if in.Word(1) == spirv.ShaderDebugTypeInheritance {
		return d.b.Node("DIDerivedType", d.word("tag", "DW_TAG_inheritance"), field("scope", owner), d.base(t),
			d.bits("offset", p.offset), d.flags(flags&flagAccess))
	}
	var storage ir.Field
	if whole := d.typeOf(p.t).size; flags&flagBitField != 0 && p.size > 0 && p.size <= whole && whole <= 64 && whole&(whole-1) == 0 && whole >= 8 {
		storage = field("extraData", d.b.MetaValue(d.b.Int(ir.I64, int64(p.offset&^(whole-1)))))
	} else {
		flags &^= flagBitField
	}
	return d.b.Node("DIDerivedType", d.word("tag", "DW_TAG_member"), d.name(in), field("scope", owner), d.fileOf(in), d.lineOf(in),
		d.base(t), d.bits("size", p.size), d.bits("offset", p.offset), d.flags(flags), storage)
}

// staticMember returns the node of a static member, or 0. The first composite to list it owns it.
func (d *Info) staticMember(id typed.ID, owner ir.Meta) ir.Meta {
	in := d.def(id, spirv.ShaderDebugTypeMember)
	if in == nil || d.node(id).state != unseen {
		return 0
	}
	n := d.node(id)
	n.state = done
	t, _ := d.dataType(d.id(in, "Type"))
	n.meta = d.b.Node("DIDerivedType", d.word("tag", "DW_TAG_member"), d.name(in), field("scope", owner), d.fileOf(in), d.lineOf(in),
		d.base(t), d.flags(d.number(in, "Flags")&(flagAccess|flagStatic)), field("extraData", d.integer(d.id(in, "Value"), d.id(in, "Type"))))
	return n.meta
}

// integer returns an integer constant of a type as metadata, or 0.
func (d *Info) integer(id, t typed.ID) ir.Meta {
	c := d.m.Constant(id)
	if _, known := d.m.Specialized(id); !known || c.Type.Width == 0 || c.Type.Width > 64 || !d.isBasic(t) {
		return 0
	}
	return d.b.MetaValue(d.b.Int(d.b.IntType(int(c.Type.Width)), c.Signed()))
}

// isBasic reports whether a type is a number under its names and qualifiers. LLVM asks a constant's type for its sign.
func (d *Info) isBasic(t typed.ID) bool {
	for range maxDepth {
		in := d.m.Def(t)
		if !d.usable(in) || in.Word(1) != spirv.ShaderDebugTypeQualifier && in.Word(1) != spirv.ShaderDebugTypedef {
			break
		}
		t = d.id(in, "Base Type")
	}
	in := d.def(t, spirv.ShaderDebugTypeBasic)
	return in != nil && d.encoding(in) != ""
}

type layoutKey struct {
	id       typed.ID
	t        *typed.Type
	stride   uint32
	rowMajor bool
}

type sizedType struct {
	meta ir.Meta
	size uint64
}

// explicitly returns a member's type with the strides of t, where that has any.
func (d *Info) explicitly(id typed.ID, t *typed.Type, member *typed.Member, depth int) (meta ir.Meta, size uint64) {
	key := layoutKey{id, t, member.MatrixStride, member.RowMajor}
	if known, ok := d.laidOut[key]; ok {
		return known.meta, known.size
	}
	var dimensions []dimension
	array, matrix := d.def(id, spirv.ShaderDebugTypeArray), d.def(id, spirv.ShaderDebugTypeMatrix)
	switch {
	case array != nil && t.Stride != 0 && t.IsArray() && depth < maxDimensions:
		dimensions, d.node(id).strided = d.dimensions(array), true
		for i := 0; i < len(dimensions) && t.IsArray(); i++ {
			dimensions[i].stride, t = uint64(t.Stride), t.Elem
		}
		meta, size = d.explicitly(d.id(array, "Base Type"), t, member, depth+len(dimensions))
	case matrix != nil && t.Op == spirv.OpTypeMatrix && member.MatrixStride != 0:
		column := d.def(d.id(matrix, "Vector Type"), spirv.ShaderDebugTypeVector)
		if column == nil {
			return d.dataType(id)
		}
		meta, size = d.dataType(d.id(column, "Base Type"))
		dimensions = []dimension{{count: t.Len, stride: uint64(member.MatrixStride)}, {count: t.Elem.Len}}
		if member.RowMajor {
			dimensions[0].stride, dimensions[1].stride = size/8, dimensions[0].stride
		}
	default:
		return d.dataType(id)
	}
	meta = d.b.Node("DICompositeType", d.array(meta, &size, dimensions)...)
	d.laidOut[key] = sizedType{meta, size}
	return meta, size
}

// templateParameters lists the types and integers of a DebugTypeTemplate, which may be nil.
func (d *Info) templateParameters(template *typed.Inst) ir.Field {
	if template == nil {
		return ir.Field{}
	}
	var params []ir.Meta
	for _, id := range d.rest(template) {
		in := d.def(id, spirv.ShaderDebugTypeTemplateParameter)
		if in == nil {
			continue
		}
		actual := d.id(in, "Actual Type")
		t, _ := d.dataType(actual)
		if value := d.integer(d.id(in, "Value"), actual); value != 0 {
			params = append(params, d.b.Node("DITemplateValueParameter", d.name(in), field("type", t), field("value", value)))
		} else {
			params = append(params, d.b.Node("DITemplateTypeParameter", d.name(in), field("type", t)))
		}
	}
	return d.list("templateParams", params)
}

func (d *Info) measure(b binding) (size uint64, offsets []uint64, explicit bool) {
	stored := d.code.StoredType(b.t)
	if stored == 0 {
		return 0, nil, false
	}
	explicit = d.code.HasExplicitLayout(b.class)
	offsets = make([]uint64, len(b.t.Members))
	for i := range offsets {
		offsets[i] = d.layouts.LLVM.Offset(stored, i)
		if explicit {
			offsets[i] = d.layouts.Explicit.Offset(b.t, i)
		}
	}
	if explicit {
		return d.layouts.Explicit.Of(b.t, typed.MatrixLayout{}).Size, offsets, true
	}
	return d.layouts.LLVM.Size(stored), offsets, false
}
