// Package shader is a typed view of the portable IR. It reads the metadata that docs/ir.md describes, so that
// a pass can ask for entry points, resources, inputs, outputs and operations by their SPIR-V names.
//
// A [Module] is a snapshot of the globals and the entry points. It stays true while a pass changes only code.
// Only [Module.AddStorageBuffer] changes the IR. Nothing here panics, whatever the IR and the handles that it is given.
package shader

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Module is the interface of a module of portable IR.
type Module struct {
	IR          *ir.Module
	EntryPoints []*EntryPoint
	// Variables has every global, in the module's order. The lists below are parts of it.
	Variables     []*Variable
	Resources     []*Resource // by set, and then binding
	PushConstants []*Variable
	Inputs        []*Variable // built-ins too
	Outputs       []*Variable

	variables map[ir.Value]*Variable
	structs   map[ir.Meta]*Struct
}

// EntryPoint is a function that a device can start.
type EntryPoint struct {
	Name     string
	Stage    string // its execution model, such as "Fragment" or "GLCompute"
	Function ir.Value
	Modes    Enumerants
	// Interface has the variables that it lists. Before SPIR-V 1.4, those are only its inputs and outputs.
	Interface []*Variable
}

// WorkgroupSize returns the entry point's size in x, y and z, after specialisation, if it has one.
func (e *EntryPoint) WorkgroupSize() (size [3]uint32, ok bool) {
	mode := e.Modes.Find("LocalSize")
	if mode == nil {
		return size, false
	}
	copy(size[:], mode.Operands)
	return size, true
}

// New reads the interface of a module. Of IR that is not portable, it finds only the globals.
func New(m *ir.Module) *Module {
	s := &Module{IR: m, variables: map[ir.Value]*Variable{}, structs: map[ir.Meta]*Struct{}}
	for global := range m.Globals() {
		s.addVariable(global)
	}
	s.sortResources()
	modes := map[ir.Value]Enumerants{}
	for _, node := range m.NamedMeta(portable.ExecutionMode) {
		items := m.MetaItems(node)
		if len(items) > 1 {
			function := m.MetaConstant(items[0])
			modes[function] = append(modes[function], readEnumerant(m, spirv.KindExecutionMode, items[1:]))
		}
	}
	for _, node := range m.NamedMeta(portable.EntryPoints) {
		items := m.MetaItems(node)
		if len(items) > entryInterface {
			entry := s.readEntryPoint(items)
			entry.Modes = modes[entry.Function]
			s.EntryPoints = append(s.EntryPoints, entry)
		}
	}
	return s
}

func (s *Module) sortResources() {
	slices.SortStableFunc(s.Resources, func(a, b *Resource) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding))
	})
}

// The parts of an entry point's node.
const (
	entryFunction = iota
	entryStage
	entryName
	entryInterface
)

func (s *Module) readEntryPoint(items []ir.Meta) *EntryPoint {
	m := s.IR
	entry := &EntryPoint{
		Function: m.MetaConstant(items[entryFunction]),
		Stage:    m.MetaText(items[entryStage]),
		Name:     m.MetaText(items[entryName]),
	}
	for _, item := range m.MetaItems(items[entryInterface]) {
		variable := s.variables[m.MetaConstant(item)]
		if variable != nil {
			entry.Interface = append(entry.Interface, variable)
		}
	}
	return entry
}

// Variable returns the variable that a global is, or nil.
func (s *Module) Variable(global ir.Value) *Variable { return s.variables[global] }

// SourceLine returns where in the source an instruction is. The line is 0 if the module does not say.
func SourceLine(m *ir.Module, instruction ir.Value) (file string, line uint64) {
	location := m.Attachment(instruction, "dbg")
	line, _ = strconv.ParseUint(m.MetaText(m.MetaField(location, "line")), 10, 64)
	const maxScopes = 1 << 12 // scopes could form a cycle
	scope := m.MetaField(location, "scope")
	for i := 0; i < maxScopes && scope != 0 && m.MetaField(scope, "file") == 0; i++ {
		scope = m.MetaField(scope, "scope")
	}
	return m.MetaText(m.MetaField(m.MetaField(scope, "file"), "filename")), line
}
