// Package dwarf turns OpLine and the debug instruction sets into LLVM's DI metadata.
//
// Unlike the rest of the lowering it trusts no check, because faulty debug information only
// warns: whatever LLVM would refuse is left out here. docs/debug-info.md describes the result.
package dwarf

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Code answers for the rest of the lowering. Each method gives a zero result where it has no answer.
type Code interface {
	// Value returns the value that an object has where the builder stands. It emits nothing.
	Value(id typed.ID) ir.Value
	// Global returns the global that was made for a module-scope variable.
	Global(id typed.ID) ir.Value
	// StoredType returns the IR type that a type has in memory.
	StoredType(t *typed.Type) ir.Type
	// HasExplicitLayout reports whether Offset and the strides count in a storage class.
	HasExplicitLayout(class spirv.StorageClass) bool
}

// Layouts are the two ways in which the code lays out memory.
type Layouts struct {
	LLVM     *ir.Layout
	Explicit *typed.Layout
}

// maxDepth bounds each chain of types, scopes or inlined calls. LLVM walks them by recursion too.
const maxDepth = 400

// Info is the debug information of one module.
type Info struct {
	m       *typed.Module
	b       *ir.Builder
	code    Code
	layouts Layouts

	described []*typed.Inst // the instructions that describe the program, and not a place in its code
	slots     []uint32      // by id: an index in nodes
	nodes     []node        // never grows past its capacity, so pointers into it last; 0 is no node
	// Of the types being made: how many are open, how many of them are composites, and the tallest part of the last.
	depth, composites, tallest int

	files       map[string]ir.Meta
	textBudget  int
	units       []*unit
	subprograms []*subprogram
	definitions []*typed.Inst // by Function.Index: its DebugFunction
	laidOut     map[layoutKey]sizedType
	arguments   map[argument]bool
	producer    ir.Meta
	dwarf       uint64
	// literalArguments says that Arg Number is a literal, as llvm-spirv writes it in every set.
	literalArguments bool

	body body
}

// node is what one debug instruction, or one OpString, became.
type node struct {
	meta ir.Meta
	file ir.Meta // of an OpString that names one
	size uint64  // of a type, in bits, or of a text; 0 if unknown
	// height is the longest chain below a type, or above an inlined call.
	height     int
	state      state
	strided    bool // an array that is in use under an explicit layout
	composites int  // how many were open when this type was opened

	scope     scope
	binding   binding
	owner     *subprogram // of a local variable; of the outermost call in a chain of inlined ones
	caller    *node       // of an inlined call: the call that it is itself inlined at
	templates *typed.Inst // of a composite or a function: the DebugTypeTemplate around it
	pieces    []piece     // of a composite: its data members
}

type state uint8

const (
	unseen state = iota
	open
	done
)

// New returns nil if the module has no debug information.
func New(m *typed.Module, b *ir.Builder, layouts Layouts, code Code) *Info {
	ids, located := 0, false
	for i := range m.Insts {
		switch in := &m.Insts[i]; {
		case in.Op == spirv.OpString:
			ids++
		case in.Op == spirv.OpLine:
			located = true
		case in.Set != spirv.SetNone && in.Set.IsDebugInfo() && in.IsExtInst():
			if located = true; !isMarker(in) {
				ids++
			}
		}
	}
	if !located {
		return nil
	}
	d := &Info{
		m: m, b: b, code: code, layouts: layouts, slots: make([]uint32, m.NumIDs()), nodes: make([]node, 1, ids+1),
		files: map[string]ir.Meta{}, laidOut: map[layoutKey]sizedType{}, arguments: map[argument]bool{},
		definitions: make([]*typed.Inst, len(m.Functions)),
		textBudget:  baseText + textPerWord*int(m.Insts[len(m.Insts)-1].Offset),
	}
	d.index()
	return d
}

// isMarker reports whether a debug instruction is about the place where it stands.
func isMarker(in *typed.Inst) bool {
	switch in.Word(1) {
	case spirv.ShaderDebugScope, spirv.ShaderDebugNoScope, spirv.ShaderDebugLine, spirv.ShaderDebugNoLine,
		spirv.ShaderDebugDeclare, spirv.ShaderDebugValue, spirv.ShaderDebugFunctionDefinition:
		return true
	}
	return false
}

// index finds what must be known before any metadata is made.
func (d *Info) index() {
	for i := range d.m.Insts {
		in := &d.m.Insts[i]
		if !d.usable(in) {
			continue
		}
		if !isMarker(in) {
			d.described = append(d.described, in)
		}
		switch in.Word(1) {
		case spirv.ShaderDebugSource:
			d.file(in.ID) // before an OpLine names the same file without its checksum
		case spirv.ShaderDebugTypeTemplate:
			if target := d.m.Def(d.id(in, "Target")); d.usable(target) && !isMarker(target) {
				d.node(target.ID).templates = in
			}
		case spirv.ShaderDebugEntryPoint:
			d.producer = d.text(d.id(in, "Compiler Signature"))
		case spirv.ShaderDebugFunction:
			d.define(d.m.Function(d.id(in, "Function")), in.ID)
		case spirv.ShaderDebugFunctionDefinition:
			d.define(d.m.FunctionOf(in), d.id(in, "Function"))
		case spirv.ShaderDebugLocalVariable:
			number := d.id(in, "Arg Number")
			d.literalArguments = d.literalArguments || d.m.Def(number).Op == spirv.OpExtInstImport
		case spirv.ShaderDebugGlobalVariable:
			d.bindVariable(in, d.id(in, "Variable"), true)
		case spirv.ShaderDebugDeclare, spirv.ShaderDebugValue:
			if variable := d.def(d.id(in, "Local Variable"), spirv.ShaderDebugLocalVariable); variable != nil && len(d.rest(in)) == 0 {
				d.bindVariable(variable, in.Arg(3), in.Word(1) == spirv.ShaderDebugDeclare)
			}
		}
	}
}

func (d *Info) node(id typed.ID) *node {
	if d.slots[id] == 0 {
		d.slots[id], d.nodes = uint32(len(d.nodes)), append(d.nodes, node{})
	}
	return &d.nodes[d.slots[id]]
}

// Finish lowers what no code referred to, and completes the compile units.
func (d *Info) Finish() {
	for _, in := range d.described {
		switch in.Word(1) {
		case spirv.ShaderDebugCompilationUnit, spirv.ShaderDebugFunction:
			d.scopeNode(in.ID)
		case spirv.ShaderDebugLocalVariable:
			d.local(in.ID)
		case spirv.ShaderDebugGlobalVariable:
			d.placeGlobal(in)
		case spirv.ShaderDebugImportedEntity:
			d.imported(in)
		}
	}
	// Backwards, so that a type is retained only if no other leads to it.
	for i := len(d.described) - 1; i >= 0; i-- {
		d.retain(d.described[i])
	}
	for i := 0; i < len(d.subprograms); i++ {
		d.completeSubprogram(d.subprograms[i])
	}
	for _, s := range d.subprograms {
		if s.retained != 0 {
			d.b.SetTuple(s.retained, s.variables...)
		}
	}
	for _, u := range d.units {
		d.completeUnit(u)
	}
	if len(d.units) > 0 {
		const warning, largest, metadataVersion = 2, 7, 3
		d.moduleFlag(largest, "Dwarf Version", d.dwarfVersion())
		d.moduleFlag(warning, "Debug Info Version", metadataVersion)
	}
}

func (d *Info) dwarfVersion() int64 {
	if d.dwarf < 2 || d.dwarf > 5 {
		return 4
	}
	return int64(d.dwarf)
}

func (d *Info) moduleFlag(behaviour int64, name string, value int64) {
	b := d.b
	b.AddNamedMeta("llvm.module.flags", b.Tuple(b.MetaValue(b.Int(ir.I32, behaviour)), b.MetaString(name), b.MetaValue(b.Int(ir.I32, value))))
}
