package shader

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// This file reads the descriptor behind a global that has a binding.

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

// The numbers of an image's type, in order.
const (
	imageDim = iota
	imageDepth
	imageArrayed
	imageMultisampled
	imageSampled
	imageFormat
)

// ImageOf returns what the type of an image or of a sampled image says, and nil for any other type.
func ImageOf(m *ir.Module, t ir.Type) *Image {
	op, numbers := handleOp(m, t), m.TargetNumbers(t)
	if op != spirv.OpTypeImage && op != spirv.OpTypeSampledImage || len(numbers) <= imageFormat {
		return nil
	}
	return &Image{
		Texel:        m.Member(t, 0),
		Dim:          spirv.Dim(numbers[imageDim]).String(),
		Depth:        numbers[imageDepth],
		Arrayed:      numbers[imageArrayed] != 0,
		Multisampled: numbers[imageMultisampled] != 0,
		Sampled:      numbers[imageSampled],
		Format:       spirv.ImageFormat(numbers[imageFormat]).String(),
	}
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
	descriptor := portable.Descriptor{
		Class:       portable.StorageClass(m.AddressSpace(m.TypeOf(v.Global))),
		BufferBlock: v.Struct != nil && v.Struct.Decorations.Has("BufferBlock"),
		Type:        handleOp(m, element),
	}
	if r.Image != nil {
		descriptor.Dim, descriptor.Sampled = spirv.Dim(m.TargetNumbers(element)[imageDim]), r.Image.Sampled
	}
	r.Kind = descriptor.Kind()
	return r
}

// handleOp returns the instruction that declares a handle, or OpNone if no descriptor holds such a type.
func handleOp(m *ir.Module, t ir.Type) spirv.Op {
	if m.Kind(t) != ir.KindTarget {
		return spirv.OpNone
	}
	switch m.TypeName(t) {
	case "spirv.Image", "spirv.SignedImage":
		return spirv.OpTypeImage
	case "spirv.SampledImage":
		return spirv.OpTypeSampledImage
	case "spirv.Sampler":
		return spirv.OpTypeSampler
	case "spirv.AccelerationStructureKHR":
		return spirv.OpTypeAccelerationStructureKHR
	case "spirv.TensorARM":
		return spirv.OpTypeTensorARM
	}
	return spirv.OpNone
}
