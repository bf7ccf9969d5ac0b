// The built-ins of NVIDIA's extensions for viewports, views and mesh shaders have rules that no row of the table can
// hold.

package builtins

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidRelativeTarget = "VUID-StandaloneSpirv-ViewportRelativeNV-04672"
	vuidRelativeAlone  = "VUID-StandaloneSpirv-ViewportRelativeNV-04673"
	vuidIndexAndMask   = "VUID-StandaloneSpirv-ViewportMaskNV-04674"
	vuidPositionIndex  = "VUID-PositionPerViewNV-PositionPerViewNV-04326"
	vuidMaskLength     = "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04415"
	vuidMaskIndex      = "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04417"
	vuidPointsNV       = "VUID-PrimitiveIndicesNV-OutputPoints-04342"
	vuidLinesNV        = "VUID-PrimitiveIndicesNV-OutputLinesNV-04343"
	vuidTrianglesNV    = "VUID-PrimitiveIndicesNV-OutputTrianglesNV-04344"

	maxViews = 32
)

var (
	viewportChoice = diag.Declare(diag.Rule{
		ID: "viewport-choice", Class: diag.ClientWarning,
		VUIDs: []string{vuidRelativeTarget, vuidRelativeAlone, vuidIndexAndMask},
		Doc: "In Vulkan, an entry point uses at most one of the outputs ViewportIndex and ViewportMaskNV. " +
			"ViewportRelativeNV is only on Layer, in a vertex, tessellation evaluation or geometry shader that uses " +
			"one of those two.",
	})
	perViewArray = diag.Declare(diag.Rule{
		ID: "builtin-per-view", Class: diag.ClientWarning,
		VUIDs: []string{vuidPositionIndex, vuidMaskLength, vuidMaskIndex},
		Doc: "In Vulkan, ViewportMaskPerViewNV has at most 32 views. Outside a mesh shader, a constant chooses the " +
			"view in it and in PositionPerViewNV.",
	})
	indicesLength = diag.Declare(diag.Rule{
		ID: "mesh-indices-length", Class: diag.ClientWarning,
		VUIDs: []string{vuidPointsNV, vuidLinesNV, vuidTrianglesNV},
		Doc: "In Vulkan, PrimitiveIndicesNV has one element for each corner of each primitive that the entry point " +
			"declares.",
	})
)

// viewports checks how each entry point chooses its viewport.
func (c *checker) viewports() {
	if !c.Has(spirv.CapabilityShaderViewportMaskNV) && !c.Has(spirv.CapabilityMeshShadingNV) {
		return
	}
	index := c.FirstReached(c.BuiltInAccesses(spirv.BuiltInViewportIndex, spirv.StorageClassOutput))
	mask := c.FirstReached(c.BuiltInAccesses(spirv.BuiltInViewportMaskNV, spirv.StorageClassOutput))
	relative := make([]*typed.Decoration, c.NumIDs())
	all := c.AllDecorations()
	for i := range all {
		if all[i].Kind == spirv.DecorationViewportRelativeNV && c.onLayer(&all[i]) {
			relative[all[i].Target] = &all[i]
		}
	}
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		if ep.Func == nil {
			continue
		}
		index, mask := index[ep.Func.Index], mask[ep.Func.Index]
		if index != nil && mask != nil {
			c.Report(viewportChoice, mask, "%q uses both ViewportMaskNV and ViewportIndex; want only one", ep.Name).
				VUID(vuidIndexAndMask).Note(index, "ViewportIndex is used here")
		}
		for _, id := range ep.Interface {
			if d := cmp.Or(relative[id], relative[c.DataType(id).StripArrays().ID]); d != nil {
				c.relativeLayer(ep, d, index != nil || mask != nil)
			}
		}
	}
}

// onLayer checks that ViewportRelativeNV is on the built-in Layer, and reports whether it is.
func (c *checker) onLayer(d *typed.Decoration) bool {
	beside := c.Decorations(d.Target).Member(int(d.Member)).Find(spirv.DecorationBuiltIn)
	if beside != nil && builtIn(beside) == spirv.BuiltInLayer {
		return true
	}
	if c.Def(d.Target).Op != spirv.OpDecorationGroup {
		c.Report(viewportChoice, d.At, "ViewportRelativeNV is on %s; want it only on Layer", c.TargetLabel(d)).
			VUID(vuidRelativeTarget)
	}
	return false
}

func (c *checker) relativeLayer(ep *typed.EntryPoint, d *typed.Decoration, choosesViewport bool) {
	const allowed = typed.Vertex | typed.TessEvaluation | typed.Geometry
	switch {
	case ep.Stage&allowed == 0:
		c.Report(viewportChoice, d.At, "Layer is ViewportRelativeNV in %v; that is allowed only in %v",
			ep.Stage, allowed).
			VUID(vuidRelativeTarget)
	case !choosesViewport:
		c.Report(viewportChoice, d.At,
			"Layer is ViewportRelativeNV, but %q uses neither ViewportIndex nor ViewportMaskNV", ep.Name).
			VUID(vuidRelativeAlone)
	}
}

// view is a built-in with an element for each view, in one variable.
type view struct {
	holder typed.ID
	id     spirv.BuiltIn
}

// perView checks PositionPerViewNV or ViewportMaskPerViewNV, which are arrays with an element for each view.
func (c *checker) perView(s site) {
	if c.viewed[view{s.holder, s.id}] { // a repeat is a fault of its own
		return
	}
	if c.viewed == nil {
		c.viewed = map[view]bool{}
	}
	c.viewed[view{s.holder, s.id}] = true

	// The index that chooses the view comes after that of the vertex or the primitive.
	t, outer := c.DataType(s.holder), 0
	if s.isMember() {
		for ; t.IsArray(); t = t.Elem {
			outer++
		}
		t = t.Members[s.d.Member].Type
	} else if t.Elem.IsArray() {
		t, outer = t.Elem, 1
	}
	vuid := vuidPositionIndex
	if s.id == spirv.BuiltInViewportMaskPerViewNV {
		vuid = vuidMaskIndex
		if views, _ := c.Settled(t.LenID); views > maxViews {
			c.report(perViewArray, s, 0, "has %d elements; want at most %d", views, maxViews).VUID(vuidMaskLength)
		}
	}
	for _, a := range c.AccessesTo(s.holder, s.d) {
		indexes := a.Indexes()
		// GL_NV_mesh_shader has a mesh shader choose the view at run time.
		if outer < len(indexes) && c.Value(indexes[outer]).Kind != typed.ConstantValue &&
			c.FunctionOf(a.At).Stages&^typed.MeshNV != 0 {
			c.Report(perViewArray, a.At, "%v chooses the view of %v by %v, which comes from %v; want a constant",
				a.At, s.id, indexes[outer], c.Def(indexes[outer])).
				VUID(vuid)
		}
	}
}

var primitivesNV = [...]struct {
	mode    spirv.ExecutionMode
	corners uint64
	vuid    string
}{
	{spirv.ExecutionModeOutputPoints, 1, vuidPointsNV},
	{spirv.ExecutionModeOutputLinesEXT, 2, vuidLinesNV},
	{spirv.ExecutionModeOutputTrianglesEXT, 3, vuidTrianglesNV},
}

// indicesNV checks the length of PrimitiveIndicesNV.
func (c *checker) indicesNV(ep *typed.EntryPoint, s site) {
	t := c.DataType(s.holder)
	if s.isMember() {
		t = t.StripArrays().Members[s.d.Member].Type
	}
	count := ep.Modes.Find(spirv.ExecutionModeOutputPrimitivesEXT)
	length, known := c.Settled(t.LenID)
	if count == nil || !known {
		return
	}
	for _, primitive := range primitivesNV {
		want := primitive.corners * uint64(count.Params[0])
		if ep.Modes.Has(primitive.mode) && length != want {
			c.report(indicesLength, s, 0, "has %d elements; want %d, which is %d for each of the %d primitives",
				length, want, primitive.corners, count.Params[0]).
				VUID(primitive.vuid).Note(count.At, "they are declared here")
		}
	}
}
