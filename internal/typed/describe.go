// How messages name ids and types.

package typed

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// describeDepth is how far a description follows a type's parts before it gives their ids.
const describeDepth = 4

// Label spells an id as assembly would: by its name if it has one, else by its number.
// The result is safe to print.
func (m *Module) Label(id ID) string {
	number := m.Number(id)
	name := m.Name(id)
	if int(number) < len(m.Spellings) && m.Spellings[number] != "" {
		name = m.Spellings[number]
	}
	if name == "" {
		return "%" + strconv.FormatUint(uint64(number), 10)
	}
	return "%" + strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '_'
	}, name[:min(len(name), 80)])
}

// Describe spells a type for a message, such as "vec4<float32>" or "pointer<Uniform, struct %Camera>".
func (m *Module) Describe(t *Type) string { return m.describe(t, describeDepth) }

func (m *Module) describe(t *Type, depth int) string {
	if t.IsNone() {
		return "no type"
	}
	if depth == 0 {
		return m.Label(t.ID)
	}
	width, length := strconv.Itoa(int(t.Width)), strconv.FormatUint(t.Len, 10)
	if t.LenID != 0 && t.Len == 0 {
		length = m.Label(t.LenID)
	}
	elem := m.describe(t.Elem, depth-1)
	switch {
	case t.IsInt() && t.Signed:
		return "int" + width
	case t.IsInt():
		return "uint" + width
	case t.IsEncodedFloat():
		return t.Encoding().String()
	case t.IsFloat():
		return "float" + width
	case t.IsVoid():
		return "void"
	case t.IsBool():
		return "bool"
	case t.IsVector():
		return "vec" + length + "<" + elem + ">"
	case t.IsMatrix():
		return "mat" + length + "<" + elem + ">"
	case t.Op == spirv.OpTypeArray:
		return "array<" + elem + ", " + length + ">"
	case t.Op == spirv.OpTypeRuntimeArray:
		return "array<" + elem + ">"
	case t.Op == spirv.OpTypePointer:
		return "pointer<" + t.Storage.String() + ", " + elem + ">"
	case t.IsPointer():
		return "pointer<" + t.Storage.String() + ">"
	case t.IsStruct():
		return "struct " + m.Label(t.ID)
	}
	return t.Op.String() + " " + m.Label(t.ID)
}
