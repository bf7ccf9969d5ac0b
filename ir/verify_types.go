package ir

// This file is the part of the verifier that knows the operands of each instruction. Those that address
// or access memory are in verify_memory.go.

import (
	"cmp"
	"fmt"
)

// form checks what the printer and the other checks rely on.
func (m *Module) form(instruction Value) string {
	x := m.at(instruction)
	predicate := Predicate(x.sub)
	switch {
	case !m.hasOperandCount(instruction):
		return fmt.Sprintf("it cannot have %d operands", x.n)
	case x.op == OpICmp && predicate < EQ,
		x.op == OpFCmp && predicate > FUNO,
		x.op == OpAtomicRMW && int(x.sub) >= len(rmwNames),
		x.op == OpCall && int(x.sub) >= len(conventionNames),
		max(m.Ordering(instruction), m.FailureOrdering(instruction)) > SequentiallyConsistent:
		return "its predicate, operation, convention or ordering is none that this package has"
	}
	return ""
}

func (m *Module) hasOperandCount(instruction Value) bool {
	n := len(m.Operands(instruction))
	op := m.Op(instruction)
	switch op {
	case OpUnreachable, OpFence:
		return n == 0
	case OpRet, OpAlloca:
		return n <= 1
	case OpBr:
		return n == 1 || n == 3
	case OpSwitch:
		return n >= 2 && n%2 == 0
	case OpPhi:
		return n%2 == 0
	case OpCall, OpGetElementPtr:
		return n >= 1
	case OpFNeg, OpFreeze, OpLoad:
		return n == 1
	case OpICmp, OpFCmp, OpExtractElement, OpExtractValue, OpStore, OpAtomicRMW:
		return n == 2
	case OpSelect, OpInsertElement, OpInsertValue, OpShuffleVector, OpCmpXchg, OpDbgDeclare, OpDbgValue:
		return n == 3
	default:
		return op.IsBinary() && n == 2 || op.IsCast() && n == 1
	}
}

func (v *verifier) mismatch(what string, got, want Type) string {
	if got == want {
		return ""
	}
	return fmt.Sprintf("%s is %s; want %s", what, v.TypeString(got), v.TypeString(want))
}

// want checks that operand i has a type.
func (v *verifier) want(instruction Value, i int, t Type) string {
	got := v.TypeOf(v.Operands(instruction)[i])
	if got != t {
		return v.mismatch(fmt.Sprint("operand ", i), got, t)
	}
	return ""
}

func (v *verifier) wantResult(instruction Value, t Type) string {
	return v.mismatch("the result", v.TypeOf(instruction), t)
}

var kindNames = [...]string{KindInt: "an integer", KindFloat: "a float", KindPointer: "a pointer"}

// wantLanes checks that operand i is of a kind, or a vector of that.
func (v *verifier) wantLanes(instruction Value, i int, kind Kind) string {
	got := v.TypeOf(v.Operands(instruction)[i])
	if v.Kind(v.Scalar(got)) != kind {
		return fmt.Sprintf("operand %d is %s; want %s", i, v.TypeString(got), kindNames[kind])
	}
	return ""
}

// wantScalar checks that operand i is of a kind, and no vector.
func (v *verifier) wantScalar(instruction Value, i int, kind Kind) string {
	got := v.TypeOf(v.Operands(instruction)[i])
	if v.Kind(got) != kind {
		return fmt.Sprintf("operand %d is %s; want %s", i, v.TypeString(got), kindNames[kind])
	}
	return ""
}

func (v *verifier) types(in Value) string {
	t := v.TypeOf(in)
	if v.Kind(t) == KindNone {
		return "its result has no type"
	}
	if v.Address(in) == 0 && v.Op(in) != OpFence && v.Ordering(in) != NotAtomic {
		return "it cannot be atomic"
	}
	op := v.Op(in)
	if t != Void && (op.IsTerminator() || op.IsDebugRecord() || op == OpStore || op == OpFence) {
		return v.wantResult(in, Void)
	}
	switch {
	case op.IsTerminator():
		return v.terminator(in)
	case op.IsCast():
		return v.cast(in)
	case op.IsBinary():
		kind := KindInt
		if op >= OpFAdd {
			kind = KindFloat
		}
		return cmp.Or(v.want(in, 0, t), v.want(in, 1, t), v.wantLanes(in, 0, kind))
	case op == OpFNeg:
		return cmp.Or(v.want(in, 0, t), v.wantLanes(in, 0, KindFloat))
	case op == OpFreeze:
		return v.want(in, 0, t)
	case op == OpICmp, op == OpFCmp:
		return v.comparison(in)
	case op == OpSelect:
		return cmp.Or(v.wantTruth(v.TypeOf(v.Operands(in)[0]), t), v.want(in, 1, t), v.want(in, 2, t))
	case op == OpPhi:
		return v.alternating(in, t)
	case op == OpCall:
		return v.call(in)
	case op >= OpExtractElement && op <= OpInsertValue:
		return v.composite(in)
	case op.IsDebugRecord():
		return v.debugRecord(in)
	}
	return v.memory(in)
}

// wantTruth checks for an i1, or for an i1 in each lane of a vector.
func (v *verifier) wantTruth(got, like Type) string {
	if got == I1 || v.Scalar(got) == I1 && v.Kind(like) == KindVector && v.Lanes(got) == v.Lanes(like) {
		return ""
	}
	return fmt.Sprintf("the condition is %s, which does not fit %s", v.TypeString(got), v.TypeString(like))
}

func (v *verifier) comparison(in Value) string {
	t := v.TypeOf(v.Operands(in)[0])
	kind := KindInt
	if v.Op(in) == OpFCmp {
		kind = KindFloat
	} else if v.Kind(v.Scalar(t)) == KindPointer {
		kind = KindPointer
	}
	problem := cmp.Or(v.wantLanes(in, 0, kind), v.want(in, 1, t))
	result := v.TypeOf(in)
	if problem == "" && (v.Scalar(result) != I1 || v.Len(result) != v.Len(t)) {
		return fmt.Sprintf("the result is %s; want an i1 for each lane of %s", v.TypeString(result), v.TypeString(t))
	}
	return problem
}

// alternating checks the pairs of a value and a block that a phi and a switch have.
func (v *verifier) alternating(in Value, t Type) string {
	for i := 0; i < len(v.Operands(in)); i += 2 {
		problem := cmp.Or(v.want(in, i, t), v.want(in, i+1, Label))
		if problem != "" {
			return problem
		}
	}
	return ""
}

func (v *verifier) terminator(in Value) string {
	operands := v.Operands(in)
	op := v.Op(in)
	switch {
	case op == OpRet && len(operands) == 0:
		return v.mismatch("what it returns", Void, v.Elem(v.ValueType(v.function)))
	case op == OpRet:
		return v.want(in, 0, v.Elem(v.ValueType(v.function)))
	case op == OpBr && len(operands) == 1:
		return v.want(in, 0, Label)
	case op == OpBr:
		return cmp.Or(v.want(in, 0, I1), v.want(in, 1, Label), v.want(in, 2, Label))
	case op == OpSwitch:
		return cmp.Or(v.wantScalar(in, 0, KindInt), v.alternating(in, v.TypeOf(operands[0])), v.cases(in))
	}
	return ""
}

func (v *verifier) cases(in Value) string {
	operands := v.Operands(in)
	seen := map[Value]bool{}
	for i := 2; i < len(operands); i += 2 {
		switch {
		case v.Op(operands[i]) != OpInt:
			return fmt.Sprintf("operand %d is no constant", i)
		case seen[operands[i]]:
			return fmt.Sprintf("operand %d repeats an earlier case", i)
		}
		seen[operands[i]] = true
	}
	return ""
}

// casts has the kinds that each cast converts between, and the sign of its change in width where that is fixed.
var casts = [numOps]struct {
	from, to Kind
	growth   int
}{
	OpTrunc: {KindInt, KindInt, -1}, OpZExt: {KindInt, KindInt, 1}, OpSExt: {KindInt, KindInt, 1},
	OpFPTrunc: {KindFloat, KindFloat, -1}, OpFPExt: {KindFloat, KindFloat, 1},
	OpFPToUI: {KindFloat, KindInt, 0}, OpFPToSI: {KindFloat, KindInt, 0},
	OpUIToFP: {KindInt, KindFloat, 0}, OpSIToFP: {KindInt, KindFloat, 0},
	OpPtrToInt: {KindPointer, KindInt, 0}, OpIntToPtr: {KindInt, KindPointer, 0},
	OpAddrSpaceCast: {KindPointer, KindPointer, 0},
}

func (v *verifier) cast(in Value) string {
	from, to := v.TypeOf(v.Operands(in)[0]), v.TypeOf(in)
	if !v.canCast(v.Op(in), from, to) {
		return fmt.Sprintf("%v cannot turn %s into %s", v.Op(in), v.TypeString(from), v.TypeString(to))
	}
	return ""
}

func (m *Module) canCast(op Op, from, to Type) bool {
	if op == OpBitCast {
		width := m.Bits(from) * m.Lanes(from)
		return from == to || width != 0 && width == m.Bits(to)*m.Lanes(to)
	}
	rule := casts[op]
	kindsFit := m.Kind(m.Scalar(from)) == rule.from && m.Kind(m.Scalar(to)) == rule.to
	widthsFit := rule.growth == 0 || rule.growth == cmp.Compare(m.Bits(to), m.Bits(from))
	return from != to && kindsFit && widthsFit && m.Len(from) == m.Len(to)
}

func (v *verifier) call(in Value) string {
	signature := v.ValueType(in)
	if v.Kind(signature) != KindFunction {
		return "it calls something that has no function type"
	}
	params, args := v.Members(signature), v.Arguments(in)
	if len(args) < len(params) || len(args) > len(params) && !v.IsVariadic(signature) {
		return fmt.Sprintf("it has %d arguments; want %d", len(args), len(params))
	}
	for i, param := range params {
		problem := v.want(in, i+1, param)
		if problem != "" {
			return problem
		}
	}
	callee := v.Callee(in)
	if callee != 0 && v.Convention(callee) != v.Convention(in) {
		return "its calling convention is not the callee's"
	}
	bothDescribed := v.Entry(callee) != 0 && v.Attachment(callee, "dbg") != 0 && v.Attachment(v.function, "dbg") != 0
	if bothDescribed && v.Linkage(callee) != Weak && v.Attachment(in, "dbg") == 0 {
		return "it needs a location, since both functions have debug information"
	}
	return cmp.Or(v.wantScalar(in, 0, KindPointer), v.wantResult(in, v.Elem(signature)))
}

func (v *verifier) debugRecord(in Value) string {
	if v.Attachment(in, "dbg") == 0 {
		return "a debug record needs a location"
	}
	return cmp.Or(v.want(in, 1, Metadata), v.want(in, 2, Metadata))
}

// composite checks what reads, replaces or shuffles the parts of a value.
func (v *verifier) composite(in Value) string {
	op, operands := v.Op(in), v.Operands(in)
	whole, last := v.TypeOf(operands[0]), len(operands)-1
	part := v.Elem(whole)
	if op == OpExtractValue || op == OpInsertValue {
		index, known := v.IntValue(operands[last])
		if !known || uint64(index) >= v.Len(whole) || v.Kind(whole) == KindVector {
			return "it names no part of " + v.TypeString(whole)
		}
		part = v.Member(whole, int(index))
	} else if v.Kind(whole) != KindVector {
		return "operand 0 is " + v.TypeString(whole) + "; want a vector"
	}
	switch op {
	case OpShuffleVector:
		return cmp.Or(v.want(in, 1, whole), v.mismatch("a lane of the result", v.Elem(v.TypeOf(in)), part), v.mask(in))
	case OpExtractElement, OpExtractValue:
		return cmp.Or(v.wantScalar(in, last, KindInt), v.wantResult(in, part))
	}
	return cmp.Or(v.wantScalar(in, last, KindInt), v.want(in, 1, part), v.wantResult(in, whole))
}

func (v *verifier) mask(shuffle Value) string {
	mask := v.Operands(shuffle)[2]
	t := v.TypeOf(mask)
	if !v.IsConstant(mask) || v.Elem(t) != I32 || v.Kind(t) != KindVector || v.Len(t) != v.Len(v.TypeOf(shuffle)) {
		return "the mask is not one constant i32 for each lane of the result"
	}
	lanes := 2 * v.Len(v.TypeOf(v.Operands(shuffle)[0]))
	for _, choice := range v.Operands(mask) {
		lane, known := v.IntValue(choice)
		if known && uint64(lane) >= lanes {
			return fmt.Sprintf("the mask names lane %d, and there are %d", lane, lanes)
		}
	}
	return ""
}
