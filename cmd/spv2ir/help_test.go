//go:build linux

// What --generate writes, tried in the programs that read it.

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestTheManualPageHasEveryFlag(t *testing.T) {
	testtool.Need(t, "groff")
	groff := exec.Command("groff", "-man", "-Tascii", "-P-cbou", "-ww", "-rLL=130n")
	groff.Stdin = strings.NewReader(program().Man())
	page, err := groff.CombinedOutput()
	require.NoError(t, err)
	assert.NotContains(t, string(page), "troff:")
	assert.Contains(t, string(page), "-o, --output PATH")
	for _, flags := range []*pflag.FlagSet{new(request).flags(), new(runRequest).flags(), validatorFlags(new(checks.Options))} {
		flags.VisitAll(func(flag *pflag.Flag) { assert.Contains(t, string(page), "--"+flag.Name) })
	}
}

// Each has what is typed before the tab key, and what the shell then makes of it.
var completions = [][2]string{
	{"--stric", "--strict"},
	{"expl", "explain"},
	{"--check blu", "--check blur.spv"},
	{"--check --target amd", "--check --target amdgpu"},
	{"--format=sa", "--format=sarif"},
	{"-o blu", "-o blur.spv"},
	{"explain nested-blo", "explain nested-block"},
	{"run --timeo 1", "run --timeo 1"},
	{"run blur.spv --no-c", "run blur.spv --no-cache"},
	{"run --target amd", "run --target amd"},
	{"--no-c", "--no-c"},
}

func TestShellsComplete(t *testing.T) {
	const show = `PS1=; spv2ir() { echo "got:$*:"; }`
	for _, shell := range []struct {
		name, script, setUp string
		args                []string
	}{
		{"bash", program().Bash(), ". ./_spv2ir; " + show, []string{"--norc"}},
		{"zsh", program().Zsh(), "fpath=($PWD $fpath); autoload compinit; compinit -u -D; " + show, []string{"-f"}},
		{"fish", program().Fish(), `source _spv2ir; function spv2ir; echo "got:$argv:"; end`, []string{"--no-config"}},
	} {
		t.Run(shell.name, func(t *testing.T) {
			testtool.Need(t, shell.name)
			folder := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(folder, "_spv2ir"), []byte(shell.script), 0o666))
			require.NoError(t, os.WriteFile(filepath.Join(folder, "blur.spv"), nil, 0o666))
			s := programOnTerminal(t, []string{"HOME=" + folder}, shell.name, shell.args...)
			_, _ = fmt.Fprintf(s.master, "cd %s; %s\n", folder, shell.setUp)
			for i, row := range completions {
				_, _ = fmt.Fprintf(s.master, "spv2ir %s\t\nprintf 'end%%d\\n' %d\n", row[0], i)
				s.await(fmt.Sprint("end", i))
				assert.Contains(t, s.seen, "got:"+row[1]+":")
				s.seen = ""
			}
			_, _ = fmt.Fprintln(s.master, "exit")
			s.finish()
		})
	}
}
