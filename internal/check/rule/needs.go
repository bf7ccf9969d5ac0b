// No rule looks at a device. A rule states a need: this instruction needs one of these alternatives. With a device
// in the settings, a need that it does not meet is a finding. With ListNeeds, the needs are kept as the module's
// requirements. Both read the same statement, so they agree.

package rule

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// DeviceVersion is the rule for whatever needs a version of Vulkan.
var DeviceVersion = diag.Declare(diag.Rule{
	ID: "device-version", Class: diag.Device,
	Doc: "The device's Vulkan version takes the module's SPIR-V version, and all that the module does.",
})

// Need is one demand that a module makes of a device.
type Need struct {
	Rule  *diag.Rule
	VUID  string
	At    *typed.Inst // nil for the header
	What  string      // the subject of "needs"
	AnyOf []vulkan.Condition
}

// WantsNeeds reports whether anything reads the needs. If not, a rule can spare itself the work of finding them.
func (s *Settings) WantsNeeds() bool { return s.Device != nil || s.ListNeeds }

// Need states that what, at an instruction, needs one of the alternatives. With none, no device allows it.
// The VUID may be empty if the rule has only one.
func (c *Context) Need(rule *diag.Rule, vuid string, at *typed.Inst, what string, anyOf ...vulkan.Condition) {
	vuid = cmp.Or(vuid, rule.VUID)
	switch {
	case !c.WantsNeeds():
		return
	case len(anyOf) == 0:
		c.Report(rule, at, "no Vulkan device allows %s", what).VUID(vuid)
	case c.ListNeeds:
		c.needs = addNeed(c.needs, Need{rule, vuid, at, what, slices.Clone(anyOf)})
	case !c.Device.MeetsAny(anyOf...):
		c.Report(rule, at, "%s needs %s", what, c.Device.Describe(anyOf)).VUID(vuid)
	}
}

// Requirements returns the oldest Vulkan in which a device can meet all the needs, and the needs that are left for
// a device of that version. One that the version meets is kept only if it is the reason for that version.
func (c *Context) Requirements() (version vulkan.Version, needs []Need) {
	version = vulkan.V1_0
	for i := range c.needs {
		version = max(version, c.needs[i].lowestVersion())
	}
	for _, need := range c.needs {
		metByVersion := slices.ContainsFunc(need.AnyOf, vulkan.Since(version).Implies)
		setsVersion := version > vulkan.V1_0 && need.lowestVersion() == version
		if !metByVersion || setsVersion {
			need.AnyOf = slices.DeleteFunc(slices.Clone(need.AnyOf), c.ruledOut)
			needs = addNeed(needs, need)
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return cmp.Compare(a.AnyOf[0].Test, b.AnyOf[0].Test) })
	return version, needs
}

// ruledOut reports whether an alternative asks for a feature to be off that another need asks to be on.
func (c *Context) ruledOut(alternative vulkan.Condition) bool {
	demandsOn := func(n Need) bool { return len(n.AnyOf) == 1 && n.AnyOf[0] == vulkan.On(alternative.Member) }
	return alternative.Test == vulkan.IsOff && slices.ContainsFunc(c.needs, demandsOn)
}

// addNeed keeps a list free of needs that others imply, so that the registry bounds its length.
func addNeed(list []Need, need Need) []Need {
	for i := range list {
		if list[i].implies(&need) {
			return list
		}
	}
	list = slices.DeleteFunc(list, func(old Need) bool { return need.implies(&old) })
	return append(list, need)
}

// implies reports whether a device that meets n meets other.
func (n *Need) implies(other *Need) bool {
	for _, condition := range n.AnyOf {
		if !slices.ContainsFunc(other.AnyOf, condition.Implies) {
			return false
		}
	}
	return true
}

func (n *Need) lowestVersion() vulkan.Version {
	lowest := vulkan.Latest
	for _, condition := range n.AnyOf {
		lowest = min(lowest, condition.LowestVersion())
	}
	return lowest
}
