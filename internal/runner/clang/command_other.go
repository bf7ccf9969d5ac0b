//go:build !unix

package clang

import (
	"context"
	"os/exec"
)

// Command prepares a program. Without process groups, cancelling does not end those that it starts.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, name, args...)
}
