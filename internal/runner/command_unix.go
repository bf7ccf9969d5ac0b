//go:build unix

package runner

import (
	"context"
	"os/exec"
	"syscall"
)

// command starts a process group of its own, so that cancelling also ends the linker that clang starts.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
