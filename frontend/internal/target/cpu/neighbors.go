package cpu

// Where each invocation runs alone, as it does for a debugger, a quad passes values through the workgroup's memory.
//
// The four must then be at the same Neighbor. So each notes where it waits, by the number of that place in package
// order's order, and goes on only if none of its quad waits at an earlier one. The back edge of a loop is such a place
// too, so that none starts the next iteration alone. That is the order in which vector code runs them.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// A slot is an invocation's part of the memory. Its place is 0 before its first wait and after its end, and else counts
// down from the top, so that the earliest is the greatest.
const (
	slotValue = 0
	slotPlace = 8
	slotBytes = 16

	quadSize   = 4
	firstPlace = 1 << 30
)

type exchange struct {
	emit.Builder
	slots, index ir.Value
	places       map[ir.Value]int64 // of each Neighbor, and of each branch back
}

// exchangeInMemory replaces the marker Neighbor with barriers.
func (t *target) exchangeInMemory(u *pass.Unit) {
	if !u.Has(pass.Neighbor) {
		return
	}
	if !edit.MakeReducible(u.Module, u.Function) || len(flow.New(u.Module, u.Function).Blocks()) > order.MaxBlocks {
		u.Refuse("cannot take derivatives in a function whose control flow is so large and tangled")
	}
	edit.Tidy(u.Module, u.Function)
	x := exchange{Builder: emit.New(u.Module), places: map[ir.Value]int64{}}
	start := (t.shared.bytes + slotBytes - 1) / slotBytes * slotBytes
	t.shared.bytes = start + slotBytes*(u.Invocations()+quadSize)
	u.AtStart(func(b emit.Builder) {
		x.slots = b.At(t.param(u, "shared", source{from: fromShared, typ: ir.Ptr}), start)
		x.index = builtins.On(u, b).LocalIndex()
	})
	x.number(order.New(u.Module, u.Function).Blocks[0])
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		x.Builder = b
		switch place := x.places[v]; {
		case b.Op(v) == ir.OpRet:
			b.SetField(b.I32(0), x.slot(x.index), slotPlace)
		case pass.Neighbor.Is(u.Module, v):
			return x.neighbor(place, b.Arguments(v))
		case place != 0:
			x.wait(place, func() {})
		}
		return v
	})
	edit.Promote(u.Module, u.Function)
}

// number gives the places in a subtree their numbers, and reports whether there are any.
func (x *exchange) number(n *order.Node) bool {
	before := len(x.places)
	next := func() int64 { return firstPlace - int64(len(x.places)) }
	for v := range x.Instructions(n.Block) {
		if pass.Neighbor.Is(x.Module, v) {
			x.places[v] = next()
		}
	}
	for _, child := range n.Children {
		if !x.number(child) || !child.IsHeader() {
			continue
		}
		back := next()
		for _, from := range child.Preds {
			if from.GoesBackTo(child) && x.places[x.Terminator(from.Block)] == 0 {
				x.places[x.Terminator(from.Block)] = back
			}
		}
	}
	return len(x.places) > before
}

func (x *exchange) slot(index ir.Value) ir.Value { return x.Element(x.slots, index, slotBytes) }

// wait returns when it is the turn of a place. It runs some code each time that all four have stopped.
func (x *exchange) wait(place int64, whenStopped func()) {
	x.SetField(x.I32(place), x.slot(x.index), slotPlace)
	x.Until(func() ir.Value {
		pass.WorkgroupBarrier.Call(x.Builder, ir.Void)
		earliest := x.I32(0)
		for other := range int64(quadSize) {
			theirs := x.Field(ir.I32, x.slot(x.With(ir.OpXor, x.index, other)), slotPlace)
			earliest = x.Math("llvm.umax", earliest, theirs)
		}
		whenStopped()
		// None may move on before all have looked.
		pass.WorkgroupBarrier.Call(x.Builder, ir.Void)
		return x.Is(earliest, ir.EQ, place)
	})
}

func (x *exchange) neighbor(place int64, args []ir.Value) (theirs ir.Value) {
	args = slices.Clone(args)
	value, kept, flipped := args[0], args[1], args[2]
	x.SetField(value, x.slot(x.index), slotValue)
	from := x.Xor(x.And(x.index, x.With(ir.OpOr, kept, -quadSize)), flipped)
	x.wait(place, func() { theirs = x.Field(x.TypeOf(value), x.slot(from), slotValue) })
	return theirs
}
