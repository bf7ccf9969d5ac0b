package lower

// In SPIR-V the block of a break belongs to its loop: those who run it together left in the same iteration.
// To LLVM it comes after the loop, where the invocations of all iterations have met. LLVM also makes such blocks
// itself, when it sees that a block which sets a flag always leads out of the loop.
//
// So where it matters who runs a block, every way on from that block passes the loop's latch, and a phi there says
// whether to leave. A convergent call in the latch keeps LLVM from copying it, and so from taking a way out again.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// structuredLoop is a loop that has a merge block.
type structuredLoop struct{ function, header, merge ir.Value }

// keepExitsInLoops takes the functions that matter in an exit, which are the tangled ones and their callers.
func (l *lowerer) keepExitsInLoops(tangled map[ir.Value]bool) {
	for loops := l.convergence.loops; len(loops) > 0; {
		function := loops[0].function
		count := 1
		for count < len(loops) && loops[count].function == function {
			count++
		}
		if tangled[function] {
			r := rerouter{lowerer: l, tangled: tangled, function: function, tails: map[ir.Value]bool{}}
			r.protectAll(loops[:count])
		}
		loops = loops[count:]
	}
}

// A rerouter works on the loops of one function.
type rerouter struct {
	*lowerer
	tangled  map[ir.Value]bool
	function ir.Value
	original *flow.Graph       // from before any change
	tails    map[ir.Value]bool // new blocks that end the function, and are outside all loops
	rerouted bool
}

// protectAll takes inner loops first, so that a return can pass the latch of each loop around it.
func (r *rerouter) protectAll(loops []structuredLoop) {
	r.original = flow.New(r.b.Module, r.function)
	slices.SortFunc(loops, func(x, y structuredLoop) int {
		return r.original.Index(y.header) - r.original.Index(x.header)
	})
	for _, loop := range loops {
		r.protect(loop)
	}
	if r.rerouted {
		r.recomputeAddresses(r.function)
		edit.Repair(r.b.Module, r.function)
	}
}

func (r *rerouter) protect(loop structuredLoop) {
	members, inside := r.reach([]ir.Value{loop.header}, func(block ir.Value) bool { return r.belongs(block, loop) })
	var latches, exposed []ir.Value
	for _, block := range members {
		if slices.Contains(r.b.Successors(block), loop.header) {
			latches = append(latches, block)
		}
	}
	if latches == nil {
		return // it never repeats
	}
	for _, block := range members {
		inEveryIteration := len(latches) == 1 && r.original.Dominates(block, latches[0])
		if r.isExposed(block, inEveryIteration) {
			exposed = append(exposed, block)
		}
	}
	if exposed == nil {
		return
	}
	r.convergence.convergent = append(r.convergence.convergent, r.function)
	after, _ := r.reach(exposed, func(block ir.Value) bool { return inside[block] && block != loop.header })
	exits := r.exits(after, inside)
	if len(latches) > 1 || slices.ContainsFunc(exits, func(exit edit.Edge) bool { return exit.From != latches[0] }) {
		r.spendWork(len(exits) * r.countInstructions(members)) // each value may need a phi entry for each exit
		r.pin(r.newLatch(loop, latches, exits))
	} else {
		r.pin(latches[0])
	}
}

// belongs reports whether SPIR-V counts a block to a loop, given that one of the loop's blocks leads to it.
func (r *rerouter) belongs(block ir.Value, loop structuredLoop) bool {
	if r.original.Index(block) < 0 { // it was made for an inner loop
		return !r.tails[block]
	}
	return block != loop.merge && r.original.Dominates(loop.header, block)
}

// reach returns some blocks, and all that they lead to through those that pass a test: as a list, and as a set.
func (r *rerouter) reach(start []ir.Value, within func(ir.Value) bool) ([]ir.Value, map[ir.Value]bool) {
	blocks, seen := slices.Clone(start), map[ir.Value]bool{}
	for _, block := range start {
		seen[block] = true
	}
	for i := 0; i < len(blocks); i++ {
		r.step()
		for _, next := range r.b.Successors(blocks[i]) {
			if !seen[next] && within(next) {
				seen[next] = true
				blocks = append(blocks, next)
			}
		}
	}
	return blocks, seen
}

// isExposed reports whether a block holds something that matters, and that could end up outside the loop.
// What runs in every iteration cannot. But once a call is inlined, parts of it may run only in the last.
func (r *rerouter) isExposed(block ir.Value, inEveryIteration bool) bool {
	b := r.b
	for v := range b.Instructions(block) {
		callee := b.Callee(v)
		isIndirect := b.Op(v) == ir.OpCall && callee == 0
		matters := isIndirect || r.tangled[callee] || isSignal(b.Module, v)
		if matters && (!inEveryIteration || isIndirect || r.mayBeInlined(callee)) {
			return true
		}
	}
	return false
}

// mayBeInlined holds for the module's own functions and for its imports, but not for an operation.
func (r *rerouter) mayBeInlined(callee ir.Value) bool {
	return callee != 0 && r.b.Attachment(callee, portable.Op) == 0
}

// exits returns the edges that leave a loop from some of its blocks. A return gets a block of its own to lead to.
func (r *rerouter) exits(blocks []ir.Value, inside map[ir.Value]bool) []edit.Edge {
	var exits []edit.Edge
	for _, block := range blocks {
		targets := r.b.Successors(block)
		if len(targets) == 0 {
			tail := r.b.SplitBlock(block, r.ending(block))
			r.tails[tail] = true
			targets = []ir.Value{tail}
		}
		slices.Sort(targets)
		for _, target := range slices.Compact(targets) {
			if !inside[target] {
				exits = append(exits, edit.Edge{From: block, To: target})
			}
		}
	}
	return exits
}

// ending returns the instruction with which a block ends the function or the invocation.
func (r *rerouter) ending(block ir.Value) ir.Value {
	for v := range r.b.Instructions(block) {
		if r.b.HasAttribute(r.b.Callee(v), "noreturn") {
			return v
		}
	}
	return r.b.Terminator(block)
}

func (r *rerouter) countInstructions(blocks []ir.Value) (count int) {
	for _, block := range blocks {
		for range r.b.Instructions(block) {
			count++
		}
	}
	return count
}

// newLatch sends a loop's back edges and some of its exits through one new block.
func (r *rerouter) newLatch(loop structuredLoop, latches []ir.Value, exits []edit.Edge) ir.Value {
	b := r.b
	var edges []edit.Edge
	var hints ir.Meta
	for _, old := range latches {
		hints = b.Attachment(b.Terminator(old), loopHintsKind)
		b.Detach(b.Terminator(old), loopHintsKind)
		edges = append(edges, edit.Edge{From: old, To: loop.header})
	}
	latch := edit.Funnel(b.Module, "loop.latch", append(edges, exits...))
	b.Attach(b.Terminator(latch), loopHintsKind, hints)
	r.rerouted = true
	return latch
}

// pin keeps LLVM from copying a block, or leading a way around it.
func (r *rerouter) pin(block ir.Value) {
	r.b.SetBeforeTerminator(block)
	r.b.AddAttributes(r.b.Intrinsic("llvm.sideeffect", nil, ir.Void), "convergent")
}
