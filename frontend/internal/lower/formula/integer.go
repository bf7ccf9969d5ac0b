package formula

import "github.com/spv2ir/spv2ir/ir"

func sAbs(e emitter, x []ir.Value) ir.Value          { return e.total("llvm.abs", x[0]) }
func leadingZeros(e emitter, x []ir.Value) ir.Value  { return e.total("llvm.ctlz", x[0]) }
func trailingZeros(e emitter, x []ir.Value) ir.Value { return e.total("llvm.cttz", x[0]) }

func sSign(e emitter, x []ir.Value) ir.Value {
	return sClamp(e, []ir.Value{x[0], e.integer(x[0], -1), e.integer(x[0], 1)})
}

func sClamp(e emitter, x []ir.Value) ir.Value {
	return e.Math("llvm.smin", e.Math("llvm.smax", x[0], x[1]), x[2])
}

func uClamp(e emitter, x []ir.Value) ir.Value {
	return e.Math("llvm.umin", e.Math("llvm.umax", x[0], x[1]), x[2])
}

func findLSB(e emitter, x []ir.Value) ir.Value {
	zero := e.Compare(ir.EQ, x[0], e.integer(x[0], 0))
	return e.Resize(e.Select(zero, e.integer(x[0], -1), trailingZeros(e, x)), e.result, true)
}

// findMSB gives -1 for zero, all of whose bits are leading zeros.
func findMSB(e emitter, x []ir.Value) ir.Value {
	return e.Resize(e.Binary(ir.OpSub, e.integer(x[0], e.bits(x[0])-1), leadingZeros(e, x)), e.result, true)
}

func findSignedMSB(e emitter, x []ir.Value) ir.Value {
	sign := e.Binary(ir.OpAShr, x[0], e.integer(x[0], e.bits(x[0])-1))
	return findMSB(e, []ir.Value{e.Binary(ir.OpXor, x[0], sign)})
}

// pick returns the first name or operation for signed integers, and the second for unsigned ones.
func pick[T any](e emitter, signed, unsigned T) T {
	if e.signed {
		return signed
	}
	return unsigned
}

func absDiff(e emitter, x []ir.Value) ir.Value {
	greater := e.Math(pick(e, "llvm.smax", "llvm.umax"), x...)
	return e.Binary(ir.OpSub, greater, e.Math(pick(e, "llvm.smin", "llvm.umin"), x...))
}

// halfDifference is half of the bits that x[0] and x[1] do not share, with which an average cannot overflow.
func (e emitter) halfDifference(x []ir.Value) ir.Value {
	return e.Binary(pick(e, ir.OpAShr, ir.OpLShr), e.Binary(ir.OpXor, x[0], x[1]), e.integer(x[0], 1))
}

func average(e emitter, x []ir.Value) ir.Value {
	return e.Binary(ir.OpAdd, e.Binary(ir.OpAnd, x[0], x[1]), e.halfDifference(x))
}

func averageUp(e emitter, x []ir.Value) ir.Value {
	return e.Binary(ir.OpSub, e.Binary(ir.OpOr, x[0], x[1]), e.halfDifference(x))
}

func rotate(e emitter, x []ir.Value) ir.Value { return e.Math("llvm.fshl", x[0], x[0], x[1]) }

func upsample(e emitter, x []ir.Value) ir.Value {
	high := e.Binary(ir.OpShl, e.Resize(x[0], e.result, false), e.Int(e.result, e.bits(x[0])))
	return e.Binary(ir.OpOr, high, e.Resize(x[1], e.result, false))
}

func multiplyAdd(e emitter, x []ir.Value) ir.Value {
	return e.plusThird(e.Binary(ir.OpMul, x[0], x[1]), x)
}

func multiplyHigh(e emitter, x []ir.Value) ir.Value {
	wide := e.withWidth(x[0], 2*e.bits(x[0]))
	product := e.Binary(ir.OpMul, e.Resize(x[0], wide, e.signed), e.Resize(x[1], wide, e.signed))
	return e.plusThird(e.Resize(e.Binary(ir.OpLShr, product, e.Int(wide, e.bits(x[0]))), e.result, false), x)
}

// plusThird adds the third argument, if there is one.
func (e emitter) plusThird(product ir.Value, x []ir.Value) ir.Value {
	if len(x) == 2 {
		return product
	}
	return e.Binary(ir.OpAdd, product, x[2])
}

// mux takes each bit from one of two values, as the mask's is clear or set.
func (e emitter) mux(mask, ifClear, ifSet ir.Value) ir.Value {
	if ifClear == ifSet {
		return ifClear
	}
	return e.Binary(ir.OpXor, ifClear, e.Binary(ir.OpAnd, e.Binary(ir.OpXor, ifClear, ifSet), mask))
}
