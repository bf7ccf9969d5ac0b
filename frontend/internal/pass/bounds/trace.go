// Package bounds knows which memory a pointer leads into, and where in it. With that it answers how long
// a buffer is, and checks every access.
package bounds

// This file follows a pointer back to its memory. Along offsets and casts that is known as the code is made.
// Where pointers meet in a phi or a select, what is known of them meets in more phis and selects. A pointer that
// comes out of memory or from an integer is looked up by its address, which is in search.go.

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// A place is where a pointer leads.
type place struct {
	region, element ir.Value // i32, as for pass.Failure
	size, offset    ir.Value // i64
	// strayed is an i1: an index was outside its array before the pointer came through a phi or a select.
	strayed ir.Value
	// indices are those since then that may be outside their arrays.
	indices []index
	// farthest bounds the offset, which is then not negative, so long as the indices are good. Else it is unknown.
	farthest uint64
	// searched says that the memory was found by an address. All that come from one phi share it.
	searched *bool
}

const unknown = ir.MaxSize

func (p *place) values() []*ir.Value {
	return []*ir.Value{&p.region, &p.element, &p.size, &p.offset, &p.strayed}
}

type tracer struct {
	*pass.Unit
	b      emit.Builder
	layout *ir.Layout
	blocks map[ir.Value]ir.Value // of each instruction that there was at first
	places map[ir.Value]*place
	open   []openPhi
	early  ir.Value // the last instruction that was emitted at the start of the function

	roots      []root               // nil until a search needs them
	finders    map[ir.Type]ir.Value // by the type of their table
	allBuffers *pass.Argument
}

// An openPhi is a phi of pointers, whose place has no entries yet.
type openPhi struct {
	phi   ir.Value
	place *place
}

func newTracer(u *pass.Unit) *tracer {
	t := &tracer{
		Unit: u, b: emit.New(u.Module), layout: ir.NewLayout(u.Module),
		blocks: map[ir.Value]ir.Value{}, places: map[ir.Value]*place{}, finders: map[ir.Type]ir.Value{},
	}
	for block := range u.Blocks(u.Function) {
		for v := range u.Instructions(block) {
			t.blocks[v] = block
		}
	}
	return t
}

// trace finds the place of a pointer, and of all that it may have come from.
func (t *tracer) trace(pointer ir.Value) *place {
	p := t.placeOf(pointer)
	for len(t.open) > 0 {
		last := t.open[len(t.open)-1]
		t.open = t.open[:len(t.open)-1]
		t.fill(last.phi, last.place)
	}
	return p
}

// after moves the builder to where a value has just been made.
func (t *tracer) after(v ir.Value) {
	switch block := t.blocks[v]; {
	case block == 0 || t.Op(v) == ir.OpAlloca:
		t.b.SetBlock(t.Entry(t.Function))
		t.b.SetAfterAllocas()
		if t.early != 0 {
			t.b.SetAfter(t.b.Block(), t.early)
		}
	case t.Op(v) == ir.OpPhi:
		t.b.SetAfterPhis(block)
	default:
		t.b.SetAfter(block, v)
	}
	t.b.Location = t.Nowhere()
	if !t.IsConstant(v) {
		t.b.Location = cmp.Or(t.Attachment(v, "dbg"), t.b.Location)
	}
}

func (t *tracer) placeOf(pointer ir.Value) *place {
	if t.places[pointer] == nil {
		t.Spend(0)
		t.places[pointer] = t.find(pointer)
	}
	return t.places[pointer]
}

func (t *tracer) find(pointer ir.Value) *place {
	b, operands := t.b, t.Operands(pointer)
	switch op := t.Op(pointer); {
	case op == ir.OpAddrSpaceCast || op == ir.OpFreeze:
		return t.placeOf(operands[0])
	case op == ir.OpGetElementPtr:
		return t.step(pointer, t.placeOf(operands[0]))
	case op == ir.OpAlloca || op == ir.OpGlobal:
		return t.variable(pointer)
	case op == ir.OpZero || op == ir.OpPoison || op == ir.OpUndef:
		return t.start(b.I32(0), b.I32(0), b.I64(0))
	case pass.Region.Is(t.Module, pointer):
		args := t.Arguments(pointer)
		return t.start(args[2], args[3], args[1])
	case op == ir.OpSelect:
		return t.choose(pointer)
	case op == ir.OpPhi:
		return t.merge(pointer)
	}
	t.prepareSearch(pointer)
	var p *place
	t.emitAfter(pointer, func() { p = t.search(t.b, pointer) })
	return p
}

// emitAfter emits code where a value has just been made. For a constant or a parameter that is the function's start.
func (t *tracer) emitAfter(v ir.Value, code func()) {
	t.after(v)
	before := t.b.Last()
	code()
	if t.blocks[v] == 0 && t.b.Last() != before {
		t.early = t.b.Last()
	}
}

func (t *tracer) start(region, element, size ir.Value) *place {
	return &place{
		region: region, element: element, size: size, offset: t.b.I64(0), strayed: t.Bool(false), searched: new(bool),
	}
}

func (t *tracer) variable(v ir.Value) *place {
	if t.Op(v) == ir.OpAlloca && len(t.Operands(v)) > 0 {
		t.Refuse("has no arrays whose length is known only as a kernel runs")
	}
	origin := cmp.Or(t.Origins[v], t.View.Variable(v))
	if origin == nil {
		origin = &shader.Variable{Class: shader.ClassOf(t.Module, v), Name: t.Name(v)}
		origin.Name = cmp.Or(origin.Name, origin.Class)
	}
	region := t.AddRegion("a " + origin.Class + " variable" + pass.Named(origin))
	return t.start(region, t.b.I32(0), t.b.I64(int64(t.layout.Size(t.ValueType(v)))))
}

// step returns the place of a getelementptr.
func (t *tracer) step(gep ir.Value, base *place) *place {
	p := *base
	constant, steps := t.layout.Steps(gep)
	t.emitAfter(gep, func() {
		b := t.b
		for _, step := range steps {
			p.indices, p.farthest = t.limit(step, p, constant)
			if n, known := b.IntValue(step.Index); known {
				constant += n * step.Stride
			} else {
				p.offset = b.Add(p.offset, b.With(ir.OpMul, b.Signed(step.Index, ir.I64), step.Stride))
			}
		}
		if n, known := b.IntValue(p.offset); known {
			p.offset = b.I64(n + constant)
		} else {
			p.offset = b.With(ir.OpAdd, p.offset, constant)
		}
	})
	p.farthest = min(p.farthest+min(uint64(constant), unknown), unknown)
	return &p
}

// settled returns a place whose indices have been summed up in strayed. It emits code where the builder stands.
func (t *tracer) settled(p *place) place {
	b, sum := t.b, *p
	for _, i := range p.indices {
		sum.strayed = b.Or(sum.strayed, i.isBad(b))
	}
	if _, known := b.IntValue(p.offset); !known && !t.IsKernel() {
		// Many steps in a loop must not add up to a full turn of the addresses.
		far := b.Is(b.With(ir.OpAdd, p.offset, maxStep), ir.UGT, 2*maxStep)
		sum.strayed = b.Or(sum.strayed, far)
	}
	sum.indices, sum.farthest = nil, unknown
	return sum
}

func (t *tracer) choose(selection ir.Value) *place {
	operands := t.Operands(selection)
	first, second := t.placeOf(operands[1]), t.placeOf(operands[2])
	var p place
	t.emitAfter(selection, func() {
		p = t.settled(first)
		other := t.settled(second)
		for i, v := range p.values() {
			*v = t.b.Select(operands[0], *v, *other.values()[i])
		}
	})
	searched := *first.searched || *second.searched
	p.searched = &searched
	return &p
}

func (t *tracer) merge(phi ir.Value) *place {
	p := t.start(t.b.I32(0), t.b.I32(0), t.b.I64(0))
	p.farthest = unknown
	t.b.SetAfter(t.blocks[phi], 0)
	for _, v := range p.values() {
		*v = t.b.Phi(t.TypeOf(*v))
	}
	t.open = append(t.open, openPhi{phi, p})
	return p
}

func (t *tracer) fill(phi ir.Value, merged *place) {
	entries := make([][]ir.Value, len(merged.values()))
	arriving := map[ir.Value]place{} // by predecessor, which may have several entries
	for entry := range slices.Chunk(t.Operands(phi), 2) {
		from := entry[1]
		if _, known := arriving[from]; !known {
			p := t.placeOf(entry[0])
			*merged.searched = *merged.searched || *p.searched
			t.b.SetBeforeTerminator(from)
			arriving[from] = t.settled(p)
		}
		p := arriving[from]
		for i, v := range p.values() {
			entries[i] = append(entries[i], *v, from)
		}
	}
	for i, v := range merged.values() {
		t.SetOperands(*v, entries[i]...)
	}
}
