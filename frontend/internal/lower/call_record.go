package lower

// A declared function says in metadata which operation it stands for, so that no pass has to read a mangled name.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// record describes the function that c calls.
func (l *lowerer) record(function ir.Value, c *call) {
	b, in := l.b, c.in
	items := []ir.Meta{l.metaNumber(in.Op.Def().Value)}
	if in.IsExtInst() {
		set, _ := l.m.Def(in.Arg(0)).Text(0)
		items = append(items, b.MetaString(set), l.metaNumber(c.number()))
	}
	b.Attach(function, portable.Op, b.CommentedTuple(in.Name(), items...))
	if in.Op.Def().Class == spirv.ClassConversion {
		b.Attach(function, portable.Decorations, l.conversionDecorations(in.ID))
	}
	b.Attach(function, portable.Encodings, l.encodings(c))
	if element := c.countedElement(); element != nil && !element.IsNone() {
		b.Attach(function, portable.Element, b.Tuple(b.MetaValue(b.Poison(l.storedType(element)))))
	}
}

// countedElement returns what an instruction counts without moving a value of it, which no pointer of LLVM says.
func (c *call) countedElement() *typed.Type {
	switch {
	case c.in.Op == spirv.OpGroupAsyncCopy:
		return c.params[1].t.Pointee()
	case c.in.Set == spirv.SetOpenCL && c.number() == spirv.OpenCLPrefetch:
		return c.params[0].t.Pointee()
	case c.in.Op == spirv.OpCooperativeMatrixLoadKHR, c.in.Op == spirv.OpCooperativeMatrixStoreKHR:
		return c.params[0].t.Pointee() // the unit of the stride
	}
	return nil
}

// conversionDecorations returns those that are a part of the function's name.
func (l *lowerer) conversionDecorations(id ID) ir.Meta {
	var kept typed.Decorations
	for _, d := range l.m.Decorations(id) {
		switch d.Kind {
		case spirv.DecorationSaturatedConversion, spirv.DecorationSaturatedToLargestFloat8NormalConversionEXT,
			spirv.DecorationFPRoundingMode:
			kept = append(kept, d)
		}
	}
	return l.decorationList(kept)
}

// encodings names the floats that are held as integers, for the result and then each argument. It is 0 if none is.
func (l *lowerer) encodings(c *call) ir.Meta {
	holdsNarrowFloats := func(t *typed.Type) bool { return isNarrowFloat(t.Scalar()) }
	if !holdsNarrowFloats(c.result) && !c.takes(holdsNarrowFloats) {
		return 0
	}
	encodingOf := func(t *typed.Type) ir.Meta {
		if t == nil || !holdsNarrowFloats(t) {
			return 0
		}
		return l.b.MetaString(t.Scalar().Encoding().String())
	}
	items := []ir.Meta{encodingOf(c.result)}
	for _, p := range c.params {
		items = append(items, encodingOf(p.t))
	}
	return l.b.Tuple(items...)
}
