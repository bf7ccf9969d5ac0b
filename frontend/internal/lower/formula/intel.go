package formula

// SPV_INTEL_shader_integer_functions2 has library functions as opcodes. Most are the same as those of OpenCL.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Core returns the formula of an opcode that is a library function.
func Core(op spirv.Op) Formula {
	i := int(op) - int(firstIntegerFunction)
	if i < 0 || i >= len(integerFunctions) {
		return Formula{}
	}
	return integerFunctions[i]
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

func multiplyByLowHalf(e emitter, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	lowHalf := e.Unsigned(y, e.integersLike(y, 16))
	return e.Mul(x, e.Resize(lowHalf, e.TypeOf(x), e.signed))
}
