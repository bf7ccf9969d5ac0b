// The checks of single branch and merge instructions, which need no dominators.

package flow

import (
	"cmp"
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	branchTarget = diag.Declare(diag.Rule{
		ID: "branch-target", Class: diag.Error,
		Doc: "A branch or merge instruction names only labels of its own function.",
	})
	branchToEntry = diag.Declare(diag.Rule{
		ID: "branch-to-entry-block", Class: diag.Error,
		Doc: "No branch leads to the first block of a function.",
	})
	branchWeights = diag.Declare(diag.Rule{
		ID: "branch-weights", Class: diag.Warning,
		Doc: "OpBranchConditional has either no branch weights or two, whose sum is above zero and fits 32 bits. " +
			"Any others are ignored.",
	})
	sameTargets = diag.Declare(diag.Rule{
		ID: "branch-same-targets", Class: diag.Warning,
		Doc: "From SPIR-V 1.6 on, and under the MaximallyReconvergesKHR mode, the two labels of " +
			"OpBranchConditional differ.",
	})
	repeatedCase = diag.Declare(diag.Rule{
		ID: "switch-repeated-case", Class: diag.Error,
		Doc: "No two cases of an OpSwitch give one value different targets.",
	})
	loopControl = diag.Declare(diag.Rule{
		ID: "loop-control", Class: diag.Warning,
		Doc: "DontUnroll is not combined with Unroll, PeelCount or PartialCount, and IterationMultiple is not zero.",
	})
)

// targets checks the labels that a branch or merge instruction names.
func (c *checker) targets(in *typed.Inst) bool {
	f := c.FunctionOf(in)
	if f == nil {
		return false
	}
	c.labels = c.AppendTargets(c.labels[:0], in)
	for _, label := range c.labels {
		def := c.Def(label)
		switch {
		case def.Op != spirv.OpLabel:
			c.Report(branchTarget, in, "%v names %v, which comes from %v; want a label", in, label, def)
		case c.FunctionOf(def) != f:
			c.Report(branchTarget, in, "%v names %v, which is not a block of %v", in, label, f.ID).
				Note(def, "the label is here")
		case label == f.Blocks[0].ID && in.Op.IsBranch():
			c.Report(branchToEntry, in, "%v leads to %v, the first block of %v; no branch may", in, label, f.ID)
		default:
			continue
		}
		return false
	}
	return true
}

func (c *checker) branchConditional(in *typed.Inst) {
	if !c.WantOperand(in, 0, rule.Bool) || !c.targets(in) {
		return
	}
	weights := len(in.Words) - 3
	if weights != 0 && weights != 2 {
		c.Report(branchWeights, in, "the number of branch weights is %d; want none or 2", weights)
	} else if sum := uint64(in.Word(3)) + uint64(in.Word(4)); weights == 2 && (sum == 0 || sum > math.MaxUint32) {
		c.Report(branchWeights, in, "the branch weights add up to %d; want from 1 to %d", sum, uint32(math.MaxUint32))
	}
	if in.Arg(1) != in.Arg(2) {
		return
	}
	if c.Version >= spirv.V1_6 {
		c.Report(sameTargets, in, "both labels of %v are %v; from SPIR-V 1.6 on they must differ", in, in.Arg(1))
	} else if ep := c.reconverges(c.FunctionOf(in)); ep != nil {
		c.Report(sameTargets, in, "both labels of %v are %v; they must differ, because %q reconverges maximally",
			in, in.Arg(1), ep.Name)
	}
}

func (c *checker) switchBranch(in *typed.Inst) {
	if c.WantOperand(in, 0, rule.Int) && c.targets(in) {
		c.caseValues(in)
	}
}

// caseValues sorts the cases of an OpSwitch by value, to find two that are equal.
func (c *checker) caseValues(in *typed.Inst) {
	width := c.TypeOf(in.Arg(0)).Width
	words := max(1, int((uint64(width)+31)/32))
	compare := func(a, b int) int {
		// Bits past the width are no part of the value.
		spare := -width % 32
		order := cmp.Compare(in.Word(a+words-1)<<spare, in.Word(b+words-1)<<spare)
		if order != 0 {
			return order
		}
		return slices.Compare(in.Words[a:a+words-1], in.Words[b:b+words-1])
	}
	// Each case is a literal and a label. They follow the selector and the default.
	c.cases = c.cases[:0]
	for at := 2; at+words < len(in.Words); at += words + 1 {
		c.cases = append(c.cases, at)
	}
	slices.SortFunc(c.cases, compare)
	for i := 1; i < len(c.cases); i++ {
		a, b := c.cases[i-1], c.cases[i]
		if compare(a, b) == 0 && in.Arg(a+words) != in.Arg(b+words) {
			nth := func(word int) int { return (word-2)/(words+1) + 1 }
			c.Report(repeatedCase, in, "cases %d and %d of %v have the same value, but lead to different blocks",
				nth(min(a, b)), nth(max(a, b)), in)
			return
		}
	}
}

func (c *checker) loopMerge(in *typed.Inst) {
	if !c.targets(in) {
		return
	}
	const unrolling = spirv.LoopControlUnroll | spirv.LoopControlPeelCount | spirv.LoopControlPartialCount
	control := spirv.LoopControl(in.Word(2))
	if control&spirv.LoopControlDontUnroll != 0 && control&unrolling != 0 {
		c.Report(loopControl, in, "the loop has both DontUnroll and %v, which contradict each other", control&unrolling)
	}
	if control&spirv.LoopControlIterationMultiple == 0 {
		return
	}
	word := 3
	for bit := spirv.LoopControlDependencyLength; bit < spirv.LoopControlIterationMultiple; bit <<= 1 {
		if control&bit != 0 {
			word++
		}
	}
	if in.Word(word) == 0 {
		c.Report(loopControl, in, "the loop's IterationMultiple is 0; want at least 1")
	}
}
