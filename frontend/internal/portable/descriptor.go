package portable

// Reflection reads a descriptor from the SPIR-V, and package shader from the IR. Both name its kind here.

import "github.com/spv2ir/spv2ir/internal/spirv"

// Descriptor is what decides the kind of a variable that has a binding.
type Descriptor struct {
	Class       spirv.StorageClass
	BufferBlock bool
	Type        spirv.Op // that declares what it holds, without arrays
	// Dim and Sampled are those of an image, with or without a sampler.
	Dim     spirv.Dim
	Sampled uint32
}

// Kind returns one of the names that frontend.Binding lists.
func (d Descriptor) Kind() string {
	const storage = 2 // the Sampled operand of an image that is read and written without a sampler
	switch {
	case d.Class == spirv.StorageClassStorageBuffer, d.Class == spirv.StorageClassUniform && d.BufferBlock:
		return "storage-buffer"
	case d.Class == spirv.StorageClassUniform:
		return "uniform-buffer"
	case d.Type == spirv.OpTypeSampler:
		return "sampler"
	case d.Type == spirv.OpTypeAccelerationStructureKHR:
		return "acceleration-structure"
	case d.Type == spirv.OpTypeTensorARM:
		return "tensor"
	case d.Type != spirv.OpTypeImage && d.Type != spirv.OpTypeSampledImage:
		return "other"
	case d.Dim == spirv.DimSubpassData:
		return "input-attachment"
	case d.Dim == spirv.DimBuffer && d.Sampled == storage:
		return "storage-texel-buffer"
	case d.Dim == spirv.DimBuffer:
		return "uniform-texel-buffer"
	case d.Type == spirv.OpTypeSampledImage:
		return "combined-image-sampler"
	case d.Sampled == storage:
		return "storage-image"
	}
	return "sampled-image"
}
