package simd

import "github.com/spv2ir/spv2ir/ir"

// function is the state of widening one function.
type function struct {
	values  []definition // by scalar value
	nodes   map[ir.Value]*node
	current *node
	mask    ir.Value // of the lanes that run the current block; never empty
	entered ir.Value // the mask that the function was called with
	scalar  ir.Value
	located bool // instructions keep their source locations

	// Every cell is first assumed to be the same in all lanes. A trial that finds otherwise is repeated.
	cells       map[cell]ir.Value
	varying     map[cell]bool
	refuted     bool
	pessimistic bool
}

type definition struct {
	leaves []leaf
	loop   *node
	// outlives is the outermost loop after which the value is used, if there is one.
	outlives *node
	// Of a pointer into a variable that is kept in cells.
	variable ir.Value
	offset   int64
	// overwrites marks a store to such a variable whose old value no waiting lane needs.
	overwrites bool
}

// maxTrials keeps the cost linear. Each carries what varies once around the loops.
const maxTrials = 8

func (w *widener) widenFunction(p pendingVersion) {
	blocks := w.arrange(p.scalar)
	if w.err != nil {
		return
	}
	w.findOutlivers(blocks)
	w.findVariables(blocks)
	w.scalar, w.varying, w.located, w.pessimistic, w.refuted = p.scalar, map[cell]bool{}, false, false, true
	queued := len(w.queue)
	for trial := 0; w.refuted && !w.pessimistic && w.err == nil; trial++ {
		scratch := w.NewFunction("trial", p.typ, ir.Internal, ir.C)
		w.emitFunction(scratch, p.masked, blocks[0])
		w.Remove(scratch)
		w.pessimistic = w.refuted && trial == maxTrials
	}
	for _, unused := range w.queue[queued:] {
		delete(w.versions, unused.version)
		w.Remove(unused.wide)
	}
	w.queue = w.queue[:queued]
	if w.located = !w.debugged[p.scalar]; w.located { // a DISubprogram belongs to one function
		w.debugged[p.scalar] = true
		w.Attach(p.wide, "dbg", w.Attachment(p.scalar, "dbg"))
	}
	w.emitFunction(p.wide, p.masked, blocks[0])
}

func (w *widener) emitFunction(wide ir.Value, masked bool, root *node) {
	w.Location, w.cells, w.refuted = 0, map[cell]ir.Value{}, false
	w.Define(wide, "entry")
	params := w.Operands(wide)
	if w.entered = w.all; masked {
		w.SetName(params[0], "mask")
		w.entered, params = w.spread(params[0]), params[1:]
	}
	for _, param := range w.Operands(w.scalar) {
		leaves := make([]leaf, len(w.scalarsOf(w.TypeOf(param))))
		for i := range leaves {
			leaves[i].v, params = params[0], params[1:]
			w.SetName(leaves[i].v, w.Name(param))
			if w.HasAttribute(param, "readonly") && !w.varies(leaves[i].v) {
				w.AddAttributes(leaves[i].v, "readonly")
			}
		}
		w.values[param] = definition{leaves: leaves}
	}
	w.emit(root, w.entered)
	var results []ir.Value
	for _, l := range w.read(cell{w.scalar, returned, 0}, w.Elem(w.ValueType(w.scalar))) {
		results = append(results, w.pass(w.spread(l.v)))
	}
	if results == nil {
		w.Ret(0)
	} else {
		w.Ret(w.Construct(w.Elem(w.ValueType(wide)), results...))
	}
}

// findOutlivers finds the values that are used after their loop, which lanes leave at different times.
func (w *widener) findOutlivers(blocks []*node) {
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			w.values[v] = definition{loop: n.loop}
			w.scalarsOf(w.TypeOf(v)) // refuses one that is too large
		}
	}
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			operands := w.Operands(v)
			for i, operand := range operands {
				user, d := n, &w.values[operand]
				if w.Op(v) == ir.OpPhi {
					user = w.nodes[operands[i|1]]
				}
				if w.IsConstant(operand) {
					w.scalarsOf(w.TypeOf(operand))
				}
				if user == nil || w.isDebug(v) {
					continue
				}
				if left := d.loop.outermostWithout(user); left != nil && (d.outlives == nil || left.position < d.outlives.position) {
					d.outlives = left
				}
			}
		}
	}
}

func (w *widener) isDebug(v ir.Value) bool {
	return w.Op(v) == ir.OpDbgDeclare || w.Op(v) == ir.OpDbgValue
}

// emit emits a node and its subtree, for the lanes in mask.
func (w *widener) emit(n *node, mask ir.Value) {
	if w.NumValues() > w.maxValues {
		w.fail("more than %d instructions", maxGrowth)
	}
	if w.err != nil {
		return
	}
	n.mask = mask
	for _, child := range n.children {
		w.expect(child)
	}
	children := n.children
	if n.block == 0 {
		w.emitLoop(n)
		children = children[1:]
	} else {
		w.emitBlock(n)
	}
	for _, child := range children {
		if child.certain {
			w.emit(child, mask)
			continue
		}
		arrived, some := w.arrivals(child)
		body, after := w.NewBlock(w.Name(child.block)), w.NewBlock("")
		w.CondBr(some, body, after)
		w.SetBlock(body)
		w.emit(child, arrived)
		w.Br(after)
		w.SetBlock(after)
	}
}

// pending names the cell that tells which lanes have branched to a node.
// While that is the same in all, it says whether the parent's lanes have.
func pending(n *node) cell {
	if n.block == 0 {
		return cell{n.children[0].block, entering, 0}
	}
	return cell{n.block, arriving, 0}
}

// expect readies a node for the branches to it.
func (w *widener) expect(n *node) {
	if n.isHeader() {
		w.put(pending(n), w.Bool(true), 0)
		if w.cellVaries(pending(n)) {
			w.put(pending(n), n.parent.mask, 0)
		}
		return
	}
	if !n.certain {
		w.put(pending(n), w.Bool(false), 0)
	}
	if n.block == 0 {
		n = n.children[0]
	}
	for v := range w.Instructions(n.block) {
		if w.Op(v) == ir.OpPhi { // so that no older value seems to be alive
			w.write(cell{v, incoming, 0}, w.leaves(w.Poison(w.TypeOf(v))), w.TypeOf(v), 0)
		}
	}
}

// arrivals returns the lanes that have branched to a node, and whether there are any.
func (w *widener) arrivals(n *node) (mask, some ir.Value) {
	if mask = w.get(pending(n), ir.I1); w.varies(mask) {
		return mask, w.any(mask)
	}
	return n.parent.mask, mask
}

// emitLoop repeats a header's subtree until no lane branches back to it.
func (w *widener) emitLoop(loop *node) {
	header, body, after := loop.children[0], w.NewBlock("loop"), w.NewBlock("")
	w.Br(body)
	w.SetBlock(body)
	mask, _ := w.arrivals(header)
	w.put(pending(header), w.Bool(false), 0)
	w.emit(header, mask)
	_, again := w.arrivals(header)
	w.CondBr(again, body, after)
	w.SetBlock(after)
}

func (w *widener) emitBlock(n *node) {
	w.current, w.mask = n, n.mask
	for v := range w.Instructions(n.block) {
		if w.located {
			w.Location = w.Attachment(v, "dbg")
		}
		switch d := &w.values[v]; {
		case w.err != nil:
			return
		case w.Op(v).IsTerminator():
			w.terminate(n, v)
		case d.variable == 0:
			if d.leaves = w.instruction(v); d.outlives != nil && w.err == nil {
				w.keepForLater(v, d)
			}
		}
	}
}

// keepForLater keeps what each lane computed last, for the users after the loop.
func (w *widener) keepForLater(v ir.Value, d *definition) {
	if w.TypeOf(v) == ir.Ptr && !w.isOwn(d.leaves[0].v) {
		w.fail("a pointer into a constant that outlives its loop")
		return
	}
	w.write(cell{v, last, 0}, d.leaves, w.TypeOf(v), w.within(d.outlives.mask))
}

// within returns the condition for a write that must spare the inactive lanes of a wider mask.
func (w *widener) within(wider ir.Value) ir.Value {
	if w.mask == wider {
		return 0
	}
	return w.mask
}

func (w *widener) terminate(n *node, v ir.Value) {
	operands := w.Operands(v)
	switch {
	case w.Op(v) == ir.OpRet && len(operands) > 0:
		w.write(cell{w.scalar, returned, 0}, w.leaves(operands[0]), w.TypeOf(operands[0]), w.within(w.entered))
	case len(n.succs) == 1:
		w.branch(n, n.succs[0], w.Bool(true))
	case w.Op(v) == ir.OpBr:
		condition := w.single(operands[0])
		w.branch(n, w.nodes[operands[1]], condition)
		w.branch(n, w.nodes[operands[2]], w.not(condition))
	case w.Op(v) == ir.OpSwitch:
		selector, taken := w.single(operands[0]), map[ir.Value]ir.Value{}
		add := func(block, condition ir.Value) {
			if earlier := taken[block]; earlier != 0 {
				condition = w.Binary(ir.OpOr, earlier, condition)
			}
			taken[block] = condition
		}
		unmatched := w.Int(w.WithScalar(w.TypeOf(selector), ir.I1), 1)
		for i := 2; i < len(operands); i += 2 {
			match := w.Compare(ir.EQ, selector, w.Splat(w.TypeOf(selector), operands[i]))
			add(operands[i+1], match)
			unmatched = w.Binary(ir.OpAnd, unmatched, w.not(match))
		}
		add(operands[1], unmatched)
		for _, to := range n.succs {
			w.branch(n, to, taken[to.block])
		}
	}
}

// branch sends along an edge the active lanes in which a condition holds.
func (w *widener) branch(from, to *node, condition ir.Value) {
	target := to
	if to.isHeader() && to.position > from.position {
		target = to.loop
	}
	if w.varies(condition) || w.mask != target.parent.mask || w.cellVaries(pending(target)) {
		condition = w.and(w.mask, w.spread(condition))
	}
	spare := condition
	if isOnlyWay(from, to) {
		spare = 0
	}
	for v := range w.Instructions(to.block) {
		if w.Op(v) != ir.OpPhi {
			break
		}
		for i, edges := 0, w.Operands(v); i < len(edges); i += 2 {
			if edges[i+1] == from.block {
				w.write(cell{v, incoming, 0}, w.leaves(edges[i]), w.TypeOf(v), spare)
				break
			}
		}
	}
	if !target.certain || target.isHeader() {
		_, both := w.agree(ir.I1, w.get(pending(target), ir.I1), condition)
		w.put(pending(target), w.Binary(ir.OpOr, both[0], both[1]), 0)
	}
}

// isOnlyWay reports whether all lanes that next run a block take one edge, and at one time.
func isOnlyWay(from, to *node) bool {
	for _, pred := range to.preds {
		if pred != from && pred.position < to.position == (from.position < to.position) {
			return false
		}
	}
	return from.loop.holds(to)
}
