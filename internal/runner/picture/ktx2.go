package picture

// KTX 2.0, without compression. A file has a header, an index of its levels, a description of its format, and the
// levels from the smallest.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/spv2ir/spv2ir/internal/texel"
)

const ktx2Magic = "\xabKTX 20\xbb\r\n\x1a\n"

// ktx2Header follows the magic. A size or a count that does not apply is 0.
type ktx2Header struct {
	Format, TypeSize                     uint32
	Size                                 [3]uint32
	Layers, Faces, Levels                uint32
	Supercompression                     uint32
	DescriptionOffset, DescriptionLength uint32
	_                                    [24]byte // where the keys and the global data are
}

type ktx2Level struct{ Offset, Length, UncompressedLength uint64 }

func decodeKTX2(file []byte) (*Picture, error) {
	cutShort := damaged("KTX2", errors.New("it is cut short"))
	var h ktx2Header
	n, err := binary.Decode(file[len(ktx2Magic):], binary.LittleEndian, &h)
	if err != nil {
		return nil, cutShort
	}
	p, err := h.picture()
	if err != nil {
		return nil, err
	}
	levels := make([]ktx2Level, p.Levels)
	_, err = binary.Decode(file[len(ktx2Magic)+n:], binary.LittleEndian, levels)
	if err != nil {
		return nil, cutShort
	}
	err = p.allocate()
	if err != nil {
		return nil, err
	}
	rest := p.Bytes
	for i, level := range levels {
		switch {
		case level.Length != p.LevelBytes(i):
			return nil, damaged("KTX2",
				fmt.Errorf("level %d has %d bytes, and needs %d", i, level.Length, p.LevelBytes(i)))
		case level.Offset > uint64(len(file)) || level.Length > uint64(len(file))-level.Offset:
			return nil, cutShort
		}
		rest = rest[copy(rest, file[level.Offset:][:level.Length]):]
	}
	return p, nil
}

// picture returns all but the bytes.
func (h *ktx2Header) picture() (*Picture, error) {
	format, known := texel.OfVulkan(h.Format)
	width, height, depth := h.Size[0], h.Size[1], h.Size[2]
	p := &Picture{
		Shape: Shape{"2D", h.Layers != 0}, Format: format, Size: [3]uint32{width, max(height, 1), max(depth, 1)},
		Layers: min(max(h.Layers, 1), MaxLayers+1) * h.Faces, Levels: int(max(h.Levels, 1)),
	}
	switch {
	case h.Supercompression != 0 || h.Format == 0:
		return nil, errors.New("the KTX2 file is compressed; save it without that")
	case !known:
		return nil, fmt.Errorf("the KTX2 file has VkFormat %d, which is none of the formats that run", h.Format)
	case width == 0, height == 0 && depth != 0, h.Faces != 1 && h.Faces != cubeFaces,
		h.Faces == cubeFaces && (height == 0 || depth != 0), depth != 0 && h.Layers != 0:
		return nil, damaged("KTX2", errors.New("its sizes are those of no image"))
	case h.Levels > uint32(bits.Len32(width|height|depth)):
		return nil, damaged("KTX2", fmt.Errorf("it has %d levels, which is more than its size allows", h.Levels))
	case h.Faces == cubeFaces:
		p.Dim = "Cube"
	case depth != 0:
		p.Dim = "3D"
	case height == 0:
		p.Dim = "1D"
	}
	return p, nil
}

func (p *Picture) encodeKTX2() []byte {
	h := ktx2Header{Format: p.Format.Vulkan, TypeSize: uint32(p.Format.Bits[0] / 8), Faces: p.faces(), Levels: uint32(p.Levels)}
	if p.Format.Bits[0]%8 != 0 { // the channels are packed into one number
		h.TypeSize = uint32(p.Format.Bytes())
	}
	copy(h.Size[:p.axes()], p.Size[:])
	if p.Arrayed {
		h.Layers = p.Layers / p.faces()
	}
	levels, description := make([]ktx2Level, p.Levels), describe(p.Format)
	h.DescriptionOffset = uint32(len(ktx2Magic) + binary.Size(h) + binary.Size(levels))
	h.DescriptionLength = uint32(len(description))

	file := append(make([]byte, h.DescriptionOffset), description...)
	rest := p.Bytes
	for i := range slices.Backward(levels) {
		for len(file)%4 != 0 || len(file)%p.Format.Bytes() != 0 {
			file = append(file, 0)
		}
		length := p.LevelBytes(i)
		levels[i] = ktx2Level{uint64(len(file)), length, length}
		start := uint64(len(rest)) - length
		file, rest = append(file, rest[start:]...), rest[:start]
	}
	front, _ := binary.Append([]byte(ktx2Magic), binary.LittleEndian, h)
	front, _ = binary.Append(front, binary.LittleEndian, levels)
	copy(file, front)
	return file
}

// A sample describes one channel, as the Khronos Data Format Specification has it.
type sample struct {
	Offset       uint16
	BitsLessOne  uint8
	Channel      uint8 // with the flags below
	_            [4]byte
	Lower, Upper uint32 // the values that stand for 0, or for -1, and for 1
}

const (
	depthChannel, alphaChannel  = 14, 15
	isLinear, isSigned, isFloat = 0x10, 0x40, 0x80
)

// describe returns a format's basic data format descriptor.
func describe(f texel.Format) []byte {
	var samples []sample
	for channel, width := range f.Bits {
		if width != 0 {
			samples = append(samples, describeChannel(f, channel))
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.Offset, b.Offset) })
	const version, modelRGBSDA, primariesBT709, transferLinear, transferSRGB = 2, 1, 1, 1, 2
	transfer := uint32(transferLinear)
	if f.Kind == texel.SRGB {
		transfer = transferSRGB
	}
	blockBytes := uint32(24 + binary.Size(samples))
	description, _ := binary.Append(nil, binary.LittleEndian, []uint32{
		4 + blockBytes, 0, version | blockBytes<<16, modelRGBSDA | primariesBT709<<8 | transfer<<16, 0, uint32(f.Bytes()), 0,
	})
	description, _ = binary.Append(description, binary.LittleEndian, samples)
	return description
}

func describeChannel(f texel.Format, channel int) sample {
	width := f.Bits[channel]
	s := sample{Offset: uint16(f.Offset(channel)), BitsLessOne: width - 1, Channel: uint8(channel), Upper: 1}
	switch {
	case f.Name[0] == 'd':
		s.Channel = depthChannel
	case channel == 3 && f.Kind == texel.SRGB:
		s.Channel = alphaChannel | isLinear
	case channel == 3:
		s.Channel = alphaChannel
	}
	switch f.Kind {
	case texel.UNorm, texel.SRGB:
		s.Upper = 1<<width - 1
	case texel.SNorm:
		s.Channel |= isSigned
		s.Upper = 1<<(width-1) - 1
		s.Lower = -s.Upper
	case texel.SInt:
		s.Channel |= isSigned
		s.Lower = math.MaxUint32
	case texel.Float:
		s.Channel |= isFloat
		s.Upper = math.Float32bits(1)
		if width >= 16 {
			s.Channel |= isSigned
			s.Lower = math.Float32bits(-1)
		}
	}
	return s
}
