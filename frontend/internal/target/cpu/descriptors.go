package cpu

// The entry point holds each image and sampler to what the code was compiled for, so that no access can go astray.

import (
	"encoding/binary"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/images"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// bindDescriptors returns the first of an argument's images or samplers, and their count.
func (e *entry) bindDescriptors(a *pass.Argument) (first, count ir.Value) {
	list, length, stride, check := int64(jobImages), int64(jobImageCount), int64(images.ImageBytes), e.checkImage
	if a.Kind == pass.Samplers {
		list, length, stride, check = jobSamplers, jobSamplerCount, images.SamplerBytes, e.checkSampler
	}
	all := e.Unsigned(e.Field(ir.I32, e.job, length), ir.I64)
	first, count = e.find(e.Field(ir.Ptr, e.job, list), all, stride, a.Resource.Set, a.Resource.Binding)
	if a.Resource.IsArray {
		e.refuse(e.Is(count, ir.ULT, int64(a.Least)), statusUnbound,
			"the shader uses the array "+a.Name+", whose element %llu is not bound", count)
	} else {
		e.refuse(e.Is(count, ir.EQ, 0), statusUnbound, "the shader uses "+a.Name+", which is not bound")
	}
	used := count
	if a.Resource.Count != 0 {
		used = e.I64(int64(a.Least))
	}
	e.RepeatRolled(used, func(i ir.Value) { check(a, e.Element(first, i, stride)) })
	return first, count
}

func (e *entry) checkImage(a *pass.Argument, image ir.Value) {
	e.checkFormat(a.Name, a.Format, e.Field(ir.I32, image, images.ImageFormat), a.Resource.Image.Texel)
	e.checkSizes(a.Name, a.Format, image)
	layers := e.Field(ir.I32, image, images.ImageLayers)
	if a.Resource.Image.Dim == "Cube" {
		width, height := e.Field(ir.I32, image, images.ImageSize), e.Field(ir.I32, image, images.ImageSize+4)
		isCube := e.And(e.Compare(ir.EQ, width, height), e.Is(e.With(ir.OpURem, layers, 6), ir.EQ, 0))
		e.refuse(e.Not(isCube), statusUnbound,
			a.Name+" is a cube, so it needs square faces, and six layers for each cube")
	}
}

func (e *entry) checkFormat(name string, known texel.Format, vulkan ir.Value, scalar ir.Type) {
	if known.Name != "" && !images.Fits(e.Module, known, scalar) {
		e.refuse(e.Bool(true), statusUnbound,
			name+" has the format "+known.Name+", but the shader sees it as "+e.TypeString(scalar))
	}
	e.refuse(e.Not(images.Suits(e.unit, e.Builder, known, vulkan, scalar)), statusUnbound,
		name+" has the VkFormat %u, which the shader was not compiled for", vulkan)
}

// checkSizes takes an image whose format suits.
func (e *entry) checkSizes(name string, known texel.Format, image ir.Value) {
	format := images.NewFormat(e.unit, e.Builder, known, e.Field(ir.I32, image, images.ImageFormat), ir.I32)
	bytes := e.Unsigned(format.Bytes, ir.I64)
	for _, field := range [...]int64{images.ImageSize, images.ImageSize + 4, images.ImageSize + 8, images.ImageLayers} {
		product := e.Mul(bytes, e.Unsigned(e.Field(ir.I32, image, field), ir.I64))
		bytes = e.Math("llvm.umin", product, e.I64(maxBufferBytes+1))
	}
	badLevels := e.Is(e.With(ir.OpSub, e.Field(ir.I32, image, images.ImageLevels), 1), ir.UGE, images.MaxLevels)
	e.refuse(e.Or(e.Is(bytes, ir.EQ, 0), badLevels), statusUnbound,
		name+" needs sizes and layers of at least 1, and 1 to %u levels", e.I32(images.MaxLevels))
	e.refuse(e.Is(bytes, ir.UGT, maxBufferBytes), statusTooLarge,
		name+" is larger than the limit of %u bytes", e.I32(maxBufferBytes))
}

func (e *entry) checkSampler(a *pass.Argument, sampler ir.Value) {
	if a.Sampler == nil {
		return
	}
	state, _ := binary.Append(nil, binary.LittleEndian, a.Sampler)
	differs := e.Bool(false)
	for at := 0; at < len(state); at += 4 {
		given := e.Field(ir.I32, sampler, images.SamplerState+int64(at))
		differs = e.Or(differs, e.Is(given, ir.NE, int64(int32(binary.LittleEndian.Uint32(state[at:])))))
	}
	e.refuse(differs, statusUnbound, a.Name+" is not the one that the shader was compiled for")
}
