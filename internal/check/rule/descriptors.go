// What kind of descriptor a variable stands for, and what an image's format holds. Notes and devices both ask.

package rule

import (
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Descriptor is a kind of descriptor.
type Descriptor uint8

// The kinds. The first three are those that one combined image sampler can serve.
const (
	NoDescriptor Descriptor = iota
	Sampler
	SampledImage
	CombinedImageSampler
	StorageImage
	UniformTexelBuffer
	StorageTexelBuffer
	UniformBuffer
	StorageBuffer
	InputAttachment
	AccelerationStructure
	Tensor
)

func (d Descriptor) String() string {
	return [...]string{
		"no descriptor", "a sampler", "a sampled image", "a combined image sampler", "a storage image",
		"a uniform texel buffer", "a storage texel buffer", "a uniform buffer", "a storage buffer",
		"an input attachment", "an acceleration structure", "a tensor",
	}[d]
}

// DescriptorOf returns the kind of descriptor that a variable, or each element of it, stands for.
func (c *Context) DescriptorOf(variable typed.ID) Descriptor {
	const storage = 2 // the Sampled operand of an image that is read and written without a sampler
	class, t := c.TypeOf(variable).Storage, c.DataType(variable).StripArrays()
	image, isImage := t.Image()
	switch {
	case class == spirv.StorageClassStorageBuffer, class == spirv.StorageClassUniform && t.BufferBlock:
		return StorageBuffer
	case class == spirv.StorageClassUniform:
		return UniformBuffer
	case class != spirv.StorageClassUniformConstant && class != spirv.StorageClassTileAttachmentQCOM:
		return NoDescriptor
	case t.Op == spirv.OpTypeSampler:
		return Sampler
	case t.Op == spirv.OpTypeAccelerationStructureKHR:
		return AccelerationStructure
	case t.Op == spirv.OpTypeTensorARM:
		return Tensor
	case !isImage:
		return NoDescriptor
	case image.Dim == spirv.DimSubpassData:
		return InputAttachment
	case image.Dim == spirv.DimBuffer && image.Sampled == storage:
		return StorageTexelBuffer
	case image.Dim == spirv.DimBuffer:
		return UniformTexelBuffer
	case t.Op == spirv.OpTypeSampledImage:
		return CombinedImageSampler
	case image.Sampled == storage:
		return StorageImage
	}
	return SampledImage
}

// Binding is a place in a pipeline's layout.
type Binding struct{ Set, Number uint32 }

// BindingOf returns a variable's DescriptorSet and Binding, if it has both.
func (c *Context) BindingOf(variable typed.ID) (binding Binding, ok bool) {
	set := c.Decoration(variable, spirv.DecorationDescriptorSet)
	number := c.Decoration(variable, spirv.DecorationBinding)
	if set == nil || number == nil {
		return binding, false
	}
	return Binding{set.Word(0), number.Word(0)}, true
}

// ShortTexel describes the texel of an OpImageWrite if it has fewer components than the image's format, and is
// otherwise empty.
func (c *Context) ShortTexel(write *typed.Inst) string {
	image, _ := c.TypeOf(write.Arg(0)).Image()
	given, channels := c.TypeOf(write.Arg(2)).Lanes(), 1
	switch name := image.Format.String(); {
	case image.Format == spirv.ImageFormatR11fG11fB10f:
		channels = 3
	case strings.HasPrefix(name, "Rgb"): // all of these have an alpha too
		channels = 4
	case strings.HasPrefix(name, "Rg"):
		channels = 2
	}
	if given >= channels {
		return ""
	}
	return c.Sprintf("a write of only %d of the %d components of the format %v", given, channels, image.Format)
}
