// The command line of "spv2ir run". Reading it touches no file.

package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

const runHelp = `spv2ir run executes a compute shader on the CPU. It needs clang 19 or later.

Usage:
  spv2ir run [flags] FILE

Examples:
  spv2ir run scale.spv --groups 2 --buffer 0:0=f32:1,2,3,4,5,6,7,8 --push f32:10 --print 0:0=f32
  spv2ir run blur.spv --groups 64,64,1 --buffer 0:0=in.bin --buffer 0:1=zero:4096 --save 0:1=out.bin

BIND is SET:BINDING, or SET:BINDING:ELEMENT in an array of buffers.
DATA is a file, - for standard input, or values such as u32:2,f32:0.5,1,zero:64, where zero:N is N bytes.
TYPE is i8, i16, i32, i64, u8, u16, u32, u64, f16, f32 or f64.

Flags:
%s
The flags that spv2ir shares with spirv-val work here too (see spv2ir --help).

Exit status: 0 done; 1 invalid module, or the shader went out of bounds, crashed or timed out;
2 wrong usage, a missing buffer, file or clang; 3 valid, but not supported; 4 a bug in spv2ir.
`

func runUsageError(err error) error { return fmt.Errorf("%w (see spv2ir run --help)", err) }

func (r *runRequest) flags() *pflag.FlagSet {
	flags := newFlagSet()
	flags.Func("groups", "dispatch `X,Y,Z` workgroups (default 1,1,1)",
		func(text string) error { return parseGroups(text, &r.job.Groups) })
	flags.Func("buffer", "bind a buffer: `BIND=DATA`", withBinding(r.addBuffer))
	flags.StringVar(&r.push, "push", "", "the push constants' `DATA`")
	flags.Func("save", "afterwards, write a buffer: `BIND=FILE`, or - for standard output", withBinding(r.addSave))
	flags.Func("print", "afterwards, print a buffer: `BIND=TYPE`", withBinding(r.addPrint))
	cpuFlags(flags, &r.options)
	r.passes.addFlags(flags, &r.options)
	flags.Func("repeat", "dispatch `N` times from the same inputs, and report the times",
		func(text string) error { return parseCount(text, 1, &r.job.Repeat) })
	flags.Func("timeout", "stop after this `TIME`, as in 10 (seconds), 500ms or 2m",
		func(text string) error { return parseTime(text, &r.job.Timeout) })
	flags.StringVar(&r.job.Clang, "clang", "", "the compiler's `PATH` (default clang, or clang-N, on PATH)")
	moduleFlags(flags, &r.options)
	return flags
}

func (r *runRequest) addBuffer(binding runner.Binding, source string) error {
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

// withBinding makes the parser of a flag whose value is SET:BINDING[:ELEMENT]=VALUE.
func withBinding(take func(binding runner.Binding, value string) error) func(string) error {
	return func(text string) error {
		name, value, _ := strings.Cut(text, "=")
		var numbers [3]uint32
		if parseNumbers(name, ":", &numbers) < 2 || value == "" {
			return errors.New("want SET:BINDING=VALUE or SET:BINDING:ELEMENT=VALUE")
		}
		return take(runner.Binding{Set: numbers[0], Number: numbers[1], Element: numbers[2]}, value)
	}
}

// parseGroups reads X, or X,Y, or X,Y,Z. What is left out is 1.
func parseGroups(text string, groups *[3]uint32) error {
	*groups = [3]uint32{1, 1, 1}
	if parseNumbers(text, ",", groups) == 0 {
		return errors.New("want X,Y,Z, such as 16,1,1")
	}
	return nil
}

// parseNumbers reads up to three numbers, and returns how many there were. It returns 0 for any other text.
func parseNumbers(text, separator string, numbers *[3]uint32) int {
	fields := strings.Split(text, separator)
	if len(fields) > len(numbers) {
		return 0
	}
	for i, field := range fields {
		number, err := strconv.ParseUint(strings.TrimSpace(field), 10, 32)
		if err != nil {
			return 0
		}
		numbers[i] = uint32(number)
	}
	return len(fields)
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
