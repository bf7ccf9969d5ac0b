// Atomics on anything but 32-bit integers are optional. Each type, operation and kind of memory has a feature of
// its own.

package device

import (
	"strconv"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidBufferInt64  = runtimeSpirv + "None-06278"
	vuidSharedInt64  = runtimeSpirv + "None-06279"
	vuidImageInt64   = runtimeSpirv + "None-06288"
	vuidBufferFloat  = runtimeSpirv + "None-06284"
	vuidSharedFloat  = runtimeSpirv + "None-06285"
	vuidImageFloat   = runtimeSpirv + "None-06286"
	vuidAtomic16     = runtimeSpirv + "None-06337"
	vuidAtomic32     = runtimeSpirv + "None-06338"
	vuidAtomic64     = runtimeSpirv + "None-06339"
	vuidVectorAtomic = runtimeSpirv + "shaderFloat16VectorAtomics-09581"
)

var atomicRule = diag.Declare(diag.Rule{
	ID: "device-atomic", Class: diag.Device,
	VUIDs: []string{
		vuidBufferInt64, vuidSharedInt64, vuidImageInt64, vuidBufferFloat, vuidSharedFloat, vuidImageFloat,
		vuidAtomic16, vuidAtomic32, vuidAtomic64, vuidVectorAtomic,
	},
	Doc: "An atomic on a 64-bit integer or on floats needs the feature for its type, operation and storage class.",
})

// floatAtomics holds features by width (16, 32, 64), then by operation (move, add, min or max).
type floatAtomics [3][3]vulkan.Member

var (
	bufferAtomics = floatAtomics{
		{
			vulkan.ShaderBufferFloat16Atomics, vulkan.ShaderBufferFloat16AtomicAdd,
			vulkan.ShaderBufferFloat16AtomicMinMax,
		},
		{
			vulkan.ShaderBufferFloat32Atomics, vulkan.ShaderBufferFloat32AtomicAdd,
			vulkan.ShaderBufferFloat32AtomicMinMax,
		},
		{
			vulkan.ShaderBufferFloat64Atomics, vulkan.ShaderBufferFloat64AtomicAdd,
			vulkan.ShaderBufferFloat64AtomicMinMax,
		},
	}
	sharedAtomics = floatAtomics{
		{
			vulkan.ShaderSharedFloat16Atomics, vulkan.ShaderSharedFloat16AtomicAdd,
			vulkan.ShaderSharedFloat16AtomicMinMax,
		},
		{
			vulkan.ShaderSharedFloat32Atomics, vulkan.ShaderSharedFloat32AtomicAdd,
			vulkan.ShaderSharedFloat32AtomicMinMax,
		},
		{
			vulkan.ShaderSharedFloat64Atomics, vulkan.ShaderSharedFloat64AtomicAdd,
			vulkan.ShaderSharedFloat64AtomicMinMax,
		},
	}
	imageAtomics = floatAtomics{1: {
		vulkan.ShaderImageFloat32Atomics, vulkan.ShaderImageFloat32AtomicAdd, vulkan.ShaderImageFloat32AtomicMinMax,
	}}
	widthVUIDs = [3]string{vuidAtomic16, vuidAtomic32, vuidAtomic64}
)

func (c *checker) atomic(in *typed.Inst) {
	t, storage := c.Type(in.Type), c.storageOf(in.Arg(0))
	if in.Op == spirv.OpAtomicStore {
		t = c.TypeOf(in.Arg(3))
	}
	c.access(in, in.Arg(0), t)
	switch {
	case t.IsVector():
		c.Need(atomicRule, vuidVectorAtomic, in, "an atomic on a vector", vulkan.On(vulkan.ShaderFloat16VectorAtomics))
	case t.IsFloat() && t.Width >= 16 && t.Width <= 64:
		c.floatAtomic(in, t.Width, storage)
	case !t.IsInt() || t.Width != 64:
	case storage == spirv.StorageClassStorageBuffer, storage == spirv.StorageClassUniform:
		c.Need(atomicRule, vuidBufferInt64, in, "a 64-bit integer atomic on a buffer",
			vulkan.On(vulkan.ShaderBufferInt64Atomics))
	case storage == spirv.StorageClassWorkgroup:
		c.Need(atomicRule, vuidSharedInt64, in, "a 64-bit integer atomic on Workgroup memory",
			vulkan.On(vulkan.ShaderSharedInt64Atomics))
	case storage == spirv.StorageClassImage:
		c.Need(atomicRule, vuidImageInt64, in, "a 64-bit integer atomic on an image",
			vulkan.On(vulkan.ShaderImageInt64Atomics))
	}
}

func (c *checker) floatAtomic(in *typed.Inst, bits uint32, storage spirv.StorageClass) {
	width, operation := bits/32, 0 // the indexes of floatAtomics
	switch in.Op {
	case spirv.OpAtomicFAddEXT:
		operation = 1
	case spirv.OpAtomicFMinEXT, spirv.OpAtomicFMaxEXT:
		operation = 2
	}
	what := in.Name() + " on a " + strconv.Itoa(int(bits)) + "-bit float in " + storage.String()

	// Buffers and Workgroup memory need the very feature. Vulkan names the fault after the storage class if the
	// device has no float atomics there at all, and else after the width.
	needExactly := func(features *floatAtomics, vuid string) {
		if c.meets(anyFeature(operation, features[:]...)...) || c.meets(vulkan.On(vulkan.ShaderFloat16VectorAtomics)) {
			vuid = widthVUIDs[width]
		}
		c.Need(atomicRule, vuid, in, what, vulkan.On(features[width][operation]))
	}
	switch storage {
	case spirv.StorageClassStorageBuffer:
		needExactly(&bufferAtomics, vuidBufferFloat)
		return
	case spirv.StorageClassWorkgroup:
		needExactly(&sharedAtomics, vuidSharedFloat)
		return
	case spirv.StorageClassImage:
		c.Need(atomicRule, vuidImageFloat, in, what, anyFeature(operation, imageAtomics[1])...)
		if bits == 32 {
			return
		}
	}
	ofThisWidth := anyFeature(operation, bufferAtomics[width], sharedAtomics[width], imageAtomics[width])
	c.Need(atomicRule, widthVUIDs[width], in, what, ofThisWidth...)
}

// anyFeature lists all the features in some rows of floatAtomics. Those for the operation at hand come first.
func anyFeature(operation int, rows ...[3]vulkan.Member) (list []vulkan.Condition) {
	for i := range 3 {
		for _, row := range rows {
			feature := row[(operation+i)%3]
			if feature != 0 {
				list = append(list, vulkan.On(feature))
			}
		}
	}
	return list
}
