// Package operands checks the instructions that only compute: arithmetic, bits, comparisons,
// conversions and composites.
//
// Most are rows of package signature. An irregular instruction gets a function.
package operands

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	bitWidth = diag.Declare(diag.Rule{
		ID: "bit-operation-width", Class: diag.Client, VUID: "VUID-RuntimeSpirv-None-10824",
		Doc: "In Vulkan, bits are counted, reversed, inserted and extracted only in 32-bit integers. " +
			"The maintenance9 feature, or --allow-vulkan-32-bit-bitwise, lifts this.",
	})
	newerOperand = diag.Declare(diag.Rule{
		ID: "operand-needs-version", Class: diag.Warning,
		Doc: "OpSelect chooses between whole composites only from SPIR-V 1.4. " +
			"OpBitcast converts between a pointer and a vector only from 1.5, or with SPV_KHR_physical_storage_buffer.",
	})
)

const (
	sameInts  = sig.Ints | sig.Lanes | sig.Width // differs from the result at most in its sign
	floats32  = sig.Floats | sig.Float32
	vectors   = sig.Float | sig.Vector
	anyMatrix = sig.Matrix | vectors
)

type checker struct {
	sig.Checker
	matching map[[2]*typed.Type]bool // of the pairs that OpCopyLogical has compared
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Checker: sig.Checker{Context: c}}
	return rule.Lasting(k, rule.Topic{Select: k.choose})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op.Def().Class {
	case spirv.ClassArithmetic:
		return c.arithmetic(op)
	case spirv.ClassBit:
		return c.bits(op)
	case spirv.ClassRelationalAndLogical:
		return c.relational(op)
	case spirv.ClassConversion:
		return c.conversion(op)
	case spirv.ClassComposite:
		return c.composite(op)
	}
	return c.other(op)
}

func (c *checker) arithmetic(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpFNegate, spirv.OpFAdd, spirv.OpFSub, spirv.OpFDiv, spirv.OpFmaKHR:
		return c.Row(sig.Floats|sig.Cooperative, sig.Same, sig.Same, sig.Same)
	case spirv.OpFMul:
		return c.Row(sig.Floats|sig.CooperativeKHR, sig.Same, sig.Same)
	case spirv.OpFRem, spirv.OpFMod:
		return c.Row(sig.Floats, sig.Same, sig.Same)
	case spirv.OpSNegate, spirv.OpIAdd, spirv.OpISub, spirv.OpSDiv:
		return c.Row(sig.Ints|sig.Cooperative, sameInts, sameInts)
	case spirv.OpIMul:
		return c.Row(sig.Ints|sig.CooperativeKHR, sameInts, sameInts)
	case spirv.OpSRem, spirv.OpSMod:
		return c.Row(sig.Ints, sameInts, sameInts)
	case spirv.OpUDiv:
		return c.Row(sig.Uints|sig.Cooperative, sig.Same, sig.Same)
	case spirv.OpUMod:
		return c.Row(sig.Uints, sig.Same, sig.Same)
	case spirv.OpIAddCarry, spirv.OpISubBorrow, spirv.OpUMulExtended, spirv.OpSMulExtended:
		return c.extended
	case spirv.OpVectorTimesScalar:
		return c.Row(vectors, sig.Same, sig.Component)
	case spirv.OpMatrixTimesScalar:
		return c.scaleMatrix
	case spirv.OpDot:
		return c.dot
	case spirv.OpVectorTimesMatrix, spirv.OpMatrixTimesVector, spirv.OpMatrixTimesMatrix, spirv.OpOuterProduct:
		return c.product
	case spirv.OpSDot, spirv.OpUDot, spirv.OpSUDot, spirv.OpSDotAccSat, spirv.OpUDotAccSat, spirv.OpSUDotAccSat:
		return c.integerDot
	}
	return c.other(op)
}

func (c *checker) bits(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpShiftLeftLogical, spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		return c.Row(sig.Ints, sameInts, sig.Ints|sig.Lanes)
	case spirv.OpNot, spirv.OpBitwiseAnd, spirv.OpBitwiseOr, spirv.OpBitwiseXor:
		return c.Row(sig.Ints, sameInts, sameInts)
	case spirv.OpBitFieldInsert:
		return c.bitField(sig.Same, sig.Same, sig.Int, sig.Int)
	case spirv.OpBitFieldSExtract, spirv.OpBitFieldUExtract, spirv.OpBitReverse:
		return c.bitField(sig.Same, sig.Int, sig.Int)
	case spirv.OpBitCount:
		return c.bitField(sig.Ints | sig.Lanes)
	}
	return c.other(op)
}

func (c *checker) relational(op spirv.Op) rule.Check {
	switch {
	case op == spirv.OpSelect:
		return c.selection
	case op == spirv.OpAny, op == spirv.OpAll:
		return c.Row(sig.Bool, sig.Bool|sig.Vector)
	case op >= spirv.OpLogicalEqual && op <= spirv.OpLogicalNot:
		return c.Row(sig.Bools, sig.Same, sig.Same)
	case op >= spirv.OpIEqual && op <= spirv.OpSLessThanEqual:
		return c.Row(sig.Bools, sig.Ints|sig.Lanes, sig.Ints|sig.Lanes|sig.PreviousWidth)
	case op >= spirv.OpIsNan && op <= spirv.OpUnordered,
		op >= spirv.OpFOrdEqual && op <= spirv.OpFUnordGreaterThanEqual:
		return c.Row(sig.Bools, sig.Floats|sig.Lanes, sig.Previous)
	}
	return nil
}

func (c *checker) other(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpAssumeTrueKHR:
		return c.Row(sig.Any, sig.Bool)
	case spirv.OpExpectKHR:
		return c.Row(sig.Ints|sig.Bools, sig.Same, sig.Same)
	case spirv.OpFreezeKHR, spirv.OpArithmeticFenceEXT:
		return c.Row(sig.Any, sig.Same)
	case spirv.OpBitwiseFunctionINTEL:
		return c.Row(sig.Ints, sig.Same, sig.Same, sig.Same, sig.Int32|sig.Constant)
	case spirv.OpFDot2MixAcc32VALVE, spirv.OpFDot2MixAcc16VALVE, spirv.OpFDot4MixAcc32VALVE:
		return c.mixedDot
	case spirv.OpReadClockKHR:
		return c.clock
	case spirv.OpConvertUToAccelerationStructureKHR:
		return c.toAccelerationStructure
	}
	return nil
}

// bitField returns the check of a bit operation that Vulkan has only for 32 bits.
func (c *checker) bitField(operands ...sig.Want) rule.Check {
	return func(in *typed.Inst) {
		base := c.TypeOf(in.Arg(0))
		if c.Vulkan() && !c.Relax.NonInt32Bitwise && base.Scalar().IsInt() && base.Scalar().Width != 32 {
			c.Report(bitWidth, in, "%v works on %v; without maintenance9, Vulkan allows only 32-bit integers", in, base)
		}
		c.Fits(in, sig.Ints, operands...)
	}
}

// extended checks the arithmetic whose result has a low and a high half.
func (c *checker) extended(in *typed.Inst) {
	half := rule.UnsignedInt | rule.Lanes
	t := c.Type(in.Type)
	if in.Op == spirv.OpSMulExtended {
		half |= rule.Int
	}
	if !t.IsStruct() || t.Len != 2 || t.Part(0) != t.Part(1) || !half.Fits(t.Part(0)) {
		c.BadResult(in, "a struct of two members of one type, %v", half)
		return
	}
	if c.WantOperandType(in, 0, t.Part(0)) {
		c.WantOperandType(in, 1, t.Part(0))
	}
}

func (c *checker) selection(in *typed.Inst) {
	t, condition := c.Type(in.Type), c.TypeOf(in.Arg(0))
	switch {
	case t.IsScalar(), t.IsVector(), t.IsPointer(), t.IsMatrix(), t.IsStruct(), t.Op == spirv.OpTypeArray:
	case t.Op == spirv.OpTypeImage, t.Op == spirv.OpTypeSampler, t.Op == spirv.OpTypeSampledImage:
		if !c.Relax.BeforeHLSLLegalization {
			c.WantCapability(in, "a choice between images or samplers", spirv.CapabilityBindlessTextureNV)
		}
	default:
		c.BadResult(in, "a scalar, a pointer, or a vector, matrix, array or struct")
		return
	}
	want := sig.Bool
	if t.IsVector() && !condition.IsBool() {
		want = sig.Bools | sig.Lanes
	}
	if c.Fits(in, sig.Any, want, sig.Same, sig.Same) && c.Version < spirv.V1_4 && t.IsComposite() &&
		condition.IsBool() {
		c.Report(newerOperand, in, "%v chooses a whole %v by one condition, which needs SPIR-V 1.4; the module is %v",
			in, t, c.Version)
	}
}
