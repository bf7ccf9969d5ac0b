// Package pointers checks what a module does with pointers that have no address: logical
// pointers, and the variable pointers that two capabilities add to them.
//
// A logical pointer can be followed back to its variable when the shader is compiled. A variable pointer cannot, so
// whatever makes one needs a capability, and is allowed only for some memory.
package pointers

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	logicalUse = diag.Declare(diag.Rule{
		ID: "logical-pointer", Class: diag.Error, VUIDs: []string{vuidOffsetBase},
		Doc: "A logical pointer comes from a variable, a parameter, an access chain or a copy, and is used to " +
			"reach memory. It is never converted or put in a composite. Only a StorageBuffer or Workgroup pointer " +
			"may also be selected, offset, compared, returned, null, or kept in a Function or Private variable. " +
			"--relax-logical-pointer lifts most of this.",
	})
	needsCapability = diag.Declare(diag.Rule{
		ID: "variable-pointer-capability", Class: diag.Warning, VUIDs: []string{vuidWorkgroup, vuidStorageBuffer},
		Doc: "A module that selects, offsets, compares, returns, loads or stores logical pointers declares " +
			"VariablePointersStorageBuffer if they point into StorageBuffer, and VariablePointers if " +
			"they point into Workgroup.",
	})
	physicalComparison = diag.Declare(diag.Rule{
		ID: "physical-pointer-comparison", Class: diag.Warning,
		Doc: "PhysicalStorageBuffer pointers are compared and subtracted as integers, not by OpPtrEqual, " +
			"OpPtrNotEqual or OpPtrDiff.",
	})
)

const (
	vuidOffsetBase    = "VUID-StandaloneSpirv-Base-07650"
	vuidWorkgroup     = "VUID-StandaloneSpirv-Base-07651"
	vuidStorageBuffer = "VUID-StandaloneSpirv-Base-07652"
)

type checker struct {
	*rule.Context
	held []*typed.Type // by Type.Index, for heldPointer
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.trace})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpPtrEqual, spirv.OpPtrNotEqual, spirv.OpPtrDiff:
		return c.comparison
	}
	if !c.hasLogicalPointers() {
		return nil
	}
	switch {
	case op == spirv.OpPtrAccessChain || op == spirv.OpUntypedPtrAccessChainKHR:
		return c.offset
	case c.Relax.LogicalPointer && (op == spirv.OpSelect || op == spirv.OpPhi):
		return c.relaxedChoice
	case op == spirv.OpConvertPtrToU || op == spirv.OpConvertUToPtr:
		return c.address
	case c.Relax.LogicalPointer:
		return nil
	case op.IsVariable():
		return c.variable
	case makesVariablePointer(op):
		return c.result
	case movesValues(op):
		return func(in *typed.Inst) { c.noPointers(logicalUse, in) }
	case op == spirv.OpExtInst || op == spirv.OpExtInstWithForwardRefsKHR:
		return c.extended
	case isUnlisted(op):
		return func(in *typed.Inst) { c.noPointers(unlistedUse, in) }
	}
	return nil
}

func (c *checker) hasLogicalPointers() bool {
	return c.Addressing == spirv.AddressingModelLogical || c.Addressing == spirv.AddressingModelPhysicalStorageBuffer64
}

func isLogical(t *typed.Type) bool {
	return t.IsPointer() && t.Storage != spirv.StorageClassPhysicalStorageBuffer
}

func makesVariablePointer(op spirv.Op) bool {
	switch op {
	case spirv.OpSelect, spirv.OpPhi, spirv.OpFunctionCall, spirv.OpLoad, spirv.OpConstantNull, spirv.OpPtrAccessChain,
		spirv.OpUntypedPtrAccessChainKHR:
		return true
	}
	return false
}

// movesValues reports whether op would take or yield a pointer as a plain value, were that physical.
func movesValues(op spirv.Op) bool {
	switch op {
	case spirv.OpCopyObject, spirv.OpConstantFunctionPointerINTEL, spirv.OpUntypedImageTexelPointerEXT:
		return false
	case spirv.OpInBoundsPtrAccessChain, spirv.OpUntypedInBoundsPtrAccessChainKHR, spirv.OpLifetimeStart,
		spirv.OpLifetimeStop, spirv.OpSizeOf, spirv.OpUntypedPrefetchKHR, spirv.OpTraceNV, spirv.OpTraceMotionNV,
		spirv.OpExecuteCallableNV:
		return true
	}
	if op >= spirv.OpConvertUToImageNV && op <= spirv.OpConvertSampledImageToUNV {
		return true
	}
	switch op.Def().Class {
	case spirv.ClassComposite, spirv.ClassConversion:
		return true
	case spirv.ClassImage:
		// The core's image instructions have rules of their own, with better messages.
		return op >= spirv.OpImageSampleWeightedQCOM
	}
	return op.IsConstant()
}

// permit checks one thing that only a variable pointer may do, and returns the finding if it is not allowed.
func (c *checker) permit(in *typed.Inst, pointer *typed.Type, verb string) rule.Finding {
	need := spirv.CapabilityVariablePointers
	switch pointer.Storage {
	case spirv.StorageClassStorageBuffer:
		need = spirv.CapabilityVariablePointersStorageBuffer
	case spirv.StorageClassWorkgroup:
	default:
		return c.Report(logicalUse, in,
			"%v %s a logical pointer into %v; that is allowed only for StorageBuffer and Workgroup",
			in, verb, pointer.Storage)
	}
	c.VariesPointers = true
	if c.Has(need) {
		return rule.Finding{}
	}
	return c.Report(needsCapability, in, "%v %s a pointer into %v, which needs the %v capability",
		in, verb, pointer.Storage, need)
}

// result checks an instruction that yields a variable pointer, if it yields a pointer.
func (c *checker) result(in *typed.Inst) {
	// A variable that holds a pointer has answered for it.
	t := c.Type(in.Type)
	if isLogical(t) {
		if in.Op == spirv.OpLoad && c.heldPointer(c.DataType(c.Value(in.Arg(0)).Root)) != nil {
			c.VariesPointers = true
			return
		}
		c.permit(in, t, "yields")
	}
}

// relaxedChoice asks, of a module whose pointers may be of any storage class, only for the lesser capability.
func (c *checker) relaxedChoice(in *typed.Inst) {
	if c.Addressing == spirv.AddressingModelLogical && c.Type(in.Type).IsPointer() &&
		!c.Has(spirv.CapabilityVariablePointersStorageBuffer) {
		c.Report(needsCapability, in,
			"%v yields a pointer, which needs the VariablePointers or VariablePointersStorageBuffer capability", in)
	}
}

// variable checks a variable that holds logical pointers.
func (c *checker) variable(in *typed.Inst) {
	held, class := c.heldPointer(c.DataType(in.ID)), c.Type(in.Type).Storage
	switch {
	case held == nil:
	case class != spirv.StorageClassFunction && class != spirv.StorageClassPrivate:
		c.Report(logicalUse, in, "%v holds a logical pointer in %v; want Function or Private", in.ID, class)
	default:
		c.permit(in, held, "holds")
	}
}

// heldPointer returns the logical pointer type in t that needs the most, or nil.
func (c *checker) heldPointer(t *typed.Type) *typed.Type {
	t = t.StripArrays()
	switch {
	case t.Holds&typed.HoldsPointer == 0:
		return nil
	case t.IsPointer():
		return t
	case c.held == nil:
		c.held = make([]*typed.Type, c.NumTypes())
	}
	if c.held[t.Index] == nil {
		c.held[t.Index] = t // until a pointer is found
		for i := range t.Members {
			p := c.heldPointer(t.Members[i].Type)
			if p != nil && demand(p) > demand(c.held[t.Index]) {
				c.held[t.Index] = p
			}
		}
	}
	p := c.held[t.Index]
	if p != t {
		return p
	}
	return nil
}

// demand ranks a pointer type by what holding it needs, from nothing to what no capability allows.
func demand(t *typed.Type) int {
	switch {
	case !t.IsPointer():
		return 0
	case t.Storage == spirv.StorageClassStorageBuffer:
		return 1
	case t.Storage == spirv.StorageClassWorkgroup:
		return 2
	}
	return 3
}

// offset checks a pointer access chain, whose result is a variable pointer.
func (c *checker) offset(in *typed.Inst) {
	t := c.Type(in.Type)
	switch {
	case !isLogical(t) || c.Relax.LogicalPointer && !c.Vulkan():
	case t.Storage == spirv.StorageClassStorageBuffer:
		c.permit(in, t, "offsets").VUID(vuidStorageBuffer)
	case t.Storage == spirv.StorageClassWorkgroup:
		c.permit(in, t, "offsets").VUID(vuidWorkgroup)
	default:
		c.permit(in, t, "offsets").VUID(vuidOffsetBase)
	}
}

func (c *checker) comparison(in *typed.Inst) {
	want := rule.Bool
	if in.Op == spirv.OpPtrDiff {
		want = rule.Int
	}
	a, b := c.TypeOf(in.Arg(0)), c.TypeOf(in.Arg(1))
	mixed := in.Op != spirv.OpPtrDiff && b.IsPointer() && a.Storage == b.Storage &&
		(a.Op == spirv.OpTypeUntypedPointerKHR || b.Op == spirv.OpTypeUntypedPointerKHR)
	switch {
	case !c.WantResult(in, want):
	case !a.IsPointer():
		c.BadOperand(in, 0, "a pointer")
	case !mixed && !c.WantOperandType(in, 1, a):
	case a.Storage == spirv.StorageClassPhysicalStorageBuffer:
		c.Report(physicalComparison, in, "%v takes PhysicalStorageBuffer pointers; convert them to integers first", in)
	case in.Op == spirv.OpPtrDiff && !c.Capabilities.HasAny(in.Op.Def().Capabilities):
		// The rules of capabilities report it.
	case c.Addressing != spirv.AddressingModelLogical && c.Relax.LogicalPointer &&
		c.Has(spirv.CapabilityVariablePointersStorageBuffer):
	case c.hasLogicalPointers():
		c.permit(in, a, "compares")
	}
}
