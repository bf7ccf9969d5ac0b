// A runtime array takes its length from the end of a buffer, or from a descriptor set. Vulkan allows one only where
// that can work.

package blocks

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const vuidRuntimeArray = "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"

var runtimeArrayPlace = diag.Declare(diag.Rule{
	ID: "runtime-array-place", Class: diag.Client, VUID: vuidRuntimeArray,
	Doc: "In Vulkan, a runtime array is the last member of a buffer's block or, under RuntimeDescriptorArray, the " +
		"outermost dimension of an array of descriptors.",
})

func endsInRuntimeArray(t *typed.Type) bool {
	return t.IsStruct() && len(t.Members) > 0 && t.Members[len(t.Members)-1].Type.Op == spirv.OpTypeRuntimeArray
}

func (c *checker) runtimeArrayMembers(t *typed.Type) {
	if !c.Vulkan() {
		return
	}
	for i := range len(t.Members) - 1 {
		if t.Members[i].Type.Op == spirv.OpTypeRuntimeArray {
			c.Report(runtimeArrayPlace, t.Def, "%s is a runtime array; only the last member may be one",
				c.MemberLabel(t.ID, i))
			return
		}
	}
	if endsInRuntimeArray(t) && !t.IsBlock() && (c.blamed == nil || !c.blamed[t.Index]) {
		c.Report(runtimeArrayPlace, t.Def, "%v ends in a runtime array; want it decorated Block or BufferBlock", t.ID)
	}
}

func (c *checker) runtimeArrayElement(t *typed.Type) {
	if c.Vulkan() && t.Elem.Op == spirv.OpTypeRuntimeArray {
		c.Report(runtimeArrayPlace, t.Def,
			"the element of %v is a runtime array; only the outermost dimension may be one", t.ID)
	}
}

func (c *checker) runtimeArrayVariable(v *typed.Inst) {
	t, class := c.DataType(v.ID), c.TypeOf(v.ID).Storage
	switch {
	case t.Op != spirv.OpTypeRuntimeArray:
		if t.IsBlock() && endsInRuntimeArray(t) && !isBuffer(class) {
			c.Report(runtimeArrayPlace, v,
				"the %v variable %v ends in a runtime array; only a Uniform or StorageBuffer block may", class, v.ID)
		}
	case !isBuffer(class) && class != spirv.StorageClassUniformConstant:
		c.Report(runtimeArrayPlace, v,
			"the %v variable %v is a runtime array; only a Uniform, UniformConstant or StorageBuffer variable may be",
			class, v.ID)
	case !c.Has(spirv.CapabilityRuntimeDescriptorArray):
		c.Report(runtimeArrayPlace, v,
			"%v is a runtime array of descriptors, which needs the capability RuntimeDescriptorArray", v.ID)
	}
}
