// Package formula writes the library functions of SPIR-V as plain LLVM.
//
// It uses only intrinsics that LLVM 19 has, and makes no poison from any argument. A matrix is an
// array of column vectors.
package formula

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Formula computes one function.
type Formula struct {
	intrinsic string // overloaded on its first argument; without code, it is the whole formula
	signed    bool   // for code that serves both kinds of integer
	code      func(e emitter, x []ir.Value) ir.Value
}

// Extended returns the formula of an extended instruction.
func Extended(set spirv.ExtSet, number uint32) Formula {
	var table []Formula
	switch set {
	case spirv.SetGLSL:
		table = glsl[:]
	case spirv.SetOpenCL:
		table = openCL[:]
	case spirv.SetAMDTrinary:
		table = trinary[:]
	case spirv.SetAMDGcn:
		table = gcn[:]
	}
	if number < uint32(len(table)) {
		return table[number]
	}
	return Formula{}
}

// Exists reports whether there is a formula; the zero Formula is none.
func (f Formula) Exists() bool { return f.intrinsic != "" || f.code != nil }

// Emit applies the formula. A function that has two results returns them as a struct of type result.
func (f Formula) Emit(b *ir.Builder, result ir.Type, args ...ir.Value) ir.Value {
	if f.code == nil {
		return b.Math(f.intrinsic, args...)
	}
	return f.code(emitter{b, result, f.intrinsic, f.signed}, args)
}

type emitter struct {
	*ir.Builder
	result    ir.Type
	intrinsic string
	signed    bool
}

func (e emitter) add(x, y ir.Value) ir.Value { return e.Binary(ir.OpFAdd, x, y) }
func (e emitter) sub(x, y ir.Value) ir.Value { return e.Binary(ir.OpFSub, x, y) }
func (e emitter) mul(x, y ir.Value) ir.Value { return e.Binary(ir.OpFMul, x, y) }
func (e emitter) div(x, y ir.Value) ir.Value { return e.Binary(ir.OpFDiv, x, y) }
func (e emitter) abs(x ir.Value) ir.Value    { return e.Math("llvm.fabs", x) }
func (e emitter) sqrt(x ir.Value) ir.Value   { return e.Math("llvm.sqrt", x) }
func (e emitter) log(x ir.Value) ir.Value    { return e.Math("llvm.log", x) }

// float and integer return a constant of the type of like.
func (e emitter) float(like ir.Value, f float64) ir.Value { return e.Float(e.TypeOf(like), f) }
func (e emitter) integer(like ir.Value, n int64) ir.Value { return e.Int(e.TypeOf(like), n) }

func (e emitter) bits(x ir.Value) int64 { return int64(e.Bits(e.TypeOf(x))) }

// compare compares a float with a constant.
func (e emitter) compare(p ir.Predicate, x ir.Value, f float64) ir.Value {
	return e.Compare(p, x, e.float(x, f))
}

// spread gives a scalar the lanes of like.
func (e emitter) spread(scalar, like ir.Value) ir.Value { return e.Splat(e.TypeOf(like), scalar) }

// limit clamps a float between constants. NaN becomes low.
func (e emitter) limit(x ir.Value, low, high float64) ir.Value {
	return fClamp(e, []ir.Value{x, e.float(x, low), e.float(x, high)})
}

// withWidth returns the integer type that has the lanes of x.
func (e emitter) withWidth(x ir.Value, bits int64) ir.Type {
	return e.WithScalar(e.TypeOf(x), e.IntType(int(bits)))
}

func (e emitter) resizeFloat(x ir.Value, t ir.Type) ir.Value {
	if e.Bits(e.TypeOf(x)) > e.Bits(t) {
		return e.Cast(ir.OpFPTrunc, x, t)
	}
	return e.Cast(ir.OpFPExt, x, t)
}

// total calls an intrinsic whose second argument asks for poison in some case, and declines.
func (e emitter) total(name string, x ir.Value) ir.Value { return e.Math(name, x, e.Bool(false)) }

// pair returns the two results of a function.
func (e emitter) pair(first, second ir.Value) ir.Value { return e.Construct(e.result, first, second) }
