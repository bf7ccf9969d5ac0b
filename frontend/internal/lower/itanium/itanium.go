// Package itanium mangles function names as the Itanium C++ ABI does, for the types that OpenCL has.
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
func Class(name string) Type { return Type{strconv.Itoa(len(name)) + name} }

// Block returns the type of OpenCL's block that takes and returns nothing.
func Block() Type { return Type{"U13block_pointer", "FvvE"} }

// Vector returns the type of n lanes of t.
func Vector(t Type, n uint64) Type { return wrap("Dv"+strconv.FormatUint(n, 10)+"_", t) }

// Array returns the type of n elements of t.
func Array(t Type, n uint64) Type { return wrap("A"+strconv.FormatUint(n, 10)+"_", t) }

// Pointer returns the type of a pointer to t.
func Pointer(t Type, addressSpace uint32, toConstant bool) Type {
	var qualifiers string
	if addressSpace != 0 {
		qualifiers = "U" + Class("AS" + strconv.FormatUint(uint64(addressSpace), 10))[0]
	}
	if toConstant {
		qualifiers += "K"
	}
	if qualifiers != "" {
		t = wrap(qualifiers, t)
	}
	return wrap("P", t)
}

func wrap(layer string, t Type) Type { return append(Type{layer}, t...) }

// isBuiltin reports whether t is spelt in full however often it occurs.
func (t Type) isBuiltin() bool { return len(t) == 1 && t[0][0] > '9' && t[0][0] != 'F' }

// Mangle returns the symbol of a function.
func Mangle(name string, params ...Type) string {
	var symbol strings.Builder
	symbol.WriteString("_Z" + Class(name)[0])
	if len(params) == 0 {
		symbol.WriteByte('v')
	}
	var seen []Type // in the order in which they ended
	for _, t := range params {
		spelt := 0
		for ; spelt < len(t); spelt++ {
			if i := slices.IndexFunc(seen, func(earlier Type) bool { return slices.Equal(earlier, t[spelt:]) }); i >= 0 {
				symbol.WriteString(substitution(i))
				break
			}
			symbol.WriteString(t[spelt])
		}
		for layer := spelt - 1; layer >= 0; layer-- {
			if !t[layer:].isBuiltin() {
				seen = append(seen, t[layer:])
			}
		}
	}
	return symbol.String()
}

func substitution(i int) string {
	if i == 0 {
		return "S_"
	}
	return "S" + strings.ToUpper(strconv.FormatInt(int64(i-1), 36)) + "_"
}
