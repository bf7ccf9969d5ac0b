// Doing a batch on all cores. Each outcome waits until the reporter reaches it, so what the user sees never depends
// on the number of cores.

package main

import (
	"bytes"
	"context"
	"runtime"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/cores"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// lookahead bounds the outcomes that wait for an earlier, slower one.
const lookahead = 256

// runBatch does the jobs, reports on them, and returns the exit status.
func (r *request) runBatch(ctx context.Context, jobs []job) int {
	tuneHeap(jobs)
	reporter := newReporter(r, len(jobs))
	r.doInParallel(ctx, jobs, reporter.add)
	return reporter.finish()
}

func (r *request) doInParallel(ctx context.Context, jobs []job, report func(outcome)) {
	allCores := runtime.GOMAXPROCS(0)
	workers := make([]worker, min(allCores, len(jobs)))
	r.options.Cores = allCores / len(workers) // A module gets more than one only if the batch leaves some idle.
	defer spareProcessor(len(workers))()
	outcomes := make([]outcome, min(lookahead, len(jobs)))
	cores.Job{
		Workers: len(workers), Parts: len(jobs), Window: len(outcomes),
		Do: func(worker, i int) { outcomes[i%len(outcomes)] = r.do(ctx, jobs[i], &workers[worker]) },
		Deliver: func(i int) bool {
			waiting := &outcomes[i%len(outcomes)]
			report(*waiting)
			*waiting = outcome{}
			return true
		},
	}.Run()
}

// spareProcessor keeps one of the runtime's processors idle, and returns what undoes that. With none idle, the runtime
// takes away that of each worker which is in a system call, and wakes a thread to find that it has nothing to run.
func spareProcessor(workers int) (undo func()) {
	if workers == 1 {
		return func() {}
	}
	before := runtime.GOMAXPROCS(workers + 1)
	return func() { runtime.GOMAXPROCS(before) }
}

func (r *request) do(ctx context.Context, j job, w *worker) outcome {
	if j.err != nil {
		return newOutcome(j.input, &frontend.Result{}, j.err)
	}
	result, err := w.process(ctx, r.files, j, r.options, r.checkOnly)
	o := newOutcome(j.input, result, err)
	if err != nil {
		return o
	}
	contents, err := j.contents(result)
	switch {
	case err != nil:
		o.fail(err)
	case j.ownsOutputs:
		o.fail(r.files.Write(contents...))
		w.workspace.Recycle(result)
	default:
		o.unwritten = contents
	}
	return o
}

// contents pairs the job's outputs with what the library made.
func (j job) contents(result *frontend.Result) ([]files.Content, error) {
	var contents []files.Content
	if j.ir != nil {
		contents = append(contents, files.Content{To: j.ir, Data: result.IR})
	}
	if j.reflection == nil {
		return contents, nil
	}
	var text bytes.Buffer
	err := inert.WriteJSON(&text, result.Reflection)
	return append(contents, files.Content{To: j.reflection, Data: files.Bytes(text.Bytes())}), err
}
