// The registry says what allows each capability and SPIR-V extension. Whatever it does not list is forbidden.

package device

import (
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidUnknownCapability = "VUID-VkShaderModuleCreateInfo-pCode-08739"
	vuidCapability        = "VUID-VkShaderModuleCreateInfo-pCode-08740"
	vuidUnknownExtension  = "VUID-VkShaderModuleCreateInfo-pCode-08741"
	vuidExtension         = "VUID-VkShaderModuleCreateInfo-pCode-08742"
)

var (
	capabilityRule = diag.Declare(diag.Rule{
		ID: "device-capability", Class: diag.Device, VUIDs: []string{vuidUnknownCapability, vuidCapability},
		Doc: "Vulkan lists each capability, and the device has a version, extension, feature or property that " +
			"enables it. Capabilities that are only implied count too.",
	})
	extensionRule = diag.Declare(diag.Rule{
		ID: "device-extension", Class: diag.Device, VUIDs: []string{vuidUnknownExtension, vuidExtension},
		Doc: "Vulkan lists each SPIR-V extension, and the device has a version or extension that enables it.",
	})
	portabilityRule = diag.Declare(diag.Rule{
		ID: "device-portability", Class: diag.Device, VUIDs: []string{vuidInterpolation, vuidIsolines, vuidPointMode},
		Doc: "On a device with VK_KHR_portability_subset, interpolation functions, isolines and point mode each " +
			"need their feature.",
	})
)

const (
	vuidInterpolation = runtimeSpirv + "shaderSampleRateInterpolationFunctions-06325"
	vuidIsolines      = runtimeSpirv + "tessellationShader-06326"
	vuidPointMode     = runtimeSpirv + "tessellationShader-06327"
)

// version states the Vulkan that takes the module's version of SPIR-V.
func (c *checker) version() {
	what := "SPIR-V " + c.Version.String()
	switch {
	case c.Version >= spirv.V1_6:
		c.Need(rule.DeviceVersion, "", nil, what, vulkan.Since(vulkan.V1_3))
	case c.Version == spirv.V1_5:
		c.Need(rule.DeviceVersion, "", nil, what, vulkan.Since(vulkan.V1_2))
	case c.Version == spirv.V1_4:
		c.Need(rule.DeviceVersion, "", nil, what, vulkan.Since(vulkan.V1_2), vulkan.With(vulkan.KHR_spirv_1_4))
		fallthrough
	case c.Version > spirv.V1_0:
		c.Need(rule.DeviceVersion, "", nil, what, vulkan.Since(vulkan.V1_1))
	}
}

// declarations judges the capabilities and extensions, which open a module.
func (c *checker) declarations() {
	var declared []*typed.Inst
	var judged []spirv.Capability
	for i := 0; i < len(c.Insts) && c.Insts[i].Op != spirv.OpMemoryModel; i++ {
		in := &c.Insts[i]
		switch {
		case in.Op == spirv.OpExtension:
			c.extension(in)
		case in.Op == spirv.OpCapability && !slices.Contains(judged, spirv.Capability(in.Word(0))):
			capability := spirv.Capability(in.Word(0))
			declared = append(declared, in)
			judged = append(judged, capability)
			c.capability(in, capability, "capability "+capability.String())
		}
	}
	// Each implied capability joins the two lists, under the instruction that implies it.
	for i := 0; i < len(judged); i++ {
		for _, implied := range spirv.KindCapability.Enumerant(uint32(judged[i])).Capabilities {
			if !slices.Contains(judged, implied) && vulkan.ForCapability(uint32(implied)) != nil {
				declared = append(declared, declared[i])
				judged = append(judged, implied)
				c.capability(declared[i], implied, "the implied capability "+implied.String())
			}
		}
	}
}

func (c *checker) capability(in *typed.Inst, capability spirv.Capability, what string) {
	anyOf := vulkan.ForCapability(uint32(capability))
	need := func(also ...vulkan.Condition) {
		c.Need(capabilityRule, vuidCapability, in, what, slices.Concat(anyOf, also)...)
	}
	switch {
	case anyOf == nil && isForOtherClients(capability):
		c.Need(capabilityRule, vuidUnknownCapability, in, what)
	case anyOf == nil:
		c.unknown(capabilityRule, vuidUnknownCapability, in, what)
	// Vulkan 1.2 split VK_EXT_shader_viewport_index_layer into two features; each form stands for the other.
	case capability == spirv.CapabilityShaderViewportIndexLayerEXT:
		need(vulkan.On(vulkan.ShaderOutputLayer))
		need(vulkan.On(vulkan.ShaderOutputViewportIndex))
	case capability == spirv.CapabilityShaderLayer, capability == spirv.CapabilityShaderViewportIndex:
		need(vulkan.With(vulkan.EXT_shader_viewport_index_layer))
	default:
		c.Need(capabilityRule, vuidCapability, in, what, anyOf...)
	}
	if capability == spirv.CapabilityInterpolationFunction {
		c.needPortable(vuidInterpolation, in, what, vulkan.ShaderSampleRateInterpolationFunctions)
	}
}

func (c *checker) extension(in *typed.Inst) {
	name, _ := in.Text(0)
	if anyOf := vulkan.ForSPIRVExtension(name); anyOf != nil {
		c.Need(extensionRule, vuidExtension, in, name, anyOf...)
	} else {
		c.unknown(extensionRule, vuidUnknownExtension, in, "the extension "+strconv.Quote(name))
	}
}

// isForOtherClients reports whether a capability that Vulkan does not list is sure to stay so.
// Those that are core in SPIR-V have had their chance, and those of kernels are OpenCL's.
func isForOtherClients(capability spirv.Capability) bool {
	def := spirv.KindCapability.Enumerant(uint32(capability))
	return def.Since != spirv.NoVersion || slices.Contains(def.Capabilities, spirv.CapabilityKernel)
}

// unknown reports what our registry does not list. A later Vulkan may, so it does not claim that no device has it.
func (c *checker) unknown(r *diag.Rule, vuid string, at *typed.Inst, what string) {
	c.Report(r, at, "%s is unknown to this version: Vulkan %s does not list it", what, vulkan.Release).VUID(vuid)
}

// needPortable asks for a feature that only devices of the portability subset can lack.
func (c *checker) needPortable(vuid string, at *typed.Inst, what string, feature vulkan.Member) {
	c.Need(portabilityRule, vuid, at, what, vulkan.On(feature), vulkan.Without(vulkan.KHR_portability_subset))
}
