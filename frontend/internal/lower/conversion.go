package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// noRounding stands for a conversion that names no rounding mode.
const noRounding = ^spirv.FPRoundingMode(0)

func (l *Lowerer) rounding(id ID) spirv.FPRoundingMode {
	if d := l.M.Decoration(id, spirv.DecorationFPRoundingMode); d != nil {
		return spirv.FPRoundingMode(d.Word(0))
	}
	return noRounding
}

// cast is an instruction, or a constant expression where one is needed.
func (l *Lowerer) cast(op ir.Op, x ir.Value, t ir.Type) ir.Value {
	if l.constants.folding {
		return l.B.ConstCast(op, x, t)
	}
	return l.B.Cast(op, x, t)
}

func (l *Lowerer) conversion(in *Inst) ir.Value {
	b, t, x := l.B, l.resultType(in), l.arg(in, 0)
	saturated := l.M.Decorated(in.ID, spirv.DecorationSaturatedConversion)
	switch in.Op {
	case spirv.OpUConvert, spirv.OpSConvert:
		signed := in.Op == spirv.OpSConvert
		if saturated {
			return l.saturate(x, t, signed, signed)
		}
		return b.Resize(x, t, signed)
	case spirv.OpSatConvertSToU:
		return l.saturate(x, t, true, false)
	case spirv.OpSatConvertUToS:
		return l.saturate(x, t, false, true)
	case spirv.OpConvertFToS, spirv.OpConvertFToU:
		return l.floatToInteger(x, t, in.Op == spirv.OpConvertFToS, saturated, l.rounding(in.ID))
	case spirv.OpConvertSToF, spirv.OpConvertUToF:
		return l.integerToFloat(x, t, in.Op == spirv.OpConvertSToF, l.rounding(in.ID))
	case spirv.OpFConvert:
		return l.ConvertFloat(x, t, l.rounding(in.ID))
	case spirv.OpQuantizeToF16:
		const leastNormalHalf = 0x1p-14
		rounded := b.Cast(ir.OpFPExt, b.Cast(ir.OpFPTrunc, x, b.WithScalar(t, ir.Half)), t)
		tiny := b.Compare(ir.FOLT, b.Math("llvm.fabs", rounded), b.Float(t, leastNormalHalf))
		return b.Select(tiny, b.Math("llvm.copysign", b.Zero(t), x), rounded)
	case spirv.OpConvertPtrToU:
		return l.cast(ir.OpPtrToInt, x, t)
	case spirv.OpConvertUToPtr:
		return l.cast(ir.OpIntToPtr, x, t)
	case spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr:
		l.setFacts(in.ID, facts{align: l.facts[l.details[in.Arg(0)]].align})
		return l.cast(ir.OpAddrSpaceCast, x, t)
	case spirv.OpBitcast:
		return l.bitcast(x, t)
	}
	return 0
}

func (l *Lowerer) bitcast(x ir.Value, t ir.Type) ir.Value {
	b, from := l.B, l.B.TypeOf(x)
	fromPointer, toPointer := b.Kind(b.Scalar(from)) == ir.KindPointer, b.Kind(b.Scalar(t)) == ir.KindPointer
	// A pointer and a vector meet in an integer that is as wide as the vector.
	whole := func(t, pointer ir.Type) ir.Type {
		return b.WithScalar(pointer, b.IntType(b.Bits(t)*b.Lanes(t)/b.Lanes(pointer)))
	}
	switch {
	case fromPointer && toPointer:
		return l.cast(ir.OpAddrSpaceCast, x, t)
	case fromPointer:
		return l.cast(ir.OpBitCast, l.cast(ir.OpPtrToInt, x, whole(t, from)), t)
	case toPointer:
		return l.cast(ir.OpIntToPtr, l.cast(ir.OpBitCast, x, whole(from, t)), t)
	case b.Bits(from)*b.Lanes(from) != b.Bits(t)*b.Lanes(t) || b.Bits(t) == 0:
		l.Unsupported("OpBitcast from %s to %s changes the number of bits", b.TypeString(from), b.TypeString(t))
	}
	return l.cast(ir.OpBitCast, x, t)
}

// saturate converts an integer to the nearest that type t can hold.
func (l *Lowerer) saturate(x ir.Value, t ir.Type, fromSigned, toSigned bool) ir.Value {
	b, from := l.B, l.B.TypeOf(x)
	// magnitude counts the bits of the largest value.
	magnitude := func(t ir.Type, signed bool) int {
		if signed {
			return b.Bits(t) - 1
		}
		return b.Bits(t)
	}
	if fromSigned && !toSigned {
		x = b.Math("llvm.smax", x, b.Zero(from))
	}
	if bits := magnitude(t, toSigned); bits < magnitude(from, fromSigned) {
		largest := l.lowBits(b.Int(from, int64(bits)))
		if fromSigned && toSigned {
			x = b.Math("llvm.smax", b.Math("llvm.smin", x, largest), l.Not(largest))
		} else {
			x = b.Math("llvm.umin", x, largest)
		}
	}
	return b.Resize(x, t, fromSigned)
}

var roundingIntrinsics = [...]string{
	spirv.FPRoundingModeRTE: "llvm.roundeven", spirv.FPRoundingModeRTP: "llvm.ceil", spirv.FPRoundingModeRTN: "llvm.floor",
}

func (l *Lowerer) floatToInteger(x ir.Value, t ir.Type, signed, saturated bool, mode spirv.FPRoundingMode) ir.Value {
	b := l.B
	if mode != noRounding && mode != spirv.FPRoundingModeRTZ {
		x = b.Math(roundingIntrinsics[mode], x)
	}
	op, saturating := ir.OpFPToUI, "llvm.fptoui.sat"
	if signed {
		op, saturating = ir.OpFPToSI, "llvm.fptosi.sat"
	}
	if saturated {
		return b.Intrinsic(saturating, []ir.Type{t, b.TypeOf(x)}, t, x)
	}
	return b.Freeze(b.Cast(op, x, t)) // out of range it is undefined, not poison
}

func (l *Lowerer) integerToFloat(x ir.Value, t ir.Type, signed bool, mode spirv.FPRoundingMode) ir.Value {
	b, op := l.B, ir.OpUIToFP
	if signed {
		op = ir.OpSIToFP
	}
	nearest := b.Cast(op, x, t)
	if mode == noRounding || mode == spirv.FPRoundingModeRTE {
		return nearest
	}
	// Twice the width holds whatever x rounds to, and infinity saturates to beyond x.
	wide := b.WithScalar(t, b.IntType(max(2*b.Bits(b.TypeOf(x)), 8)))
	exact, back := b.Resize(x, wide, signed), l.floatToInteger(nearest, wide, true, true, noRounding)
	return l.redirect(nearest, b.Compare(ir.SLT, back, exact), b.Compare(ir.SGT, back, exact), mode)
}

// ConvertFloat converts between float types. A mode that is none of SPIR-V's rounds to the nearest.
func (l *Lowerer) ConvertFloat(x ir.Value, t ir.Type, mode spirv.FPRoundingMode) ir.Value {
	b := l.B
	switch from := b.TypeOf(x); {
	case from == t || b.Bits(from) < b.Bits(t):
		return b.Cast(ir.OpFPExt, x, t)
	case b.Bits(from) == b.Bits(t): // half and bfloat
		x = b.Cast(ir.OpFPExt, x, b.WithScalar(t, ir.Float))
	}
	nearest := b.Cast(ir.OpFPTrunc, x, t)
	if mode == spirv.FPRoundingModeRTE || mode > spirv.FPRoundingModeRTN {
		return nearest
	}
	back := b.Cast(ir.OpFPExt, nearest, b.TypeOf(x))
	return l.redirect(nearest, b.Compare(ir.FOLT, back, x), b.Compare(ir.FOGT, back, x), mode)
}

// redirect turns a float that was rounded to the nearest into one that is rounded in a direction.
// If it went the wrong way, the right one is its neighbour, whose encoding differs by one.
func (l *Lowerer) redirect(nearest, tooLow, tooHigh ir.Value, mode spirv.FPRoundingMode) ir.Value {
	b, bits := l.B, l.AsInteger(nearest)
	t := b.TypeOf(bits)
	negative, inward, outward := b.Compare(ir.SLT, bits, b.Zero(t)), b.Int(t, -1), b.Int(t, 1)
	var wrong, step ir.Value
	switch mode {
	case spirv.FPRoundingModeRTP:
		wrong, step = tooLow, b.Select(negative, inward, outward)
	case spirv.FPRoundingModeRTN:
		wrong, step = tooHigh, b.Select(negative, outward, inward)
	default:
		wrong, step = b.Select(negative, tooLow, tooHigh), inward
	}
	return b.Cast(ir.OpBitCast, b.Select(wrong, b.Binary(ir.OpAdd, bits, step), bits), b.TypeOf(nearest))
}
