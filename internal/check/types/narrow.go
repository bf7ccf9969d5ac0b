// Some numbers can be declared without the means to compute with them: 8 and 16 bits under a storage capability,
// and floats that are not IEEE 754. They may be moved and converted, and little else.

package types

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	storageOnly = diag.Declare(diag.Rule{
		ID: "small-type-use", Class: diag.Warning,
		Doc: "A shader without Int8, Int16 or Float16 only loads, stores and copies such numbers, and changes " +
			"their width. It has no constants of them.",
	})
	encodedFloat = diag.Declare(diag.Rule{
		ID: "encoded-float-use", Class: diag.Error,
		Doc: "Floats that are not IEEE 754, such as bfloat16 and the 8-bit formats, are converted before " +
			"arithmetic, comparisons, atomics or subgroup operations.",
	})
)

// declared returns the traits of all numbers that the module declares.
func (c *checker) declared() (traits typed.Traits, encoded bool) {
	types := c.Types()
	for i := range types {
		t := &types[i]
		if t.IsNumber() {
			traits = traits | t.Holds
			encoded = encoded || t.IsEncodedFloat()
		}
	}
	return traits, encoded
}

// storedOnly returns the numbers that a shader may declare, but not compute with.
func (c *checker) storedOnly() (traits typed.Traits) {
	if !c.Has(spirv.CapabilityShader) {
		return 0
	}
	if !c.Has(spirv.CapabilityInt8) && c.stores8() {
		traits |= typed.HoldsInt8
	}
	if !c.Has(spirv.CapabilityInt16) && c.declaresInt16() {
		traits |= typed.HoldsInt16
	}
	if !c.Has(spirv.CapabilityFloat16) && c.declaresFloat16() {
		traits |= typed.HoldsFloat16
	}
	return traits
}

func (c *checker) storageOnlyUses(narrow typed.Traits) {
	for i := range c.Insts {
		in := &c.Insts[i]
		if c.Faulty(in) || in.OnlyDescribes() || in.Op.Def().Class == spirv.ClassAnnotation {
			continue
		}
		t := c.Type(in.Type)
		switch {
		case t.Holds&narrow != 0 && makesNumber(in.Op):
			c.Report(storageOnly, in, "%v makes %v, which needs the capability %v",
				in, t, computeCapability(t.Holds&narrow))
		case in.Op == spirv.OpStore,
			in.Op == spirv.OpCopyObject,
			in.Op == spirv.OpFConvert,
			in.Op == spirv.OpSConvert,
			in.Op == spirv.OpUConvert:
		default:
			c.storageOnlyOperands(in, narrow)
		}
	}
}

// makesNumber reports whether an opcode makes a number out of nothing, or out of another kind of number.
func makesNumber(op spirv.Op) bool {
	switch op {
	case spirv.OpUndef, spirv.OpPoisonKHR, spirv.OpBitcast, spirv.OpConvertFToU, spirv.OpConvertFToS,
		spirv.OpConvertSToF, spirv.OpConvertUToF:
		return true
	}
	return op.IsConstant()
}

func (c *checker) storageOnlyOperands(in *typed.Inst, narrow typed.Traits) {
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		def := c.Def(in.Arg(word))
		t := c.Type(def.Type)
		if t.Holds&narrow != 0 && !makesNumber(def.Op) {
			c.Report(storageOnly, in, "%v uses %v, which needs the capability %v",
				in, t, computeCapability(t.Holds&narrow))
			return
		}
	}
}

// computeCapability returns the capability that would let a shader compute with some narrow numbers.
func computeCapability(narrow typed.Traits) spirv.Capability {
	switch {
	case narrow&typed.HoldsInt8 != 0:
		return spirv.CapabilityInt8
	case narrow&typed.HoldsInt16 != 0:
		return spirv.CapabilityInt16
	}
	return spirv.CapabilityFloat16
}

func (c *checker) encodedFloatUses() {
	for i := range c.Insts {
		in := &c.Insts[i]
		t := c.computedType(in).Scalar()
		switch {
		case !t.IsEncodedFloat() || c.Faulty(in):
		case in.Op == spirv.OpDot && t.Holds&typed.HoldsBFloat16 != 0:
			c.WantCapability(in, "a dot product of bfloat16", spirv.CapabilityBFloat16DotProductKHR)
		default:
			c.Report(encodedFloat, in, "%v works on %v; convert it to an IEEE 754 float first", in, t)
		}
	}
}

// computedType returns the type that an instruction computes with, if that must not be an encoded float.
func (c *checker) computedType(in *typed.Inst) *typed.Type {
	op := in.Op
	switch {
	case op >= spirv.OpIsNan && op <= spirv.OpUnordered,
		op >= spirv.OpFOrdEqual && op <= spirv.OpFUnordGreaterThanEqual:
		return c.TypeOf(in.Arg(0))
	case op >= spirv.OpFNegate && op <= spirv.OpDot,
		op == spirv.OpFmaKHR,
		op.Def().Class == spirv.ClassDerivative,
		op == spirv.OpExtInst &&
			(in.Set == spirv.SetGLSL || in.Set == spirv.SetOpenCL || in.Set == spirv.SetAMDTrinary):
		return c.Type(in.Type)
	}
	switch in.Op {
	case spirv.OpGroupNonUniformAllEqual:
		return c.TypeOf(in.Arg(1))
	case spirv.OpAtomicLoad, spirv.OpAtomicExchange, spirv.OpAtomicFAddEXT, spirv.OpAtomicFMinEXT,
		spirv.OpAtomicFMaxEXT, spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformBroadcastFirst,
		spirv.OpGroupNonUniformRotateKHR, spirv.OpGroupNonUniformShuffle, spirv.OpGroupNonUniformShuffleXor,
		spirv.OpGroupNonUniformShuffleUp, spirv.OpGroupNonUniformShuffleDown, spirv.OpGroupNonUniformQuadBroadcast,
		spirv.OpGroupNonUniformQuadSwap, spirv.OpGroupNonUniformFAdd, spirv.OpGroupNonUniformFMul,
		spirv.OpGroupNonUniformFMin, spirv.OpGroupNonUniformFMax:
		return c.Type(in.Type)
	}
	return c.Type(0)
}
