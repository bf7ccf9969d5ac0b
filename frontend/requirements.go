// What the rules stated that a module needs, in the public form that --requirements prints.

package frontend

import (
	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
)

func (t *translator) requirements() *checks.Requirements {
	version, needs := t.checker.Requirements()
	least := &vulkan.Device{Version: version}
	places := newLocator(t.module, &t.source)
	result := &checks.Requirements{Version: version.String(), Needs: make([]checks.Need, len(needs))}
	for i, need := range needs {
		public := &result.Needs[i]
		*public = checks.Need{Reason: need.What, Rule: need.Rule.ID, VUID: need.VUID}
		if need.At != nil {
			public.Location = places.locate(int(need.At.Index))
		}
		for _, alternative := range need.AnyOf {
			public.AnyOf = append(public.AnyOf, publicCondition(alternative, least))
		}
	}
	return result
}

// publicCondition spells a condition. Least is the poorest device of the module's version.
func publicCondition(c vulkan.Condition, least *vulkan.Device) checks.Condition {
	switch c.Test {
	case vulkan.VersionAtLeast:
		return checks.Condition{Kind: "version", Name: vulkan.Version(c.Value).String()}
	case vulkan.HasExtension:
		return checks.Condition{Kind: "extension", Name: c.Extension.String()}
	case vulkan.LacksExtension:
		return checks.Condition{Kind: "no-extension", Name: c.Extension.String()}
	case vulkan.IsOff:
		return checks.Condition{Kind: "no-feature", Name: c.Member.String()}
	}
	kind := c.Member.Info().Kind
	result := checks.Condition{Name: c.Member.String(), From: c.Member.Providers(), Guaranteed: least.Meets(c)}
	switch {
	case kind == vulkan.Feature:
		result.Kind = "feature"
	case c.Test == vulkan.HasFlag:
		result.Kind, result.Flag = "flag", kind.FlagName(c.Value)
	case c.Test == vulkan.AtLeast:
		result.Kind, result.Value = "at-least", c.Value
	case c.Test == vulkan.AtMost:
		result.Kind, result.Value = "at-most", c.Value
	default:
		result.Kind = "property"
	}
	return result
}
