// Some limits count a type's scalars, not the memory that an explicit layout gives it.

package device

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// tally counts the scalars of a type, in each way that a limit does.
type tally struct {
	bytes      uint64 // with no padding
	widest     uint64 // the size of the widest; at least 1
	captured   uint64 // bytes in a transform feedback buffer, where each is aligned to its size
	components uint64 // of 32 bits each
	last       uint64 // the components that are used of the last location
}

func (c *checker) tallyOf(t *typed.Type) tally {
	if c.tallies == nil {
		c.tallies = make([]tally, c.NumTypes())
	}
	if c.tallies[t.Index].widest == 0 {
		c.tallies[t.Index] = c.count(t)
	}
	return c.tallies[t.Index]
}

func (c *checker) count(t *typed.Type) tally {
	switch {
	case t.IsScalar(), t.IsPointer():
		size := c.layout.Of(t, typed.MatrixLayout{}).Size
		components := (size + 3) / 4
		return tally{bytes: size, widest: size, captured: size, components: components, last: components}
	case t.IsVector():
		whole := c.tallyOf(t.Elem).repeated(t.Len)
		whole.last = (whole.components+3)%4 + 1
		return whole
	case t.IsMatrix(), t.Op == spirv.OpTypeArray:
		return c.tallyOf(t.Elem).repeated(t.Len)
	}
	whole := tally{widest: 1}
	if t.IsStruct() {
		for _, member := range t.Members {
			whole = whole.followedBy(c.tallyOf(member.Type))
		}
	}
	return whole
}

func (t tally) repeated(n uint64) tally {
	t.bytes = typed.Times(t.bytes, n)
	t.captured = typed.Times(typed.RoundUp(t.captured, t.widest), n)
	t.components = typed.Times(t.components, n)
	return t
}

func (t tally) followedBy(next tally) tally {
	return tally{
		bytes:      typed.Plus(t.bytes, next.bytes),
		widest:     max(t.widest, next.widest),
		captured:   typed.Plus(typed.RoundUp(t.captured, next.widest), next.captured),
		components: typed.Plus(t.components, next.components),
		last:       next.last,
	}
}
