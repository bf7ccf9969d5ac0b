package dwarf

// A shader's debug information has no true offsets: glslang writes zeros. So each composite is bound to the SPIR-V
// struct that it describes, and takes its offsets and strides from how that is laid out in the IR. The first variable
// to reach a composite decides. A kernel's offsets are right as they are written.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// binding is the type that a composite describes, and where it lies.
type binding struct {
	t     *typed.Type // nil until a variable reaches it; no type if their members do not match
	class spirv.StorageClass
}

// bindVariable binds the composites in a variable's type to those of an object, which may be its address.
func (d *Info) bindVariable(variable *typed.Inst, object typed.ID, isDeclared bool) {
	if !d.m.Has(spirv.CapabilityShader) {
		return
	}
	t := d.m.TypeOf(object)
	to := binding{t, spirv.StorageClassFunction}
	if isDeclared && isAddress(t) {
		to = binding{d.m.DataType(object), t.Storage}
	}
	d.bind(d.id(variable, "Type"), to, 0)
}

// bind walks down a debug type and a SPIR-V type side by side.
func (d *Info) bind(id typed.ID, to binding, depth int) {
	for ; depth < maxDepth; depth++ {
		in := d.m.Def(id)
		if !d.usable(in) || to.t.IsNone() {
			return
		}
		switch kindOf(in) {
		case spirv.ShaderDebugTypeArray:
			to.t = to.t.StripArrays()
		case spirv.ShaderDebugTypePointer:
			if to.t.IsPointer() {
				to = binding{to.t.Pointee(), to.t.Storage}
			}
		case spirv.ShaderDebugTypeComposite:
			d.bindMembers(in, to, depth)
		}
		id = cmp.Or(d.id(in, "Base Type"), d.id(in, "Target"))
	}
}

func (d *Info) bindMembers(composite *typed.Inst, to binding, depth int) {
	n := d.node(composite.ID)
	if n.binding.t != nil || !to.t.IsStruct() {
		return
	}
	var members []*typed.Inst
	for _, id := range d.rest(composite) {
		if d.isData(d.m.Def(id)) {
			members = append(members, d.m.Def(id))
		}
	}
	n.binding = to
	if len(members) != len(to.t.Members) {
		n.binding.t = d.m.Type(0)
		return
	}
	for i, member := range members {
		d.bind(d.memberType(member), binding{to.t.Members[i].Type, to.class}, depth+1)
	}
}

// structLayout is where the code puts the members of a struct, in bits.
type structLayout struct {
	t        *typed.Type // nil if the composite is bound to none
	size     uint64
	offsets  []uint64
	explicit bool
}

func (d *Info) measure(b binding) structLayout {
	if b.t == nil || b.t.IsNone() {
		return structLayout{}
	}
	stored := d.code.StoredType(b.t)
	if stored == 0 {
		return structLayout{}
	}
	layout := structLayout{t: b.t, explicit: d.code.HasExplicitLayout(b.class)}
	bytes := d.layouts.LLVM.Size(stored)
	offset := func(i int) uint64 { return d.layouts.LLVM.Offset(stored, i) }
	if layout.explicit {
		bytes = d.layouts.Explicit.Of(b.t, typed.MatrixLayout{}).Size
		offset = func(i int) uint64 { return d.layouts.Explicit.Offset(b.t, i) }
	}
	layout.size = times(8, bytes)
	for i := range b.t.Members {
		layout.offsets = append(layout.offsets, times(8, offset(i)))
	}
	return layout
}

// stridedKey names a debug type under the strides of a SPIR-V type.
type stridedKey struct {
	id     typed.ID
	t      *typed.Type
	matrix typed.MatrixLayout
}

// withStrides returns the debug type id with the strides of t, where that declares any.
func (d *Info) withStrides(id typed.ID, t *typed.Type, matrix typed.MatrixLayout, depth int) sizedType {
	key := stridedKey{id, t, matrix}
	if known, isKnown := d.stridedTypes[key]; isKnown {
		return known
	}
	var made description
	array, column := d.def(id, spirv.ShaderDebugTypeArray), d.columnOf(id)
	switch {
	case array != nil && t.IsArray() && t.Stride != 0 && depth < maxDimensions:
		made = d.stridedArray(array, t, matrix, depth)
	case column != nil && t.IsMatrix() && matrix.Stride != 0:
		made = d.stridedMatrix(column, t, matrix)
	default:
		return d.dataType(id)
	}
	d.stridedTypes[key] = sizedType{d.b.Node(made.kind, made.fields...), made.size}
	return d.stridedTypes[key]
}

// columnOf returns the vector type in a DebugTypeMatrix, or nil.
func (d *Info) columnOf(id typed.ID) *typed.Inst {
	matrix := d.def(id, spirv.ShaderDebugTypeMatrix)
	if matrix == nil {
		return nil
	}
	return d.def(d.id(matrix, "Vector Type"), spirv.ShaderDebugTypeVector)
}

// stridedArray takes one of SPIR-V's nested arrays for each dimension.
func (d *Info) stridedArray(array *typed.Inst, t *typed.Type, matrix typed.MatrixLayout, depth int) description {
	dimensions := d.dimensions(array)
	d.node(array.ID).strided = true
	for i := 0; i < len(dimensions) && t.IsArray(); i++ {
		dimensions[i].stride = d.layouts.Explicit.Stride(t, matrix)
		t = t.Elem
	}
	element := d.withStrides(d.id(array, "Base Type"), t, matrix, depth+len(dimensions))
	return d.array(element, dimensions)
}

// stridedMatrix is an array of components in two dimensions, since a row-major column is no vector.
func (d *Info) stridedMatrix(column *typed.Inst, t *typed.Type, matrix typed.MatrixLayout) description {
	component := d.dataType(d.id(column, "Base Type"))
	columns := dimension{count: t.Len, stride: d.layouts.Explicit.Stride(t, matrix)}
	rows := dimension{count: t.Elem.Len}
	if matrix.RowMajor {
		rows.stride = d.layouts.Explicit.Stride(t.Elem, matrix)
	}
	return d.array(component, []dimension{columns, rows})
}
