package dwarf

// An expression says how to get from an object to a variable, or to a part of one. LLVM calls that part a fragment.
// It must come last, and lie within the variable. An expression that a debugger could not evaluate is dropped whole.

import (
	"cmp"
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

const maxOperations = 256

// operations is indexed by the OpCode of a DebugOperation.
var operations = [...]struct {
	name                   string
	operands, pops, pushes int
}{
	{"DW_OP_deref", 0, 1, 1},
	{"DW_OP_plus", 0, 2, 1},
	{"DW_OP_minus", 0, 2, 1},
	{"DW_OP_plus_uconst", 1, 1, 1},
	{fragment, 2, 0, 0}, // BitPiece
	{"DW_OP_swap", 0, 2, 2},
	{"DW_OP_xderef", 0, 2, 1},
	{stackValue, 0, 1, 1},
	{"DW_OP_constu", 1, 0, 1},
	{fragment, 2, 0, 0},
}

const (
	fragment   = "DW_OP_LLVM_fragment"
	stackValue = "DW_OP_stack_value" // only a fragment may follow it
)

// expression is a DebugExpression, and the part of its variable that it gives.
type expression struct {
	operations []ir.Field
	part       piece
	partial    bool
}

func (d *Info) readExpression(id typed.ID) (e expression, ok bool) {
	in := d.def(id, spirv.ShaderDebugExpression)
	if in == nil || len(d.rest(in)) > maxOperations {
		return e, d.isNone(id)
	}
	stack, previous := 1, ""
	for _, id := range d.rest(in) {
		op := d.def(id, spirv.ShaderDebugOperation)
		if op == nil || d.number(op, "OpCode") >= uint64(len(operations)) {
			return e, false
		}
		row := &operations[d.number(op, "OpCode")]
		isWhole := len(op.Words) == firstOperand+1+row.operands
		isTooLate := previous == fragment || previous == stackValue && row.name != fragment
		if !isWhole || isTooLate || stack < row.pops {
			return e, false
		}
		stack += row.pushes - row.pops
		previous = row.name
		if row.name == fragment {
			e.part, e.partial = piece{offset: d.numberAt(op, 1), size: d.numberAt(op, 2)}, true
			continue
		}
		e.operations = append(e.operations, d.word("", row.name))
		if row.operands > 0 {
			e.operations = append(e.operations, d.unsigned("", d.numberAt(op, 1)))
		}
	}
	return e, true
}

// expressionNode returns the DIExpression for a variable, or 0 if the expression's part does not lie within it.
func (d *Info) expressionNode(e expression, variable *node) ir.Meta {
	const largest = math.MaxUint32 // LLVM's passes count a fragment's bits in 32
	p := e.part
	isAll := p.offset == 0 && p.size == variable.size && p.size > 0
	switch {
	case !e.partial || isAll:
	case p.size == 0 || p.size > largest || p.offset > largest || p.offset+p.size > min(variable.size, largest):
		return 0
	default:
		e.operations = append(e.operations, d.word("", fragment), d.unsigned("", p.offset), d.unsigned("", p.size))
	}
	return d.b.Node("DIExpression", e.operations...)
}

// partOf returns the part of a type that constant indexes lead to.
func (d *Info) partOf(t typed.ID, indexes []typed.ID) (p piece, ok bool) {
	p.t = t
	for steps := 0; len(indexes) > 0; steps++ {
		if d.typeOf(p.t).meta == 0 || steps > maxDepth {
			return p, false
		}
		var taken int
		p, taken, ok = d.stepInto(p, indexes)
		if !ok || p.offset > maxBits {
			return p, false
		}
		indexes = indexes[taken:]
	}
	return p, true
}

// stepInto goes one type down, and says how many indexes that took. A name or a qualifier takes none.
func (d *Info) stepInto(whole piece, indexes []typed.ID) (p piece, taken int, ok bool) {
	in := d.m.Def(whole.t)
	switch kindOf(in) {
	case spirv.ShaderDebugTypeComposite:
		members := d.node(in.ID).pieces
		index, known := d.m.Specialized(indexes[0])
		if !known || index >= uint64(len(members)) {
			return p, 0, false
		}
		p = members[index]
		p.offset += whole.offset
		return p, 1, true
	case spirv.ShaderDebugTypeArray, spirv.ShaderDebugTypeMatrix, spirv.ShaderDebugTypeVector:
		return d.stepIntoArray(in, whole.offset, indexes)
	case spirv.ShaderDebugTypePointer: // what it points to is no part of the variable
		return p, 0, false
	}
	other, _ := d.aliased(in)
	whole.t = cmp.Or(other, d.id(in, "Base Type"))
	return whole, 0, true
}

// stepIntoArray takes an index for each dimension, as far as there are any.
func (d *Info) stepIntoArray(in *typed.Inst, offset uint64, indexes []typed.ID) (p piece, taken int, ok bool) {
	p = piece{offset, d.typeOf(in.ID).size, in.Arg(firstOperand)}
	var dimensions []dimension
	if kindOf(in) == spirv.ShaderDebugTypeVector {
		count := d.number(in, "Component Count")
		dimensions = []dimension{{count: count}}
		p.size = times(d.typeOf(p.t).size, count) // without its padding
	} else {
		dimensions = d.dimensions(in)
	}
	taken = min(len(dimensions), len(indexes))
	for i := range taken {
		index, known := d.m.Specialized(indexes[i])
		if !known || index >= dimensions[i].count {
			return p, 0, false
		}
		p.size /= dimensions[i].count
		p.offset += index * p.size
	}
	return p, taken, true
}
