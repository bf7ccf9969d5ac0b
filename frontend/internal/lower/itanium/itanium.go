// Package itanium mangles function names as the Itanium C++ ABI does, for the types that OpenCL has.
//
// A type that has been spelt before, whole or as the inside of another, is replaced by its number: S_, S0_, S1_.
package itanium

import (
	"slices"
	"strconv"
	"strings"
)

// Type is a parameter's type, as the codes of its layers from the outside in.
type Type []string

// Builtin returns a type that has a code of its own, such as "f" for float.
func Builtin(code string) Type { return Type{code} }

// Class returns the struct type of a name.
func Class(name string) Type { return Type{withLength(name)} }

// Block returns the type of OpenCL's block that takes and returns nothing.
func Block() Type { return Type{"U13block_pointer", "FvvE"} }

// Vector returns the type of n lanes of t.
func Vector(t Type, n uint64) Type { return wrap("Dv"+strconv.FormatUint(n, 10)+"_", t) }

// Array returns the type of n elements of t.
func Array(t Type, n uint64) Type { return wrap("A"+strconv.FormatUint(n, 10)+"_", t) }

// Pointer returns the type of a pointer to t.
func Pointer(t Type, addressSpace uint32) Type { return pointer(t, spaceQualifier(addressSpace)) }

// PointerToConstant returns the type of a pointer to const t.
func PointerToConstant(t Type, addressSpace uint32) Type {
	return pointer(t, spaceQualifier(addressSpace)+"K")
}

func spaceQualifier(addressSpace uint32) string {
	if addressSpace == 0 {
		return ""
	}
	return "U" + withLength("AS"+strconv.FormatUint(uint64(addressSpace), 10))
}

func pointer(t Type, qualifiers string) Type {
	if qualifiers != "" {
		t = wrap(qualifiers, t)
	}
	return wrap("P", t)
}

func withLength(name string) string { return strconv.Itoa(len(name)) + name }

func wrap(layer string, t Type) Type { return append(Type{layer}, t...) }

// isBuiltin reports whether t is spelt in full however often it occurs. A class starts with a digit,
// and a function with F.
func (t Type) isBuiltin() bool { return len(t) == 1 && t[0][0] > '9' && t[0][0] != 'F' }

// Mangle returns the symbol of a function.
func Mangle(name string, params ...Type) string {
	const usualBytes = 128
	m := mangler{symbol: make([]byte, 0, usualBytes)}
	m.write("_Z")
	m.write(withLength(name))
	if len(params) == 0 {
		m.write("v")
	}
	for _, t := range params {
		m.spell(t)
	}
	return string(m.symbol)
}

type mangler struct {
	symbol []byte
	seen   []Type // in the order in which they ended
}

func (m *mangler) write(text string) { m.symbol = append(m.symbol, text...) }

func (m *mangler) spell(t Type) {
	earlier := slices.IndexFunc(m.seen, func(seen Type) bool { return slices.Equal(seen, t) })
	if earlier >= 0 {
		m.write(substitution(earlier))
		return
	}
	m.write(t[0])
	if len(t) > 1 {
		m.spell(t[1:])
	}
	if !t.isBuiltin() {
		m.seen = append(m.seen, t)
	}
}

func substitution(i int) string {
	if i == 0 {
		return "S_"
	}
	return "S" + strings.ToUpper(strconv.FormatInt(int64(i-1), 36)) + "_"
}
