// An OpPhi has one value for each block that branches to its own. Its types are checked as it is defined, and its
// parents once the function's edges are known.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	phiParents = diag.Declare(diag.Rule{
		ID: "phi-parents", Class: diag.Error,
		Doc: "OpPhi has one value for each block that branches to its own. Its parents are blocks of its function.",
	})
	phiStrayParent = diag.Declare(diag.Rule{
		ID: "phi-stray-parent", Class: diag.Warning,
		Doc: "OpPhi has no value for a block that does not branch to its own. Such a pair is never chosen, and is " +
			"left out.",
	})
	phiRepeatedParent = diag.Declare(diag.Rule{
		ID: "phi-repeated-parent", Class: diag.Warning,
		Doc: "OpPhi names a parent once, however many edges come from it. " +
			"A repeat that gives the same value is ignored.",
	})
	phiOpaque = diag.Declare(diag.Rule{
		ID: "phi-opaque-type", Class: diag.Warning,
		Doc: "OpPhi does not choose among sampled images, nor in a shader among images or samplers, unless the " +
			"module declares BindlessTextureNV or --before-hlsl-legalization is given.",
	})
)

type phiScratch struct {
	parents []parent     // by block; empty until the function's first phi
	marked  *typed.Block // the block whose predecessors were marked last
}

// parent is what is known of a block as a parent of the phis in one of its successors.
type parent struct {
	of    *typed.Block // a successor, while that one's phis are checked
	phi   *typed.Inst  // the last that named it
	value typed.ID
}

func (c *checker) phiTypes(in *typed.Inst) {
	t := c.Type(in.Type)
	if t.IsVoid() || t.Op == spirv.OpTypeFunction {
		c.BadResult(in, "a type that has values")
		return
	}
	for i := 0; i < len(in.Words); i += 2 {
		if !c.WantOperandType(in, i, t) {
			return
		}
		def := c.Def(in.Arg(i + 1))
		if def.Op != spirv.OpLabel {
			c.Report(phiParents, in, "the parent %v comes from %v; want a label", def.ID, def)
			return
		}
	}
	opaque := t.Op == spirv.OpTypeSampledImage ||
		(t.Op == spirv.OpTypeImage || t.Op == spirv.OpTypeSampler) && c.Has(spirv.CapabilityShader)
	if opaque && !c.Relax.BeforeHLSLLegalization && !c.Has(spirv.CapabilityBindlessTextureNV) {
		c.Report(phiOpaque, in, "%v yields %v, which control flow may not choose", in, t)
	}
}

func (c *checker) phiParents(f *typed.Function, b *typed.Block, in *typed.Inst) {
	if c.Faulty(in) {
		return
	}
	parents := c.phis.mark(f, b)
	named := 0
	for i := 0; i < len(in.Words); i += 2 {
		value, from := in.Arg(i), c.Block(in.Arg(i+1))
		if from == nil || c.FunctionOf(&from.Insts[0]) != f {
			c.Report(phiParents, in, "%v is named as a parent, but is no block of %v", in.Arg(i+1), f.ID)
			return
		}
		p := &parents[from.Index]
		switch {
		case p.of != b:
			c.Report(phiStrayParent, in, "%v is named as a parent, but does not branch to %v", from.ID, b.ID)
		case p.phi != in:
			p.phi, p.value = in, value
			named++
			c.use(f, from, in, c.Def(value))
		case p.value == value:
			c.Report(phiRepeatedParent, in, "%v names the parent %v again; want each parent once", in, from.ID)
		default:
			c.Report(phiParents, in, "%v gives both %v and %v for the parent %v; want one value",
				in, p.value, value, from.ID)
			return
		}
	}
	if named == len(b.Preds) {
		return
	}
	for _, from := range b.Preds {
		if parents[from.Index].phi != in {
			c.Report(phiParents, in, "%v has no value for %v, which branches to %v", in, from.ID, b.ID).
				Note(from.Terminator(), "the branch is here")
			return
		}
	}
}

// mark notes the predecessors of b, once for all its phis.
func (s *phiScratch) mark(f *typed.Function, b *typed.Block) []parent {
	if len(s.parents) == 0 {
		s.parents, s.marked = zeroed(s.parents, len(f.Blocks)), nil
	}
	if s.marked != b {
		s.marked = b
		for _, from := range b.Preds {
			s.parents[from.Index].of = b
		}
	}
	return s.parents
}
