// docs/passes.md stays true: its examples work for a program outside the project, and its tables list the passes.

package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

const passesPage = "docs/passes.md"

// buildOutside builds the examples of passes in a module of their own, as docs/recipes.md says to make one.
func buildOutside(t *testing.T) (folder, clone string) {
	clone, err := os.Getwd()
	require.NoError(t, err)
	folder = t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("examples/passes")))
	mustShell(t, folder, `go mod init example.com/outside
		go mod edit -require github.com/spv2ir/spv2ir@v0.0.0 -replace "github.com/spv2ir/spv2ir=$CLONE"
		cp "$CLONE/go.sum" .
		go build -mod=mod -o bin/ ./...`, "CLONE="+clone, "GOPROXY=off", "GOWORK=off")
	return folder, clone
}

// halvings does in Go what halvings.spvasm does with the numbers of host.c, and counts the tests of each loop.
func halvings() (sums []int, outer, inner int) {
	numbers := []int{1, 2, 8, 100, 3, 1, 1024, 5}
	sums = make([]int, len(numbers))
	for i := range numbers {
		outer += i + 1
		for _, n := range numbers[:i] {
			inner++
			for ; n > 1; n >>= 1 {
				inner++
				sums[i]++
			}
		}
	}
	return sums, outer, inner
}

func TestExamplesOfPassesWorkOutsideTheTree(t *testing.T) {
	t.Chdir(root)
	need(t, "bash")
	folder, clone := buildOutside(t)

	t.Run("accesses", func(t *testing.T) {
		module := filepath.Join(clone, "frontend/shader/testdata/interface.spvasm")
		assert.Equal(t, `0:0 combined-image-sampler "layers": loads 1, stores 0
0:1 storage-buffer "counts": loads 1, stores 1
0:4 storage-image "canvas": loads 1, stores 1
1:3 uniform-buffer "camera": loads 1, stores 0
`, mustShell(t, folder, `bin/accesses "$MODULE"`, "MODULE="+module))
	})

	t.Run("loops", func(t *testing.T) {
		output := mustShell(t, folder, `bin/loops halvings.spvasm >counted.ll
			"$CLANG" -O2 -w -I"$CLONE/include" counted.ll host.c -lm -o counted
			./counted`, "CLANG="+testtool.Clang(t), "CLONE="+clone)
		sums, outer, inner := halvings()
		assert.Equal(t, fmt.Sprintf(`element 0 of buffer 0:2 counts "outer"
element 1 of buffer 0:2 counts "inner"
sums: %s
counters: %d %d
`, strings.Trim(fmt.Sprint(sums), "[]"), outer, inner), output)
	})
}

// shownFile matches a link to a Go file, and the block after it that shows that file.
var shownFile = regexp.MustCompile("(?s)(\\(\\.\\./(examples/[\\w/]+\\.go)\\):\n\n```go\n).*?```\n")

func TestTheManualShowsTheExamplesOfPasses(t *testing.T) {
	t.Chdir(root)
	var shown []string
	page := shownFile.ReplaceAllStringFunc(read(t, passesPage), func(block string) string {
		match := shownFile.FindStringSubmatch(block)
		source := read(t, match[2])
		assert.Less(t, strings.Count(source, "\n"), 80, match[2])
		shown = append(shown, match[2])
		return match[1] + source + "```\n"
	})
	matchFile(t, passesPage, page)
	all, err := filepath.Glob("examples/passes/*/main.go")
	require.NoError(t, err)
	assert.Equal(t, all, shown)
}

var (
	targetRow = regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\| (lower(?:, .*)?) \\|$")
	passRow   = regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\| [A-Z].*\\. \\|$")
)

// One table has each target's passes in order. Another has a line for each pass, in the order of first mention.
func TestTheManualListsThePasses(t *testing.T) {
	t.Chdir(root)
	_, page, _ := strings.Cut(read(t, passesPage), "\n## The targets' passes\n")
	var wantRows, wantPasses, gotPasses []string
	for _, target := range frontend.Targets() {
		wantRows = append(wantRows, fmt.Sprintf("| `%s` | %s |", target, strings.Join(target.PassNames(), ", ")))
		for _, name := range target.PassNames() {
			if !slices.Contains(wantPasses, name) {
				wantPasses = append(wantPasses, name)
			}
		}
	}
	for _, match := range passRow.FindAllStringSubmatch(page, -1) {
		gotPasses = append(gotPasses, match[1])
	}
	assert.Equal(t, wantRows, targetRow.FindAllString(page, -1))
	assert.Equal(t, wantPasses, gotPasses)
}
