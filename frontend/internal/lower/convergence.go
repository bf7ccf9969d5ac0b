package lower

// The invocations of a subgroup work together, and the result depends on which of them do. LLVM keeps that only
// for a call that is convergent. So a function that reaches such a call is convergent too: LLVM could otherwise copy
// a call of it into both arms of a branch. Loops need more than that, which loop_exits.go gives them.

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// convergenceState is gathered as functions are declared and defined.
type convergenceState struct {
	// convergent has the functions that are so of themselves, whatever they call.
	convergent []ir.Value
	// tangled has those whose effect depends on who runs them in the same iteration of a loop.
	tangled []ir.Value
	loops   []structuredLoop // those of one function follow each other
}

// noteUnknownCode records a function whose code cannot be seen, or that runs such code. It may hold anything.
func (l *lowerer) noteUnknownCode(function ir.Value) {
	l.convergence.convergent = append(l.convergence.convergent, function)
	l.convergence.tangled = append(l.convergence.tangled, function)
}

// noteConvergent records the declared function of a convergent instruction. Only a group operation is tangled.
// A barrier, a derivative or a cooperative matrix needs all of its group, and then others who join change nothing.
func (l *lowerer) noteConvergent(function ir.Value, in *Inst) {
	l.convergence.convergent = append(l.convergence.convergent, function)
	class := in.Op.Def().Class
	if class == spirv.ClassGroup || class == spirv.ClassNonUniform || in.Set == spirv.SetAMDBallot {
		l.convergence.tangled = append(l.convergence.tangled, function)
	}
}

// isSignal reports whether an instruction is a write that other invocations can wait for. One that unlocks before a
// break must not be held back until all the others have left the loop.
func isSignal(m *ir.Module, v ir.Value) bool {
	switch m.Op(v) {
	case ir.OpAtomicRMW, ir.OpCmpXchg:
		return true
	case ir.OpStore:
		return m.Ordering(v) != ir.NotAtomic || m.Flags(v)&ir.Volatile != 0
	}
	return false
}

// keepConvergence runs when all functions are complete.
func (l *lowerer) keepConvergence() {
	m, state := l.b.Module, &l.convergence
	if len(state.convergent) == 0 && len(state.loops) == 0 {
		return
	}
	var graph callGraph
	for function := range m.Functions() {
		signals := false
		for v := range m.Code(function) {
			if m.Op(v) == ir.OpCall {
				graph.add(function, m.Callee(v))
			}
			signals = signals || isSignal(m, v)
		}
		if signals {
			state.tangled = append(state.tangled, function)
		}
	}
	if len(state.loops) > 0 && len(state.tangled) > 0 {
		l.keepExitsInLoops(graph.withCallers(state.tangled))
	}
	for function := range graph.withCallers(state.convergent) {
		m.AddAttributes(function, "convergent")
	}
}

// callGraph has, for each function, a linked list of the calls to it.
type callGraph struct {
	calls    []directCall
	lastCall map[ir.Value]uint32 // by callee: 1 + an index in calls
}

type directCall struct {
	caller   ir.Value
	previous uint32 // 1 + the index of the call before it to the same callee
}

func (g *callGraph) add(caller, callee ir.Value) {
	g.calls = append(g.calls, directCall{caller, g.lastCall[callee]})
	put(&g.lastCall, callee, uint32(len(g.calls)))
}

// withCallers returns some functions, and all that reach one.
func (g *callGraph) withCallers(functions []ir.Value) map[ir.Value]bool {
	found := make(map[ir.Value]bool, len(functions))
	for work := slices.Clip(functions); len(work) > 0; work = work[1:] {
		function := work[0]
		if found[function] {
			continue
		}
		found[function] = true
		for k := g.lastCall[function]; k != 0; k = g.calls[k-1].previous {
			work = append(work, g.calls[k-1].caller)
		}
	}
	return found
}
