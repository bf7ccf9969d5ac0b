package main

import (
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// matchGolden compares text with a file, which -update rewrites.
func matchGolden(t *testing.T, path, got string) {
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o666))
	}
	golden, err := os.ReadFile(path)
	require.NoError(t, err, "run the test with -update")
	assert.Equal(t, string(golden), got, "if the change is meant, run the test with -update")
}

// needTool finds the first of some programs, or skips the test. CI sets SPV2IR_NO_SKIP, so that it fails there.
func needTool(t testing.TB, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("SPV2IR_NO_SKIP") != "" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}

func goldenPath(c testCase) string { return strings.TrimSuffix(c.path, ".spvasm") + ".ll" }

func TestGolden(t *testing.T) {
	for _, c := range loadCases(t, "lower") {
		t.Run(c.name, func(t *testing.T) {
			status, stdout, stderr := spv2ir(append(slices.Clone(c.flags), c.path)...)
			require.Equal(t, exitOK, status, stderr)
			matchGolden(t, goldenPath(c), stdout)
		})
	}
}

func TestGoldenFilesVerify(t *testing.T) {
	for _, opt := range []string{"opt-19", "opt-22"} {
		t.Run(opt, func(t *testing.T) {
			tool := needTool(t, opt)
			for _, c := range loadCases(t, "lower") {
				// Without the first flag, LLVM drops malformed debug information and succeeds.
				output, err := exec.Command(tool, "-disable-auto-upgrade-debug-info", "-passes=verify", "-disable-output", goldenPath(c)).CombinedOutput()
				assert.NoError(t, err, "%s: %s", c.name, output)
			}
		})
	}
}
