// An access chain leads from a pointer to a part of what it points to, by one index for each step.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	badIndex = diag.Declare(diag.Rule{
		ID: "access-chain-index", Class: diag.Error,
		Doc: "Each index of an access chain selects a part of a composite. " +
			"An index into a struct is an OpConstant that names one of its members.",
	})
	negativeIndex = diag.Declare(diag.Rule{
		ID: "access-chain-negative-index", Class: diag.Warning,
		Doc: "An index of an access chain on a logical pointer is not a negative constant.",
	})
	indexLimit = diag.Declare(diag.Rule{
		ID: "access-chain-limit", Class: diag.Warning,
		Doc: "An access chain has at most 255 indexes, or as many as --max-access-chain-indexes allows.",
	})
	blockArray = diag.Declare(diag.Rule{
		ID: "access-chain-block-array", Class: diag.Error,
		Doc: "An array of blocks is an array of separate buffers. An untyped access chain views it as its own type " +
			"and no other, and no Element operand steps from one block to the next.",
	})
	missingStride = diag.Declare(diag.Rule{
		ID: "pointer-stride", Class: diag.Warning,
		Doc: "In explicitly laid out memory, the Base of a pointer access chain has a type with an ArrayStride.",
	})
	badLength = diag.Declare(diag.Rule{
		ID: "array-length-member", Class: diag.Error,
		Doc: "OpArrayLength names the last member of a struct, and that member is a runtime array.",
	})
	uniformLength = diag.Declare(diag.Rule{
		ID: "array-length-uniform", Class: diag.Client, VUID: standalone + "OpArrayLength-11805",
		Doc: "In Vulkan, OpArrayLength does not measure an array in a Uniform Block.",
	})
	rawChain = diag.Declare(diag.Rule{
		ID: "raw-access-chain", Class: diag.Error,
		Doc: "A raw access chain has at most one kind of robustness, and none on a physical pointer. " +
			"Robustness per element needs a stride above zero.",
	})
)

func (c *checker) chain(in *typed.Inst) {
	form, _ := in.Op.AccessChain()
	result := c.Type(in.Type)
	base := c.TypeOf(in.Arg(form.Base))
	from := c.ChainBaseType(in)
	untyped := form.Base > 0
	switch {
	case untyped && result.Op != spirv.OpTypeUntypedPointerKHR:
		c.BadResult(in, "an untyped pointer")
	case !untyped && result.Op != spirv.OpTypePointer:
		c.BadResult(in, "a typed pointer")
	case untyped && (from.IsNone() || from.IsPointer()):
		c.BadOperand(in, 0, "a type that is no pointer")
	case untyped && !base.IsPointer():
		c.BadOperand(in, form.Base, "a pointer")
	case !untyped && base.Op != spirv.OpTypePointer:
		c.BadOperand(in, form.Base, "a typed pointer")
	case result.Storage != base.Storage:
		c.BadResult(in, "a pointer into %v, as Base is", base.Storage)
	case form.Element && !c.element(in, form.Base+1, base, from):
	case untyped && !c.sameBlockArray(in, from):
	default:
		to := c.follow(in, form.FirstIndex(), from, base)
		switch {
		case to == nil:
		case !untyped && to != result.Elem:
			c.wrongPointee(in, to)
		case form.Element && base.Stride == 0 && c.laidOut(base.Storage) &&
			!c.Decorated(base.ID, spirv.DecorationArrayStrideIdEXT):
			c.Report(missingStride, in, "the Base of %v has the type %v, which needs an ArrayStride in %v",
				in, base.ID, base.Storage)
		}
	}
}

func (c *checker) wrongPointee(in *typed.Inst, want *typed.Type) {
	got := c.Type(in.Type).Elem
	if c.Describe(got) == c.Describe(want) {
		c.BadResult(in, "a pointer to the type %v itself, not to %v, which only looks like it", want.ID, got.ID)
		return
	}
	c.BadResult(in, "a pointer to %v, which the indexes select", want)
}

// follow returns the type that a chain's indexes select, or nil after a fault.
func (c *checker) follow(in *typed.Inst, first int, t, base *typed.Type) *typed.Type {
	n := len(in.Words) - first
	if n > int(c.Limits.AccessChainIndexes) {
		c.Report(indexLimit, in, "%v has %d indexes; the limit is %d", in, n, c.Limits.AccessChainIndexes)
	}
	for word := first; word < len(in.Words); word++ {
		if !c.WantOperand(in, word, rule.Int) {
			return nil
		}
		id, nth := in.Arg(word), word-first+1
		n, known := c.Int(id)
		switch {
		case !t.IsComposite():
			c.Report(badIndex, in, "index %d of %v goes into %v, which has no parts", nth, in, t)
			return nil
		case !t.IsStruct():
			k := c.Constant(id)
			if known && k.Type.Signed && k.Signed() < 0 && c.isLogical(base) && !c.Relax.LogicalPointer {
				c.Report(negativeIndex, in, "index %d of %v is %d; a logical pointer takes no negative index",
					nth, in, k.Signed())
			}
		case !known:
			c.Report(badIndex, in, "index %d of %v comes from %v; an index into %v needs OpConstant",
				nth, in, c.Def(id), t)
			return nil
		case n >= t.Len:
			c.Report(badIndex, in, "index %d of %v is %d, but %v has %d members",
				nth, in, c.Constant(id).Signed(), t, t.Len)
			return nil
		}
		t = t.Part(n)
	}
	return t
}

func (c *checker) isLogical(pointer *typed.Type) bool {
	if c.Addressing == spirv.AddressingModelPhysicalStorageBuffer64 {
		return pointer.Storage != spirv.StorageClassPhysicalStorageBuffer
	}
	return c.Addressing == spirv.AddressingModelLogical
}

// element checks the Element operand, which steps over whole values of the base's type.
func (c *checker) element(in *typed.Inst, word int, base, from *typed.Type) bool {
	if !c.WantOperand(in, word, rule.Int) {
		return false
	}
	n, known := c.Int(in.Arg(word))
	if from.IsBlock() && known && n != 0 && base.Storage != spirv.StorageClassPhysicalStorageBuffer {
		c.Report(blockArray, in, "the Element of %v is %d; on a pointer to the block %v it must be 0", in, n, from.ID)
		return false
	}
	return true
}

// laidOut reports whether memory of a storage class has an explicit layout.
func (c *checker) laidOut(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer,
		spirv.StorageClassPushConstant:
		return c.Has(spirv.CapabilityShader)
	case spirv.StorageClassWorkgroup:
		return c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
	}
	return false
}

func isBlockArray(t *typed.Type) bool { return t.IsArray() && t.Elem.IsBlock() }

// maxCopies bounds the search for what an untyped pointer points to, so that its cost stays linear.
const maxCopies = 64

// sameBlockArray checks that an untyped chain views an array of blocks as its own type.
func (c *checker) sameBlockArray(in *typed.Inst, view *typed.Type) bool {
	base := c.Def(in.Arg(1))
	for i := 0; base.Op == spirv.OpCopyObject && i < maxCopies; i++ {
		base = c.Def(base.Arg(0))
	}
	held := c.DataType(base.ID)
	unknownOrigin := held.IsNone() && !base.Op.IsVariable() && !isChain(base)
	if held == view || !isBlockArray(held) && (!isBlockArray(view) || unknownOrigin) {
		return true
	}
	c.Report(blockArray, in, "%v views %v as %v; where either is an array of blocks, both must be the same type",
		in, in.Arg(1), view)
	return false
}

func isChain(in *typed.Inst) bool {
	_, ok := in.Op.AccessChain()
	return ok
}

func (c *checker) arrayLength(in *typed.Inst) {
	if !c.WantResult(in, rule.UnsignedInt|rule.W32|rule.W64) {
		return
	}
	pointer, member := c.TypeOf(in.Arg(0)), in.Word(1)
	structure := pointer.Pointee()
	if in.Op == spirv.OpUntypedArrayLengthKHR {
		structure = c.Type(in.Arg(0))
		pointer = c.TypeOf(in.Arg(1))
		member = in.Word(2)
	}
	switch {
	case in.Op == spirv.OpArrayLength && !structure.IsStruct():
		c.BadOperand(in, 0, "a pointer to a struct")
	case !structure.IsStruct():
		c.BadOperand(in, 0, "a struct type")
	case in.Op == spirv.OpUntypedArrayLengthKHR && pointer.Op != spirv.OpTypeUntypedPointerKHR:
		c.BadOperand(in, 1, "an untyped pointer")
	case uint64(member)+1 != structure.Len:
		c.Report(badLength, in, "%v names member %d of %v, which has %d members; want the last",
			in, member, structure, structure.Len)
	case structure.Members[member].Type.Op != spirv.OpTypeRuntimeArray:
		c.Report(badLength, in, "%v measures %v; want a runtime array", in, structure.Members[member].Type)
	case c.Vulkan() && pointer.Storage == spirv.StorageClassUniform && structure.Block:
		c.Report(uniformLength, in, "%v measures an array in a Uniform Block, whose length Vulkan does not provide", in)
	}
}

func (c *checker) rawChain(in *typed.Inst) {
	const both = spirv.RawAccessChainOperandsRobustnessPerComponentNV |
		spirv.RawAccessChainOperandsRobustnessPerElementNV
	result := c.Type(in.Type)
	robustness := spirv.RawAccessChainOperands(in.Word(4))
	physical := result.Storage == spirv.StorageClassPhysicalStorageBuffer
	stride, _ := c.Int(in.Arg(1))
	switch {
	case result.Op != spirv.OpTypePointer || !physical && !isBuffer(result.Storage):
		c.BadResult(in, "a typed pointer into StorageBuffer, PhysicalStorageBuffer or Uniform")
	case result.Elem.Op == spirv.OpTypeArray || result.Elem.IsMatrix() || result.Elem.IsStruct():
		c.BadResult(in, "a pointer to neither an array, a matrix nor a struct")
	case !c.TypeOf(in.Arg(0)).IsPointer() || c.TypeOf(in.Arg(0)).Storage != result.Storage:
		c.BadOperand(in, 0, "a pointer into %v, as the result is", result.Storage)
	case !c.WantOperand(in, 1, rule.Int) || !c.WantOperand(in, 2, rule.Int|rule.W32) ||
		!c.WantOperand(in, 3, rule.Int|rule.W32):
	case c.Def(in.Arg(1)).Op != spirv.OpConstant:
		c.Report(rule.OperandConstant, in, "the stride of %v comes from %v; want OpConstant", in, c.Def(in.Arg(1)))
	case robustness&both == both:
		c.Report(rawChain, in, "%v asks for robustness both per component and per element; want at most one", in)
	case robustness != 0 && physical:
		c.Report(rawChain, in, "%v asks for robustness on a PhysicalStorageBuffer pointer, which has no bounds", in)
	case robustness == spirv.RawAccessChainOperandsRobustnessPerElementNV && stride == 0:
		c.Report(rawChain, in, "%v asks for robustness per element, but its stride is 0", in)
	}
}

func isBuffer(class spirv.StorageClass) bool {
	return class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassUniform
}
