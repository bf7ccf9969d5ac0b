// Package builtins computes the built-ins of compute shaders and kernels from the few that a target gives:
// an invocation's place in its workgroup, that group's place, and their counts.
package builtins

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/variables"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Compute expects one function. It turns each input into a variable of the invocation's own, and replaces a kernel's
// calls for built-ins. It leaves the markers LocalID, GroupID, GroupCount, GroupSize, GlobalOffset and Dimensions.
var Compute = pass.Pass{Name: "builtins", Run: compute}

func compute(u *pass.Unit) {
	// Kernels also keep built-ins in CrossWorkgroup and UniformConstant variables.
	inputs := slices.DeleteFunc(u.Used("Input", "CrossWorkgroup", "UniformConstant"), func(v *shader.Variable) bool {
		return v.Class != "Input" && !v.Decorations.Has("BuiltIn")
	})
	u.ReplaceGlobals(inputs, func(b emit.Builder, v *shader.Variable) ir.Value {
		own := variables.Own(u, b, v)
		b.Store(On(u, b).variable(v), own, 0)
		return own
	})
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if c.Name != portable.BuiltIn {
			return c.Value
		}
		if len(c.Args) == 0 {
			return On(u, b).Whole(c.Decorations, c.Result)
		}
		all := On(u, b).Whole(c.Decorations, b.VectorType(c.Result, 3))
		if k, known := b.IntValue(c.Args[0]); known && uint64(k) < 3 {
			return b.Extract(all, int(k))
		}
		return b.Freeze(b.ExtractElement(all, c.Args[0]))
	})
}

func (v Values) variable(variable *shader.Variable) ir.Value {
	t := v.ValueType(variable.Global)
	if variable.Decorations.Has("BuiltIn") {
		return v.Whole(variable.Decorations, t)
	}
	if variable.Struct == nil || v.Kind(t) != ir.KindStruct {
		v.unit.Refuse("has no inputs but built-ins, and %q is none", variable.Name)
	}
	return v.Build(t, func(i int) ir.Value { return v.Whole(variable.Struct.Members[i].Decorations, v.Member(t, i)) })
}

// Whole returns the built-in that some decorations name, as a value of type t.
func (v Values) Whole(decorations shader.Enumerants, t ir.Type) ir.Value {
	number, ok := decorations.Value("BuiltIn")
	if !ok {
		v.unit.Refuse("has no inputs but built-ins")
	}
	builtIn := spirv.BuiltIn(number)
	parts := v.components(builtIn)
	if v.Kind(v.Scalar(t)) != ir.KindInt || v.Lanes(t) > len(parts) {
		v.unit.Refuse("cannot give %v as %s", builtIn, v.TypeString(t))
	}
	if v.Bits(t) > 32 && v.Lanes(t) == 1 && len(parts) == 4 { // a mask of lanes, as one number
		return v.Unsigned(v.LaneMask(builtIn), t)
	}
	return v.Build(t, func(i int) ir.Value { return v.Unsigned(parts[i], v.Scalar(t)) })
}

func (v Values) components(builtIn spirv.BuiltIn) []ir.Value {
	each := func(component func(k int) ir.Value) []ir.Value {
		return []ir.Value{component(0), component(1), component(2)}
	}
	switch builtIn {
	case spirv.BuiltInLocalInvocationId:
		return each(v.LocalID)
	case spirv.BuiltInGlobalInvocationId:
		return each(v.GlobalID)
	case spirv.BuiltInWorkgroupId:
		return each(v.groupID)
	case spirv.BuiltInNumWorkgroups:
		return each(v.groupCount)
	case spirv.BuiltInWorkgroupSize, spirv.BuiltInEnqueuedWorkgroupSize:
		return each(v.GroupSize)
	case spirv.BuiltInGlobalSize:
		return each(v.globalSize)
	case spirv.BuiltInGlobalOffset:
		return each(v.globalOffset)
	case spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask,
		spirv.BuiltInSubgroupLeMask, spirv.BuiltInSubgroupLtMask:
		return v.Words(v.LaneMask(builtIn))
	}
	return []ir.Value{v.scalar(builtIn)}
}

func (v Values) scalar(builtIn spirv.BuiltIn) ir.Value {
	subgroup := v.I32(int64(v.unit.SubgroupSize))
	switch builtIn {
	case spirv.BuiltInLocalInvocationIndex:
		return v.LocalIndex()
	case spirv.BuiltInGlobalLinearId:
		return v.linear(v.idWithoutOffset, v.globalSize)
	case spirv.BuiltInWorkDim:
		return pass.Dimensions.Call(v.Builder, ir.I32)
	case spirv.BuiltInSubgroupSize:
		if v.unit.IsKernel() { // in OpenCL, the last subgroup may be smaller
			return v.Math("llvm.umin", subgroup, v.Sub(v.Invocations(), v.Sub(v.LocalIndex(), v.Lane())))
		}
		return subgroup
	case spirv.BuiltInSubgroupMaxSize:
		return subgroup
	case spirv.BuiltInNumSubgroups, spirv.BuiltInNumEnqueuedSubgroups:
		return v.Div(v.With(ir.OpAdd, v.Invocations(), int64(v.unit.SubgroupSize-1)), subgroup)
	case spirv.BuiltInSubgroupId:
		return v.Div(v.LocalIndex(), subgroup)
	case spirv.BuiltInSubgroupLocalInvocationId:
		return v.Lane()
	case spirv.BuiltInDeviceIndex:
		return v.I32(0)
	}
	v.unit.Refuse("has no built-in %v", builtIn)
	return 0
}

// IsOfSubgroups reports whether a built-in is one that this package computes in every stage.
func IsOfSubgroups(builtIn string) bool {
	return strings.Contains(builtIn, "Subgroup") || builtIn == "DeviceIndex"
}
