// A task shader launches only so many mesh workgroups, and a mesh shader's outputs must fit the device's memory.

package device

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidOutputMemory     = runtimeSpirv + "maxMeshOutputMemorySize-08756"
	vuidPayloadAndOutput = runtimeSpirv + "maxMeshPayloadAndOutputMemorySize-08757"
	vuidMeshPointSize    = runtimeSpirv + "MeshEXT-09218"
	vuidMeshShadingRate  = "VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-12275"
)

// launchVUIDs has an entry for x, y, z and their product, as launchLimits does.
var launchVUIDs = [...]string{
	runtimeSpirv + "TaskEXT-07299", runtimeSpirv + "TaskEXT-07300", runtimeSpirv + "TaskEXT-07301",
	runtimeSpirv + "TaskEXT-07302",
}

var launchLimits = [...]vulkan.Member{
	vulkan.MaxMeshWorkGroupCountX, vulkan.MaxMeshWorkGroupCountY, vulkan.MaxMeshWorkGroupCountZ,
	vulkan.MaxMeshWorkGroupTotalCount,
}

var (
	launchRule = diag.Declare(diag.Rule{
		ID: "device-mesh-workgroups", Class: diag.Device, VUIDs: launchVUIDs[:],
		Doc: "The constant counts of OpEmitMeshTasksEXT, each and multiplied, are within the device's limits.",
	})
	meshMemoryRule = diag.Declare(diag.Rule{
		ID: "device-mesh-memory", Class: diag.Device, VUIDs: []string{vuidOutputMemory, vuidPayloadAndOutput},
		Doc: "A MeshEXT shader's outputs fit the device's memory, alone and with the payload. Each location and each " +
			"built-in that is used takes 16 bytes for each vertex or primitive, of one view.",
	})
	meshBuiltInRule = diag.Declare(diag.Rule{
		ID: "device-mesh-builtin", Class: diag.Device, VUIDs: []string{vuidMeshPointSize, vuidMeshShadingRate},
		Doc: "A mesh shader that emits points without a PointSize needs maintenance5. " +
			"PrimitiveShadingRateKHR in a MeshEXT shader needs primitiveFragmentShadingRateMeshShader.",
	})
)

func (c *checker) launch(in *typed.Inst) {
	product := uint64(1)
	for axis := range 3 {
		// A count that is not known is at least 1 whenever anything is launched.
		count, known := c.Specialized(in.Arg(axis))
		if known {
			product = typed.Times(product, count)
		}
		if count > 1 {
			c.needLimit(launchRule, launchVUIDs[axis], in, "the number of mesh workgroups in "+"xyz"[axis:axis+1],
				launchLimits[axis], count)
		}
	}
	if product > 1 {
		c.needLimit(launchRule, launchVUIDs[3], in, "the number of mesh workgroups in all", launchLimits[3], product)
	}
}

func (c *checker) meshShader(ep *typed.EntryPoint) {
	points := ep.Modes.Find(spirv.ExecutionModeOutputPoints)
	size := c.findBuiltIn(ep, spirv.StorageClassOutput, spirv.BuiltInPointSize)
	emits := ep.Stage == typed.MeshNV || c.summaries[ep.Func.Index].setsOutputs != nil
	if points != nil && emits && (size.d == nil || !c.isAccessed(size)) {
		c.Need(meshBuiltInRule, vuidMeshPointSize, points.At, "emitting points without writing PointSize",
			vulkan.On(vulkan.Maintenance5))
	}
	if ep.Stage != typed.MeshEXT {
		return
	}
	if rate := c.findBuiltIn(ep, spirv.StorageClassOutput, spirv.BuiltInPrimitiveShadingRateKHR); rate.d != nil {
		c.Need(meshBuiltInRule, vuidMeshShadingRate, rate.d.At, "PrimitiveShadingRateKHR in a mesh shader",
			vulkan.On(vulkan.PrimitiveFragmentShadingRateMeshShader))
	}
	output := typed.Plus(
		c.meshMemory(ep, false, spirv.ExecutionModeOutputVertices, vulkan.MeshOutputPerVertexGranularity),
		c.meshMemory(ep, true, spirv.ExecutionModeOutputPrimitivesEXT, vulkan.MeshOutputPerPrimitiveGranularity))
	c.needLimit(meshMemoryRule, vuidOutputMemory, ep.At, "the size of the mesh's outputs",
		vulkan.MaxMeshOutputMemorySize, output)
	if payload, at := c.memoryUsed(ep, spirv.StorageClassTaskPayloadWorkgroupEXT); payload > 0 {
		c.needLimit(meshMemoryRule, vuidPayloadAndOutput, at, "the size of the payload and the mesh's outputs",
			vulkan.MaxMeshPayloadAndOutputMemorySize, typed.Plus(payload, output))
	}
}

// meshMemory returns the bytes that the outputs of a mesh's vertices take, or those of its primitives.
func (c *checker) meshMemory(
	ep *typed.EntryPoint, ofPrimitives bool, count spirv.ExecutionMode, granularity vulkan.Member,
) uint64 {
	const bytesPerLocation = 16
	mode := ep.Modes.Find(count)
	if mode == nil {
		return 0
	}
	var builtIns, used uint64 // a count of locations, and a bit for each of the first 64
	for _, id := range ep.Interface {
		switch {
		case c.storageOf(id) != spirv.StorageClassOutput || c.IsPerPrimitive(id) != ofPrimitives || c.IsMeshIndices(id):
		case c.IsBuiltIn(id):
			for _, t := range c.usedBuiltIns(ep, id) {
				builtIns = typed.Plus(builtIns, (c.tallyOf(t).components+3)/4)
			}
		default:
			for _, slot := range c.AppendSlots(nil, ep.Stage, id) {
				used |= (1<<slot.Count - 1) << slot.Location
			}
		}
	}
	locations := typed.Plus(builtIns, uint64(bits.OnesCount64(used)))
	allocated := typed.RoundUp(uint64(mode.Params[0]), c.given(granularity, 1))
	return typed.Times(typed.Times(locations, bytesPerLocation), allocated)
}
