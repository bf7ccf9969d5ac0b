// The image instructions of extensions: tile attachments, NVIDIA's footprints, and Qualcomm's gathers and image
// processing.

package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var processingTexture = diag.Declare(diag.Rule{
	ID: "image-processing-decoration", Class: diag.Warning,
	Doc: "The weights and the block-match textures and samplers of a QCOM image processing instruction are loaded " +
		"from variables, or elements of them, that are decorated as such, and no other image " +
		"instruction uses those textures.",
})

func (c *checker) attachment(in *typed.Inst) {
	var sample int
	var ok bool
	switch in.Op {
	case spirv.OpDepthAttachmentReadEXT:
		ok = c.WantResult(in, float32s)
	case spirv.OpStencilAttachmentReadEXT:
		ok = c.WantResult(in, int32s)
	default:
		sample, ok = 1, c.colourAttachment(in)
	}
	if ok && (sample >= len(in.Words) || c.WantOperand(in, sample, int32s)) {
		c.RequireStage(imageStage, in, typed.Fragment, "")
	}
}

func (c *checker) colourAttachment(in *typed.Inst) bool {
	image, ok := c.wantImage(in, 0, spirv.OpTypeImage)
	switch {
	case !ok || !c.WantResult(in, rule.Number|rule.Lanes):
		return false
	case !c.need(in, &image, image.Dim == spirv.DimTileImageDataEXT, "Dim TileImageDataEXT"):
		return false
	case c.Type(in.Type).Scalar() != image.Texel:
		return c.BadResult(in, "components of the image's Sampled Type, %v", image.Texel)
	}
	return true
}

func (c *checker) footprint(in *typed.Inst) {
	_, ok := c.wantImage(in, 0, spirv.OpTypeSampledImage)
	switch {
	case !ok:
	case !c.Type(in.Type).IsStruct():
		c.BadResult(in, "a struct")
	case c.WantOperand(in, 1, rule.Float|rule.Lanes) && c.WantOperand(in, 2, rule.Int):
		c.WantOperand(in, 3, rule.Bool)
	}
}

func (c *checker) gatherMode(in *typed.Inst) bool {
	if !c.WantOperand(in, 3, int32s) {
		return false
	}
	n, known := c.Int(in.Arg(3))
	need := spirv.CapabilityImageGatherExtendedModesQCOM
	if spirv.GatherModes(n) == spirv.GatherModesGather4x1QCOM {
		need = spirv.CapabilityImageGatherLinearQCOM
	}
	switch {
	case !known:
	case spirv.KindGatherModes.Enumerant(uint32(n)) == nil:
		c.Report(badOperand, in, "the Mode of %v is %d, which is no gather mode", in, n)
		return false
	case !c.Has(need):
		c.Report(imageCapability, in, "the gather mode %v needs the %v capability", spirv.GatherModes(n), need)
	}
	return true
}

func isProcessing(op spirv.Op) bool {
	switch op {
	case spirv.OpImageSampleWeightedQCOM, spirv.OpImageBoxFilterQCOM, spirv.OpImageBlockMatchSSDQCOM,
		spirv.OpImageBlockMatchSADQCOM, spirv.OpImageBlockMatchWindowSSDQCOM, spirv.OpImageBlockMatchWindowSADQCOM,
		spirv.OpImageBlockMatchGatherSSDQCOM, spirv.OpImageBlockMatchGatherSADQCOM:
		return true
	}
	return false
}

func (c *checker) processing(in *typed.Inst) {
	switch in.Op {
	case spirv.OpImageBoxFilterQCOM:
	case spirv.OpImageSampleWeightedQCOM:
		c.wantDecorated(in, 2, texturePart, spirv.DecorationWeightTextureQCOM)
	default:
		for _, word := range [...]int{0, 2} {
			c.wantDecorated(in, word, texturePart, spirv.DecorationBlockMatchTextureQCOM)
			if in.Op == spirv.OpImageBlockMatchWindowSSDQCOM || in.Op == spirv.OpImageBlockMatchWindowSADQCOM {
				c.wantDecorated(in, word, samplerPart, spirv.DecorationBlockMatchSamplerQCOM)
			}
		}
	}
}

// The operands of OpSampledImage.
const (
	texturePart = iota
	samplerPart
)

// source returns the pointer through which a part of a sampled image is loaded, or zero.
func (c *checker) source(id typed.ID, part int) typed.ID {
	def := c.Def(id)
	if def.Op == spirv.OpSampledImage {
		def = c.Def(def.Arg(part))
	}
	if def.Op != spirv.OpLoad {
		return 0
	}
	return def.Arg(0)
}

// marked reports whether a pointer, or its variable, has a decoration. For an element of an array,
// glslang decorates the access chain.
func (c *checker) marked(pointer typed.ID, kind spirv.Decoration) bool {
	return c.Decorated(pointer, kind) || c.Decorated(c.Value(pointer).Root, kind)
}

func (c *checker) wantDecorated(in *typed.Inst, word, part int, want spirv.Decoration) {
	if !c.marked(c.source(in.Arg(word), part), want) {
		c.Report(processingTexture, in, "%s of %v is not loaded from a variable with the %v decoration",
			c.OperandName(in, word), in, want)
	}
}

// notForProcessing checks that an ordinary image instruction uses no texture that is reserved for processing.
func (c *checker) notForProcessing(in *typed.Inst) {
	if !c.Has(spirv.CapabilityTextureSampleWeightedQCOM) && !c.Has(spirv.CapabilityTextureBlockMatchQCOM) &&
		!c.Has(spirv.CapabilityTextureBlockMatch2QCOM) {
		return
	}
	texture := c.source(in.Arg(0), texturePart)
	for _, kind := range [...]spirv.Decoration{
		spirv.DecorationWeightTextureQCOM, spirv.DecorationBlockMatchTextureQCOM,
	} {
		if c.marked(texture, kind) {
			c.Report(processingTexture, in,
				"%v uses %v, whose %v decoration reserves it for image processing instructions", in, texture, kind)
		}
	}
}
