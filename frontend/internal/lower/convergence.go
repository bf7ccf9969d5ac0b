package lower

// The invocations of a subgroup work together, and the result depends on which of them do. Two things keep
// LLVM from changing that.
//
// First, a function that reaches a convergent call is convergent too. LLVM could otherwise copy a call of it
// into both arms of a branch.
//
// Second, the block of a break belongs to its loop in SPIR-V, but to LLVM it comes after the loop, where the
// invocations of all iterations have met. So if it matters who runs such a block, all ways out of the loop
// go through the loop's latch. A convergent call there stops LLVM from taking them out again.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// structuredLoop is a loop that has a merge block.
type structuredLoop struct{ function, header, merge ir.Value }

// callGraph has, for each function, a list of its callers.
type callGraph struct {
	calls    []directCall
	lastCall map[ir.Value]uint32 // 1 + an index in calls
}

type directCall struct {
	caller ir.Value
	next   uint32 // 1 + the index of the next call to the same callee
}

// withCallers returns some functions, and all that reach one.
func (g *callGraph) withCallers(functions []ir.Value) map[ir.Value]bool {
	found := make(map[ir.Value]bool, len(functions))
	for work := functions; len(work) > 0; work = work[1:] {
		if found[work[0]] {
			continue
		}
		found[work[0]] = true
		for k := g.lastCall[work[0]]; k != 0; k = g.calls[k-1].next {
			work = append(work, g.calls[k-1].caller)
		}
	}
	return found
}

func (l *Lowerer) keepConvergence() {
	m := l.B.Module
	graph := callGraph{lastCall: map[ir.Value]uint32{}}
	var convergent []ir.Value
	tangled := l.calls.tangled
	for function := range m.Functions() {
		if m.HasAttribute(function, "convergent") {
			convergent = append(convergent, function)
		}
		for v := range m.Code(function) {
			if m.Op(v) != ir.OpCall {
				if isOrdered(m, v) {
					tangled = append(tangled, function)
				}
			} else if callee := m.Callee(v); callee != 0 {
				graph.calls = append(graph.calls, directCall{function, graph.lastCall[callee]})
				graph.lastCall[callee] = uint32(len(graph.calls))
			} else {
				m.AddAttributes(v, "convergent")
				convergent = append(convergent, function)
			}
		}
	}
	if len(l.structured) > 0 {
		convergent = append(convergent, l.keepExitsInLoops(graph.withCallers(tangled))...)
	}
	for function := range graph.withCallers(convergent) {
		m.AddAttributes(function, "convergent")
	}
}

// isOrdered reports whether other invocations can wait for an access. One that unlocks before a break
// must not be held back until all the others have left the loop.
func isOrdered(m *ir.Module, v ir.Value) bool {
	return m.Ordering(v) != ir.NotAtomic || m.Flags(v)&ir.Volatile != 0
}

// isTangled reports whether the result of a call depends on which invocations of the subgroup make it together.
func isTangled(c *call) bool {
	switch op := c.in.Op; op {
	case spirv.OpControlBarrier, spirv.OpCooperativeMatrixMulAddKHR:
		return true
	case spirv.OpExtInst:
		return c.in.Set == spirv.SetAMDBallot
	default:
		return op.Def().Class == spirv.ClassGroup || op.Def().Class == spirv.ClassNonUniform
	}
}

// keepExitsInLoops returns the functions that it has changed. Tangled has those that matter in an exit.
func (l *Lowerer) keepExitsInLoops(tangled map[ir.Value]bool) (changed []ir.Value) {
	m := l.B.Module
	for loops := l.structured; len(loops) > 0; {
		function := loops[0].function
		n := 1
		for n < len(loops) && loops[n].function == function {
			n++
		}
		if tangled[function] {
			r := rerouter{Lowerer: l, tangled: tangled, function: function, tails: map[ir.Value]bool{}}
			if r.rerouteAll(loops[:n]) {
				edit.Repair(m, function)
				changed = append(changed, function)
			}
		}
		loops = loops[n:]
	}
	return changed
}

// A rerouter works on the loops of one function.
type rerouter struct {
	*Lowerer
	tangled  map[ir.Value]bool
	function ir.Value
	graph    *flow.Graph
	tails    map[ir.Value]bool // new blocks that end the function, and are outside all loops
}

// rerouteAll takes inner loops first, so that a return passes the latch of each loop around it.
func (r *rerouter) rerouteAll(loops []structuredLoop) (changed bool) {
	r.graph = flow.New(r.B.Module, r.function)
	slices.SortFunc(loops, func(x, y structuredLoop) int { return r.graph.Index(y.header) - r.graph.Index(x.header) })
	for _, loop := range loops {
		natural := r.graph.LoopOf(loop.header)
		if natural == nil || natural.Header != loop.header {
			continue
		}
		members := r.members(loop)
		if slices.ContainsFunc(members, func(block ir.Value) bool { return !natural.Contains(block) && r.matters(block) }) {
			r.reroute(loop, members)
			r.graph = flow.New(r.B.Module, r.function)
			changed = true
		}
	}
	return changed
}

// members returns the blocks that SPIR-V counts to a loop.
func (r *rerouter) members(loop structuredLoop) []ir.Value {
	members := []ir.Value{loop.header}
	seen := map[ir.Value]bool{loop.header: true, loop.merge: true}
	for i := 0; i < len(members); i++ {
		r.step()
		for _, next := range r.graph.Successors(members[i]) {
			if !seen[next] && !r.tails[next] && r.graph.Dominates(loop.header, next) {
				seen[next] = true
				members = append(members, next)
			}
		}
	}
	return members
}

func (r *rerouter) matters(block ir.Value) bool {
	for v := range r.B.Instructions(block) {
		if r.tangled[r.B.Callee(v)] || isOrdered(r.B.Module, v) {
			return true
		}
	}
	return false
}

func (r *rerouter) reroute(loop structuredLoop, members []ir.Value) {
	b := r.B
	r.spendConstant(uint64(len(r.graph.Blocks()))) // the graph is made anew for each loop
	inside := map[ir.Value]bool{}
	for _, block := range members[1:] {
		inside[block] = true
	}
	var back, out []edit.Edge
	var hints ir.Meta
	for _, block := range members {
		if len(r.graph.Successors(block)) == 0 {
			tail := b.SplitBlock(block, r.ending(block))
			r.tails[tail] = true
			out = append(out, edit.Edge{From: block, To: tail})
		}
		for _, to := range r.graph.Successors(block) {
			if to == loop.header {
				hints = b.Attachment(b.Terminator(block), "llvm.loop")
				b.Detach(b.Terminator(block), "llvm.loop")
				back = append(back, edit.Edge{From: block, To: to})
			} else if !inside[to] {
				out = append(out, edit.Edge{From: block, To: to})
			}
		}
	}
	latch := edit.Funnel(b.Module, "loop.latch", append(back, out...))
	b.Attach(b.Terminator(latch), "llvm.loop", hints)
	b.SetBeforeTerminator(latch)
	b.AddAttributes(b.Intrinsic("llvm.sideeffect", nil, ir.Void), "convergent")
}

// ending returns the instruction with which a block ends the function or the invocation.
func (r *rerouter) ending(block ir.Value) ir.Value {
	for v := range r.B.Instructions(block) {
		if r.B.HasAttribute(r.B.Callee(v), "noreturn") {
			return v
		}
	}
	return r.B.Terminator(block)
}
