package formula

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var trinary = [...]Formula{
	spirv.ExtFMin3AMD: {intrinsic: "llvm.minnum", code: foldLeft},
	spirv.ExtUMin3AMD: {intrinsic: "llvm.umin", code: foldLeft},
	spirv.ExtSMin3AMD: {intrinsic: "llvm.smin", code: foldLeft},
	spirv.ExtFMax3AMD: {intrinsic: "llvm.maxnum", code: foldLeft},
	spirv.ExtUMax3AMD: {intrinsic: "llvm.umax", code: foldLeft},
	spirv.ExtSMax3AMD: {intrinsic: "llvm.smax", code: foldLeft},
	spirv.ExtFMid3AMD: {code: func(e emitter, x []ir.Value) ir.Value { return e.median("llvm.minnum", "llvm.maxnum", x) }},
	spirv.ExtUMid3AMD: {code: func(e emitter, x []ir.Value) ir.Value { return e.median("llvm.umin", "llvm.umax", x) }},
	spirv.ExtSMid3AMD: {code: func(e emitter, x []ir.Value) ir.Value { return e.median("llvm.smin", "llvm.smax", x) }},
}

var gcn = [...]Formula{
	spirv.ExtCubeFaceIndexAMD: {code: cubeFaceIndex},
	spirv.ExtCubeFaceCoordAMD: {code: cubeFaceCoord},
}

func foldLeft(e emitter, x []ir.Value) ir.Value {
	return e.Math(e.intrinsic, e.Math(e.intrinsic, x[0], x[1]), x[2])
}

func (e emitter) median(least, greatest string, x []ir.Value) ir.Value {
	return e.Math(greatest, e.Math(least, x[0], x[1]), e.Math(least, e.Math(greatest, x[0], x[1]), x[2]))
}

// cubeFace is the face of a cube map that a direction points at. On a tie, z wins over y, and y over x.
type cubeFace struct {
	emitter
	x, y, z, onY, onZ, major, negative ir.Value
}

func (e emitter) cubeFace(direction ir.Value) cubeFace {
	f := cubeFace{emitter: e, x: e.Extract(direction, 0), y: e.Extract(direction, 1), z: e.Extract(direction, 2)}
	x, y := e.abs(f.x), e.abs(f.y)
	f.onY, f.onZ = e.Compare(ir.FOGE, y, x), e.Compare(ir.FOGE, e.abs(f.z), e.Math("llvm.maxnum", x, y))
	f.major = f.byAxis(f.x, f.y, f.z)
	f.negative = e.compare(ir.FOLT, f.major, 0)
	return f
}

func (f cubeFace) byAxis(x, y, z ir.Value) ir.Value { return f.Select(f.onZ, z, f.Select(f.onY, y, x)) }
func (f cubeFace) mirrored(x ir.Value) ir.Value     { return f.Select(f.negative, f.FNeg(x), x) }

func cubeFaceIndex(e emitter, x []ir.Value) ir.Value {
	f := e.cubeFace(x[0])
	return e.add(f.byAxis(e.float(f.x, 0), e.float(f.x, 2), e.float(f.x, 4)), e.Cast(ir.OpUIToFP, f.negative, e.result))
}

func cubeFaceCoord(e emitter, x []ir.Value) ir.Value {
	f := e.cubeFace(x[0])
	z, down := f.mirrored(f.z), e.FNeg(f.y)
	st := e.pair(f.byAxis(e.FNeg(z), f.x, f.mirrored(f.x)), f.byAxis(down, z, down))
	half := e.float(st, 0.5)
	return e.add(e.mul(e.div(st, e.spread(e.abs(f.major), st)), half), half)
}
