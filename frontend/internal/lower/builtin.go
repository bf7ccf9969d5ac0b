package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// maxBuiltInCasts bounds the walk from a load back to its variable.
const maxBuiltInCasts = 8

// builtInLoad lowers a kernel's load of a built-in variable, or of a component of one, as the calls that
// OpenCL libraries define. It returns 0 for any other load; a built-in is then read from its global.
func (l *Lowerer) builtInLoad(load *Inst) ir.Value {
	if !l.kernel || l.abi.Closed {
		return 0
	}
	variable, component := l.loadedVariable(load.Arg(0))
	d := l.M.Decoration(variable, spirv.DecorationBuiltIn)
	if d == nil {
		return 0
	}
	b, t := l.B, l.M.DataType(variable)
	loaded := t
	if component != 0 {
		loaded = t.Elem
	}
	def := spirv.KindBuiltIn.Enumerant(d.Word(0))
	if def == nil || l.M.Type(load.Type) != loaded || !t.Scalar().IsInt() || typed.Initializer(l.M.Def(variable)) != 0 {
		return 0
	}
	name := "__spirv_BuiltIn" + aliasEndingIn("KHR", def)
	if t.Lanes() != 3 { // only a size or a position has a call for each dimension
		whole := b.Call(l.declare(itanium.Mangle(name), b.FunctionType(l.Type(t)), l.abi.Convention, Pure))
		if component != 0 {
			return b.Freeze(b.ExtractElement(whole, l.Value(component)))
		}
		return whole
	}
	function := l.declare(itanium.Mangle(name, mangledInt), b.FunctionType(l.Type(t.Elem), ir.I32), l.abi.Convention, Pure)
	if component != 0 {
		return b.Call(function, b.Resize(l.Value(component), ir.I32, true))
	}
	return l.Build(l.Type(t), func(i int) ir.Value { return b.Call(function, b.Int(ir.I32, int64(i))) })
}

// loadedVariable follows a pointer back through casts and one index. It returns zeros if that finds no variable.
func (l *Lowerer) loadedVariable(pointer ID) (variable, component ID) {
	for range maxBuiltInCasts {
		def := l.M.Def(pointer)
		if def.Op == spirv.OpSpecConstantOp {
			def = operation(def)
		}
		form, isChain := def.Op.AccessChain()
		switch indices := def.Args(form.FirstIndex()); {
		case def.Op.IsVariable():
			if component != 0 && !l.M.DataType(pointer).IsVector() {
				return 0, 0
			}
			return pointer, component
		case def.Op == spirv.OpCopyObject || def.Op == spirv.OpPtrCastToGeneric || def.Op == spirv.OpBitcast:
		case !isChain || len(indices) > 1 || component != 0:
			return 0, 0
		case form.Element && !l.B.IsZero(l.arg(def, form.Base+1)):
			return 0, 0
		case len(indices) == 1 && l.M.ChainBaseType(def).IsVector():
			component = indices[0]
		case len(indices) == 1:
			return 0, 0
		}
		pointer = def.Arg(form.Base)
	}
	return 0, 0
}
