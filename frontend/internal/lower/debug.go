package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower/dwarf"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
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

// finishDebug runs when all functions are complete, before the entry points are made.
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
	maxDebugParts = 64
)

func (l debugCode) DebugValue(id ID) ir.Value {
	defer ignoreRefusal()
	t, def := l.M.TypeOf(id), l.M.Def(id)
	switch {
	case !l.M.IsObject(id) || t.IsVoid() || t.IsNone():
		return 0
	case l.M.FunctionOf(def) == l.body.function:
		return l.values[id]
	case def.Op.IsVariable():
		return l.DebugGlobal(id)
	case partsLeft(l.M.Constant(id), maxDebugParts) < 0:
		return 0
	}
	l.sized(t) // any refusal comes before a constant is half made
	return l.Constant(id)
}

// partsLeft returns what is left of a budget of parts once c is spelt, or less than 0 if it is too large or holds more than numbers.
func partsLeft(c *typed.Constant, budget int) int {
	switch t := c.Type; {
	case c.Form == typed.Null, c.Form == typed.Scalar && t.Width <= maxDebugBits:
		return budget - 1
	case c.Form != typed.Composite || isForeignComposite(t):
		return -1
	}
	budget--
	for i := 0; i < len(c.Elems) && budget >= 0; i++ {
		budget = partsLeft(c.Elems[i], budget)
	}
	return budget
}

func (l debugCode) DebugGlobal(id ID) ir.Value {
	if !l.M.Def(id).Op.IsVariable() {
		return 0
	}
	return l.B.Lookup(l.symbols.output.Symbols[id])
}

func (l debugCode) DebugAddressSpace(class spirv.StorageClass) uint32 {
	return portable.AddressSpace(class)
}

func (l debugCode) DebugLayout(t *typed.Type, class spirv.StorageClass) (size uint64, offsets []uint64, explicit bool) {
	defer ignoreRefusal()
	info := l.info(t)
	if l.hasExplicitLayout(class) {
		return info.extent, info.offsets, true
	}
	offsets = make([]uint64, len(t.Members))
	for i := range t.Members {
		offsets[i] = l.layout.Offset(info.stored, i)
	}
	return info.size, offsets, false
}
