package simd

// A branch does not jump. It adds lanes to the arrivals of its target, and gives that block's phis their
// values for those lanes. When the target's turn comes, it runs with its arrivals as the mask.

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/ir"
)

// emit emits a node and its subtree, for the lanes in mask.
func (w *widener) emit(n *order.Node, mask ir.Value) {
	w.unit.Spend(0)
	w.masks[n] = mask
	for _, child := range n.Children {
		w.expect(child)
	}
	children := n.Children
	if n.IsLoop() {
		w.emitLoop(n)
		children = children[1:]
	} else {
		w.emitBlock(n)
	}
	for _, child := range children {
		if child.Certain {
			w.emit(child, mask)
			continue
		}
		arrived, some := w.arrived(child)
		w.When(some, func() {
			w.SetName(w.Block(), w.Name(child.First().Block))
			w.emit(child, arrived)
		})
	}
}

// expect readies a node for the branches to it.
func (w *widener) expect(n *order.Node) {
	always := w.Bool(true)
	switch {
	case n.IsHeader() && w.cellVaries(arrivals(n)):
		w.put(arrivals(n), w.masks[n.Parent], always)
		return
	case n.IsHeader():
		w.put(arrivals(n), always, always)
		return
	case !n.Certain:
		w.put(arrivals(n), w.Bool(false), always)
	}
	for phi := range w.Phis(n.First().Block) {
		w.forget(ofValue(phi), w.TypeOf(phi))
	}
	for _, v := range w.facts.outlivers[n] {
		if w.Kind(w.TypeOf(v)) != ir.KindStruct {
			w.forget(afterLoop(v), w.TypeOf(v))
		}
	}
}

// arrived returns the lanes that have branched to a node, and whether there are any.
func (w *widener) arrived(n *order.Node) (mask, some ir.Value) {
	mask = w.get(arrivals(n), ir.I1)
	if w.isVector(mask) {
		return mask, w.any(mask)
	}
	return w.masks[n.Parent], mask
}

// emitLoop repeats a header's subtree until no lane branches back to it.
func (w *widener) emitLoop(loop *order.Node) {
	header, body, after := loop.First(), w.NewBlock("loop"), w.NewBlock("")
	w.Br(body)
	w.SetBlock(body)
	mask, _ := w.arrived(header)
	w.put(arrivals(header), w.Bool(false), w.Bool(true))
	w.emit(header, mask)
	_, again := w.arrived(header)
	w.CondBr(again, body, after)
	w.SetBlock(after)
}

func (w *widener) emitBlock(n *order.Node) {
	w.current, w.mask = n, w.masks[n]
	for v := range w.Instructions(n.Block) {
		w.Location = w.Attachment(v, "dbg")
		if w.Op(v).IsTerminator() {
			w.terminate(n, v)
			continue
		}
		w.values[v] = w.instruction(v)
		if loop := w.facts.outlives[v]; loop != nil {
			w.keepForLater(v, loop)
		}
	}
}

// keepForLater keeps what each lane computed last, for the users after a loop.
func (w *widener) keepForLater(v ir.Value, loop *order.Node) {
	condition := w.mask
	if w.mask == w.masks[loop] {
		condition = w.Bool(true)
	}
	x := w.values[v]
	for i, member := range x.members {
		w.put(cell{v, true, nil, i}, member, condition)
	}
	if x.members == nil {
		w.put(afterLoop(v), w.plain(x), condition)
	}
}

func (w *widener) terminate(n *order.Node, v ir.Value) {
	operands := w.Operands(v)
	switch {
	case len(n.Succs) == 1:
		w.branch(n, map[ir.Value]ir.Value{n.Succs[0].Block: w.Bool(true)})
	case w.Op(v) == ir.OpBr:
		condition := w.plainOf(operands[0])
		w.branch(n, map[ir.Value]ir.Value{operands[1]: condition, operands[2]: w.Not(condition)})
	case w.Op(v) == ir.OpSwitch && len(n.Succs) > 1:
		w.branch(n, w.cases(w.plainOf(operands[0]), operands[1], operands[2:]))
	}
}

// cases returns the condition under which a switch goes to each block.
func (w *widener) cases(selector, otherwise ir.Value, cases []ir.Value) map[ir.Value]ir.Value {
	truth := w.WithScalar(w.TypeOf(selector), ir.I1)
	taken := map[ir.Value]ir.Value{}
	add := func(block, condition ir.Value) { taken[block] = w.Or(cmp.Or(taken[block], w.Zero(truth)), condition) }
	unmatched := w.Int(truth, 1)
	for entry := range slices.Chunk(cases, 2) {
		match := w.Compare(ir.EQ, selector, w.Splat(w.TypeOf(selector), entry[0]))
		add(entry[1], match)
		unmatched = w.And(unmatched, w.Not(match))
	}
	add(otherwise, unmatched)
	return taken
}

// branch sends the active lanes to each successor in which its condition holds.
func (w *widener) branch(from *order.Node, conditions map[ir.Value]ir.Value) {
	for _, to := range from.Succs {
		target, condition := from.Target(to), conditions[to.Block]
		if w.cellVaries(arrivals(target)) {
			condition = w.narrow(w.mask, w.spread(condition))
		}
		written := condition
		if from.IsOnlyWayTo(to) {
			written = w.Bool(true)
		}
		for phi := range w.Phis(to.Block) {
			w.put(ofValue(phi), w.plainOf(w.Incoming(phi, from.Block)), written)
		}
		if !target.Certain || target.IsHeader() {
			w.put(arrivals(target), w.Or(w.get(arrivals(target), ir.I1), condition), w.Bool(true))
		}
	}
}
