package floatmode

// LLVM rounds to the nearest. That result is also the one rounded in a direction, unless it went the other way.
// Then the right one is its neighbour, whose encoding differs by one. That holds for an overflow too, since
// the encoding of infinity follows that of the largest float. So all that is needed is the sign of the error,
// which error.go finds exactly.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// operation is one that IEEE 754 asks to be correctly rounded.
type operation uint8

const (
	other operation = iota // exact, or bounded only in its error
	sum
	difference
	product
	quotient
	root
	fusedSum
	scaling
	narrowing
	fromSigned
	fromUnsigned
)

func operationOf(m *ir.Module, v ir.Value) operation {
	switch m.Op(v) {
	case ir.OpFAdd:
		return sum
	case ir.OpFSub:
		return difference
	case ir.OpFMul:
		return product
	case ir.OpFDiv:
		return quotient
	case ir.OpFPTrunc:
		return narrowing
	case ir.OpSIToFP:
		return fromSigned
	case ir.OpUIToFP:
		return fromUnsigned
	}
	switch m.IntrinsicName(v) {
	case "llvm.sqrt":
		return root
	case "llvm.fma", "llvm.fmuladd":
		return fusedSum
	case "llvm.ldexp":
		return scaling
	}
	return other
}

// Rounds reports whether [Round] has anything to correct in an instruction.
func Rounds(m *ir.Module, instruction ir.Value) bool { return operationOf(m, instruction) != other }

// rounder works on one instruction.
type rounder struct {
	emit.Builder
	operation operation
	operands  []ir.Value
	nearest   ir.Value
}

// Round returns the result of an instruction, rounded in a mode. The builder must stand after the instruction.
func Round(b emit.Builder, nearest ir.Value, mode spirv.FPRoundingMode) ir.Value {
	if mode == spirv.FPRoundingModeRTE || !Rounds(b.Module, nearest) {
		return nearest
	}
	b.SetFlags(nearest, 0) // the correction needs the error of exactly this operation
	r := rounder{b, operationOf(b.Module, nearest), b.Operands(nearest), nearest}
	if b.Op(nearest) == ir.OpCall {
		r.operands = b.Arguments(nearest)
	}
	if b.IntrinsicName(nearest) == "llvm.fmuladd" { // it may round twice, and then be further off
		r.nearest = b.Math("llvm.fma", r.operands...)
	}
	if mode == spirv.FPRoundingModeRTZ {
		return r.neighbour(r.Signed(r.strays(outward), r.encodingType()))
	}
	return r.towardInfinity(mode == spirv.FPRoundingModeRTN)
}

func (r *rounder) encodingType() ir.Type {
	t := r.TypeOf(r.nearest)
	return r.WithScalar(t, r.IntType(r.Bits(t)))
}

// neighbour moves the result away from zero by a step of 1, 0 or -1.
func (r *rounder) neighbour(step ir.Value) ir.Value {
	return r.Cast(ir.OpBitCast, r.Add(r.Encoding(r.nearest), step), r.TypeOf(r.nearest))
}

// towardInfinity rounds up or down. On one side of zero that is inward, and on the other outward.
func (r *rounder) towardInfinity(down bool) ir.Value {
	t := r.encodingType()
	ifPositive := r.Unsigned(r.strays(inward), t)
	ifNegative := r.Signed(r.strays(outward), t)
	if down {
		ifPositive, ifNegative = ifNegative, ifPositive
	}
	result := r.neighbour(r.Select(r.hasSignBit(r.nearest), ifNegative, ifPositive))
	if down {
		return r.withZeroRoundedDown(result)
	}
	return result
}

// withZeroRoundedDown mends the one exact result that depends on the mode. Terms that cancel give -0 when rounding
// down, and otherwise +0. So that zero is the opposite of what the opposite terms give.
func (r *rounder) withZeroRoundedDown(result ir.Value) ir.Value {
	x := r.operands
	var opposite ir.Value
	switch r.operation {
	case sum:
		opposite = r.Sub(r.FNeg(x[0]), x[1])
	case difference:
		opposite = r.Sub(x[1], x[0])
	case fusedSum:
		opposite = r.Math("llvm.fma", r.FNeg(x[0]), x[1], r.FNeg(x[2]))
	default:
		return result
	}
	zero := r.FloatLike(result, 0)
	staysZero := r.And(r.Compare(ir.FOEQ, r.nearest, zero), r.Compare(ir.FOEQ, result, zero))
	return r.Select(staysZero, r.FNeg(opposite), result)
}
