// Doing a batch on all cores. Workers take jobs in order but finish them in any order, so each outcome waits in a
// slot until the reporter reaches it. What the user sees never depends on the number of cores.

package main

import (
	"bytes"
	"context"
	"runtime"
	"sync/atomic"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// lookahead bounds the outcomes that wait for an earlier, slower one.
const lookahead = 256

// runBatch does the jobs, reports on them, and returns the exit status.
func (r *request) runBatch(ctx context.Context, jobs []job) int {
	tuneHeap(jobs)
	reporter := newReporter(r, len(jobs))
	if len(jobs) == 1 {
		reporter.add(r.do(ctx, jobs[0], new(worker)))
	} else {
		r.doInParallel(ctx, jobs, reporter.add)
	}
	return reporter.finish()
}

func (r *request) doInParallel(ctx context.Context, jobs []job, report func(outcome)) {
	// Job i reports through slot i % lookahead. A ticket is needed to start one, so no two share a slot.
	var slots [lookahead]chan outcome
	tickets := make(chan struct{}, lookahead)
	for i := range slots {
		slots[i] = make(chan outcome, 1)
		tickets <- struct{}{}
	}
	defer close(tickets)

	var taken atomic.Int64
	work := func() {
		var w worker
		for range tickets {
			i := int(taken.Add(1)) - 1
			if i >= len(jobs) {
				return
			}
			slots[i%lookahead] <- r.do(ctx, jobs[i], &w)
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		go work()
	}
	for i := range jobs {
		report(<-slots[i%lookahead])
		tickets <- struct{}{}
	}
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
