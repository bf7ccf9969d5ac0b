package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/texel"
)

func noisy(t *testing.T, shape Shape, format texel.Format, levels int, sizes ...uint32) *Picture {
	p, err := Blank(shape, format, sizes)
	require.NoError(t, err)
	p.Levels = levels
	require.NoError(t, p.allocate())
	_, _ = rand.NewChaCha8([32]byte{}).Read(p.Bytes)
	return p
}

func named(t *testing.T, name string) texel.Format {
	format, err := texel.ParseFormat(name)
	require.NoError(t, err)
	return format
}

func TestKTX2KeepsEveryShapeAndFormat(t *testing.T) {
	for shape, sizes := range map[Shape][]uint32{
		{"1D", false}: {7}, {"1D", true}: {7, 1}, {"2D", false}: {5, 1}, {"2D", true}: {3, 6, 2},
		{"3D", false}: {2, 3, 5}, {"Cube", false}: {5, 5}, {"Cube", true}: {4, 4, 2},
	} {
		for _, format := range texel.Formats() {
			p := noisy(t, shape, format, 3, sizes...)
			again, err := Decode(p.encodeKTX2())
			require.NoError(t, err, "%v %s", shape, format.Name)
			require.Equal(t, p, again)
		}
	}
}

func TestPNGKeepsColorsUnderAnyAlpha(t *testing.T) {
	for _, name := range []string{"rgba8", "rgba16"} {
		p := noisy(t, Shape{Dim: "2D"}, named(t, name), 1, 40, 30)
		again, err := Decode(p.encodePNG())
		require.NoError(t, err)
		assert.Equal(t, p, again, name)
	}
}

func TestPNGOfAPaletteOrOfGrays(t *testing.T) {
	paletted := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.NRGBA{1, 2, 3, 4}})
	gray := &image.Gray16{Pix: []byte{1, 2}, Stride: 2, Rect: paletted.Rect}
	for source, want := range map[image.Image][]byte{paletted: {1, 2, 3, 4}, gray: {2, 1, 2, 1, 2, 1, 255, 255}} {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, source))
		p, err := Decode(file.Bytes())
		require.NoError(t, err)
		assert.Equal(t, want, p.Bytes)
	}
}

func TestAFileThatIsCutShortIsAnError(t *testing.T) {
	p := noisy(t, Shape{Dim: "2D"}, named(t, "rgba8"), 2, 3, 2)
	for _, file := range [][]byte{p.encodeKTX2(), p.encodePNG()} {
		for length := range file {
			_, err := Decode(file[:length])
			assert.Error(t, err, length)
		}
	}
}

func TestABadHeaderIsNamed(t *testing.T) {
	good := noisy(t, Shape{Dim: "2D"}, named(t, "rgba8"), 2, 3, 2).encodeKTX2()
	for _, c := range []struct {
		offset int
		value  uint32
		want   string
	}{
		{12, 131, "VkFormat 131"}, {20, 0, "those of no image"}, {20, 1 << 31, "too large"}, {20, 2, "level 0 has 24 bytes, and needs 16"},
		{32, 1<<32 - 1, "too large"}, {36, 6, "must be square"}, {40, 3, "3 levels"}, {44, 2, "compressed"}, {84, 1 << 31, "cut short"},
	} {
		file := slices.Clone(good)
		binary.LittleEndian.PutUint32(file[c.offset:], c.value)
		_, err := Decode(file)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestASmallPNGOfAHugeImageIsRefused(t *testing.T) {
	file := noisy(t, Shape{Dim: "2D"}, named(t, "rgba8"), 1, 1, 1).encodePNG()
	binary.BigEndian.PutUint64(file[16:], 30000<<32|30000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	_, err := Decode(file)
	assert.ErrorIs(t, err, ErrTooLarge)
}
