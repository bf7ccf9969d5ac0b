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

const runHelp = `spv2ir run executes a compute shader or an OpenCL kernel, or draws with a vertex and a fragment shader.
It needs clang 19 or later, and 22 for an NVIDIA GPU.

Usage:
  spv2ir run [flags] FILE [FILE]

Examples:
  spv2ir run scale.spv --groups 2 --buffer 0:0=f32:1,2,3,4,5,6,7,8 --push f32:10 --print 0:0=f32
  spv2ir run blur.spv --groups 8,8 --image 0:0=in.png --sampler 0:0=linear --image 0:1=rgba8:64,64 --save 0:1=out.png
  spv2ir run saxpy.spv --global 4 --arg 0=f32:1,2,3,4 --arg 1=zero:16 --arg 2=f32:2 --print 1=f32
  spv2ir run sky.frag.spv --size 640x360 --save color0=out.png
  spv2ir run a.vert.spv a.frag.spv --vertex 0=rgb32f:points.bin --draw 36 --depth --save color0=out.png

BIND is SET:BINDING, or SET:BINDING:ELEMENT in an array. A buffer that only an address reaches has a name
instead, and a kernel's argument has its number. The targets of a draw are color0, color1 and so on, and depth.
DATA is a file, - for standard input, or values such as u32:2,f32:0.5,1,zero:64,addr:BIND+16.
There zero:N is N bytes, and addr:BIND is the address of a buffer.
TYPE is i8, i16, i32, i64, u8, u16, u32, u64, f16, f32 or f64. FORMAT is GLSL's, as in rgba8, rg16f or r32ui.

Flags:
%s
The flags that spv2ir shares with spirv-val work here too (see spv2ir --help).

Exit status: 0 done; 1 invalid module, or the shader went out of bounds, crashed or timed out;
2 wrong usage, a missing buffer, file, clang or GPU; 3 valid, but not supported; 4 a bug in spv2ir.
`

func runUsageError(err error) error { return fmt.Errorf("%w (see spv2ir run --help)", err) }

func (r *runRequest) flags() *pflag.FlagSet {
	flags := newFlagSet()
	r.size.addFlags(flags)
	flags.Func("buffer", "bind a buffer: `BIND=DATA`", withBinding(r.addBuffer))
	flags.Func("arg", "pass a kernel's argument: `N=DATA`, or N=local:BYTES", withBinding(r.addArgument))
	flags.StringVar(&r.push, "push", "", "the push constants' `DATA`")
	r.addImageFlags(flags)
	r.draw.addFlags(flags)
	flags.Func("save", "afterwards, write a buffer or an image: `BIND=FILE`, or - for standard output", withBinding(r.addSave))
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
	flags.StringVar(&r.job.Libdevice, "libdevice", "", "the `PATH` of NVIDIA's math library (default in the CUDA toolkit)")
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
