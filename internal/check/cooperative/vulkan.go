// Vulkan takes only some of the types and layouts that the instructions on cooperative vectors can name.

package cooperative

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidFloat8Layout = "VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulNV-10090"
	vuidReduceSum    = "VUID-RuntimeSpirv-OpCooperativeVectorReduceSumAccumulateNV-10092"
	vuidOuterProduct = "VUID-RuntimeSpirv-OpCooperativeVectorOuterProductAccumulateNV-10093"
)

var vectorEnvironment = diag.Declare(diag.Rule{
	ID: "cooperative-vector-environment", Class: diag.ClientWarning,
	VUIDs: []string{vuidReduceSum, vuidOuterProduct},
	Doc: "In Vulkan, cooperative vectors accumulate only into buffers. A sum takes 16-bit or 32-bit floats, and an " +
		"outer product 16-bit floats.",
})

var vectorOperands = diag.Declare(diag.Rule{
	ID: "cooperative-vector-operands", Class: diag.Note, VUIDs: []string{vuidFloat8Layout, vuidOuterProduct},
	Doc: "In Vulkan, a cooperative vector is multiplied by a matrix of 8-bit floats only in an optimal layout. " +
		"An outer product goes to a matrix of 16-bit or 32-bit floats, in the layout that is optimal for training. " +
		"Other values are undefined only if the instruction runs.",
})

func (c checker) vectorInVulkan(in *typed.Inst) {
	switch in.Op {
	case spirv.OpCooperativeVectorMatrixMulNV:
		c.float8Layout(in, 7)
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		c.float8Layout(in, 10)
	case spirv.OpCooperativeVectorReduceSumAccumulateNV:
		c.accumulation(in, vuidReduceSum, typed.HoldsFloat16|typed.HoldsFloat32, "16-bit or 32-bit floats")
	case spirv.OpCooperativeVectorOuterProductAccumulateNV:
		c.accumulation(in, vuidOuterProduct, typed.HoldsFloat16, "16-bit floats")
		c.trainingMatrix(in)
	}
}

// float8Layout checks a multiplication, given the word of its MemoryLayout.
func (c checker) float8Layout(in *typed.Inst, word int) {
	n, _ := c.Settled(in.Arg(4))
	interpretation := spirv.ComponentType(n)
	n, known := c.Settled(in.Arg(word))
	layout := spirv.CooperativeVectorMatrixLayout(n)
	isFloat8 := interpretation == spirv.ComponentTypeFloatE4M3NV || interpretation == spirv.ComponentTypeFloatE5M2NV
	isOptimal := layout == spirv.CooperativeVectorMatrixLayoutInferencingOptimalNV ||
		layout == spirv.CooperativeVectorMatrixLayoutTrainingOptimalNV
	if isFloat8 && known && !isOptimal {
		c.Report(vectorOperands, in, "%v takes a matrix of %v with the layout %v; want one of the optimal layouts",
			in, interpretation, layout).
			VUID(vuidFloat8Layout)
	}
}

// accumulation checks where an instruction accumulates, and the components of its first vector.
func (c checker) accumulation(in *typed.Inst, vuid string, components typed.Traits, want string) {
	class, vector := c.TypeOf(in.Arg(0)).Storage, c.TypeOf(in.Arg(2))
	switch {
	case class == spirv.StorageClassWorkgroup: // cooperative-storage-class has the others that are wrong
		c.Report(vectorEnvironment, in, "%v accumulates into %v; want StorageBuffer or PhysicalStorageBuffer",
			in, class).
			VUID(vuid)
	case vector.Holds&components == 0:
		c.Report(vectorEnvironment, in, "%v takes %v; want a vector of %s", in, vector, want).VUID(vuid)
	}
}

// trainingMatrix checks the matrix that an outer product accumulates into.
func (c checker) trainingMatrix(in *typed.Inst) {
	n, known := c.Settled(in.Arg(4))
	layout := spirv.CooperativeVectorMatrixLayout(n)
	if known && layout != spirv.CooperativeVectorMatrixLayoutTrainingOptimalNV {
		c.Report(vectorOperands, in, "%v has the layout %v; want TrainingOptimalNV", in, layout).VUID(vuidOuterProduct)
	}
	n, known = c.Settled(in.Arg(5))
	interpretation := spirv.ComponentType(n)
	if known && interpretation != spirv.ComponentTypeFloat16NV && interpretation != spirv.ComponentTypeFloat32NV {
		c.Report(vectorOperands, in, "%v takes a matrix of %v; want Float16NV or Float32NV", in, interpretation).
			VUID(vuidOuterProduct)
	}
}
