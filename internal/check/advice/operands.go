// Operands that Vulkan limits as an instruction runs. A constant shows the breach beforehand.

package advice

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidMatrixStride   = runtimeSpirv + "OpCooperativeMatrixLoadKHR-08986"
	vuidMatrixStrideNV = runtimeSpirv + "OpCooperativeMatrixLoadNV-06324"
	vuidWeightStride   = runtimeSpirv + "OpCooperativeVectorMatrixMulNV-10096"
	vuidWeightOffset   = runtimeSpirv + "OpCooperativeVectorMatrixMulNV-10097"
	vuidBiasOffset     = runtimeSpirv + "OpCooperativeVectorMatrixMulAddNV-10098"
	vuidVectorOffset   = runtimeSpirv + "OpCooperativeVectorLoadNV-10099"
	vuidSumOffset      = runtimeSpirv + "OpCooperativeVectorReduceSumAccumulateNV-10100"
	vuidProductOffset  = runtimeSpirv + "OpCooperativeVectorOuterProductAccumulateNV-10101"
)

var (
	shortTexel = diag.Declare(diag.Rule{
		ID: "texel-too-short", Class: diag.Note, VUID: runtimeSpirv + "OpImageWrite-07112",
		Doc: "In Vulkan, OpImageWrite gives at least as many components as the image's format has. " +
			"DXC has written fewer. With a device, this is device-texel-components.",
	})
	cooperativeAlignment = diag.Declare(diag.Rule{
		ID: "cooperative-alignment", Class: diag.Note,
		VUIDs: []string{
			vuidMatrixStride, vuidMatrixStrideNV, vuidWeightStride, vuidWeightOffset, vuidBiasOffset, vuidVectorOffset,
			vuidSumOffset, vuidProductOffset,
		},
		Doc: "In Vulkan, a cooperative matrix's stride is a multiple of 16 bytes, or of a shorter row or column. " +
			"The offsets and strides of cooperative vectors are multiples of 16 bytes, and the offsets of their " +
			"matrices of 64. This is judged for constants, and is undefined only if the instruction runs.",
	})
	flatBox = diag.Declare(diag.Rule{
		ID: "box-filter-height", Class: diag.Note, VUID: runtimeSpirv + "OpImageBoxFilterQCOM-06989",
		Doc: "In Vulkan, the constant height of a box filter is at least 1. That is undefined only if the " +
			"instruction runs.",
	})
)

func (c checker) constantOperands(in *typed.Inst) {
	switch in.Op {
	case spirv.OpImageWrite:
		if texel := c.ShortTexel(in); texel != "" && !c.WantsNeeds() {
			c.Report(shortTexel, in, "this is %s; want them all", texel)
		}
	case spirv.OpImageBoxFilterQCOM:
		if height, known := settledFloat(c.Constant(in.Arg(2)).Elem(1)); known && height < 1 {
			c.Report(flatBox, in, "the box is %g texels high; want at least 1", height)
		}
	case spirv.OpReportIntersectionKHR:
		c.hitKind(in)
	case spirv.OpRayQueryGenerateIntersectionKHR:
		c.hitDistance(in)
	case spirv.OpCooperativeMatrixLoadKHR:
		c.matrixStride(in, c.Type(in.Type), in.Arg(1), 2, vuidMatrixStride)
	case spirv.OpCooperativeMatrixStoreKHR:
		c.matrixStride(in, c.TypeOf(in.Arg(1)), in.Arg(2), 3, vuidMatrixStride)
	case spirv.OpCooperativeMatrixLoadNV:
		c.matrixStride(in, c.Type(in.Type), in.Arg(2), 1, vuidMatrixStrideNV)
	case spirv.OpCooperativeMatrixStoreNV:
		c.matrixStride(in, c.TypeOf(in.Arg(1)), in.Arg(3), 2, vuidMatrixStrideNV)
	case spirv.OpCooperativeVectorLoadNV, spirv.OpCooperativeVectorStoreNV:
		c.aligned(in, 1, 16, vuidVectorOffset)
	case spirv.OpCooperativeVectorReduceSumAccumulateNV:
		c.aligned(in, 1, 16, vuidSumOffset)
	case spirv.OpCooperativeVectorOuterProductAccumulateNV:
		c.aligned(in, 1, 64, vuidProductOffset)
	case spirv.OpCooperativeVectorMatrixMulNV:
		c.weights(in, 7)
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		c.weights(in, 10)
		c.aligned(in, 6, 16, vuidBiasOffset)
	default:
		if form, ok := rayFormOf(in.Op); ok {
			c.ray(in, form)
		}
	}
}

// aligned notes an operand that is a constant number of bytes, and no multiple of align.
func (c checker) aligned(in *typed.Inst, word int, align uint64, vuid string) {
	if bytes, _ := c.Settled(in.Arg(word)); bytes%align != 0 {
		c.Report(cooperativeAlignment, in, "%s of %v is %d bytes; want a multiple of %d",
			c.OperandName(in, word), in, bytes, align).
			VUID(vuid)
	}
}

// weights judges the matrix that a vector is multiplied by, given the word of its MemoryLayout.
func (c checker) weights(in *typed.Inst, word int) {
	c.aligned(in, 3, 64, vuidWeightOffset)
	layout, known := c.Settled(in.Arg(word))
	if known && layout <= uint64(spirv.CooperativeVectorMatrixLayoutColumnMajorNV) { // the optimal ones have no stride
		c.aligned(in, word+2, 16, vuidWeightStride)
	}
}

// matrixStride judges a stride, which counts what the pointer points to. The order is 0 or false for rows, and 1 or
// true for columns.
func (c checker) matrixStride(in *typed.Inst, matrix *typed.Type, orderID typed.ID, word int, vuid string) {
	const rowsWord, columnsWord = 2, 3
	order := c.Constant(orderID)
	lengthWord := columnsWord
	if order.Bits == 1 {
		lengthWord = rowsWord
	}
	length, _ := c.Settled(matrix.Arg(lengthWord))
	align := min(16, typed.Times(length, uint64(matrix.Elem.Width))/8)
	unit := c.TypeOf(in.Arg(0)).Pointee()
	stride, _ := c.Settled(in.Arg(word))
	bytes := typed.Times(stride, uint64(unit.Lanes())*uint64(unit.Scalar().Width)/8)
	if order.IsSettled() && order.Bits <= 1 && align != 0 && bytes%align != 0 {
		c.Report(cooperativeAlignment, in, "the stride of %v is %d bytes; want a multiple of %d", in, bytes, align).
			VUID(vuid)
	}
}
