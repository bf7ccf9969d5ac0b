// The rules cannot import the public package that describes them, so the user's options are copied for them here.

package frontend

import (
	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
)

// settingsOf takes options that are valid.
func settingsOf(o *checks.Options) rule.Settings {
	env, _ := rule.EnvByName(o.Env)
	return rule.Settings{
		Env:    env,
		Relax:  rule.Relaxations(o.Relax),
		Limits: rule.Limits(o.Limits),
		Descriptors: rule.DescriptorLayouts{
			Buffer:  rule.DescriptorLayout(o.BufferDescriptor),
			Image:   rule.DescriptorLayout(o.ImageDescriptor),
			Sampler: rule.DescriptorLayout(o.SamplerDescriptor),
			Tensor:  rule.DescriptorLayout(o.TensorDescriptor),
		},
		Notes:     o.Notes || mayRaiseNote(o.Severities),
		Device:    vulkan.Unseal((*vulkan.Sealed)(o.Device)),
		ListNeeds: o.Requirements,
	}
}

func mayRaiseNote(severities map[string]checks.Severity) bool {
	for _, severity := range severities {
		if severity != checks.Off {
			return true
		}
	}
	return false
}
