// A value must be defined on every path to its use. That is, its block dominates the block that uses it.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	dominance = diag.Declare(diag.Rule{
		ID: "ssa-dominance", Class: diag.Error,
		Doc: "A result made in a function is used only where every path from the function's start has passed its " +
			"definition. For OpPhi, that holds at the end of the parent block.",
	})
	debugDominance = diag.Declare(diag.Rule{
		ID: "debug-dominance", Class: diag.Warning,
		Doc: "Debug information uses a result only where its definition dominates. " +
			"The faulty instruction is dropped.",
	})
	blockOrder = diag.Declare(diag.Rule{
		ID: "block-order", Class: diag.Warning,
		Doc: "A block stands after the blocks that dominate it.",
	})
)

func (c *checker) blockOrder(f *typed.Function) {
	for i := range f.Blocks {
		b := &f.Blocks[i]
		above := c.tree.dominator(b)
		if above != nil && above.Index > b.Index {
			c.Report(blockOrder, &b.Insts[0], "block %v stands before %v, which dominates it; it must come after",
				b.ID, above.ID).
				Note(&above.Insts[0], "the dominator is here")
		}
	}
}

// uses holds every operand in a function to the rule of dominance.
func (c *checker) uses(f *typed.Function) {
	firstLocal := c.Functions[0].Def().Index
	c.phis.parents = c.phis.parents[:0]
	for i := range f.Blocks {
		b := &f.Blocks[i]
		label := b.Insts[0].Index
		for k := 1; k < len(b.Insts); k++ {
			in := &b.Insts[k]
			if in.Op == spirv.OpPhi {
				c.phiParents(f, b, in)
				continue
			}
			for w, kind := range c.Kinds(in) {
				if !kind.IsID() {
					continue
				}
				// Most operands are global, or from earlier in the same block. The subtraction wraps for a definition
				// before the block, so one comparison covers both sides of it.
				id := typed.ID(in.Words[w])
				def := c.DefIndex(id)
				if def > firstLocal && def-label > uint32(k) {
					c.use(f, b, in, c.Def(id))
				}
			}
		}
	}
}

// use checks that def is available in block b: where in stands, or a parent if in is a phi.
// Every definition dominates a block that no path reaches.
func (c *checker) use(f *typed.Function, b *typed.Block, in, def *typed.Inst) {
	owner, home := c.FunctionOf(def), c.BlockOf(def)
	if owner == nil || def.Op == spirv.OpFunction {
		return
	}
	if owner == f && (def.Op == spirv.OpLabel || home == nil || !b.Reachable || c.tree.dominates(home, b)) {
		return
	}
	// A declaration that stands in a function has broken the layout already.
	if c.Faulty(in) || !c.Sound(def.ID) || def.Op.IsType() || def.Op.IsConstant() {
		return
	}
	breach := dominance
	if in.Set.IsDebugInfo() {
		breach = debugDominance
		c.Spoil(in.ID)
	}
	var message string
	switch {
	case owner != f:
		message = c.Sprintf("which belongs to another function, %v", owner.ID)
	case in.Op == spirv.OpPhi:
		message = c.Sprintf("but a path reaches the parent %v without passing its definition in %v", b.ID, home.ID)
	default:
		message = c.Sprintf("but a path reaches block %v without passing its definition in %v", b.ID, home.ID)
	}
	c.Report(breach, in, "%v uses %v, %s", in, def.ID, message).Note(def, "it is defined here")
}
