package simd

// An access is at best one scalar, for an address that the lanes share, or one vector, for addresses in a row.
// Else it is a base with an offset for each lane, which a helper looks at as it runs; or, last, a gather.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// address emits nothing: it adds to what a pointer keeps apart.
func (w *widener) address(gep ir.Value) wide {
	p, stretch := w.of(w.Operands(gep)[0]), int64(1)
	if w.facts.interleaved[gep] {
		stretch = int64(w.width)
	}
	offset, steps := w.layout.Steps(gep)
	p.offset += offset * stretch
	for _, step := range steps {
		if n, known := w.IntValue(step.Index); known {
			p.offset += n * step.Stride * stretch
		} else {
			p.terms = append(slices.Clip(p.terms), term{w.of(step.Index), step.Stride * stretch})
		}
	}
	return p
}

// An access is a pointer made ready for a load or a store of one scalar type.
type access struct {
	base    ir.Value // varies only if there are no offsets
	offsets ir.Value // a vector of bytes from base, or 0
	inRow   bool     // the lanes' scalars follow each other from base on
}

func (w *widener) reach(pointer ir.Value, t ir.Type) access {
	p, size := w.of(pointer), int64(w.layout.Size(t))
	interleaved := w.facts.interleaved[pointer]
	varying := slices.ContainsFunc(p.terms, func(t term) bool { return w.isVector(t.index.v) })
	switch {
	case w.isVector(p.v) && interleaved:
		return access{base: w.GEP(ir.I8, w.plain(p), w.Ramp(w.width, size))}
	case w.isVector(p.v) || !varying:
		return access{base: w.plain(p), inRow: interleaved}
	}
	offsets := w.Int(w.vectorOf(ir.I32), p.offset)
	step, stepped := int32(0), true
	for _, t := range p.terms {
		offsets = w.Add(offsets, w.spread(w.scaled(t, ir.I32)))
		step += t.index.step * int32(t.scale)
		stepped = stepped && (t.index.stepped || !w.isVector(t.index.v))
	}
	if interleaved {
		offsets = w.Add(offsets, w.Ramp(w.width, size))
	} else if stepped && int64(step) == size && !w.packs(t) {
		return access{base: w.GEP(ir.I8, p.v, w.Extract(offsets, 0)), inRow: true}
	}
	return access{base: p.v, offsets: w.Freeze(offsets)} // the helpers look at inactive lanes too
}

// packs reports whether a vector of a scalar type has no padding where an array of it has.
func (w *widener) packs(t ir.Type) bool {
	return w.Bits(t) != 0 && uint64(w.Bits(t)) != 8*w.layout.Size(t)
}

func (w *widener) load(v ir.Value) wide {
	t, pointer := w.TypeOf(v), w.Address(v)
	switch {
	case !w.facts.varies[ofValue(v)]:
		return w.once(v)
	case isOrdered(w.Module, v) || w.packs(t):
		return w.eachLane(v)
	}
	switch a := w.reach(pointer, t); {
	case a.offsets != 0:
		return wide{v: w.callHelper(loadAny, t, a.base, a.offsets)}
	case !a.inRow:
		return wide{v: w.gather(t, w.spread(a.base), w.mask)}
	case w.mask == w.all || w.facts.interleaved[pointer]:
		return wide{v: w.Load(w.vectorOf(t), a.base, 1)}
	default:
		return wide{v: w.callHelper(loadRow, t, a.base, 0)}
	}
}

func (w *widener) store(v ir.Value) {
	t, pointer := w.TypeOf(w.Operands(v)[0]), w.Address(v)
	if isOrdered(w.Module, v) || w.packs(t) {
		w.eachLane(v)
		return
	}
	switch x, a := w.plainOf(w.Operands(v)[0]), w.reach(pointer, t); {
	case a.offsets != 0:
		w.callHelper(storeAny, t, a.base, a.offsets, w.spread(x))
	case w.isVector(a.base):
		w.scatter(w.spread(x), a.base, w.mask)
	case a.inRow && (w.mask == w.all || w.facts.interleaved[pointer]):
		w.blend(w.spread(x), a.base, w.mask, 1)
	case a.inRow:
		w.callHelper(storeRow, t, a.base, 0, w.spread(x))
	default: // the lanes race, and any may win
		w.Store(w.inLane(x, w.firstLane(w.bits(w.mask))), a.base, 1)
	}
}

func (w *widener) gather(scalar ir.Type, pointers, mask ir.Value) ir.Value {
	t := w.vectorOf(scalar)
	return w.Intrinsic("llvm.masked.gather", []ir.Type{t, w.TypeOf(pointers)}, t, pointers, w.I32(1), mask, w.Zero(t))
}

func (w *widener) scatter(x, pointers, mask ir.Value) ir.Value {
	overloads := []ir.Type{w.TypeOf(x), w.TypeOf(pointers)}
	return w.Intrinsic("llvm.masked.scatter", overloads, ir.Void, x, pointers, w.I32(1), mask)
}
