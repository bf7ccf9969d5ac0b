// "spv2ir run", which executes a shader. It reads the flags (run_flags.go), loads the data (run_data.go) and claims
// the outputs (run_results.go) first, so that a slip costs no time. Then it lowers, executes and writes the results.

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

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
	size    rangeChoice
	buffers []bufferArg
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
	case len(modules) != 1:
		return c.fail(runUsageError(errors.New("name one module to run")))
	}
	err = cmp.Or(r.chooseTarget(own), r.size.validate(), r.passes.apply(c, &r.options, len(modules)))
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
	err = r.execute(ctx, lowered)
	if err != nil {
		return c.fail(err)
	}
	err = r.writeResults()
	if err != nil {
		return c.fail(err)
	}
	return exitOK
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
	r.options.WorkgroupSize = r.size.groupSize()
	lowered, err := new(worker).process(ctx, r.files, module, r.options, false)
	o := newOutcome(module, lowered, err)
	_ = checks.WriteText(r.err, o.report, r.colored())
	r.warnOfUnusedSpec(o.unusedSpec)
	return lowered, o.status
}

// onlyEntryPoint returns the one that the target has taken. One for a GPU takes all that it can.
func onlyEntryPoint(uses *frontend.Reflection) (*frontend.EntryPoint, error) {
	var names []string
	var found *frontend.EntryPoint
	for i, entry := range uses.EntryPoints {
		if entry.Symbol != "" {
			names = append(names, strconv.Quote(entry.Name))
			found = &uses.EntryPoints[i]
		}
	}
	if len(names) != 1 {
		return nil, fmt.Errorf("a run takes one entry point; with --entry, choose from %s", strings.Join(names, ", "))
	}
	return found, nil
}

func (r *runRequest) execute(ctx context.Context, lowered *frontend.Result) error {
	entry, err := onlyEntryPoint(lowered.Reflection)
	if err != nil {
		return runUsageError(err)
	}
	err = r.size.apply(entry, &r.job)
	if err != nil {
		return runUsageError(err)
	}
	r.warnOfUnusedData(lowered.Reflection)
	printed, err := r.claimPrinted(lowered.IR)
	if err != nil {
		return err
	}
	shader := runner.Shader{IR: []byte(lowered.IR.String()), EntryPoint: entry}
	var times runner.Times
	r.guard.ShieldLong(ctx, func(ctx context.Context) { times, err = runner.Run(ctx, shader, &r.job) })
	err = cmp.Or(err, r.writePrinted(printed))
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
