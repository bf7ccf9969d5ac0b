// Notes on built-ins, and on the inputs and outputs of a stage.

package advice

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidVolatileVariable = standalone + "VulkanMemoryModel-04678"
	vuidVolatileLoad     = standalone + "VulkanMemoryModel-04679"
	vuidTwoHeights       = "VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-04487"
	vuidTwoWidths        = "VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-04488"
	vuidUnknownRate      = "VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-04489"
)

var (
	hiddenFeature = diag.Declare(diag.Rule{
		ID: "builtin-without-capability", Class: diag.Note,
		Doc: "In Vulkan, code that touches ClipDistance or CullDistance, or PointSize in a tessellation or geometry " +
			"shader, declares the capability for that. Without it, nothing tells that the device needs a feature.",
	})
	notVolatile = diag.Declare(diag.Rule{
		ID: "builtin-not-volatile", Class: diag.Note, VUIDs: []string{vuidVolatileVariable, vuidVolatileLoad},
		Doc: "In Vulkan, a built-in that can change while a ray tracing shader runs is Volatile: the variable, or " +
			"under the Vulkan memory model each load. Those are the subgroup's built-ins, and RayTmaxKHR in an " +
			"intersection shader. glslang omits that in some shaders.",
	})
	badRate = diag.Declare(diag.Rule{
		ID: "shading-rate-value", Class: diag.Note, VUIDs: []string{vuidTwoHeights, vuidTwoWidths, vuidUnknownRate},
		Doc: "In Vulkan, a constant that is stored to PrimitiveShadingRateKHR has at most one width and one height, " +
			"and no other bits.",
	})
	severalSizes = diag.Declare(diag.Rule{
		ID: "workgroup-sizes-differ", Class: diag.Note,
		Doc: "A module's WorkgroupSize constants agree with each other, and a fixed one with each LocalSize. " +
			"One constant sets the size of every entry point, which is rarely meant after modules are linked.",
	})
	notArrayed = diag.Declare(diag.Rule{
		ID: "vertex-array-missing", Class: diag.Note,
		Doc: "The inputs that a geometry or tessellation shader has for each vertex are arrays, and so are such " +
			"outputs of a tessellation control shader. PassthroughNV lifts this.",
	})
	strayPatch = diag.Declare(diag.Rule{
		ID: "patch-misplaced", Class: diag.Note,
		Doc: "Patch is on an output of a tessellation control shader, or an input of a tessellation evaluation " +
			"shader. Anywhere else it means nothing.",
	})
)

func (c checker) builtIns() {
	for _, class := range [...]spirv.StorageClass{spirv.StorageClassInput, spirv.StorageClassOutput} {
		c.needsCapability(spirv.BuiltInClipDistance, class, typed.AllStages, spirv.CapabilityClipDistance)
		c.needsCapability(spirv.BuiltInCullDistance, class, typed.AllStages, spirv.CapabilityCullDistance)
		c.needsCapability(spirv.BuiltInPointSize, class, typed.Tessellation, spirv.CapabilityTessellationPointSize)
		c.needsCapability(spirv.BuiltInPointSize, class, typed.Geometry, spirv.CapabilityGeometryPointSize)
	}
	for _, builtIn := range [...]spirv.BuiltIn{
		spirv.BuiltInSMIDNV, spirv.BuiltInWarpIDNV, spirv.BuiltInSubgroupSize, spirv.BuiltInSubgroupLocalInvocationId,
		spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask,
		spirv.BuiltInSubgroupLeMask, spirv.BuiltInSubgroupLtMask,
	} {
		c.needsVolatile(builtIn, typed.RayTracing&^typed.AnyHit)
	}
	c.needsVolatile(spirv.BuiltInRayTmaxKHR, typed.Intersection)
	for _, a := range c.BuiltInAccesses(spirv.BuiltInPrimitiveShadingRateKHR, spirv.StorageClassOutput) {
		eachInteger(c.Constant(a.Stored()), func(rate uint64) { c.shadingRate(a.At, rate) })
	}
}

func (c checker) needsCapability(
	builtIn spirv.BuiltIn, class spirv.StorageClass, stages typed.Stages, capability spirv.Capability,
) {
	if c.Has(capability) {
		return
	}
	for _, a := range c.BuiltInAccesses(builtIn, class) {
		if c.FunctionOf(a.At).Stages&stages != 0 {
			c.Report(hiddenFeature, a.At, "%v touches %v; want the capability %v", a.At, builtIn, capability)
			return
		}
	}
}

func (c checker) needsVolatile(builtIn spirv.BuiltIn, stages typed.Stages) {
	for _, a := range c.BuiltInAccesses(builtIn, spirv.StorageClassInput) {
		d := c.BuiltIn(a.Variable, builtIn)
		inStages := c.FunctionOf(a.At).Stages & stages
		switch {
		case inStages == 0:
		case c.Has(spirv.CapabilityVulkanMemoryModel):
			if a.At.Op == spirv.OpLoad && spirv.MemoryAccess(a.At.Word(1))&spirv.MemoryAccessVolatile == 0 {
				c.Report(notVolatile, a.At, "%v can change in %v; want each load of it Volatile", builtIn, inStages).
					VUID(vuidVolatileLoad)
			}
		case !c.Decorated(a.Variable, spirv.DecorationVolatile) &&
			!c.Decorations(d.Target).Member(int(d.Member)).Has(spirv.DecorationVolatile):
			c.Report(notVolatile, d.At, "%v can change in %v; want %v decorated Volatile",
				builtIn, inStages, a.Variable).
				VUID(vuidVolatileVariable)
		}
	}
}

// eachInteger visits the settled values in a constant that is an integer, a vector of them, or an array of either.
func eachInteger(k *typed.Constant, visit func(uint64)) {
	if k.Type.Depth > 2 {
		return
	}
	for _, part := range k.Elems {
		eachInteger(part, visit)
	}
	isInteger := k.Form == typed.Scalar && k.Type.IsInt() || k.Form == typed.Null
	if isInteger && k.IsSettled() {
		visit(k.Bits)
	}
}

func (c checker) shadingRate(store *typed.Inst, rate uint64) {
	const (
		heights = uint64(spirv.FragmentShadingRateVertical2Pixels | spirv.FragmentShadingRateVertical4Pixels)
		widths  = uint64(spirv.FragmentShadingRateHorizontal2Pixels | spirv.FragmentShadingRateHorizontal4Pixels)
	)
	if rate&heights == heights {
		c.Report(badRate, store, "the shading rate %#x is both 2 and 4 pixels high", rate).VUID(vuidTwoHeights)
	}
	if rate&widths == widths {
		c.Report(badRate, store, "the shading rate %#x is both 2 and 4 pixels wide", rate).VUID(vuidTwoWidths)
	}
	if rate&^(heights|widths) != 0 {
		c.Report(badRate, store, "the shading rate %#x has bits that mean nothing", rate).VUID(vuidUnknownRate)
	}
}

// workgroupSizes compares the size that counts with the others that the module gives.
func (c checker) workgroupSizes() {
	if len(c.EntryPoints) == 0 {
		return
	}
	size, at := c.WorkgroupSize(&c.EntryPoints[0])
	if at == nil || !at.Op.IsConstant() {
		return
	}
	differs := func(other *typed.Inst, x, y, z uint64) {
		if size != [3]uint64{x, y, z} {
			c.Report(severalSizes, other,
				"this workgroup size is %d by %d by %d, but %v makes every one %d by %d by %d",
				x, y, z, at.ID, size[0], size[1], size[2]).
				Note(at, "it is declared here")
		}
	}
	for _, d := range c.AllDecorations() {
		k := c.Constant(d.Target)
		if d.Kind == spirv.DecorationBuiltIn && spirv.BuiltIn(d.Word(0)) == spirv.BuiltInWorkgroupSize &&
			k.Type.IsVector() {
			differs(c.Def(d.Target), k.Elem(0).Bits, k.Elem(1).Bits, k.Elem(2).Bits)
		}
	}
	for i := 0; i < len(c.EntryPoints) && !c.Constant(at.ID).Spec; i++ {
		if mode := c.EntryPoints[i].Modes.Find(spirv.ExecutionModeLocalSize); mode != nil {
			differs(mode.At, uint64(mode.Params[0]), uint64(mode.Params[1]), uint64(mode.Params[2]))
		}
	}
}

// interfaceOf notes the inputs and outputs that do not suit their stage.
func (c checker) interfaceOf(ep *typed.EntryPoint) {
	for _, id := range ep.Interface {
		class := c.TypeOf(id).Storage
		isInput := class == spirv.StorageClassInput
		if !isInput && class != spirv.StorageClassOutput {
			continue
		}
		members := c.Decorations(c.DataType(id).StripArrays().ID)
		patch := cmp.Or(c.Decoration(id, spirv.DecorationPatch), members.Find(spirv.DecorationPatch))
		patchStage, arrayStages := typed.TessControl, typed.TessControl
		if isInput {
			patchStage, arrayStages = typed.TessEvaluation, typed.Tessellation|typed.Geometry
		}
		passesThrough := c.Decorated(id, spirv.DecorationPassthroughNV) || members.Has(spirv.DecorationPassthroughNV)
		switch {
		case patch != nil && ep.Stage != patchStage:
			c.Report(strayPatch, patch.At,
				"%s is Patch, in the %v interface of the %v entry point %q; want that only in %v",
				c.TargetLabel(patch), class, ep.Model, ep.Name, patchStage)
		case patch != nil, ep.Stage&arrayStages == 0, passesThrough, c.DataType(id).IsArray():
		case c.isPerVertex(id):
			c.Report(notArrayed, c.Def(id), "the %v variable %v of a %v entry point is %v; want an array of vertices",
				class, id, ep.Model, c.DataType(id))
		}
	}
}

// isPerVertex reports whether an input or output belongs to a vertex, and not to the invocation or the primitive.
func (c checker) isPerVertex(variable typed.ID) bool {
	d := c.Decoration(variable, spirv.DecorationBuiltIn)
	return d == nil || spirv.BuiltIn(d.Word(0)) == spirv.BuiltInPosition ||
		spirv.BuiltIn(d.Word(0)) == spirv.BuiltInPointSize
}
