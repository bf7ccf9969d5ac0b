package ir

import (
	"slices"
	"strconv"
)

// A module is a few slices of flat structs, and a handle is an index into one of them. Nothing is ever freed or moved,
// so a handle stays good for as long as the module does.

// Module is a unit of LLVM IR. Make one with [NewModule].
type Module struct {
	Triple, DataLayout string // as LLVM spells them; empty ones are not printed
	// Cores is the most cores that print a large module. Zero means all, and 1 starts no goroutine.
	Cores int

	types    []typeInfo
	values   []value
	operands []Value
	bits     []uint64
	blocks   []block
	symbols  []symbol
	extras   []extra
	metas    []meta
	fields   []field
	named    []namedMeta
	strings  []string
	scopes   []string // synchronisation scopes; the first is the system's

	hasher       hasher
	typeByText   index[Type]
	scalars      index[Value]
	composites   index[Value]
	metaIndex    index[Meta]
	stringIndex  index[uint32]
	symbolByName index[Value]
	// What is asked for most is found again without a hash.
	smallInts [2][32]Value   // i32 and i64, from 0
	sequences [32]Type       // the latest vector or array for some of the bits of its element and length
	suffixes  map[string]int // the last number that made a name unique
	key       []byte         // room to spell a name or a type
}

// Value names a constant, global, function, parameter, block or instruction of a module.
type Value uint32

// value is one struct for every kind of value, so that a module has one slice of them, with no pointers in it.
type value struct {
	op       Op
	sub      uint8 // a Predicate, an RMW or a Convention
	flags    Flags
	constant bool
	align    uint8 // 1 + its logarithm, or 0
	orders   uint8 // the Ordering, and above it that of a failed exchange
	scope    uint8
	typ      Type
	first, n uint32 // in Module.operands
	aux      uint32 // by op: a Type, or an index in bits, strings, blocks or symbols
	next     Value  // in its block or function
	name     uint32 // in Module.strings
	extra    uint32 // in Module.extras
	location Meta
}

// extra holds what few values have.
type extra struct {
	attributes  string
	arguments   []string // the attributes of a call's arguments
	attachments []attachment
}

// usualTypes is enough room for the types of a usual shader.
const usualTypes = 32

// NewModule returns an empty module.
func NewModule() *Module {
	m := &Module{
		values:   make([]value, 1),
		extras:   make([]extra, 1, 8),
		metas:    make([]meta, 1, 64),
		fields:   make([]field, 0, 96),
		named:    make([]namedMeta, 0, 8),
		symbols:  make([]symbol, 0, 8),
		bits:     make([]uint64, 0, 32),
		strings:  make([]string, 1, 32),
		scopes:   make([]string, 1),
		hasher:   newHasher(),
		suffixes: map[string]int{},
	}
	m.types = append(make([]typeInfo, 0, usualTypes), basicTypes[:]...)
	return m
}

// Reset makes the module empty, and keeps its memory for the next that is built. No earlier handle stays good.
func (m *Module) Reset() {
	clear(m.suffixes)
	*m = Module{
		types:  append(m.types[:0], basicTypes[:]...),
		values: m.values[:1], extras: m.extras[:1], metas: m.metas[:1], strings: m.strings[:1], scopes: m.scopes[:1],
		operands: m.operands[:0], bits: m.bits[:0], blocks: m.blocks[:0], symbols: m.symbols[:0],
		fields: m.fields[:0], named: m.named[:0],

		hasher: m.hasher, suffixes: m.suffixes, key: m.key,
		typeByText: m.typeByText.emptied(), scalars: m.scalars.emptied(), composites: m.composites.emptied(),
		metaIndex: m.metaIndex.emptied(), stringIndex: m.stringIndex.emptied(), symbolByName: m.symbolByName.emptied(),
	}
	m.values[0], m.extras[0], m.metas[0] = value{}, extra{}, meta{}
}

// Grow makes room for n more values, to spare the copying as a large module is built.
func (m *Module) Grow(n int) {
	m.values = slices.Grow(m.values, max(n, 0))
	m.operands = slices.Grow(m.operands, 2*max(n, 0))
	// The shares are those of compiled code.
	m.blocks = slices.Grow(m.blocks, max(n, 0)/16)
	m.extras = slices.Grow(m.extras, max(n, 0)/32)
	m.symbols = slices.Grow(m.symbols, max(n, 0)/48)
	m.strings = slices.Grow(m.strings, max(n, 0)/48)
}

func (m *Module) add(v value, operands ...Value) Value {
	v.first, v.n = uint32(len(m.operands)), uint32(len(operands))
	m.operands = append(m.operands, operands...)
	m.values = append(m.values, v)
	return Value(len(m.values) - 1)
}

// addOperands adds operands to the value that was made last.
func (m *Module) addOperands(v Value, operands ...Value) Value {
	m.operands = append(m.operands, operands...)
	m.values[v].n += uint32(len(operands))
	return v
}

// noValue is what a stray handle reads. Nothing writes to it.
var noValue value

// at is how a reader gets at a value, since it takes any handle.
func (m *Module) at(v Value) *value {
	if int(v) < len(m.values) {
		return &m.values[v]
	}
	return &noValue
}

// intern returns a string's index in Module.strings. That of the empty string is 0.
func (m *Module) intern(s string) uint32 {
	if s == "" {
		return 0
	}
	h := m.hasher.ofString(s)
	i := m.stringIndex.find(h, func(i uint32) bool { return m.strings[i] == s })
	if i == 0 {
		i = uint32(len(m.strings))
		m.strings = append(m.strings, s)
		m.stringIndex.add(h, i)
	}
	return i
}

// unique returns name, with a number after it if that is taken.
func (m *Module) unique(name string, taken func(string) bool) string {
	candidate := name
	for taken(candidate) {
		m.suffixes[name]++
		candidate = name + "." + strconv.Itoa(m.suffixes[name])
	}
	return candidate
}

// extraOf returns a value's extra, which it makes on first use.
func (m *Module) extraOf(v Value) *extra {
	if m.values[v].extra == 0 {
		m.values[v].extra = uint32(len(m.extras))
		m.extras = append(m.extras, extra{})
	}
	return &m.extras[m.values[v].extra]
}

// NumValues bounds the module's values: a slice of this length can be indexed by any of them.
func (m *Module) NumValues() int { return len(m.values) }
