// Command spv2ir checks SPIR-V modules and lowers them to LLVM IR. Run it with --help.
//
// The work is the library's. The command reads flags, moves bytes in and out of files, and chooses an exit status.
// translate.go starts the main command, run.go starts "spv2ir run", and rules.go has the two about rules.
package main

import (
	"context"
	"errors"
	"os"
	"runtime/debug"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/interrupt"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/picture"
)

// The exit statuses.
const (
	exitOK = iota
	exitInvalid
	exitUsage // or a file could not be read or written
	exitUnsupported
	exitBug
)

// version is set by the release script.
var version string

// cli is what a command knows of the outside: the terminal, its files and the signals.
type cli struct {
	console
	files *files.Set
	guard *interrupt.Guard
}

func main() {
	isCommand = true
	growStack(false)
	os.Exit(dispatch(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

// dispatch runs the command that the arguments name, and returns its exit status.
func dispatch(ctx context.Context, args []string, con console) int {
	guard := interrupt.NewGuard()
	defer guard.Close()
	c := cli{con, files.NewSet(guard, con.in, con.out, con.err), guard}
	if len(args) > 0 {
		switch args[0] {
		case "run":
			return runCommand(ctx, args[1:], c)
		case "rules":
			return rulesCommand(args[1:], con)
		case "explain":
			return explainCommand(args[1:], con)
		}
	}
	return translateCommand(ctx, args, c)
}

func statusOf(err error) int {
	is := func(kind error) bool { return errors.Is(err, kind) }
	switch {
	case err == nil:
		return exitOK
	case is(frontend.ErrInvalid), is(runner.ErrStopped), is(runner.ErrCrashed):
		return exitInvalid
	case is(frontend.ErrUnsupported), is(runner.ErrTooLarge), is(picture.ErrTooLarge), is(files.ErrTooLarge):
		return exitUnsupported
	case is(frontend.ErrInternal):
		return exitBug
	}
	return exitUsage
}

func versionText() string {
	info, known := debug.ReadBuildInfo()
	if known && version == "" {
		return info.Main.Version
	}
	return version
}
