package lower

// Some of what SPIR-V declares at module scope is no LLVM constant: a cooperative matrix, a sampler, a buffer's
// address, or an operation whose result depends on the modes for floats. Each function that uses such a value
// computes it once, in its prologue.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// moduleValue returns the value of an id from outside the function.
func (l *lowerer) moduleValue(id ID) ir.Value {
	def, form := l.m.Def(id), l.m.Constant(id).Form
	switch {
	case def.Op == spirv.OpFunction:
		return l.function(l.m.Function(id))
	case def.Op == spirv.OpNone || def.Type == 0 || l.m.FunctionOf(def) != nil:
		l.refuse("%s has no value where it is used", l.m.Label(id))
	case form != typed.NoConstant && form != typed.Undefined || l.constants.folding:
		l.values[id] = l.constantValue(id)
	}
	if l.values[id] == 0 {
		l.enterConstant()
		l.values[id] = l.inPrologue(func() ir.Value { return l.compute(def) })
		l.leaveConstant()
		l.body.borrowed = append(l.body.borrowed, id)
		// That code is shared, so the name, the flags and the rounding of the current instruction are not for it.
		l.firstFresh = ir.Value(l.b.NumValues())
	}
	return l.values[id]
}

func (l *lowerer) compute(def *Inst) ir.Value {
	b, c := l.b, l.m.Constant(def.ID)
	switch {
	case def.Op.IsVariable():
		return l.variableAddress(def)
	case c.Form != typed.NoConstant && c.Form != typed.Symbolic:
		return l.computeConstant(c)
	case def.Op == spirv.OpConstantSizeOfEXT:
		return l.callHelper("descriptor.size", l.resultType(def), b.Poison(l.valueType(l.m.Type(def.Arg(0)))))
	case def.Op == spirv.OpGraphConstantARM:
		return l.callHelper("graph.constant", l.resultType(def), b.I32(int64(def.Word(0))))
	case def.Op == spirv.OpSpecConstantOp:
		return l.computeInstruction(operation(def))
	}
	return l.computeInstruction(def)
}

// computeInstruction lowers a constant's instruction as if it stood in the function.
func (l *lowerer) computeInstruction(in *Inst) ir.Value {
	at := l.at
	l.at = in
	l.firstFresh = ir.Value(l.b.NumValues())
	l.dispatch(in)
	l.roundAsDecorated(in)
	l.at = at
	if l.values[in.ID] == 0 {
		l.refuse("%s (%s) has no value", l.m.Label(in.ID), in.Name())
	}
	return l.values[in.ID]
}

// computeConstant builds a constant that has parts which only instructions can make.
func (l *lowerer) computeConstant(c *typed.Constant) ir.Value {
	t := l.valueType(c.Type)
	switch {
	case isZeroOrUndefined(c):
		return l.undefined(c.Type)
	case isForeignComposite(c.Type) && c.Form == typed.Splat:
		return l.callHelper(portable.Splat, t, l.computePart(c.Elems[0]))
	case isForeignComposite(c.Type) && len(c.Elems) > 0:
		list := l.b.ArrayType(l.valueType(c.Elems[0].Type), uint64(len(c.Elems)))
		parts := l.build(list, func(i int) ir.Value { return l.computePart(c.Elems[i]) })
		return l.callHelper(portable.Construct, t, parts)
	}
	whole := l.b.Poison(t)
	for i := range c.Type.Len {
		l.step()
		whole = l.insertPart(whole, c.Type, l.computePart(c.Elem(i)), uint32(i))
	}
	return whole
}

func (l *lowerer) computePart(c *typed.Constant) ir.Value {
	if c.ID != 0 {
		return l.value(c.ID)
	}
	if v := l.constant(c); v != 0 {
		return v
	}
	return l.computeConstant(c)
}
