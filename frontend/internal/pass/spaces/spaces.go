// Package spaces changes types throughout a module: the address spaces of pointers, and what stands for a handle.
package spaces

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Map returns the pass that moves each storage class to a target's address space. Memory keeps its layout,
// as long as the target's pointers have 64 bits. No later pass can tell a pointer's class.
func Map(space func(class spirv.StorageClass) uint32) pass.Pass {
	return pass.Pass{Name: "spaces", Once: true, Run: func(u *pass.Unit) {
		Retype(u, func(t ir.Type) ir.Type {
			if u.Kind(t) != ir.KindPointer {
				return t
			}
			return u.PointerType(space(portable.StorageClass(u.AddressSpace(t))))
		})
	}}
}

// Types returns the function that puts, in any type, what leaf gives in place of each pointer and each target type.
func Types(m *ir.Module, leaf func(ir.Type) ir.Type) func(ir.Type) ir.Type {
	r := retyper{Module: m, leaf: leaf, types: map[ir.Type]ir.Type{}}
	return r.typeOf
}

type retyper struct {
	*ir.Module
	leaf      func(ir.Type) ir.Type
	types     map[ir.Type]ir.Type
	constants map[ir.Value]ir.Value
	// seesFloats says that leaf is asked about floats too.
	seesFloats bool
}

// Retype replaces each pointer type and each target type with what a function gives for it, wherever it stands.
// It removes what no unit reaches.
func Retype(u *pass.Unit, leaf func(ir.Type) ir.Type) {
	retype(u, leaf, nil)
}

// Reinitialize gives some globals new initializers, whose types differ but have the same layout.
func Reinitialize(u *pass.Unit, initializers map[ir.Value]ir.Value) {
	retype(u, func(t ir.Type) ir.Type { return t }, initializers)
}

func retype(u *pass.Unit, leaf func(ir.Type) ir.Type, initializers map[ir.Value]ir.Value) {
	r := retyper{Module: u.Module, leaf: leaf, types: map[ir.Type]ir.Type{}, constants: map[ir.Value]ir.Value{}}
	u.KeepOnly(u.ReachedByAny())
	r.globals(initializers)
	functions := slices.Collect(u.Functions())
	for _, function := range functions {
		if !isMemoryIntrinsic(u.Name(function)) {
			u.SetSignature(function, r.typeOf(u.ValueType(function)))
		}
	}
	for _, function := range functions {
		// The constants come first: one that a rewrite has put in a cast's place has its new type already.
		for v := range u.Code(function) {
			for i, operand := range u.Operands(v) {
				if u.IsConstant(operand) {
					u.SetOperand(v, i, r.constant(operand))
				}
			}
		}
		u.Rewrite(function, r.instruction)
	}
}

func isMemoryIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.mem") }

func (r *retyper) typeOf(t ir.Type) ir.Type {
	if r.types[t] == 0 {
		r.types[t] = r.rebuild(t)
	}
	return r.types[t]
}

func (r *retyper) rebuild(t ir.Type) ir.Type {
	kind := r.Kind(t)
	if kind == ir.KindPointer || kind == ir.KindTarget || kind == ir.KindFloat && r.seesFloats {
		return r.leaf(t)
	}
	members := slices.Clone(r.Members(t))
	for i, member := range members {
		members[i] = r.typeOf(member)
	}
	elem := r.Elem(t)
	if elem != 0 {
		elem = r.typeOf(elem)
	}
	switch {
	case elem == r.Elem(t) && slices.Equal(members, r.Members(t)):
		return t
	case kind == ir.KindVector:
		return r.VectorType(elem, r.Lanes(t))
	case kind == ir.KindArray:
		return r.ArrayType(elem, r.Len(t))
	case r.IsVariadic(t):
		return r.VariadicType(elem, members...)
	case kind == ir.KindFunction:
		return r.FunctionType(elem, members...)
	case r.TypeName(t) != "":
		return r.NamedStructType(r.TypeName(t), r.IsPacked(t), members...)
	case r.IsPacked(t):
		return r.PackedStructType(members...)
	}
	return r.StructType(members...)
}

// globals makes a new global for each whose type changes, under the same name.
func (r *retyper) globals(replaced map[ir.Value]ir.Value) {
	initializers := map[ir.Value][]ir.Value{}
	var all []ir.Value
	for _, global := range slices.Collect(r.Globals()) {
		content, options := r.typeOf(r.ValueType(global)), r.GlobalOptions(global)
		options.AddressSpace = r.AddressSpace(r.typeOf(r.TypeOf(global)))
		if initializer := replaced[global]; initializer != 0 {
			content = r.TypeOf(initializer)
			r.SetOperands(global, initializer)
		}
		moved := global
		if content != r.ValueType(global) || options != r.GlobalOptions(global) {
			r.Remove(global)
			moved = r.NewGlobal(r.Name(global), content, options)
			r.Attach(moved, "dbg", r.Attachment(global, "dbg"))
		}
		r.constants[global], initializers[moved] = moved, r.Operands(global)
		all = append(all, moved)
	}
	for _, global := range all {
		for _, initializer := range initializers[global] {
			r.SetOperands(global, r.constant(initializer))
		}
	}
}

func (r *retyper) constant(v ir.Value) ir.Value {
	if r.constants[v] == 0 {
		r.constants[v] = r.rebuildConstant(v)
	}
	return r.constants[v]
}

func (r *retyper) rebuildConstant(v ir.Value) ir.Value {
	op, t := r.Op(v), r.typeOf(r.TypeOf(v))
	switch op {
	case ir.OpZero:
		return r.Zero(t)
	case ir.OpPoison:
		return r.Poison(t)
	case ir.OpUndef:
		return r.Undef(t)
	case ir.OpFloat:
		if bits, _ := r.FloatEncoding(v); !r.IsFloat(t) {
			return r.Int(t, int64(bits))
		}
	}
	if op != ir.OpAggregate && !op.IsInstruction() {
		return v
	}
	parts := slices.Clone(r.Operands(v))
	for i, part := range parts {
		parts[i] = r.constant(part)
	}
	switch {
	case op == ir.OpAggregate:
		return r.Aggregate(t, parts...)
	case op == ir.OpGetElementPtr:
		return r.ConstGEP(r.Flags(v), r.typeOf(r.ValueType(v)), parts[0], parts[1:]...)
	case op.IsCast():
		return r.ConstCast(op, parts[0], t)
	}
	return r.ConstBinary(op, parts[0], parts[1])
}

func (r *retyper) instruction(rewriter *ir.Rewriter, v ir.Value) ir.Value {
	r.SetType(v, r.typeOf(r.TypeOf(v)))
	switch op := r.Op(v); {
	case op == ir.OpAddrSpaceCast && r.TypeOf(r.Operands(v)[0]) == r.TypeOf(v):
		return r.Operands(v)[0]
	case isMemoryIntrinsic(r.IntrinsicName(v)):
		return r.memoryIntrinsic(emit.On(rewriter), v)
	case op == ir.OpAlloca || op == ir.OpGetElementPtr || op == ir.OpCall:
		r.SetValueType(v, r.typeOf(r.ValueType(v)))
	}
	return v
}

// memoryIntrinsic calls the one whose name has the new address spaces.
func (r *retyper) memoryIntrinsic(b emit.Builder, old ir.Value) ir.Value {
	args := r.Arguments(old)
	overloads := []ir.Type{r.TypeOf(args[0]), r.TypeOf(args[1]), r.TypeOf(args[2])}
	if r.IntrinsicName(old) == "llvm.memset" {
		overloads = slices.Delete(overloads, 1, 2)
	}
	call := b.Intrinsic(r.IntrinsicName(old), overloads, ir.Void, args...)
	for i := range 2 {
		r.AddArgumentAttributes(call, i, r.ArgumentAttributes(old, i))
	}
	return 0
}
