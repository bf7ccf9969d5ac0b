// Package ir is a compact model of LLVM IR, with a builder and a printer.
// The text that it prints is read by LLVM 19 to 22.
//
// A [Module] owns everything, and names it by integer handles: [Type], [Value] and [Meta].
// As in LLVM, constants, globals, functions, parameters, blocks and instructions are all
// values, told apart by [Module.Op]. The zero handle means "none".
//
// To read a module, range over [Module.Functions], [Module.Blocks] and [Module.Instructions].
// The reading methods never panic: a handle of the wrong kind gives a zero result. They do not
// change the module, so they may run concurrently. The slices that they return are the
// module's own, and must not be changed.
//
//   - Values: [Module.Op], [Module.TypeOf], [Module.Operands], [Module.Name], [Module.Callee], [Module.IntValue].
//   - Types: [Module.Kind], [Module.Elem], [Module.Members], [Module.Bits], [Module.TypeString].
//   - Metadata: [Module.Attachment], [Module.NamedMeta], [Module.MetaFields], [Module.MetaText], [Module.MetaConstant].
//   - Text: [Module.WriteTo], [Module.String].
//
// To make or extend a module, use a [Builder]. The Module's own methods make what has no place in
// a function: types, constants, globals and metadata. Both trust their caller: LLVM's verifier is
// what finds an ill-typed instruction.
package ir

import (
	"iter"
	"slices"
	"strconv"
)

// Module is a unit of LLVM IR. Make one with [NewModule].
type Module struct {
	Triple, DataLayout string // as LLVM spells them; empty ones are not printed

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
	suffixes     map[string]int // the last number that made a name unique
	key          []byte         // room to spell a name or a type
}

// Value names a constant, global, function, parameter, block or instruction of a module.
type Value uint32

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

type block struct{ function, first, beforeLast, last Value }

// NewModule returns an empty module.
func NewModule() *Module {
	m := &Module{
		values:   make([]value, 1),
		extras:   make([]extra, 1, 8),
		metas:    make([]meta, 1, 64),
		strings:  make([]string, 1, 32),
		scopes:   make([]string, 1),
		hasher:   newHasher(),
		suffixes: map[string]int{},
	}
	m.types = append(make([]typeInfo, 0, 32), basicTypes[:]...)
	return m
}

// Grow makes room for n more values, to spare the copying as a large module is built.
func (m *Module) Grow(n int) {
	m.values = slices.Grow(m.values, max(n, 0))
	m.operands = slices.Grow(m.operands, 2*max(n, 0))
}

func (m *Module) add(v value, operands ...Value) Value {
	v.first, v.n = uint32(len(m.operands)), uint32(len(operands))
	m.operands = append(m.operands, operands...)
	m.values = append(m.values, v)
	return Value(len(m.values) - 1)
}

// noValue is what a stray handle reads. Nothing writes to it.
var noValue value

func (m *Module) at(v Value) *value {
	if int(v) < len(m.values) {
		return &m.values[v]
	}
	return &noValue
}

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

func (m *Module) extraOf(v Value) *extra {
	if m.values[v].extra == 0 {
		m.values[v].extra = uint32(len(m.extras))
		m.extras = append(m.extras, extra{})
	}
	return &m.extras[m.values[v].extra]
}

// NumValues bounds the module's values: a slice of this length can be indexed by any of them.
func (m *Module) NumValues() int { return len(m.values) }

// Op returns what v is.
func (m *Module) Op(v Value) Op { return m.at(v).op }

// TypeOf returns the type of v. That of a global or a function is a pointer: see [Module.ValueType].
func (m *Module) TypeOf(v Value) Type { return m.at(v).typ }

// ValueType returns the type of what a global or an alloca holds, the source element type of
// a getelementptr, or the function type of a function or a call.
func (m *Module) ValueType(v Value) Type {
	switch x := m.at(v); x.op {
	case OpGlobal, OpFunction:
		return m.symbols[x.aux].content
	case OpAlloca, OpGetElementPtr, OpCall:
		return Type(x.aux)
	}
	return 0
}

// Operands returns the operands of v, in the order of LLVM's text. A call's first is its callee,
// a phi's alternate value and block, a function's are its parameters, and a global's is its initializer.
func (m *Module) Operands(v Value) []Value {
	x := m.at(v)
	return m.operands[x.first : x.first+x.n : x.first+x.n]
}

// SetOperands replaces the operands of an instruction, or the initializer of a global.
func (m *Module) SetOperands(v Value, operands ...Value) {
	x := &m.values[v]
	if len(operands) > int(x.n) {
		x.first = uint32(len(m.operands))
		m.operands = append(m.operands, operands...)
	} else {
		copy(m.operands[x.first:], operands)
	}
	x.n = uint32(len(operands))
}

// Name returns the name of v, unescaped. Those of globals and functions are unique;
// the others are made so as they are printed.
func (m *Module) Name(v Value) string {
	if name := m.at(v).name; name != 0 {
		return m.strings[name]
	}
	return ""
}

// maxLocalName is well below the 1024 bytes at which LLVM refuses a local name.
const maxLocalName = 200

// SetName names a parameter, a block or an instruction. It leaves other values as they are.
func (m *Module) SetName(v Value, name string) {
	if x := m.at(v); x.op != OpNone && !x.constant {
		x.name = m.intern(withoutNUL(name[:min(len(name), maxLocalName)]))
	}
}

// Flags returns the flags of an instruction.
func (m *Module) Flags(v Value) Flags { return m.at(v).flags }

// AddFlags adds flags to an instruction, and ignores those that its operation cannot have.
func (m *Module) AddFlags(v Value, flags Flags) {
	x := m.at(v)
	if x.op == OpNone || x.constant {
		return
	}
	allowed := ops[x.op].flags
	if (x.op == OpCall || x.op == OpPhi || x.op == OpSelect) && !m.IsFloat(x.typ) {
		allowed = 0
	}
	x.flags |= flags & allowed
}

// Align returns the alignment in bytes of a global, an alloca or a memory access, or 0.
func (m *Module) Align(v Value) uint64 { return 1 << m.at(v).align >> 1 }

// Predicate returns the predicate of a comparison.
func (m *Module) Predicate(v Value) Predicate {
	if x := m.at(v); x.op == OpICmp || x.op == OpFCmp {
		return Predicate(x.sub)
	}
	return 0
}

// Functions yields the functions, declared and defined, in the order they were made.
func (m *Module) Functions() iter.Seq[Value] { return m.symbolsOf(OpFunction) }

// Globals yields the global variables, in the order they were made.
func (m *Module) Globals() iter.Seq[Value] { return m.symbolsOf(OpGlobal) }

func (m *Module) symbolsOf(op Op) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; i < len(m.symbols); i++ {
			if v := m.symbols[i].value; m.values[v].op == op && !yield(v) {
				return
			}
		}
	}
}

// Blocks yields the blocks of a function, its entry first. A declaration has none.
func (m *Module) Blocks(function Value) iter.Seq[Value] { return m.list(m.Entry(function)) }

// Entry returns the first block of a function, or 0 for a declaration.
func (m *Module) Entry(function Value) Value {
	if x := m.at(function); x.op == OpFunction {
		return m.symbols[x.aux].first
	}
	return 0
}

// Instructions yields the instructions of a block.
func (m *Module) Instructions(block Value) iter.Seq[Value] { return m.list(m.blockOf(block).first) }

// Terminator returns the instruction that ends a block, or 0 while it is open.
// The operands of it that are blocks are the successors.
func (m *Module) Terminator(block Value) Value {
	if last := m.blockOf(block).last; m.Op(last).IsTerminator() {
		return last
	}
	return 0
}

func (m *Module) blockOf(v Value) block {
	if x := m.at(v); x.op == OpBlock {
		return m.blocks[x.aux]
	}
	return block{}
}

func (m *Module) list(first Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := first; v != 0 && yield(v); {
			v = m.values[v].next
		}
	}
}
