// The main command, which checks and lowers. It reads the flags here, lists its jobs in plan.go,
// does them in batch.go, and tells of them in reporter.go.

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
	"github.com/spv2ir/spv2ir/frontend"
)

// request is what the main command was asked to do.
type request struct {
	cli
	options     frontend.Options
	device      deviceChoice
	passes      passChoice
	output      string
	reflect     string
	format      string
	entries     []string
	pipeline    bool
	checkOnly   bool
	showVersion bool
	toGenerate  string
	reportsTo   *files.Output // standard output, if the reports have anything for it
}

func translateCommand(ctx context.Context, args []string, c cli) int {
	r := request{cli: c}
	own, shared := r.flags(), validatorFlags(&r.options.Checks)
	inputs, err := parseFlags(args, own, shared)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return c.print(fmt.Sprintf(mainHelp, usages(own), usages(shared)))
	case err != nil:
		return c.fail(usageError(err))
	case r.showVersion:
		return c.print("spv2ir " + versionText() + "\n")
	case r.toGenerate != "":
		return c.generate(r.toGenerate)
	}
	r.checkOnly = r.checkOnly || r.options.Checks.Requirements
	r.options.Reflect = r.reflect != ""

	err = r.validate()
	if err != nil {
		return c.fail(usageError(err))
	}
	if len(r.entries) == 1 && !r.pipeline {
		r.options.Entry = r.entries[0]
	}
	r.warnOfIdleFlags(own)
	r.options.Checks.Device, err = r.device.load(c)
	if err != nil {
		return c.fail(err)
	}
	err = r.options.Validate()
	if err != nil {
		return c.fail(err)
	}
	inputs, err = c.orStandardInput(inputs) // This may wait, so every slip in the flags is told first.
	if err != nil {
		return c.fail(usageError(err))
	}
	jobs, err := r.plan(inputs)
	if err != nil {
		return c.fail(err)
	}
	err = r.passes.apply(c, &r.options, len(jobs))
	if err != nil {
		return c.fail(usageError(err))
	}
	if r.pipeline {
		return r.runPipeline(ctx, jobs)
	}
	return r.runBatch(ctx, jobs)
}

func (r *request) flags() *pflag.FlagSet {
	flags := newFlagSet()
	flags.StringVarP(&r.output, "output", "o", "", "write the IR to `PATH`, a folder for several inputs")
	flags.BoolVar(&r.checkOnly, "check", false, "check only")
	flags.StringArrayVar(&r.entries, "entry", nil, "keep one entry point: `NAME[:STAGE]`; with --pipeline, repeat it")
	moduleFlags(flags, &r.options)
	flags.BoolVar(&r.pipeline, "pipeline", false, "take the inputs as the stages of one pipeline, and check that too")
	r.device.addFlags(flags)
	flags.BoolVar(&r.options.Checks.Requirements, "requirements", false,
		"list what the module needs of a device, in place of the IR")
	flags.StringVar((*string)(&r.options.Target), "target", string(frontend.Portable),
		"the `KIND` of IR: portable, cpu, nvptx or amdgpu")
	targetFlags(flags, &r.options)
	r.passes.addFlags(flags, &r.options)
	flags.BoolVar(&r.options.StripDebug, "strip-debug", false, "leave debug information out of the IR")
	flags.StringVar(&r.format, "format", "text",
		"diagnostics as `FORMAT`: text on standard error; json or sarif on standard output")
	flags.StringVar(&r.reflect, "reflect", "",
		"write the module's interface as JSON to `FILE`, or - for standard output")
	flags.StringVar(&r.toGenerate, "generate", "",
		"print the manual page or completions: `KIND` is man, bash, zsh or fish")
	flags.BoolVar(&r.showVersion, "version", false, "print the version")
	return flags
}

// validate refuses a command line that asks for something that it would not get.
func (r *request) validate() error {
	requirements := r.options.Checks.Requirements
	namesOutput := r.output != "" && r.output != files.Standard
	switch {
	case !slices.Contains(frontend.Targets(), r.options.Target):
		return fmt.Errorf("the target %q is unknown; want portable, cpu, nvptx or amdgpu", r.options.Target)
	case r.format != "text" && r.format != "json" && r.format != "sarif":
		return fmt.Errorf("the format %q is unknown; want text, json or sarif", r.format)
	case requirements && namesOutput:
		return errors.New("--requirements writes to standard output, so it takes no -o")
	case requirements && r.format == "sarif":
		return errors.New("--requirements is written as text or json, not sarif")
	case requirements && r.device.files != nil:
		return errors.New("--requirements is about any device, so it takes no --device")
	case requirements && r.pipeline:
		return errors.New("--requirements is about one module at a time, so it takes no --pipeline")
	case len(r.entries) > 1 && !r.pipeline:
		return errors.New("--entry is given twice, but takes one value without --pipeline")
	case r.checkOnly && namesOutput:
		return errors.New("--check writes no IR, so it takes no -o")
	case r.device.profile != "" && r.device.files == nil:
		return errors.New("--profile needs the --device file that holds it")
	}
	return nil
}

// warnOfIdleFlags names the flags that mean nothing in this mode. They are no error, because nothing is lost,
// and a build may give the same flags to the step that checks and the step that lowers.
func (r *request) warnOfIdleFlags(flags *pflag.FlagSet) {
	warn := func(when string, names ...string) {
		for _, name := range names {
			if flags.Changed(name) {
				r.warn("--%s has no effect %s", name, when)
			}
		}
	}
	switch {
	case r.checkOnly:
		warn("when no IR is written", "target", "cpu", "subgroup-size", "unchecked", "strip-debug",
			"print-after", "verify-passes")
		if r.format == "text" && !r.options.Checks.Requirements {
			warn("when no IR is written", "output")
		}
	case r.options.Target == frontend.Portable:
		warn("on the portable target", "cpu", "subgroup-size", "unchecked")
	case r.options.Target == frontend.CPU:
		warn("without --target nvptx or amdgpu", "cpu")
	}
}
