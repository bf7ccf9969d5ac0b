package device

import (
	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// sizeVUIDs has four entries, for x, y, z and their product, for each row of workgroupLimits.
var sizeVUIDs = [...]string{
	runtime + "x-06429", runtime + "y-06430", runtime + "z-06431", runtime + "x-06432",
	runtime + "TaskEXT-07291", runtime + "TaskEXT-07292", runtime + "TaskEXT-07293", runtime + "TaskEXT-07294",
	runtime + "MeshEXT-07295", runtime + "MeshEXT-07296", runtime + "MeshEXT-07297", runtime + "MeshEXT-07298",
}

const (
	vuidComputeShared = runtime + "Workgroup-06530"
	vuidMeshShared    = runtime + "maxMeshSharedMemorySize-08754"
	vuidMeshTotal     = runtime + "maxMeshPayloadAndSharedMemorySize-08755"
	vuidTaskPayload   = runtime + "maxTaskPayloadSize-08758"
	vuidTaskShared    = runtime + "maxTaskSharedMemorySize-08759"
	vuidTaskTotal     = runtime + "maxTaskPayloadAndSharedMemorySize-08760"
)

var (
	workgroupSizeRule = diag.Declare(diag.Rule{
		ID: "device-workgroup-size", Class: diag.Device, VUIDs: sizeVUIDs[:],
		Doc: "After specialisation, a workgroup's size in each dimension and in all is within the device's limits.",
	})
	sharedMemoryRule = diag.Declare(diag.Rule{
		ID: "device-shared-memory", Class: diag.Device,
		VUIDs: []string{vuidComputeShared, vuidMeshShared, vuidMeshTotal, vuidTaskPayload, vuidTaskShared, vuidTaskTotal},
		Doc: "The Workgroup variables and task payload that an entry point uses fit the device's memory. " +
			"Those without an explicit layout are laid out as in a storage buffer.",
	})
)

var workgroupLimits = [...]struct {
	stage typed.Stages
	size  [4]vulkan.Member
}{
	{typed.Compute, [4]vulkan.Member{
		vulkan.MaxComputeWorkGroupSizeX, vulkan.MaxComputeWorkGroupSizeY, vulkan.MaxComputeWorkGroupSizeZ, vulkan.MaxComputeWorkGroupInvocations,
	}},
	{typed.TaskEXT, [4]vulkan.Member{
		vulkan.MaxTaskWorkGroupSizeX, vulkan.MaxTaskWorkGroupSizeY, vulkan.MaxTaskWorkGroupSizeZ, vulkan.MaxTaskWorkGroupInvocations,
	}},
	{typed.MeshEXT, [4]vulkan.Member{
		vulkan.MaxMeshWorkGroupSizeX, vulkan.MaxMeshWorkGroupSizeY, vulkan.MaxMeshWorkGroupSizeZ, vulkan.MaxMeshWorkGroupInvocations,
	}},
}

func (c *checker) workgroup(ep *typed.EntryPoint) {
	names := [...]string{"the workgroup's x size", "the workgroup's y size", "the workgroup's z size", "the workgroup's number of invocations"}
	for row, limits := range &workgroupLimits {
		if limits.stage != ep.Stage {
			continue
		}
		size, at := c.WorkgroupSize(ep)
		for i, n := range [...]uint64{size[0], size[1], size[2], times(times(size[0], size[1]), size[2])} {
			if at != nil && n > 1 {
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
			c.needLimit(sharedMemoryRule, totalVUID, payloadAt, "the size of the payload and Workgroup memory", totalLimit, plus(shared, payload))
		}
	}
	switch ep.Stage {
	case typed.TaskEXT:
		c.needLimit(sharedMemoryRule, vuidTaskPayload, payloadAt, "the size of the payload", vulkan.MaxTaskPayloadSize, payload)
		limits(vuidTaskShared, vuidTaskTotal, vulkan.MaxTaskSharedMemorySize, vulkan.MaxTaskPayloadAndSharedMemorySize)
	case typed.MeshEXT:
		limits(vuidMeshShared, vuidMeshTotal, vulkan.MaxMeshSharedMemorySize, vulkan.MaxMeshPayloadAndSharedMemorySize)
	default:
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
		s := c.sizeOf(t)
		if t.Block { // blocks alias each other
			total = max(total, s.laidOut)
		} else {
			total = plus(roundUp(total, s.align), s.laidOut)
		}
		if s.laidOut > most {
			most, largest = s.laidOut, c.Def(id)
		}
	}
	return total, largest
}
