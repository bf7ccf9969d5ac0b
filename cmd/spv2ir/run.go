// "spv2ir run", which executes a shader. It reads the flags (run_flags.go), loads the data (run_data.go) and claims
// the outputs (run_results.go) first, so that a slip costs no time. Then it lowers, executes and writes the results.

package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
)

// runRequest is what "spv2ir run" was asked to do.
type runRequest struct {
	cli
	options frontend.Options
	passes  passChoice
	buffers []bufferArg
	push    string // a DATA argument
	results []result
	job     runner.Job
}

func runCommand(ctx context.Context, args []string, c cli) int {
	r := runRequest{
		cli:     c,
		options: frontend.Options{Target: frontend.CPU, Reflect: true},
		job:     runner.Job{Groups: [3]uint32{1, 1, 1}},
	}
	own := r.flags()
	modules, err := parseFlags(args, own, validatorFlags(&r.options.Checks))
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return c.print(fmt.Sprintf(runHelp, usages(own)))
	case err != nil:
		return c.fail(runUsageError(err))
	case len(modules) != 1:
		return c.fail(runUsageError(errors.New("name one module to run")))
	}
	err = r.passes.apply(c, &r.options, len(modules))
	if err != nil {
		return c.fail(runUsageError(err))
	}
	err = r.prepare(modules[0])
	if err != nil {
		return c.fail(err)
	}

	lowered, status := r.lower(ctx, modules[0])
	if status != exitOK {
		return status
	}
	r.warnOfUnusedData(lowered.Reflection)
	err = r.execute(ctx, []byte(lowered.IR.String()))
	if err != nil {
		return c.fail(err)
	}
	err = r.writeResults()
	if err != nil {
		return c.fail(err)
	}
	return exitOK
}

// prepare names every input, and then claims the outputs.
func (r *runRequest) prepare(module string) error {
	err := r.files.AddInput(module)
	if err != nil {
		return err
	}
	err = r.loadData()
	if err != nil {
		return err
	}
	return r.claimResults()
}

// lower makes a module's IR, and prints its diagnostics.
func (r *runRequest) lower(ctx context.Context, module string) (lowered *frontend.Result, status int) {
	lowered, err := new(worker).process(ctx, r.files, module, r.options, false)
	o := newOutcome(module, lowered, err)
	_ = checks.WriteText(r.err, o.report, r.colored())
	r.warnOfUnusedSpec(o.unusedSpec)
	return lowered, o.status
}

func (r *runRequest) execute(ctx context.Context, ir []byte) error {
	var times runner.Times
	var err error
	r.guard.ShieldLong(ctx, func(ctx context.Context) { times, err = runner.Run(ctx, ir, &r.job) })
	switch {
	case errors.Is(err, runner.ErrUnbound):
		return runUsageError(err)
	case errors.Is(err, runner.ErrCompile):
		return fmt.Errorf("%w: %w", frontend.ErrInternal, err)
	case errors.Is(err, runner.ErrCrashed) && r.options.Unchecked:
		return fmt.Errorf("%w; without --unchecked, an access out of bounds would be named", err)
	case err == nil && r.job.Repeat > 0:
		_, _ = fmt.Fprintf(r.err, "compile time: %.3f ms\nmedian dispatch time: %.3f ms\n",
			times.Compile.Seconds()*1e3, times.Dispatch.Seconds()*1e3)
	}
	return err
}
