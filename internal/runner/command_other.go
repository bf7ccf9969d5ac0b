//go:build !unix

package runner

import (
	"context"
	"os/exec"
)

// commandTree prepares a program. Without process groups, cancelling does not end those that it starts.
func commandTree(ctx context.Context, name string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, name, args...)
}
