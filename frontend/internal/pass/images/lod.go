package images

// The first steps of sampling: from the instruction's operands to a point on a layer, and to a level of detail.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/pass/quads"
	"github.com/spv2ir/spv2ir/ir"
)

// A point is where an instruction samples.
type point struct {
	given     []ir.Value // the coordinates after projection, without the layer; for a cube, a direction
	position  []ir.Value // for each axis; for a cube, on the face
	layer     ir.Value   // for a cube, that of its first face
	face      cubeFace
	reference ir.Value // 0 unless the instruction compares depths
}

func (o *operation) point() point {
	m := o.image
	coordinates, count := o.floats(o.Args[1]), m.axes
	if m.isCube {
		count = 3
	}
	p := point{given: coordinates[:count], layer: o.I32(0)}
	if reference := o.Operand("D~ref~"); reference != 0 {
		p.reference = o.floats(reference)[0]
	}
	if strings.Contains(o.Name, "Proj") {
		divisor := coordinates[count]
		for k := range p.given {
			p.given[k] = o.Div(p.given[k], divisor)
		}
		if p.reference != 0 {
			p.reference = o.Div(p.reference, divisor)
		}
	}
	p.position = p.given
	faces := int64(1)
	if m.isCube {
		faces, p.face = cubeFaces, o.selectFace(p.given)
		p.position = p.face.position(p.given)
	}
	if m.Arrayed && len(coordinates) > count {
		last := o.toFloat(o.With(ir.OpSub, o.With(ir.OpUDiv, m.layers, faces), 1))
		p.layer = o.With(ir.OpMul, o.toInt(o.clamp(o.Math("llvm.roundeven", coordinates[count]), o.number(0), last)),
			faces)
	}
	return p
}

// gradients returns how the given coordinates change along x and along y, or nil if the level is explicit.
func (o *operation) gradients(p point) [][]ir.Value {
	if o.Operand("Lod") != 0 {
		return nil
	}
	var gradients [][]ir.Value
	for _, given := range o.OperandsNamed("Grad") {
		gradients = append(gradients, o.floats(given))
	}
	if gradients != nil {
		return gradients
	}
	for _, axis := range [...]int64{quads.Column, quads.Row} {
		var gradient []ir.Value
		for _, coordinate := range p.given {
			gradient = append(gradient, quads.Derivative(o.unit, o.Builder, coordinate, axis, false))
		}
		gradients = append(gradients, gradient)
	}
	return gradients
}

// biasedLOD is the specification's λ′.
func (o *operation) biasedLOD(p point, gradients [][]ir.Value) ir.Value {
	bias := o.sampler.bias
	if given := o.Operand("Bias"); given != 0 {
		bias = o.Add(bias, o.floats(given)[0])
	}
	if gradients == nil {
		return o.Add(o.floats(o.Operand("Lod"))[0], bias)
	}
	longest := o.number(0) // the square of a pixel's length in texels
	for _, gradient := range gradients {
		if o.image.isCube {
			gradient = p.face.gradient(p.given, gradient)
		}
		square := o.number(0)
		for k, size := range o.image.size {
			texels := o.Mul(gradient[k], o.toFloat(size))
			square = o.mulAdd(texels, texels, square)
		}
		longest = o.atLeast(square, longest)
	}
	return o.mulAdd(o.Math("llvm.log2", longest), o.number(0.5), bias)
}

// limitedLOD is the specification's λ.
func (o *operation) limitedLOD(biased ir.Value) ir.Value {
	least := o.sampler.minLOD
	if given := o.Operand("MinLod"); given != 0 {
		least = o.atLeast(o.floats(given)[0], least)
	}
	return o.clamp(biased, least, o.sampler.maxLOD)
}

// levelFor returns the level that a LOD selects. It has a fraction only if the sampler blends levels.
func (o *operation) levelFor(lod ir.Value) ir.Value {
	exact := o.clamp(lod, o.number(0), o.toFloat(o.With(ir.OpSub, o.image.levels, 1)))
	nearest := o.Sub(o.Math("llvm.ceil", o.Add(exact, o.number(0.5))), o.number(1))
	return o.Select(o.And(o.sampler.mipLinear, o.canFilter()), exact, nearest)
}

func (o *operation) canFilter() ir.Value { return o.Bool(o.image.format.component == ir.Float) }

func (o *operation) queryLOD() ir.Value {
	p := o.point()
	biased := o.biasedLOD(p, o.gradients(p))
	return o.ResizeFloat(o.Construct(o.VectorType(ir.Float, 2), o.levelFor(o.limitedLOD(biased)), biased),
		o.Scalar(o.Result))
}
