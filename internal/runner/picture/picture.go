// Package picture holds an image's texels as a shader takes them, and reads and writes them as PNG and KTX2 files.
package picture

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spv2ir/spv2ir/internal/texel"
)

// The limits, which are those of large GPUs.
const (
	MaxSide   = 1 << 15
	MaxLayers = 1 << 12
	MaxBytes  = 1 << 30
)

// ErrTooLarge says that an image passes a limit.
var ErrTooLarge = errors.New("the image is too large")

const cubeFaces = 6

// Shape is what a shader declares of an image.
type Shape struct {
	Dim     string // 1D, 2D, 3D, Cube or Buffer
	Arrayed bool
}

func (s Shape) String() string {
	if s.Arrayed {
		return s.Dim + " array"
	}
	return s.Dim
}

func (s Shape) axes() int {
	switch s.Dim {
	case "1D", "Buffer":
		return 1
	case "3D":
		return 3
	}
	return 2
}

func (s Shape) faces() uint32 {
	if s.Dim == "Cube" {
		return cubeFaces
	}
	return 1
}

// Picture is an image.
type Picture struct {
	Shape
	Format texel.Format
	Size   [3]uint32 // 1 along an axis that it lacks
	Layers uint32    // counting each face of a cube
	Levels int
	// Bytes has the levels from the largest, each by layer, face, slice and row, with no padding.
	Bytes []byte
}

// LevelBytes returns the size of a level.
func (p *Picture) LevelBytes(level int) uint64 {
	bytes := uint64(p.Format.Bytes()) * uint64(p.Layers)
	for _, side := range p.Size {
		bytes *= uint64(max(side>>level, 1))
	}
	return bytes
}

// allocate gives a picture zeros for its bytes, if it is within the limits.
func (p *Picture) allocate() error {
	if max(p.Size[0], p.Size[1], p.Size[2]) > MaxSide || p.Layers > MaxLayers*p.faces() {
		return fmt.Errorf("%w: a side has up to %d texels, and an array up to %d layers",
			ErrTooLarge, MaxSide, MaxLayers)
	}
	if p.Dim == "Cube" && p.Size[0] != p.Size[1] {
		return fmt.Errorf("a cube's faces must be square, not %d × %d", p.Size[0], p.Size[1])
	}
	var total uint64
	for level := range p.Levels {
		total += p.LevelBytes(level)
	}
	if total > MaxBytes {
		return fmt.Errorf("%w: it has %d bytes, and the limit is %d", ErrTooLarge, total, MaxBytes)
	}
	p.Bytes = make([]byte, total)
	return nil
}

// Blank returns one level of zeros. The sizes are those that GLSL's imageSize gives for the shape.
func Blank(shape Shape, format texel.Format, sizes []uint32) (*Picture, error) {
	p := &Picture{Shape: shape, Format: format, Size: [3]uint32{1, 1, 1}, Layers: shape.faces(), Levels: 1}
	wanted := shape.axes()
	if shape.Arrayed {
		wanted++
	}
	if len(sizes) != wanted {
		return nil, fmt.Errorf("a %v image has %d sizes, but %d are given", shape, wanted, len(sizes))
	}
	copy(p.Size[:shape.axes()], sizes)
	if shape.Arrayed {
		p.Layers *= min(sizes[wanted-1], MaxLayers+1)
	}
	return p, p.allocate()
}

// OfTexels returns a texel buffer.
func OfTexels(format texel.Format, bytes []byte) (*Picture, error) {
	switch {
	case len(bytes) > MaxBytes:
		return nil, fmt.Errorf("%w: it has %d bytes, and the limit is %d", ErrTooLarge, len(bytes), MaxBytes)
	case len(bytes) == 0 || len(bytes)%format.Bytes() != 0:
		return nil, fmt.Errorf("%d bytes are no whole number of %s texels, which have %d each",
			len(bytes), format.Name, format.Bytes())
	}
	size := [3]uint32{uint32(len(bytes) / format.Bytes()), 1, 1}
	return &Picture{Shape: Shape{Dim: "Buffer"}, Format: format, Size: size, Layers: 1, Levels: 1, Bytes: bytes}, nil
}

// Decode reads a PNG or a KTX2 file.
func Decode(file []byte) (*Picture, error) {
	switch {
	case strings.HasPrefix(string(file[:min(len(file), len(ktx2Magic))]), ktx2Magic):
		return decodeKTX2(file)
	case strings.HasPrefix(string(file[:min(len(file), len(pngMagic))]), pngMagic):
		return decodePNG(file)
	}
	return nil, errors.New("it is neither a PNG nor a KTX2 file")
}

// Encoder returns the function that gives the contents of a file, by its extension: PNG, KTX2, or else the raw bytes.
func (p *Picture) Encoder(path string) (func() []byte, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".png" && !fitsPNG(p.Format):
		return nil, fmt.Errorf("a PNG holds rgba8, rgba8_srgb or rgba16, not %s; a .ktx2 or a raw file holds any",
			p.Format.Name)
	case p.Dim == "Buffer" && (extension == ".png" || extension == ".ktx2"):
		return nil, errors.New("a texel buffer is saved only as raw bytes")
	case extension == ".png":
		return p.encodePNG, nil
	case extension == ".ktx2":
		return p.encodeKTX2, nil
	}
	return func() []byte { return p.Bytes }, nil
}
