package lower

// Each loop gets a distinct metadata node, with its hints for LLVM. Its back edges name that node, and so do its
// header, its merge block and its continue target, for a back end that wants the structure.

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

const loopHintsKind = "llvm.loop"

// describeLoops runs when all of a function's blocks are lowered.
func (l *lowerer) describeLoops(f *typed.Function) {
	b, blocks := l.b, l.body.blocks
	nodes := make([]ir.Meta, len(blocks)) // by header
	for i := range blocks {
		control := blocks[i].loopControl
		switch {
		case control == nil:
		case control.Op == spirv.OpLoopMerge:
			nodes[i] = l.loopNode(control.Words[2:])
			l.describeStructure(&blocks[i], nodes[i])
		default:
			nodes[i] = l.loopNode(control.Words)
		}
	}
	forEachBackEdge(f, func(from, to *typed.Block) {
		b.Attach(b.Terminator(blocks[from.Index].last), loopHintsKind, nodes[to.Index])
	})
}

func (l *lowerer) describeStructure(header *blockState, node ir.Meta) {
	b := l.b
	merge := l.keptBlock(header.loopControl.Arg(0), "loop.merge")
	continueTarget := l.keptBlock(header.loopControl.Arg(1), "loop.continue")
	b.Attach(b.Terminator(header.last), "spirv.loop.header", node)
	b.Attach(b.Terminator(merge.last), "spirv.loop.merge", node)
	b.Attach(b.Terminator(continueTarget.last), "spirv.loop.continue", node)
	l.convergence.loops = append(l.convergence.loops, structuredLoop{b.Function(), header.first, merge.first})
}

// keptBlock returns a block that a loop names. If no branch reaches it, it is made, and is empty.
func (l *lowerer) keptBlock(label ID, role string) *blockState {
	state := &l.body.blocks[l.m.Block(label).Index]
	if state.first == 0 {
		state.first = l.b.NewBlock(role)
		state.last = state.first
		l.b.SetBlock(state.first)
		l.b.Unreachable()
	}
	return state
}

// loopNode makes a loop's node from its control mask and that mask's parameters.
func (l *lowerer) loopNode(words []uint32) ir.Meta {
	b := l.b
	node := b.NewNode(true)
	if len(words) == 0 || words[0] == 0 {
		b.SetTuple(node, node)
		return node
	}
	items := []ir.Meta{node}
	if hint := l.unrollHint(spirv.LoopControl(words[0]), words[1:]); hint != 0 {
		items = append(items, hint)
	}
	control := []ir.Meta{b.MetaString("spirv.LoopControl")}
	for _, word := range words {
		control = append(control, l.metaNumber(word))
	}
	items = append(items, b.CommentedTuple(spirv.LoopControl(words[0]).String(), control...))
	b.SetTuple(node, items...)
	return node
}

// unrollHint says in LLVM's terms what a mask asks about unrolling. It is 0 if that is nothing.
func (l *lowerer) unrollHint(mask spirv.LoopControl, params []uint32) ir.Meta {
	b := l.b
	switch {
	case mask&spirv.LoopControlDontUnroll != 0:
		return b.Tuple(b.MetaString("llvm.loop.unroll.disable"))
	case mask&spirv.LoopControlPartialCount != 0:
		// Each bit from DependencyLength up to this one has one parameter.
		const earlierBits = spirv.LoopControlPartialCount - spirv.LoopControlDependencyLength
		i := bits.OnesCount32(uint32(mask & earlierBits))
		if i < len(params) && params[i] != 0 {
			return b.Tuple(b.MetaString("llvm.loop.unroll.count"), l.metaNumber(params[i]))
		}
	case mask&spirv.LoopControlUnroll != 0:
		return b.Tuple(b.MetaString("llvm.loop.unroll.enable"))
	}
	return 0
}

// forEachBackEdge reports the edges that a depth-first walk finds to lead to a block that it is still inside.
func forEachBackEdge(f *typed.Function, found func(from, to *typed.Block)) {
	type progress struct {
		followed        int // successors
		entered, inside bool
	}
	walk := make([]progress, len(f.Blocks))
	walk[0] = progress{entered: true, inside: true}
	for stack := []*typed.Block{&f.Blocks[0]}; len(stack) > 0; {
		from := stack[len(stack)-1]
		here := &walk[from.Index]
		if here.followed == len(from.Succs) {
			here.inside = false
			stack = stack[:len(stack)-1]
			continue
		}
		to := from.Succs[here.followed]
		here.followed++
		switch {
		case walk[to.Index].inside:
			found(from, to)
		case !walk[to.Index].entered:
			walk[to.Index] = progress{entered: true, inside: true}
			stack = append(stack, to)
		}
	}
}
