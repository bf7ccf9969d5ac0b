// docs/rules.md is generated from the declarations of the rules.

package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spv2ir/spv2ir/checks"
)

const rulesPreface = `# Rules

<!-- Generated from the rules' declarations by "go test ./internal/project -update". -->

"Environment" marks a rule of Vulkan, OpenGL or OpenCL, which only warns when Vulkan is assumed.
[checking.md](checking.md) explains the severities. A VUID is given by its number;
` + "`spv2ir explain RULE|VUID`" + ` spells it out.

| Rule | Severity | What must hold | VUIDs |
|---|---|---|---|
`

var tableCell = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "\n", " ")

func TestRulesPageIsCurrent(t *testing.T) {
	t.Chdir(root)
	page := rulesPreface
	for _, r := range checks.Rules() {
		severity := string(r.Severity)
		if r.Environmental {
			severity += ", environment"
		}
		var numbers []string
		for _, vuid := range r.VUIDs {
			numbers = append(numbers, vuid[strings.LastIndex(vuid, "-")+1:])
		}
		page += fmt.Sprintf("| `%s` | %s | %s | %s |\n",
			r.ID, severity, tableCell.Replace(r.Doc), strings.Join(numbers, " "))
	}
	matchFile(t, "docs/rules.md", page)
}
