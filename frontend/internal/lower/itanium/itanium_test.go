package itanium

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMangle(t *testing.T) {
	i, c := Builtin("i"), Builtin("c")
	float4, event := Vector(Builtin("f"), 4), Pointer(Class("Event"), 0)
	events, size := Pointer(event, 4), Pointer(i, 0)
	for want, params := range map[string][]Type{
		"_Z1fv":                   {},
		"_Z1fii":                  {i, i},
		"_Z1fDv4_fS_S_":           {float4, float4, float4},
		"_Z1fDv4_fPU3AS1S_":       {float4, Pointer(float4, 1)},
		"_Z1fPU3AS1Dv4_fPU3AS3S_": {Pointer(float4, 1), Pointer(float4, 3)},
		"_Z1fPU4AS11KiS0_":        {PointerToConstant(i, 11), PointerToConstant(i, 11)},
		"_Z1fA3_Dv4_fS_S0_":       {Array(float4, 3), float4, Array(float4, 3)},
		"_Z1fP5EventPU3AS4S0_S2_": {event, events, events},
		"_Z1fDhDhDF16bDF16b":      {Builtin("Dh"), Builtin("Dh"), Builtin("DF16b"), Builtin("DF16b")},
		"_Z1fP1Q1NPU3AS4P5EventS5_U13block_pointerFvvEPU3AS4cPiSA_": {
			Pointer(Class("Q"), 0), Class("N"), events, events, Block(), Pointer(c, 4), size, size,
		},
	} {
		assert.Equal(t, want, Mangle("f", params...))
	}
}
