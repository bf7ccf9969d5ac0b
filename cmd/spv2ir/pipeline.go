// --pipeline: the inputs are the stages of one pipeline. Nothing is lowered or written until that has passed.

package main

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// runPipeline checks the jobs' modules together, lowers them if that is asked for, and returns the exit status.
func (r *request) runPipeline(ctx context.Context, jobs []job) int {
	tuneHeap(jobs)
	layoutTo := jobs[0].reflection
	jobs[0].reflection = nil
	outcomes, layout := r.checkPipeline(ctx, jobs)
	passed := !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.status != exitOK })

	reporter := newReporter(r, len(jobs))
	report := func(o outcome) {
		if reporter.done == len(jobs)-1 && reporter.status == exitOK && o.status == exitOK && layout != nil {
			o.fail(addLayout(&o, layoutTo, layout))
		}
		reporter.add(o)
	}
	if r.checkOnly || !passed {
		for _, o := range outcomes {
			report(o)
		}
		return reporter.finish()
	}
	r.options.Reflect = false
	r.doInParallel(ctx, jobs, func(lowered outcome) {
		// The check's report has the module's own diagnostics too.
		checked := outcomes[reporter.done].report
		lowered.report.Diagnostics, lowered.report.Omitted = checked.Diagnostics, checked.Omitted
		report(lowered)
	})
	return reporter.finish()
}

// addLayout has the layout written with the last module, so that it is there only if all went well.
func addLayout(last *outcome, to *files.Output, layout *frontend.PipelineLayout) error {
	var text bytes.Buffer
	err := inert.WriteJSON(&text, layout)
	last.unwritten = append(last.unwritten, files.Content{To: to, Data: files.Bytes(text.Bytes())})
	return err
}

// checkPipeline returns an outcome for each job. It leaves in the jobs what lowering needs, as an input such as a pipe
// can be read only once.
func (r *request) checkPipeline(ctx context.Context, jobs []job) ([]outcome, *frontend.PipelineLayout) {
	pipeline := frontend.Pipeline{Entries: r.entries}
	outcomes := make([]outcome, len(jobs))
	for i := range jobs {
		j := &jobs[i]
		if j.err == nil {
			j.module, j.err = r.files.Read(j.input, maxModuleBytes, new(bytes.Buffer))
		}
		outcomes[i] = newOutcome(j.input, &frontend.Result{}, j.err)
		if j.err == nil {
			pipeline.Inputs = append(pipeline.Inputs, frontend.Input{Name: shownName(j.input), Module: j.module})
		}
	}
	if len(pipeline.Inputs) < len(jobs) {
		return outcomes, nil
	}

	result, err := frontend.CheckPipeline(ctx, pipeline, r.options)
	explained := errors.Is(err, frontend.ErrInvalid)
	for i, own := range result.Modules {
		outcomes[i] = newOutcome(jobs[i].input, &own.Result, own.Err)
		jobs[i].entry = own.Entry
		explained = explained || own.Err != nil && errors.Is(err, own.Err) && outcomes[i].status != exitInvalid
	}
	distribute(result, outcomes)
	if !explained { // It is about no one module, and the first report is as good a place as any.
		outcomes[0].fail(err)
	}
	return outcomes, result.Layout
}

// distribute adds each diagnostic about the pipeline to the report of the module that it points to first.
func distribute(result *frontend.PipelineResult, outcomes []outcome) {
	byInput := map[string]*outcome{}
	for i := range outcomes {
		byInput[outcomes[i].report.Input] = &outcomes[i]
	}
	last := &outcomes[0]
	for _, d := range result.Diagnostics {
		last = byInput[d.Location.Input]
		last.report.Diagnostics = append(last.report.Diagnostics, d)
		if d.Severity == checks.Error {
			last.status = max(last.status, exitInvalid)
		}
	}
	last.report.Omitted += result.Omitted
}
