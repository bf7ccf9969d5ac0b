package images

// The last steps of sampling: the texels around a point on one level, their blend, and the blend of two levels.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// A footprint has the two texels around a point along each axis. A tap is one combination of them, with a bit for
// each axis.
type footprint struct {
	point
	level    level
	texels   [][2]ir.Value // wrapped, but they may be outside: on the border, or past a cube's edge
	fraction []ir.Value    // the weight of the second
}

func (o *operation) sample() ir.Value {
	s, f := o.sampler, o.image.format
	p := o.point()
	gradients := o.gradients(p)
	matters := o.Or(o.Is(o.image.levels, ir.UGT, 1), o.Xor(s.magLinear, s.minLinear))
	lod := o.Either(matters,
		func() ir.Value { return o.limitedLOD(o.biasedLOD(p, gradients)) }, func() ir.Value { return o.number(0) })
	linear := o.And(o.Select(o.Compare(ir.FOLE, lod, o.number(0)), s.magLinear, s.minLinear), o.canFilter())

	exact := o.levelFor(lod)
	first := o.toInt(exact)
	blend := o.Sub(exact, o.toFloat(first))
	color := o.filter(p, first, linear)
	if f.component == ir.Float {
		o.changeIf(o.And(s.mipLinear, o.Compare(ir.FOGT, blend, o.number(0))), color[:], func() {
			next := o.filter(p, o.With(ir.OpAdd, first, 1), linear)
			for channel, x := range color {
				color[channel] = o.mulAdd(next[channel], blend, o.Mul(x, o.Sub(o.number(1), blend)))
			}
		})
	}
	return f.Narrow(color, o.Result)
}

// filter returns the colour of a level at a point.
func (o *operation) filter(p point, level, linear ir.Value) Color {
	around := o.footprint(p, o.level(level), linear, o.offset())
	if o.image.format.component != ir.Float {
		return o.tap(around, o.I32(0))
	}
	var sum Color
	for channel := range sum {
		sum[channel] = o.Variable(o.FNeg(o.number(0))) // adding to this changes nothing, not even a sign
	}
	add := func(tap ir.Value) {
		weight := o.Select(linear, o.weight(around, tap), o.number(1))
		for channel, x := range o.tap(around, tap) {
			o.Store(o.mulAdd(x, weight, o.Get(sum[channel])), sum[channel], 0)
		}
	}
	taps := int64(1) << o.image.axes
	// The code for an unknown format is too long to repeat.
	if o.image.format.IsKnown {
		add(o.I32(0))
		o.When(linear, func() {
			for tap := int64(1); tap < taps; tap++ {
				add(o.I32(tap))
			}
		})
	} else {
		o.RepeatRolled(o.Select(linear, o.I32(taps), o.I32(1)), add)
	}
	for channel := range sum {
		sum[channel] = o.Get(sum[channel])
	}
	return sum
}

func (o *operation) footprint(p point, l level, linear ir.Value, offset []ir.Value) footprint {
	around := footprint{point: p, level: l}
	for k, size := range l.size {
		scale := o.Select(o.sampler.unnormalized, o.number(1), o.toFloat(size))
		x := o.Sub(o.Mul(p.position[k], scale), o.Select(linear, o.number(0.5), o.number(0)))
		first := o.floor(x)
		around.fraction = append(around.fraction, o.Sub(x, first))
		if offset != nil {
			first = o.Add(first, o.toFloat(offset[k]))
		}
		if o.image.isCube {
			around.texels = append(around.texels, o.onFace(first, size, linear))
		} else {
			around.texels = append(around.texels, o.wrap(first, size, o.sampler.addressModes[k]))
		}
	}
	return around
}

// onFace returns a whole float and its successor as texels of a cube, which are at most one past an edge.
func (o *operation) onFace(first, size, linear ir.Value) [2]ir.Value {
	least := o.Select(linear, o.number(-1), o.number(0))
	i := o.toInt(o.clamp(first, least, o.toFloat(o.With(ir.OpSub, size, 1))))
	return [2]ir.Value{i, o.With(ir.OpAdd, i, 1)}
}

// wrap returns a whole float and its successor as texels, by an address mode.
func (o *operation) wrap(first, size, mode ir.Value) (texels [2]ir.Value) {
	is := func(wanted int64) ir.Value { return o.Is(mode, ir.EQ, wanted) }
	repeats := o.Or(is(texel.Repeat), is(texel.Mirror))
	period := o.Select(is(texel.Mirror), o.With(ir.OpShl, size, 1), size)
	// Vectors have no division of integers. That of floats is exact enough for every whole number that a float has.
	reduced := o.Either(repeats, func() ir.Value {
		length := o.toFloat(period)
		return o.Sub(first, o.Mul(o.floor(o.Div(first, length)), length))
	}, func() ir.Value { return first })
	const far = 1 << 30
	texels[0] = o.toInt(o.clamp(reduced, o.number(-far), o.number(far)))
	texels[1] = o.With(ir.OpAdd, texels[0], 1)
	texels[1] = o.Select(o.And(repeats, o.Compare(ir.EQ, texels[1], period)), o.I32(0), texels[1])
	for n, i := range texels {
		i = o.Select(is(texel.Mirror), o.Math("llvm.smin", i, o.Add(period, o.Not(i))), i)
		i = o.Select(is(texel.MirrorOnce), o.Math("llvm.smax", i, o.Not(i)), i)
		texels[n] = i
	}
	return texels
}

func (o *operation) positionOf(around footprint, tap ir.Value) (position []ir.Value) {
	for k, texels := range around.texels {
		position = append(position, o.Select(o.hasBit(tap, 1<<k), texels[1], texels[0]))
	}
	return position
}

// weight returns a tap's share of a linear blend. A cube has no texel past a corner, so the other three share its weight.
func (o *operation) weight(around footprint, tap ir.Value) ir.Value {
	along := func(k int, second ir.Value) ir.Value {
		return o.Select(second, around.fraction[k], o.Sub(o.number(1), around.fraction[k]))
	}
	weight := along(0, o.hasBit(tap, 1))
	for k := 1; k < len(around.texels); k++ {
		weight = o.Mul(weight, along(k, o.hasBit(tap, 1<<k)))
	}
	if !o.image.isCube {
		return weight
	}
	isCorner, cornerWeight := o.Bool(true), o.number(1.0/3)
	for k, i := range o.positionOf(around, tap) {
		isOutside := func(i ir.Value) ir.Value { return o.Compare(ir.UGE, i, around.level.size[k]) }
		first, second := isOutside(around.texels[k][0]), isOutside(around.texels[k][1])
		isCorner = o.And(isCorner, isOutside(i))
		cornerWeight = o.Mul(cornerWeight, o.Select(o.Or(first, second), along(k, second), o.number(0)))
	}
	return o.Select(isCorner, o.number(0), o.Add(weight, cornerWeight))
}

// tap returns one texel of a footprint, after the border has replaced it and its depth has been compared.
func (o *operation) tap(around footprint, tap ir.Value) Color {
	f, sizes := o.image.format, around.level.size
	position, layer := o.positionOf(around, tap), around.layer
	onBorder, pastEdge := o.Bool(false), o.Bool(false)
	for k, size := range sizes {
		outside := o.Compare(ir.UGE, position[k], size)
		pastEdge = o.Or(pastEdge, outside)
		onBorder = o.Or(onBorder, o.And(outside, o.Is(o.sampler.addressModes[k], ir.EQ, texel.Border)))
	}
	if o.image.isCube {
		onBorder = o.Bool(false)
		moved := []ir.Value{around.face.layer(), position[0], position[1]}
		o.changeIf(pastEdge, moved,
			func() { moved[0], moved[1], moved[2] = around.face.acrossEdge(sizes[0], position) })
		position, layer = moved[1:], o.Add(layer, moved[0])
	}
	// This clamp is also what keeps every access inside the image, whatever the coordinates and the mode.
	for k, size := range sizes {
		position[k] = o.within(position[k], size)
	}
	color := f.Decode(f.Load(o.Bool(true), o.address(around.level, layer, position), 0))
	for channel, border := range o.borderColor() {
		color[channel] = o.Select(o.And(onBorder, f.has(channel)), border, color[channel])
	}
	if around.reference != 0 {
		passed := o.compare(around.reference, color[0])
		color = Color{passed, o.number(0), o.number(0), o.number(1)}
	}
	return color
}

func (o *operation) borderColor() (color Color) {
	black, white := o.image.format.constantColor(0, 0, 0, 0), o.image.format.constantColor(1, 1, 1, 1)
	for channel := range color {
		least := int64(texel.OpaqueWhite)
		if channel == 3 {
			least = texel.OpaqueBlack
		}
		color[channel] = o.Select(o.Is(o.sampler.borderColor, ir.UGE, least), white[channel], black[channel])
	}
	return color
}

// compare returns 1 where a reference passes the sampler's test against a depth, and else 0.
func (o *operation) compare(reference, depth ir.Value) ir.Value {
	if o.image.format.component != ir.Float {
		o.unit.Refuse("cannot compare depths in an image of integers")
	}
	reference = o.Select(o.image.format.is(texel.UNorm), o.clamp(reference, o.number(0), o.number(1)), reference)
	passesIf := func(cases int64, p ir.Predicate) ir.Value {
		wanted := o.Is(o.With(ir.OpAnd, o.sampler.compareOp, cases), ir.EQ, cases)
		return o.And(wanted, o.Compare(p, reference, depth))
	}
	passes := o.Or(passesIf(texel.IfLess, ir.FOLT), passesIf(texel.IfGreater, ir.FOGT))
	passes = o.Or(passes, o.Or(passesIf(texel.IfEqual, ir.FOEQ), passesIf(texel.IfLess|texel.IfGreater, ir.FUNO)))
	return o.Select(passes, o.number(1), o.number(0))
}

// gather gives one channel of the four texels that a linear filter would blend on the first level.
func (o *operation) gather() ir.Value {
	p, first := o.point(), o.level(o.I32(0))
	channel := o.I32(0)
	if given := o.Operand("Component"); given != 0 {
		channel = o.integers(given)[0]
	}
	offsets := cmp.Or(o.Operand("ConstOffsets"), o.Operand("Offsets"))
	around := o.footprint(p, first, o.Bool(true), o.offset())
	var gathered Color
	for n, tap := range [...]int64{0b10, 0b11, 0b01, 0b00} {
		if offsets != 0 {
			around, tap = o.footprint(p, first, o.Bool(true), o.integers(o.Extract(offsets, n))), 0
		}
		for k, x := range o.tap(around, o.I32(tap)) {
			gathered[n] = o.Select(o.Is(channel, ir.EQ, int64(k)), x, cmp.Or(gathered[n], x))
		}
	}
	return o.image.format.Narrow(gathered, o.Result)
}
