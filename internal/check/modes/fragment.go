// Helper invocations and invocation interlocks exist only in fragment shaders.

package modes

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	fragmentOnly = diag.Declare(diag.Rule{
		ID: "fragment-only", Class: diag.Error,
		Doc: "The instructions about helper invocations and invocation interlocks are reached only " +
			"from fragment shaders.",
	})
	interlockMode = diag.Declare(diag.Rule{
		ID: "interlock-mode", Class: diag.Warning,
		Doc: "An entry point that begins or ends an invocation interlock has an execution mode that says which kind.",
	})
)

func (c *checker) helper(in *typed.Inst) {
	if in.Op == spirv.OpDemoteToHelperInvocation || c.WantResult(in, rule.Bool) {
		c.RequireStage(fragmentOnly, in, typed.Fragment, "")
	}
}

func (c *checker) interlock(in *typed.Inst) {
	c.RequireStage(fragmentOnly, in, typed.Fragment, "")
	f := c.FunctionOf(in)
	if f == nil || c.Faulty(in) {
		return
	}
	if c.unordered == nil {
		c.unordered = c.ReachedBy(func(ep *typed.EntryPoint) bool {
			return !slices.ContainsFunc(interlockModes, ep.Modes.Has)
		})
	}
	if ep := c.unordered[f.Index]; ep != nil {
		c.Report(interlockMode, in,
			"%v is reached from %q, which has no interlock mode such as PixelInterlockOrderedEXT", in, ep.Name).
			Note(ep.At, "the entry point is declared here")
	}
}
