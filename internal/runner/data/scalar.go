// The types in which values are given and printed.

package data

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Scalar is a type such as f32.
type Scalar struct {
	kind byte // 'i', 'u' or 'f'
	bits int
}

// ScalarNames lists the types, for messages.
const ScalarNames = "i8 i16 i32 i64 u8 u16 u32 u64 f16 f32 f64"

// ParseScalar reads a type's name.
func ParseScalar(name string) (Scalar, error) {
	if !slices.Contains(strings.Fields(ScalarNames), name) {
		return Scalar{}, fmt.Errorf("%q is not a type; want one of %s", name, ScalarNames)
	}
	bits, err := strconv.Atoi(name[1:])
	return Scalar{name[0], bits}, err
}

func (s Scalar) String() string { return string(s.kind) + strconv.Itoa(s.bits) }

// Size is the number of bytes in a value.
func (s Scalar) Size() int { return s.bits / 8 }

func (s Scalar) appendValue(packed []byte, text string) ([]byte, error) {
	bits, err := s.parse(text)
	if err != nil {
		return nil, fmt.Errorf("%q is not a value of type %v", text, s)
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], bits)
	return append(packed, word[:s.Size()]...), nil
}

// parse returns the bits of a value, or an error if the type cannot hold it.
func (s Scalar) parse(text string) (uint64, error) {
	base := 10 // A leading 0 does not mean octal.
	if strings.ContainsAny(text, "xX") {
		base = 0
	}
	switch s.kind {
	case 'u':
		return strconv.ParseUint(text, base, s.bits)
	case 'i':
		integer, err := strconv.ParseInt(text, base, s.bits)
		return uint64(integer), err
	}
	float, err := strconv.ParseFloat(text, s.bits)
	switch s.bits {
	case 16:
		half := halfBits(float)
		if half&^halfSign == halfInf && !math.IsInf(float, 0) {
			err = strconv.ErrRange
		}
		return half, err
	case 32:
		return uint64(math.Float32bits(float32(float))), err
	}
	return math.Float64bits(float), err
}

// Format prints values with spaces between. The length of packed is a multiple of the type's size.
func (s Scalar) Format(packed []byte) []byte {
	var text []byte
	for value := range slices.Chunk(packed, s.Size()) {
		if text != nil {
			text = append(text, ' ')
		}
		var word [8]byte
		copy(word[:], value)
		text = s.appendText(text, binary.LittleEndian.Uint64(word[:]))
	}
	return text
}

func (s Scalar) appendText(text []byte, bits uint64) []byte {
	switch {
	case s.kind == 'u':
		return strconv.AppendUint(text, bits, 10)
	case s.kind == 'i':
		unused := 64 - s.bits
		return strconv.AppendInt(text, int64(bits<<unused)>>unused, 10)
	case s.bits == 16:
		return strconv.AppendFloat(text, halfValue(bits), 'g', 5, 32) // Five digits tell all halves apart.
	case s.bits == 32:
		return strconv.AppendFloat(text, float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	}
	return strconv.AppendFloat(text, math.Float64frombits(bits), 'g', -1, 64)
}
