package images

// A cube is sampled by a direction. The direction's longest axis chooses a face, and the other two the point on it.

import "github.com/spv2ir/spv2ir/ir"

// A cubeFace is one of +X, -X, +Y, -Y, +Z and -Z, which is their order as layers.
type cubeFace struct {
	code
	isY, isZ, isNegative ir.Value
}

// selectFace lets z win a tie, and then y.
func (c code) selectFace(direction []ir.Value) cubeFace {
	x, y, z := c.Abs(direction[0]), c.Abs(direction[1]), c.Abs(direction[2])
	f := cubeFace{code: c, isZ: c.And(c.Compare(ir.FOGE, z, x), c.Compare(ir.FOGE, z, y))}
	f.isY = c.And(c.Not(f.isZ), c.Compare(ir.FOGE, y, x))
	f.isNegative = c.Compare(ir.FOLT, f.pick(direction[0], direction[1], direction[2]), c.number(0))
	return f
}

func (f cubeFace) pick(ofX, ofY, ofZ ir.Value) ir.Value {
	return f.Select(f.isZ, ofZ, f.Select(f.isY, ofY, ofX))
}

func (f cubeFace) signed(x ir.Value) ir.Value { return f.Select(f.isNegative, f.FNeg(x), x) }

func (f cubeFace) layer() ir.Value {
	return f.Add(f.pick(f.I32(0), f.I32(2), f.I32(4)), f.Unsigned(f.isNegative, ir.I32))
}

// project returns a vector's parts along the face's two axes, and outward.
func (f cubeFace) project(v []ir.Value) (s, t, outward ir.Value) {
	x, y, z := v[0], v[1], v[2]
	return f.pick(f.signed(f.FNeg(z)), x, f.signed(x)),
		f.Select(f.isY, f.signed(z), f.FNeg(y)),
		f.signed(f.pick(x, y, z))
}

// direction undoes project.
func (f cubeFace) direction(s, t, outward ir.Value) []ir.Value {
	return []ir.Value{
		f.pick(f.signed(outward), s, f.signed(s)),
		f.Select(f.isY, f.signed(outward), f.FNeg(t)),
		f.pick(f.signed(f.FNeg(s)), f.signed(t), f.signed(outward)),
	}
}

// position returns where a direction meets the face, from 0 to 1.
func (f cubeFace) position(direction []ir.Value) []ir.Value {
	s, t, outward := f.project(direction)
	half := f.number(0.5)
	return []ir.Value{f.mulAdd(f.Div(s, outward), half, half), f.mulAdd(f.Div(t, outward), half, half)}
}

// gradient returns how that position changes, given how the direction does.
func (f cubeFace) gradient(direction, change []ir.Value) []ir.Value {
	s, t, outward := f.project(direction)
	ds, dt, dOutward := f.project(change)
	scale := f.Div(f.number(0.5), f.Mul(outward, outward))
	of := func(x, dx ir.Value) ir.Value { return f.Mul(f.Sub(f.Mul(outward, dx), f.Mul(x, dOutward)), scale) }
	return []ir.Value{of(s, ds), of(t, dt)}
}

// acrossEdge takes a texel that lies just past an edge of the face. It returns the one next to that edge on the
// neighbouring face. Past a corner, it goes over one of the two edges.
//
// Measured in half texels from the cube's centre, a face is size away, and its texels' centres are up to size-1 to
// each side. So the texel is folded over the edge by swapping those two distances.
func (f cubeFace) acrossEdge(size ir.Value, position []ir.Value) (face, i, j ir.Value) {
	whole := f.toFloat(size)
	inner := f.Sub(whole, f.number(1))
	centered := func(n, limit ir.Value) ir.Value {
		return f.clamp(f.Sub(f.toFloat(f.With(ir.OpShl, n, 1)), inner), f.FNeg(limit), limit)
	}
	s := centered(position[0], whole)
	t := centered(position[1], f.Select(f.Compare(ir.ULT, position[0], size), whole, inner))
	folded := f.direction(s, t, inner)
	neighbor := f.selectFace(folded)
	s, t, _ = neighbor.project(folded)
	index := func(x ir.Value) ir.Value { return f.With(ir.OpAShr, f.toInt(f.Add(x, inner)), 1) }
	return neighbor.layer(), index(s), index(t)
}
