// Pointer types, their forward declarations, and the storage classes that Vulkan has.

package types

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidStorageClass   = standalone + "None-04643"
	vuidUntypedPointer = standalone + "OpTypeUntypedPointerKHR-11417"
	vuidForwardPointer = standalone + "OpTypeForwardPointer-04711"
)

var (
	forwardPointer = diag.Declare(diag.Rule{
		ID: "forward-pointer", Class: diag.Error,
		Doc: "OpTypeForwardPointer announces a later OpTypePointer to a struct, with the same storage class.",
	})
	pointerEnvironment = diag.Declare(diag.Rule{
		ID: "pointer-environment", Class: diag.Client,
		VUIDs: []string{vuidStorageClass, vuidUntypedPointer, vuidForwardPointer},
		Doc: "In Vulkan, a pointer type has one of Vulkan's storage classes; an untyped pointer has one with an " +
			"explicit layout; and only a PhysicalStorageBuffer pointer is declared forward.",
	})
	physicalModel = diag.Declare(diag.Rule{
		ID: "physical-pointer-model", Class: diag.Warning,
		Doc: "A module has PhysicalStorageBuffer pointers only under the addressing model PhysicalStorageBuffer64. " +
			"Under any other, they are 64-bit addresses all the same.",
	})
	bufferClass = diag.Declare(diag.Rule{
		ID: "buffer-type-class", Class: diag.Error,
		Doc: "OpTypeBufferEXT has the storage class Uniform or StorageBuffer.",
	})
)

func isAny(*typed.Type) bool { return true }

func (c *checker) pointer(in *typed.Inst) {
	if in.Op == spirv.OpTypePointer {
		test := isResult
		want := "a type other than a function's, or the capability FunctionPointersINTEL"
		if c.Has(spirv.CapabilityFunctionPointersINTEL) || c.Type(in.Arg(1)).IsNone() {
			test, want = isAny, "a type"
		}
		if !c.part(in, 1, "pointee", test, want) {
			return
		}
	}
	class := spirv.StorageClass(in.Word(0))
	if class == spirv.StorageClassPhysicalStorageBuffer {
		c.physicalPointer(in)
	}
	switch {
	case !c.Vulkan():
	case in.Op == spirv.OpTypeUntypedPointerKHR:
		c.untypedPointer(in, class)
	case !inVulkan(class):
		c.Report(pointerEnvironment, in, "Vulkan has no %v storage class", class).VUID(vuidStorageClass)
	}
}

// physicalPointer reports only the first such type, as one change of the model would mend them all.
func (c *checker) physicalPointer(in *typed.Inst) {
	if c.Addressing != spirv.AddressingModelPhysicalStorageBuffer64 && !c.wrongModel {
		c.wrongModel = true
		c.Report(physicalModel, in,
			"%v is a PhysicalStorageBuffer pointer, but the addressing model is %v; want PhysicalStorageBuffer64",
			in.ID, c.Addressing)
	}
}

func inVulkan(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassCrossWorkgroup, spirv.StorageClassGeneric, spirv.StorageClassAtomicCounter,
		spirv.StorageClassCodeSectionINTEL, spirv.StorageClassDeviceOnlyALTERA, spirv.StorageClassHostOnlyALTERA:
		return false
	}
	return true
}

func (c *checker) untypedPointer(in *typed.Inst, class spirv.StorageClass) {
	need := spirv.CapabilityDescriptorHeapEXT
	switch class {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassUniform,
		spirv.StorageClassPushConstant:
		return
	case spirv.StorageClassWorkgroup:
		need = spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR
	case spirv.StorageClassImage, spirv.StorageClassUniformConstant:
	default:
		c.Report(pointerEnvironment, in, "an untyped pointer has the storage class %v, which has no explicit layout",
			class).
			VUID(vuidUntypedPointer)
		return
	}
	if !c.Has(need) {
		c.Report(pointerEnvironment, in, "an untyped %v pointer needs the capability %v", class, need)
	}
}

// forwardPointer runs last, when the pointer is declared in full.
func (c *checker) forwardPointer(in *typed.Inst) {
	t, class := c.Type(in.Arg(0)), spirv.StorageClass(in.Word(1))
	def := c.Def(in.Arg(0))
	switch {
	case t.Op != spirv.OpTypePointer:
		c.Report(forwardPointer, in, "%v announces %v, which comes from %v; want OpTypePointer", in, def.ID, def)
	case def.Index < in.Index:
		c.Report(forwardPointer, in, "%v announces %v, which is already declared", in, t.ID).
			Note(def, "it is declared here")
	case t.Storage != class:
		c.Report(forwardPointer, in, "%v announces a %v pointer, but %v is %v", in, class, t.ID, t).
			Note(def, "it is declared here")
	case !t.Elem.IsStruct():
		c.Report(forwardPointer, in, "%v announces %v; want a pointer to a struct", in, t)
	case c.Vulkan() && class != spirv.StorageClassPhysicalStorageBuffer:
		c.Report(pointerEnvironment, in, "%v announces a %v pointer; want PhysicalStorageBuffer", in, class).
			VUID(vuidForwardPointer)
	}
}

func (c *checker) buffer(in *typed.Inst) {
	class := spirv.StorageClass(in.Word(0))
	if class != spirv.StorageClassUniform && class != spirv.StorageClassStorageBuffer {
		c.Report(bufferClass, in, "%v has the storage class %v; want Uniform or StorageBuffer", in, class)
	}
}
