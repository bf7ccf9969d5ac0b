package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/dwarf"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// debugState is what the lowering of debug information keeps.
type debugState struct {
	info    *dwarf.Info // nil if there is none, or it is stripped
	nowhere ir.Meta     // the current function's location for code that is on no line
}

// beginDebug runs before any function or global is made.
func (l *Lowerer) beginDebug() {
	if !l.StripDebug {
		l.debug.info = dwarf.New(l.M, l.B, debugCode{l})
	}
}

// debugFunction runs in a function's entry block, before its first instruction.
func (l *Lowerer) debugFunction(f *typed.Function, function ir.Value) {
	if l.debug.info != nil {
		l.debug.nowhere = l.debug.info.Function(f, function)
	}
}

// debugBlock runs at the start of each block.
func (l *Lowerer) debugBlock(block *typed.Block) {
	if l.debug.info != nil {
		l.debug.info.Block(block)
	}
}

// debugInstruction sees OpLine, OpNoLine, OpPhi and the debug sets' instructions inside blocks.
func (l *Lowerer) debugInstruction(in *Inst) {
	if l.debug.info != nil {
		l.debug.info.Instruction(in)
	}
}

// SourceLine returns where in the source the current instruction is. The line is 0 if that is not known.
func (l *Lowerer) SourceLine() (file string, line uint64) {
	if l.debug.info == nil || l.at == nil {
		return "", 0
	}
	return l.debug.info.SourceLine()
}

// finishDebug runs when all functions are complete, before the target makes its entry points.
func (l *Lowerer) finishDebug() {
	if l.debug.info != nil {
		l.debug.info.Finish()
	}
}

// debugCode answers package dwarf. It changes no code, and refuses no module.
type debugCode struct{ *Lowerer }

// ignoreRefusal is deferred where only debug information needs something that cannot be lowered.
func ignoreRefusal() {
	switch cause := recover().(type) {
	case nil:
	case abort:
		if _, refused := cause.err.(*Refusal); !refused { //nolint:errorlint // it is never wrapped
			panic(cause)
		}
	default:
		panic(cause)
	}
}

// A record spells its constant in full, so it takes only small ones.
const (
	maxDebugBits  = 256
	maxDebugLanes = 16
)

func (l debugCode) DebugValue(id ID) ir.Value {
	defer ignoreRefusal()
	t, def := l.M.TypeOf(id), l.M.Def(id)
	switch form := l.M.Constant(id).Form; {
	case !l.M.IsObject(id) || t.IsVoid() || t.IsNone():
		return 0
	case l.M.FunctionOf(def) == l.body.function:
		return l.values[id]
	case def.Op.IsVariable():
		return l.DebugGlobal(id)
	case t.Scalar().Width > maxDebugBits || t.Len > maxDebugLanes:
		return 0
	case form == typed.Scalar, form == typed.Null && (t.IsScalar() || t.IsVector() || t.IsPointer()):
		return l.Constant(id)
	case form == typed.Composite && t.IsVector():
		for _, lane := range l.M.Constant(id).Elems {
			if lane.Form != typed.Scalar && lane.Form != typed.Null {
				return 0
			}
		}
		return l.Constant(id)
	}
	return 0
}

func (l debugCode) DebugGlobal(id ID) ir.Value {
	if !l.M.Def(id).Op.IsVariable() {
		return 0
	}
	return l.B.Lookup(l.symbols.output.Symbols[id])
}

func (l debugCode) DebugAddressSpace(class spirv.StorageClass) uint32 {
	defer ignoreRefusal()
	return l.target.AddressSpace(class)
}

func (l debugCode) DebugLayout(t *typed.Type, class spirv.StorageClass) (size uint64, offsets []uint64, explicit bool) {
	defer ignoreRefusal()
	info := l.info(t)
	if l.hasExplicitLayout(class) {
		return info.extent, info.offsets, true
	}
	offsets = make([]uint64, len(t.Members))
	for i, member := range t.Members {
		part := l.info(member.Type)
		if !info.packed {
			size = roundUp(size, part.align)
		}
		offsets[i], size = size, size+part.size
	}
	return info.size, offsets, false
}
