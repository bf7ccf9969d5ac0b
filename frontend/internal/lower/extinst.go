package lower

// An extended instruction is a formula where package formula has one, and else a call. Those that touch memory are
// lowered here, since a formula only computes.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/formula"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// firstExtOperand is the word at which an extended instruction's own operands start.
const firstExtOperand = 2

func (l *lowerer) extendedInstruction(in *Inst) {
	number := in.Word(1)
	isKnown := in.Set.Instruction(number) != nil
	f := l.formulaFor(in)
	switch {
	case in.Set.IsDebugInfo():
		l.debugInstruction(in)
	case in.Set.IsNonSemantic():
		// All of these may be removed. Two are kept, since they help to debug a shader.
		if (in.Set == spirv.SetDebugPrintf || in.Set == spirv.SetDebugBreak) && isKnown && !in.Malformed {
			l.callOperation(in)
		}
	case !isKnown:
		l.refuse("instruction %d of the extended set %s is unknown", number, l.m.Label(in.Arg(0)))
	case in.Set == spirv.SetOpenCL && number >= spirv.OpenCLVloadn && number <= spirv.OpenCLVstoreaHalfnR:
		l.vectorAccess(in)
	case !f.Exists() || l.hasForeignOperand(in):
		l.callOperation(in)
	case in.Set == spirv.SetGLSL && (number == spirv.GLSLModf || number == spirv.GLSLFrexp):
		l.values[in.ID] = l.storeSecondResult(in, f)
	default:
		l.values[in.ID] = l.applyFormula(in, f, firstExtOperand)
	}
}

// formulaFor gives a module that asks for signed zeros the forms of minimum and maximum that order them.
func (l *lowerer) formulaFor(in *Inst) formula.Formula {
	number := in.Word(1)
	keepsZeros := l.m.Has(spirv.CapabilitySignedZeroInfNanPreserve) || l.m.Has(spirv.CapabilityFloatControls2)
	if in.Set == spirv.SetGLSL && keepsZeros {
		switch number {
		case spirv.GLSLFMin:
			number = spirv.GLSLNMin
		case spirv.GLSLFMax:
			number = spirv.GLSLNMax
		case spirv.GLSLFClamp:
			number = spirv.GLSLNClamp
		}
	}
	return formula.Extended(in.Set, number)
}

// hasForeignOperand reports whether an extended instruction works on a type that LLVM cannot compute with.
func (l *lowerer) hasForeignOperand(in *Inst) bool {
	for _, id := range in.Args(firstExtOperand) {
		t := l.m.TypeOf(id)
		if t.IsCooperativeMatrix() || isNarrowFloat(t.Scalar()) {
			return true
		}
	}
	return isNarrowFloat(l.m.Type(in.Type).Scalar())
}

// applyFormula takes the operands from word first on as the formula's arguments.
func (l *lowerer) applyFormula(in *Inst, f formula.Formula, first int) ir.Value {
	args := make([]ir.Value, len(in.Words)-first)
	for i := range args {
		args[i] = l.arg(in, first+i)
	}
	return f.Emit(l.b, l.resultType(in), args...)
}

// storeSecondResult lowers Modf and Frexp, which give one of their results through a pointer. It returns the other.
func (l *lowerer) storeSecondResult(in *Inst, f formula.Formula) ir.Value {
	b, x := l.b, l.arg(in, firstExtOperand)
	to := place{pointer: l.pointerOf(in.Arg(firstExtOperand + 1))}
	isUntyped := to.pointee.IsNone()
	second := b.TypeOf(x)
	switch {
	case !isUntyped:
		second = l.valueType(to.pointee)
	case in.Word(1) == spirv.GLSLFrexp:
		second = b.WithScalar(second, ir.I32)
	}
	both := f.Emit(b, b.StructType(b.TypeOf(x), second), x)
	if isUntyped {
		l.storeAt(to, b.Extract(both, 1), l.llvmLayout.Size(b.Scalar(second)))
	} else {
		l.store(to, b.Extract(both, 1))
	}
	return b.Extract(both, 0)
}

// vectorAccesses describes OpenCL's vload and vstore instructions.
var vectorAccesses = [...]struct {
	store   bool // its first operand is what it stores
	half    bool // memory holds halves
	aligned bool // as a whole vector, so three components take the room of four
	rounds  bool // its last operand is a rounding mode
}{
	spirv.OpenCLVloadn:        {},
	spirv.OpenCLVloadHalf:     {half: true},
	spirv.OpenCLVloadHalfn:    {half: true},
	spirv.OpenCLVloadaHalfn:   {half: true, aligned: true},
	spirv.OpenCLVstoren:       {store: true},
	spirv.OpenCLVstoreHalf:    {store: true, half: true},
	spirv.OpenCLVstoreHalfR:   {store: true, half: true, rounds: true},
	spirv.OpenCLVstoreHalfn:   {store: true, half: true},
	spirv.OpenCLVstoreHalfnR:  {store: true, half: true, rounds: true},
	spirv.OpenCLVstoreaHalfn:  {store: true, half: true, aligned: true},
	spirv.OpenCLVstoreaHalfnR: {store: true, half: true, aligned: true, rounds: true},
}

func (l *lowerer) vectorAccess(in *Inst) {
	b, form := l.b, vectorAccesses[in.Word(1)]
	t, offsetOperand := l.resultType(in), firstExtOperand
	if form.store {
		t = b.TypeOf(l.arg(in, firstExtOperand))
		offsetOperand++
	}
	held := t
	if form.half {
		held = b.WithScalar(t, ir.Half)
	}
	if !isWholeBytes(b.Bits(held)) {
		l.refuse("%s moves %s, whose components have no address", in.Name(), b.TypeString(held))
	}
	component := b.Scalar(held)
	step, align := uint64(b.Lanes(held)), l.llvmLayout.StoreSize(component)
	if form.aligned {
		align = l.llvmLayout.Size(held)
		step = align / l.llvmLayout.Size(component)
	}
	p := place{pointer: l.pointerOf(in.Arg(offsetOperand + 1))}
	p.address = b.GEP(b.ArrayType(component, step), p.address, b.Unsigned(l.arg(in, offsetOperand), l.sizeType()))
	if !form.store {
		l.values[in.ID] = b.Cast(ir.OpFPExt, l.loadAt(p, held, align), t)
		return
	}
	x := l.arg(in, firstExtOperand)
	if held != t {
		x = l.convertFloat(x, held)
		if form.rounds {
			x = l.round(x, spirv.FPRoundingMode(in.Word(offsetOperand+2)))
		}
	}
	l.storeAt(p, x, align)
}
