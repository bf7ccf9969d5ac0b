package lower

// Most arithmetic is one LLVM instruction. The rest of this file is where the two disagree: on a division that
// LLVM must not do, on the sign of a remainder, and on results that come in pairs.

import (
	"math/big"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// binaryOps are the instructions that are one LLVM instruction, whatever their operands.
var binaryOps = [spirv.NumOps]ir.Op{
	spirv.OpIAdd:       ir.OpAdd,
	spirv.OpISub:       ir.OpSub,
	spirv.OpIMul:       ir.OpMul,
	spirv.OpFAdd:       ir.OpFAdd,
	spirv.OpFSub:       ir.OpFSub,
	spirv.OpFMul:       ir.OpFMul,
	spirv.OpFDiv:       ir.OpFDiv,
	spirv.OpFRem:       ir.OpFRem,
	spirv.OpBitwiseAnd: ir.OpAnd,
	spirv.OpBitwiseOr:  ir.OpOr,
	spirv.OpBitwiseXor: ir.OpXor,
	spirv.OpLogicalAnd: ir.OpAnd,
	spirv.OpLogicalOr:  ir.OpOr,
}

func (l *lowerer) arithmetic(in *Inst) ir.Value {
	b, x := l.b, l.arg(in, 0)
	switch in.Op {
	case spirv.OpSNegate:
		return b.Sub(b.Zero(b.TypeOf(x)), x)
	case spirv.OpFNegate:
		return b.FNeg(x)
	}
	y := l.arg(in, 1)
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, y)
	}
	switch in.Op {
	case spirv.OpUDiv:
		return b.Binary(ir.OpUDiv, x, l.safeDivisor(x, y, false))
	case spirv.OpUMod:
		return b.Binary(ir.OpURem, x, l.safeDivisor(x, y, false))
	case spirv.OpSDiv:
		return b.Binary(ir.OpSDiv, x, l.safeDivisor(x, y, true))
	case spirv.OpSRem:
		return b.Binary(ir.OpSRem, x, l.safeDivisor(x, y, true))
	case spirv.OpSMod:
		return l.signedModulo(x, l.safeDivisor(x, y, true))
	case spirv.OpFMod:
		return l.floatModulo(x, y)
	case spirv.OpFmaKHR:
		return b.Math("llvm.fma", x, y, l.arg(in, 2))
	case spirv.OpIAddCarry:
		sum := b.Add(x, y)
		carry := b.Unsigned(b.Compare(ir.ULT, sum, x), b.TypeOf(x))
		return b.Construct(l.resultType(in), sum, carry)
	case spirv.OpISubBorrow:
		difference := b.Sub(x, y)
		borrow := b.Unsigned(b.Compare(ir.ULT, x, y), b.TypeOf(x))
		return b.Construct(l.resultType(in), difference, borrow)
	case spirv.OpUMulExtended, spirv.OpSMulExtended:
		low, high := l.fullProduct(x, y, in.Op == spirv.OpSMulExtended)
		return b.Construct(l.resultType(in), low, high)
	case spirv.OpSDot, spirv.OpUDot, spirv.OpSUDot, spirv.OpSDotAccSat, spirv.OpUDotAccSat, spirv.OpSUDotAccSat:
		return l.integerDot(in, x, y)
	}
	return l.linearAlgebra(in, x, y)
}

// everyLane reports whether v is an integer constant, or a vector of them, whose lanes all pass a test.
func (l *lowerer) everyLane(v ir.Value, test func(n int64) bool) bool {
	switch l.b.Op(v) {
	case ir.OpZero:
		return test(0)
	case ir.OpAggregate:
		for _, lane := range l.b.Operands(v) {
			if !l.everyLane(lane, test) {
				return false
			}
		}
		return true
	}
	n, isConstant := l.b.IntValue(v)
	return isConstant && test(n)
}

// leastInteger returns the signed integer of type t that has only its highest bit set.
func (l *lowerer) leastInteger(t ir.Type) ir.Value {
	highestBit := l.b.Bits(t) - 1
	if highestBit < 64 {
		return l.b.Int(t, -1<<highestBit)
	}
	return l.b.BigInt(t, new(big.Int).Lsh(big.NewInt(1), uint(highestBit)))
}

// safeDivisor replaces with 1 a divisor that LLVM must not divide x by. Shaders divide first and select later,
// and OpenCL C promises some value.
func (l *lowerer) safeDivisor(x, y ir.Value, signed bool) ir.Value {
	b := l.b
	if l.everyLane(y, func(n int64) bool { return n != 0 && (!signed || n != -1) }) {
		return y
	}
	unsafe := b.Is(y, ir.EQ, 0)
	if signed {
		overflows := b.And(b.Compare(ir.EQ, x, l.leastInteger(b.TypeOf(y))), b.Is(y, ir.EQ, -1))
		unsafe = b.Or(unsafe, overflows)
	}
	return b.Select(unsafe, b.IntLike(y, 1), y)
}

// signedModulo takes the sign of y, where srem takes that of x.
func (l *lowerer) signedModulo(x, y ir.Value) ir.Value {
	b := l.b
	rest := b.Binary(ir.OpSRem, x, y)
	remains := b.Is(rest, ir.NE, 0)
	signsDiffer := b.Is(b.Xor(rest, y), ir.SLT, 0)
	return b.Select(b.And(remains, signsDiffer), b.Add(rest, y), rest)
}

// floatModulo is signedModulo for floats, where a zero has the sign of y too.
func (l *lowerer) floatModulo(x, y ir.Value) ir.Value {
	b, zero := l.b, l.b.Zero(l.b.TypeOf(x))
	rest := b.Binary(ir.OpFRem, x, y)
	signsDiffer := b.Xor(b.Compare(ir.FOLT, rest, zero), b.Compare(ir.FOLT, y, zero))
	remains := b.Compare(ir.FONE, rest, zero)
	modulo := b.Select(b.And(remains, signsDiffer), b.Add(rest, y), rest)
	return b.Math("llvm.copysign", modulo, y)
}

// fullProduct multiplies in twice the width, and returns the halves.
func (l *lowerer) fullProduct(x, y ir.Value, signed bool) (low, high ir.Value) {
	b, t := l.b, l.b.TypeOf(x)
	wide := b.WithScalar(t, b.IntType(2*b.Bits(t)))
	product := b.Mul(b.Resize(x, wide, signed), b.Resize(y, wide, signed))
	upper := b.With(ir.OpLShr, product, int64(b.Bits(t)))
	return b.Cast(ir.OpTrunc, product, t), b.Cast(ir.OpTrunc, upper, t)
}

// reduce combines the lanes of a vector, first to last. A scalar is its own result.
func (l *lowerer) reduce(op ir.Op, v ir.Value) ir.Value {
	b := l.b
	if b.Kind(b.TypeOf(v)) != ir.KindVector {
		return v
	}
	result := b.Extract(v, 0)
	for i := 1; i < b.Lanes(b.TypeOf(v)); i++ {
		result = b.Binary(op, result, b.Extract(v, i))
	}
	return result
}

func (l *lowerer) integerDot(in *Inst, x, y ir.Value) ir.Value {
	b, t := l.b, l.resultType(in)
	widen := func(v ir.Value, signed bool) ir.Value {
		if b.Kind(b.TypeOf(v)) != ir.KindVector { // four bytes, packed in a word
			v = b.Cast(ir.OpBitCast, v, b.VectorType(ir.I8, 4))
		}
		return b.Resize(v, b.WithScalar(b.TypeOf(v), t), signed)
	}
	xSigned := in.Op != spirv.OpUDot && in.Op != spirv.OpUDotAccSat
	ySigned := in.Op == spirv.OpSDot || in.Op == spirv.OpSDotAccSat
	sum := l.reduce(ir.OpAdd, b.Mul(widen(x, xSigned), widen(y, ySigned)))
	switch in.Op {
	case spirv.OpUDotAccSat:
		return b.Math("llvm.uadd.sat", sum, l.arg(in, 2))
	case spirv.OpSDotAccSat, spirv.OpSUDotAccSat:
		return b.Math("llvm.sadd.sat", sum, l.arg(in, 2))
	}
	return sum
}
