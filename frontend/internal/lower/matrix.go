package lower

// A matrix is an array of its columns. Products are spelt out as separate multiplications and additions,
// first component first, so that nothing is contracted unasked.

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) linearAlgebra(in *Inst, x, y ir.Value) ir.Value {
	b, t := l.b, l.resultType(in)
	switch in.Op {
	case spirv.OpDot:
		return l.dot(x, y)
	case spirv.OpVectorTimesScalar:
		return b.Mul(x, b.Splat(t, y))
	case spirv.OpMatrixTimesScalar:
		factor := b.Splat(b.Elem(t), y)
		return l.build(t, func(i int) ir.Value { return b.Mul(b.Extract(x, i), factor) })
	case spirv.OpVectorTimesMatrix:
		return l.build(t, func(i int) ir.Value { return l.dot(x, b.Extract(y, i)) })
	case spirv.OpMatrixTimesVector:
		return l.weightedSum(b.Parts(x), y)
	case spirv.OpMatrixTimesMatrix:
		columns := b.Parts(x)
		return l.build(t, func(i int) ir.Value { return l.weightedSum(columns, b.Extract(y, i)) })
	case spirv.OpOuterProduct:
		return l.build(t, func(i int) ir.Value { return l.timesLane(x, y, i) })
	}
	return 0
}

func (l *lowerer) dot(x, y ir.Value) ir.Value { return l.reduce(ir.OpFAdd, l.b.Mul(x, y)) }

// timesLane multiplies each lane of a column by one lane of a vector.
func (l *lowerer) timesLane(column, vector ir.Value, lane int) ir.Value {
	b := l.b
	lanes := slices.Repeat([]int{lane}, b.Lanes(b.TypeOf(column)))
	return b.Mul(column, b.Shuffle(vector, 0, lanes...))
}

// weightedSum adds up columns, each multiplied by its own lane of weights.
func (l *lowerer) weightedSum(columns []ir.Value, weights ir.Value) ir.Value {
	sum := l.timesLane(columns[0], weights, 0)
	for i := 1; i < len(columns); i++ {
		sum = l.b.Add(sum, l.timesLane(columns[i], weights, i))
	}
	return sum
}

func (l *lowerer) transpose(matrix ir.Value, t ir.Type) ir.Value {
	b := l.b
	columns := b.Parts(matrix)
	return l.build(t, func(row int) ir.Value {
		return l.build(b.Elem(t), func(column int) ir.Value { return b.Extract(columns[column], row) })
	})
}
