// A kernel's built-ins are inputs. Those that count work-items are as wide as an address.

package opencl

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var builtInClass = diag.Declare(diag.Rule{
	ID: "kernel-builtin-storage-class", Class: diag.Note,
	Doc: "In OpenCL, a built-in is an Input variable. llvm-spirv also writes CrossWorkgroup and UniformConstant ones.",
})

var builtInType = diag.Declare(diag.Rule{
	ID: "kernel-builtin-type", Class: diag.ClientWarning,
	Doc: "In OpenCL, a built-in has the type that the environment gives it, in memory that can be an input. " +
		"The sizes and ids of work-items and workgroups have as many bits as an address.",
})

// shapeOf returns a built-in's type, given the width of an address; zero if OpenCL does not know the built-in.
func shapeOf(builtIn spirv.BuiltIn, address rule.Shape) rule.Shape {
	switch builtIn {
	case spirv.BuiltInGlobalSize, spirv.BuiltInGlobalInvocationId, spirv.BuiltInWorkgroupSize,
		spirv.BuiltInEnqueuedWorkgroupSize, spirv.BuiltInLocalInvocationId, spirv.BuiltInNumWorkgroups,
		spirv.BuiltInWorkgroupId, spirv.BuiltInGlobalOffset:
		return rule.Int | address | rule.Vec3
	case spirv.BuiltInGlobalLinearId, spirv.BuiltInLocalInvocationIndex:
		return rule.Int | address
	case spirv.BuiltInWorkDim, spirv.BuiltInSubgroupSize, spirv.BuiltInSubgroupMaxSize, spirv.BuiltInNumSubgroups,
		spirv.BuiltInNumEnqueuedSubgroups, spirv.BuiltInSubgroupId, spirv.BuiltInSubgroupLocalInvocationId:
		return rule.Int | rule.W32
	case spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask,
		spirv.BuiltInSubgroupLeMask, spirv.BuiltInSubgroupLtMask:
		return rule.Int | rule.W32 | rule.Vec4
	}
	return 0
}

func (c *checker) builtIn(v *typed.Inst, builtIn spirv.BuiltIn) {
	address := rule.W32 | rule.W64 // any other model is a fault of its own
	switch c.Addressing {
	case spirv.AddressingModelPhysical32:
		address = rule.W32
	case spirv.AddressingModelPhysical64:
		address = rule.W64
	}
	class, t, want := c.TypeOf(v.ID).Storage, c.DataType(v.ID), shapeOf(builtIn, address)
	const wrongClass = "%v, on %v, has the storage class %v; want Input"
	switch class {
	case spirv.StorageClassInput:
	case spirv.StorageClassCrossWorkgroup, spirv.StorageClassUniformConstant:
		c.Report(builtInClass, v, wrongClass, builtIn, v.ID, class)
	default:
		c.Report(builtInType, v, wrongClass, builtIn, v.ID, class)
	}
	if want != 0 && !t.IsNone() && !want.Fits(t) {
		c.Report(builtInType, v, "%v, on %v, is %v; under %v, want %v", builtIn, v.ID, t, c.Addressing, want)
	}
}
