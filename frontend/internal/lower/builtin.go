package lower

// OpenCL libraries define built-ins as functions. So a kernel's load of a built-in variable is a call,
// whatever casts and offsets lead from the variable to the load.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/itanium"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// builtInLoad returns the calls for a load, or 0 if it is not known to read a built-in.
func (l *Lowerer) builtInLoad(load *Inst) ir.Value {
	if !l.kernel || len(l.interfaces.builtIns) == 0 {
		return 0
	}
	b := l.B
	global, offset, index := l.traceAddress(l.arg(load, 0))
	variable := l.interfaces.builtIns[global]
	if variable == 0 {
		return 0
	}
	t, wanted := l.Type(l.M.DataType(variable)), l.resultType(load)
	width := int64(b.Bits(t))
	read := int64(b.Bits(wanted) * b.Lanes(wanted))
	first := b.Int(ir.I32, 8*offset/width)
	switch {
	case read == width && 8*offset%width == 0 && index.Index == 0:
		return b.Cast(ir.OpBitCast, l.builtInComponent(variable, first), wanted)
	case read == width && 8*offset%width == 0 && 8*index.Stride == width:
		component := b.Binary(ir.OpAdd, b.Resize(index.Index, ir.I32, true), first)
		return b.Cast(ir.OpBitCast, l.builtInComponent(variable, component), wanted)
	case wanted == t && offset == 0 && index.Index == 0:
		return l.wholeBuiltIn(variable)
	}
	// Any other view is read from a copy.
	home := b.Alloca(t, 0)
	b.Store(l.wholeBuiltIn(variable), home, 0)
	address := b.GEP(ir.I8, home, b.Int(ir.I64, offset))
	if index.Index != 0 {
		address = b.GEP(b.ArrayType(ir.I8, uint64(index.Stride)), address, index.Index)
	}
	return l.Load(ownPlace(address, l.M.Type(load.Type)).Pointer)
}

// traceAddress follows an address back through casts, constant offsets and one index that is not constant.
func (l *Lowerer) traceAddress(address ir.Value) (base ir.Value, offset int64, index ir.Step) {
	const maxSteps = 16
	b := l.B
	for range maxSteps {
		if op := b.Op(address); op != ir.OpAddrSpaceCast && op != ir.OpGetElementPtr {
			break
		}
		members, steps := l.layout.Steps(address)
		offset += members
		for _, step := range steps {
			if n, known := b.IntValue(step.Index); known {
				offset += n * step.Stride
			} else if index.Index == 0 {
				index = step
			} else {
				return 0, 0, index
			}
		}
		address = b.Operands(address)[0]
	}
	return address, offset, index
}

// noteBuiltIn remembers a global, if it stands for a built-in that a library can give.
func (l *Lowerer) noteBuiltIn(variable *Inst, global ir.Value) {
	d := l.M.Decoration(variable.ID, spirv.DecorationBuiltIn)
	if !l.kernel || d == nil || spirv.KindBuiltIn.Enumerant(d.Word(0)) == nil ||
		!l.M.DataType(variable.ID).Scalar().IsInt() || typed.Initializer(variable) != 0 {
		return
	}
	if l.interfaces.builtIns == nil {
		l.interfaces.builtIns = map[ir.Value]ID{}
	}
	l.interfaces.builtIns[global] = variable.ID
}

// hasDimensions reports whether a built-in is a size or a position, which has a call for each dimension.
func (l *Lowerer) hasDimensions(variable ID) bool { return l.M.DataType(variable).Lanes() == 3 }

func (l *Lowerer) wholeBuiltIn(variable ID) ir.Value {
	t := l.Type(l.M.DataType(variable))
	if !l.hasDimensions(variable) {
		return l.callBuiltIn(variable, t, nil)
	}
	return l.Build(t, func(i int) ir.Value { return l.builtInComponent(variable, l.B.Int(ir.I32, int64(i))) })
}

func (l *Lowerer) builtInComponent(variable ID, index ir.Value) ir.Value {
	t := l.M.DataType(variable)
	switch {
	case l.hasDimensions(variable):
		return l.callBuiltIn(variable, l.Type(t.Elem), []itanium.Type{mangledInt}, index)
	case t.IsVector():
		return l.B.Freeze(l.B.ExtractElement(l.wholeBuiltIn(variable), index))
	}
	return l.wholeBuiltIn(variable)
}

func (l *Lowerer) callBuiltIn(variable ID, result ir.Type, params []itanium.Type, args ...ir.Value) ir.Value {
	b, d := l.B, l.M.Decoration(variable, spirv.DecorationBuiltIn)
	name := "__spirv_BuiltIn" + aliasEndingIn("KHR", spirv.KindBuiltIn.Enumerant(d.Word(0)))
	function := l.declare(itanium.Mangle(name, params...), l.signature(result, args), ir.SPIRFunc, Pure)
	if b.Attachment(function, portable.Op) == 0 {
		b.Attach(function, portable.Op, b.Tuple(b.MetaString(portable.BuiltIn)))
		b.Attach(function, portable.Decorations, b.Tuple(l.decoration(d)))
	}
	return b.Call(function, args...)
}
