// The many instructions that sample, fetch, gather, read or write differ in only a few ways. A table gives each its
// form, and one check follows that: the image, the texel, the coordinate, the operands, and then the environment.

package images

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// form says how an instruction reaches texels.
type form uint16

const (
	implicit form = 1 << iota
	explicit
	gather
	fetch
	read
	write
	dref
	proj
	sparse

	filtered = implicit | explicit | gather
)

var forms = [spirv.NumOps]form{
	spirv.OpImageSampleImplicitLod:               implicit,
	spirv.OpImageSampleExplicitLod:               explicit,
	spirv.OpImageSampleDrefImplicitLod:           implicit | dref,
	spirv.OpImageSampleDrefExplicitLod:           explicit | dref,
	spirv.OpImageSampleProjImplicitLod:           implicit | proj,
	spirv.OpImageSampleProjExplicitLod:           explicit | proj,
	spirv.OpImageSampleProjDrefImplicitLod:       implicit | proj | dref,
	spirv.OpImageSampleProjDrefExplicitLod:       explicit | proj | dref,
	spirv.OpImageFetch:                           fetch,
	spirv.OpImageGather:                          gather,
	spirv.OpImageGatherQCOM:                      gather,
	spirv.OpImageDrefGather:                      gather | dref,
	spirv.OpImageRead:                            read,
	spirv.OpImageWrite:                           write,
	spirv.OpImageSparseSampleImplicitLod:         sparse | implicit,
	spirv.OpImageSparseSampleExplicitLod:         sparse | explicit,
	spirv.OpImageSparseSampleDrefImplicitLod:     sparse | implicit | dref,
	spirv.OpImageSparseSampleDrefExplicitLod:     sparse | explicit | dref,
	spirv.OpImageSparseSampleProjImplicitLod:     sparse | implicit | proj,
	spirv.OpImageSparseSampleProjExplicitLod:     sparse | explicit | proj,
	spirv.OpImageSparseSampleProjDrefImplicitLod: sparse | implicit | proj | dref,
	spirv.OpImageSparseSampleProjDrefExplicitLod: sparse | explicit | proj | dref,
	spirv.OpImageSparseFetch:                     sparse | fetch,
	spirv.OpImageSparseGather:                    sparse | gather,
	spirv.OpImageSparseDrefGather:                sparse | gather | dref,
	spirv.OpImageSparseRead:                      sparse | read,
}

// access is one instruction that reads or writes texels.
type access struct {
	in    *typed.Inst
	texel *typed.Type // what it yields or writes
	image typed.Image
	mask  spirv.ImageOperands
	form  form
}

func (a *access) is(f form) bool { return a.form&f != 0 }

func (c *checker) access(in *typed.Inst) {
	a := access{in: in, form: forms[in.Op]}
	holder := spirv.OpTypeImage
	if a.is(filtered) {
		holder = spirv.OpTypeSampledImage
	}
	var ok bool
	a.image, ok = c.wantImage(in, 0, holder)
	if !ok {
		return
	}
	if !c.suitsImage(&a) || !c.texel(&a) || !c.coordinate(&a) || !c.extraOperands(&a) || !c.imageOperands(&a) {
		return
	}
	if a.is(read|write) && a.image.Sampled == 2 {
		c.storageCapability(&a)
	}
	if c.Vulkan() {
		c.vulkanAccess(&a)
	} else if c.OpenCL() {
		c.openCLAccess(&a)
	}
	if a.is(implicit) {
		c.RequireDerivatives(imageStage, in)
	} else if a.image.Dim == spirv.DimSubpassData {
		c.RequireStage(imageStage, in, typed.Fragment, "a read of SubpassData")
		k := c.Constant(in.Arg(1))
		if !isZero(k, 0) || !isZero(k, 1) || k.Type.Lanes() != 2 {
			c.Report(subpassCoordinate, in, "the Coordinate of %v is not the constant (0, 0), which SubpassData needs",
				in)
		}
	}
	if a.is(filtered | fetch | read) {
		c.notForProcessing(in)
	}
}

// suitsImage checks that the image is of a kind that the instruction can work with.
func (c *checker) suitsImage(a *access) bool {
	in, image := a.in, &a.image
	dim := image.Dim
	switch {
	case a.is(fetch):
		return c.need(in, image, dim != spirv.DimCube, "a Dim other than Cube") &&
			c.need(in, image, image.Sampled == 1, "Sampled 1")
	case a.is(read | write):
		return c.need(in, image, image.Sampled != 1, "Sampled 0 or 2") &&
			c.need(in, image, dim != spirv.DimTileImageDataEXT, "a Dim other than TileImageDataEXT") &&
			c.need(in, image, dim != spirv.DimSubpassData || a.form == read, "a Dim other than SubpassData")
	case a.is(gather) && dim != spirv.Dim2D && dim != spirv.DimCube && dim != spirv.DimRect:
		c.unsuitable(in, in.Name(), image, "Dim 2D, Cube or Rect").VUID(vuidDref)
		return false
	case a.is(proj):
		projects := (dim <= spirv.Dim3D || dim == spirv.DimRect) && image.Arrayed == 0
		if !c.need(in, image, projects, "Dim 1D, 2D, 3D or Rect, and Arrayed 0") {
			return false
		}
	}
	return c.need(in, image, image.MS == 0, "MS 0")
}

// texel finds the type that is read or written, and checks it against the image's.
func (c *checker) texel(a *access) bool {
	in, want := a.in, rule.Number|rule.Vec4
	if a.is(read | write) {
		want = rule.Number | rule.Lanes
	} else if a.is(dref) && !a.is(gather) {
		want = rule.Number
	}
	a.texel = c.Type(in.Type)
	switch {
	case a.is(write):
		a.texel = c.TypeOf(in.Arg(2))
	case !a.is(sparse):
	case a.texel.IsStruct() && a.texel.Len == 2 && a.texel.Part(0).IsInt():
		a.texel = a.texel.Part(1)
	default:
		return c.BadResult(in, "a struct of an integer and a texel")
	}
	fits := want.Fits(a.texel)
	if fits && a.is(read) && a.texel.Lanes() != 4 && c.Vulkan() {
		c.Report(clientUse, in, "%v reads %v; Vulkan needs four components", in, a.texel).VUID(vuidReadResult)
	}
	if fits && (a.texel.Scalar() == a.image.Texel || a.image.Texel.IsVoid() && !a.is(dref)) {
		return true
	}
	text := want.String()
	if fits {
		text = c.Sprintf("components of the image's Sampled Type, %v", a.image.Texel)
	}
	switch {
	case a.is(write):
		return c.BadOperand(in, 2, "%s", text)
	case a.is(sparse):
		return c.BadResult(in, "as its second member %s", text)
	}
	return c.BadResult(in, "%s", text)
}

func (c *checker) coordinate(a *access) bool {
	component := float32s
	least := axes(a.image.Dim) + int(a.image.Arrayed)
	switch {
	case a.is(read | write):
		component = int32s | float32s
		least = texelAxes(&a.image)
	case a.is(fetch):
		component = int32s
	case a.is(proj):
		least++
	case a.form&^sparse == explicit:
		component |= int32s
	}
	return c.wantCoordinate(a.in, 1, component, least)
}

// extraOperands checks the depth to compare with, or the component to gather.
func (c *checker) extraOperands(a *access) bool {
	switch {
	case a.is(dref):
		return c.WantOperand(a.in, 2, float32s)
	case a.is(gather):
		return c.WantOperand(a.in, 2, int32s) && (a.in.Op != spirv.OpImageGatherQCOM || c.gatherMode(a.in))
	}
	return true
}

// storageCapability checks the capability that some kinds of storage image need.
func (c *checker) storageCapability(a *access) {
	var need spirv.Capability
	image := &a.image
	switch {
	case image.Dim == spirv.Dim1D:
		need = spirv.CapabilityImage1D
	case image.Dim == spirv.DimRect:
		need = spirv.CapabilityImageRect
	case image.Dim == spirv.DimBuffer:
		need = spirv.CapabilityImageBuffer
	case image.Dim == spirv.DimCube && image.Arrayed == 1:
		need = spirv.CapabilityImageCubeArray
	case image.MS == 1 && image.Arrayed == 1:
		need = spirv.CapabilityImageMSArray
	default:
		return
	}
	if !c.Has(need) {
		c.Report(imageCapability, a.in, "%v on this storage image needs the %v capability", a.in, need)
	}
}

func (c *checker) vulkanAccess(a *access) {
	in, image := a.in, &a.image
	switch {
	case a.is(dref) && image.Dim == spirv.Dim3D:
		c.Report(clientUse, in, "%v compares depth in a 3D image, which Vulkan does not allow", in).VUID(vuidDref)
	case a.is(gather) && !a.is(dref) && c.Value(in.Arg(2)).Kind != typed.ConstantValue:
		c.Report(clientUse, in, "the Component of %v comes from %v; Vulkan needs a constant", in, c.Def(in.Arg(2))).
			VUID(vuidComponent)
	}
	if a.mask&spirv.ImageOperandsOffset != 0 && !a.is(gather) && !c.Relax.OffsetTextureOperand &&
		!c.Relax.BeforeHLSLLegalization {
		c.Report(clientUse, in,
			"%v has an Offset; Vulkan allows that only in a gather, unless maintenance8 is enabled "+
				"(--allow-offset-texture-operand)", in).
			VUID(vuidOffset)
	}
	switch {
	case image.Dim == spirv.DimSubpassData:
	case image.Format != spirv.ImageFormatUnknown:
		c.signedness(a)
	case a.is(read) && !c.Has(spirv.CapabilityStorageImageReadWithoutFormat):
		c.Report(clientUse, in, "%v on an image without a format needs the StorageImageReadWithoutFormat capability",
			in)
	case a.is(write) && !c.Has(spirv.CapabilityStorageImageWriteWithoutFormat):
		c.Report(clientUse, in, "%v on an image without a format needs the StorageImageWriteWithoutFormat capability",
			in)
	}
}

// isZero reports whether a lane of a constant is zero, whatever the specialisation.
func isZero(vector *typed.Constant, lane uint64) bool {
	part := vector.Elem(lane)
	fixed := vector.Form != typed.Undefined && !vector.Spec
	zero := part.Form == typed.Null || part.Form == typed.Scalar && part.Bits == 0
	return fixed && zero
}

// signedness checks that an integer format is accessed with the sign that it has.
func (c *checker) signedness(a *access) {
	want := formatShape(a.image.Format)
	signed := a.mask&spirv.ImageOperandsSignExtend != 0 ||
		a.image.Texel.Signed && a.mask&spirv.ImageOperandsZeroExtend == 0
	if want&rule.Int != 0 && a.image.Texel.IsInt() && signed != (want&rule.SignedInt != 0) {
		c.Report(clientUse, a.in, "%v accesses the format %v with the opposite signedness; Vulkan needs %v",
			a.in, a.image.Format, want).
			VUID(vuidFormat)
	}
}

func (c *checker) openCLAccess(a *access) {
	in := a.in
	switch {
	case a.is(write) && len(in.Words) > 3:
		c.Report(clientUse, in, "%v has image operands; OpenCL allows none on a write", in)
	case a.mask&spirv.ImageOperandsConstOffset != 0:
		c.Report(clientUse, in, "%v has a ConstOffset, which OpenCL does not allow", in)
	case a.is(read) && a.image.Depth != 0 && !a.texel.IsFloat():
		c.Report(clientUse, in, "%v reads %v from a depth image; OpenCL needs one float", in, a.texel)
	case a.is(read) && a.image.Depth == 0 && a.texel.Lanes() != 4:
		c.Report(clientUse, in, "%v reads %v; OpenCL needs four components", in, a.texel)
	}
}
