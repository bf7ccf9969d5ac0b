// Package lower turns a checked module into LLVM IR. It trusts the checks, and refuses
// what it cannot express. docs/ir.md describes the result.
package lower

import (
	"context"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type (
	// Inst is one SPIR-V instruction.
	Inst = typed.Inst
	// ID names a SPIR-V result.
	ID = typed.ID
)

// Options choose what is lowered.
type Options struct {
	// Entry, if set, keeps only that entry point and what it reaches.
	Entry      *typed.EntryPoint
	StripDebug bool
}

// Refusal says that a valid module has something that cannot be lowered.
type Refusal struct {
	At      *Inst // nil if no instruction is to blame
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Lowerer is the state of one lowering.
type Lowerer struct {
	Options
	M *typed.Module
	B *ir.Builder

	ctx    context.Context
	kernel bool  // the module is not a shader
	at     *Inst // being lowered
	steps  uint32

	values  []ir.Value // by id; of a function, its IR function
	details []uint32   // by id: an index in facts, for a pointer or a value that is kept in memory
	facts   []facts
	types   []typeInfo // by Type.Index
	body    body
	queue   []*typed.Function // declared, and yet to be defined

	constants  constantState
	symbols    symbolState
	notes      annotations
	debug      debugState
	calls      callState
	interfaces interfaceState
	floats     floatState
	layout     *ir.Layout
	structured []structuredLoop
	maxValues  int
	textLeft   int64

	initializesOnEntry bool // some variable does
}

// Limits on the IR, which a few instructions could otherwise make any size.
const (
	baseValues           = 1 << 18
	valuesPerInstruction = 128
)

// abort carries an error up to Lower.
type abort struct{ err error }

// Lower lowers a module in which the checks found no error. Its error is a *Refusal or the context's.
func Lower(ctx context.Context, m *typed.Module, options Options) (out *Output, err error) {
	l := &Lowerer{
		Options: options, M: m, B: ir.NewBuilder(ir.NewModule()), ctx: ctx,
		kernel:    !m.Has(spirv.CapabilityShader) && m.Has(spirv.CapabilityKernel),
		values:    make([]ir.Value, m.NumIDs()),
		details:   make([]uint32, m.NumIDs()),
		facts:     make([]facts, 1),
		types:     make([]typeInfo, m.NumTypes()),
		maxValues: baseValues + valuesPerInstruction*len(m.Insts),
		textLeft:  baseText + textPerWord*int64(m.Insts[len(m.Insts)-1].Offset),
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			out, err = nil, cause.err
		default:
			panic(cause)
		}
	}()
	l.module()
	return l.output(), nil
}

func (l *Lowerer) module() {
	l.B.Grow(len(l.M.Insts) + len(l.M.Insts)/4)
	l.chooseTriple()
	l.boundMatrixLengths()
	l.reserveNames()
	l.findFloatModes()
	l.beginAnnotations()
	l.beginDebug()
	if l.Entry != nil {
		l.Function(l.Entry.Func)
	} else {
		for i := range l.M.Functions {
			l.Function(&l.M.Functions[i])
		}
	}
	for _, variable := range l.M.Variables {
		if l.Entry == nil {
			l.Global(variable.ID)
		}
	}
	if l.Entry != nil {
		for _, id := range l.Entry.Interface {
			l.Global(id)
		}
	}
	l.initializesOnEntry = slices.ContainsFunc(l.M.Variables, l.isInitializedOnEntry)
	l.graphs()
	for i := 0; i < len(l.queue); i++ {
		l.define(l.queue[i])
	}
	l.at, l.B.Location = nil, 0
	l.finishDebug()
	l.describeModule()
	l.at = nil
	l.keepConvergence()
	l.applyFloatModes()
	l.measureText()
}

const vectorAlignments = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64"

// chooseTriple takes the triple and the data layout of LLVM's SPIR-V back end.
func (l *Lowerer) chooseTriple() {
	b := l.B
	switch {
	case l.SizeType() == ir.I32:
		b.Triple, b.DataLayout = "spirv32-unknown-unknown", "e-p:32:32"+vectorAlignments+"-G1"
	case l.kernel:
		b.Triple, b.DataLayout = "spirv64-unknown-unknown", "e"+vectorAlignments+"-G1"
	default:
		b.Triple, b.DataLayout = "spirv-unknown-vulkan1.3", "e"+vectorAlignments+"-G10"
	}
	if l.M.Has(spirv.CapabilityFunctionPointersINTEL) {
		b.DataLayout += "-P9" // functions are in the address space of CodeSectionINTEL
	}
	l.layout = ir.NewLayout(b.Module)
	l.interfaces.globals = map[ID]ir.Value{}
}

// Unsupported refuses the module at the current instruction. It does not return.
func (l *Lowerer) Unsupported(format string, args ...any) {
	panic(abort{&Refusal{l.at, fmt.Sprintf(format, args...)}})
}

// IsKernel reports whether the module follows OpenCL's rules, and not those of shaders.
func (l *Lowerer) IsKernel() bool { return l.kernel }

// EntryPoints returns those that are kept.
func (l *Lowerer) EntryPoints() []*typed.EntryPoint {
	if l.Entry != nil {
		return []*typed.EntryPoint{l.Entry}
	}
	all := make([]*typed.EntryPoint, len(l.M.EntryPoints))
	for i := range all {
		all[i] = &l.M.EntryPoints[i]
	}
	return all
}

// step is called for each unit of work, to keep to the limits and to the context.
func (l *Lowerer) step() {
	if l.B.NumValues() > l.maxValues {
		l.Unsupported("the IR would pass the limit of %d values, plus %d for each instruction", baseValues, valuesPerInstruction)
	}
	if l.steps++; l.steps%4096 == 0 && l.ctx.Err() != nil {
		panic(abort{l.ctx.Err()})
	}
}

// Value returns the value of an object, in the form that Type gives.
func (l *Lowerer) Value(id ID) ir.Value {
	if v := l.values[id]; v != 0 {
		return v
	}
	if home, ok := l.home(id); ok {
		return l.B.Load(l.Type(home.Type), home.Addr, l.alignment(home))
	}
	return l.moduleValue(id)
}

// arg returns the value of operand word i.
func (l *Lowerer) arg(in *Inst, i int) ir.Value { return l.Value(in.Arg(i)) }

// resultType returns the type of an instruction's result.
func (l *Lowerer) resultType(in *Inst) ir.Type { return l.valueOrVoid(l.M.Type(in.Type)) }

// valueOrVoid returns the IR type of what an instruction or a function gives.
func (l *Lowerer) valueOrVoid(t *typed.Type) ir.Type {
	if t.IsVoid() {
		return ir.Void
	}
	return l.sized(t).value
}

// instruction lowers one instruction, and puts its name and decorations on the result.
func (l *Lowerer) instruction(in *Inst) {
	l.at = in
	l.step()
	first := ir.Value(l.B.NumValues())
	if l.notes.conditional && l.M.Decorated(in.ID, spirv.DecorationConditionalINTEL) {
		l.conditionally(in)
	} else {
		l.dispatch(in)
	}
	l.annotate(in, first)
	if l.notes.nonUniform != nil {
		l.markNonUniform(in)
	}
	if l.floats.any {
		l.exemptFromFloatModes(in, first)
	}
}

func (l *Lowerer) dispatch(in *Inst) {
	var v ir.Value
	done := false
	switch class := in.Op.Def().Class; class {
	case spirv.ClassArithmetic, spirv.ClassBit, spirv.ClassRelationalAndLogical, spirv.ClassConversion, spirv.ClassComposite:
		if l.keptInMemory(in) {
			return
		}
		if !l.onForeignType(in) {
			v = l.computation(class, in)
		}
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
	switch {
	case v != 0:
		l.values[in.ID] = v
	case done:
	case in.IsExtInst():
		l.extInst(in)
	default:
		l.defaultCall(in)
	}
	if in.Op.IsTerminator() && l.B.Terminator(l.B.Block()) == 0 {
		l.B.Unreachable()
	}
}

// computation lowers an instruction that only computes a value. It returns 0 if LLVM has no form for it.
func (l *Lowerer) computation(class spirv.Class, in *Inst) ir.Value {
	switch class {
	case spirv.ClassArithmetic:
		return l.arithmetic(in)
	case spirv.ClassBit:
		return l.bitwise(in)
	case spirv.ClassRelationalAndLogical:
		return l.relational(in)
	case spirv.ClassConversion:
		return l.conversion(in)
	}
	return l.composite(in)
}

// onForeignType reports whether in computes with a type that LLVM can only hold and move.
func (l *Lowerer) onForeignType(in *Inst) bool {
	result, operand := l.M.Type(in.Type), l.M.TypeOf(in.Arg(0))
	switch in.Op {
	case spirv.OpCopyObject, spirv.OpConditionalCopyObjectINTEL, spirv.OpCopyLogical, spirv.OpSelect, spirv.OpCompositeExtract, spirv.OpCompositeInsert:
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

func (l *Lowerer) miscellaneous(in *Inst) bool {
	b := l.B
	switch in.Op {
	case spirv.OpNop, spirv.OpLoopControlINTEL:
	case spirv.OpLine, spirv.OpNoLine:
		l.debugInstruction(in)
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR:
		if !in.Set.IsDebugInfo() {
			return false
		}
		l.debugInstruction(in)
	case spirv.OpFunctionCall:
		l.functionCall(in)
	case spirv.OpUndef:
		l.values[in.ID] = l.undefined(l.M.Type(in.Type))
	case spirv.OpPoisonKHR:
		l.values[in.ID] = b.Poison(l.sized(l.M.Type(in.Type)).value)
	case spirv.OpFreezeKHR:
		l.values[in.ID] = b.Freeze(l.arg(in, 0))
	case spirv.OpSizeOf:
		if !l.M.Type(in.Type).IsInt() {
			l.Unsupported("OpSizeOf gives %s, which is no integer", l.M.Describe(l.M.Type(in.Type)))
		}
		pointer := l.M.TypeOf(in.Arg(0))
		if pointer.IsNone() { // producers also name the pointer's type
			pointer = l.M.Type(in.Arg(0))
		}
		l.values[in.ID] = b.Int(l.resultType(in), int64(l.sized(pointer.Pointee()).size))
	case spirv.OpAssumeTrueKHR:
		b.Intrinsic("llvm.assume", nil, ir.Void, l.arg(in, 0))
	case spirv.OpExpectKHR:
		l.values[in.ID] = l.arg(in, 0)
		if !l.M.Type(in.Type).IsVector() { // LLVM takes the hint only for scalars
			l.values[in.ID] = b.Math("llvm.expect", l.arg(in, 0), l.arg(in, 1))
		}
	case spirv.OpArithmeticFenceEXT:
		if l.values[in.ID] = l.arg(in, 0); b.IsFloat(l.resultType(in)) {
			l.values[in.ID] = b.Math("llvm.arithmetic.fence", l.arg(in, 0))
		} else if l.M.Type(in.Type).Holds&(typed.HoldsFloat16|typed.HoldsBFloat16|typed.HoldsFloat32|typed.HoldsFloat64) != 0 {
			l.Unsupported("LLVM has no arithmetic fence for %s", l.M.Describe(l.M.Type(in.Type)))
		}
	default:
		return false
	}
	return true
}
