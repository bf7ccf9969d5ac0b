package spaces

// A change is like Retype, but for the values of one function. It leaves globals and other functions as they are, so
// each entry point of a module can have a change of its own.

import "github.com/spv2ir/spv2ir/ir"

// Change replaces some floats and target types, wherever they stand in a type.
type Change struct{ retyper }

// NewChange takes a function that gives the new type for each pointer, float and target type.
// An integer that takes the place of a float has its encoding.
func NewChange(m *ir.Module, leaf func(ir.Type) ir.Type) *Change {
	return &Change{retyper{
		Module: m, leaf: leaf, seesFloats: true, types: map[ir.Type]ir.Type{}, constants: map[ir.Value]ir.Value{},
	}}
}

// Of returns what a type becomes.
func (c *Change) Of(t ir.Type) ir.Type {
	if t == 0 {
		return 0
	}
	return c.typeOf(t)
}

// Alters reports whether a type becomes another.
func (c *Change) Alters(t ir.Type) bool { return c.Of(t) != t }

// Touches reports whether a function has a value or a variable whose type would change.
func (c *Change) Touches(function ir.Value) bool {
	for v := range c.Code(function) {
		if c.Alters(c.TypeOf(v)) || c.Alters(c.ValueType(v)) {
			return true
		}
		for _, operand := range c.Operands(v) {
			if c.IsConstant(operand) && c.Alters(c.TypeOf(operand)) {
				return true
			}
		}
	}
	return c.Alters(c.ValueType(function))
}

// Apply changes the types of a function's parameters, instructions and constants. A call keeps the type of its callee,
// so one whose arguments or result have changed must then be replaced.
func (c *Change) Apply(function ir.Value) {
	c.SetSignature(function, c.Of(c.ValueType(function)))
	for v := range c.Code(function) {
		c.SetType(v, c.Of(c.TypeOf(v)))
		if op := c.Op(v); op == ir.OpAlloca || op == ir.OpGetElementPtr {
			c.SetValueType(v, c.Of(c.ValueType(v)))
		}
		for i, operand := range c.Operands(v) {
			if c.IsConstant(operand) {
				c.SetOperand(v, i, c.constant(operand))
			}
		}
	}
}
