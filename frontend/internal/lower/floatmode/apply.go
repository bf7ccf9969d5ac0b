package floatmode

// This file walks a function, and flushes denormals. Rounding is in round.go.

import (
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// exempt is an attachment, so that a copy of the function has it too.
const exempt = "spv2ir.exempt"

// Exempt makes [Apply] leave an instruction as it is.
func Exempt(m *ir.Module, instruction ir.Value) { m.Attach(instruction, exempt, m.Tuple()) }

// Unmark undoes [Exempt] in a function that [Apply] does not see.
func Unmark(m *ir.Module, function ir.Value) {
	for v := range m.Code(function) {
		m.Detach(v, exempt)
	}
}

type applier struct {
	emit.Builder
	settings  Settings
	computing map[ir.Value]bool
	flushed   map[ir.Value]bool
	err       error
}

// Apply rewrites a function's arithmetic. Computing has the declared functions whose results must be flushed too.
func Apply(m *ir.Module, function ir.Value, settings Settings, computing map[ir.Value]bool) error {
	a := applier{settings: settings, computing: computing, flushed: map[ir.Value]bool{}}
	if settings != (Settings{}) {
		m.Rewrite(function, a.instruction)
	}
	Unmark(m, function)
	return a.err
}

func (a *applier) instruction(r *ir.Rewriter, v ir.Value) ir.Value {
	a.Builder = emit.On(r)
	if a.Op(v) == ir.OpCall && a.Callee(v) == 0 {
		a.err = fmt.Errorf("an indirect call cannot be given the modes for floats of its caller")
	}
	if !a.computes(v) || a.Attachment(v, exempt) != 0 {
		return v
	}
	for i, operand := range a.Operands(v) {
		a.SetOperand(v, i, a.flush(operand))
	}
	result := r.Keep(v)
	own := a.settings.forType(a.Module, a.TypeOf(v))
	switch {
	case own.arithmetic != 0:
		a.err = fmt.Errorf("LLVM has no arithmetic in the mode %v", own.arithmetic)
	case own.rounding == spirv.ExecutionModeRoundingModeRTZ:
		result = a.towardZero(v)
	case own.rounding != 0:
		a.err = fmt.Errorf("LLVM has no arithmetic in the mode %v", own.rounding)
	}
	return a.flush(result)
}

// computes reports whether an instruction does more with floats than move them.
func (a *applier) computes(v ir.Value) bool {
	switch a.Op(v) {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFNeg, ir.OpFCmp,
		ir.OpFPTrunc, ir.OpFPExt, ir.OpSIToFP, ir.OpUIToFP:
		return true
	case ir.OpCall:
		return a.computing[a.Callee(v)] || a.IntrinsicName(v) != "" && a.TypeOf(v) != ir.Void
	}
	return false
}

// flush replaces a denormal with a zero of its sign, if that is the mode for its type.
func (a *applier) flush(x ir.Value) ir.Value {
	t := a.TypeOf(x)
	if a.settings.forType(a.Module, t).denormals == 0 || a.flushed[x] {
		return x
	}
	leastNormal := [...]float64{0x1p-14, 0x1p-126, 0x1p-1022}[a.Bits(t)/32]
	if f, ok := a.FloatValue(x); ok && (f == 0 || max(f, -f) >= leastNormal) {
		return x
	}
	tiny := a.Compare(ir.FOLT, a.Abs(x), a.Float(t, leastNormal))
	x = a.Select(tiny, a.Math("llvm.copysign", a.Zero(t), x), x)
	a.flushed[x] = true
	return x
}
