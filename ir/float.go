package ir

import "math"

// A float constant is kept as its encoding, so that every NaN survives. Go has no type for half or bfloat,
// so this file converts by hand.

// FloatBits returns the float of type t that has an encoding. If t is a vector, every lane has it.
func (m *Module) FloatBits(t Type, bits uint64) Value {
	if m.Kind(t) == KindVector {
		return m.constSplat(t, m.FloatBits(m.Elem(t), bits))
	}
	return m.scalar(OpFloat, t, bits&(1<<m.Bits(t)-1))
}

// Float returns the float of type t that is nearest to x. If t is a vector, every lane has it.
func (m *Module) Float(t Type, x float64) Value {
	switch m.Scalar(t) {
	case Half:
		return m.FloatBits(t, narrow(x, 5, 10))
	case BFloat:
		return m.FloatBits(t, narrow(x, 8, 7))
	case Float:
		return m.FloatBits(t, narrow(x, 8, 23))
	}
	return m.FloatBits(t, math.Float64bits(x))
}

// narrow encodes x in a smaller IEEE format, rounding to even.
func narrow(x float64, exponentBits, fractionBits int) uint64 {
	sign := math.Float64bits(x) >> 63 << (exponentBits + fractionBits)
	infinity := uint64(1<<exponentBits-1) << fractionBits
	switch {
	case math.IsNaN(x):
		return sign | infinity | 1<<(fractionBits-1)
	case math.IsInf(x, 0):
		return sign | infinity
	case x == 0:
		return sign
	}
	least := 2 - 1<<(exponentBits-1)
	exponent := max(math.Ilogb(x), least)
	// The significand's leading bit, and a carry out of it, both add to the exponent's field.
	significand := uint64(math.RoundToEven(math.Ldexp(math.Abs(x), fractionBits-exponent)))
	return sign | min(uint64(exponent-least)<<fractionBits+significand, infinity)
}

// FloatEncoding returns the bits of a float constant.
func (m *Module) FloatEncoding(v Value) (bits uint64, ok bool) {
	x := m.at(v)
	if x.op == OpFloat {
		return m.bits[x.aux], true
	}
	return 0, false
}

// FloatValue returns the value of a float constant.
func (m *Module) FloatValue(v Value) (f float64, ok bool) {
	x := m.at(v)
	if x.op != OpFloat {
		return 0, false
	}
	bits := m.bits[x.aux]
	switch x.typ {
	case Half:
		return widen(bits, 5, 10), true
	case BFloat:
		return widen(bits, 8, 7), true
	case Float:
		return widen(bits, 8, 23), true
	default:
		return math.Float64frombits(bits), true
	}
}

// widen decodes a smaller IEEE format. Unlike a conversion, it keeps a NaN signalling.
func widen(bits uint64, exponentBits, fractionBits int) float64 {
	sign := bits >> (exponentBits + fractionBits) << 63
	fraction := bits & (1<<fractionBits - 1)
	exponent := int(bits>>fractionBits) & (1<<exponentBits - 1)
	if exponent == 1<<exponentBits-1 {
		return math.Float64frombits(sign | 0x7ff<<52 | fraction<<(52-fractionBits))
	}
	if exponent > 0 {
		fraction |= 1 << fractionBits
	}
	magnitude := math.Ldexp(float64(fraction), max(exponent, 1)+1-1<<(exponentBits-1)-fractionBits)
	return math.Float64frombits(sign | math.Float64bits(magnitude))
}
