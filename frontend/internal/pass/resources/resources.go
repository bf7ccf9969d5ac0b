// Package resources turns the memory that a caller binds into parameters.
package resources

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// ToArguments expects one function, whose variables are promoted. It gives that function an argument for each
// binding of buffers that it uses, in the order of set and binding, and then one for the push constants.
// A kernel's pointers each get a parameter for their size. Every such pointer passes through the marker Region.
var ToArguments = pass.Pass{Name: "resources", Run: toArguments}

// MaxElements is the most buffers that one array can have.
const MaxElements = 1<<16 - 1

type binder struct {
	*pass.Unit
	layout    *ir.Layout
	arguments map[*shader.Variable]*pass.Argument
}

func toArguments(u *pass.Unit) {
	r := binder{Unit: u, layout: ir.NewLayout(u.Module), arguments: map[*shader.Variable]*pass.Argument{}}
	if u.IsKernel() {
		r.kernelParameters()
		return
	}
	buffers := u.Used("Uniform", "StorageBuffer")
	for _, v := range buffers {
		if v.Resource == nil {
			u.Refuse("cannot bind %q, which has no Binding", v.Name)
		}
	}
	for _, resource := range u.View.Resources {
		if slices.Contains(buffers, resource.Variable) {
			r.addBuffer(resource)
		}
	}
	push := u.Used("PushConstant")
	for _, v := range push {
		r.addPushConstants(v)
	}
	u.Walk(r.replaceDescriptorLoad)
	direct := slices.DeleteFunc(append(buffers, push...), func(v *shader.Variable) bool {
		return v.Resource != nil && v.Resource.IsIndirect
	})
	u.ReplaceGlobals(direct, func(b emit.Builder, v *shader.Variable) ir.Value { return r.single(b, v) })
	edit.Tidy(u.Module, u.Function)
	for _, v := range u.Used("Uniform", "StorageBuffer") {
		u.Refuse("cannot index the array of buffers %q through a variable pointer", v.Name)
	}
}

// addBuffer gives two variables on one binding the same argument.
func (r binder) addBuffer(resource *shader.Resource) {
	kind := pass.Buffer
	if resource.IsArray {
		kind = pass.BufferArray
	}
	least := min(max(resource.Count, 1), MaxElements)
	for _, a := range r.Bindings {
		if a.Kind == kind && a.Resource.Set == resource.Set && a.Resource.Binding == resource.Binding {
			a.Least = max(a.Least, least)
			r.arguments[resource.Variable] = a
			return
		}
	}
	a := &pass.Argument{Kind: kind, Resource: resource, Name: describe(resource, ""), Least: least}
	r.arguments[resource.Variable] = r.AddArgument(a, resource.Name, r.TypeOf(resource.Global))
}

func (r binder) addPushConstants(v *shader.Variable) {
	last := len(r.Bindings) - 1
	if last < 0 || r.Bindings[last].Kind != pass.PushConstants {
		r.AddArgument(&pass.Argument{Kind: pass.PushConstants, Name: "the push constants"}, "push", r.TypeOf(v.Global))
	}
	a := r.Bindings[len(r.Bindings)-1]
	a.Least = max(a.Least, r.layout.Size(r.ValueType(v.Global)))
	r.arguments[v] = a
}

func describe(resource *shader.Resource, element string) string {
	return fmt.Sprintf("buffer %d:%d%s%s", resource.Set, resource.Binding, element, pass.Named(resource.Variable))
}

// single returns the address of a buffer that is in no array, or of the push constants.
func (r binder) single(b emit.Builder, v *shader.Variable) ir.Value {
	a := r.arguments[v]
	if a.Region == 0 {
		a.Region = r.AddRegion(a.Name)
	}
	data := b.Cast(ir.OpAddrSpaceCast, a.Data, b.TypeOf(v.Global))
	return pass.Region.Call(b, b.TypeOf(data), data, a.Size, a.Region, b.I32(0))
}

// replaceDescriptorLoad finds the loads of a buffer's address from its global.
func (r binder) replaceDescriptorLoad(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
	slot, index := v, b.I64(0)
	if b.Op(v) == ir.OpLoad {
		slot = b.Address(v)
	}
	table := slot
	if b.Op(slot) == ir.OpGetElementPtr {
		table, index = b.Operands(slot)[0], b.Operands(slot)[1]
	}
	variable := r.View.Variable(table)
	switch a := r.arguments[variable]; {
	case a == nil || variable.Resource == nil || !variable.Resource.IsIndirect:
		return v
	case b.Op(v) != ir.OpLoad:
		return v
	case a.Kind == pass.Buffer:
		return r.single(b, variable)
	default:
		return r.element(b, v, variable.Resource, b.Signed(index, ir.I64))
	}
}

// element returns the address of one of an array of buffers.
func (r binder) element(b emit.Builder, load ir.Value, resource *shader.Resource, index ir.Value) ir.Value {
	a := r.arguments[resource.Variable]
	if a.Region == 0 {
		a.Region = r.AddRegion(describe(resource, ":%u"))
	}
	CheckElement(r.Unit, b, load, a, resource.Count, index)
	data := pass.Trust(b.Module, b.Load(b.TypeOf(load), r.Table.Address(b, a.Data, a.Size, index), 8))
	size := pass.Trust(b.Module, b.Load(ir.I64, r.Table.Size(b, a.Data, a.Size, index), 8))
	return pass.Region.Call(b, b.TypeOf(data), data, size, a.Region, b.Unsigned(index, ir.I32))
}

// CheckElement guards an i64 index into an argument's array of descriptors. The array declares a count, or 0.
func CheckElement(u *pass.Unit, b emit.Builder, at ir.Value, a *pass.Argument, declared uint64, index ir.Value) {
	if u.Unchecked {
		return
	}
	if a.Region == 0 {
		a.Region = u.AddRegion(a.Name)
	}
	count := a.Size
	if declared != 0 {
		count = b.Math("llvm.umin", count, b.I64(int64(min(declared, MaxElements))))
	}
	u.Guard(b, at, b.Compare(ir.UGE, index, count), pass.Failure{
		Format: "uses element %lld of the %llu bound to " + a.Name,
		Value:  index, Limit: count, Region: a.Region, Element: b.I32(0),
	})
}
