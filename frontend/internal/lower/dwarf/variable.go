package dwarf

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
		return &d.nodes[0]
	}
	n, s := d.node(id), d.scope(d.id(in, "Parent"))
	if n.meta != 0 || !s.isLocal() {
		return n
	}
	n.meta, n.owner = d.b.NewNode(false), s.function
	s.function.variables = append(s.function.variables, n.meta)
	arg := argument{s.function, d.number(in, "Arg Number")}
	if d.literalArguments && in.Set == spirv.SetShaderDebug {
		arg.number = uint64(d.m.Number(d.id(in, "Arg Number")))
	}
	if arg.number == 0 || d.arguments[arg] || s.kind != functionScope {
		arg.number = 0
	} else {
		d.arguments[arg] = true
	}
	t, size := d.dataType(d.id(in, "Type"))
	n.size = size
	d.b.SetNode(n.meta, "DILocalVariable", d.name(in), d.upTo(math.MaxUint16, "arg", arg.number), field("scope", d.scopeNode(s.id)),
		d.fileOf(in), d.lineOf(in), field("type", t), d.flags(d.number(in, "Flags")&(flagArtificial|flagObject)))
	return n
}

// global returns the DIGlobalVariable of a DebugGlobalVariable. Finish attaches it.
func (d *Info) global(in *typed.Inst) ir.Meta {
	n := d.node(in.ID)
	if n.meta != 0 {
		return n.meta
	}
	n.meta = d.b.NewNode(true)
	t, size := d.dataType(d.id(in, "Type"))
	n.size = size
	name := d.name(in)
	if name.Value == 0 { // a block that has no instance name goes by its type's
		name = d.name(d.m.Def(d.id(in, "Type")))
	}
	var declaration ir.Meta
	scope := d.enclosing(in)
	if member := d.def(d.id(in, "Static Member Declaration"), spirv.ShaderDebugTypeMember); member != nil {
		declaration = d.node(member.ID).meta
	}
	d.b.SetNode(n.meta, "DIGlobalVariable", name, d.linkageName(in), scope, d.fileOf(in), d.lineOf(in), field("type", t),
		d.truth("isLocal", d.number(in, "Flags")&flagLocal != 0), d.truth("isDefinition", true), field("declaration", declaration))
	return n.meta
}

// placeGlobal lists a global in its unit, with its address or its constant value.
func (d *Info) placeGlobal(in *typed.Inst) {
	b, u, object, t := d.b, d.parent(in).unit, d.id(in, "Variable"), d.id(in, "Type")
	variable, before := field("var", d.global(in)), len(u.globals)
	place := func(expression ir.Meta) {
		if expression != 0 {
			u.globals = append(u.globals, b.Node("DIGlobalVariableExpression", variable, field("expr", expression)))
		}
	}
	constant := func(c *typed.Constant, e expression) {
		if c.Type.IsScalar() && len(c.Words) == 0 && (c.Form == typed.Scalar || c.Form == typed.Null) {
			e.operations = []ir.Field{d.word("", "DW_OP_constu"), field("", d.unsigned(c.Bits)), d.word("", "DW_OP_stack_value")}
			place(d.narrow(e, d.node(in.ID)))
		}
	}
	const maxLanes = 16
	if c, vector := d.m.Constant(object), d.def(t, spirv.ShaderDebugTypeVector); vector != nil && c.Type.IsVector() {
		size := d.typeOf(d.id(vector, "Base Type")).size
		for i := range min(c.Type.Len, maxLanes) {
			constant(c.Elem(i), expression{part: piece{offset: i * size, size: size}, partial: true})
		}
	} else if d.isBasic(t) {
		constant(c, expression{})
	}
	if len(u.globals) == before {
		place(b.Node("DIExpression"))
	}
	if global := d.code.Global(object); global != 0 && b.Attachment(global, "dbg") == 0 {
		b.Attach(global, "dbg", u.globals[before])
	}
}

// The operations of an expression that need more than their row.
const (
	opDeref      = 0
	opBitPiece   = 4
	opStackValue = 7
	opFragment   = 9

	maxOperations = 256
)

var operations = [...]struct {
	name                   string
	operands, pops, pushes int
}{
	opDeref:      {"DW_OP_deref", 0, 1, 1},
	1:            {"DW_OP_plus", 0, 2, 1},
	2:            {"DW_OP_minus", 0, 2, 1},
	3:            {"DW_OP_plus_uconst", 1, 1, 1},
	opBitPiece:   {"", 2, 0, 0},
	5:            {"DW_OP_swap", 0, 2, 2},
	6:            {"DW_OP_xderef", 0, 2, 1},
	opStackValue: {"DW_OP_stack_value", 0, 1, 1},
	8:            {"DW_OP_constu", 1, 0, 1},
	opFragment:   {"", 2, 0, 0},
}

// expression is a DebugExpression, and the part of its variable that it gives.
type expression struct {
	operations []ir.Field
	part       piece
	partial    bool
}

// expression reads a DebugExpression. It fails on one that LLVM or a debugger could not evaluate.
func (d *Info) expression(id typed.ID) (e expression, ok bool) {
	in := d.def(id, spirv.ShaderDebugExpression)
	if in == nil || len(d.rest(in)) > maxOperations {
		return e, d.def(id, spirv.ShaderDebugInfoNone) != nil
	}
	stack, ended := 1, false
	for _, id := range d.rest(in) {
		op := d.def(id, spirv.ShaderDebugOperation)
		if op == nil || d.number(op, "OpCode") >= uint64(len(operations)) {
			return e, false
		}
		code := d.number(op, "OpCode")
		row := &operations[code]
		if len(op.Words) != firstOperand+1+row.operands || stack < row.pops || e.partial || ended && row.name != "" {
			return e, false
		}
		stack, ended = stack-row.pops+row.pushes, code == opStackValue
		if row.name == "" {
			e.part, e.partial = piece{offset: d.numberAt(op, firstOperand+1), size: d.numberAt(op, firstOperand+2)}, true
			continue
		}
		if e.operations = append(e.operations, d.word("", row.name)); row.operands > 0 {
			e.operations = append(e.operations, field("", d.unsigned(d.numberAt(op, firstOperand+1))))
		}
	}
	return e, true
}

// partOf returns the part of a type that constant indexes lead to.
func (d *Info) partOf(t typed.ID, indexes []typed.ID) (p piece, ok bool) {
	p.t = t
	for steps := 0; len(indexes) > 0; steps++ {
		in, n := d.m.Def(p.t), d.typeOf(p.t)
		index, known := d.m.Specialized(indexes[0])
		if !known || n.meta == 0 || steps > maxDepth {
			return p, false
		}
		switch in.Word(1) {
		case spirv.ShaderDebugTypeComposite:
			if index >= uint64(len(n.pieces)) {
				return p, false
			}
			member := n.pieces[index]
			p, indexes = piece{p.offset + member.offset, member.size, member.t}, indexes[1:]
		case spirv.ShaderDebugTypeArray, spirv.ShaderDebugTypeMatrix, spirv.ShaderDebugTypeVector:
			if p, indexes, ok = d.element(in, p.offset, indexes); !ok {
				return p, false
			}
		default:
			if p.t, ok = d.alias(in); !ok && in.Word(1) != spirv.ShaderDebugTypePointer {
				p.t = d.id(in, "Base Type")
			}
		}
		if p.offset > maxBits {
			return p, false
		}
	}
	return p, true
}

// element takes an index for each dimension, as far as there are any.
func (d *Info) element(in *typed.Inst, offset uint64, indexes []typed.ID) (p piece, rest []typed.ID, ok bool) {
	p = piece{offset, d.typeOf(in.ID).size, in.Arg(firstOperand)}
	dimensions := []dimension{{count: d.number(in, "Component Count")}}
	if in.Word(1) != spirv.ShaderDebugTypeVector {
		dimensions = d.dimensions(in)
	} else {
		p.size = times(d.typeOf(p.t).size, dimensions[0].count)
	}
	for ; len(dimensions) > 0 && len(indexes) > 0; dimensions, indexes = dimensions[1:], indexes[1:] {
		index, known := d.m.Specialized(indexes[0])
		if !known || index >= dimensions[0].count {
			return p, nil, false
		}
		p.size /= dimensions[0].count
		p.offset += index * p.size
	}
	return p, indexes, true
}

// narrow returns the DIExpression for a part of a variable, or 0 if the part does not lie within it.
func (d *Info) narrow(e expression, variable *node) ir.Meta {
	const largest = math.MaxUint32 // LLVM's passes count a fragment's bits in 32
	switch p := e.part; {
	case !e.partial, p.offset == 0 && p.size == variable.size && p.size > 0:
	case p.size == 0 || p.size > largest || p.offset > largest || p.offset+p.size > min(variable.size, largest):
		return 0
	default:
		e.operations = append(e.operations, d.word("", "DW_OP_LLVM_fragment"), field("", d.unsigned(p.offset)), field("", d.unsigned(p.size)))
	}
	return d.b.Node("DIExpression", e.operations...)
}
