// Package workgroups writes the instructions that a whole workgroup executes together in terms of Workgroup memory
// and barriers: votes, broadcasts, reductions, scans and copies.
package workgroups

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand expects promoted variables. It replaces each group instruction of Workgroup scope, and leaves the markers
// WorkgroupBarrier and Room. A copy's accesses are still to be checked.
var Expand = pass.Pass{Name: "workgroups", Run: expand}

// Room gives a pointer to [RoomBytes] of Workgroup memory, aligned to [RoomAlign]. It is the same at every call.
var Room = pass.NewMarker("room", "nounwind willreturn memory(none)")

// The room has a slot for each invocation, and after those one for each row of invocations. An operation writes
// its slots, waits, reads them and writes the rows' slots, waits, and reads those. So whatever the next operation
// writes, all have read before the barrier that precedes that, and no third barrier is needed.
const (
	slotBytes = 8
	rowLength = 16
	RoomAlign = slotBytes
)

// RoomPerInvocation has an invocation's slot, and more than its share of its row's.
const RoomPerInvocation = slotBytes + 1

// RoomBytes returns the size of the room for some invocations, whose last row may be short.
func RoomBytes(invocations int64) int64 { return RoomPerInvocation*invocations + slotBytes }

// A group emits the operations of a workgroup.
type group struct {
	builtins.Values
	unit *pass.Unit
}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if c.Op.Def().Class != spirv.ClassGroup || c.Operand("Execution") == 0 {
			return c.Value
		}
		g := group{builtins.On(u, b), u}
		scope := spirv.Scope(u.Constant(c, c.Args[0], "scope"))
		_, folds := subgroups.FoldingOf(c.Op)
		switch {
		case scope != spirv.ScopeWorkgroup:
		case c.Op == spirv.OpGroupAsyncCopy, c.Op == spirv.OpUntypedGroupAsyncCopyKHR:
			return g.copy(c)
		case c.Op == spirv.OpGroupWaitEvents:
			barriers.Synchronize(b)
			return 0
		case c.Op == spirv.OpGroupBroadcast:
			return g.byComponent(c, c.Args[1], func(x ir.Value) ir.Value { return g.broadcast(x, c.Args[2]) })
		case c.Op == spirv.OpGroupAll:
			return g.foldAll(c, spirv.OpGroupLogicalAndKHR, spirv.GroupOperationReduce, c.Args[1])
		case c.Op == spirv.OpGroupAny:
			return g.foldAll(c, spirv.OpGroupLogicalOrKHR, spirv.GroupOperationReduce, c.Args[1])
		case folds:
			return g.foldAll(c, c.Op, spirv.GroupOperation(u.Constant(c, c.Args[1], "operation")), c.Args[2])
		}
		return c.Value
	})
	if u.Has(Room) {
		edit.Promote(u.Module, u.Function)
	}
}

// byComponent applies each to a number, or to every component of a vector. A Boolean becomes an i32 meanwhile.
func (g group) byComponent(c pass.Call, x ir.Value, each func(ir.Value) ir.Value) ir.Value {
	t := g.TypeOf(x)
	if g.Bits(t) == 0 || g.Bits(t) > 8*slotBytes || c.Encoding != "" {
		g.unit.Refuse("has no %s of a workgroup on %s", c.Name, g.TypeString(t))
	}
	parts := g.Parts(x)
	return g.Build(t, func(i int) ir.Value {
		if g.Bits(t) == 1 {
			return g.Unsigned(each(g.Unsigned(parts[i], ir.I32)), ir.I1)
		}
		return each(parts[i])
	})
}

// slots returns where those of the invocations start, and where those of the rows do.
func (g group) slots() (own, rows ir.Value) {
	own = Room.Call(g.Builder, g.PointerType(portable.AddressSpace(spirv.StorageClassWorkgroup)))
	return own, g.Element(own, g.Invocations(), slotBytes)
}

func (g group) put(x, slots, i ir.Value) {
	pass.Trust(g.Module, g.Store(x, g.GEP(g.TypeOf(x), slots, i), 0))
}

func (g group) get(t ir.Type, slots, i ir.Value) ir.Value {
	return pass.Trust(g.Module, g.Load(t, g.GEP(t, slots, i), 0))
}

// broadcast takes a local id of one, two or three dimensions.
func (g group) broadcast(x, id ir.Value) ir.Value {
	_, rows := g.slots()
	var index ir.Value
	parts := g.Parts(id)
	for k := min(len(parts), 3) - 1; k >= 0; k-- {
		place := g.Unsigned(parts[k], ir.I32)
		if index != 0 {
			place = g.Add(g.Mul(index, g.GroupSize(k)), place)
		}
		index = place
	}
	barriers.Synchronize(g.Builder)
	g.When(g.Compare(ir.EQ, g.LocalIndex(), index), func() { g.put(x, rows, g.I32(0)) })
	barriers.Synchronize(g.Builder)
	return g.get(g.TypeOf(x), rows, g.I32(0))
}

func (g group) foldAll(c pass.Call, op spirv.Op, operation spirv.GroupOperation, x ir.Value) ir.Value {
	if operation > spirv.GroupOperationExclusiveScan {
		g.unit.Refuse("has no group operation %v of a workgroup", operation)
	}
	folding, _ := subgroups.FoldingOf(op)
	return g.byComponent(c, x, func(x ir.Value) ir.Value { return g.fold(folding, operation, x) })
}

// fold has each invocation combine the values before it in its row, and then the totals of rows.
func (g group) fold(folding subgroups.Folding, operation spirv.GroupOperation, x ir.Value) ir.Value {
	own, rows := g.slots()
	index, last := g.LocalIndex(), g.With(ir.OpSub, g.Invocations(), 1)
	row, place := g.With(ir.OpUDiv, index, rowLength), g.With(ir.OpURem, index, rowLength)
	g.put(x, own, index)
	barriers.Synchronize(g.Builder)

	before := g.combined(folding, g.TypeOf(x), own, g.With(ir.OpMul, row, rowLength), place)
	upToOwn := folding.Combine(g.Builder, before, x)
	endsRow := g.Or(g.Is(place, ir.EQ, rowLength-1), g.Compare(ir.EQ, index, last))
	g.When(endsRow, func() { g.put(upToOwn, rows, row) })
	barriers.Synchronize(g.Builder)

	switch operation {
	case spirv.GroupOperationReduce:
		return g.combined(folding, g.TypeOf(x), rows, g.I32(0), g.With(ir.OpAdd, g.With(ir.OpUDiv, last, rowLength), 1))
	case spirv.GroupOperationInclusiveScan:
		before = upToOwn
	}
	return folding.Combine(g.Builder, g.combined(folding, g.TypeOf(x), rows, g.I32(0), row), before)
}

// combined folds some slots.
func (g group) combined(folding subgroups.Folding, t ir.Type, slots, first, count ir.Value) ir.Value {
	total := g.Variable(folding.Identity(g.Builder, t))
	g.RepeatRolled(count, func(i ir.Value) {
		g.Store(folding.Combine(g.Builder, g.Get(total), g.get(t, slots, g.Add(first, i))), total, 0)
	})
	return g.Get(total)
}
