package scalars

// These are the instructions that do more than repeat an operation for each scalar.

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

// access splits a load, a store, or an atomic operation on a vector, which is atomic for each component.
func (s *splitter) access(v ir.Value) (scalars []ir.Value) {
	t, address := s.TypeOf(v), s.Address(v)
	var stored []ir.Value
	if s.Op(v) != ir.OpLoad {
		value := s.Operands(v)[0]
		if s.Op(v) == ir.OpAtomicRMW {
			value = s.Operands(v)[1]
		}
		t, stored = s.TypeOf(value), s.of(value)
	}
	align := cmp.Or(s.Align(v), s.layout.Align(t))
	for i, p := range s.partsOf(t) {
		at := s.At(address, p.offset)
		var scalar ir.Value
		switch s.Op(v) {
		case ir.OpLoad:
			scalar = s.Copy(v, p.typ, at)
		case ir.OpStore:
			scalar = s.Copy(v, ir.Void, stored[i], at)
		default:
			scalar = s.Copy(v, p.typ, at, stored[i])
		}
		s.SetAlign(scalar, align|uint64(p.offset)) // the lowest bit counts
		scalars = append(scalars, scalar)
	}
	return scalars
}

// lanes splits the instructions that pick the lanes of vectors.
func (s *splitter) lanes(v ir.Value) []ir.Value {
	operands := s.Operands(v)
	vector := slices.Clone(s.of(operands[0]))
	switch s.Op(v) {
	case ir.OpExtractElement:
		result := vector[0]
		for i := 1; i < len(vector); i++ {
			result = s.Select(s.isLane(operands[1], i), vector[i], result)
		}
		return []ir.Value{result}
	case ir.OpInsertElement:
		for i := range vector {
			vector[i] = s.Select(s.isLane(operands[2], i), operands[1], vector[i])
		}
		return vector
	}
	both := append(vector, s.of(operands[1])...)
	var picked []ir.Value
	for _, choice := range s.of(operands[2]) {
		n, _ := s.IntValue(choice)
		picked = append(picked, both[n])
	}
	return picked
}

func (s *splitter) isLane(index ir.Value, lane int) ir.Value {
	if n, known := s.IntValue(index); known {
		return s.Bool(n == int64(lane))
	}
	return s.Is(index, ir.EQ, int64(lane))
}

// regroup is a bitcast that changes the number of scalars. The first has the lowest bits.
func (s *splitter) regroup(from []ir.Value, t ir.Type) []ir.Value {
	have, want := s.Bits(s.TypeOf(from[0])), s.Bits(t)
	narrow, whole := s.IntType(want), s.IntType(max(have, want))
	scalars := make([]ir.Value, s.Lanes(t))
	for i := range scalars {
		sum := s.Zero(narrow)
		for k := i * want / have; k*have < (i+1)*want; k++ {
			piece := s.Unsigned(s.Encoding(from[k]), whole)
			if shift := int64(k*have - i*want); shift > 0 {
				piece = s.With(ir.OpShl, piece, shift)
			} else {
				piece = s.With(ir.OpLShr, piece, -shift)
			}
			sum = s.Or(sum, s.Unsigned(piece, narrow))
		}
		scalars[i] = s.Cast(ir.OpBitCast, sum, s.Scalar(t))
	}
	return scalars
}

func (s *splitter) intrinsic(v ir.Value) (scalars []ir.Value, handled bool) {
	name := s.IntrinsicName(v)
	if !edit.IsElementwise(name) {
		return nil, false
	}
	for i, p := range s.partsOf(s.TypeOf(v)) {
		scalar := edit.CallElementwise(s.Builder.Builder, name, p.typ, s.column(s.Arguments(v), i))
		s.AddFlags(scalar, s.Flags(v))
		scalars = append(scalars, scalar)
	}
	return scalars, true
}

// expandCopy turns a memcpy or a memset of a whole variable into loads and stores of its own scalars,
// so that the variable can be promoted, or laid out for vector code.
func (s *splitter) expandCopy(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
	s.Builder = b
	name, args := s.IntrinsicName(v), s.Arguments(v)
	clears := name == "llvm.memset" && s.IsZero(args[1])
	if !clears && name != "llvm.memcpy" || !s.IsZero(args[3]) {
		return v
	}
	variable := args[0]
	if s.Op(variable) != ir.OpAlloca {
		variable = args[1]
	}
	t := s.ValueType(variable)
	bytes, known := s.IntValue(args[2])
	if s.Op(variable) != ir.OpAlloca || !known || uint64(bytes) != s.layout.Size(t) || bytes == 0 {
		return v
	}
	move := func(t ir.Type, at func(base ir.Value) ir.Value) {
		x := s.Zero(t)
		if !clears {
			x = s.Load(t, at(args[1]), 1)
		}
		s.Store(x, at(args[0]), 1)
	}
	const mostUnrolled = 64
	if s.layout.Scalars(t) <= mostUnrolled && s.isDense(t, bytes) {
		move(t, func(base ir.Value) ir.Value { return base })
		return 0
	}
	// Padding moves too, since a union keeps data there.
	unit := s.firstScalarType(t)
	size := int64(s.layout.Size(unit))
	if bytes%size != 0 {
		return v
	}
	s.Repeat(s.I64(bytes/size), func(i ir.Value) {
		move(s.IntType(8*int(size)), func(base ir.Value) ir.Value { return s.Element(base, i, size) })
	})
	return 0
}

func (s *splitter) isDense(t ir.Type, bytes int64) bool {
	for _, p := range s.partsOf(t) {
		bytes -= int64(s.layout.StoreSize(p.typ))
	}
	return bytes == 0
}

func (s *splitter) firstScalarType(t ir.Type) ir.Type {
	for s.IsComposite(t) {
		if s.Len(t) == 0 {
			return ir.I8
		}
		t = s.Member(t, 0)
	}
	return t
}
