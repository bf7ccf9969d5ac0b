package dwarf

// A local variable is retained by its subprogram, and body.go says where it is. A global one is listed by its unit,
// and is attached to its global, or else has the value of its constant.

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// argument is a place among a function's parameters. LLVM lets only one variable hold it.
type argument struct {
	function *subprogram
	number   uint64
}

// local returns the node of a DebugLocalVariable. Its metadata is 0 if it is dropped.
func (d *Info) local(id typed.ID) *node {
	in := d.def(id, spirv.ShaderDebugLocalVariable)
	if in == nil {
		return d.noNode()
	}
	n, s := d.node(id), d.scope(d.id(in, "Parent"))
	if n.meta != 0 || !s.isLocal() {
		return n
	}
	n.meta, n.owner = d.b.NewNode(false), s.function
	s.function.variables = append(s.function.variables, n.meta)
	number := d.claimArgument(in, s)
	t := d.dataType(d.id(in, "Type"))
	n.size = t.size
	d.b.SetNode(n.meta, "DILocalVariable",
		d.nameOf(in), d.upTo(math.MaxUint16, "arg", number), field("scope", d.scopeNode(s.id)),
		d.fileOf(in), d.lineOf(in), field("type", t.meta), d.flagsOf(in, flagArtificial|flagObject))
	return n
}

// claimArgument returns the number of a parameter, or 0 if the variable is none or another has that number.
func (d *Info) claimArgument(variable *typed.Inst, s scope) uint64 {
	place := argument{s.function, d.number(variable, "Arg Number")}
	if d.literalArguments && variable.Set == spirv.SetShaderDebug {
		place.number = uint64(d.m.Number(d.id(variable, "Arg Number")))
	}
	if place.number == 0 || s.kind != functionScope || d.arguments[place] {
		return 0
	}
	d.arguments[place] = true
	return place.number
}

// global returns the DIGlobalVariable of a DebugGlobalVariable.
func (d *Info) global(in *typed.Inst) ir.Meta {
	n := d.node(in.ID)
	if n.meta != 0 {
		return n.meta
	}
	n.meta = d.b.NewNode(true)
	t := d.dataType(d.id(in, "Type"))
	n.size = t.size
	name := d.nameOf(in)
	if name.Value == 0 { // a block that has no instance name goes by its type's
		name = d.nameOf(d.m.Def(d.id(in, "Type")))
	}
	scope := d.scopeOf(in) // first, since a class makes the node of its static member
	var declaration ir.Meta
	if member := d.def(d.id(in, "Static Member Declaration"), spirv.ShaderDebugTypeMember); member != nil {
		declaration = d.node(member.ID).meta
	}
	d.b.SetNode(n.meta, "DIGlobalVariable",
		name, d.linkageNameOf(in), scope, d.fileOf(in), d.lineOf(in), field("type", t.meta),
		d.truth("isLocal", d.hasFlag(in, flagLocal)), d.truth("isDefinition", true), field("declaration", declaration))
	return n.meta
}

// placeGlobal lists a global in its unit, with its address or its constant value.
func (d *Info) placeGlobal(in *typed.Inst) {
	b, u := d.b, d.parent(in).unit
	variable := field("var", d.global(in))
	expressions := d.constantExpressions(in)
	if expressions == nil {
		expressions = []ir.Meta{b.Node("DIExpression")}
	}
	first := len(u.globals)
	for _, expression := range expressions {
		u.globals = append(u.globals, b.Node("DIGlobalVariableExpression", variable, field("expr", expression)))
	}
	global := d.code.Global(d.id(in, "Variable"))
	if global != 0 && b.Attachment(global, "dbg") == 0 {
		b.Attach(global, "dbg", u.globals[first])
	}
}

// constantExpressions gives the value of a global that is a constant: of a scalar, or of each lane of a vector.
func (d *Info) constantExpressions(in *typed.Inst) (expressions []ir.Meta) {
	const maxLanes = 16
	add := func(c *typed.Constant, e expression) {
		if !c.Type.IsScalar() || len(c.Words) > 0 || c.Form != typed.Scalar && c.Form != typed.Null {
			return
		}
		e.operations = []ir.Field{d.word("", "DW_OP_constu"), d.unsigned("", c.Bits), d.word("", "DW_OP_stack_value")}
		if node := d.expressionNode(e, d.node(in.ID)); node != 0 {
			expressions = append(expressions, node)
		}
	}
	c, t := d.m.Constant(d.id(in, "Variable")), d.id(in, "Type")
	vector := d.def(t, spirv.ShaderDebugTypeVector)
	switch {
	case vector != nil && c.Type.IsVector():
		size := d.typeOf(d.id(vector, "Base Type")).size
		for i := range min(c.Type.Len, maxLanes) {
			add(c.Elem(i), expression{part: piece{offset: i * size, size: size}, partial: true})
		}
	case d.isNumber(t):
		add(c, expression{})
	}
	return expressions
}
