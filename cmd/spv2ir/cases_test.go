// The cases under testdata/checks say in comments what each line must get. These tests run them through the
// command.

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

const testdata = "../../testdata"

// spv2ir runs the command in this process.
func spv2ir(args ...string) (status int, stdout, stderr string) {
	var out, err bytes.Buffer
	status = dispatch(context.Background(), args, console{strings.NewReader(""), &out, &err})
	return status, out.String(), err.String()
}

// testCase is a .spvasm file that says what it expects; docs/testing.md has the format.
type testCase struct {
	name, path string
	flags      []string
	wants      []want
	passes     []string
}

type want struct {
	line       int // zero for the header
	rule, text string
}

var (
	flagsComment = regexp.MustCompile(`^; flags: (.*)`)
	passComment  = regexp.MustCompile(`; pass ([a-z0-9 -]+)`)
	wantComment  = regexp.MustCompile(`; want(-header)? ([a-z0-9-]+)(?: ("(?:[^"\\]|\\.)*"))?`)
)

func loadCases(t testing.TB, folder string) []testCase {
	var cases []testCase
	root := filepath.Join(testdata, folder)
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".spvasm") {
			name, _ := filepath.Rel(root, strings.TrimSuffix(path, ".spvasm"))
			cases = append(cases, loadCase(t, filepath.ToSlash(name), path))
		}
		return err
	}))
	require.NotEmpty(t, cases)
	return cases
}

func loadCase(t testing.TB, name, path string) testCase {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	c := testCase{name: name, path: path}
	for i, line := range strings.Split(string(text), "\n") {
		if match := flagsComment.FindStringSubmatch(line); match != nil {
			c.flags = append(c.flags, strings.Fields(strings.ReplaceAll(match[1], "$DIR", filepath.Dir(path)))...)
		}
		if match := passComment.FindStringSubmatch(line); match != nil {
			c.passes = append(c.passes, strings.Fields(match[1])...)
		}
		for _, match := range wantComment.FindAllStringSubmatch(line, -1) {
			w := want{line: i + 1, rule: match[2]}
			if match[1] != "" {
				w.line = 0
			}
			w.text, _ = strconv.Unquote(match[3])
			c.wants = append(c.wants, w)
		}
	}
	return c
}

func (c testCase) check(t testing.TB, path string) []checks.Diagnostic {
	status, stdout, stderr := spv2ir(slices.Concat([]string{"--check", "--format=json", "--max-diagnostics=0"}, c.flags,
		[]string{path})...)
	require.LessOrEqual(t, status, exitInvalid, stderr)
	var document struct{ Reports []checks.Report }
	require.NoError(t, json.Unmarshal([]byte(stdout), &document))
	return document.Reports[0].Diagnostics
}

func TestCases(t *testing.T) {
	for _, c := range loadCases(t, "checks") {
		t.Run(c.name, func(t *testing.T) {
			missing := slices.Clone(c.wants)
			for _, d := range c.check(t, c.path) {
				shown := fmt.Sprintf("%s: %s [%s, %s]", d.Severity, d.Message, d.Rule, d.VUID)
				for _, note := range d.Notes {
					shown += " note: " + note.Message
				}
				i := slices.IndexFunc(missing, func(w want) bool {
					return w.line == d.Location.Line && w.rule == d.Rule && strings.Contains(shown, w.text)
				})
				if i < 0 {
					t.Errorf("%s:%d: unexpected %s", c.path, d.Location.Line, shown)
				} else {
					missing = slices.Delete(missing, i, i+1)
				}
				if strings.Contains(shown, "%!") {
					t.Errorf("%s:%d: the message's format does not fit its arguments: %s",
						c.path, d.Location.Line, shown)
				}
				rules, _ := checks.FindRules(d.Rule)
				if d.VUID != "" && !slices.Contains(rules[0].VUIDs, d.VUID) {
					t.Errorf("%s does not declare %s", d.Rule, d.VUID)
				}
			}
			for _, w := range missing {
				t.Errorf("%s:%d: missing %s %q", c.path, w.line, w.rule, w.text)
			}
		})
	}
}

func TestWhatOnlyWarnsLowersAsMeant(t *testing.T) {
	const module = testdata + "/checks/operands/one-lowering.spvasm"
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		status, ir, stderr := spv2ir(module)
		require.Equal(t, exitOK, status, stderr)
		verifier := exec.Command(opt, "-disable-output")
		verifier.Stdin = strings.NewReader(ir)
		output, err := verifier.CombinedOutput()
		assert.NoError(t, err, "%s", output)
	})
	// The input is -254, whose bytes are 2, -1, -1 and -1.
	status, stdout, stderr := spv2ir("run", module, "--clang", testtool.Clang(t),
		"--buffer", "0:0=i32:-254,0,0,0,0", "--print", "0:0=i32")
	require.Equal(t, exitOK, status, stderr)
	assert.Equal(t, "2147483521 -254 2 7 5\n", stdout)
}

func TestEveryRuleHasACaseThatFailsAndOneThatPasses(t *testing.T) {
	fails, passes := map[string]bool{}, map[string]bool{}
	for _, c := range loadCases(t, "checks") {
		for _, w := range c.wants {
			fails[w.rule] = true
		}
		for _, id := range c.passes {
			passes[id] = true
		}
	}
	for _, r := range checks.Rules() {
		if !fails[r.ID] || !passes[r.ID] {
			t.Errorf("%s: has a failing case: %v; has a passing case: %v", r.ID, fails[r.ID], passes[r.ID])
		}
		delete(passes, r.ID)
	}
	assert.Empty(t, passes, "these pass, but are no rules")
}

func TestRulesAreWellDeclared(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	vuid := regexp.MustCompile(`^VUID-\w+-\w+-(\d{5}|parameter)$`)
	previous := ""
	for _, r := range checks.Rules() {
		if r.ID == previous || !kebab.MatchString(r.ID) || !strings.HasSuffix(r.Doc, ".") {
			t.Errorf("%s: want a unique kebab-case id, and a Doc of whole sentences", r.ID)
		}
		for _, name := range r.VUIDs {
			assert.Regexp(t, vuid, name)
		}
		previous = r.ID
	}
}
