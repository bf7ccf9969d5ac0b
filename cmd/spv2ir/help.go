// What the command says of itself: --help, and the manual page and completions that --generate makes of the same parts.

package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/describe"
	"github.com/spv2ir/spv2ir/frontend"
)

const mainDetails = `An input is a .spv binary, SPIR-V assembly, a hex stream, a C array, a folder, or - for standard input.
With none, a module is read from standard input, unless that is a terminal.

Examples:
  spv2ir shader.spv                                        print the IR
  spv2ir shaders/ -o ir/                                   lower a folder, on all cores
  spv2ir --check --strict --target-env vulkan1.3 *.spv     check as spirv-val would
  spv2ir --check --device phone.json shader.spv            will it load on that device?
  spv2ir --check --strict --pipeline vert.spv frag.spv     do these stages fit together?
  spv2ir --entry main:frag --spec 0=64 shader.spv | opt -O2 -S
`

const mainStatuses = `Exit status: 0 done, perhaps with warnings; 1 invalid module; 2 wrong usage, or a file that could
not be read or written; 3 valid, but not supported; 4 a bug in spv2ir. A batch gives its highest.
`

const mainHelp = `spv2ir checks SPIR-V and lowers it to LLVM IR.

Usage:
  spv2ir [flags] [INPUT ...]      check and lower modules
  spv2ir run [flags] FILE [FILE]  execute a shader, a kernel or a draw (see spv2ir run --help)
  spv2ir rules                    list the rules
  spv2ir explain RULE|VUID        describe one

` + mainDetails + `
Flags:
%s
Flags shared with spirv-val:
%s
` + mainStatuses

const runIntroduction = `spv2ir run executes a compute shader or an OpenCL kernel, or draws with a vertex and a fragment shader.
It needs clang 19 or later, and 22 for an NVIDIA GPU.
`

const runDetails = `Examples:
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
`

const runStatuses = `Exit status: 0 done; 1 invalid module, or the shader went out of bounds, crashed or timed out;
2 wrong usage, a missing buffer, file, clang or GPU; 3 valid, but not supported; 4 a bug in spv2ir.
`

const runHelp = runIntroduction + `
Usage:
  spv2ir run [flags] FILE [FILE]

` + runDetails + `
Flags:
%s
The flags that spv2ir shares with spirv-val work here too (see spv2ir --help).

` + runStatuses

const environment = `  NO_COLOR         if set, diagnostics have no colour
  XDG_CACHE_HOME   where spv2ir run keeps what it has compiled
  CUDA_PATH        where spv2ir run --target nvptx looks for libdevice
`

// usages describes flags, without the suffix that pflag gives every switch.
func usages(flags *pflag.FlagSet) string {
	const suffix = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsages(), suffix, strings.Repeat(" ", len(suffix)))
}

// generate prints the manual page, or a shell's completions.
func (con console) generate(kind string) int {
	switch kind {
	case "man":
		return con.print(program().Man())
	case "bash":
		return con.print(program().Bash())
	case "zsh":
		return con.print(program().Zsh())
	case "fish":
		return con.print(program().Fish())
	}
	return con.fail(usageError(fmt.Errorf("cannot generate %q; want man, bash, zsh or fish", kind)))
}

func program() *describe.Program {
	var ruleIDs []string
	for _, r := range checks.Rules() {
		ruleIDs = append(ruleIDs, r.ID)
	}
	shared := validatorFlags(new(checks.Options))
	mainFlags := describe.Flags(flagChoices(ruleIDs, frontend.Targets()...), new(request).flags(), shared)
	runFlags := describe.Flags(flagChoices(ruleIDs, frontend.CPU, frontend.NVPTX), new(runRequest).flags(), shared)
	modules := describe.Values{Files: true}
	return &describe.Program{
		Version: versionText(),
		Command: describe.Command{
			Name: "spv2ir", Summary: "check SPIR-V and lower it to LLVM IR", Arguments: "[flags] [INPUT ...]",
			Details: mainDetails + "\n" + mainStatuses, Flags: mainFlags, Takes: modules,
		},
		Subcommands: []describe.Command{
			{
				Name: "run", Summary: "execute a shader, a kernel or a draw", Arguments: "[flags] FILE [FILE]",
				Details: runIntroduction + "\n" + runDetails + "\n" + runStatuses, Flags: runFlags, Takes: modules,
			},
			{Name: "rules", Summary: "list the rules", Details: "Lists each rule's id, severity and summary."},
			{
				Name: "explain", Summary: "describe a rule", Arguments: "RULE|VUID", Takes: describe.Values{Words: ruleIDs},
				Details: "Describes a rule, or says why one of Vulkan's valid-usage statements has none.",
			},
		},
		Sections: []describe.Section{
			{Title: "environment", Text: environment},
			{Title: "see also", Text: "The docs folder of the release has the whole manual."},
		},
	}
}

// flagChoices lists the values of each flag that takes only some, for a command that has these targets.
func flagChoices(ruleIDs []string, targets ...frontend.Target) map[string][]string {
	choices := map[string][]string{
		"target-env":  checks.Environments(),
		"severity":    ruleIDs,
		"format":      {"text", "json", "sarif"},
		"generate":    {"man", "bash", "zsh", "fish"},
		"print-after": {allPasses},
	}
	for _, target := range targets {
		choices["target"] = append(choices["target"], string(target))
		choices["cpu"] = append(choices["cpu"], target.CPUs()...)
		choices["print-after"] = append(choices["print-after"], target.PassNames()...)
	}
	return choices
}
