// Package floatmode writes the modes for rounding and for denormals into a function, as plain instructions.
//
// LLVM has no other way to say them. Its constrained intrinsics assume a rounding mode and do not set one,
// and its attribute for denormals allows flushing and does not demand it.
package floatmode

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Settings has the modes for floats of 16, 32 and 64 bits. The zero value asks for nothing.
type Settings struct{ byWidth [3]setting }

// In a setting, zero means that the caller's choice holds, or else LLVM's own.
type setting struct {
	rounding, denormals, arithmetic spirv.ExecutionMode
}

// The execution modes that a function's decorations stand for, by the decoration's value.
var (
	roundingModes = [...]spirv.ExecutionMode{
		spirv.FPRoundingModeRTE: spirv.ExecutionModeRoundingModeRTE,
		spirv.FPRoundingModeRTZ: spirv.ExecutionModeRoundingModeRTZ,
		spirv.FPRoundingModeRTP: spirv.ExecutionModeRoundingModeRTPINTEL,
		spirv.FPRoundingModeRTN: spirv.ExecutionModeRoundingModeRTNINTEL,
	}
	denormalModes = [...]spirv.ExecutionMode{
		spirv.ExecutionModeDenormPreserve,
		spirv.ExecutionModeDenormFlushToZero,
	}
	arithmeticModes = [...]spirv.ExecutionMode{
		spirv.ExecutionModeFloatingPointModeIEEEINTEL,
		spirv.ExecutionModeFloatingPointModeALTINTEL,
	}
)

func (s *Settings) forWidth(width uint32) *setting {
	switch width {
	case 16, 32, 64:
		return &s.byWidth[width/32]
	}
	return &setting{}
}

// forType returns the setting for a float, or a vector of them. Other types have none, and nor has bfloat.
func (s *Settings) forType(m *ir.Module, t ir.Type) setting {
	if !m.IsFloat(t) || m.Scalar(t) == ir.BFloat {
		return setting{}
	}
	return *s.forWidth(uint32(m.Bits(t)))
}

// SetMode records an execution mode, if it is about floats.
func (s *Settings) SetMode(mode spirv.ExecutionMode, width uint32) {
	switch {
	case slices.Contains(roundingModes[:], mode):
		s.forWidth(width).rounding = mode
	case slices.Contains(denormalModes[:], mode):
		s.forWidth(width).denormals = mode
	case slices.Contains(arithmeticModes[:], mode):
		s.forWidth(width).arithmetic = mode
	}
}

// SetDecoration records a function's decoration, if it is one of those that stand for an execution mode.
func (s *Settings) SetDecoration(kind spirv.Decoration, width, value uint32) {
	var modes []spirv.ExecutionMode
	switch kind {
	case spirv.DecorationFunctionRoundingModeINTEL:
		modes = roundingModes[:]
	case spirv.DecorationFunctionDenormModeINTEL:
		modes = denormalModes[:]
	case spirv.DecorationFunctionFloatingPointModeINTEL:
		modes = arithmeticModes[:]
	}
	if value < uint32(len(modes)) {
		s.SetMode(modes[value], width)
	}
}

// With returns the settings that hold in a function which has its own, and is called under s.
// It leaves out those that are LLVM's own, so that equal settings compare equal.
func (s Settings) With(own Settings) Settings {
	for i := range s.byWidth {
		result, own := &s.byWidth[i], own.byWidth[i]
		result.rounding = choose(result.rounding, own.rounding, spirv.ExecutionModeRoundingModeRTE)
		result.denormals = choose(result.denormals, own.denormals, spirv.ExecutionModeDenormPreserve)
		result.arithmetic = choose(result.arithmetic, own.arithmetic, spirv.ExecutionModeFloatingPointModeIEEEINTEL)
	}
	return s
}

func choose(callers, own, usual spirv.ExecutionMode) spirv.ExecutionMode {
	switch own {
	case 0:
		return callers
	case usual:
		return 0
	}
	return own
}

// roundingMode returns the rounding under the name that a decoration has for it.
func (s setting) roundingMode() spirv.FPRoundingMode {
	if s.rounding == 0 {
		return spirv.FPRoundingModeRTE
	}
	return spirv.FPRoundingMode(slices.Index(roundingModes[:], s.rounding))
}
