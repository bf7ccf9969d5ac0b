package floatmode

// Apply visits each instruction that computes with floats. It flushes the operands, corrects the rounding of
// the result, and flushes that. What only moves a float, such as a load or a phi, must not flush it.
//
// What the IR does not show, lowering says with marks. They are attachments, so that a copy of a function has them too.

import (
	"errors"
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

const (
	roundingMark = "spv2ir.rounding"
	computedMark = "spv2ir.computed"
)

// MarkRounding gives an instruction a rounding of its own, which [Apply] prefers to the function's.
func MarkRounding(m *ir.Module, instruction ir.Value, mode spirv.FPRoundingMode) {
	m.Attach(instruction, roundingMark, m.Tuple(m.MetaValue(m.Int(ir.I32, int64(mode)))))
}

// MarkComputed says that an instruction gives the result of a computation, though it only moves a float or is
// a call of a library's function. [Apply] flushes it too.
func MarkComputed(m *ir.Module, instruction ir.Value) { m.Attach(instruction, computedMark, m.Tuple()) }

type applier struct {
	emit.Builder
	settings Settings
	flushed  map[ir.Value]bool // values that are never denormal
	err      error
}

// Apply rewrites a function's arithmetic, and takes the marks off.
func Apply(m *ir.Module, function ir.Value, settings Settings) error {
	a := applier{settings: settings, flushed: map[ir.Value]bool{}}
	m.Rewrite(function, a.instruction)
	return a.err
}

func (a *applier) instruction(r *ir.Rewriter, v ir.Value) ir.Value {
	a.Builder = emit.On(r)
	if a.isIndirectCall(v) && a.settings != (Settings{}) {
		a.err = errors.New("an indirect call cannot be given the modes for floats of its caller")
	}
	if !a.computes(v) {
		return v
	}
	setting := a.settings.forType(a.Module, a.TypeOf(v))
	if setting.arithmetic != 0 {
		a.err = errors.New("LLVM has no arithmetic in the mode " + setting.arithmetic.String())
	}
	rounding := a.roundingOf(v, setting)
	a.Detach(v, roundingMark)
	a.Detach(v, computedMark)
	for i, operand := range a.Operands(v) {
		a.SetOperand(v, i, a.flush(operand))
	}
	r.Keep(v)
	return a.flush(Round(a.Builder, v, rounding))
}

func (a *applier) isIndirectCall(v ir.Value) bool {
	return a.Op(v) == ir.OpCall && a.Callee(v) == 0 && a.Op(a.Operands(v)[0]) != ir.OpInlineAsm
}

// computes reports whether an instruction does more with floats than move them.
func (a *applier) computes(v ir.Value) bool {
	switch a.Op(v) {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFNeg, ir.OpFCmp,
		ir.OpFPTrunc, ir.OpFPExt, ir.OpSIToFP, ir.OpUIToFP:
		return true
	}
	switch a.IntrinsicName(v) {
	case "":
		return a.Attachment(v, computedMark) != 0
	case "llvm.masked.gather", "llvm.masked.scatter":
		return false
	}
	return true
}

func (a *applier) roundingOf(v ir.Value, setting setting) spirv.FPRoundingMode {
	mark := a.Attachment(v, roundingMark)
	if mark == 0 {
		return setting.roundingMode()
	}
	mode, _ := a.IntValue(a.MetaConstant(a.MetaItems(mark)[0]))
	return spirv.FPRoundingMode(mode)
}

// leastNormals is indexed by a float's bits over 32.
var leastNormals = [...]float64{0x1p-14, 0x1p-126, 0x1p-1022}

// flush replaces a denormal with a zero of its sign, if that is the mode for its type.
func (a *applier) flush(x ir.Value) ir.Value {
	t := a.TypeOf(x)
	if a.settings.forType(a.Module, t).denormals == 0 || a.flushed[x] {
		return x
	}
	leastNormal := leastNormals[a.Bits(t)/32]
	constant, isConstant := a.FloatValue(x)
	if isConstant && (constant == 0 || math.Abs(constant) >= leastNormal) {
		return x
	}
	tiny := a.Compare(ir.FOLT, a.Abs(x), a.Float(t, leastNormal))
	result := a.Select(tiny, a.Math("llvm.copysign", a.Zero(t), x), x)
	a.flushed[result] = true
	return result
}
