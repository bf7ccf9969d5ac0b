// A logical pointer has no address, so no instruction may treat it as a plain value.

package pointers

import (
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var unlistedUse = diag.Declare(diag.Rule{
	ID: "logical-pointer-instruction", Class: diag.Warning,
	Doc: "OpPoisonKHR, OpFreezeKHR, OpUntypedGroupAsyncCopyKHR and most instructions of Intel and Altera neither " +
		"take nor yield a logical pointer. No extended instruction yields one, and one that refers forward takes one " +
		"only as debug information. Under Logical addressing, a PhysicalStorageBuffer pointer is not converted to or " +
		"from an integer either.",
})

// isUnlisted reports whether op can work with a logical pointer, though no specification lists it among those that may.
func isUnlisted(op spirv.Op) bool {
	switch op {
	case spirv.OpPoisonKHR, spirv.OpFreezeKHR, spirv.OpUntypedGroupAsyncCopyKHR:
		return true
	case spirv.OpConstantFunctionPointerINTEL, spirv.OpConditionalEntryPointINTEL, spirv.OpPredicatedLoadINTEL,
		spirv.OpPredicatedStoreINTEL:
		return false
	}
	return strings.HasSuffix(op.String(), "INTEL") || strings.HasSuffix(op.String(), "ALTERA")
}

// noPointers reports a logical pointer among an instruction's operands or as its result, and returns whether there
// is none.
func (c *checker) noPointers(breach *diag.Rule, in *typed.Inst) bool {
	for word, kind := range c.Kinds(in) {
		if kind.IsID() && isLogical(c.TypeOf(in.Arg(word))) {
			c.Report(breach, in, "%v takes the logical pointer %v, which has no address to work with", in, in.Arg(word))
			return false
		}
	}
	return c.yieldsNoPointer(breach, in)
}

func (c *checker) yieldsNoPointer(breach *diag.Rule, in *typed.Inst) bool {
	t := c.Type(in.Type)
	if isLogical(t) {
		c.Report(breach, in, "%v yields %v; it cannot make a logical pointer", in, t)
	}
	return !isLogical(t)
}

func (c *checker) extended(in *typed.Inst) {
	if in.Op == spirv.OpExtInstWithForwardRefsKHR && !in.Set.IsDebugInfo() {
		c.noPointers(unlistedUse, in)
	} else {
		c.yieldsNoPointer(unlistedUse, in)
	}
}

func (c *checker) address(in *typed.Inst) {
	if c.noPointers(logicalUse, in) && c.Addressing == spirv.AddressingModelLogical {
		c.Report(unlistedUse, in, "%v is used under Logical addressing; want PhysicalStorageBuffer64", in)
	}
}
