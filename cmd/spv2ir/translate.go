package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
)

const help = `spv2ir checks SPIR-V and lowers it to LLVM IR.

Usage:
  spv2ir [flags] FILE|DIR|- ...   check and lower .spv binaries, or SPIR-V assembly
  spv2ir run [flags] FILE         execute a compute shader on the CPU (see spv2ir run --help)
  spv2ir rules                    list the rules
  spv2ir explain RULE|VUID        describe one

Examples:
  spv2ir shader.spv                                        print the IR
  spv2ir shaders/ -o ir/                                   lower a folder, on all cores
  spv2ir --check --strict --target-env vulkan1.3 *.spv     check as spirv-val would
  spv2ir --check --device phone.json shader.spv            will it load on that device?
  spv2ir --entry main:frag --spec 0=64 shader.spv | opt -O2 -S

Flags:
%s
Flags shared with spirv-val:
%s
Exit status: 0 done, perhaps with warnings; 1 invalid module; 2 wrong usage, or a file that could
not be read or written; 3 valid, but not supported; 4 a bug in spv2ir. A batch gives its highest.
`

// request is what the main command was asked to do.
type request struct {
	options      frontend.Options
	output       string
	reflect      string
	format       string
	checkOnly    bool
	makesFolders bool // the outputs mirror the inputs' folders
}

func translateCommand(ctx context.Context, args []string, con console) int {
	var r request
	own, shared := newFlagSet(), validatorFlags(&r.options.Checks)
	own.StringVarP(&r.output, "output", "o", "", "write the IR to `PATH`, a folder for several inputs")
	own.BoolVar(&r.checkOnly, "check", false, "check only")
	moduleFlags(own, &r.options)
	device := deviceFlags(own, &r.options.Checks)
	own.StringVar((*string)(&r.options.Target), "target", string(frontend.Portable), "the `KIND` of IR: portable or cpu")
	cpuFlags(own, &r.options)
	own.BoolVar(&r.options.StripDebug, "strip-debug", false, "leave debug information out of the IR")
	own.StringVar(&r.format, "format", "text", "diagnostics as `FORMAT`: text on standard error; json or sarif on standard output")
	own.StringVar(&r.reflect, "reflect", "", "write the module's interface as JSON to `FILE`, or - for standard output")
	showVersion := own.Bool("version", false, "print the version")
	all := newFlagSet()
	all.AddFlagSet(own)
	all.AddFlagSet(shared)

	switch err := all.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		return con.print(fmt.Sprintf(help, usages(own), usages(shared)))
	case err != nil:
		return con.fail(usageError(err))
	case *showVersion:
		return con.print("spv2ir " + versionText() + "\n")
	}
	if err := device.apply(&r, con); err != nil {
		return con.fail(err)
	}
	if err := r.validate(all.Args()); err != nil {
		return con.fail(usageError(err))
	}
	if err := r.options.Checks.Validate(); err != nil {
		return con.fail(err)
	}
	jobs, err := r.plan(all.Args())
	if err != nil {
		return con.fail(err)
	}
	return r.runBatch(ctx, jobs, con)
}

func (r *request) validate(inputs []string) error {
	if r.options.Reflect = r.reflect != ""; r.output == standardOutput {
		r.output = ""
	}
	switch {
	case len(inputs) == 0:
		return errors.New("no input; name a file or a folder, or - for standard input")
	case r.options.Target != frontend.Portable && r.options.Target != frontend.CPU:
		return fmt.Errorf("the target %q is unknown; want portable or cpu", r.options.Target)
	case r.format != "text" && r.format != "json" && r.format != "sarif":
		return fmt.Errorf("the format %q is unknown; want text, json or sarif", r.format)
	case r.format != "text" && r.printsIR():
		return fmt.Errorf("--format=%s goes to standard output, so it needs --check or -o", r.format)
	case r.reflect == standardOutput && (r.printsIR() || r.format != "text"):
		return errors.New("--reflect - goes to standard output, so it needs --check or -o, and --format=text")
	case r.checkOnly && r.output != "":
		return errors.New("--check writes no IR, so it takes no -o")
	}
	return nil
}

func (r *request) printsIR() bool { return !r.checkOnly && r.output == "" }
