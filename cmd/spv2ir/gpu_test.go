// These tests execute the GPU targets' output in a simulator. SPV2IR_GPUSIM names the folder that .ci/gpu/build has
// filled; without it, they are skipped.

package main

import (
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A device is a command that takes the flags of `spv2ir run`.
type device []string

// try runs a module whose buffer 0:0 has some words, and returns them as it leaves them.
func (d device) try(t *testing.T, module string, words []uint32, flags ...string) ([]uint32, string, error) {
	before, after := filepath.Join(t.TempDir(), "before"), filepath.Join(t.TempDir(), "after")
	data, err := binary.Append(nil, binary.LittleEndian, words)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(before, data, 0o600))
	args := slices.Concat(d[1:], flags, []string{module, "--buffer", "0:0=" + before, "--save", "0:0=" + after})
	output, err := exec.Command(d[0], args...).CombinedOutput()
	if err != nil {
		return nil, string(output), err
	}
	data, err = os.ReadFile(after)
	require.NoError(t, err)
	results := make([]uint32, len(words))
	_, err = binary.Decode(data, binary.LittleEndian, results)
	return results, string(output), err
}

func (d device) run(t *testing.T, module string, words []uint32, flags ...string) []uint32 {
	results, output, err := d.try(t, module, words, flags...)
	require.NoError(t, err, output)
	return results
}

func needSimulator(t *testing.T) {
	folder := os.Getenv("SPV2IR_GPUSIM")
	if folder == "" {
		t.Skip("SPV2IR_GPUSIM is not set")
	}
	t.Setenv("LD_LIBRARY_PATH", folder)
	t.Setenv("PATH", os.Getenv("PATH")+string(filepath.ListSeparator)+folder)
}

func eachGPU(t *testing.T, test func(t *testing.T, gpu device, wave int)) {
	needSimulator(t)
	const amd = "../../.ci/gpu/run-amdgpu"
	t.Run("sm_80", func(t *testing.T) { test(t, device{"spv2ir", "run", "--target=nvptx"}, 32) })
	t.Run("gfx942", func(t *testing.T) { test(t, device{amd, "--cpu=gfx942"}, 64) })
	t.Run("gfx1030", func(t *testing.T) { test(t, device{amd, "--cpu=gfx1030"}, 32) })
}

func gpuShader(t *testing.T, invocations int, body string) string {
	return compileGLSL(t, `#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = `+strconv.Itoa(invocations)+`) in;
layout(binding = 0) buffer V { uint v[]; };
void main() { uint i = gl_LocalInvocationIndex;
`+body+"}\n")
}

func TestGPUKeepsASubgroupOperationBeforeItsBreak(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) {
		module := gpuShader(t, 4, `uint key = v[i];
for (;;) {
    if (key == subgroupBroadcastFirst(key)) { v[i] = subgroupBallot(true).x; break; }
}`)
		assert.Equal(t, []uint32{5, 2, 5, 8}, gpu.run(t, module, []uint32{1, 2, 1, 3}))
	})
}

func TestGPUKeepsAnAccessOnItsSideOfABarrierWithNoFence(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) {
		const wait = "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);\n"
		module := gpuShader(t, 128, "v[i] = 1;"+wait+"v[127 - i] = i;"+wait+"v[i] += 1000;")
		var want []uint32
		for i := range uint32(128) {
			want = append(want, 1127-i)
		}
		assert.Equal(t, want, gpu.run(t, module, make([]uint32, 128), "--unchecked"))
	})
}

func TestGPUComputesALargeRemainderExactly(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) {
		module := gpuShader(t, 1, "v[0] = uint(mod(uintBitsToFloat(v[0]), uintBitsToFloat(v[1])));")
		got := gpu.run(t, module, []uint32{math.Float32bits(1e10), math.Float32bits(3)})
		assert.Equal(t, uint32(1), got[0])
	})
}

func TestGPUSubgroupIsAWave(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, wave int) {
		const invocations = 150 // the last wave is partial
		module := gpuShader(t, invocations, `v[i] = subgroupAdd(1u) + 100u * gl_SubgroupSize;
if (i % 3u != 0u) v[i] += 10000u * subgroupExclusiveAdd(i);`)
		var want []uint32
		for i := range invocations {
			first, sum := i/wave*wave, 0
			for j := first; j < i && i%3 != 0; j++ {
				sum += j * min(j%3, 1)
			}
			want = append(want, uint32(min(wave, invocations-first)+100*wave+10000*sum))
		}
		assert.Equal(t, want, gpu.run(t, module, make([]uint32, invocations)))
	})
}

func TestGPUReportsAnAccessOutOfBounds(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) {
		_, output, err := gpu.try(t, gpuShader(t, 3, "v[i] = subgroupAdd(i);"), make([]uint32, 2))
		require.Error(t, err)
		assert.Regexp(t, `invocation \((2, 0, 0|%llu.*)\) accesses 4 bytes at offset (8|%lld), outside`, output)
	})
}

func TestGPURandomShadersMeanWhatLockstepDoes(t *testing.T) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) {
		for seed := range *randomShaders {
			c := newRandomCase(t, seed)
			require.Equal(t, c.after, gpu.run(t, c.module, c.before, c.flags...), "seed %d:\n%s", seed, c.source)
		}
	})
}

func TestGPURunsKernelsAndAddresses(t *testing.T) {
	needSimulator(t)
	for _, target := range []string{"--target=cpu", "--target=nvptx"} {
		assert.Equal(t, "0 0 24 28 32 36\n", runOK(t, target, filepath.Join(testdata, "examples", "mirror.spvasm"),
			"--global", "4", "--local", "2", "--offset", "2", "--arg", "0=zero:24", "--arg", "1=local:8", "--arg", "2=u32:4",
			"--print", "0=u32"), target)

		module := compileGLSL(t, `#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint x; };
layout(buffer_reference, buffer_reference_align = 8) buffer Link { Word word; };
layout(push_constant) uniform Push { Link link; };
void main() { link.word.x += 5; }
`)
		flags := []string{target, module, "--push", "addr:link", "--buffer", "words=u32:1,2", "--print", "words=u32"}
		assert.Equal(t, "1 7\n", runOK(t, append(flags, "--buffer", "link=addr:words+4")...), target)
		status, _, stderr := spv2ir(slices.Concat([]string{"run"}, flags, []string{"--buffer", "link=addr:words+8"})...)
		assert.Equal(t, exitInvalid, status, target)
		assert.Contains(t, stderr, "at offset 8, outside the 8 bytes of buffer words", target)
	}
}

func TestGPUExampleForCUDA(t *testing.T) {
	needSimulator(t)
	manual, err := os.ReadFile("../../docs/gpu.md")
	require.NoError(t, err)
	source, err := filepath.Abs("../../examples/cuda/main.c")
	require.NoError(t, err)
	example, err := os.ReadFile(source)
	require.NoError(t, err)
	assert.Contains(t, string(manual), string(example))

	// The manual's first block of commands makes the PTX.
	_, commands, _ := strings.Cut(string(manual), "```text\n")
	commands, _, _ = strings.Cut(commands, "```")
	commands = strings.ReplaceAll(commands, "examples/", filepath.Dir(source)+"/../")
	commands += `clang-22 "$0" -I "$CUDA_PATH"/targets/*/include "$SPV2IR_GPUSIM/libcuda.so.1" -o scale && ./scale`
	shell := exec.Command("bash", "-e", "-o", "pipefail", "-c", commands, source)
	shell.Dir = t.TempDir()
	output, err := shell.Output()
	require.NoError(t, err)
	assert.Equal(t, "10\n20\n30\n40\n50\n60\n70\n80\n", string(output))
}
