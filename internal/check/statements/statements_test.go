// The rules and the table account for every statement in Khronos's validusage.json, and for no other.

package statements_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	_ "github.com/spv2ir/spv2ir/internal/check"
	_ "github.com/spv2ir/spv2ir/internal/check/pipeline"
	"github.com/spv2ir/spv2ir/internal/check/statements"
	"github.com/spv2ir/spv2ir/internal/diag"
)

// sections are those that must be accounted for, in the order of docs/conformance.md.
var sections = []string{
	"StandaloneSpirv", "RuntimeSpirv", builtIns, "VkShaderModuleCreateInfo", "VkPipelineShaderStageCreateInfo",
}

const builtIns = "Built-in variables"

// newer lists the VUIDs that rules cite from later releases of Vulkan.
var newer = []string{
	"Base-12469", "MaximallyReconvergesKHR-09565", "MemorySemantics-13551", "MemorySemantics-13556",
	"MemorySemantics-13557", "None-12295", "Offset-12509", "OpControlBarrierArriveEXT-13553", "OpConvertFToU-12465",
	"OpFConvert-12466", "OpUndef-12464", "Result-12468", "SplitBarrierEXT-13552", "Type-12297",
}

// findValidUsage looks in $VULKAN_REGISTRY, and else in the conda environment that has glslang.
func findValidUsage(t *testing.T) string {
	folder := os.Getenv("VULKAN_REGISTRY")
	if tool, err := exec.LookPath("glslangValidator"); folder == "" && err == nil {
		folder = filepath.Join(filepath.Dir(tool), "..", "share", "vulkan", "registry")
	}
	path := filepath.Join(folder, "validusage.json")
	if _, err := os.Stat(path); err != nil {
		const missing = "there is no validusage.json; set VULKAN_REGISTRY to its folder"
		require.Empty(t, os.Getenv("SPV2IR_NO_SKIP"), missing)
		t.Skip(missing)
	}
	return path
}

// readStatements returns the section of every VUID. It is empty for those that are not ours to account for.
func readStatements(t *testing.T) map[string]string {
	data, err := os.ReadFile(findValidUsage(t))
	require.NoError(t, err)
	var file struct {
		Info struct {
			Release string `json:"api version"`
		} `json:"version info"`
		Validation map[string]map[string][]struct{ VUID, Page string }
	}
	require.NoError(t, json.Unmarshal(data, &file))
	if file.Info.Release != statements.Release && os.Getenv("VULKAN_REGISTRY")+os.Getenv("SPV2IR_NO_SKIP") == "" {
		t.Skipf("the validusage.json beside glslang is of %s, not %s", file.Info.Release, statements.Release)
	}
	assert.Equal(t, statements.Release, file.Info.Release)
	sectionOf := map[string]string{}
	for name, lists := range file.Validation {
		for _, list := range lists {
			for _, statement := range list {
				isOfAPI := strings.HasPrefix(strings.ToLower(name), "vk")
				switch {
				case slices.Contains(sections, name):
					sectionOf[statement.VUID] = name
				case statement.Page == "chapters/interfaces.html" && !isOfAPI:
					sectionOf[statement.VUID] = builtIns
				default:
					sectionOf[statement.VUID] = ""
				}
			}
		}
	}
	return sectionOf
}

// citations says, for each VUID that a rule cites, whether only notes do.
func citations() (onlyNotes map[string]bool) {
	onlyNotes = map[string]bool{}
	for r := range diag.Rules() {
		for _, vuid := range append([]string{r.VUID}, r.VUIDs...) {
			before, seen := onlyNotes[vuid]
			onlyNotes[vuid] = r.Class == diag.Note && (before || !seen)
		}
	}
	delete(onlyNotes, "")
	return onlyNotes
}

func TestTheTableHasOnlyWhatNoRuleCites(t *testing.T) {
	cited, seen := citations(), map[string]bool{}
	for vuid, group := range statements.Uncited {
		assert.NotContains(t, cited, vuid)
		assert.False(t, seen[vuid], "%s is listed twice", vuid)
		seen[vuid] = true
		hasRule := slices.ContainsFunc(slices.Collect(diag.Rules()), func(r *diag.Rule) bool { return r.ID == group.Rule })
		assert.Equal(t, group.Kind == statements.Elsewhere, hasRule, vuid)
		assert.True(t, strings.HasSuffix(group.Reason, "."), vuid)
	}
}

func TestEveryStatementIsAccountedFor(t *testing.T) {
	sectionOf := readStatements(t)
	// The columns of the counts: cited, cited only by notes, and then one for each Kind.
	const firstKind = 2
	columns := map[string]int{}
	for vuid, onlyNotes := range citations() {
		_, exists := sectionOf[vuid]
		isNewer := slices.Contains(newer, strings.TrimPrefix(vuid, "VUID-StandaloneSpirv-"))
		assert.NotEqual(t, exists, isNewer, "a rule cites %s: it must be in validusage.json, or else in newer", vuid)
		columns[vuid] = 0
		if onlyNotes {
			columns[vuid] = 1
		}
	}
	for vuid, group := range statements.Uncited {
		assert.NotEmpty(t, sectionOf[vuid], "the table has %s, which is no statement about shaders", vuid)
		columns[vuid] = firstKind + int(group.Kind)
	}

	page, err := os.ReadFile("../../../docs/conformance.md")
	require.NoError(t, err)
	for _, section := range sections {
		var total int
		var counts [firstKind + statements.NotInSPIRV + 1]int
		for vuid := range sectionOf {
			if sectionOf[vuid] != section {
				continue
			}
			column, accounted := columns[vuid]
			assert.True(t, accounted, "%s needs a rule that cites it, or a reason in table.go", vuid)
			total++
			counts[column]++
		}
		row := fmt.Sprintf("| %s | %d |", section, total)
		for _, count := range counts {
			row += fmt.Sprintf(" %d |", count)
		}
		assert.True(t, strings.Contains(string(page), row), "docs/conformance.md lacks the row %s", row)
	}
}
