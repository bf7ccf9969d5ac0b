// Most rules about operands ask for "an integer scalar or vector", or the like. A Shape says that in one word, and
// can both test a type and put itself into words.

package rule

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/typed"
)

// Shape is a set of scalar and vector types: components, widths and lanes, or-ed together, as in
// Float|W32|Vec3. It needs a component. With no width, any fits; with no lanes, only a scalar does.
type Shape uint32

// The parts of a Shape.
const (
	Bool Shape = 1 << iota
	SignedInt
	UnsignedInt // Signedness 0
	Float
	W8
	W16
	W32
	W64
	Scalar
	Vec2
	Vec3
	Vec4
	VecOther // also any whose length can be specialised

	Int    = SignedInt | UnsignedInt
	Number = Int | Float
	Vector = Vec2 | Vec3 | Vec4 | VecOther
	// Lanes is a scalar or any vector.
	Lanes = Scalar | Vector

	widths = W8 | W16 | W32 | W64
)

// LanesOf returns the lanes of a scalar, or of a vector of 2 to 4 components.
func LanesOf(count int) Shape { return Scalar << (count - 1) }

// widthOf returns the part of a Shape for a number of bits, or none if it has no such part.
func widthOf(width uint32) Shape {
	if width > 64 || width&(width-1) != 0 {
		return 0
	}
	return W8 * Shape(width/8)
}

// Fits reports whether t is in the set.
func (s Shape) Fits(t *typed.Type) bool {
	lanes := Scalar
	if t.IsVector() {
		lanes = VecOther
		if t.Len >= 2 && t.Len <= 4 && t.Holds&typed.HoldsSpecLength == 0 {
			lanes = LanesOf(int(t.Len))
		}
		t = t.Elem
	}
	if s&Lanes == 0 {
		s |= Scalar
	}
	switch {
	case s&lanes == 0:
		return false
	case t.IsBool():
		return s&Bool != 0
	case s&widths != 0 && s&widthOf(t.Width) == 0:
		return false
	case t.IsInt() && t.Signed:
		return s&SignedInt != 0
	case t.IsInt():
		return s&UnsignedInt != 0
	}
	return t.IsFloat() && s&Float != 0
}

// String describes the set, as in "a 32-bit float scalar or vector".
func (s Shape) String() string {
	var words []string
	if s&widths != 0 {
		prefix := func(i int) string { return strconv.Itoa(8<<i) + "-" }
		words = append(words, alternatives(s&widths/W8, prefix)+"bit")
	}
	components := s & (Bool | Number)
	names := [...]string{"Boolean", "signed integer", "unsigned integer", "float"}
	if s&Int == Int {
		components = components &^ UnsignedInt
		names[1] = "integer"
	}
	words = append(words, alternatives(components, func(i int) string { return names[i] }))
	if s&Scalar != 0 || s&Lanes == 0 {
		words = append(words, "scalar")
		if s&Vector != 0 {
			words = append(words, "or")
		}
	}
	if s&Vector != 0 {
		words = append(words, "vector")
		if s&VecOther == 0 {
			count := func(i int) string { return strconv.Itoa(i + 2) }
			words = append(words, "of", alternatives(s&Vector/Vec2, count), "components")
		}
	}
	if strings.ContainsRune("8iu", rune(words[0][0])) { // 8-bit, integer, unsigned
		return "an " + strings.Join(words, " ")
	}
	return "a " + strings.Join(words, " ")
}

// alternatives names each bit of a set, with "or" between them.
func alternatives(set Shape, name func(bit int) string) string {
	var names []string
	for ; set != 0; set &= set - 1 {
		names = append(names, name(bits.TrailingZeros32(uint32(set))))
	}
	return strings.Join(names, " or ")
}
