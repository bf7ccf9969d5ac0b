// Products of vectors and matrices, whose sizes must agree as in linear algebra.

package operands

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var packedFormat = diag.Declare(diag.Rule{
	ID: "dot-product-format", Class: diag.Warning,
	Doc: "An integer dot product of two scalars says how vectors are packed in them. " +
		"If it does not, they have the only format that there is: four bytes.",
})

func (c *checker) scaleMatrix(in *typed.Inst) {
	t := c.Type(in.Type)
	isMatrix := t.IsCooperativeMatrix() || c.Fits(in, anyMatrix)
	if isMatrix && c.WantOperandType(in, 0, t) {
		c.WantOperandType(in, 1, t.Scalar())
	}
}

// ofResult requires an operand's components to be those of the result.
func (c *checker) ofResult(in *typed.Inst, word int) bool {
	want := c.Type(in.Type).Scalar()
	return c.TypeOf(in.Arg(word)).Scalar() == want ||
		c.BadOperand(in, word, "components of %v, as the result has", want)
}

// asLongAsFirst requires the second operand to have as many components as the first.
func (c *checker) asLongAsFirst(in *typed.Inst) bool {
	first := c.TypeOf(in.Arg(0))
	return c.SameLength(in, first, c.TypeOf(in.Arg(1))) ||
		c.BadOperand(in, 1, "%d components, as %s has", first.Len, c.OperandName(in, 0))
}

func (c *checker) dot(in *typed.Inst) {
	if c.Fits(in, sig.Float, vectors, vectors) && c.ofResult(in, 0) && c.ofResult(in, 1) {
		c.asLongAsFirst(in)
	}
}

// extent is the size of a matrix, or of a vector that stands for a row or a column.
type extent struct{ rows, columns uint64 }

// extentOf returns the size of a matrix. A vector counts as a column, unless asRow is set.
func extentOf(t *typed.Type, asRow bool) extent {
	switch {
	case t.IsMatrix():
		return extent{t.Elem.Len, t.Len}
	case asRow:
		return extent{1, t.Len}
	}
	return extent{t.Len, 1}
}

// product checks the four products of linear algebra, all as products of matrices.
func (c *checker) product(in *typed.Inst) {
	result, left, right := anyMatrix, anyMatrix, anyMatrix
	switch in.Op {
	case spirv.OpVectorTimesMatrix:
		result, left = vectors, vectors
	case spirv.OpMatrixTimesVector:
		result, right = vectors, vectors
	case spirv.OpOuterProduct:
		left, right = vectors, vectors
	}
	if !c.Fits(in, result, left, right) || !c.ofResult(in, 0) || !c.ofResult(in, 1) {
		return
	}
	a := extentOf(c.TypeOf(in.Arg(0)), in.Op == spirv.OpVectorTimesMatrix)
	b := extentOf(c.TypeOf(in.Arg(1)), in.Op == spirv.OpOuterProduct)
	switch {
	case a.columns != b.rows:
		c.BadOperand(in, 1, "%d rows, one for each column of %v", a.columns, c.TypeOf(in.Arg(0)))
	case extentOf(c.Type(in.Type), in.Op == spirv.OpVectorTimesMatrix) == extent{a.rows, b.columns}:
	case result == vectors:
		c.BadResult(in, "%d components", a.rows*b.columns)
	default:
		c.BadResult(in, "%d columns of %d components", b.columns, a.rows)
	}
}

func (c *checker) transpose(in *typed.Inst) {
	if !c.Fits(in, anyMatrix, anyMatrix) || !c.ofResult(in, 0) {
		return
	}
	t, from := c.Type(in.Type), c.TypeOf(in.Arg(0))
	if t.Len != from.Elem.Len || t.Elem.Len != from.Len {
		c.BadResult(in, "%d columns of %d components", from.Elem.Len, from.Len)
	}
}

// integerDot checks a dot product of integer vectors, or of scalars that pack four bytes each.
func (c *checker) integerDot(in *typed.Inst) {
	result, first, second := sig.Int, sig.Int, sig.Int
	switch in.Op {
	case spirv.OpUDot, spirv.OpUDotAccSat:
		result, first, second = sig.Uint, sig.Uint, sig.Uint
	case spirv.OpSUDot, spirv.OpSUDotAccSat:
		second = sig.Uint
	}
	format, accumulator := 2, sig.Any
	if in.Op >= spirv.OpSDotAccSat {
		format, accumulator = 3, sig.Same
	}
	t := c.TypeOf(in.Arg(0))
	width := t.Elem.Width
	switch {
	case t.IsVector():
		if !c.Fits(in, result, first|sig.Vector, second|sig.Vector|sig.PreviousWidth, accumulator) ||
			!c.asLongAsFirst(in) {
			return
		}
		if t.Len == 4 && width == 8 {
			c.WantCapability(in, "a dot product of four bytes",
				spirv.CapabilityDotProductInput4x8Bit, spirv.CapabilityDotProductInputAll)
		} else {
			c.WantCapability(in, "a dot product of any integer vectors", spirv.CapabilityDotProductInputAll)
		}
	case !c.Fits(in, result, sig.Int32, sig.Int32, accumulator):
		return
	case len(in.Words) <= format:
		c.Report(packedFormat, in, "%v takes scalars, and so needs a packed vector format", in)
		fallthrough
	default:
		width = 8
		c.WantCapability(in, "a dot product of packed vectors", spirv.CapabilityDotProductInput4x8BitPacked)
	}
	if c.Type(in.Type).Width < width {
		c.BadResult(in, "at least %d bits, as the components have", width)
	}
}

// mixedDot checks the products of SPV_VALVE_mixed_float_dot_product.
func (c *checker) mixedDot(in *typed.Inst) {
	result := sig.Float32
	factor := sig.Float | sig.Want(rule.W16) | sig.Vec2
	switch in.Op {
	case spirv.OpFDot2MixAcc16VALVE:
		result = sig.Float | sig.Want(rule.W16)
	case spirv.OpFDot4MixAcc32VALVE:
		factor = sig.Float | sig.Want(rule.W8) | sig.Vec4
	}
	if !c.Fits(in, result, factor, factor, sig.Same) || in.Op == spirv.OpFDot4MixAcc32VALVE ||
		!c.Operand(in, 1, sig.Previous) {
		return
	}
	need := spirv.CapabilityDotProductFloat16AccFloat32VALVE
	if in.Op == spirv.OpFDot2MixAcc16VALVE {
		need = spirv.CapabilityDotProductFloat16AccFloat16VALVE
		if !c.ofResult(in, 0) {
			return
		}
	}
	if c.TypeOf(in.Arg(0)).Elem.IsEncodedFloat() {
		need = spirv.CapabilityDotProductBFloat16AccVALVE
	}
	c.WantCapability(in, "a mixed dot product of these floats", need)
}
