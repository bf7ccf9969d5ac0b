package pass

// Several passes turn globals into something that only instructions can compute.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// Reached returns the globals and functions that some functions refer to, also through other functions
// and initializers. It includes the roots.
func Reached(m *ir.Module, roots ...ir.Value) map[ir.Value]bool {
	reached := map[ir.Value]bool{}
	work := slices.Clone(roots)
	note := func(user ir.Value) {
		for _, operand := range m.Operands(user) {
			if m.IsConstant(operand) && m.Op(operand) > ir.OpUndef && !reached[operand] {
				reached[operand] = true
				work = append(work, operand)
			}
		}
	}
	for _, root := range roots {
		reached[root] = true
	}
	for ; len(work) > 0; work = work[1:] {
		note(work[0])
		for v := range m.Code(work[0]) {
			note(v)
		}
	}
	return reached
}

// ReachedByAny is [Reached] from the functions of all units.
func (u *Unit) ReachedByAny() map[ir.Value]bool {
	var roots []ir.Value
	for _, unit := range u.Units {
		roots = append(roots, unit.Function)
	}
	return Reached(u.Module, roots...)
}

// KeepOnly removes all functions and globals but some.
func (u *Unit) KeepOnly(kept map[ir.Value]bool) {
	for _, symbol := range slices.Concat(slices.Collect(u.Functions()), slices.Collect(u.Globals())) {
		if !kept[symbol] {
			u.Remove(symbol)
		}
	}
}

// Used returns the variables of some storage classes that the function refers to, in the module's order.
func (u *Unit) Used(classes ...string) []*shader.Variable {
	reached := Reached(u.Module, u.Function)
	var used []*shader.Variable
	for _, v := range u.View.Variables {
		if reached[v.Global] && slices.Contains(classes, v.Class) {
			used = append(used, v)
		}
	}
	return used
}

// ReplaceGlobals gives some variables new addresses, which it asks for at the function's start.
// An address may be in another address space than its global.
func (u *Unit) ReplaceGlobals(variables []*shader.Variable, address func(b emit.Builder, v *shader.Variable) ir.Value) {
	if len(variables) == 0 {
		return
	}
	s := substitution{values: map[ir.Value]ir.Value{}}
	u.AtStart(func(b emit.Builder) {
		s.Builder = b
		for _, v := range variables {
			s.values[v.Global] = b.Cast(ir.OpAddrSpaceCast, address(b, v), b.TypeOf(v.Global))
		}
		// What a constant expression over one of them becomes must be ready before any use.
		for _, v := range slices.Collect(u.Code(u.Function)) {
			for i, operand := range u.Operands(v) {
				replacement := s.of(operand)
				u.SetOperand(v, i, replacement)
			}
		}
	})
	reached := Reached(u.Module, u.Function)
	for _, v := range variables {
		if reached[v.Global] {
			u.Refuse("cannot keep the address of the %s variable %q in another variable's initializer", v.Class, v.Name)
		}
	}
}

type substitution struct {
	emit.Builder
	values map[ir.Value]ir.Value
}

// of returns a constant with the new addresses in it, as instructions if it has any.
func (s *substitution) of(v ir.Value) ir.Value {
	if known, ok := s.values[v]; ok {
		return known
	}
	op := s.Op(v)
	if !s.IsConstant(v) || op != ir.OpAggregate && !op.IsInstruction() {
		return v
	}
	parts := slices.Clone(s.Operands(v))
	for i, part := range parts {
		parts[i] = s.of(part)
	}
	switch t := s.TypeOf(v); {
	case slices.Equal(parts, s.Operands(v)):
		s.values[v] = v
	case op == ir.OpAggregate:
		s.values[v] = s.Construct(t, parts...)
	case op == ir.OpGetElementPtr:
		s.values[v] = s.GEP(s.ValueType(v), parts[0], parts[1:]...)
	case op.IsCast():
		s.values[v] = s.Cast(op, parts[0], t)
	default:
		s.values[v] = s.Binary(op, parts[0], parts[1])
	}
	return s.values[v]
}
