package formula

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/ir"
)

func (e emitter) dot(x, y ir.Value) ir.Value {
	products := e.mul(x, y)
	if e.Kind(e.TypeOf(x)) != ir.KindVector {
		return products
	}
	sum := e.Extract(products, 0)
	for i := 1; i < e.Lanes(e.TypeOf(x)); i++ {
		sum = e.add(sum, e.Extract(products, i))
	}
	return sum
}

func (e emitter) norm(x ir.Value) ir.Value {
	if e.Kind(e.TypeOf(x)) != ir.KindVector {
		return e.abs(x)
	}
	return e.sqrt(e.dot(x, x))
}

func length(e emitter, x []ir.Value) ir.Value    { return e.norm(x[0]) }
func distance(e emitter, x []ir.Value) ir.Value  { return e.norm(e.sub(x[0], x[1])) }
func normalize(e emitter, x []ir.Value) ir.Value { return e.div(x[0], e.spread(e.norm(x[0]), x[0])) }

func cross(e emitter, x []ir.Value) ir.Value {
	forward := e.mul(e.Shuffle(x[0], 0, 1, 2, 0), e.Shuffle(x[1], 0, 2, 0, 1))
	return e.sub(forward, e.mul(e.Shuffle(x[1], 0, 1, 2, 0), e.Shuffle(x[0], 0, 2, 0, 1)))
}

func faceForward(e emitter, x []ir.Value) ir.Value {
	return e.Select(e.compare(ir.FOLT, e.dot(x[2], x[1]), 0), x[0], e.FNeg(x[0]))
}

func reflect(e emitter, x []ir.Value) ir.Value {
	incident, normal := x[0], x[1]
	cosine := e.dot(normal, incident)
	return e.sub(incident, e.mul(e.spread(e.mul(e.float(cosine, 2), cosine), normal), normal))
}

func refract(e emitter, x []ir.Value) ir.Value {
	incident, normal, eta := x[0], x[1], e.resizeFloat(x[2], e.Scalar(e.result))
	cosine, one := e.dot(normal, incident), e.float(eta, 1)
	k := e.sub(one, e.mul(e.mul(eta, eta), e.sub(one, e.mul(cosine, cosine))))
	bend := e.add(e.mul(eta, cosine), e.sqrt(k))
	ray := e.sub(e.mul(e.spread(eta, incident), incident), e.mul(e.spread(bend, normal), normal))
	return e.Select(e.compare(ir.FOLT, k, 0), e.Zero(e.result), ray)
}

// square is a matrix of at most four columns.
type square struct {
	emitter
	size   int
	minors [16][16]ir.Value // by the sets of columns and rows that they keep
}

func (s *square) read(matrix ir.Value) {
	s.size = int(s.Len(s.TypeOf(matrix)))
	for c := range s.size {
		column := s.Extract(matrix, c)
		for r := range s.size {
			s.minors[1<<c][1<<r] = s.Extract(column, r)
		}
	}
}

// minor expands along the first column.
func (s *square) minor(columns, rows uint) ir.Value {
	sum := &s.minors[columns][rows]
	if *sum != 0 {
		return *sum
	}
	column := columns & -columns
	for rest := rows; rest != 0; rest &= rest - 1 {
		row := rest & -rest
		switch term := s.mul(s.minors[column][row], s.minor(columns^column, rows^row)); {
		case rest == rows:
			*sum = term
		case bits.OnesCount(rows^rest)%2 == 1:
			*sum = s.sub(*sum, term)
		default:
			*sum = s.add(*sum, term)
		}
	}
	return *sum
}

func determinant(e emitter, x []ir.Value) ir.Value {
	s := square{emitter: e}
	s.read(x[0])
	return s.minor(1<<s.size-1, 1<<s.size-1)
}

func inverse(e emitter, x []ir.Value) ir.Value {
	s := square{emitter: e}
	s.read(x[0])
	all, columnType := uint(1)<<s.size-1, e.Elem(e.result)
	divisor := e.Splat(columnType, s.minor(all, all))
	var columns, cofactors [4]ir.Value
	for c := range s.size {
		for r := range s.size {
			if cofactors[r] = s.minor(all^1<<r, all^1<<c); (r+c)%2 == 1 {
				cofactors[r] = e.FNeg(cofactors[r])
			}
		}
		columns[c] = e.div(e.Construct(columnType, cofactors[:s.size]...), divisor)
	}
	return e.Construct(e.result, columns[:s.size]...)
}
