package lower

// A declared function says in metadata which operation it stands for, so that no pass has to read a mangled name.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// record describes the function that c calls.
func (l *Lowerer) record(function ir.Value, c *call) {
	b, in := l.B, c.in
	items := []ir.Meta{l.MetaNumber(in.Op.Def().Value)}
	if in.IsExtInst() {
		set, _ := l.M.Def(in.Arg(0)).Text(0)
		items = append(items, b.MetaString(set), l.MetaNumber(c.number()))
	}
	b.Attach(function, portable.Op, b.CommentedTuple(in.Name(), items...))
	if in.Op.Def().Class == spirv.ClassConversion {
		b.Attach(function, portable.Decorations, l.conversionDecorations(in.ID))
	}
	b.Attach(function, portable.Encodings, l.encodings(c))
	if isTangled(c) {
		l.calls.tangled = append(l.calls.tangled, function)
	}
	if l.floats.any && computesFloats(in) {
		if l.calls.computing == nil {
			l.calls.computing = map[ir.Value]bool{}
		}
		l.calls.computing[function] = true
	}
}

// conversionDecorations returns those that are a part of the function's name.
func (l *Lowerer) conversionDecorations(id ID) ir.Meta {
	var kept typed.Decorations
	for _, d := range l.M.Decorations(id) {
		switch d.Kind {
		case spirv.DecorationSaturatedConversion, spirv.DecorationSaturatedToLargestFloat8NormalConversionEXT,
			spirv.DecorationFPRoundingMode:
			kept = append(kept, d)
		}
	}
	return l.Decorations(kept)
}

// encodings names the floats that are held as integers, for the result and then each argument. It is 0 if none is.
func (l *Lowerer) encodings(c *call) ir.Meta {
	types := []*typed.Type{c.result}
	for _, p := range c.params {
		types = append(types, p.t)
	}
	var items []ir.Meta
	for i, t := range types {
		if t != nil && t.IsCooperativeMatrix() {
			t = t.Elem
		}
		if t == nil || !isNarrowFloat(t.Scalar()) {
			continue
		}
		if items == nil {
			items = make([]ir.Meta, len(types))
		}
		items[i] = l.B.MetaString(t.Scalar().Encoding().String())
	}
	if items == nil {
		return 0
	}
	return l.B.Tuple(items...)
}

// computesFloats reports whether an instruction that stays a call does more with floats than move them.
func computesFloats(in *Inst) bool {
	switch in.Op {
	case spirv.OpGroupNonUniformFAdd, spirv.OpGroupNonUniformFMul, spirv.OpGroupNonUniformFMin,
		spirv.OpGroupNonUniformFMax, spirv.OpGroupFAdd, spirv.OpGroupFMin, spirv.OpGroupFMax:
		return true
	}
	class := in.Op.Def().Class
	return in.IsExtInst() || class == spirv.ClassDerivative || class == spirv.ClassArithmetic || class == spirv.ClassConversion
}
