package dwarf

// A function of the source is a subprogram. LLVM gives each to at most one function of the module. The others,
// and that one too, may be inlined at calls. A subprogram's node is filled last, when all its variables are known.

import (
	"cmp"
	"math"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type subprogram struct {
	meta, file ir.Meta
	def        *typed.Inst // nil if it is made only to hold lines
	unit       *unit
	variables  []ir.Meta
	retained   ir.Meta // the list of those
	taken      bool    // by a function of the module
}

// define records which DebugFunction describes a function. The first claim on either side wins.
func (d *Info) define(f *typed.Function, id typed.ID) {
	if f == nil || len(f.Blocks) == 0 || d.definitions[f.Index] != nil {
		return
	}
	s := d.scope(id)
	if s.kind == functionScope && s.id == id && !s.function.taken {
		s.function.taken = true
		d.definitions[f.Index] = s.function.def
	}
}

// subprogramOf returns the subprogram of a function, or nil if nothing in it has a place in the source.
func (d *Info) subprogramOf(f *typed.Function, function ir.Value) *subprogram {
	if def := d.definitions[f.Index]; def != nil {
		return d.scope(def.ID).function
	}
	firstLine := d.lineBefore(f.Def())
	for i := range f.Insts {
		in := &f.Insts[i]
		if firstLine == nil && (in.Op == spirv.OpLine || d.is(in, spirv.ShaderDebugLine)) {
			firstLine = in
		}
		if !d.is(in, spirv.ShaderDebugScope) {
			continue
		}
		// Some producers tie a function to its description only by its scopes.
		_, _, owner := d.readScope(in)
		if owner != nil && !owner.taken {
			owner.taken = true
			return owner
		}
	}
	if firstLine == nil {
		return nil
	}
	return d.subprogramForLines(cmp.Or(d.m.Name(f.ID), d.b.Name(function)), firstLine)
}

// subprogramForLines makes one for a function that has lines, and no description.
func (d *Info) subprogramForLines(name string, firstLine *typed.Inst) *subprogram {
	file, line, _ := d.readLine(firstLine)
	s := &subprogram{meta: d.b.NewNode(true), file: file, unit: d.anyUnit(file)}
	d.b.SetNode(s.meta, "DISubprogram",
		d.quoted("name", name), field("scope", s.unit.meta), field("file", file), d.line(line),
		field("type", d.emptySignature()), d.word("spFlags", "DISPFlagDefinition"), field("unit", s.unit.meta))
	return s
}

func (d *Info) emptySignature() ir.Meta {
	return d.b.Node("DISubroutineType", field("types", d.b.Tuple(0)))
}

// functionFields gives what a definition and a declaration both have.
func (d *Info) functionFields(in *typed.Inst, isDefinition bool) []ir.Field {
	scope := d.scopeOf(in)
	allowed := uint64(flagArtificial | flagExplicit | flagPrototyped | flagStatic | flagLValue | flagRValue)
	if d.parent(in).kind == typeScope { // glslang calls every function public
		allowed |= flagAccess
	}
	signature := d.emptySignature()
	if t := d.def(d.id(in, "Type"), spirv.ShaderDebugTypeFunction); t != nil {
		signature = cmp.Or(d.typeOf(t.ID).meta, signature)
	}
	return []ir.Field{
		d.nameOf(in), d.linkageNameOf(in), scope, d.fileOf(in), d.lineOf(in), field("type", signature),
		d.upTo(math.MaxUint32, "scopeLine", d.number(in, "Scope Line")),
		d.flagsOf(in, allowed), d.subprogramFlags(in, isDefinition),
	}
}

func (d *Info) subprogramFlags(in *typed.Inst, isDefinition bool) ir.Field {
	var flags []string
	if d.hasFlag(in, flagLocal) {
		flags = append(flags, "DISPFlagLocalToUnit")
	}
	if isDefinition {
		flags = append(flags, "DISPFlagDefinition")
	}
	if d.hasFlag(in, flagOptimized) {
		flags = append(flags, "DISPFlagOptimized")
	}
	// Without the field, LLVM would take a declaration for a definition.
	return d.word("spFlags", cmp.Or(strings.Join(flags, " | "), "0"))
}

func (d *Info) completeSubprogram(s *subprogram) {
	fields := d.functionFields(s.def, true)
	fields = append(fields, field("unit", s.unit.meta), d.templateParameters(d.node(s.def.ID).templates))
	// A declaration that lies in a function could lead back here, and LLVM would follow it without end.
	declaration := d.def(d.id(s.def, "Declaration"), spirv.ShaderDebugFunctionDeclaration)
	if declaration != nil && d.parent(declaration).function == nil {
		fields = append(fields, field("declaration", d.declaration(declaration.ID)))
	}
	if len(s.variables) > 0 {
		s.retained = d.b.NewNode(false)
	}
	fields = append(fields, field("retainedNodes", s.retained))
	d.b.SetNode(s.meta, "DISubprogram", fields...)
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

// inlinedCall returns the node of a DebugInlinedAt, or nil.
func (d *Info) inlinedCall(id typed.ID) *node {
	in := d.def(id, spirv.ShaderDebugInlinedAt)
	if in == nil || d.depth >= maxDepth {
		return nil
	}
	n := d.node(id)
	if n.state == unseen {
		n.state = done // a cycle finds no metadata
		d.depth++
		d.makeInlinedCall(in, n)
		d.depth--
	}
	if n.meta == 0 {
		return nil
	}
	return n
}

func (d *Info) makeInlinedCall(in *typed.Inst, n *node) {
	scopeOperand := 1
	column, hasColumn := d.m.Int(d.idAt(in, scopeOperand)) // revision 200 puts one before the scope
	if hasColumn {
		scopeOperand++
	}
	s, outer := d.scope(d.idAt(in, scopeOperand)), d.m.Def(d.idAt(in, scopeOperand+1))
	if !s.isLocal() {
		return
	}
	n.owner = s.function
	n.scope = scope{function: s.function, state: done}
	if outer.Op != spirv.OpNone && !d.isNone(outer.ID) {
		n.caller = d.inlinedCall(outer.ID)
		if n.caller == nil || n.caller.height >= maxDepth {
			return
		}
		n.owner, n.height = n.caller.owner, n.caller.height+1
	}
	n.meta = d.b.NewNode(true) // distinct, or two calls on one line would be one
	d.b.SetNode(n.meta, "DILocation",
		d.lineOf(in), d.column(column), field("scope", d.scopeNode(s.id)), inlinedAt(n.caller))
}

func inlinedAt(call *node) ir.Field {
	if call == nil {
		return ir.Field{}
	}
	return field("inlinedAt", call.meta)
}
