// Conversions between numbers, between pointers, and between the two.

package operands

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	standalone        = "VUID-StandaloneSpirv-"
	vuidScaledInteger = standalone + "OpConvertFToU-12465"
	vuidScaledResult  = standalone + "OpFConvert-12466"
	vuidExtractResult = standalone + "Result-12468"
	vuidExtractBase   = standalone + "Base-12469"

	numbers = sig.Ints | sig.Floats
)

var (
	idleConversion = diag.Declare(diag.Rule{
		ID: "conversion-changes-nothing", Class: diag.Warning,
		Doc: "OpUConvert and OpSConvert change the width, OpFConvert changes the format, and OpCopyLogical changes " +
			"the type. One that does not is a copy.",
	})
	addressWidth = diag.Declare(diag.Rule{
		ID: "address-width", Class: diag.Client, VUID: standalone + "PhysicalStorageBuffer64-04710",
		Doc: "In Vulkan, a PhysicalStorageBuffer pointer is converted to and from 64-bit integers only.",
	})
	microscaling = diag.Declare(diag.Rule{
		ID: "microscaling-conversion", Class: diag.Client,
		VUIDs: []string{vuidScaledInteger, vuidScaledResult, vuidExtractResult, vuidExtractBase},
		Doc: "In Vulkan, the microscaling formats are only converted to other floats, and OpBitcastExtractEXT only " +
			"takes 4-bit and 6-bit floats out of integers.",
	})
)

func (c *checker) conversion(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpConvertFToU:
		return c.convert(sig.Uints, sig.Floats)
	case spirv.OpConvertFToS:
		return c.convert(sig.Ints, sig.Floats)
	case spirv.OpConvertSToF, spirv.OpConvertUToF:
		return c.convert(sig.Floats, sig.Ints)
	case spirv.OpUConvert:
		return c.convert(sig.Uints, sig.Ints)
	case spirv.OpSConvert:
		return c.convert(sig.Ints, sig.Ints)
	case spirv.OpFConvert:
		return c.convert(sig.Floats, sig.Floats)
	case spirv.OpSatConvertSToU, spirv.OpSatConvertUToS:
		return c.Row(sig.Ints, sig.Ints|sig.Lanes)
	case spirv.OpQuantizeToF16:
		return c.Row(floats32, sig.Same)
	case spirv.OpConvertPtrToU, spirv.OpConvertUToPtr:
		return c.address
	case spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr, spirv.OpGenericCastToPtrExplicit:
		return c.genericCast
	case spirv.OpBitcast:
		return c.bitcast
	case spirv.OpBitcastExtractEXT:
		return c.bitcastExtract
	}
	return c.other(op)
}

// convert returns the check of a conversion from one kind of number to another.
func (c *checker) convert(result, operand sig.Want) rule.Check {
	return func(in *typed.Inst) {
		if !c.Fits(in, result|sig.Cooperative, operand|sig.Lanes) {
			return
		}
		from, to := c.TypeOf(in.Arg(0)).Scalar(), c.Type(in.Type).Scalar()
		switch {
		case from.Op == to.Op && from.Width == to.Width && (from.IsInt() || sameEncoding(from, to)):
			c.Report(idleConversion, in, "%v converts %v to %v; want another width or format", in, from, to)
		case !c.Vulkan() || !isMicroscaling(from) && !isMicroscaling(to):
		case in.Op != spirv.OpFConvert:
			c.Report(microscaling, in,
				"%v converts %v to %v; Vulkan converts microscaling formats only to other floats", in, from, to).
				VUID(vuidScaledInteger)
		case isMicroscaling(to):
			c.Report(microscaling, in, "%v yields %v; Vulkan converts nothing to a microscaling format", in, to).
				VUID(vuidScaledResult)
		}
	}
}

func sameEncoding(a, b *typed.Type) bool {
	return a.IsEncodedFloat() == b.IsEncodedFloat() && a.Encoding() == b.Encoding()
}

func isMicroscaling(t *typed.Type) bool {
	return t.IsEncodedFloat() && t.Encoding() >= spirv.FPEncodingFloat6E2M3EXT &&
		t.Encoding() <= spirv.FPEncodingMXInt8EXT
}

// pointerIn returns the pointer that a type is, or is a vector of; for any other, no type.
func (c *checker) pointerIn(t *typed.Type) *typed.Type {
	if t.IsVector() {
		t = t.Elem
	}
	if t.IsPointer() {
		return t
	}
	return c.Type(0)
}

// address checks a conversion between a pointer and an integer, in either direction.
func (c *checker) address(in *typed.Inst) {
	pointer, integer := c.Type(in.Type), c.TypeOf(in.Arg(0))
	if in.Op == spirv.OpConvertPtrToU {
		pointer, integer = integer, pointer
	}
	lanes := rule.Scalar
	if pointer.IsVector() {
		lanes = rule.Vector
	}
	var ok bool
	pointer = c.pointerIn(pointer)
	if in.Op == spirv.OpConvertPtrToU {
		ok = (!pointer.IsNone() || c.BadOperand(in, 0, "a pointer")) && c.WantResult(in, rule.UnsignedInt|lanes)
	} else {
		ok = (!pointer.IsNone() || c.BadResult(in, "a pointer")) && c.WantOperand(in, 0, rule.Int|lanes)
	}
	if !ok || !c.SameLanes(in, 0) {
		return
	}
	if c.Vulkan() && pointer.Storage == spirv.StorageClassPhysicalStorageBuffer && integer.Scalar().Width != 64 {
		c.Report(addressWidth, in, "%v holds an address in %v; Vulkan needs 64 bits", in, integer)
	}
}

func (c *checker) genericCast(in *typed.Inst) {
	const generic, specific = "a Generic pointer", "a Workgroup, CrossWorkgroup or Function pointer"
	to, from := c.pointerIn(c.Type(in.Type)), c.pointerIn(c.TypeOf(in.Arg(0)))
	var ok bool
	if in.Op == spirv.OpPtrCastToGeneric {
		ok = (isGeneric(to) || c.BadResult(in, generic)) && (castsToGeneric(from) || c.BadOperand(in, 0, specific))
	} else {
		ok = (castsToGeneric(to) || c.BadResult(in, specific)) && (isGeneric(from) || c.BadOperand(in, 0, generic))
	}
	target := spirv.StorageClass(in.Word(1))
	switch {
	case !ok || !c.SameLanes(in, 0):
	case in.Op == spirv.OpGenericCastToPtrExplicit && to.Storage != target:
		c.BadResult(in, "a %v pointer, as the Storage operand says", target)
	case to.Pointee() != from.Pointee():
		c.BadOperand(in, 0, "a pointer to what the result, %v, points to", to)
	}
}

func isGeneric(t *typed.Type) bool { return t.Storage == spirv.StorageClassGeneric }

// castsToGeneric reports whether Generic pointers can lead into a pointer's storage class.
func castsToGeneric(t *typed.Type) bool {
	switch t.Storage {
	case spirv.StorageClassWorkgroup, spirv.StorageClassCrossWorkgroup, spirv.StorageClassFunction,
		spirv.StorageClassCodeSectionINTEL:
		return true
	}
	return false
}

func (c *checker) bitcast(in *typed.Inst) {
	const (
		castable = "a pointer, or an integer or float scalar or vector"
		address  = "a pointer, an integer scalar, or a vector of 32-bit integers"
	)
	to, from := c.Type(in.Type), c.TypeOf(in.Arg(0))
	switch {
	case to.IsPointer() && from.IsPointer():
	case to.IsPointer():
		if !c.holdsAddress(in, from) {
			c.BadOperand(in, 0, address)
		}
	case from.IsPointer():
		if !c.holdsAddress(in, to) {
			c.BadResult(in, address)
		}
	case to.IsCooperativeMatrix():
		c.Operand(in, 0, numbers|sig.Lanes|sig.Width)
	case !(rule.Number | rule.Lanes).Fits(to):
		c.BadResult(in, castable)
	case !(rule.Number | rule.Lanes).Fits(from):
		c.BadOperand(in, 0, castable)
	case bitsOf(to) != bitsOf(from) && !c.Trusts(in, to, from):
		c.BadOperand(in, 0, "%d bits in all, as the result has", bitsOf(to))
	default:
		c.SpeltAlike(in, from, to)
	}
}

func bitsOf(t *typed.Type) uint64 { return uint64(t.Lanes()) * uint64(t.Scalar().Width) }

// holdsAddress reports whether a pointer can be cast to and from a type that is no pointer.
func (c *checker) holdsAddress(in *typed.Inst, t *typed.Type) bool {
	if !(rule.Int | rule.W32 | rule.Vector).Fits(t) {
		return t.IsInt()
	}
	if c.Version < spirv.V1_5 && !c.HasExtension("SPV_KHR_physical_storage_buffer") {
		c.Report(newerOperand, in,
			"%v holds an address in %v, which needs SPIR-V 1.5 or SPV_KHR_physical_storage_buffer", in, t)
	}
	return true
}

func (c *checker) bitcastExtract(in *typed.Inst) {
	to, from := c.Type(in.Type).Scalar(), c.TypeOf(in.Arg(0)).Scalar()
	switch {
	case !c.Vulkan():
	case !to.IsFloat() || to.Width >= 8:
		c.Report(microscaling, in, "%v yields %v; Vulkan extracts only 4-bit and 6-bit floats", in, to).
			VUID(vuidExtractResult)
	case !from.IsInt():
		c.Report(microscaling, in, "%v takes %v; Vulkan extracts only from integers", in, from).VUID(vuidExtractBase)
	}
	if c.Fits(in, numbers, numbers|sig.Lanes, sig.Int) && from.Width <= to.Width {
		c.BadOperand(in, 0, "components wider than the result's %d bits", to.Width)
	}
}

func (c *checker) toAccelerationStructure(in *typed.Inst) {
	t := c.TypeOf(in.Arg(0))
	if c.Fits(in, sig.Opaque|sig.Of*sig.Want(spirv.OpTypeAccelerationStructureKHR)) && !isWideUnsigned(t) {
		c.BadOperand(in, 0, "a 64-bit unsigned integer, or a vector of two 32-bit ones")
	}
}

func isWideUnsigned(t *typed.Type) bool {
	return (rule.UnsignedInt | rule.W64).Fits(t) || (rule.UnsignedInt | rule.W32 | rule.Vec2).Fits(t)
}

func (c *checker) clock(in *typed.Inst) {
	if !isWideUnsigned(c.Type(in.Type)) {
		c.BadResult(in, "a 64-bit unsigned integer, or a vector of two 32-bit ones")
	}
}
