package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func printingShader(t *testing.T, size, body string) string {
	testtool.Clang(t)
	return compileGLSL(t, `#version 450
#extension GL_EXT_debug_printf : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(`+size+`) in;
layout(binding = 0) buffer V { uint v[]; };
void main() { uint i = gl_LocalInvocationIndex;
`+body+"}\n", "-g")
}

func TestDebugPrintfConvertsItsArguments(t *testing.T) {
	cases := [][2]string{
		{`"plain"`, "plain"},
		{`"two\nlines\n"`, "two\nlines"},
		{`"100%% %d %i %u", -1, -2, -3`, "100% -1 -2 4294967293"},
		{`"[%6x] [%-6X] [%06o] [%#x] [%+d] [%.3d]", 255, 255, 8, 16, 5, 7`, "[    ff] [FF    ] [000010] [0x10] [+5] [007]"},
		{`"%f %1.2f %e %G %a", 0.5, 3.14159, 1500.0, 1e-10, 1.0`, "0.500000 3.14 1.500000e+03 1E-10 0x1p+0"},
		{`"%.17g %g", 0.1lf, float16_t(1.5)`, "0.10000000000000001 1.5"},
		{`"%lu %lx %ul %ld", 1ul << 63, 1ul << 40, 255ul, -1l << 40`, "9223372036854775808 10000000000 ff -1099511627776"},
		{`"%d %u %d", int8_t(-3), uint16_t(65535), i == 0`, "-3 65535 1"},
		{`"(%1.1v3f) (%v2d) (%v2lu)", vec3(1, 2, 3), ivec2(-1, i), u64vec2(1ul << 32, 2)`, "(1.0, 2.0, 3.0) (-1, 0) (4294967296, 2)"},
		{`"%u", 1, 2, 3`, "1"},
		{`"\x1b[2J\r\t."`, `\x1b[2J\r` + "\t."},
	}
	var body, want string
	for _, c := range cases {
		body += "debugPrintfEXT(" + c[0] + ");\n"
		want += "invocation (0, 0, 0): " + c[1] + "\n"
	}
	assert.Equal(t, want, runOK(t, printingShader(t, "local_size_x = 1", body)))
}

func TestPrintedLinesComeInTheOrderOfInvocations(t *testing.T) {
	const groupsX, groupsY, sizeX, sizeY = 5, 3, 7, 3
	var want strings.Builder
	for group := range groupsX * groupsY {
		for i := range sizeX * sizeY {
			label := fmt.Sprintf("invocation (%d, %d, 0): ", group%groupsX*sizeX+i%sizeX, group/groupsX*sizeY+i/sizeX)
			for k := range i % 3 {
				fmt.Fprintf(&want, "%sstep %d\n", label, k)
			}
			fmt.Fprintf(&want, "%slast %d\n", label, i)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, between := range map[string]string{"waves": "", "barrier": "barrier();", "subgroups": "v[0] = subgroupAdd(0u);"} {
		module := printingShader(t, "local_size_x = 7, local_size_y = 3",
			`for (uint k = 0; k < i % 3; k++) debugPrintfEXT("step %u", k);`+between+`debugPrintfEXT("last %u", i);`)
		for _, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			got := runOK(t, module, "--groups", "5,3", "--buffer", "0:0=u32:0", "--print", "0:0=u32", "--repeat", "3")
			assert.Equal(t, want.String()+"0\n", got, "%s on %d cores", name, cores)
		}
	}
}

func TestPrintedTextStaysOutOfASavedBuffer(t *testing.T) {
	module := printingShader(t, "local_size_x = 1", `debugPrintfEXT("hello"); v[0] = 0x64636261;`)
	status, stdout, stderr := spv2ir("run", module, "--buffer", "0:0=zero:4", "--save", "0:0=-")
	assert.Equal(t, exitOK, status)
	assert.Equal(t, "abcd", stdout)
	assert.Equal(t, "invocation (0, 0, 0): hello\n", stderr)
}

func TestAFailedRunShowsWhatWasPrinted(t *testing.T) {
	const first = "invocation (0, 0, 0): here\n"
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, c := range []struct{ body, flags, printed, message string }{
		// The first workgroup is slow, so that later ones have printed by the time that the second fails.
		{`while (gl_WorkGroupID.x == 0 && atomicAdd(v[0], 1) < 9999999) {} if (gl_WorkGroupID.x == 1) {
			while (atomicAdd(v[1], 1) < 9999999) {} v[2] = 1; }`,
			"--groups 1000", first + "invocation (1, 0, 0): here\n", "out of bounds"},
		{"v[v[0] + 0x80000000u] = 1; v[v[0] + 0x7fffffffu] = 1;", "--unchecked", first, "crashed"},
		{"while (v[0] == 0) v[1]++;", "--timeout 4", first, "timed out after 4s while running"},
	} {
		module := printingShader(t, "local_size_x = 1", `debugPrintfEXT("here");`+c.body)
		args := append([]string{"run", module, "--buffer", "0:0=zero:8", "--print", "0:0=u32"}, strings.Fields(c.flags)...)
		status, stdout, stderr := spv2ir(args...)
		assert.Equal(t, exitInvalid, status, c.message)
		assert.Equal(t, c.printed, stdout, c.message)
		assert.Contains(t, stderr, c.message)
	}
}

func TestEndlessPrintingStopsAtTheLimit(t *testing.T) {
	module := printingShader(t, "local_size_x = 1", `while (v[0] == 0) debugPrintfEXT("%4000v4u", uvec4(i));`)
	status, stdout, stderr := spv2ir("run", module, "--buffer", "0:0=zero:4")
	assert.Equal(t, exitInvalid, status)
	assert.Contains(t, stderr, "the limit of 256 MiB")
	assert.InDelta(t, 256<<20, len(stdout), 20000)
}

func TestAFormatThatCannotBeHonouredIsRefused(t *testing.T) {
	for arguments, want := range map[string]string{
		`"%n", i`:                     `"%n" is no conversion`,
		`"%*d", 3, i`:                 `"%*" is no conversion`,
		`"50%"`:                       `"%" is no conversion`,
		`"%\x1b"`:                     `"%\x1b" is no conversion`,
		`"%u %u", i`:                  `"%u" has no argument`,
		`"%f", i`:                     `"%f" does not fit its argument, which is a i32`,
		`"%s", i`:                     `"%s" does not fit`,
		`"%d", 1.5`:                   `"%d" does not fit`,
		`"%f", vec2(i)`:               `"%f" does not fit`,
		`"%v3f", vec2(i)`:             `"%v3f" does not fit`,
		`"%v1f", 1.5`:                 `"%v1f" is no conversion of a vector`,
		`"%lc", i`:                    `"%lc" has a length`,
		`"%99999999999999999999d", i`: "a width or a precision of over 4095",
		`"%.4096f", 1.5`:              "a width or a precision of over 4095",
		`"` + strings.Repeat("%4000v4u", 5) + `"` + strings.Repeat(", uvec4(i)", 5): "the limit of 65536 bytes",
	} {
		module := printingShader(t, "local_size_x = 1", "debugPrintfEXT("+arguments+");")
		status, _, stderr := spv2ir("--target", "cpu", module)
		assert.Equal(t, exitUnsupported, status, arguments)
		assert.Contains(t, stderr, want)
		assert.Contains(t, stderr, `shader.comp", line 8`)
	}
}

func TestTheGPUTargetsRefusePrinting(t *testing.T) {
	module := printingShader(t, "local_size_x = 1", `debugPrintfEXT("hello");`)
	for _, target := range []string{"nvptx", "amdgpu"} {
		status, _, stderr := spv2ir("--target", target, module)
		assert.Equal(t, exitUnsupported, status)
		assert.Contains(t, stderr, "has no form for DebugPrintf")
	}
}

// printingKernel has a constant %sN for each string, and a body that may use them and its parameter %out.
func printingKernel(t *testing.T, body string, texts ...string) string {
	var constants, pointers strings.Builder
	for c := range 256 {
		fmt.Fprintf(&constants, "%%c%d = OpConstant %%char %d\n", c, c)
	}
	for i, text := range texts {
		characters := ""
		for _, c := range []byte(text + "\x00") {
			characters += fmt.Sprintf(" %%c%d", c)
		}
		fmt.Fprintf(&constants, `%%n%[1]d = OpConstant %%int %[2]d
%%a%[1]d = OpTypeArray %%char %%n%[1]d
%%p%[1]d = OpTypePointer UniformConstant %%a%[1]d
%%t%[1]d = OpConstantComposite %%a%[1]d %[3]s
%%v%[1]d = OpVariable %%p%[1]d UniformConstant %%t%[1]d
`, i, len(text)+1, characters)
		fmt.Fprintf(&pointers, "%%s%[1]d = OpBitcast %%string %%v%[1]d\n", i)
	}
	path := filepath.Join(t.TempDir(), "kernel.spvasm")
	require.NoError(t, os.WriteFile(path, []byte(`; Version: 1.2
OpCapability Addresses
OpCapability Kernel
OpCapability Int8
OpCapability Int64
%std = OpExtInstImport "OpenCL.std"
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %main "main" %global_id
OpDecorate %global_id BuiltIn GlobalInvocationId
%void = OpTypeVoid
%bool = OpTypeBool
%char = OpTypeInt 8 0
%int = OpTypeInt 32 0
%long = OpTypeInt 64 0
%float = OpTypeFloat 32
%char2 = OpTypeVector %char 2
%float2 = OpTypeVector %float 2
%long3 = OpTypeVector %long 3
%in_long3 = OpTypePointer Input %long3
%global_id = OpVariable %in_long3 Input
%string = OpTypePointer UniformConstant %char
%ints = OpTypePointer CrossWorkgroup %int
%null = OpConstantNull %ints
%one = OpConstant %long 1
%large = OpConstant %int 0x181ff
%escape = OpConstant %int 27
%letter = OpConstant %int 0x141
%half = OpConstant %float 0.5
%halves = OpConstantComposite %float2 %half %half
%fn = OpTypeFunction %void %ints
`+constants.String()+`%bytes = OpConstantComposite %char2 %c1 %c254
%main = OpFunction %void None %fn
%out = OpFunctionParameter %ints
%entry = OpLabel
%ids = OpLoad %long3 %global_id
%id = OpCompositeExtract %long %ids 0
`+pointers.String()+body+`
OpReturn
OpFunctionEnd
`), 0o666))
	return path
}

func TestAKernelPrintsByOpenCLsRules(t *testing.T) {
	testtool.Clang(t)
	module := printingKernel(t, `
%r0 = OpExtInst %int %std printf %s0 %halves %bytes %bytes
%r1 = OpExtInst %int %std printf %s1 %large %large %large %id %large
%r2 = OpExtInst %int %std printf %s2 %letter %escape %s3 %s3 %s4 %null
OpStore %out %r2`,
		"%.2v2hlf %v2hhd %#v2hhx\n", "%hhd %hd %hu %ld %ul\n", "%2c%c [%s] [%-4.2s] [%s] %p", "h\u00e9%n\a", "")
	want := "0.50,0.50 1,-2 0x1,0xfe\n-1 -32257 33279 5 98815l\n" + ` A\x1b [hé%n\a] [h\xc3] [] 0`
	flags := []string{module, "--global", "1", "--offset", "5", "--arg", "0=u32:9"}
	assert.Equal(t, want, runOK(t, flags...))
	assert.Equal(t, want+"\n0\n", runOK(t, append(flags, "--print", "0=u32")...))
}

func TestAKernelMayChooseAmongItsStrings(t *testing.T) {
	testtool.Clang(t)
	module := printingKernel(t, `
%first = OpULessThan %bool %id %one
%second = OpIEqual %bool %id %one
%tail = OpInBoundsPtrAccessChain %string %s3 %one
%format = OpSelect %string %first %s0 %s1
%word = OpSelect %string %second %s2 %tail
%r = OpExtInst %int %std printf %format %word`, "<%s>", "(%s)", "one", "another")
	assert.Equal(t, "<nother>(one)(nother)", runOK(t, module, "--global", "3", "--arg", "0=u32:0"))

	walking := printingKernel(t, `
%some = OpInBoundsPtrAccessChain %string %s0 %id
%r = OpExtInst %int %std printf %some`, "text")
	status, _, stderr := spv2ir("--target", "cpu", walking)
	assert.Equal(t, exitUnsupported, status)
	assert.Contains(t, stderr, "needs the format of printf to be a constant string")
}

func TestAProgramMayTakeOverThePrinting(t *testing.T) {
	clang, dir := testtool.Clang(t), t.TempDir()
	module := compileGLSL(t, `#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = 2) in;
void main() { debugPrintfEXT("%u%%", gl_GlobalInvocationID.x); }
`)
	shader, program, own := lowerForCPU(t, module), filepath.Join(dir, "program"), filepath.Join(dir, "own.c")
	const values = "1\n2\n3\n4\n5\n6\n7\n8\n"
	var byDefault, byOwn string
	for i := range 4 {
		line := fmt.Sprintf("invocation (%d, 0, 0): %[1]d%%\n", i)
		byDefault += line
		byOwn += fmt.Sprintf("%d.%d %s", i/2, i%2, line)
	}
	toolOutput(t, clang, "-O2", shader, dispatchExample+"main.c", "-o", program)
	assert.Equal(t, byDefault+values, toolOutput(t, program))

	require.NoError(t, os.WriteFile(own, []byte(`#include <stdio.h>
#include "spv2ir.h"
int spv2ir_print(uint64_t workgroup, uint64_t index, const char *text) {
  printf("%d.%d %s", (int)workgroup, (int)index, text);
  return 7;
}
`), 0o666))
	toolOutput(t, clang, "-O2", "-I"+dispatchExample, shader, own, dispatchExample+"main.c", "-o", program)
	assert.Equal(t, byOwn+values, toolOutput(t, program))
}
