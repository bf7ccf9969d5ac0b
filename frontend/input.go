// An input is a binary, a binary written out as numbers, or assembly. Its content says which, never its name.

package frontend

import (
	"bytes"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// maxInput bounds the input in any form, so that indexes and offsets fit 32 bits everywhere.
const maxInput = 1 << 30

// decode reads an input, and leaves in t.source what ties it to its text. Assembly that states no version gets
// the given one. If the input is invalid, the result says why.
func (t *translator) decode(input []byte, version spirv.Version) (*spirv.Module, error) {
	if len(input) > maxInput {
		return nil, fmt.Errorf("%w: the input has %d bytes; the limit is %d", ErrUnsupported, len(input), maxInput)
	}
	if spirv.IsBinary(input) {
		return t.decodeBinary(input)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), input)
	switch {
	case err == nil && spirv.IsBinary(text):
		return nil, t.refuseUndecodable([]spirv.Fault{{Message: "the module was saved as text, with a byte order " +
			"mark, as PowerShell's > does; write it again with the compiler's own -o"}})
	case err != nil || len(text) == 0 || bytes.IndexByte(text, 0) >= 0:
		// What is not text either gets the reader's word on its size or its magic number.
		return t.decodeBinary(input)
	}
	return t.decodeText(string(text), version)
}

func (t *translator) decodeBinary(input []byte) (*spirv.Module, error) {
	m, faults := t.reader.Read(input)
	if faults != nil {
		return nil, t.refuseUndecodable(spirv.WhyNotBinary(input, faults))
	}
	return m, nil
}

func (t *translator) decodeText(text string, version spirv.Version) (m *spirv.Module, err error) {
	dumps, faults := spirv.ReadDumps(text)
	switch {
	case len(dumps) > 1: // A verdict on the first alone would pass for one on them all.
		return nil, fmt.Errorf("%w: the file holds %d modules, the first on line %d and the next on line %d; "+
			"give each a file of its own", ErrUnsupported, len(dumps), dumps[0].Line(), dumps[1].Line())
	case len(dumps) == 1:
		return t.decodeDump(&dumps[0])
	case faults == nil:
		m, faults = t.assemble(text, version)
	}
	if faults != nil {
		return nil, t.refuseUndecodable(spirv.WhyNotText(text, faults))
	}
	return m, nil
}

func (t *translator) decodeDump(dump *spirv.Dump) (*spirv.Module, error) {
	m, faults := t.reader.Read(dump.Binary)
	if faults != nil {
		dump.Place(faults)
		return nil, t.refuseUndecodable(spirv.WhyNotBinary(dump.Binary, faults))
	}
	t.source = *dump.Source(m)
	return m, nil
}

func (t *translator) assemble(text string, version spirv.Version) (*spirv.Module, []spirv.Fault) {
	words, source, faults := spirv.Assemble(text, version)
	if faults != nil {
		return nil, faults
	}
	t.source = *source
	m, faults := spirv.Decode(words)
	placeInText(faults, words, source)
	return m, faults
}

// placeInText gives a line to each fault in assembled words.
func placeInText(faults []spirv.Fault, words []uint32, source *spirv.Source) {
	const headerWords = 5
	at, index := headerWords, 0
	for i := range faults {
		for ; 4*at < faults[i].Offset; index++ {
			at += int(words[at] >> 16)
		}
		if index < len(source.Lines) {
			faults[i].Line = int(source.Lines[index])
		}
	}
}

// stricterWithVersion lists the rules that a module can break just by being taken for a newer one.
var stricterWithVersion = []string{
	"branch-same-targets", "device-version", "interface-list", "interface-missing-variable", "layout-not-allowed",
	"sampled-buffer-image", "wrong-version",
}

// explainAssumedVersion tells, on the first diagnostic that may follow from it, that the text stated no version.
func (t *translator) explainAssumedVersion() {
	if !t.source.AssumesVersion {
		return
	}
	for i := range t.result.Diagnostics {
		d := &t.result.Diagnostics[i]
		if slices.Contains(stricterWithVersion, d.Rule) {
			d.Message += fmt.Sprintf(` (SPIR-V %v was assumed; name another in a first line such as "; Version: 1.3")`,
				t.module.Version)
			return
		}
	}
}
