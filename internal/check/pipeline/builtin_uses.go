// Which built-ins a stage declares, and what its code does with each.

package pipeline

import (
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

// builtInTracker follows pointers from the built-in variables of a stage to the instructions that use them.
type builtInTracker struct {
	*summarizer
	// reach has, for each pointer into a built-in variable, the built-ins that lie behind it.
	reach map[typed.ID][]*builtIn
	// blockUses has the uses that each variable has had as a whole, so that its members are visited once for each.
	blockUses map[typed.ID]uses
}

func (s *summarizer) addBuiltIns(out *stage, variables []typed.ID, code []*typed.Function) {
	t := builtInTracker{s, map[typed.ID][]*builtIn{}, map[typed.ID]uses{}}
	for _, id := range variables {
		if !s.IsBuiltIn(id) {
			continue
		}
		t.reach[id] = s.builtInsOf(id)
		out.builtIns = append(out.builtIns, t.reach[id]...)
		if typed.Initializer(s.Def(id)) != 0 {
			t.use(id, handedOn, s.Def(id)) // it has a value, but no instruction writes it
		}
	}
	for _, f := range code {
		for i := range f.Insts {
			t.follow(&f.Insts[i])
		}
	}
}

// builtInsOf returns the variable itself, or the members of its block in their order.
func (s *summarizer) builtInsOf(id typed.ID) (list []*builtIn) {
	whole := builtIn{class: s.class(id), at: s.Place(s.Def(id))}
	whole.decorate(s.Decorations(id))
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

func (t *builtInTracker) follow(in *typed.Inst) {
	form, isChain := in.Op.AccessChain()
	switch {
	case in.Set.IsNonSemantic(), in.Set.IsDebugInfo():
	case isChain, in.Op == spirv.OpCopyObject:
		behind := t.reach[in.Arg(form.Base)]
		if isChain && len(behind) > 1 {
			behind = t.narrow(behind, in, form)
		}
		if behind != nil {
			t.reach[in.ID] = behind
		}
	case in.Op == spirv.OpLoad:
		t.use(in.Arg(0), loaded, in)
	case in.Op == spirv.OpStore:
		t.use(in.Arg(0), stored, in)
		t.use(in.Arg(1), handedOn, in)
	case in.Op == spirv.OpCopyMemory, in.Op == spirv.OpCopyMemorySized:
		t.use(in.Arg(0), stored, in)
		t.use(in.Arg(1), loaded, in)
	default:
		for i, kind := range t.Kinds(in) {
			if kind.IsID() {
				t.use(in.Arg(i), handedOn, in)
			}
		}
	}
}

// narrow keeps the one member of a block that an access chain chooses, if the chain goes that deep.
func (t *builtInTracker) narrow(members []*builtIn, chain *typed.Inst, form spirv.AccessChain) []*builtIn {
	part := t.ChainBaseType(chain)
	for _, index := range chain.Args(form.FirstIndex()) {
		n, known := t.Specialized(index)
		if part.IsStruct() && known && n < uint64(len(members)) {
			return members[n : n+1]
		}
		part = part.Elem
	}
	return members
}

func (t *builtInTracker) use(pointer typed.ID, how uses, in *typed.Inst) {
	behind := t.reach[pointer]
	if len(behind) > 1 {
		block := t.Value(pointer).Root
		if t.blockUses[block]&how != 0 {
			return
		}
		t.blockUses[block] |= how
	}
	for _, b := range behind {
		if b.uses == 0 || how == stored && !b.is(stored) {
			b.usedAt = t.Place(in)
		}
		b.uses |= how
	}
}
