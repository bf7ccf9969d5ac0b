package lower

// Conversions are LLVM's casts, but for those that saturate. One to a float rounds to the nearest here,
// and float_modes.go corrects that where a mode asks for another rounding.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// cast is an instruction, or a constant expression where one is needed.
func (l *lowerer) cast(op ir.Op, x ir.Value, t ir.Type) ir.Value {
	if l.constants.folding {
		return l.b.ConstCast(op, x, t)
	}
	return l.b.Cast(op, x, t)
}

func (l *lowerer) conversion(in *Inst) ir.Value {
	b, t, x := l.b, l.resultType(in), l.arg(in, 0)
	switch in.Op {
	case spirv.OpUConvert, spirv.OpSConvert:
		signed := in.Op == spirv.OpSConvert
		if l.m.Decorated(in.ID, spirv.DecorationSaturatedConversion) {
			return l.saturate(x, t, signed, signed)
		}
		return b.Resize(x, t, signed)
	case spirv.OpSatConvertSToU:
		return l.saturate(x, t, true, false)
	case spirv.OpSatConvertUToS:
		return l.saturate(x, t, false, true)
	case spirv.OpConvertFToS:
		return l.floatToInteger(in, x, ir.OpFPToSI, "llvm.fptosi.sat")
	case spirv.OpConvertFToU:
		return l.floatToInteger(in, x, ir.OpFPToUI, "llvm.fptoui.sat")
	case spirv.OpConvertSToF:
		return b.Cast(ir.OpSIToFP, x, t)
	case spirv.OpConvertUToF:
		return b.Cast(ir.OpUIToFP, x, t)
	case spirv.OpFConvert:
		return l.convertFloat(x, t)
	case spirv.OpQuantizeToF16:
		return l.quantizeToHalf(x)
	case spirv.OpConvertPtrToU:
		return l.cast(ir.OpPtrToInt, x, t)
	case spirv.OpConvertUToPtr:
		return l.cast(ir.OpIntToPtr, x, t)
	case spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr:
		l.setFacts(in.ID, facts{align: l.factsOf(in.Arg(0)).align, qualifiers: l.keptQualifiers(in.Arg(0))})
		return l.cast(ir.OpAddrSpaceCast, x, t)
	case spirv.OpBitcast:
		if l.m.Type(in.Type).IsPointer() {
			l.setFacts(in.ID, facts{qualifiers: l.keptQualifiers(in.Arg(0))})
		}
		return l.bitcast(x, t)
	}
	return 0
}

// keptQualifiers returns those that the cast of a pointer hands on.
func (l *lowerer) keptQualifiers(id ID) qualifiers {
	if !l.hasQualifiers || !l.m.TypeOf(id).IsPointer() {
		return 0
	}
	return l.pointerOf(id).qualifiers
}

func (l *lowerer) bitcast(x ir.Value, t ir.Type) ir.Value {
	b, from := l.b, l.b.TypeOf(x)
	isPointer := func(t ir.Type) bool { return b.Kind(b.Scalar(t)) == ir.KindPointer }
	allBits := func(t ir.Type) int { return b.Bits(t) * b.Lanes(t) }
	// Pointers and numbers meet in integers, one for each pointer, that have all the bits of the numbers.
	integersBetween := func(pointers, numbers ir.Type) ir.Type {
		return b.WithScalar(pointers, b.IntType(allBits(numbers)/b.Lanes(pointers)))
	}
	switch {
	case isPointer(from) && isPointer(t):
		return l.cast(ir.OpAddrSpaceCast, x, t)
	case isPointer(from):
		return l.cast(ir.OpBitCast, l.cast(ir.OpPtrToInt, x, integersBetween(from, t)), t)
	case isPointer(t):
		return l.cast(ir.OpIntToPtr, l.cast(ir.OpBitCast, x, integersBetween(t, from)), t)
	case allBits(from) != allBits(t) || allBits(t) == 0:
		l.refuse("OpBitcast from %s to %s changes the number of bits", b.TypeString(from), b.TypeString(t))
	}
	return l.cast(ir.OpBitCast, x, t)
}

// saturate converts an integer to the nearest that type t can hold.
func (l *lowerer) saturate(x ir.Value, t ir.Type, fromSigned, toSigned bool) ir.Value {
	b, from := l.b, l.b.TypeOf(x)
	bitsOfLargest := func(t ir.Type, signed bool) int64 {
		if signed {
			return int64(b.Bits(t)) - 1
		}
		return int64(b.Bits(t))
	}
	if fromSigned && !toSigned {
		x = b.Math("llvm.smax", x, b.Zero(from))
	}
	if bitsOfLargest(t, toSigned) < bitsOfLargest(from, fromSigned) {
		largest := l.lowBits(b.Int(from, bitsOfLargest(t, toSigned)))
		if fromSigned && toSigned {
			x = b.Math("llvm.smax", b.Math("llvm.smin", x, largest), b.Not(largest))
		} else {
			x = b.Math("llvm.umin", x, largest)
		}
	}
	return b.Resize(x, t, fromSigned)
}

// toWholeNumber has the roundings that a cast to an integer does not do by itself.
var toWholeNumber = [...]string{
	spirv.FPRoundingModeRTE: "llvm.roundeven",
	spirv.FPRoundingModeRTP: "llvm.ceil",
	spirv.FPRoundingModeRTN: "llvm.floor",
}

func (l *lowerer) floatToInteger(in *Inst, x ir.Value, cast ir.Op, saturatingCast string) ir.Value {
	b, t := l.b, l.resultType(in)
	mode, decorated := l.rounding(in.ID)
	if decorated && mode != spirv.FPRoundingModeRTZ {
		x = b.Math(toWholeNumber[mode], x)
	}
	if l.m.Decorated(in.ID, spirv.DecorationSaturatedConversion) {
		return b.Intrinsic(saturatingCast, []ir.Type{t, b.TypeOf(x)}, t, x)
	}
	return b.Freeze(b.Cast(cast, x, t)) // out of range it is undefined, not poison
}

func (l *lowerer) convertFloat(x ir.Value, t ir.Type) ir.Value {
	b, from := l.b, l.b.TypeOf(x)
	if from != t && b.Bits(from) == b.Bits(t) { // half and bfloat, both of which a float holds exactly
		x = b.ResizeFloat(x, ir.Float)
	}
	return b.ResizeFloat(x, b.Scalar(t))
}

// quantizeToHalf rounds to the nearest half, whatever the entry point's mode, and flushes a denormal.
func (l *lowerer) quantizeToHalf(x ir.Value) ir.Value {
	const leastNormalHalf = 0x1p-14
	b, t := l.b, l.b.TypeOf(x)
	half := l.round(b.ResizeFloat(x, ir.Half), spirv.FPRoundingModeRTE)
	rounded := b.Cast(ir.OpFPExt, half, t)
	tiny := b.Compare(ir.FOLT, b.Abs(rounded), b.Float(t, leastNormalHalf))
	return b.Select(tiny, b.Math("llvm.copysign", b.Zero(t), x), rounded)
}
