package simd

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// SharedSpace is an address space of memory that the lanes share.
const SharedSpace = 1

// maxVariable keeps every offset within 32 bits.
const maxVariable = 1 << 30

func (w *widener) alloca(v ir.Value) []leaf {
	t := w.ValueType(v)
	size := w.layouts.Size(t) * uint64(w.Width)
	if len(w.Operands(v)) > 0 || size > maxVariable {
		w.fail("a variable of more than %d bytes", maxVariable/w.Width)
	}
	room := w.ArrayType(ir.I8, size)
	if !w.isComposite(t) {
		room = w.wide(t)
	}
	variable := w.Alloca(room, min(w.layouts.Align(t)*uint64(w.Width), 64))
	w.SetName(variable, w.Name(v))
	return []leaf{{v: variable}}
}

// stretch returns the factor from the scalar code's offsets to the true ones.
func (w *widener) stretch(pointer ir.Value) int64 {
	if w.isOwn(pointer) {
		return int64(w.Width)
	}
	return 1
}

// isOwn reports whether each lane has its own memory behind a pointer.
func (w *widener) isOwn(pointer ir.Value) bool { return w.AddressSpace(w.TypeOf(pointer)) == 0 }

// pointer returns the leaf of a pointer. All lanes share a global, whatever its address space.
func (w *widener) pointer(v ir.Value) leaf {
	if w.Op(v) == ir.OpGlobal {
		return leaf{v: w.ConstCast(ir.OpAddrSpaceCast, v, w.PointerType(SharedSpace))}
	}
	return w.leaves(v)[0]
}

// address emits nothing: it adds to what a pointer keeps apart.
func (w *widener) address(v ir.Value) []leaf {
	p := w.pointer(w.Operands(v)[0])
	offset, steps := w.layouts.Steps(v)
	p.offset += offset * w.stretch(p.v)
	for _, step := range steps {
		p.terms = append(slices.Clip(p.terms), term{w.single(step.Index), step.Scale * w.stretch(p.v)})
	}
	return []leaf{p}
}

// An access is a pointer made ready for loads and stores.
type access struct {
	base    ir.Value // may vary only if there are no offsets
	offsets ir.Value // a vector of bytes from base, or 0
	own     bool
}

func (w *widener) reach(pointer ir.Value) access {
	p := w.pointer(pointer)
	a := access{own: w.isOwn(p.v)}
	if w.varies(p.v) || !slices.ContainsFunc(p.terms, func(t term) bool { return w.varies(t.index) }) {
		a.base = w.plain(p)
		return a
	}
	a.base, a.offsets = p.v, w.Int(w.wide(ir.I32), p.offset)
	for _, t := range p.terms {
		a.offsets = w.Binary(ir.OpAdd, a.offsets, w.spread(w.scaled(t, ir.I32)))
	}
	a.offsets = w.Freeze(a.offsets) // the helpers look at inactive lanes too
	return a
}

// part narrows an access to one scalar.
func (w *widener) part(a access, p part) access {
	offset := p.offset * w.stretch(a.base)
	if p.typ == ir.I1 && a.own {
		w.fail("an i1 in memory")
	}
	if offset != 0 {
		a.base = w.GEP(ir.I8, a.base, w.Int(ir.I64, offset))
	}
	switch size := int64(w.layouts.Size(p.typ)); {
	case a.own && a.offsets != 0:
		a.offsets = w.Binary(ir.OpAdd, a.offsets, w.steps(size))
	case a.own && w.varies(a.base):
		a.base = w.GEP(ir.I8, a.base, w.steps(size))
	}
	return a
}

// isOrdered reports whether each lane must make an access itself.
func (w *widener) isOrdered(v, pointer ir.Value) bool {
	return !w.isOwn(pointer) && (w.Ordering(v) != ir.NotAtomic || w.Flags(v)&ir.Volatile != 0)
}

func (w *widener) load(v ir.Value) []leaf {
	pointer := w.Operands(v)[0]
	if p := &w.values[pointer]; p.variable != 0 {
		return w.read(cell{p.variable, contents, p.offset}, w.TypeOf(v))
	}
	if w.isOrdered(v, pointer) {
		return w.eachLane(v)
	}
	whole := w.reach(pointer)
	var leaves []leaf
	for _, p := range w.scalarsOf(w.TypeOf(v)) {
		a := w.part(whole, p)
		var x ir.Value
		switch {
		case a.offsets != 0:
			x = w.Call(w.helper(helperKey{loadAny, p.typ, w.TypeOf(a.base)}), a.base, a.offsets, w.pass(w.mask))
		case w.varies(a.base):
			x = w.gather(p.typ, a.base, w.mask)
		case a.own:
			x = w.Load(w.wide(p.typ), a.base, 1)
		default:
			x = w.Load(p.typ, a.base, 1)
		}
		leaves = append(leaves, leaf{v: x})
	}
	return leaves
}

func (w *widener) store(v ir.Value) []leaf {
	value, pointer := w.Operands(v)[0], w.Operands(v)[1]
	switch p := &w.values[pointer]; {
	case p.variable != 0 && w.values[v].overwrites:
		w.write(cell{p.variable, contents, p.offset}, w.leaves(value), w.TypeOf(value), 0)
	case p.variable != 0:
		w.write(cell{p.variable, contents, p.offset}, w.leaves(value), w.TypeOf(value), w.within(w.entered))
	case w.isOrdered(v, pointer):
		w.eachLane(v)
	default:
		whole, parts := w.reach(pointer), w.scalarsOf(w.TypeOf(value))
		for i, l := range w.leaves(value) {
			w.storeScalar(w.plain(l), w.part(whole, parts[i]))
		}
	}
	return nil
}

func (w *widener) storeScalar(x ir.Value, a access) {
	mask := w.mask
	switch t := w.Scalar(w.TypeOf(x)); {
	case a.offsets != 0:
		w.Call(w.helper(helperKey{storeAny, t, w.TypeOf(a.base)}), a.base, a.offsets, w.pass(mask), w.spread(x))
	case w.varies(a.base):
		w.scatter(w.spread(x), a.base, mask)
	case a.own:
		w.blend(w.spread(x), a.base, mask, 1)
	case w.varies(x): // the lanes race, and any may win
		w.Store(w.ExtractElement(x, w.firstLane(w.bits(mask))), a.base, 1)
	default:
		w.Store(x, a.base, 1)
	}
}
