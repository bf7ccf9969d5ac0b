// Package floatmode writes the modes for rounding and for denormals into a function, as plain instructions.
//
// LLVM has no other way to say them. Its constrained intrinsics assume a rounding mode and do not set one,
// and its attribute for denormals allows flushing and does not demand it.
package floatmode

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Settings has the modes for floats of 16, 32 and 64 bits. The zero value asks for nothing.
type Settings struct{ byWidth [3]setting }

// In a setting, zero means that the caller's choice holds, or else LLVM's own.
type setting struct {
	rounding, denormals, arithmetic spirv.ExecutionMode
}

func (s *Settings) of(width uint32) *setting {
	switch width {
	case 16, 32, 64:
		return &s.byWidth[width/32]
	}
	return &setting{}
}

// SetMode records an execution mode, if it is about floats.
func (s *Settings) SetMode(mode spirv.ExecutionMode, width uint32) {
	switch mode {
	case spirv.ExecutionModeRoundingModeRTE, spirv.ExecutionModeRoundingModeRTZ,
		spirv.ExecutionModeRoundingModeRTPINTEL, spirv.ExecutionModeRoundingModeRTNINTEL:
		s.of(width).rounding = mode
	case spirv.ExecutionModeDenormPreserve, spirv.ExecutionModeDenormFlushToZero:
		s.of(width).denormals = mode
	case spirv.ExecutionModeFloatingPointModeIEEEINTEL, spirv.ExecutionModeFloatingPointModeALTINTEL:
		s.of(width).arithmetic = mode
	}
}

// SetDecoration records a function's decoration, if it is one of those that stand for an execution mode.
func (s *Settings) SetDecoration(kind spirv.Decoration, width, value uint32) {
	var modes []spirv.ExecutionMode // by the decoration's value
	switch kind {
	case spirv.DecorationFunctionRoundingModeINTEL:
		modes = []spirv.ExecutionMode{
			spirv.ExecutionModeRoundingModeRTE, spirv.ExecutionModeRoundingModeRTZ,
			spirv.ExecutionModeRoundingModeRTPINTEL, spirv.ExecutionModeRoundingModeRTNINTEL,
		}
	case spirv.DecorationFunctionDenormModeINTEL:
		modes = []spirv.ExecutionMode{spirv.ExecutionModeDenormPreserve, spirv.ExecutionModeDenormFlushToZero}
	case spirv.DecorationFunctionFloatingPointModeINTEL:
		modes = []spirv.ExecutionMode{
			spirv.ExecutionModeFloatingPointModeIEEEINTEL, spirv.ExecutionModeFloatingPointModeALTINTEL,
		}
	}
	if value < uint32(len(modes)) {
		s.SetMode(modes[value], width)
	}
}

// With returns the settings that hold in a function which has its own, and is called under s.
// It leaves out those that are LLVM's own, so that equal settings compare equal.
func (s Settings) With(own Settings) Settings {
	choose := func(caller *spirv.ExecutionMode, own, usual spirv.ExecutionMode) {
		if own == usual {
			*caller = 0
		} else if own != 0 {
			*caller = own
		}
	}
	for i := range s.byWidth {
		caller, own := &s.byWidth[i], own.byWidth[i]
		choose(&caller.rounding, own.rounding, spirv.ExecutionModeRoundingModeRTE)
		choose(&caller.denormals, own.denormals, spirv.ExecutionModeDenormPreserve)
		choose(&caller.arithmetic, own.arithmetic, spirv.ExecutionModeFloatingPointModeIEEEINTEL)
	}
	return s
}

// forType returns the setting for a float, or a vector of them. Other types have none, and nor has bfloat.
func (s *Settings) forType(m *ir.Module, t ir.Type) setting {
	if !m.IsFloat(t) || m.Scalar(t) == ir.BFloat {
		return setting{}
	}
	return *s.of(uint32(m.Bits(t)))
}
