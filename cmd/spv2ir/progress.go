// A long task shows how far it is, on one line of a terminal.

package main

import (
	"fmt"
	"os"
	"time"
)

// The line appears only after a wait that a user would notice, and then changes no faster than one can read.
const (
	progressDelay    = 200 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

const clearLine = "\r\x1b[K"

type progressLine struct {
	console
	next  time.Time // when it may next be written
	shown bool
}

// newProgressLine returns nil unless standard error is a terminal.
func (con console) newProgressLine() *progressLine {
	if !isTerminal(con.err) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return &progressLine{console: con, next: time.Now().Add(progressDelay)}
}

func (p *progressLine) show(format string, args ...any) {
	if p == nil || time.Now().Before(p.next) {
		return
	}
	p.next, p.shown = time.Now().Add(progressInterval), true
	_, _ = fmt.Fprint(p.err, clearLine, fmt.Sprintf(format, args...))
}

// clear makes room for other output.
func (p *progressLine) clear() {
	if p != nil && p.shown {
		p.shown = false
		_, _ = fmt.Fprint(p.err, clearLine)
	}
}
