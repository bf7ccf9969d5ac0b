// These tests run kernels that are written in OpenCL C. Clang and the Khronos translator make their SPIR-V.

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

// compileOpenCL returns the path of a module.
func compileOpenCL(t *testing.T, source, optimisation string) string {
	path := filepath.Join(t.TempDir(), "kernel.cl")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	clang, translator := testtool.Need(t, "clang-19"), testtool.Need(t, "llvm-spirv-19")
	toolOutput(t, clang, "--target=spir64", "-cl-std=CL2.0", optimisation, "-fno-slp-vectorize",
		"-emit-llvm", "-c", path, "-o", path+".bc")
	toolOutput(t, translator, path+".bc", "-o", path+".spv")
	return path + ".spv"
}

func encoded(t *testing.T, numbers any) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, numbers)
	require.NoError(t, err)
	return data
}

func decoded[T any](t *testing.T, data []byte) []T {
	numbers := make([]T, len(data)/binary.Size(*new(T)))
	_, err := binary.Decode(data, binary.LittleEndian, numbers)
	require.NoError(t, err)
	return numbers
}

func dataFile(t *testing.T, numbers any) string {
	path := filepath.Join(t.TempDir(), "data")
	require.NoError(t, os.WriteFile(path, encoded(t, numbers), 0o600))
	return path
}

// runKernelOn runs a kernel whose first argument has some numbers, and returns them as it leaves them.
func runKernelOn[T any](t *testing.T, module string, numbers []T, flags ...string) []T {
	after := filepath.Join(t.TempDir(), "after")
	runOK(t, append([]string{module, "--verify-passes", "--arg", "0=" + dataFile(t, numbers), "--save", "0=" + after}, flags...)...)
	data, err := os.ReadFile(after)
	require.NoError(t, err)
	return decoded[T](t, data)
}

// eachKernelTarget runs a test on the CPU, and in the simulator if there is one.
func eachKernelTarget(t *testing.T, test func(t *testing.T, target string)) {
	t.Run("cpu", func(t *testing.T) { test(t, "--target=cpu") })
	t.Run("nvptx", func(t *testing.T) {
		needSimulator(t)
		test(t, "--target=nvptx")
	})
}

// eachBuild runs a test of a kernel as clang leaves it without and with optimisation, on each target.
func eachBuild(t *testing.T, source string, test func(t *testing.T, module, target string)) {
	for _, optimisation := range []string{"-O0", "-O2"} {
		t.Run(optimisation, func(t *testing.T) {
			module := compileOpenCL(t, source, optimisation)
			eachKernelTarget(t, func(t *testing.T, target string) { test(t, module, target) })
		})
	}
}

func TestOpenCLGivesEachWorkItemItsOwnCopyOfAStruct(t *testing.T) {
	eachBuild(t, `typedef struct { int counts[3]; } Tally;
kernel void k(global int *out, Tally tally) {
  int i = get_global_id(0);
  tally.counts[i % 3] += i;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[i] = tally.counts[0] + tally.counts[1] + tally.counts[2];
}`, func(t *testing.T, module, target string) {
		got := runKernelOn(t, module, make([]int32, 32), target, "--global", "32", "--local", "16", "--arg", "1=i32:100,200,300")
		for i, sum := range got {
			assert.EqualValues(t, 600+i, sum)
		}
	})
}

func TestOpenCLModuleMayDefineTheNamesOfC(t *testing.T) {
	source := "global int free = 40;\nconstant int _longjmp[] = {1, 2};\n"
	sum := "free + _longjmp[(int)v[3]]"
	for _, name := range strings.Fields("fmodf sinf erff malloc aligned_alloc memset snprintf _setjmp __nv_fmodf") {
		source += "__attribute__((noinline)) float " + name + "(float x, float y) { return x + y; }\n"
		sum += " + " + name + "(v[1], 1)"
	}
	source += `kernel void spv2ir_dispatch(global float *v, local float *shared, int last) {
  shared[0] = ` + sum + `;
  barrier(CLK_LOCAL_MEM_FENCE);
  v[0] = fmod(v[0], v[1]);
  v[2] = rint(100 * (sin(v[2]) + erf(v[2])));
  v[last] = shared[0];
}`
	eachBuild(t, source, func(t *testing.T, module, target string) {
		flags := []string{target, module, "--global", "1", "--arg", "0=f32:7,4,1e10,1", "--arg", "1=local:4", "--print", "0=f32"}
		assert.Equal(t, "3 4 51 87\n", runOK(t, append(flags, "--arg", "2=i32:3")...))
		status, _, stderr := spv2ir(slices.Concat([]string{"run"}, flags, []string{"--arg", "2=i32:4"})...)
		assert.Equal(t, exitInvalid, status)
		assert.Contains(t, stderr, "accesses 4 bytes at offset 16, outside the 16 bytes of argument 0")
	})
}

func TestOpenCLDivisionByZeroGivesSomeValue(t *testing.T) {
	eachBuild(t, `kernel void k(global long *v, int zero, int least, int minus_one) {
  v[0] = 7 / zero + 7 % zero + 7u / (uint)zero + 7u % (uint)zero + (v[0] / (long2)(zero, 1)).x;
  v[1] = least / minus_one + least % minus_one + v[1] / minus_one;
  v[2] = -7 / minus_one + least / 2 % 5;
}`, func(t *testing.T, module, target string) {
		got := runKernelOn(t, module, []int64{1, math.MinInt64, 0}, target, "--global", "1",
			"--arg", "1=i32:0", "--arg", "2=i32:-2147483648", "--arg", "3=i32:-1")
		assert.EqualValues(t, 7+math.MinInt32/2%5, got[2])
	})
}

// The simulator cannot test an address, so only the CPU runs this.
func TestOpenCLCastsToAnotherAddressSpaceGiveNull(t *testing.T) {
	const source = `global int outside = 5;
int kind(int *p) { return (to_private(p) ? 1 : 0) + (to_local(p) ? 10 : 0) + (to_global(p) ? 100 : 0); }
kernel void k(global int *out, local int *passed) {
  local int declared[16];
  int i = get_global_id(0), own[2] = {1, 2};
  declared[i] = 3;
  passed[i] = 4;
  int *volatile pointers[] = {&own[i & 1], &declared[i], &passed[i], &outside, &out[i], 0, own + 2, declared + 16};
  barrier(CLK_LOCAL_MEM_FENCE);
  int *p = pointers[i % 8];
  int value = i % 8 > 5 ? 0 : to_private(p) ? *to_private(p) : to_local(p) ? *to_local(p) : p ? *to_global(p) : 0;
  out[i] = 1000 * value + (i < 8 ? kind(p) : kind(own) + 2 * kind(declared) + 3 * kind(out));
  if (i == 15) out[i] = get_fence(p) == CLK_LOCAL_MEM_FENCE && get_fence(pointers[3]) == CLK_GLOBAL_MEM_FENCE;
}`
	for _, optimisation := range []string{"-O0", "-O2"} {
		module := compileOpenCL(t, source, optimisation)
		for _, checks := range []string{"--unchecked=false", "--unchecked"} {
			got := runKernelOn(t, module, make([]int32, 16), checks, "--global", "16", "--arg", "1=local:64")
			assert.Equal(t, []int32{1001, 3010, 4010, 5100, 100, 0, 1, 10, 1321, 3321, 4321, 5321, 321, 321, 321, 1}, got)
		}
	}
}

const groupFunctions = `kernel void k(global long *out) {
  size_t i = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  size_t n = get_local_size(0) * get_local_size(1) * get_local_size(2);
  out += 8 * (get_group_id(0) * n + i);
  int x = out[0];
  out[0] = work_group_reduce_add((long)x << 32);
  out[1] = work_group_scan_inclusive_min(x);
  out[2] = work_group_scan_exclusive_max((uint)x);
  out[3] = work_group_scan_exclusive_add((float)x);
  out[4] = work_group_reduce_max((double)x);
  out[5] = work_group_broadcast(x, get_local_size(0) - 1, 0, get_local_size(2) - 1);
  out[6] = 2 * !!work_group_any(x == 7) + !!work_group_all(x != 9);
  for (int round = 0; round < 3; round++) x += work_group_broadcast(x, 0, 0, 0) + work_group_reduce_min(x);
  out[7] = x;
}`

// groupResults returns the input and the output of groupFunctions, for two workgroups.
func groupResults(size [3]int) (before, after []int64) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2 {
		values := make([]int64, size[0]*size[1]*size[2])
		var total int64
		for i := range values {
			values[i] = r.Int64N(200) - 100
			total += values[i]
		}
		var votes, sum int64
		if slices.Contains(values, 7) {
			votes += 2
		}
		if !slices.Contains(values, 9) {
			votes++
		}
		var highest uint32
		for i, x := range values {
			before = append(before, x, 0, 0, 0, 0, 0, 0, 0)
			after = append(after, total<<32, slices.Min(values[:i+1]), int64(highest), sum, slices.Max(values),
				values[(size[2]-1)*size[1]*size[0]+size[0]-1], votes, x+13*(values[0]+slices.Min(values)))
			highest, sum = max(highest, uint32(x)), sum+x
		}
	}
	return before, after
}

func TestOpenCLWorkGroupFunctions(t *testing.T) {
	eachBuild(t, groupFunctions, func(t *testing.T, module, target string) {
		for _, size := range [][3]int{{1, 1, 1}, {5, 1, 1}, {7, 3, 2}, {256, 1, 1}} {
			before, after := groupResults(size)
			got := runKernelOn(t, module, before, target, "--global", fmt.Sprintf("%d,%d,%d", 2*size[0], size[1], size[2]),
				"--local", fmt.Sprintf("%d,%d,%d", size[0], size[1], size[2]))
			assert.Equal(t, after, got, size)
		}
	})
}

// A run knows the size of its groups as the IR is made, so this goes through the C entry point.
func TestOpenCLWorkGroupFunctionsTakeTheirSizeFromTheJob(t *testing.T) {
	folder := t.TempDir()
	host, program := filepath.Join(folder, "host.c"), filepath.Join(folder, "host")
	require.NoError(t, os.WriteFile(host, []byte(`#include <stdio.h>
#include <stdlib.h>
#include "spv2ir.h"
_Alignas(128) char data[1 << 20];
int main(int argc, char **argv) {
  struct spv2ir_buffer buffer = {0, 0, data, fread(data, 1, sizeof data, stdin)};
  struct spv2ir_job job = {&buffer, 1, {2, 1, 1}, .dimensions = 3, {atoi(argv[1]), atoi(argv[2]), atoi(argv[3])}};
  char error[SPV2IR_ERROR_SIZE];
  if (spv2ir_dispatch(&job, 0, 2, error) != SPV2IR_DONE) return 1;
  fwrite(data, 1, buffer.size, stdout);
}`), 0o600))
	kernel := lowerForCPU(t, compileOpenCL(t, groupFunctions, "-O2"))
	toolOutput(t, testtool.Clang(t), "-O1", "-w", "-I../../include", kernel, host, "-lm", "-o", program)
	for _, size := range [][3]int{{1, 1, 1}, {17, 1, 1}, {7, 3, 2}, {50, 10, 9}} {
		before, after := groupResults(size)
		command := exec.Command(program, strconv.Itoa(size[0]), strconv.Itoa(size[1]), strconv.Itoa(size[2]))
		command.Stdin = bytes.NewReader(encoded(t, before))
		output, err := command.Output()
		require.NoError(t, err)
		assert.Equal(t, after, decoded[int64](t, output), size)
	}
}

func TestOpenCLSubGroupMeetsAfterALoopThatSharesItsHeader(t *testing.T) {
	eachBuild(t, `kernel void k(global uint *out, uint rounds) {
  uint i = get_global_id(0), x = i, total = 0;
  if (rounds > 5) goto later;
again:
  if (++x % 5 != 0) goto again;
  total += sub_group_reduce_add(x);
later:
  total += work_group_reduce_max(x);
  x += i % 3;
  if (--rounds) goto again;
  out[i] = total;
}`, func(t *testing.T, module, target string) {
		const rounds = 3
		x, want := make([]uint32, 16), make([]uint32, 16)
		for i := range x {
			x[i] = uint32(i)
		}
		for range rounds {
			var sums [2]uint32
			for i := range x {
				x[i] += 5 - x[i]%5
				sums[i/8] += x[i]
			}
			highest := slices.Max(x)
			for i := range x {
				want[i] += sums[i/8] + highest
				x[i] += uint32(i % 3)
			}
		}
		got := runKernelOn(t, module, make([]uint32, 16), target, "--global", "16", "--subgroup-size", "8",
			"--arg", fmt.Sprint("1=u32:", rounds))
		assert.Equal(t, want, got)
	})
}

func TestOpenCLAsynchronousCopies(t *testing.T) {
	eachBuild(t, `kernel void k(global short3 *v, int count) {
  local short3 tile[10];
  prefetch(v, 1000);
  event_t loaded = async_work_group_strided_copy(tile, v, count, 2, 0);
  wait_group_events(1, &loaded);
  event_t stored = async_work_group_copy(v, tile + 5, 5, 0);
  stored = async_work_group_strided_copy(v + 5, tile, 5, 3, stored);
  wait_group_events(1, &stored);
}`, func(t *testing.T, module, target string) {
		var before, after []int16
		for i, from := range []int16{10, 12, 14, 16, 18, 0, 6, 7, 2, 9, 10, 4, 12, 13, 6, 15, 16, 8, 18} {
			before = append(before, int16(i), 1, 2, int16(-i))
			after = append(after, from, 1, 2, -from)
		}
		assert.Equal(t, after, runKernelOn(t, module, before, target, "--global", "3", "--arg", "1=i32:10"))
		status, _, stderr := spv2ir("run", target, module, "--global", "3", "--arg", "0=zero:400", "--arg", "1=i32:11")
		assert.Equal(t, exitInvalid, status)
		assert.Contains(t, stderr, "invocation (1, 0, 0) accesses 8 bytes at offset 80, outside the 80 bytes of a Workgroup variable")
	})
}

func TestOpenCLProgramVariablesAreSharedByAllGroups(t *testing.T) {
	eachBuild(t, `global int next = 100;
constant int steps[] = {0, 1};
kernel void k(global int *out, int which) { out[get_global_id(0)] = atomic_add(&next, steps[which]); }`,
		func(t *testing.T, module, target string) {
			got := runKernelOn(t, module, make([]int32, 6), target, "--global", "6", "--local", "2", "--arg", "1=i32:1")
			assert.ElementsMatch(t, []int32{100, 101, 102, 103, 104, 105}, got)
		})
}

// The simulator takes no address in an initializer, so only the CPU runs this.
func TestOpenCLProgramVariableMayPointIntoAnother(t *testing.T) {
	module := compileOpenCL(t, `global short numbers[] = {3, 5, 7, 11};
global short *global third = &numbers[2];
kernel void k(global int *out) { out[0] = third[0] * third[1]; }`, "-O0")
	assert.Equal(t, []int32{77}, runKernelOn(t, module, []int32{0}, "--global", "1"))
}

func TestOpenCLTablesKeepThePaddingOfVectorsOfThree(t *testing.T) {
	eachBuild(t, `constant struct { short3 rows[2]; char tag; int3 last; } table[] = {
  {{(short3)(1, 2, 3), (short3)(4, 5, 6)}, 7, (int3)(8, 9, 10)},
  {{(short3)0, (short3)(11, 12, 13)}, 14, (int3)(15, 16, 17)},
};
kernel void k(global int4 *out) {
  size_t i = get_global_id(0);
  out[i] = (int4)(table[i].rows[i].z, table[i].rows[1].x, table[i].tag, table[i].last.z);
}`, func(t *testing.T, module, target string) {
		assert.Equal(t, []int32{3, 4, 7, 10, 13, 11, 14, 17}, runKernelOn(t, module, make([]int32, 8), target, "--global", "2"))
	})
}

func TestOpenCLManualShowsTheExample(t *testing.T) {
	manual, err := os.ReadFile("../../docs/opencl.md")
	require.NoError(t, err)
	for _, name := range []string{"share.cl", "main.c"} {
		example, err := os.ReadFile(filepath.Join("../../examples/kernel", name))
		require.NoError(t, err)
		assert.Contains(t, string(manual), string(example))
	}
}
