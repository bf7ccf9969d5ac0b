// A derivative compares neighbouring invocations. Fragments always have neighbours; other stages only by an
// execution mode.

package rule

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// RequireDerivatives reports an instruction that needs the values of neighbouring invocations,
// if an entry point without such neighbours reaches it.
func (c *Context) RequireDerivatives(rule *diag.Rule, in *typed.Inst) {
	const grouped = typed.Compute | typed.MeshEXT | typed.TaskEXT
	f := c.FunctionOf(in)
	c.RequireStage(rule, in, typed.Fragment|grouped, "")
	if f == nil || f.Stages&grouped == 0 {
		return
	}
	if c.underivable == nil {
		c.underivable = c.ReachedBy(func(ep *typed.EntryPoint) bool {
			return ep.Stage&grouped != 0 &&
				!ep.Modes.Has(spirv.ExecutionModeDerivativeGroupQuadsKHR) &&
				!ep.Modes.Has(spirv.ExecutionModeDerivativeGroupLinearKHR)
		})
	}
	if ep := c.underivable[f.Index]; ep != nil {
		c.Report(rule, in,
			"%v is reached from the %v entry point %q, which needs the DerivativeGroupQuadsKHR or "+
				"DerivativeGroupLinearKHR mode for it",
			in, ep.Model, ep.Name)
	}
}
