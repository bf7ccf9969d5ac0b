package dwarf

import (
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// scope is a place in the tree of scopes. The tree is settled before any node is made, so
// that it has no cycle, and so that each block lies in a function.
type scope struct {
	id       typed.ID // of the scope itself, or of the one around it that stands in for it
	parent   typed.ID // 0 for the unit
	unit     *unit
	function *subprogram // that it is or lies in
	file     ir.Meta
	depth    int
	kind     scopeKind
	state    state
}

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

// subprogram is a function of the source program.
type subprogram struct {
	meta, file, retained ir.Meta
	def                  *typed.Inst // nil if it is made only to hold lines
	unit                 *unit
	variables            []ir.Meta
	taken                bool // by a function of the module
}

// moduleINTEL is OpenCL.DebugInfo.100's number for DebugModule.
const moduleINTEL = 36

func (d *Info) scope(id typed.ID) scope {
	in := d.m.Def(id)
	if !isDebug(in) || in.Malformed || isMarker(in) || d.depth >= 2*maxDepth {
		return scope{}
	}
	s := &d.node(id).scope
	if s.state == unseen {
		s.state = open // a cycle finds no scope
		d.depth++
		found := d.settle(in)
		d.depth--
		*s, s.state = found, done
	}
	return *s
}

// parent returns the scope that an instruction lies in, or else a unit.
func (d *Info) parent(in *typed.Inst) scope {
	switch s := d.scope(in.ID); {
	case s.id != in.ID:
		return d.namedParent(in)
	case s.parent != 0:
		return d.scope(s.parent)
	default:
		return scope{kind: unitScope, unit: s.unit}
	}
}

// namedParent follows the operand, which for a scope may close a cycle.
func (d *Info) namedParent(in *typed.Inst) scope {
	id, file := d.id(in, "Parent"), d.id(in, "Source")
	if in.Word(1) == spirv.ShaderDebugModule {
		id = d.idAt(in, firstOperand+3)
	}
	if s := d.scope(id); s.kind != noScope {
		return s
	}
	if len(d.units) == 0 {
		d.anyUnit(d.file(file))
	}
	return scope{kind: unitScope, unit: d.units[0]}
}

func (d *Info) settle(in *typed.Inst) scope {
	var kind scopeKind
	switch in.Word(1) {
	case spirv.ShaderDebugCompilationUnit:
		if !d.usable(in) {
			return scope{}
		}
		return scope{kind: unitScope, unit: d.newUnit(in, d.fileOf(in).Value)}
	case spirv.ShaderDebugTypeTemplate:
		return d.scope(d.id(in, "Target"))
	case spirv.ShaderDebugTypeComposite:
		kind = typeScope
	case spirv.ShaderDebugFunction:
		kind = functionScope
	case spirv.ShaderDebugModule, moduleINTEL:
		kind = namespaceScope
	case spirv.ShaderDebugLexicalBlock, spirv.ShaderDebugLexicalBlockDiscriminator:
		if kind = blockScope; d.id(in, "Name") != 0 {
			kind = namespaceScope
		}
	default:
		return scope{}
	}
	parent := d.namedParent(in)
	if kind == namespaceScope && parent.isLocal() && in.Word(1) == spirv.ShaderDebugLexicalBlock {
		kind = blockScope
	}
	switch sound := d.usable(in) && parent.depth < maxDepth; {
	case kind == functionScope && !sound:
		return scope{}
	case !sound, kind == blockScope && !parent.isLocal(), kind == namespaceScope && parent.kind > namespaceScope:
		return parent
	}
	s := scope{id: in.ID, parent: parent.id, unit: parent.unit, function: parent.function, depth: parent.depth + 1, kind: kind}
	if s.isLocal() {
		s.file = d.fileOf(in).Value
	}
	if kind == functionScope {
		s.function = &subprogram{meta: d.b.NewNode(true), file: s.file, def: in, unit: s.unit}
		d.subprograms = append(d.subprograms, s.function)
	}
	return s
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
		n.meta = d.block(in, field("scope", d.scopeNode(s.parent)), field("file", s.file))
	default:
		n.meta = d.namespace(in, d.enclosing(in))
	}
	return n.meta
}

func (d *Info) block(in *typed.Inst, parent, file ir.Field) ir.Meta {
	if in.Word(1) == spirv.ShaderDebugLexicalBlockDiscriminator {
		return d.b.Node("DILexicalBlockFile", parent, file, field("discriminator", d.unsigned(d.number(in, "Discriminator")&math.MaxUint32)))
	}
	block, line, column := d.b.NewNode(true), d.lineOf(in), d.column(d.number(in, "Column"))
	if line.Value == 0 {
		column.Value = 0
	}
	d.b.SetNode(block, "DILexicalBlock", parent, file, line, column)
	return block
}

func (d *Info) namespace(in *typed.Inst, parent ir.Field) ir.Meta {
	if in.Word(1) != spirv.ShaderDebugLexicalBlock {
		name := d.text(d.idAt(in, firstOperand))
		if name == 0 {
			name = d.b.MetaString("module") // LLVM wants one
		}
		text := func(name string, i int) ir.Field { return field(name, d.text(d.idAt(in, firstOperand+i))) }
		return d.b.Node("DIModule", parent, field("name", name), text("configMacros", 4), text("includePath", 5), text("apinotes", 6))
	}
	var inline ir.Field
	if c := d.m.Constant(d.idAt(in, firstOperand+5)); c.Type.IsBool() && c.Bits != 0 { // revision 200 appends it
		inline = d.truth("exportSymbols", true)
	}
	return d.b.Node("DINamespace", d.name(in), parent, inline)
}

// enclosing gives the scope of a type, a function or a global. LLVM's back ends place none of
// them in a block, so the block's function stands in.
func (d *Info) enclosing(in *typed.Inst) ir.Field {
	s := d.parent(in)
	if s.isLocal() {
		return field("scope", s.function.meta)
	}
	if node := d.scopeNode(s.id); node != 0 {
		return field("scope", node)
	}
	return field("scope", s.unit.meta)
}

// define records which DebugFunction describes a function. The first claim on either side wins.
func (d *Info) define(f *typed.Function, id typed.ID) {
	if f == nil || len(f.Blocks) == 0 || d.definitions[f.Index] != nil {
		return
	}
	if s := d.scope(id); s.kind == functionScope && s.id == id && !s.function.taken {
		d.definitions[f.Index], s.function.taken = s.function.def, true
	}
}

func (d *Info) functionFields(in *typed.Inst, defined bool) []ir.Field {
	flags, scope := d.number(in, "Flags"), d.enclosing(in)
	if d.parent(in).kind != typeScope {
		flags &^= flagAccess // glslang calls every function public
	}
	var properties []string
	if flags&flagLocal != 0 {
		properties = append(properties, "DISPFlagLocalToUnit")
	}
	if defined {
		properties = append(properties, "DISPFlagDefinition")
	}
	if flags&flagOptimized != 0 {
		properties = append(properties, "DISPFlagOptimized")
	}
	if properties == nil {
		properties = []string{"0"} // without the field, LLVM takes it for a definition
	}
	signature := d.emptySignature()
	if t := d.def(d.id(in, "Type"), spirv.ShaderDebugTypeFunction); t != nil && d.typeOf(t.ID).meta != 0 {
		signature = d.typeOf(t.ID).meta
	}
	return []ir.Field{
		d.name(in), d.linkageName(in), scope, d.fileOf(in), d.lineOf(in), field("type", signature),
		d.upTo(math.MaxUint32, "scopeLine", d.number(in, "Scope Line")),
		d.flags(flags & (flagAccess | flagArtificial | flagExplicit | flagPrototyped | flagStatic | flagLValue | flagRValue)),
		d.word("spFlags", strings.Join(properties, " | ")),
	}
}

func (d *Info) emptySignature() ir.Meta {
	return d.b.Node("DISubroutineType", field("types", d.b.Tuple(0)))
}

func (d *Info) completeSubprogram(s *subprogram) {
	fields := append(d.functionFields(s.def, true), field("unit", s.unit.meta), d.templateParameters(d.node(s.def.ID).templates))
	// A declaration that lies in a function could lead back here, and LLVM would follow it without end.
	if in := d.def(d.id(s.def, "Declaration"), spirv.ShaderDebugFunctionDeclaration); in != nil && d.parent(in).function == nil {
		fields = append(fields, field("declaration", d.declaration(in.ID)))
	}
	if len(s.variables) > 0 {
		s.retained = d.b.NewNode(false)
	}
	d.b.SetNode(s.meta, "DISubprogram", append(fields, field("retainedNodes", s.retained))...)
}

// declaration returns the node of a DebugFunctionDeclaration, or 0.
func (d *Info) declaration(id typed.ID) ir.Meta {
	in := d.def(id, spirv.ShaderDebugFunctionDeclaration)
	if in == nil {
		return 0
	}
	n := d.node(id)
	if n.meta == 0 {
		n.meta = d.b.NewNode(false)
		d.b.SetNode(n.meta, "DISubprogram", d.functionFields(in, false)...)
	}
	return n.meta
}

// inlinedAt returns the node of a DebugInlinedAt, or nil.
func (d *Info) inlinedAt(id typed.ID) *node {
	in := d.def(id, spirv.ShaderDebugInlinedAt)
	if in == nil || d.depth >= maxDepth {
		return nil
	}
	n := d.node(id)
	if n.state == unseen {
		n.state = done // a cycle finds no metadata
		d.depth++
		d.inline(in, n)
		d.depth--
	}
	if n.meta == 0 {
		return nil
	}
	return n
}

func (d *Info) inline(in *typed.Inst, n *node) {
	word, column := firstOperand+1, uint64(0)
	if _, ok := d.m.Int(d.idAt(in, word)); ok { // revision 200 puts a column before the scope
		word, column = word+1, d.numberAt(in, word)
	}
	s, outer := d.scope(d.idAt(in, word)), d.m.Def(d.idAt(in, word+1))
	if !s.isLocal() {
		return
	}
	var inlined ir.Meta
	n.owner, n.scope = s.function, scope{function: s.function, state: done}
	if outer.Op != spirv.OpNone && d.def(outer.ID, spirv.ShaderDebugInfoNone) == nil {
		if n.caller = d.inlinedAt(outer.ID); n.caller == nil || n.caller.height >= maxDepth {
			return
		}
		n.owner, n.height, inlined = n.caller.owner, n.caller.height+1, n.caller.meta
	}
	// Distinct, or two calls on one line would be one.
	n.meta = d.b.NewNode(true)
	d.b.SetNode(n.meta, "DILocation", d.line(d.number(in, "Line")), d.column(column), field("scope", d.scopeNode(s.id)), field("inlinedAt", inlined))
}
