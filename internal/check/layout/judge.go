// A judge holds types to one set of rules of alignment. It walks each type once, parts first. Where a part has a
// fault, its size is not trusted, so that the members after it are not blamed for the same mistake.

package layout

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const vuidRuntimeArray = "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"

var (
	missing = diag.Declare(diag.Rule{
		ID: "layout-missing", Class: diag.Client,
		Doc: "In Vulkan, in memory with an explicit layout, every member has an Offset, every array an " +
			"ArrayStride, and every matrix a MatrixStride and either RowMajor or ColMajor.",
	})
	misaligned = diag.Declare(diag.Rule{
		ID: "layout-alignment", Class: diag.Client,
		VUIDs: []string{vuidSampler, vuidImage, vuidBuffer, vuidAcceleration, vuidTensor},
		Doc: "In Vulkan, offsets and strides are multiples of the alignment that the storage class asks for. " +
			"Under the relaxed layout of Vulkan 1.1, a vector may start at any component, if it then crosses no " +
			"16-byte boundary needlessly.",
	})
	overlapping = diag.Declare(diag.Rule{
		ID: "layout-overlap", Class: diag.Client, VUIDs: []string{vuidRuntimeArray},
		Doc: "In Vulkan, members, elements and columns do not overlap, and no member starts in the padding that " +
			"ends a struct or an array.",
	})
)

// rowBytes is the size of the rows that a vector must not straddle under relaxed layout.
const rowBytes = 16

type judge struct {
	*checker
	layout     *typed.Layout
	verdicts   []verdict // by Type.Index
	reports    bool      // otherwise it only notes the first fault
	use        *use      // the one being judged
	firstFault *typed.Inst
}

// verdict is what a judge knows of a struct or an array.
type verdict struct {
	judged, sound bool
	starts        uint16 // a bit for each offset in a row at which its vectors have been checked
}

// member is a member of a struct. It says how the matrices in it are laid out.
type member struct {
	of    *typed.Type // nil for a type that is used on its own
	index int
}

func (m member) matrix() typed.MatrixLayout { return m.of.Members[m.index].Matrix() }

func (c *checker) newJudge(packing typed.Packing, relaxed, reports bool) *judge {
	rules := typed.LayoutRules{
		Packing: packing, Relaxed: relaxed && packing != typed.ScalarPacking, Leaf: c.measureLeaf,
	}
	return &judge{checker: c, layout: c.NewLayout(rules), verdicts: make([]verdict, c.NumTypes()), reports: reports}
}

func (j *judge) judge(u *use) {
	j.use = u
	j.check(u.t, member{})
	if j.layout.Relaxed {
		j.straddles(u.t, 0)
	}
}

// check judges a type and its parts, and reports whether their sizes can be trusted.
func (j *judge) check(t *typed.Type, holder member) (sound bool) {
	switch {
	case t.IsMatrix():
		return holder.of != nil && j.matrix(t, holder)
	case !t.IsArray() && !t.IsStruct():
		return true
	case j.Value(t.ID).Spoiled:
		return false
	}
	v := &j.verdicts[t.Index]
	switch {
	case t.IsArray() && (!v.judged || t.Holds&typed.HoldsMatrix != 0): // each member lays out its own matrices
		v.sound = j.array(t, holder)
	case !v.judged:
		v.sound = j.structure(t)
	}
	v.judged = true
	return v.sound
}

func (j *judge) matrix(t *typed.Type, holder member) (sound bool) {
	own := j.Decorations(holder.of.ID).Member(holder.index)
	matrix := holder.matrix()
	d := own.Find(spirv.DecorationMatrixStride)
	stride, align := uint64(matrix.Stride), j.layout.Of(t, matrix).Align
	line, _ := j.layout.Lines(t, matrix)
	switch {
	case d == nil:
		j.fault(missing, holder.of.Def, "%s holds a matrix and has no MatrixStride",
			j.MemberLabel(holder.of.ID, holder.index))
	case !matrix.RowMajor && !own.Has(spirv.DecorationColMajor):
		j.fault(missing, holder.of.Def, "%s holds a matrix and is neither RowMajor nor ColMajor",
			j.MemberLabel(holder.of.ID, holder.index))
	case stride == 0:
		// That is an error of its own.
	case stride%align != 0:
		j.fault(misaligned, d.At, "%s has a MatrixStride of %d; want a multiple of %d", j.TargetLabel(d), stride, align)
	case stride < line.Size:
		name := "column"
		if matrix.RowMajor {
			name = "row"
		}
		j.fault(overlapping, d.At, "%s has a MatrixStride of %d; want at least the %d bytes of a %s",
			j.TargetLabel(d), stride, line.Size, name)
	default:
		return true
	}
	return false
}

func (j *judge) array(t *typed.Type, holder member) (sound bool) {
	sound = j.check(t.Elem, holder)
	d := declaration(j.Decorations(t.ID), spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT)
	if d == nil {
		if !t.StripArrays().IsBlock() {
			j.fault(missing, t.Def, "%v has no ArrayStride", t.ID)
		}
		return false
	}
	stride, known := j.layout.DeclaredStride(t)
	if !known || j.Faulty(d.At) {
		return false
	}
	align := j.measure(t, holder).Align
	elementSize := j.measure(t.Elem, holder).Claimed
	switch {
	case stride%align != 0:
		j.fault(misaligned, d.At, "%v has a stride of %d; want a multiple of %d", t.ID, stride, align)
	case sound && stride < elementSize:
		j.fault(overlapping, d.At, "%v has a stride of %d; want at least the %d bytes of %v",
			t.ID, stride, elementSize, t.Elem)
	default:
		return sound
	}
	return false
}

// measure returns the extent of a member's type, or of a part of that. Where nothing says in which order its
// matrices lie, only their components are known to need alignment.
func (j *judge) measure(t *typed.Type, holder member) typed.Extent {
	if t.Holds&typed.HoldsMatrix == 0 || !t.StripArrays().IsMatrix() {
		return j.layout.Of(t, typed.MatrixLayout{})
	}
	if holder.of == nil || !j.hasOrder(holder) {
		return j.layout.Of(t.StripArrays().Scalar(), typed.MatrixLayout{})
	}
	return j.layout.Of(t, holder.matrix())
}

func (j *judge) hasOrder(m member) bool {
	return m.matrix().RowMajor || j.Decorations(m.of.ID).Member(m.index).Has(spirv.DecorationColMajor)
}

// declaration finds an offset or a stride, be it a literal or an id. Of two, the model has the later.
func declaration(list typed.Decorations, literal, byID spirv.Decoration) *typed.Decoration {
	for i := range slices.Backward(list) {
		if list[i].Kind == literal || list[i].Kind == byID {
			return &list[i]
		}
	}
	return nil
}

// placed is a member that starts at a known and aligned offset.
type placed struct {
	d           *typed.Decoration
	offset, end uint64
	padded      uint64 // where the next may start
}

func (j *judge) structure(t *typed.Type) (sound bool) {
	var room [16]placed
	members := room[:0]
	sound = true
	decorations := j.Decorations(t.ID)
	for i := range t.Members {
		part := t.Members[i].Type
		d := declaration(decorations.Member(i), spirv.DecorationOffset, spirv.DecorationOffsetIdEXT)
		offset, known := j.layout.DeclaredOffset(t, i)
		if d != nil && (!known || j.Faulty(d.At)) {
			// Its offset can be specialised, or has a fault of its own.
			sound = sound && !known
			continue
		}
		partIsSound := j.check(part, member{t, i})
		extent := j.layout.OfMember(t, i)
		if !partIsSound {
			extent = typed.Extent{Align: j.measure(part, member{t, i}).Align}
		}
		switch {
		case d == nil:
			j.fault(missing, t.Def, "%s has no Offset", j.MemberLabel(t.ID, i))

		case offset%extent.Align != 0:
			_, vuid := j.descriptor(part)
			j.fault(misaligned, d.At, "%s is %v at offset %d; want a multiple of %d",
				j.TargetLabel(d), part, offset, extent.Align).
				VUID(vuid)
			partIsSound = false
		default:
			end := typed.Plus(offset, extent.Claimed)
			members = append(members, placed{d, offset, end, j.layout.AfterPadding(part, extent.Align, end)})
		}
		sound = sound && partIsSound
	}
	slices.SortStableFunc(members, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	for i := 1; i < len(members); i++ {
		j.follows(t, &members[i-1], &members[i])
	}
	return sound
}

// follows checks that a member keeps clear of the one that starts before it.
func (j *judge) follows(t *typed.Type, previous, next *placed) {
	before, at := previous.d.Member, next.d.At
	switch {
	case t.Members[before].Type.Op == spirv.OpTypeRuntimeArray:
		j.fault(overlapping, at, "%s is at offset %d, inside the runtime array that starts at %d",
			j.TargetLabel(next.d), next.offset, previous.offset).
			VUID(vuidRuntimeArray)
	case next.offset < previous.end:
		j.fault(overlapping, at, "%s is at offset %d, inside member %d; want at least %d",
			j.TargetLabel(next.d), next.offset, before, previous.padded)
	case next.offset < previous.padded:
		j.fault(overlapping, at, "%s is at offset %d, in the padding after member %d; want at least %d",
			j.TargetLabel(next.d), next.offset, before, previous.padded)
	}
}

// straddles checks the vectors in a type that starts at an offset. Only the offset within a row matters.
func (j *judge) straddles(t *typed.Type, start uint64) {
	start %= rowBytes
	v := &j.verdicts[t.Index]
	if !v.judged || v.starts&(1<<start) != 0 {
		return
	}
	if start%j.layout.Of(t, typed.MatrixLayout{}).Align != 0 {
		return // it is misplaced as a whole, and has its finding
	}
	v.starts |= 1 << start
	if t.IsArray() {
		for i := range min(max(t.Len, 1), rowBytes) { // after that many elements, the offsets repeat
			j.straddles(t.Elem, start+i*uint64(t.Stride))
		}
		return
	}
	for i, m := range t.Members {
		inRow := (start + uint64(m.Offset)) % rowBytes
		switch {
		case !m.HasOffset:
		case !m.Type.IsVector():
			j.straddles(m.Type, inRow)
		case inRow != 0 && inRow+j.layout.OfMember(t, i).Size > rowBytes:
			d := j.Decorations(t.ID).Member(i).Find(spirv.DecorationOffset)
			j.fault(misaligned, d.At,
				"%s is %v and starts %d bytes into a 16-byte row, so it straddles the next; "+
					"want it to fit, or to start a row", j.TargetLabel(d), m.Type, inRow)
		}
	}
}

// fault records a breach. Its report ends with a note on which rules were applied, and why.
func (j *judge) fault(breach *diag.Rule, at *typed.Inst, format string, args ...any) rule.Finding {
	j.firstFault = cmp.Or(j.firstFault, at)
	if !j.reports {
		return rule.Finding{}
	}
	place := j.use.class.String() + " memory"
	if j.use.at.Op == spirv.OpAbortKHR {
		place = "a message"
	}
	return j.Report(breach, at, format, args...).
		Note(j.use.at, "this puts it in %s, which needs %s", place, j.demand(breach))
}

func (j *judge) demand(breach *diag.Rule) string {
	switch {
	case breach == missing:
		return "explicit offsets and strides"
	case j.layout.Packing == typed.ScalarPacking:
		return "scalar alignment"
	case j.layout.Packing == typed.ExtendedPacking:
		return "extended alignment (std140); --uniform-buffer-standard-layout and --scalar-block-layout ask less"
	case j.use.class == spirv.StorageClassWorkgroup:
		return "base alignment (std430); --workgroup-scalar-block-layout asks less"
	}
	return "base alignment (std430); --scalar-block-layout asks less"
}
