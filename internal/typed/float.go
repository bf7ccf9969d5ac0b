// A float constant is held as its bits. This file turns those into a float64 and back, also for halves, which Go lacks.

package typed

import "math"

// Float returns the value of an IEEE 754 constant of 16, 32 or 64 bits.
func (c *Constant) Float() (value float64, ok bool) {
	if !c.hasBits() || !c.Type.IsFloat() || c.Type.IsEncodedFloat() {
		return 0, false
	}
	switch c.Type.Width {
	case 16:
		return halfValue(uint16(c.Bits)), true
	case 32:
		return float64(math.Float32frombits(uint32(c.Bits))), true
	}
	return math.Float64frombits(c.Bits), c.Type.Width == 64
}

// encodeFloat rounds to the nearest value of t, ties to even.
func encodeFloat(value float64, t *Type) (bits uint64, ok bool) {
	if !t.IsFloat() || t.IsEncodedFloat() {
		return 0, false
	}
	switch t.Width {
	case 16:
		return uint64(halfBits(value)), true
	case 32:
		return uint64(math.Float32bits(float32(value))), true
	}
	return math.Float64bits(value), t.Width == 64
}

const (
	halfSign         = 0x8000
	halfInfinity     = 0x7c00
	halfNaN          = 0x7e00
	halfSmallestNorm = 0x1p-14
	halfOverflow     = 65520 // the least that rounds to infinity
)

func halfValue(bits uint16) float64 {
	exponent := int(bits >> 10 & 31)
	fraction := float64(bits & 1023)
	value := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		value = math.Inf(1)
	case exponent == 31:
		value = math.NaN()
	}
	if bits&halfSign != 0 {
		return -value
	}
	return value
}

func halfBits(value float64) uint16 {
	var sign uint16
	if math.Signbit(value) {
		sign = halfSign
	}
	value = math.Abs(value)
	switch {
	case math.IsNaN(value):
		return halfNaN
	case value >= halfOverflow:
		return sign | halfInfinity
	case value < halfSmallestNorm:
		return sign | uint16(math.RoundToEven(math.Ldexp(value, 24)))
	}
	fraction, exponent := math.Frexp(value)
	// A fraction that rounds up to 2048 carries into the exponent, as it should.
	return sign | (uint16(exponent+13)<<10 + uint16(math.RoundToEven(fraction*2048)))
}

// quantizeToHalf is OpQuantizeToF16, which flushes what a half holds only as a denormal.
func quantizeToHalf(value float64) float64 {
	rounded := halfValue(halfBits(value))
	if math.Abs(rounded) < halfSmallestNorm {
		return math.Copysign(0, value)
	}
	return rounded
}
