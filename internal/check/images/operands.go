// The optional image operands, such as Lod and Offset. A mask says which are there, and their parameters follow in
// the order of its bits.

package images

import (
	"math/bits"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	badOperand = diag.Declare(diag.Rule{
		ID: "image-operand", Class: diag.Error,
		Doc: "An instruction has only the image operands that it can use, and no two that contradict each other. " +
			"An access to a multisampled image has Sample.",
	})
	idleOperand = diag.Declare(diag.Rule{
		ID: "image-operand-flag", Class: diag.Warning,
		Doc: "MakeTexelAvailable is for writes and MakeTexelVisible for reads, and both need NonPrivateTexel. " +
			"SignExtend yields integer texels, and ZeroExtend unsigned ones.",
	})
)

const (
	offsets = spirv.ImageOperandsConstOffset | spirv.ImageOperandsOffset | spirv.ImageOperandsConstOffsets |
		spirv.ImageOperandsOffsets
	extends   = spirv.ImageOperandsSignExtend | spirv.ImageOperandsZeroExtend
	levels    = spirv.ImageOperandsLod | spirv.ImageOperandsGrad
	coherence = spirv.ImageOperandsMakeTexelAvailable | spirv.ImageOperandsMakeTexelVisible
)

func (c *checker) imageOperands(a *access) bool {
	in, word := a.in, slices.Index(c.Kinds(a.in), spirv.KindImageOperands)
	if word >= 0 {
		a.mask = spirv.ImageOperands(in.Word(word))
	}
	for _, exclusive := range [...]spirv.ImageOperands{offsets, levels} {
		if bits.OnesCount32(uint32(a.mask&exclusive)) > 1 {
			c.Report(badOperand, in, "%v has the image operands %v; want at most one of them", in, a.mask&exclusive)
			return false
		}
	}
	word++
	for rest := a.mask; rest != 0; rest &= rest - 1 {
		operand := rest & -rest
		if !c.applies(a, operand) || !c.parameters(a, operand, word) {
			return false
		}
		word += len(spirv.KindImageOperands.Enumerant(uint32(operand)).Operands)
	}
	if a.image.MS == 1 && a.mask&spirv.ImageOperandsSample == 0 {
		c.Report(badOperand, in, "%v accesses a multisampled image without the Sample image operand", in)
		return false
	}
	c.flags(a)
	return true
}

// users returns the instructions that may have an image operand.
func (c *checker) users(a *access, operand spirv.ImageOperands) (allowed form, text string) {
	var extra form
	if c.Has(spirv.CapabilityImageGatherBiasLodAMD) && !a.is(dref) || a.in.Op == spirv.OpImageGatherQCOM {
		extra = gather
	}
	switch operand {
	case spirv.ImageOperandsBias:
		return implicit | extra, "sampling with an implicit level of detail"
	case spirv.ImageOperandsLod:
		if c.Has(spirv.CapabilityImageReadWriteLodAMD) {
			extra |= read | write
		}
		return explicit | fetch | extra, "fetching, and sampling with an explicit level of detail"
	case spirv.ImageOperandsGrad:
		return explicit, "sampling with an explicit level of detail"
	case spirv.ImageOperandsConstOffsets:
		return gather, "gathering"
	case spirv.ImageOperandsSample:
		return fetch | read | write, "fetching, reading and writing"
	case spirv.ImageOperandsMinLod:
		if a.mask&spirv.ImageOperandsGrad == 0 {
			return implicit, "sampling with an implicit level of detail, or with Grad"
		}
	}
	return a.form, ""
}

// applies checks that an image operand suits the instruction and its image.
func (c *checker) applies(a *access, operand spirv.ImageOperands) bool {
	var want string
	allowed, text := c.users(a, operand)
	switch {
	case !a.is(allowed):
		c.Report(badOperand, a.in, "%v has the image operand %v, which is only for %s", a.in, operand, text)
		return false
	case operand&(spirv.ImageOperandsBias|spirv.ImageOperandsLod|spirv.ImageOperandsMinLod) != 0 &&
		(!hasLevels(&a.image) || a.image.MS != 0):
		want = mipmapped + ", and MS 0"
	case operand&offsets&^spirv.ImageOperandsOffsets != 0 && a.image.Dim == spirv.DimCube:
		want = "a Dim other than Cube"
	case operand == spirv.ImageOperandsSample && a.image.MS == 0:
		want = "MS 1"
	default:
		return true
	}
	c.unsuitable(a.in, "the image operand "+operand.String(), &a.image, want)
	return false
}

// parameters checks the types of one image operand's parameters, which start at a word.
func (c *checker) parameters(a *access, operand spirv.ImageOperands, word int) bool {
	fits := func(word int, want rule.Shape) bool {
		got := c.TypeOf(a.in.Arg(word))
		if !want.Fits(got) {
			c.Report(rule.OperandType, a.in, "the image operand %v of %v is %v; want %v", operand, a.in, got, want)
		}
		return !c.Faulty(a.in)
	}
	perAxis := rule.LanesOf(axes(a.image.Dim))
	switch operand {
	case spirv.ImageOperandsBias, spirv.ImageOperandsMinLod:
		return fits(word, float32s)
	case spirv.ImageOperandsLod:
		if a.is(filtered) {
			return fits(word, float32s)
		}
		return fits(word, int32s)
	case spirv.ImageOperandsGrad:
		return fits(word, float32s|perAxis) && fits(word+1, float32s|perAxis)
	case spirv.ImageOperandsSample:
		return fits(word, int32s)
	case spirv.ImageOperandsOffset:
		return fits(word, int32s|perAxis)
	case spirv.ImageOperandsConstOffset:
		return fits(word, int32s|perAxis) && c.constantOffset(a.in, operand, word)
	case spirv.ImageOperandsConstOffsets:
		t := c.TypeOf(a.in.Arg(word))
		if t.Op != spirv.OpTypeArray || t.Len != 4 || !(int32s | rule.Vec2).Fits(t.Elem) {
			c.Report(rule.OperandType, a.in,
				"the image operand %v of %v is %v; want an array of four pairs of 32-bit integers", operand, a.in, t)
			return false
		}
		return c.constantOffset(a.in, operand, word)
	}
	return true
}

func (c *checker) constantOffset(in *typed.Inst, operand spirv.ImageOperands, word int) bool {
	id := in.Arg(word)
	if c.Value(id).Kind != typed.ConstantValue {
		c.Report(rule.OperandConstant, in, "the image operand %v of %v comes from %v; want a constant",
			operand, in, c.Def(id))
		return false
	}
	return true
}

var storageOffset = diag.Declare(diag.Rule{
	ID: "image-offset-storage", Class: diag.ClientWarning, VUID: standalone + "Offset-04865",
	Doc: "In Vulkan, only an access to a sampled image has an Offset, a ConstOffset or ConstOffsets.",
})

// flags checks the image operands that have no effect where they do not belong.
func (c *checker) flags(a *access) {
	in, texel := a.in, a.texel.Scalar()
	if a.mask&offsets != 0 && a.image.Sampled == 2 && c.Vulkan() {
		c.Report(storageOffset, in, "%v has %v on an image with Sampled 2; want the offset added to the coordinate",
			in, a.mask&offsets)
	}
	switch {
	case a.mask&spirv.ImageOperandsMakeTexelAvailable != 0 && !a.is(write):
		c.Report(idleOperand, in, "%v has MakeTexelAvailable, which is only for OpImageWrite", in)
	case a.mask&spirv.ImageOperandsMakeTexelVisible != 0 && !a.is(read):
		c.Report(idleOperand, in, "%v has MakeTexelVisible, which is only for OpImageRead and OpImageSparseRead", in)
	case a.mask&coherence != 0 && a.mask&spirv.ImageOperandsNonPrivateTexel == 0:
		c.Report(idleOperand, in, "%v has %v, which needs NonPrivateTexel too", in, a.mask&coherence)
	case a.is(write):
	case a.mask&extends != 0 && !texel.IsInt():
		c.Report(idleOperand, in, "%v has %v, but its texel is %v; want integers", in, a.mask&extends, a.texel)
	case a.mask&spirv.ImageOperandsZeroExtend != 0 && texel.Signed:
		c.Report(idleOperand, in, "%v has ZeroExtend, but its texel is %v; want unsigned integers", in, a.texel)
	}
}
