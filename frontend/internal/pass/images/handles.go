package images

// This file finds out which bindings each handle may have come from, and loads handles.
//
// A variable of handles gets an address that leads nowhere, and only says which variable it is. So a pointer to a handle
// can go through phis and memory as before, and loading from it is arithmetic on that address.

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/resources"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// variableSpacing is how far apart the variables' addresses are, which no index can bridge.
const variableSpacing = 1 << 48

// A variable holds one handle, or an array of them.
type variable struct {
	*shader.Resource
	handle          ir.Type
	address         int64
	images, sampler *pass.Argument // either may be nil
}

// A use is what an instruction knows of its handle before types change.
type use struct {
	shape            *shader.Image // nil for a sampler
	handle           ir.Type
	images, samplers []*variable
	loadedFrom       []*variable // if it loads the handle itself
}

type handles struct {
	*pass.Unit
	variables []*variable
}

// newHandles gives the function its arguments. It returns nil if there are no images and no samplers.
func newHandles(u *pass.Unit) *handles {
	h := &handles{Unit: u}
	used := u.Used("UniformConstant")
	for _, resource := range u.View.Resources {
		t := u.ValueType(resource.Global)
		for u.Kind(t) == ir.KindArray {
			t = u.Elem(t)
		}
		if !slices.Contains(used, resource.Variable) || !h.isHandle(t) {
			continue
		}
		v := &variable{Resource: resource, handle: t, address: int64(len(h.variables)+1) * variableSpacing}
		if resource.Image != nil {
			v.images = h.addImages(resource)
		}
		// glslang gives a texel buffer the type of a sampled image, but nothing can sample it.
		if resource.Image == nil || u.TypeName(t) == "spirv.SampledImage" && resource.Image.Dim != "Buffer" {
			v.sampler = h.addSamplers(resource)
		}
		h.variables = append(h.variables, v)
	}
	if h.variables == nil {
		return nil
	}
	return h
}

func (h *handles) isHandle(t ir.Type) bool {
	return h.Kind(t) == ir.KindTarget && (shader.ImageOf(h.Module, t) != nil || h.TypeName(t) == "spirv.Sampler")
}

// retyped makes a handle an i64, or one of each for an image with a sampler.
func (h *handles) retyped(t ir.Type) ir.Type {
	switch {
	case !h.isHandle(t):
		return t
	case h.TypeName(t) == "spirv.SampledImage":
		return h.ArrayType(ir.I64, 2)
	}
	return ir.I64
}

func (h *handles) addArgument(kind pass.Kind, noun string, resource *shader.Resource) *pass.Argument {
	a := &pass.Argument{
		Kind: kind, Resource: resource, Least: min(max(resource.Count, 1), resources.MaxElements),
		Name: fmt.Sprintf("%s %d:%d%s", noun, resource.Set, resource.Binding, pass.Named(resource.Variable)),
	}
	return h.AddArgument(a, resource.Name, descriptorPointer(h.Module))
}

func (h *handles) addImages(resource *shader.Resource) *pass.Argument {
	shape := resource.Image
	switch {
	case shape.Multisampled:
		h.Refuse("has no multisampling, and %q is a multisampled image", resource.Name)
	case axesOf(shape) == 0 || h.Bits(shape.Texel) == 0 || shape.Texel == ir.Double:
		h.Refuse("has no image like %q, which is %s and has texels of %s",
			resource.Name, shape.Dim, h.TypeString(shape.Texel))
	}
	a := h.addArgument(pass.Images, "image", resource)
	format, declared := texel.OfSPIRV(shape.Format)
	if !declared {
		format = h.Known.Images[[2]uint32{resource.Set, resource.Binding}]
	}
	a.Format = format
	return a
}

func (h *handles) addSamplers(resource *shader.Resource) *pass.Argument {
	a := h.addArgument(pass.Samplers, "sampler", resource)
	a.Sampler = h.Known.Samplers[[2]uint32{resource.Set, resource.Binding}]
	return a
}

// survey finds the loads of handles from their variables, and the instructions that take a handle first.
func (h *handles) survey() map[ir.Value]use {
	uses := map[ir.Value]use{}
	for v := range h.Code(h.Function) {
		operation := shader.OperationOf(h.Module, v)
		switch {
		case h.isDescriptorLoad(v):
			from := h.variablesBehind(h.Address(v), h.TypeOf(v))
			uses[v] = use{handle: h.TypeOf(v), loadedFrom: from}
		case operation == nil || len(operation.Operands) == 0:
		case operation.Name == "OpImageTexelPointer":
			from := h.View.VariableOf(operation.Operands[0].Value)
			if from == nil || from.Resource == nil {
				h.Refuse("needs the image of OpImageTexelPointer to come straight from its variable")
			}
			own := h.variablesBehind(operation.Operands[0].Value, 0)
			uses[v] = use{shape: from.Resource.Image, handle: own[0].handle, images: own, loadedFrom: own}
		case h.isHandle(h.TypeOf(operation.Operands[0].Value)):
			handle := operation.Operands[0].Value
			u := use{shape: shader.ImageOf(h.Module, h.TypeOf(handle)), handle: h.TypeOf(handle)}
			h.follow(handle, &u, true, true, map[ir.Value]bool{})
			uses[v] = u
		}
	}
	return uses
}

func (h *handles) isDescriptorLoad(v ir.Value) bool {
	if h.Op(v) != ir.OpLoad || shader.ClassOf(h.Module, h.Address(v)) != "UniformConstant" {
		return false
	}
	t := h.TypeOf(v)
	for h.Kind(t) == ir.KindArray {
		t = h.Elem(t)
	}
	return h.isHandle(t)
}

// variablesBehind returns those that a pointer to handles of some type may lead into.
func (h *handles) variablesBehind(pointer ir.Value, t ir.Type) []*variable {
	for h.Kind(t) == ir.KindArray {
		t = h.Elem(t)
	}
	known := h.View.VariableOf(pointer)
	found := slices.DeleteFunc(slices.Clone(h.variables), func(v *variable) bool {
		return known != v.Variable && (known != nil || v.handle != t)
	})
	if len(found) == 0 {
		h.Refuse("binds images and samplers only through variables that hold nothing else, and have a Binding")
	}
	return found
}

// follow adds to a use the variables that a handle's image, or its sampler, may have come from.
func (h *handles) follow(handle ir.Value, u *use, image, sampler bool, seen map[ir.Value]bool) {
	if seen[handle] || h.IsConstant(handle) || !h.isHandle(h.TypeOf(handle)) {
		return
	}
	seen[handle] = true
	from := h.variables
	operation := shader.OperationOf(h.Module, handle)
	switch op := h.Op(handle); {
	case h.isDescriptorLoad(handle):
		from = h.variablesBehind(h.Address(handle), h.TypeOf(handle))
	case op == ir.OpPhi || op == ir.OpSelect:
		from = nil
		for _, operand := range h.Operands(handle) {
			h.follow(operand, u, image, sampler, seen)
		}
	case operation == nil:
	case operation.Name == "OpSampledImage":
		from = nil
		h.follow(operation.Operands[0].Value, u, image, false, seen)
		h.follow(operation.Operands[1].Value, u, false, sampler, seen)
	case operation.Name == "OpImage" || operation.Name == portable.Cast:
		from = nil
		h.follow(operation.Operands[0].Value, u, image, sampler && operation.Name == portable.Cast, seen)
	}
	for _, v := range from {
		if image && v.images != nil {
			u.images = append(u.images, v)
		}
		if sampler && v.sampler != nil {
			u.samplers = append(u.samplers, v)
		}
	}
}

func (h *handles) placeVariables() {
	addresses := map[*shader.Variable]int64{}
	var variables []*shader.Variable
	for _, v := range h.variables {
		addresses[v.Variable] = v.address
		variables = append(variables, v.Variable)
	}
	h.ReplaceGlobals(variables, func(b emit.Builder, v *shader.Variable) ir.Value {
		return b.ConstCast(ir.OpIntToPtr, b.I64(addresses[v]), b.TypeOf(v.Global))
	})
}

// load returns the handle, or the array of them, that a pointer leads to. At is the instruction that asks.
func (h *handles) load(b emit.Builder, at, pointer ir.Value, u use) ir.Value {
	if b.Kind(u.handle) == ir.KindArray {
		element := use{handle: b.Elem(u.handle), loadedFrom: u.loadedFrom}
		t := spaces.Types(h.Module, h.retyped)(u.handle)
		return b.Build(t, func(i int) ir.Value { return h.load(b, at, b.GEP(b.Elem(t), pointer, b.I32(int64(i))), element) })
	}
	address := b.Cast(ir.OpPtrToInt, pointer, ir.I64)
	var among func(variables []*variable) ir.Value
	among = func(variables []*variable) ir.Value {
		own := func() ir.Value { return h.element(b, at, variables[0], address) }
		if len(variables) == 1 {
			return own()
		}
		isOwn := b.Is(address, ir.ULT, variables[0].address+variableSpacing/2)
		return b.Either(isOwn, own, func() ir.Value { return among(variables[1:]) })
	}
	return among(u.loadedFrom)
}

// element returns the handle at an address in a variable.
func (h *handles) element(b emit.Builder, at ir.Value, v *variable, address ir.Value) ir.Value {
	t := h.retyped(v.handle)
	index := b.I64(0)
	if v.IsArray {
		const log2OfI64 = 3
		index = b.With(ir.OpAShr, b.With(ir.OpSub, address, v.address), log2OfI64+int64(b.Len(t)/2))
	}
	var descriptors []ir.Value
	for _, part := range []struct {
		argument *pass.Argument
		stride   int64
	}{{v.images, ImageBytes}, {v.sampler, SamplerBytes}} {
		if part.argument == nil {
			continue
		}
		if v.IsArray {
			resources.CheckElement(h.Unit, b, at, part.argument, v.Count, index)
		}
		descriptors = append(descriptors,
			b.Cast(ir.OpPtrToInt, b.Element(part.argument.Data, index, part.stride), ir.I64))
	}
	descriptors = append(descriptors, b.I64(0)) // for the sampler that a texel buffer lacks
	return b.Build(t, func(i int) ir.Value { return descriptors[i] })
}

func descriptorPointer(m *ir.Module) ir.Type {
	return m.PointerType(portable.AddressSpace(spirv.StorageClassUniformConstant))
}
