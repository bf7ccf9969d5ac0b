// Package typed is the model that rules and lowering share: a module's types, constants,
// variables, values, blocks and entry points.
//
// Reset indexes what may be referred to before it is defined: decorations, names, functions,
// blocks and entry points. Define then makes one instruction at a time into a typed value.
// Every accessor is total. For an id of the wrong kind it returns a value that is nothing
// (a Type whose Op is OpNone, a Constant whose Form is NoConstant), so that code about an
// invalid module needs no guards. Only accessors of functions and blocks return nil.
package typed

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

type (
	// Inst is one instruction.
	Inst = spirv.Inst
	// ID names a result.
	ID = spirv.ID
)

// Module is a module's typed model. It is not safe for concurrent use, but see View.
type Module struct {
	*spirv.Module
	Capabilities spirv.Capabilities // declared, and implied
	Extensions   []string           // declared, sorted
	Addressing   spirv.AddressingModel
	MemoryModel  spirv.MemoryModel
	EntryPoints  []EntryPoint
	Functions    []Function
	Variables    []*Inst  // at module scope, in order
	Spellings    []string // by id number: the names in assembly text, where that was the input
	// Exceeded names the first of our own limits that the module passes. The model is then incomplete.
	Exceeded error
	// SpecError tells of the first override that does not fit its constant's type.
	SpecError error
	// Misfit is the first instruction that is valid only with other values of specialisation constants.
	Misfit Misfit

	values      []Value // by id
	types       []Type  // never grows past its capacity, so pointers into it last; 0 is no type
	numTypes    int     // how long types will be. Its capacity may be that of a larger module, which came before.
	constants   []Constant
	blocks      []Block
	params      []ID     // those of all the functions
	blockOf     []uint32 // by instruction: 1 + the index of its block
	edges       edgeBuilder
	marks       []uint32 // room for Globals
	decorations decorationIndex
	names       []uint32 // by id: 1 + the index of its first OpName
	memberNames map[[2]uint32]*Inst
	users       userIndex
	overrides   map[uint32]string
	continued   ID // the struct or composite that a Continued instruction extends
	sizeBuiltIn ID // the constant decorated WorkgroupSize
	foldedParts uint64
	haveGlobals bool
}

// Reset indexes a module, and reuses the memory that m already has. Overrides are the values of specialisation
// constants, by SpecId.
func (m *Module) Reset(source *spirv.Module, overrides map[uint32]string) {
	*m = Module{
		Module: source, overrides: overrides,
		values:  spirv.Zeroed(m.values, source.NumIDs()),
		names:   spirv.Zeroed(m.names, source.NumIDs()),
		blockOf: spirv.Zeroed(m.blockOf, len(source.Insts)),

		Functions: m.Functions[:0],
		Variables: m.Variables[:0],
		types:     m.types[:0],
		constants: m.constants[:0],
		blocks:    m.blocks[:0],
		params:    m.params[:0],
		edges:     m.edges,
		marks:     m.marks,
		decorations: decorationIndex{
			all: m.decorations.all[:0], start: m.decorations.start[:0], unsorted: m.decorations.unsorted[:0],
		},
	}
	// Each array is given all the room that it needs, so that none of them moves and pointers into them last.
	types, constants := m.Declarations()
	constants += m.Count(spirv.OpUndef)
	m.numTypes = 1 + types
	m.types = append(slices.Grow(m.types, m.numTypes), Type{})
	m.types[0].Elem, m.types[0].none = &m.types[0], &m.types[0]
	m.constants = append(slices.Grow(m.constants, constants+1), Constant{Type: &m.types[0]})

	entries, modes, preamble := m.readPreamble()
	m.indexDecorations(preamble, m.countOf(annotationOps[:]))
	m.indexFunctions()
	m.indexEntryPoints(entries, modes)
}

var annotationOps = [...]spirv.Op{
	spirv.OpDecorate, spirv.OpDecorateId, spirv.OpDecorateString, spirv.OpGroupDecorate, spirv.OpGroupMemberDecorate,
	spirv.OpMemberDecorate, spirv.OpMemberDecorateString, spirv.OpMemberDecorateIdEXT,
}

// preambleOps are the other opcodes that readPreamble looks for.
var preambleOps = [...]spirv.Op{
	spirv.OpCapability, spirv.OpConditionalCapabilityINTEL, spirv.OpExtension, spirv.OpConditionalExtensionINTEL,
	spirv.OpMemoryModel, spirv.OpEntryPoint, spirv.OpConditionalEntryPointINTEL, spirv.OpExecutionMode,
	spirv.OpExecutionModeId, spirv.OpName,
}

func (m *Module) countOf(ops []spirv.Op) (count int) {
	for _, op := range ops {
		count += m.Count(op)
	}
	return count
}

// readPreamble takes in what a module says of itself. It reads as far as the last such instruction or annotation,
// however far out of place that is, and returns what it has read.
func (m *Module) readPreamble() (entries, modes []*Inst, read []Inst) {
	i := 0
	for left := m.countOf(annotationOps[:]) + m.countOf(preambleOps[:]); left > 0; i++ {
		in := &m.Insts[i]
		switch in.Op {
		case spirv.OpCapability:
			m.Capabilities.Add(spirv.Capability(in.Word(0)))
		case spirv.OpConditionalCapabilityINTEL:
			m.Capabilities.Add(spirv.Capability(in.Word(1)))
		case spirv.OpExtension, spirv.OpConditionalExtensionINTEL:
			name, _ := in.Text(len(in.Op.Def().Operands) - 1)
			m.Extensions = append(m.Extensions, name)
		case spirv.OpMemoryModel:
			m.Addressing, m.MemoryModel = spirv.AddressingModel(in.Word(0)), spirv.MemoryModel(in.Word(1))
		case spirv.OpEntryPoint, spirv.OpConditionalEntryPointINTEL:
			entries = append(entries, in)
		case spirv.OpExecutionMode, spirv.OpExecutionModeId:
			modes = append(modes, in)
		case spirv.OpName:
			if m.names[in.Arg(0)] == 0 {
				m.names[in.Arg(0)] = in.Index + 1
			}
		default:
			if !slices.Contains(annotationOps[:], in.Op) {
				continue
			}
		}
		left--
	}
	slices.Sort(m.Extensions)
	return entries, modes, m.Insts[:i]
}

// View returns a model for another core to read, while nothing is being defined. It shares all that is known,
// and keeps to itself what is found on demand. Only Globals and Type.Locations remain for one core at a time.
func (m *Module) View() *Module {
	view := *m
	return &view
}

// Has reports whether the module declares a capability, or one that implies it.
func (m *Module) Has(c spirv.Capability) bool { return m.Capabilities.Has(c) }

// HasExtension reports whether the module declares an extension.
func (m *Module) HasExtension(name string) bool {
	_, found := slices.BinarySearch(m.Extensions, name)
	return found
}

// HasName reports whether an OpName names id.
func (m *Module) HasName(id ID) bool { return int(id) < len(m.names) && m.names[id] != 0 }

// Name returns the text of id's first OpName, or "".
func (m *Module) Name(id ID) string {
	if !m.HasName(id) {
		return ""
	}
	name, _ := m.Insts[m.names[id]-1].Text(1)
	return name
}

// MemberName returns the text of a member's OpMemberName, or "".
func (m *Module) MemberName(structure ID, member int) string {
	if m.memberNames == nil {
		m.memberNames = make(map[[2]uint32]*Inst, m.Count(spirv.OpMemberName))
		for in := range m.WithOp(spirv.OpMemberName) {
			key := [2]uint32{in.Word(0), in.Word(1)}
			m.memberNames[key] = cmp.Or(m.memberNames[key], in)
		}
	}
	in := m.memberNames[[2]uint32{uint32(structure), uint32(member)}]
	if in == nil {
		return ""
	}
	name, _ := in.Text(2)
	return name
}

// String returns the text of an OpString, or "" for any other id.
func (m *Module) String(id ID) string {
	def := m.Def(id)
	if def.Op != spirv.OpString {
		return ""
	}
	text, _ := def.Text(0)
	return text
}
