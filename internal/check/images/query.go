// The instructions that ask about an image, and those that point to one of its texels.

package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

func (c *checker) querySize(in *typed.Inst) {
	image, ok := c.wantImage(in, 0, spirv.OpTypeImage)
	if !ok || !c.hasSize(in, &image) {
		return
	}
	sizes := axes(image.Dim) + int(image.Arrayed)
	if image.Dim == spirv.DimCube {
		sizes--
	}
	c.WantResult(in, rule.Int|rule.LanesOf(sizes))
}

// hasSize checks that an image suits the query: one with levels is asked for the size of a level.
func (c *checker) hasSize(in *typed.Inst, image *typed.Image) bool {
	if in.Op == spirv.OpImageQuerySizeLod {
		return c.need(in, image, image.MS == 0, "MS 0") && c.queriesLevels(in, image) && c.WantOperand(in, 1, int32s)
	}
	hasOneSize := !hasLevels(image) || image.MS == 1 || image.Sampled != 1
	return c.need(in, image, image.Dim <= spirv.DimBuffer, "Dim 1D, 2D, 3D, Cube, Rect or Buffer") &&
		c.need(in, image, hasOneSize, "an image without levels: MS 1, or Sampled 0 or 2")
}

// queriesLevels requires an image to be one that has levels of detail.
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
	image, ok := c.wantImage(in, 0, spirv.OpTypeImage)
	switch {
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
	if ok && c.WantResult(in, rule.Float|rule.Vec2) && c.queriesLevels(in, &image) &&
		c.wantCoordinate(in, 1, float32s, axes(image.Dim)) {
		c.RequireDerivatives(imageStage, in)
	}
}

func (c *checker) resident(in *typed.Inst) {
	if c.WantResult(in, rule.Bool) {
		c.WantOperand(in, 0, rule.Int)
	}
}

// texelPointer checks a pointer for an atomic. The untyped form names the image's type in one more operand.
func (c *checker) texelPointer(in *typed.Inst) {
	result := c.Type(in.Type)
	t := c.TypeOf(in.Arg(0)).Pointee()
	word := 1
	vuid := vuidAtomicFormat
	untyped := in.Op == spirv.OpUntypedImageTexelPointerEXT
	if untyped {
		t = c.Type(in.Arg(0))
		word = 2
		vuid = vuidUntypedAtomicFormat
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
	case c.texelPlace(in, &image, word):
		if c.Vulkan() && !isAtomicFormat(image.Format) && !c.isHalfTexel(result.Elem, &image) {
			c.Report(clientUse, in,
				"%v gets an image with the format %v; Vulkan has atomics on R32f, R32i, R32ui, R64i and R64ui",
				in, image.Format).
				VUID(vuid)
		}
	}
}

// texelPlace checks the coordinate at a word, and the sample after it, and reports whether they suit the image.
func (c *checker) texelPlace(in *typed.Inst, image *typed.Image, word int) bool {
	mayBeArrayed := hasLevels(image) && image.Dim != spirv.Dim3D
	if !c.need(in, image, image.Dim <= spirv.DimBuffer, "Dim 1D, 2D, 3D, Cube, Rect or Buffer") ||
		!c.need(in, image, image.Arrayed == 0 || mayBeArrayed, "Dim 1D, 2D or Cube where it is arrayed") {
		return false
	}
	var fits bool
	if in.Op == spirv.OpUntypedImageTexelPointerEXT {
		fits = c.wantCoordinate(in, word, int32s, texelAxes(image))
	} else {
		fits = c.WantOperand(in, word, int32s|rule.LanesOf(texelAxes(image)))
	}
	sample, known := c.Int(in.Arg(word + 1))
	return fits && c.WantOperand(in, word+1, rule.Int) &&
		c.need(in, image, image.MS != 0 || known && sample == 0, "MS 1, or the constant 0 as Sample")
}

func isAtomicFormat(format spirv.ImageFormat) bool {
	switch format {
	case spirv.ImageFormatR32f, spirv.ImageFormatR32i, spirv.ImageFormatR32ui, spirv.ImageFormatR64i,
		spirv.ImageFormatR64ui:
		return true
	}
	return false
}

// isHalfTexel reports whether t is a whole texel of an image, as SPV_NV_shader_atomic_fp16_vector allows.
func (c *checker) isHalfTexel(t *typed.Type, image *typed.Image) bool {
	const half = rule.Float | rule.W16
	isPair := image.Format == spirv.ImageFormatRg16f && (half | rule.Vec2).Fits(t)
	isQuad := image.Format == spirv.ImageFormatRgba16f && (half | rule.Vec4).Fits(t)
	return c.Has(spirv.CapabilityAtomicFloat16VectorNV) && image.Texel.IsFloat() && (isPair || isQuad)
}
