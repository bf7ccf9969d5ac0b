// NonSemantic.Graph.DebugInfo names Arm's graphs, their operations and their tensors.

package extinst

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var graphDebug = diag.Declare(diag.Rule{
	ID: "graph-debug-operand", Class: diag.Warning,
	Doc: "An instruction of NonSemantic.Graph.DebugInfo yields void and has an OpString for its name. " +
		"DebugGraph names a graph; DebugOperation a DebugGraph and instructions of that graph; " +
		"DebugTensor a tensor, or a composite of tensors and a constant index.",
})

func (c *checker) graphDebug(in *typed.Inst) {
	if in.Set.Instruction(in.Word(1)) == nil || in.Malformed {
		return
	}
	subject := c.Def(in.Arg(firstOperand))
	switch {
	case !c.Type(in.Type).IsVoid():
		c.Report(graphDebug, in, "%v yields %v; want void", in, c.Type(in.Type))
	case c.Def(in.Arg(firstOperand+1)).Op != spirv.OpString:
		c.badGraphOperand(in, firstOperand+1, "an OpString")
	case in.Word(1) == spirv.GraphDebugTensor:
		c.debugTensor(in)
	case in.Word(1) == spirv.GraphDebugGraph:
		if subject.Op != spirv.OpGraphARM {
			c.badGraphOperand(in, firstOperand, "a graph")
		}
	case !subject.IsExtInst() || subject.Set != in.Set || subject.Word(1) != spirv.GraphDebugGraph:
		c.badGraphOperand(in, firstOperand, "a DebugGraph")
	default:
		c.debugOperation(in, c.Def(subject.Arg(firstOperand)))
	}
}

func (c *checker) badGraphOperand(in *typed.Inst, word int, want string) {
	c.Report(graphDebug, in, "operand %d of %v is %v, from %v; want %s",
		word-firstOperand+1, in, in.Arg(word), c.Def(in.Arg(word)), want)
}

// debugOperation checks that the instructions which a DebugOperation lists belong to its graph.
func (c *checker) debugOperation(in, graph *typed.Inst) {
	if graph.Op != spirv.OpGraphARM {
		return
	}
	if len(in.Words) == firstOperand+2 {
		c.Report(graphDebug, in, "%v names no instruction; want at least one", in)
	}
	if c.graphEnds == nil {
		for i := range c.Insts {
			if c.Insts[i].Op == spirv.OpGraphEndARM {
				c.graphEnds = append(c.graphEnds, uint32(i))
			}
		}
		c.graphEnds = append(c.graphEnds, uint32(len(c.Insts)))
	}
	end, _ := slices.BinarySearch(c.graphEnds, graph.Index)
	for word := firstOperand + 2; word < len(in.Words); word++ {
		at := c.Def(in.Arg(word)).Index
		if at < graph.Index || at > c.graphEnds[end] {
			c.badGraphOperand(in, word, c.Sprintf("an instruction of the graph %v", graph.ID))
		}
	}
}

func (c *checker) debugTensor(in *typed.Inst) {
	t := c.TypeOf(in.Arg(firstOperand))
	indexed := len(in.Words) > firstOperand+2
	isOther := func(member typed.Member) bool { return member.Type.Op != spirv.OpTypeTensorARM }
	composite := t.Part(0).Op == spirv.OpTypeTensorARM && !slices.ContainsFunc(t.Members, isOther)
	switch {
	case indexed && !composite:
		c.badGraphOperand(in, firstOperand, "a composite of tensors, as there is an index")
	case !indexed && t.Op != spirv.OpTypeTensorARM:
		c.badGraphOperand(in, firstOperand, "a tensor, as there is no index")
	case indexed && !c.isUnsigned32(c.Def(in.Arg(firstOperand+2))):
		c.badGraphOperand(in, firstOperand+2, "a 32-bit unsigned OpConstant")
	}
}
