package nvptx

// A vector of three takes the room of four. The back end writes only the three into an initializer, so that all
// which follows them lands too early.

import (
	"math/bits"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/ir"
)

// padInitializers fills each vector in an initializer up to a power of two, with zeros.
func padInitializers(u *pass.Unit) {
	p := padder{emit.New(u.Module), map[ir.Type]ir.Type{}}
	padded := map[ir.Value]ir.Value{}
	for global := range u.Globals() {
		for _, initializer := range u.Operands(global) {
			if t := u.TypeOf(initializer); u.Op(initializer) == ir.OpAggregate && p.typeOf(t) != t {
				padded[global] = p.constant(initializer)
			}
		}
	}
	if len(padded) > 0 {
		spaces.Reinitialize(u, padded)
	}
}

type padder struct {
	emit.Builder
	types map[ir.Type]ir.Type
}

func (p padder) typeOf(t ir.Type) ir.Type {
	if p.types[t] == 0 {
		p.types[t] = p.rebuild(t)
	}
	return p.types[t]
}

func (p padder) rebuild(t ir.Type) ir.Type {
	switch p.Kind(t) {
	case ir.KindVector:
		return p.VectorType(p.Elem(t), 1<<bits.Len(uint(p.Lanes(t)-1)))
	case ir.KindArray:
		return p.ArrayType(p.typeOf(p.Elem(t)), p.Len(t))
	}
	members := slices.Clone(p.Members(t))
	for i, member := range members {
		members[i] = p.typeOf(member)
	}
	switch {
	case slices.Equal(members, p.Members(t)):
		return t
	case p.IsPacked(t):
		return p.PackedStructType(members...)
	}
	return p.StructType(members...)
}

func (p padder) constant(v ir.Value) ir.Value {
	t := p.typeOf(p.TypeOf(v))
	switch {
	case t == p.TypeOf(v):
		return v
	case p.Op(v) != ir.OpAggregate: // zeros, or undefined
		return p.Zero(t)
	}
	parts := slices.Clone(p.Operands(v))
	for i, part := range parts {
		parts[i] = p.constant(part)
	}
	for uint64(len(parts)) < p.Len(t) {
		parts = append(parts, p.Zero(p.Elem(t)))
	}
	return p.Aggregate(t, parts...)
}
