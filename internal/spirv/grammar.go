// Package spirv knows SPIR-V's encoding: the grammar's tables, the binary reader,
// the assembler and the disassembler. It judges nothing that the grammar does not state.
package spirv

//go:generate go run ./gen

import (
	"slices"
	"strconv"
	"strings"
)

// Version is a SPIR-V version, as the module's header holds it.
type Version uint32

// The published versions.
const (
	V1_0 Version = 0x10000 + iota<<8
	V1_1
	V1_2
	V1_3
	V1_4
	V1_5
	V1_6

	Latest = V1_6
	// NoVersion marks what only an extension provides.
	NoVersion Version = 1<<32 - 1
)

func (v Version) String() string {
	return strconv.Itoa(int(v>>16&0xff)) + "." + strconv.Itoa(int(v>>8&0xff))
}

// Definition is the grammar's entry for an instruction, an extended instruction or an enumerant.
type Definition struct {
	Name         string
	Aliases      []string
	Operands     []Operand    // after the result type and id; for an enumerant, its parameters
	Capabilities []Capability // any one enables it; for a capability, those that it implies
	Extensions   []string     // any one provides it before Since
	Value        uint32
	Since, Until Version // zero where there is no such bound
	Class        Class
	HasType      bool
	HasResult    bool
}

// Operand describes one operand of a Definition.
type Operand struct {
	Kind  Kind
	Count Count
	Name  string
}

// label names the operand in a fault.
func (op *Operand) label() string {
	switch {
	case op.Name != "":
		return op.Name
	case op.Kind == KindIdRef:
		return "next"
	}
	return op.Kind.String()
}

// Count says how often an operand occurs.
type Count uint8

// The grammar's quantifiers.
const (
	One Count = iota
	Optional
	Many
)

func find(sorted []Definition, value uint32) *Definition {
	if int(value) < len(sorted) && sorted[value].Value == value {
		return &sorted[value]
	}
	low, high := 0, len(sorted)
	for low < high {
		mid := (low + high) / 2
		if sorted[mid].Value < value {
			low = mid + 1
		} else {
			high = mid
		}
	}
	if low < len(sorted) && sorted[low].Value == value {
		return &sorted[low]
	}
	return nil
}

// Op is a dense index for an opcode, so that tables by opcode are small arrays.
type Op uint16

// Class is the section of the specification that defines an instruction.
type Class uint8

// OpByCode returns the Op of an encoded opcode, or OpNone.
func OpByCode(code uint32) Op {
	if code < uint32(len(opByCode)) {
		return opByCode[code]
	}
	return OpNone
}

// idShape is the range of operand counts, with the result and its type, at which an instruction holds only plain ids.
type idShape struct{ least, beyond uint16 }

type namedOp struct {
	name string
	op   Op
}

// OpByName returns the Op that has a name or alias such as "OpLoad", or OpNone.
func OpByName(name string) Op {
	i, found := slices.BinarySearchFunc(opsByName[:], name, func(row namedOp, name string) int {
		return strings.Compare(row.name, name)
	})
	if !found {
		return OpNone
	}
	return opsByName[i].op
}

// Def returns the opcode's entry in the grammar.
func (op Op) Def() *Definition { return &ops[op] }

func (op Op) String() string { return ops[op].Name }

// Kind is the kind of an operand's word.
type Kind uint8

// The kinds that the grammar does not name.
const (
	KindNone      Kind = iota // an instruction's first word, or a word that fits no operand
	KindContinued             // a later word of a string or a wide number
)

// Category groups the kinds that are encoded alike.
type Category uint8

// The grammar's categories.
const (
	CategoryLiteral Category = iota
	CategoryId               //nolint:revive // the grammar's spelling
	CategoryValueEnum
	CategoryBitEnum
	CategoryComposite
)

type kindInfo struct {
	name       string
	category   Category
	enumerants []Definition
}

func (k Kind) String() string { return kinds[k].name }

// Category returns how operands of the kind are encoded.
func (k Kind) Category() Category { return kinds[k].category }

// IsID reports whether the word is an operand that refers to an id.
func (k Kind) IsID() bool { return k >= KindIdMemorySemantics && k <= KindIdRef }

// Enumerants returns the values of an enumeration, in order.
func (k Kind) Enumerants() []Definition { return kinds[k].enumerants }

// Enumerant returns the entry for a value, or for one bit of a mask; nil if there is none.
func (k Kind) Enumerant(value uint32) *Definition { return find(kinds[k].enumerants, value) }

// Format spells a value of an enumeration as assembly does.
func (k Kind) Format(value uint32) string {
	if e := k.Enumerant(value); e != nil {
		return e.Name
	}
	if k.Category() != CategoryBitEnum || value&(value-1) == 0 {
		return strconv.FormatUint(uint64(value), 10)
	}
	var names []string
	for rest := value; rest != 0; rest &= rest - 1 {
		names = append(names, k.Format(rest&-rest))
	}
	return strings.Join(names, "|")
}

// Capabilities is a set of capabilities.
type Capabilities [8192 / 64]uint64

// Has reports whether c is in the set.
func (s *Capabilities) Has(c Capability) bool {
	return int(c/64) < len(s) && s[c/64]&(1<<(c%64)) != 0
}

// HasAny reports whether one of list is in the set.
func (s *Capabilities) HasAny(list []Capability) bool { return slices.ContainsFunc(list, s.Has) }

// Add puts c in the set, with all that it implies.
func (s *Capabilities) Add(c Capability) {
	def := KindCapability.Enumerant(uint32(c))
	if def == nil || s.Has(c) {
		return
	}
	s[c/64] |= 1 << (c % 64)
	for _, implied := range def.Capabilities {
		s.Add(implied)
	}
}
