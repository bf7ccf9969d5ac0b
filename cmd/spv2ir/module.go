// The step that every command takes with a module: read it, hand it to the library, and put the answer in a report.

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/terminal"
	"github.com/spv2ir/spv2ir/frontend"
)

// maxModuleBytes is the library's limit. Knowing it here spares reading a larger file.
const maxModuleBytes = 1 << 30

// worker holds the memory that one core uses for module after module.
type worker struct {
	workspace frontend.Workspace
	module    bytes.Buffer
}

// outcome is what became of one module.
type outcome struct {
	report     checks.Report
	status     int
	unwritten  []files.Content // outputs that wait for those of earlier modules
	unusedSpec []uint32        // the --spec ids that the module does not have
}

// process checks a module, and lowers it unless checkOnly is set. The result is never nil.
func (w *worker) process(
	ctx context.Context, set *files.Set, j job, options frontend.Options, checkOnly bool,
) (result *frontend.Result, err error) {
	options.Entry = cmp.Or(j.entry, options.Entry)
	module := j.module
	if module == nil {
		module, err = set.Read(j.input, maxModuleBytes, &w.module)
	}
	switch {
	case err != nil:
		return &frontend.Result{}, err
	case checkOnly:
		return w.workspace.Check(ctx, module, options)
	}
	return w.workspace.Translate(ctx, module, options)
}

// orStandardInput returns the inputs that were named, or else standard input if something comes from there.
func (c cli) orStandardInput(named []string) ([]string, error) {
	switch {
	case len(named) > 0:
		return named, nil
	case terminal.Is(c.in) || !c.files.HasStandardInput():
		return nil, errors.New("no input; name a file, or pipe a module to standard input")
	}
	return []string{files.Standard}, nil
}

// shownName returns what reports call an input.
func shownName(input string) string {
	if input == files.Standard {
		return "<stdin>"
	}
	return input
}

func newOutcome(input string, result *frontend.Result, err error) outcome {
	o := outcome{report: checks.Report{
		Input:        shownName(input),
		Diagnostics:  result.Diagnostics,
		Omitted:      result.Omitted,
		Requirements: result.Requirements,
	}}
	o.unusedSpec = result.UnusedSpec
	o.fail(err)
	return o
}

// fail records an error, if there is one. An invalid module needs no words, as its diagnostics have them.
func (o *outcome) fail(err error) {
	if err == nil {
		return
	}
	o.status = statusOf(err)
	if o.status != exitInvalid {
		o.report.Failure = err.Error()
	}
}
