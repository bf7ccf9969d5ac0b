package lower

// Comparisons, tests and selection. The opcode decides the sign of an integer, and whether a NaN passes.

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var predicates = [spirv.NumOps]ir.Predicate{
	spirv.OpLogicalEqual: ir.EQ, spirv.OpLogicalNotEqual: ir.NE,
	spirv.OpIEqual: ir.EQ, spirv.OpINotEqual: ir.NE,
	spirv.OpUGreaterThan: ir.UGT, spirv.OpSGreaterThan: ir.SGT,
	spirv.OpUGreaterThanEqual: ir.UGE, spirv.OpSGreaterThanEqual: ir.SGE,
	spirv.OpULessThan: ir.ULT, spirv.OpSLessThan: ir.SLT,
	spirv.OpULessThanEqual: ir.ULE, spirv.OpSLessThanEqual: ir.SLE,

	spirv.OpFOrdEqual: ir.FOEQ, spirv.OpFUnordEqual: ir.FUEQ,
	spirv.OpFOrdNotEqual: ir.FONE, spirv.OpFUnordNotEqual: ir.FUNE,
	spirv.OpFOrdLessThan: ir.FOLT, spirv.OpFUnordLessThan: ir.FULT,
	spirv.OpFOrdGreaterThan: ir.FOGT, spirv.OpFUnordGreaterThan: ir.FUGT,
	spirv.OpFOrdLessThanEqual: ir.FOLE, spirv.OpFUnordLessThanEqual: ir.FULE,
	spirv.OpFOrdGreaterThanEqual: ir.FOGE, spirv.OpFUnordGreaterThanEqual: ir.FUGE,
	spirv.OpOrdered: ir.FORD, spirv.OpUnordered: ir.FUNO,
	spirv.OpLessOrGreater: ir.FONE,
}

func (l *lowerer) relational(in *Inst) ir.Value {
	b, x := l.b, l.arg(in, 0)
	if predicate := predicates[in.Op]; predicate != 0 {
		return b.Compare(predicate, x, l.arg(in, 1))
	}
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, l.arg(in, 1))
	}
	switch in.Op {
	case spirv.OpSelect:
		return l.choose(in, x)
	case spirv.OpLogicalNot:
		return b.Not(x)
	case spirv.OpAny:
		return l.reduce(ir.OpOr, x)
	case spirv.OpAll:
		return l.reduce(ir.OpAnd, x)
	case spirv.OpIsNan:
		return b.Compare(ir.FUNO, x, x)
	case spirv.OpIsInf:
		return b.Compare(ir.FOEQ, b.Abs(x), b.FloatLike(x, math.Inf(1)))
	case spirv.OpIsFinite:
		return b.Compare(ir.FONE, b.Abs(x), b.FloatLike(x, math.Inf(1)))
	case spirv.OpIsNormal:
		const negativeNormal, positiveNormal = 1 << 3, 1 << 8
		classes := b.I32(negativeNormal | positiveNormal)
		return b.Intrinsic("llvm.is.fpclass", []ir.Type{b.TypeOf(x)}, l.resultType(in), x, classes)
	case spirv.OpSignBitSet:
		return b.Is(b.Encoding(x), ir.SLT, 0)
	}
	return 0
}

// choose lowers OpSelect. Pointers must agree in their facts, which the result then has too.
func (l *lowerer) choose(in *Inst, condition ir.Value) ir.Value {
	ifTrue, ifFalse, t := in.Arg(1), in.Arg(2), l.resultType(in)
	switch {
	case l.hasFacts(ifTrue):
		l.needSameFacts(ifTrue, ifFalse)
		l.setFacts(in.ID, l.essentialFacts(ifTrue))
	case l.hasFacts(ifFalse):
		l.needSameFacts(ifTrue, ifFalse)
		l.setFacts(in.ID, l.essentialFacts(ifFalse))
	}
	return l.b.Select(condition, l.reshape(l.value(ifTrue), t), l.reshape(l.value(ifFalse), t))
}
