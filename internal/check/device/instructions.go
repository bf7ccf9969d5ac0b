// One walk over all functions sends each instruction to the rules about it. What matters to an entry point as a
// whole is summed up for each function, and then merged into its callers.

package device

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidSubgroupClock = runtimeSpirv + "shaderSubgroupClock-06267"
	vuidDeviceClock   = runtimeSpirv + "shaderDeviceClock-06268"
	vuidDeviceScope   = runtimeSpirv + "vulkanMemoryModel-06265"
	vuidQueueScope    = runtimeSpirv + "vulkanMemoryModel-06266"
	vuidFma16         = runtimeSpirv + "shaderFmaFloat16-10977"
	vuidFma32         = runtimeSpirv + "shaderFmaFloat32-10978"
	vuidFma64         = runtimeSpirv + "shaderFmaFloat64-10979"
	vuidRecordIndex   = runtimeSpirv + "maxShaderBindingTableRecordIndex-11888"
)

var (
	clockRule = diag.Declare(diag.Rule{
		ID: "device-clock", Class: diag.Device, VUIDs: []string{vuidSubgroupClock, vuidDeviceClock},
		Doc: "The device has the clock of the scope that OpReadClockKHR reads.",
	})
	memoryScopeRule = diag.Declare(diag.Rule{
		ID: "device-memory-scope", Class: diag.Device, VUIDs: []string{vuidDeviceScope, vuidQueueScope},
		Doc: "QueueFamily memory scope needs vulkanMemoryModel. " +
			"With that feature on, Device scope needs vulkanMemoryModelDeviceScope.",
	})
	forwardReferenceRule = diag.Declare(diag.Rule{
		ID: "device-forward-reference", Class: diag.Device,
		VUID: runtimeSpirv + "shaderRelaxedExtendedInstruction-10773",
		Doc:  "OpExtInstWithForwardRefsKHR needs shaderRelaxedExtendedInstruction.",
	})
	fmaRule = diag.Declare(diag.Rule{
		ID: "device-fma", Class: diag.Device, VUIDs: []string{vuidFma16, vuidFma32, vuidFma64},
		Doc: "OpFmaKHR needs the feature for its width.",
	})
	bitWidthRule = diag.Declare(diag.Rule{
		ID: "device-bit-operation-width", Class: diag.Device, VUID: runtimeSpirv + "None-10824",
		Doc: "Counting, reversing, inserting or extracting bits of other than 32-bit integers needs maintenance9.",
	})
	rayRule = diag.Declare(diag.Rule{
		ID: "device-ray-tracing", Class: diag.Device, VUIDs: []string{vuidRecordIndex},
		Doc: "Hit attributes, and a constant index into the shader binding table, are within the device's limits.",
	})
	waitQueueRule = diag.Declare(diag.Rule{
		ID: "device-wait-queues", Class: diag.Device,
		Doc: "A MultipleWaitQueuesQCOM loop control asks for no more than maxShaderWaitQueues.",
	})
)

// summary is what a function does, with all that it calls, that an entry point's modes may forbid.
type summary struct {
	repack      *typed.Inst // may regroup invocations
	emit        *typed.Inst // emits a vertex
	otherStream *typed.Inst // emits to another stream than that
	setsOutputs *typed.Inst // may give a mesh some primitives

	matrix, matrixNV, vector *typed.Inst // work with cooperative types
}

// mergeSummaries gives each function what its callees do.
func (c *checker) mergeSummaries() {
	for _, f := range c.CalleesFirst() {
		s := &c.summaries[f.Index]
		for _, callee := range f.Callees {
			from := c.summaries[callee.Index]
			s.repack = cmp.Or(s.repack, from.repack)
			s.setsOutputs = cmp.Or(s.setsOutputs, from.setsOutputs)
			s.matrix = cmp.Or(s.matrix, from.matrix)
			s.matrixNV = cmp.Or(s.matrixNV, from.matrixNV)
			s.vector = cmp.Or(s.vector, from.vector)
			c.noteEmit(s, from.emit)
			c.noteEmit(s, from.otherStream)
		}
	}
}

func (c *checker) instruction(f *typed.Function, in *typed.Inst) {
	class := in.Op.Def().Class
	switch {
	case class == spirv.ClassAtomic:
		c.atomic(in)
	case class == spirv.ClassImage:
		c.imageOffsets(in)
	case class == spirv.ClassTensor:
		c.tensorAccess(f, in)
	case class == spirv.ClassNonUniform, in.Op == spirv.OpGroupNonUniformRotateKHR:
		c.groupOperation(f, in)
	}
	c.memoryScopes(in)
	c.cooperativeInstruction(&c.summaries[f.Index], in)
	c.wideIndexing(in)

	switch in.Op {
	case spirv.OpImageWrite:
		if texel := c.ShortTexel(in); texel != "" {
			c.Need(texelRule, "", in, texel)
		}
	case spirv.OpEmitMeshTasksEXT:
		c.launch(in)
	case spirv.OpSetMeshOutputsEXT:
		if primitives, known := c.Specialized(in.Arg(1)); !known || primitives > 0 {
			c.summaries[f.Index].setsOutputs = in
		}
	case spirv.OpHitObjectSetShaderBindingTableRecordIndexEXT:
		index, _ := c.Specialized(in.Arg(1))
		c.needLimit(rayRule, vuidRecordIndex, in, "the record's index", vulkan.MaxShaderBindingTableRecordIndex, index)
	case spirv.OpLoad:
		c.access(in, in.Arg(0), c.Type(in.Type))
	case spirv.OpStore:
		c.access(in, in.Arg(0), c.TypeOf(in.Arg(1)))
	case spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		c.copyMemory(in)
	case spirv.OpReadClockKHR:
		c.clock(in)
	case spirv.OpFmaKHR:
		c.fma(in)
	case spirv.OpLoopMerge:
		bit := uint32(spirv.LoopControlMultipleWaitQueuesQCOM)
		if in.Word(2)&bit != 0 {
			c.needLimit(waitQueueRule, "", in, "the loop's number of wait queues",
				vulkan.MaxShaderWaitQueues, uint64(in.Word(c.maskOperand(in, 2, bit))))
		}
	case spirv.OpBitCount, spirv.OpBitReverse, spirv.OpBitFieldInsert, spirv.OpBitFieldSExtract,
		spirv.OpBitFieldUExtract:
		if c.TypeOf(in.Arg(0)).Scalar().Width != 32 {
			c.Need(bitWidthRule, "", in, "a bit operation on other than 32 bits", vulkan.On(vulkan.Maintenance9))
		}
	case spirv.OpImageTexelPointer:
		c.tileAtomic(in, in.Arg(0))
	case spirv.OpUntypedImageTexelPointerEXT:
		c.tileAtomic(in, in.Arg(1))
	case spirv.OpImageSampleWeightedQCOM, spirv.OpImageBoxFilterQCOM, spirv.OpImageBlockMatchSSDQCOM,
		spirv.OpImageBlockMatchSADQCOM, spirv.OpImageBlockMatchWindowSSDQCOM, spirv.OpImageBlockMatchWindowSADQCOM,
		spirv.OpImageBlockMatchGatherSSDQCOM, spirv.OpImageBlockMatchGatherSADQCOM:
		c.tileImageProcessing(in)
		c.processedRegion(in)
	case spirv.OpEmitVertex, spirv.OpEmitStreamVertex, spirv.OpEndStreamPrimitive:
		c.streamInstruction(f, in)
	case spirv.OpTraceRayKHR, spirv.OpTraceRayMotionNV, spirv.OpReportIntersectionKHR, spirv.OpExecuteCallableKHR,
		spirv.OpReorderThreadWithHintNV, spirv.OpReorderThreadWithHitObjectNV, spirv.OpReorderThreadWithHintEXT,
		spirv.OpReorderThreadWithHitObjectEXT, spirv.OpHitObjectReorderExecuteShaderEXT,
		spirv.OpHitObjectTraceReorderExecuteEXT, spirv.OpHitObjectTraceMotionReorderExecuteEXT:
		c.summaries[f.Index].repack = in
	}
}

// forwardReferences looks at the whole module, since debug information stands outside functions too.
func (c *checker) forwardReferences() {
	i := slices.IndexFunc(c.Insts, func(in typed.Inst) bool { return in.Op == spirv.OpExtInstWithForwardRefsKHR })
	if i >= 0 {
		c.Need(forwardReferenceRule, "", &c.Insts[i], "OpExtInstWithForwardRefsKHR",
			vulkan.On(vulkan.ShaderRelaxedExtendedInstruction))
	}
}

// isScope reports whether id is that scope, after specialisation.
func (c *checker) isScope(id typed.ID, scope spirv.Scope) bool {
	value, ok := c.Specialized(id)
	return ok && value == uint64(scope)
}

func (c *checker) clock(in *typed.Inst) {
	switch {
	case c.isScope(in.Arg(0), spirv.ScopeSubgroup):
		c.Need(clockRule, vuidSubgroupClock, in, "reading the subgroup clock", vulkan.On(vulkan.ShaderSubgroupClock))
	case c.isScope(in.Arg(0), spirv.ScopeDevice):
		c.Need(clockRule, vuidDeviceClock, in, "reading the device clock", vulkan.On(vulkan.ShaderDeviceClock))
	}
}

// memoryScopes judges Memory operands, and the scopes that follow a memory or image mask.
func (c *checker) memoryScopes(in *typed.Inst) {
	operands := in.Op.Def().Operands
	for w, kind := range c.Kinds(in) {
		if kind != spirv.KindIdScope {
			continue
		}
		isExecutionScope := w < len(operands) && operands[w].Kind == kind && operands[w].Name != "Memory"
		switch {
		case isExecutionScope:
		case c.isScope(in.Arg(w), spirv.ScopeDevice):
			c.Need(memoryScopeRule, vuidDeviceScope, in, "Device memory scope",
				vulkan.On(vulkan.VulkanMemoryModelDeviceScope), vulkan.Off(vulkan.VulkanMemoryModel))
		case c.isScope(in.Arg(w), spirv.ScopeQueueFamily):
			c.Need(memoryScopeRule, vuidQueueScope, in, "QueueFamily memory scope", vulkan.On(vulkan.VulkanMemoryModel))
		}
	}
}

func (c *checker) fma(in *typed.Inst) {
	holds := c.Type(in.Type).Holds
	switch {
	case holds&typed.HoldsFloat16 != 0:
		c.Need(fmaRule, vuidFma16, in, "a 16-bit OpFmaKHR", vulkan.On(vulkan.ShaderFmaFloat16))
	case holds&typed.HoldsFloat32 != 0:
		c.Need(fmaRule, vuidFma32, in, "a 32-bit OpFmaKHR", vulkan.On(vulkan.ShaderFmaFloat32))
	case holds&typed.HoldsFloat64 != 0:
		c.Need(fmaRule, vuidFma64, in, "a 64-bit OpFmaKHR", vulkan.On(vulkan.ShaderFmaFloat64))
	}
}
