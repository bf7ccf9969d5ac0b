package edit

// This file folds one instruction, for Tidy. It knows integers of up to 64 bits, and leaves floats to LLVM.

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// fold is a visitor for Rewrite.
func fold(r *ir.Rewriter, v ir.Value) ir.Value {
	operands, t := r.Operands(v), r.TypeOf(v)
	op := r.Op(v)
	switch {
	case op.IsBinary():
		return cmp.Or(foldBinary(r.Module, op, operands[0], operands[1]), v)
	case op == ir.OpICmp:
		return cmp.Or(foldComparison(r.Module, r.Predicate(v), operands[0], operands[1]), v)
	case (op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt) && r.Op(operands[0]) == ir.OpInt:
		return r.Resize(operands[0], t, op == ir.OpSExt)
	case op == ir.OpFreeze && r.Op(operands[0]) == ir.OpInt:
		return operands[0]
	case op == ir.OpSelect:
		return cmp.Or(foldSelect(r.Module, operands[0], operands[1], operands[2]), v)
	case op == ir.OpExtractElement || op == ir.OpExtractValue:
		return foldExtract(r, v)
	case op == ir.OpPhi:
		return cmp.Or(onlyValue(r.Module, v), v)
	case (op == ir.OpBr || op == ir.OpSwitch) && r.Op(operands[0]) == ir.OpInt:
		taken := r.Br(takenBlock(r.Module, v))
		r.Attach(taken, "llvm.loop", r.Attachment(v, "llvm.loop"))
		return 0
	}
	return v
}

// integers returns two constants, each as a signed and as an unsigned number.
func integers(m *ir.Module, x, y ir.Value) (signed [2]int64, unsigned [2]uint64, ok bool) {
	width := m.Bits(m.TypeOf(x))
	for i, v := range [...]ir.Value{x, y} {
		signed[i], ok = m.IntValue(v)
		if !ok || width > 64 {
			return signed, unsigned, false
		}
		unsigned[i] = uint64(signed[i]) << (64 - width) >> (64 - width)
	}
	return signed, unsigned, true
}

func foldBinary(m *ir.Module, op ir.Op, x, y ir.Value) ir.Value {
	t := m.TypeOf(x)
	signed, unsigned, ok := integers(m, x, y)
	if !ok {
		return withOneConstant(m, op, x, y)
	}
	shiftFits := unsigned[1] < uint64(m.Bits(t))
	var result uint64
	switch {
	case op == ir.OpAdd:
		result = unsigned[0] + unsigned[1]
	case op == ir.OpSub:
		result = unsigned[0] - unsigned[1]
	case op == ir.OpMul:
		result = unsigned[0] * unsigned[1]
	case op == ir.OpAnd:
		result = unsigned[0] & unsigned[1]
	case op == ir.OpOr:
		result = unsigned[0] | unsigned[1]
	case op == ir.OpXor:
		result = unsigned[0] ^ unsigned[1]
	case op == ir.OpUDiv && unsigned[1] != 0:
		result = unsigned[0] / unsigned[1]
	case op == ir.OpURem && unsigned[1] != 0:
		result = unsigned[0] % unsigned[1]
	case op == ir.OpShl && shiftFits:
		result = unsigned[0] << unsigned[1]
	case op == ir.OpLShr && shiftFits:
		result = unsigned[0] >> unsigned[1]
	case op == ir.OpAShr && shiftFits:
		result = uint64(signed[0] >> unsigned[1])
	default:
		return 0
	}
	return m.Int(t, int64(result))
}

// everyLane returns the value of an integer constant, or of a vector that has one integer in all its lanes.
func everyLane(m *ir.Module, v ir.Value) (n int64, known bool) {
	lanes := m.Operands(v)
	switch m.Op(v) {
	case ir.OpZero:
		return 0, true
	case ir.OpAggregate:
		n, known = m.IntValue(lanes[0])
		return n, known && !slices.ContainsFunc(lanes, func(lane ir.Value) bool { return lane != lanes[0] })
	}
	return m.IntValue(v)
}

// withOneConstant folds what a zero or a one decides alone.
func withOneConstant(m *ir.Module, op ir.Op, x, y ir.Value) ir.Value {
	for _, pair := range [...][2]ir.Value{{x, y}, {y, x}} {
		other, constant := pair[0], pair[1]
		n, known := everyLane(m, constant)
		switch {
		case !known:
		case n == 0 && (op == ir.OpMul || op == ir.OpAnd), n == -1 && op == ir.OpOr:
			return constant
		case n == 0 && (op == ir.OpAdd || op == ir.OpOr || op == ir.OpXor), n == 1 && op == ir.OpMul,
			n == -1 && op == ir.OpAnd:
			return other
		}
	}
	return 0
}

// foldSelect returns the one choice that there is, or 0. Poison may stand for any value, so it is no second choice.
func foldSelect(m *ir.Module, condition, then, otherwise ir.Value) ir.Value {
	truth, known := everyLane(m, condition)
	switch {
	case known && truth == 0, !known && m.Op(then) == ir.OpPoison:
		return otherwise
	case known, then == otherwise, m.Op(otherwise) == ir.OpPoison:
		return then
	}
	return 0
}

func foldComparison(m *ir.Module, p ir.Predicate, x, y ir.Value) ir.Value {
	signed, unsigned, ok := integers(m, x, y)
	if !ok {
		return 0
	}
	order := cmp.Compare(unsigned[0], unsigned[1])
	if p >= ir.SGT {
		order = cmp.Compare(signed[0], signed[1])
	}
	switch p {
	case ir.EQ:
		return m.Bool(order == 0)
	case ir.NE:
		return m.Bool(order != 0)
	case ir.UGT, ir.SGT:
		return m.Bool(order > 0)
	case ir.UGE, ir.SGE:
		return m.Bool(order >= 0)
	case ir.ULT, ir.SLT:
		return m.Bool(order < 0)
	}
	return m.Bool(order <= 0)
}

// foldExtract lets the builder look at a part of a constant, or of a value that has just been put together.
func foldExtract(r *ir.Rewriter, v ir.Value) ir.Value {
	whole := r.Operands(v)[0]
	index, known := r.IntValue(r.Operands(v)[1])
	built := r.IsConstant(whole) || r.Op(whole) == ir.OpInsertElement || r.Op(whole) == ir.OpInsertValue
	if !known || !built || uint64(index) >= r.Len(r.TypeOf(whole)) {
		return v
	}
	return r.Extract(whole, int(index))
}

// onlyValue returns the value of a phi that has no other, or 0.
func onlyValue(m *ir.Module, phi ir.Value) ir.Value {
	var only ir.Value
	for entry := range slices.Chunk(m.Operands(phi), 2) {
		value := entry[0]
		switch {
		case value == phi:
		case only == 0:
			only = value
		case value != only:
			return 0
		}
	}
	return only
}

// takenBlock returns where a branch or a switch on a constant goes.
func takenBlock(m *ir.Module, terminator ir.Value) ir.Value {
	operands := m.Operands(terminator)
	if m.Op(terminator) == ir.OpBr {
		if m.IsZero(operands[0]) {
			return operands[2]
		}
		return operands[1]
	}
	for entry := range slices.Chunk(operands[2:], 2) {
		if entry[0] == operands[0] {
			return entry[1]
		}
	}
	return operands[1]
}
