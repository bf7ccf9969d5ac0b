// The list of rules comes from their declarations, which stand beside their checks.

package checks

import (
	"fmt"
	"slices"
	"strings"

	_ "github.com/spv2ir/spv2ir/internal/check" // links every topic's declarations
	_ "github.com/spv2ir/spv2ir/internal/check/pipeline"
	"github.com/spv2ir/spv2ir/internal/diag"
)

// Rule describes a rule.
type Rule struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"` // with a named environment, and without Strict
	// Environmental is set for a rule of Vulkan, OpenGL or OpenCL. It only warns when Vulkan is assumed.
	Environmental bool     `json:"environmental"`
	VUIDs         []string `json:"vuids,omitempty"`
	Doc           string   `json:"doc"`
}

// Summary returns the first sentence of the rule's description.
func (r Rule) Summary() string {
	first, _, _ := strings.Cut(r.Doc, ". ")
	return strings.TrimSuffix(first, ".") + "."
}

// Rules returns every rule, in order of id.
func Rules() []Rule { return rulesThat(func(*diag.Rule) bool { return true }) }

func rulesThat(match func(*diag.Rule) bool) []Rule {
	var rules []Rule
	for declared := range diag.Rules() {
		if match(declared) {
			rules = append(rules, describe(declared))
		}
	}
	slices.SortFunc(rules, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

func describe(declared *diag.Rule) Rule {
	r := Rule{ID: declared.ID, Severity: Error, Doc: declared.Doc, VUIDs: slices.Clone(declared.VUIDs)}
	if declared.VUID != "" {
		r.VUIDs = append(r.VUIDs, declared.VUID)
	}
	slices.Sort(r.VUIDs)
	r.VUIDs = slices.Compact(r.VUIDs)
	r.Environmental = declared.Class.IsEnvironmental()
	switch declared.Class {
	case diag.Warning, diag.ClientWarning:
		r.Severity = Warning
	case diag.Note:
		r.Severity = Note
	}
	return r
}

// FindRules returns the rule with an id, or the rules that carry a VUID, given whole or by its number.
// If there is none, the error suggests the nearest id.
func FindRules(name string) ([]Rule, error) {
	number := "-" + name
	isNamed := func(vuid string) bool { return vuid != "" && vuid == name || strings.HasSuffix(vuid, number) }
	found := rulesThat(func(r *diag.Rule) bool {
		return r.ID == name || isNamed(r.VUID) || slices.ContainsFunc(r.VUIDs, isNamed)
	})
	if found != nil {
		return found, nil
	}
	nearest := slices.MinFunc(Rules(),
		func(a, b Rule) int { return editDistance(a.ID, name) - editDistance(b.ID, name) })
	if editDistance(nearest.ID, name) <= max(2, len(name)/3) {
		return nil, fmt.Errorf("there is no rule %q; did you mean %s?", name, nearest.ID)
	}
	return nil, fmt.Errorf("there is no rule or VUID %q", name)
}

// editDistance counts the letters to add, drop or change to turn one string into another.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
