package texel

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

func TestEveryFormatOfSPIRVHasARow(t *testing.T) {
	for number := spirv.ImageFormatRgba32f; number <= spirv.ImageFormatR64i; number++ {
		_, found := OfSPIRV(number.String())
		assert.True(t, found, number)
	}
}

func TestSamplerWords(t *testing.T) {
	s, err := ParseSampler("min-linear, mirror,border,white,greater-equal,bias=-0.5,max-lod=3")
	require.NoError(t, err)
	assert.Equal(t, Sampler{
		MinFilter: Linear, AddressModes: [3]uint32{Mirror, Border, Border}, BorderColor: OpaqueWhite,
		CompareOp: IfGreater | IfEqual, LODBias: -0.5, MaxLOD: 3,
	}, s)
	again, err := ParseSampler(s.String())
	require.NoError(t, err)
	assert.Equal(t, s, again)

	for _, bad := range []string{"", "cubic", "bias=nan", "bias", "clamp,clamp,clamp,clamp", "min-lod=2,max-lod=1"} {
		_, err := ParseSampler(bad)
		assert.Error(t, err, bad)
	}
}
