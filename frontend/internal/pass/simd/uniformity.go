package simd

// Uniformity is computed once, from its definition. A fact says that something may differ between lanes. Some
// facts hold of themselves, and each rule below says that one fact implies another. What is left once all
// implications have been followed is the same in all active lanes.
//
//   - A lane's number varies, and so does what each lane gets from its own memory or from an effect of its own.
//   - An instruction varies if an operand does.
//   - The lanes split at a node if its arrivals vary, unless it is certain.
//   - A node's arrivals vary if the condition of a branch to it does, or if the lanes have split on the way
//     from the node's parent to that branch.
//   - A phi varies if its block's arrivals do, unless all lanes come over one edge at one time.
//   - After its loop, a value varies if the lanes have split on the way from the loop's start to that value.
//     They may then have left in different iterations.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A fact is about a value or a node. It is also the key of the cell that keeps that thing, if it needs one.
type fact = cell

func ofValue(v ir.Value) fact     { return fact{value: v} }
func afterLoop(v ir.Value) fact   { return fact{value: v, isAfterLoop: true} }
func arrivals(n *order.Node) fact { return fact{node: n} }

type uniformity struct {
	*ir.Module
	width   int
	tree    *order.Tree
	implies map[fact][]fact
	varies  map[fact]bool
	seeds   []fact

	blocks map[ir.Value]*order.Node // of each instruction
	// outlives has, for a value that is used after its loop, the outermost such loop; outlivers is the reverse.
	outlives  map[ir.Value]*order.Node
	outlivers map[*order.Node][]ir.Value
	// interleaved has the pointers into the variables that are laid out lane by lane.
	interleaved map[ir.Value]bool
}

func analyse(m *ir.Module, layout *ir.Layout, tree *order.Tree, width int) *uniformity {
	u := &uniformity{
		Module: m, width: width, tree: tree, implies: map[fact][]fact{}, varies: map[fact]bool{},
		blocks: map[ir.Value]*order.Node{}, outlives: map[ir.Value]*order.Node{}, outlivers: map[*order.Node][]ir.Value{},
		interleaved: findInterleaved(m, layout, tree),
	}
	var code []ir.Value
	for _, n := range tree.Blocks {
		for v := range m.Instructions(n.Block) {
			u.blocks[v] = n
			code = append(code, v)
		}
	}
	for _, v := range code {
		u.instruction(v)
	}
	for _, v := range code {
		if loop := u.outlives[v]; loop != nil {
			u.outlivers[loop] = append(u.outlivers[loop], v)
			u.imply(ofValue(v), afterLoop(v))
			u.splitsImply(u.blocks[v], loop, afterLoop(v))
		}
	}
	for work := u.seeds; len(work) > 0; work = work[1:] {
		if !u.varies[work[0]] {
			u.varies[work[0]] = true
			work = append(work, u.implies[work[0]]...)
		}
	}
	return u
}

func (u *uniformity) imply(cause, effect fact) { u.implies[cause] = append(u.implies[cause], effect) }

// splitsImply makes a fact follow from a split at any node from n up to, but not at, an ancestor.
func (u *uniformity) splitsImply(n, ancestor *order.Node, effect fact) {
	for ; n != ancestor; n = n.Parent {
		if !n.Certain || n.IsHeader() {
			u.imply(arrivals(n), effect)
		}
	}
}

// useImplies makes a fact follow from an operand, as a block sees it.
func (u *uniformity) useImplies(operand ir.Value, user *order.Node, effect fact) {
	definition := u.blocks[operand]
	if definition == nil {
		return
	}
	left := definition.LeftOnTheWayTo(user)
	if left == nil {
		u.imply(ofValue(operand), effect)
		return
	}
	u.imply(afterLoop(operand), effect)
	if earlier := u.outlives[operand]; earlier == nil || left.Holds(earlier.First()) {
		u.outlives[operand] = left
	}
}

func (u *uniformity) instruction(v ir.Value) {
	n, operands := u.blocks[v], u.Operands(v)
	switch op := u.Op(v); {
	case op.IsTerminator():
		for _, to := range n.Succs {
			u.splitsImply(n, n.Target(to).Parent, arrivals(n.Target(to)))
			if len(n.Succs) > 1 {
				u.useImplies(operands[0], n, arrivals(n.Target(to)))
			}
		}
	case op == ir.OpPhi:
		for entry := range slices.Chunk(operands, 2) {
			from := u.tree.ByBlock[entry[1]]
			u.useImplies(entry[0], from, ofValue(v))
			if !from.IsOnlyWayTo(n) {
				u.imply(arrivals(from.Target(n)), ofValue(v))
			}
		}
	default:
		for i, operand := range operands {
			if u.spreads(v, i) {
				u.useImplies(operand, n, ofValue(v))
			} else {
				u.useImplies(operand, n, fact{})
			}
		}
		if u.variesOfItself(v) {
			u.seeds = append(u.seeds, ofValue(v))
		}
	}
}

// spreads reports whether an instruction varies when its operand i does. The callee is operand 0.
func (u *uniformity) spreads(v ir.Value, i int) bool {
	if pass.Shuffle.Is(u.Module, v) {
		return i == 2
	}
	return !pass.Ballot.Is(u.Module, v) && !pass.Fold.Is(u.Module, v)
}

func (u *uniformity) variesOfItself(v ir.Value) bool {
	switch u.Op(v) {
	case ir.OpAlloca:
		return !u.interleaved[v]
	case ir.OpLoad:
		return u.interleaved[u.Address(v)] || isOrdered(u.Module, v)
	case ir.OpAtomicRMW, ir.OpCmpXchg:
		return true
	case ir.OpCall:
		if pass.Fold.Is(u.Module, v) {
			fold := subgroups.ReadFold(u.Module, v)
			return fold.Operation != spirv.GroupOperationReduce || fold.Cluster != u.width
		}
		crossesLanes := pass.Ballot.Is(u.Module, v) || pass.Shuffle.Is(u.Module, v) || pass.Neighbor.Is(u.Module, v)
		return Lane.Is(u.Module, v) || !isPure(u.Module, v) && !crossesLanes
	}
	return false
}

// isOrdered reports whether each lane must make an access itself.
func isOrdered(m *ir.Module, v ir.Value) bool {
	return m.Ordering(v) != ir.NotAtomic || m.Flags(v)&ir.Volatile != 0
}

// isPure reports whether a call gives the same for the same arguments, and has no effect.
func isPure(m *ir.Module, call ir.Value) bool {
	callee := m.Callee(call)
	return edit.IsElementwise(m.IntrinsicName(call)) || m.IntrinsicName(call) == "llvm.frexp" ||
		m.HasAttribute(callee, "memory(none)") || m.HasAttribute(callee, "memory(read)")
}
