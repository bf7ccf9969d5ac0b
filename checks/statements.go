// Most of Vulkan's valid-usage statements about shaders are cited by a rule. For the others, a table says which rule
// checks them under another name, or why none can.

package checks

import (
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/statements"
)

// Statement is a valid-usage statement that no rule cites.
type Statement struct {
	VUID string `json:"vuid"`
	// Rule is the id of the rule that checks it all the same, or is empty if none can.
	Rule string `json:"rule,omitempty"`
	// Reason says how that rule reports it, or what a check would need that a module does not tell.
	Reason string `json:"reason"`
}

// FindStatements returns the statements that have a VUID, given whole or by its number, and that no rule cites.
// It knows those about SPIR-V modules, built-ins, shader modules and shader stages. [FindRules] finds the rest of them.
func FindStatements(name string) (found []Statement) {
	for vuid, group := range statements.Uncited {
		if vuid == name || strings.HasSuffix(vuid, "-"+name) {
			found = append(found, Statement{VUID: vuid, Rule: group.Rule, Reason: group.Reason})
		}
	}
	return found
}
