package simd

// This file has what a scalar value becomes, the cells, and the few operations on masks.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass/order"
	"github.com/spv2ir/spv2ir/ir"
)

// A wide value is a vector of lanes, or a scalar that they share.
type wide struct {
	v ir.Value
	// An integer may be known to grow by a step from each lane to the next, modulo 2^32.
	step    int32
	stepped bool
	// A pointer keeps what is added to it apart, since that decides how memory is best reached.
	offset int64
	terms  []term
	// A struct that a call gives has a value for each member instead.
	members []ir.Value
}

// A term adds index × scale bytes to a pointer.
type term struct {
	index wide
	scale int64
}

// A cell keeps a phi's value until its block runs, a value for the users after its loop, or a node's arrivals.
// While those are the same in all lanes, the cell has one i1, which says whether the parent's lanes have arrived.
type cell struct {
	value       ir.Value
	isAfterLoop bool
	node        *order.Node
	member      int
}

func (w *widener) vectorOf(t ir.Type) ir.Type { return w.VectorType(w.Scalar(t), w.width) }

func (w *widener) isVector(v ir.Value) bool { return w.Kind(w.TypeOf(v)) == ir.KindVector }

// spread gives every lane a value that they share. A vector stays as it is.
func (w *widener) spread(v ir.Value) ir.Value { return w.Splat(w.vectorOf(w.TypeOf(v)), v) }

// of returns what a value of the scalar function is in the current block.
func (w *widener) of(v ir.Value) wide {
	definition := w.facts.blocks[v]
	switch {
	case definition == nil:
		return wide{v: v}
	case definition.Loop.Holds(w.current):
		return w.values[v]
	case w.Kind(w.TypeOf(v)) != ir.KindStruct:
		return wide{v: w.get(afterLoop(v), w.TypeOf(v))}
	}
	var members []ir.Value
	for i, t := range w.Members(w.TypeOf(v)) {
		members = append(members, w.get(cell{v, true, nil, i}, t))
	}
	return wide{members: members}
}

// plainOf is like of, but gives one value.
func (w *widener) plainOf(v ir.Value) ir.Value { return w.plain(w.of(v)) }

func (w *widener) plainOfAll(values []ir.Value) []ir.Value {
	plain := make([]ir.Value, len(values))
	for i, v := range values {
		plain[i] = w.plainOf(v)
	}
	return plain
}

// plain adds to a pointer what was kept apart.
func (w *widener) plain(x wide) ir.Value {
	p := w.At(x.v, x.offset)
	for _, t := range x.terms {
		if w.isVector(t.index.v) {
			p = w.spread(p)
		}
		p = w.GEP(ir.I8, p, w.scaled(t, ir.I64))
	}
	return p
}

// scaled returns the bytes that a term adds, as integers of a width.
func (w *widener) scaled(t term, width ir.Type) ir.Value {
	return w.With(ir.OpMul, w.Signed(t.index.v, w.WithScalar(w.TypeOf(t.index.v), width)), t.scale)
}

func (w *widener) cellVaries(c cell) bool {
	c.member = 0
	return w.facts.varies[c]
}

// memoryOf returns a cell's alloca, for values of a scalar type.
func (w *widener) memoryOf(c cell, t ir.Type) ir.Value {
	if w.cells[c] == 0 {
		if w.cellVaries(c) {
			t = w.vectorOf(t)
		}
		w.cells[c] = w.Named(w.Name(c.value), w.Alloca(t, 0))
	}
	return w.cells[c]
}

func (w *widener) get(c cell, t ir.Type) ir.Value { return w.Get(w.memoryOf(c, t)) }

// put stores x in a cell, in the lanes where a condition holds.
func (w *widener) put(c cell, x, condition ir.Value) {
	memory := w.memoryOf(c, w.Scalar(w.TypeOf(x)))
	w.blend(w.Splat(w.ValueType(memory), x), memory, condition, 0)
}

// forget tells LLVM that a cell's value is no longer needed, so that it does not seem to be alive around a loop.
func (w *widener) forget(c cell, t ir.Type) { w.put(c, w.Poison(t), w.Bool(true)) }

// blend stores x to memory that no other thread sees, where a condition holds.
func (w *widener) blend(x, pointer, condition ir.Value, align uint64) {
	if condition != w.Bool(true) && condition != w.all {
		x = w.Select(condition, x, w.Load(w.TypeOf(x), pointer, align))
	}
	w.Store(x, pointer, align)
}

// narrow returns the lanes of a mask in which a condition holds. An inactive lane may hold poison,
// which a select, unlike an and, keeps out.
func (w *widener) narrow(mask, condition ir.Value) ir.Value {
	if condition == w.all {
		return mask
	}
	return w.Select(mask, condition, w.Zero(w.TypeOf(mask)))
}

func (w *widener) bits(mask ir.Value) ir.Value { return w.Cast(ir.OpBitCast, mask, w.IntType(w.width)) }

func (w *widener) any(mask ir.Value) ir.Value { return w.Is(w.bits(mask), ir.NE, 0) }

func (w *widener) every(mask ir.Value) ir.Value { return w.Is(w.bits(mask), ir.EQ, -1) }

func (w *widener) firstLane(bits ir.Value) ir.Value {
	return w.Unsigned(w.Math("llvm.cttz", bits, w.Bool(true)), ir.I32)
}

func (w *widener) inLane(v, lane ir.Value) ir.Value {
	if w.isVector(v) {
		return w.ExtractElement(v, lane)
	}
	return v
}
