// The translator takes one module from bytes to a verdict: it decodes them, builds the typed model, and has the
// rules check each instruction as it is defined.

package frontend

import (
	"bytes"
	"context"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/check"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// maxInput bounds the input, so that indexes and offsets fit 32 bits everywhere.
const maxInput = 1 << 30

// pollEvery is how many instructions pass between two looks at the context.
const pollEvery = 1 << 12

// translator takes one module through the phases.
type translator struct {
	*Workspace
	ctx     context.Context
	options *Options
	result  *Result
	module  *typed.Module
	entry   *typed.EntryPoint // the one that Options.Entry keeps, or nil
	lines   []uint32          // by instruction, where the input was text
	units   []*pass.Unit      // the entry points that a target has taken
	lowered *lower.Output     // the IR, and its symbols for the module's interface
}

// check gives the verdict on an input, and leaves the typed model for lowering.
func (t *translator) check(input []byte) error {
	if len(input) > maxInput {
		return fmt.Errorf("%w: the input has %d bytes; the limit is %d", ErrUnsupported, len(input), maxInput)
	}
	settings := settingsOf(&t.options.Checks)
	decoded, source, faults := t.decode(input, check.NewestVersion(&settings))
	if faults != nil {
		return t.refuseUndecodable(faults)
	}
	t.module, t.lines = &t.model, source.Lines
	t.module.Reset(decoded, t.options.Spec)
	t.module.Spellings = source.Names
	t.result.UnusedSpec = t.module.UnusedOverrides()

	t.checker.Start(t.module, settings)
	if err := t.runRules(); err != nil {
		return err
	}
	if err := t.conclude(); err != nil {
		return err
	}
	if settings.ListNeeds {
		t.result.Requirements = t.requirements()
	}
	return t.selectEntry()
}

// runRules defines each instruction's value and checks it, then checks each function, and then the whole.
func (t *translator) runRules() error {
	m, checker := t.module, &t.checker
	for i := range m.Insts {
		if i%pollEvery == 0 && t.stopped() != nil {
			break
		}
		checker.Instruction(&m.Insts[i])
	}
	if err := t.stopped(); err != nil {
		return err
	}
	checker.ForwardReferences()
	for i := range m.Functions {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		checker.Function(&m.Functions[i])
	}
	checker.Finish()
	return t.stopped()
}

// stopped returns the reason, if there is one, why the rules cannot give a verdict.
func (t *translator) stopped() error {
	m := t.module
	switch {
	case m.Exceeded != nil:
		return fmt.Errorf("%w: %w", ErrUnsupported, m.Exceeded)
	case m.SpecError != nil:
		return fmt.Errorf("%w: %w", ErrOptions, m.SpecError)
	}
	return t.ctx.Err()
}

// decode reads a binary, or assembles text whose header names no version as version.
func (t *translator) decode(input []byte, version spirv.Version) (*spirv.Module, *spirv.Source, []spirv.Fault) {
	if !spirv.IsBinary(input) {
		text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), input)
		// What is not text either gets the reader's word on its size or its magic number.
		if err == nil && len(text) > 0 && bytes.IndexByte(text, 0) < 0 {
			words, source, faults := spirv.Assemble(string(text), version)
			if faults != nil {
				return nil, nil, faults
			}
			m, faults := spirv.Decode(words)
			placeInText(faults, words, source)
			return m, source, faults
		}
	}
	m, faults := t.reader.Read(input)
	return m, &spirv.Source{}, faults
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
