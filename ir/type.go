package ir

import (
	"slices"
	"strconv"
)

// A type is interned by the text that spells it, which is also what the printer needs.

// Type names a type of a module. Equal types have equal handles.
type Type uint32

// The types that every module has.
const (
	Void Type = iota + 1
	Label
	Metadata
	Half
	BFloat
	Float
	Double
	I1
	I8
	I16
	I32
	I64
	Ptr // in address space 0
)

// Kind is the family of a type.
type Kind uint8

// The kinds.
const (
	KindNone Kind = iota
	KindVoid
	KindLabel
	KindMetadata
	KindInt
	KindFloat
	KindPointer
	KindVector
	KindArray
	KindStruct
	KindFunction
	KindTarget
)

type typeInfo struct {
	text     string
	name     string // of a named struct or a target type
	members  []Type
	numbers  []uint32 // of a target type
	n        uint64   // bits, length or address space
	elem     Type     // or a function's result
	kind     Kind
	packed   bool
	variadic bool
	named    bool
	opaque   bool
}

var basicTypes = [...]typeInfo{
	Void:     {text: "void", kind: KindVoid},
	Label:    {text: "label", kind: KindLabel},
	Metadata: {text: "metadata", kind: KindMetadata},
	Half:     {text: "half", kind: KindFloat, n: 16},
	BFloat:   {text: "bfloat", kind: KindFloat, n: 16},
	Float:    {text: "float", kind: KindFloat, n: 32},
	Double:   {text: "double", kind: KindFloat, n: 64},
	I1:       {text: "i1", kind: KindInt, n: 1},
	I8:       {text: "i8", kind: KindInt, n: 8},
	I16:      {text: "i16", kind: KindInt, n: 16},
	I32:      {text: "i32", kind: KindInt, n: 32},
	I64:      {text: "i64", kind: KindInt, n: 64},
	Ptr:      {text: "ptr", kind: KindPointer},
}

func (m *Module) info(t Type) *typeInfo {
	if int(t) < len(m.types) {
		return &m.types[t]
	}
	return &basicTypes[0]
}

func (m *Module) findType(text []byte) Type {
	m.key = text
	return m.typeByText.find(m.hasher.ofBytes(text), func(t Type) bool { return m.types[t].text == string(text) })
}

// internType returns the type that text spells.
func (m *Module) internType(text []byte, info typeInfo, members []Type) Type {
	t := m.findType(text)
	if t == 0 {
		t = Type(len(m.types))
		info.text, info.members = string(text), slices.Clone(members)
		m.types = append(m.types, info)
		m.typeByText.add(m.hasher.ofBytes(text), t)
	}
	return t
}

func (m *Module) appendTypes(text []byte, types []Type) []byte {
	for i, t := range types {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, m.types[t].text...)
	}
	return text
}

func (m *Module) appendStruct(text []byte, packed bool, members []Type) []byte {
	open, end := structBrackets(packed)
	return append(m.appendTypes(append(text, open...), members), end...)
}

func structBrackets(packed bool) (open, end string) {
	if packed {
		return "<{ ", " }>"
	}
	return "{ ", " }"
}

// IntType returns the integer type of a width, which LLVM limits to 1<<23.
func (m *Module) IntType(bits int) Type {
	for t := I64; t >= I1; t-- {
		if basicTypes[t].n == uint64(bits) {
			return t
		}
	}
	text := strconv.AppendInt(append(m.key[:0], 'i'), int64(bits), 10)
	return m.internType(text, typeInfo{kind: KindInt, n: uint64(bits)}, nil)
}

// PointerType returns the pointer type of an address space.
func (m *Module) PointerType(space uint32) Type {
	if space == 0 {
		return Ptr
	}
	text := strconv.AppendUint(append(m.key[:0], "ptr addrspace("...), uint64(space), 10)
	return m.internType(append(text, ')'), typeInfo{kind: KindPointer, n: uint64(space)}, nil)
}

// VectorType returns the type of n lanes of elem.
func (m *Module) VectorType(elem Type, n int) Type {
	return m.sequence(KindVector, elem, uint64(n), '<', '>')
}

// ArrayType returns the type of n elements of elem.
func (m *Module) ArrayType(elem Type, n uint64) Type { return m.sequence(KindArray, elem, n, '[', ']') }

func (m *Module) sequence(kind Kind, elem Type, n uint64, open, end byte) Type {
	latest := &m.sequences[(uint64(elem)*5+n)%uint64(len(m.sequences))]
	known := &m.types[*latest]
	if known.kind == kind && known.elem == elem && known.n == n {
		return *latest
	}
	text := append(strconv.AppendUint(append(m.key[:0], open), n, 10), " x "...)
	text = append(text, m.types[elem].text...)
	*latest = m.internType(append(text, end), typeInfo{kind: kind, elem: elem, n: n}, nil)
	return *latest
}

// StructType returns a literal struct type.
func (m *Module) StructType(members ...Type) Type {
	info := typeInfo{kind: KindStruct, n: uint64(len(members))}
	return m.internType(m.appendStruct(m.key[:0], false, members), info, members)
}

// PackedStructType returns a literal struct type that has no padding between its members.
func (m *Module) PackedStructType(members ...Type) Type {
	info := typeInfo{kind: KindStruct, n: uint64(len(members)), packed: true}
	return m.internType(m.appendStruct(m.key[:0], true, members), info, members)
}

// NamedStructType returns a new struct type. A number is added to a name that is taken.
func (m *Module) NamedStructType(name string, packed bool, members ...Type) Type {
	if name == "" {
		name = "struct"
	}
	name = m.unique(withoutNUL(name), func(name string) bool {
		return m.findType(appendName(append(m.key[:0], '%'), name, 0)) != 0
	})
	info := typeInfo{kind: KindStruct, n: uint64(len(members)), packed: packed, named: true, name: name}
	return m.internType(appendName(append(m.key[:0], '%'), name, 0), info, members)
}

// OpaqueType returns a new struct type that has no body.
func (m *Module) OpaqueType(name string) Type {
	t := m.NamedStructType(name, false)
	m.types[t].opaque = true
	return t
}

// FunctionType returns the type of a function.
func (m *Module) FunctionType(result Type, params ...Type) Type {
	text := m.appendTypes(append(append(m.key[:0], m.types[result].text...), " ("...), params)
	return m.internType(append(text, ')'), typeInfo{kind: KindFunction, elem: result, n: uint64(len(params))}, params)
}

// VariadicType returns the type of a function that takes more arguments after params.
func (m *Module) VariadicType(result Type, params ...Type) Type {
	text := m.appendTypes(append(append(m.key[:0], m.types[result].text...), " ("...), params)
	if len(params) > 0 {
		text = append(text, ", "...)
	}
	info := typeInfo{kind: KindFunction, elem: result, n: uint64(len(params)), variadic: true}
	return m.internType(append(text, "...)"...), info, params)
}

// TargetType returns a target extension type, such as target("spirv.Pipe", 0).
func (m *Module) TargetType(name string, types []Type, numbers ...uint32) Type {
	text := appendQuoted(append(m.key[:0], "target("...), name)
	if len(types) > 0 {
		text = m.appendTypes(append(text, ", "...), types)
	}
	for _, n := range numbers {
		text = strconv.AppendUint(append(text, ", "...), uint64(n), 10)
	}
	info := typeInfo{kind: KindTarget, name: name, numbers: slices.Clone(numbers)}
	return m.internType(append(text, ')'), info, types)
}

// WithScalar returns the type that has the lanes of t, each of type scalar.
func (m *Module) WithScalar(t, scalar Type) Type {
	if m.Kind(t) == KindVector {
		return m.VectorType(scalar, m.Lanes(t))
	}
	return scalar
}
