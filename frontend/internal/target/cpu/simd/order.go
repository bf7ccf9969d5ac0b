package simd

import (
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// A node is a block or a loop. The nodes of a function form a tree whose preorder is the order
// of execution: a block runs once, after all that can branch to it, with every lane that did.
// It is the dominator tree, except that what follows a loop is a child of that loop.
type node struct {
	block    ir.Value // 0 for a loop
	children []*node  // a loop's first is its header
	parent   *node

	preds, succs []*node
	dominator    *node
	number       int   // in reverse postorder
	loop         *node // the innermost that holds this node

	merge   ir.Value       // of a loop that has one
	members map[*node]bool // of a loop that has none

	// Positions are even. The odd one after a loop's last block stands for its next iteration.
	position, end int
	farthest      int  // the last position that the subtree branches to
	certain       bool // every lane that enters the parent comes here

	mask ir.Value // of the lanes that enter, once the node is emitted
}

func (loop *node) holds(n *node) bool {
	return loop == nil || loop.position <= n.position && n.position < loop.end
}

// outermostWithout returns the outermost loop that is left on the way from this one to n, or nil.
func (loop *node) outermostWithout(n *node) (left *node) {
	for ; !loop.holds(n); loop = loop.loop {
		left = loop
	}
	return left
}

func (n *node) isHeader() bool {
	return n.parent != nil && n.parent.block == 0 && n.parent.children[0] == n
}

// arrange returns the reachable blocks of a function in reverse postorder. The first is the tree's root.
func (w *widener) arrange(function ir.Value) []*node {
	blocks := w.reversePostorder(function)
	if len(blocks) > maxBlocks {
		w.fail("a function of more than %d blocks", maxBlocks)
		return nil
	}
	for _, n := range blocks[1:] {
		findDominator(n)
	}
	for _, n := range blocks[1:] {
		w.place(n)
	}
	number(blocks[0], 0)
	for _, n := range blocks {
		for _, to := range n.succs {
			if to.position <= n.position && (!to.isHeader() || !to.loop.holds(n)) {
				w.fail("control flow that is not structured")
			}
		}
	}
	findCertain(blocks[0])
	return blocks
}

func (w *widener) reversePostorder(function ir.Value) []*node {
	type visit struct {
		n    *node
		rest []ir.Value
	}
	var order []*node
	var stack []visit
	w.nodes = map[ir.Value]*node{}
	enter := func(block ir.Value) {
		w.nodes[block] = &node{block: block}
		stack = append(stack, visit{w.nodes[block], w.Operands(w.Terminator(block))})
	}
	for enter(w.Entry(function)); len(stack) > 0; {
		top := &stack[len(stack)-1]
		from, last := top.n, len(top.rest)-1
		if last < 0 {
			order, stack = append(order, from), stack[:len(stack)-1]
			continue
		}
		block := top.rest[last]
		if top.rest = top.rest[:last]; w.Op(block) != ir.OpBlock {
			continue
		}
		if w.nodes[block] == nil {
			enter(block)
		}
		if to := w.nodes[block]; !slices.Contains(to.preds, from) {
			from.succs, to.preds = append(from.succs, to), append(to.preds, from)
		}
	}
	slices.Reverse(order)
	for i, n := range order {
		n.number = i
	}
	return order
}

// findDominator needs only the forward edges, as structured control flow is reducible.
func findDominator(n *node) {
	for _, pred := range n.preds {
		if pred.number >= n.number {
			continue
		}
		for n.dominator != nil && n.dominator != pred {
			if n.dominator.number > pred.number {
				n.dominator = n.dominator.dominator
			} else {
				pred = pred.dominator
			}
		}
		n.dominator = pred
	}
}

// place gives a block its parent and its loop, and makes the loop that it heads.
func (w *widener) place(n *node) {
	parent := n.dominator
	n.loop = parent.loop
	for loop := n.loop; loop != nil; loop = loop.loop {
		if loop.merge == n.block || loop.merge == 0 && !loop.members[n] {
			parent, n.loop = loop, loop.loop
		}
	}
	if slices.ContainsFunc(n.preds, func(pred *node) bool { return pred.number >= n.number }) {
		loop := &node{parent: parent, loop: n.loop, merge: w.Merges[n.block]}
		if loop.merge == 0 {
			loop.members = naturalLoop(n)
		}
		parent.children = append(parent.children, loop)
		parent, n.loop = loop, loop
	}
	n.parent, parent.children = parent, append(parent.children, n)
}

func naturalLoop(header *node) map[*node]bool {
	members := map[*node]bool{}
	for work := []*node{header}; len(work) > 0; work = work[1:] {
		for _, pred := range work[0].preds {
			if pred.number > header.number && !members[pred] {
				members[pred], work = true, append(work, pred)
			}
		}
	}
	return members
}

// number gives out positions from next, and returns the first that is left.
func number(n *node, next int) int {
	if n.position = next; n.block != 0 {
		next += 2
	}
	for i, child := range n.children {
		if next = number(child, next); i == 0 {
			n.end = next - 1
		}
	}
	return next
}

func findCertain(n *node) {
	if n.block != 0 && len(n.succs) == 0 {
		n.farthest = math.MaxInt
	}
	for _, to := range n.succs {
		if to.position <= n.position {
			n.farthest = max(n.farthest, to.loop.end)
		} else {
			n.farthest = max(n.farthest, to.position)
		}
	}
	for _, child := range n.children {
		child.certain = n.farthest <= child.position
		findCertain(child)
		n.farthest = max(n.farthest, child.farthest)
	}
}
