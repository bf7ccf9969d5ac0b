// Package formula writes the library functions of SPIR-V as plain LLVM.
//
// Each instruction set has a table, by the instruction's number. A row names one intrinsic, or a function that emits
// some instructions. They use only intrinsics that LLVM 19 has, and make no poison from any argument. A formula takes
// scalars and vectors alike, and a matrix is an array of column vectors.
package formula

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Formula computes one function.
type Formula struct {
	intrinsic string // overloaded on its first argument; without code, it is the whole formula
	signed    bool   // for code that serves both kinds of integer
	code      func(e emitter, args []ir.Value) ir.Value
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

// IsIntrinsic reports whether the formula is one call of an intrinsic.
func (f Formula) IsIntrinsic() bool { return f.intrinsic != "" && f.code == nil }

// Emit applies the formula. A function that has two results returns them as a struct of type result.
func (f Formula) Emit(b emit.Builder, result ir.Type, args ...ir.Value) ir.Value {
	if f.code == nil {
		return b.Math(f.intrinsic, args...)
	}
	return f.code(emitter{b, result, f.intrinsic, f.signed}, args)
}

// An emitter is the builder, with the result's type and the rest of the formula's row.
type emitter struct {
	emit.Builder
	result    ir.Type
	intrinsic string
	signed    bool
}

func (e emitter) sqrt(x ir.Value) ir.Value           { return e.Math("llvm.sqrt", x) }
func (e emitter) log(x ir.Value) ir.Value            { return e.Math("llvm.log", x) }
func (e emitter) withSignOf(x, of ir.Value) ir.Value { return e.Math("llvm.copysign", x, of) }

// bits returns the width of a number, or of each lane.
func (e emitter) bits(x ir.Value) int64 { return int64(e.Bits(e.TypeOf(x))) }

func (e emitter) isVector(x ir.Value) bool { return e.Kind(e.TypeOf(x)) == ir.KindVector }

// floatIs compares a float with a constant.
func (e emitter) floatIs(x ir.Value, p ir.Predicate, f float64) ir.Value {
	return e.Compare(p, x, e.FloatLike(x, f))
}

// spread gives a scalar the lanes of like.
func (e emitter) spread(scalar, like ir.Value) ir.Value { return e.Splat(e.TypeOf(like), scalar) }

// integersLike returns the integer type of a width that has the lanes of x.
func (e emitter) integersLike(x ir.Value, bits int64) ir.Type {
	return e.WithScalar(e.TypeOf(x), e.IntType(int(bits)))
}

// withoutPoison calls an intrinsic whose second argument offers poison for some input, and declines that.
func (e emitter) withoutPoison(name string, x ir.Value) ir.Value {
	return e.Math(name, x, e.Bool(false))
}

// pair returns the two results of a function.
func (e emitter) pair(first, second ir.Value) ir.Value { return e.Construct(e.result, first, second) }

func reinterpret(e emitter, args []ir.Value) ir.Value { return e.Cast(ir.OpBitCast, args[0], e.result) }
