package barriers

// Invocations in lockstep go round a loop together, and meet again only within one iteration. A kernel's loops have no
// merge blocks, so a loop that invocations repeat a different number of times may share its header with the loop
// around it. They would then come to one barrier in different iterations, and pass it apart.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Meet expects the markers of barriers and of subgroups. In a kernel that runs in lockstep and is not [AlwaysMet],
// it puts one loop around all the code. Each barrier ends an iteration of that loop, and the next goes on from there.
// No other loop then has a barrier in it.
var Meet = pass.Pass{Name: "meet", Run: meet}

func isBarrier(u *pass.Unit, v ir.Value) bool {
	return pass.WorkgroupBarrier.Is(u.Module, v) || pass.SubgroupBarrier.Is(u.Module, v)
}

// AlwaysMet reports whether every iteration of a loop passes all the barriers in that loop.
func AlwaysMet(u *pass.Unit, g *flow.Graph) bool {
	isReducible := g.IsReducible()
	for _, block := range g.Blocks() {
		for v := range u.Instructions(block) {
			if isBarrier(u, v) && (!isReducible || !isInEveryIteration(g, block)) {
				return false
			}
		}
	}
	return true
}

func isInEveryIteration(g *flow.Graph, block ir.Value) bool {
	for loop := g.LoopOf(block); loop != nil; loop = loop.Parent {
		for _, latch := range loop.Latches {
			if !g.Dominates(block, latch) {
				return false
			}
		}
		block = loop.Header
	}
	return true
}

func meet(u *pass.Unit) {
	if !u.IsKernel() || !u.IsLockstep() || AlwaysMet(u, flow.New(u.Module, u.Function)) {
		return
	}
	header := u.NewBlock("meet")
	var next, choice ir.Value // the number of the barrier to go on from, and the switch on that
	u.AtStart(func(b emit.Builder) {
		next = b.Named("next", b.Variable(b.I32(0)))
		b.Br(header)
		b.SetBlock(header)
		start := b.NewBlock("start")
		choice = b.Switch(b.Get(next), start)
		b.SetBlock(start)
	})
	var cases []ir.Value
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if isBarrier(u, v) {
			number, resume := b.I32(int64(len(cases)/2+1)), b.NewBlock("resume")
			b.Store(number, next, 0)
			b.Br(header)
			b.SetBlock(resume)
			cases = append(cases, number, resume)
		}
		return v
	})
	u.SetOperands(choice, slices.Concat(u.Operands(choice), cases)...)
	edit.Repair(u.Module, u.Function)
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}
