// The manual stays true: its commands run and print what it shows, and its links lead somewhere.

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
	outsideTool   = regexp.MustCompile(`(?m)(?:^|[|$] )((?:opt|llc|clang)-\d+|gdb|glslangValidator|c?make|spv2ir run) `)
	localLink     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	asAnchor      = strings.NewReplacer(" ", "-", ".", "", "`", "", "'", "")
)

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	return append(pages, "README.md")
}

// A page's blocks run in order, in one copy of the project.
func TestManualRuns(t *testing.T) {
	t.Chdir(root)
	need(t, "bash")
	env := []string{pathWithCommand(t), "GOBIN=" + t.TempDir()}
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
	language, text := parts[1], parts[2]
	for _, match := range outsideTool.FindAllStringSubmatch(text, -1) {
		needToolsFor(t, match[1])
	}
	if language == "sh" {
		// The test command is what runs this.
		mustShell(t, folder, strings.ReplaceAll(text, "scripts/test", "test -x scripts/test"), env...)
		return block
	}
	transcript := ""
	for line := range strings.Lines(text) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		if isCommand {
			output, _ := shell(folder, command, env...) // A transcript may show a failure.
			transcript += line + output
		}
	}
	return "```console\n" + transcript + "```"
}

// needToolsFor skips a test unless a command of the manual can run.
func needToolsFor(t *testing.T, command string) {
	switch command {
	case "make", "cmake":
		need(t, command, "glslangValidator")
	case "spv2ir run":
		testtool.Clang(t)
	default:
		need(t, command)
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	t.Chdir(root)
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(anyBlock.ReplaceAllString(read(t, page), ""), -1) {
			path, anchor := link[1], link[2]
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, page) && anchor != "" {
				anchors := asAnchor.Replace(strings.ToLower(read(t, target)))
				found := strings.Contains(anchors, "#-"+anchor+"\n")
				assert.True(t, found, "%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}
