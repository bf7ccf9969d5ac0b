package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
)

const runHelp = `spv2ir run executes a compute shader on the CPU. It needs clang 19 or later.

Usage:
  spv2ir run [flags] FILE

Examples:
  spv2ir run scale.spv --groups 2 --buffer 0:0=f32:1,2,3,4,5,6,7,8 --push f32:10 --print 0:0=f32
  spv2ir run blur.spv --groups 64,64,1 --buffer 0:0=in.bin --buffer 0:1=zero:4096 --save 0:1=out.bin

BIND is SET:BINDING, or SET:BINDING:ELEMENT in an array of buffers.
DATA is a file, or values such as u32:2,f32:0.5,1,zero:64, where zero:N is N bytes.
TYPE is i8, i16, i32, i64, u8, u16, u32, u64, f16, f32 or f64.

Flags:
%s
The flags that spv2ir shares with spirv-val work here too (see spv2ir --help).

Exit status: 0 done; 1 invalid module, or the shader went out of bounds, crashed or timed out;
2 wrong usage, a missing buffer, file or clang; 3 valid, but not supported; 4 a bug in spv2ir.
`

// A result is a buffer to save to a file, or else to print.
type result struct {
	binding runner.Binding
	path    string
	scalar  runner.Scalar
}

type runRequest struct {
	options frontend.Options
	job     runner.Job
	results []result
}

// cpuFlags are the flags of every command that can lower for the CPU.
func cpuFlags(flags *pflag.FlagSet, o *frontend.Options) {
	flags.IntVar(&o.SubgroupSize, "subgroup-size", 0, "cpu target: `N` invocations in a subgroup, a power of two up to 128 (default 8)")
	flags.BoolVar(&o.Unchecked, "unchecked", false, "cpu target: leave out the bounds checks")
}

func (r *runRequest) flags() *pflag.FlagSet {
	flags := newFlagSet()
	flags.Func("groups", "dispatch `X,Y,Z` workgroups (default 1,1,1)", func(text string) (err error) {
		r.job.Groups, err = runner.ParseGroups(text)
		return err
	})
	bound := func(name, help string, take func(runner.Binding, string) error) {
		flags.Func(name, help, func(text string) error {
			binding, value, err := runner.ParseBinding(text)
			if err != nil {
				return err
			}
			return take(binding, value)
		})
	}
	bound("buffer", "bind a buffer: `BIND=DATA`", func(binding runner.Binding, source string) error {
		data, err := runner.Contents(source)
		r.job.Buffers = append(r.job.Buffers, runner.Buffer{Binding: binding, Data: data})
		return err
	})
	flags.Func("push", "the push constants' `DATA`", func(source string) (err error) {
		r.job.Push, err = runner.Contents(source)
		return err
	})
	bound("save", "afterwards, write a buffer: `BIND=FILE`", func(binding runner.Binding, path string) error {
		r.results = append(r.results, result{binding: binding, path: path})
		return nil
	})
	bound("print", "afterwards, print a buffer: `BIND=TYPE`", func(binding runner.Binding, name string) error {
		scalar, err := runner.ParseScalar(name)
		r.results = append(r.results, result{binding: binding, scalar: scalar})
		return err
	})
	cpuFlags(flags, &r.options)
	flags.Func("repeat", "dispatch `N` times from the same inputs, and report the times", func(text string) error {
		var n uint32
		err := parsePositive(text, &n)
		r.job.Repeat = int(n)
		return err
	})
	flags.Func("timeout", "stop after this `TIME`, as in 10 (seconds), 500ms or 2m", func(text string) (err error) {
		if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
			text += "s"
		}
		if r.job.Timeout, err = time.ParseDuration(text); err != nil || r.job.Timeout < 0 {
			return errors.New("want a time such as 10, 500ms or 2m")
		}
		return nil
	})
	flags.StringVar(&r.job.Clang, "clang", "", "the compiler's `PATH` (default clang, or clang-N, on PATH)")
	moduleFlags(flags, &r.options)
	return flags
}

func runCommand(ctx context.Context, args []string, con console) int {
	r := runRequest{options: frontend.Options{Target: frontend.CPU}, job: runner.Job{Groups: [3]uint32{1, 1, 1}}}
	own, all := r.flags(), newFlagSet()
	all.AddFlagSet(own)
	all.AddFlagSet(validatorFlags(&r.options.Checks))
	switch err := all.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		return con.print(fmt.Sprintf(runHelp, usages(own)))
	case err != nil:
		return con.fail(runUsageError(err))
	case all.NArg() != 1:
		return con.fail(runUsageError(errors.New("name one module to run")))
	}
	for _, wanted := range r.results {
		if r.buffer(wanted.binding) == nil {
			return con.fail(runUsageError(fmt.Errorf("%v cannot be saved or printed, as no --buffer binds it", wanted.binding)))
		}
	}
	lowered := (&request{options: r.options}).do(ctx, job{input: all.Arg(0)}, con, new(worker))
	if _ = checks.WriteText(con.err, lowered.report, con.colored()); lowered.status != exitOK {
		return lowered.status
	}
	if status := r.execute(ctx, lowered.result.IR.String(), con); status != exitOK {
		return status
	}
	return r.deliver(con)
}

func runUsageError(err error) error { return fmt.Errorf("%w (see spv2ir run --help)", err) }

func (r *runRequest) buffer(binding runner.Binding) *runner.Buffer {
	if i := slices.IndexFunc(r.job.Buffers, func(b runner.Buffer) bool { return b.Binding == binding }); i >= 0 {
		return &r.job.Buffers[i]
	}
	return nil
}

func (r *runRequest) execute(ctx context.Context, ir string, con console) int {
	// A signal must wait until the runner has cleaned up.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	times, err := runner.Run(ctx, []byte(ir), &r.job)
	switch {
	case errors.Is(err, runner.ErrUnbound):
		return con.fail(runUsageError(err))
	case errors.Is(err, runner.ErrTooLarge):
		return con.fail(fmt.Errorf("%w: %w", frontend.ErrUnsupported, err))
	case errors.Is(err, runner.ErrCompile):
		return con.fail(fmt.Errorf("%w: %w", frontend.ErrInternal, err))
	case errors.Is(err, runner.ErrCrashed) && r.options.Unchecked:
		con.fail(fmt.Errorf("%w; without --unchecked, an access out of bounds would be named", err))
		return exitInvalid
	case errors.Is(err, runner.ErrStopped), errors.Is(err, runner.ErrCrashed):
		con.fail(err)
		return exitInvalid
	case err != nil:
		return con.fail(err)
	case r.job.Repeat > 0:
		_, _ = fmt.Fprintf(con.err, "compile time: %.3f ms\nmedian dispatch time: %.3f ms\n", times.Compile.Seconds()*1e3, times.Dispatch.Seconds()*1e3)
	}
	return exitOK
}

func (r *runRequest) deliver(con console) int {
	var printed []byte
	for _, wanted := range r.results {
		data := r.buffer(wanted.binding).Data
		if wanted.path == "" {
			printed = append(append(printed, wanted.scalar.Format(data)...), '\n')
		} else if err := writeWhole(wanted.path, fixed(data)); err != nil {
			return con.fail(err)
		}
	}
	return con.print(string(printed))
}
