package ir

// This file is the part of the verifier that checks addresses, accesses and their orderings.

import (
	"cmp"
	"fmt"
	"slices"
)

func (v *verifier) memory(in Value) string {
	t, operands := v.TypeOf(in), v.Operands(in)
	switch v.Op(in) {
	case OpAlloca:
		if v.Kind(t) != KindPointer {
			return v.wantResult(in, Ptr)
		}
		if len(operands) > 0 {
			return cmp.Or(v.wantSized(v.ValueType(in)), v.wantScalar(in, 0, KindInt))
		}
		return v.wantSized(v.ValueType(in))
	case OpGetElementPtr:
		return cmp.Or(v.wantSized(v.ValueType(in)), v.address(in))
	case OpLoad:
		return cmp.Or(v.wantScalar(in, 0, KindPointer), v.wantSized(t), v.ifAtomic(in, t, Release))
	case OpStore:
		stored := v.TypeOf(operands[0])
		return cmp.Or(v.wantScalar(in, 1, KindPointer), v.wantSized(stored), v.ifAtomic(in, stored, Acquire))
	case OpAtomicRMW:
		return cmp.Or(v.wantScalar(in, 0, KindPointer), v.want(in, 1, t), v.modified(in), v.atomicWidth(t),
			wantOrdering(v.Ordering(in), NotAtomic))
	case OpCmpXchg:
		held := v.Member(t, 0)
		return cmp.Or(v.wantScalar(in, 0, KindPointer), v.want(in, 1, held), v.want(in, 2, held), v.exchanged(in),
			v.atomicWidth(held), wantOrdering(v.Ordering(in), NotAtomic),
			wantOrdering(v.FailureOrdering(in), NotAtomic, Release, AcquireRelease))
	}
	return wantOrdering(v.Ordering(in), NotAtomic, Monotonic) // a fence
}

// wantSized checks that memory can hold a type. It does not look inside an array or a struct.
func (v *verifier) wantSized(t Type) string {
	switch v.Kind(t) {
	case KindNone, KindVoid, KindLabel, KindMetadata, KindFunction:
	default:
		if !v.IsOpaque(t) {
			return ""
		}
	}
	return "memory cannot hold " + cmp.Or(v.TypeString(t), "what has no type")
}

func wantOrdering(got Ordering, forbidden ...Ordering) string {
	if slices.Contains(forbidden, got) {
		return "its ordering cannot be " + cmp.Or(orderingNames[got], "left out")
	}
	return ""
}

// ifAtomic checks a load or a store of a t, which cannot have the other's half of AcquireRelease.
func (v *verifier) ifAtomic(in Value, t Type, otherHalf Ordering) string {
	switch {
	case v.Ordering(in) == NotAtomic:
		return ""
	case v.Align(in) == 0:
		return "an atomic load or store needs an alignment"
	}
	return cmp.Or(wantOrdering(v.Ordering(in), otherHalf, AcquireRelease), v.atomicWidth(t))
}

func (v *verifier) atomicWidth(t Type) string {
	width := uint64(v.Bits(t) * v.Lanes(t))
	if v.Kind(t) == KindPointer || width >= 8 && width == powerOfTwoAbove(width) {
		return ""
	}
	return "no access to " + v.TypeString(t) + " can be atomic"
}

// modified checks that an atomicrmw's operation fits its operand.
func (v *verifier) modified(in Value) string {
	op := v.RMW(in)
	switch {
	case op >= RMWFAdd:
		return v.wantLanes(in, 1, KindFloat)
	case op != RMWXchg:
		return v.wantScalar(in, 1, KindInt)
	}
	return ""
}

// exchanged checks that a cmpxchg compares integers or pointers.
func (v *verifier) exchanged(in Value) string {
	if v.wantScalar(in, 1, KindPointer) == "" {
		return ""
	}
	return v.wantScalar(in, 1, KindInt)
}

// address checks a getelementptr. Its first index steps over whole values, and each other goes into a part.
func (v *verifier) address(in Value) string {
	operands, result := v.Operands(in), v.TypeOf(in)
	t := v.ValueType(in)
	for i := 1; i < len(operands); i++ {
		problem := v.wantLanes(in, i, KindInt)
		if problem != "" {
			return problem
		}
		member, known := v.IntValue(operands[i])
		kind := v.Kind(t)
		switch {
		case i == 1:
		case kind == KindArray || kind == KindVector:
			t = v.Elem(t)
		case kind == KindStruct && known && uint64(member) < v.Len(t) && v.TypeOf(operands[i]) == I32:
			t = v.Member(t, int(member))
		case kind == KindStruct:
			return fmt.Sprintf("operand %d is not the constant i32 of a member of %s", i, v.TypeString(t))
		default:
			return fmt.Sprintf("operand %d names no part of %s", i, v.TypeString(t))
		}
	}
	base := v.Scalar(v.TypeOf(operands[0]))
	return cmp.Or(v.wantLanes(in, 0, KindPointer), v.mismatch("the result", v.Scalar(result), base), v.addressLanes(in))
}

// addressLanes checks that a getelementptr gives a vector just if it takes some, and that all are of one length.
func (v *verifier) addressLanes(in Value) string {
	want, fits := v.Len(v.TypeOf(in)), true
	var got uint64
	for _, operand := range v.Operands(in) {
		lanes := v.Len(v.TypeOf(operand))
		fits = fits && (lanes == 0 || lanes == want)
		got = max(got, lanes)
	}
	if !fits || got != want {
		return "the result does not have the lanes of the operands"
	}
	return ""
}
