package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/formula"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// firstExtOperand is the word at which an extended instruction's own operands start.
const firstExtOperand = 2

// extInst lowers an instruction of an extended set, other than debug information.
func (l *Lowerer) extInst(in *Inst) {
	number := in.Word(1)
	switch f := formula.Extended(in.Set, l.exactVariant(in)); {
	case in.Set.IsNonSemantic():
		// All of these may be removed. Two are kept, since they help to debug a shader.
		if (in.Set == spirv.SetDebugPrintf || in.Set == spirv.SetDebugBreak) && in.Set.Instruction(number) != nil && !in.Malformed {
			l.defaultCall(in)
		}
	case in.Set.Instruction(number) == nil:
		l.Unsupported("instruction %d of the extended set %s is unknown", number, l.M.Label(in.Arg(0)))
	case f.Exists() && !l.hasForeignOperand(in):
		if in.Set == spirv.SetGLSL && (number == spirv.GLSLModf || number == spirv.GLSLFrexp) {
			l.storeSecondResult(in, f)
		} else {
			l.applyFormula(in, f, firstExtOperand)
		}
	case in.Set == spirv.SetOpenCL && number >= spirv.OpenCLVloadn && number <= spirv.OpenCLVstoreaHalfnR:
		l.vectorAccess(in)
	default:
		l.defaultCall(in)
	}
}

// exactVariant returns the number of the extended instruction to compute in's result with. A module that
// asks for signed zeros gets the forms of minimum and maximum that order them.
func (l *Lowerer) exactVariant(in *Inst) uint32 {
	number := in.Word(1)
	signedZeros := l.M.Has(spirv.CapabilitySignedZeroInfNanPreserve) || l.M.Has(spirv.CapabilityFloatControls2)
	if in.Set != spirv.SetGLSL || !signedZeros {
		return number
	}
	switch number {
	case spirv.GLSLFMin:
		return spirv.GLSLNMin
	case spirv.GLSLFMax:
		return spirv.GLSLNMax
	case spirv.GLSLFClamp:
		return spirv.GLSLNClamp
	}
	return number
}

func (l *Lowerer) hasForeignOperand(in *Inst) bool {
	for _, id := range in.Args(firstExtOperand) {
		if t := l.M.TypeOf(id); t.IsCooperativeMatrix() || isNarrowFloat(t.Scalar()) {
			return true
		}
	}
	return isNarrowFloat(l.M.Type(in.Type).Scalar())
}

// applyFormula takes the operands from word first on as the formula's arguments.
func (l *Lowerer) applyFormula(in *Inst, f formula.Formula, first int) {
	args := make([]ir.Value, len(in.Words)-first)
	for i := range args {
		args[i] = l.arg(in, first+i)
	}
	l.values[in.ID] = f.Emit(l.B, l.resultType(in), args...)
}

// storeSecondResult lowers Modf and Frexp, which give one of their results through a pointer.
func (l *Lowerer) storeSecondResult(in *Inst, f formula.Formula) {
	b, x, p := l.B, l.arg(in, firstExtOperand), l.Pointer(in.Arg(firstExtOperand+1))
	second := b.TypeOf(x)
	switch {
	case !p.Type.IsNone():
		second = l.Type(p.Type)
	case in.Word(1) == spirv.GLSLFrexp:
		second = b.WithScalar(second, ir.I32)
	}
	both := f.Emit(b, b.StructType(b.TypeOf(x), second), x)
	if bytes := uint64(b.Bits(second) / 8); p.Type.IsNone() {
		l.storeAt(place{p, access{}}, b.Extract(both, 1), bytes)
	} else {
		l.Store(p, b.Extract(both, 1))
	}
	l.values[in.ID] = b.Extract(both, 0)
}

// vectorAccesses describes OpenCL's vload and vstore instructions.
var vectorAccesses = [...]struct{ store, half, aligned bool }{
	spirv.OpenCLVloadn:        {},
	spirv.OpenCLVloadHalf:     {half: true},
	spirv.OpenCLVloadHalfn:    {half: true},
	spirv.OpenCLVloadaHalfn:   {half: true, aligned: true},
	spirv.OpenCLVstoren:       {store: true},
	spirv.OpenCLVstoreHalf:    {store: true, half: true},
	spirv.OpenCLVstoreHalfR:   {store: true, half: true},
	spirv.OpenCLVstoreHalfn:   {store: true, half: true},
	spirv.OpenCLVstoreHalfnR:  {store: true, half: true},
	spirv.OpenCLVstoreaHalfn:  {store: true, half: true, aligned: true},
	spirv.OpenCLVstoreaHalfnR: {store: true, half: true, aligned: true},
}

func (l *Lowerer) vectorAccess(in *Inst) {
	b, form, first := l.B, vectorAccesses[in.Word(1)], firstExtOperand
	t := l.resultType(in)
	if form.store {
		t, first = b.TypeOf(l.arg(in, first)), first+1
	}
	held := t
	if form.half {
		held = b.WithScalar(t, ir.Half)
	}
	scalarBytes, lanes := uint64(b.Bits(held)/8), uint64(b.Lanes(t))
	stride, align := lanes, scalarBytes
	if form.aligned {
		stride = powerOfTwoAbove(lanes)
		align *= stride
	}
	if uint64(b.Bits(held)) != 8*powerOfTwoAbove(scalarBytes) {
		l.Unsupported("%s moves %s, whose components have no address", in.Name(), b.TypeString(held))
	}
	p := place{l.Pointer(in.Arg(first + 1)), access{}}
	p.Addr = b.GEP(b.ArrayType(b.Scalar(held), stride), p.Addr, b.Resize(l.arg(in, first), l.SizeType(), false))
	if !form.store {
		l.values[in.ID] = b.Cast(ir.OpFPExt, l.loadAt(p, held, align), t)
		return
	}
	x := l.arg(in, firstExtOperand)
	if form.half {
		x = l.ConvertFloat(x, held, spirv.FPRoundingMode(in.Word(first+2))) // absent, it reads as RTE
	}
	l.storeAt(p, x, align)
}
