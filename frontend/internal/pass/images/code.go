package images

// Shorthand for the arithmetic of this package.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

type code struct {
	emit.Builder
	unit *pass.Unit
}

// Color has red, green, blue and alpha: floats, or integers of 32 or 64 bits.
type Color [4]ir.Value

// field loads a part of a descriptor.
func (c code) field(t ir.Type, descriptor ir.Value, offset int64) ir.Value {
	return pass.Fixed(c.Builder, t, descriptor, offset)
}

func (c code) number(x float64) ir.Value { return c.Float(ir.Float, x) }

func (c code) toFloat(n ir.Value) ir.Value { return c.Cast(ir.OpSIToFP, n, ir.Float) }

// toInt takes a float that is in range.
func (c code) toInt(x ir.Value) ir.Value { return c.Cast(ir.OpFPToSI, x, ir.I32) }

func (c code) floor(x ir.Value) ir.Value { return c.Math("llvm.floor", x) }

func (c code) mulAdd(x, y, z ir.Value) ir.Value { return c.Math("llvm.fmuladd", x, y, z) }

// atLeast gives the limit for a NaN. This form, unlike llvm.maxnum, is one instruction on x86.
func (c code) atLeast(x, limit ir.Value) ir.Value {
	return c.Select(c.Compare(ir.FOGT, x, limit), x, limit)
}

func (c code) atMost(x, limit ir.Value) ir.Value {
	return c.Select(c.Compare(ir.FOLT, x, limit), x, limit)
}

func (c code) clamp(x, low, high ir.Value) ir.Value { return c.atMost(c.atLeast(x, low), high) }

// within clamps an integer to the numbers from 0 to below size.
func (c code) within(n, size ir.Value) ir.Value {
	return c.Math("llvm.smin", c.Math("llvm.smax", n, c.I32(0)), c.With(ir.OpSub, size, 1))
}

func (c code) hasBit(n ir.Value, bit int64) ir.Value { return c.Is(c.With(ir.OpAnd, n, bit), ir.NE, 0) }

// floats returns the lanes of an operand, as float.
func (c code) floats(operand ir.Value) []ir.Value {
	if !c.IsFloat(c.TypeOf(operand)) {
		return c.Parts(c.Cast(ir.OpSIToFP, operand, c.WithScalar(c.TypeOf(operand), ir.Float)))
	}
	return c.Parts(c.ResizeFloat(operand, ir.Float))
}

// integers returns the lanes of an operand, as i32. A wider one that does not fit gives a number outside any image.
func (c code) integers(operand ir.Value) []ir.Value {
	if c.Bits(c.TypeOf(operand)) > 32 {
		const far = 1<<31 - 1
		operand = c.Math("llvm.smax", c.Math("llvm.smin", operand, c.IntLike(operand, far)), c.IntLike(operand, -far))
	}
	return c.Parts(c.Signed(operand, c.WithScalar(c.TypeOf(operand), ir.I32)))
}

// changeIf replaces some values with what a function makes of them, which only runs where a condition holds.
func (c code) changeIf(condition ir.Value, values []ir.Value, change func()) {
	variables := make([]ir.Value, len(values))
	for i, v := range values {
		variables[i] = c.Variable(v)
	}
	c.When(condition, func() {
		change()
		for i, v := range values {
			c.Store(v, variables[i], 0)
		}
	})
	for i, variable := range variables {
		values[i] = c.Get(variable)
	}
}
