package dwarf

// Scopes form a tree, with a compile unit at its root. The place of each is settled before its node is made, so that
// the tree has no cycle, and so that each block lies in a function. For a faulty scope, the one around it stands in.

import (
	"cmp"
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// scope is a place in the tree.
type scope struct {
	id       typed.ID // of the scope itself, or of the one that stands in for it
	parent   typed.ID // 0 for the unit
	unit     *unit
	function *subprogram // that it is or lies in
	file     ir.Meta
	depth    int
	kind     scopeKind
	state    state
}

// scopeKind is ordered from the outside in.
type scopeKind uint8

const (
	noScope scopeKind = iota
	unitScope
	namespaceScope
	typeScope
	functionScope
	blockScope
)

func (s *scope) isLocal() bool { return s.kind >= functionScope }

// moduleINTEL is OpenCL.DebugInfo.100's number for DebugModule.
const moduleINTEL = 36

// The operands of DebugModule, which the sets name differently.
const moduleName, moduleParent, moduleMacros, moduleIncludePath, moduleNotes = 0, 3, 4, 5, 6

// scope returns the place of id, whose kind is noScope if it has none.
func (d *Info) scope(id typed.ID) scope {
	in := d.m.Def(id)
	if !isDebug(in) || in.Malformed || isMarker(in) || d.depth >= 2*maxDepth {
		return scope{}
	}
	s := &d.node(id).scope
	if s.state == unseen {
		s.state = open // a cycle finds no scope
		d.depth++
		*s = d.settle(in)
		d.depth--
		s.state = done
	}
	return *s
}

// parent returns the scope that an instruction lies in, or else a unit.
func (d *Info) parent(in *typed.Inst) scope {
	s := d.scope(in.ID)
	switch {
	case s.id != in.ID:
		return d.namedParent(in)
	case s.parent != 0:
		return d.scope(s.parent)
	}
	return scope{kind: unitScope, unit: s.unit}
}

// namedParent follows the operand, which for a scope may close a cycle.
func (d *Info) namedParent(in *typed.Inst) scope {
	id := d.id(in, "Parent")
	if kindOf(in) == spirv.ShaderDebugModule {
		id = d.idAt(in, moduleParent)
	}
	if s := d.scope(id); s.kind != noScope {
		return s
	}
	if len(d.units) == 0 {
		d.anyUnit(d.sourceOf(in))
	}
	return scope{kind: unitScope, unit: d.units[0]}
}

// settle finds the place of an instruction in the tree.
func (d *Info) settle(in *typed.Inst) scope {
	if d.is(in, spirv.ShaderDebugCompilationUnit) {
		return scope{kind: unitScope, unit: d.newUnit(in, d.sourceOf(in))}
	}
	if kindOf(in) == spirv.ShaderDebugTypeTemplate {
		return d.scope(d.id(in, "Target"))
	}
	kind := d.declaredKind(in)
	if kind == noScope {
		return scope{}
	}
	parent := d.namedParent(in)
	if kind == namespaceScope && parent.isLocal() && kindOf(in) == spirv.ShaderDebugLexicalBlock {
		kind = blockScope // whatever its name
	}
	isSound := d.usable(in) && parent.depth < maxDepth
	isMisplaced := kind == blockScope && !parent.isLocal() || kind == namespaceScope && parent.kind > namespaceScope
	switch {
	case kind == functionScope && !isSound:
		return scope{} // nothing could stand in for it
	case !isSound || isMisplaced:
		return parent
	}
	s := parent
	s.id, s.parent, s.kind, s.depth = in.ID, parent.id, kind, parent.depth+1
	s.file = 0
	if s.isLocal() {
		s.file = d.sourceOf(in)
	}
	if kind == functionScope {
		s.function = &subprogram{meta: d.b.NewNode(true), file: s.file, def: in, unit: s.unit}
		d.subprograms = append(d.subprograms, s.function)
	}
	return s
}

func (d *Info) declaredKind(in *typed.Inst) scopeKind {
	switch kindOf(in) {
	case spirv.ShaderDebugTypeComposite:
		return typeScope
	case spirv.ShaderDebugFunction:
		return functionScope
	case spirv.ShaderDebugModule, moduleINTEL:
		return namespaceScope
	case spirv.ShaderDebugLexicalBlock, spirv.ShaderDebugLexicalBlockDiscriminator:
		if d.id(in, "Name") != 0 {
			return namespaceScope
		}
		return blockScope
	}
	return noScope
}

// scopeNode returns the metadata of a scope, or 0.
func (d *Info) scopeNode(id typed.ID) ir.Meta {
	s := d.scope(id)
	switch s.kind {
	case noScope:
		return 0
	case unitScope:
		return s.unit.meta
	case functionScope:
		return s.function.meta
	case typeScope:
		return d.typeOf(s.id).meta
	}
	n, in := d.node(s.id), d.m.Def(s.id)
	switch {
	case n.meta != 0:
	case s.kind == blockScope:
		n.meta = d.lexicalBlock(in, field("scope", d.scopeNode(s.parent)), field("file", s.file))
	case kindOf(in) == spirv.ShaderDebugLexicalBlock:
		n.meta = d.namespace(in, d.scopeOf(in))
	default:
		n.meta = d.module(in, d.scopeOf(in))
	}
	return n.meta
}

func (d *Info) lexicalBlock(in *typed.Inst, parent, file ir.Field) ir.Meta {
	if kindOf(in) == spirv.ShaderDebugLexicalBlockDiscriminator {
		discriminator := d.unsigned("discriminator", d.number(in, "Discriminator")&math.MaxUint32)
		return d.b.Node("DILexicalBlockFile", parent, file, discriminator)
	}
	block := d.b.NewNode(true)
	line, column := d.lineOf(in), d.column(d.number(in, "Column"))
	if line.Value == 0 { // LLVM takes no column without a line
		column = ir.Field{}
	}
	d.b.SetNode(block, "DILexicalBlock", parent, file, line, column)
	return block
}

func (d *Info) namespace(in *typed.Inst, parent ir.Field) ir.Meta {
	const isInline = 5 // the operand that revision 200 appends
	var exports ir.Field
	if c := d.m.Constant(d.idAt(in, isInline)); c.Type.IsBool() && c.Bits != 0 {
		exports = d.truth("exportSymbols", true)
	}
	return d.b.Node("DINamespace", d.nameOf(in), parent, exports)
}

func (d *Info) module(in *typed.Inst, parent ir.Field) ir.Meta {
	text := func(name string, operand int) ir.Field { return field(name, d.text(d.idAt(in, operand))) }
	name := text("name", moduleName)
	if name.Value == 0 {
		name = d.quoted("name", "module") // LLVM wants one
	}
	return d.b.Node("DIModule", parent, name,
		text("configMacros", moduleMacros), text("includePath", moduleIncludePath), text("apinotes", moduleNotes))
}

// scopeOf gives the scope of a type, a function or a global. LLVM's back ends place none of them in a block,
// so the block's function stands in.
func (d *Info) scopeOf(in *typed.Inst) ir.Field {
	s := d.parent(in)
	if s.isLocal() {
		return field("scope", s.function.meta)
	}
	return field("scope", cmp.Or(d.scopeNode(s.id), s.unit.meta))
}
