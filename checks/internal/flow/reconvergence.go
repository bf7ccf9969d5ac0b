package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var earlyReconvergence = diag.Declare(diag.Rule{
	ID: "maximal-reconvergence", Class: diag.Warning,
	Doc: "Under the MaximallyReconvergesKHR mode, paths join only at a loop header, a merge block, a continue target or a switch's case.",
})

func (c *checker) findReconvergence() {
	for i := range c.Functions {
		if c.Functions[i].Modes.Has(spirv.ExecutionModeMaximallyReconvergesKHR) {
			c.reconverge = c.ReachedBy(func(ep *typed.EntryPoint) bool { return ep.Modes.Has(spirv.ExecutionModeMaximallyReconvergesKHR) })
			return
		}
	}
}

// reconverges returns an entry point that reaches f and reconverges maximally, or nil.
func (c *checker) reconverges(f *typed.Function) *typed.EntryPoint {
	if c.reconverge == nil {
		return nil
	}
	return c.reconverge[f.Index]
}

func (c *checker) reconvergence(f *typed.Function) {
	ep := c.reconverges(f)
	if ep == nil {
		return
	}
	mayJoin := make([]bool, len(f.Blocks))
	for i := range f.Blocks {
		b := &f.Blocks[i]
		c.labels = c.labels[:0]
		if b.Merge != nil {
			c.labels = c.AppendTargets(c.labels, b.Merge)
		}
		if isLoopHeader(b) {
			mayJoin[i] = true
		}
		if b.Terminator().Op == spirv.OpSwitch {
			c.labels = c.AppendTargets(c.labels, b.Terminator())
		}
		for _, label := range c.labels {
			mayJoin[c.Block(label).Index] = true
		}
	}
	for i := range f.Blocks {
		if b := &f.Blocks[i]; len(b.Preds) > 1 && !mayJoin[i] {
			c.Report(earlyReconvergence, &b.Insts[0], "paths from %v and %v join at %v; %q reconverges maximally, so they may join "+
				"only at a loop header, a merge block, a continue target or a case", b.Preds[0].ID, b.Preds[1].ID, b.ID, ep.Name)
		}
	}
}
