// OpSpecConstantOp encodes another instruction, to be folded once its operands are specialised.

package constants

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// operation checks what is particular to OpSpecConstantOp. The checker then holds its operands to the rules of the
// instruction that it encodes.
func (c *checker) operation(in *typed.Inst) {
	op := spirv.OpByCode(in.Word(0))
	form, isChain := op.AccessChain()
	need, needed := c.capabilityFor(op, isChain)
	if needed && !c.Has(need) {
		c.WantCapability(in, op.String()+" in a specialisation constant", need)
	}
	if isChain {
		c.chain(in, form)
	}
}

// capabilityFor returns the capability under which an operation may be a constant, if it needs one.
func (c *checker) capabilityFor(op spirv.Op, isChain bool) (need spirv.Capability, needed bool) {
	switch op {
	case spirv.OpQuantizeToF16:
		return spirv.CapabilityShader, true
	case spirv.OpUConvert:
		return spirv.CapabilityKernel, c.Version < spirv.V1_4 && !c.HasExtension("SPV_AMD_gpu_shader_int16")
	case spirv.OpConvertFToS, spirv.OpConvertSToF, spirv.OpConvertFToU, spirv.OpConvertUToF, spirv.OpBitcast,
		spirv.OpConvertPtrToU, spirv.OpConvertUToPtr, spirv.OpGenericCastToPtr, spirv.OpPtrCastToGeneric,
		spirv.OpFNegate, spirv.OpFAdd, spirv.OpFSub, spirv.OpFMul, spirv.OpFDiv, spirv.OpFRem, spirv.OpFMod:
		return spirv.CapabilityKernel, true
	}
	return spirv.CapabilityKernel, isChain
}

// chain checks no more than that a constant address can be computed, for producers cast it in the same step.
func (c *checker) chain(in *typed.Inst, form spirv.AccessChain) {
	const opcode = 1 // the word before the operation's own
	base := c.TypeOf(in.Arg(opcode + form.Base))
	t := base.Pointee()
	if form.Base > 0 {
		t = c.Type(in.Arg(opcode))
	}
	switch {
	case !c.Type(in.Type).IsPointer():
		c.BadResult(in, "a pointer")
	case !base.IsPointer():
		c.BadOperand(in, opcode+form.Base, "a pointer")
	case t.IsNone():
		c.BadOperand(in, opcode, "the type of what the base points to")
	}
	for word := opcode + form.Base + 1; word < len(in.Words); word++ {
		if c.Faulty(in) || !c.WantOperand(in, word, rule.Int) {
			return
		}
		if word < opcode+form.FirstIndex() {
			continue
		}
		index, known := c.Specialized(in.Arg(word))
		if t.IsStruct() && (!known || index >= t.Len) {
			c.BadOperand(in, word, "a constant that selects one of the %d members of %v", t.Len, t)
		}
		t = t.Part(index)
	}
}
