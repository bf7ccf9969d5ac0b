// Which stages may have each execution mode, and which modes exclude each other.

package modes

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const workgroupStages = typed.Compute | typed.Task | typed.Mesh

// stagesOf returns the stages whose entry points may have a mode.
func stagesOf(mode spirv.ExecutionMode) typed.Stages {
	switch mode {
	case spirv.ExecutionModeInvocations, spirv.ExecutionModeInputPoints, spirv.ExecutionModeInputLines,
		spirv.ExecutionModeInputLinesAdjacency, spirv.ExecutionModeInputTrianglesAdjacency,
		spirv.ExecutionModeOutputLineStrip, spirv.ExecutionModeOutputTriangleStrip:
		return typed.Geometry
	case spirv.ExecutionModeSpacingEqual, spirv.ExecutionModeSpacingFractionalEven,
		spirv.ExecutionModeSpacingFractionalOdd, spirv.ExecutionModeVertexOrderCw, spirv.ExecutionModeVertexOrderCcw,
		spirv.ExecutionModePointMode, spirv.ExecutionModeQuads, spirv.ExecutionModeIsolines:
		return typed.Tessellation
	case spirv.ExecutionModeTriangles:
		return typed.Geometry | typed.Tessellation
	case spirv.ExecutionModeOutputVertices:
		return typed.Geometry | typed.Tessellation | typed.Mesh
	case spirv.ExecutionModeOutputPoints:
		return typed.Geometry | typed.Mesh
	case spirv.ExecutionModeOutputLinesEXT, spirv.ExecutionModeOutputTrianglesEXT,
		spirv.ExecutionModeOutputPrimitivesEXT:
		return typed.Mesh
	case spirv.ExecutionModePixelCenterInteger, spirv.ExecutionModeOriginUpperLeft, spirv.ExecutionModeOriginLowerLeft,
		spirv.ExecutionModeEarlyFragmentTests, spirv.ExecutionModeEarlyAndLateFragmentTestsAMD,
		spirv.ExecutionModePostDepthCoverage, spirv.ExecutionModeDepthReplacing, spirv.ExecutionModeDepthGreater,
		spirv.ExecutionModeDepthLess, spirv.ExecutionModeDepthUnchanged,
		spirv.ExecutionModeNonCoherentColorAttachmentReadEXT, spirv.ExecutionModeNonCoherentDepthAttachmentReadEXT,
		spirv.ExecutionModeNonCoherentStencilAttachmentReadEXT, spirv.ExecutionModeStencilRefReplacingEXT,
		spirv.ExecutionModeStencilRefUnchangedFrontAMD, spirv.ExecutionModeStencilRefGreaterFrontAMD,
		spirv.ExecutionModeStencilRefLessFrontAMD, spirv.ExecutionModeStencilRefUnchangedBackAMD,
		spirv.ExecutionModeStencilRefGreaterBackAMD, spirv.ExecutionModeStencilRefLessBackAMD,
		spirv.ExecutionModePixelInterlockOrderedEXT, spirv.ExecutionModePixelInterlockUnorderedEXT,
		spirv.ExecutionModeSampleInterlockOrderedEXT, spirv.ExecutionModeSampleInterlockUnorderedEXT,
		spirv.ExecutionModeShadingRateInterlockOrderedEXT, spirv.ExecutionModeShadingRateInterlockUnorderedEXT,
		spirv.ExecutionModeRequireFullQuadsKHR:
		return typed.Fragment
	case spirv.ExecutionModeQuadDerivativesKHR:
		return typed.Fragment | typed.Compute
	case spirv.ExecutionModeLocalSize, spirv.ExecutionModeLocalSizeId:
		return workgroupStages | typed.Kernel
	case spirv.ExecutionModeLocalSizeHint, spirv.ExecutionModeLocalSizeHintId, spirv.ExecutionModeVecTypeHint,
		spirv.ExecutionModeContractionOff:
		return typed.Kernel
	}
	return typed.AllStages
}

// isPerType reports whether a mode's first operand names the type of float that it is about.
func isPerType(mode spirv.ExecutionMode) bool {
	switch mode {
	case spirv.ExecutionModeDenormPreserve, spirv.ExecutionModeDenormFlushToZero,
		spirv.ExecutionModeSignedZeroInfNanPreserve, spirv.ExecutionModeRoundingModeRTE,
		spirv.ExecutionModeRoundingModeRTZ, spirv.ExecutionModeFPFastMathDefault,
		spirv.ExecutionModeRoundingModeRTPINTEL, spirv.ExecutionModeRoundingModeRTNINTEL,
		spirv.ExecutionModeFloatingPointModeALTINTEL, spirv.ExecutionModeFloatingPointModeIEEEINTEL:
		return true
	}
	return false
}

// family returns one mode for all those that say different things of one width of float. Any other is its own.
func family(mode spirv.ExecutionMode) spirv.ExecutionMode {
	switch mode {
	case spirv.ExecutionModeDenormFlushToZero:
		return spirv.ExecutionModeDenormPreserve
	case spirv.ExecutionModeRoundingModeRTZ, spirv.ExecutionModeRoundingModeRTPINTEL,
		spirv.ExecutionModeRoundingModeRTNINTEL:
		return spirv.ExecutionModeRoundingModeRTE
	}
	return mode
}

type modeList = []spirv.ExecutionMode

var interlockModes = modeList{
	spirv.ExecutionModePixelInterlockOrderedEXT, spirv.ExecutionModePixelInterlockUnorderedEXT,
	spirv.ExecutionModeSampleInterlockOrderedEXT, spirv.ExecutionModeSampleInterlockUnorderedEXT,
	spirv.ExecutionModeShadingRateInterlockOrderedEXT, spirv.ExecutionModeShadingRateInterlockUnorderedEXT,
}

// choices lists the sets of modes of which an entry point has at most one.
var choices = [...]struct {
	stages   typed.Stages
	required bool
	modes    modeList
}{
	{typed.Fragment, true, modeList{spirv.ExecutionModeOriginUpperLeft, spirv.ExecutionModeOriginLowerLeft}},
	{
		typed.Fragment, false,
		modeList{spirv.ExecutionModeDepthGreater, spirv.ExecutionModeDepthLess, spirv.ExecutionModeDepthUnchanged},
	},
	{typed.Fragment, false, interlockModes},
	{typed.Fragment, false, modeList{
		spirv.ExecutionModeStencilRefUnchangedFrontAMD, spirv.ExecutionModeStencilRefGreaterFrontAMD,
		spirv.ExecutionModeStencilRefLessFrontAMD,
	}},
	{typed.Fragment, false, modeList{
		spirv.ExecutionModeStencilRefUnchangedBackAMD, spirv.ExecutionModeStencilRefGreaterBackAMD,
		spirv.ExecutionModeStencilRefLessBackAMD,
	}},
	{
		typed.Tessellation, false,
		modeList{
			spirv.ExecutionModeSpacingEqual, spirv.ExecutionModeSpacingFractionalEven,
			spirv.ExecutionModeSpacingFractionalOdd,
		},
	},
	{
		typed.Tessellation, false,
		modeList{spirv.ExecutionModeTriangles, spirv.ExecutionModeQuads, spirv.ExecutionModeIsolines},
	},
	{typed.Tessellation, false, modeList{spirv.ExecutionModeVertexOrderCw, spirv.ExecutionModeVertexOrderCcw}},
	{typed.Geometry, true, modeList{
		spirv.ExecutionModeInputPoints, spirv.ExecutionModeInputLines, spirv.ExecutionModeInputLinesAdjacency,
		spirv.ExecutionModeTriangles, spirv.ExecutionModeInputTrianglesAdjacency,
	}},
	{
		typed.Geometry, true,
		modeList{
			spirv.ExecutionModeOutputPoints, spirv.ExecutionModeOutputLineStrip, spirv.ExecutionModeOutputTriangleStrip,
		},
	},
	{
		typed.MeshEXT, true,
		modeList{
			spirv.ExecutionModeOutputPoints, spirv.ExecutionModeOutputLinesEXT, spirv.ExecutionModeOutputTrianglesEXT,
		},
	},
	{typed.MeshEXT, true, modeList{spirv.ExecutionModeOutputVertices}},
	{typed.MeshEXT, true, modeList{spirv.ExecutionModeOutputPrimitivesEXT}},
}
