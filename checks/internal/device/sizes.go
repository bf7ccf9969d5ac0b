package device

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// huge is where sizes saturate: past every limit, and safe to add to.
const huge = 1 << 60

func times(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return min(low, huge)
	}
	return huge
}

func plus(a, b uint64) uint64 { return min(min(a, huge)+min(b, huge), huge) }

func roundUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// size measures a type in each way that a limit counts.
type size struct {
	bytes      uint64 // of its scalars alone
	captured   uint64 // in a transform feedback buffer, where scalars are aligned to their size
	scalar     uint64 // the size of its widest scalar
	laidOut    uint64 // by its explicit layout, or else by the standard storage buffer layout
	align      uint64 // in the standard layout
	components uint64 // 32 bits each
	last       uint64 // components used of its last location
}

func (c *checker) sizeOf(t *typed.Type) size {
	if t.IsNone() {
		return size{scalar: 1, align: 1}
	}
	if c.sizes == nil {
		c.sizes = make([]size, c.NumTypes())
	}
	if c.sizes[t.Index].align == 0 {
		c.sizes[t.Index] = c.measure(t)
	}
	return c.sizes[t.Index]
}

func (c *checker) measure(t *typed.Type) size {
	switch {
	case t.IsScalar(), t.IsPointer():
		n := uint64(max(t.Width/8, 1))
		if t.IsBool() {
			n = 4
		} else if t.IsPointer() {
			n = 8
		}
		return size{bytes: n, captured: n, scalar: n, laidOut: n, align: n, components: (n + 3) / 4, last: (n + 3) / 4}
	case t.IsVector():
		s := c.sizeOf(t.Elem).repeated(t.Len, 0)
		s.align *= min(roundUp(max(t.Len, 1), 2), 4)
		s.last = (s.components+3)%4 + 1
		return s
	case t.IsMatrix(), t.Op == spirv.OpTypeArray:
		return c.sizeOf(t.Elem).repeated(t.Len, uint64(t.Stride))
	case t.IsStruct():
		return c.measureStruct(t)
	}
	return size{scalar: 1, align: 1}
}

func (s size) repeated(n, stride uint64) size {
	if stride == 0 {
		stride = roundUp(s.laidOut, s.align)
	}
	s.bytes, s.captured, s.laidOut = times(s.bytes, n), times(roundUp(s.captured, s.scalar), n), times(stride, n)
	s.components = times(s.components, n)
	return s
}

func (c *checker) measureStruct(t *typed.Type) size {
	s := size{scalar: 1, align: 1}
	for _, member := range t.Members {
		part := c.sizeOf(member.Type)
		offset := roundUp(s.laidOut, part.align)
		if member.HasOffset {
			offset = uint64(member.Offset)
		}
		if m := member.Type; m.IsMatrix() && member.MatrixStride != 0 {
			vectors := m.Len
			if member.RowMajor {
				vectors = m.Elem.Len
			}
			part.laidOut = times(vectors, uint64(member.MatrixStride))
		}
		s = size{
			bytes: plus(s.bytes, part.bytes), captured: plus(roundUp(s.captured, part.scalar), part.captured),
			scalar: max(s.scalar, part.scalar), laidOut: max(s.laidOut, plus(offset, part.laidOut)), align: max(s.align, part.align),
			components: plus(s.components, part.components), last: part.last,
		}
	}
	return s
}
