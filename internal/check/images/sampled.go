// OpSampledImage joins an image with a sampler, and OpImage takes the image back out. The pair is no real value: it
// must be used at once.

package images

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var sampledImageUse = diag.Declare(diag.Rule{
	ID: "sampled-image-use", Class: diag.Warning,
	Doc: "The result of OpSampledImage is used only in its own block, and only by instructions " +
		"that take a sampled image.",
})

func (c *checker) combine(in *typed.Inst) {
	c.combines = true
	result := c.Type(in.Type)
	want, _ := result.Image()
	if result.Op != spirv.OpTypeSampledImage {
		c.BadResult(in, "a sampled image")
		return
	}
	image, ok := c.wantImage(in, 0, spirv.OpTypeImage)
	image.Depth = want.Depth
	switch {
	case !ok:
	case image != want:
		c.BadOperand(in, 0, "the result's image type, %v, or one that differs only in Depth", result.Elem.ID)
	case c.TypeOf(in.Arg(1)).Op != spirv.OpTypeSampler:
		c.BadOperand(in, 1, "a sampler")
	}
}

func (c *checker) separate(in *typed.Inst) {
	_, ok := c.wantImage(in, 0, spirv.OpTypeSampledImage)
	inner := c.TypeOf(in.Arg(0)).Elem
	if ok && inner != c.Type(in.Type) {
		c.BadResult(in, "the sampled image's own image type, %v", inner.ID)
	}
}

// sampledImageUses checks each use of a result of OpSampledImage in a function.
func (c *checker) sampledImageUses(f *typed.Function) {
	if !c.combines {
		return
	}
	for i := range f.Insts {
		in := &f.Insts[i]
		for word, kind := range c.Kinds(in) {
			if kind == spirv.KindIdRef && c.TypeOf(in.Arg(word)).Op == spirv.OpTypeSampledImage {
				c.sampledImageUse(in, c.Def(in.Arg(word)))
			}
		}
	}
}

func (c *checker) sampledImageUse(in, def *typed.Inst) {
	switch {
	case def.Op != spirv.OpSampledImage || c.Faulty(in) || c.Faulty(def) || in.OnlyDescribes():
	case c.Relax.BeforeHLSLLegalization && (in.Op == spirv.OpPhi || in.Op == spirv.OpSelect):
	case !c.takesSampledImage(in.Op):
		c.Report(sampledImageUse, in, "%v takes %v, a result of OpSampledImage; only an image instruction may",
			in, def.ID)
	case c.BlockOf(in) != c.BlockOf(def):
		c.Report(sampledImageUse, in, "%v takes %v, which OpSampledImage makes in another block", in, def.ID).
			Note(def, "it is made here")
	}
}

func (c *checker) takesSampledImage(op spirv.Op) bool {
	switch op {
	case spirv.OpCopyObject, spirv.OpConvertSampledImageToUNV:
		return true
	case spirv.OpStore:
		return c.Has(spirv.CapabilityBindlessTextureNV)
	}
	return op.Def().Class == spirv.ClassImage
}
