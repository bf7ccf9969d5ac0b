// Package layout gives the sizes and offsets that LLVM uses on the 64-bit hosts of the CPU target.
package layout

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/ir"
)

// Huge is where sizes stop growing. No memory is that large.
const Huge = 1 << 48

// Layouts remembers what it has measured in one module.
type Layouts struct {
	m     *ir.Module
	known []entry // by type
}

type entry struct {
	size, align, scalars uint64
	offsets              []uint64 // of a struct's members
}

// New returns the layouts of a module's types.
func New(m *ir.Module) *Layouts { return &Layouts{m: m} }

// Size returns the distance between neighbours in an array of t.
func (l *Layouts) Size(t ir.Type) uint64 { return l.of(t).size }

// Align returns the alignment of t.
func (l *Layouts) Align(t ir.Type) uint64 { return l.of(t).align }

// Scalars counts the numbers and pointers in t.
func (l *Layouts) Scalars(t ir.Type) uint64 { return l.of(t).scalars }

// Offset returns where part i of a vector, an array or a struct starts.
func (l *Layouts) Offset(t ir.Type, i int) uint64 {
	if l.m.Kind(t) == ir.KindStruct {
		return l.of(t).offsets[i]
	}
	return uint64(i) * l.Size(l.m.Elem(t))
}

// RoundUp rounds n up to a multiple of align, a power of two.
func RoundUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

func times(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return min(low, Huge)
	}
	return Huge
}

func (l *Layouts) of(t ir.Type) entry {
	if missing := int(t) + 1 - len(l.known); missing > 0 {
		l.known = append(l.known, make([]entry, missing)...)
	}
	if l.known[t].align == 0 {
		e := l.measure(t)
		l.known[t] = e
	}
	return l.known[t]
}

func (l *Layouts) measure(t ir.Type) entry {
	switch m := l.m; m.Kind(t) {
	case ir.KindVoid:
		return entry{align: 1}
	case ir.KindArray:
		elem := l.of(m.Elem(t))
		return entry{size: times(elem.size, m.Len(t)), align: elem.align, scalars: times(elem.scalars, m.Len(t))}
	case ir.KindStruct:
		e := entry{align: 1}
		for _, member := range m.Members(t) {
			part := l.of(member)
			if !m.IsPacked(t) {
				e.size, e.align = RoundUp(e.size, part.align), max(e.align, part.align)
			}
			e.offsets = append(e.offsets, e.size)
			e.size, e.scalars = min(e.size+part.size, Huge), min(e.scalars+part.scalars, Huge)
		}
		e.size = RoundUp(e.size, e.align)
		return e
	default:
		width, lanes := uint64(m.Bits(t)), uint64(m.Lanes(t))
		if width == 0 {
			width = 64 // a pointer
		}
		size := uint64(1) << bits.Len64((width*lanes+7)/8-1)
		return entry{size: size, align: size, scalars: lanes}
	}
}

// A Step adds Index × Scale bytes to an address. The index is signed.
type Step struct {
	Index ir.Value
	Scale int64
}

// Steps takes a getelementptr apart into its constant offset and the rest.
func (l *Layouts) Steps(gep ir.Value) (offset int64, steps []Step) {
	m, t := l.m, l.m.ValueType(gep)
	for i, index := range m.Operands(gep)[1:] {
		n, constant := m.IntValue(index)
		if i > 0 && m.Kind(t) == ir.KindStruct {
			offset, t = offset+int64(l.Offset(t, int(n))), m.Member(t, int(n))
			continue
		}
		if i > 0 {
			t = m.Elem(t)
		}
		if scale := int64(l.Size(t)); constant {
			offset += n * scale
		} else {
			steps = append(steps, Step{index, scale})
		}
	}
	return offset, steps
}
