package lower

// Kernels decorate their parameters much as LLVM does, so most decorations there become attributes.

import (
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// attributeSet holds the core values of FuncParamAttr.
type attributeSet uint8

const (
	zeroExtended attributeSet = 1 << spirv.FunctionParameterAttributeZext
	signExtended attributeSet = 1 << spirv.FunctionParameterAttributeSext
	byValue      attributeSet = 1 << spirv.FunctionParameterAttributeByVal
	structReturn attributeSet = 1 << spirv.FunctionParameterAttributeSret
	notAliased   attributeSet = 1 << spirv.FunctionParameterAttributeNoAlias
	notCaptured  attributeSet = 1 << spirv.FunctionParameterAttributeNoCapture
	notWritten   attributeSet = 1 << spirv.FunctionParameterAttributeNoWrite
	notAccessed  attributeSet = 1 << spirv.FunctionParameterAttributeNoReadWrite
)

// attributeIn returns the attribute that a decoration gives, or none.
func attributeIn(d *typed.Decoration) attributeSet {
	if d.Kind != spirv.DecorationFuncParamAttr {
		return 0
	}
	return 1 << d.Word(0)
}

func (l *lowerer) attributesOf(id ID) (set attributeSet) {
	for _, d := range l.m.Decorations(id) {
		set |= attributeIn(&d)
	}
	return set
}

// extension returns the attribute that says how a narrow integer is passed, or "".
func (set attributeSet) extension() string {
	switch {
	case set&zeroExtended != 0:
		return "zeroext"
	case set&signExtended != 0:
		return "signext"
	}
	return ""
}

// addSignatureAttributes gives a new IR function the attributes of its parameters and its result.
func (l *lowerer) addSignatureAttributes(f *typed.Function, function ir.Value) {
	b, own := l.b, l.attributesOf(f.ID)
	switch {
	case f.Type.Elem.IsInt() && own.extension() != "":
		b.AddResultAttributes(function, own.extension())
	case f.Type.Elem.IsPointer() && own&notAliased != 0:
		b.AddResultAttributes(function, "noalias")
	}
	if l.m.Decorated(f.ID, spirv.DecorationReferencedIndirectlyINTEL) {
		b.AddAttributes(function, `"referenced-indirectly"`)
	}
	params, needsList := b.Operands(function), false
	for i := range min(len(f.Params), len(params)) {
		decorations := l.m.Decorations(f.Params[i])
		if len(decorations) > 0 {
			l.describeParameter(f, i, params[i])
			needsList = needsList || slices.ContainsFunc(decorations, isNoAttribute)
		}
	}
	if needsList {
		b.Attach(function, "spirv.ParameterDecorations", l.parameterDecorations(f))
	}
}

func isNoAttribute(d typed.Decoration) bool {
	return d.Kind != spirv.DecorationAlignment && attributeIn(&d) == 0
}

// parameterDecorations lists all decorations of each parameter.
func (l *lowerer) parameterDecorations(f *typed.Function) ir.Meta {
	lists := make([]ir.Meta, len(f.Params))
	for i, id := range f.Params {
		var nodes []ir.Meta
		for _, d := range l.m.Decorations(id) {
			nodes = append(nodes, l.decoration(&d))
		}
		lists[i] = l.b.Tuple(nodes...)
	}
	return l.b.Tuple(lists...)
}

// describeParameter adds those attributes that LLVM allows on the parameter's type, and together.
func (l *lowerer) describeParameter(f *typed.Function, i int, param ir.Value) {
	const maxAlign = 1 << 14 // that LLVM allows with byval
	b, id, t := l.b, f.Params[i], f.Type.Members[i].Type
	set := l.attributesOf(id)
	if t.IsInt() || t.IsBool() {
		b.AddAttributes(param, set.extension())
	}
	if !t.IsPointer() {
		return
	}
	if set&notAliased != 0 {
		b.AddAttributes(param, "noalias")
	}
	if set&notCaptured != 0 {
		b.AddAttributes(param, "nocapture")
	}
	switch {
	case set&notAccessed != 0:
		b.AddAttributes(param, "readnone")
	case set&notWritten != 0:
		b.AddAttributes(param, "readonly")
	}
	pointee := t.Pointee()
	switch {
	case set&byValue != 0:
		if pointee.IsNone() || l.sized(pointee).size >= 1<<32 {
			l.refuse("the parameter %s is ByVal, but what it points to has no type or is too large to copy",
				l.m.Label(id))
		}
		b.AddAttributes(param, "byval("+b.TypeString(l.storedType(pointee))+")")
	case set&structReturn != 0 && i == 0 && l.canReturnThrough(f, pointee):
		b.AddAttributes(param, "sret("+b.TypeString(l.storedType(pointee))+")")
	}
	if align := l.declaredAlign(id); align != 0 {
		b.AddAttributes(param, "align "+strconv.FormatUint(min(align, maxAlign), 10))
	}
}

// canReturnThrough reports whether LLVM allows sret on a function's first parameter, which points to a t.
func (l *lowerer) canReturnThrough(f *typed.Function, t *typed.Type) bool {
	return f.Type.Elem.IsVoid() && !t.IsNone() && !l.info(t).unsized && l.symbols.entries[f] == nil
}
