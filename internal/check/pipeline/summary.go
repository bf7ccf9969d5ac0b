// What the rules know of a stage. A summary holds no pointer into the module's model, so it outlives it.

package pipeline

import (
	"fmt"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// stage is the summary of one entry point.
type stage struct {
	kind  typed.Stages
	name  string
	at    Place
	modes []mode

	inputs, outputs []component // only of the sides that face another stage
	builtIns        []*builtIn
	payload         *variable   // that a task stage passes, or a mesh stage takes
	incoming        []*variable // a ray stage's payload, hit attributes and callable data
	descriptors     []*descriptor
	pushConstants   byteRange
	emits           bool // its code emits a vertex
}

func (s *stage) String() string { return fmt.Sprintf("the %v stage %.80q", s.kind, s.name) }

// mode is an execution mode, with its first parameter.
type mode struct {
	kind  spirv.ExecutionMode
	value uint32
	at    Place
}

// mode returns the stage's first mode of any of some kinds, or nil.
func (s *stage) mode(kinds ...spirv.ExecutionMode) *mode {
	for i := range s.modes {
		for _, kind := range kinds {
			if s.modes[i].kind == kind {
				return &s.modes[i]
			}
		}
	}
	return nil
}

// variable is a variable that another stage may share.
type variable struct {
	at       Place
	class    spirv.StorageClass
	label    string
	typeName string
	measure
}

// summarizer makes the summaries of one module's stages.
type summarizer struct {
	Module
	measures    []measure // by Type.Index
	descriptors map[typed.ID]*descriptor
	layout      *typed.Layout
}

func (s *summarizer) summarize(out *stage, ep *typed.EntryPoint) error {
	s.addResources(out, ep)
	if ep.Stage&typed.RayTracing != 0 {
		s.addIncomingData(out, ep)
	}
	if ep.Stage&graphicsStages == 0 {
		return nil
	}
	for _, m := range ep.Modes {
		kept := mode{kind: m.Kind, at: s.Place(m.At)}
		if len(m.Params) > 0 {
			kept.value = m.Params[0]
		}
		out.modes = append(out.modes, kept)
	}
	variables := interfaceOf(ep)
	reached := reachedCode(s.ReachedBy(func(other *typed.EntryPoint) bool { return other == ep }))
	out.emits = ep.Stage == typed.Geometry && s.find(reached, emitsVertex) != nil
	s.addBuiltIns(out, variables, reached)
	s.addTaskPayload(out, variables, reached)
	return s.addVaryings(out, variables)
}

// interfaceOf lists an entry point's variables once each. Before SPIR-V 1.4 an interface may repeat itself.
func interfaceOf(ep *typed.EntryPoint) (variables []typed.ID) {
	listed := map[typed.ID]bool{}
	for _, id := range ep.Interface {
		if !listed[id] {
			listed[id] = true
			variables = append(variables, id)
		}
	}
	return variables
}

// reachedCode says by Function.Index whether one entry point reaches a function. It is nil where that does not.
type reachedCode []*typed.EntryPoint

// find returns the first reached instruction that passes a test, or nil.
func (s *summarizer) find(reached reachedCode, test func(*typed.Inst) bool) *typed.Inst {
	for i := range s.Functions {
		code := s.Functions[i].Insts
		for k := 0; reached[i] != nil && k < len(code); k++ {
			if test(&code[k]) {
				return &code[k]
			}
		}
	}
	return nil
}

func emitsVertex(in *typed.Inst) bool {
	return in.Op == spirv.OpEmitVertex || in.Op == spirv.OpEmitStreamVertex
}

func (s *summarizer) class(id typed.ID) spirv.StorageClass { return s.TypeOf(id).Storage }

// variable sums up a variable, of which t is the type that counts.
func (s *summarizer) variable(id typed.ID, t *typed.Type) *variable {
	return &variable{
		at: s.Place(s.Def(id)), class: s.class(id), label: s.Label(id), typeName: s.Describe(t), measure: s.measure(t),
	}
}

// measure is what can be compared of two types that are declared in different modules.
type measure struct {
	bytes uint64 // of all its scalars, with no padding
	shape uint64 // a hash of its structure, and never zero. Only notes depend on it
}

func (s *summarizer) measure(t *typed.Type) measure {
	m := &s.measures[t.Index]
	if m.shape != 0 {
		return *m
	}
	m.mix(uint64(t.Op), t.Len)
	switch {
	case t.IsStruct():
		for _, member := range t.Members {
			m.include(s.measure(member.Type), 1)
		}
	case t.IsComposite():
		m.include(s.measure(t.Elem), t.Len)
	case t.IsNumber():
		m.bytes = uint64(t.Width) / 8
		m.mix(uint64(t.Width), uint64(len(t.Def.Words)), uint64(t.Word(1))) // the last is a sign or an encoding
	case t.IsBool():
		m.bytes = 4
	case t.IsPointer():
		m.bytes = 8
	}
	return *m
}

func (m *measure) include(part measure, count uint64) {
	m.bytes = typed.Plus(m.bytes, typed.Times(part.bytes, count))
	m.mix(part.shape)
}

func (m *measure) mix(values ...uint64) {
	const golden = 0x9e3779b97f4a7c15
	for _, value := range values {
		product := (m.shape + value + 1) * golden
		m.shape = (product ^ product>>32) | 1
	}
}
