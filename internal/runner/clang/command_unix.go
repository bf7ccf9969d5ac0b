//go:build unix

package clang

import (
	"context"
	"os/exec"
	"syscall"
)

// Command prepares a program that starts others, as clang starts the linker.
// It gets a process group of its own, so that cancelling ends them all.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
