// Reflection reads the typed model of a valid module, so it sees specialised lengths and flattened decoration
// groups.

package frontend

import (
	"fmt"
	"math"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// reflector describes a valid module.
type reflector struct {
	symbols lower.Output
	*typed.Module
	layout    *typed.Layout
	out       Reflection
	structs   []int                 // by Type.Index: 1 + its index in out.Structs
	variables map[typed.ID]Variable // those that entry points have listed so far
	err       error                 // the first number that is too large to give
}

func (t *translator) reflect() (*Reflection, error) {
	m := t.module
	r := reflector{
		Module: m, layout: m.NewLayout(typed.LayoutRules{}), structs: make([]int, m.NumTypes()),
		variables: map[typed.ID]Variable{},
	}
	if t.lowered != nil {
		r.symbols = *t.lowered
	}
	r.out = Reflection{[]EntryPoint{}, []Binding{}, []Variable{}, []SpecConstant{}, []Struct{}}
	users := make([]typed.Stages, m.NumIDs())
	for i := range m.EntryPoints {
		ep := &m.EntryPoints[i]
		if t.entry == nil || t.entry == ep {
			r.entryPoint(ep)
			for _, id := range m.Globals(ep) {
				users[id] |= ep.Stage
			}
		}
	}
	for _, v := range m.Variables {
		if t.entry == nil || users[v.ID] != 0 {
			r.resource(v.ID, users[v.ID])
		}
	}
	for i := range m.Insts {
		r.specConstant(m.Insts[i].ID)
	}
	if r.err != nil {
		return nil, r.err
	}
	if t.units != nil {
		t.reflectTarget(&r.out)
	}
	return &r.out, nil
}

func (r *reflector) entryPoint(ep *typed.EntryPoint) {
	out := EntryPoint{
		Name: ep.Name, Stage: ep.Model.String(), Symbol: r.symbols.EntrySymbols[ep], Inputs: []Variable{},
		Outputs: []Variable{},
	}
	size, at := r.WorkgroupSize(ep)
	if at != nil && ep.Stage&(typed.Compute|typed.Kernel|typed.Task|typed.Mesh) != 0 {
		out.WorkgroupSize = size[:]
	}
	listed := map[typed.ID]bool{} // before SPIR-V 1.4 an interface may repeat itself
	for _, id := range ep.Interface {
		class := r.TypeOf(id).Storage
		switch {
		case listed[id]:
		case class == spirv.StorageClassInput:
			out.Inputs = append(out.Inputs, r.variable(id))
		case class == spirv.StorageClassOutput:
			out.Outputs = append(out.Outputs, r.variable(id))
		}
		listed[id] = true
	}
	for _, id := range ep.Func.Params {
		out.Parameters = append(out.Parameters, r.parameter(id))
	}
	r.out.EntryPoints = append(r.out.EntryPoints, out)
}

func (r *reflector) variable(id typed.ID) Variable {
	v, known := r.variables[id]
	if known {
		return v
	}
	t := r.DataType(id)
	v = Variable{Name: r.Name(id), Symbol: r.symbols.Symbols[id], Slot: slot(r.Decorations(id).Whole())}
	v.Type = r.arraysOf(t)
	element := t.StripArrays()
	if element.IsStruct() {
		v.Type.Struct = new(r.structureOf(id, element))
	}
	r.variables[id] = v
	return v
}

// structureOf returns the index of the struct that a variable holds. Where members inherit their locations,
// they do so from the variable, and so the struct gets an entry that no other variable shares.
func (r *reflector) structureOf(variable typed.ID, t *typed.Type) int {
	class := r.TypeOf(variable).Storage
	if class != spirv.StorageClassInput && class != spirv.StorageClassOutput {
		return r.structure(t)
	}
	slots := r.AppendMemberSlots(nil, variable, t)
	inherits := func(s typed.Slot) bool { return !r.Decorations(t.ID).Member(s.Member).Has(spirv.DecorationLocation) }
	if !slices.ContainsFunc(slots, inherits) {
		return r.structure(t)
	}
	own := r.describeStruct(t)
	for _, s := range slots {
		if s.Location > math.MaxUint32 {
			r.tooLarge("the location of a member of %s passes %d", r.Label(variable), uint64(math.MaxUint32))
		}
		own.Members[s.Member].Location = new(uint32(s.Location))
	}
	r.out.Structs = append(r.out.Structs, own)
	return len(r.out.Structs) - 1
}

func (r *reflector) tooLarge(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: %s, which is the limit of reflection", ErrUnsupported, fmt.Sprintf(format, args...))
	}
}

func slot(decorations typed.Decorations) Slot {
	var s Slot
	for _, d := range decorations {
		value := d.Word(0)
		switch d.Kind {
		case spirv.DecorationLocation:
			s.Location = &value
		case spirv.DecorationComponent:
			s.Component = value
		case spirv.DecorationBuiltIn:
			s.BuiltIn = spirv.BuiltIn(value).String()
		}
	}
	return s
}

// resource adds a variable if it is a push constant block, or has a binding.
func (r *reflector) resource(id typed.ID, users typed.Stages) {
	class := r.TypeOf(id).Storage
	binding := r.Decoration(id, spirv.DecorationBinding)
	if class == spirv.StorageClassPushConstant {
		r.out.PushConstants = append(r.out.PushConstants, r.variable(id))
		return
	}
	if binding == nil {
		return
	}
	b := Binding{
		Variable: r.variable(id), Binding: binding.Word(0), Kind: descriptorKind(class, r.DataType(id).StripArrays()),
		Stages: []string{},
	}
	if image, isImage := r.DataType(id).StripArrays().Image(); isImage {
		format, _ := texel.OfSPIRV(image.Format.String())
		b.Image = &Image{image.Dim.String(), image.Arrayed != 0, image.MS != 0, r.Describe(image.Texel), format.Name}
	}
	if set := r.Decoration(id, spirv.DecorationDescriptorSet); set != nil {
		b.Set = set.Word(0)
	}
	for ; users != 0; users &= users - 1 {
		b.Stages = append(b.Stages, (users & -users).String())
	}
	r.out.Bindings = append(r.out.Bindings, b)
}

func descriptorKind(class spirv.StorageClass, t *typed.Type) string {
	image, _ := t.Image()
	d := portable.Descriptor{Class: class, BufferBlock: t.BufferBlock, Type: t.Op, Dim: image.Dim, Sampled: image.Sampled}
	return d.Kind()
}

func (r *reflector) specConstant(id typed.ID) {
	c, d := r.Constant(id), r.Decoration(id, spirv.DecorationSpecId)
	if d != nil && c.Spec && c.Form == typed.Scalar {
		r.out.SpecConstants = append(r.out.SpecConstants,
			SpecConstant{r.Name(id), r.symbols.Symbols[id], d.Word(0), r.Describe(c.Type), c.Text()})
	}
}

// arraysOf describes a type, but for the struct that it may end in.
func (r *reflector) arraysOf(t *typed.Type) DataType {
	var out DataType
	for ; t.IsArray(); t = t.Elem {
		out.Arrays = append(out.Arrays, Array{t.Len, t.Stride})
	}
	out.Element = r.Describe(t)
	return out
}

// structure returns the index of a struct's shared entry.
func (r *reflector) structure(t *typed.Type) int {
	if r.structs[t.Index] == 0 {
		described := r.describeStruct(t)
		r.out.Structs = append(r.out.Structs, described)
		r.structs[t.Index] = len(r.out.Structs)
	}
	return r.structs[t.Index] - 1
}

func (r *reflector) describeStruct(t *typed.Type) Struct {
	out := Struct{Name: r.Name(t.ID), Members: make([]Member, len(t.Members))}
	for i, member := range t.Members {
		out.Members[i] = Member{
			Name: r.MemberName(t.ID, i), Type: r.arraysOf(member.Type), MatrixStride: member.MatrixStride,
			RowMajor: member.RowMajor, Slot: slot(r.Decorations(t.ID).Member(i)),
		}
		element := member.Type.StripArrays()
		if element.IsStruct() {
			out.Members[i].Type.Struct = new(r.structure(element))
		}
		if member.HasOffset {
			out.Members[i].Offset = &member.Offset
			out.Size = r.layout.Of(t, typed.MatrixLayout{}).Size
		}
	}
	if out.Size >= typed.Huge {
		r.tooLarge("the size of %s reaches 2^60 bytes", r.Describe(t))
	}
	return out
}
