package amdgpu

// Pointers to Workgroup memory and to an invocation's own have 32 bits here, address 0 is a good one, and null
// has all bits set. The portable IR expects 64 bits, and a null of zeros. So in memory and as an integer, such
// a short pointer keeps that form: zero for null, and else its address with bit 32 set.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/scalars"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func isShort(m *ir.Module, t ir.Type) bool {
	space := vendor{}.Space(portable.StorageClass(m.AddressSpace(t)))
	return m.Kind(t) == ir.KindPointer && (space == local || space == private)
}

// widenShortPointers leaves no short pointer in memory or in a composite, and no null of theirs that is zero.
func widenShortPointers(u *pass.Unit) {
	inMemory := spaces.Types(u.Module, func(t ir.Type) ir.Type {
		if isShort(u.Module, t) {
			return ir.I64
		}
		return t
	})
	for v := range u.Code(u.Function) {
		t := u.TypeOf(v)
		if u.Op(v) == ir.OpStore {
			t = u.TypeOf(u.Operands(v)[0])
		}
		if inMemory(t) != t && !isShort(u.Module, t) {
			scalars.Split.Run(u)
			break
		}
	}
	for _, v := range u.Used("Workgroup", "CrossWorkgroup", "UniformConstant") {
		if t := u.ValueType(v.Global); inMemory(t) != t {
			u.Refuse("cannot keep a pointer to Workgroup or Function memory in the variable %q", v.Name)
		}
	}
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		for i, operand := range b.Operands(v) {
			if b.Op(operand) == ir.OpZero && isShort(b.Module, b.TypeOf(operand)) {
				b.SetOperand(v, i, null(b, b.TypeOf(operand)))
			}
		}
		t, operands := b.TypeOf(v), b.Operands(v)
		switch op := b.Op(v); {
		case op == ir.OpAlloca || op == ir.OpGetElementPtr:
			b.SetValueType(v, inMemory(b.ValueType(v)))
		case op == ir.OpLoad && isShort(b.Module, t):
			return fromInteger(b, b.Copy(v, ir.I64, operands...), t)
		case op == ir.OpIntToPtr && isShort(b.Module, t):
			return fromInteger(b, operands[0], t)
		case op == ir.OpStore && isShort(b.Module, b.TypeOf(operands[0])):
			b.SetOperand(v, 0, toInteger(b, operands[0]))
		case op == ir.OpPtrToInt && isShort(b.Module, b.TypeOf(operands[0])):
			return b.Unsigned(toInteger(b, operands[0]), t)
		case (op == ir.OpAtomicRMW || op == ir.OpCmpXchg) && isShort(b.Module, b.TypeOf(operands[1])):
			u.Refuse("has no atomic operation on a pointer to Workgroup or Function memory")
		}
		return v
	})
}

func null(b emit.Builder, t ir.Type) ir.Value {
	generic := b.PointerType(portable.AddressSpace(spirv.StorageClassGeneric))
	return b.ConstCast(ir.OpAddrSpaceCast, b.Zero(generic), t)
}

func toInteger(b emit.Builder, pointer ir.Value) ir.Value {
	address := b.With(ir.OpOr, b.Cast(ir.OpPtrToInt, pointer, ir.I64), 1<<32)
	return b.Select(b.Compare(ir.EQ, pointer, null(b, b.TypeOf(pointer))), b.I64(0), address)
}

func fromInteger(b emit.Builder, x ir.Value, t ir.Type) ir.Value {
	return b.Select(b.Is(x, ir.EQ, 0), null(b, t), b.Cast(ir.OpIntToPtr, b.Unsigned(x, ir.I32), t))
}
