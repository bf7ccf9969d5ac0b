package project_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

var (
	runnableBlock = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```$")
	anyBlock      = regexp.MustCompile("(?ms)^```.*?^```$")
	outsideTool   = regexp.MustCompile(`(?m)(?:^|[|$] )(opt-\d+|llc-\d+|clang-\d+|gdb|glslangValidator|make|cmake|spv2ir run) `)
	localLink     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	asAnchor      = strings.NewReplacer(" ", "-", ".", "", "`", "", "'", "")
)

// toolsBehind has what a command needs on PATH, where that is not just the command.
var toolsBehind = map[string][]string{
	"make":  {"make", "glslangValidator"},
	"cmake": {"cmake", "glslangValidator"},
}

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	return append(pages, "README.md")
}

// A page's blocks run in order, in one copy of the project.
func TestManualRuns(t *testing.T) {
	t.Chdir(root)
	need(t, "bash")
	bin := t.TempDir()
	mustShell(t, ".", `go build -o "$BIN" ./cmd/spv2ir`, "BIN="+bin)
	env := []string{"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "GOBIN=" + t.TempDir()}
	for _, page := range manualPages(t) {
		text := read(t, page)
		if !runnableBlock.MatchString(text) {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			folder := copyProject(t)
			matchFile(t, page, runnableBlock.ReplaceAllStringFunc(text, func(block string) string {
				t.Run("", func(t *testing.T) { block = runBlock(t, block, folder, env) })
				return block
			}))
		})
	}
}

// runBlock returns a block as it should read: a console block with what its commands really print.
func runBlock(t *testing.T, block, folder string, env []string) string {
	parts := runnableBlock.FindStringSubmatch(block)
	for _, match := range outsideTool.FindAllStringSubmatch(parts[2], -1) {
		if tools, ok := toolsBehind[match[1]]; ok {
			need(t, tools...)
		} else if match[1] == "spv2ir run" {
			testtool.Clang(t)
		} else {
			need(t, match[1])
		}
	}
	if parts[1] == "sh" {
		// The test command is what runs this.
		mustShell(t, folder, strings.ReplaceAll(parts[2], "scripts/test", "test -x scripts/test"), env...)
		return block
	}
	session := ""
	for line := range strings.Lines(parts[2]) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			output, _ := shell(folder, command, env...) // a session may show a failure
			session += line + output
		}
	}
	return "```console\n" + session + "```"
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	t.Chdir(root)
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(anyBlock.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && link[2] != "" {
				anchors := asAnchor.Replace(strings.ToLower(read(t, target)))
				assert.True(t, strings.Contains(anchors, "#-"+link[2]+"\n"), "%s: %s has no heading %q", page, target, link[2])
			}
		}
	}
}
