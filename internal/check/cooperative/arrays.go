package cooperative

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// The instructions of SPV_QCOM_cooperative_matrix_conversion, where each invocation holds one line of a matrix in an array.

const (
	factorLineBits = 256
	lineElement    = "an array of 32-bit integers, or of 16-bit or 32-bit floats"
	lineFloat      = rule.Float | rule.W16 | rule.W32
)

func isLine(t *typed.Type) bool {
	return t.Op == spirv.OpTypeArray && ((rule.Int | rule.W32).Fits(t.Elem) || lineFloat.Fits(t.Elem))
}

func (c checker) reshapeArray(in *typed.Inst) {
	switch to, from := c.Type(in.Type), c.TypeOf(in.Arg(0)); {
	case !isLine(to):
		c.BadResult(in, lineElement)
	case !isLine(from):
		c.BadOperand(in, 0, lineElement)
	case in.Op == spirv.OpExtractSubArrayQCOM:
		_ = (from.Elem == to.Elem || c.BadOperand(in, 0, "an array of %v, as the result is", to.Elem)) && c.Operand(in, 1, sig.Int32)
	case (to.Holds|from.Holds)&typed.HoldsSpecLength == 0 && bitsOf(to) != bitsOf(from):
		c.BadOperand(in, 0, "%d bits in all, as the result has", bitsOf(to))
	}
}

func bitsOf(array *typed.Type) uint64 { return typed.Times(array.Len, uint64(array.Elem.Width)) }

func (c checker) matrixOfArrays(in *typed.Inst) {
	matrix, line, signature := c.Type(in.Type), c.TypeOf(in.Arg(0)), [2]sig.Want{matrixKHR, sig.Opaque | sig.Of*sig.Want(spirv.OpTypeArray)}
	if in.Op == spirv.OpCompositeExtractCoopMatQCOM {
		matrix, line, signature = line, matrix, [2]sig.Want{signature[1], signature[0]}
	}
	if !c.Fits(in, signature[0], signature[1]) {
		return
	}
	if fault := c.lineFault(matrix, line); fault != "" {
		c.Report(sig.MatrixShape, in, "%v cannot convert between %v and %v: it needs %s", in, matrix.ID, line, fault)
	}
}

// lineFault says what a matrix and the array for one of its lines lack, or returns "".
func (c checker) lineFault(matrix, line *typed.Type) string {
	if scope, known := c.Parameter(matrix, sig.Scope); known && scope != uint64(spirv.ScopeSubgroup) {
		return "the Subgroup scope"
	}
	if line.Elem != matrix.Elem && !(rule.UnsignedInt | rule.W32).Fits(line.Elem) {
		return "an array of the matrix's components, or of 32-bit unsigned integers"
	}
	use, known := c.Parameter(matrix, sig.Use)
	along, integers := sig.Columns, rule.Int|rule.W8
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
	switch bits := length * uint64(matrix.Elem.Width); {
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
