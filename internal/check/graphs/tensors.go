// A shader reads and writes a tensor by an array of coordinates, one for each dimension.

package graphs

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	tensorOperand = diag.Declare(diag.Rule{
		ID: "tensor-operand", Class: diag.Warning,
		Doc: "Tensor operands suit their access. OutOfBoundsValueARM and MakeElementVisibleARM are for reads, and " +
			"MakeElementAvailableARM is for writes. Making an element visible or available needs NonPrivateElementARM.",
	})
	tensorDimension = diag.Declare(diag.Rule{
		ID: "tensor-dimension", Class: diag.Error,
		Doc: "OpTensorQuerySizeARM asks for a dimension below the tensor's rank.",
	})
)

// ranked returns the type of the tensor that is an instruction's first operand, if that has a rank.
func (c *checker) ranked(in *typed.Inst) (tensor *typed.Type, ok bool) {
	t := c.TypeOf(in.Arg(0))
	return t, t.Op == spirv.OpTypeTensorARM && t.Arg(1) != 0 || c.BadOperand(in, 0, "a tensor that has a rank")
}

func (c *checker) querySize(in *typed.Inst) {
	if !c.Fits(in, sig.Int, sig.Any, sig.Int|sig.Constant) {
		return
	}
	t, ok := c.ranked(in)
	rank, knownRank := c.Int(t.Arg(1))
	n, known := c.Int(in.Arg(1))
	if ok && known && knownRank && n >= rank {
		c.Report(tensorDimension, in, "%v asks for dimension %d of a tensor of rank %d", in, n, rank)
	}
}

func (c *checker) tensorAccess(in *typed.Inst) {
	const elements = "%v, or an array of it"
	t, ok := c.ranked(in)
	if !ok {
		return
	}
	coordinates := c.TypeOf(in.Arg(1))
	rank, knownRank := c.Int(t.Arg(1))
	n, known := c.Int(coordinates.LenID)
	reads := in.Op == spirv.OpTensorReadARM
	switch {
	case coordinates.Op != spirv.OpTypeArray || !rule.Int.Fits(coordinates.Elem) || known && knownRank && n != rank:
		c.BadOperand(in, 1, "an array of integers, one for each dimension of the tensor")
	case reads && holdsElements(c.Type(in.Type), t):
		c.tensorOperands(in, 2, spirv.TensorOperandsMakeElementAvailableARM)
	case reads:
		c.BadResult(in, elements, t.Elem)
	case holdsElements(c.TypeOf(in.Arg(2)), t):
		c.tensorOperands(in, 3, spirv.TensorOperandsOutOfBoundsValueARM|spirv.TensorOperandsMakeElementVisibleARM)
	default:
		c.BadOperand(in, 2, elements, t.Elem)
	}
}

func holdsElements(t, tensor *typed.Type) bool {
	return t == tensor.Elem || t.Op == spirv.OpTypeArray && t.Elem == tensor.Elem
}

// tensorOperands checks the mask at a word, and the operands that it brings.
func (c *checker) tensorOperands(in *typed.Inst, word int, forbidden spirv.TensorOperands) {
	mask := spirv.TensorOperands(in.Word(word))
	makes := mask & (spirv.TensorOperandsMakeElementAvailableARM | spirv.TensorOperandsMakeElementVisibleARM)
	switch {
	case mask&forbidden != 0:
		c.Report(tensorOperand, in, "%v cannot have %v", in, mask&forbidden)
	case makes != 0 && mask&spirv.TensorOperandsNonPrivateElementARM == 0:
		c.Report(tensorOperand, in, "%v has %v, which needs NonPrivateElementARM too", in, makes)
	}
	if mask&spirv.TensorOperandsOutOfBoundsValueARM != 0 {
		word++
		if !c.WantOperandType(in, word, c.TypeOf(in.Arg(0)).Elem) {
			return
		}
	}
	for scope := word + 1; scope < len(in.Words); scope++ {
		if !c.Operand(in, scope, sig.Int32) {
			return
		}
	}
}
