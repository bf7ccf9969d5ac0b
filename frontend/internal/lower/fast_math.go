package lower

// Fast-math flags only permit, so it is always safe to leave one out. An instruction has those of its
// FPFastMathMode, or else the default of the entry points.
//
// Where it becomes several LLVM instructions, they get only the flags that let LLVM rearrange. The others promise
// something of the operands and the result, and the steps between may pass through an infinity or a NaN all the same.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// fastMathState is what the execution modes say. Any entry point may reach any function, so all must agree.
type fastMathState struct {
	defaults  map[*typed.Type]ir.Flags // by scalar type
	forbidden ir.Flags
}

const promisesOfValues = ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros

var fastMathBits = [...]struct {
	mode  spirv.FPFastMathMode
	flags ir.Flags
}{
	{spirv.FPFastMathModeNotNaN, ir.NoNaNs},
	{spirv.FPFastMathModeNotInf, ir.NoInfs},
	{spirv.FPFastMathModeNSZ, ir.NoSignedZeros},
	{spirv.FPFastMathModeAllowRecip, ir.AllowReciprocal},
	{spirv.FPFastMathModeAllowContract, ir.Contract},
	{spirv.FPFastMathModeAllowReassoc, ir.Reassociate},
	{spirv.FPFastMathModeFast, ir.Fast},
}

func fastMathFlags(mask uint32) (flags ir.Flags) {
	for _, row := range fastMathBits {
		if spirv.FPFastMathMode(mask)&row.mode != 0 {
			flags |= row.flags
		}
	}
	return flags
}

func (l *lowerer) findFastMathModes() {
	for i, ep := range l.entryPoints {
		var agreed map[*typed.Type]ir.Flags
		for _, mode := range ep.Modes {
			switch mode.Kind {
			case spirv.ExecutionModeContractionOff:
				l.fastMath.forbidden = ir.Contract
			case spirv.ExecutionModeFPFastMathDefault:
				t := l.m.Type(ID(mode.Params[0]))
				flags := fastMathFlags(uint32(l.m.Constant(ID(mode.Params[1])).Bits))
				if i > 0 {
					flags &= l.fastMath.defaults[t]
				}
				put(&agreed, t, flags)
			}
		}
		l.fastMath.defaults = agreed
	}
}

// allowedFlags returns the fast-math flags of an instruction.
func (l *lowerer) allowedFlags(in *Inst, decorations typed.Decorations) (flags ir.Flags) {
	own := decorations.Find(spirv.DecorationFPFastMathMode)
	switch {
	case own != nil:
		flags = fastMathFlags(own.Word(0))
	case in.Op.Def().Class == spirv.ClassArithmetic || predicates[in.Op] != 0:
		flags = l.fastMath.defaults[l.m.TypeOf(in.Arg(0)).Scalar()]
	}
	if flags == 0 {
		return 0
	}
	if mode, _ := l.rounding(in.ID); mode != spirv.FPRoundingModeRTE {
		return 0 // rearranging would undo the correction
	}
	if decorations.Has(spirv.DecorationNoContraction) {
		flags &^= ir.Contract | ir.Reassociate
	}
	return flags &^ l.fastMath.forbidden
}

// addFastMathFlags puts an instruction's flags on all that it has just become.
func (l *lowerer) addFastMathFlags(in *Inst, decorations typed.Decorations) {
	flags := l.allowedFlags(in, decorations)
	if flags == 0 {
		return
	}
	for v := l.firstFresh; int(v) < l.b.NumValues(); v++ {
		l.b.AddFlags(v, flags&^promisesOfValues)
	}
	result := l.values[in.ID]
	if l.isFresh(result) && (l.isOneOperation(in) || l.isLibraryCall(result)) {
		l.b.AddFlags(result, flags)
	}
}

// isOneOperation reports whether one LLVM instruction, or one intrinsic, does all of an instruction's arithmetic.
func (l *lowerer) isOneOperation(in *Inst) bool {
	switch in.Op {
	case spirv.OpFNegate, spirv.OpFmaKHR, spirv.OpVectorTimesScalar:
		return true
	case spirv.OpExtInst:
		return l.formulaFor(in).IsIntrinsic()
	}
	return binaryOps[in.Op] != 0 || predicates[in.Op] != 0
}
