package lower

// The address of a kernel's built-in may also go to a function, a phi or memory. No library has memory behind it.
// So the function calls for the built-in at its start, keeps the result in a Private global, and uses that global's
// address. An alloca would not do, since the address may be returned.
//
// Only an Input or a Generic pointer can lead to an invocation's own memory. Old producers put built-ins in other
// classes, and a pointer that stays in such a class still leads to the built-in's own global.

import (
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// copyBuiltIns runs at the end of a function that names built-ins.
func (l *lowerer) copyBuiltIns(function ir.Value) {
	b := l.b
	escaping := l.escapingBuiltIns(function)
	if len(escaping) == 0 {
		return
	}
	inCopy := map[ir.Value]ir.Value{} // for an address in a built-in, the same place in its copy
	for _, global := range escaping {
		variable := l.body.builtIns[global]
		own := l.globalFor(variable, "built-in", spirv.StorageClassPrivate, func() ir.Value {
			return b.Zero(b.ValueType(global))
		})
		l.inPrologue(func() ir.Value { return b.Store(l.wholeBuiltIn(variable), own, 0) })
		inCopy[global] = own
		if l.canLeadToCopy(global) {
			cast := b.ConstCast(ir.OpAddrSpaceCast, own, b.TypeOf(global))
			b.ReplaceUses(function, global, cast)
			inCopy[cast] = own
		}
	}
	b.Rewrite(function, func(r *ir.Rewriter, v ir.Value) ir.Value { return l.leadToCopy(r, v, inCopy) })
}

// escapingBuiltIns returns the globals whose addresses a function uses for more than making other addresses.
func (l *lowerer) escapingBuiltIns(function ir.Value) []ir.Value {
	b := l.b
	origins := map[ir.Value]ir.Value{}
	for global := range l.body.builtIns {
		origins[global] = global
	}
	for v := range b.Code(function) {
		if derivesAddress(b.Op(v)) && origins[b.Operands(v)[0]] != 0 {
			origins[v] = origins[b.Operands(v)[0]]
		}
	}
	escaping := map[ir.Value]bool{}
	for v := range b.Code(function) {
		if derivesAddress(b.Op(v)) || b.Op(v).IsDebugRecord() {
			continue
		}
		for _, operand := range b.Operands(v) {
			if origins[operand] != 0 && (b.Op(v) == ir.OpLoad || l.canLeadToCopy(operand)) {
				escaping[origins[operand]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(escaping))
}

func (l *lowerer) canLeadToCopy(address ir.Value) bool {
	class := portable.StorageClass(l.b.AddressSpace(l.b.TypeOf(address)))
	return class == spirv.StorageClassInput || class == spirv.StorageClassGeneric
}

// leadToCopy makes a load read the copy, and repeats the making of an address in the copy.
func (l *lowerer) leadToCopy(r *ir.Rewriter, v ir.Value, inCopy map[ir.Value]ir.Value) ir.Value {
	op := r.Op(v)
	if op != ir.OpLoad && !derivesAddress(op) {
		return v
	}
	address := inCopy[r.Operands(v)[0]]
	switch {
	case address == 0:
		return v
	case op == ir.OpLoad:
		r.SetOperand(v, 0, address)
		return v
	case op == ir.OpGetElementPtr:
		address = r.GEP(r.ValueType(v), address, slices.Clone(r.Operands(v)[1:])...)
	}
	if l.canLeadToCopy(v) {
		v = r.Cast(ir.OpAddrSpaceCast, address, r.TypeOf(v))
	}
	inCopy[v] = address
	return v
}
