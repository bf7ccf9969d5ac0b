// Package simd turns the code of one invocation into code that runs several in lockstep, one in each lane
// of a vector.
//
// A value that all lanes share stays a scalar, and any other becomes a vector; uniformity.go works out which.
// Branches become masks. The blocks run in the order that package order gives, each under the mask of the lanes
// that have branched to it, and a block that no lane has branched to is skipped. flow.go does that.
// Loads and stores become vector accesses where the lanes' addresses are in a row, which is in memory.go.
//
// Whatever reaches its users by more than one way goes through a cell, which is an alloca: a phi, a value that
// is used after its loop, and the mask of a block. A write to a cell spares the lanes that are waiting elsewhere.
// The cells are promoted to SSA values at the end.
package simd

import (
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

var (
	// Lane gives the number of the invocation's lane, as an i32. It is where all that varies starts.
	Lane = pass.NewMarker("lane", "nounwind willreturn memory(none)")
	// Guard does nothing unless its first argument is true. It stays, as a call for the first lane in which that is.
	Guard = pass.NewMarker("guard", "nounwind")
)

// maxVariable keeps every offset into a variable, for all lanes, within 32 bits.
const maxVariable = 1 << 30

// Obstacle returns what would stop a function from being widened, or "".
func Obstacle(u *pass.Unit, width int) string {
	g := flow.New(u.Module, u.Function)
	switch {
	case len(g.Blocks()) > order.MaxBlocks:
		return fmt.Sprintf("more than %d blocks", order.MaxBlocks)
	case !g.IsReducible():
		return "a loop with several entries"
	}
	b, layout := emit.New(u.Module), ir.NewLayout(u.Module)
	for v := range u.Code(u.Function) {
		op, t := u.Op(v), u.TypeOf(v)
		switch {
		case op == ir.OpAlloca && (len(u.Operands(v)) > 0 || layout.Size(u.ValueType(v)) > maxVariable/uint64(width)):
			return fmt.Sprintf("a variable of more than %d bytes", maxVariable/width)
		case op == ir.OpExtractValue, op == ir.OpExtractElement && u.Op(u.Operands(v)[0]) == ir.OpParam, op.IsDebugRecord():
			continue
		case b.IsComposite(t) && (op != ir.OpCall && op != ir.OpCmpXchg || u.Kind(t) != ir.KindStruct):
			return "a value of type " + u.TypeString(t)
		}
		for _, operand := range u.Operands(v) {
			if b.IsComposite(u.TypeOf(operand)) {
				return "a value of type " + u.TypeString(u.TypeOf(operand))
			}
		}
	}
	return ""
}

type widener struct {
	emit.Builder
	unit    *pass.Unit
	width   int
	layout  *ir.Layout
	tree    *order.Tree
	facts   *uniformity
	all     ir.Value // the mask of every lane
	helpers map[helperKey]ir.Value

	values  map[ir.Value]wide
	cells   map[cell]ir.Value
	masks   map[*order.Node]ir.Value // of the lanes that enter each node
	current *order.Node
	mask    ir.Value // of the lanes that run the current block; never empty
}

// Widen rewrites the unit's function for a number of lanes, which is a power of two.
//
// It expects one function of scalars, with no [Obstacle] and no debug records, whose parameters all lanes share.
// No pointer may stray 2 GiB from where it started. It replaces the markers Lane, Ballot, Shuffle, Fold and
// SubgroupBarrier, and makes each WorkgroupBarrier once for all lanes. Any other call with an effect is made
// for one lane after the other.
func Widen(u *pass.Unit, width int) {
	scalar := u.NewFunction("spv2ir.scalar", u.FunctionType(ir.Void), ir.Internal, ir.C)
	u.MoveBody(u.Function, scalar)
	u.Attach(u.Function, "dbg", u.Attachment(scalar, "dbg"))
	w := &widener{
		Builder: emit.New(u.Module), unit: u, width: width, layout: ir.NewLayout(u.Module),
		tree: order.New(u.Module, scalar), helpers: map[helperKey]ir.Value{},
		values: map[ir.Value]wide{}, cells: map[cell]ir.Value{}, masks: map[*order.Node]ir.Value{},
	}
	w.facts = analyse(u.Module, w.layout, w.tree, width)
	w.all = u.Int(w.vectorOf(ir.I1), 1)
	w.Define(u.Function, "entry")
	w.emit(w.tree.Blocks[0], w.all)
	w.Ret(0)
	u.Remove(scalar)
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}
