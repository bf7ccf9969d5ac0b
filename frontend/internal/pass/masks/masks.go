// Package masks tells each subgroup operation on a GPU which lanes of its wave take part.
//
// NVIDIA's lanes may run apart at any time, so its instructions must name the lanes to wait for. AMD's run together,
// but only as far as LLVM leaves the control flow in shape. Both are served by making the order of package order
// explicit. A branch only notes the block that the invocation wants next. The blocks then stand one after the other,
// nested as in that order's tree, each under the test "is this the block that I want?". A ballot of that test,
// among the lanes of the parent, gives the block's mask.
package masks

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

// Vote takes an i1, and gives a bit for each lane of the wave in which that holds, as an i64.
var Vote = pass.NewMarker("vote", "convergent nounwind willreturn")

// Active comes just before each operation across lanes, and takes the i64 mask of the lanes that make it.
var Active = pass.NewMarker("active", "nounwind")

type scheduler struct {
	emit.Builder
	tree    *order.Tree
	numbers map[*order.Node]ir.Value
	needs   map[*order.Node]bool // some operation in its subtree needs a mask
	next    ir.Value             // the variable that has the number of the node that the invocation wants
}

// Schedule expects one function. If that has the markers Ballot, Shuffle, Fold or SubgroupBarrier, it puts
// the marker Active before each, and also before each Vote that it adds. A wave has a number of lanes.
func Schedule(u *pass.Unit, wave int) {
	if !u.IsLockstep() {
		return
	}
	if !edit.MakeReducible(u.Module, u.Function) || len(flow.New(u.Module, u.Function).Blocks()) > order.MaxBlocks {
		u.Refuse("cannot run subgroups in a function whose control flow is so large and tangled")
	}
	edit.Tidy(u.Module, u.Function)
	var present ir.Value
	u.AtStart(func(b emit.Builder) { present = presentLanes(builtins.On(u, b), u, int64(wave)) })
	s := &scheduler{
		Builder: emit.New(u.Module), tree: order.New(u.Module, u.Function),
		numbers: map[*order.Node]ir.Value{}, needs: map[*order.Node]bool{},
	}
	root := s.tree.Blocks[0]
	s.survey(root)
	s.SetBlock(root.Block)
	s.next = s.Named("next", s.Alloca(ir.I32, 0))
	s.demotePhis(u)
	s.emit(root, present)
	s.Ret(0)
	edit.Repair(u.Module, u.Function)
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}

// presentLanes returns the mask of a wave as it starts. The last of a workgroup may not be full.
func presentLanes(v builtins.Values, u *pass.Unit, wave int64) ir.Value {
	if n := u.Invocations(); n != 0 && n%wave == 0 {
		return v.I64(int64(uint64(1)<<wave - 1))
	}
	first := v.With(ir.OpAnd, v.LocalIndex(), -wave)
	count := v.Math("llvm.umin", v.Sub(v.Invocations(), first), v.I32(wave))
	return v.Binary(ir.OpLShr, v.I64(-1), v.Unsigned(v.Sub(v.I32(64), count), ir.I64))
}

func (s *scheduler) crossesLanes(v ir.Value) bool {
	return slices.ContainsFunc([]pass.Marker{pass.Ballot, pass.Shuffle, pass.Fold, pass.SubgroupBarrier},
		func(marker pass.Marker) bool { return marker.Is(s.Module, v) })
}

func (s *scheduler) survey(n *order.Node) {
	s.numbers[n] = s.I32(int64(len(s.numbers) + 1))
	s.needs[n] = slices.ContainsFunc(slices.Collect(s.Instructions(n.Block)), s.crossesLanes)
	for _, child := range n.Children {
		s.survey(child)
		s.needs[n] = s.needs[n] || s.needs[child]
	}
}

// demotePhis turns each phi into a variable, since the edges that it names are about to go.
func (s *scheduler) demotePhis(u *pass.Unit) {
	homes := map[ir.Value]ir.Value{}
	for _, n := range s.tree.Blocks {
		for phi := range s.Phis(n.Block) {
			homes[phi] = s.Named(s.Name(phi), s.Alloca(s.TypeOf(phi), 0))
			for _, from := range n.Preds {
				s.SetBeforeTerminator(from.Block)
				s.Store(s.Incoming(phi, from.Block), homes[phi], 0)
			}
		}
	}
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if homes[v] != 0 {
			return b.Get(homes[v])
		}
		return v
	})
}

// emit lays out a node and its subtree, from the open block where the builder stands.
func (s *scheduler) emit(n *order.Node, mask ir.Value) {
	children := n.Children
	if n.IsLoop() {
		s.emitLoop(n, mask)
		children = children[1:]
	} else {
		s.emitBlock(n, mask)
	}
	for _, child := range children {
		if child.Certain {
			s.emit(child, mask)
			continue
		}
		arrived, lanes := s.arrivals(child, mask)
		s.When(arrived, func() { s.emit(child, lanes) })
	}
}

// arrivals tells whether the invocation wants a node, and which lanes of a mask do, if that is needed.
func (s *scheduler) arrivals(n *order.Node, mask ir.Value) (arrived, lanes ir.Value) {
	arrived = s.Compare(ir.EQ, s.Get(s.next), s.numbers[n])
	if !s.needs[n] {
		return arrived, mask
	}
	Active.Call(s.Builder, ir.Void, mask)
	return arrived, Vote.Call(s.Builder, ir.I64, arrived)
}

func (s *scheduler) emitLoop(loop *order.Node, mask ir.Value) {
	staying := s.Variable(mask)
	s.Until(func() ir.Value {
		iteration := s.Get(staying)
		s.emit(loop.First(), iteration)
		again, lanes := s.arrivals(loop.First(), iteration)
		s.Store(lanes, staying, 0)
		return s.Not(again)
	})
}

func (s *scheduler) emitBlock(n *order.Node, mask ir.Value) {
	if n.Parent != nil {
		s.Br(n.Block)
	}
	var previous ir.Value
	for _, v := range slices.Collect(s.Instructions(n.Block)) {
		if s.crossesLanes(v) {
			s.SetAfter(n.Block, previous)
			Active.Call(s.Builder, ir.Void, mask)
		}
		previous = v
	}
	terminator := s.Terminator(n.Block)
	s.RemoveInstruction(n.Block, terminator)
	s.SetBlock(n.Block)
	s.Location = s.Attachment(terminator, "dbg")
	s.Store(s.wanted(n, terminator), s.next, 0)
}

// wanted returns the number of the node that a terminator goes to. After a return, that is no node's.
func (s *scheduler) wanted(n *order.Node, terminator ir.Value) ir.Value {
	number := func(block ir.Value) ir.Value { return s.numbers[n.Target(s.tree.ByBlock[block])] }
	operands := s.Operands(terminator)
	switch {
	case len(n.Succs) == 0:
		return s.I32(0)
	case len(n.Succs) == 1:
		return number(n.Succs[0].Block)
	case s.Op(terminator) == ir.OpBr:
		return s.Select(operands[0], number(operands[1]), number(operands[2]))
	}
	chosen := number(operands[1])
	for entry := range slices.Chunk(operands[2:], 2) {
		chosen = s.Select(s.Compare(ir.EQ, operands[0], entry[0]), number(entry[1]), chosen)
	}
	return chosen
}
