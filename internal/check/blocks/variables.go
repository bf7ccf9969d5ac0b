// A buffer's variable must hold a block, so that the host knows where the buffer starts and ends. Workgroup memory
// may hold blocks too, which then all start at the same address.

package blocks

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidBlock        = "VUID-StandaloneSpirv-PushConstant-06675"
	vuidUniformBlock = "VUID-StandaloneSpirv-Uniform-06676"
	vuidBufferStruct = "VUID-StandaloneSpirv-Uniform-06807"
	vuidLayout       = "VUID-StandaloneSpirv-None-10684"
	vuidPushStruct   = "VUID-StandaloneSpirv-PushConstant-06808"
)

var (
	storageBufferBlock = diag.Declare(diag.Rule{
		ID: "storage-buffer-needs-block", Class: diag.Warning,
		VUIDs: []string{vuidBlock, vuidBufferStruct, vuidRuntimeArray},
		Doc:   "A StorageBuffer variable holds a Block struct, or arrays of one.",
	})
	pointersNeedBlock = diag.Declare(diag.Rule{
		ID: "variable-pointers-need-block", Class: diag.Error,
		Doc: "A module that declares VariablePointers or VariablePointersStorageBuffer keeps every storage buffer " +
			"in a Block, because such pointers need the block's boundary. This follows storage-buffer-needs-block.",
	})
	uniformBlock = diag.Declare(diag.Rule{
		ID: "uniform-needs-block", Class: diag.Client,
		VUIDs: []string{vuidUniformBlock, vuidBufferStruct, vuidRuntimeArray},
		Doc:   "In Vulkan, a Uniform variable holds a Block or BufferBlock struct, or an array of one.",
	})
	pushConstantBlock = diag.Declare(diag.Rule{
		ID: "push-constant-needs-block", Class: diag.Client, VUIDs: []string{vuidBlock, vuidPushStruct},
		Doc: "In Vulkan, a PushConstant variable holds a Block struct, and not an array.",
	})
	bufferArrayDepth = diag.Declare(diag.Rule{
		ID: "buffer-array-depth", Class: diag.Client, VUID: vuidBufferStruct,
		Doc: "In Vulkan, an array of uniform or storage buffers has only one dimension.",
	})
	workgroupBlock = diag.Declare(diag.Rule{
		ID: "workgroup-block", Class: diag.Warning, VUIDs: []string{vuidLayout},
		Doc: "A Workgroup variable holds a Block only under WorkgroupMemoryExplicitLayoutKHR, and an untyped one " +
			"in a shader always does. Without untyped pointers, either all or none of an entry point's Workgroup " +
			"variables are blocks, and several blocks are all Aliased.",
	})
)

func (c *checker) variable(v *typed.Inst) {
	t := c.DataType(v.ID)
	if t.IsNone() {
		return
	}
	inner := t.StripArrays()
	class := c.TypeOf(v.ID).Storage
	switch {
	case class == spirv.StorageClassStorageBuffer && !inner.Block:
		found := c.Report(storageBufferBlock, v,
			"the StorageBuffer variable %v holds %v; want a struct decorated Block", v.ID, t).
			VUID(c.blame(t, vuidBlock))
		if inner.BufferBlock {
			found.Note(inner.Def, "BufferBlock is only for the Uniform storage class")
		}
		if c.Has(spirv.CapabilityVariablePointersStorageBuffer) {
			c.Report(pointersNeedBlock, v, "the module declares variable pointers, which need a block around %v", v.ID)
		}
	case !c.Vulkan():
	case class == spirv.StorageClassWorkgroup && c.lacksBlock(v):
		c.untypedWorkgroup(v).VUID(vuidLayout)
	case class == spirv.StorageClassUniform && !inner.IsBlock():
		c.Report(uniformBlock, v, "the Uniform variable %v holds %v; want a struct decorated Block or BufferBlock",
			v.ID, t).
			VUID(c.blame(t, vuidUniformBlock))
	case class == spirv.StorageClassPushConstant && !t.Block:
		vuid := vuidBlock
		if !t.IsStruct() {
			vuid = vuidPushStruct
		}
		c.Report(pushConstantBlock, v, "the PushConstant variable %v holds %v; want a struct decorated Block", v.ID, t).
			VUID(vuid)
	case isBuffer(class) && t.IsArray() && t.Elem.IsArray():
		c.Report(bufferArrayDepth, v, "the %v variable %v holds %v; want a block, or an array of blocks",
			class, v.ID, t)
	}
}

func isBuffer(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer
}

// blame picks the most exact VUID for a buffer that holds t and is no block, and records that this is reported.
func (c *checker) blame(t *typed.Type, undecorated string) string {
	if t.IsArray() {
		t = t.Elem
	}
	switch {
	case !t.IsStruct():
		return vuidBufferStruct
	case !endsInRuntimeArray(t):
		return undecorated
	}
	if c.blamed == nil {
		c.blamed = make([]bool, c.NumTypes())
	}
	c.blamed[t.Index] = true
	return vuidRuntimeArray
}

// lacksBlock reports whether a variable is an untyped one of a shader that holds no Block.
func (c *checker) lacksBlock(v *typed.Inst) bool {
	return v.Op == spirv.OpUntypedVariableKHR && !c.DataType(v.ID).Block && c.Has(spirv.CapabilityShader)
}

func (c *checker) untypedWorkgroup(v *typed.Inst) rule.Finding {
	return c.Report(workgroupBlock, v, "the untyped Workgroup variable %v holds %v; want a struct decorated Block",
		v.ID, c.DataType(v.ID))
}

// workgroupBlocks checks that an entry point's Workgroup variables agree on being blocks.
func (c *checker) workgroupBlocks(ep *typed.EntryPoint) {
	var plain, block, unaliased typed.ID
	several := false
	for _, id := range ep.Interface {
		switch {
		case c.TypeOf(id).Storage != spirv.StorageClassWorkgroup || !c.Def(id).Op.IsVariable() || !c.Sound(id):
		case c.lacksBlock(c.Def(id)):
			if !c.Vulkan() { // where it is a fault of the variable, listed or not
				c.untypedWorkgroup(c.Def(id))
			}
		case !c.DataType(id).Block:
			plain = id
		default:
			several = several || block != 0 && block != id
			block = id
			if !c.Decorated(id, spirv.DecorationAliased) {
				unaliased = id
			}
		}
	}
	switch {
	case block == 0:
	case !c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR):
		if !c.Vulkan() { // where it is a layout that is forbidden
			c.Report(workgroupBlock, c.Def(block),
				"the Workgroup variable %v holds a Block, which needs the capability WorkgroupMemoryExplicitLayoutKHR",
				block)
		}
	case c.Has(spirv.CapabilityUntypedPointersKHR):
	case plain != 0:
		c.Report(workgroupBlock, c.Def(plain),
			"the Workgroup variable %v is no Block, but %v of the entry point %q is; want all or none",
			plain, block, ep.Name)
	case several && unaliased != 0:
		c.Report(workgroupBlock, c.Def(unaliased),
			"%v is one of several Workgroup blocks of the entry point %q; want it decorated Aliased",
			unaliased, ep.Name)
	}
}
