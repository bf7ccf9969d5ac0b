// Command spv2ir checks SPIR-V modules and lowers them to LLVM IR. Run it with --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spv2ir/spv2ir/frontend"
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

// console is the process's standard streams, which tests replace.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	ownsHeap = os.Getenv("GOGC") == ""
	os.Exit(dispatch(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

func dispatch(ctx context.Context, args []string, con console) int {
	if len(args) > 0 {
		switch args[0] {
		case "run":
			return runCommand(ctx, args[1:], con)
		case "rules":
			return rulesCommand(args[1:], con)
		case "explain":
			return explainCommand(args[1:], con)
		}
	}
	return translateCommand(ctx, args, con)
}

// fail reports an error that is about no one input, and returns its exit status.
func (con console) fail(err error) int {
	_, _ = fmt.Fprintln(con.err, "spv2ir:", err)
	return statusOf(err)
}

// print writes to standard output, and returns the exit status.
func (con console) print(text string) int {
	if _, err := io.WriteString(con.out, text); err != nil {
		return con.fail(err)
	}
	return exitOK
}

func statusOf(err error) int {
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, frontend.ErrInvalid):
		return exitInvalid
	case errors.Is(err, frontend.ErrUnsupported):
		return exitUnsupported
	case errors.Is(err, frontend.ErrInternal):
		return exitBug
	}
	return exitUsage
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (con console) colored() bool {
	return isTerminal(con.err) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
