// Several topics find that a capability is missing. They share one rule, and report each capability once.

package rule

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// MissingCapability is the rule for whatever a capability must enable, be it in the grammar or not.
var MissingCapability = diag.Declare(diag.Rule{
	ID: "missing-capability", Class: diag.Warning,
	Doc: "The module declares a capability that enables each instruction, operand and type that it uses.",
})

// WantCapability requires one of some capabilities for what an instruction uses, and returns whether it has one.
// Only the first use is reported, as one declaration would mend them all.
func (c *Context) WantCapability(in *typed.Inst, what string, anyOf ...spirv.Capability) bool {
	if slices.ContainsFunc(anyOf, c.Has) {
		return true
	}
	for _, earlier := range c.wanted {
		if slices.Equal(earlier, anyOf) {
			return false
		}
	}
	c.wanted = append(c.wanted, slices.Clone(anyOf))
	names := make([]string, len(anyOf))
	for i, capability := range anyOf {
		names[i] = capability.String()
	}
	c.Report(MissingCapability, in, "%s needs the capability %s, which is not declared",
		what, strings.Join(names, " or "))
	return false
}
