// Package narrow computes with the floats that machines have no instructions for: those of 8 bits, and bfloat.
// Each is held as its encoding, and becomes a float for the moment of an operation.
package narrow

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces each conversion to or from an 8-bit float, and each dot product of mixed precision,
// with plain instructions. It expects that no call has a cooperative matrix.
var Expand = pass.Pass{Name: "narrow-floats", Run: expand}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		switch {
		case !Knows(c):
		case c.Op == spirv.OpFDot2MixAcc32VALVE, c.Op == spirv.OpFDot2MixAcc16VALVE, c.Op == spirv.OpFDot4MixAcc32VALVE:
			return mixedDot(b, c)
		case IsConversion(c.Op) && b.Bits(c.Result) != 0:
			return Convert(u, b, c, c.Args[0], c.Result)
		}
		return c.Value
	})
}

// Knows reports whether this package has the format of every narrow float that a call takes or gives.
func Knows(c pass.Call) bool {
	isUnknown := func(encoding string) bool { return encoding != "" && formatOf(encoding) == nil }
	takesUnknown := slices.ContainsFunc(c.Operands, func(o shader.Operand) bool { return isUnknown(o.Encoding) })
	return !takesUnknown && !isUnknown(c.Encoding)
}

// Widen returns the value of a float, or of an integer that has one's encoding, as a wider type of float.
func Widen(b emit.Builder, x ir.Value, encoding string, scalar ir.Type) ir.Value {
	if encoding != "" {
		x = formatOf(encoding).decode(b, x)
	}
	return b.ResizeFloat(x, scalar)
}

// Round undoes [Widen]: it returns the nearest value of a scalar type, or of an encoding if there is one.
func Round(b emit.Builder, x ir.Value, encoding string, scalar ir.Type) ir.Value {
	if encoding == "" {
		return b.ResizeFloat(x, scalar)
	}
	return formatOf(encoding).encode(b, asOddFloat(b, x), spirv.FPRoundingModeRTE, false)
}

// mixedDot works in float, and rounds to the result's type at the end.
func mixedDot(b emit.Builder, c pass.Call) ir.Value {
	wide := func(i int) ir.Value { return Widen(b, c.Args[i], c.Operands[i].Encoding, ir.Float) }
	products := b.Parts(b.Mul(wide(0), wide(1)))
	sum := products[0]
	for _, product := range products[1:] {
		sum = b.Add(sum, product)
	}
	return b.ResizeFloat(b.Add(sum, wide(2)), c.Result)
}

// IsConversion reports whether [Convert] takes an opcode.
func IsConversion(op spirv.Op) bool {
	switch op {
	case spirv.OpFConvert, spirv.OpConvertSToF, spirv.OpConvertUToF, spirv.OpConvertFToS, spirv.OpConvertFToU,
		spirv.OpSConvert, spirv.OpUConvert:
		return true
	}
	return false
}

// Convert does to x what a call of a conversion does to its argument, and gives a value of type t.
// [Knows] must hold for the call.
func Convert(u *pass.Unit, b emit.Builder, c pass.Call, x ir.Value, t ir.Type) ir.Value {
	number, isRounded := c.Decorations.Value("FPRoundingMode")
	mode := spirv.FPRoundingMode(number) // the nearest, if there is none
	saturates := c.Decorations.Has("SaturatedConversion") ||
		c.Decorations.Has("SaturatedToLargestFloat8NormalConversionEXT")
	from := c.Operands[0].Encoding
	if from != "" {
		x = Widen(b, x, from, ir.Float)
	}
	switch {
	case c.Op == spirv.OpConvertFToS || c.Op == spirv.OpConvertFToU:
		if !isRounded {
			mode = spirv.FPRoundingModeRTZ
		}
		return toInteger(b, x, t, c.Op == spirv.OpConvertFToS, mode, saturates)
	case c.Encoding != "" && c.Op == spirv.OpFConvert:
		return formatOf(c.Encoding).encode(b, asOddFloat(b, x), mode, saturates)
	case c.Encoding != "":
		return formatOf(c.Encoding).encode(b, integerAsOddFloat(b, x, c.Op == spirv.OpConvertSToF), mode, saturates)
	case saturates, mode != spirv.FPRoundingModeRTE && from == "": // every other float holds an 8-bit one exactly
		u.Refuse("has no %s of a matrix that saturates, or that rounds in a direction", c.Name)
	}
	switch c.Op {
	case spirv.OpConvertSToF:
		return b.Cast(ir.OpSIToFP, x, t)
	case spirv.OpConvertUToF:
		return b.Cast(ir.OpUIToFP, x, t)
	case spirv.OpSConvert, spirv.OpUConvert:
		return b.Resize(x, t, c.Op == spirv.OpSConvert)
	}
	if b.Bits(b.TypeOf(x)) == b.Bits(t) && b.TypeOf(x) != t { // half and bfloat
		x = b.ResizeFloat(x, ir.Float)
	}
	return b.ResizeFloat(x, b.Scalar(t))
}

func toInteger(b emit.Builder, x ir.Value, t ir.Type, signed bool, mode spirv.FPRoundingMode, saturates bool) ir.Value {
	switch mode {
	case spirv.FPRoundingModeRTE:
		x = b.Math("llvm.roundeven", x)
	case spirv.FPRoundingModeRTP:
		x = b.Math("llvm.ceil", x)
	case spirv.FPRoundingModeRTN:
		x = b.Math("llvm.floor", x)
	}
	op, saturating := ir.OpFPToUI, "llvm.fptoui.sat"
	if signed {
		op, saturating = ir.OpFPToSI, "llvm.fptosi.sat"
	}
	if saturates {
		return b.Intrinsic(saturating, []ir.Type{t, b.TypeOf(x)}, t, x)
	}
	return b.Freeze(b.Cast(op, x, t)) // out of range it is undefined, not poison
}
