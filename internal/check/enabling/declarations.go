// The instructions that declare a capability, an extension or an instruction set have needs of their own, and the
// environment may not offer them.

package enabling

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	environmentCapability = diag.Declare(diag.Rule{
		ID: "environment-capability", Class: diag.Client,
		Doc: "Each declared capability is one that the target environment has, or that a declared extension adds " +
			"to it. In OpenCL, those for images and samplers come after ImageBasic.",
	})
	roundingCapability = diag.Declare(diag.Rule{
		ID: "rounding-mode-capability", Class: diag.Client,
		Doc: "In Vulkan, a module that uses the FPRoundingMode decoration declares a capability for 16-bit storage.",
	})
)

// lateExtensions lists the extensions that are written against a later SPIR-V than 1.0, and insist on it.
var lateExtensions = [...]struct {
	name  string
	since spirv.Version
}{
	{"SPV_EXT_mesh_shader", spirv.V1_4},
	{"SPV_EXT_shader_invocation_reorder", spirv.V1_4},
	{"SPV_KHR_opacity_micromap", spirv.V1_4},
	{"SPV_KHR_vulkan_memory_model", spirv.V1_3},
	{"SPV_KHR_workgroup_memory_explicit_layout", spirv.V1_4},
	{"SPV_NV_cluster_acceleration_structure", spirv.V1_4},
	{"SPV_NV_linear_swept_spheres", spirv.V1_4},
	{"SPV_NV_shader_invocation_reorder", spirv.V1_4},
	{"SPV_QCOM_cooperative_matrix_conversion", spirv.V1_3},
	{"SPV_QCOM_image_processing", spirv.V1_4},
	{"SPV_QCOM_image_processing2", spirv.V1_4},
}

func (c *checker) extension(in *typed.Inst) {
	if c.Version >= spirv.V1_4 {
		return
	}
	name, _ := in.Text(0)
	for _, late := range lateExtensions {
		if name == late.name && c.Version < late.since {
			c.explain(in, name, &spirv.Definition{Since: late.since})
		}
	}
}

func (c *checker) importSet(in *typed.Inst) {
	if !in.Set.IsNonSemantic() {
		return
	}
	need := (spirv.Definition{Since: spirv.V1_6, Extensions: []string{"SPV_KHR_non_semantic_info"}})
	if !c.meets(&need) {
		c.explain(in, "a non-semantic instruction set", &need)
	}
	if in.Set == spirv.SetGraphDebug && !c.HasExtension("SPV_ARM_graph") {
		c.explain(in, "debug information for graphs",
			&spirv.Definition{Since: spirv.NoVersion, Extensions: []string{"SPV_ARM_graph"}})
	}
}

func (c *checker) roundingMode(in *typed.Inst) {
	storage := []spirv.Capability{
		spirv.CapabilityStorageBuffer16BitAccess,
		spirv.CapabilityStoragePushConstant16,
		spirv.CapabilityStorageInputOutput16,
		spirv.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR,
	}
	if !c.Capabilities.HasAny(storage) {
		c.Report(roundingCapability, in,
			"FPRoundingMode needs a capability for 16-bit storage, such as StorageBuffer16BitAccess")
	}
}

func (c *checker) capability(in *typed.Inst) {
	capability := spirv.Capability(in.Word(0))
	def := spirv.KindCapability.Enumerant(in.Word(0))
	c.images = c.images || capability == spirv.CapabilityImageBasic
	outside := c.Vulkan() && !c.inVulkan(capability, def) || c.OpenCL() && !c.inOpenCL(capability)
	lacking := outside && !slices.ContainsFunc(def.Extensions, c.HasExtension)
	switch {
	case lacking && len(def.Extensions) > 0:
		c.Report(environmentCapability, in, "%s has the capability %v only with the extension %s",
			c.Env.Name, capability, def.Extensions[0])
	case lacking:
		c.Report(environmentCapability, in, "%s does not have the capability %v", c.Env.Name, capability)
	case !c.provided(def):
		c.explain(in, "the capability "+def.Name, def)
	case capability == spirv.CapabilityCooperativeMatrixKHR && c.Has(spirv.CapabilityShader):
		c.WantCapability(in, "CooperativeMatrixKHR in a shader", spirv.CapabilityVulkanMemoryModel)
	}
}

// inVulkan reports whether a release of Vulkan can offer a capability with no SPIR-V extension.
// It has what its version of SPIR-V has, less what is meant for other clients.
func (c *checker) inVulkan(capability spirv.Capability, def *spirv.Definition) bool {
	switch capability {
	case spirv.CapabilityAddresses, spirv.CapabilityLinkage, spirv.CapabilityKernel, spirv.CapabilityGroups,
		spirv.CapabilityGenericPointer, spirv.CapabilityImageReadWrite, spirv.CapabilityImageMipmap,
		spirv.CapabilityPipeStorage, spirv.CapabilitySubgroupDispatch, spirv.CapabilityAtomicStorage,
		spirv.CapabilityImageRect, spirv.CapabilitySampledRect, spirv.CapabilityUniformDecoration:
		return false
	}
	if slices.Contains(def.Capabilities, spirv.CapabilityKernel) {
		return false
	}
	// A missing extension that no release has absorbed is SPIR-V's own complaint.
	return def.Since <= c.Env.SPIRV || def.Since == spirv.NoVersion
}

// inOpenCL reports whether the environment's release of OpenCL has a capability.
func (c *checker) inOpenCL(capability spirv.Capability) bool {
	switch capability {
	case spirv.CapabilityAddresses, spirv.CapabilityLinkage, spirv.CapabilityKernel, spirv.CapabilityVector16,
		spirv.CapabilityFloat16Buffer, spirv.CapabilityFloat16, spirv.CapabilityFloat64,
		spirv.CapabilityInt8, spirv.CapabilityInt16, spirv.CapabilityImageBasic:
		return true
	case spirv.CapabilityInt64:
		return !c.Env.Embedded
	case spirv.CapabilityLiteralSampler, spirv.CapabilitySampled1D, spirv.CapabilityImage1D,
		spirv.CapabilitySampledBuffer, spirv.CapabilityImageBuffer:
		return c.images
	case spirv.CapabilityImageReadWrite:
		return c.Env.Release >= 20 && c.images
	case spirv.CapabilityDeviceEnqueue, spirv.CapabilityGenericPointer, spirv.CapabilityGroups, spirv.CapabilityPipes:
		return c.Env.Release >= 20
	case spirv.CapabilityPipeStorage, spirv.CapabilitySubgroupDispatch:
		return c.Env.Release >= 22
	}
	return false
}
