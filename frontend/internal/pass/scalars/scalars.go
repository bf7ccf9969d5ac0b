// Package scalars takes vectors, arrays and structs apart into their numbers.
//
// A vector of SPIR-V is a few numbers of one invocation. The CPU's vectors are better spent on one number
// of many invocations, and both package simd and LLVM's vectoriser want to start from scalars for that.
package scalars

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// Split leaves a function that computes, loads and stores only scalars, and whose variables are promoted again.
// A composite remains only where a call or a parameter has one, or where it has more than 4,096 numbers.
var Split = pass.Pass{Name: "scalars", Run: split}

const maxScalars = 1 << 12

type splitter struct {
	emit.Builder
	layout *ir.Layout
	// scalars has those of each composite that has been taken apart.
	scalars map[ir.Value][]ir.Value
	phis    []ir.Value
}

// A part is one scalar of a type.
type part struct {
	typ    ir.Type
	offset int64 // in memory
}

func split(u *pass.Unit) {
	s := &splitter{layout: ir.NewLayout(u.Module), scalars: map[ir.Value][]ir.Value{}}
	u.Walk(s.expandCopy)
	u.Walk(func(b emit.Builder, r *ir.Rewriter, v ir.Value) ir.Value {
		first := s.Builder.Builder != r.Builder
		s.Builder = b
		for i := 0; first && i < len(u.Operands(u.Function)); i++ {
			s.takeApart(u.Operands(u.Function)[i])
		}
		return s.instruction(r, v)
	})
	for _, phi := range s.phis {
		for k, scalar := range s.scalars[phi] {
			var entries []ir.Value
			for entry := range slices.Chunk(u.Operands(phi), 2) {
				entries = append(entries, s.of(entry[0])[k], entry[1])
			}
			u.SetOperands(scalar, entries...)
		}
	}
	edit.Tidy(u.Module, u.Function)
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}

// splits reports whether values of a type are taken apart.
func (s *splitter) splits(t ir.Type) bool {
	return s.IsComposite(t) && s.layout.Scalars(t) <= maxScalars
}

func (s *splitter) partsOf(t ir.Type) []part { return s.appendParts(nil, t, 0) }

func (s *splitter) appendParts(parts []part, t ir.Type, offset int64) []part {
	if !s.IsComposite(t) {
		return append(parts, part{t, offset})
	}
	for i := 0; s.layout.Scalars(t) > 0 && i < int(s.Len(t)); i++ {
		parts = s.appendParts(parts, s.Member(t, i), offset+int64(s.layout.Offset(t, i)))
	}
	return parts
}

// of returns the scalars of any value.
func (s *splitter) of(v ir.Value) []ir.Value {
	if !s.IsComposite(s.TypeOf(v)) {
		return []ir.Value{v}
	}
	if _, known := s.scalars[v]; !known { // a constant, for which the builder emits nothing
		s.takeApart(v)
	}
	return s.scalars[v]
}

// takeApart extracts the scalars of a composite that stays whole.
func (s *splitter) takeApart(v ir.Value) {
	if s.splits(s.TypeOf(v)) {
		s.scalars[v] = s.appendScalars(nil, v)
	}
}

func (s *splitter) appendScalars(scalars []ir.Value, v ir.Value) []ir.Value {
	t := s.TypeOf(v)
	if !s.IsComposite(t) {
		return append(scalars, v)
	}
	for i := 0; s.layout.Scalars(t) > 0 && i < int(s.Len(t)); i++ {
		if s.Op(v) == ir.OpUndef {
			scalars = s.appendScalars(scalars, s.Zero(s.Member(t, i)))
		} else {
			scalars = s.appendScalars(scalars, s.Extract(v, i))
		}
	}
	return scalars
}

// assemble undoes takeApart, and returns the scalars that are left.
func (s *splitter) assemble(t ir.Type, scalars []ir.Value) (ir.Value, []ir.Value) {
	if !s.IsComposite(t) {
		return scalars[0], scalars[1:]
	}
	if s.layout.Scalars(t) == 0 {
		return s.Zero(t), scalars
	}
	members := make([]ir.Value, s.Len(t))
	for i := range members {
		members[i], scalars = s.assemble(s.Member(t, i), scalars)
	}
	return s.Construct(t, members...), scalars
}

func (s *splitter) instruction(r *ir.Rewriter, v ir.Value) ir.Value {
	t, operands := s.TypeOf(v), s.Operands(v)
	touches, tooLarge := false, false
	for _, value := range append([]ir.Value{v}, operands...) {
		touches = touches || s.IsComposite(s.TypeOf(value))
		tooLarge = tooLarge || s.IsComposite(s.TypeOf(value)) && !s.splits(s.TypeOf(value))
	}
	if !touches {
		return v
	}
	var scalars []ir.Value
	handled := false
	if !tooLarge {
		scalars, handled = s.byScalar(v)
	}
	switch {
	case !handled:
		return s.keepWhole(r, v)
	case s.IsComposite(t):
		s.scalars[v] = scalars
	case t != ir.Void:
		return scalars[0]
	}
	return 0
}

// keepWhole gives an instruction its composites, and takes its result apart.
func (s *splitter) keepWhole(r *ir.Rewriter, v ir.Value) ir.Value {
	for i, operand := range s.Operands(v) {
		if s.splits(s.TypeOf(operand)) && !s.IsConstant(operand) {
			whole, _ := s.assemble(s.TypeOf(operand), s.of(operand))
			s.SetOperand(v, i, whole)
		}
	}
	s.takeApart(r.Keep(v))
	return v
}

// byScalar emits an instruction for each scalar, and returns those of its result.
func (s *splitter) byScalar(v ir.Value) (scalars []ir.Value, handled bool) {
	t, operands := s.TypeOf(v), s.Operands(v)
	switch op := s.Op(v); op {
	case ir.OpPhi:
		s.phis = append(s.phis, v)
		for _, p := range s.partsOf(t) {
			scalars = append(scalars, s.Copy(v, p.typ))
		}
		return scalars, true
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW:
		return s.access(v), true
	case ir.OpExtractValue:
		first := s.firstScalar(s.TypeOf(operands[0]), operands[1])
		return s.of(operands[0])[first : first+s.layout.Scalars(t)], true
	case ir.OpInsertValue:
		scalars = slices.Clone(s.of(operands[0]))
		copy(scalars[s.firstScalar(t, operands[2]):], s.of(operands[1]))
		return scalars, true
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		return s.lanes(v), true
	case ir.OpCall:
		return s.intrinsic(v)
	case ir.OpCmpXchg, ir.OpRet, ir.OpDbgDeclare, ir.OpDbgValue:
		return nil, false
	case ir.OpBitCast:
		if s.Lanes(t) != s.Lanes(s.TypeOf(operands[0])) {
			return s.regroup(s.of(operands[0]), t), true
		}
	}
	for i, p := range s.partsOf(t) {
		column := s.column(operands, i)
		if s.Op(v).IsCast() && s.TypeOf(column[0]) == p.typ {
			scalars = append(scalars, column[0])
		} else {
			scalars = append(scalars, s.Copy(v, p.typ, column...))
		}
	}
	return scalars, true
}

// column returns scalar i of each operand. A scalar operand serves for all.
func (s *splitter) column(operands []ir.Value, i int) []ir.Value {
	column := make([]ir.Value, len(operands))
	for k, operand := range operands {
		row := s.of(operand)
		column[k] = row[i%len(row)]
	}
	return column
}

func (s *splitter) firstScalar(t ir.Type, index ir.Value) (first uint64) {
	n, _ := s.IntValue(index)
	if s.Kind(t) != ir.KindStruct {
		return uint64(n) * s.layout.Scalars(s.Elem(t))
	}
	for _, member := range s.Members(t)[:n] {
		first += s.layout.Scalars(member)
	}
	return first
}
