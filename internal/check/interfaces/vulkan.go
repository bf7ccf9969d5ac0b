// What Vulkan asks of an entry point's interface as a whole, and of the types and interpolation of its inputs and
// outputs.

package interfaces

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidPointer        = "VUID-StandaloneSpirv-Input-09557"
	vuidSmallFloat     = "VUID-StandaloneSpirv-OpTypeFloat-10823"
	vuidBFloat16       = "VUID-StandaloneSpirv-OpTypeFloat-10370"
	vuidPushListed     = "VUID-StandaloneSpirv-OpVariable-06673"
	vuidPushUsed       = "VUID-StandaloneSpirv-OpEntryPoint-06674"
	vuidPayload        = "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04700"
	vuidHitAttribute   = "VUID-StandaloneSpirv-HitAttributeKHR-04702"
	vuidCallableData   = "VUID-StandaloneSpirv-IncomingCallableDataKHR-04706"
	vuidFragmentOutput = "VUID-StandaloneSpirv-Flat-06201"
	vuidVertexInput    = "VUID-StandaloneSpirv-Flat-06202"
	vuidFlat           = "VUID-StandaloneSpirv-Flat-04744"
	vuidPerVertexStage = "VUID-StandaloneSpirv-PerVertexKHR-06777"
	vuidPerVertexArray = "VUID-StandaloneSpirv-Input-06778"
)

var (
	tooMany = diag.Declare(diag.Rule{
		ID: "interface-variable-count", Class: diag.Client,
		VUIDs: []string{vuidPushListed, vuidPushUsed, vuidPayload, vuidHitAttribute, vuidCallableData},
		Doc: "In Vulkan, an entry point has at most one push constant block, incoming ray payload, hit attribute " +
			"and incoming callable data. PushConstantBanksNV allows several push constant blocks.",
	})
	interpolation = diag.Declare(diag.Rule{
		ID: "interpolation", Class: diag.Client,
		VUIDs: []string{vuidFragmentOutput, vuidVertexInput, vuidFlat, vuidPerVertexStage, vuidPerVertexArray},
		Doc: "In Vulkan, neither a vertex shader's inputs nor a fragment shader's outputs say how they are " +
			"interpolated. A fragment shader's integer and 64-bit inputs are Flat. " +
			"PerVertexKHR is only on its inputs, which are then arrays.",
	})
	partInterpolation = diag.Declare(diag.Rule{
		ID: "interpolation-part", Class: diag.Note,
		VUIDs: []string{vuidFragmentOutput, vuidVertexInput, vuidFlat},
		Doc: "In Vulkan, the rules of interpolation hold for arrays and members too: a fragment shader's inputs that " +
			"hold integers or 64-bit floats are Flat, and no member of its outputs, or of a vertex shader's inputs, " +
			"says how it is interpolated. spirv-val lets these pass, and some shaders rely on that.",
	})
	wrongType = diag.Declare(diag.Rule{
		ID: "interface-type", Class: diag.Client, VUIDs: []string{vuidPointer, vuidSmallFloat, vuidBFloat16},
		Doc: "In Vulkan, an Input or Output variable holds no PhysicalStorageBuffer pointer, no bfloat16, and no " +
			"float of 8 bits or fewer. Each goes between stages as an integer. " +
			"Nor does it hold a runtime array, or an opaque type other than a bindless handle.",
	})
)

var singular = [...]struct {
	class spirv.StorageClass
	vuid  string
}{
	{spirv.StorageClassPushConstant, vuidPushListed},
	{spirv.StorageClassIncomingRayPayloadKHR, vuidPayload},
	{spirv.StorageClassHitAttributeKHR, vuidHitAttribute},
	{spirv.StorageClassIncomingCallableDataKHR, vuidCallableData},
}

func (c *checker) vulkan(ep *typed.EntryPoint) {
	hasBanks := c.Has(spirv.CapabilityPushConstantBanksNV)
	for _, only := range singular {
		if only.class == spirv.StorageClassPushConstant && hasBanks {
			continue
		}
		c.atMostOne(tooMany, ep, c.variables, "variable", func(id typed.ID) bool { return c.class(id) == only.class }).
			VUID(only.vuid)
	}
	if c.Version < spirv.V1_4 && !hasBanks {
		c.atMostOne(tooMany, ep, c.Globals(ep), "variable", func(id typed.ID) bool {
			return c.class(id) == spirv.StorageClassPushConstant
		}).VUID(vuidPushUsed)
	}
	c.runs = c.runs[:0]
	for _, id := range c.variables {
		if c.isInputOrOutput(id) {
			c.dataType(id)
			c.interpolated(ep, id)
			c.locate(ep, id)
		} else if c.class(id) == spirv.StorageClassTileImageEXT {
			c.locateTileImage(id)
		}
	}
	c.overlaps(ep)
	c.components(ep)
	c.attachments(ep)
}

func (c *checker) dataType(id typed.ID) {
	t := c.DataType(id)
	scalar := t.StripArrays().Scalar()
	if t.Holds&typed.HoldsFloat8 != 0 || scalar.IsFloat() && scalar.Width < 8 {
		c.Report(wrongType, c.Def(id), "the %v variable %v holds %v; want floats of at least 16 bits",
			c.class(id), id, t).
			VUID(vuidSmallFloat)
	}
	if t.Holds&typed.HoldsBFloat16 != 0 {
		c.Report(wrongType, c.Def(id), "the %v variable %v holds %v; want IEEE 754 floats", c.class(id), id, t).
			VUID(vuidBFloat16)
	}
}

// interpolated checks the decorations that say how an input or an output is interpolated.
func (c *checker) interpolated(ep *typed.EntryPoint, id typed.ID) {
	def := c.Def(id)
	t := c.DataType(id)
	isInput := c.class(id) == spirv.StorageClassInput
	fragmentInput := ep.Stage == typed.Fragment && isInput
	for _, d := range c.Decorations(id) {
		switch d.Kind {
		case spirv.DecorationFlat, spirv.DecorationNoPerspective, spirv.DecorationSample, spirv.DecorationCentroid:
			if ep.Stage == typed.Vertex && isInput {
				c.Report(interpolation, def, "%v is decorated %v, but a vertex shader's input is not interpolated",
					id, d.Kind).
					VUID(vuidVertexInput)
			} else if ep.Stage == typed.Fragment && !isInput {
				c.Report(interpolation, def, "%v is decorated %v, but a fragment shader's output is not interpolated",
					id, d.Kind).
					VUID(vuidFragmentOutput)
			}
		case spirv.DecorationPerVertexKHR:
			if isInput && !fragmentInput {
				c.Report(interpolation, def, "%v is decorated PerVertexKHR in %v; want it only in Fragment",
					id, ep.Stage).
					VUID(vuidPerVertexStage)
			} else if isInput && !t.IsArray() {
				c.Report(interpolation, def, "%v is decorated PerVertexKHR and holds %v; want an array", id, t).
					VUID(vuidPerVertexArray)
			}
		}
	}
	scalar := t.Scalar()
	if fragmentInput && (scalar.IsInt() || scalar.Width == 64) && !c.Decorated(id, spirv.DecorationFlat) {
		c.Report(interpolation, def,
			"the fragment input %v holds %v, which cannot be interpolated; want it decorated Flat", id, t).
			VUID(vuidFlat)
	}
	if c.Notes && (t.IsArray() || t.IsStruct()) && !c.IsBuiltIn(id) {
		c.interpolatedParts(ep, id, isInput)
	}
}

// interpolatedParts is interpolated for the elements and members of a variable.
func (c *checker) interpolatedParts(ep *typed.EntryPoint, id typed.ID, isInput bool) {
	t := c.DataType(id).StripArrays()
	members := c.Decorations(t.ID)
	if ep.Stage == typed.Fragment && isInput {
		c.flatParts(id, t, members)
		return
	}
	vuid := vuidFragmentOutput
	if ep.Stage == typed.Vertex && isInput {
		vuid = vuidVertexInput
	} else if ep.Stage != typed.Fragment {
		return
	}
	for i := range members {
		d := &members[i]
		if d.Kind != spirv.DecorationPerVertexKHR && slices.Contains(interpolations[:], d.Kind) {
			c.Report(partInterpolation, c.Def(id),
				"%s is decorated %v, but the %v %v of a %v shader is not interpolated",
				c.TargetLabel(d), d.Kind, c.class(id), id, ep.Stage).
				VUID(vuid)
		}
	}
}

// flatParts requires Flat on a fragment shader's input, or on each of its members that cannot be interpolated.
func (c *checker) flatParts(id typed.ID, t *typed.Type, members typed.Decorations) {
	const discrete = typed.HoldsInt8 | typed.HoldsInt16 | typed.HoldsInt32 | holds64
	isInterpolated := func(list typed.Decorations) bool {
		return !list.Has(spirv.DecorationFlat) && !list.Has(spirv.DecorationPerVertexKHR) &&
			!list.Has(spirv.DecorationExplicitInterpAMD) && !list.Has(spirv.DecorationPerPrimitiveEXT)
	}
	if t.Holds&discrete == 0 || !isInterpolated(c.Decorations(id)) {
		return
	}
	const message = "%s holds %v, which cannot be interpolated; want it decorated Flat"
	if !t.IsStruct() {
		c.Report(partInterpolation, c.Def(id), message, "the fragment input "+c.Label(id), t).VUID(vuidFlat)
	}
	for i, member := range t.Members {
		if member.Type.Holds&discrete != 0 && isInterpolated(members.Member(i)) {
			c.Report(partInterpolation, c.Def(id), message, c.Sprintf("member %d of the fragment input %v", i, id),
				member.Type).
				VUID(vuidFlat)
		}
	}
}
