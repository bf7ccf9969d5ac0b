package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spv2ir/spv2ir/checks"
)

// A batch that is over sooner than this shows no progress.
const progressInterval = 200 * time.Millisecond

// reporter prints outcomes in order, and tallies them.
type reporter struct {
	*request
	con          console
	reports      []checks.Report // kept for a format that is one document
	total, done  int
	byStatus     [exitBug + 1]int
	warned       int
	status       int
	color, live  bool
	lastProgress time.Time
	showing      bool // the progress line is on the terminal
}

func newReporter(r *request, con console, total int) *reporter {
	return &reporter{
		request: r, con: con, total: total, color: con.colored(), live: total > 1 && isTerminal(con.err), lastProgress: time.Now(),
	}
}

func (p *reporter) add(o outcome) {
	if o.result.IR != nil || o.report.Requirements != nil || o.report.Diagnostics != nil || o.report.Failure != "" {
		p.clearProgress()
	}
	if o.result.IR != nil {
		if _, err := o.result.IR.WriteTo(p.con.out); err != nil {
			o.report.Failure, o.status = "cannot write to standard output: "+cause(err).Error(), exitUsage
		}
	}
	if p.format == "text" {
		if err := checks.WriteRequirements(p.con.out, o.report); err != nil {
			o.report.Failure, o.status = "cannot write to standard output: "+cause(err).Error(), exitUsage
		}
		_ = checks.WriteText(p.con.err, o.report, p.color)
	} else {
		p.reports = append(p.reports, o.report)
		_ = checks.WriteText(p.con.err, checks.Report{Input: o.report.Input, Failure: o.report.Failure}, p.color)
	}
	p.done++
	p.byStatus[o.status]++
	p.status = max(p.status, o.status)
	for _, d := range o.report.Diagnostics {
		if d.Severity == checks.Warning && o.status == exitOK {
			p.warned++
			break
		}
	}
	if p.live && time.Since(p.lastProgress) >= progressInterval {
		p.lastProgress, p.showing = time.Now(), true
		_, _ = fmt.Fprintf(p.con.err, "\r%d of %d files", p.done, p.total)
	}
}

func (p *reporter) clearProgress() {
	if p.showing {
		p.showing = false
		_, _ = fmt.Fprint(p.con.err, "\r\x1b[K")
	}
}

func (p *reporter) finish() int {
	p.clearProgress()
	var err error
	switch p.format {
	case "json":
		err = checks.WriteJSON(p.con.out, p.reports)
	case "sarif":
		err = checks.WriteSARIF(p.con.out, p.reports)
	}
	if err != nil {
		p.status = max(p.status, p.con.fail(fmt.Errorf("cannot write to standard output: %w", cause(err))))
	}
	if p.total > 1 {
		_, _ = fmt.Fprintln(p.con.err, p.summary())
	}
	return p.status
}

func (p *reporter) summary() string {
	names := [...]string{exitOK: "ok", exitInvalid: "invalid", exitUsage: "failed", exitUnsupported: "unsupported", exitBug: "hit a bug"}
	var parts []string
	for status, count := range p.byStatus {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, names[status]))
		}
	}
	if p.warned > 0 {
		parts[0] += fmt.Sprintf(" (%d with warnings)", p.warned)
	}
	return fmt.Sprintf("spv2ir: %d files: %s", p.total, strings.Join(parts, ", "))
}
