package lower

// Memory has one of two layouts. Where the host or other invocations see it, the decorations decide, and package
// typed measures it. Elsewhere it is LLVM's own, which package ir measures. This file says which holds, and
// whether the two agree. A type for which they do is natural, and its IR type can describe its memory.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// beginLayouts runs once the module has its data layout.
func (l *lowerer) beginLayouts() {
	l.llvmLayout = ir.NewLayout(l.b.Module)
	l.explicitLayout = l.m.NewLayout(typed.LayoutRules{Leaf: l.measureLeaf})
	l.misaligned = hasMisalignedLayout(l.m)
}

// measureLeaf gives a scalar, a pointer or a handle the room that it has in the IR.
func (l *lowerer) measureLeaf(t *typed.Type) (size, align uint64, replaced bool) {
	if t.IsVector() || t.IsNone() {
		return 0, 0, false
	}
	info := l.info(t)
	return info.size, info.align, true
}

// hasExplicitLayout reports whether Offset and the strides count in a storage class.
func (l *lowerer) hasExplicitLayout(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant,
		spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassShaderRecordBufferKHR,
		spirv.StorageClassNodePayloadAMDX:
		return true
	case spirv.StorageClassWorkgroup:
		return l.m.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
	case spirv.StorageClassUniformConstant:
		return l.m.Has(spirv.CapabilityDescriptorHeapEXT)
	}
	return false
}

// hasMisalignedLayout reports whether some offset or stride is no multiple of the scalars that it places.
func hasMisalignedLayout(m *typed.Module) bool {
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

func misplaces(step uint32, t *typed.Type) bool {
	const (
		ofEightBytes = typed.HoldsInt64 | typed.HoldsFloat64 | typed.HoldsPhysicalPointer
		ofFourBytes  = typed.HoldsInt32 | typed.HoldsFloat32 | typed.HoldsBool
		ofTwoBytes   = typed.HoldsInt16 | typed.HoldsFloat16 | typed.HoldsBFloat16
	)
	return step%8 != 0 && t.Holds&ofEightBytes != 0 ||
		step%4 != 0 && t.Holds&ofFourBytes != 0 ||
		step%2 != 0 && t.Holds&ofTwoBytes != 0
}

// matrixLayout returns how a member lays out its matrices. It is zero where that is as in LLVM,
// and otherwise it has a stride.
func (l *lowerer) matrixLayout(member *typed.Member) typed.MatrixLayout {
	layout := member.Matrix()
	if layout == (typed.MatrixLayout{}) {
		return layout
	}
	matrix := member.Type.StripArrays()
	if !matrix.IsMatrix() {
		return typed.MatrixLayout{}
	}
	stride := l.explicitLayout.MatrixStride(matrix, layout)
	if !layout.RowMajor && stride == l.info(matrix.Elem).size {
		return typed.MatrixLayout{}
	}
	return typed.MatrixLayout{Stride: uint32(stride), RowMajor: layout.RowMajor}
}

// dynamicStride returns the constant that ArrayStrideIdEXT names, or 0.
func (l *lowerer) dynamicStride(t *typed.Type) ID {
	return idIn(l.m.Decoration(t.ID, spirv.DecorationArrayStrideIdEXT))
}

// dynamicOffset returns the constant that a member's OffsetIdEXT names, or 0.
func (l *lowerer) dynamicOffset(t *typed.Type, member int) ID {
	if !l.m.Has(spirv.CapabilityDescriptorHeapEXT) {
		return 0
	}
	return idIn(l.m.Decorations(t.ID).Member(member).Find(spirv.DecorationOffsetIdEXT))
}

// idIn returns the id that a decoration has for its parameter, or 0 if there is no decoration.
func idIn(d *typed.Decoration) ID {
	if d == nil {
		return 0
	}
	return ID(d.Word(0))
}

// isNaturalType reports whether a type's explicit layout puts each part where LLVM does.
func (l *lowerer) isNaturalType(t *typed.Type) bool {
	info := l.info(t)
	if info.natural == unknown {
		info.natural = no
		if l.layoutsAgree(t) {
			info.natural = yes
		}
	}
	return info.natural == yes
}

func (l *lowerer) layoutsAgree(t *typed.Type) bool {
	stored := l.storedType(t)
	if l.b.Kind(stored) == ir.KindArray {
		return l.isNaturalType(t.Elem) && l.dynamicStride(t) == 0 &&
			l.explicitLayout.Stride(t, typed.MatrixLayout{}) == l.info(t.Elem).size
	}
	if !t.IsStruct() {
		return true
	}
	for i := range t.Members {
		member := &t.Members[i]
		inPlace := l.dynamicOffset(t, i) == 0 && l.explicitLayout.Offset(t, i) == l.llvmLayout.Offset(stored, i)
		if !inPlace || !l.isNaturalType(member.Type) || l.matrixLayout(member) != (typed.MatrixLayout{}) {
			return false
		}
	}
	return true
}

// memoryType returns the IR type of the memory that holds a t in a storage class.
// Where the explicit layout is not LLVM's own, that is an array of bytes.
func (l *lowerer) memoryType(t *typed.Type, class spirv.StorageClass) ir.Type {
	if !l.hasExplicitLayout(class) || l.isNaturalType(t) {
		return l.storedType(t)
	}
	size := l.explicitLayout.Of(t, typed.MatrixLayout{}).Size
	l.checkSize(t, size)
	return l.b.ArrayType(ir.I8, size)
}

// sizeOf returns the bytes of a t in LLVM's layout, as a constant that is as wide as a pointer.
func (l *lowerer) sizeOf(t *typed.Type) ir.Value {
	return l.b.Int(l.sizeType(), int64(l.sized(t).size))
}

// declaredAlign returns what Alignment or AlignmentId says of id, or 0.
func (l *lowerer) declaredAlign(id ID) uint64 {
	const most = 1 << 32 // that LLVM can state
	var align uint64
	for _, d := range l.m.Decorations(id) {
		switch d.Kind {
		case spirv.DecorationAlignment:
			align = uint64(d.Word(0))
		case spirv.DecorationAlignmentId:
			align, _ = l.m.Specialized(ID(d.Word(0)))
		}
	}
	return min(lowestBit(align), most)
}

// lowestBit returns the alignment that each multiple of n has.
func lowestBit(n uint64) uint64 { return n & -n }

// isWholeBytes reports whether a width in bits is that of 1, 2, 4 or more bytes. LLVM can address only those.
func isWholeBytes(bits int) bool { return bits >= 8 && bits&(bits-1) == 0 }
