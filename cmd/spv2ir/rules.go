// The two commands about rules: "spv2ir rules" lists them, and "spv2ir explain" describes one.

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
		summary, _, _ := strings.Cut(r.Doc, ". ")
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", r.ID, r.Severity, strings.TrimSuffix(summary, "."))
	}
	_ = table.Flush()
	return con.print(text.String())
}

func explainCommand(args []string, con console) int {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return con.fail(usageError(errors.New("explain takes one rule id or VUID")))
	}
	rules, err := checks.FindRules(args[0])
	if err != nil {
		return con.fail(err)
	}
	var pages []string
	for _, r := range rules {
		page := fmt.Sprintf("%s (%s)\n\n%s\n", r.ID, r.Severity, r.Doc)
		if r.Environmental && r.Severity == checks.Error {
			page += "\nThis is a rule of the environment. It only warns when Vulkan is assumed, without --target-env.\n"
		}
		if r.ID != args[0] { // a rule about built-ins has a hundred others
			r.VUIDs = slices.DeleteFunc(r.VUIDs, func(vuid string) bool { return !strings.HasSuffix(vuid, args[0]) })
		}
		if len(r.VUIDs) > 0 {
			page += "\nIn Vulkan's terms:\n  " + strings.Join(r.VUIDs, "\n  ") + "\n"
		}
		pages = append(pages, page)
	}
	return con.print(strings.Join(pages, "\n"))
}
