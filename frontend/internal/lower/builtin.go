package lower

// OpenCL libraries define built-ins as functions. So a kernel's load of a built-in variable is a call, whatever casts
// and offsets lead from the variable to the load. builtin_copy.go has the other uses of its address.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// isKernelBuiltIn reports whether a module-scope variable is a built-in that a library can give.
func (l *lowerer) isKernelBuiltIn(variable *Inst) bool {
	if !l.kernel {
		return false
	}
	d := l.m.Decoration(variable.ID, spirv.DecorationBuiltIn)
	return d != nil && spirv.KindBuiltIn.Enumerant(d.Word(0)) != nil &&
		l.m.DataType(variable.ID).Scalar().IsInt() && typed.Initializer(variable) == 0
}

// builtInLoad returns the calls for a load, or 0 unless it reads a whole built-in or one component.
func (l *lowerer) builtInLoad(load *Inst) ir.Value {
	address := l.arg(load, 0)
	if len(l.body.builtIns) == 0 {
		return 0
	}
	global, offset, index := l.traceAddress(address)
	variable := l.body.builtIns[global]
	if variable == 0 {
		return 0
	}
	b := l.b
	whole, wanted := l.valueType(l.m.DataType(variable)), l.resultType(load)
	width := int64(b.Bits(whole))
	isComponent := int64(b.Bits(wanted)*b.Lanes(wanted)) == width && 8*offset%width == 0
	component := b.I32(8 * offset / width)
	switch {
	case isComponent && index.Index == 0:
	case isComponent && 8*index.Stride == width:
		component = b.Add(b.Signed(index.Index, ir.I32), component)
	case wanted == whole && offset == 0 && index.Index == 0:
		return l.wholeBuiltIn(variable)
	default:
		return 0
	}
	return b.Cast(ir.OpBitCast, l.builtInComponent(variable, component), wanted)
}

// traceAddress follows an address back through casts, constant offsets and one index that is not constant.
func (l *lowerer) traceAddress(address ir.Value) (base ir.Value, offset int64, index ir.Step) {
	const maxSteps = 16
	b := l.b
	for i := 0; i < maxSteps && derivesAddress(b.Op(address)); i++ {
		members, steps := l.llvmLayout.Steps(address)
		offset += members
		for _, step := range steps {
			n, isConstant := b.IntValue(step.Index)
			switch {
			case isConstant:
				offset += n * step.Stride
			case index.Index == 0:
				index = step
			default:
				return 0, 0, index
			}
		}
		address = b.Operands(address)[0]
	}
	return address, offset, index
}

// derivesAddress reports whether an operation gives an address in the same object as its first operand.
func derivesAddress(op ir.Op) bool { return op == ir.OpAddrSpaceCast || op == ir.OpGetElementPtr }

// hasDimensions reports whether a built-in is a size or a position, which has a call for each dimension.
func (l *lowerer) hasDimensions(variable ID) bool { return l.m.DataType(variable).Lanes() == 3 }

func (l *lowerer) wholeBuiltIn(variable ID) ir.Value {
	t := l.valueType(l.m.DataType(variable))
	if !l.hasDimensions(variable) {
		return l.callBuiltIn(variable, t, nil)
	}
	return l.build(t, func(i int) ir.Value { return l.builtInComponent(variable, l.b.I32(int64(i))) })
}

func (l *lowerer) builtInComponent(variable ID, index ir.Value) ir.Value {
	t := l.m.DataType(variable)
	switch {
	case l.hasDimensions(variable):
		return l.callBuiltIn(variable, l.valueType(t.Elem), []itanium.Type{mangledInt}, index)
	case t.IsVector():
		return l.b.Freeze(l.b.ExtractElement(l.wholeBuiltIn(variable), index))
	}
	return l.wholeBuiltIn(variable)
}

func (l *lowerer) callBuiltIn(variable ID, result ir.Type, params []itanium.Type, args ...ir.Value) ir.Value {
	if known := l.calls.builtIns[variable]; known != 0 {
		return l.b.Call(known, args...)
	}
	b, d := l.b, l.m.Decoration(variable, spirv.DecorationBuiltIn)
	name := "__spirv_BuiltIn" + aliasEndingIn("KHR", spirv.KindBuiltIn.Enumerant(d.Word(0)))
	function := l.declare(itanium.Mangle(name, params...), b.Signature(result, args), ir.SPIRFunc, pure)
	if b.Attachment(function, portable.Op) == 0 {
		b.Attach(function, portable.Op, b.Tuple(b.MetaString(portable.BuiltIn)))
		b.Attach(function, portable.Decorations, b.Tuple(l.decoration(d)))
	}
	put(&l.calls.builtIns, variable, function)
	return b.Call(function, args...)
}
