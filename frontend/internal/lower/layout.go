package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// matrixLayout is how a struct member lays out its matrices. The zero value is LLVM's own layout.
type matrixLayout struct {
	stride   uint32
	rowMajor bool
}

func (l *Lowerer) matrixLayout(member *typed.Member) matrixLayout {
	if !member.RowMajor && member.MatrixStride == 0 {
		return matrixLayout{}
	}
	matrix := member.Type.StripArrays()
	switch {
	case !matrix.IsMatrix():
	case member.RowMajor && member.MatrixStride == 0:
		return matrixLayout{uint32(powerOfTwoAbove(matrix.Len * l.info(matrix.Scalar()).size)), true}
	case member.RowMajor || uint64(member.MatrixStride) != l.info(matrix.Elem).size:
		return matrixLayout{member.MatrixStride, member.RowMajor}
	}
	return matrixLayout{}
}

// hasExplicitLayout reports whether Offset and the strides count in a storage class.
func (l *Lowerer) hasExplicitLayout(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant,
		spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassShaderRecordBufferKHR, spirv.StorageClassNodePayloadAMDX:
		return true
	case spirv.StorageClassWorkgroup:
		return l.M.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
	case spirv.StorageClassUniformConstant:
		return l.M.Has(spirv.CapabilityDescriptorHeapEXT)
	}
	return false
}

func hasMisalignedLayout(m *typed.Module) bool {
	misplaces := func(step uint32, t *typed.Type) bool {
		return step%8 != 0 && t.Holds&(typed.HoldsInt64|typed.HoldsFloat64|typed.HoldsPhysicalPointer) != 0 ||
			step%4 != 0 && t.Holds&(typed.HoldsInt32|typed.HoldsFloat32|typed.HoldsBool) != 0 ||
			step%2 != 0 && t.Holds&(typed.HoldsInt16|typed.HoldsFloat16|typed.HoldsBFloat16) != 0
	}
	types := m.Types()
	for i := range types {
		if misplaces(types[i].Stride, types[i].Elem) {
			return true
		}
		for _, member := range types[i].Members {
			if misplaces(member.Offset|member.MatrixStride, member.Type) {
				return true
			}
		}
	}
	return false
}

// IsBuffer reports whether a variable of a storage class is a buffer, or an array of them, that descriptors bind.
func IsBuffer(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer
}

// IsBufferArray reports whether t, in a storage class, is an array of separate buffers.
func IsBufferArray(t *typed.Type, class spirv.StorageClass) bool {
	return t.IsArray() && IsBuffer(class) && t.StripArrays().IsBlock()
}

// extent returns the bytes up to the end of a t under its explicit layout. A runtime array has none.
func (l *Lowerer) extent(t *typed.Type, matrix matrixLayout) uint64 {
	switch info := l.info(t); {
	case t.IsStruct():
		return info.extent
	case t.IsMatrix() && matrix.rowMajor:
		return t.Elem.Len * uint64(matrix.stride)
	case t.IsVector():
		return t.Len * l.info(t.Elem).size
	case t.IsMatrix() || t.Op == spirv.OpTypeArray:
		each := l.extent(t.Elem, matrix)
		if stride := l.declaredStride(t, matrix); stride != 0 {
			return l.bytes(t, t.Len-1, stride) + max(each, stride)
		}
		return l.bytes(t, t.Len, l.padded(t.Elem, each))
	default:
		return info.size
	}
}

// padded returns the step between values of type t, which has an extent, where no stride is declared.
func (l *Lowerer) padded(t *typed.Type, extent uint64) uint64 {
	return roundUp(extent, l.info(t).align)
}

func (l *Lowerer) declaredStride(t *typed.Type, matrix matrixLayout) uint64 {
	switch {
	case t.IsMatrix() && matrix.rowMajor:
		return l.info(t.Scalar()).size
	case t.IsMatrix(), t.IsVector() && matrix.rowMajor:
		return uint64(matrix.stride)
	case t.IsVector():
		return 0
	}
	return uint64(t.Stride)
}

// stride returns the step between the parts of an array, a matrix or a vector under its explicit layout.
func (l *Lowerer) stride(t *typed.Type, matrix matrixLayout) uint64 {
	if stride := l.declaredStride(t, matrix); stride != 0 {
		return stride
	}
	return l.padded(t.Elem, l.extent(t.Elem, matrix))
}

// dynamicStride returns the constant that ArrayStrideIdEXT names, or 0.
func (l *Lowerer) dynamicStride(t *typed.Type) ID {
	if d := l.M.Decoration(t.ID, spirv.DecorationArrayStrideIdEXT); d != nil {
		return ID(d.Word(0))
	}
	return 0
}

// dynamicOffset returns the constant that a member's OffsetIdEXT names, or 0.
func (l *Lowerer) dynamicOffset(t *typed.Type, member int) ID {
	if !l.M.Has(spirv.CapabilityDescriptorHeapEXT) {
		return 0
	}
	if d := l.M.Decorations(t.ID).Member(member).Find(spirv.DecorationOffsetIdEXT); d != nil {
		return ID(d.Word(0))
	}
	return 0
}

// Memory returns the IR type, size and alignment of the memory that holds a t in a storage class.
// Where the explicit layout is not LLVM's own, the type is an array of bytes.
func (l *Lowerer) Memory(t *typed.Type, class spirv.StorageClass) (content ir.Type, size, align uint64) {
	info := l.info(t)
	if !l.hasExplicitLayout(class) {
		return info.stored, info.size, info.align
	}
	if info.natural {
		return info.stored, info.size, info.align
	}
	size = l.extent(t, matrixLayout{})
	return l.B.ArrayType(ir.I8, size), size, info.align
}

// ScalarAlign returns the most alignment that a scalar in a t needs. A buffer is trusted to have no more.
func (l *Lowerer) ScalarAlign(t *typed.Type) uint64 { return l.info(t).scalarAlign }

// DeclaredAlign returns what Alignment or AlignmentId says of id, or 0. Of a number that is no
// power of two it takes the lowest set bit.
func (l *Lowerer) DeclaredAlign(id ID) uint64 {
	var align uint64
	for _, d := range l.M.Decorations(id) {
		switch d.Kind {
		case spirv.DecorationAlignment:
			align = uint64(d.Word(0))
		case spirv.DecorationAlignmentId:
			align, _ = l.M.Specialized(ID(d.Word(0)))
		}
	}
	const most = 1 << 32 // that LLVM can state
	return min(align&-align, most)
}
