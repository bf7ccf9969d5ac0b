package dwarf

// Inside a function, markers say which line and which scope the code after them belongs to, up to the end of their
// block. Each change becomes the builder's location. Other markers say where a variable is, or what value it has.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// body is the state of the function being lowered.
type body struct {
	function   *typed.Function
	subprogram *subprogram // nil if nothing in it has a place in the source

	opLine, debugLine *typed.Inst // the second wins
	current           currentScope
}

type currentScope struct {
	meta, file ir.Meta
	inside     *subprogram
	call       *node // at which that is inlined, or nil
}

// Function gives a function its DISubprogram, if it has any debug information. It returns the
// location of code that belongs to no line.
func (d *Info) Function(f *typed.Function, function ir.Value) ir.Meta {
	s := d.subprogramOf(f, function)
	d.body = body{function: f, subprogram: s}
	if s == nil {
		return 0
	}
	d.b.Attach(function, "dbg", s.meta)
	return d.b.Node("DILocation", d.unsigned("line", 0), field("scope", s.meta))
}

// Block starts a block, which no earlier line or scope reaches.
func (d *Info) Block(block *typed.Block) {
	body, label := &d.body, &block.Insts[0]
	if body.subprogram == nil {
		return
	}
	body.opLine, body.debugLine = d.lineBefore(label), nil
	if block.Index == 0 {
		body.opLine = cmp.Or(body.opLine, d.lineBefore(body.function.Def()))
	}
	d.leaveScope()
	d.locate(label)
}

// lineBefore returns the OpLine that stands directly before an instruction, or nil.
func (d *Info) lineBefore(in *typed.Inst) *typed.Inst {
	if in.Index == 0 || d.m.Insts[in.Index-1].Op != spirv.OpLine {
		return nil
	}
	return &d.m.Insts[in.Index-1]
}

// Instruction takes OpLine, OpNoLine and the debug sets' instructions.
func (d *Info) Instruction(in *typed.Inst) {
	switch {
	case d.body.subprogram == nil:
	case movesLocation(in):
		d.move(in)
		d.locate(in)
	case d.is(in, spirv.ShaderDebugDeclare), d.is(in, spirv.ShaderDebugValue):
		d.record(in)
	}
}

// movesLocation reports whether in starts or ends a line or a scope.
func movesLocation(in *typed.Inst) bool {
	if !isDebug(in) {
		return in.Op == spirv.OpLine || in.Op == spirv.OpNoLine
	}
	switch kindOf(in) {
	case spirv.ShaderDebugLine, spirv.ShaderDebugNoLine, spirv.ShaderDebugScope, spirv.ShaderDebugNoScope:
		return true
	}
	return false
}

// move ends a line or a scope, and starts the one that a sound marker names.
func (d *Info) move(in *typed.Inst) {
	body := &d.body
	switch {
	case !isDebug(in):
		body.opLine = nil
		if in.Op == spirv.OpLine && d.m.Def(in.Arg(0)).Op == spirv.OpString {
			body.opLine = in
		}
	case d.is(in, spirv.ShaderDebugLine):
		body.debugLine = in
	case kindOf(in) == spirv.ShaderDebugLine, kindOf(in) == spirv.ShaderDebugNoLine:
		body.debugLine = nil
	default:
		d.leaveScope()
		s, call, owner := d.readScope(in)
		if owner == body.subprogram && d.usable(in) {
			body.current = currentScope{d.scopeNode(s.id), s.file, s.function, call}
		}
	}
}

func (d *Info) leaveScope() {
	s := d.body.subprogram
	d.body.current = currentScope{meta: s.meta, file: s.file, inside: s}
}

// readScope reads a DebugScope. The owner is the function whose code it must stand in; nil if it is faulty.
func (d *Info) readScope(in *typed.Inst) (s scope, call *node, owner *subprogram) {
	s = d.scope(d.id(in, "Scope"))
	if !s.isLocal() {
		return s, nil, nil
	}
	call = d.inlinedCall(d.id(in, "Inlined At"))
	if call == nil {
		return s, nil, s.function
	}
	return s, call, call.owner
}

// readLine reads an OpLine or a DebugLine.
func (d *Info) readLine(in *typed.Inst) (file ir.Meta, line, column uint64) {
	if in.Op == spirv.OpLine {
		return d.file(in.Arg(0)), uint64(in.Word(1)), uint64(in.Word(2))
	}
	return d.sourceOf(in), d.number(in, "Line Start"), d.number(in, "Column Start")
}

// locate sets the location of the code after an instruction, unless another marker comes first.
func (d *Info) locate(after *typed.Inst) {
	if !movesLocation(&d.m.Insts[after.Index+1]) {
		d.b.Location = d.currentLocation()
	}
}

// currentLocation gives line 0 to code that is on no line, because LLVM wants a location on every call.
func (d *Info) currentLocation() ir.Meta {
	current := d.body.current
	scope, call := field("scope", current.meta), inlinedAt(current.call)
	var file ir.Meta
	var line, column uint64
	if marker := cmp.Or(d.body.debugLine, d.body.opLine); marker != nil {
		file, line, column = d.readLine(marker)
	}
	known := d.line(line)
	if known.Value == 0 {
		return d.b.Node("DILocation", d.unsigned("line", 0), scope, call)
	}
	if file != current.file { // a location has the file of its scope
		scope.Value = d.b.Node("DILexicalBlockFile", scope, field("file", file), d.unsigned("discriminator", 0))
	}
	return d.b.Node("DILocation", known, d.column(column), scope, call)
}

// record lowers a DebugDeclare or a DebugValue.
func (d *Info) record(in *typed.Inst) {
	b, def := d.b, d.m.Def(d.id(in, "Local Variable"))
	variable := d.local(def.ID)
	call, isVisible := d.findFrame(variable.owner)
	if variable.meta == 0 || !isVisible {
		return
	}
	object, declares := recordedObject(in), kindOf(in) == spirv.ShaderDebugDeclare
	value, expression := d.code.Value(object), d.recordedExpression(in, def, variable)
	if value == 0 || expression == 0 {
		if declares {
			return
		}
		// The variable has changed all the same, so its earlier value must not be shown.
		value, expression = b.Poison(ir.I32), cmp.Or(expression, b.Node("DIExpression"))
	}
	op := ir.OpDbgValue
	if declares && isAddress(d.m.TypeOf(object)) { // a parameter that is passed by value has none to declare
		op = ir.OpDbgDeclare
	}
	location := b.Location
	b.Location = b.Node("DILocation", d.lineOf(def), field("scope", d.scopeNode(d.id(def, "Parent"))), inlinedAt(call))
	b.DebugRecord(op, value, variable.meta, expression)
	b.Location = location
}

// isAddress reports whether a declared object of type t is where a variable lies. A buffer's address is a value.
func isAddress(t *typed.Type) bool {
	return t.IsPointer() && t.Storage != spirv.StorageClassPhysicalStorageBuffer
}

// findFrame looks for a subprogram from the current one outward, through those that it is inlined in.
// It returns the call at which that subprogram is itself inlined.
func (d *Info) findFrame(wanted *subprogram) (call *node, found bool) {
	inside, call := d.body.current.inside, d.body.current.call
	for inside != wanted && call != nil {
		inside, call = call.scope.function, call.caller
	}
	return call, inside == wanted
}

// recordedExpression returns the DIExpression of a DebugDeclare or a DebugValue, or 0. Its indexes become a fragment.
func (d *Info) recordedExpression(in, def *typed.Inst, variable *node) ir.Meta {
	e, ok := d.readExpression(d.id(in, "Expression"))
	if !ok {
		return 0
	}
	if indexes := d.rest(in); len(indexes) > 0 {
		if e.partial {
			return 0
		}
		e.part, e.partial = d.partOf(d.id(def, "Type"), indexes)
		if !e.partial {
			return 0
		}
	}
	return d.expressionNode(e, variable)
}
