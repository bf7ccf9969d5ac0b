// Under maximal reconvergence, invocations that diverge meet again only where the structure says. Nothing else may
// join paths or regroup them.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	earlyReconvergence = diag.Declare(diag.Rule{
		ID: "maximal-reconvergence", Class: diag.Warning,
		Doc: "Under the MaximallyReconvergesKHR mode, paths join only at a loop header, a merge block, a continue " +
			"target or a switch's case.",
	})
	repacking = diag.Declare(diag.Rule{
		ID: "reconvergence-repack", Class: diag.Warning, VUID: "VUID-StandaloneSpirv-MaximallyReconvergesKHR-09565",
		Doc: "An entry point with the MaximallyReconvergesKHR mode reaches no instruction that may regroup " +
			"invocations, as those do that trace a ray, report an intersection, call a shader or reorder threads.",
	})
)

func repacks(op spirv.Op) bool {
	switch op {
	case spirv.OpTraceRayKHR, spirv.OpTraceRayMotionNV, spirv.OpExecuteCallableKHR, spirv.OpReportIntersectionKHR,
		spirv.OpReorderThreadWithHintNV, spirv.OpReorderThreadWithHitObjectNV, spirv.OpHitObjectTraceRayNV,
		spirv.OpHitObjectTraceRayMotionNV, spirv.OpHitObjectExecuteShaderNV, spirv.OpReorderThreadWithHintEXT,
		spirv.OpReorderThreadWithHitObjectEXT, spirv.OpHitObjectTraceRayEXT, spirv.OpHitObjectTraceRayMotionEXT,
		spirv.OpHitObjectExecuteShaderEXT, spirv.OpHitObjectReorderExecuteShaderEXT,
		spirv.OpHitObjectTraceReorderExecuteEXT, spirv.OpHitObjectTraceMotionReorderExecuteEXT:
		return true
	}
	return false
}

// findReconvergence notes the functions that such an entry point reaches.
func (c *checker) findReconvergence() {
	for i := range c.Functions {
		if c.Functions[i].Modes.Has(spirv.ExecutionModeMaximallyReconvergesKHR) {
			c.reconverge = c.ReachedBy(func(ep *typed.EntryPoint) bool {
				return ep.Modes.Has(spirv.ExecutionModeMaximallyReconvergesKHR)
			})
			return
		}
	}
}

// reconverges returns an entry point that reaches f and reconverges maximally, or nil.
func (c *checker) reconverges(f *typed.Function) *typed.EntryPoint {
	if !c.searched {
		c.searched = true
		c.findReconvergence()
	}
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
	for i := range f.Insts {
		in := &f.Insts[i]
		if repacks(in.Op) {
			c.Report(repacking, in, "%v may regroup invocations, but is reached from %q, which reconverges maximally",
				in, ep.Name)
		}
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
		b := &f.Blocks[i]
		if len(b.Preds) > 1 && !mayJoin[i] {
			c.Report(earlyReconvergence, &b.Insts[0],
				"paths from %v and %v join at %v; %q reconverges maximally, so they may join "+
					"only at a loop header, a merge block, a continue target or a case",
				b.Preds[0].ID, b.Preds[1].ID, b.ID, ep.Name)
		}
	}
}
