package main

// What the golden files of kernels cannot show: that the IR runs, and that LLVM's optimiser understands it.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func lowerKernelText(t *testing.T, source string) (status int, ir, stderr string) {
	path := filepath.Join(t.TempDir(), "kernel.spvasm")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o666))
	return spv2ir(path)
}

func kernelSource(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(testdata, "lower", "kernels", name+".spvasm"))
	require.NoError(t, err)
	return string(text)
}

// throughLLVM lowers a module, edits the IR, and gives it to a tool.
func throughLLVM(t *testing.T, source string, edit func(string) string, tool string, args ...string) string {
	status, ir, stderr := lowerKernelText(t, source)
	require.Equal(t, exitOK, status, stderr)
	var complaints strings.Builder
	command := exec.Command(tool, args...)
	command.Stdin, command.Stderr = strings.NewReader(edit(ir)), &complaints
	output, err := command.Output()
	require.NoError(t, err, complaints.String())
	return string(output)
}

const kernelHarness = `
@harness.buffer = global [%[1]d x i64] [i64 %[2]s]
@harness.format = constant [6 x i8] c"%%llu\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
entry:
  call void @compute(ptr addrspace(1) addrspacecast (ptr @harness.buffer to ptr addrspace(1)))
  br label %%print
print:
  %%i = phi i64 [ 0, %%entry ], [ %%next, %%print ]
  %%slot = getelementptr i64, ptr @harness.buffer, i64 %%i
  %%word = load i64, ptr %%slot
  call i32 (ptr, ...) @printf(ptr @harness.format, i64 %%word)
  %%next = add i64 %%i, 1
  %%more = icmp ult i64 %%next, %[1]d
  br i1 %%more, label %%print, label %%done
done:
  ret i32 0
}
`

var spirvOnly = regexp.MustCompile(`(?m)^target .*|spir_kernel |spir_func |addrspace\(9\)`)

// runKernel runs the kernel "compute" on the host, on a buffer of words, and returns what it leaves there.
func runKernel(t *testing.T, source string, buffer []uint64) []uint64 {
	lli := testtool.Need(t, "lli-19", "lli-22")
	words := strings.ReplaceAll(strings.Trim(fmt.Sprint(buffer), "[]"), " ", ", i64 ")
	forHost := func(ir string) string {
		return spirvOnly.ReplaceAllString(ir, "") + fmt.Sprintf(kernelHarness, len(buffer), words)
	}
	var left []uint64
	for _, line := range strings.Fields(throughLLVM(t, source, forHost, lli)) {
		word, err := strconv.ParseUint(line, 10, 64)
		require.NoError(t, err)
		left = append(left, word)
	}
	require.Len(t, left, len(buffer))
	return left
}

func TestKernelCallsThroughPointersAndComputesWithOddWidths(t *testing.T) {
	source := kernelSource(t, "function-pointers")
	const ones = 1<<64 - 1
	assert.Equal(t, []uint64{40, 200 - 128, ones, ones, 0, 41}, runKernel(t, source, []uint64{0, 0, 9, 9, 9, 9}))
	assert.Equal(t, []uint64{400, 200 - 128, 4, 0, 1, 41}, runKernel(t, source, []uint64{1, 5, 9, 9, 9, 9}))
}

func TestAliasScopesRemoveALoad(t *testing.T) {
	opt := testtool.Need(t, "opt-22", "opt-19")
	loadsAfter := func(removed string) int {
		edit := func(ir string) string { return regexp.MustCompile(removed).ReplaceAllString(ir, "$1") }
		optimised := throughLLVM(t, kernelSource(t, "alias-scopes"), edit, opt, "-passes=default<O2>", "-S")
		return strings.Count(optimised, "= load ")
	}
	assert.Equal(t, 1, loadsAfter(`\A`))
	assert.Equal(t, 2, loadsAfter(`(store .*), !noalias !\d+`))
	assert.Equal(t, 2, loadsAfter(`(call .*), !noalias !\d+`))
}

func TestAssemblyThatLLVMCannotReadIsRefused(t *testing.T) {
	unreadable := []string{"", "=r", "r,=r", "=r,r,r", "=r,1", "=*m,r", "=r,r,", "=r,{eax", "=r,r,~cc"}
	for _, constraints := range unreadable {
		source := strings.Replace(kernelSource(t, "vendor"), "=r,0,~{cc}", constraints, 1)
		status, _, stderr := lowerKernelText(t, source)
		assert.Equal(t, exitUnsupported, status, constraints)
		assert.Contains(t, stderr, "inline assembly", constraints)
	}
}

func TestIllTypedVendorOperandsGiveNoIR(t *testing.T) {
	for right, wrong := range map[string]string{
		"%pointers 4 %mask %registered": "%pointers 4 %mask %small",
		"%gathered %pointers 4":         "%gathered %gathered 4",
		"%int %swapped":                 "%int %small",
	} {
		status, ir, _ := lowerKernelText(t, strings.Replace(kernelSource(t, "vendor"), right, wrong, 1))
		assert.Contains(t, []int{exitInvalid, exitUnsupported}, status, wrong)
		assert.Empty(t, ir, wrong)
	}
}
