// An untyped pointer can lead to one type and be read as another, which may need more alignment. Its access chains
// tell the low bits of its offset, even where an index is not known.

package advice

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidUntypedAccess  = runtimeSpirv + "OpTypeUntypedPointerKHR-11166"
	vuidSamplerSlot    = runtimeSpirv + "samplerDescriptorAlignment-11348"
	vuidImageSlot      = runtimeSpirv + "imageDescriptorAlignment-11349"
	vuidStructureSlot  = runtimeSpirv + "Result-11350"
	vuidTexelImageSlot = runtimeSpirv + "imageDescriptorAlignment-11383"
	vuidBufferSlot     = runtimeSpirv + "bufferDescriptorAlignment-11384"
	vuidTensorSlot     = runtimeSpirv + "tensorDescriptorAlignment-11481"
)

var misalignedAccess = diag.Declare(diag.Rule{
	ID: "untyped-access-alignment", Class: diag.Note,
	VUIDs: []string{
		vuidUntypedAccess, vuidSamplerSlot, vuidImageSlot, vuidStructureSlot, vuidTexelImageSlot, vuidBufferSlot,
		vuidTensorSlot,
	},
	Doc: "In Vulkan, an access through an untyped pointer is aligned to the scalars that it moves, and one to a " +
		"descriptor in a heap as the device or the user's flags say. This is judged as far as access chains tell the " +
		"offset, and is undefined only if the instruction runs.",
})

// offset is a constant number of bytes, plus any multiples of some strides.
type offset struct {
	constant uint64
	strides  uint64 // or-ed together, as only their low zeros matter
	known    bool
}

// misses reports whether the offset is never a multiple of align.
func (o offset) misses(align uint64) bool {
	mixed := o.strides | align
	return o.known && align != 0 && o.constant%(mixed&-mixed) != 0
}

func (c checker) constantOffsets() {
	if !c.Has(spirv.CapabilityUntypedPointersKHR) {
		return
	}
	layout := c.NewLayout(typed.LayoutRules{Packing: typed.ScalarPacking})
	offsets := make([]offset, c.NumIDs())
	for i := range c.Insts {
		in := &c.Insts[i]
		form, isChain := in.Op.AccessChain()
		switch {
		case in.Op.IsVariable(), in.Op == spirv.OpBufferPointerEXT:
			offsets[in.ID].known = true
		case isChain && !form.Element:
			offsets[in.ID] = c.advance(offsets[in.Arg(form.Base)], in, form, layout)
		case in.Op == spirv.OpCopyObject:
			offsets[in.ID] = offsets[in.Arg(0)]
		}
		pointer, align, vuid := c.alignmentOf(in, layout)
		if c.TypeOf(pointer).Op == spirv.OpTypeUntypedPointerKHR && offsets[pointer].misses(align) {
			c.Report(misalignedAccess, in, "%v goes through %v, whose offset is never a multiple of %d",
				in, pointer, align).
				VUID(vuid)
		}
	}
}

// advance returns the offset that an access chain leads to from another.
func (c checker) advance(at offset, chain *typed.Inst, form spirv.AccessChain, layout *typed.Layout) offset {
	t := c.ChainBaseType(chain)
	for _, id := range chain.Args(form.FirstIndex()) {
		index, isConstant := c.Settled(id)
		var step uint64
		var known bool
		switch {
		case t.IsStruct():
			step, known = layout.DeclaredOffset(t, int(index))
			at.constant += step
			step = 0
		case t.IsArray():
			step, known = layout.DeclaredStride(t)
			known = known || t.StripArrays().IsBlock() // each of those is a buffer of its own
		case t.IsVector():
			step, known = layout.Stride(t, typed.MatrixLayout{}), true
		}
		if isConstant {
			at.constant += index * step // a wrap leaves the low bits right
		} else {
			at.strides |= step
		}
		at.known = at.known && known
		t = t.Part(index)
	}
	return at
}

// alignmentOf returns the pointer that an instruction accesses and the alignment that it needs, or zeros.
func (c checker) alignmentOf(in *typed.Inst, layout *typed.Layout) (pointer typed.ID, align uint64, vuid string) {
	data := c.Type(in.Type)
	switch {
	case in.Op == spirv.OpBufferPointerEXT:
		return in.Arg(0), uint64(c.Descriptors.Buffer.Align), vuidBufferSlot
	case in.Op == spirv.OpUntypedImageTexelPointerEXT:
		return in.Arg(1), uint64(c.Descriptors.Image.Align), vuidTexelImageSlot
	case in.Op == spirv.OpStore:
		data = c.TypeOf(in.Arg(1))
	case in.Op == spirv.OpAtomicStore:
		data = c.TypeOf(in.Arg(3))
	case in.Op != spirv.OpLoad && in.Op.Def().Class != spirv.ClassAtomic:
		return 0, 0, ""
	}
	switch data.Op {
	case spirv.OpTypeSampler:
		return in.Arg(0), uint64(c.Descriptors.Sampler.Align), vuidSamplerSlot
	case spirv.OpTypeImage:
		return in.Arg(0), uint64(c.Descriptors.Image.Align), vuidImageSlot
	case spirv.OpTypeAccelerationStructureKHR:
		return in.Arg(0), uint64(c.Descriptors.Buffer.Align), vuidStructureSlot
	case spirv.OpTypeTensorARM:
		return in.Arg(0), uint64(c.Descriptors.Tensor.Align), vuidTensorSlot
	}
	return in.Arg(0), layout.Of(data, typed.MatrixLayout{}).Align, vuidUntypedAccess
}
