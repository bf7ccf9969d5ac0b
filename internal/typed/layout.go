// Explicit layout: where the parts of a type lie in memory that the host or other invocations see.
//
// The decorations Offset, ArrayStride, MatrixStride and RowMajor decide. Where one is missing, the part goes where
// the rules of alignment would first allow it, and in a CPacked struct right after the one before.
// The rules, reflection and lowering all measure through a Layout.

package typed

import "github.com/spv2ir/spv2ir/internal/spirv"

// Packing is one of Vulkan's three sets of rules of alignment.
type Packing uint8

// The packings.
const (
	BasePacking     Packing = iota // std430: a vector is aligned as 2 or 4 of its components
	ExtendedPacking                // std140: matrices, arrays and structs are also aligned to 16 bytes
	ScalarPacking                  // everything is aligned as its widest scalar
)

// LayoutRules chooses how types are measured. The zero value is std430.
type LayoutRules struct {
	Packing Packing
	// Relaxed aligns a vector that is a member as its components are aligned.
	Relaxed bool
	// Leaf, if set, can replace the size and alignment of a scalar, a vector, a pointer or an opaque type.
	// Without it a Boolean takes 4 bytes, a pointer 8, and an opaque type none.
	Leaf func(t *Type) (size, align uint64, replaced bool)
}

// Extent is the room that a type takes, in bytes. Each number saturates at Huge.
type Extent struct {
	Align uint64
	// Size counts whole strides, as the APIs that size a buffer do. Lengths are specialised, and a runtime array
	// takes no room. A struct ends with its last member, unpadded.
	Size uint64
	// Claimed is how far the type reaches in every specialisation that has the user's values, without the padding
	// after an array's last element. Nothing else may lie there.
	Claimed uint64
}

// MatrixLayout is how a member lays out the matrices that it holds, at any depth of arrays.
// The zero value is column-major, with the least stride that the packing allows.
type MatrixLayout struct {
	Stride   uint32 // between columns, or between rows if RowMajor is set
	RowMajor bool
}

// Matrix returns the member's layout of matrices.
func (m *Member) Matrix() MatrixLayout { return MatrixLayout{m.MatrixStride, m.RowMajor} }

// Layout measures the types of one module under one set of rules. It measures each type once.
type Layout struct {
	LayoutRules
	module  *Module
	extents []Extent   // by Type.Index; Align is zero until the type is measured
	offsets [][]uint64 // by Type.Index, only of the structs in which a member lacks a literal Offset
}

// NewLayout returns a Layout for the module's types. A type must be complete before it is measured.
func (m *Module) NewLayout(rules LayoutRules) *Layout { return &Layout{LayoutRules: rules, module: m} }

// Of measures a type. Matrix is the layout that the member which holds it gives to matrices.
func (l *Layout) Of(t *Type, matrix MatrixLayout) Extent {
	switch {
	case t.IsMatrix():
		return l.matrix(t, matrix)
	case hasElements(t) && matrix != MatrixLayout{}:
		return l.array(t, matrix) // it depends on the member, so it is not kept
	case !hasElements(t) && !t.IsStruct():
		return l.leaf(t)
	}
	if l.extents == nil {
		l.extents = make([]Extent, l.module.NumTypes())
	}
	kept := &l.extents[t.Index]
	switch {
	case kept.Align != 0:
	case hasElements(t):
		*kept = l.array(t, matrix)
	default:
		*kept = l.structure(t)
	}
	return *kept
}

// hasElements reports whether a type is laid out as an array.
func hasElements(t *Type) bool { return t.IsArray() || t.Op == spirv.OpTypeNodePayloadArrayAMDX }

// OfMember measures member i of a struct, with the alignment that it needs as a member.
func (l *Layout) OfMember(t *Type, i int) Extent {
	member := &t.Members[i]
	extent := l.Of(member.Type, member.Matrix())
	if l.Relaxed && member.Type.IsVector() {
		extent.Align = l.leaf(member.Type.Elem).Align
	}
	return extent
}

// Offset returns where member i of a struct starts.
func (l *Layout) Offset(t *Type, i int) uint64 {
	if t.Members[i].HasOffset {
		return uint64(t.Members[i].Offset)
	}
	l.Of(t, MatrixLayout{})
	return l.offsets[t.Index][i]
}

// Stride returns the step from one part of an array, a matrix or a vector to the next. In a row-major matrix, the
// columns are one component apart, and the components of a column one row apart.
func (l *Layout) Stride(t *Type, matrix MatrixLayout) uint64 {
	switch {
	case hasElements(t):
		return l.arrayStride(t, l.Of(t.Elem, matrix))
	case t.IsMatrix() && !matrix.RowMajor:
		return l.MatrixStride(t, matrix)
	case t.IsVector() && matrix.RowMajor:
		return uint64(matrix.Stride)
	}
	return l.leaf(t.Scalar()).Size
}

// LeastStride returns the step between the elements of an array of t that declares none.
func (l *Layout) LeastStride(t *Type, matrix MatrixLayout) uint64 { return l.padded(l.Of(t, matrix)) }

func (l *Layout) padded(e Extent) uint64 { return RoundUp(e.Size, l.aggregate(e.Align)) }

// MatrixStride returns the step between the columns of a matrix, or between the rows of a row-major one.
func (l *Layout) MatrixStride(t *Type, matrix MatrixLayout) uint64 {
	if matrix.Stride != 0 {
		return uint64(matrix.Stride)
	}
	line, _ := l.Lines(t, matrix)
	return l.padded(line)
}

// Lines returns the extent of the vectors that a matrix is stored as, and their number.
func (l *Layout) Lines(t *Type, matrix MatrixLayout) (line Extent, count uint64) {
	if matrix.RowMajor {
		return l.vector(t.Scalar(), t.Len), t.Elem.Len
	}
	return l.leaf(t.Elem), t.Len
}

// DeclaredOffset returns the Offset or OffsetIdEXT of a member, unless it has none or that can be specialised.
func (l *Layout) DeclaredOffset(t *Type, i int) (offset uint64, known bool) {
	if t.Members[i].HasOffset {
		return uint64(t.Members[i].Offset), true
	}
	return l.bytesByID(l.module.Decorations(t.ID).Member(i).Find(spirv.DecorationOffsetIdEXT))
}

// DeclaredStride is DeclaredOffset for an array's ArrayStride or ArrayStrideIdEXT.
func (l *Layout) DeclaredStride(t *Type) (stride uint64, known bool) {
	if t.Stride != 0 {
		return uint64(t.Stride), true
	}
	stride, known = l.bytesByID(l.module.Decoration(t.ID, spirv.DecorationArrayStrideIdEXT))
	return stride, known && stride != 0
}

// bytesByID reads a decoration whose parameter is a constant, which may be the size of a descriptor.
func (l *Layout) bytesByID(d *Decoration) (bytes uint64, known bool) {
	if d == nil {
		return 0, false
	}
	def := l.module.Def(ID(d.Word(0)))
	if def.Op != spirv.OpConstantSizeOfEXT {
		return l.module.Int(def.ID)
	}
	bytes = l.leaf(l.module.Type(def.Arg(0))).Size
	return bytes, bytes != 0
}

// aggregate returns the alignment of a matrix, an array or a struct, given that of its parts.
func (l *Layout) aggregate(align uint64) uint64 {
	if l.Packing == ExtendedPacking {
		return RoundUp(align, 16)
	}
	return align
}

func (l *Layout) leaf(t *Type) Extent {
	if l.Leaf != nil {
		if size, align, replaced := l.Leaf(t); replaced {
			return Extent{Align: max(align, 1), Size: size, Claimed: size}
		}
	}
	var size uint64
	switch {
	case t.IsVector():
		return l.vector(t.Elem, t.Len)
	case t.IsNumber():
		size = max(uint64(t.Width)/8, 1)
	case t.IsBool():
		size = 4
	case t.IsPointer():
		size = 8
	}
	return Extent{Align: max(size, 1), Size: size, Claimed: size}
}

func (l *Layout) vector(component *Type, count uint64) Extent {
	each := l.leaf(component)
	size := Times(each.Size, count)
	align := each.Align
	switch {
	case l.Packing == ScalarPacking || count < 2:
	case count == 2:
		align *= 2
	default:
		align *= 4
	}
	return Extent{Align: align, Size: size, Claimed: size}
}

func (l *Layout) matrix(t *Type, matrix MatrixLayout) Extent {
	line, count := l.Lines(t, matrix)
	stride := l.MatrixStride(t, matrix)
	extent := Extent{Align: l.aggregate(line.Align), Size: repeat(count, stride, max(stride, line.Size))}
	extent.Claimed = extent.Size
	if matrix.RowMajor {
		extent.Claimed = repeat(count, stride, line.Size)
	}
	return extent
}

func (l *Layout) array(t *Type, matrix MatrixLayout) Extent {
	element := l.Of(t.Elem, matrix)
	stride := l.arrayStride(t, element)
	extent := Extent{Align: l.aggregate(element.Align), Size: repeat(t.Len, stride, max(stride, element.Size))}
	_, fixedLength := l.module.Settled(t.LenID)
	_, fixedStride := l.DeclaredStride(t)
	if fixedLength && fixedStride {
		extent.Claimed = repeat(t.Len, stride, element.Claimed)
	}
	return extent
}

func (l *Layout) arrayStride(t *Type, element Extent) uint64 {
	if stride, known := l.DeclaredStride(t); known {
		return stride
	}
	return l.padded(element)
}

// repeat returns where the last of several parts ends, given its size and the step between them.
func repeat(count, stride, last uint64) uint64 {
	if count == 0 {
		return 0
	}
	return Plus(Times(count-1, stride), last)
}

func (l *Layout) structure(t *Type) Extent {
	whole := Extent{Align: 1}
	var free uint64 // where a member without an offset may start
	packed := l.module.Decorated(t.ID, spirv.DecorationCPacked)
	for i := range t.Members {
		part := l.OfMember(t, i)
		if packed {
			part.Align = 1
		}
		offset, declared := l.DeclaredOffset(t, i)
		if declared {
			whole.Claimed = max(whole.Claimed, Plus(offset, part.Claimed))
		} else {
			offset = RoundUp(free, part.Align)
		}
		if !t.Members[i].HasOffset {
			l.keepOffset(t, i, offset)
		}
		end := Plus(offset, part.Size)
		free = l.AfterPadding(t.Members[i].Type, part.Align, end)
		whole.Size = max(whole.Size, end)
		whole.Align = max(whole.Align, l.aggregate(part.Align))
	}
	return whole
}

// AfterPadding returns where the next member may start, given the type, the alignment and the end of the one before.
// Only scalar packing lets it use the padding that ends an array or a struct.
func (l *Layout) AfterPadding(t *Type, align, end uint64) uint64 {
	if l.Packing != ScalarPacking && (t.IsArray() || t.IsStruct()) {
		return RoundUp(end, align)
	}
	return end
}

func (l *Layout) keepOffset(t *Type, i int, offset uint64) {
	if l.offsets == nil {
		l.offsets = make([][]uint64, l.module.NumTypes())
	}
	if l.offsets[t.Index] == nil {
		l.offsets[t.Index] = make([]uint64, len(t.Members))
	}
	l.offsets[t.Index][i] = offset
}
