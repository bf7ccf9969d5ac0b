package irtest

// LLVM has the last word on what is valid.

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/internal/testtool"
	"github.com/spv2ir/spv2ir/ir"
)

// Opt runs some passes of an opt over a module, and returns what it printed.
func Opt(opt, passes string, m *ir.Module) (string, error) {
	// Without the first flag, LLVM drops malformed debug information and succeeds.
	command := exec.Command(opt, "-disable-auto-upgrade-debug-info", "-passes="+passes, "-S")
	command.Stdin = strings.NewReader(m.String())
	output, err := command.CombinedOutput()
	return string(output), err
}

// Verify holds a module to our verifier, and to those of the oldest and the newest LLVM.
func Verify(t *testing.T, m *ir.Module) {
	t.Helper()
	assert.NoError(t, m.Verify())
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		output, err := Opt(opt, "verify", m)
		assert.NoError(t, err, "%s\n%s", output, m)
	})
}
