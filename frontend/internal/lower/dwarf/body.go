package dwarf

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// body is the state of the function being lowered.
type body struct {
	f        *typed.Function
	function *subprogram // nil if nothing in it has a place in the source
	nowhere  ir.Meta     // line 0 of the function

	scope, file       ir.Meta
	inside            *subprogram // the one that scope lies in
	inlined           *node
	opLine, debugLine *typed.Inst
}

// Function gives a function its DISubprogram, if it has any debug information. It returns the
// location of code that belongs to no line.
func (d *Info) Function(f *typed.Function, function ir.Value) ir.Meta {
	d.body = body{f: f, function: d.subprogramOf(f, function)}
	if s := d.body.function; s != nil {
		d.b.Attach(function, "dbg", s.meta)
		d.body.nowhere = d.b.Node("DILocation", d.word("line", "0"), field("scope", s.meta))
	}
	return d.body.nowhere
}

func (d *Info) subprogramOf(f *typed.Function, function ir.Value) *subprogram {
	if def := d.definitions[f.Index]; def != nil {
		return d.scope(def.ID).function
	}
	line := d.lineBefore(f.Def())
	for i := range f.Insts {
		switch in := &f.Insts[i]; {
		case line == nil && (in.Op == spirv.OpLine || d.usable(in) && in.Word(1) == spirv.ShaderDebugLine):
			line = in
		case d.usable(in) && in.Word(1) == spirv.ShaderDebugScope:
			// Some producers tie a function to its description only by its scopes.
			if _, _, owner := d.scopeAt(in); owner != nil && !owner.taken {
				owner.taken = true
				return owner
			}
		}
	}
	if line == nil {
		return nil
	}
	file, number, _ := d.place(line)
	s := &subprogram{meta: d.b.NewNode(true), file: file, unit: d.anyUnit(file)}
	d.b.SetNode(s.meta, "DISubprogram", field("name", d.b.MetaString(cmp.Or(d.m.Name(f.ID), d.b.Name(function)))),
		field("scope", s.unit.meta), field("file", file), d.line(number), field("type", d.emptySignature()),
		d.word("spFlags", "DISPFlagDefinition"), field("unit", s.unit.meta))
	return s
}

// lineBefore returns the OpLine that stands directly before an instruction, or nil.
func (d *Info) lineBefore(in *typed.Inst) *typed.Inst {
	if in.Index > 0 && d.m.Insts[in.Index-1].Op == spirv.OpLine {
		return &d.m.Insts[in.Index-1]
	}
	return nil
}

func (d *Info) place(line *typed.Inst) (file ir.Meta, number, column uint64) {
	if line.Op == spirv.OpLine {
		return d.file(line.Arg(0)), uint64(line.Word(1)), uint64(line.Word(2))
	}
	return d.fileOf(line).Value, d.number(line, "Line Start"), d.number(line, "Column Start")
}

// scopeAt reads a DebugScope. The owner is the function whose code it must stand in; nil if it is faulty.
func (d *Info) scopeAt(in *typed.Inst) (s scope, inlined *node, owner *subprogram) {
	if s = d.scope(d.id(in, "Scope")); !s.isLocal() {
		return s, nil, nil
	}
	if inlined = d.inlinedAt(d.id(in, "Inlined At")); inlined != nil {
		return s, inlined, inlined.owner
	}
	return s, nil, s.function
}

// Block starts a block, which no earlier line or scope reaches.
func (d *Info) Block(block *typed.Block) {
	body := &d.body
	if body.function == nil {
		return
	}
	body.opLine, body.debugLine = d.lineBefore(&block.Insts[0]), nil
	if block.Index == 0 {
		body.opLine = cmp.Or(body.opLine, d.lineBefore(body.f.Def()))
	}
	d.leaveScope()
	d.locate(&block.Insts[0])
}

func (d *Info) leaveScope() {
	body := &d.body
	body.scope, body.file, body.inside, body.inlined = body.function.meta, body.function.file, body.function, nil
}

// Instruction takes OpLine, OpNoLine and the debug sets' instructions, and each OpPhi once it is lowered.
func (d *Info) Instruction(in *typed.Inst) {
	body := &d.body
	switch number := in.Word(1); {
	case body.function == nil:
		return
	case in.Op == spirv.OpLine && d.m.Def(in.Arg(0)).Op == spirv.OpString:
		body.opLine = in
	case in.Op == spirv.OpLine, in.Op == spirv.OpNoLine:
		body.opLine = nil
	case number == spirv.ShaderDebugLine && d.usable(in):
		body.debugLine = in
	case number == spirv.ShaderDebugLine, number == spirv.ShaderDebugNoLine:
		body.debugLine = nil
	case number == spirv.ShaderDebugScope, number == spirv.ShaderDebugNoScope:
		d.leaveScope()
		if s, inlined, owner := d.scopeAt(in); owner == body.function && d.usable(in) {
			body.scope, body.file, body.inside, body.inlined = d.scopeNode(s.id), s.file, s.function, inlined
		}
	case (number == spirv.ShaderDebugDeclare || number == spirv.ShaderDebugValue) && d.usable(in):
		d.record(in)
		return
	default:
		return
	}
	d.locate(in)
}

// movesLocation reports whether in starts or ends a line or a scope.
func movesLocation(in *typed.Inst) bool {
	switch in.Word(1) {
	case spirv.ShaderDebugLine, spirv.ShaderDebugNoLine, spirv.ShaderDebugScope, spirv.ShaderDebugNoScope:
		if isDebug(in) {
			return true
		}
	}
	return in.Op == spirv.OpLine || in.Op == spirv.OpNoLine
}

// locate sets the location of the code after an instruction. Code on no line gets line 0,
// because LLVM wants a location on every call.
func (d *Info) locate(after *typed.Inst) {
	if movesLocation(&d.m.Insts[after.Index+1]) {
		return
	}
	body := &d.body
	scope, line, column := body.scope, d.word("line", "0"), ir.Field{}
	if marker := cmp.Or(body.debugLine, body.opLine); marker != nil {
		file, number, offset := d.place(marker)
		if known := d.line(number); known.Value != 0 {
			line, column = known, d.column(offset)
			if file != body.file {
				scope = d.b.Node("DILexicalBlockFile", field("scope", scope), field("file", file), d.word("discriminator", "0"))
			}
		}
	}
	d.b.Location = d.b.Node("DILocation", line, column, field("scope", scope), inlinedAt(body.inlined))
}

func inlinedAt(call *node) ir.Field {
	if call == nil {
		return ir.Field{}
	}
	return field("inlinedAt", call.meta)
}

// record lowers a DebugDeclare or a DebugValue.
func (d *Info) record(in *typed.Inst) {
	b, body, def := d.b, &d.body, d.m.Def(d.id(in, "Local Variable"))
	variable := d.local(def.ID)
	// The variable may be of a function that the current one is inlined in.
	inside, inlined := body.inside, body.inlined
	for inside != variable.owner && inlined != nil {
		inside, inlined = inlined.scope.function, inlined.caller
	}
	if variable.meta == 0 || inside != variable.owner {
		return
	}
	object := in.Arg(firstOperand + 1)
	op, value, t := ir.OpDbgValue, d.code.Value(object), d.m.TypeOf(object)
	// A parameter that is passed by value has no address to declare.
	if in.Word(1) == spirv.ShaderDebugDeclare && t.IsPointer() && t.Storage != spirv.StorageClassPhysicalStorageBuffer {
		op = ir.OpDbgDeclare
	}
	expression := d.part(in, def, variable)
	if value == 0 || expression == 0 {
		if in.Word(1) == spirv.ShaderDebugDeclare {
			return
		}
		// The variable has changed all the same, so its earlier value must not be shown.
		value, expression = b.Poison(ir.I32), cmp.Or(expression, b.Node("DIExpression"))
	}
	location := b.Location
	b.Location = b.Node("DILocation", d.lineOf(def), field("scope", d.scopeNode(d.id(def, "Parent"))), inlinedAt(inlined))
	b.DebugRecord(op, value, variable.meta, expression)
	b.Location = location
}

// part returns the DIExpression of a DebugDeclare or a DebugValue, with its indexes as a fragment; or 0.
func (d *Info) part(in, def *typed.Inst, variable *node) ir.Meta {
	e, ok := d.expression(d.id(in, "Expression"))
	if indexes := d.rest(in); ok && len(indexes) > 0 {
		if e.partial {
			return 0
		}
		e.part, ok = d.partOf(d.id(def, "Type"), indexes)
		e.partial = true
	}
	if !ok {
		return 0
	}
	return d.narrow(e, variable)
}
