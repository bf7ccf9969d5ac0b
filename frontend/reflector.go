package frontend

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// reflector describes a valid module.
type reflector struct {
	symbols lower.Output
	*typed.Module
	out     Reflection
	structs []int // by Type.Index: 1 + its index in out.Structs
}

func (t *translator) reflect() *Reflection {
	m := t.module
	r := reflector{Module: m, structs: make([]int, m.NumTypes())}
	if t.lowered != nil {
		r.symbols = *t.lowered
	}
	r.out = Reflection{[]EntryPoint{}, []Binding{}, []Variable{}, []SpecConstant{}, []Struct{}}
	users := make([]typed.Stages, m.NumIDs())
	for i := range m.EntryPoints {
		if ep := &m.EntryPoints[i]; t.entry == nil || t.entry == ep {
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
	return &r.out
}

func (r *reflector) entryPoint(ep *typed.EntryPoint) {
	out := EntryPoint{Name: ep.Name, Stage: ep.Model.String(), Symbol: r.symbols.EntrySymbols[ep], Inputs: []Variable{}, Outputs: []Variable{}}
	if size, at := r.WorkgroupSize(ep); at != nil && ep.Stage&(typed.Compute|typed.Kernel|typed.Task|typed.Mesh) != 0 {
		out.WorkgroupSize = size[:]
	}
	listed := map[typed.ID]bool{} // before SPIR-V 1.4 an interface may repeat itself
	for _, id := range ep.Interface {
		switch class := r.TypeOf(id).Storage; {
		case listed[id]:
		case class == spirv.StorageClassInput:
			out.Inputs = append(out.Inputs, r.variable(id))
		case class == spirv.StorageClassOutput:
			out.Outputs = append(out.Outputs, r.variable(id))
		}
		listed[id] = true
	}
	r.out.EntryPoints = append(r.out.EntryPoints, out)
}

func (r *reflector) variable(id typed.ID) Variable {
	return Variable{r.Name(id), r.symbols.Symbols[id], r.dataType(r.DataType(id)), slot(r.Decorations(id).Whole())}
}

func slot(decorations typed.Decorations) Slot {
	var s Slot
	for _, d := range decorations {
		switch value := d.Word(0); d.Kind {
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

func (r *reflector) resource(id typed.ID, users typed.Stages) {
	class, binding := r.TypeOf(id).Storage, r.Decoration(id, spirv.DecorationBinding)
	if class == spirv.StorageClassPushConstant {
		r.out.PushConstants = append(r.out.PushConstants, r.variable(id))
		return
	}
	if binding == nil {
		return
	}
	b := Binding{Variable: r.variable(id), Binding: binding.Word(0), Kind: descriptorKind(class, r.DataType(id).StripArrays()), Stages: []string{}}
	if set := r.Decoration(id, spirv.DecorationDescriptorSet); set != nil {
		b.Set = set.Word(0)
	}
	for ; users != 0; users &= users - 1 {
		b.Stages = append(b.Stages, (users & -users).String())
	}
	r.out.Bindings = append(r.out.Bindings, b)
}

func descriptorKind(class spirv.StorageClass, t *typed.Type) string {
	const storage = 2 // the Sampled operand of an image that is read and written without a sampler
	switch image, isImage := t.Image(); {
	case class == spirv.StorageClassStorageBuffer, class == spirv.StorageClassUniform && t.BufferBlock:
		return "storage-buffer"
	case class == spirv.StorageClassUniform:
		return "uniform-buffer"
	case t.Op == spirv.OpTypeSampler:
		return "sampler"
	case t.Op == spirv.OpTypeAccelerationStructureKHR:
		return "acceleration-structure"
	case t.Op == spirv.OpTypeTensorARM:
		return "tensor"
	case !isImage:
		return "other"
	case image.Dim == spirv.DimSubpassData:
		return "input-attachment"
	case image.Dim == spirv.DimBuffer && image.Sampled == storage:
		return "storage-texel-buffer"
	case image.Dim == spirv.DimBuffer:
		return "uniform-texel-buffer"
	case t.Op == spirv.OpTypeSampledImage:
		return "combined-image-sampler"
	case image.Sampled == storage:
		return "storage-image"
	}
	return "sampled-image"
}

func (r *reflector) specConstant(id typed.ID) {
	c, d := r.Constant(id), r.Decoration(id, spirv.DecorationSpecId)
	if d != nil && c.Spec && c.Form == typed.Scalar {
		r.out.SpecConstants = append(r.out.SpecConstants, SpecConstant{r.Name(id), r.symbols.Symbols[id], d.Word(0), r.Describe(c.Type), spell(c)})
	}
}

func spell(c *typed.Constant) string {
	switch value, isIEEE := c.Float(); {
	case c.Type.IsBool():
		return strconv.FormatBool(c.Bits != 0)
	case isIEEE:
		return strconv.FormatFloat(value, 'g', -1, max(32, int(c.Type.Width)))
	case c.Words != nil:
		wide := new(big.Int)
		for _, word := range slices.Backward(c.Words) {
			wide.Lsh(wide, 32).Or(wide, new(big.Int).SetUint64(uint64(word)))
		}
		return "0x" + wide.Mod(wide, new(big.Int).Lsh(big.NewInt(1), uint(c.Type.Width))).Text(16)
	case c.Type.IsFloat():
		return "0x" + strconv.FormatUint(c.Bits, 16)
	case c.Type.Signed:
		return strconv.FormatInt(c.Signed(), 10)
	}
	return strconv.FormatUint(c.Bits, 10)
}

func (r *reflector) dataType(t *typed.Type) DataType {
	var out DataType
	for ; t.IsArray(); t = t.Elem {
		out.Arrays = append(out.Arrays, Array{t.Len, t.Stride})
	}
	if out.Element = r.Describe(t); t.IsStruct() {
		index := r.structure(t)
		out.Struct = &index
	}
	return out
}

func (r *reflector) structure(t *typed.Type) int {
	if r.structs[t.Index] == 0 {
		out := Struct{Name: r.Name(t.ID), Members: make([]Member, len(t.Members))}
		for i, member := range t.Members {
			out.Members[i] = Member{
				Name: r.MemberName(t.ID, i), Type: r.dataType(member.Type), MatrixStride: member.MatrixStride,
				RowMajor: member.RowMajor, Slot: slot(r.Decorations(t.ID).Member(i)),
			}
			if member.HasOffset {
				out.Members[i].Offset = &member.Offset
				out.Size = max(out.Size, uint64(member.Offset)+r.size(member.Type, &member))
			}
		}
		r.out.Structs = append(r.out.Structs, out)
		r.structs[t.Index] = len(r.out.Structs)
	}
	return r.structs[t.Index] - 1
}

// size counts whole strides, as the APIs that size a buffer do.
func (r *reflector) size(t *typed.Type, member *typed.Member) uint64 {
	switch {
	case t.IsArray():
		return t.Len * uint64(t.Stride)
	case t.IsStruct():
		index := r.structure(t)
		return r.out.Structs[index].Size
	case t.IsMatrix() && member.RowMajor:
		return t.Elem.Len * uint64(member.MatrixStride)
	case t.IsMatrix():
		return t.Len * uint64(member.MatrixStride)
	case t.IsPointer():
		return 8
	}
	return uint64(t.Lanes()) * uint64(t.Scalar().Width/8)
}
