package ir

// This file gives the sizes and offsets that LLVM uses for types in memory.

import (
	"math/bits"
	"strconv"
	"strings"
)

// MaxSize is where sizes stop growing. No memory is that large, so it stands for "too large".
const MaxSize = 1 << 62

// Layout measures the types of one module, in bytes, and remembers what it has measured.
// Give each goroutine its own.
//
// It follows the widths of pointers and the alignments of integers in the module's DataLayout. Everything
// else is aligned to its own size, rounded up to a power of two, as on every target that spv2ir has.
// A target type counts as a pointer.
type Layout struct {
	m            *Module
	pointerBytes map[uint32]uint64 // by address space, where the data layout says
	widestAlign  uint64            // of an integer
	known        []measure         // by type
}

type measure struct {
	size, align, scalars uint64
	offsets              []uint64 // of a struct's members
}

// NewLayout returns the layout of a module's types, under the DataLayout that it has now.
func NewLayout(m *Module) *Layout {
	l := &Layout{m: m, widestAlign: 8}
	for entry := range strings.SplitSeq(m.DataLayout, "-") {
		key, rest, _ := strings.Cut(entry, ":")
		first, _, _ := strings.Cut(rest, ":")
		width, err := strconv.ParseUint(first, 10, 16)
		switch {
		case err != nil || width < 8:
		case strings.HasPrefix(key, "p"):
			space, _ := strconv.ParseUint(key[1:], 10, 32) // a bare "p" is space 0
			if l.pointerBytes == nil {
				l.pointerBytes = map[uint32]uint64{}
			}
			l.pointerBytes[uint32(space)] = width / 8
		case strings.HasPrefix(key, "i"):
			l.widestAlign = max(l.widestAlign, width/8)
		}
	}
	return l
}

// Size returns the distance between neighbours in an array of t. A type that has no size gives 0.
func (l *Layout) Size(t Type) uint64 { return l.of(t).size }

// StoreSize returns the bytes that a store of a t writes: 12 for <3 x float>, whose Size is 16.
func (l *Layout) StoreSize(t Type) uint64 {
	if width := uint64(l.m.Bits(t)); width != 0 {
		return (width*uint64(l.m.Lanes(t)) + 7) / 8
	}
	return l.Size(t)
}

// Align returns the alignment of t.
func (l *Layout) Align(t Type) uint64 { return l.of(t).align }

// Scalars counts the numbers, pointers and handles in t.
func (l *Layout) Scalars(t Type) uint64 { return l.of(t).scalars }

// Offset returns where part i of a vector, an array or a struct starts.
func (l *Layout) Offset(t Type, i int) uint64 {
	if offsets := l.of(t).offsets; uint(i) < uint(len(offsets)) {
		return offsets[i]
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
	if m.Op(gep) != OpGetElementPtr {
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
	for len(l.known) <= int(t) {
		// A type's parts are older than it is, so they have been measured.
		l.known = append(l.known, l.measure(Type(len(l.known))))
	}
	return l.known[t]
}

func (l *Layout) measure(t Type) measure {
	info := l.m.info(t)
	switch info.kind {
	case KindInt, KindFloat:
		bytes := (info.n + 7) / 8
		align := min(powerOfTwoAbove(bytes), l.widestAlign)
		return measure{size: roundUp(bytes, align), align: align, scalars: 1}
	case KindPointer, KindTarget:
		size := l.pointerSize(l.m.AddressSpace(t))
		return measure{size: size, align: size, scalars: 1}
	case KindVector:
		bytes := l.Size(info.elem) * info.n
		if l.m.Bits(t) != 0 {
			bytes = l.StoreSize(t)
		}
		size := powerOfTwoAbove(bytes)
		return measure{size: size, align: size, scalars: info.n}
	case KindArray:
		elem := l.of(info.elem)
		return measure{size: product(elem.size, info.n), align: elem.align, scalars: product(elem.scalars, info.n)}
	case KindStruct:
		return l.measureStruct(info)
	}
	return measure{align: 1}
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

// pointerSize falls back on address space 0, as LLVM does.
func (l *Layout) pointerSize(space uint32) uint64 {
	for _, candidate := range [...]uint32{space, 0} {
		if size := l.pointerBytes[candidate]; size != 0 {
			return size
		}
	}
	return 8
}

func roundUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

func powerOfTwoAbove(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

func product(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	if high != 0 {
		return MaxSize
	}
	return min(low, MaxSize)
}
