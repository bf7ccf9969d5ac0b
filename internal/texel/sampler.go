package texel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Sampler is the state of a struct spv2ir_sampler, in the order of its fields and with Vulkan's numbers.
type Sampler struct {
	MagFilter, MinFilter, MipmapMode uint32
	AddressModes                     [3]uint32
	BorderColor                      uint32
	CompareOp                        uint32
	Unnormalized                     uint32
	LODBias, MinLOD, MaxLOD          float32
}

// Linear is a filter or a mipmap mode. The other one, 0, takes the nearest.
const Linear = 1

// The address modes.
const (
	Repeat = iota
	Mirror
	Clamp
	Border
	MirrorOnce
)

// The border colours for floats. That for integers is one more.
const (
	TransparentBlack = 0
	OpaqueBlack      = 2
	OpaqueWhite      = 4
)

// The bits of a CompareOp, which say in which cases it holds. The reference is on the left.
const (
	IfLess = 1 << iota
	IfEqual
	IfGreater
)

var (
	addressModes = []string{"repeat", "mirror", "clamp", "border", "mirror-once"}
	compareOps   = []string{"never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"}
)

// DefaultSampler is nearest, repeats, and uses every level.
func DefaultSampler() Sampler { return Sampler{MaxLOD: 1000} }

// ParseSampler reads words that commas join, as in "linear,clamp,bias=1". docs/images.md lists them.
func ParseSampler(words string) (Sampler, error) {
	s, axis := DefaultSampler(), 0
	for word := range strings.SplitSeq(words, ",") {
		word = strings.TrimSpace(word)
		mode := slices.Index(addressModes, word)
		switch {
		case mode < 0:
			err := s.set(word)
			if err != nil {
				return s, err
			}
		case axis == len(s.AddressModes):
			return s, fmt.Errorf("%q is a fourth address mode", word)
		default:
			for k := axis; k < len(s.AddressModes); k++ {
				s.AddressModes[k] = uint32(mode)
			}
			axis++
		}
	}
	if s.MinLOD > s.MaxLOD {
		return s, fmt.Errorf("min-lod=%g is more than max-lod=%g", s.MinLOD, s.MaxLOD)
	}
	if s.Unnormalized != 0 { // such coordinates fit only the first level
		s.MinLOD, s.MaxLOD, s.MipmapMode = 0, 0, 0
	}
	return s, nil
}

func (s *Sampler) set(word string) error {
	switch word {
	case "nearest":
		s.MagFilter, s.MinFilter, s.MipmapMode = 0, 0, 0
	case "linear":
		s.MagFilter, s.MinFilter, s.MipmapMode = Linear, Linear, Linear
	case "mag-linear":
		s.MagFilter = Linear
	case "min-linear":
		s.MinFilter = Linear
	case "mip-linear":
		s.MipmapMode = Linear
	case "black":
		s.BorderColor = OpaqueBlack
	case "white":
		s.BorderColor = OpaqueWhite
	case "unnormalized":
		s.Unnormalized = 1
	default:
		if !slices.Contains(compareOps, word) {
			return s.setNumber(word)
		}
		s.CompareOp = uint32(slices.Index(compareOps, word))
	}
	return nil
}

func (s *Sampler) setNumber(word string) error {
	name, text, _ := strings.Cut(word, "=")
	field := map[string]*float32{"bias": &s.LODBias, "min-lod": &s.MinLOD, "max-lod": &s.MaxLOD}[name]
	number, err := strconv.ParseFloat(text, 32)
	if field == nil || err != nil || math.IsNaN(number) {
		return fmt.Errorf("%q is not a sampler's word, such as linear, clamp, white, less or bias=1", word)
	}
	*field = float32(number)
	return nil
}

// String returns the words that [ParseSampler] reads as s.
func (s Sampler) String() string {
	words := []string{
		addressModes[s.AddressModes[0]], addressModes[s.AddressModes[1]], addressModes[s.AddressModes[2]], compareOps[s.CompareOp],
		fmt.Sprintf("bias=%g,min-lod=%g,max-lod=%g", s.LODBias, s.MinLOD, s.MaxLOD),
	}
	for _, w := range []struct {
		word string
		set  bool
	}{
		{"mag-linear", s.MagFilter == Linear}, {"min-linear", s.MinFilter == Linear}, {"mip-linear", s.MipmapMode == Linear},
		{"black", s.BorderColor == OpaqueBlack}, {"white", s.BorderColor == OpaqueWhite}, {"unnormalized", s.Unnormalized != 0},
	} {
		if w.set {
			words = append(words, w.word)
		}
	}
	return strings.Join(words, ",")
}
