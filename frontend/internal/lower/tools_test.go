package lower_test

// What the tests share: building a module from pieces of assembly, and giving its IR to LLVM or running it.
// In assembly, "|" ends a line too.

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

const (
	commonCapabilities = `OpCapability Linkage | OpCapability Int8 | OpCapability Int64 | OpCapability Float16 |`

	shaderHead = commonCapabilities + `OpCapability Shader | OpCapability DotProduct
		OpCapability DotProductInput4x8BitPacked | OpMemoryModel Logical GLSL450`
	kernelHead  = commonCapabilities + `OpCapability Kernel | OpCapability Addresses | OpMemoryModel Physical64 OpenCL`
	computeHead = `OpCapability Shader | OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" | OpExecutionMode %main LocalSize 2 1 1`

	commonTypes = `
		%void = OpTypeVoid | %bool = OpTypeBool | %float = OpTypeFloat 32 | %half = OpTypeFloat 16
		%uint = OpTypeInt 32 0 | %uchar = OpTypeInt 8 0 | %ulong = OpTypeInt 64 0
		%uvec2 = OpTypeVector %uint 2 | %uvec3 = OpTypeVector %uint 3 | %bvec3 = OpTypeVector %bool 3
		%vec2 = OpTypeVector %float 2 | %vec3 = OpTypeVector %float 3 | %pair = OpTypeStruct %uint %uint
		%localUint = OpTypePointer Function %uint | %localBool = OpTypePointer Function %bool
		%localBvec3 = OpTypePointer Function %bvec3 | %test = OpTypeFunction %uint
		%true = OpConstantTrue %bool | %nan = OpConstant %float 0x1.8p+128 | %inf = OpConstant %float 0x1p+128`
	smallNumbers = `%u0 = OpConstant %uint 0 | %u1 = OpConstant %uint 1 | %u2 = OpConstant %uint 2`
)

func lines(parts ...string) string { return strings.ReplaceAll(strings.Join(parts, "\n"), "|", "\n") }

// repeat joins n copies of a text, in which "#" is the copy's number from 1, and "^" the number before.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i-1)).Replace(text) + "\n")
	}
	return all.String()
}

// library is a shader module whose one function has a body.
func library(decorations, types, body string) string {
	return lines(shaderHead, decorations, commonTypes, smallNumbers, types,
		`%action = OpTypeFunction %void | %f = OpFunction %void None %action | %start = OpLabel`,
		body, `OpReturn | OpFunctionEnd`)
}

// stage is a module whose entry point, %main, has a body.
func stage(head, types, body string) string {
	return lines(head,
		`%void = OpTypeVoid | %bool = OpTypeBool | %uint = OpTypeInt 32 0 | %action = OpTypeFunction %void`,
		smallNumbers, types, `%main = OpFunction %void None %action | %start = OpLabel`,
		body, `OpReturn | OpFunctionEnd`)
}

// computeWith is computeHead, with variables in the entry point's interface.
func computeWith(variables string) string {
	return strings.Replace(computeHead, `"main"`, `"main" `+variables, 1)
}

// linked is a module that has imports and exports, each written as "id name linkage".
func linked(head string, links []string, code ...string) string {
	var decorations strings.Builder
	for _, link := range links {
		id, rest, _ := strings.Cut(link, " ")
		fmt.Fprintf(&decorations, "OpDecorate %s LinkageAttributes %s\n", id, rest)
	}
	return lines(head, decorations.String(), commonTypes, smallNumbers,
		`%action = OpTypeFunction %void | %global = OpTypePointer CrossWorkgroup %uint`, lines(code...))
}

func declared(id string) string { return id + " = OpFunction %void None %action | OpFunctionEnd" }

func defined(id, body string) string {
	return lines(id+" = OpFunction %void None %action", id+"Start = OpLabel", body, "OpReturn | OpFunctionEnd")
}

// golden returns a module of testdata/lower.
func golden(t *testing.T, name string) string {
	source, err := os.ReadFile("../../../testdata/lower/" + name + ".spvasm")
	require.NoError(t, err)
	return string(source)
}

// fromGLSL compiles a shader of a stage, such as "comp", in which the extensions for subgroups are on.
func fromGLSL(t *testing.T, stage, source string) string {
	const preamble = `#version 460
		#extension GL_KHR_shader_subgroup_arithmetic : require
		#extension GL_KHR_shader_subgroup_ballot : require
		#extension GL_EXT_nonuniform_qualifier : require
	`
	module := filepath.Join(t.TempDir(), "shader.spv")
	command := exec.Command(testtool.Need(t, "glslangValidator"),
		"--stdin", "-S", stage, "--target-env", "vulkan1.2", "-o", module)
	command.Stdin = strings.NewReader(preamble + source)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	words, err := os.ReadFile(module)
	require.NoError(t, err)
	return string(words)
}

func translate(t *testing.T, source string, options frontend.Options) string {
	options.VerifyPasses = true
	result, err := frontend.Translate(t.Context(), []byte(source), options)
	require.NoError(t, err, "%+v", result.Diagnostics)
	return result.IR.String()
}

// lowered returns the portable IR of a module.
func lowered(t *testing.T, source string) string { return translate(t, source, frontend.Options{}) }

// refusal returns why a module that has no error cannot be lowered.
func refusal(t *testing.T, source string) string {
	result, err := frontend.Translate(t.Context(), []byte(source), frontend.Options{})
	require.ErrorIs(t, err, frontend.ErrUnsupported, "%+v", result.Diagnostics)
	return err.Error()
}

func throughOpt(t *testing.T, opt, text string, flags ...string) string {
	command := exec.Command(opt, flags...)
	command.Stdin = strings.NewReader(text)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func optimise(t *testing.T, opt, text string) string {
	optimised := throughOpt(t, opt, text, "-S", "-passes=default<O2>")
	return optimised[strings.Index(optimised, "; ModuleID"):] // LLVM 19 first warns that it lacks the target
}

// eachOptimised gives check what each LLVM's -O2 makes of some IR.
func eachOptimised(t *testing.T, text string, check func(t *testing.T, optimised string)) {
	testtool.EachOpt(t, func(t *testing.T, opt string) { check(t, optimise(t, opt, text)) })
}

// requireValid has each LLVM read and optimise some IR.
func requireValid(t *testing.T, text string) { eachOptimised(t, text, func(*testing.T, string) {}) }

// definition returns the text of one function.
func definition(text, name string) string {
	return regexp.MustCompile(`(?ms)^define [^\n]*@` + regexp.QuoteMeta(name) + `\(.*?^}`).FindString(text)
}

// execute runs workgroups of a compute shader as `spv2ir run` does, and returns what it leaves in the buffer 0:0.
func execute[T uint32 | uint64](t *testing.T, source, entry string, groups int, words []T) []T {
	options := frontend.Options{Target: frontend.CPU, Entry: entry, Reflect: true, VerifyPasses: true}
	result, err := frontend.Translate(t.Context(), []byte(source), options)
	require.NoError(t, err, "%+v", result.Diagnostics)
	entries := result.Reflection.EntryPoints
	taken := slices.IndexFunc(entries, func(entry frontend.EntryPoint) bool { return entry.Symbol != "" })

	var buffer runner.Buffer
	buffer.Bytes, err = binary.Append(nil, binary.LittleEndian, words)
	require.NoError(t, err)
	job := runner.Job{
		Groups:  [3]uint32{uint32(groups), 1, 1},
		Buffers: []runner.Buffer{buffer},
		Clang:   testtool.Clang(t),
	}
	shader := runner.Shader{IR: []byte(result.IR.String()), EntryPoint: &entries[taken]}
	_, err = runner.Run(t.Context(), []runner.Shader{shader}, &job)
	require.NoError(t, err)

	left := make([]T, len(words))
	_, err = binary.Decode(job.Buffers[0].Bytes, binary.LittleEndian, left)
	require.NoError(t, err)
	return left
}
