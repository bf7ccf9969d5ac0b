package lower

// A phi is made empty, and is filled when all blocks are lowered, since it may name values and pieces of blocks
// that come later. SPIR-V has one entry for each parent, and LLVM one for each edge.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// emptyPhi is a phi that has no entries yet.
type emptyPhi struct {
	in    *Inst
	value ir.Value
}

// phi puts an empty phi after those at the start of the block, also where other code has come between.
func (l *lowerer) phi(in *Inst) {
	b, body, t := l.b, &l.body, l.m.Type(in.Type)
	current := b.Block()
	b.SetAfter(l.firstPiece(body.block), body.lastPhi)
	phi := b.Phi(l.sized(t).value)
	b.SetBlock(current)

	l.values[in.ID], body.lastPhi = phi, phi
	body.phis = append(body.phis, emptyPhi{in, phi})
	if !t.IsPointer() {
		return
	}
	// A pointer takes its facts from an entry that is lowered already. The others must agree later.
	for entry := range slices.Chunk(in.Args(0), 2) {
		if l.hasFacts(entry[0]) {
			l.setFacts(in.ID, l.essentialFacts(entry[0]))
			return
		}
	}
}

// fillPhi follows the edges that were made, so it passes over a parent that does not branch to the phi's block.
func (l *lowerer) fillPhi(in *Inst, phi ir.Value) {
	body := &l.body
	l.at = in
	for entry := range slices.Chunk(in.Args(0), 2) {
		body.blocks[l.m.Block(entry[1]).Index].incoming = entry[0]
	}
	// The edges are listed from last to first, so the entries are reversed afterwards.
	var room [8]ir.Value
	entries := room[:0]
	var value ir.Value
	var previous *blockState
	for k := body.blocks[l.m.BlockOf(in).Index].lastEdge; k != 0; k = body.edges[k-1].previous {
		from := &body.blocks[body.edges[k-1].from]
		if from == previous {
			l.spendParts(1)
		} else {
			value = l.incoming(in, from)
		}
		entries = append(entries, from.last, value)
		previous = from
	}
	slices.Reverse(entries)
	l.b.SetOperands(phi, entries...)
}

// incoming takes a phi's value for a predecessor. Any code that it needs goes at that block's end.
func (l *lowerer) incoming(phi *Inst, from *blockState) ir.Value {
	id, t := from.incoming, l.resultType(phi)
	if id == 0 {
		l.refuse("OpPhi has no value for one of its block's predecessors")
	}
	from.incoming = 0
	if l.hasFacts(id) || l.hasFacts(phi.ID) {
		l.needSameFacts(phi.ID, id)
	}
	if v := l.values[id]; v != 0 && l.b.TypeOf(v) == t {
		return v
	}
	l.b.SetBeforeTerminator(from.last)
	return l.reshape(l.value(id), t)
}
