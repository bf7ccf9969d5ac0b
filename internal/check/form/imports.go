// Extended instruction sets: the names that they are imported by, and the form of their instructions.

package form

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	importName = diag.Declare(diag.Rule{
		ID: "import-name", Class: diag.Warning,
		Doc: "An extended instruction set is imported by its registered name, with a known revision " +
			"if the name ends in one.",
	})
	extendedForm = diag.Declare(diag.Rule{
		ID: "non-semantic-operands", Class: diag.Warning,
		Doc: "An instruction of a known non-semantic set has the operands that the set's grammar gives it. " +
			"The faulty instruction is dropped.",
	})
	forwardRefs = diag.Declare(diag.Rule{
		ID: "forward-refs-instruction", Class: diag.Warning,
		Doc: "OpExtInstWithForwardRefsKHR is used only for a non-semantic instruction that refers to a later id.",
	})
)

// revisions lists the sets whose name ends in a revision that is judged at the import.
var revisions = [...]struct {
	prefix      string
	first, last uint64
}{
	{"NonSemantic.Shader.DebugInfo.", 100, math.MaxUint32}, // each revision only adds to the last
	{"NonSemantic.Graph.DebugInfo.", 1, 1},
	{"NonSemantic.ClspvReflection.", 1, 7},
	{"Arm.ExperimentalMLOperations.", 1, 1},
}

func (c *checker) importName(in *typed.Inst) {
	if in.Set == spirv.SetGLSL || in.Set == spirv.SetOpenCL {
		return
	}
	name, _ := in.Text(0)
	if name == "SPIRV.debug" {
		c.Report(rule.DebugHabit, in, "%q is not a registered set; it is read as %q", name, "OpenCL.DebugInfo.100")
	}
	for _, set := range revisions {
		suffix, found := strings.CutPrefix(name, set.prefix)
		n, err := strconv.ParseUint(suffix, 10, 32)
		if found && (err != nil || n < set.first || n > set.last) {
			c.Report(importName, in, "%q does not end in a known revision, such as %d", name, set.first)
		}
	}
}

func (c *checker) extended(in *typed.Inst) {
	if in.Op == spirv.OpExtInstWithForwardRefsKHR {
		c.forwardRefs(in)
	}
	switch {
	case in.Set.IsDebugInfo(): // its operands have rules of their own, which only warn
	case in.Malformed:
		c.Report(extendedForm, in, "%v has %d operands, which do not fit its grammar", in, len(in.Words)-2)
	default:
		c.operands(in)
	}
}

func (c *checker) forwardRefs(in *typed.Inst) {
	isLater := func(id typed.ID) bool { return c.Def(id).Index >= in.Index }
	switch {
	case !in.Set.IsNonSemantic() && !in.Set.IsDebugInfo() && slices.ContainsFunc(in.Args(2), isLater):
		c.Report(misplaced, in, "%v stands before one of its operands; only a non-semantic instruction may", in)
	case !in.Set.IsNonSemantic():
		c.Report(forwardRefs, in, "%v encodes %v, which is not non-semantic", in.Op, in)
	case !slices.ContainsFunc(in.Args(2), isLater):
		c.Report(forwardRefs, in, "%v refers to no later id; want OpExtInst", in.Op)
	}
}
