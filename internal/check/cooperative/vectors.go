// The instructions of SPV_NV_cooperative_vector, which read and write their matrices and vectors in buffers.

package cooperative

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vector  = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeVectorIdEXT)
	input   = sig.Int | sig.Float | sig.Vector
	offset  = sig.Int32 | sig.Want(rule.W64)
	setting = sig.Int32 | sig.Constant // an interpretation, a size or a layout
	buffer  = sig.Pointer
)

func (c checker) vector(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpCooperativeVectorLoadNV:
		return c.inBuffers(vector, buffer, offset)
	case spirv.OpCooperativeVectorStoreNV, spirv.OpCooperativeVectorReduceSumAccumulateNV:
		return c.inBuffers(sig.Any, buffer, offset, vector)
	case spirv.OpCooperativeVectorOuterProductAccumulateNV:
		return c.inBuffers(sig.Any, buffer, offset, vector, vector, setting, setting, sig.Int32)
	case spirv.OpCooperativeVectorMatrixMulNV:
		return c.inBuffers(vector, input, setting, buffer, offset, setting,
			setting, setting, setting, sig.Bool|sig.Constant, sig.Int32)
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		return c.inBuffers(vector, input, setting, buffer, offset, setting, buffer, offset, setting,
			setting, setting, setting, sig.Bool|sig.Constant, sig.Int32)
	}
	return nil
}

// inBuffers returns the check of a signature whose pointers lead to arrays of numbers.
func (c checker) inBuffers(result sig.Want, operands ...sig.Want) rule.Check {
	return func(in *typed.Inst) {
		ok := c.Fits(in, result, operands...)
		for word, want := range operands {
			if ok && want == buffer {
				ok = c.wantNumbers(in, word)
			}
		}
		c.TypedPointers(in)
		if ok && c.Vulkan() {
			c.vectorInVulkan(in)
		}
		switch {
		case !ok:
		case in.Op == spirv.OpCooperativeVectorOuterProductAccumulateNV:
			c.outerProduct(in)
		case in.Op == spirv.OpCooperativeVectorMatrixMulNV:
			c.transform(in, 5)
		case in.Op == spirv.OpCooperativeVectorMatrixMulAddNV:
			c.transform(in, 8)
		}
	}
}

// wantNumbers requires an operand to point to shared memory, and to an array of numbers if it is typed.
func (c checker) wantNumbers(in *typed.Inst, word int) bool {
	if !c.wantShared(in, word) {
		return false
	}
	t := c.TypeOf(in.Arg(word)).Pointee()
	fits := t.IsNone() || t.IsArray() && numbers.Fits(t.Elem)
	return fits || c.BadOperand(in, word, "a pointer to an array, each element %v", numbers)
}

func (c checker) outerProduct(in *typed.Inst) {
	want := c.TypeOf(in.Arg(2)).Elem
	if c.TypeOf(in.Arg(3)).Elem != want {
		c.BadOperand(in, 3, "components of %v, as A has", want)
	}
}

// transform checks the product of a matrix and a vector. The matrix's M is at a word, and its K follows.
func (c checker) transform(in *typed.Inst, word int) {
	result := c.Type(in.Type)
	interpretation, known := c.Int(in.Arg(1))
	packed := !known || interpretation == uint64(spirv.ComponentTypeSignedInt8PackedNV) ||
		interpretation == uint64(spirv.ComponentTypeUnsignedInt8PackedNV)
	switch {
	case !(rule.Int | rule.W32).Fits(result.Elem) && !(rule.Float | rule.W16 | rule.W32).Fits(result.Elem):
		c.BadResult(in, "a vector of 32-bit integers, or of 16-bit or 32-bit floats")
	case !c.hasLength(result, in.Arg(word)):
		c.BadResult(in, "%d components, as M says", c.Constant(in.Arg(word)).Bits)
	case !packed && !c.hasLength(c.TypeOf(in.Arg(0)), in.Arg(word+1)):
		c.BadOperand(in, 0, "%d components, as K says", c.Constant(in.Arg(word+1)).Bits)
	}
}

// hasLength reports whether a vector is as long as a constant says, or may be.
func (c checker) hasLength(t *typed.Type, length typed.ID) bool {
	n, known := c.Int(length)
	return !known || n == t.Len || c.Constant(t.LenID).Spec
}
