package cpu

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/layout"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// An area holds the variables of one storage class, each placed when it is first used.
type area struct {
	placed      []*lower.Inst
	size, align uint64
}

type variables struct {
	shared, private area
	offsets         map[lower.ID]int64
}

// maxArea keeps offsets well within what package simd can reach.
const maxArea = 1 << 30

func (t *target) Variable(variable *lower.Inst) ir.Value {
	if t.l.Link(variable.ID).Imported {
		t.l.Unsupported("the cpu target links nothing, so it cannot import the variable %s", t.l.M.Label(variable.ID))
	}
	switch class := t.l.M.TypeOf(variable.ID).Storage; class {
	case spirv.StorageClassPrivate:
		return t.at(t.param(privateParam), t.place(&t.variables.private, variable))
	case spirv.StorageClassWorkgroup:
		return t.at(t.param(sharedParam), t.place(&t.variables.shared, variable))
	case spirv.StorageClassInput:
		return t.input(variable)
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant:
		return t.resourceAddress(variable)
	case spirv.StorageClassUniformConstant:
		t.l.Unsupported("the cpu target binds only buffers, not images or samplers, so it cannot bind the UniformConstant variable %s",
			t.l.M.Label(variable.ID))
	default:
		t.l.Unsupported("the cpu target has no %v variables, such as %s", class, t.l.M.Label(variable.ID))
	}
	return 0
}

func (t *target) place(in *area, variable *lower.Inst) int64 {
	if offset, ok := t.variables.offsets[variable.ID]; ok {
		return offset
	}
	data, class := t.l.M.DataType(variable.ID), t.l.M.TypeOf(variable.ID).Storage
	_, size, align := t.l.Memory(data, class)
	offset := layout.RoundUp(in.size, align)
	if class == spirv.StorageClassWorkgroup && data.IsBlock() && t.l.M.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR) {
		offset = 0 // such blocks are views of one memory
	}
	in.placed, in.size, in.align = append(in.placed, variable), max(in.size, offset+size), max(in.align, align)
	if in.size > maxArea || data.Holds&typed.HoldsRuntimeArray != 0 {
		t.l.Unsupported("the cpu target takes up to %d bytes of %v variables, which %s passes", maxArea, class, t.l.M.Label(variable.ID))
	}
	if t.variables.offsets == nil {
		t.variables.offsets = map[lower.ID]int64{}
	}
	t.variables.offsets[variable.ID] = int64(offset)
	return int64(offset)
}

// input gives each function its own copy of a built-in, which LLVM then keeps in registers.
func (t *target) input(variable *lower.Inst) ir.Value {
	b, m, data := t.b, t.l.M, t.l.M.DataType(variable.ID)
	valueOf := func(decorations typed.Decorations, data *typed.Type) ir.Value {
		decoration := decorations.Find(spirv.DecorationBuiltIn)
		if decoration == nil {
			t.l.Unsupported("the cpu target has no inputs but built-ins, and %s is none", m.Label(variable.ID))
		}
		builtIn := spirv.BuiltIn(decoration.Word(0))
		parts, stored := t.builtIn(builtIn), t.l.StoredType(data)
		if !data.Scalar().IsInt() || data.Lanes() != len(parts) {
			t.l.Unsupported("the cpu target cannot give %v as %s", builtIn, m.Describe(data))
		}
		for i := range parts {
			parts[i] = b.Resize(parts[i], b.Scalar(stored), false)
		}
		if data.IsVector() {
			return b.Construct(stored, parts...)
		}
		return parts[0]
	}
	var value ir.Value
	if data.IsStruct() {
		value = t.l.Build(t.l.StoredType(data), func(i int) ir.Value { return valueOf(m.Decorations(data.ID).Member(i), data.Members[i].Type) })
	} else {
		value = valueOf(m.Decorations(variable.ID), data)
	}
	memory := b.Alloca(b.TypeOf(value), 0)
	b.SetName(memory, m.Name(variable.ID))
	b.Store(value, memory, 0)
	return memory
}

// builtIn returns the components of a built-in, as i32.
func (t *target) builtIn(builtIn spirv.BuiltIn) []ir.Value {
	b, subgroup := t.b, int64(t.SubgroupSize)
	each := func(component func(k int) ir.Value) []ir.Value {
		return []ir.Value{component(0), component(1), component(2)}
	}
	switch builtIn {
	case spirv.BuiltInLocalInvocationId:
		return each(func(k int) ir.Value { return t.param(localIDParam + k) })
	case spirv.BuiltInGlobalInvocationId:
		return each(func(k int) ir.Value { return t.globalID(t.param(groupParam), k, t.param(localIDParam+k)) })
	case spirv.BuiltInWorkgroupId:
		return each(func(k int) ir.Value { return t.field(ir.I32, t.param(groupParam), groupID+4*int64(k)) })
	case spirv.BuiltInNumWorkgroups:
		return each(func(k int) ir.Value { return t.field(ir.I32, t.param(groupParam), groupCounts+4*int64(k)) })
	case spirv.BuiltInWorkgroupSize:
		return each(func(k int) ir.Value { return t.i32(t.size[k]) })
	case spirv.BuiltInLocalInvocationIndex:
		return []ir.Value{t.localIndex()}
	case spirv.BuiltInSubgroupSize:
		return []ir.Value{t.i32(subgroup)}
	case spirv.BuiltInNumSubgroups:
		return []ir.Value{t.i32((t.invocations + subgroup - 1) / subgroup)}
	case spirv.BuiltInSubgroupId:
		return []ir.Value{b.Binary(ir.OpLShr, t.localIndex(), t.i32(log2(t.SubgroupSize)))}
	case spirv.BuiltInSubgroupLocalInvocationId:
		return []ir.Value{t.lane()}
	case spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask,
		spirv.BuiltInSubgroupLeMask, spirv.BuiltInSubgroupLtMask:
		return t.words(t.laneMask(builtIn))
	case spirv.BuiltInDeviceIndex:
		return []ir.Value{t.i32(0)}
	}
	t.l.Unsupported("the cpu target has no built-in %v", builtIn)
	return nil
}

func (t *target) globalID(group ir.Value, k int, local ir.Value) ir.Value {
	return t.multiplyAdd(t.field(ir.I32, group, groupID+4*int64(k)), t.size[k], local)
}

func (t *target) localIndex() ir.Value {
	x, y, z := t.param(localIDParam), t.param(localIDParam+1), t.param(localIDParam+2)
	return t.multiplyAdd(t.multiplyAdd(z, t.size[1], y), t.size[0], x)
}
