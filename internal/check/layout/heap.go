// In a descriptor heap, opaque types are laid out too. Their sizes are the device's, so the user gives them.

package layout

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidSampler      = "VUID-RuntimeSpirv-samplerDescriptorAlignment-11476"
	vuidImage        = "VUID-RuntimeSpirv-imageDescriptorAlignment-11477"
	vuidBuffer       = "VUID-RuntimeSpirv-bufferDescriptorAlignment-11478"
	vuidAcceleration = "VUID-RuntimeSpirv-bufferDescriptorAlignment-11479"
	vuidTensor       = "VUID-RuntimeSpirv-tensorDescriptorAlignment-11480"
)

// descriptor returns the layout of a descriptor as far as the user gave it, and the VUID of its alignment.
// For a type that is no descriptor, the VUID is empty.
func (c *checker) descriptor(t *typed.Type) (given rule.DescriptorLayout, vuid string) {
	switch t.Op {
	case spirv.OpTypeSampler:
		return c.handleOr(c.Descriptors.Sampler), vuidSampler
	case spirv.OpTypeImage, spirv.OpTypeSampledImage:
		return c.handleOr(c.Descriptors.Image), vuidImage
	case spirv.OpTypeBufferEXT:
		return c.Descriptors.Buffer, vuidBuffer
	case spirv.OpTypeAccelerationStructureKHR:
		return c.Descriptors.Buffer, vuidAcceleration
	case spirv.OpTypeTensorARM:
		return c.Descriptors.Tensor, vuidTensor
	}
	return given, ""
}

// handleOr returns the layout of a bindless handle if the module has such, and else the given one.
func (c *checker) handleOr(given rule.DescriptorLayout) rule.DescriptorLayout {
	if c.handleSize == 0 {
		return given
	}
	return rule.DescriptorLayout{Size: c.handleSize, Align: c.handleSize}
}

// measureLeaf gives descriptors their sizes. A Boolean has none, and is a fault of its own in most memory.
func (c *checker) measureLeaf(t *typed.Type) (size, align uint64, replaced bool) {
	given, vuid := c.descriptor(t)
	return uint64(given.Size), uint64(given.Align), vuid != "" || t.IsBool()
}
