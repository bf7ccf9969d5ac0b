package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// linearAlgebra expands products into separate multiplications and additions, so that nothing is contracted unasked.
func (l *Lowerer) linearAlgebra(in *Inst) ir.Value {
	b, t, x, y := l.B, l.resultType(in), l.arg(in, 0), l.arg(in, 1)
	switch in.Op {
	case spirv.OpDot:
		return l.Dot(x, y)
	case spirv.OpVectorTimesScalar:
		if !b.IsFloat(t) {
			return b.Binary(ir.OpMul, x, b.Splat(t, y))
		}
		return b.Binary(ir.OpFMul, x, b.Splat(t, y))
	case spirv.OpMatrixTimesScalar:
		factor := b.Splat(b.Elem(t), y)
		return l.Build(t, func(i int) ir.Value { return b.Binary(ir.OpFMul, b.Extract(x, i), factor) })
	case spirv.OpVectorTimesMatrix:
		return l.Build(t, func(i int) ir.Value { return l.Dot(x, b.Extract(y, i)) })
	case spirv.OpMatrixTimesVector:
		return l.combine(l.Parts(x), y)
	case spirv.OpMatrixTimesMatrix:
		columns := l.Parts(x)
		return l.Build(t, func(i int) ir.Value { return l.combine(columns, b.Extract(y, i)) })
	case spirv.OpOuterProduct:
		return l.Build(t, func(i int) ir.Value { return b.Binary(ir.OpFMul, x, l.broadcast(y, i, b.TypeOf(x))) })
	}
	return 0
}

// Dot returns the dot product of two vectors of floats, or the product of two scalars.
func (l *Lowerer) Dot(x, y ir.Value) ir.Value {
	return l.Reduce(ir.OpFAdd, l.B.Binary(ir.OpFMul, x, y))
}

// Parts returns the lanes of a vector, or the columns of a matrix.
func (l *Lowerer) Parts(v ir.Value) []ir.Value {
	parts := make([]ir.Value, l.B.Len(l.B.TypeOf(v)))
	for i := range parts {
		parts[i] = l.B.Extract(v, i)
	}
	return parts
}

// Build makes a vector or a matrix of type t, part by part.
func (l *Lowerer) Build(t ir.Type, part func(i int) ir.Value) ir.Value {
	v := l.B.Poison(t)
	for i := range int(l.B.Len(t)) {
		l.step()
		v = l.B.Insert(v, part(i), i)
	}
	return v
}

// broadcast returns a vector of type t that has one lane of v in each of its own.
func (l *Lowerer) broadcast(v ir.Value, lane int, t ir.Type) ir.Value {
	lanes := make([]int, l.B.Lanes(t))
	for i := range lanes {
		lanes[i] = lane
	}
	return l.B.Shuffle(v, 0, lanes...)
}

// combine sums columns, each weighted by a lane of weights.
func (l *Lowerer) combine(columns []ir.Value, weights ir.Value) ir.Value {
	var sum ir.Value
	for i, column := range columns {
		term := l.B.Binary(ir.OpFMul, column, l.broadcast(weights, i, l.B.TypeOf(column)))
		if i > 0 {
			term = l.B.Binary(ir.OpFAdd, sum, term)
		}
		sum = term
	}
	return sum
}

func (l *Lowerer) transpose(matrix ir.Value, t ir.Type) ir.Value {
	columns := l.Parts(matrix)
	return l.Build(t, func(row int) ir.Value {
		return l.Build(l.B.Elem(t), func(column int) ir.Value { return l.B.Extract(columns[column], row) })
	})
}
