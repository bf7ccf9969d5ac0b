package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheClockAdvances(t *testing.T) {
	module := compileGLSL(t, `#version 450
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer V { uint v[]; };
void main() {
    uint64_t start = packUint2x32(clock2x32ARB());
    for (int i = 0; i < 10000; i++) atomicAdd(v[0], 1);
    uint64_t ticks = clockRealtimeEXT() - start;
    if (ticks > 0 && ticks < 1ul << 40) atomicAdd(v[1], 1);
}`)
	assert.Equal(t, []uint32{80000, 8}, wordsOnCPU(t, module, make([]uint32, 2)))
}
