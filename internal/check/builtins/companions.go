// Some built-ins need something beside them: a decoration, a capability, or an execution mode of the entry point.

package builtins

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidPatch             = "VUID-StandaloneSpirv-TessLevelInner-10880"
	vuidFragmentPrimitive = "VUID-PrimitiveId-Fragment-04333"
	vuidInputTwice        = "VUID-StandaloneSpirv-OpEntryPoint-09658"
	vuidOutputTwice       = "VUID-StandaloneSpirv-OpEntryPoint-09659"
	vuidCullTwice         = "VUID-CullPrimitiveEXT-CullPrimitiveEXT-10591"
	vuidLayer             = "VUID-Layer-Layer-04273"
	vuidViewport          = "VUID-ViewportIndex-ViewportIndex-04405"
	vuidDepth             = "VUID-FragDepth-FragDepth-04216"
	vuidPoints            = "VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-07042"
	vuidLines             = "VUID-PrimitiveLineIndicesEXT-PrimitiveLineIndicesEXT-07048"
	vuidTriangles         = "VUID-PrimitiveTriangleIndicesEXT-PrimitiveTriangleIndicesEXT-07054"
)

var (
	needsDecoration = diag.Declare(diag.Rule{
		ID: "builtin-needs-decoration", Class: diag.Client, VUIDs: decorationVUIDs,
		Doc: "In Vulkan, the tessellation levels are decorated Patch, a mesh shader's built-ins for a primitive " +
			"PerPrimitiveEXT, and those for a view PerViewNV.",
	})
	needsCapability = diag.Declare(diag.Rule{
		ID: "builtin-needs-capability", Class: diag.ClientWarning,
		VUIDs: []string{vuidLayer, vuidViewport, vuidFragmentPrimitive},
		Doc: "In Vulkan, Layer and ViewportIndex need a capability of their own before the geometry stage, and " +
			"PrimitiveId needs one in a fragment shader.",
	})
	needsMode = diag.Declare(diag.Rule{
		ID: "builtin-needs-mode", Class: diag.Client, VUIDs: []string{vuidDepth, vuidPoints, vuidLines, vuidTriangles},
		Doc: "In Vulkan, an entry point that uses FragDepth declares DepthReplacing, and a mesh shader's indices " +
			"are of the primitive that it declares.",
	})
	repeated = diag.Declare(diag.Rule{
		ID: "builtin-repeated", Class: diag.Client, VUIDs: []string{vuidInputTwice, vuidOutputTwice, vuidCullTwice},
		Doc: "In Vulkan, an entry point has each built-in at most once among its inputs, and at most " +
			"once among its outputs.",
	})
)

// companions checks the decorations and capabilities that must come with a built-in.
func (c *checker) companions(s site) {
	if s.mesh.perPrimitive != 0 && (s.listed|s.use.stages)&typed.MeshEXT != 0 &&
		!c.decorated(s, spirv.DecorationPerPrimitiveEXT) {
		c.report(needsDecoration, s, s.mesh.perPrimitive, "is in a MeshEXT shader; want it decorated PerPrimitiveEXT")
	}
	if s.perView != 0 && !c.decorated(s, spirv.DecorationPerViewNV) {
		c.report(needsDecoration, s, s.perView, "has a value for each view; want it decorated PerViewNV")
	}
	switch s.id {
	case spirv.BuiltInPositionPerViewNV, spirv.BuiltInViewportMaskPerViewNV:
		c.perView(s)
	case spirv.BuiltInLayer:
		c.beforeGeometry(s, spirv.CapabilityShaderLayer, vuidLayer)
	case spirv.BuiltInViewportIndex:
		c.beforeGeometry(s, spirv.CapabilityShaderViewportIndex, vuidViewport)
	case spirv.BuiltInPrimitiveId:
		enabling := [...]spirv.Capability{
			spirv.CapabilityGeometry, spirv.CapabilityTessellation, spirv.CapabilityMeshShadingEXT,
			spirv.CapabilityMeshShadingNV,
		}
		if s.use.stages&typed.Fragment != 0 && !c.Capabilities.HasAny(enabling[:]) {
			c.report(needsCapability, s, 0,
				"is used in Fragment; want the capability Geometry, Tessellation, MeshShadingEXT or MeshShadingNV").
				VUID(vuidFragmentPrimitive)
		}
	}
}

func (c *checker) patch(s site) {
	if (s.id == spirv.BuiltInTessLevelInner || s.id == spirv.BuiltInTessLevelOuter) &&
		!c.beside(s, spirv.DecorationPatch) {
		c.report(needsDecoration, s, 0, "has one value for the whole patch; want it decorated Patch").VUID(vuidPatch)
	}
}

// decorated reports whether the built-in, or the variable that holds it, has a decoration.
func (c *checker) decorated(s site, kind spirv.Decoration) bool {
	return c.Decorated(s.holder, kind) || c.beside(s, kind)
}

// beside reports whether the very variable or member that is the built-in has a decoration.
func (c *checker) beside(s site, kind spirv.Decoration) bool {
	return c.Decorations(s.d.Target).Member(int(s.d.Member)).Has(kind)
}

// beforeGeometry checks Layer or ViewportIndex, which the earlier stages write only with a capability.
func (c *checker) beforeGeometry(s site, own spirv.Capability, vuid string) {
	stages := s.use.stages & (typed.Vertex | typed.TessEvaluation)
	if stages != 0 && !c.Has(own) && !c.Has(spirv.CapabilityShaderViewportIndexLayerEXT) {
		c.report(needsCapability, s, 0, "is used in %v; want the capability %v or ShaderViewportIndexLayerEXT",
			stages, own).
			VUID(vuid)
	}
}

// entryPoint checks what depends on an entry point's interface and modes.
func (c *checker) entryPoint(ep *typed.EntryPoint) {
	var buffer [16]site
	seen := buffer[:0] // at most two for each row
	for _, id := range ep.Interface {
		c.eachSite(id, func(s site) {
			if c.first(ep, s, seen) {
				seen = append(seen, s)
			}
			if ep.Stage == typed.MeshEXT && s.mesh.length != 0 {
				c.primitives(ep, s)
			}
			if ep.Stage == typed.MeshNV && s.id == spirv.BuiltInPrimitiveIndicesNV {
				c.indicesNV(ep, s)
			}
		})
	}
	if ep.Stage != typed.Fragment || ep.Modes.Has(spirv.ExecutionModeDepthReplacing) {
		return
	}
	for _, id := range c.Globals(ep) {
		c.eachSite(id, func(s site) {
			if s.id == spirv.BuiltInFragDepth {
				c.needMode(ep, s, spirv.ExecutionModeDepthReplacing, vuidDepth)
			}
		})
	}
}

// first reports whether s is an input or output that is not among those seen.
func (c *checker) first(ep *typed.EntryPoint, s site, seen []site) bool {
	class := c.TypeOf(s.holder).Storage
	for _, other := range seen {
		if other.row != s.row || c.TypeOf(other.holder).Storage != class {
			continue
		}
		vuid := vuidOutputTwice
		if class == spirv.StorageClassInput {
			vuid = vuidInputTwice
		} else if s.id == spirv.BuiltInCullPrimitiveEXT {
			vuid = vuidCullTwice
		}
		// Where a variable is merely listed twice, the rule about the list reports most cases.
		listedTwice := other.d == s.d && other.holder == s.holder
		if !listedTwice || c.Version < spirv.V1_4 && !s.isMember() {
			c.report(repeated, s, 0, "is the second in the %v interface of %q; want at most one", class, ep.Name).
				VUID(vuid).Note(other.d.At, "the first is here")
		}
		return false
	}
	return either.has(class)
}

func (c *checker) needMode(ep *typed.EntryPoint, s site, mode spirv.ExecutionMode, vuid string) {
	if !ep.Modes.Has(mode) {
		c.report(needsMode, s, 0, "needs the execution mode %v, which %q does not declare", mode, ep.Name).VUID(vuid).
			Note(ep.At, "this is the entry point")
	}
}

// primitives checks an array that a mesh shader fills with an element for each primitive.
func (c *checker) primitives(ep *typed.EntryPoint, s site) {
	switch s.id {
	case spirv.BuiltInPrimitivePointIndicesEXT:
		c.needMode(ep, s, spirv.ExecutionModeOutputPoints, vuidPoints)
	case spirv.BuiltInPrimitiveLineIndicesEXT:
		c.needMode(ep, s, spirv.ExecutionModeOutputLinesEXT, vuidLines)
	case spirv.BuiltInPrimitiveTriangleIndicesEXT:
		c.needMode(ep, s, spirv.ExecutionModeOutputTrianglesEXT, vuidTriangles)
	}
	t, number := c.DataType(s.holder), s.mesh.length
	if s.isMember() && s.mesh.blockLength != 0 {
		number = s.mesh.blockLength
	} else if s.isMember() {
		t = t.StripArrays().Members[s.d.Member].Type
	}
	mode := ep.Modes.Find(spirv.ExecutionModeOutputPrimitivesEXT)
	length, known := c.Int(t.LenID)
	if known && mode != nil && length != uint64(mode.Params[0]) {
		c.report(wrongType, s, number, "has %d elements; want one for each of the %d primitives",
			length, mode.Params[0]).
			Note(mode.At, "they are declared here")
	}
}
