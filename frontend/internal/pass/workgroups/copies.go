package workgroups

// An asynchronous copy is made at once, with each invocation taking its share of the elements. Waiting for any event
// is then a barrier, and an event itself says nothing.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Events expects that no instruction takes an event any more. It makes each an i64, which has the same size.
var Events = pass.Pass{Name: "events", Run: events, Once: true}

func events(u *pass.Unit) {
	withoutEvent := func(t ir.Type) ir.Type {
		if u.Kind(t) == ir.KindTarget && u.TypeName(t) == "spirv.Event" {
			return ir.I64
		}
		return t
	}
	retyped := spaces.Types(u.Module, withoutEvent)
	hasEvent := func(t ir.Type) bool { return t != 0 && retyped(t) != t }
	for _, unit := range u.Units {
		for v := range u.Code(unit.Function) {
			isStored := u.Op(v) == ir.OpStore && hasEvent(u.TypeOf(u.Operands(v)[0]))
			if isStored || hasEvent(u.TypeOf(v)) || hasEvent(u.ValueType(v)) {
				spaces.Retype(u, withoutEvent)
				return
			}
		}
	}
}

// copy gives back the event that it is passed. The stride is that of the side in global memory.
func (g group) copy(c pass.Call) ir.Value {
	wide := func(x ir.Value) ir.Value { return g.Unsigned(x, ir.I64) }
	destination, source := c.Operand("Destination"), c.Operand("Source")
	g.Step(wide(g.LocalIndex()), wide(c.Operand("Num Elements")), wide(g.Invocations()), func(i ir.Value) {
		to, from := i, g.Mul(i, wide(c.Operand("Stride")))
		if shader.ClassOf(g.Module, destination) != "Workgroup" {
			to, from = from, to
		}
		if c.Op == spirv.OpGroupAsyncCopy {
			element := g.paddedElement(c)
			g.Store(g.Load(element, g.GEP(element, source, from), 0), g.GEP(element, destination, to), 0)
			return
		}
		bytes := wide(c.Operand("Element Num Bytes"))
		overloads := []ir.Type{g.TypeOf(destination), g.TypeOf(source), ir.I64}
		g.Intrinsic("llvm.memcpy", overloads, ir.Void, g.GEP(ir.I8, destination, g.Mul(to, bytes)),
			g.GEP(ir.I8, source, g.Mul(from, bytes)), bytes, g.Bool(g.isVolatile(c)))
	})
	return c.Operand("Event")
}

// paddedElement returns what a copy counts. One of three components moves as one of four.
func (g group) paddedElement(c pass.Call) ir.Type {
	if c.Element == 0 {
		g.unit.Refuse("cannot tell the size of the elements of %s", c.Name)
	}
	if g.Lanes(c.Element) == 3 {
		return g.VectorType(g.Scalar(c.Element), 4)
	}
	return c.Element
}

func (g group) isVolatile(c pass.Call) bool {
	toMask, _ := g.IntValue(c.Operand("Destination Memory Operands"))
	fromMask, _ := g.IntValue(c.Operand("Source Memory Operands"))
	return spirv.MemoryAccess(toMask|fromMask)&spirv.MemoryAccessVolatile != 0
}
