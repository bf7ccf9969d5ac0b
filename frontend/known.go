// What a caller promises of the resources that a shader will run with.

package frontend

import (
	"cmp"
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// Known has the formats and samplers that the cpu target may take for granted. Its code is then shorter and faster,
// and its entry point refuses any others. What is left out is read as the shader runs. docs/images.md has the words.
type Known struct {
	Images   map[Descriptor]string // a format, such as "rgba8"
	Samplers map[Descriptor]string // words, such as "linear,clamp"
	// Attributes and Colors have the formats of a draw, by location. If Colors is not nil, there are no other targets.
	Attributes, Colors map[uint32]string
}

// Descriptor names a binding, with all its elements if it is an array.
type Descriptor struct{ Set, Binding uint32 }

func (k Known) parse() (pass.Known, error) {
	var parsed pass.Known
	var errs [4]error
	parsed.Images, errs[0] = parseAll(k.Images, Descriptor.key, texel.ParseFormat)
	parsed.Samplers, errs[1] = parseAll(k.Samplers, Descriptor.key, func(words string) (*texel.Sampler, error) {
		sampler, err := texel.ParseSampler(words)
		return &sampler, err
	})
	location := func(n uint32) uint32 { return n }
	parsed.Attributes, errs[2] = parseAll(k.Attributes, location, texel.ParseFormat)
	parsed.Colors, errs[3] = parseAll(k.Colors, location, texel.ParseFormat)
	return parsed, cmp.Or(errs[:]...)
}

func (d Descriptor) key() [2]uint32 { return [2]uint32{d.Set, d.Binding} }

func parseAll[From, To comparable, V any](
	texts map[From]string, key func(From) To, parse func(string) (V, error),
) (map[To]V, error) {
	if texts == nil {
		return nil, nil
	}
	parsed := map[To]V{}
	for from, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, fmt.Errorf("what is known of %v: %w", from, err)
		}
		parsed[key(from)] = value
	}
	return parsed, nil
}
