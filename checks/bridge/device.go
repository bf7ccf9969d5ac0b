package bridge

import (
	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/checks/internal/device"
	"github.com/spv2ir/spv2ir/checks/internal/driver"
	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

func deviceOf(o *checks.Options) *vulkan.Device { return vulkan.Unseal((*vulkan.Sealed)(o.Device)) }

// applyDevice lets the device decide what the user did not.
func applyDevice(s *rule.Settings, o *checks.Options) {
	if o.Env == "" && (o.Device != nil || o.Requirements) {
		s.Env = device.Env(deviceOf(o))
	}
	if o.Env == "" && o.Device != nil || o.Requirements {
		device.Relax(s, deviceOf(o))
	}
}

// CheckDevice runs the device's rules, after all others. It returns the requirements if they were asked
// for. Overrides are those that the module was indexed with, and lines is as for Verdict.
func (c *Checker) CheckDevice(overrides map[uint32]string, lines []uint32) *checks.Requirements {
	rerun := func(s rule.Settings) []*diag.Finding { return findings(typed.New(c.Module.Module, overrides), s) }
	if c.options.Device != nil {
		device.Check(&c.Context, deviceOf(c.options), rerun)
	}
	if !c.options.Requirements || !c.Clean() {
		return nil
	}
	needs := device.Needs(&c.Context, rerun)
	least := &vulkan.Device{Version: device.LowestVersion(needs)}
	result := &checks.Requirements{Version: least.Version.String(), Needs: make([]checks.Need, len(needs))}
	places := newLocator(c.Module, lines)
	for i, need := range needs {
		at := diag.Header
		if need.At != nil {
			at = int(need.At.Index)
		}
		result.Needs[i] = checks.Need{Reason: need.What, Rule: need.Rule.ID, VUID: need.VUID, Location: places.locate(at)}
		for _, alternative := range need.AnyOf {
			result.Needs[i].AnyOf = append(result.Needs[i].AnyOf, condition(alternative, least))
		}
	}
	return result
}

// findings runs every other rule over a fresh model.
func findings(m *typed.Module, s rule.Settings) []*diag.Finding {
	var d driver.Driver
	d.Start(m, s)
	for i := range m.Insts {
		d.Instruction(&m.Insts[i])
	}
	d.ForwardReferences()
	for i := range m.Functions {
		d.Function(&m.Functions[i])
	}
	d.Finish()
	return d.Log.Findings()
}

func condition(c vulkan.Condition, least *vulkan.Device) checks.Condition {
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
	result := checks.Condition{Kind: "property", Name: c.Member.String(), From: c.Member.Providers(), Guaranteed: least.Meets(c)}
	switch kind := c.Member.Info().Kind; {
	case kind == vulkan.Feature:
		result.Kind = "feature"
	case c.Test == vulkan.HasFlag:
		result.Kind, result.Flag = "flag", kind.FlagName(c.Value)
	case c.Test == vulkan.AtLeast:
		result.Kind, result.Value = "at-least", c.Value
	case c.Test == vulkan.AtMost:
		result.Kind, result.Value = "at-most", c.Value
	}
	return result
}
