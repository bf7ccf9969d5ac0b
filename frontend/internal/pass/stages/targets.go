package stages

// A fragment's outputs: the depth test, which is less, and the colours, which replace what was there.

import (
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/images"
	"github.com/spv2ir/spv2ir/ir"
)

func (f *fragment) builtInOutput(name string) *scalar {
	for _, output := range f.outputs {
		i := slices.IndexFunc(output.scalars, func(x scalar) bool { return x.builtIn == name })
		if i >= 0 {
			return &output.scalars[i]
		}
	}
	return nil
}

// finish runs when the shader returns.
func (f *fragment) finish() {
	alive, depth := f.Not(f.Get(f.isHelper)), f.depth
	if mask := f.builtInOutput("SampleMask"); mask != nil {
		alive = f.And(alive, f.Is(f.With(ir.OpAnd, f.convert(f.read(*mask), ir.I32), 1), ir.NE, 0))
	}
	if replaced := f.builtInOutput("FragDepth"); replaced != nil && !f.testsEarly {
		depth = f.toUnit(f.convert(f.read(*replaced), ir.Float))
	}
	if !f.testsEarly {
		alive = f.testDepth(alive, depth)
	}
	f.When(alive, func() {
		if !f.writesEarly {
			f.writeDepth(depth)
		}
		f.writeColors()
	})
}

// onTarget runs code with the address of the fragment's texel, if the target is there and has that texel.
func (f *fragment) onTarget(target *pass.Argument, texelBytes func() ir.Value, code func(address ir.Value)) {
	f.When(f.Compare(ir.NE, target.Data, f.Zero(f.pointerType())), func() {
		width := f.field(ir.I32, target.Data, images.ImageSize)
		height := f.field(ir.I32, target.Data, images.ImageSize+4)
		f.When(f.And(f.Compare(ir.ULT, f.pixel[0], width), f.Compare(ir.ULT, f.pixel[1], height)), func() {
			offset := f.Mul(f.Add(f.Mul(f.pixel[1], width), f.pixel[0]), texelBytes())
			code(f.GEP(ir.I8, f.field(f.pointerType(), target.Data, images.ImageData), offset))
		})
	})
}

func (f *fragment) depthBytes() ir.Value { return f.I32(4) }

// testDepth returns whether a fragment that is alive passes.
func (f *fragment) testDepth(alive, depth ir.Value) ir.Value {
	passes := f.Variable(alive)
	f.onTarget(f.target, f.depthBytes, func(address ir.Value) {
		nearest := pass.Trust(f.Module, f.Load(ir.Float, address, 4))
		f.Store(f.And(alive, f.Compare(ir.FOLT, depth, nearest)), passes, 0)
	})
	return f.Get(passes)
}

func (f *fragment) writeDepth(depth ir.Value) {
	f.onTarget(f.target, f.depthBytes, func(address ir.Value) { pass.Trust(f.Module, f.Store(depth, address, 4)) })
}

func (f *fragment) writeColors() {
	byLocation := map[int][]scalar{}
	for _, output := range f.outputs {
		for _, x := range output.scalars {
			index, _ := x.decorations.Value("Index")
			switch {
			// There is no blending, which alone reads a second source, and no stencil.
			case index != 0, x.builtIn == "FragDepth", x.builtIn == "SampleMask", x.builtIn == "FragStencilRefEXT":
			case x.builtIn != "":
				f.unit.Refuse("has no built-in %s in a Fragment shader", x.builtIn)
			case wordsOf(f.Module, x.t) > 1:
				f.unit.Refuse("has no colour target of 64 bits, which %q needs", output.Name)
			default:
				byLocation[x.location()] = append(byLocation[x.location()], x)
			}
		}
	}
	for _, location := range slices.Sorted(maps.Keys(byLocation)) {
		known, listed := f.unit.Known.Colors[uint32(location)]
		if listed || f.unit.Known.Colors == nil {
			first := byLocation[location][0]
			f.writeColor(byLocation[location], f.addArgument(&pass.Argument{
				Kind: pass.ColorTarget, Index: location, Name: describe("the colour target", first),
				Scalar: first.t, Format: known,
			}, first.of.Name))
		}
	}
}

// writeColor gives a channel that the shader has no output for what a missing one reads as.
func (f *fragment) writeColor(scalars []scalar, target *pass.Argument) {
	var format *images.Format
	open := func() ir.Value {
		vulkan := f.field(ir.I32, target.Data, images.ImageFormat)
		format = images.NewFormat(f.unit, f.Builder, target.Format, vulkan, target.Scalar)
		return format.Bytes
	}
	f.onTarget(target, open, func(address ir.Value) {
		color := format.Missing()
		for _, x := range scalars {
			f.needAlike(format, x.t, x)
			color[x.word%4] = format.WidenChannel(f.read(x))
		}
		format.Store(format.Encode(color), address, 0)
	})
}
