package lower

// Each instruction goes to the file of its family. What LLVM has no form for becomes a call.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// instruction lowers one instruction, and puts its name and decorations on the result.
func (l *lowerer) instruction(in *Inst) {
	l.at = in
	l.firstFresh = ir.Value(l.b.NumValues())
	l.step()
	decorations := l.m.Decorations(in.ID)
	if l.hasVariants && decorations.Has(spirv.DecorationConditionalINTEL) {
		l.conditionally(in)
	} else {
		l.dispatch(in)
		l.applyFloatDecorations(in, decorations)
	}
	if in.ID == 0 {
		return
	}
	if len(decorations) > 0 || l.m.HasName(in.ID) {
		l.annotate(in, decorations)
	}
	if l.uniformity != nil {
		l.markNonUniform(in)
	}
}

func (l *lowerer) dispatch(in *Inst) {
	var done bool
	switch in.Op.Def().Class {
	case spirv.ClassArithmetic, spirv.ClassBit, spirv.ClassRelationalAndLogical, spirv.ClassConversion,
		spirv.ClassComposite:
		done = l.keptInMemory(in) || l.computation(in)
	case spirv.ClassMemory:
		done = l.memory(in)
	case spirv.ClassAtomic:
		l.atomic(in)
		return
	case spirv.ClassControlFlow:
		done = l.control(in)
	default:
		done = l.miscellaneous(in)
	}
	if done || l.vendorInstruction(in) {
		return
	}
	l.callOperation(in)
	if in.Op.IsTerminator() {
		l.b.Unreachable()
	}
}

// computation lowers an instruction that only computes a value, if LLVM has a form for it.
func (l *lowerer) computation(in *Inst) (done bool) {
	if l.computesWithForeignType(in) {
		return false
	}
	var v ir.Value
	switch in.Op.Def().Class {
	case spirv.ClassArithmetic:
		v = l.arithmetic(in)
	case spirv.ClassBit:
		v = l.bitwise(in)
	case spirv.ClassRelationalAndLogical:
		v = l.relational(in)
	case spirv.ClassConversion:
		v = l.conversion(in)
	default:
		v = l.composite(in)
	}
	l.values[in.ID] = v
	return v != 0
}

// computesWithForeignType reports whether an instruction looks into a type that LLVM can only hold and move.
func (l *lowerer) computesWithForeignType(in *Inst) bool {
	result, operand := l.m.Type(in.Type), l.m.TypeOf(in.Arg(0))
	switch in.Op {
	case spirv.OpCopyObject, spirv.OpConditionalCopyObjectINTEL, spirv.OpCopyLogical, spirv.OpSelect,
		spirv.OpCompositeExtract, spirv.OpCompositeInsert:
		return false
	case spirv.OpCompositeConstruct, spirv.OpCompositeConstructReplicateEXT:
		return isForeignComposite(result)
	}
	if isForeignComposite(result) || isForeignComposite(operand) {
		return true
	}
	moves := in.Op == spirv.OpBitcast || in.Op.Def().Class == spirv.ClassComposite
	return !moves && (isNarrowFloat(result.Scalar()) || isNarrowFloat(operand.Scalar()))
}

func (l *lowerer) miscellaneous(in *Inst) (done bool) {
	b := l.b
	switch in.Op {
	case spirv.OpNop, spirv.OpLoopControlINTEL:
	case spirv.OpLine, spirv.OpNoLine:
		l.debugInstruction(in)
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR:
		l.extendedInstruction(in)
	case spirv.OpFunctionCall:
		l.values[in.ID] = l.functionCall(in)
	case spirv.OpUndef:
		l.values[in.ID] = l.undefined(l.m.Type(in.Type))
	case spirv.OpPoisonKHR:
		l.values[in.ID] = b.Poison(l.sized(l.m.Type(in.Type)).value)
	case spirv.OpFreezeKHR:
		l.values[in.ID] = b.Freeze(l.arg(in, 0))
	case spirv.OpSizeOf:
		l.values[in.ID] = l.sizeOfPointee(in)
	case spirv.OpAssumeTrueKHR:
		b.Intrinsic("llvm.assume", nil, ir.Void, l.arg(in, 0))
	case spirv.OpExpectKHR:
		l.values[in.ID] = l.expect(in)
	case spirv.OpArithmeticFenceEXT:
		l.values[in.ID] = l.arithmeticFence(in)
	default:
		return false
	}
	return true
}

func (l *lowerer) sizeOfPointee(in *Inst) ir.Value {
	result := l.m.Type(in.Type)
	if !result.IsInt() {
		l.refuse("OpSizeOf gives %s, which is no integer", l.m.Describe(result))
	}
	pointer := l.m.TypeOf(in.Arg(0))
	if pointer.IsNone() { // producers also name the pointer's type
		pointer = l.m.Type(in.Arg(0))
	}
	return l.b.Int(l.valueType(result), int64(l.sized(pointer.Pointee()).size))
}

func (l *lowerer) expect(in *Inst) ir.Value {
	if l.m.Type(in.Type).IsVector() { // LLVM takes the hint only for scalars
		return l.arg(in, 0)
	}
	return l.b.Math("llvm.expect", l.arg(in, 0), l.arg(in, 1))
}

func (l *lowerer) arithmeticFence(in *Inst) ir.Value {
	const floats = typed.HoldsFloat16 | typed.HoldsBFloat16 | typed.HoldsFloat32 | typed.HoldsFloat64
	x, t := l.arg(in, 0), l.m.Type(in.Type)
	if l.b.IsFloat(l.resultType(in)) {
		return l.b.Math("llvm.arithmetic.fence", x)
	}
	if t.Holds&floats != 0 {
		l.refuse("LLVM has no arithmetic fence for %s", l.m.Describe(t))
	}
	return x
}
