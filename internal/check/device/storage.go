// Data of 8 or 16 bits needs a feature for each kind of memory that holds it. Its declaration decides, unless the
// device has untyped pointers: then the size of each access does.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	holds8  = typed.HoldsInt8 | typed.HoldsFloat8
	holds16 = typed.HoldsInt16 | typed.HoldsFloat16 | typed.HoldsBFloat16

	vuidBuffer8     = runtimeSpirv + "storageBuffer8BitAccess-06328"
	vuidBuffer16    = runtimeSpirv + "storageBuffer16BitAccess-11161"
	vuidUniform8    = runtimeSpirv + "uniformAndStorageBuffer8BitAccess-06329"
	vuidUniform16   = runtimeSpirv + "uniformAndStorageBuffer16BitAccess-06332"
	vuidPush8       = runtimeSpirv + "storagePushConstant8-06330"
	vuidPush16      = runtimeSpirv + "storagePushConstant16-06333"
	vuidWorkgroup8  = runtimeSpirv + "workgroupMemoryExplicitLayout8BitAccess-10756"
	vuidWorkgroup16 = runtimeSpirv + "workgroupMemoryExplicitLayout16BitAccess-10757"
	vuidInterface8  = runtimeSpirv + "None-10980"
	vuidInterface16 = runtimeSpirv + "storageInputOutput16-11162"
)

var (
	smallStorageRule = diag.Declare(diag.Rule{
		ID: "device-small-storage", Class: diag.Device,
		VUIDs: []string{
			vuidBuffer8, vuidBuffer16, vuidUniform8, vuidUniform16, vuidPush8, vuidPush16, vuidWorkgroup8,
			vuidWorkgroup16, vuidInterface8, vuidInterface16,
		},
		Doc: "8-bit and 16-bit data needs the feature for its storage class. " +
			"With shaderUntypedPointers, the size of each access decides in place of the declaration.",
	})
	zeroInitializeRule = diag.Declare(diag.Rule{
		ID: "device-workgroup-initializer", Class: diag.Device,
		VUID: runtimeSpirv + "shaderZeroInitializeWorkgroupMemory-06372",
		Doc:  "A Workgroup variable with an initializer needs shaderZeroInitializeWorkgroupMemory.",
	})
)

// smallStorage names the features for 8-bit and 16-bit data in one kind of memory.
type smallStorage struct {
	name                string
	vuid8, vuid16       string
	feature8, feature16 vulkan.Member
}

var (
	inBuffer = smallStorage{
		"a storage buffer", vuidBuffer8, vuidBuffer16, vulkan.StorageBuffer8BitAccess, vulkan.StorageBuffer16BitAccess,
	}
	inUniform = smallStorage{
		"a uniform buffer", vuidUniform8, vuidUniform16, vulkan.UniformAndStorageBuffer8BitAccess,
		vulkan.UniformAndStorageBuffer16BitAccess,
	}
	// SPV_KHR_16bit_storage counts a BufferBlock as a storage buffer; SPV_KHR_8bit_storage does not.
	inBufferBlock = smallStorage{
		"a BufferBlock", vuidUniform8, vuidBuffer16, vulkan.UniformAndStorageBuffer8BitAccess,
		vulkan.StorageBuffer16BitAccess,
	}
	inPush = smallStorage{
		"push constants", vuidPush8, vuidPush16, vulkan.StoragePushConstant8, vulkan.StoragePushConstant16,
	}
	inWorkgroup = smallStorage{
		"a Workgroup block", vuidWorkgroup8, vuidWorkgroup16,
		vulkan.WorkgroupMemoryExplicitLayout8BitAccess, vulkan.WorkgroupMemoryExplicitLayout16BitAccess,
	}
)

// smallStorageOf returns nil where small data needs no feature.
func (c *checker) smallStorageOf(pointer typed.ID) *smallStorage {
	root := c.DataType(c.Value(pointer).Root).StripArrays()
	t := c.TypeOf(pointer)
	switch t.Storage {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassShaderRecordBufferKHR,
		spirv.StorageClassPhysicalStorageBuffer:
		return &inBuffer
	case spirv.StorageClassUniform:
		if root.BufferBlock {
			return &inBufferBlock
		}
		return &inUniform
	case spirv.StorageClassPushConstant:
		return &inPush
	case spirv.StorageClassWorkgroup:
		if root.Block || t.Op == spirv.OpTypeUntypedPointerKHR {
			return &inWorkgroup
		}
	}
	return nil
}

func (c *checker) variable(in *typed.Inst) {
	t := c.DataType(in.ID)
	switch c.storageOf(in.ID) {
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		if t.Holds&holds8 != 0 {
			c.Need(smallStorageRule, vuidInterface8, in, "8-bit data in an input or output")
		}
		if t.Holds&holds16 != 0 {
			c.Need(smallStorageRule, vuidInterface16, in, "16-bit data in an input or output",
				vulkan.On(vulkan.StorageInputOutput16))
		}
	case spirv.StorageClassUniformConstant:
		c.imageVariable(in, t.StripArrays())
	case spirv.StorageClassUniform:
		if block := t.StripArrays(); block.Block && block.Holds&typed.HoldsRuntimeArray != 0 {
			c.Need(unsizedUniformRule, "", in, "a runtime array in a uniform buffer",
				vulkan.On(vulkan.ShaderUniformBufferUnsizedArray))
		}
	case spirv.StorageClassNodePayloadAMDX:
		c.nodePayload(in, t)
	case spirv.StorageClassWorkgroup:
		if typed.Initializer(in) != 0 {
			c.Need(zeroInitializeRule, "", in, "a Workgroup variable with an initializer",
				vulkan.On(vulkan.ShaderZeroInitializeWorkgroupMemory))
		}
	}
	if memory := c.smallStorageOf(in.ID); memory != nil {
		c.smallData(in, memory, t)
	}
}

// smallData states what a declaration of type t needs, if it holds small numbers.
func (c *checker) smallData(at *typed.Inst, memory *smallStorage, t *typed.Type) {
	untyped := vulkan.On(vulkan.ShaderUntypedPointers)
	if t.Holds&holds8 != 0 {
		c.Need(smallStorageRule, memory.vuid8, at, "8-bit data in "+memory.name, vulkan.On(memory.feature8), untyped)
	}
	if t.Holds&holds16 != 0 {
		c.Need(smallStorageRule, memory.vuid16, at, "16-bit data in "+memory.name, vulkan.On(memory.feature16),
			vulkan.On(memory.feature8), untyped)
	}
}

// access judges a load, store or atomic of type t.
func (c *checker) access(in *typed.Inst, pointer typed.ID, t *typed.Type) {
	if t.Holds&(holds8|holds16) == 0 {
		return
	}
	if c.storageOf(pointer) == spirv.StorageClassPhysicalStorageBuffer {
		c.smallData(in, &inBuffer, t) // no variable declares this memory
	}
	// On a device without untyped pointers, the declaration has said it all.
	if c.Device == nil || c.meets(vulkan.On(vulkan.ShaderUntypedPointers)) {
		c.accessBytes(in, pointer, c.tallyOf(t).bytes)
	}
}

// accessBytes states what an access needs if it moves no whole number of 32-bit words.
func (c *checker) accessBytes(in *typed.Inst, pointer typed.ID, bytes uint64) {
	memory := c.smallStorageOf(pointer)
	switch {
	case memory == nil:
	case bytes%2 != 0:
		c.Need(smallStorageRule, memory.vuid8, in, "an 8-bit access to "+memory.name, vulkan.On(memory.feature8))
	case bytes%4 != 0:
		c.Need(smallStorageRule, memory.vuid16, in, "a 16-bit access to "+memory.name, vulkan.On(memory.feature16),
			vulkan.On(memory.feature8))
	}
}

func (c *checker) copyMemory(in *typed.Inst) {
	t := c.TypeOf(in.Arg(0)).Pointee()
	if t.IsNone() {
		t = c.TypeOf(in.Arg(1)).Pointee()
	}
	for _, pointer := range in.Args(0)[:2] {
		if in.Op == spirv.OpCopyMemory {
			c.access(in, pointer, t)
		} else if bytes, ok := c.Specialized(in.Arg(2)); ok {
			c.accessBytes(in, pointer, bytes)
		}
	}
}
