package ir

// This file takes a type apart. Sizes and offsets are in layout.go.

// TypeString returns t as LLVM spells it.
func (m *Module) TypeString(t Type) string { return m.info(t).text }

// Kind returns the family of t.
func (m *Module) Kind(t Type) Kind { return m.info(t).kind }

// Elem returns the element type of a vector or an array, or the result type of a function.
func (m *Module) Elem(t Type) Type { return m.info(t).elem }

// Members returns the members of a struct, or the parameters of a function or a target type.
func (m *Module) Members(t Type) []Type { return m.info(t).members }

// Member returns the type of part i of a vector, an array or a struct.
func (m *Module) Member(t Type, i int) Type {
	info := m.info(t)
	if uint(i) < uint(len(info.members)) {
		return info.members[i]
	}
	return info.elem
}

// Len counts the parts of a vector, an array or a struct.
func (m *Module) Len(t Type) uint64 {
	info := m.info(t)
	if info.kind == KindVector || info.kind == KindArray || info.kind == KindStruct {
		return info.n
	}
	return 0
}

// Lanes returns the length of a vector, and 1 for any other type.
func (m *Module) Lanes(t Type) int {
	info := m.info(t)
	if info.kind == KindVector {
		return int(info.n)
	}
	return 1
}

// Scalar returns the element type of a vector, and any other type as it is.
func (m *Module) Scalar(t Type) Type {
	info := m.info(t)
	if info.kind == KindVector {
		return info.elem
	}
	return t
}

// Bits returns the width of an integer or a float, or of each lane of a vector of them.
func (m *Module) Bits(t Type) int {
	info := m.info(m.Scalar(t))
	if info.kind == KindInt || info.kind == KindFloat {
		return int(info.n)
	}
	return 0
}

// IsFloat reports whether t is a float or a vector of floats.
func (m *Module) IsFloat(t Type) bool { return m.Kind(m.Scalar(t)) == KindFloat }

// AddressSpace returns the address space of a pointer type.
func (m *Module) AddressSpace(t Type) uint32 {
	info := m.info(m.Scalar(t))
	if info.kind == KindPointer {
		return uint32(info.n)
	}
	return 0
}

// IsPacked reports whether t is a struct that has no padding between its members.
func (m *Module) IsPacked(t Type) bool { return m.info(t).packed }

// IsVariadic reports whether t is the type of a function that takes more arguments than it names.
func (m *Module) IsVariadic(t Type) bool { return m.info(t).variadic }

// IsOpaque reports whether t is a struct that has no body.
func (m *Module) IsOpaque(t Type) bool { return m.info(t).opaque }

// TypeName returns the name of a named struct or a target type, unescaped.
func (m *Module) TypeName(t Type) string { return m.info(t).name }

// TargetNumbers returns the integer parameters of a target type. [Module.Members] has its types.
func (m *Module) TargetNumbers(t Type) []uint32 { return m.info(t).numbers }
