package main

// Each module in testdata/lower has its IR beside it. The command must print exactly that, and LLVM must accept it.

import (
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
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
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		for _, c := range loadCases(t, "lower") {
			// Without the first flag, LLVM drops malformed debug information and succeeds.
			flags := []string{"-disable-auto-upgrade-debug-info", "-passes=verify", "-disable-output"}
			output, err := exec.Command(opt, append(flags, goldenPath(c))...).CombinedOutput()
			assert.NoError(t, err, "%s: %s", c.name, output)
		}
	})
}
