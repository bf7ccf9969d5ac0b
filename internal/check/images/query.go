package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

func (c *checker) querySize(in *typed.Inst) {
	image, ok := c.wantImage(in, 0, spirv.OpTypeImage)
	if in.Op == spirv.OpImageQuerySizeLod {
		ok = ok && c.need(in, &image, image.MS == 0, "MS 0") && c.queriesLevels(in, &image) && c.WantOperand(in, 1, int32s)
	} else {
		ok = ok && c.need(in, &image, image.Dim <= spirv.DimBuffer, "Dim 1D, 2D, 3D, Cube, Rect or Buffer") &&
			c.need(in, &image, !hasLevels(&image) || image.MS == 1 || image.Sampled != 1, "an image without levels: MS 1, or Sampled 0 or 2")
	}
	sizes := axes(image.Dim) + int(image.Arrayed)
	if image.Dim == spirv.DimCube {
		sizes--
	}
	_ = ok && c.WantResult(in, rule.Int|rule.Scalar<<(sizes-1))
}

func (c *checker) queriesLevels(in *typed.Inst, image *typed.Image) bool {
	if !c.need(in, image, hasLevels(image), mipmapped) {
		return false
	}
	if c.Vulkan() && image.Sampled == 2 { // Sampled 0 is refused at the type
		c.Report(clientUse, in, "%v gets an image with Sampled 2; Vulkan needs Sampled 1", in).VUID(vuidQuery)
	}
	return true
}

func (c *checker) queryNumber(in *typed.Inst) {
	switch image, ok := c.wantImage(in, 0, spirv.OpTypeImage); {
	case !ok || !c.WantResult(in, rule.Int):
	case in.Op == spirv.OpImageQueryLevels:
		c.queriesLevels(in, &image)
	case in.Op == spirv.OpImageQuerySamples:
		c.need(in, &image, image.Dim == spirv.Dim2D && image.MS == 1, "Dim 2D and MS 1")
	default:
		c.need(in, &image, image.Dim != spirv.DimTileImageDataEXT, "a Dim other than TileImageDataEXT")
	}
}

func (c *checker) queryLod(in *typed.Inst) {
	image, ok := c.wantImage(in, 0, spirv.OpTypeSampledImage)
	if ok && c.WantResult(in, rule.Float|rule.Vec2) && c.queriesLevels(in, &image) && c.wantCoordinate(in, 1, float32s, axes(image.Dim)) {
		c.RequireDerivatives(imageStage, in)
	}
}

func (c *checker) resident(in *typed.Inst) {
	_ = c.WantResult(in, rule.Bool) && c.WantOperand(in, 0, rule.Int)
}

func (c *checker) texelPointer(in *typed.Inst) {
	result, t, word, vuid := c.Type(in.Type), c.TypeOf(in.Arg(0)).Pointee(), 1, vuidAtomicFormat
	untyped := in.Op == spirv.OpUntypedImageTexelPointerEXT
	if untyped {
		t, word, vuid = c.Type(in.Arg(0)), 2, vuidUntypedAtomicFormat
	}
	image, _ := t.Image()
	switch {
	case !result.IsPointer() || result.Storage != spirv.StorageClassImage:
		c.BadResult(in, "a pointer into Image")
	case untyped && t.Op != spirv.OpTypeImage:
		c.BadOperand(in, 0, "an image type")
	case untyped && c.TypeOf(in.Arg(1)).Op != spirv.OpTypeUntypedPointerKHR:
		c.BadOperand(in, 1, "an untyped pointer")
	case t.Op != spirv.OpTypeImage:
		c.BadOperand(in, 0, "a pointer to an image")
	case result.Op == spirv.OpTypePointer && result.Elem != image.Texel && !c.isHalfTexel(result.Elem, &image):
		c.BadResult(in, "a pointer to the image's Sampled Type, %v", image.Texel)
	case !c.need(in, &image, image.Dim <= spirv.DimBuffer, "Dim 1D, 2D, 3D, Cube, Rect or Buffer"):
	case !c.need(in, &image, image.Arrayed == 0 || hasLevels(&image) && image.Dim != spirv.Dim3D, "Dim 1D, 2D or Cube where it is arrayed"):
	case untyped && !c.wantCoordinate(in, word, int32s, texelAxes(&image)):
	case !untyped && !c.WantOperand(in, word, int32s|rule.Scalar<<(texelAxes(&image)-1)):
	case !c.WantOperand(in, word+1, rule.Int):
	default:
		if n, known := c.Int(in.Arg(word + 1)); image.MS == 0 && (!known || n != 0) {
			c.unsuitable(in, in.Name(), &image, "MS 1, or the constant 0 as Sample")
		} else if c.Vulkan() && !isAtomicFormat(image.Format) && !c.isHalfTexel(result.Elem, &image) {
			c.Report(clientUse, in, "%v gets an image with the format %v; Vulkan has atomics on R32f, R32i, R32ui, R64i and R64ui", in, image.Format).VUID(vuid)
		}
	}
}

func isAtomicFormat(format spirv.ImageFormat) bool {
	switch format {
	case spirv.ImageFormatR32f, spirv.ImageFormatR32i, spirv.ImageFormatR32ui, spirv.ImageFormatR64i, spirv.ImageFormatR64ui:
		return true
	}
	return false
}

// isHalfTexel reports whether t is a whole texel of an image, as SPV_NV_shader_atomic_fp16_vector allows.
func (c *checker) isHalfTexel(t *typed.Type, image *typed.Image) bool {
	const half = rule.Float | rule.W16
	return c.Has(spirv.CapabilityAtomicFloat16VectorNV) && image.Texel.IsFloat() &&
		(image.Format == spirv.ImageFormatRg16f && (half|rule.Vec2).Fits(t) || image.Format == spirv.ImageFormatRgba16f && (half|rule.Vec4).Fits(t))
}
