// The 16-bit float, which Go lacks: a sign, 5 bits of exponent and 10 of mantissa.

package data

import "math"

const halfSign, halfInf, halfNaN = 0x8000, 0x7c00, 0x7e00

// halfBits rounds to the nearest half, ties to even.
func halfBits(f float64) uint64 {
	sign, size := math.Float64bits(f)>>48&halfSign, math.Abs(f)
	switch {
	case math.IsNaN(f):
		return halfNaN
	case size >= 1<<16:
		return sign | halfInf
	}
	exponent := max(math.Ilogb(size), -14)
	// The mantissa's leading 1, and any carry from rounding, add into the exponent field.
	return sign | (uint64(exponent+14)<<10 + uint64(math.RoundToEven(math.Ldexp(size, 10-exponent))))
}

func halfValue(bits uint64) float64 {
	exponent, mantissa := int(bits>>10&31), float64(bits&1023)
	size := math.Ldexp(1024+mantissa, exponent-25)
	switch {
	case exponent == 0:
		size = math.Ldexp(mantissa, -24)
	case bits&^halfSign == halfInf:
		size = math.Inf(1)
	case exponent == 31:
		return math.NaN()
	}
	if bits&halfSign != 0 {
		return -size
	}
	return size
}
