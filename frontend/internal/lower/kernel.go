package lower

import (
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Kernel declares the spir_kernel function of an entry point. LLVM lets nothing call a kernel,
// so the target defines it as a call to the entry point's function.
func (l *Lowerer) Kernel(ep *typed.EntryPoint) ir.Value {
	if l.calls.kernels[ep] == 0 {
		if l.calls.kernels == nil {
			l.calls.kernels = map[*typed.EntryPoint]ir.Value{}
		}
		kernel := l.B.NewFunction(l.entryName(ep), l.Type(ep.Func.Type), ir.External, ir.SPIRKernel)
		l.B.AddAttributes(kernel, "nounwind nobuiltin")
		l.parameterAttributes(ep.Func, kernel)
		l.calls.kernels[ep] = kernel
	}
	return l.calls.kernels[ep]
}

// functionOperand returns the address of a function that an instruction names. What is enqueued is a kernel.
func (l *Lowerer) functionOperand(in *Inst, f *typed.Function) ir.Value {
	if ep := l.symbols.entries[f]; ep != nil && ep.Stage == typed.Kernel && in.Op.Def().Class == spirv.ClassDeviceSideEnqueue {
		return l.Kernel(ep)
	}
	return l.Function(f)
}

// parameterAttributes gives a new IR function the attributes of its parameters and its result.
// Where a parameter has a decoration that is no attribute, all are listed in metadata too.
func (l *Lowerer) parameterAttributes(f *typed.Function, function ir.Value) {
	b, params := l.B, l.B.Operands(function)
	if own := l.attributeSet(f.ID); f.Type.Elem.IsInt() && own.extension() != "" {
		b.AddResultAttributes(function, own.extension())
	} else if f.Type.Elem.IsPointer() && own.has(spirv.FunctionParameterAttributeNoAlias) {
		b.AddResultAttributes(function, "noalias")
	}
	if l.M.Decorated(f.ID, spirv.DecorationReferencedIndirectlyINTEL) {
		b.AddAttributes(function, `"referenced-indirectly"`)
	}
	more := false
	for i, id := range f.Params[:min(len(f.Params), len(params))] {
		for _, d := range l.M.Decorations(id) {
			more = more || d.Kind != spirv.DecorationAlignment && (d.Kind != spirv.DecorationFuncParamAttr || d.Word(0) >= attributeSetBits)
		}
		if len(l.M.Decorations(id)) > 0 {
			l.describeParameter(f, i, params[i])
		}
	}
	if more {
		lists := make([]ir.Meta, len(f.Params))
		for i, id := range f.Params {
			var nodes []ir.Meta
			for _, d := range l.M.Decorations(id) {
				nodes = append(nodes, l.decoration(&d))
			}
			lists[i] = b.Tuple(nodes...)
		}
		b.Attach(function, "spirv.ParameterDecorations", b.Tuple(lists...))
	}
}

// attributeSet holds the core values of FuncParamAttr.
type attributeSet uint8

const attributeSetBits = 8

func (l *Lowerer) attributeSet(id ID) (set attributeSet) {
	for _, d := range l.M.Decorations(id) {
		if d.Kind == spirv.DecorationFuncParamAttr {
			set |= 1 << d.Word(0)
		}
	}
	return set
}

func (set attributeSet) has(attribute spirv.FunctionParameterAttribute) bool {
	return set&(1<<attribute) != 0
}

func (set attributeSet) extension() string {
	switch {
	case set.has(spirv.FunctionParameterAttributeZext):
		return "zeroext"
	case set.has(spirv.FunctionParameterAttributeSext):
		return "signext"
	}
	return ""
}

// describeParameter adds those attributes that LLVM allows on the parameter's type, and together.
func (l *Lowerer) describeParameter(f *typed.Function, i int, param ir.Value) {
	b, id, t := l.B, f.Params[i], f.Type.Members[i].Type
	set := l.attributeSet(id)
	if t.IsInt() || t.IsBool() {
		b.AddAttributes(param, set.extension())
	}
	if !t.IsPointer() {
		return
	}
	if set.has(spirv.FunctionParameterAttributeNoAlias) {
		b.AddAttributes(param, "noalias")
	}
	if set.has(spirv.FunctionParameterAttributeNoCapture) {
		b.AddAttributes(param, "nocapture")
	}
	if set.has(spirv.FunctionParameterAttributeNoReadWrite) {
		b.AddAttributes(param, "readnone")
	} else if set.has(spirv.FunctionParameterAttributeNoWrite) {
		b.AddAttributes(param, "readonly")
	}
	switch pointee := t.Pointee(); {
	case set.has(spirv.FunctionParameterAttributeByVal):
		if pointee.IsNone() || l.sized(pointee).size >= 1<<32 {
			l.Unsupported("the parameter %s is ByVal, but what it points to has no type or is too large to copy", l.M.Label(id))
		}
		b.AddAttributes(param, "byval("+b.TypeString(l.StoredType(pointee))+")")
	case set.has(spirv.FunctionParameterAttributeSret) && i == 0 &&
		f.Type.Elem.IsVoid() && !pointee.IsNone() && !l.info(pointee).unsized && l.symbols.entries[f] == nil:
		b.AddAttributes(param, "sret("+b.TypeString(l.StoredType(pointee))+")")
	}
	if align := l.DeclaredAlign(id); align != 0 {
		b.AddAttributes(param, "align "+strconv.FormatUint(min(align, maxParameterAlign), 10))
	}
}

// maxParameterAlign is the most that LLVM allows with byval.
const maxParameterAlign = 1 << 14

// kernelConstant returns the value of a constant instruction that only kernels have, or 0.
func (l *Lowerer) kernelConstant(def *Inst) ir.Value {
	if f := l.M.Function(def.Arg(0)); def.Op == spirv.OpConstantFunctionPointerINTEL && f != nil {
		return l.B.ConstCast(ir.OpAddrSpaceCast, l.indirectCallee(f), l.resultType(def))
	}
	return 0
}

// indirectCallee returns the function that a pointer to f points to. An indirect call cannot know of the
// attributes that change how arguments are passed, so a function that has one is reached through a thunk.
func (l *Lowerer) indirectCallee(f *typed.Function) ir.Value {
	const passing = 1<<spirv.FunctionParameterAttributeZext | 1<<spirv.FunctionParameterAttributeSext |
		1<<spirv.FunctionParameterAttributeByVal | 1<<spirv.FunctionParameterAttributeSret
	if thunk := l.calls.thunks[f]; thunk != 0 {
		return thunk
	}
	function := l.Function(f)
	if !slices.ContainsFunc(f.Params, func(id ID) bool { return l.attributeSet(id)&passing != 0 }) {
		return function
	}
	b := ir.NewBuilder(l.B.Module)
	thunk := b.NewFunction(l.InternalName(0, b.Name(function)+".indirect"), b.ValueType(function), ir.Internal, ir.SPIRFunc)
	b.AddAttributes(thunk, "nounwind")
	b.Define(thunk, "entry")
	if result := b.Call(function, b.Operands(thunk)...); f.Type.Elem.IsVoid() {
		b.Ret(0)
	} else {
		b.Ret(result)
	}
	if l.calls.thunks == nil {
		l.calls.thunks = map[*typed.Function]ir.Value{}
	}
	l.calls.thunks[f] = thunk
	return thunk
}
