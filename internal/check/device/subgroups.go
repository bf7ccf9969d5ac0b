// A device has subgroup operations only in some stages, and only with a feature for narrow and wide types.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidQuadStage     = runtimeSpirv + "None-06342"
	vuidSubgroupStage = runtimeSpirv + "None-06343"
	vuidQuadIndex     = runtimeSpirv + "subgroupBroadcastDynamicId-06276"
	vuidBroadcastID   = runtimeSpirv + "subgroupBroadcastDynamicId-06277"
)

var (
	subgroupStageRule = diag.Declare(diag.Rule{
		ID: "device-subgroup-stage", Class: diag.Device, VUIDs: []string{vuidQuadStage, vuidSubgroupStage},
		Doc: "Subgroup and quad operations are reached only from stages in which the device has them.",
	})
	subgroupTypeRule = diag.Declare(diag.Rule{
		ID: "device-subgroup-type", Class: diag.Device, VUID: runtimeSpirv + "None-06275",
		Doc: "A group operation on 8-, 16- or 64-bit integers or on 16-bit floats needs shaderSubgroupExtendedTypes.",
	})
	broadcastRule = diag.Declare(diag.Rule{
		ID: "device-dynamic-broadcast", Class: diag.Device, VUIDs: []string{vuidQuadIndex, vuidBroadcastID},
		Doc: "A broadcast from an invocation that no constant names needs subgroupBroadcastDynamicId.",
	})
	rotateRule = diag.Declare(diag.Rule{
		ID: "device-clustered-rotate", Class: diag.Device, VUID: runtimeSpirv + "shaderSubgroupRotateClustered-09566",
		Doc: "OpGroupNonUniformRotateKHR with a ClusterSize needs shaderSubgroupRotateClustered.",
	})
)

func (c *checker) groupOperation(f *typed.Function, in *typed.Inst) {
	if c.Kinds(in)[0] != spirv.KindIdScope || c.isScope(in.Arg(0), spirv.ScopeSubgroup) {
		c.needStages(subgroupStageRule, vuidSubgroupStage, in, "a subgroup operation in this stage",
			vulkan.SubgroupSupportedStages, f.Stages)
	}
	c.dynamicBroadcast(in)
	value := c.Type(in.Type)
	switch in.Op {
	case spirv.OpGroupNonUniformAllEqual:
		value = c.TypeOf(in.Arg(1))
	case spirv.OpGroupNonUniformPartitionEXT:
		value = c.TypeOf(in.Arg(0))
	case spirv.OpGroupNonUniformQuadBroadcast, spirv.OpGroupNonUniformQuadSwap:
		if f.Stages&^(typed.Fragment|typed.Compute) != 0 {
			c.Need(subgroupStageRule, vuidQuadStage, in, "a quad operation outside fragment and compute shaders",
				vulkan.On(vulkan.SubgroupQuadOperationsInAllStages))
		}
	case spirv.OpGroupNonUniformRotateKHR:
		if len(in.Words) > 3 {
			c.Need(rotateRule, "", in, "a rotation with a ClusterSize", vulkan.On(vulkan.ShaderSubgroupRotateClustered))
		}
	}
	if value.Holds&(typed.HoldsInt8|typed.HoldsInt16|typed.HoldsInt64|typed.HoldsFloat16) != 0 {
		c.Need(subgroupTypeRule, "", in, "a group operation on "+c.Describe(value),
			vulkan.On(vulkan.ShaderSubgroupExtendedTypes))
	}
}

func (c *checker) dynamicBroadcast(in *typed.Inst) {
	vuid := vuidBroadcastID
	if in.Op == spirv.OpGroupNonUniformQuadBroadcast {
		vuid = vuidQuadIndex
	} else if in.Op != spirv.OpGroupNonUniformBroadcast {
		return
	}
	if c.Value(in.Arg(2)).Kind != typed.ConstantValue {
		c.Need(broadcastRule, vuid, in, "a broadcast from an invocation that is no constant",
			vulkan.On(vulkan.SubgroupBroadcastDynamicId))
	}
}
