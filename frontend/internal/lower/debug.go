package lower

// Package dwarf makes the debug information, and asks here what the code became. Debug information must never change
// the code or refuse a module, so an answer emits nothing, and is zero where lowering would refuse.

import (
	"errors"

	"github.com/spv2ir/spv2ir/frontend/internal/lower/dwarf"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// beginDebug runs before any function or global is made.
func (l *lowerer) beginDebug() {
	if !l.options.StripDebug {
		layouts := dwarf.Layouts{LLVM: l.llvmLayout, Explicit: l.explicitLayout}
		l.debug = dwarf.New(l.m, l.b.Builder, layouts, debugCode{l})
	}
}

// debugInstruction takes OpLine, OpNoLine and the debug sets' instructions inside blocks.
func (l *lowerer) debugInstruction(in *Inst) {
	if l.debug != nil {
		l.debug.Instruction(in)
	}
}

// debugCode is the [dwarf.Code] of a lowering.
type debugCode struct{ l *lowerer }

// ignoreRefusal is deferred where only debug information needs something that cannot be lowered.
func ignoreRefusal() {
	cause := recover()
	if cause == nil {
		return
	}
	aborted, _ := cause.(abort)
	if _, isRefusal := errors.AsType[*Refusal](aborted.err); !isRefusal {
		panic(cause)
	}
}

// A record spells its constant in full, so it takes only small ones.
const (
	maxDebugBits  = 256
	maxDebugParts = 64
)

func (c debugCode) Value(id ID) ir.Value {
	defer ignoreRefusal()
	l := c.l
	t, def := l.m.TypeOf(id), l.m.Def(id)
	switch {
	case !l.m.IsObject(id) || t.IsVoid() || t.IsNone():
		return 0
	case l.m.FunctionOf(def) == l.body.function:
		return l.values[id]
	case def.Op.IsVariable():
		return c.Global(id)
	case partsLeft(l.m.Constant(id), maxDebugParts) < 0:
		return 0
	}
	l.needSize(t) // any refusal comes before a constant is half made
	return l.constantValue(id)
}

// partsLeft returns what is left of a budget of parts once c is spelt.
// That is less than 0 if c is too large, or holds more than numbers.
func partsLeft(c *typed.Constant, budget int) int {
	switch {
	case c.Form == typed.Null, c.Form == typed.Scalar && c.Type.Width <= maxDebugBits:
		return budget - 1
	case c.Form != typed.Composite || isForeignComposite(c.Type):
		return -1
	}
	budget--
	for i := 0; i < len(c.Elems) && budget >= 0; i++ {
		budget = partsLeft(c.Elems[i], budget)
	}
	return budget
}

func (c debugCode) Global(id ID) ir.Value {
	if !c.l.m.Def(id).Op.IsVariable() {
		return 0
	}
	return c.l.globals.byID[id]
}

func (c debugCode) StoredType(t *typed.Type) ir.Type {
	defer ignoreRefusal()
	return c.l.storedType(t)
}

func (c debugCode) HasExplicitLayout(class spirv.StorageClass) bool {
	return c.l.hasExplicitLayout(class)
}
