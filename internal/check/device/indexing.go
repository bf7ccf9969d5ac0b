// A 64-bit length or offset needs 64-bit indexing. An execution mode asks for that, and so can a flag of the pipeline,
// which needs the same feature.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidWideLength       = runtimeSpirv + "OpArrayLength-11807"
	vuidWideSize         = runtimeSpirv + "OpConstantSizeOfEXT-11475"
	vuidWideMatrixOffset = runtimeSpirv + "OpCooperativeVectorMatrixMulAddNV-11808"
	vuidWideVectorOffset = runtimeSpirv + "OpCooperativeVectorLoadNV-11809"
)

var wideIndexRule = diag.Declare(diag.Rule{
	ID: "device-64-bit-indexing", Class: diag.Device,
	VUIDs: []string{vuidWideLength, vuidWideSize, vuidWideMatrixOffset, vuidWideVectorOffset},
	Doc: "A 64-bit length of an array, size of a descriptor or offset of a cooperative vector needs " +
		"shader64BitIndexing. Without the mode Shader64BitIndexingEXT, the pipeline must have the flag for it too.",
})

// wideIndexing states the need of an instruction, if it has one.
func (c *checker) wideIndexing(in *typed.Inst) {
	isWide := func(word int) bool { return c.TypeOf(in.Arg(word)).Width == 64 }
	var vuid string
	var wide bool
	switch in.Op {
	case spirv.OpArrayLength, spirv.OpUntypedArrayLengthKHR:
		vuid, wide = vuidWideLength, c.Type(in.Type).Width == 64
	case spirv.OpConstantSizeOfEXT:
		vuid, wide = vuidWideSize, c.Type(in.Type).Width == 64
	case spirv.OpCooperativeVectorMatrixMulNV:
		vuid, wide = vuidWideMatrixOffset, isWide(3)
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		vuid, wide = vuidWideMatrixOffset, isWide(3) || isWide(6)
	case spirv.OpCooperativeVectorLoadNV, spirv.OpCooperativeVectorStoreNV,
		spirv.OpCooperativeVectorOuterProductAccumulateNV, spirv.OpCooperativeVectorReduceSumAccumulateNV:
		vuid, wide = vuidWideVectorOffset, isWide(1)
	}
	if wide {
		c.Need(wideIndexRule, vuid, in, in.Name()+" with 64 bits", vulkan.On(vulkan.Shader64BitIndexing))
	}
}
