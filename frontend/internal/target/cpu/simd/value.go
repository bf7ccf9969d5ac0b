package simd

import "github.com/spv2ir/spv2ir/ir"

// A leaf is one scalar of a value: a vector of lanes, or a scalar that they share.
// A pointer keeps what is added to it apart, since that decides how memory is best reached.
type leaf struct {
	v      ir.Value
	offset int64 // in bytes
	terms  []term
}

// A term adds index × scale bytes to a pointer.
type term struct {
	index ir.Value
	scale int64
}

// A part is one scalar of a type.
type part struct {
	typ    ir.Type
	offset int64 // in memory
}

func (w *widener) isComposite(t ir.Type) bool {
	kind := w.Kind(t)
	return kind == ir.KindVector || kind == ir.KindArray || kind == ir.KindStruct
}

// scalarsOf lists the scalars of a type, in order.
func (w *widener) scalarsOf(t ir.Type) []part {
	if w.layouts.Scalars(t) > maxScalars {
		w.fail("a value of more than %d numbers", maxScalars)
		return nil
	}
	return w.appendScalars(nil, t, 0)
}

func (w *widener) appendScalars(parts []part, t ir.Type, offset int64) []part {
	switch {
	case w.layouts.Scalars(t) == 0:
	case w.isComposite(t):
		for i := range int(w.Len(t)) {
			parts = w.appendScalars(parts, w.Member(t, i), offset+int64(w.layouts.Offset(t, i)))
		}
	default:
		parts = append(parts, part{t, offset})
	}
	return parts
}

// takeApart appends the scalars of a value that has not been widened.
func (w *widener) takeApart(scalars []ir.Value, v ir.Value) []ir.Value {
	switch t := w.TypeOf(v); {
	case w.layouts.Scalars(t) == 0:
	case w.isComposite(t):
		for i := range int(w.Len(t)) {
			scalars = w.takeApart(scalars, w.Extract(v, i))
		}
	default:
		scalars = append(scalars, v)
	}
	return scalars
}

// assemble undoes takeApart, and returns the scalars that are left.
func (w *widener) assemble(t ir.Type, scalars []ir.Value) (ir.Value, []ir.Value) {
	if !w.isComposite(t) {
		return scalars[0], scalars[1:]
	}
	members := make([]ir.Value, w.Len(t))
	for i := range members {
		members[i], scalars = w.assemble(w.Member(t, i), scalars)
	}
	return w.Construct(t, members...), scalars
}

// leaves returns what has become of a scalar function's value.
func (w *widener) leaves(v ir.Value) []leaf {
	if !w.IsConstant(v) {
		if d := &w.values[v]; !d.loop.holds(w.current) {
			return w.read(cell{v, last, 0}, w.TypeOf(v))
		}
		return w.values[v].leaves
	}
	var leaves []leaf
	for _, scalar := range w.takeApart(nil, v) {
		leaves = append(leaves, leaf{v: scalar})
	}
	return leaves
}

// single returns the one leaf of a scalar, as a plain value.
func (w *widener) single(v ir.Value) ir.Value { return w.plain(w.leaves(v)[0]) }

// flatten returns all the leaves of some values, as plain values.
func (w *widener) flatten(values []ir.Value) []ir.Value {
	var flat []ir.Value
	for _, v := range values {
		for _, l := range w.leaves(v) {
			flat = append(flat, w.plain(l))
		}
	}
	return flat
}

// plain adds to a pointer what was kept apart.
func (w *widener) plain(l leaf) ir.Value {
	p := l.v
	if l.offset != 0 {
		p = w.GEP(ir.I8, p, w.Int(ir.I64, l.offset))
	}
	for _, t := range l.terms {
		if w.varies(t.index) {
			p = w.spread(p)
		}
		p = w.GEP(ir.I8, p, w.scaled(t, ir.I64))
	}
	return p
}

// scaled returns the bytes that a term adds, as integers of a width.
func (w *widener) scaled(t term, width ir.Type) ir.Value {
	index := w.Resize(t.index, w.WithScalar(w.TypeOf(t.index), width), true)
	if t.scale == 1 {
		return index
	}
	return w.Binary(ir.OpMul, index, w.Int(w.TypeOf(index), t.scale))
}

func (w *widener) wide(t ir.Type) ir.Type { return w.VectorType(w.Scalar(t), w.Width) }

func (w *widener) varies(v ir.Value) bool { return w.Kind(w.TypeOf(v)) == ir.KindVector }

// spread gives every lane a value that they share.
func (w *widener) spread(v ir.Value) ir.Value { return w.Splat(w.wide(w.TypeOf(v)), v) }

// agree spreads all the values if one varies, and returns t in the same shape.
func (w *widener) agree(t ir.Type, values ...ir.Value) (ir.Type, []ir.Value) {
	for _, v := range values {
		if w.varies(v) {
			for i := range values {
				values[i] = w.spread(values[i])
			}
			return w.wide(t), values
		}
	}
	return t, values
}

func (w *widener) inLane(v, lane ir.Value) ir.Value {
	if w.varies(v) {
		return w.ExtractElement(v, lane)
	}
	return v
}

// steps returns the vector 0, step, 2 × step and so on.
func (w *widener) steps(step int64) ir.Value {
	lanes := make([]ir.Value, w.Width)
	for i := range lanes {
		lanes[i] = w.Int(ir.I32, int64(i)*step)
	}
	return w.Aggregate(w.wide(ir.I32), lanes...)
}

// and narrows a mask. An inactive lane may hold poison, which a select, unlike an and, keeps out.
func (w *widener) and(mask, condition ir.Value) ir.Value {
	switch w.all {
	case mask:
		return condition
	case condition:
		return mask
	}
	return w.Select(mask, condition, w.Zero(w.maskType))
}

func (w *widener) not(x ir.Value) ir.Value { return w.Binary(ir.OpXor, x, w.Int(w.TypeOf(x), 1)) }

func (w *widener) bits(mask ir.Value) ir.Value { return w.Cast(ir.OpBitCast, mask, w.IntType(w.Width)) }

func (w *widener) any(mask ir.Value) ir.Value {
	return w.Compare(ir.NE, w.bits(mask), w.Zero(w.IntType(w.Width)))
}

func (w *widener) every(mask ir.Value) ir.Value {
	return w.Compare(ir.EQ, w.bits(mask), w.Int(w.IntType(w.Width), -1))
}

func (w *widener) firstLane(bits ir.Value) ir.Value {
	return w.Resize(w.Math("llvm.cttz", bits, w.Bool(true)), ir.I32, false)
}
