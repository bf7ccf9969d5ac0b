package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Linkage returns the name and the linkage that LinkageAttributes gives a function or a variable.
func (l *Lowerer) Linkage(id ID) (name string, linkage ir.Linkage, ok bool) {
	d := l.M.Decoration(id, spirv.DecorationLinkageAttributes)
	if d == nil {
		return "", ir.Internal, false
	}
	name, n := spirv.Text(d.Params)
	switch spirv.LinkageType(d.Word(n)) {
	case spirv.LinkageTypeLinkOnceODR:
		return name, ir.LinkOnceODR, true
	case spirv.LinkageTypeWeakAMD:
		return name, ir.Weak, true
	}
	return name, ir.External, true
}

// parameterAttributes gives a new IR function the attributes of its parameters and its result.
func (l *Lowerer) parameterAttributes(f *typed.Function, _ ir.Value) {
	for _, id := range f.Params {
		if l.M.Decorated(id, spirv.DecorationFuncParamAttr) {
			l.Unsupported("FuncParamAttr cannot be lowered")
		}
	}
}

// kernelInstruction lowers the instructions of kernel extensions that LLVM has a form for.
func (l *Lowerer) kernelInstruction(*Inst) (handled bool) { return false }

// kernelConstant returns the value of a constant instruction that only kernels have, or 0.
func (l *Lowerer) kernelConstant(*Inst) ir.Value { return 0 }

// aliasScopes attaches the lists of scopes, either of which may be 0, to a memory access or a call.
func (l *Lowerer) aliasScopes(_ ir.Value, _, _ ID) {
	l.Unsupported("alias scopes cannot be lowered")
}
