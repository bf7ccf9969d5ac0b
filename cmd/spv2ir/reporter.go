// Telling the user about a batch: each outcome in the order of the inputs, progress on a terminal, and a summary.

package main

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
)

// statusNames are the words of the summary.
var statusNames = [...]string{
	exitOK: "ok", exitInvalid: "invalid", exitUsage: "failed", exitUnsupported: "unsupported", exitBug: "hit a bug",
}

// reporter prints outcomes, and counts them.
type reporter struct {
	*request
	color   bool
	reports []checks.Report // kept for a format that is one document

	total, done  int
	byStatus     [len(statusNames)]int
	withWarnings int
	status       int      // the highest so far
	unusedSpec   []uint32 // the --spec ids that no input so far has

	progress *progressLine
}

func newReporter(r *request, total int) *reporter {
	p := &reporter{request: r, color: r.colored(), total: total}
	if total > 1 {
		p.progress = r.newProgressLine()
		p.showProgress()
	}
	return p
}

func (p *reporter) add(o outcome) {
	if o.unwritten != nil || o.report.Requirements != nil || o.report.Diagnostics != nil || o.report.Failure != "" {
		p.progress.makeRoom(func() { p.tell(&o) })
	}
	if p.format != "text" {
		p.reports = append(p.reports, o.report)
	}
	p.count(o)
	p.showProgress()
}

func (p *reporter) showProgress() {
	if p.progress != nil {
		p.progress.set("%d of %d files", p.done, p.total)
	}
}

// tell writes the outputs that waited for their turn, and says what went wrong.
func (p *reporter) tell(o *outcome) {
	if o.unwritten != nil {
		o.fail(p.files.Write(o.unwritten...))
	}
	if p.format == "text" {
		p.printAsText(o)
	} else {
		// The document comes at the end, but a failure is worth knowing at once.
		_ = checks.WriteText(p.err, checks.Report{Input: o.report.Input, Failure: o.report.Failure}, p.color)
	}
}

func (p *reporter) printAsText(o *outcome) {
	if o.report.Requirements != nil {
		o.fail(p.writeReports(func(w io.Writer) error { return checks.WriteRequirements(w, o.report) }))
	}
	_ = checks.WriteText(p.err, o.report, p.color)
}

// writeReports sends to standard output what a function writes.
func (p *reporter) writeReports(write func(io.Writer) error) error {
	var text bytes.Buffer
	err := write(&text)
	if err != nil {
		return err
	}
	return p.files.Write(files.Content{To: p.reportsTo, Data: files.Bytes(text.Bytes())})
}

func (p *reporter) count(o outcome) {
	if p.done == 0 {
		p.unusedSpec = o.unusedSpec
	}
	p.unusedSpec = slices.DeleteFunc(p.unusedSpec, func(id uint32) bool { return !slices.Contains(o.unusedSpec, id) })
	p.done++
	p.byStatus[o.status]++
	p.status = max(p.status, o.status)
	isWarning := func(d checks.Diagnostic) bool { return d.Severity == checks.Warning }
	if o.status == exitOK && slices.ContainsFunc(o.report.Diagnostics, isWarning) {
		p.withWarnings++
	}
}

// finish writes what had to wait for the last outcome, and returns the exit status.
func (p *reporter) finish() int {
	p.progress.stop()
	var err error
	switch p.format {
	case "json":
		err = p.writeReports(func(w io.Writer) error { return checks.WriteJSON(w, p.reports) })
	case "sarif":
		err = p.writeReports(func(w io.Writer) error { return checks.WriteSARIF(w, p.reports) })
	}
	if err != nil {
		p.status = max(p.status, p.fail(err))
	}
	p.warnOfUnusedSpec(p.unusedSpec)
	if p.total > 1 {
		p.say(p.summary())
	}
	return p.status
}

// warnOfUnusedSpec names the --spec ids that changed nothing. Vulkan ignores those, so they are no failure.
func (con console) warnOfUnusedSpec(ids []uint32) {
	for _, id := range ids {
		con.say(fmt.Sprintf("warning: no input has a specialisation constant with the id %d", id))
	}
}

func (p *reporter) summary() string {
	if p.pipeline { // It stands or falls as a whole.
		return fmt.Sprintf("the pipeline of %d files: %s", p.total, statusNames[p.status])
	}
	var parts []string
	for status, count := range p.byStatus {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, statusNames[status]))
		}
	}
	if p.withWarnings > 0 {
		parts[0] += fmt.Sprintf(" (%d with warnings)", p.withWarnings)
	}
	return fmt.Sprintf("%d files: %s", p.total, strings.Join(parts, ", "))
}
