// With SPV_EXT_descriptor_heap, descriptors need no bindings. They are read from two built-in heaps.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var wrongHeap = diag.Declare(diag.Rule{
	ID: "descriptor-heap-source", Class: diag.Client,
	VUIDs: []string{vuidSamplerHeap, vuidImageHeap, vuidStructureHeap},
	Doc: "In Vulkan, a descriptor without a set and a binding comes from the heap of its kind: a sampler from " +
		"SamplerHeapEXT, anything else from ResourceHeapEXT.",
})

const (
	vuidSamplerHeap   = standalone + "Result-11336"
	vuidImageHeap     = standalone + "Result-11337"
	vuidStructureHeap = standalone + "Result-11339"
)

func (c *checker) descriptorLoad(in *typed.Inst, data *typed.Type) {
	heap, vuid := spirv.BuiltInResourceHeapEXT, vuidImageHeap
	switch data.Op {
	case spirv.OpTypeImage:
	case spirv.OpTypeSampler:
		heap, vuid = spirv.BuiltInSamplerHeapEXT, vuidSamplerHeap
	case spirv.OpTypeAccelerationStructureKHR:
		vuid = vuidStructureHeap
	default:
		return
	}
	root := c.Value(in.Arg(0)).Root
	if !c.Vulkan() || root == 0 {
		return
	}
	bound := c.Decorated(root, spirv.DecorationDescriptorSet) || c.Decorated(root, spirv.DecorationBinding)
	if !bound && !c.isBuiltIn(root, heap) {
		c.Report(wrongHeap, in, "%v loads %v from %v, which has no binding and is not the %v built-in",
			in, data, root, heap).
			VUID(vuid)
	}
}

func (c *checker) bufferPointer(in *typed.Inst) {
	result, root := c.Type(in.Type), c.Value(in.Arg(0)).Root
	switch {
	case !result.IsPointer() || !isBuffer(result.Storage):
		c.BadResult(in, "a pointer into Uniform or StorageBuffer")
	case c.TypeOf(in.Arg(0)).Op != spirv.OpTypeUntypedPointerKHR:
		c.BadOperand(in, 0, "an untyped pointer")
	case !c.isBuiltIn(root, spirv.BuiltInResourceHeapEXT):
		c.BadOperand(in, 0, "a pointer into the ResourceHeapEXT built-in")
	}
}
