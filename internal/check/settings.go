// The user's settings leave much open. The device, the module and the specification's defaults decide the rest.

package check

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/check/layout"
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// NewestVersion returns the newest SPIR-V that the named environment takes, or else the device.
func NewestVersion(s *rule.Settings) spirv.Version {
	if s.Env.Name == "" && s.Device != nil {
		return deviceEnv(s.Device).SPIRV
	}
	return cmp.Or(s.Env.SPIRV, spirv.Latest)
}

// complete fills in what the user did not choose.
func complete(s rule.Settings, m *typed.Module) rule.Settings {
	named := s.Env.Name != ""
	switch {
	case named:
	case s.Device != nil:
		s.Env = deviceEnv(s.Device)
	case s.ListNeeds:
		s.Env = vulkanEnv(vulkan.Latest)
	case m.Has(spirv.CapabilityShader):
		s.Env = vulkanEnv(vulkan.Latest)
		s.Env.Assumed = true
	default:
		s.Env, _ = rule.EnvByName("spv" + spirv.Latest.String())
		s.Env.Assumed = true
	}
	if s.ListNeeds || s.Device != nil && !named {
		leaveToDevice(&s)
	}
	if s.Device != nil {
		takeDescriptorLayouts(&s.Descriptors, s.Device)
	}
	relax := &s.Relax
	relax.LogicalPointer = relax.LogicalPointer || relax.BeforeHLSLLegalization
	relax.BlockLayout = relax.BlockLayout || s.Vulkan() && s.Env.Release >= 11
	relax.LocalSizeID = relax.LocalSizeID || s.Vulkan() && s.Env.Release >= 13
	s.Limits = withUniversalLimits(s.Limits)
	return s
}

func vulkanEnv(version vulkan.Version) rule.Env {
	env, _ := rule.EnvByName("vulkan" + min(version, vulkan.Latest).String())
	return env
}

func deviceEnv(device *vulkan.Device) rule.Env {
	if device.Version == vulkan.V1_1 && device.Has(vulkan.KHR_spirv_1_4) {
		env, _ := rule.EnvByName("vulkan1.1spv1.4")
		return env
	}
	return vulkanEnv(device.Version)
}

// leaveToDevice lifts the environment's rules that a device can lift. The rules of devices stand in for them,
// and name what is needed.
func leaveToDevice(s *rule.Settings) {
	layout.Allow(&s.Relax, s.Device)
	s.Relax.LocalSizeID = true
	s.Relax.OffsetTextureOperand = true
	s.Relax.NonInt32Bitwise = true
	s.Env.SPIRV = spirv.Latest
}

// takeDescriptorLayouts gives each descriptor in a heap the device's layout, unless the user has chosen one.
func takeDescriptorLayouts(layouts *rule.DescriptorLayouts, device *vulkan.Device) {
	take := func(layout *rule.DescriptorLayout, size, align vulkan.Member) {
		own := rule.DescriptorLayout{Size: uint32(device.Value(size)), Align: uint32(device.Value(align))}
		*layout = cmp.Or(*layout, own)
	}
	take(&layouts.Buffer, vulkan.BufferDescriptorSize, vulkan.BufferDescriptorAlignment)
	take(&layouts.Image, vulkan.ImageDescriptorSize, vulkan.ImageDescriptorAlignment)
	take(&layouts.Sampler, vulkan.SamplerDescriptorSizeEXT, vulkan.SamplerDescriptorAlignment)
	take(&layouts.Tensor, vulkan.TensorDescriptorSizeARM, vulkan.TensorDescriptorAlignment)
}

// withUniversalLimits gives each limit that is not set the specification's value.
func withUniversalLimits(l rule.Limits) rule.Limits {
	return rule.Limits{
		StructMembers:      cmp.Or(l.StructMembers, 16383),
		StructDepth:        cmp.Or(l.StructDepth, 255),
		LocalVariables:     cmp.Or(l.LocalVariables, 524287),
		GlobalVariables:    cmp.Or(l.GlobalVariables, 65535),
		SwitchBranches:     cmp.Or(l.SwitchBranches, 16383),
		FunctionArgs:       cmp.Or(l.FunctionArgs, 255),
		ControlFlowNesting: cmp.Or(l.ControlFlowNesting, 1023),
		AccessChainIndexes: cmp.Or(l.AccessChainIndexes, 255),
		IDBound:            cmp.Or(l.IDBound, 4194303),
	}
}
