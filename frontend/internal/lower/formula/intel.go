package formula

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Core returns the formula of an opcode that is a library function: those of SPV_INTEL_shader_integer_functions2.
func Core(op spirv.Op) Formula {
	if i := int(op) - int(firstIntegerFunction); i >= 0 && i < len(integerFunctions) {
		return integerFunctions[i]
	}
	return Formula{}
}

const firstIntegerFunction = spirv.OpUCountLeadingZerosINTEL

var integerFunctions = [...]Formula{
	spirv.OpUCountLeadingZerosINTEL - firstIntegerFunction:  {code: leadingZeros},
	spirv.OpUCountTrailingZerosINTEL - firstIntegerFunction: {code: trailingZeros},
	spirv.OpAbsISubINTEL - firstIntegerFunction:             {code: absDiff, signed: true},
	spirv.OpAbsUSubINTEL - firstIntegerFunction:             {code: absDiff},
	spirv.OpIAddSatINTEL - firstIntegerFunction:             {intrinsic: "llvm.sadd.sat"},
	spirv.OpUAddSatINTEL - firstIntegerFunction:             {intrinsic: "llvm.uadd.sat"},
	spirv.OpISubSatINTEL - firstIntegerFunction:             {intrinsic: "llvm.ssub.sat"},
	spirv.OpUSubSatINTEL - firstIntegerFunction:             {intrinsic: "llvm.usub.sat"},
	spirv.OpIAverageINTEL - firstIntegerFunction:            {code: average, signed: true},
	spirv.OpUAverageINTEL - firstIntegerFunction:            {code: average},
	spirv.OpIAverageRoundedINTEL - firstIntegerFunction:     {code: averageUp, signed: true},
	spirv.OpUAverageRoundedINTEL - firstIntegerFunction:     {code: averageUp},
	spirv.OpIMul32x16INTEL - firstIntegerFunction:           {code: multiplyByLowHalf, signed: true},
	spirv.OpUMul32x16INTEL - firstIntegerFunction:           {code: multiplyByLowHalf},
}

func multiplyByLowHalf(e emitter, x []ir.Value) ir.Value {
	return e.Binary(ir.OpMul, x[0], e.Resize(e.Resize(x[1], e.withWidth(x[1], 16), false), e.TypeOf(x[0]), e.signed))
}
