// Package flow checks a function's blocks: branches, dominance, phis and structured control flow.
//
// Branches are checked as they come. The rest needs a function's dominators, which are built once it is whole.
package flow

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// checker keeps its buffers from one function, and one module, to the next.
type checker struct {
	*rule.Context
	tree       dominatorTree
	phis       phiScratch
	structure  structure
	labels     []typed.ID
	cases      []int
	mergeOf    []*typed.Block      // by block: the header that names it as its merge block
	reconverge []*typed.EntryPoint // by function; nil unless an entry point reconverges maximally
	searched   bool                // reconverge is known
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	forget := func() { k.reconverge, k.searched = nil, false }
	return rule.Topic{Select: k.choose, Function: k.function, Reset: forget}
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpBranch, spirv.OpSelectionMerge:
		return func(in *typed.Inst) { c.targets(in) }
	case spirv.OpBranchConditional:
		return c.branchConditional
	case spirv.OpSwitch:
		return c.switchBranch
	case spirv.OpLoopMerge:
		return c.loopMerge
	case spirv.OpPhi:
		return c.phiTypes
	}
	return nil
}

func (c *checker) function(f *typed.Function) {
	if !c.edgesSound(f) {
		return
	}
	c.tree.build(c.Module, f, false)
	c.blockOrder(f)
	c.uses(f)
	if c.mergeBlocks(f) && c.Has(spirv.CapabilityShader) {
		c.structured(f)
	}
	c.reconvergence(f)
}

// edgesSound reports whether the graph is the one that the producer meant. If it is not,
// whatever follows from the graph would only repeat the fault.
func (c *checker) edgesSound(f *typed.Function) bool {
	if len(f.Blocks[0].Preds) > 0 {
		return false
	}
	if !c.Clean() {
		for i := range f.Blocks {
			if !c.Sound(f.Blocks[i].ID) {
				return false
			}
		}
	}
	return true
}

// zeroed returns n zero values, in the buffer's own storage if they fit.
func zeroed[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, n, max(n, 2*cap(buffer)))
	}
	clear(buffer[:n])
	return buffer[:n]
}
