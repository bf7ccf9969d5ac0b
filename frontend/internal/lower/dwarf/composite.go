package dwarf

// A struct, a class or a union lists its members. Data members and base classes take room in it. Their places come
// from the code where binding.go has found its layout, and else from the debug information itself.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// piece is a part of a variable or of a composite: its place in bits, and its type.
type piece struct {
	offset, size uint64
	t            typed.ID
}

// isData reports whether a composite's member takes room in it, be it dropped or not.
func (d *Info) isData(member *typed.Inst) bool {
	if !isDebug(member) {
		return false
	}
	return kindOf(member) == spirv.ShaderDebugTypeInheritance ||
		kindOf(member) == spirv.ShaderDebugTypeMember && !d.hasFlag(member, flagStatic)
}

func (d *Info) memberType(member *typed.Inst) typed.ID {
	if kindOf(member) == spirv.ShaderDebugTypeInheritance {
		return d.id(member, "Parent")
	}
	return d.id(member, "Type")
}

const structTag, unionTag = "DW_TAG_structure_type", "DW_TAG_union_type"

var compositeTags = [...]string{"DW_TAG_class_type", structTag, unionTag}

func (d *Info) composite(in *typed.Inst, n *node) description {
	tag := cmp.Or(pick(compositeTags[:], d.number(in, "Tag")), structTag)
	p := placer{Info: d, layout: d.measure(n.binding)}
	n.size = d.size(in, "Size") // its members may ask for it
	if p.layout.t != nil {
		n.size = p.layout.size
	}
	p.inOrder = p.layout.t == nil && n.size == 0 && tag != unionTag

	d.openComposites++
	var elements []ir.Meta
	for _, id := range d.rest(in) {
		if element := p.element(d.m.Def(id), n); element != 0 {
			elements = append(elements, element)
		}
	}
	templates, scope := d.templateParameters(n.templates), d.scopeOf(in)
	d.openComposites--

	size := cmp.Or(n.size, p.end)
	return compositeType(size,
		d.tag(tag), d.nameOf(in), scope, d.fileOf(in), d.lineOf(in), d.bits("size", size),
		d.flagsOf(in, flagForward|flagArtificial|flagByValue|flagByReference),
		field("elements", d.b.Tuple(elements...)), templates)
}

// A placer finds the places of one composite's data members.
type placer struct {
	*Info
	layout structLayout
	// With no layout from either side, a composite describes no memory. Its members then just follow each other.
	inOrder bool
	end     uint64 // of the last of those
}

// element returns the node of a member, or 0 if it is dropped. It adds a data member to the owner's pieces.
func (p *placer) element(member *typed.Inst, owner *node) ir.Meta {
	if !p.isData(member) {
		return cmp.Or(p.declaration(member.ID), p.staticMember(member.ID, owner.meta))
	}
	placed, t := p.place(member, len(owner.pieces))
	owner.pieces = append(owner.pieces, placed)
	if !p.usable(member) {
		return 0
	}
	return p.dataMember(member, owner.meta, t, placed)
}

// place returns the place of data member i, and the node of its type.
func (p *placer) place(member *typed.Inst, i int) (piece, ir.Meta) {
	id := p.memberType(member)
	var t sizedType
	if p.layout.explicit {
		laidOut := &p.layout.t.Members[i]
		t = p.withStrides(id, laidOut.Type, laidOut.Matrix(), 0)
	} else {
		t = p.dataType(id)
	}
	switch {
	case p.layout.t != nil:
		return piece{p.layout.offsets[i], t.size, id}, t.meta
	case p.inOrder:
		offset := p.end
		p.end = bounded(offset + t.size)
		return piece{offset, t.size, id}, t.meta
	}
	return piece{p.size(member, "Offset"), p.size(member, "Size"), id}, t.meta
}

func (d *Info) dataMember(in *typed.Inst, owner, t ir.Meta, p piece) ir.Meta {
	if kindOf(in) == spirv.ShaderDebugTypeInheritance {
		return d.b.Node("DIDerivedType", d.tag("DW_TAG_inheritance"), field("scope", owner), d.baseType(t),
			d.bits("offset", p.offset), d.flagsOf(in, flagAccess))
	}
	allowed := uint64(flagAccess | flagArtificial)
	var storage ir.Field
	// A bit field also says where the word that holds it starts.
	wordBits := d.typeOf(p.t).size
	if d.hasFlag(in, flagBitField) && isWord(wordBits) && p.size > 0 && p.size <= wordBits {
		allowed |= flagBitField
		storage = field("extraData", d.b.MetaValue(d.b.Int(ir.I64, int64(p.offset-p.offset%wordBits))))
	}
	return d.b.Node("DIDerivedType",
		d.tag("DW_TAG_member"), d.nameOf(in), field("scope", owner), d.fileOf(in), d.lineOf(in),
		d.baseType(t), d.bits("size", p.size), d.bits("offset", p.offset), d.flagsOf(in, allowed), storage)
}

func isWord(bits uint64) bool { return bits == 8 || bits == 16 || bits == 32 || bits == 64 }

// staticMember returns the node of a static member, or 0. The first composite to list it owns it.
func (d *Info) staticMember(id typed.ID, owner ir.Meta) ir.Meta {
	in := d.def(id, spirv.ShaderDebugTypeMember)
	if in == nil || d.node(id).state != unseen {
		return 0
	}
	n := d.node(id)
	n.state = done
	t := d.dataType(d.id(in, "Type"))
	n.meta = d.b.Node("DIDerivedType",
		d.tag("DW_TAG_member"), d.nameOf(in), field("scope", owner), d.fileOf(in), d.lineOf(in),
		d.baseType(t.meta), d.flagsOf(in, flagAccess|flagStatic),
		field("extraData", d.integer(d.id(in, "Value"), d.id(in, "Type"))))
	return n.meta
}

// integer returns an integer constant of the debug type t as metadata, or 0.
func (d *Info) integer(id, t typed.ID) ir.Meta {
	c := d.m.Constant(id)
	_, known := d.m.Specialized(id)
	if !known || c.Type.Width == 0 || c.Type.Width > 64 || !d.isNumber(t) {
		return 0
	}
	return d.b.MetaValue(d.b.Int(d.b.IntType(int(c.Type.Width)), c.Signed()))
}

// templateParameters lists the types and integers of a DebugTypeTemplate, which may be nil.
func (d *Info) templateParameters(template *typed.Inst) ir.Field {
	if template == nil {
		return ir.Field{}
	}
	var params []ir.Meta
	for _, id := range d.rest(template) {
		if in := d.def(id, spirv.ShaderDebugTypeTemplateParameter); in != nil {
			params = append(params, d.templateParameter(in))
		}
	}
	return d.list("templateParams", params)
}

func (d *Info) templateParameter(in *typed.Inst) ir.Meta {
	actual := d.id(in, "Actual Type")
	t := field("type", d.dataType(actual).meta)
	value := d.integer(d.id(in, "Value"), actual)
	if value == 0 {
		return d.b.Node("DITemplateTypeParameter", d.nameOf(in), t)
	}
	return d.b.Node("DITemplateValueParameter", d.nameOf(in), t, field("value", value))
}
