// Arm's tensors and graphs, Qualcomm's tile shading and image processing, and AMD's execution graphs.

package device

import (
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidTensorStage   = runtimeSpirv + "shaderTensorSupportedStages-09901"
	vuidTensorShape   = runtimeSpirv + "OpTypeTensorARM-09902"
	vuidTensorLength  = runtimeSpirv + "maxTensorShaderAccessArrayLength-09903"
	vuidTensorBytes   = runtimeSpirv + "maxTensorShaderAccessSize-09904"
	vuidTensorRank    = runtimeSpirv + "OpTypeTensorARM-09907"
	vuidTileCompute   = runtimeSpirv + "TileShadingQCOM-10698"
	vuidTileFragment  = runtimeSpirv + "TileShadingQCOM-10699"
	vuidTileRateX     = runtimeSpirv + "x-10702"
	vuidTileRateY     = runtimeSpirv + "y-10703"
	vuidTileAtomic    = runtimeSpirv + "OpImage-10706"
	vuidTileFilter    = runtimeSpirv + "tileShadingImageProcessing-10712"
	vuidGraphShape    = runtimeSpirv + "pNext-09919"
	vuidConstantShape = runtimeSpirv + "pNext-09920"
	vuidBlockSize     = runtimeSpirv + "OpImageBlockMatchSSDQCOM-06988"
	vuidWindowSize    = runtimeSpirv + "maxBlockMatchRegion-09225"
	vuidBoxSize       = runtimeSpirv + "OpImageBoxFilterQCOM-06989"
)

var (
	tensorRule = diag.Declare(diag.Rule{
		ID: "device-tensor", Class: diag.Device,
		VUIDs: []string{vuidTensorStage, vuidTensorShape, vuidTensorLength, vuidTensorBytes, vuidTensorRank},
		Doc: "A shader's tensors have a rank and no shape, are used in stages that the device allows, and are " +
			"accessed within its limits.",
	})
	graphRule = diag.Declare(diag.Rule{
		ID: "device-graph-shape", Class: diag.Device, VUIDs: []string{vuidGraphShape, vuidConstantShape},
		Doc: "A pipeline is made of a graph only if the tensors among its inputs, outputs and constants have shapes.",
	})
	regionRule = diag.Declare(diag.Rule{
		ID: "device-image-processing", Class: diag.Device, VUIDs: []string{vuidBlockSize, vuidWindowSize, vuidBoxSize},
		Doc: "The constant size of a matched block, and the constant height of a box filter, are within the device's " +
			"limits.",
	})
	nodePayloadRule = diag.Declare(diag.Rule{
		ID: "device-node-payload", Class: diag.Device, VUID: runtimeSpirv + "maxExecutionGraphShaderPayloadSize-09193",
		Doc: "A node's payload is no larger than maxExecutionGraphShaderPayloadSize.",
	})
	tileShadingRule = diag.Declare(diag.Rule{
		ID: "device-tile-shading", Class: diag.Device,
		VUIDs: []string{
			vuidTileCompute, vuidTileFragment, vuidTileRateX, vuidTileRateY, vuidTileAtomic, vuidTileFilter,
		},
		Doc: "The device has tile shading in the stage, at the rate, and with the atomics and image processing " +
			"that the shader uses.",
	})
)

func (c *checker) tensorVariable(ep *typed.EntryPoint, variable *typed.Inst, t *typed.Type) {
	c.needStages(tensorRule, vuidTensorStage, variable, "a tensor in this stage",
		vulkan.ShaderTensorSupportedStages, ep.Stage)
	switch {
	case t.Arg(1) == 0:
		c.Need(tensorRule, vuidTensorRank, variable, "a tensor without a Rank in a shader")
	case t.Arg(2) != 0:
		c.Need(tensorRule, vuidTensorShape, variable, "a tensor with a Shape in a shader")
	}
}

func (c *checker) tensorAccess(f *typed.Function, in *typed.Inst) {
	c.needStages(tensorRule, vuidTensorStage, in, "a tensor instruction in this stage",
		vulkan.ShaderTensorSupportedStages, f.Stages)
	data := c.Type(in.Type)
	if in.Op == spirv.OpTensorWriteARM {
		data = c.TypeOf(in.Arg(2))
	} else if in.Op != spirv.OpTensorReadARM {
		return
	}
	if data.IsArray() {
		c.needLimit(tensorRule, vuidTensorLength, in, "the number of tensor elements accessed",
			vulkan.MaxTensorShaderAccessArrayLength, data.Len)
	}
	c.needLimit(tensorRule, vuidTensorBytes, in, "the size of the tensor access",
		vulkan.MaxTensorShaderAccessSize, c.tallyOf(data).bytes)
}

func (c *checker) tileShading(ep *typed.EntryPoint) {
	switch {
	case !c.Has(spirv.CapabilityTileShadingQCOM):
		return
	case ep.Stage == typed.Compute:
		c.Need(tileShadingRule, vuidTileCompute, ep.At, "tile shading in a compute shader",
			vulkan.On(vulkan.TileShading))
	case ep.Stage == typed.Fragment:
		c.Need(tileShadingRule, vuidTileFragment, ep.At, "tile shading in a fragment shader",
			vulkan.On(vulkan.TileShadingFragmentStage))
	}
	if rate := ep.Modes.Find(spirv.ExecutionModeTileShadingRateQCOM); rate != nil {
		c.needLimit(tileShadingRule, vuidTileRateX, rate.At, "the tile shading rate in x",
			vulkan.MaxTileShadingRateWidth, uint64(rate.Params[0]))
		c.needLimit(tileShadingRule, vuidTileRateY, rate.At, "the tile shading rate in y",
			vulkan.MaxTileShadingRateHeight, uint64(rate.Params[1]))
	}
}

func (c *checker) tileAtomic(in *typed.Inst, image typed.ID) {
	if c.storageOf(image) == spirv.StorageClassTileAttachmentQCOM {
		c.Need(tileShadingRule, vuidTileAtomic, in, "a texel pointer into a tile attachment",
			vulkan.On(vulkan.TileShadingAtomicOps))
	}
}

// tileImageProcessing looks for an operand that is loaded from a tile attachment.
func (c *checker) tileImageProcessing(in *typed.Inst) {
	for _, id := range in.Args(0) {
		load := c.Def(id)
		if load.Op == spirv.OpSampledImage {
			load = c.Def(load.Arg(0))
		}
		if load.Op == spirv.OpLoad && c.storageOf(load.Arg(0)) == spirv.StorageClassTileAttachmentQCOM {
			c.Need(tileShadingRule, vuidTileFilter, in, in.Name()+" on a tile attachment",
				vulkan.On(vulkan.TileShadingImageProcessing))
		}
	}
}

// processedRegion judges the size of the block or the box that an image processing instruction reads.
func (c *checker) processedRegion(in *typed.Inst) {
	vuid := vuidWindowSize
	switch in.Op {
	case spirv.OpImageSampleWeightedQCOM:
		return
	case spirv.OpImageBoxFilterQCOM:
		height, known := c.Constant(in.Arg(2)).Elem(1).Float()
		if known && height >= 1 {
			c.needLimit(regionRule, vuidBoxSize, in, "the box's height", vulkan.MaxBoxFilterBlockSizeHeight,
				uint64(min(math.Ceil(height), typed.Huge)))
		}
		return
	case spirv.OpImageBlockMatchSSDQCOM, spirv.OpImageBlockMatchSADQCOM:
		vuid = vuidBlockSize
	}
	size := c.Constant(in.Arg(4))
	c.needLimit(regionRule, vuid, in, "the block's width", vulkan.MaxBlockMatchRegionWidth, size.Elem(0).Bits)
	c.needLimit(regionRule, vuid, in, "the block's height", vulkan.MaxBlockMatchRegionHeight, size.Elem(1).Bits)
}

func (c *checker) nodePayload(variable *typed.Inst, t *typed.Type) {
	if t.Op == spirv.OpTypeNodePayloadArrayAMDX {
		t = t.Elem
	}
	c.needLimit(nodePayloadRule, "", variable, "the size of the node's payload",
		vulkan.MaxExecutionGraphShaderPayloadSize, c.layout.Of(t, typed.MatrixLayout{}).Size)
}

// graphs judges the graphs that are entry points.
func (c *checker) graphs() {
	isShapeless := func(t *typed.Type) bool {
		t = t.StripArrays()
		return t.Op == spirv.OpTypeTensorARM && t.Arg(2) == 0
	}
	lacksShape := func(m typed.Member) bool { return isShapeless(m.Type) }
	isEntry := func(in *typed.Inst) bool { return in.Op == spirv.OpGraphEntryPointARM }
	inEntry := false
	for i := range c.Insts {
		in := &c.Insts[i]
		switch {
		case in.Op == spirv.OpGraphARM:
			inEntry = slices.ContainsFunc(c.Users(in.ID), isEntry)
			if inEntry && slices.ContainsFunc(c.Type(in.Type).Members, lacksShape) {
				c.Need(graphRule, vuidGraphShape, in, "a graph whose input or output is a tensor without a Shape")
			}
		case in.Op == spirv.OpGraphEndARM:
			inEntry = false
		case inEntry:
			for id := range c.OperandIDs(in) {
				if c.Def(id).Op == spirv.OpGraphConstantARM && isShapeless(c.TypeOf(id)) {
					c.Need(graphRule, vuidConstantShape, c.Def(id),
						"a graph's constant that is a tensor without a Shape")
				}
			}
		}
	}
}
