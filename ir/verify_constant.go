package ir

// This file is the part of the verifier that checks constants: initializers, and the operands that are constant.

import "fmt"

func (v *verifier) initializer(global Value) string {
	if len(v.Operands(global)) == 0 {
		return ""
	}
	initializer := v.Operands(global)[0]
	if !v.IsConstant(initializer) {
		return "the initializer is no constant"
	}
	problem := v.constant(initializer)
	if problem != "" {
		return "the initializer " + problem
	}
	return v.mismatch("the initializer", v.TypeOf(initializer), v.ValueType(global))
}

// constant checks a constant and its parts, each only once. What is wrong follows "operand 1".
func (v *verifier) constant(c Value) string {
	op := v.Op(c)
	switch {
	case !v.IsConstant(c):
		return "has a part that is no constant"
	case op == OpNone:
		return "refers to a function or a global that has been removed"
	case op == OpGlobal || op == OpFunction || v.checked[c]:
		return ""
	}
	v.checked[c] = true
	t, parts := v.TypeOf(c), v.Operands(c)
	if op == OpAggregate && uint64(len(parts)) != v.Len(t) {
		return fmt.Sprintf("gives %d parts for %s", len(parts), v.TypeString(t))
	}
	for i, part := range parts {
		problem := v.constant(part)
		if problem != "" {
			return problem
		}
		if op == OpAggregate && v.TypeOf(part) != v.Member(t, i) {
			return fmt.Sprintf("gives %s for part %d of %s", v.TypeString(v.TypeOf(part)), i, v.TypeString(t))
		}
	}
	return ""
}
