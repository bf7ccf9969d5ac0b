// Package opencl holds a kernel to the OpenCL SPIR-V environment, where that asks more than other topics have a place
// for: the types of arguments, built-ins, images and atomics, and scopes. It is open only in such an environment.
package opencl

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	argumentType = diag.Declare(diag.Rule{
		ID: "kernel-argument", Class: diag.ClientWarning,
		Doc: "In OpenCL, a kernel takes only what a host can pass: numbers, vectors and structs of them, samplers, " +
			"images, pipes, queues, and pointers to CrossWorkgroup, Workgroup or UniformConstant memory. " +
			"As clang writes them, a struct may hold arrays or come as a ByVal pointer, and a block as a Generic " +
			"pointer.",
	})
	imageType = diag.Declare(diag.Rule{
		ID: "kernel-image", Class: diag.ClientWarning,
		Doc: "In OpenCL, an image is 1D, 2D, 3D or a Buffer, has the format Unknown, and has depth only if it is 2D.",
	})
	atomicType = diag.Declare(diag.Rule{
		ID: "kernel-atomic-type", Class: diag.ClientWarning,
		Doc: "In OpenCL, an atomic instruction works on integers of 32 or 64 bits, or on floats. " +
			"SPV_INTEL_16bit_atomics adds 16-bit integers.",
	})
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	if !c.OpenCL() {
		return rule.Topic{}
	}
	k := &checker{Context: c}
	return rule.Topic{Select: k.choose, Module: k.module}
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch {
	case op == spirv.OpTypeImage:
		return c.image
	case op.Def().Class == spirv.ClassAtomic:
		return c.atomic
	}
	return c.chooseScopes(op)
}

func (c *checker) module() {
	for _, v := range c.Variables {
		if d := c.Decoration(v.ID, spirv.DecorationBuiltIn); d != nil && c.Sound(v.ID) {
			c.builtIn(v, spirv.BuiltIn(d.Word(0)))
		}
	}
	for i := range c.Functions {
		f := &c.Functions[i]
		for k := 0; f.IsEntry && k < len(f.Params); k++ {
			if c.Sound(f.Params[k]) {
				c.argument(f, k)
			}
		}
	}
}

func (c *checker) argument(kernel *typed.Function, i int) {
	id := kernel.Params[i]
	t := c.TypeOf(id)
	bad := func(format string, args ...any) {
		c.Report(argumentType, c.Def(id), "argument %d of the kernel %v %s", i+1, kernel.ID, c.Sprintf(format, args...))
	}
	switch {
	case t.IsPointer() && t.Storage == spirv.StorageClassFunction && c.isByValue(id):
		t = t.Elem
	case t.IsPointer():
		if !isPassable(t.Storage) {
			bad("points into %v; want CrossWorkgroup, Workgroup or UniformConstant", t.Storage)
		}
		return
	case t.IsArray():
		bad("is %v; want a pointer, or a struct that holds the array", t)
		return
	case t.Op == spirv.OpTypeSampler, t.Op == spirv.OpTypeImage, t.Op == spirv.OpTypePipe, t.Op == spirv.OpTypeQueue:
		return
	}
	if part := c.unpassablePart(t); part == t {
		bad("is %v, which a host cannot pass", t)
	} else if part != nil {
		bad("holds %v, which a host cannot pass by value", part)
	}
}

func (c *checker) isByValue(parameter typed.ID) bool {
	return slices.ContainsFunc(c.Decorations(parameter), func(d typed.Decoration) bool {
		return d.Kind == spirv.DecorationFuncParamAttr &&
			spirv.FunctionParameterAttribute(d.Word(0)) == spirv.FunctionParameterAttributeByVal
	})
}

func isPassable(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassCrossWorkgroup, spirv.StorageClassWorkgroup, spirv.StorageClassUniformConstant,
		spirv.StorageClassGeneric, spirv.StorageClassDeviceOnlyALTERA, spirv.StorageClassHostOnlyALTERA:
		return true
	}
	return false
}

// unpassablePart returns a part of a value that has no bytes for a host to set, or nil.
func (c *checker) unpassablePart(t *typed.Type) *typed.Type {
	const abstract = typed.HoldsBool | typed.HoldsOpaque
	for t.Holds&abstract != 0 && t.IsComposite() {
		i := slices.IndexFunc(t.Members, func(m typed.Member) bool { return m.Type.Holds&abstract != 0 })
		t = t.Part(uint64(max(i, 0)))
	}
	// An extension may let a host pass its own types.
	if t.Holds&abstract == 0 || !t.IsNone() && t.Op.Def().Since == spirv.NoVersion {
		return nil
	}
	return t
}

func (c *checker) image(in *typed.Inst) {
	image, _ := c.Type(in.ID).Image()
	switch {
	case image.Dim != spirv.Dim1D && image.Dim != spirv.Dim2D && image.Dim != spirv.Dim3D &&
		image.Dim != spirv.DimBuffer:
		c.Report(imageType, in, "the image has the Dim %v; OpenCL has 1D, 2D, 3D and Buffer", image.Dim)
	case image.Format != spirv.ImageFormatUnknown:
		c.Report(imageType, in, "the image has the format %v; OpenCL needs Unknown", image.Format)
	case image.Depth > 1 || image.Depth == 1 && image.Dim != spirv.Dim2D:
		c.Report(imageType, in, "the %v image has Depth %d; OpenCL needs 0, or 1 for a 2D image",
			image.Dim, image.Depth)
	}
}

func (c *checker) atomic(in *typed.Inst) {
	data := c.Type(in.Type)
	if in.Op == spirv.OpAtomicStore {
		data = c.TypeOf(in.Arg(3))
	}
	isAllowed := data.Width == 32 || data.Width == 64 || data.Width == 16 && c.HasExtension("SPV_INTEL_16bit_atomics")
	if data.IsInt() && !isAllowed {
		c.Report(atomicType, in, "%v works on %v; OpenCL has atomics on integers of 32 and 64 bits", in, data)
	}
	c.atomicScope(in)
}
