package emit

import "github.com/spv2ir/spv2ir/ir"

// These take their operation and their constants from the type of an operand, so one formula serves
// every width, and vectors too.

// byKind applies the first operation to integers, and the second to floats.
func (b Builder) byKind(ofInts, ofFloats ir.Op, x, y ir.Value) ir.Value {
	if b.IsFloat(b.TypeOf(x)) {
		return b.Binary(ofFloats, x, y)
	}
	return b.Binary(ofInts, x, y)
}

// Add adds integers or floats.
func (b Builder) Add(x, y ir.Value) ir.Value { return b.byKind(ir.OpAdd, ir.OpFAdd, x, y) }

// Sub subtracts integers or floats.
func (b Builder) Sub(x, y ir.Value) ir.Value { return b.byKind(ir.OpSub, ir.OpFSub, x, y) }

// Mul multiplies integers or floats.
func (b Builder) Mul(x, y ir.Value) ir.Value { return b.byKind(ir.OpMul, ir.OpFMul, x, y) }

// Div divides unsigned integers or floats.
func (b Builder) Div(x, y ir.Value) ir.Value { return b.byKind(ir.OpUDiv, ir.OpFDiv, x, y) }

// And is the bitwise and.
func (b Builder) And(x, y ir.Value) ir.Value { return b.Binary(ir.OpAnd, x, y) }

// Or is the bitwise or.
func (b Builder) Or(x, y ir.Value) ir.Value { return b.Binary(ir.OpOr, x, y) }

// Xor is the bitwise exclusive or.
func (b Builder) Xor(x, y ir.Value) ir.Value { return b.Binary(ir.OpXor, x, y) }

// Not flips every bit.
func (b Builder) Not(x ir.Value) ir.Value { return b.Xor(x, b.IntLike(x, -1)) }

// With applies an integer operation to x and a constant.
func (b Builder) With(op ir.Op, x ir.Value, n int64) ir.Value {
	return b.Binary(op, x, b.IntLike(x, n))
}

// Is compares an integer with a constant.
func (b Builder) Is(x ir.Value, p ir.Predicate, n int64) ir.Value {
	return b.Compare(p, x, b.IntLike(x, n))
}

// Abs returns the magnitude of a float.
func (b Builder) Abs(x ir.Value) ir.Value { return b.Math("llvm.fabs", x) }

// Unsigned truncates or zero-extends an integer to type t.
func (b Builder) Unsigned(x ir.Value, t ir.Type) ir.Value { return b.Resize(x, t, false) }

// Signed truncates or sign-extends an integer to type t.
func (b Builder) Signed(x ir.Value, t ir.Type) ir.Value { return b.Resize(x, t, true) }

// ResizeFloat truncates or extends a float, or each lane of a vector of them, to a scalar type.
func (b Builder) ResizeFloat(x ir.Value, scalar ir.Type) ir.Value {
	t := b.WithScalar(b.TypeOf(x), scalar)
	if b.Bits(b.TypeOf(x)) > b.Bits(t) {
		return b.Cast(ir.OpFPTrunc, x, t)
	}
	return b.Cast(ir.OpFPExt, x, t)
}

// Encoding returns the bits of a float as an integer, or those of each lane of a vector.
func (b Builder) Encoding(x ir.Value) ir.Value {
	t := b.TypeOf(x)
	return b.Cast(ir.OpBitCast, x, b.WithScalar(t, b.IntType(b.Bits(t))))
}
