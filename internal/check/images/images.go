// Package images checks image and sampler types, and the instructions that use them.
package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const standalone = "VUID-StandaloneSpirv-"

var (
	wrongKind = diag.Declare(diag.Rule{
		ID: "image-kind", Class: diag.Error, VUIDs: []string{vuidDref},
		Doc: "An image instruction, and each of its image operands, gets an image whose Dim, Arrayed, MS and " +
			"Sampled it can work with.",
	})
	imageCapability = diag.Declare(diag.Rule{
		ID: "image-capability", Class: diag.Warning,
		Doc: "A module declares the capability for each kind of storage image that it declares or accesses, and " +
			"for each gather mode.",
	})
	clientUse = diag.Declare(diag.Rule{
		ID: "image-environment", Class: diag.Client,
		VUIDs: []string{
			vuidDref, vuidComponent, vuidReadResult, vuidOffset, vuidQuery, vuidAtomicFormat, vuidUntypedAtomicFormat,
			vuidFormat,
		},
		Doc: "Images are used as the environment allows. Vulkan reads four components, compares no 3D image, " +
			"gathers a constant component, takes an Offset only in a gather, queries levels only of a sampled image, " +
			"has atomics only on 32-bit and 64-bit formats, and needs a format that matches the texel type, or the " +
			"capability to go without. OpenCL reads four components or one depth, and has neither ConstOffset nor " +
			"operands on a write.",
	})
	subpassCoordinate = diag.Declare(diag.Rule{
		ID: "subpass-coordinate", Class: diag.Warning, VUID: standalone + "SubpassData-04660",
		Doc: "A SubpassData image is read at the constant coordinate (0, 0).",
	})
	imageStage = diag.Declare(diag.Rule{
		ID: "image-stage", Class: diag.Error,
		Doc: "Only a fragment shader reads an attachment. An implicit level of detail needs derivatives: a " +
			"fragment shader, or a compute, mesh or task shader with a DerivativeGroup execution mode.",
	})
)

const (
	vuidDref                = standalone + "OpImage-04777"
	vuidComponent           = standalone + "OpImageGather-04664"
	vuidReadResult          = standalone + "Result-04780"
	vuidQuery               = standalone + "OpImageQuerySizeLod-04659"
	vuidAtomicFormat        = standalone + "OpImageTexelPointer-04658"
	vuidUntypedAtomicFormat = standalone + "OpUntypedImageTexelPointerEXT-11416"
	vuidFormat              = standalone + "Image-04965"
	vuidOffset              = "VUID-RuntimeSpirv-Offset-10213"

	int32s   = rule.Int | rule.W32
	float32s = rule.Float | rule.W32
)

type checker struct {
	*rule.Context
	combines bool // the module has an OpSampledImage
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Function: k.sampledImageUses})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	if forms[op] != 0 {
		return c.access
	}
	switch op {
	case spirv.OpTypeImage:
		return c.imageType
	case spirv.OpTypeSampledImage:
		return c.sampledImageType
	case spirv.OpSampledImage:
		return c.combine
	case spirv.OpImage:
		return c.separate
	case spirv.OpImageTexelPointer, spirv.OpUntypedImageTexelPointerEXT:
		return c.texelPointer
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod:
		return c.querySize
	case spirv.OpImageQueryFormat, spirv.OpImageQueryOrder, spirv.OpImageQueryLevels, spirv.OpImageQuerySamples:
		return c.queryNumber
	case spirv.OpImageQueryLod:
		return c.queryLod
	case spirv.OpImageSparseTexelsResident:
		return c.resident
	case spirv.OpColorAttachmentReadEXT, spirv.OpDepthAttachmentReadEXT, spirv.OpStencilAttachmentReadEXT:
		return c.attachment
	case spirv.OpImageSampleFootprintNV:
		return c.footprint
	}
	if isProcessing(op) {
		return c.processing
	}
	return nil
}

// wantImage returns the image behind an operand whose type must be declared by op.
func (c *checker) wantImage(in *typed.Inst, word int, op spirv.Op) (typed.Image, bool) {
	t := c.TypeOf(in.Arg(word))
	image, ok := t.Image()
	switch {
	case ok && t.Op == op:
		return image, true
	case op == spirv.OpTypeImage:
		return image, c.BadOperand(in, word, "an image")
	}
	return image, c.BadOperand(in, word, "a sampled image")
}

// need reports, unless ok, that an instruction's image is not what it wants. It returns ok.
func (c *checker) need(in *typed.Inst, image *typed.Image, ok bool, want string) bool {
	if !ok {
		c.unsuitable(in, in.Name(), image, want)
	}
	return ok
}

func (c *checker) unsuitable(in *typed.Inst, user string, image *typed.Image, want string) rule.Finding {
	return c.Report(wrongKind, in, "%s gets an image with Dim %v, Arrayed %d, MS %d and Sampled %d; want %s",
		user, image.Dim, image.Arrayed, image.MS, image.Sampled, want)
}

const mipmapped = "Dim 1D, 2D, 3D or Cube"

func hasLevels(image *typed.Image) bool { return image.Dim <= spirv.DimCube }

// axes counts the coordinates within one layer.
func axes(dim spirv.Dim) int {
	switch dim {
	case spirv.Dim1D, spirv.DimBuffer:
		return 1
	case spirv.Dim3D, spirv.DimCube:
		return 3
	}
	return 2
}

// texelAxes counts the integer coordinates of a storage texel. A cube's face and layer share one.
func texelAxes(image *typed.Image) int {
	if image.Dim == spirv.DimCube {
		return 3
	}
	return axes(image.Dim) + int(image.Arrayed)
}

func (c *checker) wantCoordinate(in *typed.Inst, word int, component rule.Shape, least int) bool {
	t := c.TypeOf(in.Arg(word))
	if !c.WantOperand(in, word, component|rule.Lanes) {
		return false
	}
	isLongEnough := t.Lanes() >= least && t.Holds&typed.HoldsSpecLength == 0
	return isLongEnough || c.BadOperand(in, word, "at least %d components for this image, in a fixed number", least)
}
