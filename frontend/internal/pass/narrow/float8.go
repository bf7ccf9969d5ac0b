package narrow

// An 8-bit float is a sign, an exponent and a mantissa, like any other. Without the sign, its encodings are in the
// order of their values, so a carry out of the mantissa is right, and one comparison finds an overflow.

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

type format struct {
	encoding       spirv.FPEncoding
	mantissa, bias int64
	// largest is the encoding of the largest finite value. Those after it are NaNs, but for an infinity at first.
	largest     int64
	hasInfinity bool
}

var formats = [...]format{
	{encoding: spirv.FPEncodingFloat8E4M3EXT, mantissa: 3, bias: 7, largest: 0x7e},
	{encoding: spirv.FPEncodingFloat8E5M2EXT, mantissa: 2, bias: 15, largest: 0x7b, hasInfinity: true},
}

const (
	signBit8 = 0x80
	nan8     = 0x7f

	// These are of a float.
	floatMantissa  = 23
	floatBias      = 127
	floatMagnitude = 1<<31 - 1
	floatInfinity  = 0xff << floatMantissa
)

// formatOf returns nil for an encoding that is not in the table.
func formatOf(encoding string) *format {
	for i := range formats {
		if formats[i].encoding.String() == encoding {
			return &formats[i]
		}
	}
	return nil
}

// decode returns the floats that some encodings stand for.
func (f *format) decode(b emit.Builder, code ir.Value) ir.Value {
	t := b.WithScalar(b.TypeOf(code), ir.Float)
	code = b.Unsigned(code, b.WithScalar(t, ir.I32))
	magnitude := b.With(ir.OpAnd, code, signBit8-1)

	normal := b.With(ir.OpAdd, b.With(ir.OpShl, magnitude, floatMantissa-f.mantissa), (floatBias-f.bias)<<floatMantissa)
	least := b.Float(t, math.Ldexp(1, int(1-f.bias-f.mantissa)))
	denormal := b.Encoding(b.Mul(b.Cast(ir.OpSIToFP, magnitude, t), least))
	bits := b.Select(b.Is(magnitude, ir.ULT, 1<<f.mantissa), denormal, normal)

	const quietNaN = floatInfinity | 1<<(floatMantissa-1)
	bits = b.Select(b.Is(magnitude, ir.UGT, f.largest), b.IntLike(bits, quietNaN), bits)
	if f.hasInfinity {
		bits = b.Select(b.Is(magnitude, ir.EQ, f.largest+1), b.IntLike(bits, floatInfinity), bits)
	}
	sign := b.With(ir.OpShl, b.With(ir.OpAnd, code, signBit8), 32-8)
	return b.Cast(ir.OpBitCast, b.Or(bits, sign), t)
}

// encode rounds floats. Out of range it gives the largest value if it saturates, and else an infinity or a NaN.
func (f *format) encode(b emit.Builder, x ir.Value, mode spirv.FPRoundingMode, saturates bool) ir.Value {
	bits := b.Encoding(x)
	number := func(n int64) ir.Value { return b.IntLike(bits, n) }
	magnitude := b.With(ir.OpAnd, bits, floatMagnitude)

	// Below the least normal exponent, the significand loses one more bit with each step.
	leastNormal := number(floatBias + 1 - f.bias)
	exponent := b.Math("llvm.umax", b.With(ir.OpLShr, magnitude, floatMantissa), number(1))
	kept := b.Math("llvm.umin", exponent, leastNormal)
	shift := b.Math("llvm.umin", b.With(ir.OpAdd, b.Sub(leastNormal, kept), floatMantissa-f.mantissa), number(31))
	// That exponent counts as 1, which is where the significand has its leading bit.
	rebased := b.Sub(magnitude, b.With(ir.OpShl, b.With(ir.OpSub, kept, 1), floatMantissa))

	lost := b.With(ir.OpSub, b.Binary(ir.OpShl, number(1), shift), 1)
	isOdd := b.With(ir.OpAnd, b.Binary(ir.OpLShr, rebased, shift), 1)
	increment := b.Add(b.With(ir.OpLShr, lost, 1), isOdd)
	overflow := number(f.largest + 1)
	if mode != spirv.FPRoundingModeRTE {
		outward := roundsOutward(b, bits, mode)
		increment = b.Select(outward, lost, number(0))
		overflow = b.Select(b.Or(outward, b.Is(magnitude, ir.EQ, floatInfinity)), overflow, number(f.largest))
	}
	if saturates {
		overflow = number(f.largest)
	}
	code := b.Math("llvm.umin", b.Binary(ir.OpLShr, b.Add(rebased, increment), shift), overflow)
	code = b.Select(b.Is(magnitude, ir.UGT, floatInfinity), number(nan8), code)
	sign := b.With(ir.OpAnd, b.With(ir.OpLShr, bits, 32-8), signBit8)
	return b.Unsigned(b.Or(code, sign), b.WithScalar(b.TypeOf(x), ir.I8))
}

// roundsOutward tells whether a direction leads away from zero, for the float that has some bits.
func roundsOutward(b emit.Builder, bits ir.Value, mode spirv.FPRoundingMode) ir.Value {
	switch mode {
	case spirv.FPRoundingModeRTP:
		return b.Is(bits, ir.SGE, 0)
	case spirv.FPRoundingModeRTN:
		return b.Is(bits, ir.SLT, 0)
	}
	return b.Zero(b.WithScalar(b.TypeOf(bits), ir.I1))
}
