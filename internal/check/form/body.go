// The order of instructions inside a function or a graph. It is checked before any value is defined, so that a lost
// label or terminator is reported as that, and not by its consequences.

package form

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	unterminated = diag.Declare(diag.Rule{
		ID: "missing-terminator", Class: diag.Error,
		Doc: "Every block ends with a branch or another terminator, every function with OpFunctionEnd, and every " +
			"graph with OpGraphEndARM.",
	})
	blockStart = diag.Declare(diag.Rule{
		ID: "block-start", Class: diag.Warning,
		Doc: "A function's variables come first in its first block, and phis come first in any other block. " +
			"One that stands later in its block is taken to stand at the start.",
	})
	returnAfterEmit = diag.Declare(diag.Rule{
		ID: "return-after-emit", Class: diag.Warning,
		Doc: "OpEmitMeshTasksEXT ends its block. " +
			"The OpReturn that older versions of glslang put after it is left out.",
	})
	mergePlacement = diag.Declare(diag.Rule{
		ID: "merge-placement", Class: diag.Warning,
		Doc: "OpSelectionMerge directly precedes OpBranchConditional or OpSwitch, and OpLoopMerge directly " +
			"precedes OpBranch or OpBranchConditional. One that stands earlier in the block is taken to stand there.",
	})
	graphOrder = diag.Declare(diag.Rule{
		ID: "graph-order", Class: diag.Error,
		Doc: "A graph holds its inputs, then only extended instructions and OpCompositeExtract, " +
			"then at least one output.",
	})
)

// body is the state of the walk through one function.
type body struct {
	*walk
	f      *typed.Function
	label  *typed.Inst // of the open block
	blocks int
	// The open block's first instruction that does work, which is no phi, variable or debug information.
	firstCode *typed.Inst
	hasCode   bool // some instruction of the open block does work
	// Its first instruction of non-semantic debug information.
	firstDebug *typed.Inst
	// The function's latest terminator.
	terminator spirv.Op
}

func (l *walk) function(f *typed.Function) {
	if len(f.Blocks) > 0 {
		l.enter(f.Def(), definitions, definitions)
	} else if f.WellFormed {
		l.enter(f.Def(), declarations, declarations)
	}
	b := body{walk: l, f: f}
	for i := 1; i < len(f.Insts); i++ {
		b.instruction(&f.Insts[i])
	}
	if f.Insts[len(f.Insts)-1].Op != spirv.OpFunctionEnd {
		l.Report(unterminated, f.Def(), "the function %v has no OpFunctionEnd", f.ID)
	}
}

func (b *body) instruction(in *typed.Inst) {
	switch in.Op {
	case spirv.OpLine, spirv.OpNoLine:
		b.passOver(in)
	case spirv.OpFunctionParameter:
		if b.blocks > 0 {
			b.stray(in, "%v stands in the function's body; it must directly follow OpFunction")
		}
	case spirv.OpLabel, spirv.OpFunctionEnd:
		if b.label != nil {
			b.Report(unterminated, in, "%v comes before the block %v has a terminator", in, b.label.ID).
				Note(b.label, "the block starts here")
		}
		b.label, b.firstDebug, b.firstCode, b.hasCode = in, nil, nil, false
		b.blocks++
	default:
		if in.Set.IsDebugInfo() && in.IsExtInst() {
			b.debug(in)
		} else {
			b.code(in)
		}
	}
}

// passOver lets a run of misplaced instructions go on after one that may stand anywhere.
func (b *body) passOver(in *typed.Inst) {
	if b.strayUntil == in.Index {
		b.strayUntil++
	}
}

// debug checks where a debug instruction stands.
func (b *body) debug(in *typed.Inst) {
	b.passOver(in)
	if !describesCode(in) {
		b.misplacedDebug(in)
	}
	// Unlike the older sets, the non-semantic one has no leave to precede phis and variables.
	if in.Set.IsNonSemantic() && b.firstDebug == nil {
		b.firstDebug = in
	}
}

// code checks where any other instruction stands, and closes the block at a terminator.
func (b *body) code(in *typed.Inst) {
	switch {
	case !runsInBlock(in.Op):
		b.stray(in, "%v cannot stand inside a function")
		return
	case b.label == nil && in.Op == spirv.OpReturn && b.terminator == spirv.OpEmitMeshTasksEXT:
		b.terminator = in.Op
		b.Report(returnAfterEmit, in, "OpReturn follows OpEmitMeshTasksEXT, which has ended the block")
		return
	case b.label == nil:
		b.stray(in, "%v stands outside any block; a block starts with OpLabel and ends at its terminator")
		return
	}
	switch in.Op {
	case spirv.OpPhi, spirv.OpVariable, spirv.OpUntypedVariableKHR:
		b.leading(in)
		return
	case spirv.OpSelectionMerge:
		b.merge(in, spirv.OpSwitch)
	case spirv.OpLoopMerge:
		b.merge(in, spirv.OpBranch)
	case spirv.OpCompositeConstructContinuedINTEL:
		b.continues(in)
	default:
		if in.Op.IsTerminator() {
			b.label, b.terminator = nil, in.Op
		}
	}
	if b.firstCode == nil {
		b.firstCode = in
	}
	b.hasCode = true
}

// runsInBlock reports whether an opcode may stand in a block of a function.
func runsInBlock(op spirv.Op) bool {
	switch op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR, spirv.OpUndef, spirv.OpPoisonKHR,
		spirv.OpConstantPipeStorage: // the specification lists it among the pipe instructions
		return true
	}
	switch op.Def().Class { // the usual ones, at once
	case spirv.ClassMemory, spirv.ClassArithmetic, spirv.ClassComposite, spirv.ClassConversion:
		return true
	}
	first, _ := sections(op)
	return first == code && op.Def().Class != spirv.ClassGraph
}

// leading checks a phi or a variable.
func (b *body) leading(in *typed.Inst) {
	const late = "%v follows %v; it must come at the start of its block"
	isPhi := in.Op == spirv.OpPhi
	switch {
	case isPhi && b.blocks == 1:
		b.Report(misplaced, in, "%v stands in the function's first block, which has no predecessor", in)
	case !isPhi && b.blocks > 1:
		b.Report(misplaced, in, "%v stands outside the function's first block", in)
	case isPhi && b.hasCode && b.earlierSource(in) != nil:
		b.Report(misplaced, in, late, in, b.earlierSource(in))
	case b.firstCode != nil:
		b.Report(blockStart, in, late, in, b.firstCode)
	case b.firstDebug != nil:
		b.Report(rule.DebugHabit, in, late, in, b.firstDebug)
	}
	// That one instruction may be the mistake, so those that follow are not blamed for it.
	b.firstCode, b.firstDebug = nil, nil
}

// earlierSource returns an instruction that stands before a phi in its block and gives it a value, or nil.
// With one, it is not clear whether the phi means the value of this iteration or of the last.
func (b *body) earlierSource(phi *typed.Inst) *typed.Inst {
	for i := 0; i < len(phi.Words); i += 2 {
		def := b.Def(phi.Arg(i))
		if def.Op != spirv.OpNone && def.Op != spirv.OpPhi && b.label.Index < def.Index && def.Index < phi.Index {
			return def
		}
	}
	return nil
}

// merge checks that a merge instruction leads to OpBranchConditional, or to the other branch that suits it.
func (b *body) merge(in *typed.Inst, other spirv.Op) {
	block := b.BlockOf(in)
	branch := block.Terminator()
	switch {
	case !branch.Op.IsTerminator():
		// The missing terminator is a fault of its own.
	case block.Merge != in:
		b.Report(misplaced, in, "%v is followed by %v; a block has only one merge instruction", in, block.Merge)
	case branch.Op != spirv.OpBranchConditional && branch.Op != other:
		b.Report(misplaced, in, "the block of %v ends in %v; want OpBranchConditional or %v", in, branch, other)
	case branch.Index != in.Index+1:
		b.Report(mergePlacement, in, "%v is followed by %v; want it right before %v", in, &b.Insts[in.Index+1], branch)
	}
}

// graph checks the graph that def starts, and returns the index after it.
func (l *walk) graph(def *typed.Inst) int {
	l.enter(def, graphs, graphs)
	previous := def.Op
	i := int(def.Index) + 1
	for ; i < len(l.Insts) && l.Insts[i].Op != spirv.OpGraphARM && l.Insts[i].Op != spirv.OpFunction; i++ {
		in := &l.Insts[i]
		if in.Op == spirv.OpLine || in.Op == spirv.OpNoLine || in.IsExtInst() && in.Set.IsNonSemantic() {
			continue
		}
		switch in.Op {
		case spirv.OpGraphEndARM:
			if previous != spirv.OpGraphSetOutputARM {
				l.Report(graphOrder, in, "%v follows %v; want OpGraphSetOutputARM", in, previous)
			}
			return i + 1
		case spirv.OpGraphInputARM:
			if previous != spirv.OpGraphARM && previous != in.Op {
				l.Report(graphOrder, in, "%v follows %v; inputs come first in a graph", in, previous)
			}
		case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR, spirv.OpCompositeExtract:
			if previous == spirv.OpGraphSetOutputARM {
				l.Report(graphOrder, in, "%v follows %v; outputs come last in a graph", in, previous)
				continue
			}
		case spirv.OpGraphSetOutputARM:
		default:
			l.stray(in, "%v cannot stand inside a graph")
			continue
		}
		previous = in.Op
	}
	l.Report(unterminated, def, "the graph %v has no OpGraphEndARM", def.ID)
	return i
}
