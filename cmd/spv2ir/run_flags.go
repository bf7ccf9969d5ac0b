// The command line of "spv2ir run". Reading it touches no file.

package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

func runUsageError(err error) error { return fmt.Errorf("%w (see spv2ir run --help)", err) }

func (r *runRequest) flags() *pflag.FlagSet {
	flags := newFlagSet()
	r.size.addFlags(flags)
	flags.Func("buffer", "bind a buffer: `BIND=DATA`", withBinding(r.addBuffer))
	flags.Func("arg", "pass a kernel's argument: `N=DATA`, or N=local:BYTES", withBinding(r.addArgument))
	flags.StringVar(&r.push, "push", "", "the push constants' `DATA`")
	r.addImageFlags(flags)
	r.draw.addFlags(flags)
	flags.Func("save", "afterwards, write a buffer or an image: `BIND=FILE`, or - for standard output",
		withBinding(r.addSave))
	flags.Func("print", "afterwards, print one: `BIND=TYPE`", withBinding(r.addPrint))
	flags.StringVar((*string)(&r.options.Target), "target", string(frontend.CPU), "run on `KIND`: cpu or nvptx")
	targetFlags(flags, &r.options)
	r.passes.addFlags(flags, &r.options)
	flags.Func("repeat", "dispatch `N` times from the same inputs, and report the times",
		func(text string) error { return parseCount(text, 1, &r.job.Repeat) })
	flags.Func("timeout", "stop after this `TIME`, as in 10 (seconds), 500ms or 2m",
		func(text string) error { return parseTime(text, &r.job.Timeout) })
	flags.StringVar(&r.job.Clang, "clang", "", "the compiler's `PATH` (default clang, or clang-N, on PATH)")
	flags.BoolVar(&r.job.NoCache, "no-cache", false, "compile everything anew, and keep nothing in the cache")
	flags.StringVar(&r.job.Libdevice, "libdevice", "",
		"the `PATH` of NVIDIA's math library (default in the CUDA toolkit)")
	flags.StringArrayVar(&r.entries, "entry", nil, "run this entry point: `NAME[:STAGE]`; a draw takes two")
	moduleFlags(flags, &r.options)
	return flags
}

func (r *runRequest) addBuffer(binding runner.Binding, source string) error {
	if binding.Kind == runner.Argument {
		return errors.New("want SET:BINDING=DATA or NAME=DATA; a kernel's argument is an --arg")
	}
	r.buffers = append(r.buffers, bufferArg{binding, source})
	return nil
}

func (r *runRequest) addArgument(binding runner.Binding, source string) error {
	if binding.Kind != runner.Argument {
		return errors.New("want N=DATA, where N counts the kernel's parameters from 0")
	}
	r.buffers = append(r.buffers, bufferArg{binding, source})
	return nil
}

func (r *runRequest) addSave(binding runner.Binding, path string) error {
	r.results = append(r.results, result{binding: binding, path: path})
	return nil
}

func (r *runRequest) addPrint(binding runner.Binding, typeName string) error {
	scalar, err := data.ParseScalar(typeName)
	r.results = append(r.results, result{binding: binding, printAs: &scalar})
	return err
}

// withBinding makes the parser of a flag whose value is BIND=VALUE.
func withBinding(take func(binding runner.Binding, value string) error) func(string) error {
	return func(text string) error {
		name, value, _ := strings.Cut(text, "=")
		if value == "" {
			return errors.New("want BIND=VALUE, where BIND is as in 0:1")
		}
		binding, err := runner.ParseBinding(name)
		if err != nil {
			return err
		}
		return take(binding, value)
	}
}

// parseTime reads a duration. A bare number is in seconds.
func parseTime(text string, duration *time.Duration) error {
	_, err := strconv.ParseFloat(text, 64)
	if err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 {
		return errors.New("want a time such as 10, 500ms or 2m")
	}
	*duration = parsed
	return nil
}
