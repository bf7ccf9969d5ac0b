package lower

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// describeLoops gives each loop a distinct node, which its back edges, its header, its merge block
// and its continue target all name.
func (l *Lowerer) describeLoops(f *typed.Function) {
	b, blocks := l.B, l.body.blocks
	nodes := make([]ir.Meta, len(blocks))
	for i := range blocks {
		control := blocks[i].control
		if control == nil {
			continue
		}
		nodes[i] = b.NewNode(true)
		if control.Op != spirv.OpLoopMerge {
			b.SetTuple(nodes[i], l.loopHints(nodes[i], control.Words)...)
			continue
		}
		b.SetTuple(nodes[i], l.loopHints(nodes[i], control.Words[2:])...)
		merge := l.keptBlock(control.Arg(0), "loop.merge")
		b.Attach(b.Terminator(blocks[i].last), "spirv.loop.header", nodes[i])
		b.Attach(b.Terminator(merge.last), "spirv.loop.merge", nodes[i])
		b.Attach(b.Terminator(l.keptBlock(control.Arg(1), "loop.continue").last), "spirv.loop.continue", nodes[i])
		l.structured = append(l.structured, structuredLoop{b.Function(), blocks[i].first, merge.first})
	}
	l.findBackEdges(f, func(from, to *typed.Block) {
		b.Attach(b.Terminator(blocks[from.Index].last), "llvm.loop", nodes[to.Index])
	})
}

// keptBlock returns a block that a loop names. If no branch reaches it, it is made, and is empty.
func (l *Lowerer) keptBlock(label ID, role string) *blockState {
	state := &l.body.blocks[l.M.Block(label).Index]
	if state.first == 0 {
		state.first = l.B.NewBlock(role)
		state.last = state.first
		l.B.SetBlock(state.first)
		l.B.Unreachable()
	}
	return state
}

// loopHints returns the items of a loop's node, from its control mask and that mask's parameters.
func (l *Lowerer) loopHints(self ir.Meta, words []uint32) []ir.Meta {
	b, items := l.B, []ir.Meta{self}
	if len(words) == 0 || words[0] == 0 {
		return items
	}
	switch mask := spirv.LoopControl(words[0]); {
	case mask&spirv.LoopControlDontUnroll != 0:
		items = append(items, b.Tuple(b.MetaString("llvm.loop.unroll.disable")))
	case mask&spirv.LoopControlPartialCount != 0:
		const withParameters = spirv.LoopControlPartialCount - spirv.LoopControlDependencyLength
		if at := 1 + bits.OnesCount32(uint32(mask&withParameters)); at < len(words) && words[at] != 0 {
			items = append(items, b.Tuple(b.MetaString("llvm.loop.unroll.count"), l.MetaNumber(words[at])))
		}
	case mask&spirv.LoopControlUnroll != 0:
		items = append(items, b.Tuple(b.MetaString("llvm.loop.unroll.enable")))
	}
	control := []ir.Meta{b.MetaString("spirv.LoopControl")}
	for _, word := range words {
		control = append(control, l.MetaNumber(word))
	}
	return append(items, b.CommentedTuple(spirv.LoopControl(words[0]).String(), control...))
}

// findBackEdges reports the edges that a depth-first walk finds to lead to a block that it is still inside.
func (l *Lowerer) findBackEdges(f *typed.Function, found func(from, to *typed.Block)) {
	blocks := l.body.blocks
	blocks[0].open = true
	for stack := []*typed.Block{&f.Blocks[0]}; len(stack) > 0; {
		from := stack[len(stack)-1]
		state := &blocks[from.Index]
		if state.visit++; int(state.visit) > len(from.Succs) {
			state.open, stack = false, stack[:len(stack)-1]
			continue
		}
		switch to := from.Succs[state.visit-1]; {
		case blocks[to.Index].open:
			found(from, to)
		case blocks[to.Index].visit == 0:
			blocks[to.Index].open, stack = true, append(stack, to)
		}
	}
}
