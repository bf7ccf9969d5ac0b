// "spv2ir run", which executes shaders. It reads the flags (run_flags.go), loads the data (run_data.go, run_images.go),
// chooses the entry points (run_stages.go) and claims the outputs (run_results.go) first, so that a slip costs no time.
// Then it lowers, executes and writes the results.

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
)

// runRequest is what "spv2ir run" was asked to do.
type runRequest struct {
	cli
	options frontend.Options
	passes  passChoice
	size    rangeChoice
	draw    drawChoice
	entries []string
	buffers []bufferArg
	images  []*imageArg
	push    string // a DATA argument
	results []result
	job     runner.Job
}

func runCommand(ctx context.Context, args []string, c cli) int {
	r := runRequest{cli: c, options: frontend.Options{Reflect: true}}
	own := r.flags()
	modules, err := parseFlags(args, own, validatorFlags(&r.options.Checks))
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return c.print(fmt.Sprintf(runHelp, usages(own)))
	case err != nil:
		return c.fail(runUsageError(err))
	}
	err = cmp.Or(r.chooseTarget(own), r.size.validate(), r.passes.apply(c, &r.options, 1))
	if err != nil {
		return c.fail(runUsageError(err))
	}
	modules, err = c.orStandardInput(modules)
	if err != nil {
		return c.fail(runUsageError(err))
	}
	err = r.run(ctx, own, modules)
	status, isReported := errors.AsType[reported](err)
	switch {
	case isReported:
		return int(status)
	case errors.Is(err, runner.ErrUnbound):
		return c.fail(runUsageError(err))
	case err != nil:
		return c.fail(err)
	}
	return exitOK
}

func (r *runRequest) run(ctx context.Context, flags *pflag.FlagSet, modules []string) error {
	stages, err := r.prepare(ctx, flags, modules)
	if err != nil {
		return err
	}
	shaders, prints, err := r.lower(ctx, stages)
	if err != nil {
		return err
	}
	err = r.size.apply(shaders[0].EntryPoint, &r.job)
	if err != nil {
		return runUsageError(err)
	}
	r.warnOfUnusedData(usedBy(stages))
	r.warnOfWrongTypes(shaders[0].Parameters)
	printed, err := r.claimPrinted(prints)
	if err != nil {
		return err
	}
	err = cmp.Or(r.execute(ctx, shaders), r.writePrinted(printed))
	if err != nil {
		return err
	}
	return r.writeResults()
}

// chooseTarget refuses a target that cannot be run, and names the flags that mean nothing on the chosen one.
func (r *runRequest) chooseTarget(flags *pflag.FlagSet) error {
	target := r.options.Target
	if target != frontend.CPU && target != frontend.NVPTX {
		return fmt.Errorf("cannot run on the target %q; want cpu or nvptx", target)
	}
	for _, name := range []string{"cpu", "libdevice"} {
		if target == frontend.CPU && flags.Changed(name) {
			r.warn("--%s has no effect without --target nvptx", name)
		}
	}
	return nil
}

// prepare reads every input, and then claims the outputs.
func (r *runRequest) prepare(ctx context.Context, flags *pflag.FlagSet, modules []string) ([]stage, error) {
	for _, module := range modules {
		err := r.files.AddInput(module)
		if err != nil {
			return nil, err
		}
	}
	err := cmp.Or(r.options.Validate(), r.loadData(), r.loadImages())
	if err != nil {
		return nil, err
	}
	stages, err := r.chooseStages(ctx, modules)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(r.prepareDraw(flags, stages[0].Stage), r.bindImages(usedBy(stages).Bindings))
	if err != nil {
		return nil, err
	}
	return stages, r.claimResults()
}

func (r *runRequest) execute(ctx context.Context, shaders []runner.Shader) error {
	progress := r.newProgressLine()
	if progress != nil {
		r.job.Progress = func(done float64) { progress.set("running: %.0f%%", 100*done) }
		r.job.Progress(0) // The first thousandth may take long.
	}
	var times runner.Times
	var err error
	r.guard.ShieldLong(ctx, func(ctx context.Context) {
		times, err = runner.Run(ctx, shaders, &r.job)
		progress.stop()
	})
	switch {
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
