// FPFastMathDefault sets the fast-math flags of a whole entry point. It replaces the older controls, so it excludes
// them.

package modes

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	fastMathFlags = diag.Declare(diag.Rule{
		ID: "fast-math-default", Class: diag.Error,
		Doc: "FPFastMathDefault takes a float scalar type, and a 32-bit integer constant that cannot be " +
			"specialised. That is a mask of known flags without Fast, and has AllowTransform only with AllowContract " +
			"and AllowReassoc.",
	})
	fastMathConflict = diag.Declare(diag.Rule{
		ID: "fast-math-default-conflict", Class: diag.Warning,
		Doc: "An entry point with FPFastMathDefault does not use what that replaces: the ContractionOff and " +
			"SignedZeroInfNanPreserve modes, the NoContraction decoration, and the Fast flag.",
	})
)

func (c *checker) fastMathDefault(in *typed.Inst) bool {
	const (
		reorder = spirv.FPFastMathModeAllowContract | spirv.FPFastMathModeAllowReassoc
		known   = spirv.FPFastMathModeNotNaN | spirv.FPFastMathModeNotInf | spirv.FPFastMathModeNSZ |
			spirv.FPFastMathModeAllowRecip | spirv.FPFastMathModeAllowTransform | reorder
	)
	bits, fixed := c.Int(in.Arg(3))
	flags := spirv.FPFastMathMode(bits)
	switch {
	case !c.Type(in.Arg(2)).IsFloat():
		c.Report(fastMathFlags, in,
			"the target of FPFastMathDefault is %v, which comes from %v; want a float scalar type",
			in.Arg(2), c.Def(in.Arg(2)))
	case !c.WantOperand(in, 3, rule.Int|rule.W32):
	case !fixed:
		c.Report(fastMathFlags, in,
			"the flags of FPFastMathDefault come from %v; want a constant that cannot be specialised", c.Def(in.Arg(3)))
	case flags&^known != 0:
		c.Report(fastMathFlags, in, "the flags of FPFastMathDefault include %v; want only %v", flags&^known, known)
	case flags&spirv.FPFastMathModeAllowTransform != 0 && flags&reorder != reorder:
		c.Report(fastMathFlags, in, "the flags of FPFastMathDefault have AllowTransform, which also needs %v",
			reorder&^flags)
	default:
		return true
	}
	return false
}

// fastMathDefaults looks for the older controls in entry points that have the newer one.
func (c *checker) fastMathDefaults() {
	var defaults []bool // by function
	for i := range c.Functions {
		f := &c.Functions[i]
		newer := f.Modes.Find(spirv.ExecutionModeFPFastMathDefault)
		if newer == nil {
			continue
		}
		if defaults == nil {
			defaults = make([]bool, len(c.Functions))
		}
		defaults[i] = true
		for _, mode := range f.Modes {
			if mode.Kind == spirv.ExecutionModeContractionOff ||
				mode.Kind == spirv.ExecutionModeSignedZeroInfNanPreserve {
				c.Report(fastMathConflict, mode.At, "%v has both %v and %v, which replaces it",
					f.ID, mode.Kind, newer.Kind).
					Note(newer.At, "the default is set here")
			}
		}
	}
	if defaults == nil {
		return
	}
	reached := c.ReachedBy(func(ep *typed.EntryPoint) bool { return defaults[ep.Func.Index] })
	seen := make([]bool, c.NumIDs())
	for _, d := range c.AllDecorations() {
		older := "NoContraction"
		if d.Kind == spirv.DecorationFPFastMathMode && spirv.FPFastMathMode(d.Word(0))&spirv.FPFastMathModeFast != 0 {
			older = "the Fast flag"
		} else if d.Kind != spirv.DecorationNoContraction {
			continue
		}
		if ep := c.reaching(c.Def(d.Target), reached, seen); ep != nil {
			c.Report(fastMathConflict, c.Def(d.Target),
				"%v has %s, but is reached from %q, whose FPFastMathDefault replaces that", d.Target, older, ep.Name).
				Note(d.At, "it is decorated here")
		}
	}
}

// reaching returns an entry point that reaches an instruction or, at module scope, one of its users.
func (c *checker) reaching(def *typed.Inst, reached []*typed.EntryPoint, seen []bool) *typed.EntryPoint {
	for work := []*typed.Inst{def}; len(work) > 0; work = work[1:] {
		in, f := work[0], c.FunctionOf(work[0])
		switch {
		case f != nil && reached[f.Index] != nil && !in.OnlyDescribes():
			return reached[f.Index]
		case f == nil && in.Op.IsConstant() && !seen[in.ID]:
			seen[in.ID], work = true, append(work, c.Users(in.ID)...)
		}
	}
	return nil
}
