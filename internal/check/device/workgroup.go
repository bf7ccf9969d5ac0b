// A workgroup's size, and the memory that it shares, have limits for each of the compute, task and mesh stages.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// sizeVUIDs has four entries, for x, y, z and their product, for each row of workgroupLimits but NVIDIA's.
var sizeVUIDs = [...]string{
	runtimeSpirv + "x-06429", runtimeSpirv + "y-06430", runtimeSpirv + "z-06431", runtimeSpirv + "x-06432",
	runtimeSpirv + "TaskEXT-07291", runtimeSpirv + "TaskEXT-07292", runtimeSpirv + "TaskEXT-07293",
	runtimeSpirv + "TaskEXT-07294",
	runtimeSpirv + "MeshEXT-07295", runtimeSpirv + "MeshEXT-07296", runtimeSpirv + "MeshEXT-07297",
	runtimeSpirv + "MeshEXT-07298",
}

const (
	vuidComputeShared = runtimeSpirv + "Workgroup-06530"
	vuidMeshShared    = runtimeSpirv + "maxMeshSharedMemorySize-08754"
	vuidMeshTotal     = runtimeSpirv + "maxMeshPayloadAndSharedMemorySize-08755"
	vuidTaskPayload   = runtimeSpirv + "maxTaskPayloadSize-08758"
	vuidTaskShared    = runtimeSpirv + "maxTaskSharedMemorySize-08759"
	vuidTaskTotal     = runtimeSpirv + "maxTaskPayloadAndSharedMemorySize-08760"
)

var (
	workgroupSizeRule = diag.Declare(diag.Rule{
		ID: "device-workgroup-size", Class: diag.Device, VUIDs: sizeVUIDs[:],
		Doc: "After specialisation, a workgroup's size in each dimension and in all is within the device's limits. " +
			"Those of NVIDIA's task and mesh stages count only if the profile gives them.",
	})
	sharedMemoryRule = diag.Declare(diag.Rule{
		ID: "device-shared-memory", Class: diag.Device,
		VUIDs: []string{
			vuidComputeShared, vuidMeshShared, vuidMeshTotal, vuidTaskPayload, vuidTaskShared, vuidTaskTotal,
		},
		Doc: "The Workgroup variables and task payload that an entry point uses fit the device's memory. " +
			"Those without an explicit layout are laid out as in a storage buffer.",
	})
)

var workgroupLimits = [...]struct {
	stage typed.Stages
	size  [4]vulkan.Member
}{
	{typed.Compute, [4]vulkan.Member{
		vulkan.MaxComputeWorkGroupSizeX, vulkan.MaxComputeWorkGroupSizeY, vulkan.MaxComputeWorkGroupSizeZ,
		vulkan.MaxComputeWorkGroupInvocations,
	}},
	{typed.TaskEXT, [4]vulkan.Member{
		vulkan.MaxTaskWorkGroupSizeX, vulkan.MaxTaskWorkGroupSizeY, vulkan.MaxTaskWorkGroupSizeZ,
		vulkan.MaxTaskWorkGroupInvocations,
	}},
	{typed.MeshEXT, [4]vulkan.Member{
		vulkan.MaxMeshWorkGroupSizeX, vulkan.MaxMeshWorkGroupSizeY, vulkan.MaxMeshWorkGroupSizeZ,
		vulkan.MaxMeshWorkGroupInvocations,
	}},
	{typed.TaskNV, [4]vulkan.Member{
		vulkan.MaxTaskWorkGroupSizeXNV, vulkan.MaxTaskWorkGroupSizeYNV, vulkan.MaxTaskWorkGroupSizeZNV,
		vulkan.MaxTaskWorkGroupInvocationsNV,
	}},
	{typed.MeshNV, [4]vulkan.Member{
		vulkan.MaxMeshWorkGroupSizeXNV, vulkan.MaxMeshWorkGroupSizeYNV, vulkan.MaxMeshWorkGroupSizeZNV,
		vulkan.MaxMeshWorkGroupInvocationsNV,
	}},
}

func (c *checker) workgroup(ep *typed.EntryPoint) {
	names := [...]string{
		"the workgroup's x size", "the workgroup's y size", "the workgroup's z size",
		"the workgroup's number of invocations",
	}
	for row, limits := range &workgroupLimits {
		if limits.stage != ep.Stage {
			continue
		}
		size, at := c.WorkgroupSize(ep)
		for i, n := range [...]uint64{size[0], size[1], size[2], typed.Times(typed.Times(size[0], size[1]), size[2])} {
			switch {
			case at == nil || n <= 1:
			case ep.Stage&(typed.TaskNV|typed.MeshNV) != 0:
				c.needGiven(workgroupSizeRule, "", at, names[i], limits.size[i], n)
			default:
				c.needLimit(workgroupSizeRule, sizeVUIDs[4*row+i], at, names[i], limits.size[i], n)
			}
		}
		c.sharedMemory(ep)
	}
}

func (c *checker) sharedMemory(ep *typed.EntryPoint) {
	shared, sharedAt := c.memoryUsed(ep, spirv.StorageClassWorkgroup)
	payload, payloadAt := c.memoryUsed(ep, spirv.StorageClassTaskPayloadWorkgroupEXT)
	limits := func(vuid, totalVUID string, limit, totalLimit vulkan.Member) {
		c.needLimit(sharedMemoryRule, vuid, sharedAt, "the size of all Workgroup memory", limit, shared)
		if payload > 0 && totalLimit != 0 {
			c.needLimit(sharedMemoryRule, totalVUID, payloadAt, "the size of the payload and Workgroup memory",
				totalLimit, typed.Plus(shared, payload))
		}
	}
	switch ep.Stage {
	case typed.TaskEXT:
		c.needLimit(sharedMemoryRule, vuidTaskPayload, payloadAt, "the size of the payload",
			vulkan.MaxTaskPayloadSize, payload)
		limits(vuidTaskShared, vuidTaskTotal, vulkan.MaxTaskSharedMemorySize, vulkan.MaxTaskPayloadAndSharedMemorySize)
	case typed.MeshEXT:
		limits(vuidMeshShared, vuidMeshTotal, vulkan.MaxMeshSharedMemorySize, vulkan.MaxMeshPayloadAndSharedMemorySize)
	case typed.Compute:
		limits(vuidComputeShared, "", vulkan.MaxComputeSharedMemorySize, 0)
	}
}

// memoryUsed returns the bytes that an entry point's variables of a storage class take, and the largest of them.
func (c *checker) memoryUsed(ep *typed.EntryPoint, storage spirv.StorageClass) (total uint64, largest *typed.Inst) {
	most := uint64(0)
	for _, id := range c.Globals(ep) {
		if c.storageOf(id) != storage {
			continue
		}
		t := c.DataType(id)
		extent := c.layout.Of(t, typed.MatrixLayout{})
		if t.Block { // blocks alias each other
			total = max(total, extent.Size)
		} else {
			total = typed.Plus(typed.RoundUp(total, extent.Align), extent.Size)
		}
		if extent.Size > most {
			most, largest = extent.Size, c.Def(id)
		}
	}
	return total, largest
}
