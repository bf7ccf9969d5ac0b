package matrices

// To LLVM, a matrix is as large as a pointer, and aligned like one. Typed addresses follow when the types change. But
// an access states its alignment, and a memcpy or a memset counts bytes, so those must be found again from the types.

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// remeasure readies the accesses for the change of types, and refuses an address that counts the bytes of a matrix.
func (e *expander) remeasure() {
	u := e.unit
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		switch op, operands := u.Op(v), u.Operands(v); {
		case op == ir.OpLoad:
			e.limitAlignment(v, u.TypeOf(v))
		case op == ir.OpStore:
			e.limitAlignment(v, u.TypeOf(operands[0]))
		case op == ir.OpGetElementPtr && e.holdsMatrices(operands[0]):
			e.partAt(operands[0], func(t ir.Type) bool { return t == u.ValueType(v) })
		case strings.HasPrefix(u.IntrinsicName(v), "llvm.mem"):
			return e.resizeCopy(b, v)
		}
		return v
	})
}

// limitAlignment claims no more than any value of a type has. What lies beside a matrix moves too.
func (e *expander) limitAlignment(access ir.Value, t ir.Type) {
	e.unit.SetAlign(access, min(e.unit.Align(access), e.layout.Align(e.change.Of(t))))
}

// resizeCopy makes a copy of matrices again, with its new size and no claim of alignment.
func (e *expander) resizeCopy(b emit.Builder, call ir.Value) ir.Value {
	const size = 2
	args := slices.Clone(b.Arguments(call))
	i := slices.IndexFunc(args[:size], e.holdsMatrices)
	if i < 0 {
		if e.mayHoldMatrices(args[0]) && (e.mayHoldMatrices(args[1]) || b.IntrinsicName(call) == "llvm.memset") {
			e.unit.Refuse("cannot tell whether a copy of bytes moves a cooperative matrix, as its pointers come from no one variable")
		}
		return call
	}
	bytes, _ := b.IntValue(args[size])
	part := e.partAt(args[i], func(t ir.Type) bool { return e.layout.Size(t) == uint64(bytes) })
	args[size] = b.IntLike(args[size], int64(e.layout.Size(e.change.Of(part))))
	return b.Call(b.Callee(call), args...)
}

func (e *expander) holdsMatrices(pointer ir.Value) bool { return e.change.Alters(e.pointee(pointer)) }

// mayHoldMatrices reports whether a pointer leads to a type that is not known, in memory where a matrix can be.
func (e *expander) mayHoldMatrices(pointer ir.Value) bool {
	return e.pointee(pointer) == 0 &&
		slices.Contains([]string{"Function", "Private", "Generic"}, shader.ClassOf(e.unit.Module, pointer))
}

// partAt returns the outermost type that starts at a pointer and passes a test.
func (e *expander) partAt(pointer ir.Value, wanted func(ir.Type) bool) ir.Type {
	u := e.unit
	for t := e.pointee(pointer); ; t = u.Member(t, 0) {
		if wanted(t) {
			return t
		}
		if u.Kind(t) == ir.KindTarget || u.Len(t) == 0 {
			u.Refuse("cannot address the bytes of a variable that holds a cooperative matrix")
		}
	}
}

// pointee returns the type that a variable has, or that a getelementptr leads to. For any other pointer it is 0.
func (e *expander) pointee(pointer ir.Value) ir.Type {
	u := e.unit
	for u.Op(pointer) == ir.OpAddrSpaceCast {
		pointer = u.Operands(pointer)[0]
	}
	switch u.Op(pointer) {
	case ir.OpAlloca, ir.OpGlobal:
		return u.ValueType(pointer)
	case ir.OpGetElementPtr:
		t := u.ValueType(pointer)
		for _, index := range u.Operands(pointer)[min(2, len(u.Operands(pointer))):] {
			member := int64(0)
			if u.Kind(t) == ir.KindStruct {
				member, _ = u.IntValue(index)
			}
			t = u.Member(t, int(member))
		}
		return t
	}
	return 0
}
