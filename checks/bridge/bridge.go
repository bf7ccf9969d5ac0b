// Package bridge is how the translator reaches the rules. It is not part of the public API:
// it stands outside internal/ only so that package frontend can import it.
package bridge

import (
	"cmp"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/checks/internal/device"
	"github.com/spv2ir/spv2ir/checks/internal/driver"
	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Checker runs the rules over one module at a time.
type Checker struct {
	driver.Driver
	options *checks.Options
}

// Start begins the check of an indexed module. The options must be valid.
func (c *Checker) Start(m *typed.Module, options *checks.Options) {
	c.options = options
	c.Driver.Start(m, settings(m, options))
}

// NewestVersion returns the newest SPIR-V that the chosen environment takes.
func NewestVersion(options *checks.Options) spirv.Version {
	env, named := rule.EnvByName(options.Env)
	if !named && options.Device != nil {
		env = device.Env(deviceOf(options))
	}
	return cmp.Or(env.SPIRV, spirv.Latest)
}

func settings(m *typed.Module, o *checks.Options) rule.Settings {
	s := rule.Settings{
		Env: environment(m, o), Relax: rule.Relaxations(o.Relax), Limits: limits(o.Limits), Notes: o.Notes || len(o.Severities) > 0,
		Descriptors: rule.DescriptorLayouts{
			Buffer: rule.DescriptorLayout(o.BufferDescriptor), Image: rule.DescriptorLayout(o.ImageDescriptor),
			Sampler: rule.DescriptorLayout(o.SamplerDescriptor), Tensor: rule.DescriptorLayout(o.TensorDescriptor),
		},
	}
	applyDevice(&s, o)
	s.Relax.LogicalPointer = s.Relax.LogicalPointer || s.Relax.BeforeHLSLLegalization
	s.Relax.BlockLayout = s.Relax.BlockLayout || s.Vulkan() && s.Env.Release >= 11
	s.Relax.LocalSizeID = s.Relax.LocalSizeID || s.Vulkan() && s.Env.Release >= 13
	return s
}

func environment(m *typed.Module, o *checks.Options) rule.Env {
	if env, named := rule.EnvByName(o.Env); named {
		return env
	}
	name := "spv1.6"
	if m.Has(spirv.CapabilityShader) {
		name = "vulkan1.4"
	}
	env, _ := rule.EnvByName(name)
	env.Assumed = true
	return env
}

// limits fills in the specification's universal limits.
func limits(l checks.Limits) rule.Limits {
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
