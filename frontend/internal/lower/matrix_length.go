package lower

// Only a back end knows how many components of a cooperative matrix an invocation holds. That is at least one, and at
// most all of the matrix. An array whose length is computed from that number gets room for the most that it can be.

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// bounds are the least and the most that a constant can be. They lie within its type's signed range, and within
// that of 32 bits, so that no arithmetic on them wraps.
type bounds struct {
	least, most int64
	known       bool
}

// lengthBounder keeps the bounds of the constants so far. Each is defined after those that it is computed from.
type lengthBounder struct {
	m        *typed.Module
	computed map[ID]bounds
}

// boundMatrixLengths gives a length to each array that lacks one for that reason.
func (l *lowerer) boundMatrixLengths() {
	if !l.m.Has(spirv.CapabilityCooperativeMatrixKHR) && !l.m.Has(spirv.CapabilityCooperativeMatrixNV) {
		return
	}
	b := lengthBounder{l.m, map[ID]bounds{}}
	for i := range l.m.Insts {
		in := &l.m.Insts[i]
		switch in.Op {
		case spirv.OpSpecConstantOp:
			b.computed[in.ID] = b.ofOperation(operation(in)).within(l.m.Type(in.Type))
		case spirv.OpTypeArray:
			t := l.m.Type(in.ID)
			// With a stride it may lie in a buffer, where more room would be someone else's.
			if t.Len == 0 && t.Stride == 0 {
				t.Len = uint64(max(b.computed[t.LenID].most, 0))
			}
		}
	}
}

// within gives up on bounds that a type could not hold.
func (r bounds) within(t *typed.Type) bounds {
	if !r.known || !t.IsInt() || t.Width == 0 {
		return bounds{}
	}
	limit := int64(1) << (min(t.Width, 32) - 1)
	if r.least < -limit || r.most >= limit {
		return bounds{}
	}
	return r
}

func (b *lengthBounder) of(id ID) bounds {
	if _, isNumber := b.m.Specialized(id); !isNumber {
		return b.computed[id]
	}
	c := b.m.Constant(id)
	return bounds{c.Signed(), c.Signed(), true}.within(c.Type)
}

func (b *lengthBounder) ofOperation(in *Inst) bounds {
	switch in.Op {
	case spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthNV:
		const rowsOperand, columnsOperand = 2, 3
		matrix := b.m.Type(in.Arg(0))
		rows, columns := b.of(matrix.Arg(rowsOperand)), b.of(matrix.Arg(columnsOperand))
		return bounds{1, rows.most * columns.most, rows.known && columns.known}
	case spirv.OpSelect:
		x, y := b.of(in.Arg(1)), b.of(in.Arg(2))
		return bounds{min(x.least, y.least), max(x.most, y.most), x.known && y.known}
	case spirv.OpSConvert, spirv.OpUConvert:
		x := b.of(in.Arg(0))
		x.known = x.known && x.least >= 0
		return x
	}
	x, y := b.of(in.Arg(0)), b.of(in.Arg(1))
	if !x.known || !y.known {
		return bounds{}
	}
	return ofBinary(in.Op, x, y)
}

func ofBinary(op spirv.Op, x, y bounds) bounds {
	switch op {
	case spirv.OpIAdd:
		return bounds{x.least + y.least, x.most + y.most, true}
	case spirv.OpISub:
		return bounds{x.least - y.most, x.most - y.least, true}
	}
	if x.least < 0 || y.least < 0 {
		return bounds{}
	}
	switch op {
	case spirv.OpIMul:
		return bounds{x.least * y.least, x.most * y.most, true}
	case spirv.OpUDiv, spirv.OpSDiv:
		return bounds{x.least / max(y.most, 1), x.most / max(y.least, 1), true}
	case spirv.OpUMod, spirv.OpSMod, spirv.OpSRem, spirv.OpBitwiseAnd:
		return bounds{0, min(x.most, y.most), true}
	case spirv.OpShiftLeftLogical:
		return bounds{x.least << y.least, x.most << y.most, y.most < 32}
	case spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		return bounds{x.least >> y.most, x.most >> y.least, y.most < 32}
	}
	return bounds{}
}
