// Package project_test tests the project as a whole: its layers, its manual, its promises and its releases.
package project_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

// root is the top of the project. Each test starts by going there.
const root = "../.."

var update = flag.Bool("update", false, "rewrite the manual's generated parts, and add to the promises")

func need(t *testing.T, tools ...string) {
	for _, tool := range tools {
		testtool.Need(t, tool)
	}
}

// shell runs a script in a folder, and returns all that it printed.
func shell(folder, script string, env ...string) (string, error) {
	cmd := exec.Command("bash", "-eo", "pipefail", "-c", script)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func mustShell(t *testing.T, folder, script string, env ...string) string {
	t.Helper()
	output, err := shell(folder, script, env...)
	require.NoError(t, err, "%s\n%s", script, output)
	return output
}

// pathWithCommand builds spv2ir, and returns a setting of PATH that finds it.
func pathWithCommand(t *testing.T) string {
	bin := t.TempDir()
	mustShell(t, ".", `go build -o "$BIN" ./cmd/spv2ir`, "BIN="+bin)
	return "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH")
}

// copyProject gives a test a copy of the project that it may write in.
func copyProject(t *testing.T) string {
	t.Helper()
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	folder := t.TempDir()
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name[0] == '.', name == "dist", name == "spv2ir":
		case entry.IsDir():
			require.NoError(t, os.CopyFS(filepath.Join(folder, name), os.DirFS(name)))
		default:
			require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(read(t, name)), 0o666))
		}
	}
	return folder
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// matchFile holds a generated file to its text, or rewrites it under -update.
func matchFile(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	require.Equal(t, read(t, path), text, "%s is out of date; run go test ./internal/project -update", path)
}
