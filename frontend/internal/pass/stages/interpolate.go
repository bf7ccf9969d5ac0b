package stages

// A fragment's inputs. Its triangle has a plane for each vertex, which gives that vertex's weight divided by w, and
// which is linear on the screen. Their sum is 1/w.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// struct spv2ir_triangle
const (
	triangleRecords     = 0
	triangleOrigin      = 24
	triangleWeights     = 32
	triangleDepth       = 68
	triangleFrontFacing = 80
	trianglePrimitive   = 84

	planeBytes = 12
)

// weights say how much of each vertex a point has.
type weights struct {
	perspective, linear [3]ir.Value
	inverseW            ir.Value
}

// position returns the pixel's centre plus an offset, which may be nil, from the planes' origin.
func (f *fragment) position(offset []ir.Value) (p [2]ir.Value) {
	for k := range p {
		center := f.Add(f.Cast(ir.OpSIToFP, f.pixel[k], ir.Float), f.Float(ir.Float, 0.5))
		p[k] = f.Sub(center, f.field(ir.Float, f.triangle, triangleOrigin+4*int64(k)))
		if offset != nil {
			p[k] = f.Add(p[k], offset[k])
		}
	}
	return p
}

// plane evaluates one that starts at an offset in the triangle.
func (f *fragment) plane(offset int64, p [2]ir.Value) ir.Value {
	sum := f.field(ir.Float, f.triangle, offset)
	for k := range p {
		sum = f.Math("llvm.fmuladd", f.field(ir.Float, f.triangle, offset+4*int64(k+1)), p[k], sum)
	}
	return sum
}

func (f *fragment) weightsAt(p [2]ir.Value) (w weights) {
	var planes [3]ir.Value
	for i := range planes {
		planes[i] = f.plane(triangleWeights+planeBytes*int64(i), p)
	}
	w.inverseW = f.Add(f.Add(planes[0], planes[1]), planes[2])
	clipW := f.Div(f.Float(ir.Float, 1), w.inverseW)
	for i, plane := range planes {
		w.perspective[i] = f.Mul(plane, clipW)
		w.linear[i] = f.Mul(plane, f.ofVertex(i, ir.Float, recordPosition+3))
	}
	return w
}

// ofVertex loads a word of a vertex's record.
func (f *fragment) ofVertex(i int, t ir.Type, word int) ir.Value {
	value := f.field(t, f.field(f.pointerType(), f.triangle, triangleRecords+8*int64(i)), 4*int64(word))
	f.SetAlign(value, 4)
	return value
}

func (f *fragment) input(x scalar, covered ir.Value) ir.Value {
	var values []ir.Value
	switch x.builtIn {
	case "", "ClipDistance", "CullDistance", "Layer", "ViewportIndex":
		return f.interpolate(x, f.center)
	case "FragCoord":
		values = []ir.Value{f.coordinate(0), f.coordinate(1), f.depth, f.center.inverseW}
	case "BaryCoordKHR":
		values = f.center.perspective[:]
	case "BaryCoordNoPerspKHR":
		values = f.center.linear[:]
	case "FrontFacing":
		values = []ir.Value{f.Is(f.field(ir.I32, f.triangle, triangleFrontFacing), ir.NE, 0)}
	case "PrimitiveId":
		values = []ir.Value{f.field(ir.I32, f.triangle, trianglePrimitive)}
	case "HelperInvocation":
		values = []ir.Value{f.Get(f.isHelper)}
	case "SampleMask":
		values = []ir.Value{covered}
	case "SamplePosition":
		values = []ir.Value{f.Float(ir.Float, 0.5), f.Float(ir.Float, 0.5)}
	case "SampleId", "ViewIndex", "ShadingRateKHR", "FullyCoveredEXT", "PointCoord":
	default:
		f.unit.Refuse("has no built-in %s in a Fragment shader", x.builtIn)
	}
	if x.word >= len(values) {
		return f.Zero(x.t)
	}
	return f.convert(values[x.word], x.t)
}

func (f *fragment) coordinate(k int) ir.Value {
	corner := f.Cast(ir.OpSIToFP, f.pixel[k], ir.Float)
	if f.unit.EntryPoint.Modes.Has("PixelCenterInteger") {
		return corner
	}
	return f.Add(corner, f.Float(ir.Float, 0.5))
}

// interpolate takes integers and doubles from the first vertex, as if they were Flat.
func (f *fragment) interpolate(x scalar, at weights) ir.Value {
	t, word := f.wordType(x.t), f.recordWord(x)
	first := f.ofVertex(x.vertex, t, word)
	if t != ir.Float {
		f.unit.IntegerWords = append(f.unit.IntegerWords, []int{word, word + 1}[:wordsOf(f.Module, t)]...)
	}
	if t != ir.Float || x.decorations.Has("Flat") || x.decorations.Has("PerVertexKHR") {
		return f.convert(first, x.t)
	}
	shares := at.perspective
	if x.decorations.Has("NoPerspective") {
		shares = at.linear
	}
	// In this form, a value that all vertices have comes out exactly.
	sum := first
	for i := 1; i < len(shares); i++ {
		sum = f.Math("llvm.fmuladd", shares[i], f.Sub(f.ofVertex(i, t, word), first), sum)
	}
	return f.convert(sum, x.t)
}

func (f *fragment) inputBehind(pointer ir.Value) *variable {
	behind := f.unit.View.VariableOf(pointer)
	i := slices.IndexFunc(f.inputs, func(input *variable) bool { return input.Variable == behind })
	if i < 0 {
		f.unit.Refuse("needs the interpolant of InterpolateAtOffset to come straight from its variable")
	}
	return f.inputs[i]
}

// interpolateAtOffset fills the whole variable for the other point, reads the part that is asked for, and
// fills it again as it was.
func (f *fragment) interpolateAtOffset(call pass.Call, input *variable) ir.Value {
	fillAt := func(at weights) {
		f.fill(input.own, input, func(x scalar) ir.Value {
			switch x.builtIn {
			case "BaryCoordKHR":
				return at.perspective[x.word%3]
			case "BaryCoordNoPerspKHR":
				return at.linear[x.word%3]
			}
			return f.interpolate(x, at)
		})
	}
	fillAt(f.weightsAt(f.position(f.Parts(f.ResizeFloat(call.Args[1], ir.Float)))))
	result := f.Load(call.Result, call.Args[0], 1)
	fillAt(f.center)
	return result
}
