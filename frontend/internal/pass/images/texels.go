package images

// The instructions that name a texel by integers, and the queries of a size. Outside the image, a read gives zeros
// and a write does nothing, as Vulkan's robust access has it.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// locate returns the address of the instruction's texel, and whether that is inside the image.
func (o *operation) locate() (address, inside ir.Value) {
	m := o.image
	coordinates := o.integers(o.Args[1])
	position := coordinates[:m.axes]
	for k, offset := range o.offset() {
		position[k] = o.Add(position[k], offset)
	}
	if m.Dim == "SubpassData" {
		for k := range position {
			position[k] = o.Add(position[k], pass.Pixel.Call(o.Builder, ir.I32, o.I32(int64(k))))
		}
	}
	number, layer := o.I32(0), o.I32(0)
	inside = o.Bool(true)
	if lod := o.Operand("Lod"); lod != 0 && !o.IsZero(lod) {
		number = o.integers(lod)[0]
		inside = o.Compare(ir.ULT, number, m.levels)
		number = o.Select(inside, number, o.I32(0))
	}
	if (m.Arrayed || m.isCube) && len(coordinates) > m.axes {
		layer = coordinates[m.axes]
		inside = o.And(inside, o.Compare(ir.ULT, layer, m.layers))
	}
	l := o.level(number)
	for k, size := range l.size {
		inside = o.And(inside, o.Compare(ir.ULT, position[k], size))
	}
	return o.address(l, layer, position), inside
}

// offset returns the texels by which the instruction moves each coordinate, or nil.
func (o *operation) offset() []ir.Value {
	offset := cmp.Or(o.Operand("ConstOffset"), o.Operand("Offset"))
	if offset == 0 {
		return nil
	}
	return o.integers(offset)[:o.image.axes]
}

// flags makes an access volatile if others may see it, or change what it sees, as the shader runs.
func (o *operation) flags() ir.Flags {
	if o.image.isVolatile || o.has(spirv.ImageOperandsVolatileTexel, spirv.ImageOperandsMakeTexelAvailable,
		spirv.ImageOperandsMakeTexelVisible) {
		return ir.Volatile
	}
	return 0
}

func (o *operation) read() ir.Value {
	f := o.image.format
	address, inside := o.locate()
	return f.Narrow(f.Decode(f.Load(inside, address, o.flags())), o.Result)
}

func (o *operation) write() ir.Value {
	f := o.image.format
	address, inside := o.locate()
	o.When(inside, func() { f.Store(f.Encode(f.Widen(o.Args[2])), address, o.flags()) })
	return 0
}

// texelPointer gives null outside the image, and for a format whose texels are too small for the atomic operation.
func (o *operation) texelPointer() ir.Value {
	address, inside := o.locate()
	inside = o.And(inside, o.Is(o.image.format.Bytes, ir.UGE, int64(max(o.Bits(o.image.Texel)/8, 4))))
	return o.Select(inside, address, o.Zero(o.Result))
}

// querySize gives zeros for a level that the image lacks.
func (o *operation) querySize() ir.Value {
	m := o.image
	number := o.I32(0)
	if o.Op == spirv.OpImageQuerySizeLod {
		number = o.integers(o.Args[1])[0]
	}
	exists := o.Or(o.Is(number, ir.EQ, 0), o.Compare(ir.ULT, number, m.levels))
	layers := m.layers
	if m.isCube {
		layers = o.With(ir.OpUDiv, layers, cubeFaces)
	}
	sizes := append(o.level(o.Select(exists, number, o.I32(0))).size[:m.axes:m.axes], layers)
	return o.Build(o.Result, func(k int) ir.Value {
		return o.Unsigned(o.Select(exists, sizes[k], o.I32(0)), o.Scalar(o.Result))
	})
}

func (o *operation) queryLevels() ir.Value { return o.Unsigned(o.image.levels, o.Result) }
