// Talking to the user: help on standard output, and failures and warnings on standard error.

package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/terminal"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// console is the process's standard streams, which tests replace.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// say writes a message to standard error. It may quote a file's name or another program, so it is escaped.
func (con console) say(message string) {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = inert.Text(line)
	}
	_, _ = fmt.Fprintln(con.err, "spv2ir:", strings.Join(lines, "\n"))
}

func (con console) warn(format string, args ...any) {
	con.say("warning: " + fmt.Sprintf(format, args...))
}

// fail reports an error that is about no one input, and returns its exit status.
func (con console) fail(err error) int {
	con.say(err.Error())
	return statusOf(err)
}

// print writes help to standard output, and returns the exit status.
func (con console) print(text string) int {
	_, err := io.WriteString(con.out, text)
	if err != nil {
		return con.fail(err)
	}
	return exitOK
}

func (con console) colored() bool {
	return terminal.Is(con.err) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
