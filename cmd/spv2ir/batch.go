package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// lookahead bounds the outcomes that wait for an earlier, slower one.
const lookahead = 256

// outcome is what became of one job.
type outcome struct {
	report checks.Report
	result *frontend.Result // with its IR only if that is still to be printed
	status int
}

// worker holds the memory that one core uses for job after job.
type worker struct {
	frontend.Workspace
	input bytes.Buffer
}

// runBatch does the jobs on all cores, and reports on them in order.
func (r *request) runBatch(ctx context.Context, jobs []job, con console) int {
	tuneHeap(jobs)
	out := newReporter(r, con, len(jobs))
	if len(jobs) == 1 {
		out.add(r.do(ctx, jobs[0], con, new(worker)))
		return out.finish()
	}
	// Job i reports through slot i % lookahead. A ticket is needed to start one, so no two share a slot.
	var slots [lookahead]chan outcome
	tickets := make(chan struct{}, lookahead)
	for i := range slots {
		slots[i] = make(chan outcome, 1)
		tickets <- struct{}{}
	}
	defer close(tickets)
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		go func() {
			var w worker
			for range tickets {
				i := int(next.Add(1)) - 1
				if i >= len(jobs) {
					return
				}
				slots[i%lookahead] <- r.do(ctx, jobs[i], con, &w)
			}
		}()
	}
	for i := range jobs {
		out.add(<-slots[i%lookahead])
		tickets <- struct{}{}
	}
	return out.finish()
}

func (r *request) do(ctx context.Context, j job, con console, w *worker) outcome {
	result, err := &frontend.Result{}, j.err
	var module []byte
	if err == nil {
		module, err = readInput(j.input, con.in, &w.input)
	}
	switch {
	case err != nil:
	case r.checkOnly:
		result, err = w.Check(ctx, module, r.options)
	default:
		result, err = w.Translate(ctx, module, r.options)
	}
	if err == nil && j.output != "" {
		err = r.writeIR(j.output, result)
	}
	if err == nil && r.reflect != "" {
		err = r.writeReflection(result.Reflection, con)
	}
	return newOutcome(j.input, result, err)
}

func (r *request) writeIR(path string, result *frontend.Result) error {
	module := result.IR
	result.IR = nil
	if err := writeWhole(path, module); !r.makesFolders || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %q: %w", path, cause(err))
	}
	return writeWhole(path, module)
}

func (r *request) writeReflection(reflection *frontend.Reflection, con console) error {
	if r.reflect == standardOutput {
		return inert.WriteJSON(con.out, reflection)
	}
	var text bytes.Buffer
	if err := inert.WriteJSON(&text, reflection); err != nil {
		return err
	}
	return writeWhole(r.reflect, fixed(text.Bytes()))
}

func newOutcome(input string, result *frontend.Result, err error) outcome {
	if input == standardInput {
		input = "<stdin>"
	}
	o := outcome{checks.Report{Input: input, Diagnostics: result.Diagnostics, Omitted: result.Omitted}, result, statusOf(err)}
	o.report.Requirements = result.Requirements
	if err != nil && o.status != exitInvalid {
		o.report.Failure = err.Error()
	}
	return o
}
