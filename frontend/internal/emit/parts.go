package emit

import "github.com/spv2ir/spv2ir/ir"

// These treat vectors, arrays, structs and scalars alike, as lists of parts.

// Parts returns the lanes of a vector, or the parts of an array or a struct. A scalar is its own one part.
func (b Builder) Parts(x ir.Value) []ir.Value {
	if !b.IsComposite(b.TypeOf(x)) {
		return []ir.Value{x}
	}
	parts := make([]ir.Value, b.Len(b.TypeOf(x)))
	for i := range parts {
		parts[i] = b.Extract(x, i)
	}
	return parts
}

// Build undoes [Builder.Parts]: it makes a value of type t from a function that gives each part.
func (b Builder) Build(t ir.Type, part func(i int) ir.Value) ir.Value {
	if !b.IsComposite(t) {
		return part(0)
	}
	parts := make([]ir.Value, b.Len(t))
	for i := range parts {
		parts[i] = part(i)
	}
	return b.Construct(t, parts...)
}

// IsComposite reports whether t is a vector, an array or a struct.
func (b Builder) IsComposite(t ir.Type) bool {
	kind := b.Kind(t)
	return kind == ir.KindVector || kind == ir.KindArray || kind == ir.KindStruct
}

// Ramp returns the vector of i32 that has 0, step, 2 × step and so on.
func (b Builder) Ramp(lanes int, step int64) ir.Value {
	return b.Build(b.VectorType(ir.I32, lanes), func(i int) ir.Value { return b.I32(int64(i) * step) })
}
