package stages

// This file takes an input or an output apart into its scalars, and finds the word of a record that each one has.

import (
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/variables"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

type variable struct {
	*shader.Variable
	scalars []scalar
	own     ir.Value // the alloca that takes its place
}

// A scalar is one number of a variable.
type scalar struct {
	of          *variable
	t           ir.Type
	offset      int64             // in the variable
	decorations shader.Enumerants // its member's, and then those of all that holds it
	builtIn     string
	// word counts within its built-in, or else from the first word of location 0.
	word   int
	vertex int // which of a triangle's it comes from, if it is not interpolated
}

func (x scalar) location() int { return x.word / 4 }

// wordsOf counts those that a scalar takes. One of 16 bits takes a whole word.
func wordsOf(m *ir.Module, t ir.Type) int { return (m.Bits(t) + 31) / 32 }

func (s *stage) findVariables(class string) []*variable {
	var found []*variable
	for _, v := range s.unit.Used(class) {
		if builtins.IsOfSubgroups(v.Decorations.BuiltIn()) {
			continue
		}
		w := walker{stage: s, variable: &variable{Variable: v}, layout: ir.NewLayout(s.Module), location: -1}
		w.walkVariable()
		found = append(found, w.variable)
	}
	return found
}

type walker struct {
	*stage
	variable  *variable
	layout    *ir.Layout
	location  int // the next that is free, or -1
	vertex    int
	inBuiltIn int // the scalars of the current built-in so far
}

func (w *walker) walkVariable() {
	v := w.variable
	t := w.ValueType(v.Global)
	if w.layout.Scalars(t) > 3*4*MaxLocations {
		w.unit.Refuse("has %d locations, which %q passes", MaxLocations, v.Name)
	}
	if !v.Decorations.Has("PerVertexKHR") || w.Kind(t) != ir.KindArray {
		w.enter(v.Decorations)
		w.walk(t, 0, v.Struct, v.Decorations)
		return
	}
	for w.vertex = range min(int(w.Len(t)), 3) {
		w.enter(v.Decorations)
		w.walk(w.Elem(t), int64(w.vertex)*int64(w.layout.Size(w.Elem(t))), v.Struct, v.Decorations)
	}
}

// enter starts a variable or a member.
func (w *walker) enter(decorations shader.Enumerants) {
	w.inBuiltIn = 0
	if location, given := decorations.Value("Location"); given {
		w.location = int(min(location, MaxLocations))
	}
}

func (w *walker) walk(t ir.Type, offset int64, members *shader.Struct, decorations shader.Enumerants) {
	switch w.Kind(t) {
	case ir.KindArray:
		for i := range int64(w.Len(t)) {
			w.walk(w.Elem(t), offset+i*int64(w.layout.Size(w.Elem(t))), members, decorations)
		}
	case ir.KindStruct:
		for i, memberType := range w.Members(t) {
			var member shader.Member
			if members != nil {
				member = members.Members[i]
			}
			w.enter(member.Decorations)
			w.walk(memberType, offset+int64(w.layout.Offset(t, i)), member.Struct,
				slices.Concat(member.Decorations, decorations))
		}
	default:
		w.addScalars(t, offset, decorations)
	}
}

func (w *walker) addScalars(t ir.Type, offset int64, decorations shader.Enumerants) {
	x := scalar{of: w.variable, t: w.Scalar(t), decorations: decorations, builtIn: decorations.BuiltIn(), vertex: w.vertex}
	if x.t == w.PointerType(portable.AddressSpace(spirv.StorageClassPhysicalStorageBuffer)) {
		x.t = ir.I64
	}
	component, _ := decorations.Value("Component")
	switch x.word = 4*w.location + int(component%4); {
	case w.Bits(x.t) == 0 || w.Bits(x.t) > 64:
		w.unit.Refuse("cannot pass %s between stages, as %q does", w.TypeString(t), w.variable.Name)
	case x.builtIn != "":
		x.word = w.inBuiltIn
	case w.location < 0:
		w.unit.Refuse("cannot connect %q, which has no Location", w.variable.Name)
	}
	for lane := range int64(max(w.Lanes(t), 1)) {
		x.offset = offset + lane*int64(w.layout.Size(x.t))
		w.variable.scalars = append(w.variable.scalars, x)
		x.word += wordsOf(w.Module, x.t)
	}
	if x.builtIn != "" {
		w.inBuiltIn = x.word
		return
	}
	w.location = (x.word + 3) / 4
	if w.location > MaxLocations {
		w.unit.Refuse("has %d locations, which %q passes", MaxLocations, w.variable.Name)
	}
}

// localize gives each variable its alloca. An output starts as its initializer, or as zeros.
func (s *stage) localize() {
	var all []*shader.Variable
	owners := map[*shader.Variable]*variable{}
	for _, v := range slices.Concat(s.inputs, s.outputs) {
		all, owners[v.Variable] = append(all, v.Variable), v
	}
	s.unit.ReplaceGlobals(all, func(b emit.Builder, v *shader.Variable) ir.Value {
		own := variables.Own(s.unit, b, v)
		owners[v].own = own
		switch {
		case v.Class == "Input":
		case len(b.Operands(v.Global)) > 0:
			variables.Initialize(s.unit, b, v, own)
		default:
			b.Store(b.Zero(b.ValueType(own)), own, 0)
		}
		return own
	})
}

// fill sets each scalar of a variable, in some memory of its type.
func (s *stage) fill(memory ir.Value, v *variable, valueOf func(x scalar) ir.Value) {
	for _, x := range v.scalars {
		s.Store(valueOf(x), s.At(memory, x.offset), 0)
	}
}

func (s *stage) read(x scalar) ir.Value { return s.Load(x.t, s.At(x.of.own, x.offset), 0) }

// recordWord returns where a record has a scalar.
func (s *stage) recordWord(x scalar) int {
	first, count := 0, 1
	switch x.builtIn {
	case "":
		first, count = recordLocations, 4*MaxLocations
	case "Position":
		first, count = recordPosition, 4
	case "PointSize":
		first = recordPointSize
	case "Layer":
		first = recordLayer
	case "ViewportIndex":
		first = recordViewportIndex
	case "PrimitiveShadingRateKHR":
		first = recordShadingRate
	case "ClipDistance":
		first, count = recordClipDistances, maxDistances
	case "CullDistance":
		first, count = recordCullDistances, maxDistances
	default:
		s.unit.Refuse("has no built-in %s in a %s shader", x.builtIn, s.unit.EntryPoint.Stage)
	}
	if x.word >= count {
		s.unit.Refuse("has up to %d numbers in %s", count, x.builtIn)
	}
	s.needWords(first + x.word + wordsOf(s.Module, x.t) - 1)
	return first + x.word
}

// wordType returns the type in which a record has a scalar.
func (s *stage) wordType(t ir.Type) ir.Type {
	switch {
	case s.Bits(t) > 32:
		return t
	case s.IsFloat(t):
		return ir.Float
	}
	return ir.I32
}

// convert changes the width of an integer or a float.
func (s *stage) convert(x ir.Value, t ir.Type) ir.Value {
	if s.IsFloat(t) != s.IsFloat(s.TypeOf(x)) {
		s.unit.Refuse("cannot give a built-in of %s as %s", s.TypeString(s.TypeOf(x)), s.TypeString(t))
	}
	if s.IsFloat(t) {
		return s.ResizeFloat(x, t)
	}
	return s.Unsigned(x, t)
}

func describe(what string, x scalar) string {
	return what + " at location " + strconv.Itoa(x.location()) + pass.Named(x.of.Variable)
}
