// A long task shows how far it is, on one line of a terminal. A timer draws the line, so that it also appears, and is
// up to date, while the task is stuck on one slow step.

package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/terminal"
)

// The line appears only after a wait that a user would notice, and then changes no faster than one can read.
const (
	progressDelay    = 200 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

const clearLine = "\r\x1b[K"

// A progressLine that is nil shows nothing.
type progressLine struct {
	mutex         sync.Mutex
	to            io.Writer
	timer         *time.Timer
	wanted, drawn string
	stopped       bool
}

// newProgressLine returns nil unless standard error is a terminal. The caller must stop it.
func (con console) newProgressLine() *progressLine {
	if !terminal.Is(con.err) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	p := &progressLine{to: con.err}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer = time.AfterFunc(progressDelay, p.tick)
	return p
}

func (p *progressLine) tick() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.stopped {
		p.draw(p.wanted)
		p.timer.Reset(progressInterval)
	}
}

func (p *progressLine) draw(text string) {
	if text != p.drawn {
		p.drawn = text
		_, _ = io.WriteString(p.to, clearLine+text)
	}
}

// set gives the text that the line will show next.
func (p *progressLine) set(format string, args ...any) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.wanted = fmt.Sprintf(format, args...)
}

// makeRoom keeps the line away while a step writes other output.
func (p *progressLine) makeRoom(step func()) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.draw("")
	}
	step()
}

// stop takes the line away for good.
func (p *progressLine) stop() {
	if p != nil {
		p.makeRoom(func() { p.stopped = true })
	}
}
