// The signatures of GLSL.std.450, and the code for its irregular instructions.

package extinst

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	reserved = diag.Declare(diag.Rule{
		ID: "extended-reserved", Class: diag.Error,
		Doc: "A module does not use IMix, which GLSL.std.450 reserves but does not define.",
	})
	interpolationStage = diag.Declare(diag.Rule{
		ID: "interpolation-stage", Class: diag.Error,
		Doc: "InterpolateAtCentroid, InterpolateAtSample and InterpolateAtOffset are reached only " +
			"from fragment shaders.",
	})
)

const (
	int32Scalar = rule.Int | rule.W32
	float32x2   = rule.Float | rule.W32 | rule.Vec2
	float32x4   = rule.Float | rule.W32 | rule.Vec4
)

var (
	irregular    signature
	narrowFloats = signature{floats | rule.W16 | rule.W32, threeSame}
	findMSB      = signature{ints | rule.W32, [3]operand{signedness}}
	glslModf     = signature{floats, [3]operand{{agrees: whole}, {agrees: pointee | whole}}}
	glslFrexp    = signature{floats, [3]operand{{agrees: whole}}}
	glslLdexp    = signature{floats, [3]operand{{agrees: whole}, {shape: ints, agrees: lanes}}}
	pack4        = signature{int32Scalar, [3]operand{{shape: float32x4}}}
	pack2        = signature{int32Scalar, [3]operand{{shape: float32x2}}}
	packDouble   = signature{rule.Float | rule.W64, [3]operand{{shape: int32Scalar | rule.Vec2}}}
	unpack4      = signature{float32x4, [3]operand{{shape: int32Scalar}}}
	unpack2      = signature{float32x2, [3]operand{{shape: int32Scalar}}}
	unpackDouble = signature{int32Scalar | rule.Vec2, [3]operand{{shape: rule.Float | rule.W64}}}
	glslLength   = signature{
		rule.Float, [3]operand{{shape: floats, agrees: component}, {shape: floats, agrees: component}},
	}
	glslCross = signature{rule.Float | rule.Vec3, threeSame}
	refract   = signature{floats, [3]operand{{agrees: whole}, {agrees: whole}, {shape: rule.Float}}}

	interpolant = operand{agrees: pointee | whole, storage: []spirv.StorageClass{spirv.StorageClassInput}}
)

func glsl(number uint32) *signature {
	switch number {
	case spirv.GLSLRound, spirv.GLSLRoundEven, spirv.GLSLTrunc, spirv.GLSLFAbs, spirv.GLSLFSign, spirv.GLSLFloor,
		spirv.GLSLCeil, spirv.GLSLFract, spirv.GLSLSqrt, spirv.GLSLInverseSqrt, spirv.GLSLFMin, spirv.GLSLFMax,
		spirv.GLSLFClamp, spirv.GLSLFMix, spirv.GLSLStep, spirv.GLSLSmoothStep, spirv.GLSLFma, spirv.GLSLNormalize,
		spirv.GLSLFaceForward, spirv.GLSLReflect, spirv.GLSLNMin, spirv.GLSLNMax, spirv.GLSLNClamp:
		return &floatwise
	case spirv.GLSLRadians, spirv.GLSLDegrees, spirv.GLSLSin, spirv.GLSLCos, spirv.GLSLTan, spirv.GLSLAsin,
		spirv.GLSLAcos, spirv.GLSLAtan, spirv.GLSLSinh, spirv.GLSLCosh, spirv.GLSLTanh, spirv.GLSLAsinh,
		spirv.GLSLAcosh, spirv.GLSLAtanh, spirv.GLSLAtan2, spirv.GLSLPow, spirv.GLSLExp, spirv.GLSLLog, spirv.GLSLExp2,
		spirv.GLSLLog2:
		return &narrowFloats
	case spirv.GLSLSAbs, spirv.GLSLSSign, spirv.GLSLUMin, spirv.GLSLSMin, spirv.GLSLUMax, spirv.GLSLSMax,
		spirv.GLSLUClamp, spirv.GLSLSClamp, spirv.GLSLFindILsb:
		return &intwise
	case spirv.GLSLFindSMsb, spirv.GLSLFindUMsb:
		return &findMSB
	case spirv.GLSLModf:
		return &glslModf
	case spirv.GLSLFrexp:
		return &glslFrexp
	case spirv.GLSLLdexp:
		return &glslLdexp
	case spirv.GLSLPackSnorm4x8, spirv.GLSLPackUnorm4x8:
		return &pack4
	case spirv.GLSLPackSnorm2x16, spirv.GLSLPackUnorm2x16, spirv.GLSLPackHalf2x16:
		return &pack2
	case spirv.GLSLPackDouble2x32:
		return &packDouble
	case spirv.GLSLUnpackSnorm4x8, spirv.GLSLUnpackUnorm4x8:
		return &unpack4
	case spirv.GLSLUnpackSnorm2x16, spirv.GLSLUnpackUnorm2x16, spirv.GLSLUnpackHalf2x16:
		return &unpack2
	case spirv.GLSLUnpackDouble2x32:
		return &unpackDouble
	case spirv.GLSLLength, spirv.GLSLDistance:
		return &glslLength
	case spirv.GLSLCross:
		return &glslCross
	case spirv.GLSLRefract:
		return &refract
	}
	return &irregular
}

func (c *checker) irregularGLSL(in *typed.Inst) {
	result, x := c.Type(in.Type), c.TypeOf(in.Arg(firstOperand))
	switch in.Word(1) {
	case spirv.GLSLIMix:
		c.Report(reserved, in, "%v is reserved, and has no meaning", in)
	case spirv.GLSLDeterminant:
		if !isSquare(x) {
			c.BadOperand(in, firstOperand, "a square matrix")
		} else if result != x.Scalar() {
			c.BadResult(in, "%v, the matrix's component", x.Scalar())
		}
	case spirv.GLSLDistance:
		c.operand(in, firstOperand+1, &operand{shape: floats, agrees: lanes}, x)
	case spirv.GLSLMatrixInverse:
		if isSquare(result) {
			c.WantOperandType(in, firstOperand, result)
		} else {
			c.BadResult(in, "a square matrix")
		}
	case spirv.GLSLModfStruct:
		c.splitStruct(in, &operand{agrees: whole})
	case spirv.GLSLFrexpStruct:
		c.splitStruct(in, &operand{shape: c.exponent(), agrees: lanes})
	case spirv.GLSLFrexp:
		c.operand(in, firstOperand+1, &operand{shape: c.exponent(), agrees: pointee | lanes}, result)
	case spirv.GLSLInterpolateAtCentroid, spirv.GLSLInterpolateAtSample, spirv.GLSLInterpolateAtOffset:
		c.interpolate(in)
	}
}

func isSquare(t *typed.Type) bool { return t.IsMatrix() && t.Len == t.Elem.Len }

// exponent returns the types that an exponent may have.
func (c *checker) exponent() rule.Shape {
	if c.HasExtension("SPV_AMD_gpu_shader_int16") {
		return ints | rule.W16 | rule.W32
	}
	return ints | rule.W32
}

// splitStruct checks an instruction that returns both parts of its operand.
func (c *checker) splitStruct(in *typed.Inst, second *operand) {
	t := c.Type(in.Type)
	switch {
	case !t.IsStruct() || len(t.Members) != 2 || !floats.Fits(t.Part(0)):
		c.BadResult(in, "a struct of two members, the first %v", floats)
	case !second.fits(t.Part(1), t.Part(0)):
		c.BadResult(in, "a struct whose second member is %s", c.describe(second, t.Part(0)))
	default:
		c.WantOperandType(in, firstOperand, t.Part(0))
	}
}

func (c *checker) interpolate(in *typed.Inst) {
	widths := rule.W32
	if c.HasExtension("SPV_AMD_gpu_shader_half_float") {
		widths |= rule.W16
	}
	pointer := c.TypeOf(in.Arg(firstOperand))
	// Before legalization, HLSL passes the loaded value.
	def := c.Def(in.Arg(firstOperand))
	if c.Relax.BeforeHLSLLegalization && def.Op == spirv.OpLoad {
		pointer = c.TypeOf(def.Arg(0))
	}
	switch {
	case !c.WantResult(in, floats|widths) || !c.pointer(in, firstOperand, pointer, &interpolant, c.Type(in.Type)):
	case in.Word(1) == spirv.GLSLInterpolateAtSample && !c.WantOperand(in, firstOperand+1, int32Scalar):
	case in.Word(1) == spirv.GLSLInterpolateAtOffset && !c.WantOperand(in, firstOperand+1, rule.Float|widths|rule.Vec2):
	default:
		c.RequireStage(interpolationStage, in, typed.Fragment, "")
	}
}
