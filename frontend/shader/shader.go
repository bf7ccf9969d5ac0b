// Package shader is a typed view of the portable IR. It reads the metadata that docs/ir.md describes, so that
// a pass can ask for entry points, resources, inputs, outputs and operations by their SPIR-V names.
//
// A [Module] is a snapshot of the globals and the entry points. It stays true while a pass changes only code.
// Nothing here changes the IR.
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
	slices.SortStableFunc(s.Resources, func(a, b *Resource) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding))
	})
	modes := map[ir.Value]Enumerants{}
	for _, node := range m.NamedMeta(portable.ExecutionMode) {
		if items := m.MetaItems(node); len(items) > 1 {
			function := m.MetaConstant(items[0])
			modes[function] = append(modes[function], readEnumerant(m, spirv.KindExecutionMode, items[1:]))
		}
	}
	for _, node := range m.NamedMeta(portable.EntryPoints) {
		if items := m.MetaItems(node); len(items) >= 4 {
			entry := s.readEntryPoint(items)
			entry.Modes = modes[entry.Function]
			s.EntryPoints = append(s.EntryPoints, entry)
		}
	}
	return s
}

func (s *Module) readEntryPoint(items []ir.Meta) *EntryPoint {
	m := s.IR
	entry := &EntryPoint{Function: m.MetaConstant(items[0]), Stage: m.MetaText(items[1]), Name: m.MetaText(items[2])}
	for _, item := range m.MetaItems(items[3]) {
		if variable := s.variables[m.MetaConstant(item)]; variable != nil {
			entry.Interface = append(entry.Interface, variable)
		}
	}
	return entry
}

// Variable returns the variable that a global is, or nil.
func (s *Module) Variable(global ir.Value) *Variable { return s.variables[global] }

// VariableOf returns the variable that a pointer leads into, or that a handle was loaded from. It follows
// offsets, casts and descriptors. It returns nil for what came through a phi, a select, a parameter or other memory.
func (s *Module) VariableOf(v ir.Value) *Variable {
	m := s.IR
	loads := 0
	for {
		switch m.Op(v) {
		case ir.OpGlobal:
			variable := s.variables[v]
			if loads > 0 && (variable == nil || variable.Resource == nil || !variable.Resource.IsIndirect || loads > 1) {
				return nil
			}
			return variable
		case ir.OpGetElementPtr, ir.OpAddrSpaceCast:
			v = m.Operands(v)[0]
		case ir.OpLoad:
			loads++
			v = m.Address(v)
		case ir.OpCall:
			operation := OperationOf(m, v)
			if operation == nil || !operation.handsOn() {
				return nil
			}
			v = m.Arguments(v)[0]
		default:
			return nil
		}
	}
}

// SourceLine returns where in the source an instruction is. The line is 0 if the module does not say.
func SourceLine(m *ir.Module, instruction ir.Value) (file string, line uint64) {
	location := m.Attachment(instruction, "dbg")
	line, _ = strconv.ParseUint(m.MetaText(m.MetaField(location, "line")), 10, 64)
	const maxScopes = 1 << 12
	scope := m.MetaField(location, "scope")
	for i := 0; i < maxScopes && scope != 0 && m.MetaField(scope, "file") == 0; i++ {
		scope = m.MetaField(scope, "scope")
	}
	return m.MetaText(m.MetaField(m.MetaField(scope, "file"), "filename")), line
}
