// The rules of structured control flow, edge by edge. A branch stays within its construct, or leaves it in one of a
// few ways: to a merge block, to a continue target, or back to the loop's header.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	backEdge = diag.Declare(diag.Rule{
		ID: "back-edge", Class: diag.Warning,
		Doc: "In a shader, a branch leads backwards only to a loop header, and exactly one block " +
			"branches back to each.",
	})
	constructExit = diag.Declare(diag.Rule{
		ID: "construct-exit", Class: diag.Warning,
		Doc: "In a shader, a construct is entered only at its header. It is left only for its merge block, for the " +
			"merge block of the innermost switch or loop, or for the continue target of the innermost loop.",
	})
	missingMerge = diag.Declare(diag.Rule{
		ID: "missing-merge", Class: diag.Warning,
		Doc: "In a shader, OpSelectionMerge precedes every OpSwitch, and every OpBranchConditional that does more " +
			"than decide whether to break, continue or fall through.",
	})
)

// structured checks a shader's function against the rules of structured control flow. It stops
// at the first breach, since one stray edge moves the bounds of every construct around it.
func (c *checker) structured(f *typed.Function) {
	if len(f.Blocks) == 1 && f.Blocks[0].Merge == nil {
		return
	}
	if len(c.mergeOf) > 0 {
		c.tree.build(c.Module, f, true)
	}
	if !c.nest(f) {
		return
	}
	for i := len(c.tree.finished) - 1; i >= 0; i-- {
		b := c.tree.block(c.tree.finished[i])
		if !c.choice(b) || !c.edges(b) {
			return
		}
	}
	for i := range c.structure.constructs {
		k := &c.structure.constructs[i]
		switch {
		case k.kind == loop && k.backEdge == nil:
			c.Report(backEdge, k.header.Merge, "no block branches back to the loop header %v; want exactly one",
				k.header.ID)
		case k.kind == switchSelection:
			c.caseOrder(k)
		}
	}
	c.unreachedCycles(f)
}

func (c *checker) notALoop(b, header *typed.Block) {
	c.Report(backEdge, b.Terminator(),
		"%v branches back to %v, which has no OpLoopMerge; only a loop header may start a cycle", b.ID, header.ID)
}

// announce marks a block as named, and reports whether it is the first time.
func (c *checker) announce(b *typed.Block) bool {
	p := &c.structure.places[b.Index]
	first := !p.announced
	p.announced = true
	return first
}

// choice requires a merge instruction where b opens more than one new way. It takes blocks in reverse postorder.
func (c *checker) choice(b *typed.Block) bool {
	k, branch := c.structure.places[b.Index].inner, b.Terminator()
	if b.Merge != nil {
		c.announce(k.merge)
		if k.target != nil {
			c.announce(k.target)
		}
	}
	if branch.Op != spirv.OpBranchConditional && branch.Op != spirv.OpSwitch {
		return true
	}
	ways := 0
	for _, to := range b.Succs {
		if c.announce(to) {
			ways++
		}
	}
	switch {
	case b.Merge != nil && k.kind == switchSelection:
		return c.markCases(k)
	case b.Merge == nil && branch.Op == spirv.OpSwitch:
		c.Report(missingMerge, branch, "%v has no OpSelectionMerge before it", branch)
	case ways > 1 && (b.Merge == nil || k.kind == loop):
		c.Report(missingMerge, branch,
			"%v chooses between %v and %v with no OpSelectionMerge, and neither is a break or a continue",
			branch, b.Succs[0].ID, b.Succs[1].ID)
	default:
		return true
	}
	return false
}

// edges checks the ways out of b.
func (c *checker) edges(b *typed.Block) bool {
	k := c.structure.places[b.Index].inner
	if len(b.Succs) == 0 && b.Merge == nil && k.inContinue {
		c.Report(continueConstruct, b.Terminator(),
			"%v ends a path within a continue construct; every path there must lead to the back edge", b.Terminator())
		return false
	}
	for _, to := range b.Succs {
		if c.tree.retreats(b, to) && !c.backEdge(b, to) {
			return false
		}
	}
	for _, to := range b.Succs {
		if !c.tree.retreats(b, to) && !c.forwardEdge(b, to) {
			return false
		}
	}
	return true
}

// backEdge checks an edge that closes a cycle. It must lead from a loop's continue construct to its header.
func (c *checker) backEdge(b, header *typed.Block) bool {
	k := c.structure.places[b.Index].inner
	l := c.structure.places[header.Index].inner
	branch := b.Terminator()
	switch {
	case !isLoopHeader(header):
		c.notALoop(b, header)
	case l.backEdge != nil:
		c.Report(backEdge, branch, "both %v and %v branch back to the loop header %v; want exactly one block",
			l.backEdge.ID, b.ID, header.ID).
			Note(l.backEdge.Terminator(), "the other back edge is here")
	case b == header && l.target == b, k.kind == continuing && k.header == header:
		l.backEdge = b
		return true
	case l.target == header:
		c.Report(continueConstruct, branch,
			"%v branches back to %v, which is its own continue target; such a loop must be a single block",
			b.ID, header.ID)
	case !c.tree.dominates(l.target, b):
		c.Report(continueConstruct, branch, "%v branches back to %v without having passed the continue target %v",
			b.ID, header.ID, l.target.ID).
			Note(header.Merge, "the loop is declared here")
	default:
		c.badExit(b, header, k)
	}
	return false
}

// forwardEdge checks that an edge stays in b's construct, or leaves it in an allowed way.
func (c *checker) forwardEdge(b, to *typed.Block) bool {
	from, dest := &c.structure.places[b.Index], &c.structure.places[to.Index]
	k, l := from.inner, from.inner.loop
	if l != nil && (l.kind == continuing || l.target == b) { // a loop of one block is its own continue construct
		// The back edge has been seen by now, if b has it.
		isLast := c.structure.places[l.header.Index].inner.backEdge == b
		switch {
		case isLast && to == l.merge:
			return true
		case isLast:
			c.Report(constructExit, b.Terminator(),
				"%v has the loop's back edge, and also branches to %v; its only other target may be the merge block %v",
				b.ID, to.ID, l.merge.ID)
			return false
		case to == l.merge && l.kind == continuing:
			c.Report(continueConstruct, b.Terminator(),
				"%v leaves the continue construct for %v; only the block with the back edge may", b.ID, to.ID)
			return false
		}
	}
	switch {
	case to == k.merge:
		return true
	case k.breakable != nil && to == k.breakable.merge: // a break from a switch
		return true
	case l != nil && (to == l.merge || to == l.target): // a break from a loop, or a continue
		return true
	case dest.outer != k:
		c.badExit(b, to, k)
		return false
	case k.kind == switchSelection && b != k.header && dest.caseHead != from.caseHead:
		return c.fallThrough(k, b, to)
	}
	return true
}

// badExit reports an edge that enters a construct past its header, or leaves one where it may not.
func (c *checker) badExit(b, to *typed.Block, k *construct) {
	dest := c.structure.places[to.Index].outer
	if k.header == nil || dest.depth > k.depth {
		c.Report(constructExit, b.Terminator(),
			"%v branches to %v, which is inside the %v of %v; a construct is entered only at its header",
			b.ID, to.ID, dest.kind, dest.header.ID).
			Note(dest.header.Merge, "the construct is declared here")
		return
	}
	c.Report(constructExit, b.Terminator(),
		"%v leaves the %v of %v for %v; "+
			"want its merge block %v, or a break or continue of the innermost loop or switch",
		b.ID, k.kind, k.header.ID, to.ID, k.merge.ID).
		Note(k.header.Merge, "the construct is declared here")
}
