package lower

// Most vendor instructions are calls, as any other that LLVM lacks. This file has those that LLVM does have a form
// for, and those whose function is not named __spirv_*. No rule covers some of them, so their types are checked here.

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/formula"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) vendorInstruction(in *Inst) (done bool) {
	if !l.isWellTyped(in) {
		l.refuse("the operands of %v do not have the types that its extension asks for", in.Op)
	}
	switch in.Op {
	case spirv.OpAliasDomainDeclINTEL, spirv.OpAliasScopeDeclINTEL, spirv.OpAliasScopeListDeclINTEL,
		spirv.OpAsmTargetINTEL, spirv.OpAsmINTEL: // lowered where they are used
		return true
	case spirv.OpMaskedScatterINTEL:
		l.maskedScatter(in)
		return true
	}
	v := l.vendorValue(in)
	if v != 0 {
		l.values[in.ID] = v
	}
	return v != 0
}

// vendorValue returns the result of an instruction, or 0 if it is none of this file's.
func (l *lowerer) vendorValue(in *Inst) ir.Value {
	switch in.Op {
	case spirv.OpAsmCallINTEL:
		return l.assemblyCall(in)
	case spirv.OpFunctionPointerCallINTEL:
		return l.indirectCall(in)
	case spirv.OpFPGARegALTERA:
		return l.inFPGARegister(l.passed(in.Arg(0)))
	case spirv.OpPtrCastToCrossWorkgroupALTERA, spirv.OpCrossWorkgroupCastToPtrALTERA:
		return l.b.Cast(ir.OpAddrSpaceCast, l.arg(in, 0), l.resultType(in))
	case spirv.OpBitcastExtractEXT:
		return l.bitcastExtract(in)
	case spirv.OpMaskedGatherINTEL:
		return l.maskedGather(in)
	case spirv.OpConstantSampler:
		return l.constantSampler(in)
	case spirv.OpConstantPipeStorage:
		return l.pipeStorage(in)
	}
	if f := formula.Core(in.Op); f.Exists() {
		return l.applyFormula(in, f, 0)
	}
	if in.Op.Def().Class == spirv.ClassExclude && hasPrefix(in.Op.String(), "OpArbitraryFloat", "OpFixed") {
		return l.arbitraryPrecision(in)
	}
	return 0
}

// isWellTyped checks what the plain forms rely on.
func (l *lowerer) isWellTyped(in *Inst) bool {
	result := l.m.Type(in.Type)
	operand := func(i int) *typed.Type { return l.m.TypeOf(in.Arg(i)) }
	switch in.Op {
	case spirv.OpFPGARegALTERA:
		return result == operand(0) && !result.IsVoid()
	case spirv.OpPtrCastToCrossWorkgroupALTERA, spirv.OpCrossWorkgroupCastToPtrALTERA:
		return result.IsPointer() && operand(0).IsPointer()
	case spirv.OpMaskedGatherINTEL:
		fill := operand(3)
		return agreeInLanes(result, operand(0), operand(2)) && (fill == result || fill == result.Elem)
	case spirv.OpMaskedScatterINTEL:
		return agreeInLanes(operand(0), operand(1), operand(3))
	}
	if !formula.Core(in.Op).Exists() {
		return true
	}
	isUnlikeResult := func(id ID) bool {
		t := l.m.TypeOf(id)
		return !t.Scalar().IsInt() || t.IsCooperativeMatrix() || l.valueType(t) != l.valueType(result)
	}
	return result.Scalar().IsInt() && !slices.ContainsFunc(in.Args(0), isUnlikeResult)
}

// agreeInLanes reports whether each of a vector of values has a pointer and a Boolean.
func agreeInLanes(values, pointers, mask *typed.Type) bool {
	return values.IsVector() &&
		pointers.IsVector() && pointers.Elem.IsPointer() && pointers.Len == values.Len &&
		mask.IsVector() && mask.Elem.IsBool() && mask.Len == values.Len
}

func (l *lowerer) maskedGather(in *Inst) ir.Value {
	b, t := l.b, l.resultType(in)
	pointers, align, mask := l.arg(in, 0), l.laneAlignment(in.Word(1)), l.arg(in, 2)
	fill := b.Splat(t, l.arg(in, 3))
	return b.Intrinsic("llvm.masked.gather", []ir.Type{t, b.TypeOf(pointers)}, t, pointers, align, mask, fill)
}

func (l *lowerer) maskedScatter(in *Inst) {
	b := l.b
	values, pointers, align, mask := l.arg(in, 0), l.arg(in, 1), l.laneAlignment(in.Word(2)), l.arg(in, 3)
	overloads := []ir.Type{b.TypeOf(values), b.TypeOf(pointers)}
	b.Intrinsic("llvm.masked.scatter", overloads, ir.Void, values, pointers, align, mask)
}

func (l *lowerer) laneAlignment(word uint32) ir.Value {
	const most = 1 << 30 // that a positive i32 holds
	return l.b.I32(int64(min(max(lowestBit(uint64(word)), 1), most)))
}

// bitcastExtract takes as many bits as the result has, from some offset on.
func (l *lowerer) bitcastExtract(in *Inst) ir.Value {
	b, t := l.b, l.resultType(in)
	base := b.Encoding(l.arg(in, 0))
	atBottom := l.shift(ir.OpLShr, base, l.fieldOperand(in, 1, base))
	field := b.Unsigned(atBottom, b.WithScalar(t, b.IntType(b.Bits(t))))
	return b.Cast(ir.OpBitCast, field, t)
}

// inFPGARegister passes a value through the annotation with which clang asks an FPGA for a register.
// LLVM annotates only integers and pointers, so any other value goes through memory.
func (l *lowerer) inFPGARegister(x ir.Value) ir.Value {
	b, t := l.b, l.b.TypeOf(x)
	if b.Kind(t) != ir.KindInt && b.Kind(t) != ir.KindPointer {
		return b.Load(t, l.inFPGARegister(b.Variable(x)), 0)
	}
	text := l.globalFor(0, "fpga.reg", spirv.StorageClassUniformConstant, func() ir.Value {
		return b.Bytes("__builtin_intel_fpga_reg\x00")
	})
	overloads, none, noLine := []ir.Type{t, b.TypeOf(text)}, b.Zero(b.TypeOf(text)), b.I32(0)
	if b.Kind(t) == ir.KindInt {
		return b.Intrinsic("llvm.annotation", overloads, t, x, text, none, noLine)
	}
	return b.Intrinsic("llvm.ptr.annotation", overloads, t, x, text, none, noLine, none)
}

// constantSampler makes a sampler as clang does, from the bits that it has in OpenCL C.
func (l *lowerer) constantSampler(in *Inst) ir.Value {
	b := l.b
	addressing, normalized, filter := in.Word(0), in.Word(1), in.Word(2)
	bits := b.I32(int64(normalized&1 | addressing<<1 | (filter+1)<<4))
	initializer := l.declare("__translate_sampler_initializer", b.FunctionType(l.resultType(in), ir.I32), ir.C, pure)
	return b.Call(initializer, bits)
}

// pipeStorage gives each pipe a global of its own, so that two equal pipes stay two.
func (l *lowerer) pipeStorage(in *Inst) ir.Value {
	b := l.b
	storage := l.globalFor(in.ID, "pipe", spirv.StorageClassCrossWorkgroup, func() ir.Value {
		// The size of a packet, its alignment, and how many there is room for.
		return b.Build(b.ArrayType(ir.I32, 3), func(i int) ir.Value { return b.I32(int64(in.Word(i))) })
	})
	l.decorate(storage, in.ID)
	return l.callHelper("pipe.storage", l.resultType(in), storage)
}

// arbitraryPrecision calls a function such as intel_arbitrary_float_add.i14.i13.i15. Its name ends in the
// types of the result and the operands. A result of more than 64 bits comes through a pointer.
func (l *lowerer) arbitraryPrecision(in *Inst) ir.Value {
	b, t := l.b, l.resultType(in)
	name := arbitraryPrecisionStem(in.Op) + l.typeSuffix(t)
	var args []ir.Value
	for i, operand := range in.Op.Def().Operands {
		switch {
		case operand.Kind.IsID():
			args = append(args, l.arg(in, i))
			name += l.typeSuffix(b.TypeOf(args[i]))
		case operand.Name == "S" || strings.Contains(operand.Name, "Sign"):
			args = append(args, b.Bool(in.Word(i) != 0))
		default:
			args = append(args, b.I32(int64(in.Word(i))))
		}
	}
	if b.Bits(t) <= 64 {
		return b.Call(l.declare(name, b.Signature(t, args), ir.SPIRFunc, pure), args...)
	}
	home := l.temporary(l.m.Type(in.Type))
	args = slices.Insert(args, 0, b.Cast(ir.OpAddrSpaceCast, home.address, l.pointerType(spirv.StorageClassGeneric)))
	function := l.declare(name, b.Signature(ir.Void, args), ir.SPIRFunc, writesArguments)
	b.AddAttributes(b.Operands(function)[0], "sret("+b.TypeString(t)+")")
	b.Call(function, args...)
	return l.load(home)
}

func arbitraryPrecisionStem(op spirv.Op) string {
	name := strings.TrimSuffix(aliasEndingIn("INTEL", op.Def()), "INTEL")
	return strings.NewReplacer(
		"oparbitraryfloat", "intel_arbitrary_float_",
		"opfixed", "intel_arbitrary_fixed_",
		"fromint", "_from_int",
		"toint", "_to_int",
	).Replace(strings.ToLower(name))
}
