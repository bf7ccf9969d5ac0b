package lower

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

var predicates = [spirv.NumOps]ir.Predicate{
	spirv.OpLogicalEqual: ir.EQ, spirv.OpLogicalNotEqual: ir.NE, spirv.OpIEqual: ir.EQ, spirv.OpINotEqual: ir.NE,
	spirv.OpUGreaterThan: ir.UGT, spirv.OpUGreaterThanEqual: ir.UGE, spirv.OpULessThan: ir.ULT, spirv.OpULessThanEqual: ir.ULE,
	spirv.OpSGreaterThan: ir.SGT, spirv.OpSGreaterThanEqual: ir.SGE, spirv.OpSLessThan: ir.SLT, spirv.OpSLessThanEqual: ir.SLE,

	spirv.OpFOrdEqual: ir.FOEQ, spirv.OpFUnordEqual: ir.FUEQ,
	spirv.OpFOrdNotEqual: ir.FONE, spirv.OpFUnordNotEqual: ir.FUNE,
	spirv.OpFOrdLessThan: ir.FOLT, spirv.OpFUnordLessThan: ir.FULT,
	spirv.OpFOrdGreaterThan: ir.FOGT, spirv.OpFUnordGreaterThan: ir.FUGT,
	spirv.OpFOrdLessThanEqual: ir.FOLE, spirv.OpFUnordLessThanEqual: ir.FULE,
	spirv.OpFOrdGreaterThanEqual: ir.FOGE, spirv.OpFUnordGreaterThanEqual: ir.FUGE,
	spirv.OpLessOrGreater: ir.FONE, spirv.OpOrdered: ir.FORD, spirv.OpUnordered: ir.FUNO,
}

func (l *Lowerer) relational(in *Inst) ir.Value {
	b, x := l.B, l.arg(in, 0)
	if predicate := predicates[in.Op]; predicate != 0 {
		return b.Compare(predicate, x, l.arg(in, 1))
	}
	if op := binaryOps[in.Op]; op != 0 {
		return b.Binary(op, x, l.arg(in, 1))
	}
	switch t := b.TypeOf(x); in.Op {
	case spirv.OpSelect:
		return l.choose(in, x)
	case spirv.OpLogicalNot:
		return l.Not(x)
	case spirv.OpAny:
		return l.Reduce(ir.OpOr, x)
	case spirv.OpAll:
		return l.Reduce(ir.OpAnd, x)
	case spirv.OpIsNan:
		return b.Compare(ir.FUNO, x, x)
	case spirv.OpIsInf:
		return b.Compare(ir.FOEQ, b.Math("llvm.fabs", x), b.Float(t, math.Inf(1)))
	case spirv.OpIsFinite:
		return b.Compare(ir.FONE, b.Math("llvm.fabs", x), b.Float(t, math.Inf(1)))
	case spirv.OpIsNormal:
		const normal = 1<<3 | 1<<8
		return b.Intrinsic("llvm.is.fpclass", []ir.Type{t}, l.resultType(in), x, b.Int(ir.I32, normal))
	case spirv.OpSignBitSet:
		bits := l.AsInteger(x)
		return b.Compare(ir.SLT, bits, b.Zero(b.TypeOf(bits)))
	}
	return 0
}

func (l *Lowerer) choose(in *Inst, condition ir.Value) ir.Value {
	yes, no, t := in.Arg(1), in.Arg(2), l.resultType(in)
	if l.details[yes] != 0 || l.details[no] != 0 {
		l.agree(yes, no)
		if l.details[yes] != 0 {
			l.setFacts(in.ID, l.carried(yes))
		} else {
			l.setFacts(in.ID, l.carried(no))
		}
	}
	return l.B.Select(condition, l.reshape(l.Value(yes), t), l.reshape(l.Value(no), t))
}

// AsInteger returns the encoding of a float, or of each lane of a vector of them.
func (l *Lowerer) AsInteger(x ir.Value) ir.Value {
	t := l.B.TypeOf(x)
	return l.B.Cast(ir.OpBitCast, x, l.B.WithScalar(t, l.B.IntType(l.B.Bits(t))))
}
