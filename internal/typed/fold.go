// OpSpecConstantOp is evaluated as soon as it is defined, since the length of an array may depend on it. This file
// takes composites apart and puts them together. What cannot be folded is left for lowering to compute.

package typed

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// maxFoldedParts bounds the parts that folding spells out in one module.
const maxFoldedParts = 1 << 20

// fold evaluates OpSpecConstantOp. It returns nil for what has no value before run time, and
// for operands that do not fit, which are a rule's to report.
func (m *Module) fold(in *Inst, t *Type) *Constant {
	op := spirv.OpByCode(in.Word(0))
	x := m.operand(in.Arg(1))
	switch op {
	case spirv.OpCompositeExtract:
		for _, index := range in.Words[2:] {
			x = x.Elem(uint64(index))
		}
		return x
	case spirv.OpCompositeInsert:
		return m.insert(m.operand(in.Arg(2)), x, in.Words[3:])
	case spirv.OpVectorShuffle:
		return shuffle(t, x, m.operand(in.Arg(2)), in.Words[3:])
	case spirv.OpSelect:
		if x.Type.IsBool() {
			return choose(x, m.operand(in.Arg(2)), m.operand(in.Arg(3)))
		}
		return m.byLane(t, func(i uint64) *Constant {
			return choose(x.Elem(i), m.operand(in.Arg(2)).Elem(i), m.operand(in.Arg(3)).Elem(i))
		})
	case spirv.OpBitcast:
		return m.bitcast(t, x)
	}
	if m.dependsOnFloatModes(op, t) || m.hasOwnConversion(in.ID) {
		return nil
	}
	y := x
	if len(in.Words) > 2 {
		y = m.operand(in.Arg(2))
	}
	if t.IsVector() {
		return m.byLane(t, func(i uint64) *Constant { return foldScalar(op, t.Elem, x.Elem(i), y.Elem(i)) })
	}
	return foldScalar(op, t, x, y)
}

// HasFloatModes reports whether the module may ask for other arithmetic than IEEE 754's default.
func (m *Module) HasFloatModes() bool {
	return m.Has(spirv.CapabilityRoundingModeRTZ) || m.Has(spirv.CapabilityDenormFlushToZero) ||
		m.Has(spirv.CapabilityRoundToInfinityINTEL) || m.Has(spirv.CapabilityFloatingPointModeINTEL) ||
		m.Has(spirv.CapabilityFunctionFloatControlINTEL)
}

// hasOwnConversion reports whether a decoration changes the result of an operation.
func (m *Module) hasOwnConversion(id ID) bool {
	return m.Decorated(id, spirv.DecorationFPRoundingMode) || m.Decorated(id, spirv.DecorationSaturatedConversion)
}

// dependsOnFloatModes reports whether an operation could give each entry point another result.
func (m *Module) dependsOnFloatModes(op spirv.Op, result *Type) bool {
	return result.Scalar().IsFloat() && op != spirv.OpQuantizeToF16 && m.HasFloatModes()
}

// byLane builds a composite from its parts. It returns nil if one of them is unknown, or of the wrong type.
func (m *Module) byLane(t *Type, partAt func(i uint64) *Constant) *Constant {
	m.foldedParts += min(t.Len, maxFoldedParts+1)
	if m.foldedParts > maxFoldedParts || t.Len == 0 {
		return nil
	}
	whole := &Constant{Form: Composite, Type: t, Elems: make([]*Constant, t.Len)}
	for i := range t.Len {
		part := partAt(i)
		if part == nil || part.Form == NoConstant || part.Type != t.Part(i) {
			return nil
		}
		whole.Elems[i] = part
	}
	return whole
}

// insert returns a copy of a composite with another part at the end of a path.
func (m *Module) insert(whole, part *Constant, path []uint32) *Constant {
	if len(path) == 0 {
		return part
	}
	return m.byLane(whole.Type, func(i uint64) *Constant {
		if i == uint64(path[0]) {
			return m.insert(whole.Elem(i), part, path[1:])
		}
		return whole.Elem(i)
	})
}

func shuffle(t *Type, x, y *Constant, lanes []uint32) *Constant {
	const undefinedLane = 0xFFFFFFFF
	c := &Constant{Form: Composite, Type: t}
	for _, word := range lanes {
		lane := uint64(word)
		switch {
		case lane == undefinedLane:
			c.Elems = append(c.Elems, x.Elem(0))
		case lane < x.Type.Len:
			c.Elems = append(c.Elems, x.Elem(lane))
		default:
			c.Elems = append(c.Elems, y.Elem(lane-x.Type.Len))
		}
	}
	misfit := func(e *Constant) bool { return e.Form == NoConstant || e.Type != t.Elem }
	if !t.IsVector() || t.Len != uint64(len(lanes)) || slices.ContainsFunc(c.Elems, misfit) {
		return nil
	}
	return c
}

func choose(condition, yes, no *Constant) *Constant {
	switch {
	case !condition.foldable():
		return nil
	case condition.Bits != 0:
		return yes
	}
	return no
}

// foldable reports whether Bits can stand for c. An undefined scalar counts as zero.
func (c *Constant) foldable() bool {
	return c.Type.IsScalar() && c.Type.Width <= 64 && (c.hasBits() || c.Form == Undefined)
}

// bitcast reads the bits of a number or a vector as another type. The first lane has the lowest bits.
func (m *Module) bitcast(t *Type, x *Constant) *Constant {
	from, to := x.Type.Scalar(), t.Scalar()
	fromWidth, toWidth := uint64(from.Width), uint64(to.Width)
	sameSize := fromWidth*uint64(x.Type.Lanes()) == toWidth*uint64(t.Lanes())
	if !from.IsNumber() || !to.IsNumber() || toWidth > 64 || !sameSize {
		return nil
	}
	laneAt := func(i uint64) *Constant {
		lane := &Constant{Form: Scalar, Type: to}
		for bit := range toWidth {
			position := i*toWidth + bit
			source := x
			if x.Type.IsVector() {
				source = x.Elem(position / fromWidth)
			}
			if !source.foldable() {
				return nil
			}
			value := source.Bits >> (position % fromWidth) & 1
			lane.Bits |= value << bit
		}
		return lane
	}
	if t.IsVector() {
		return m.byLane(t, laneAt)
	}
	return laneAt(0)
}
