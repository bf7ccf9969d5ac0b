package dwarf

// Vectors, matrices and arrays are all arrays to DWARF: an element's type, and a subrange for each dimension.

import (
	"cmp"
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

const maxDimensions = 64

// dimension is one of an array's. Its count is a number, a variable, or unknown.
type dimension struct {
	count, stride          uint64 // the stride is in bytes, and 0 where the elements touch
	variable, lower, upper ir.Meta
}

func (d *Info) vector(component sizedType, count uint64) description {
	if count == 0 || count > math.MaxUint16 || component.size == 0 || component.size > math.MaxUint16 {
		return d.array(sizedType{meta: component.meta}, []dimension{{}})
	}
	alike := d.b.VectorType(d.b.IntType(int(component.size)), int(count))
	size := 8 * d.layouts.LLVM.Size(alike)
	return compositeType(size,
		d.tag("DW_TAG_array_type"), d.baseType(component.meta), d.bits("size", size), d.word("flags", "DIFlagVector"),
		d.list("elements", []ir.Meta{d.subrange(dimension{count: count})}))
}

func (d *Info) array(element sizedType, dimensions []dimension) description {
	size := element.size
	subranges := make([]ir.Meta, len(dimensions))
	for i, dimension := range slices.Backward(dimensions) {
		subranges[i] = d.subrange(dimension)
		if dimension.stride == 0 || dimension.count == 0 {
			size = times(size, dimension.count)
		} else { // the rows of a row-major matrix span more than its columns
			size = max(size, times(8*dimension.stride, dimension.count))
		}
	}
	return compositeType(size,
		d.tag("DW_TAG_array_type"), d.baseType(element.meta), d.bits("size", size), d.list("elements", subranges))
}

func (d *Info) subrange(x dimension) ir.Meta {
	end := field("count", cmp.Or(x.variable, d.bits("count", x.count).Value))
	switch {
	case end.Value != 0:
	case x.upper != 0:
		end = field("upperBound", x.upper)
	default:
		end = d.word("count", "-1")
	}
	return d.b.Node("DISubrange", end, field("lowerBound", x.lower), d.bits("stride", x.stride))
}

// dimensions reads those of a DebugTypeArray or a DebugTypeMatrix. There is at least one.
func (d *Info) dimensions(in *typed.Inst) []dimension {
	if kindOf(in) == spirv.ShaderDebugTypeMatrix {
		return []dimension{{count: d.size(in, "Vector Count")}}
	}
	counts := d.rest(in)
	half := len(counts) / 2
	if half > 0 && len(counts)%2 == 0 && d.isLowerBound(in, counts[half]) { // llvm-spirv appends one for each count
		counts = counts[:half]
	}
	counts = counts[:min(len(counts), maxDimensions)]
	dimensions := make([]dimension, max(len(counts), 1))
	for i, count := range counts {
		dimensions[i] = d.dimension(count)
	}
	return dimensions
}

func (d *Info) dimension(count typed.ID) (x dimension) {
	if subrange := d.def(count, spirv.ShaderDebugTypeSubrange); subrange != nil {
		x.lower = d.bound(d.idAt(subrange, 0))
		x.upper = d.bound(d.idAt(subrange, 1))
		count = d.idAt(subrange, 2)
	}
	if n, isNumber := d.m.Specialized(count); isNumber {
		x.count = bounded(n)
	} else {
		x.variable = d.bound(count)
	}
	return x
}

// isLowerBound reports whether an operand of an array cannot be a count. For a shader's compiler,
// a zero can: it stands for a runtime array.
func (d *Info) isLowerBound(array *typed.Inst, id typed.ID) bool {
	const translator = 6 // the generator's number, in the header
	isFromTranslator := array.Set != spirv.SetShaderDebug || d.m.Generator>>16 == translator
	n, isNumber := d.m.Int(id)
	return d.isNone(id) || isNumber && n == 0 && isFromTranslator
}

// bound returns a number or a variable that bounds an array, or 0.
func (d *Info) bound(id typed.ID) ir.Meta {
	if _, isNumber := d.m.Specialized(id); isNumber {
		return d.b.MetaInt(d.m.Constant(id).Signed())
	}
	in := d.m.Def(id)
	if !d.usable(in) {
		return 0
	}
	// LLVM orders variables by what their bounds need, and finds no order in a cycle. So no array may be a bound.
	switch d.typeKind(d.id(in, "Type")) {
	case spirv.ShaderDebugTypeBasic, spirv.ShaderDebugTypedef, spirv.ShaderDebugTypeQualifier:
		if kindOf(in) == spirv.ShaderDebugGlobalVariable {
			return d.global(in)
		}
		return d.local(id).meta
	}
	return 0
}
