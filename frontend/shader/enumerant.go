package shader

// Decorations and execution modes have one form in the IR: a number, and then operands.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Enumerant is a decoration or an execution mode.
type Enumerant struct {
	Name     string // as the specification spells it, such as "Binding"
	Number   uint32
	Operands []uint32  // 0 for one that is no integer
	Items    []ir.Meta // the operands as they stand in the IR
}

// Enumerants is a list of decorations, or of execution modes.
type Enumerants []Enumerant

// Find returns the first that has a name, or nil.
func (list Enumerants) Find(name string) *Enumerant {
	for i := range list {
		if list[i].Name == name {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether one has a name.
func (list Enumerants) Has(name string) bool { return list.Find(name) != nil }

// Value returns the first operand of the one that has a name, as in Value("Location").
func (list Enumerants) Value(name string) (value uint32, ok bool) {
	found := list.Find(name)
	if found == nil || len(found.Operands) == 0 {
		return 0, false
	}
	return found.Operands[0], true
}

// BuiltIn returns the name of the built-in that the decorations give, such as "Position", or "".
func (list Enumerants) BuiltIn() string {
	number, ok := list.Value("BuiltIn")
	if !ok {
		return ""
	}
	return spirv.BuiltIn(number).String()
}

func readNumber(m *ir.Module, item ir.Meta) uint32 {
	n, _ := m.IntValue(m.MetaConstant(item))
	return uint32(n)
}

func readEnumerant(m *ir.Module, kind spirv.Kind, items []ir.Meta) Enumerant {
	number := readNumber(m, items[0])
	e := Enumerant{Name: kind.Format(number), Number: number, Items: items[1:]}
	for _, item := range e.Items {
		e.Operands = append(e.Operands, readNumber(m, item))
	}
	return e
}

func readDecorations(m *ir.Module, list ir.Meta) Enumerants {
	var decorations Enumerants
	for _, node := range m.MetaItems(list) {
		items := m.MetaItems(node)
		if len(items) > 0 {
			decorations = append(decorations, readEnumerant(m, spirv.KindDecoration, items))
		}
	}
	return decorations
}

// DecorationsOf returns the decorations of a global, a function or an instruction.
func DecorationsOf(m *ir.Module, v ir.Value) Enumerants {
	return readDecorations(m, m.Attachment(v, portable.Decorations))
}
