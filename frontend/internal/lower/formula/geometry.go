package formula

// Functions of whole vectors and matrices, by the formulas that GLSL defines them with. A scalar counts as a vector.

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/ir"
)

func (e emitter) dot(x, y ir.Value) ir.Value {
	products := e.Mul(x, y)
	if !e.isVector(x) {
		return products
	}
	sum := e.Extract(products, 0)
	for i := 1; i < e.Lanes(e.TypeOf(x)); i++ {
		sum = e.Add(sum, e.Extract(products, i))
	}
	return sum
}

func (e emitter) norm(x ir.Value) ir.Value {
	if !e.isVector(x) {
		return e.Abs(x)
	}
	return e.sqrt(e.dot(x, x))
}

// scale multiplies each lane of x by a scalar.
func (e emitter) scale(factor, x ir.Value) ir.Value { return e.Mul(e.spread(factor, x), x) }

func length(e emitter, args []ir.Value) ir.Value   { return e.norm(args[0]) }
func distance(e emitter, args []ir.Value) ir.Value { return e.norm(e.Sub(args[0], args[1])) }

func normalize(e emitter, args []ir.Value) ir.Value {
	x := args[0]
	return e.Div(x, e.spread(e.norm(x), x))
}

func cross(e emitter, args []ir.Value) ir.Value {
	term := func(u, v ir.Value) ir.Value { // u.yzx * v.zxy
		return e.Mul(e.Shuffle(u, 0, 1, 2, 0), e.Shuffle(v, 0, 2, 0, 1))
	}
	return e.Sub(term(args[0], args[1]), term(args[1], args[0]))
}

func faceForward(e emitter, args []ir.Value) ir.Value {
	normal, incident, reference := args[0], args[1], args[2]
	faces := e.floatIs(e.dot(reference, incident), ir.FOLT, 0)
	return e.Select(faces, normal, e.FNeg(normal))
}

func reflect(e emitter, args []ir.Value) ir.Value {
	incident, normal := args[0], args[1]
	cosine := e.dot(normal, incident)
	twice := e.Mul(e.FloatLike(cosine, 2), cosine)
	return e.Sub(incident, e.scale(twice, normal))
}

func refract(e emitter, args []ir.Value) ir.Value {
	incident, normal := args[0], args[1]
	eta := e.ResizeFloat(args[2], e.Scalar(e.result))
	cosine, one := e.dot(normal, incident), e.FloatLike(eta, 1)
	etaSquared := e.Mul(eta, eta)
	sineSquared := e.Sub(one, e.Mul(cosine, cosine))
	k := e.Sub(one, e.Mul(etaSquared, sineSquared))
	bend := e.Add(e.Mul(eta, cosine), e.sqrt(k))
	ray := e.Sub(e.scale(eta, incident), e.scale(bend, normal))
	isReflected := e.floatIs(k, ir.FOLT, 0)
	return e.Select(isReflected, e.Zero(e.result), ray)
}

// square is a matrix of at most four columns, and the minors that have been computed of it.
// A set of columns or of rows is a mask of bits.
type square struct {
	emitter
	all    uint
	minors [16][16]ir.Value // by the columns and the rows that they keep
}

func (e emitter) square(matrix ir.Value) *square {
	size := int(e.Len(e.TypeOf(matrix)))
	s := &square{emitter: e, all: 1<<size - 1}
	for c := range size {
		for r, element := range e.Parts(e.Extract(matrix, c)) {
			s.minors[1<<c][1<<r] = element
		}
	}
	return s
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
		term := s.Mul(s.minors[column][row], s.minor(columns&^column, rows&^row))
		earlier := bits.OnesCount(rows &^ rest)
		switch {
		case earlier == 0:
			*sum = term
		case earlier%2 == 1:
			*sum = s.Sub(*sum, term)
		default:
			*sum = s.Add(*sum, term)
		}
	}
	return *sum
}

func (s *square) cofactor(column, row int) ir.Value {
	minor := s.minor(s.all&^(1<<column), s.all&^(1<<row))
	if (column+row)%2 == 1 {
		return s.FNeg(minor)
	}
	return minor
}

func determinant(e emitter, args []ir.Value) ir.Value {
	s := e.square(args[0])
	return s.minor(s.all, s.all)
}

// inverse divides the transposed cofactors by the determinant.
func inverse(e emitter, args []ir.Value) ir.Value {
	s, columnType := e.square(args[0]), e.Elem(e.result)
	divisor := e.Splat(columnType, s.minor(s.all, s.all))
	return e.Build(e.result, func(column int) ir.Value {
		cofactors := e.Build(columnType, func(row int) ir.Value { return s.cofactor(row, column) })
		return e.Div(cofactors, divisor)
	})
}
