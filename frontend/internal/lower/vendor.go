package lower

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/formula"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// vendorInstruction lowers the opcodes of extensions that LLVM has a form for, and those whose
// function is not named __spirv_*.
func (l *Lowerer) vendorInstruction(in *Inst) (handled bool) {
	if !l.isWellTyped(in) {
		l.Unsupported("the operands of %v do not have the types that its extension asks for", in.Op)
	}
	b := l.B
	switch in.Op {
	case spirv.OpAliasDomainDeclINTEL, spirv.OpAliasScopeDeclINTEL, spirv.OpAliasScopeListDeclINTEL,
		spirv.OpAsmTargetINTEL, spirv.OpAsmINTEL: // lowered where they are used
	case spirv.OpAsmCallINTEL:
		l.values[in.ID] = l.assemblyCall(in)
	case spirv.OpFunctionPointerCallINTEL:
		l.values[in.ID] = l.indirectCall(in)
	case spirv.OpFPGARegALTERA:
		l.values[in.ID] = l.registered(l.passed(in.Arg(0)))
	case spirv.OpPtrCastToCrossWorkgroupALTERA, spirv.OpCrossWorkgroupCastToPtrALTERA:
		l.values[in.ID] = b.Cast(ir.OpAddrSpaceCast, l.arg(in, 0), l.resultType(in))
	case spirv.OpBitcastExtractEXT:
		t, base := l.resultType(in), l.AsInteger(l.arg(in, 0))
		field := l.Shift(ir.OpLShr, base, l.fieldOperand(in, 1, b.TypeOf(base)))
		l.values[in.ID] = b.Cast(ir.OpBitCast, b.Resize(field, b.WithScalar(t, b.IntType(b.Bits(t))), false), t)
	case spirv.OpMaskedGatherINTEL:
		t, pointers := l.resultType(in), l.arg(in, 0)
		l.values[in.ID] = b.Intrinsic("llvm.masked.gather", []ir.Type{t, b.TypeOf(pointers)}, t,
			pointers, l.laneAlignment(in.Word(1)), l.arg(in, 2), b.Splat(t, l.arg(in, 3)))
	case spirv.OpMaskedScatterINTEL:
		x, pointers := l.arg(in, 0), l.arg(in, 1)
		b.Intrinsic("llvm.masked.scatter", []ir.Type{b.TypeOf(x), b.TypeOf(pointers)}, ir.Void,
			x, pointers, l.laneAlignment(in.Word(2)), l.arg(in, 3))
	default:
		return l.libraryInstruction(in)
	}
	return true
}

// isWellTyped checks what the plain forms rely on, for opcodes that no rule covers.
func (l *Lowerer) isWellTyped(in *Inst) bool {
	result := l.M.Type(in.Type)
	operand := func(i int) *typed.Type { return l.M.TypeOf(in.Arg(i)) }
	lanewise := func(values, pointers, mask *typed.Type) bool {
		return values.IsVector() && pointers.Elem.IsPointer() && pointers.Len == values.Len && pointers.IsVector() &&
			mask.IsVector() && mask.Elem.IsBool() && mask.Len == values.Len
	}
	switch in.Op {
	case spirv.OpFPGARegALTERA:
		return result == operand(0) && !result.IsVoid()
	case spirv.OpPtrCastToCrossWorkgroupALTERA, spirv.OpCrossWorkgroupCastToPtrALTERA:
		return result.IsPointer() && operand(0).IsPointer()
	case spirv.OpMaskedGatherINTEL:
		return lanewise(result, operand(0), operand(2)) && (operand(3) == result || operand(3) == result.Elem)
	case spirv.OpMaskedScatterINTEL:
		return lanewise(operand(0), operand(1), operand(3))
	}
	if !formula.Core(in.Op).Exists() {
		return true
	}
	return !slices.ContainsFunc(in.Args(0), func(id ID) bool {
		t := l.M.TypeOf(id)
		return !t.Scalar().IsInt() || !result.Scalar().IsInt() || t.IsCooperativeMatrix() || l.Type(t) != l.Type(result)
	})
}

// registered passes a value through the annotation with which clang asks an FPGA for a register.
// LLVM annotates only integers and pointers, so any other value goes through memory.
func (l *Lowerer) registered(x ir.Value) ir.Value {
	b, t := l.B, l.B.TypeOf(x)
	if kind := b.Kind(t); kind != ir.KindInt && kind != ir.KindPointer {
		home := b.Alloca(t, 0)
		b.Store(x, home, 0)
		return b.Load(t, l.registered(home), 0)
	}
	text := l.globalFor(0, "fpga.reg", spirv.StorageClassUniformConstant, func() ir.Value { return b.Bytes("__builtin_intel_fpga_reg\x00") })
	overloads, none := []ir.Type{t, b.TypeOf(text)}, b.Zero(b.TypeOf(text))
	if b.Kind(t) == ir.KindInt {
		return b.Intrinsic("llvm.annotation", overloads, t, x, text, none, b.Zero(ir.I32))
	}
	return b.Intrinsic("llvm.ptr.annotation", overloads, t, x, text, none, b.Zero(ir.I32), none)
}

func (l *Lowerer) laneAlignment(word uint32) ir.Value {
	return l.B.Int(ir.I32, int64(min(max(word&-word, 1), 1<<30)))
}

func (l *Lowerer) libraryInstruction(in *Inst) (handled bool) {
	switch f := formula.Core(in.Op); {
	case f.Exists():
		l.applyFormula(in, f, 0)
	case in.Op == spirv.OpConstantSampler:
		// The bits of a sampler in OpenCL C: normalised coordinates, addressing, filter.
		bits := l.B.Int(ir.I32, int64(in.Word(1)&1|in.Word(0)<<1|(in.Word(2)+1)<<4))
		l.values[in.ID] = l.B.Call(l.declare("__translate_sampler_initializer", l.B.FunctionType(l.resultType(in), ir.I32), ir.C, Pure), bits)
	case in.Op == spirv.OpConstantPipeStorage: // each is an object of its own, however alike two are
		storage := l.globalFor(in.ID, "pipe", spirv.StorageClassCrossWorkgroup, func() ir.Value {
			size, align, capacity := l.B.Int(ir.I32, int64(in.Word(0))), l.B.Int(ir.I32, int64(in.Word(1))), l.B.Int(ir.I32, int64(in.Word(2)))
			return l.B.Aggregate(l.B.ArrayType(ir.I32, 3), size, align, capacity)
		})
		l.Decorate(storage, in.ID)
		l.values[in.ID] = l.Helper("pipe.storage", Pure, l.resultType(in), storage)
	case in.Op.Def().Class == spirv.ClassExclude && hasPrefix(in.Op.String(), "OpArbitraryFloat", "OpFixed"):
		l.values[in.ID] = l.arbitraryPrecision(in)
	default:
		return false
	}
	return true
}

// arbitraryPrecision calls a function such as intel_arbitrary_float_add.i14.i13.i15. Its name ends in the
// types of the result and the operands. A result of more than 64 bits comes through a pointer.
func (l *Lowerer) arbitraryPrecision(in *Inst) ir.Value {
	b, t := l.B, l.resultType(in)
	name := strings.TrimSuffix(aliasEndingIn("INTEL", in.Op.Def()), "INTEL")
	name = strings.NewReplacer("oparbitraryfloat", "intel_arbitrary_float_", "opfixed", "intel_arbitrary_fixed_",
		"fromint", "_from_int", "toint", "_to_int").Replace(strings.ToLower(name)) + typeSuffix(b.TypeString(t))
	var args []ir.Value
	for i, operand := range in.Op.Def().Operands {
		switch {
		case operand.Kind.IsID():
			args = append(args, l.arg(in, i))
			name += typeSuffix(b.TypeString(b.TypeOf(args[i])))
		case operand.Name == "S" || strings.Contains(operand.Name, "Sign"):
			args = append(args, b.Bool(in.Word(i) != 0))
		default:
			args = append(args, b.Int(ir.I32, int64(in.Word(i))))
		}
	}
	if b.Bits(t) <= 64 {
		return b.Call(l.declare(name, l.signature(t, args), ir.SPIRFunc, Pure), args...)
	}
	home := l.temporary(l.M.Type(in.Type))
	args = slices.Insert(args, 0, b.Cast(ir.OpAddrSpaceCast, home.Addr, l.PointerType(spirv.StorageClassGeneric)))
	function := l.declare(name, l.signature(ir.Void, args), ir.SPIRFunc, effectAttributes[writesArguments])
	b.AddAttributes(b.Operands(function)[0], "sret("+b.TypeString(t)+")")
	b.Call(function, args...)
	return l.load(home)
}

// signature returns the type of a function that takes args.
func (l *Lowerer) signature(result ir.Type, args []ir.Value) ir.Type {
	params := make([]ir.Type, len(args))
	for i, arg := range args {
		params[i] = l.B.TypeOf(arg)
	}
	return l.B.FunctionType(result, params...)
}

// arguments appends the operands from word first on, as a function takes them.
func (l *Lowerer) arguments(args []ir.Value, in *Inst, first int) []ir.Value {
	for _, id := range in.Args(first) {
		args = append(args, l.passed(id))
		l.sized(l.M.TypeOf(id))
	}
	return args
}

func (l *Lowerer) indirectCall(in *Inst) ir.Value {
	b, pointer := l.B, l.Pointer(in.Arg(0))
	args := l.arguments(nil, in, 1)
	return b.CallIndirect(l.signature(l.resultType(in), args), ir.SPIRFunc, b.Cast(ir.OpAddrSpaceCast, pointer.Addr, l.PointerType(spirv.StorageClassCodeSectionINTEL)), args...)
}

func (l *Lowerer) assemblyCall(in *Inst) ir.Value {
	b, def, result := l.B, l.M.Def(in.Arg(0)), l.resultType(in)
	if def.Op != spirv.OpAsmINTEL {
		l.Unsupported("OpAsmCallINTEL calls %s, which is no assembly for this target", l.M.Label(in.Arg(0)))
	}
	code, next := def.Text(2)
	constraints, _ := def.Text(next)
	l.spendText(4 * len(def.Words))
	args, results := l.arguments(nil, in, 1), 1
	if result == ir.Void || b.Kind(result) == ir.KindStruct {
		results = int(b.Len(result))
	}
	if !constraintsFit(constraints, results, len(args)) || b.Kind(result) == ir.KindStruct && results < 2 {
		l.Unsupported("the constraints %q of inline assembly are indirect, or do not fit its operands and results", constraints)
	}
	assembly := b.InlineAsm(code, constraints, l.M.Decorated(def.ID, spirv.DecorationSideEffectsINTEL))
	v := b.CallIndirect(l.signature(result, args), ir.C, assembly, args...)
	if target := l.M.Def(def.Arg(1)); target.Op == spirv.OpAsmTargetINTEL {
		triple, _ := target.Text(0)
		b.AddAttributes(v, ir.StringAttribute("spirv.AsmTarget", triple))
	}
	return v
}
