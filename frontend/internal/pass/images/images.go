// Package images turns the operations on images into plain loads, stores and arithmetic, by the formulas of Vulkan's
// chapter "Image Operations".
//
// A handle becomes the address of a descriptor, which is a struct of include/spv2ir.h. All code here is written for any
// format and any sampler, and reads their properties as values. Where the options or the module say what will be
// bound, those values are constants, and tidying up leaves only the one case.
package images

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/spaces"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand expects one function, whose variables are promoted. It gives that function an argument for each binding of
// images and of samplers, and leaves no handle. It may leave the markers Neighbor and Pixel.
var Expand = pass.Pass{Name: "images", Run: expand}

// An operation is one instruction on an image, as it is being replaced.
type operation struct {
	code
	pass.Call
	image   *image
	sampler *sampler // nil if the handle has none
}

func expand(u *pass.Unit) {
	h := newHandles(u)
	if h == nil {
		return
	}
	uses := h.survey()
	h.placeVariables()
	spaces.Retype(u, h.retyped)
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		use, found := uses[v]
		switch {
		case !found:
			return v
		case b.Op(v) == ir.OpLoad:
			return h.load(b, v, b.Address(v), use)
		}
		return h.replace(code{b, u}, u.CallOf(v), use)
	})
	u.Walk(skipOutside)
	edit.Promote(u.Module, u.Function)
	edit.Tidy(u.Module, u.Function)
}

// replace returns what stands for an instruction whose first operand is a handle, or a pointer to one.
func (h *handles) replace(c code, call pass.Call, use use) ir.Value {
	handle := call.Args[0]
	switch {
	case call.Name == portable.Cast:
		return handle
	case call.Op == spirv.OpSampledImage:
		return c.Construct(call.Result, handle, call.Args[1])
	case call.Op == spirv.OpImage:
		return c.Extract(handle, 0)
	case call.Op == spirv.OpImageTexelPointer:
		handle = h.load(c.Builder, call.Value, handle, use)
	}
	emitter := emitterOf(call)
	if emitter == nil || use.shape == nil {
		return call.Value // for package cleanup to refuse
	}
	h.refuseUnknownOperands(call)
	descriptors := c.Parts(handle)
	o := &operation{code: c, Call: call, image: c.openImage(descriptors[0], use)}
	if len(descriptors) > 1 && use.shape.Dim != "Buffer" {
		o.sampler = c.openSampler(descriptors[1], use)
	}
	return emitter(o)
}

func emitterOf(call pass.Call) func(*operation) ir.Value {
	switch call.Op {
	case spirv.OpImageFetch, spirv.OpImageRead:
		return (*operation).read
	case spirv.OpImageWrite:
		return (*operation).write
	case spirv.OpImageTexelPointer:
		return (*operation).texelPointer
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod:
		return (*operation).querySize
	case spirv.OpImageQueryLevels:
		return (*operation).queryLevels
	case spirv.OpImageQueryLod:
		return (*operation).queryLOD
	case spirv.OpImageGather, spirv.OpImageDrefGather:
		return (*operation).gather
	}
	if strings.HasPrefix(call.Name, "OpImageSample") && strings.HasSuffix(call.Name, "plicitLod") {
		return (*operation).sample
	}
	return nil
}

func (h *handles) refuseUnknownOperands(call pass.Call) {
	isGather := call.Op == spirv.OpImageGather || call.Op == spirv.OpImageDrefGather
	for _, name := range []string{"Lod", "Bias"} {
		if isGather && call.Operand(name) != 0 {
			h.Refuse("gathers only from the first level, so it has no %s for %s", name, call.Name)
		}
	}
}

// has reports whether the instruction's mask of image operands has one of some bits.
func (o *operation) has(bits ...spirv.ImageOperands) bool {
	mask, _ := o.IntValue(o.Operand("ImageOperands"))
	return slices.ContainsFunc(bits, func(bit spirv.ImageOperands) bool { return spirv.ImageOperands(mask)&bit != 0 })
}

// skipOutside makes each atomic operation on a texel do nothing, and give zero, where the texel's pointer is null.
func skipOutside(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
	pointer := b.Address(v)
	if shader.ClassOf(b.Module, pointer) != "Image" || pass.IsTrusted(b.Module, v) {
		return v
	}
	return pass.OnlyIf(b, b.Compare(ir.NE, pointer, b.Zero(b.TypeOf(pointer))), pass.Trust(b.Module, v))
}
