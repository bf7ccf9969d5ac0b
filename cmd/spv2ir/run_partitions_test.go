package main

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func checkPartitions(t *testing.T, run wordRunner, subgroups ...int) {
	const invocations, results = 80, 6
	module := compileGLSL(t, `#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_NV_shader_subgroup_partitioned : require
layout(local_size_x = 80) in;
layout(binding = 0) buffer V { uint v[]; };
void main() {
    uint at = 6 * gl_LocalInvocationIndex, x = v[at];
    if (x % 5 == 0) return;
    uvec4 subset = subgroupPartitionNV(vec2(x % 2, x % 3 == 0 ? uintBitsToFloat(0x7fc00000) : x % 3));
    v[at] = subgroupBallotBitCount(subset);
    v[at + 1] = subgroupPartitionedAddNV(x, subset);
    v[at + 2] = subgroupPartitionedInclusiveXorNV(uvec2(1, x), subset).y;
    v[at + 3] = subgroupPartitionedExclusiveMinNV(x, subset);
    v[at + 4] = uint(subgroupPartitionedMaxNV(float(x), subset));
    v[at + 5] = uint(subgroupPartitionedExclusiveOrNV(x > 500, subset));
}`)
	random := rand.New(rand.NewPCG(5, 6))
	words := make([]uint32, invocations*results)
	for i := range invocations {
		words[i*results] = random.Uint32N(1000)
	}
	for _, size := range subgroups {
		got := run(t, module, words, "--subgroup-size", strconv.Itoa(size))
		for i := range invocations {
			x := words[i*results]
			if x%5 == 0 {
				continue
			}
			want := []uint32{0, 0, 0, math.MaxUint32, 0, 0}
			for j := i / size * size; j < min(i/size*size+size, invocations); j++ {
				y := words[j*results]
				if j != i && (y%5 == 0 || x%3 == 0 || y%6 != x%6) {
					continue
				}
				want[0], want[1], want[4] = want[0]+1, want[1]+y, max(want[4], y)
				if j <= i {
					want[2] ^= y
				}
				if j < i {
					want[3], want[5] = min(want[3], y), want[5]|min(y/501, 1)
				}
			}
			require.Equal(t, want, got[i*results:][:results], "invocation %d in subgroups of %d", i, size)
		}
	}
}

func TestPartitions(t *testing.T) { checkPartitions(t, wordsOnCPU, 1, 8, 128) }

func TestGPUPartitions(t *testing.T) {
	onEachGPU(t, func(t *testing.T, run wordRunner) { checkPartitions(t, run, 32) })
}
