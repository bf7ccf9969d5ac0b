// The import graph follows the table in docs/architecture.md.

package project_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modulePath = "github.com/spv2ir/spv2ir/"

// belowPasses is what both lowering and the passes may import. Of SPIR-V, that is only the grammar's tables.
var belowPasses = []string{
	"frontend/internal/edit", "frontend/internal/emit", "frontend/internal/portable", "ir", "ir/flow", "internal/spirv",
}

// layers says what each folder may import, besides the standard library and its own subfolders.
// The first row that covers a package decides. An import that ends in "/" covers a whole tree.
var layers = []struct {
	folder  string
	imports []string
}{
	{"cmd/spv2ir", []string{
		"frontend", "checks", "ir", "internal/runner", "internal/runner/", "internal/inert", "internal/texel",
		"internal/cores", "github.com/spf13/pflag",
	}},
	{"cmd/libspv2ir", []string{"frontend", "checks", "internal/inert"}},
	{"frontend/internal/lower", append([]string{"internal/typed"}, belowPasses...)},
	{"frontend/internal/target", append([]string{"internal/texel",
		"frontend/internal/pass", "frontend/internal/pass/", "frontend/shader",
	}, belowPasses...)},
	{"frontend/internal/pass", append([]string{"internal/texel", "frontend/shader", "internal/inert"}, belowPasses...)},
	{"frontend/internal/edit", []string{"ir", "ir/flow"}},
	{"frontend/internal/emit", []string{"ir"}},
	{"frontend/internal/portable", []string{"ir", "internal/spirv"}},
	{"frontend/internal", nil},
	{"frontend/shader", []string{"frontend/internal/portable", "ir", "internal/spirv"}},
	{"frontend", []string{
		"checks", "ir", "internal/check", "internal/check/", "internal/diag",
		"internal/typed", "internal/spirv", "internal/texel", "golang.org/x/text/",
	}},
	{"checks", []string{"internal/check", "internal/check/", "internal/diag", "internal/inert"}},
	{"internal/check", []string{"internal/typed", "internal/spirv", "internal/diag", "internal/cores", "golang.org/x/text/"}},
	{"ir", []string{"internal/cores"}},
	{"internal/cores", nil},
	{"internal/typed", []string{"internal/spirv"}},
	{"internal/spirv", []string{"internal/cores"}},
	{"internal/diag", nil},
	{"internal/inert", nil},
	{"internal/texel", nil},
	{"internal/runner", []string{"frontend", "include", "internal/texel"}},
	{"include", nil},
	{"internal/testtool", []string{"include", "internal/runner/clang", "ir", "ir/flow", "github.com/stretchr/testify/"}},
	{"examples", []string{"frontend", "frontend/shader", "ir", "ir/flow"}},
}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

func mayImport(pkg, imported string) bool {
	for _, layer := range layers {
		if within(pkg, layer.folder) {
			return within(imported, layer.folder) || slices.ContainsFunc(layer.imports, func(allowed string) bool {
				return imported == allowed || strings.HasSuffix(allowed, "/") && strings.HasPrefix(imported, allowed)
			})
		}
	}
	return false
}

func TestImportsFollowTheLayers(t *testing.T) {
	t.Chdir(root)
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	require.NoError(t, err)
	edges := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], modulePath)
		for _, path := range paths[1:] {
			assert.False(t, path == "C" && pkg != "cmd/libspv2ir", "%s uses cgo", pkg)
			host, _, _ := strings.Cut(path, "/")
			if strings.Contains(host, ".") { // The standard library's paths have no host.
				edges++
				assert.True(t, mayImport(pkg, strings.TrimPrefix(path, modulePath)), "%s imports %s", pkg, path)
			}
		}
	}
	assert.Greater(t, edges, len(layers))
}
