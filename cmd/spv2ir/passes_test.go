// Every pass has golden files. A case under testdata/passes names the passes that it is for, and has the IR after
// each of them beside it. These tests get that IR through --print-after.

package main

import (
	"io/fs"
	"os"
	"os/exec"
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

var (
	passesComment = regexp.MustCompile(`(?m)^; passes: (.*)$`)
	stepHeading   = regexp.MustCompile(`(?m)^; after (\S+)\n`)
	hostHeader    = regexp.MustCompile(`^target datalayout = .*\ntarget triple = "(x86_64|aarch64|arm64)-.*\n`)
)

// A step is the IR after one pass.
type step struct{ pass, text string }

// readSteps takes apart what --print-after wrote.
func readSteps(output string) []step {
	texts := stepHeading.Split(output, -1)[1:]
	var steps []step
	for i, heading := range stepHeading.FindAllStringSubmatch(output, -1) {
		text := hostHeader.ReplaceAllString(texts[i], "; the host's data layout and triple\n")
		steps = append(steps, step{heading[1], strings.TrimSuffix(text, "\n")})
	}
	return steps
}

// passesOf returns the passes that a case is for.
func passesOf(t *testing.T, c testCase) []string {
	text, err := os.ReadFile(c.path)
	require.NoError(t, err)
	match := passesComment.FindSubmatch(text)
	require.NotNil(t, match, "%s has no line `; passes: NAME...`", c.path)
	return strings.Fields(string(match[1]))
}

func passGoldenPath(c testCase, pass string) string {
	return strings.TrimSuffix(c.path, ".spvasm") + "." + pass + ".ll"
}

func TestPassGolden(t *testing.T) {
	for _, c := range loadCases(t, "passes") {
		t.Run(c.name, func(t *testing.T) {
			flags := append([]string{"--strict", "--verify-passes", "--print-after=all"}, c.flags...)
			status, _, stderr := spv2ir(append(flags, c.path)...)
			require.Equal(t, exitOK, status, stderr)
			steps := readSteps(stderr)
			for _, pass := range passesOf(t, c) {
				i := slices.IndexFunc(steps, func(s step) bool { return s.pass == pass })
				require.GreaterOrEqual(t, i, 0, "the target has no pass %q", pass)
				if i > 0 && steps[i].text == steps[i-1].text {
					t.Errorf("the pass %s changes nothing here, so this is no case for it", pass)
				}
				matchGolden(t, passGoldenPath(c, pass), steps[i].text)
			}
		})
	}
}

func passGoldenFiles(t *testing.T) []string {
	var paths []string
	err := filepath.WalkDir(filepath.Join(testdata, "passes"), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".ll") {
			paths = append(paths, path)
		}
		return err
	})
	require.NoError(t, err)
	return paths
}

// A name means one pass, so the targets that share a pass share its cases.
func TestEveryPassHasAGoldenFile(t *testing.T) {
	var wanted, covered []string
	for _, c := range loadCases(t, "passes") {
		for _, pass := range passesOf(t, c) {
			wanted = append(wanted, passGoldenPath(c, pass))
			covered = append(covered, pass)
		}
	}
	for _, target := range frontend.Targets() {
		for _, pass := range target.PassNames() {
			if !slices.Contains(covered, pass) {
				t.Errorf("the pass %s of the %s target has no case in testdata/passes", pass, target)
			}
		}
	}
	assert.ElementsMatch(t, wanted, passGoldenFiles(t), "each golden file belongs to a case")
}

func TestPassGoldenFilesVerify(t *testing.T) {
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		for _, path := range passGoldenFiles(t) {
			// Without the first flag, LLVM drops malformed debug information and succeeds.
			verifier := exec.Command(opt, "-disable-auto-upgrade-debug-info", "-passes=verify", "-disable-output", path)
			output, err := verifier.CombinedOutput()
			assert.NoError(t, err, "%s: %s", path, output)
		}
	})
}
