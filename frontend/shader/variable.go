package shader

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/ir"
)

// This file reads a global: its class, its decorations and its layout.

// Variable is a global.
type Variable struct {
	Global      ir.Value
	Name        string // its symbol
	Class       string // its storage class, such as "StorageBuffer"
	Decorations Enumerants
	Struct      *Struct   // of its struct, or of the struct in its array, if that has decorations
	Resource    *Resource // set if it has a Binding
}

// Struct is the layout of a struct.
type Struct struct {
	Name        string
	Decorations Enumerants
	Members     []Member
}

// Member is a member of a [Struct].
type Member struct {
	Name string
	// Type is that of its value, or 0 if that has no size. In memory, the layout decides where its parts are.
	Type         ir.Type
	Offset       uint32     // 0 without an explicit layout
	ArrayStrides []uint32   // if it is an array: for each dimension, the outermost first
	Decorations  Enumerants // with MatrixStride, RowMajor, BuiltIn and Location
	Struct       *Struct
}

// ClassOf returns the storage class that a pointer leads into, and "" for any other value.
func ClassOf(m *ir.Module, pointer ir.Value) string {
	if m.Kind(m.Scalar(m.TypeOf(pointer))) != ir.KindPointer {
		return ""
	}
	return portable.StorageClass(m.AddressSpace(m.TypeOf(pointer))).String()
}

func (s *Module) addVariable(global ir.Value) {
	m := s.IR
	v := &Variable{
		Global:      global,
		Name:        m.Name(global),
		Class:       ClassOf(m, global),
		Decorations: DecorationsOf(m, global),
		Struct:      s.readStruct(m.Attachment(global, portable.Block)),
	}
	s.variables[global] = v
	s.Variables = append(s.Variables, v)
	switch v.Class {
	case "Input":
		s.Inputs = append(s.Inputs, v)
	case "Output":
		s.Outputs = append(s.Outputs, v)
	case "PushConstant":
		s.PushConstants = append(s.PushConstants, v)
	}
	if v.Class != "PushConstant" && v.Decorations.Has("Binding") {
		v.Resource = s.readResource(v)
		s.Resources = append(s.Resources, v.Resource)
	}
}

// readStruct reads !{name, decorations, members...}, where a member is !{name, decorations, struct, poison of its
// type, array strides...}. Variables of one type share the result.
func (s *Module) readStruct(node ir.Meta) *Struct {
	m := s.IR
	items := m.MetaItems(node)
	if len(items) < 2 || s.structs[node] != nil {
		return s.structs[node]
	}
	layout := &Struct{Name: m.MetaText(items[0]), Decorations: readDecorations(m, items[1])}
	s.structs[node] = layout
	for _, item := range items[2:] {
		parts := m.MetaItems(item)
		if len(parts) < 4 {
			continue
		}
		member := Member{
			Name:        m.MetaText(parts[0]),
			Decorations: readDecorations(m, parts[1]),
			Struct:      s.readStruct(parts[2]),
			Type:        m.TypeOf(m.MetaConstant(parts[3])),
		}
		member.Offset, _ = member.Decorations.Value("Offset")
		for _, stride := range parts[4:] {
			member.ArrayStrides = append(member.ArrayStrides, readNumber(m, stride))
		}
		layout.Members = append(layout.Members, member)
	}
	return layout
}
