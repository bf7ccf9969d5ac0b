package layout

import (
	"github.com/spv2ir/spv2ir/checks/internal/rule"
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

// descriptor returns the extent of an opaque type, as far as the user gave it, and the VUID of its alignment.
func (c *checker) descriptor(t *typed.Type) (e extent, vuid string) {
	var given rule.DescriptorLayout
	switch t.Op {
	case spirv.OpTypeSampler:
		given, vuid = c.handle(c.Descriptors.Sampler), vuidSampler
	case spirv.OpTypeImage, spirv.OpTypeSampledImage:
		given, vuid = c.handle(c.Descriptors.Image), vuidImage
	case spirv.OpTypeBufferEXT:
		given, vuid = c.Descriptors.Buffer, vuidBuffer
	case spirv.OpTypeAccelerationStructureKHR:
		given, vuid = c.Descriptors.Buffer, vuidAcceleration
	case spirv.OpTypeTensorARM:
		given, vuid = c.Descriptors.Tensor, vuidTensor
	}
	return extent{max(uint64(given.Align), 1), uint64(given.Size)}, vuid
}

// handle returns the layout of a bindless handle if the module has such, and else the given one.
func (c *checker) handle(given rule.DescriptorLayout) rule.DescriptorLayout {
	if c.handleSize == 0 {
		return given
	}
	return rule.DescriptorLayout{Size: c.handleSize, Align: c.handleSize}
}

// number finds an offset or a stride, be it a literal or an id. That of a specialisation constant is not known.
func (c *checker) number(list typed.Decorations, literal, byID spirv.Decoration) (d *typed.Decoration, n uint64, known bool) {
	if d = list.Find(literal); d != nil {
		return d, uint64(d.Word(0)), !c.Faulty(d.At)
	}
	if d = list.Find(byID); d == nil || c.Faulty(d.At) {
		return d, 0, false
	}
	if def := c.Def(typed.ID(d.Word(0))); def.Op == spirv.OpConstantSizeOfEXT {
		e, _ := c.descriptor(c.Type(def.Arg(0)))
		return d, e.size, e.size != 0
	}
	n, known = c.Int(typed.ID(d.Word(0)))
	return d, n, known
}
