// Which built-ins a stage declares, and what its code does with each.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// builtIn is a built-in variable, or a built-in member of a block.
type builtIn struct {
	kind    spirv.BuiltIn
	class   spirv.StorageClass
	at      Place // of the variable
	inBlock bool
	stream  uint32
	uses    uses
	usedAt  Place // the first store, or else the first use
}

// uses is a set of the things that code does with a built-in.
type uses uint8

const (
	loaded uses = 1 << iota
	stored
	// handedOn is any other use of a pointer, such as in a call. A load or a store may follow.
	handedOn
	initialized

	used         = loaded | stored | handedOn
	mayBeRead    = loaded | handedOn
	mayBeWritten = stored | handedOn | initialized
)

// builtIn returns a built-in input or output of the stage. One that it lacks is nil.
func (s *stage) builtIn(class spirv.StorageClass, kind spirv.BuiltIn) *builtIn {
	for _, b := range s.builtIns {
		if b.class == class && b.kind == kind {
			return b
		}
	}
	return nil
}

func (s *stage) input(kind spirv.BuiltIn) *builtIn  { return s.builtIn(spirv.StorageClassInput, kind) }
func (s *stage) output(kind spirv.BuiltIn) *builtIn { return s.builtIn(spirv.StorageClassOutput, kind) }

// is reports whether a built-in, which may be nil, has any of some uses.
func (b *builtIn) is(some uses) bool { return b != nil && b.uses&some != 0 }

// followed are the built-ins whose uses some rule asks about.
var followed = [...]struct {
	class spirv.StorageClass
	kind  spirv.BuiltIn
}{
	{spirv.StorageClassInput, spirv.BuiltInPrimitiveId},
	{spirv.StorageClassOutput, spirv.BuiltInPrimitiveId},
	{spirv.StorageClassOutput, spirv.BuiltInPointSize},
	{spirv.StorageClassOutput, spirv.BuiltInViewportIndex},
	{spirv.StorageClassOutput, spirv.BuiltInViewportMaskNV},
	{spirv.StorageClassOutput, spirv.BuiltInPrimitiveShadingRateKHR},
}

func (s *summarizer) addBuiltIns(out *stage, variables []typed.ID, reached reachedCode) {
	for _, id := range variables {
		if s.IsBuiltIn(id) {
			out.builtIns = append(out.builtIns, s.builtInsOf(id)...)
		}
	}
	for _, row := range &followed {
		b := out.builtIn(row.class, row.kind)
		if b == nil {
			continue
		}
		for _, access := range s.BuiltInAccesses(row.kind, row.class) {
			if reached[s.FunctionOf(access.At).Index] != nil {
				s.addUse(b, &access)
			}
		}
	}
}

func (s *summarizer) addUse(b *builtIn, access *rule.Access) {
	use := handedOn
	switch {
	case access.Effect&rule.Writes != 0:
		use = stored
	case access.Effect&rule.Reads != 0:
		use = loaded
	}
	if !b.is(used) || use == stored && !b.is(stored) {
		b.usedAt = s.Place(access.At)
	}
	b.uses |= use
}

// builtInsOf returns the variable itself, or the members of its block in their order.
func (s *summarizer) builtInsOf(id typed.ID) (list []*builtIn) {
	whole := builtIn{class: s.class(id), at: s.Place(s.Def(id))}
	whole.decorate(s.Decorations(id))
	if typed.Initializer(s.Def(id)) != 0 {
		whole.uses = initialized
	}
	if s.Decorated(id, spirv.DecorationBuiltIn) {
		return []*builtIn{&whole}
	}
	block := s.DataType(id).StripArrays()
	for i := range block.Members {
		member := whole
		member.inBlock = true
		member.decorate(s.Decorations(block.ID).Member(i))
		list = append(list, &member)
	}
	return list
}

func (b *builtIn) decorate(decorations typed.Decorations) {
	for i := range decorations {
		switch d := &decorations[i]; d.Kind {
		case spirv.DecorationBuiltIn:
			b.kind = spirv.BuiltIn(d.Word(0))
		case spirv.DecorationStream:
			b.stream = d.Word(0)
		}
	}
}
