package shader

// This file reads a global: its class, its decorations, its layout, and the descriptor behind it.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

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
	// Type is that of its value. In memory, the layout decides where its parts are.
	Type         ir.Type
	Offset       uint32     // 0 without an explicit layout
	ArrayStrides []uint32   // if it is an array: for each dimension, the outermost first
	Decorations  Enumerants // with MatrixStride, RowMajor, BuiltIn and Location
	Struct       *Struct
}

// Resource is a variable that descriptors back.
type Resource struct {
	*Variable
	Set, Binding uint32
	// Kind is one of those of frontend.Binding, such as "storage-buffer" or "sampled-image".
	Kind    string
	IsArray bool
	Count   uint64 // of descriptors; 0 for a runtime array
	// IsIndirect says that the global holds handles or the addresses of buffers, and is not a buffer's memory.
	IsIndirect bool
	Image      *Image // of an image, with or without a sampler
}

// Image is the type of an image.
type Image struct {
	Texel ir.Type // of a component
	Dim   string  // such as "2D" or "Cube"
	// Depth and Sampled are 0, 1 or 2, as in OpTypeImage.
	Depth, Sampled        uint32
	Arrayed, Multisampled bool
	Format                string // such as "Rgba8", or "Unknown"
}

// ImageOf returns what the type of an image or of a sampled image says, and nil for any other type.
func ImageOf(m *ir.Module, t ir.Type) *Image {
	name, n := m.TypeName(t), m.TargetNumbers(t)
	if name != "spirv.Image" && name != "spirv.SignedImage" && name != "spirv.SampledImage" || len(n) < 6 {
		return nil
	}
	return &Image{
		Texel: m.Member(t, 0), Dim: spirv.Dim(n[0]).String(), Depth: n[1], Arrayed: n[2] != 0, Multisampled: n[3] != 0,
		Sampled: n[4], Format: spirv.ImageFormat(n[5]).String(),
	}
}

// ClassOf returns the storage class that a pointer leads into.
func ClassOf(m *ir.Module, pointer ir.Value) string {
	return portable.StorageClass(m.AddressSpace(m.TypeOf(pointer))).String()
}

func (s *Module) addVariable(global ir.Value) {
	m := s.IR
	v := &Variable{
		Global: global, Name: m.Name(global), Class: ClassOf(m, global),
		Decorations: DecorationsOf(m, global), Struct: s.readStruct(m.Attachment(global, portable.Block)),
	}
	s.variables[global] = v
	s.Variables = append(s.Variables, v)
	switch {
	case v.Class == "Input":
		s.Inputs = append(s.Inputs, v)
	case v.Class == "Output":
		s.Outputs = append(s.Outputs, v)
	case v.Class == "PushConstant":
		s.PushConstants = append(s.PushConstants, v)
	case v.Decorations.Has("Binding"):
		v.Resource = s.readResource(v)
		s.Resources = append(s.Resources, v.Resource)
	}
}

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
			Name: m.MetaText(parts[0]), Decorations: readDecorations(m, parts[1]),
			Struct: s.readStruct(parts[2]), Type: m.TypeOf(m.MetaConstant(parts[3])),
		}
		member.Offset, _ = member.Decorations.Value("Offset")
		for _, stride := range parts[4:] {
			member.ArrayStrides = append(member.ArrayStrides, readNumber(m, stride))
		}
		layout.Members = append(layout.Members, member)
	}
	return layout
}

func (s *Module) readResource(v *Variable) *Resource {
	m := s.IR
	r := &Resource{Variable: v, Count: 1}
	r.Set, _ = v.Decorations.Value("DescriptorSet")
	r.Binding, _ = v.Decorations.Value("Binding")
	element, count := m.ValueType(v.Global), uint64(1)
	for ; m.Kind(element) == ir.KindArray; element = m.Elem(element) {
		count *= m.Len(element)
	}
	r.IsIndirect = m.Kind(element) == ir.KindTarget || element == m.TypeOf(v.Global)
	if r.IsIndirect {
		r.IsArray, r.Count = element != m.ValueType(v.Global), count
	}
	r.Image = ImageOf(m, element)
	r.Kind = r.kind(m.TypeName(element))
	return r
}

func (r *Resource) kind(handle string) string {
	switch {
	case r.Class == "StorageBuffer", r.Class == "Uniform" && r.Struct != nil && r.Struct.Decorations.Has("BufferBlock"):
		return "storage-buffer"
	case r.Class == "Uniform":
		return "uniform-buffer"
	case r.Image != nil:
		return r.Image.kind(handle == "spirv.SampledImage")
	case handle == "spirv.Sampler":
		return "sampler"
	case handle == "spirv.AccelerationStructureKHR":
		return "acceleration-structure"
	case handle == "spirv.TensorARM":
		return "tensor"
	}
	return "other"
}

func (image *Image) kind(hasSampler bool) string {
	const storage = 2
	switch {
	case image.Dim == "SubpassData":
		return "input-attachment"
	case image.Dim == "Buffer" && image.Sampled == storage:
		return "storage-texel-buffer"
	case image.Dim == "Buffer":
		return "uniform-texel-buffer"
	case hasSampler:
		return "combined-image-sampler"
	case image.Sampled == storage:
		return "storage-image"
	}
	return "sampled-image"
}
