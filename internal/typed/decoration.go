// Decorations come before what they decorate, so they are indexed first. They lie in one list, sorted by target and
// member, with each group's copied to its targets.

package typed

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// maxDecorations bounds what decoration groups expand to.
const maxDecorations = 1 << 22

// NoMember is the Member of a decoration on a whole id.
const NoMember = -1

// Decoration is one decoration on one target, with groups flattened.
type Decoration struct {
	At     *Inst    // the instruction that has the parameters; its target may be a group
	Params []uint32 // the words after the kind
	Member int64    // or NoMember
	Target ID
	Kind   spirv.Decoration
}

// Word returns parameter i, or zero.
func (d *Decoration) Word(i int) uint32 {
	if i < len(d.Params) {
		return d.Params[i]
	}
	return 0
}

// Decorations lists decorations by target, then member, then module order.
type Decorations []Decoration

// Whole keeps, of one id's decorations, those that are not on a member.
func (list Decorations) Whole() Decorations { return list.Member(NoMember) }

// Member keeps, of one id's decorations, those on member i.
func (list Decorations) Member(i int) Decorations {
	if len(list) == 0 {
		return nil
	}
	list = list[sort.Search(len(list), func(k int) bool { return list[k].Member >= int64(i) }):]
	return list[:sort.Search(len(list), func(k int) bool { return list[k].Member > int64(i) })]
}

// Find returns the first decoration of a kind, or nil.
func (list Decorations) Find(kind spirv.Decoration) *Decoration {
	for i := range list {
		if list[i].Kind == kind {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether the list has a decoration of a kind.
func (list Decorations) Has(kind spirv.Decoration) bool { return list.Find(kind) != nil }

type decorationIndex struct {
	all      Decorations
	start    []uint32    // by id, and one more
	unsorted Decorations // kept only for its memory
	common   uint64      // a bit for each of the kinds below 64 that the module has
}

// AllDecorations returns every decoration in the module, those on groups too.
func (m *Module) AllDecorations() Decorations { return m.decorations.all }

// UsesDecoration reports whether anything has a decoration of a kind. For the core's kinds, that costs no search.
func (m *Module) UsesDecoration(kind spirv.Decoration) bool {
	if kind < 64 {
		return m.decorations.common>>kind&1 != 0
	}
	return m.decorations.all.Has(kind)
}

// Decorations returns those on id and on its members.
func (m *Module) Decorations(id ID) Decorations {
	x := &m.decorations
	if int(id)+1 < len(x.start) {
		return x.all[x.start[id]:x.start[id+1]]
	}
	return nil
}

// Decoration returns the first decoration of a kind on id itself, or nil.
func (m *Module) Decoration(id ID, kind spirv.Decoration) *Decoration {
	list := m.Decorations(id)
	for i := 0; i < len(list) && list[i].Member == NoMember; i++ {
		if list[i].Kind == kind {
			return &list[i]
		}
	}
	return nil
}

// Decorated reports whether id itself has a decoration of a kind.
func (m *Module) Decorated(id ID, kind spirv.Decoration) bool { return m.Decoration(id, kind) != nil }

// indexDecorations takes instructions among which count are annotations.
func (m *Module) indexDecorations(insts []Inst, count int) {
	list := slices.Grow(m.decorations.unsorted, count)
	var uses []*Inst
	for i := range insts {
		in := &insts[i]
		switch in.Op {
		case spirv.OpGroupDecorate, spirv.OpGroupMemberDecorate:
			uses = append(uses, in)
		case spirv.OpDecorate, spirv.OpDecorateId, spirv.OpDecorateString:
			list = append(list, Decoration{in, in.Words[2:], NoMember, in.Arg(0), spirv.Decoration(in.Word(1))})
		case spirv.OpMemberDecorate, spirv.OpMemberDecorateString, spirv.OpMemberDecorateIdEXT:
			list = append(list, Decoration{
				in, in.Words[3:], int64(in.Word(1)), in.Arg(0), spirv.Decoration(in.Word(2)),
			})
		}
	}
	m.decorations.unsorted = list
	m.sortDecorations(list)
	if uses != nil {
		m.sortDecorations(m.flattenGroups(list, uses))
	}
	for i := range m.decorations.all {
		d := &m.decorations.all[i]
		m.decorations.common |= 1 << d.Kind
		if d.Kind == spirv.DecorationBuiltIn && spirv.BuiltIn(d.Word(0)) == spirv.BuiltInWorkgroupSize &&
			m.Def(d.Target).Op.IsConstant() {
			m.sizeBuiltIn = d.Target
		}
	}
}

// flattenGroups adds to the list a copy of a group's decorations for each of its targets.
func (m *Module) flattenGroups(list Decorations, uses []*Inst) Decorations {
	for _, in := range uses {
		if m.Def(in.Arg(0)).Op != spirv.OpDecorationGroup {
			continue
		}
		group := m.Decorations(in.Arg(0)).Whole()
		for i := 1; i < len(in.Words); i++ {
			target, member := in.Arg(i), int64(NoMember)
			if in.Op == spirv.OpGroupMemberDecorate {
				i++
				member = int64(in.Word(i))
			}
			if len(list)+len(group) > maxDecorations {
				m.exceed("decoration groups expand to more than %d decorations", maxDecorations)
				return list
			}
			for _, d := range group {
				d.Target, d.Member = target, member
				list = append(list, d)
			}
		}
	}
	return list
}

// sortDecorations makes the index from a list, by a counting sort on the targets.
func (m *Module) sortDecorations(list Decorations) {
	if len(list) == 0 {
		return
	}
	// The counts are two places ahead, so that filling in the decorations leaves each start in place.
	start := spirv.Zeroed(m.decorations.start, m.NumIDs()+2)
	for i := range list {
		start[list[i].Target+2]++
	}
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	all := spirv.Zeroed(m.decorations.all, len(list))
	for i := range list {
		next := &start[list[i].Target+1]
		all[*next] = list[i]
		*next++
	}
	m.decorations.all, m.decorations.start = all, start[:len(start)-1]
	for i := 0; i < len(all); {
		own := m.Decorations(all[i].Target)
		if len(own) > 1 {
			slices.SortStableFunc(own, func(a, b Decoration) int { return cmp.Compare(a.Member, b.Member) })
		}
		i += len(own)
	}
}
