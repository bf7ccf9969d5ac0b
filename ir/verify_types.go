package ir

// This file is the half of the verifier that knows the operands of each instruction.
// Each check returns what is wrong, or "".

import (
	"cmp"
	"fmt"
)

func (m *Module) hasOperandCount(instruction Value) bool {
	n := len(m.Operands(instruction))
	switch op := m.Op(instruction); op {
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

func (v *verifier) want(instruction Value, i int, t Type) string {
	if got := v.TypeOf(v.Operands(instruction)[i]); got != t {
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
	if got := v.TypeOf(v.Operands(instruction)[i]); v.Kind(v.Scalar(got)) != kind {
		return fmt.Sprintf("operand %d is %s; want %s", i, v.TypeString(got), kindNames[kind])
	}
	return ""
}

func (v *verifier) types(in Value) string {
	t := v.TypeOf(in)
	switch op := v.Op(in); {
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
		return v.alternating(in, 0, t)
	case op == OpCall:
		return v.call(in)
	case op >= OpExtractElement && op <= OpInsertValue:
		return v.composite(in)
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
	if v.Kind(t) == KindVector && v.TypeOf(in) == I1 {
		return "it compares vectors, but gives one i1"
	}
	return cmp.Or(v.wantLanes(in, 0, kind), v.want(in, 1, t), v.wantTruth(v.TypeOf(in), t))
}

// alternating checks the pairs of a value and a block that start at operand first.
func (v *verifier) alternating(in Value, first int, t Type) string {
	for i := first; i < len(v.Operands(in)); i += 2 {
		if problem := cmp.Or(v.want(in, i, t), v.want(in, i+1, Label)); problem != "" {
			return problem
		}
	}
	return ""
}

func (v *verifier) terminator(in Value) string {
	operands := v.Operands(in)
	switch op := v.Op(in); {
	case op == OpRet && len(operands) == 0:
		return v.mismatch("what it returns", Void, v.Elem(v.ValueType(v.function)))
	case op == OpRet:
		return v.want(in, 0, v.Elem(v.ValueType(v.function)))
	case op == OpBr && len(operands) == 1:
		return v.want(in, 0, Label)
	case op == OpBr:
		return cmp.Or(v.want(in, 0, I1), v.want(in, 1, Label), v.want(in, 2, Label))
	case op == OpSwitch:
		return cmp.Or(v.wantLanes(in, 0, KindInt), v.alternating(in, 0, v.TypeOf(operands[0])))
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
	rule := casts[v.Op(in)]
	fits := v.Kind(v.Scalar(from)) == rule.from && v.Kind(v.Scalar(to)) == rule.to && v.Len(from) == v.Len(to) &&
		from != to && (rule.growth == 0 || rule.growth == cmp.Compare(v.Bits(to), v.Bits(from)))
	if v.Op(in) == OpBitCast {
		fits = from == to || v.Bits(from) != 0 && v.Bits(from)*v.Lanes(from) == v.Bits(to)*v.Lanes(to)
	}
	if !fits {
		return fmt.Sprintf("%v cannot turn %s into %s", v.Op(in), v.TypeString(from), v.TypeString(to))
	}
	return ""
}

func (v *verifier) call(in Value) string {
	signature := v.ValueType(in)
	params, args := v.Members(signature), v.Arguments(in)
	if len(args) < len(params) || len(args) > len(params) && !v.IsVariadic(signature) {
		return fmt.Sprintf("it has %d arguments; want %d", len(args), len(params))
	}
	for i, param := range params {
		if problem := v.want(in, i+1, param); problem != "" {
			return problem
		}
	}
	if callee := v.Callee(in); callee != 0 && v.Convention(callee) != v.Convention(in) {
		return "its calling convention is not the callee's"
	}
	return cmp.Or(v.wantLanes(in, 0, KindPointer), v.wantResult(in, v.Elem(signature)))
}

func (v *verifier) composite(in Value) string {
	op, operands := v.Op(in), v.Operands(in)
	whole := v.TypeOf(operands[0])
	last := len(operands) - 1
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
		return cmp.Or(v.want(in, 1, whole), v.mismatch("a lane of the result", v.Elem(v.TypeOf(in)), part))
	case OpExtractElement, OpExtractValue:
		return cmp.Or(v.wantLanes(in, last, KindInt), v.wantResult(in, part))
	}
	return cmp.Or(v.wantLanes(in, last, KindInt), v.want(in, 1, part), v.wantResult(in, whole))
}

func (v *verifier) memory(in Value) string {
	switch v.Op(in) {
	case OpLoad:
		return v.wantLanes(in, 0, KindPointer)
	case OpStore:
		return v.wantLanes(in, 1, KindPointer)
	case OpAtomicRMW:
		return cmp.Or(v.wantLanes(in, 0, KindPointer), v.want(in, 1, v.TypeOf(in)))
	case OpCmpXchg:
		held := v.Member(v.TypeOf(in), 0)
		return cmp.Or(v.wantLanes(in, 0, KindPointer), v.want(in, 1, held), v.want(in, 2, held))
	case OpGetElementPtr:
		return v.address(in)
	}
	return ""
}

func (v *verifier) address(in Value) string {
	operands := v.Operands(in)
	t := v.ValueType(in)
	for i := 1; i < len(operands); i++ {
		if problem := v.wantLanes(in, i, KindInt); problem != "" {
			return problem
		}
		member, known := v.IntValue(operands[i])
		switch kind := v.Kind(t); {
		case i == 1:
		case kind == KindArray || kind == KindVector:
			t = v.Elem(t)
		case kind == KindStruct && known && uint64(member) < v.Len(t):
			t = v.Member(t, int(member))
		default:
			return fmt.Sprintf("operand %d names no part of %s", i, v.TypeString(t))
		}
	}
	base := v.Scalar(v.TypeOf(operands[0]))
	return cmp.Or(v.wantLanes(in, 0, KindPointer), v.mismatch("the result", v.Scalar(v.TypeOf(in)), base))
}
