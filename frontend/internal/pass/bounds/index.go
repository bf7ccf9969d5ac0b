package bounds

// In a shader, an index must stay in its own array, also where the next member of the buffer lies behind that.
// A kernel is C, where a pointer may walk over all of its object.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

// maxStep is more bytes than any memory has, and so few that a sum of steps cannot overflow.
const maxStep = 1 << 48

// An index is good if, with bias added, it is less than count.
type index struct {
	value       ir.Value
	bias, count int64
	format      string
}

// The formats take the index, its count and the region's name. "%.0llu" prints nothing for a count of 0.
const (
	outsideArray = "uses index %lld where there are %llu, in %s"
	outsideAny   = "uses index %lld,%.0llu which is outside any array in %s"
)

func (i index) isBad(b emit.Builder) ir.Value {
	if n, known := b.IntValue(i.value); known {
		return b.Bool(uint64(n+i.bias) >= uint64(i.count))
	}
	width := b.Bits(b.TypeOf(i.value))
	switch {
	case i.bias == 0 && width < 64 && i.count >= 1<<(width-1):
		return b.Is(i.value, ir.SLT, 0)
	case i.bias == 0: // vectors compare a narrow index faster
		return b.Is(i.value, ir.UGE, i.count)
	}
	return b.Is(b.With(ir.OpAdd, b.Signed(i.value, ir.I64), i.bias), ir.UGE, i.count)
}

// limit returns the indices of a place with that of one more step, and how far those can reach.
// Passed is the constant offset of the getelementptr so far.
func (t *tracer) limit(step ir.Step, p place, passed int64) ([]index, uint64) {
	n, known := t.IntValue(step.Index)
	length, most := int64(t.Len(step.Into)), maxStep/max(step.Stride, 1)
	mayOverflow := t.Bits(t.TypeOf(step.Index)) > 32 || most < 1<<31
	var added index
	farthest := uint64(unknown)
	switch {
	case known && n >= 0 && (n < length || length == 0 && n < most):
		return p.indices, p.farthest
	case t.IsKernel():
		return p.indices, unknown
	case length != 0:
		added = index{step.Index, 0, length, outsideArray}
		farthest = min(p.farthest+t.layout.Size(step.Into)-uint64(step.Stride), unknown)
	case step.Into == 0 && mayOverflow:
		added = index{step.Index, most, 2 * most, outsideAny}
	case step.Into == 0, !mayOverflow && passed == 0 && t.IsZero(p.offset) && !*p.searched:
		// Nothing lies before a runtime array at the buffer's start, so the check of the buffer sees all.
		return p.indices, unknown
	default:
		added = index{step.Index, 0, most, outsideAny}
	}
	if known {
		farthest = unknown
	}
	return append(slices.Clip(p.indices), added), farthest
}
