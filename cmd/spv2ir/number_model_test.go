// The model of floats that the tests of narrow floats, matrices and modes share. It finds a rounded result by
// searching the encodings, with exact comparisons.

package main

import (
	"encoding/binary"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"sort"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

type floatModel struct {
	glsl                 string
	bits, mantissa, bias int
	largest              uint64
	hasInfinity          bool
}

var (
	modelE4M3   = floatModel{"floate4m3_t", 8, 3, 7, 0x7e, false}
	modelE5M2   = floatModel{"floate5m2_t", 8, 2, 15, 0x7b, true}
	modelBFloat = floatModel{"bfloat16_t", 16, 7, 127, 0x7f7f, true}
	modelHalf   = floatModel{"float16_t", 16, 10, 15, 0x7bff, true}
	modelFloat  = floatModel{"float", 32, 23, 127, 0x7f7fffff, true}
)

func (m floatModel) sign() uint64 { return 1 << (m.bits - 1) }

// magnitude goes on past the largest value as if there were more.
func (m floatModel) magnitude(code uint64) float64 {
	exponent, fraction := int(code>>m.mantissa), float64(code%(1<<m.mantissa))/float64(int(1)<<m.mantissa)
	if exponent == 0 {
		return math.Ldexp(fraction, 1-m.bias)
	}
	return math.Ldexp(1+fraction, exponent-m.bias)
}

func (m floatModel) value(code uint64) float64 {
	rest := code % m.sign()
	x := m.magnitude(rest)
	switch {
	case rest == m.largest+1 && m.hasInfinity:
		x = math.Inf(1)
	case rest > m.largest:
		return math.NaN()
	}
	if code&m.sign() != 0 {
		return -x
	}
	return x
}

// round takes a mode as SPIR-V names it.
func (m floatModel) round(x *big.Float, mode string, saturates bool) uint64 {
	size := new(big.Float).Abs(x)
	against := func(y float64) int { return size.Cmp(big.NewFloat(y)) }
	code := uint64(sort.Search(int(m.largest+1), func(i int) bool { return against(m.magnitude(uint64(i+1))) < 0 }))
	middle := against((m.magnitude(code) + m.magnitude(code+1)) / 2)
	outward := mode == "RTP" && !x.Signbit() || mode == "RTN" && x.Signbit()
	switch {
	case mode == "RTE" && (middle > 0 || middle == 0 && code%2 == 1), outward && against(m.magnitude(code)) > 0:
		code++
	case mode != "RTE" && !outward && !x.IsInf():
		code = min(code, m.largest)
	}
	code = min(code, m.largest+1)
	if saturates {
		code = min(code, m.largest)
	}
	if x.Signbit() {
		code |= m.sign()
	}
	return code
}

func (m floatModel) nearest(x float64) uint64 { return m.round(big.NewFloat(x), "RTE", false) }

// requireSame takes all NaNs for one.
func (m floatModel) requireSame(t *testing.T, want, got uint64, context ...any) {
	t.Helper()
	if !math.IsNaN(m.value(want)) || !math.IsNaN(m.value(got)) {
		require.Equal(t, want, got, context...)
	}
}

// A wordRunner runs a module whose buffer 0:0 has some words, and returns them as it leaves them.
type wordRunner func(t *testing.T, module string, words []uint32, flags ...string) []uint32

func wordsOnCPU(t *testing.T, module string, words []uint32, flags ...string) []uint32 {
	testtool.Clang(t)
	path := filepath.Join(t.TempDir(), "words")
	require.NoError(t, os.WriteFile(path, bytesOfWords(words), 0o600))
	saved := runOK(t, append([]string{module, "--verify-passes", "--buffer", "0:0=" + path, "--save", "0:0=-"}, flags...)...)
	return wordsOfBytes([]byte(saved))
}

func onEachGPU(t *testing.T, check func(t *testing.T, run wordRunner)) {
	eachGPU(t, func(t *testing.T, gpu device, _ int) { check(t, gpu.run) })
}

func bytesOfWords(words []uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	return data
}

func wordsOfBytes(data []byte) []uint32 {
	words := make([]uint32, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, words)
	return words
}

const learningExtensions = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
`
