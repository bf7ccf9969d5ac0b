package lower

// A pointer to a function lies in the address space of code, apart from all variables. An indirect call cannot know
// of the attributes that change how arguments are passed. So a function that has one is reached through a thunk.

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// functionPointer returns the value of OpConstantFunctionPointerINTEL, or 0 if it names no function.
func (l *lowerer) functionPointer(def *Inst) ir.Value {
	f := l.m.Function(def.Arg(0))
	if f == nil {
		return 0
	}
	target := l.function(f)
	if slices.ContainsFunc(f.Params, l.isPassedSpecially) {
		target = l.thunk(target)
	}
	put(&l.calls.pointedTo, target, true)
	return l.b.ConstCast(ir.OpAddrSpaceCast, target, l.resultType(def))
}

func (l *lowerer) isPassedSpecially(param ID) bool {
	return l.attributesOf(param)&(zeroExtended|signExtended|byValue|structReturn) != 0
}

// thunk returns a function that has no attributes on its parameters, and only calls another.
func (l *lowerer) thunk(function ir.Value) ir.Value {
	if thunk := l.calls.thunks[function]; thunk != 0 {
		return thunk
	}
	b := ir.NewBuilder(l.b.Module) // another body may be open
	name := l.internalName(0, b.Name(function)+".indirect")
	thunk := b.NewFunction(name, b.ValueType(function), ir.Internal, ir.SPIRFunc)
	b.AddAttributes(thunk, "nounwind")
	b.Define(thunk, "entry")
	result := b.Call(function, b.Operands(thunk)...)
	if b.TypeOf(result) == ir.Void {
		result = 0
	}
	b.Ret(result)
	put(&l.calls.thunks, function, thunk)
	return thunk
}

func (l *lowerer) indirectCall(in *Inst) ir.Value {
	pointer := l.pointerOf(in.Arg(0))
	args := l.passedArguments(in)
	callee := l.b.Cast(ir.OpAddrSpaceCast, pointer.address, l.pointerType(spirv.StorageClassCodeSectionINTEL))
	return l.callUnknown(in, ir.SPIRFunc, callee, args)
}

// passedArguments returns the operands after the first, as a function takes them.
func (l *lowerer) passedArguments(in *Inst) []ir.Value {
	var args []ir.Value
	for _, id := range in.Args(1) {
		args = append(args, l.passed(id))
		l.needSize(l.m.TypeOf(id))
	}
	return args
}

// callUnknown calls a pointer or inline assembly, which may hold a barrier.
func (l *lowerer) callUnknown(in *Inst, convention ir.Convention, callee ir.Value, args []ir.Value) ir.Value {
	b := l.b
	call := b.CallIndirect(b.Signature(l.resultType(in), args), convention, callee, args...)
	b.AddAttributes(call, "convergent")
	l.noteUnknownCode(b.Function())
	return call
}

// functionOperand returns the address of a function that an instruction names. What is enqueued is a kernel.
func (l *lowerer) functionOperand(in *Inst, f *typed.Function) ir.Value {
	ep := l.symbols.entries[f]
	if ep != nil && ep.Stage == typed.Kernel && in.Op.Def().Class == spirv.ClassDeviceSideEnqueue {
		return l.entryFunction(ep)
	}
	return l.function(f)
}
