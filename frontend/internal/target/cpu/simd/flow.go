package simd

import (
	"maps"

	"github.com/spv2ir/spv2ir/ir"
)

// function is the state of widening one function.
type function struct {
	values  []definition // by scalar value
	nodes   map[ir.Value]*node
	current *node
	mask    ir.Value // of the lanes that run the current block; never empty
	entered ir.Value // the mask that the function was called with
	result  []ir.Value
	located bool // instructions keep their source locations
	// known holds what the active lanes last stored in local variables. Loading from it keeps
	// shared values shared, and spares a temporary from being carried around its loop.
	known map[place]ir.Value
}

type definition struct {
	leaves []leaf
	loop   *node
	slots  []ir.Value // for users outside the loop: what each lane computed last
	phi    []ir.Value // where the incoming edges leave their values
}

// maxInherited keeps the copying of known values linear.
const maxInherited = 64

func (w *widener) widenFunction(p pendingVersion) {
	blocks := w.arrange(p.scalar)
	if w.err != nil {
		return
	}
	w.Location, w.located = 0, !w.debugged[p.scalar]
	if w.located { // a DISubprogram belongs to one function
		w.debugged[p.scalar] = true
		w.Attach(p.wide, "dbg", w.Attachment(p.scalar, "dbg"))
	}
	w.Define(p.wide, "entry")
	params := w.Operands(p.wide)
	if w.entered = w.all; p.masked {
		w.entered, params = params[0], params[1:]
		w.SetName(w.entered, "mask")
	}
	for _, param := range w.Operands(p.scalar) {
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
	w.reserveSlots(blocks)
	w.result = w.newSlots(w.Elem(w.ValueType(p.scalar)))
	w.emit(blocks[0], w.entered, nil)
	if w.result == nil {
		w.Ret(0)
		return
	}
	var results []ir.Value
	for _, l := range w.loadSlots(w.result) {
		results = append(results, l.v)
	}
	w.Ret(w.Construct(w.Elem(p.typ), results...))
}

// reserveSlots finds the phis, and the values that are used after their loop.
func (w *widener) reserveSlots(blocks []*node) {
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			w.values[v] = definition{loop: n.loop}
			if w.scalarsOf(w.TypeOf(v)); w.Op(v) == ir.OpPhi {
				w.values[v].phi = w.newSlots(w.TypeOf(v))
			}
		}
	}
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			if op := w.Op(v); op == ir.OpDbgDeclare || op == ir.OpDbgValue {
				continue
			}
			operands := w.Operands(v)
			for i, operand := range operands {
				user := n
				if w.Op(v) == ir.OpPhi {
					user = w.nodes[operands[i|1]]
				}
				if w.IsConstant(operand) && !w.IsZero(operand) {
					w.scalarsOf(w.TypeOf(operand)) // refuses one that is too large
				}
				if d := &w.values[operand]; user != nil && d.slots == nil && !d.loop.holds(user) {
					d.slots = w.newSlots(w.TypeOf(operand))
				}
			}
		}
	}
}

// emit emits a node and its subtree, for the lanes in mask.
func (w *widener) emit(n *node, mask ir.Value, known map[place]ir.Value) {
	if w.NumValues() > w.maxValues {
		w.fail("more than %d instructions", maxGrowth)
	}
	if w.err != nil {
		return
	}
	children := n.children
	if n.block == 0 {
		children = children[1:]
	}
	for _, child := range children {
		w.expect(n, child)
	}
	if n.block == 0 {
		w.emitLoop(n.children[0], mask)
	} else {
		w.current, w.mask, w.known = n, mask, known
		w.emitBlock(n)
		known = w.known
	}
	for _, child := range children {
		var inherited map[place]ir.Value
		if len(child.preds) == 1 && child.preds[0] == n && len(known) <= maxInherited {
			inherited = maps.Clone(known)
		}
		if child.certain {
			w.emit(child, mask, inherited)
			continue
		}
		arrived := child.direct
		if arrived == 0 {
			arrived = w.Load(w.maskType, child.pending, 0)
		}
		body, after := w.NewBlock(w.Name(child.block)), w.NewBlock("")
		w.CondBr(w.any(arrived), body, after)
		w.SetBlock(body)
		w.emit(child, arrived, inherited)
		w.Br(after)
		w.SetBlock(after)
	}
}

// expect readies a child for the branches to it.
func (w *widener) expect(parent, child *node) {
	if !child.certain && (len(child.preds) != 1 || child.preds[0] != parent) {
		child.pending = w.Alloca(w.maskType, 0)
		w.Store(w.Zero(w.maskType), child.pending, 0)
	}
	if child.block == 0 {
		child = child.children[0]
	}
	for v := range w.Instructions(child.block) {
		for _, slot := range w.values[v].phi { // so that no older value seems to be alive
			w.Store(w.Poison(w.ValueType(slot)), slot, 0)
		}
	}
}

// emitLoop repeats a header's subtree until no lane branches back to it.
func (w *widener) emitLoop(header *node, mask ir.Value) {
	body, after := w.NewBlock("loop"), w.NewBlock("")
	header.pending = w.Alloca(w.maskType, 0)
	w.Store(mask, header.pending, 0)
	w.Br(body)
	w.SetBlock(body)
	mask = w.Load(w.maskType, header.pending, 0)
	w.Store(w.Zero(w.maskType), header.pending, 0)
	w.emit(header, mask, nil)
	w.CondBr(w.any(w.Load(w.maskType, header.pending, 0)), body, after)
	w.SetBlock(after)
}

func (w *widener) emitBlock(n *node) {
	for v := range w.Instructions(n.block) {
		if w.located {
			w.Location = w.Attachment(v, "dbg")
		}
		switch d := &w.values[v]; {
		case w.err != nil:
			return
		case w.Op(v).IsTerminator():
			w.terminate(n, v)
		default:
			if d.leaves = w.instruction(v); w.err == nil {
				w.keepForLater(v, d)
			}
		}
	}
}

// keepForLater keeps a value for its users after the loop.
func (w *widener) keepForLater(v ir.Value, d *definition) {
	if d.slots != nil && w.TypeOf(v) == ir.Ptr && !w.isOwn(d.leaves[0].v) {
		w.fail("a pointer into a constant that outlives its loop")
		return
	}
	w.storeSlots(d.slots, d.leaves, w.mask)
}

func (w *widener) terminate(n *node, v ir.Value) {
	operands := w.Operands(v)
	switch {
	case w.Op(v) == ir.OpRet && len(operands) > 0:
		w.storeSlots(w.result, w.leaves(operands[0]), w.mask)
	case len(n.succs) == 1:
		w.branch(n, n.succs[0], w.mask)
	case w.Op(v) == ir.OpBr:
		condition := w.spread(w.scalar(operands[0]))
		w.branch(n, w.nodes[operands[1]], w.and(w.mask, condition))
		w.branch(n, w.nodes[operands[2]], w.and(w.mask, w.not(condition)))
	case w.Op(v) == ir.OpSwitch:
		selector, unmatched, taken := w.spread(w.scalar(operands[0])), w.all, map[ir.Value]ir.Value{}
		add := func(block, condition ir.Value) {
			if earlier := taken[block]; earlier != 0 {
				condition = w.Binary(ir.OpOr, earlier, condition)
			}
			taken[block] = condition
		}
		for i := 2; i < len(operands); i += 2 {
			match := w.Compare(ir.EQ, selector, w.spread(operands[i]))
			add(operands[i+1], match)
			unmatched = w.Binary(ir.OpAnd, unmatched, w.not(match))
		}
		add(operands[1], unmatched)
		for _, to := range n.succs {
			w.branch(n, to, w.and(w.mask, taken[to.block]))
		}
	}
}

// branch sends the lanes in mask along an edge.
func (w *widener) branch(from, to *node, mask ir.Value) {
	for v := range w.Instructions(to.block) {
		if w.Op(v) != ir.OpPhi {
			break
		}
		for i, incoming := 0, w.Operands(v); i < len(incoming); i += 2 {
			if incoming[i+1] == from.block {
				w.storeSlots(w.values[v].phi, w.leaves(incoming[i]), mask)
				break
			}
		}
	}
	if to.isHeader() && to.position > from.position {
		to = to.loop
	}
	if to.pending == 0 {
		to.direct = mask
		return
	}
	w.Store(w.Binary(ir.OpOr, w.Load(w.maskType, to.pending, 0), mask), to.pending, 0)
}
