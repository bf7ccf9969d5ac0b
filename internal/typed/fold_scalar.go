// The operations of OpSpecConstantOp on scalars of up to 64 bits. Integers are computed in 64 bits and cut to their
// width. Floats are computed as doubles, which is exact enough that rounding again to a narrower type does no harm.

package typed

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// foldScalar applies a unary or binary operation. What SPIR-V leaves undefined gets the
// value that lowering gives it at run time.
func foldScalar(op spirv.Op, t *Type, x, y *Constant) *Constant {
	if !t.IsScalar() || t.Width > 64 || !x.foldable() || !y.foldable() {
		return nil
	}
	foldBits := foldInt
	if x.Type.IsFloat() || t.IsFloat() {
		foldBits = foldFloat
	}
	bits, ok := foldBits(op, t, x, y)
	if !ok {
		return nil
	}
	return &Constant{Form: Scalar, Type: t, Bits: truncate(bits, max(1, t.Width))}
}

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// foldInt takes integers and Booleans.
func foldInt(op spirv.Op, _ *Type, x, y *Constant) (bits uint64, ok bool) {
	a, b := x.Bits, y.Bits
	count := b % uint64(max(1, x.Type.Width))
	divisor := y.Signed()
	if divisor == 0 {
		divisor = 1
	}
	switch op {
	case spirv.OpUConvert:
		return a, true
	case spirv.OpSConvert:
		return uint64(x.Signed()), true
	case spirv.OpSNegate:
		return -a, true
	case spirv.OpNot, spirv.OpLogicalNot:
		return ^a, true
	case spirv.OpIAdd:
		return a + b, true
	case spirv.OpISub:
		return a - b, true
	case spirv.OpIMul:
		return a * b, true
	case spirv.OpUDiv:
		return a / max(b, 1), true
	case spirv.OpUMod:
		return a % max(b, 1), true
	case spirv.OpSDiv:
		return uint64(x.Signed() / divisor), true
	case spirv.OpSRem, spirv.OpSMod:
		rest := x.Signed() % divisor
		if op == spirv.OpSMod && rest != 0 && (rest < 0) != (divisor < 0) {
			rest += divisor
		}
		return uint64(rest), true
	case spirv.OpShiftLeftLogical:
		return a << count, true
	case spirv.OpShiftRightLogical:
		return a >> count, true
	case spirv.OpShiftRightArithmetic:
		return uint64(x.Signed() >> count), true
	case spirv.OpBitwiseOr, spirv.OpLogicalOr:
		return a | b, true
	case spirv.OpBitwiseAnd, spirv.OpLogicalAnd:
		return a & b, true
	case spirv.OpBitwiseXor:
		return a ^ b, true
	}
	holds, ok := compare(op, x, y)
	return boolBits(holds), ok
}

func compare(op spirv.Op, x, y *Constant) (holds, ok bool) {
	switch op {
	case spirv.OpIEqual, spirv.OpLogicalEqual:
		return x.Bits == y.Bits, true
	case spirv.OpINotEqual, spirv.OpLogicalNotEqual:
		return x.Bits != y.Bits, true
	case spirv.OpULessThan:
		return x.Bits < y.Bits, true
	case spirv.OpULessThanEqual:
		return x.Bits <= y.Bits, true
	case spirv.OpUGreaterThan:
		return x.Bits > y.Bits, true
	case spirv.OpUGreaterThanEqual:
		return x.Bits >= y.Bits, true
	case spirv.OpSLessThan:
		return x.Signed() < y.Signed(), true
	case spirv.OpSLessThanEqual:
		return x.Signed() <= y.Signed(), true
	case spirv.OpSGreaterThan:
		return x.Signed() > y.Signed(), true
	case spirv.OpSGreaterThanEqual:
		return x.Signed() >= y.Signed(), true
	}
	return false, false
}

func foldFloat(op spirv.Op, t *Type, x, y *Constant) (bits uint64, ok bool) {
	switch {
	case op == spirv.OpConvertSToF && t.Width == 32: // through float64 it would round twice
		return encodeFloat(float64(float32(x.Signed())), t)
	case op == spirv.OpConvertUToF && t.Width == 32:
		return encodeFloat(float64(float32(x.Bits)), t)
	case op == spirv.OpConvertSToF:
		return encodeFloat(float64(x.Signed()), t)
	case op == spirv.OpConvertUToF:
		return encodeFloat(float64(x.Bits), t)
	}
	a, aKnown := x.Float()
	b, bKnown := y.Float()
	if !aKnown || !bKnown {
		return 0, false
	}
	switch op {
	case spirv.OpConvertFToS, spirv.OpConvertFToU:
		return floatToInt(a), t.IsInt()
	case spirv.OpFConvert:
	case spirv.OpQuantizeToF16:
		a = quantizeToHalf(a)
	case spirv.OpFNegate:
		a = -a
	case spirv.OpFAdd:
		a += b
	case spirv.OpFSub:
		a -= b
	case spirv.OpFMul:
		a *= b
	case spirv.OpFDiv:
		a /= b
	case spirv.OpFRem, spirv.OpFMod:
		a = math.Mod(a, b)
		if op == spirv.OpFMod && a != 0 && (a < 0) != (b < 0) {
			a += b
		}
	default:
		return 0, false
	}
	return encodeFloat(a, t)
}

// floatToInt gives zero out of range, where Go's own result depends on the machine.
func floatToInt(value float64) uint64 {
	switch {
	case value >= 0 && value < 0x1p64:
		return uint64(value)
	case value < 0 && value >= -0x1p63:
		return uint64(int64(value))
	}
	return 0
}
