package runner

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

// ParseBinding splits SET:BINDING[:ELEMENT]=VALUE.
func ParseBinding(arg string) (Binding, string, error) {
	name, value, _ := strings.Cut(arg, "=")
	numbers, ok := parseNumbers(name, ":")
	if !ok || !strings.Contains(name, ":") || value == "" {
		return Binding{}, "", errors.New("want SET:BINDING=VALUE or SET:BINDING:ELEMENT=VALUE")
	}
	return Binding{numbers[0], numbers[1], numbers[2]}, value, nil
}

// ParseGroups reads X, X,Y or X,Y,Z; what is left out is 1.
func ParseGroups(arg string) ([3]uint32, error) {
	groups, ok := parseNumbers(arg, ",")
	if !ok {
		return groups, errors.New("want X,Y,Z, such as 16,1,1")
	}
	for k := strings.Count(arg, ",") + 1; k < len(groups); k++ {
		groups[k] = 1
	}
	return groups, nil
}

func parseNumbers(text, separator string) (numbers [3]uint32, ok bool) {
	for k, field := range strings.Split(text, separator) {
		n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 32)
		if err != nil || k == len(numbers) {
			return numbers, false
		}
		numbers[k] = uint32(n)
	}
	return numbers, true
}

// A Scalar is a type in which values are given or printed.
type Scalar struct {
	kind byte // 'i', 'u' or 'f'
	bits int
}

const scalarNames = "i8 i16 i32 i64 u8 u16 u32 u64 f16 f32 f64"

// ParseScalar reads a type's name, such as f32.
func ParseScalar(name string) (Scalar, error) {
	for known := range strings.FieldsSeq(scalarNames) {
		if name == known {
			bits, err := strconv.Atoi(name[1:])
			return Scalar{name[0], bits}, err
		}
	}
	return Scalar{}, fmt.Errorf("%q is not a type; want one of %s", name, scalarNames)
}

// maxZeros keeps a slip of the finger from exhausting memory.
const maxZeros = 1 << 32

// Contents gives the bytes that source stands for: typed values such as "u32:2,f32:0.5,1,zero:64", or else a file.
func Contents(source string) ([]byte, error) {
	prefix, _, typed := strings.Cut(source, ":")
	if _, typeErr := ParseScalar(prefix); !typed || typeErr != nil && prefix != "zero" {
		data, err := os.ReadFile(source)
		if err != nil && strings.ContainsAny(source, ":,") {
			return nil, fmt.Errorf("%w; values start with zero: or a type (%s), as in f32:1,2", err, scalarNames)
		}
		return data, err
	}
	var data []byte
	for item := range strings.SplitSeq(source, ",") {
		if name, rest, ok := strings.Cut(item, ":"); ok {
			prefix, item = strings.TrimSpace(name), rest
		}
		var err error
		if data, err = appendItem(data, prefix, strings.TrimSpace(item)); err != nil {
			return nil, err
		}
	}
	return data, nil
}

func appendItem(data []byte, typeName, text string) ([]byte, error) {
	if typeName == "zero" {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || n > min(maxZeros, math.MaxInt) {
			return nil, fmt.Errorf("%q is not a number of bytes up to %d", text, uint64(maxZeros))
		}
		return append(data, make([]byte, n)...), nil
	}
	s, err := ParseScalar(typeName)
	if err != nil {
		return nil, err
	}
	bits, err := s.parse(text)
	if err != nil {
		return nil, fmt.Errorf("%q is not a value of type %s", text, typeName)
	}
	return binary.LittleEndian.AppendUint64(data, bits)[:len(data)+s.bits/8], nil
}

func (s Scalar) parse(text string) (uint64, error) {
	base := 10 // a leading 0 does not mean octal
	if strings.ContainsAny(text, "xX") {
		base = 0
	}
	switch s.kind {
	case 'u':
		return strconv.ParseUint(text, base, s.bits)
	case 'i':
		n, err := strconv.ParseInt(text, base, s.bits)
		return uint64(n), err
	}
	f, err := strconv.ParseFloat(text, s.bits)
	switch s.bits {
	case 16:
		h := halfBits(f)
		if h&^halfSign == halfInf && !math.IsInf(f, 0) {
			err = strconv.ErrRange
		}
		return h, err
	case 32:
		return uint64(math.Float32bits(float32(f))), err
	}
	return math.Float64bits(f), err
}

// Format prints every whole value in data, with spaces between.
func (s Scalar) Format(data []byte) []byte {
	var out []byte
	for size := s.bits / 8; len(data) >= size; data = data[size:] {
		var word [8]byte
		copy(word[:], data[:size])
		if out != nil {
			out = append(out, ' ')
		}
		switch bits := binary.LittleEndian.Uint64(word[:]); {
		case s.kind == 'u':
			out = strconv.AppendUint(out, bits, 10)
		case s.kind == 'i':
			out = strconv.AppendInt(out, int64(bits<<(64-s.bits))>>(64-s.bits), 10)
		case s.bits == 16:
			out = strconv.AppendFloat(out, halfValue(bits), 'g', 5, 32) // five digits tell all halves apart
		case s.bits == 32:
			out = strconv.AppendFloat(out, float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
		default:
			out = strconv.AppendFloat(out, math.Float64frombits(bits), 'g', -1, 64)
		}
	}
	return out
}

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
