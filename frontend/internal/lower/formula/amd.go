package formula

// AMD's extended instructions: the least, the greatest and the middle of three, and the faces of a cube map.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var trinary = [...]Formula{
	spirv.ExtFMin3AMD: {intrinsic: "llvm.minnum", code: ofThree},
	spirv.ExtUMin3AMD: {intrinsic: "llvm.umin", code: ofThree},
	spirv.ExtSMin3AMD: {intrinsic: "llvm.smin", code: ofThree},
	spirv.ExtFMax3AMD: {intrinsic: "llvm.maxnum", code: ofThree},
	spirv.ExtUMax3AMD: {intrinsic: "llvm.umax", code: ofThree},
	spirv.ExtSMax3AMD: {intrinsic: "llvm.smax", code: ofThree},
	spirv.ExtFMid3AMD: {code: median},
	spirv.ExtUMid3AMD: {code: median},
	spirv.ExtSMid3AMD: {code: median, signed: true},
}

var gcn = [...]Formula{
	spirv.ExtCubeFaceIndexAMD: {code: cubeFaceIndex},
	spirv.ExtCubeFaceCoordAMD: {code: cubeFaceCoord},
}

// ofThree applies the row's intrinsic twice.
func ofThree(e emitter, args []ir.Value) ir.Value {
	return e.Math(e.intrinsic, e.Math(e.intrinsic, args[0], args[1]), args[2])
}

func median(e emitter, args []ir.Value) ir.Value {
	least, greatest := bySign(e, "llvm.smin", "llvm.umin"), bySign(e, "llvm.smax", "llvm.umax")
	if e.IsFloat(e.result) {
		least, greatest = "llvm.minnum", "llvm.maxnum"
	}
	low, high := e.Math(least, args[0], args[1]), e.Math(greatest, args[0], args[1])
	return e.Math(greatest, low, e.Math(least, high, args[2]))
}

// cubeFace is the face of a cube map that a direction points at. On a tie, z wins over y, and y over x.
type cubeFace struct {
	emitter
	x, y, z         ir.Value
	onY, onZ        ir.Value // whether y beats x, and whether z beats both
	major, negative ir.Value // the largest component, and whether it is less than zero
}

func (e emitter) cubeFace(direction ir.Value) cubeFace {
	parts := e.Parts(direction)
	f := cubeFace{emitter: e, x: parts[0], y: parts[1], z: parts[2]}
	x, y := e.Abs(f.x), e.Abs(f.y)
	f.onY = e.Compare(ir.FOGE, y, x)
	f.onZ = e.Compare(ir.FOGE, e.Abs(f.z), e.Math("llvm.maxnum", x, y))
	f.major = f.byAxis(f.x, f.y, f.z)
	f.negative = e.floatIs(f.major, ir.FOLT, 0)
	return f
}

func (f cubeFace) byAxis(x, y, z ir.Value) ir.Value { return f.Select(f.onZ, z, f.Select(f.onY, y, x)) }
func (f cubeFace) mirrored(x ir.Value) ir.Value     { return f.Select(f.negative, f.FNeg(x), x) }

// cubeFaceIndex numbers the faces +x, -x, +y, -y, +z, -z.
func cubeFaceIndex(e emitter, args []ir.Value) ir.Value {
	f := e.cubeFace(args[0])
	positiveFace := f.byAxis(e.FloatLike(f.x, 0), e.FloatLike(f.x, 2), e.FloatLike(f.x, 4))
	return e.Add(positiveFace, e.Cast(ir.OpUIToFP, f.negative, e.result))
}

func cubeFaceCoord(e emitter, args []ir.Value) ir.Value {
	f := e.cubeFace(args[0])
	z, down := f.mirrored(f.z), e.FNeg(f.y)
	s := f.byAxis(e.FNeg(z), f.x, f.mirrored(f.x))
	t := f.byAxis(down, z, down)
	both := e.pair(s, t)
	onFace, half := e.Div(both, e.spread(e.Abs(f.major), both)), e.FloatLike(both, 0.5)
	return e.Add(e.Mul(onFace, half), half)
}
