package layout

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidRuntimeArray = "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"

	// maxSize is where sizes saturate: past any offset or stride.
	maxSize = 1 << 48
)

var (
	missing = diag.Declare(diag.Rule{
		ID: "layout-missing", Class: diag.Client,
		Doc: "In Vulkan, in memory with an explicit layout, every member has an Offset, every array an ArrayStride, " +
			"and every matrix a MatrixStride and either RowMajor or ColMajor.",
	})
	misaligned = diag.Declare(diag.Rule{
		ID: "layout-alignment", Class: diag.Client, VUIDs: []string{vuidSampler, vuidImage, vuidBuffer, vuidAcceleration, vuidTensor},
		Doc: "In Vulkan, offsets and strides are multiples of the alignment that the storage class asks for. " +
			"Under the relaxed layout of Vulkan 1.1, a vector may start at any component, if it then crosses no 16-byte boundary needlessly.",
	})
	overlapping = diag.Declare(diag.Rule{
		ID: "layout-overlap", Class: diag.Client, VUIDs: []string{vuidRuntimeArray},
		Doc: "In Vulkan, members, elements and columns do not overlap, and no member starts in the padding that ends a struct or an array.",
	})
)

// extent is the room that a type takes. A size that is not known before the module runs is zero.
type extent struct{ align, size uint64 }

// memo is what is known of a type under one scheme.
type memo struct {
	extent          // align is zero until it is measured
	starts   uint16 // the offsets, modulo 16, at which its vectors are checked
	reported bool   // its stride has a finding
}

// member is a member of a struct, which says how the matrices in it are laid out.
type member struct {
	of    *typed.Type
	index int
}

func roundUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

func times(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return min(low, maxSize)
	}
	return maxSize
}

// measure checks a type and returns its extent. In is the member that holds it, if that is known.
func (c *checker) measure(t *typed.Type, in *member) extent {
	switch {
	case t.IsNumber():
		size := max(uint64(t.Width)/8, 1)
		return extent{size, size}
	case t.IsPointer():
		return extent{8, 8}
	case t.IsVector():
		return c.vector(t.Elem, t.Len)
	case t.IsMatrix():
		return c.matrix(t, in)
	case !t.IsArray() && !t.IsStruct():
		e, _ := c.descriptor(t)
		return e
	case c.Value(t.ID).Spoiled:
		return extent{1, 0}
	}
	memo := &c.memos[c.scheme][t.Index]
	switch {
	case t.IsArray() && (memo.align == 0 || t.StripArrays().IsMatrix()): // a matrix depends on its member
		memo.extent = c.array(t, in, memo)
	case memo.align == 0:
		memo.extent = c.structure(t)
	}
	return memo.extent
}

func (c *checker) vector(component *typed.Type, n uint64) extent {
	size := max(uint64(component.Width)/8, 1)
	switch {
	case c.scheme == scalar || n < 2:
		return extent{size, times(size, n)}
	case n == 2:
		return extent{2 * size, 2 * size}
	}
	return extent{4 * size, times(size, n)}
}

// aggregate returns the alignment of a matrix, an array or a struct, given that of its parts.
func (c *checker) aggregate(align uint64) uint64 {
	if c.scheme == extended {
		return roundUp(align, 16)
	}
	return align
}

func (c *checker) matrix(t *typed.Type, in *member) extent {
	if in == nil {
		return extent{c.vector(t.Scalar(), 1).align, 0}
	}
	m := &in.of.Members[in.index]
	lines, line, name := t.Len, c.vector(t.Scalar(), t.Elem.Len), "column"
	if m.RowMajor {
		lines, line, name = t.Elem.Len, c.vector(t.Scalar(), t.Len), "row"
	}
	list, stride := c.Decorations(in.of.ID).Member(in.index), uint64(m.MatrixStride)
	e, d := extent{c.aggregate(line.align), 0}, list.Find(spirv.DecorationMatrixStride)
	switch {
	case d == nil:
		c.report(missing, in.of.Def, "%s holds a matrix and has no MatrixStride", c.MemberLabel(in.of.ID, in.index))
	case !m.RowMajor && !list.Has(spirv.DecorationColMajor):
		c.report(missing, in.of.Def, "%s holds a matrix and is neither RowMajor nor ColMajor", c.MemberLabel(in.of.ID, in.index))
		e.align = 1
	case stride == 0: // an error of its own
	case stride%e.align != 0:
		c.report(misaligned, d.At, "%s has a MatrixStride of %d; want a multiple of %d", c.TargetLabel(d), stride, e.align)
	case stride < line.size:
		c.report(overlapping, d.At, "%s has a MatrixStride of %d; want at least the %d bytes of a %s", c.TargetLabel(d), stride, line.size, name)
	case m.RowMajor:
		e.size = times(stride, lines-1) + line.size
	default:
		e.size = times(stride, lines)
	}
	return e
}

func (c *checker) array(t *typed.Type, in *member, memo *memo) extent {
	element := c.measure(t.Elem, in)
	e := extent{c.aggregate(element.align), 0}
	d, stride, known := c.number(c.Decorations(t.ID), spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT)
	switch {
	case memo.reported:
	case d == nil:
		if memo.reported = true; !t.StripArrays().IsBlock() {
			c.report(missing, t.Def, "%v has no ArrayStride", t.ID)
		}
	case !known || stride == 0:
	case stride%e.align != 0:
		memo.reported = true
		c.report(misaligned, d.At, "%v has a stride of %d; want a multiple of %d", t.ID, stride, e.align)
	case stride < element.size:
		memo.reported = true
		c.report(overlapping, d.At, "%v has a stride of %d; want at least the %d bytes of %v", t.ID, stride, element.size, t.Elem)
	default:
		if n, fixed := c.Int(t.LenID); fixed && n > 0 {
			e.size = min(times(stride, n-1)+element.size, maxSize)
		}
	}
	return e
}

// placed is a member whose offset is known.
type placed struct {
	d           *typed.Decoration
	offset, end uint64
	padded      uint64 // where the next may start
}

func (c *checker) structure(t *typed.Type) extent {
	var buffer [16]placed
	places, list, e := buffer[:0], c.Decorations(t.ID), extent{1, 0}
	for i := range t.Members {
		part := t.Members[i].Type
		d, offset, known := c.number(list.Member(i), spirv.DecorationOffset, spirv.DecorationOffsetIdEXT)
		if d != nil && !known {
			continue
		}
		own := c.measure(part, &member{t, i})
		if part.IsVector() && c.relaxed() {
			own.align = c.vector(part.Elem, 1).align
		}
		if e.align = max(e.align, c.aggregate(own.align)); d == nil {
			c.report(missing, t.Def, "%s has no Offset", c.MemberLabel(t.ID, i))
			continue
		}
		p := placed{d, offset, offset + own.size, offset + own.size}
		if c.scheme != scalar && (part.IsArray() || part.IsStruct()) {
			p.padded = roundUp(p.end, own.align)
		}
		if offset%own.align != 0 {
			_, vuid := c.descriptor(part)
			c.report(misaligned, d.At, "%s is %v at offset %d; want a multiple of %d", c.TargetLabel(d), part, offset, own.align).VUID(vuid)
			continue // where it ends says nothing more
		}
		places, e.size = append(places, p), max(e.size, p.end)
	}
	slices.SortStableFunc(places, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	for i := 1; i < len(places); i++ {
		c.follows(t, &places[i-1], &places[i])
	}
	return e
}

func (c *checker) follows(t *typed.Type, previous, p *placed) {
	switch before := previous.d.Member; {
	case t.Members[before].Type.Op == spirv.OpTypeRuntimeArray:
		c.report(overlapping, p.d.At, "%s is at offset %d, inside the runtime array that starts at %d", c.TargetLabel(p.d), p.offset, previous.offset).VUID(vuidRuntimeArray)
	case p.offset < previous.end:
		c.report(overlapping, p.d.At, "%s is at offset %d, inside member %d; want at least %d", c.TargetLabel(p.d), p.offset, before, previous.padded)
	case p.offset < previous.padded:
		c.report(overlapping, p.d.At, "%s is at offset %d, in the padding after member %d; want at least %d", c.TargetLabel(p.d), p.offset, before, previous.padded)
	}
}

// straddles checks the vectors in a type that starts at an offset. Only the offset modulo 16 matters.
func (c *checker) straddles(t *typed.Type, start uint64) {
	start %= 16
	memo := &c.memos[c.scheme][t.Index]
	if memo.align == 0 || start%memo.align != 0 || memo.starts>>start&1 != 0 { // a misplaced type has its finding
		return
	}
	memo.starts |= 1 << start
	if t.IsArray() {
		for i := range min(max(t.Len, 1), 16) {
			c.straddles(t.Elem, start+i*uint64(t.Stride))
		}
		return
	}
	for i := range t.Members {
		m := &t.Members[i]
		if !m.HasOffset {
			continue
		}
		at := (start + uint64(m.Offset)) % 16
		if !m.Type.IsVector() {
			c.straddles(m.Type, at)
		} else if size := c.vector(m.Type.Elem, m.Type.Len).size; at != 0 && at+size > 16 {
			d := c.Decorations(t.ID).Member(i).Find(spirv.DecorationOffset)
			c.report(misaligned, d.At, "%s is %v and starts %d bytes into a 16-byte row, so it straddles the next; want it to fit, or to start a row", c.TargetLabel(d), m.Type, at)
		}
	}
}
