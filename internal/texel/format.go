// Package texel has what the targets and the runner must agree on about images: the formats, and a sampler's state.
package texel

import (
	"fmt"
	"slices"
	"strings"
)

// Kind says what the bits of a channel mean.
type Kind uint8

// The kinds. A shader sees those before UInt as floats.
const (
	UNorm Kind = iota + 1
	SNorm
	SRGB  // but alpha is UNorm
	Float // of 32 or 16 bits, or without a sign, of 11 or 10
	UInt
	SInt
)

// Format is the layout of one texel, in little-endian order.
type Format struct {
	Name   string // GLSL's
	Vulkan uint32 // its VkFormat
	Kind   Kind
	// Bits has the widths of red, green, blue and alpha, with 0 for one that is missing. Red has the lowest bits,
	// unless IsBGR is set.
	Bits  [4]uint8
	IsBGR bool
}

var formats = [...]Format{
	{"r8", 9, UNorm, [4]uint8{8}, false},
	{"r8_snorm", 10, SNorm, [4]uint8{8}, false},
	{"r8ui", 13, UInt, [4]uint8{8}, false},
	{"r8i", 14, SInt, [4]uint8{8}, false},
	{"rg8", 16, UNorm, [4]uint8{8, 8}, false},
	{"rg8_snorm", 17, SNorm, [4]uint8{8, 8}, false},
	{"rg8ui", 20, UInt, [4]uint8{8, 8}, false},
	{"rg8i", 21, SInt, [4]uint8{8, 8}, false},
	{"rgba8", 37, UNorm, [4]uint8{8, 8, 8, 8}, false},
	{"rgba8_snorm", 38, SNorm, [4]uint8{8, 8, 8, 8}, false},
	{"rgba8ui", 41, UInt, [4]uint8{8, 8, 8, 8}, false},
	{"rgba8i", 42, SInt, [4]uint8{8, 8, 8, 8}, false},
	{"rgba8_srgb", 43, SRGB, [4]uint8{8, 8, 8, 8}, false},
	{"bgra8", 44, UNorm, [4]uint8{8, 8, 8, 8}, true},
	{"bgra8_srgb", 50, SRGB, [4]uint8{8, 8, 8, 8}, true},
	{"rgb10_a2", 64, UNorm, [4]uint8{10, 10, 10, 2}, false},
	{"rgb10_a2ui", 68, UInt, [4]uint8{10, 10, 10, 2}, false},
	{"r16", 70, UNorm, [4]uint8{16}, false},
	{"r16_snorm", 71, SNorm, [4]uint8{16}, false},
	{"r16ui", 74, UInt, [4]uint8{16}, false},
	{"r16i", 75, SInt, [4]uint8{16}, false},
	{"r16f", 76, Float, [4]uint8{16}, false},
	{"rg16", 77, UNorm, [4]uint8{16, 16}, false},
	{"rg16_snorm", 78, SNorm, [4]uint8{16, 16}, false},
	{"rg16ui", 81, UInt, [4]uint8{16, 16}, false},
	{"rg16i", 82, SInt, [4]uint8{16, 16}, false},
	{"rg16f", 83, Float, [4]uint8{16, 16}, false},
	{"rgba16", 91, UNorm, [4]uint8{16, 16, 16, 16}, false},
	{"rgba16_snorm", 92, SNorm, [4]uint8{16, 16, 16, 16}, false},
	{"rgba16ui", 95, UInt, [4]uint8{16, 16, 16, 16}, false},
	{"rgba16i", 96, SInt, [4]uint8{16, 16, 16, 16}, false},
	{"rgba16f", 97, Float, [4]uint8{16, 16, 16, 16}, false},
	{"r32ui", 98, UInt, [4]uint8{32}, false},
	{"r32i", 99, SInt, [4]uint8{32}, false},
	{"r32f", 100, Float, [4]uint8{32}, false},
	{"rg32ui", 101, UInt, [4]uint8{32, 32}, false},
	{"rg32i", 102, SInt, [4]uint8{32, 32}, false},
	{"rg32f", 103, Float, [4]uint8{32, 32}, false},
	{"rgb32ui", 104, UInt, [4]uint8{32, 32, 32}, false},
	{"rgb32i", 105, SInt, [4]uint8{32, 32, 32}, false},
	{"rgb32f", 106, Float, [4]uint8{32, 32, 32}, false},
	{"rgba32ui", 107, UInt, [4]uint8{32, 32, 32, 32}, false},
	{"rgba32i", 108, SInt, [4]uint8{32, 32, 32, 32}, false},
	{"rgba32f", 109, Float, [4]uint8{32, 32, 32, 32}, false},
	{"r64ui", 110, UInt, [4]uint8{64}, false},
	{"r64i", 111, SInt, [4]uint8{64}, false},
	{"r11f_g11f_b10f", 122, Float, [4]uint8{11, 11, 10}, false},
	{"d16", 124, UNorm, [4]uint8{16}, false},
	{"d32f", 126, Float, [4]uint8{32}, false},
}

// VulkanLimit is more than the VkFormat of any format here.
const VulkanLimit = 128

// Formats lists them all.
func Formats() []Format { return slices.Clone(formats[:]) }

func find(matches func(Format) bool) (Format, bool) {
	i := slices.IndexFunc(formats[:], matches)
	if i < 0 {
		return Format{}, false
	}
	return formats[i], true
}

// ParseFormat returns the format of a name.
func ParseFormat(name string) (Format, error) {
	format, found := find(func(f Format) bool { return f.Name == name })
	if !found {
		return format, fmt.Errorf("%q is not a format, such as rgba8, rgba8_srgb, rg16f, r32ui or d32f", name)
	}
	return format, nil
}

// OfVulkan returns the format of a VkFormat, if there is one.
func OfVulkan(number uint32) (Format, bool) {
	return find(func(f Format) bool { return f.Vulkan == number })
}

// OfSPIRV returns the format of an ImageFormat such as "Rgba8Snorm", which is GLSL's name in other letters.
// There is none for "Unknown".
func OfSPIRV(name string) (Format, bool) {
	return find(func(f Format) bool { return strings.EqualFold(strings.ReplaceAll(f.Name, "_", ""), name) })
}

// Bytes returns the size of a texel.
func (f Format) Bytes() int {
	return (int(f.Bits[0]) + int(f.Bits[1]) + int(f.Bits[2]) + int(f.Bits[3])) / 8
}

// Offset returns the lowest bit of a channel.
func (f Format) Offset(channel int) int {
	if f.IsBGR && channel < 3 {
		channel = 2 - channel
	}
	offset := 0
	for _, bits := range f.Bits[:channel] {
		offset += int(bits)
	}
	return offset
}

// Component returns the widest type that a shader may see a channel as, in reflection's words.
func (f Format) Component() string {
	width := "32"
	if f.Bits[0] == 64 {
		width = "64"
	}
	switch f.Kind {
	case UInt:
		return "uint" + width
	case SInt:
		return "int" + width
	}
	return "float" + width
}
