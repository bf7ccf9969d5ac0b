// Literal numbers in assembly, in every width and float encoding that SPIR-V has. Parsing and spelling are
// inverses, so that disassembled text assembles to the same bits.

package spirv

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// numberType is an OpTypeInt or OpTypeFloat, as far as its literals depend on it.
type numberType struct {
	width         uint32
	float, signed bool
	encoded       bool // the float has an encoding other than IEEE 754's
	encoding      FPEncoding
}

// numberTypeOf reads the operands that follow a type's result id.
func numberTypeOf(op Op, operands []uint32) (t numberType, ok bool) {
	if op != OpTypeInt && op != OpTypeFloat || len(operands) == 0 {
		return t, false
	}
	t = numberType{width: operands[0], float: op == OpTypeFloat}
	if len(operands) > 1 && t.float {
		t.encoded, t.encoding = true, FPEncoding(operands[1])
	} else if len(operands) > 1 {
		t.signed = operands[1] != 0
	}
	return t, true
}

func (t numberType) String() string {
	width := strconv.FormatUint(uint64(t.width), 10)
	switch {
	case t.encoded:
		return width + "-bit " + t.encoding.String() + " float"
	case t.float:
		return width + "-bit float"
	case t.signed:
		return width + "-bit signed integer"
	}
	return width + "-bit unsigned integer"
}

// widestLiteral keeps a short text from making a huge module.
const widestLiteral = 1024

// parse appends the words of a literal, if text spells a value of the type.
func (t numberType) parse(dst []uint32, text string) (words []uint32, ok bool) {
	if t.width == 0 || t.width > widestLiteral {
		return dst, false
	}
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	var value uint64
	if t.float {
		value, ok = t.parseFloat(text, negative)
	} else {
		value, ok = t.parseInteger(text, negative)
	}
	dst = append(dst, uint32(value))
	if t.width > 32 {
		dst = append(dst, uint32(value>>32))
	}
	var extension uint32
	if negative && value != 0 {
		extension = math.MaxUint32
	}
	for filled := uint32(64); filled < t.width; filled += 32 {
		dst = append(dst, extension)
	}
	return dst, ok
}

func cutHexPrefix(text string) (digits string, found bool) {
	if len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		return text[2:], true
	}
	return text, false
}

func (t numberType) parseInteger(text string, negative bool) (value uint64, ok bool) {
	base := 10
	if digits, isHex := cutHexPrefix(text); isHex {
		base, text = 16, digits
	} else if strings.HasPrefix(text, "0") {
		base = 8
	}
	width := min(t.width, 64)
	value, err := strconv.ParseUint(text, base, int(width))
	switch {
	case err != nil:
		return 0, false
	case negative:
		return -value, t.signed && value <= 1<<(width-1)
	case !t.signed || t.width > 64:
		return value, true
	case base == 16: // a pattern of bits, which may set the sign
		return uint64(int64(value<<(64-width)) >> (64 - width)), true
	}
	return value, value < 1<<(width-1)
}

// floatFormat is the layout of a float with a sign, an exponent and a fraction.
type floatFormat struct {
	exponent, fraction int     // widths
	largest            float64 // of a format that has no infinity; else zero
}

func (t numberType) is(width uint32, encoding FPEncoding) bool {
	return t.encoded && t.width == width && t.encoding == encoding
}

// format returns the layout of a float type. Two encodings have none: a bare exponent, and a fixed-point integer.
func (t numberType) format() (f floatFormat, ok bool) {
	switch {
	case !t.encoded && t.width == 64:
		f = floatFormat{11, 52, 0}
	case !t.encoded && t.width == 32:
		f = floatFormat{8, 23, 0}
	case !t.encoded && t.width == 16:
		f = floatFormat{5, 10, 0}
	case t.is(16, FPEncodingBFloat16KHR):
		f = floatFormat{8, 7, 0}
	case t.is(8, FPEncodingFloat8E5M2EXT):
		f = floatFormat{5, 2, 0}
	case t.is(8, FPEncodingFloat8E4M3EXT):
		f = floatFormat{4, 3, 448}
	case t.is(6, FPEncodingFloat6E3M2EXT):
		f = floatFormat{3, 2, 28}
	case t.is(6, FPEncodingFloat6E2M3EXT):
		f = floatFormat{2, 3, 7.5}
	case t.is(4, FPEncodingFloat4E2M1EXT):
		f = floatFormat{2, 1, 6}
	}
	return f, f.exponent != 0
}

func (f floatFormat) bias() int        { return 1<<(f.exponent-1) - 1 }
func (f floatFormat) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }

// encode rounds mantissa × 2^scale towards zero, as spirv-as does. The exponent
// after the largest finite one spells an infinity or a NaN.
func (f floatFormat) encode(mantissa uint64, scale int) (value uint64, fits bool) {
	if mantissa == 0 {
		return 0, true
	}
	biased := max(1, scale+bits.Len64(mantissa)-1+f.bias())
	if biased >= 1<<f.exponent {
		return f.infinity(), f.largest == 0
	}
	shift := scale - (biased - f.bias() - f.fraction)
	if shift >= 0 {
		mantissa <<= shift
	} else {
		mantissa >>= -shift
	}
	return uint64(biased-1)<<f.fraction + mantissa, true // a leading 1 carries into the exponent
}

func (t numberType) parseFloat(text string, negative bool) (value uint64, ok bool) {
	digits, isHex := cutHexPrefix(text)
	mantissa, scale, ok := parseDecimalFloat(text, t.width)
	if isHex {
		mantissa, scale, ok = parseHexFloat(digits)
	}
	magnitude := math.Ldexp(float64(mantissa), scale)
	f, known := t.format()
	switch {
	case ok && t.is(8, FPEncodingFloat8UnsignedE8M0EXT):
		half, exponent := math.Frexp(magnitude)
		return uint64(exponent + 126), !negative && half == 0.5 && exponent >= -126 && exponent <= 128
	case ok && t.is(8, FPEncodingMXInt8EXT):
		steps := min(magnitude*64, 128)
		value = uint64(steps)
		if negative {
			value = -value & 0xff
		}
		return value, steps < 128 && steps == math.Trunc(steps)
	case !ok || !known:
		return 0, false
	}
	value, ok = f.encode(mantissa, scale)
	if !isHex { // only hex may spell an infinity or a NaN
		ok = f.largest == 0 && value < f.infinity() || magnitude <= f.largest
	}
	if negative {
		value |= 1 << (t.width - 1)
	}
	return value, ok
}

// parseDecimalFloat rounds to the nearest double, or for narrower types to the nearest single.
func parseDecimalFloat(text string, width uint32) (mantissa uint64, scale int, ok bool) {
	if strings.Trim(text, "0123456789.eE+-") != "" || strings.IndexAny(text, "+-") == 0 {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(text, int(max(width, 32)))
	if err != nil {
		return 0, 0, false
	}
	fraction, exponent := math.Frexp(value)
	return uint64(fraction * (1 << 53)), exponent - 53, true
}

// parseHexFloat reads "1.8p+128". Unlike strconv, it keeps what is beyond a double's range.
func parseHexFloat(text string) (mantissa uint64, scale int, ok bool) {
	digits, exponent, _ := strings.Cut(strings.ToLower(text), "p")
	whole, fraction, _ := strings.Cut(digits, ".")
	power, err := strconv.ParseInt(exponent, 10, 24)
	scale = int(power) - 4*len(fraction)
	for _, c := range []byte(whole + fraction) {
		digit := strings.IndexByte("0123456789abcdef", c)
		switch {
		case digit < 0:
			return 0, 0, false
		case mantissa>>60 == 0:
			mantissa = mantissa<<4 | uint64(digit)
		default:
			scale += 4
		}
	}
	return mantissa, scale, err == nil && whole+fraction != ""
}

// spell appends the literal that words hold. The text parses back to the same words
// only if they are a well-formed value of at most 64 bits.
func (t numberType) spell(dst []byte, words []uint32) []byte {
	value := uint64(words[0])
	if len(words) > 1 {
		value |= uint64(words[1]) << 32
	}
	switch {
	case t.float:
		return t.spellFloat(dst, value)
	case t.signed && len(words) == 1:
		return strconv.AppendInt(dst, int64(int32(value)), 10)
	case t.signed:
		return strconv.AppendInt(dst, int64(value), 10)
	}
	return strconv.AppendUint(dst, value, 10)
}

func (t numberType) spellFloat(dst []byte, value uint64) []byte {
	f, known := t.format()
	switch {
	case t.is(8, FPEncodingFloat8UnsignedE8M0EXT):
		return strconv.AppendFloat(dst, math.Ldexp(1, int(uint8(value))-127), 'g', -1, 64)
	case t.is(8, FPEncodingMXInt8EXT):
		return strconv.AppendFloat(dst, float64(int8(value))/64, 'g', -1, 32)
	case !known:
		return dst
	}
	if value>>(t.width-1)&1 != 0 {
		dst = append(dst, '-')
	}
	biased := int((value & f.infinity()) >> f.fraction)
	mantissa := value & (1<<f.fraction - 1)
	if biased != 0 {
		mantissa |= 1 << f.fraction
	}
	significand := math.Ldexp(float64(mantissa), -f.fraction)
	exponent := max(biased, 1) - f.bias()
	magnitude := math.Ldexp(significand, exponent)
	if f.largest == 0 && value&f.infinity() != f.infinity() || magnitude <= f.largest {
		return strconv.AppendFloat(dst, magnitude, 'g', -1, int(max(t.width, 32)))
	}
	dst = strconv.AppendFloat(dst, significand, 'x', -1, 64)
	return strconv.AppendInt(dst[:len(dst)-len("00")], int64(exponent), 10)
}
