// What reflection says of a kernel's parameters.

package frontend

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// pointerKinds has OpenCL C's words for the storage classes. Any other class is global memory.
var pointerKinds = map[spirv.StorageClass]string{
	spirv.StorageClassUniformConstant: "constant",
	spirv.StorageClassWorkgroup:       "local",
	spirv.StorageClassGeneric:         "generic",
	spirv.StorageClassFunction:        "private",
}

func (r *reflector) parameter(id typed.ID) Parameter {
	t := r.TypeOf(id)
	p := Parameter{Name: r.Name(id), Kind: r.parameterKind(id, t)}
	if t.Op == spirv.OpTypePointer {
		t = t.Elem
	}
	p.Type = r.arraysOf(t)
	element := t.StripArrays()
	if element.IsStruct() {
		p.Type.Struct = new(r.structure(element))
	}
	return p
}

func (r *reflector) parameterKind(id typed.ID, t *typed.Type) string {
	byValue := func(d typed.Decoration) bool {
		return d.Kind == spirv.DecorationFuncParamAttr && d.Word(0) == uint32(spirv.FunctionParameterAttributeByVal)
	}
	switch t.Op {
	case spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR:
		if slices.ContainsFunc(r.Decorations(id).Whole(), byValue) {
			return "struct"
		}
		return cmp.Or(pointerKinds[t.Storage], "global")
	case spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat, spirv.OpTypeVector, spirv.OpTypeStruct, spirv.OpTypeArray:
		return "value"
	case spirv.OpTypeImage:
		return "image"
	case spirv.OpTypeSampler:
		return "sampler"
	}
	return "other"
}
