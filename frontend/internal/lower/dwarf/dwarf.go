// Package dwarf turns OpLine and the debug instruction sets into LLVM's DI metadata.
//
// Unlike the rest of lowering it trusts no check, because faulty debug information only warns. Whatever LLVM would
// refuse, or would follow without end, is left out here. docs/debug-info.md describes the result.
//
// Each description becomes a node when it is first needed. [Info.Finish] lowers those that nothing needed.
package dwarf

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Code answers for the rest of lowering. Each method gives a zero result where it has no answer.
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

	// What is known before any metadata is made.
	descriptions     []*typed.Inst // the instructions that describe the program, and not a place in its code
	definitions      []*typed.Inst // by Function.Index: its DebugFunction
	producer         ir.Meta
	literalArguments bool // Arg Number is a literal, as llvm-spirv writes it in every set

	// What has been made.
	nodeIndex    []uint32 // by id: an index in nodes
	nodes        []node   // never grows past its capacity, so pointers into it last; the first is no node
	files        map[string]ir.Meta
	units        []*unit
	subprograms  []*subprogram
	stridedTypes map[stridedKey]sizedType
	arguments    map[argument]bool // the places that are taken
	textLeft     int
	dwarfVersion uint64

	// Where the work stands.
	depth          int // of the types, scopes and inlined calls that are open
	openComposites int
	tallestPart    int // of the innermost open type
	body           body
}

// node is what one debug instruction, or one OpString, became.
type node struct {
	meta  ir.Meta
	file  ir.Meta // of an OpString that names one
	size  uint64  // of a type or a variable in bits, or of a text in bytes; 0 if unknown
	state state

	// height is the longest chain below a type, or above an inlined call.
	height         int
	openComposites int  // how many there were when this type was opened
	strided        bool // it is an array that is in use under an explicit layout

	scope     scope
	binding   binding     // of a composite
	pieces    []piece     // of a composite: its data members
	templates *typed.Inst // of a composite or a function: the DebugTypeTemplate around it
	owner     *subprogram // of a local variable; of the outermost call in a chain of inlined ones
	caller    *node       // of an inlined call: the call that it is itself inlined at
}

// state finds cycles: what is met again while it is open leads back to itself.
type state uint8

const (
	unseen state = iota
	open
	done
)

// New returns nil if the module has no debug information.
func New(m *typed.Module, b *ir.Builder, layouts Layouts, code Code) *Info {
	nodes, hasAny := countNodes(m)
	if !hasAny {
		return nil
	}
	d := &Info{
		m:            m,
		b:            b,
		code:         code,
		layouts:      layouts,
		definitions:  make([]*typed.Inst, len(m.Functions)),
		nodeIndex:    make([]uint32, m.NumIDs()),
		nodes:        make([]node, 1, 1+nodes),
		files:        map[string]ir.Meta{},
		stridedTypes: map[stridedKey]sizedType{},
		arguments:    map[argument]bool{},
		textLeft:     baseText + textPerWord*int(m.Insts[len(m.Insts)-1].Offset),
	}
	for i := range m.Insts {
		if d.usable(&m.Insts[i]) {
			d.survey(&m.Insts[i])
		}
	}
	return d
}

// countNodes counts the instructions that may need a node. Strings alone are no debug information.
func countNodes(m *typed.Module) (nodes int, hasDebugInfo bool) {
	if m.Count(spirv.OpLine) == 0 && !importsDebugSet(m) {
		return 0, false
	}
	for i := range m.Insts {
		in := &m.Insts[i]
		switch {
		case in.Op == spirv.OpString:
			nodes++
		case in.Op == spirv.OpLine:
			hasDebugInfo = true
		case isDebug(in):
			hasDebugInfo = true
			if !isMarker(in) {
				nodes++
			}
		}
	}
	return nodes, hasDebugInfo
}

// survey notes what an instruction says about others, which must be known before those are lowered.
func (d *Info) survey(in *typed.Inst) {
	if !isMarker(in) {
		d.descriptions = append(d.descriptions, in)
	}
	switch kindOf(in) {
	case spirv.ShaderDebugSource:
		d.file(in.ID) // before an OpLine names the same file without its checksum
	case spirv.ShaderDebugTypeTemplate:
		target := d.m.Def(d.id(in, "Target"))
		if d.usable(target) && !isMarker(target) {
			d.node(target.ID).templates = in
		}
	case spirv.ShaderDebugEntryPoint:
		d.producer = d.text(d.id(in, "Compiler Signature"))
	case spirv.ShaderDebugFunction:
		d.define(d.m.Function(d.id(in, "Function")), in.ID)
	case spirv.ShaderDebugFunctionDefinition:
		d.define(d.m.FunctionOf(in), d.id(in, "Function"))
	case spirv.ShaderDebugLocalVariable:
		// Read as an id, the literal 1 names an import, which no number could.
		if d.m.Def(d.id(in, "Arg Number")).Op == spirv.OpExtInstImport {
			d.literalArguments = true
		}
	case spirv.ShaderDebugGlobalVariable:
		d.bindVariable(in, d.id(in, "Variable"), true)
	case spirv.ShaderDebugDeclare, spirv.ShaderDebugValue:
		variable := d.def(d.id(in, "Local Variable"), spirv.ShaderDebugLocalVariable)
		if variable != nil && len(d.rest(in)) == 0 {
			d.bindVariable(variable, recordedObject(in), kindOf(in) == spirv.ShaderDebugDeclare)
		}
	}
}

func (d *Info) node(id typed.ID) *node {
	if d.nodeIndex[id] == 0 {
		d.nodeIndex[id] = uint32(len(d.nodes))
		d.nodes = append(d.nodes, node{})
	}
	return &d.nodes[d.nodeIndex[id]]
}

// noNode stands for what is dropped. Its metadata is 0.
func (d *Info) noNode() *node { return &d.nodes[0] }

// Finish lowers what no code referred to, and completes the compile units.
func (d *Info) Finish() {
	for _, in := range d.descriptions {
		switch kindOf(in) {
		case spirv.ShaderDebugCompilationUnit, spirv.ShaderDebugFunction:
			d.scopeNode(in.ID)
		case spirv.ShaderDebugLocalVariable:
			d.local(in.ID)
		case spirv.ShaderDebugGlobalVariable:
			d.placeGlobal(in)
		case spirv.ShaderDebugImportedEntity:
			d.listImport(in)
		}
	}
	// Backwards, so that a type is retained only if no other leads to it.
	for _, in := range slices.Backward(d.descriptions) {
		d.retain(in)
	}
	for i := 0; i < len(d.subprograms); i++ { // one may lead to more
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
		d.addModuleFlags()
	}
}

func (d *Info) addModuleFlags() {
	const (
		warnIfDifferent, takeLargest = 2, 7 // what a linker does with two values of a flag
		metadataVersion              = 3
		usualDWARFVersion            = 4
	)
	b := d.b
	add := func(behaviour int64, name string, value int64) {
		flag := b.Tuple(b.MetaValue(b.Int(ir.I32, behaviour)), b.MetaString(name), b.MetaValue(b.Int(ir.I32, value)))
		b.AddNamedMeta("llvm.module.flags", flag)
	}
	version := d.dwarfVersion
	if version < 2 || version > 5 {
		version = usualDWARFVersion
	}
	add(takeLargest, "Dwarf Version", int64(version))
	add(warnIfDifferent, "Debug Info Version", metadataVersion)
}

func importsDebugSet(m *typed.Module) bool {
	for in := range m.WithOp(spirv.OpExtInstImport) {
		if in.Set.IsDebugInfo() {
			return true
		}
	}
	return false
}
