package lower

import (
	"strconv"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// MetaNumber returns an i32 as metadata.
func (l *Lowerer) MetaNumber(n uint32) ir.Meta { return l.B.MetaValue(l.B.Int(ir.I32, int64(n))) }

// MetaID returns the constant, the global or the name that stands for an id; null if there is none.
func (l *Lowerer) MetaID(id ID) ir.Meta {
	var v ir.Value
	switch def := l.M.Def(id); {
	case def.Op.IsVariable():
		v = l.Global(id)
	case def.Op == spirv.OpString:
		return l.B.MetaString(l.M.String(id))
	case def.Op == spirv.OpConstantStringAMDX || def.Op == spirv.OpSpecConstantStringAMDX:
		text, _ := def.Text(0)
		return l.B.MetaString(text)
	case def.Op.IsType():
		return l.B.MetaString(l.M.Describe(l.M.Type(id)))
	case def.Op.IsConstant():
		if v = l.Constant(id); v == 0 || l.isLarge(l.M.TypeOf(id)) {
			return l.describeConstant(def)
		}
	}
	if v == 0 {
		return 0
	}
	return l.B.MetaValue(v)
}

// describeConstant spells the instruction behind a constant: !{!"OpName", operands...}.
func (l *Lowerer) describeConstant(def *Inst) ir.Meta {
	if l.notes.described == nil {
		l.notes.described = map[*Inst]ir.Meta{}
	}
	if l.notes.described[def] == 0 {
		l.deeper()
		node := l.B.Tuple(l.AppendOperands([]ir.Meta{l.B.MetaString(def.Name())}, def, len(def.Words))...)
		l.notes.described[def] = node
		l.constants.depth--
	}
	return l.notes.described[def]
}

// AppendOperands appends the last n operand words of an instruction as metadata.
func (l *Lowerer) AppendOperands(items []ir.Meta, in *Inst, n int) []ir.Meta {
	kinds := l.M.Kinds(in)
	for i := len(in.Words) - n; i < len(in.Words); i++ {
		switch {
		case kinds[i] == spirv.KindLiteralString:
			text, next := in.Text(i)
			l.spendText(len(text))
			items, i = append(items, l.B.MetaString(text)), next-1
		case kinds[i].IsID():
			items = append(items, l.MetaID(in.Arg(i)))
		default:
			items = append(items, l.MetaNumber(in.Word(i)))
		}
	}
	return items
}

// enumerant returns a tuple of some items and the last n operands of an instruction. Its comment spells
// the enumerant that has those operands, as assembly would: "BuiltIn Position".
func (l *Lowerer) enumerant(items []ir.Meta, name string, in *Inst, n int) ir.Meta {
	comment := append(l.notes.comment[:0], name...)
	kinds := l.M.Kinds(in)
	for i := len(in.Words) - n; i < len(in.Words); i++ {
		switch category := kinds[i].Category(); {
		case category == spirv.CategoryValueEnum || category == spirv.CategoryBitEnum:
			comment = append(append(comment, ' '), kinds[i].Format(in.Word(i))...)
		case kinds[i] == spirv.KindLiteralInteger:
			comment = strconv.AppendUint(append(comment, ' '), uint64(in.Word(i)), 10)
		}
	}
	l.notes.comment = comment
	text := string(comment) // an operand may describe a variable, and so come back here
	return l.B.CommentedTuple(text, l.AppendOperands(items, in, n)...)
}

// decoration returns !{i32 decoration, operands...}.
func (l *Lowerer) decoration(d *typed.Decoration) ir.Meta {
	var room [4]ir.Meta
	return l.enumerant(append(room[:0], l.MetaNumber(uint32(d.Kind))), d.Kind.String(), d.At, len(d.Params))
}

// Decorations returns a list of !{i32 decoration, operands...}, or 0 if it would be empty.
// It leaves out those that LLVM's own syntax says.
func (l *Lowerer) Decorations(list typed.Decorations) ir.Meta {
	var nodes []ir.Meta
	for i := range list {
		switch d := &list[i]; d.Kind {
		case spirv.DecorationNoSignedWrap, spirv.DecorationNoUnsignedWrap, spirv.DecorationFPFastMathMode,
			spirv.DecorationLinkageAttributes, spirv.DecorationAlignment, spirv.DecorationFuncParamAttr,
			spirv.DecorationAliasScopeINTEL, spirv.DecorationNoAliasINTEL, spirv.DecorationNonUniform:
		default:
			nodes = append(nodes, l.decoration(d))
		}
	}
	if nodes == nil {
		return 0
	}
	return l.B.Tuple(nodes...)
}

// Decorate attaches the decorations of id to an instruction, a function or a global.
func (l *Lowerer) Decorate(v ir.Value, id ID) {
	l.B.Attach(v, portable.Decorations, l.Decorations(l.M.Decorations(id).Whole()))
}
