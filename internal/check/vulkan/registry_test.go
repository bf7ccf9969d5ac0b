// The generated tables can be searched by every name that a profile or a user may give.

package vulkan

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

func TestEveryNameOfAMemberLeadsToIt(t *testing.T) {
	for name, want := range map[string]Member{
		"storageBuffer8BitAccess": StorageBuffer8BitAccess,
		"VkPhysicalDevice8BitStorageFeaturesKHR.storageBuffer8BitAccess": StorageBuffer8BitAccess,
		"VkPhysicalDeviceVulkan12Features.storageBuffer8BitAccess":       StorageBuffer8BitAccess,
		"VkPhysicalDeviceFloat16Int8FeaturesKHR.shaderInt8":              ShaderInt8,
		"VkPhysicalDeviceSubgroupProperties.supportedStages":             SubgroupSupportedStages,
		"VkPhysicalDeviceLimits.maxComputeWorkGroupSize[2]":              MaxComputeWorkGroupSizeZ,
		"cooperativeMatrix": CooperativeMatrix,
		"VkPhysicalDeviceCooperativeMatrixFeaturesNV.cooperativeMatrix":       CooperativeMatrixNV,
		"VkPhysicalDeviceBufferDeviceAddressFeaturesKHR.bufferDeviceAddress":  BufferDeviceAddress,
		"VkPhysicalDeviceBufferAddressFeaturesEXT.bufferDeviceAddress":        BufferDeviceAddressEXT,
		"VkPhysicalDeviceTileShadingPropertiesQCOM.maxTileShadingRate.height": MaxTileShadingRateHeight,
	} {
		got, ok := FindMember(name)
		assert.True(t, ok, name)
		assert.Equal(t, want, got, name)
	}
	for m := Member(1); m < NumMembers; m++ {
		got, _ := FindMember(m.String())
		assert.Equal(t, m, got)
	}
	for _, name := range []string{"", "shaderInt128", "VkPhysicalDeviceFeatures.shaderInt8", "VkNothing.shaderInt8"} {
		_, ok := FindMember(name)
		assert.False(t, ok, name)
	}
}

func TestSPIRVRequirements(t *testing.T) {
	assert.Equal(t, []Condition{On(ShaderInt64)}, ForCapability(uint32(spirv.CapabilityInt64)))
	assert.Empty(t, ForCapability(uint32(spirv.CapabilityKernel)))
	assert.Equal(t, []Condition{Since(V1_2), With(KHR_8bit_storage)}, ForSPIRVExtension("SPV_KHR_8bit_storage"))
	assert.Empty(t, ForSPIRVExtension("SPV_INTEL_subgroups"))
}

func TestLowestVersion(t *testing.T) {
	assert.Equal(t, V1_0, On(ShaderInt8).LowestVersion(), "an extension brings it to 1.0")
	assert.Equal(t, V1_2, On(ShaderOutputLayer).LowestVersion(), "only the core has it")
	assert.Equal(t, V1_1, On(RayQuery).LowestVersion(), "its extension depends on 1.1")
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]Version{"1.0": V1_0, "1.3.204": V1_3} {
		got, ok := ParseVersion(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "1", "0.9", "1.x", "1.3.", "1.3.4.5", "vulkan1.3"} {
		_, ok := ParseVersion(text)
		assert.False(t, ok, text)
	}
}
