// Devices as a Go program makes them. The examples show in the package's documentation.

package checks_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

const wideShader = `; Version: 1.3
OpCapability Shader
OpCapability Int64
OpCapability Float64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 32 32 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%entry = OpLabel
OpReturn
OpFunctionEnd
`

func ExampleDevice() {
	device, err := checks.NewDevice("1.1")
	if err != nil {
		log.Fatal(err)
	}
	if err := device.Enable("shaderInt64", "VK_KHR_8bit_storage"); err != nil {
		log.Fatal(err)
	}
	if err := device.SetLimit("maxComputeWorkGroupInvocations", 512); err != nil {
		log.Fatal(err)
	}

	result, err := frontend.Check(context.Background(), []byte(wideShader),
		frontend.Options{Checks: checks.Options{Device: device}})
	fmt.Println(err)
	for _, d := range result.Diagnostics {
		fmt.Println(d.Message)
	}
	// Output:
	// the module is invalid
	// capability Float64 needs feature VkPhysicalDeviceFeatures.shaderFloat64
	// the workgroup's number of invocations needs VkPhysicalDeviceLimits.maxComputeWorkGroupInvocations >= 1024 (the device has 512)
}

func ExampleLoadDevice() {
	const profile = `{
		"capabilities": {"desktop": {
			"features": {"VkPhysicalDeviceFeatures": {"shaderInt64": true, "shaderFloat64": true}},
			"properties": {"VkPhysicalDeviceProperties": {"limits": {"maxComputeWorkGroupInvocations": 1024}}}
		}},
		"profiles": {"VP_EXAMPLE_desktop": {"api-version": "1.2.0", "capabilities": ["desktop"]}}
	}`
	device, _, err := checks.LoadDevice("", checks.ProfileFile{Name: "desktop.json", Data: []byte(profile)})
	if err != nil {
		log.Fatal(err)
	}

	_, err = frontend.Check(context.Background(), []byte(wideShader),
		frontend.Options{Checks: checks.Options{Device: device}})
	fmt.Println("accepted:", err == nil)
	// Output: accepted: true
}

func TestDeviceRefusesWhatVulkanLacks(t *testing.T) {
	_, err := checks.NewDevice("vulkan")
	require.ErrorContains(t, err, "no Vulkan version")
	device, err := checks.NewDevice("1.3.204")
	require.NoError(t, err)
	for want, err := range map[string]error{
		`"shaderInt65" is no extension, feature`:     device.Enable("shaderInt65"),
		`"maxTexelOffset" is no extension, feature`:  device.Disable("maxTexelOffset"),
		`"shaderInt64" is no integer limit`:          device.SetLimit("shaderInt64", 1),
		`"VK_SHADER_STAGE_ALL" is no single flag of`: device.SetFlags("subgroupSupportedStages", "VK_SHADER_STAGE_ALL"),
		"has no version":   (&checks.Options{Device: &checks.Device{}}).Validate(),
		"exclude a Device": (&checks.Options{Device: device, Requirements: true}).Validate(),
	} {
		assert.ErrorContains(t, err, want)
	}
}
