// Package order says in which order the blocks of a function run when a group of invocations runs them together.
//
// A block runs once, after all that can branch to it, with every invocation that did. So the group parts at a
// branch and meets again at the first block where it can, as SPIR-V's maximal reconvergence asks. The order is
// the preorder of a tree. That is the dominator tree, except that a loop is a node too: its first child is its
// header, and the blocks that it leaves to are its other children.
package order

import (
	"math"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Node is a block or a loop.
type Node struct {
	Block    ir.Value // 0 for a loop
	Parent   *Node
	Children []*Node
	// Preds and Succs are the neighbours of a block in the control flow.
	Preds, Succs []*Node
	Loop         *Node // the innermost that holds this node
	// Certain says that every invocation which enters the parent comes here.
	Certain bool

	// Positions are even. The odd one after a loop's last block, which is its end, stands for its next iteration.
	position, end int
	farthest      int // the last position that the subtree branches to
}

// Tree is the order of one function.
type Tree struct {
	Blocks  []*Node // in reverse postorder, so the root is first
	ByBlock map[ir.Value]*Node
}

// MaxBlocks bounds a function, and so the depth to which a walk of its tree recurses.
const MaxBlocks = 1 << 16

// New orders a function whose control flow is reducible, and that has at most MaxBlocks blocks.
func New(m *ir.Module, function ir.Value) *Tree {
	g := flow.New(m, function)
	t := &Tree{ByBlock: map[ir.Value]*Node{}}
	for _, block := range g.Blocks() {
		t.ByBlock[block] = &Node{Block: block}
		t.Blocks = append(t.Blocks, t.ByBlock[block])
	}
	loops := map[*Node]*flow.Loop{}
	for _, n := range t.Blocks {
		for _, successor := range g.Successors(n.Block) {
			to := t.ByBlock[successor]
			n.Succs, to.Preds = append(n.Succs, to), append(to.Preds, n)
		}
		if n != t.Blocks[0] {
			place(n, t.ByBlock[g.Dominator(n.Block)], g.LoopOf(n.Block), loops)
		}
	}
	number(t.Blocks[0], 0)
	findCertain(t.Blocks[0])
	return t
}

// place gives a block its parent and its loop, and makes the loop that it heads.
func place(n, dominator *Node, innermost *flow.Loop, loops map[*Node]*flow.Loop) {
	parent := dominator
	n.Loop = dominator.Loop
	for n.Loop != nil && !loops[n.Loop].Contains(n.Block) {
		parent, n.Loop = n.Loop, n.Loop.Loop
	}
	if innermost != nil && innermost.Header == n.Block {
		loop := &Node{Parent: parent, Loop: n.Loop}
		loops[loop] = innermost
		parent.Children = append(parent.Children, loop)
		parent, n.Loop = loop, loop
	}
	n.Parent = parent
	parent.Children = append(parent.Children, n)
}

// number gives out positions from next, and returns the first that is left.
func number(n *Node, next int) int {
	n.position = next
	if !n.IsLoop() {
		next += 2
	}
	for i, child := range n.Children {
		next = number(child, next)
		if i == 0 {
			n.end = next - 1
		}
	}
	return next
}

// findCertain marks a child that nothing before it branches past.
func findCertain(n *Node) {
	if !n.IsLoop() && len(n.Succs) == 0 {
		n.farthest = math.MaxInt
	}
	for _, to := range n.Succs {
		if n.GoesBackTo(to) {
			n.farthest = max(n.farthest, to.Loop.end)
		} else {
			n.farthest = max(n.farthest, to.position)
		}
	}
	for _, child := range n.Children {
		child.Certain = n.farthest <= child.position
		findCertain(child)
		n.farthest = max(n.farthest, child.farthest)
	}
}

// IsLoop reports whether the node is a loop, and no block.
func (n *Node) IsLoop() bool { return n.Block == 0 }

// IsHeader reports whether the node is the block with which each iteration of a loop starts.
func (n *Node) IsHeader() bool {
	return n.Parent != nil && n.Parent.IsLoop() && n.Parent.Children[0] == n
}

// First returns the block with which the node starts.
func (n *Node) First() *Node {
	if n.IsLoop() {
		return n.Children[0]
	}
	return n
}

// GoesBackTo reports whether the edge to a successor starts a loop's next iteration.
func (n *Node) GoesBackTo(to *Node) bool { return to.position <= n.position }

// Target returns the node that the edge to a successor leads to. Into a header from outside, that is the loop.
func (n *Node) Target(to *Node) *Node {
	if to.IsHeader() && !n.GoesBackTo(to) {
		return to.Loop
	}
	return to
}

// Holds reports whether a block is in the iterations of this loop. A nil loop stands for the whole function.
func (loop *Node) Holds(n *Node) bool {
	return loop == nil || loop.position <= n.position && n.position < loop.end
}

// LeftOnTheWayTo returns the outermost loop that holds this block and not another, or nil.
func (n *Node) LeftOnTheWayTo(to *Node) (left *Node) {
	for loop := n.Loop; !loop.Holds(to); loop = loop.Loop {
		left = loop
	}
	return left
}

// IsOnlyWayTo reports whether all invocations that next run a successor come over this edge, and at one time.
func (n *Node) IsOnlyWayTo(to *Node) bool {
	for _, pred := range to.Preds {
		if pred != n && pred.GoesBackTo(to) == n.GoesBackTo(to) {
			return false
		}
	}
	return n.Loop.Holds(to)
}
