// Loads and stores of cooperative matrices: with a layout and a stride, or through a tensor layout and view.

package cooperative

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	storage = diag.Declare(diag.Rule{
		ID: "cooperative-storage-class", Class: diag.Warning, VUID: "VUID-StandaloneSpirv-Pointer-08973",
		Doc: "Cooperative matrices and vectors are loaded from and stored to Workgroup, StorageBuffer or " +
			"PhysicalStorageBuffer memory. " +
			"Outside Vulkan, OpCooperativeMatrixLoadKHR and OpCooperativeMatrixStoreKHR may use any.",
	})
	matrixLayout = diag.Declare(diag.Rule{
		ID: "cooperative-matrix-layout", Class: diag.Error,
		Doc: "A load or store of a cooperative matrix has a stride if its layout needs one. " +
			"An interleaved layout has a stride of 1, 2 or 4, and a matrix of whole blocks.",
	})
	addressing = diag.Declare(diag.Rule{
		ID: "tensor-addressing-operands", Class: diag.Error,
		Doc: "An instruction that changes a tensor layout or view has operands for each dimension. " +
			"Only a load decodes elements, and it decodes vectors only if it can also decode scalars.",
	})
)

const numbers = rule.Number | rule.Lanes

// wantShared requires an operand to point to memory that the cooperating invocations share.
func (c checker) wantShared(in *typed.Inst, word int) bool {
	t := c.TypeOf(in.Arg(word))
	switch {
	case !t.IsPointer():
		return c.BadOperand(in, word, "a pointer")
	case t.Storage == spirv.StorageClassWorkgroup,
		t.Storage == spirv.StorageClassStorageBuffer,
		t.Storage == spirv.StorageClassPhysicalStorageBuffer:
	case c.Vulkan() || in.Op != spirv.OpCooperativeMatrixLoadKHR && in.Op != spirv.OpCooperativeMatrixStoreKHR:
		c.Report(storage, in, "%v reaches %v memory; want Workgroup, StorageBuffer or PhysicalStorageBuffer",
			in, t.Storage)
	}
	return true
}

// moved checks the type of what is loaded, or stored from an operand, and returns it.
func (c checker) moved(in *typed.Inst, object int, want sig.Want) (t *typed.Type, ok bool) {
	if in.Type != 0 {
		return c.Type(in.Type), c.Fits(in, want)
	}
	return c.TypeOf(in.Arg(object)), c.Operand(in, object, want)
}

func (c checker) matrixAccess(in *typed.Inst) {
	t, ok := c.moved(in, 1, matrixOf(in.Op))
	next := 2 // after the pointer and the object
	if in.Type != 0 {
		next = 1
	}
	pointee := c.TypeOf(in.Arg(0)).Pointee()
	switch {
	case !ok || !c.wantShared(in, 0):
	case !pointee.IsNone() && !numbers.Fits(pointee):
		c.BadOperand(in, 0, "a pointer to %v", numbers)
	case t.Op == spirv.OpTypeCooperativeMatrixNV:
		if c.Operand(in, next, sig.Int) {
			c.Operand(in, next+1, sig.Bool|sig.Constant)
		}
		c.TypedPointers(in)
	case c.Operand(in, next, sig.Int32|sig.Constant):
		c.stride(in, next+1, t)
	}
}

// stride checks the optional stride at a word, which follows the layout.
func (c checker) stride(in *typed.Inst, word int, t *typed.Type) {
	n, known := c.Int(in.Arg(word - 1))
	order := spirv.CooperativeMatrixLayout(n)
	interleaved := order == spirv.CooperativeMatrixLayoutRowBlockedInterleavedARM ||
		order == spirv.CooperativeMatrixLayoutColumnBlockedInterleavedARM
	if interleaved {
		c.WantCapability(in, "an interleaved layout", spirv.CapabilityCooperativeMatrixLayoutsARM)
	}
	switch {
	case word < len(in.Words):
		if c.Operand(in, word, sig.Int) && interleaved && c.WantConstant(in, word) {
			c.blocks(in, word, t, order)
		}
	case known && (interleaved || order <= spirv.CooperativeMatrixLayoutColumnMajorKHR):
		c.Report(matrixLayout, in, "%v has the layout %v, which needs a stride", in, order)
	}
}

// blocks checks an interleaved layout. A block has 4 rows of 16 bytes, and the stride says how many are interleaved.
func (c checker) blocks(in *typed.Inst, word int, t *typed.Type, order spirv.CooperativeMatrixLayout) {
	stride, known := c.Int(in.Arg(word))
	if !known {
		return
	}
	if stride != 1 && stride != 2 && stride != 4 {
		c.Report(matrixLayout, in, "%v has the stride %d; the layout %v needs 1, 2 or 4", in, stride, order)
		return
	}
	high, wide := uint64(4), uint64(max(128/max(t.Elem.Width, 1), 1))
	if order == spirv.CooperativeMatrixLayoutRowBlockedInterleavedARM {
		wide *= stride
	} else {
		high *= stride
	}
	rows, _ := c.Parameter(t, sig.Rows)
	columns, _ := c.Parameter(t, sig.Columns)
	if rows%high != 0 || columns%wide != 0 {
		c.Report(matrixLayout, in,
			"with the layout %v and the stride %d, %v needs a multiple of %d rows and of %d columns",
			order, stride, t.ID, high, wide)
	}
}

// tensorAccess checks a load or a store through a tensor layout, and the functions that decode its elements.
func (c checker) tensorAccess(in *typed.Inst) {
	t, ok := c.moved(in, 1, matrixKHR)
	if !ok || !c.wantShared(in, 0) || !c.WantOperandType(in, 1, t) || !c.Operand(in, 2, layout) {
		return
	}
	c.TypedPointers(in)
	word := slices.Index(c.Kinds(in), spirv.KindTensorAddressingOperands)
	mask := spirv.TensorAddressingOperands(in.Word(word))
	if mask&spirv.TensorAddressingOperandsTensorView != 0 {
		word++
		if !c.Operand(in, word, view) {
			return
		}
	}
	scalars := mask&spirv.TensorAddressingOperandsDecodeFunc != 0
	vectors := mask&spirv.TensorAddressingOperandsDecodeVectorFunc != 0
	switch {
	case !scalars && !vectors:
	case in.Type == 0:
		c.Report(addressing, in, "%v names a function to decode with; only a load may", in)
	case !scalars:
		c.Report(addressing, in, "%v has DecodeVectorFunc, which needs DecodeFunc too", in)
	case !c.decoder(in, word+1) || !c.returns(in, word+1, t.Elem):
	case vectors && c.decoder(in, word+2):
		f := c.Function(in.Arg(word + 2))
		if !isDecodedVector(f.Type.Elem, t.Elem) {
			c.Report(callback, in, "%v returns %v; %v needs a vector of 2, 4 or 8 %v", f.ID, f.Type.Elem, in, t.Elem)
		}
	}
}

func isDecodedVector(t, component *typed.Type) bool {
	return t.IsVector() && t.Elem == component && (t.Len == 2 || t.Len == 4 || t.Len == 8)
}

// decoder checks the parameters of a function that decodes: a block's address, its coordinates, and those within it.
func (c checker) decoder(in *typed.Inst, word int) bool {
	f := c.function(in, word, 3)
	if f == nil {
		return false
	}
	if f.Members[0].Type.Storage != spirv.StorageClassPhysicalStorageBuffer {
		return c.badParameter(in, word, 0, "a PhysicalStorageBuffer pointer")
	}
	dimensions, known := c.Int(c.TypeOf(in.Arg(2)).Arg(0))
	for i := 1; i < len(f.Members); i++ {
		t := f.Members[i].Type
		n, fixed := c.Int(t.LenID)
		if t.Op != spirv.OpTypeArray || !(rule.Int | rule.W32).Fits(t.Elem) || known && fixed && n != dimensions {
			return c.badParameter(in, word, i, "an array of 32-bit integers, one for each dimension of the layout")
		}
	}
	return true
}

// perDimension returns the check of an instruction that sets some numbers for each dimension of a layout or view.
func (c checker) perDimension(result sig.Want, each uint64) rule.Check {
	return func(in *typed.Inst) {
		if !c.Fits(in, result, sig.Same) {
			return
		}
		given := uint64(len(in.Words) - 1)
		dimensions, known := c.Int(c.Type(in.Type).Arg(0))
		if known && given != each*dimensions {
			c.Report(addressing, in, "%v gives %d numbers; want %d for each of %d dimensions",
				in, given, each, dimensions)
			return
		}
		for word := 1; word < len(in.Words); word++ {
			if !c.Operand(in, word, sig.Int32) {
				return
			}
		}
	}
}
