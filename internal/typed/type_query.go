// Questions about a type. Each has an answer for every type, and for no type.

package typed

import "github.com/spv2ir/spv2ir/internal/spirv"

// IsNone reports whether t stands in for a type that is not there.
func (t *Type) IsNone() bool { return t.Op == spirv.OpNone }

// IsVoid reports whether t is OpTypeVoid.
func (t *Type) IsVoid() bool { return t.Op == spirv.OpTypeVoid }

// IsBool reports whether t is a Boolean scalar.
func (t *Type) IsBool() bool { return t.Op == spirv.OpTypeBool }

// IsInt reports whether t is an integer scalar.
func (t *Type) IsInt() bool { return t.Op == spirv.OpTypeInt }

// IsFloat reports whether t is a floating-point scalar, in any encoding.
func (t *Type) IsFloat() bool { return t.Op == spirv.OpTypeFloat }

// IsEncodedFloat reports whether t is a float that is not IEEE 754, such as bfloat16.
func (t *Type) IsEncodedFloat() bool { return t.IsFloat() && len(t.Def.Words) > 1 }

// Encoding returns the encoding of a type for which IsEncodedFloat holds.
func (t *Type) Encoding() spirv.FPEncoding { return spirv.FPEncoding(t.Word(1)) }

// IsNumber reports whether t is an integer or floating-point scalar.
func (t *Type) IsNumber() bool { return t.IsInt() || t.IsFloat() }

// IsScalar reports whether t is a number or a Boolean.
func (t *Type) IsScalar() bool { return t.IsNumber() || t.IsBool() }

// IsVector reports whether t is a vector, its count being a literal or an id.
func (t *Type) IsVector() bool { return t.Op == spirv.OpTypeVector || t.Op == spirv.OpTypeVectorIdEXT }

// IsMatrix reports whether t is OpTypeMatrix.
func (t *Type) IsMatrix() bool { return t.Op == spirv.OpTypeMatrix }

// IsCooperativeMatrix reports whether t is a cooperative matrix of either extension.
func (t *Type) IsCooperativeMatrix() bool {
	return t.Op == spirv.OpTypeCooperativeMatrixKHR || t.Op == spirv.OpTypeCooperativeMatrixNV
}

// IsArray reports whether t is an array, sized or not.
func (t *Type) IsArray() bool { return t.Op == spirv.OpTypeArray || t.Op == spirv.OpTypeRuntimeArray }

// IsStruct reports whether t is a struct.
func (t *Type) IsStruct() bool { return t.Op == spirv.OpTypeStruct }

// IsBlock reports whether t is a Block or BufferBlock struct.
func (t *Type) IsBlock() bool { return t.Block || t.BufferBlock }

// IsComposite reports whether t has parts that an index selects.
func (t *Type) IsComposite() bool {
	return t.IsVector() || t.IsMatrix() || t.IsArray() || t.IsStruct() || t.IsCooperativeMatrix() ||
		t.Op == spirv.OpTypeNodePayloadArrayAMDX
}

// IsPointer reports whether t is a pointer, typed or not.
func (t *Type) IsPointer() bool {
	return t.Op == spirv.OpTypePointer || t.Op == spirv.OpTypeUntypedPointerKHR
}

// Pointee returns what a typed pointer points to; for anything else, no type.
func (t *Type) Pointee() *Type {
	if t.Op == spirv.OpTypePointer {
		return t.Elem
	}
	return t.none
}

// Scalar returns the component of a vector, matrix or cooperative matrix; any other type is its own.
func (t *Type) Scalar() *Type {
	for t.IsVector() || t.IsMatrix() || t.IsCooperativeMatrix() {
		t = t.Elem
	}
	return t
}

// Lanes returns a vector's number of components, and 1 for any other type.
func (t *Type) Lanes() int {
	if t.IsVector() {
		return int(min(t.Len, 1<<31-1))
	}
	return 1
}

// StripArrays returns the element of nested arrays; any other type is its own.
func (t *Type) StripArrays() *Type {
	for t.IsArray() {
		t = t.Elem
	}
	return t
}

// Part returns the type of a composite's part i; no type if t has none, or is a struct that is too short.
func (t *Type) Part(i uint64) *Type {
	switch {
	case t.IsStruct() && i < uint64(len(t.Members)):
		return t.Members[i].Type
	case t.IsComposite():
		return t.Elem
	}
	return t.none
}

// Word returns operand word i of the declaration, or zero.
func (t *Type) Word(i int) uint32 {
	if t.Def == nil {
		return 0
	}
	return t.Def.Word(i)
}

// Arg returns operand word i of the declaration as an id, or zero.
func (t *Type) Arg(i int) ID { return ID(t.Word(i)) }

// Image holds the operands of OpTypeImage.
type Image struct {
	Texel     *Type
	Dim       spirv.Dim
	Depth     uint32
	Arrayed   uint32
	MS        uint32
	Sampled   uint32
	Format    spirv.ImageFormat
	Access    spirv.AccessQualifier
	HasAccess bool
}

// Image describes an image type, or the image of a sampled image type.
func (t *Type) Image() (image Image, ok bool) {
	if t.Op == spirv.OpTypeSampledImage {
		t = t.Elem
	}
	if t.Op != spirv.OpTypeImage {
		return Image{Texel: t.none}, false
	}
	return Image{
		t.Elem, spirv.Dim(t.Word(1)), t.Word(2), t.Word(3), t.Word(4), t.Word(5),
		spirv.ImageFormat(t.Word(6)), spirv.AccessQualifier(t.Word(7)), len(t.Def.Words) > 7,
	}, true
}
