package formula

// Functions of integers. None overflows on the way to a result that its type can hold.

import "github.com/spv2ir/spv2ir/ir"

func sAbs(e emitter, args []ir.Value) ir.Value          { return e.withoutPoison("llvm.abs", args[0]) }
func leadingZeros(e emitter, args []ir.Value) ir.Value  { return e.withoutPoison("llvm.ctlz", args[0]) }
func trailingZeros(e emitter, args []ir.Value) ir.Value { return e.withoutPoison("llvm.cttz", args[0]) }

func sSign(e emitter, args []ir.Value) ir.Value { return e.clampSigned(args[0], -1, 1) }

func sClamp(e emitter, args []ir.Value) ir.Value {
	x, low, high := args[0], args[1], args[2]
	return e.Math("llvm.smin", e.Math("llvm.smax", x, low), high)
}

func uClamp(e emitter, args []ir.Value) ir.Value {
	x, low, high := args[0], args[1], args[2]
	return e.Math("llvm.umin", e.Math("llvm.umax", x, low), high)
}

// clampSigned is sClamp between constants.
func (e emitter) clampSigned(x ir.Value, low, high int64) ir.Value {
	return sClamp(e, []ir.Value{x, e.IntLike(x, low), e.IntLike(x, high)})
}

func findLSB(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	position := e.Select(e.Is(x, ir.EQ, 0), e.IntLike(x, -1), trailingZeros(e, args))
	return e.Signed(position, e.result)
}

// findMSB gives -1 for zero, all of whose bits are leading zeros.
func findMSB(e emitter, args []ir.Value) ir.Value {
	highest := e.IntLike(args[0], e.bits(args[0])-1)
	return e.Signed(e.Sub(highest, leadingZeros(e, args)), e.result)
}

// findSignedMSB finds the highest bit that differs from the sign.
func findSignedMSB(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	signs := e.With(ir.OpAShr, x, e.bits(x)-1)
	return findMSB(e, []ir.Value{e.Xor(x, signs)})
}

// bySign returns the first name or operation for signed integers, and the second for unsigned ones.
func bySign[T any](e emitter, signed, unsigned T) T {
	if e.signed {
		return signed
	}
	return unsigned
}

func absDiff(e emitter, args []ir.Value) ir.Value {
	greater := e.Math(bySign(e, "llvm.smax", "llvm.umax"), args...)
	lesser := e.Math(bySign(e, "llvm.smin", "llvm.umin"), args...)
	return e.Sub(greater, lesser)
}

// halfDifference is half of the bits that x and y do not share, with which an average cannot overflow.
func (e emitter) halfDifference(x, y ir.Value) ir.Value {
	return e.With(bySign(e, ir.OpAShr, ir.OpLShr), e.Xor(x, y), 1)
}

func average(e emitter, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	return e.Add(e.And(x, y), e.halfDifference(x, y))
}

func averageUp(e emitter, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	return e.Sub(e.Or(x, y), e.halfDifference(x, y))
}

func rotate(e emitter, args []ir.Value) ir.Value {
	x, count := args[0], args[1]
	return e.Math("llvm.fshl", x, x, count)
}

func upsample(e emitter, args []ir.Value) ir.Value {
	high, low := args[0], args[1]
	shifted := e.With(ir.OpShl, e.Unsigned(high, e.result), e.bits(high))
	return e.Or(shifted, e.Unsigned(low, e.result))
}

func multiplyAdd(e emitter, args []ir.Value) ir.Value {
	return e.plusThird(e.Mul(args[0], args[1]), args)
}

func multiplyHigh(e emitter, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	wide := e.integersLike(x, 2*e.bits(x))
	product := e.Mul(e.Resize(x, wide, e.signed), e.Resize(y, wide, e.signed))
	high := e.Unsigned(e.With(ir.OpLShr, product, e.bits(x)), e.result)
	return e.plusThird(high, args)
}

// plusThird adds the third argument, if there is one.
func (e emitter) plusThird(product ir.Value, args []ir.Value) ir.Value {
	if len(args) == 2 {
		return product
	}
	return e.Add(product, args[2])
}
