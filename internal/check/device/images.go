// What images need of a device: access without a format, and texel offsets within its range.

package device

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidWriteWithoutFormat = runtimeSpirv + "apiVersion-07954"
	vuidReadWithoutFormat  = runtimeSpirv + "apiVersion-07955"
	vuidMinGatherOffset    = runtimeSpirv + "OpImage-06376"
	vuidMaxGatherOffset    = runtimeSpirv + "OpImage-06377"
	vuidMinTexelOffset     = runtimeSpirv + "OpImageSample-06435"
	vuidMaxTexelOffset     = runtimeSpirv + "OpImageSample-06436"
	vuidDynamicOffset      = runtimeSpirv + "Offset-10213"
)

var (
	imageFormatRule = diag.Declare(diag.Rule{
		ID: "device-image-format", Class: diag.Device, VUIDs: []string{vuidWriteWithoutFormat, vuidReadWithoutFormat},
		Doc: "A storage image of Unknown format is NonWritable and NonReadable, unless the device can write and " +
			"read without a format.",
	})
	texelOffsetRule = diag.Declare(diag.Rule{
		ID: "device-texel-offset", Class: diag.Device,
		VUIDs: []string{
			vuidMinGatherOffset, vuidMaxGatherOffset, vuidMinTexelOffset, vuidMaxTexelOffset, vuidDynamicOffset,
		},
		Doc: "Constant texel offsets are within the device's range. " +
			"Outside a gather, the Offset operand needs maintenance8.",
	})
	texelRule = diag.Declare(diag.Rule{
		ID: "device-texel-components", Class: diag.Device, VUID: runtimeSpirv + "OpImageWrite-07112",
		Doc: "OpImageWrite gives at least as many components as the image's format has. " +
			"The validation layer refuses fewer on every device.",
	})
	attachmentIndexRule = diag.Declare(diag.Rule{
		ID: "device-input-attachment-index", Class: diag.Device, VUID: runtimeSpirv + "None-09558",
		Doc: "A subpass input without InputAttachmentIndex needs dynamicRenderingLocalRead.",
	})
)

func isStorageImage(t *typed.Type) bool {
	image, _ := t.Image()
	return image.Sampled == 2 && image.Dim != spirv.DimSubpassData && image.Dim != spirv.DimTileImageDataEXT
}

func (c *checker) imageVariable(in *typed.Inst, t *typed.Type) {
	image, _ := t.Image()
	isArray := c.DataType(in.ID).Op == spirv.OpTypeArray // no feature lets that go without
	if image.Dim == spirv.DimSubpassData && !isArray && !c.Decorated(in.ID, spirv.DecorationInputAttachmentIndex) {
		c.Need(attachmentIndexRule, "", in, "a subpass input without InputAttachmentIndex",
			vulkan.On(vulkan.DynamicRenderingLocalRead))
	}
	if !isStorageImage(t) || image.Format != spirv.ImageFormatUnknown {
		return
	}
	if !c.Decorated(in.ID, spirv.DecorationNonWritable) {
		c.Need(imageFormatRule, vuidWriteWithoutFormat, in, "a storage image with neither a format nor NonWritable",
			vulkan.ForCapability(uint32(spirv.CapabilityStorageImageWriteWithoutFormat))...)
	}
	if !c.Decorated(in.ID, spirv.DecorationNonReadable) {
		c.Need(imageFormatRule, vuidReadWithoutFormat, in, "a storage image with neither a format nor NonReadable",
			vulkan.ForCapability(uint32(spirv.CapabilityStorageImageReadWithoutFormat))...)
	}
}

func (c *checker) imageOffsets(in *typed.Inst) {
	const offsets = spirv.ImageOperandsConstOffset | spirv.ImageOperandsOffset | spirv.ImageOperandsConstOffsets
	mask := slices.Index(c.Kinds(in), spirv.KindImageOperands)
	bit := in.Word(mask) & uint32(offsets) // a valid instruction has at most one
	if bit == 0 {
		return
	}
	low, high := offsetRange(c.Constant(in.Arg(c.maskOperand(in, mask, bit&-bit))))
	limits := func(lowVUID, highVUID string, lowLimit, highLimit vulkan.Member) {
		if low < 0 {
			c.Need(texelOffsetRule, lowVUID, in, "the texel offset", vulkan.Reaches(lowLimit, low))
		}
		c.needLimit(texelOffsetRule, highVUID, in, "the texel offset", highLimit, high)
	}
	switch in.Op {
	case spirv.OpImageGather, spirv.OpImageDrefGather, spirv.OpImageSparseGather, spirv.OpImageSparseDrefGather,
		spirv.OpImageGatherQCOM:
		limits(vuidMinGatherOffset, vuidMaxGatherOffset, vulkan.MinTexelGatherOffset, vulkan.MaxTexelGatherOffset)
		return
	case spirv.OpImageRead, spirv.OpImageSparseRead, spirv.OpImageWrite:
	default:
		limits(vuidMinTexelOffset, vuidMaxTexelOffset, vulkan.MinTexelOffset, vulkan.MaxTexelOffset)
	}
	if bit&uint32(spirv.ImageOperandsOffset) != 0 {
		c.Need(texelOffsetRule, vuidDynamicOffset, in, "the Offset operand outside a gather",
			vulkan.On(vulkan.Maintenance8))
	}
}

// offsetRange returns the extremes among zero and the components of an offset, or of an array of four.
func offsetRange(offset *typed.Constant) (low int64, high uint64) {
	switch offset.Form {
	case typed.Scalar:
		if offset.Type.Signed && offset.Signed() < 0 {
			return offset.Signed(), 0
		}
		return 0, offset.Bits
	case typed.Composite, typed.Splat:
		for _, part := range offset.Elems {
			partLow, partHigh := offsetRange(part)
			low, high = min(low, partLow), max(high, partHigh)
		}
	}
	return low, high
}
