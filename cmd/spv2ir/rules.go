// The two commands about rules: "spv2ir rules" lists them, and "spv2ir explain" describes one, or says why a
// valid-usage statement has none.

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spv2ir/spv2ir/checks"
)

func rulesCommand(args []string, con console) int {
	if len(args) > 0 {
		return con.fail(usageError(errors.New("rules takes no arguments")))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, r := range checks.Rules() {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", r.ID, r.Severity, strings.TrimSuffix(r.Summary(), "."))
	}
	_ = table.Flush()
	return con.print(text.String())
}

func explainCommand(args []string, con console) int {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return con.fail(usageError(errors.New("explain takes one rule id or VUID")))
	}
	name := args[0]
	rules, err := checks.FindRules(name)
	statements := checks.FindStatements(name)
	if err != nil && statements == nil {
		return con.fail(err)
	}
	var pages []string
	for _, r := range rules {
		pages = append(pages, rulePage(r, name))
	}
	for _, s := range statements {
		if s.Rule == "" {
			pages = append(pages, fmt.Sprintf("%s (not checked)\n\n%s\n", s.VUID, s.Reason))
			continue
		}
		pages = append(pages, fmt.Sprintf("%s (checked by %s)\n\n%s\n", s.VUID, s.Rule, s.Reason))
		if checking, err := checks.FindRules(s.Rule); err == nil && rules == nil {
			pages = append(pages, rulePage(checking[0], name))
		}
	}
	return con.print(strings.Join(pages, "\n"))
}

// rulePage describes a rule that was found by a name: its id, or a VUID.
func rulePage(r checks.Rule, name string) string {
	page := fmt.Sprintf("%s (%s)\n\n%s\n", r.ID, r.Severity, r.Doc)
	if r.Environmental && r.Severity == checks.Error {
		page += "\nThis is a rule of the environment. It only warns when Vulkan is assumed, without --target-env.\n"
	}
	if r.ID != name { // a rule about built-ins has a hundred others
		r.VUIDs = slices.DeleteFunc(r.VUIDs, func(vuid string) bool { return !strings.HasSuffix(vuid, name) })
	}
	if len(r.VUIDs) > 0 {
		page += "\nIn Vulkan's terms:\n  " + strings.Join(r.VUIDs, "\n  ") + "\n"
	}
	return page
}
