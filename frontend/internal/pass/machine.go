package pass

// Each target starts by making sure that the entry point fits its machine.

import (
	"slices"

	"github.com/spv2ir/spv2ir/ir"
)

// NeedWorkgroup refuses a shader that has no workgroup size, and any size of over some invocations.
func (u *Unit) NeedWorkgroup(most int64) {
	_, declared := u.EntryPoint.WorkgroupSize()
	switch n := u.Invocations(); {
	case !declared && !u.IsKernel():
		u.Refuse("needs the size of a workgroup, and %q gives none", u.EntryPoint.Name)
	case n > most || n == 0 && declared:
		u.Refuse("takes workgroups of 1 to %d invocations, not %d × %d × %d", most, u.Size[0], u.Size[1], u.Size[2])
	}
}

// NeedSubgroupSize takes the size of a subgroup that a kernel requires, and refuses one of over some lanes.
func (u *Unit) NeedSubgroupSize(most int) {
	size, required := u.EntryPoint.Modes.Value("SubgroupSize")
	switch {
	case !required:
	case size == 0 || size&(size-1) != 0 || size > uint32(most):
		u.Refuse("has subgroups of up to %d invocations, in powers of two, and %q requires %d",
			most, u.EntryPoint.Name, size)
	default:
		u.SubgroupSize = int(size)
	}
}

// Retarget gives the module another triple and data layout, under which its memory must be laid out as before.
func (u *Unit) Retarget(triple, dataLayout string) {
	before := ir.NewLayout(u.Module)
	if before.Size(ir.Ptr) != 8 {
		u.Refuse("has 64-bit addresses, and the module has Physical32 addressing")
	}
	u.KeepOnly(u.ReachedByAny())
	u.refuseFunctionPointers()
	u.Triple, u.DataLayout = triple, dataLayout
	after := ir.NewLayout(u.Module)
	for function := range u.Functions() {
		u.SetType(function, ir.Ptr)
		for v := range u.Code(function) {
			t := u.ValueType(v)
			if before.Size(t) != after.Size(t) {
				u.Refuse("lays %s out in another way than SPIR-V's back end", u.TypeString(t))
			}
		}
	}
}

// refuseFunctionPointers finds any use of a function but a call of it.
func (u *Unit) refuseFunctionPointers() {
	for user := range u.ReachedByAny() {
		for _, v := range append(slices.Collect(u.Code(user)), user) {
			operands := u.Operands(v)
			if u.Callee(v) != 0 {
				operands = u.Arguments(v)
			}
			if slices.ContainsFunc(operands, func(operand ir.Value) bool { return u.Op(operand) == ir.OpFunction }) {
				u.Refuse("has no function pointers")
			}
		}
	}
}
