package lower

import (
	"math/big"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// binaryOps are the instructions that are one LLVM instruction, whatever their operands.
var binaryOps = [spirv.NumOps]ir.Op{
	spirv.OpIAdd: ir.OpAdd, spirv.OpISub: ir.OpSub, spirv.OpIMul: ir.OpMul,
	spirv.OpFAdd: ir.OpFAdd, spirv.OpFSub: ir.OpFSub, spirv.OpFMul: ir.OpFMul, spirv.OpFDiv: ir.OpFDiv, spirv.OpFRem: ir.OpFRem,
	spirv.OpBitwiseAnd: ir.OpAnd, spirv.OpBitwiseOr: ir.OpOr, spirv.OpBitwiseXor: ir.OpXor,
	spirv.OpLogicalAnd: ir.OpAnd, spirv.OpLogicalOr: ir.OpOr,
}

func (l *Lowerer) arithmetic(in *Inst) ir.Value {
	b, x := l.B, l.arg(in, 0)
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, l.arg(in, 1))
	}
	switch t := b.TypeOf(x); in.Op {
	case spirv.OpSNegate:
		return b.Binary(ir.OpSub, b.Zero(t), x)
	case spirv.OpFNegate:
		return b.FNeg(x)
	case spirv.OpUDiv:
		return b.Binary(ir.OpUDiv, x, l.divisor(x, l.arg(in, 1), false))
	case spirv.OpUMod:
		return b.Binary(ir.OpURem, x, l.divisor(x, l.arg(in, 1), false))
	case spirv.OpSDiv:
		return b.Binary(ir.OpSDiv, x, l.divisor(x, l.arg(in, 1), true))
	case spirv.OpSRem:
		return b.Binary(ir.OpSRem, x, l.divisor(x, l.arg(in, 1), true))
	case spirv.OpSMod:
		return l.signedModulo(x, l.divisor(x, l.arg(in, 1), true))
	case spirv.OpFMod:
		return l.floatModulo(x, l.arg(in, 1))
	case spirv.OpFmaKHR:
		return b.Math("llvm.fma", x, l.arg(in, 1), l.arg(in, 2))
	case spirv.OpIAddCarry:
		sum := b.Binary(ir.OpAdd, x, l.arg(in, 1))
		return b.Construct(l.resultType(in), sum, b.Cast(ir.OpZExt, b.Compare(ir.ULT, sum, x), t))
	case spirv.OpISubBorrow:
		y := l.arg(in, 1)
		return b.Construct(l.resultType(in), b.Binary(ir.OpSub, x, y), b.Cast(ir.OpZExt, b.Compare(ir.ULT, x, y), t))
	case spirv.OpUMulExtended, spirv.OpSMulExtended:
		signed, wide := in.Op == spirv.OpSMulExtended, b.WithScalar(t, b.IntType(2*b.Bits(t)))
		product := b.Binary(ir.OpMul, b.Resize(x, wide, signed), b.Resize(l.arg(in, 1), wide, signed))
		high := b.Binary(ir.OpLShr, product, b.Int(wide, int64(b.Bits(t))))
		return b.Construct(l.resultType(in), b.Cast(ir.OpTrunc, product, t), b.Cast(ir.OpTrunc, high, t))
	case spirv.OpSDot, spirv.OpUDot, spirv.OpSUDot, spirv.OpSDotAccSat, spirv.OpUDotAccSat, spirv.OpSUDotAccSat:
		return l.integerDot(in)
	}
	return l.linearAlgebra(in)
}

// everyLane reports whether v is an integer constant, or a vector of them, whose lanes all pass a test.
func (l *Lowerer) everyLane(v ir.Value, test func(n int64) bool) bool {
	switch l.B.Op(v) {
	case ir.OpZero:
		return test(0)
	case ir.OpAggregate:
		for _, lane := range l.B.Operands(v) {
			if !l.everyLane(lane, test) {
				return false
			}
		}
		return true
	}
	n, ok := l.B.IntValue(v)
	return ok && test(n)
}

// signBit returns the integer of type t that has only its highest bit set.
func (l *Lowerer) signBit(t ir.Type) ir.Value {
	if width := l.B.Bits(t); width > 64 {
		return l.B.BigInt(t, new(big.Int).Lsh(big.NewInt(1), uint(width-1)))
	}
	return l.B.Int(t, -1<<(l.B.Bits(t)-1))
}

// divisor replaces one that LLVM must not divide x by with 1. Shaders divide first and select later.
func (l *Lowerer) divisor(x, y ir.Value, signed bool) ir.Value {
	b, t := l.B, l.B.TypeOf(y)
	if l.kernel || l.everyLane(y, func(n int64) bool { return n != 0 && (!signed || n != -1) }) {
		return y
	}
	bad := b.Compare(ir.EQ, y, b.Zero(t))
	if signed {
		overflows := b.Binary(ir.OpAnd, b.Compare(ir.EQ, x, l.signBit(t)), b.Compare(ir.EQ, y, b.Int(t, -1)))
		bad = b.Binary(ir.OpOr, bad, overflows)
	}
	return b.Select(bad, b.Int(t, 1), y)
}

// signedModulo takes the sign of y, where srem takes that of x.
func (l *Lowerer) signedModulo(x, y ir.Value) ir.Value {
	b, zero := l.B, l.B.Zero(l.B.TypeOf(x))
	rest := b.Binary(ir.OpSRem, x, y)
	wrongSign := b.Binary(ir.OpAnd, b.Compare(ir.NE, rest, zero), b.Compare(ir.SLT, b.Binary(ir.OpXor, rest, y), zero))
	return b.Select(wrongSign, b.Binary(ir.OpAdd, rest, y), rest)
}

func (l *Lowerer) floatModulo(x, y ir.Value) ir.Value {
	b, zero := l.B, l.B.Zero(l.B.TypeOf(x))
	rest := b.Binary(ir.OpFRem, x, y)
	differ := b.Binary(ir.OpXor, b.Compare(ir.FOLT, rest, zero), b.Compare(ir.FOLT, y, zero))
	wrongSign := b.Binary(ir.OpAnd, b.Compare(ir.FONE, rest, zero), differ)
	return b.Math("llvm.copysign", b.Select(wrongSign, b.Binary(ir.OpFAdd, rest, y), rest), y)
}

// Reduce combines the lanes of a vector, first to last. A scalar is its own result.
func (l *Lowerer) Reduce(op ir.Op, v ir.Value) ir.Value {
	b := l.B
	if b.Kind(b.TypeOf(v)) != ir.KindVector {
		return v
	}
	result := b.Extract(v, 0)
	for i := 1; i < b.Lanes(b.TypeOf(v)); i++ {
		result = b.Binary(op, result, b.Extract(v, i))
	}
	return result
}

func (l *Lowerer) integerDot(in *Inst) ir.Value {
	b, t := l.B, l.resultType(in)
	widen := func(v ir.Value, signed bool) ir.Value {
		if packed := b.Kind(b.TypeOf(v)) != ir.KindVector; packed {
			v = b.Cast(ir.OpBitCast, v, b.VectorType(ir.I8, 4))
		}
		return b.Resize(v, b.WithScalar(b.TypeOf(v), t), signed)
	}
	firstSigned := in.Op != spirv.OpUDot && in.Op != spirv.OpUDotAccSat
	secondSigned := in.Op == spirv.OpSDot || in.Op == spirv.OpSDotAccSat
	sum := l.Reduce(ir.OpAdd, b.Binary(ir.OpMul, widen(l.arg(in, 0), firstSigned), widen(l.arg(in, 1), secondSigned)))
	switch in.Op {
	case spirv.OpUDotAccSat:
		return b.Math("llvm.uadd.sat", sum, l.arg(in, 2))
	case spirv.OpSDotAccSat, spirv.OpSUDotAccSat:
		return b.Math("llvm.sadd.sat", sum, l.arg(in, 2))
	}
	return sum
}
