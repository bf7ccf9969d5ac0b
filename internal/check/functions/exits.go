// The instructions that leave a function: the returns, and OpAbortKHR.

package functions

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	returnType = diag.Declare(diag.Rule{
		ID: "return-type", Class: diag.Error,
		Doc: "A void function returns with OpReturn. " +
			"Any other returns with OpReturnValue, and a value of its result type.",
	})
	pointerReturn = diag.Declare(diag.Rule{
		ID: "return-pointer", Class: diag.Warning,
		Doc: "Even a function that nothing calls returns a logical pointer only as a variable pointer, into " +
			"StorageBuffer or Workgroup. --relax-logical-pointer lifts this.",
	})
	terminatorStage = diag.Declare(diag.Rule{
		ID: "terminator-stage", Class: diag.Error,
		Doc: "OpKill and OpTerminateInvocation are reached only from fragment shaders; " +
			"OpIgnoreIntersectionKHR and OpTerminateRayKHR only from any-hit shaders.",
	})
)

func (c *checker) returnNothing(in *typed.Inst) {
	f := c.declared(in)
	if f != nil && !f.Type.Elem.IsVoid() {
		c.Report(returnType, in, "%v gives no value, but %v returns %v; want OpReturnValue", in, f.ID, f.Type.Elem)
	}
}

func (c *checker) returnValue(in *typed.Inst) {
	f, got := c.declared(in), c.TypeOf(in.Arg(0))
	switch {
	case f == nil:
	case !c.IsObject(in.Arg(0)):
		c.BadOperand(in, 0, "a value")
	case f.Type.Elem.IsVoid():
		c.Report(returnType, in, "%v gives a value, but %v returns void; want OpReturn", in, f.ID)
	case got != f.Type.Elem:
		c.Report(returnType, in, "the value that %v returns is %s", f.ID, c.mismatch(got, f.Type.Elem)).
			Note(f.Def(), "the function is declared here")
	case len(f.Callers) > 0:
		// Each call answers for its result.
	case got.IsPointer() && !c.mayReturn(got.Storage):
		c.Report(pointerReturn, in, "%v returns a logical pointer into %v; want a variable pointer, and its capability",
			f.ID, got.Storage)
	}
}

// mayReturn reports whether a function may return a pointer into a storage class.
func (c *checker) mayReturn(class spirv.StorageClass) bool {
	if !c.logical() || c.Relax.LogicalPointer {
		return true
	}
	switch class {
	case spirv.StorageClassStorageBuffer:
		return c.Has(spirv.CapabilityVariablePointersStorageBuffer)
	case spirv.StorageClassWorkgroup:
		return c.Has(spirv.CapabilityVariablePointers)
	}
	return class == spirv.StorageClassPhysicalStorageBuffer
}

func (c *checker) abort(in *typed.Inst) {
	abstract := typed.HoldsBool | typed.HoldsOpaque | typed.HoldsVoid
	if c.logical() {
		abstract |= typed.HoldsPointer
	}
	want := c.Type(in.Arg(0))
	switch {
	case want.IsNone() || want.Holds&abstract != 0:
		c.BadOperand(in, 0, "a type made of numbers and physical pointers")
	case !c.match(c.TypeOf(in.Arg(1)), want, false):
		c.BadOperand(in, 1, "%v, or a composite of the same shape", want)
	}
}
