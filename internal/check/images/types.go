// Image types. SPIR-V allows most combinations of their operands, and each environment only some.

package images

import (
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	badType = diag.Declare(diag.Rule{
		ID: "image-type", Class: diag.Error, VUIDs: []string{vuidTexel, vuidSampled, vuidSubpass},
		Doc: "An image's texel is a number or void, and its Depth, Arrayed, MS and Sampled are in range. " +
			"An attachment has Sampled 2 and no format. A sampled image type wraps an image whose Sampled is 0 or 1.",
	})
	sampledBuffer = diag.Declare(diag.Rule{
		ID: "sampled-buffer-image", Class: diag.Warning,
		Doc: "From SPIR-V 1.6, a sampled image type does not wrap an image whose Dim is Buffer.",
	})
	clientType = diag.Declare(diag.Rule{
		ID: "image-type-environment", Class: diag.Client,
		VUIDs: []string{vuidTexel, vuidSampled, vuidSubpass, vuidRect, vuidFormat},
		Doc: "In Vulkan, an image holds 32-bit floats or 32-bit or 64-bit integers, as its format says, has " +
			"Sampled 1 or 2, is not Rect, and is not arrayed if it is SubpassData. In OpenCL, it has a void texel, " +
			"MS 0, Sampled 0 and an access qualifier, and is arrayed only if it is 1D or 2D.",
	})
)

const (
	vuidTexel   = standalone + "OpTypeImage-04656"
	vuidSampled = standalone + "OpTypeImage-04657"
	vuidSubpass = standalone + "OpTypeImage-06214"
	vuidRect    = standalone + "OpTypeImage-09638"
)

func (c *checker) imageType(in *typed.Inst) {
	image, _ := c.Type(in.ID).Image()
	if !c.wellFormed(in, &image) {
		return
	}
	attachment := image.Dim == spirv.DimSubpassData || image.Dim == spirv.DimTileImageDataEXT
	if image.MS == 1 && image.Sampled == 2 && !attachment && !c.Has(spirv.CapabilityStorageImageMultisample) {
		c.Report(imageCapability, in, "a multisampled storage image needs the StorageImageMultisample capability")
	}
	if c.Vulkan() {
		c.vulkanType(in, &image)
	} else if c.OpenCL() {
		c.openCLType(in, &image)
	}
}

// wellFormed holds an image type to the universal rules, and reports whether it keeps them.
func (c *checker) wellFormed(in *typed.Inst, image *typed.Image) bool {
	for i, most := range [...]uint32{2, 1, 1, 2} {
		got := in.Word(2 + i)
		if got > most {
			c.Report(badType, in, "the image's %s is %d; want at most %d", in.Op.Def().Operands[2+i].Name, got, most)
			return false
		}
	}
	tile := image.Dim == spirv.DimTileImageDataEXT
	switch {
	case !image.Texel.IsNumber() && !image.Texel.IsVoid():
		c.Report(badType, in, "the image's Sampled Type is %v; want a number or void", image.Texel).VUID(vuidTexel)
	case !tile && image.Dim != spirv.DimSubpassData:
		return true
	case image.Sampled != 2:
		found := c.Report(badType, in, "a %v image has Sampled %d; want 2", image.Dim, image.Sampled)
		if !tile {
			found.VUID(vuidSubpass)
		}
	case image.Format != spirv.ImageFormatUnknown:
		c.Report(badType, in, "a %v image has the format %v; want Unknown", image.Dim, image.Format)
	case tile && (image.Texel.IsVoid() || image.Depth != 0 || image.Arrayed != 0):
		c.Report(badType, in, "a %v image has %v texels, Depth %d and Arrayed %d; want numbers, 0 and 0",
			image.Dim, image.Texel, image.Depth, image.Arrayed)
	default:
		return true
	}
	return false
}

func (c *checker) vulkanType(in *typed.Inst, image *typed.Image) {
	want := formatShape(image.Format)
	if want&rule.Int != 0 {
		want |= rule.Int // an access can choose its signedness
	}
	if !float32s.Fits(image.Texel) && !(int32s | rule.W64).Fits(image.Texel) {
		c.Report(clientType, in,
			"the image's Sampled Type is %v; Vulkan has 32-bit floats, and 32-bit and 64-bit integers", image.Texel).
			VUID(vuidTexel)
	} else if image.Format != spirv.ImageFormatUnknown && !want.Fits(image.Texel) {
		c.Report(clientType, in, "the image's Sampled Type is %v; for the format %v Vulkan needs %v",
			image.Texel, image.Format, want).
			VUID(vuidFormat)
	}
	if image.Sampled == 0 {
		c.Report(clientType, in, "the image has Sampled 0; Vulkan needs 1 or 2").VUID(vuidSampled)
	}
	if image.Dim == spirv.DimSubpassData && image.Arrayed != 0 {
		c.Report(clientType, in, "the SubpassData image is arrayed; Vulkan needs Arrayed 0").VUID(vuidSubpass)
	}
	if image.Dim == spirv.DimRect {
		c.Report(clientType, in, "the image has the Dim Rect, which Vulkan lacks").VUID(vuidRect)
	}
}

func (c *checker) openCLType(in *typed.Inst, image *typed.Image) {
	switch {
	case !image.Texel.IsVoid():
		c.Report(clientType, in, "the image's Sampled Type is %v; OpenCL needs void", image.Texel)
	case image.Arrayed != 0 && image.Dim != spirv.Dim1D && image.Dim != spirv.Dim2D:
		c.Report(clientType, in, "the %v image is arrayed; OpenCL has arrays only of 1D and 2D images", image.Dim)
	case image.MS != 0 || image.Sampled != 0:
		c.Report(clientType, in, "the image has MS %d and Sampled %d; OpenCL needs 0 for both", image.MS, image.Sampled)
	case !image.HasAccess:
		c.Report(clientType, in, "the image has no access qualifier; OpenCL needs one")
	}
}

func (c *checker) sampledImageType(in *typed.Inst) {
	t := c.Type(in.Arg(0))
	image, _ := t.Image()
	switch {
	case t.Op != spirv.OpTypeImage:
		c.BadOperand(in, 0, "an image type")
	case image.Sampled == 2:
		c.Report(badType, in, "a sampled image wraps %v, which has Sampled 2; want 0 or 1", t.ID).VUID(vuidSampled)
	case image.Dim == spirv.DimBuffer && c.Version >= spirv.V1_6:
		c.Report(sampledBuffer, in, "a sampled image wraps %v, whose Dim is Buffer; SPIR-V 1.6 does not allow that",
			t.ID)
	}
}

// formatShape returns the type of a format's components as a shader sees them. The name's suffix says which.
func formatShape(format spirv.ImageFormat) rule.Shape {
	width := rule.W32
	if format == spirv.ImageFormatR64i || format == spirv.ImageFormatR64ui {
		width = rule.W64
	}
	name := format.String()
	switch {
	case strings.HasSuffix(name, "ui"):
		return rule.UnsignedInt | width
	case strings.HasSuffix(name, "i"):
		return rule.SignedInt | width
	}
	return rule.Float | width
}
