// The instructions of SPV_QCOM_cooperative_matrix_conversion. Each invocation holds one line of a matrix, in an
// array.

package cooperative

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	factorLineBits = 256
	lineElement    = "an array of 32-bit integers, or of 16-bit or 32-bit floats"
	lineFloat      = rule.Float | rule.W16 | rule.W32
)

func isLine(t *typed.Type) bool {
	return t.Op == spirv.OpTypeArray && ((rule.Int | rule.W32).Fits(t.Elem) || lineFloat.Fits(t.Elem))
}

// reshapeArray checks an instruction that makes one such array of another.
func (c checker) reshapeArray(in *typed.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.Arg(0))
	switch {
	case !isLine(to):
		c.BadResult(in, lineElement)
	case !isLine(from):
		c.BadOperand(in, 0, lineElement)
	case in.Op == spirv.OpExtractSubArrayQCOM && from.Elem != to.Elem:
		c.BadOperand(in, 0, "an array of %v, as the result is", to.Elem)
	case in.Op == spirv.OpExtractSubArrayQCOM:
		c.Operand(in, 1, sig.Int32)
	case (to.Holds|from.Holds)&typed.HoldsSpecLength == 0 && bitsOf(to) != bitsOf(from):
		c.BadOperand(in, 0, "%d bits in all, as the result has", bitsOf(to))
	}
}

func bitsOf(array *typed.Type) uint64 { return typed.Times(array.Len, uint64(array.Elem.Width)) }

// matrixOfArrays checks an instruction that builds a matrix from its lines, or takes a line out.
func (c checker) matrixOfArrays(in *typed.Inst) {
	const array = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeArray)
	matrix, line := c.Type(in.Type), c.TypeOf(in.Arg(0))
	result, operand := matrixKHR, array
	if in.Op == spirv.OpCompositeExtractCoopMatQCOM {
		matrix, line = line, matrix
		result, operand = array, matrixKHR
	}
	if !c.Fits(in, result, operand) {
		return
	}
	fault := c.lineFault(matrix, line)
	if fault != "" {
		c.Report(sig.MatrixShape, in, "%v cannot convert between %v and %v: it needs %s", in, matrix.ID, line, fault)
	}
}

// lineFault says what a matrix and the array for one of its lines lack, or returns "".
func (c checker) lineFault(matrix, line *typed.Type) string {
	scope, scopeIsKnown := c.Parameter(matrix, sig.Scope)
	if scopeIsKnown && scope != uint64(spirv.ScopeSubgroup) {
		return "the Subgroup scope"
	}
	if line.Elem != matrix.Elem && !(rule.UnsignedInt | rule.W32).Fits(line.Elem) {
		return "an array of the matrix's components, or of 32-bit unsigned integers"
	}
	use, known := c.Parameter(matrix, sig.Use)
	along := sig.Columns
	integers := rule.Int | rule.W8
	switch {
	case !known:
		return ""
	case use == uint64(useB):
		along = sig.Rows
	case use == uint64(useAccumulator):
		integers = rule.Int | rule.W32
	case use != uint64(useA):
		return "a matrix of a known use"
	}
	length, known := c.Parameter(matrix, along)
	bits := length * uint64(matrix.Elem.Width)
	switch {
	case !integers.Fits(matrix.Elem) && !lineFloat.Fits(matrix.Elem):
		return c.Sprintf("a component that is %v or %v", integers, lineFloat)
	case !known:
	case use != uint64(useAccumulator) && bits != factorLineBits:
		return c.Sprintf("lines of %d bits, not %d", factorLineBits, bits)
	case line.Holds&typed.HoldsSpecLength == 0 && bitsOf(line) != bits:
		return c.Sprintf("an array of %d bits in all", bits)
	}
	return ""
}
