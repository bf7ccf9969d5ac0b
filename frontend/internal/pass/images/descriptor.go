package images

// This file reads an image's and a sampler's descriptor, and finds a texel in memory.

import (
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// struct spv2ir_image
const (
	ImageData         = 8
	ImageFormat       = 16
	ImageSize         = 20 // width, height and depth
	ImageLayers       = 32
	ImageLevels       = 36
	ImageLevelOffsets = 40
	ImageBytes        = 104

	MaxLevels = 16
)

// struct spv2ir_sampler
const (
	SamplerState = 8 // a texel.Sampler
	SamplerBytes = 56
)

const cubeFaces = 6

// axesOf counts the coordinates within one layer or face, or gives 0 for a Dim that no descriptor has.
func axesOf(shape *shader.Image) int {
	switch shape.Dim {
	case "1D", "Buffer":
		return 1
	case "2D", "Rect", "Cube", "SubpassData":
		return 2
	case "3D":
		return 3
	}
	return 0
}

type image struct {
	*shader.Image
	format     *Format
	descriptor ir.Value
	axes       int
	isCube     bool
	isVolatile bool // others may write it as the shader runs

	data           ir.Value
	size           []ir.Value // of the first level, for each axis
	layers, levels ir.Value   // layers counts each face of a cube
}

func (c code) openImage(handle ir.Value, u use) *image {
	descriptor := c.Cast(ir.OpIntToPtr, handle, descriptorPointer(c.Module))
	m := &image{Image: u.shape, descriptor: descriptor, axes: axesOf(u.shape), isCube: u.shape.Dim == "Cube"}
	known, declared := texel.OfSPIRV(m.Format)
	if !declared {
		known = common(u.images, func(v *variable) texel.Format { return v.images.Format })
	}
	m.format = NewFormat(c.unit, c.Builder, known, c.field(ir.I32, descriptor, ImageFormat), m.Texel)
	m.isVolatile = slices.ContainsFunc(u.images, func(v *variable) bool {
		return v.Decorations.Has("Coherent") || v.Decorations.Has("Volatile")
	})
	m.data = c.field(c.PointerType(portable.AddressSpace(spirv.StorageClassImage)), descriptor, ImageData)
	for k := range int64(m.axes) {
		m.size = append(m.size, c.field(ir.I32, descriptor, ImageSize+4*k))
	}
	m.layers, m.levels = c.field(ir.I32, descriptor, ImageLayers), c.field(ir.I32, descriptor, ImageLevels)
	switch {
	case m.Arrayed:
	case m.isCube:
		m.layers = c.I32(cubeFaces)
	default:
		m.layers = c.I32(1)
	}
	return m
}

// common returns what all of some variables have, or else the zero value.
func common[T comparable](variables []*variable, of func(*variable) T) (shared T) {
	if len(variables) == 0 ||
		slices.ContainsFunc(variables, func(v *variable) bool { return of(v) != of(variables[0]) }) {
		return shared
	}
	return of(variables[0])
}

// A level is one of an image's sizes.
type level struct {
	offset ir.Value // in bytes
	size   []ir.Value
}

// level takes a number that is less than the image's count of levels.
func (o *operation) level(number ir.Value) level {
	if o.IsZero(number) {
		return level{o.I32(0), o.image.size}
	}
	l := level{offset: o.field(ir.I32, o.code.Element(o.image.descriptor, number, 4), ImageLevelOffsets)}
	for _, size := range o.image.size {
		l.size = append(l.size, o.Math("llvm.umax", o.Binary(ir.OpLShr, size, number), o.I32(1)))
	}
	return l
}

// address returns that of a texel which is inside its level. No image has 2 GiB, so 32 bits hold every offset.
func (o *operation) address(l level, layer ir.Value, position []ir.Value) ir.Value {
	index := layer
	for k := range slices.Backward(position) {
		index = o.Add(o.Mul(index, l.size[k]), position[k])
	}
	return o.GEP(ir.I8, o.image.data, o.Add(l.offset, o.Mul(index, o.image.format.Bytes)))
}

type sampler struct {
	magLinear, minLinear, mipLinear, unnormalized ir.Value // i1
	addressModes                                  [3]ir.Value
	borderColor, compareOp                        ir.Value
	bias, minLOD, maxLOD                          ir.Value
}

func (c code) openSampler(handle ir.Value, u use) *sampler {
	descriptor := c.Cast(ir.OpIntToPtr, handle, descriptorPointer(c.Module))
	known := common(u.samplers, func(v *variable) (s knownSampler) {
		if v.sampler.Sampler != nil {
			s = knownSampler{*v.sampler.Sampler, true}
		}
		return s
	})
	// Each call takes the next field.
	offset := int64(SamplerState - 4)
	next := func(t ir.Type, bits uint32) ir.Value {
		offset += 4
		switch {
		case !known.isKnown:
			return c.field(t, descriptor, offset)
		case t == ir.Float:
			return c.FloatBits(t, uint64(bits))
		}
		return c.I32(int64(bits))
	}
	isSet := func(value uint32) ir.Value { return c.Is(next(ir.I32, value), ir.NE, 0) }
	s := &sampler{magLinear: isSet(known.MagFilter), minLinear: isSet(known.MinFilter), mipLinear: isSet(known.MipmapMode)}
	for k, mode := range known.AddressModes {
		s.addressModes[k] = next(ir.I32, mode)
	}
	s.borderColor, s.compareOp = next(ir.I32, known.BorderColor), next(ir.I32, known.CompareOp)
	s.unnormalized = c.Or(isSet(known.Unnormalized), c.Bool(u.shape.Dim == "Rect"))
	s.bias = next(ir.Float, math.Float32bits(known.LODBias))
	s.minLOD = next(ir.Float, math.Float32bits(known.MinLOD))
	s.maxLOD = next(ir.Float, math.Float32bits(known.MaxLOD))
	return s
}

type knownSampler struct {
	texel.Sampler
	isKnown bool
}
