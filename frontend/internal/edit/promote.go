package edit

// This is the textbook construction of SSA form. A slot needs a phi where the stores of two ways meet,
// which is in their dominance frontier, and only if it is read after that. One walk down the dominator
// tree then knows the value of every slot at every load.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Promote takes the variables that are only loaded and stored, at constant offsets, out of memory.
// What is read before it is set is zero. It reports whether it found any.
func Promote(m *ir.Module, function ir.Value) bool {
	return promote(m, function, func(ir.Value) bool { return true })
}

type promoter struct {
	*census
	builder *ir.Builder
	graph   *flow.Graph

	preds, frontier [][]int // by block
	phis            [][]*slotPhi
	loaded          map[ir.Value]ir.Value // the value that each load gives

	// Marks by block. They hold the slot that they are about, so they need no clearing.
	stores, alive, joins []*slot
}

type slotPhi struct {
	slot    *slot
	phi     ir.Value
	entries []ir.Value
}

func promote(m *ir.Module, function ir.Value, wanted func(alloca ir.Value) bool) bool {
	g := flow.New(m, function)
	c := takeCensus(m, function, g, wanted)
	promoted := slices.DeleteFunc(c.variables, func(v *variable) bool { return v.inMemory })
	if len(promoted) == 0 {
		return false
	}
	n := len(g.Blocks())
	p := &promoter{
		census: c, builder: ir.NewBuilder(m), graph: g, phis: make([][]*slotPhi, n), loaded: map[ir.Value]ir.Value{},
		stores: make([]*slot, n), alive: make([]*slot, n), joins: make([]*slot, n),
	}
	p.findFrontiers()
	for _, v := range promoted {
		for _, s := range v.slots {
			s.current = Unset(m, s.typ)
			p.placePhis(s)
		}
	}
	p.walk(0, p.dominatorTree())
	for block := range m.Blocks(function) {
		if g.Index(block) < 0 {
			p.fillPhis(block)
		}
	}
	for _, placed := range slices.Concat(p.phis...) {
		m.SetOperands(placed.phi, placed.entries...)
	}
	m.Rewrite(function, p.withoutMemory)
	return true
}

// Unset returns the value of something that nothing has set: zero, if the type has one.
func Unset(m *ir.Module, t ir.Type) ir.Value {
	if holdsTargetType(m, t, map[ir.Type]bool{}) {
		return m.Poison(t)
	}
	return m.Zero(t)
}

func holdsTargetType(m *ir.Module, t ir.Type, seen map[ir.Type]bool) bool {
	switch m.Kind(t) {
	case ir.KindArray:
		return holdsTargetType(m, m.Elem(t), seen)
	case ir.KindStruct:
		if seen[t] {
			return false
		}
		seen[t] = true
		return slices.ContainsFunc(m.Members(t), func(member ir.Type) bool { return holdsTargetType(m, member, seen) })
	}
	return m.Kind(t) == ir.KindTarget
}

// findFrontiers gives each block the joins that it leads to, but does not strictly dominate.
func (p *promoter) findFrontiers() {
	g := p.graph
	p.preds = make([][]int, len(g.Blocks()))
	p.frontier = make([][]int, len(g.Blocks()))
	for join, block := range g.Blocks() {
		for _, pred := range g.Predecessors(block) {
			p.preds[join] = append(p.preds[join], g.Index(pred))
			for above := pred; above != g.Dominator(block); above = g.Dominator(above) {
				frontier := &p.frontier[g.Index(above)]
				if endsIn(*frontier, join) {
					break // another predecessor has come this way
				}
				*frontier = append(*frontier, join)
			}
		}
	}
}

// placePhis follows the frontiers of the stores. A new phi counts as a store in its turn.
func (p *promoter) placePhis(s *slot) {
	for _, block := range s.stored {
		p.stores[block] = s
	}
	p.markAlive(s)
	for work := slices.Clone(s.stored); len(work) > 0; work = work[1:] {
		for _, join := range p.frontier[work[0]] {
			if p.joins[join] == s || p.alive[join] != s {
				continue
			}
			p.joins[join] = s
			work = append(work, join)
			p.builder.SetAfter(p.graph.Blocks()[join], 0)
			phi := p.builder.Phi(s.typ)
			p.SetName(phi, p.Name(s.variable.alloca))
			p.phis[join] = append(p.phis[join], &slotPhi{slot: s, phi: phi})
		}
	}
}

// markAlive marks the blocks at whose start the slot holds something that may be read.
func (p *promoter) markAlive(s *slot) {
	for _, block := range s.read {
		p.alive[block] = s
	}
	for work := slices.Clone(s.read); len(work) > 0; work = work[1:] {
		for _, pred := range p.preds[work[0]] {
			if p.alive[pred] != s && p.stores[pred] != s {
				p.alive[pred] = s
				work = append(work, pred)
			}
		}
	}
}

func (p *promoter) dominatorTree() (children [][]int) {
	children = make([][]int, len(p.graph.Blocks()))
	for i, block := range p.graph.Blocks()[1:] {
		parent := p.graph.Index(p.graph.Dominator(block))
		children[parent] = append(children[parent], i+1)
	}
	return children
}

// walk keeps each slot's current value as it goes down the dominator tree. It has its own stack,
// since the tree can be as deep as the function is long.
func (p *promoter) walk(entry int, children [][]int) {
	type change struct {
		slot *slot
		old  ir.Value
	}
	type visit struct{ block, changesBefore int }
	var changes []change
	set := func(s *slot, v ir.Value) {
		changes = append(changes, change{s, s.current})
		s.current = v
	}
	for stack := []visit{{entry, 0}}; len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, undone := range slices.Backward(changes[top.changesBefore:]) {
			undone.slot.current = undone.old
		}
		changes = changes[:top.changesBefore]

		for _, placed := range p.phis[top.block] {
			set(placed.slot, placed.phi)
		}
		block := p.graph.Blocks()[top.block]
		for v := range p.Instructions(block) {
			s := p.accesses[v]
			switch {
			case s == nil || s.variable.inMemory:
			case p.Op(v) == ir.OpLoad:
				p.loaded[v] = s.current
			default:
				set(s, p.resolved(p.Operands(v)[0]))
			}
		}
		p.fillPhis(block)
		for _, child := range children[top.block] {
			stack = append(stack, visit{child, len(changes)})
		}
	}
}

// resolved returns what a value is once the loads are gone.
func (p *promoter) resolved(v ir.Value) ir.Value {
	value, ok := p.loaded[v]
	if ok {
		return value
	}
	return v
}

// fillPhis gives the new phis after a block their entries for it.
func (p *promoter) fillPhis(block ir.Value) {
	for _, successor := range p.Successors(block) {
		if p.graph.Index(successor) < 0 {
			continue
		}
		for _, placed := range p.phis[p.graph.Index(successor)] {
			placed.entries = append(placed.entries, placed.slot.current, block)
		}
	}
}

// withoutMemory drops what addresses or stores to a promoted variable, and replaces what loads from one.
func (p *promoter) withoutMemory(_ *ir.Rewriter, v ir.Value) ir.Value {
	address := v
	if isLifetimeMark(p.Module, v) {
		address = p.Arguments(v)[1]
	}
	variable := p.pointers[address].variable
	s := p.accesses[v]
	if s != nil {
		variable = s.variable
	}
	if variable == nil || variable.inMemory {
		return v
	}
	return p.loaded[v]
}
