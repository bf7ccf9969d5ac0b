package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/spv2ir/spv2ir/internal/texel"
)

const pngMagic = "\x89PNG"

func fitsPNG(format texel.Format) bool {
	return slices.Contains([]string{"rgba8", "rgba8_srgb", "rgba16"}, format.Name)
}

// decodePNG gives rgba8, or rgba16 for a file of 16 bits. Colours are not multiplied by alpha.
func decodePNG(file []byte) (*Picture, error) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, damaged("PNG", err)
	}
	name := "rgba8"
	if config.ColorModel == color.Gray16Model || config.ColorModel == color.RGBA64Model ||
		config.ColorModel == color.NRGBA64Model {
		name = "rgba16"
	}
	format, _ := texel.ParseFormat(name)
	p, err := Blank(Shape{Dim: "2D"}, format, []uint32{uint32(config.Width), uint32(config.Height)})
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, damaged("PNG", err)
	}
	canvas := p.canvas(p.Bytes)
	for y := range config.Height {
		for x := range config.Width {
			canvas.Set(x, y, decoded.At(x, y))
		}
	}
	p.swapBytes(p.Bytes)
	return p, nil
}

func damaged(kind string, cause error) error {
	return fmt.Errorf("the %s file is damaged: %w", kind, cause)
}

type canvas interface {
	image.Image
	Set(x, y int, c color.Color)
}

// canvas sees some texels as one image, in which layers and slices stand below each other.
func (p *Picture) canvas(texels []byte) canvas {
	stride := int(p.Size[0]) * p.Format.Bytes()
	bounds := image.Rect(0, 0, int(p.Size[0]), len(texels)/stride)
	if p.Format.Bits[0] == 16 {
		return &image.NRGBA64{Pix: texels, Stride: stride, Rect: bounds}
	}
	return &image.NRGBA{Pix: texels, Stride: stride, Rect: bounds}
}

// swapBytes converts 16-bit channels between our byte order and that of Go's images.
func (p *Picture) swapBytes(texels []byte) {
	for i := 0; p.Format.Bits[0] == 16 && i < len(texels); i += 2 {
		texels[i], texels[i+1] = texels[i+1], texels[i]
	}
}

// encodePNG writes the first level.
func (p *Picture) encodePNG() []byte {
	texels := slices.Clone(p.Bytes[:p.LevelBytes(0)])
	p.swapBytes(texels)
	var file bytes.Buffer
	_ = png.Encode(&file, p.canvas(texels)) // It fails only for an empty image, or if writing does.
	return file.Bytes()
}
