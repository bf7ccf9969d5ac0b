package matrices

// These are the loops over an invocation's components, and the instructions that treat each component alone.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/narrow"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// resultPlace is the scratch variable of a result. An argument has the one of its own number.
const resultPlace = -1

func (e *expander) scratchFor(s *shape, place int) ir.Value {
	key := scratchKey{s.array, place}
	if e.scratch[key] == 0 {
		e.scratch[key] = e.Named("components", e.Alloca(s.array, 0))
	}
	return e.scratch[key]
}

// reader returns a function that gives a component of an argument, for an index that is not constant.
func (e *expander) reader(c call, argument int) func(i ir.Value) ir.Value {
	s, x := c.args[argument], c.Args[argument]
	if s == nil {
		return func(ir.Value) ir.Value { return x }
	}
	home := e.scratchFor(s, argument)
	e.Store(x, home, 0)
	return func(i ir.Value) ir.Value { return e.get(s.component, home, i) }
}

// generate makes a matrix from a function that gives each component.
func (e *expander) generate(s *shape, component func(i ir.Value) ir.Value) ir.Value {
	home := e.scratchFor(s, resultPlace)
	e.Repeat(e.I32(s.length), func(i ir.Value) { e.put(component(i), home, i) })
	return e.Get(home)
}

// get and put reach an array of this pass's own, with an index that is known to be inside it.
func (e *expander) get(t ir.Type, array, i ir.Value) ir.Value {
	return pass.Trust(e.Module, e.Load(t, e.GEP(t, array, i), 0))
}

func (e *expander) put(x, array, i ir.Value) {
	pass.Trust(e.Module, e.Store(x, e.GEP(e.TypeOf(x), array, i), 0))
}

// element returns the number of the element that is the invocation's component i, and whether the matrix has that many.
func (e *expander) element(s *shape, i ir.Value) (number, exists ir.Value) {
	holder := e.LocalIndex()
	if s.holders != e.unit.Invocations() {
		holder = e.Lane()
	}
	number = e.Add(e.With(ir.OpMul, i, s.holders), holder)
	if s.elements()%s.holders == 0 {
		return number, e.Bool(true)
	}
	return number, e.Is(number, ir.ULT, s.elements())
}

// position returns the row and the column of an element.
func (e *expander) position(s *shape, number ir.Value) (row, column ir.Value) {
	return e.With(ir.OpUDiv, number, s.columns), e.With(ir.OpURem, number, s.columns)
}

// fromElements is like generate, for a function that needs the element's position. A spare component is zero.
func (e *expander) fromElements(s *shape, component func(i, row, column ir.Value) ir.Value) ir.Value {
	return e.generate(s, func(i ir.Value) ir.Value {
		number, exists := e.element(s, i)
		row, column := e.position(s, number)
		spare := func() ir.Value { return e.Zero(s.component) }
		return e.Either(exists, func() ir.Value { return component(i, row, column) }, spare)
	})
}

// eachElement emits a loop over the elements that the invocation has of an argument.
func (e *expander) eachElement(c call, argument int, body func(x, number ir.Value)) {
	s, read := c.args[argument], e.reader(c, argument)
	e.Repeat(e.I32(s.length), func(i ir.Value) {
		number, exists := e.element(s, i)
		e.When(exists, func() { body(read(i), number) })
	})
}

// meet waits for all the holders of a matrix, which then see each other's stores.
func (e *expander) meet(s *shape) {
	barrier := pass.WorkgroupBarrier
	if s.scope == spirv.ScopeSubgroup {
		barrier = pass.SubgroupBarrier
	}
	if s.holders > 1 {
		barriers.Wait(e.Builder, barrier, ir.AcquireRelease, portable.SyncScope(s.scope, true))
	}
}

// An operation computes a component of a result from those of the arguments.
type operation func(x []ir.Value) ir.Value

func (e *expander) applyToEach(c call, compute operation) ir.Value {
	e.refuseFloatModes(c)
	readers := make([]func(ir.Value) ir.Value, len(c.Args))
	for k := range readers {
		readers[k] = e.reader(c, k)
	}
	return e.generate(c.result, func(i ir.Value) ir.Value {
		x := make([]ir.Value, len(readers))
		for k, read := range readers {
			x[k] = read(i)
		}
		return compute(x)
	})
}

// refuseFloatModes finds the modes that lowering writes into plain instructions, and so not into a matrix's.
func (e *expander) refuseFloatModes(c call) {
	for _, mode := range e.unit.EntryPoint.Modes {
		if mode.Name != "DenormFlushToZero" && mode.Name != "RoundingModeRTZ" || c.Op == spirv.OpBitcast {
			continue
		}
		for _, t := range [...]ir.Type{c.result.component, c.args[0].component} {
			if e.IsFloat(t) && t != ir.BFloat && e.Bits(t) == int(mode.Operands[0]) {
				e.unit.Refuse("has no %s on a cooperative matrix under %s", c.Name, mode.Name)
			}
		}
	}
}

var binaryOps = map[spirv.Op]ir.Op{
	spirv.OpIAdd: ir.OpAdd, spirv.OpISub: ir.OpSub, spirv.OpIMul: ir.OpMul,
	spirv.OpFAdd: ir.OpFAdd, spirv.OpFSub: ir.OpFSub, spirv.OpFMul: ir.OpFMul, spirv.OpFDiv: ir.OpFDiv,
}

// elementwise returns what an instruction does to each component, or nil if it is no such instruction.
func (e *expander) elementwise(c call) operation {
	if c.result == nil || len(c.args) == 0 || c.args[0] == nil {
		return nil
	}
	// A conversion to another use, which other extensions allow, may also transpose.
	for _, s := range c.args {
		if s != nil && !s.isLike(c.result) {
			return nil
		}
	}
	t := c.result.component
	switch {
	case narrow.IsConversion(c.Op):
		return func(x []ir.Value) ir.Value { return narrow.Convert(e.unit, e.Builder, c.Call, x[0], t) }
	case c.Op == spirv.OpBitcast && e.Bits(t) == e.Bits(c.args[0].component):
		return func(x []ir.Value) ir.Value { return e.Cast(ir.OpBitCast, x[0], t) }
	case c.Encoding != "":
	case binaryOps[c.Op] != 0:
		return func(x []ir.Value) ir.Value { return e.Binary(binaryOps[c.Op], x[0], x[1]) }
	case c.Op == spirv.OpMatrixTimesScalar:
		return func(x []ir.Value) ir.Value { return e.Mul(x[0], x[1]) }
	case c.Op == spirv.OpFNegate:
		return func(x []ir.Value) ir.Value { return e.FNeg(x[0]) }
	case c.Op == spirv.OpSNegate:
		return func(x []ir.Value) ir.Value { return e.Sub(e.Zero(t), x[0]) }
	case c.Op == spirv.OpUDiv, c.Op == spirv.OpSDiv:
		return func(x []ir.Value) ir.Value { return e.divide(x[0], x[1], c.Op == spirv.OpSDiv) }
	}
	return nil
}

// isLike reports whether two shapes differ in no more than the type of their components.
func (s *shape) isLike(other *shape) bool {
	return s.scope == other.scope && s.rows == other.rows && s.columns == other.columns && s.use == other.use
}

// divide takes 1 for a divisor that would trap, as the division of scalars does.
func (e *expander) divide(x, y ir.Value, signed bool) ir.Value {
	op, traps := ir.OpUDiv, e.Is(y, ir.EQ, 0)
	if signed {
		least := int64(-1) << (e.Bits(e.TypeOf(x)) - 1)
		op, traps = ir.OpSDiv, e.Or(traps, e.And(e.Is(x, ir.EQ, least), e.Is(y, ir.EQ, -1)))
	}
	return e.Binary(op, x, e.Select(traps, e.IntLike(y, 1), y))
}
