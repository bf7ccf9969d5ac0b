// The image instructions of extensions: tile attachments, NVIDIA's footprints, and Qualcomm's gathers and image
// processing.

package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidWeightType       = "VUID-RuntimeSpirv-OpImageSampleWeightedQCOM-06980"
	vuidWeightDecoration = "VUID-RuntimeSpirv-OpImageSampleWeightedQCOM-06981"
	vuidMatchType        = "VUID-RuntimeSpirv-OpImageBlockMatchSSDQCOM-06983"
	vuidMatchDecoration  = "VUID-RuntimeSpirv-OpImageBlockMatchSSDQCOM-06984"
	vuidWindowType       = "VUID-RuntimeSpirv-OpImageBlockMatchWindow-09220"
	vuidWindowDecoration = "VUID-RuntimeSpirv-OpImageBlockMatchWindow-09221"
)

var processingType = diag.Declare(diag.Rule{
	ID: "image-processing-type", Class: diag.ClientWarning,
	VUIDs: []string{vuidWeightType, vuidMatchType, vuidWindowType},
	Doc: "In Vulkan, the weights of a QCOM image processing instruction are an arrayed 2D image, and its " +
		"block-match textures are 2D images that are not arrayed. None is multisampled or has depth.",
})

var processingTexture = diag.Declare(diag.Rule{
	ID: "image-processing-decoration", Class: diag.Warning,
	VUIDs: []string{vuidWeightDecoration, vuidMatchDecoration, vuidWindowDecoration},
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
		c.wantDecorated(in, 2, texturePart, spirv.DecorationWeightTextureQCOM).VUID(vuidWeightDecoration)
		c.wantPlain2D(in, 2, 1).VUID(vuidWeightType)
	default:
		vuidDecoration, vuidType := vuidWindowDecoration, vuidWindowType
		if in.Op == spirv.OpImageBlockMatchSSDQCOM || in.Op == spirv.OpImageBlockMatchSADQCOM {
			vuidDecoration, vuidType = vuidMatchDecoration, vuidMatchType
		}
		for _, word := range [...]int{0, 2} {
			c.wantDecorated(in, word, texturePart, spirv.DecorationBlockMatchTextureQCOM).VUID(vuidDecoration)
			c.wantPlain2D(in, word, 0).VUID(vuidType)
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

func (c *checker) wantDecorated(in *typed.Inst, word, part int, want spirv.Decoration) rule.Finding {
	if c.marked(c.source(in.Arg(word), part), want) {
		return rule.Finding{}
	}
	return c.Report(processingTexture, in, "%s of %v is not loaded from a variable with the %v decoration",
		c.OperandName(in, word), in, want)
}

func (c *checker) wantPlain2D(in *typed.Inst, word int, arrayed uint32) rule.Finding {
	image, ok := c.TypeOf(in.Arg(word)).Image()
	if !ok || !c.Vulkan() || image.Dim == spirv.Dim2D && image.Depth == 0 && image.Arrayed == arrayed && image.MS == 0 {
		return rule.Finding{}
	}
	return c.Report(processingType, in,
		"%s of %v has Dim %v, Depth %d, Arrayed %d and MS %d; want 2D, Depth 0, Arrayed %d and MS 0",
		c.OperandName(in, word), in, image.Dim, image.Depth, image.Arrayed, image.MS, arrayed)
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
