// The execution modes that need a feature, or whose parameters have a limit.

package device

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidLocalSizeID       = runtimeSpirv + "LocalSizeId-06434"
	vuidUniformFlow       = runtimeSpirv + "SubgroupUniformControlFlowKHR-06379"
	vuidMeshDerivatives   = runtimeSpirv + "meshAndTaskShaderDerivatives-10153"
	vuidMeshNVVertices    = runtimeSpirv + "MeshNV-07113"
	vuidMeshNVPrimitives  = runtimeSpirv + "MeshNV-07114"
	vuidMeshEXTVertices   = runtimeSpirv + "MeshEXT-07115"
	vuidMeshEXTPrimitives = runtimeSpirv + "MeshEXT-07116"
)

var (
	modeRule = diag.Declare(diag.Rule{
		ID: "device-execution-mode", Class: diag.Device,
		VUIDs: []string{vuidLocalSizeID, vuidUniformFlow, vuidMeshDerivatives},
		Doc: "LocalSizeId, SubgroupUniformControlFlowKHR, and derivatives in mesh and task shaders need the " +
			"device's support.",
	})
	earlyAndLateRule = diag.Declare(diag.Rule{
		ID: "device-early-and-late-tests", Class: diag.Device, VUIDs: earlyAndLateVUIDs[:],
		Doc: "EarlyAndLateFragmentTestsAMD and the modes about the stencil reference need " +
			"shaderEarlyAndLateFragmentTests.",
	})
	meshOutputRule = diag.Declare(diag.Rule{
		ID: "device-mesh-output", Class: diag.Device,
		VUIDs: []string{vuidMeshNVVertices, vuidMeshNVPrimitives, vuidMeshEXTVertices, vuidMeshEXTPrimitives},
		Doc:   "A mesh shader emits no more vertices and primitives than the device allows.",
	})
	coverageRule = diag.Declare(diag.Rule{
		ID: "device-post-depth-coverage", Class: diag.Device,
		VUID: "VUID-FullyCoveredEXT-conservativeRasterizationPostDepthCoverage-04235",
		Doc:  "FullyCoveredEXT together with PostDepthCoverage needs conservativeRasterizationPostDepthCoverage.",
	})
)

// earlyAndLateModes and earlyAndLateVUIDs are in the same order.
var (
	earlyAndLateModes = [...]spirv.ExecutionMode{
		spirv.ExecutionModeEarlyAndLateFragmentTestsAMD,
		spirv.ExecutionModeStencilRefUnchangedFrontAMD, spirv.ExecutionModeStencilRefUnchangedBackAMD,
		spirv.ExecutionModeStencilRefGreaterFrontAMD, spirv.ExecutionModeStencilRefGreaterBackAMD,
		spirv.ExecutionModeStencilRefLessFrontAMD, spirv.ExecutionModeStencilRefLessBackAMD,
	}
	earlyAndLateVUIDs = [...]string{
		earlyAndLate + "06767", earlyAndLate + "06768", earlyAndLate + "06769", earlyAndLate + "06770",
		earlyAndLate + "06771", earlyAndLate + "06772", earlyAndLate + "06773",
	}
)

const earlyAndLate = runtimeSpirv + "shaderEarlyAndLateFragmentTests-"

// modeLimits lists the parameters of execution modes that a limit bounds.
var modeLimits = [...]struct {
	mode  spirv.ExecutionMode
	stage typed.Stages
	vuid  string
	limit vulkan.Member
}{
	{spirv.ExecutionModeOutputVertices, typed.MeshNV, vuidMeshNVVertices, vulkan.MaxMeshOutputVerticesNV},
	{spirv.ExecutionModeOutputPrimitivesEXT, typed.MeshNV, vuidMeshNVPrimitives, vulkan.MaxMeshOutputPrimitivesNV},
	{spirv.ExecutionModeOutputVertices, typed.MeshEXT, vuidMeshEXTVertices, vulkan.MaxMeshOutputVertices},
	{spirv.ExecutionModeOutputPrimitivesEXT, typed.MeshEXT, vuidMeshEXTPrimitives, vulkan.MaxMeshOutputPrimitives},
}

func (c *checker) modes(ep *typed.EntryPoint) {
	c.tileShading(ep)
	c.floatIndependence(ep)
	for i := range ep.Modes {
		mode := &ep.Modes[i]
		c.floatMode(mode)
		for _, row := range &modeLimits {
			if row.mode == mode.Kind && row.stage == ep.Stage {
				c.needLimit(meshOutputRule, row.vuid, mode.At, mode.Kind.String(), row.limit, uint64(mode.Params[0]))
			}
		}
		what := mode.Kind.String()
		if k := slices.Index(earlyAndLateModes[:], mode.Kind); k >= 0 {
			c.Need(earlyAndLateRule, earlyAndLateVUIDs[k], mode.At, what,
				vulkan.On(vulkan.ShaderEarlyAndLateFragmentTests))
		}
		switch mode.Kind {
		case spirv.ExecutionModeLocalSizeId:
			c.Need(modeRule, vuidLocalSizeID, mode.At, what, vulkan.On(vulkan.Maintenance4))
		case spirv.ExecutionModeSubgroupUniformControlFlowKHR:
			c.Need(modeRule, vuidUniformFlow, mode.At, what, vulkan.On(vulkan.ShaderSubgroupUniformControlFlow))
			c.needStages(modeRule, vuidUniformFlow, mode.At, what, vulkan.SubgroupSupportedStages, ep.Stage)
			if repack := c.summaries[ep.Func.Index].repack; repack != nil {
				c.Need(modeRule, vuidUniformFlow, repack, repack.Name()+" under "+what)
			}
		case spirv.ExecutionModeDerivativeGroupLinearKHR, spirv.ExecutionModeDerivativeGroupQuadsKHR:
			if ep.Stage&(typed.Mesh|typed.Task) != 0 {
				c.Need(modeRule, vuidMeshDerivatives, mode.At, what+" in a mesh or task shader",
					vulkan.On(vulkan.MeshAndTaskShaderDerivatives))
			}
		case spirv.ExecutionModeIsolines:
			c.needPortable(vuidIsolines, mode.At, what, vulkan.TessellationIsolines)
		case spirv.ExecutionModePointMode:
			c.needPortable(vuidPointMode, mode.At, what, vulkan.TessellationPointMode)
		case spirv.ExecutionModePostDepthCoverage:
			if slices.ContainsFunc(ep.Interface, c.isFullyCovered) {
				c.Need(coverageRule, "", mode.At, what+" with FullyCoveredEXT",
					vulkan.On(vulkan.ConservativeRasterizationPostDepthCoverage))
			}
		}
	}
}

func (c *checker) isFullyCovered(variable typed.ID) bool {
	test := func(d typed.Decoration) bool {
		return d.Kind == spirv.DecorationBuiltIn && spirv.BuiltIn(d.Word(0)) == spirv.BuiltInFullyCoveredEXT
	}
	return slices.ContainsFunc(c.Decorations(variable), test) ||
		slices.ContainsFunc(c.Decorations(c.DataType(variable).ID), test)
}
