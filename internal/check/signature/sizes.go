// Whether two vectors or two cooperative matrices have the same size. A size that can be specialised agrees with
// any other.

package signature

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// MatrixShape is the rule for the parameters of cooperative matrices that meet in one instruction.
var MatrixShape = diag.Declare(diag.Rule{
	ID: "cooperative-matrix-shape", Class: diag.Error,
	Doc: "The cooperative matrices of one instruction have the scopes, rows, columns and uses that it needs. " +
		"A parameter that can be specialised is taken on trust.",
})

// VectorSpelling is the rule for the vectors whose length is an id, where they meet other vectors.
var VectorSpelling = diag.Declare(diag.Rule{
	ID: "vector-length-spelling", Class: diag.Warning,
	Doc: "Of two vectors that must be equally long, both lengths can be specialised or neither, except in " +
		"conversions, integer dot products, and basic float and unsigned arithmetic. " +
		"A vector of OpTypeVectorIdEXT is no constituent of another.",
})

// The operand words of a cooperative matrix type. NVIDIA's has no Use.
const (
	Scope = iota + 1
	Rows
	Columns
	Use
)

// SameLength reports whether two vectors have equally many components, or may have.
func (c Checker) SameLength(in *typed.Inst, a, b *typed.Type) bool {
	same := a.Len == b.Len || c.Trusts(in, a, b)
	if same {
		c.SpeltAlike(in, a, b)
	}
	return same
}

// SpeltAlike reports two vector types that must agree, but of which only one has a length that can be specialised.
// Whether a fixed length is a literal or an id makes no difference.
func (c Checker) SpeltAlike(in *typed.Inst, operand, other *typed.Type) {
	isDot := in.Op >= spirv.OpSDot && in.Op <= spirv.OpSUDotAccSat
	if isDot || matchesByValue(in.Op) && operand.Op == other.Op {
		return
	}
	if c.Constant(operand.LenID).Spec != c.Constant(other.LenID).Spec {
		c.Report(VectorSpelling, in, "%v mixes %v and %v, of which only one has a length that can be specialised",
			in, operand.ID, other.ID)
	}
}

// matchesByValue reports whether op takes any two types whose sizes are ids for equal, unless the values are known to
// differ.
func matchesByValue(op spirv.Op) bool {
	switch op {
	case spirv.OpFNegate, spirv.OpFAdd, spirv.OpFSub, spirv.OpFMul, spirv.OpFDiv, spirv.OpUDiv, spirv.OpFmaKHR:
		return true
	}
	return op >= spirv.OpConvertFToU && op <= spirv.OpFConvert
}

// SameLanes requires an operand to be a scalar, a vector or a cooperative matrix as the result is, and of its size.
func (c Checker) SameLanes(in *typed.Inst, word int) bool {
	got, result := c.TypeOf(in.Arg(word)), c.Type(in.Type)
	switch {
	case result.IsCooperativeMatrix():
		if got.Op != result.Op {
			return c.BadOperand(in, word, "an %v, as the result is", result.Op)
		}
		return c.sameMatrix(in, word)
	case result.IsVector():
		same := got.IsVector() && c.SameLength(in, got, result)
		return same || c.BadOperand(in, word, "%d components, as the result has", result.Len)
	default:
		return !got.IsComposite() || c.BadOperand(in, word, "a scalar, as the result is")
	}
}

// Parameter returns a parameter of a cooperative matrix type, unless it can be specialised.
func (c Checker) Parameter(t *typed.Type, word int) (value uint64, known bool) {
	return c.Int(t.Arg(word))
}

// HasUse reports whether a cooperative matrix type has one use, or may have.
func (c Checker) HasUse(t *typed.Type, use spirv.CooperativeMatrixUse) bool {
	n, known := c.Parameter(t, Use)
	return !known || n == uint64(use)
}

// SameParameter requires a parameter of one cooperative matrix type to equal a parameter of another.
func (c Checker) SameParameter(in *typed.Inst, a *typed.Type, wordA int, b *typed.Type, wordB int) bool {
	x, knownX := c.Parameter(a, wordA)
	y, knownY := c.Parameter(b, wordB)
	if !knownX || !knownY || x == y {
		return true
	}
	names := [...]string{Scope: "scope", Rows: "rows", Columns: "columns", Use: "use"}
	c.Report(MatrixShape, in, "%v needs the %s of %v (%d) to equal the %s of %v (%d)",
		in, names[wordA], a.ID, x, names[wordB], b.ID, y)
	return false
}

// sameMatrix requires an operand to be a cooperative matrix like the result. Only a conversion may transpose it, or
// change its use.
func (c Checker) sameMatrix(in *typed.Inst, word int) bool {
	got, result := c.TypeOf(in.Arg(word)), c.Type(in.Type)
	converts := in.Op.Def().Class == spirv.ClassConversion && in.Op != spirv.OpBitcast
	transposes := converts && c.Decorated(in.ID, spirv.DecorationCooperativeMatrixTransposeEXT)
	switch {
	case !c.SameExtent(in, got, result, transposes):
		return false
	case transposes:
		return c.LeavesAccumulator(in, got, result)
	case !converts:
	case c.Has(spirv.CapabilityCooperativeMatrixConversionsNV) && c.accumulatorToFactor(got, result):
		return true
	case c.Has(spirv.CapabilityCooperativeMatrixConversionsEXT) && c.CrossesAccumulator(got, result):
		return true
	}
	return c.SameParameter(in, got, Use, result, Use)
}

// SameExtent requires two cooperative matrix types to have one scope, and the same rows and columns or the two swapped.
func (c Checker) SameExtent(in *typed.Inst, a, b *typed.Type, swapped bool) bool {
	rows, columns := Rows, Columns
	if swapped {
		rows, columns = Columns, Rows
	}
	return c.SameParameter(in, a, Scope, b, Scope) && c.SameParameter(in, a, Rows, b, rows) &&
		c.SameParameter(in, a, Columns, b, columns)
}

// accumulatorToFactor reports whether one matrix type may be an accumulator, and the other A or B of a product.
func (c Checker) accumulatorToFactor(from, to *typed.Type) bool {
	isFactor := c.HasUse(to, spirv.CooperativeMatrixUseMatrixAKHR) || c.HasUse(to, spirv.CooperativeMatrixUseMatrixBKHR)
	return isFactor && c.HasUse(from, spirv.CooperativeMatrixUseMatrixAccumulatorKHR)
}

// CrossesAccumulator reports whether either matrix type may be an accumulator, and the other a factor.
func (c Checker) CrossesAccumulator(a, b *typed.Type) bool {
	return a.Arg(Use) != b.Arg(Use) && (c.accumulatorToFactor(a, b) || c.accumulatorToFactor(b, a))
}

// LeavesAccumulator requires a conversion to be from an accumulator to a factor.
func (c Checker) LeavesAccumulator(in *typed.Inst, from, to *typed.Type) bool {
	if from.Arg(Use) != to.Arg(Use) && c.accumulatorToFactor(from, to) {
		return true
	}
	c.Report(MatrixShape, in,
		"this %v must turn a MatrixAccumulatorKHR into a MatrixAKHR or MatrixBKHR, not %v into %v", in, from.ID, to.ID)
	return false
}
