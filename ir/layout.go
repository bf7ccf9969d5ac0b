package ir

// This file gives the sizes and offsets that LLVM uses for types in memory.

import (
	"math/bits"
)

// MaxSize is where sizes stop growing. No memory is that large, so it stands for "too large".
const MaxSize = 1 << 62

// Layout measures the types of one module, in bytes, as LLVM does under the module's DataLayout.
// A target type counts as a pointer. It remembers what it has measured, so give each goroutine its own.
type Layout struct {
	m     *Module
	rules dataLayout
	known []measure // by type
}

type measure struct {
	size, align, scalars uint64
	offsets              []uint64 // of a struct's members
}

// NewLayout returns the layout of a module's types, under the DataLayout that it has now.
//
// A module that has a Triple and no DataLayout gets its target's from opt. This package does not know those.
// It then assumes pointers of 64 bits, and numbers that are aligned to their size, up to 8 bytes.
func NewLayout(m *Module) *Layout {
	text := m.DataLayout
	if text == "" && m.Triple != "" {
		text = "i64:64"
	}
	return &Layout{m: m, rules: parseDataLayout(text)}
}

// Size returns the distance between neighbours in an array of t. A type that has no size gives 0.
func (l *Layout) Size(t Type) uint64 { return l.of(t).size }

// StoreSize returns the bytes that a store of a t writes: 12 for <3 x float>, whose Size is 16.
func (l *Layout) StoreSize(t Type) uint64 {
	width := l.bits(t)
	if width != 0 {
		return (width + 7) / 8
	}
	return l.Size(t)
}

// Align returns the alignment of t.
func (l *Layout) Align(t Type) uint64 { return l.of(t).align }

// Scalars counts the numbers, pointers and handles in t.
func (l *Layout) Scalars(t Type) uint64 { return l.of(t).scalars }

// Offset returns where part i of a vector, an array or a struct starts.
func (l *Layout) Offset(t Type, i int) uint64 {
	offsets := l.of(t).offsets
	if uint(i) < uint(len(offsets)) {
		return offsets[i]
	}
	if i < 0 || l.m.Kind(t) == KindFunction {
		return 0
	}
	return product(uint64(i), l.Size(l.m.Elem(t)))
}

// A Step is a part of a getelementptr. It adds Index × Stride bytes, and the index is signed.
type Step struct {
	Index  Value
	Stride int64
	// Into is the array or the vector that the index selects from. It is 0 for the first index,
	// which steps over whole values.
	Into Type
}

// Steps takes a getelementptr apart into the bytes that its members of structs add, and its other indices.
func (l *Layout) Steps(gep Value) (memberOffset int64, steps []Step) {
	m := l.m
	if m.Op(gep) != OpGetElementPtr || len(m.Operands(gep)) == 0 {
		return 0, nil
	}
	t := m.ValueType(gep)
	for i, index := range m.Operands(gep)[1:] {
		switch {
		case i == 0:
			steps = append(steps, Step{index, int64(l.Size(t)), 0})
		case m.Kind(t) == KindStruct:
			member, _ := m.IntValue(index)
			memberOffset += int64(l.Offset(t, int(member)))
			t = m.Member(t, int(member))
		default:
			steps = append(steps, Step{index, int64(l.Size(m.Elem(t))), t})
			t = m.Elem(t)
		}
	}
	return memberOffset, steps
}

func (l *Layout) of(t Type) measure {
	if int(t) >= len(l.m.types) {
		return measure{align: 1}
	}
	if l.known == nil {
		l.known = make([]measure, 0, max(len(l.m.types), usualTypes))
	}
	for len(l.known) <= int(t) {
		// A type's parts are older than it is, so they have been measured.
		l.known = append(l.known, l.measure(Type(len(l.known))))
	}
	return l.known[t]
}

func (l *Layout) measure(t Type) measure {
	info := l.m.info(t)
	switch info.kind {
	case KindInt:
		return padded(info.n, l.rules.integerAlign(info.n), 1)
	case KindFloat:
		return padded(info.n, l.rules.align('f', info.n), 1)
	case KindPointer, KindTarget:
		pointer := l.rules.pointer(l.m.AddressSpace(t))
		return padded(pointer.bits, pointer.align, 1)
	case KindVector:
		width := l.bits(t)
		return padded(width, l.rules.align('v', width), info.n)
	case KindArray:
		elem := l.of(info.elem)
		return measure{size: product(elem.size, info.n), align: elem.align, scalars: product(elem.scalars, info.n)}
	case KindStruct:
		return l.measureStruct(info)
	}
	return measure{align: 1}
}

// bits returns the width of a number, a pointer or a vector of them, and 0 for any other type.
func (l *Layout) bits(t Type) uint64 {
	width := uint64(l.m.Bits(t))
	if l.m.Kind(l.m.Scalar(t)) == KindPointer {
		width = l.rules.pointer(l.m.AddressSpace(t)).bits
	}
	return width * uint64(l.m.Lanes(t))
}

// padded measures some bits that take up a whole number of their alignments.
func padded(width, align, scalars uint64) measure {
	return measure{size: roundUp((width+7)/8, align), align: align, scalars: scalars}
}

func (l *Layout) measureStruct(info *typeInfo) measure {
	whole := measure{align: 1, offsets: make([]uint64, len(info.members))}
	for i, member := range info.members {
		part := l.of(member)
		if !info.packed {
			whole.size = roundUp(whole.size, part.align)
			whole.align = max(whole.align, part.align)
		}
		whole.offsets[i] = whole.size
		whole.size = min(whole.size+part.size, MaxSize)
		whole.scalars = min(whole.scalars+part.scalars, MaxSize)
	}
	whole.size = roundUp(whole.size, whole.align)
	return whole
}

func roundUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

func powerOfTwoAbove(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

// product multiplies, up to MaxSize.
func product(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	if high != 0 {
		return MaxSize
	}
	return min(low, MaxSize)
}
