// Cooperative matrices and vectors work in some stages, over whole subgroups, and up to some size. Which shapes and
// types a device has is not in its profile.

package device

import (
	"cmp"
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidMatrixStage    = runtimeSpirv + "cooperativeMatrixSupportedStages-08985"
	vuidMatrixStageNV  = runtimeSpirv + "OpTypeCooperativeMatrixNV-06322"
	vuidWorkgroupScope = runtimeSpirv + "cooperativeMatrixWorkgroupScope-10164"
	vuidDimension      = runtimeSpirv + "cooperativeMatrixFlexibleDimensionsMaxDimension-10167"
	vuidReserved       = runtimeSpirv + "maxComputeSharedMemorySize-10168"
	vuidWholeSubgroups = stageInfo + "module-08987"
	vuidMatrixGroup    = stageInfo + "module-10169"

	vuidVectorStage  = runtimeSpirv + "cooperativeVectorSupportedStages-10091"
	vuidReduceSum    = runtimeSpirv + "OpCooperativeVectorReduceSumAccumulateNV-10092"
	vuidOuterProduct = runtimeSpirv + "OpCooperativeVectorOuterProductAccumulateNV-10093"
	vuidComponents   = runtimeSpirv + "maxCooperativeVectorComponents-10094"
	vuidLongVector   = runtimeSpirv + "longVector-12296"
)

var (
	matrixRule = diag.Declare(diag.Rule{
		ID: "device-cooperative-matrix", Class: diag.Device,
		VUIDs: []string{
			vuidMatrixStage, vuidMatrixStageNV, vuidWorkgroupScope, vuidDimension, vuidReserved, vuidWholeSubgroups,
			vuidMatrixGroup,
		},
		Doc: "The device has cooperative matrices in the stage, at the scope and of the size that the module uses, " +
			"and the workgroup's x size holds whole subgroups. At Workgroup scope, the invocations number a power " +
			"of two within the device's limit, and Workgroup memory leaves room for what the device reserves.",
	})
	vectorRule = diag.Declare(diag.Rule{
		ID: "device-vector", Class: diag.Device,
		VUIDs: []string{vuidVectorStage, vuidReduceSum, vuidOuterProduct, vuidComponents, vuidLongVector},
		Doc: "A long or cooperative vector has no more components than the device allows. The device has " +
			"cooperative vectors in the stage, and can accumulate floats of the width that the module asks for.",
	})
)

// matrixScopes tells at which scopes the module declares an OpTypeCooperativeMatrixKHR.
type matrixScopes struct{ subgroup, workgroup bool }

func (c *checker) cooperativeType(t *typed.Type) {
	switch {
	case t.Op == spirv.OpTypeCooperativeMatrixKHR:
		c.matrixType(t)
	case !t.IsVector() || t.Len <= 4:
	case c.Has(spirv.CapabilityLongVectorEXT):
		c.needLimit(vectorRule, vuidLongVector, t.Def, "the vector's length", vulkan.MaxVectorComponents, t.Len)
	case t.Op == spirv.OpTypeVectorIdEXT:
		c.needLimit(vectorRule, vuidComponents, t.Def, "the vector's length",
			vulkan.MaxCooperativeVectorComponents, t.Len)
	}
}

func (c *checker) matrixType(t *typed.Type) {
	if c.isScope(t.Arg(1), spirv.ScopeWorkgroup) {
		c.matrixScopes.workgroup = true
		c.Need(matrixRule, vuidWorkgroupScope, t.Def, "a cooperative matrix of Workgroup scope",
			vulkan.On(vulkan.CooperativeMatrixWorkgroupScope))
	} else {
		c.matrixScopes.subgroup = true
	}
	// Only a device with flexible dimensions has this limit, so a matrix within its minimum does not mention it.
	const limit = vulkan.CooperativeMatrixFlexibleDimensionsMaxDimension
	rows, _ := c.Specialized(t.Arg(2))
	columns, _ := c.Specialized(t.Arg(3))
	if longest := max(rows, columns); longest > uint64(vulkan.Guaranteed(limit, vulkan.V1_0)) {
		c.needLimit(matrixRule, vuidDimension, t.Def, "the matrix's longer side", limit, longest)
	}
}

// cooperativeInstruction records in a function's summary that it works with cooperative matrices or vectors.
func (c *checker) cooperativeInstruction(s *summary, in *typed.Inst) {
	result := c.Type(in.Type)
	switch in.Op {
	case spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV, spirv.OpCooperativeMatrixStoreTensorNV:
		result = c.TypeOf(in.Arg(1))
	case spirv.OpCooperativeVectorReduceSumAccumulateNV:
		c.accumulates(in, vuidReduceSum, c.TypeOf(in.Arg(2)).Scalar().Width == 16)
		s.vector = cmp.Or(s.vector, in)
	case spirv.OpCooperativeVectorOuterProductAccumulateNV:
		interpretation, _ := c.Specialized(in.Arg(5))
		c.accumulates(in, vuidOuterProduct, spirv.ComponentType(interpretation) == spirv.ComponentTypeFloat16NV)
		s.vector = cmp.Or(s.vector, in)
	case spirv.OpCooperativeVectorLoadNV, spirv.OpCooperativeVectorStoreNV, spirv.OpCooperativeVectorMatrixMulNV,
		spirv.OpCooperativeVectorMatrixMulAddNV:
		s.vector = cmp.Or(s.vector, in)
	}
	switch {
	case result.Op == spirv.OpTypeCooperativeMatrixKHR:
		s.matrix = cmp.Or(s.matrix, in)
	case result.Op == spirv.OpTypeCooperativeMatrixNV:
		s.matrixNV = cmp.Or(s.matrixNV, in)
	case result.Op == spirv.OpTypeVectorIdEXT && !c.Has(spirv.CapabilityLongVectorEXT):
		s.vector = cmp.Or(s.vector, in)
	}
}

func (c *checker) accumulates(in *typed.Inst, vuid string, inHalves bool) {
	what, property := "accumulating 32-bit floats", vulkan.CooperativeVectorTrainingFloat32Accumulation
	if inHalves {
		what, property = "accumulating 16-bit floats", vulkan.CooperativeVectorTrainingFloat16Accumulation
	}
	c.Need(vectorRule, vuid, in, what, vulkan.On(property))
}

func (c *checker) cooperative(ep *typed.EntryPoint) {
	const what = "a cooperative matrix in this stage"
	s := &c.summaries[ep.Func.Index]
	if s.vector != nil {
		c.needStages(vectorRule, vuidVectorStage, s.vector, "a cooperative vector in this stage",
			vulkan.CooperativeVectorSupportedStages, ep.Stage)
	}
	if s.matrixNV != nil {
		c.needStages(matrixRule, vuidMatrixStageNV, s.matrixNV, what, vulkan.CooperativeMatrixSupportedStagesNV,
			ep.Stage)
	}
	if s.matrix == nil {
		return
	}
	c.needStages(matrixRule, vuidMatrixStage, s.matrix, what, vulkan.CooperativeMatrixSupportedStages, ep.Stage)
	size, at := c.WorkgroupSize(ep)
	if at == nil || ep.Stage&(typed.Compute|typed.Task|typed.Mesh) == 0 {
		return
	}
	if c.matrixScopes.subgroup {
		c.wholeSubgroups(vuidWholeSubgroups, at, size[0])
	}
	if c.matrixScopes.workgroup {
		c.wholeSubgroups(vuidMatrixGroup, at, size[0])
		c.matrixWorkgroup(ep, at, typed.Times(typed.Times(size[0], size[1]), size[2]))
	}
}

// wholeSubgroups states that some size of subgroup divides a workgroup's x size. All such sizes are powers of two.
func (c *checker) wholeSubgroups(vuid string, at *typed.Inst, x uint64) {
	divisor := x & -x
	property := vulkan.MinSubgroupSize
	if c.Device != nil && !c.Device.Gives(property) {
		property = vulkan.SubgroupSize // absent, it is 0
	}
	if divisor > 0 && divisor < vulkan.LargestSubgroup {
		c.Need(matrixRule, vuid, at, "a cooperative matrix in a workgroup of this x size",
			vulkan.Condition{Test: vulkan.AtMost, Member: property, Value: int64(divisor)})
	}
}

func (c *checker) matrixWorkgroup(ep *typed.EntryPoint, at *typed.Inst, invocations uint64) {
	const what = "the number of invocations that share a cooperative matrix"
	if bits.OnesCount64(invocations) > 1 {
		c.Need(matrixRule, vuidMatrixGroup, at, what+" to be other than a power of two")
	}
	c.needGiven(matrixRule, vuidMatrixGroup, at, what, vulkan.CooperativeMatrixWorkgroupScopeMaxWorkgroupSize,
		invocations)
	shared, largest := c.memoryUsed(ep, spirv.StorageClassWorkgroup)
	reserved := c.given(vulkan.CooperativeMatrixWorkgroupScopeReservedSharedMemory, 0)
	if ep.Stage == typed.Compute && shared > 0 && reserved > 0 {
		c.needLimit(matrixRule, vuidReserved, largest, "Workgroup memory plus what cooperative matrices reserve",
			vulkan.MaxComputeSharedMemorySize, typed.Plus(shared, reserved))
	}
}
