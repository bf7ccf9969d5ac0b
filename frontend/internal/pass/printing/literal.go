package printing

// A format, and the argument of a %s, is a string that the module defines. An optimiser may have merged two calls,
// so that a phi or a select chooses among several.

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

// A literal is a string that a pointer may lead to.
type literal struct {
	global ir.Value
	offset int64
	text   string
}

// isAt emits the test of whether a pointer leads to the literal.
func (l literal) isAt(b emit.Builder, pointer ir.Value) ir.Value {
	return b.Compare(ir.EQ, pointer, b.Cast(ir.OpAddrSpaceCast, b.At(l.global, l.offset), b.TypeOf(pointer)))
}

// literalsAt returns all the strings that a pointer may lead to, or nil if it may lead to anything else.
func literalsAt(m *ir.Module, layout *ir.Layout, pointer ir.Value) []literal {
	type lead struct {
		pointer ir.Value
		offset  int64 // that is added to it later
	}
	var found []literal
	seen := map[ir.Value]bool{}
	followed := map[lead]bool{}
	for work := []lead{{pointer, 0}}; len(work) > 0; work = work[1:] {
		at, operands := work[0], m.Operands(work[0].pointer)
		if followed[at] {
			continue
		}
		if seen[at.pointer] && m.Op(at.pointer) != ir.OpGlobal {
			return nil // it may be walking along a string
		}
		followed[at], seen[at.pointer] = true, true
		switch m.Op(at.pointer) {
		case ir.OpAddrSpaceCast:
			work = append(work, lead{operands[0], at.offset})
		case ir.OpSelect:
			work = append(work, lead{operands[1], at.offset}, lead{operands[2], at.offset})
		case ir.OpPhi:
			for entry := range slices.Chunk(operands, 2) {
				work = append(work, lead{entry[0], at.offset})
			}
		case ir.OpGetElementPtr:
			offset, known := constantOffset(m, layout, at.pointer)
			if !known {
				return nil
			}
			work = append(work, lead{operands[0], at.offset + offset})
		default:
			text, known := textAt(m, at.pointer, at.offset)
			if !known {
				return nil
			}
			found = append(found, literal{at.pointer, at.offset, text})
		}
	}
	return found
}

func constantOffset(m *ir.Module, layout *ir.Layout, gep ir.Value) (offset int64, known bool) {
	offset, steps := layout.Steps(gep)
	for _, step := range steps {
		n, known := m.IntValue(step.Index)
		if !known {
			return 0, false
		}
		offset += n * step.Stride
	}
	return offset, true
}

// textAt returns what a constant array of bytes has from an offset to the next zero, or to its end.
func textAt(m *ir.Module, global ir.Value, offset int64) (text string, known bool) {
	t := m.ValueType(global)
	isDefined := m.Op(global) == ir.OpGlobal && m.GlobalOptions(global).Constant && len(m.Operands(global)) > 0
	if !isDefined || m.Kind(t) != ir.KindArray || m.Elem(t) != ir.I8 || uint64(offset) >= m.Len(t) {
		return "", false
	}
	content := m.Operands(global)[0]
	if m.IsZero(content) {
		return "", true
	}
	text, known = m.BytesValue(content)
	if !known {
		return "", false
	}
	text, _, _ = strings.Cut(text[offset:], "\x00")
	return text, true
}
