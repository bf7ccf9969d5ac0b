// With the Component decoration, several variables share a location. Vulkan limits which may.

package interfaces

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidNestedInput  = "VUID-StandaloneSpirv-Execution-10584"
	vuidNestedOutput = "VUID-StandaloneSpirv-Execution-10585"
)

var (
	nestedComponent = diag.Declare(diag.Rule{
		ID: "component-nested-array", Class: diag.ClientWarning, VUIDs: []string{vuidNestedInput, vuidNestedOutput},
		Doc: "In Vulkan, an input or output with a Component is no array of arrays. " +
			"An outer array with an element for each vertex or primitive does not count.",
	})
	sharedInterpolation = diag.Declare(diag.Rule{
		ID: "location-interpolation", Class: diag.ClientWarning, VUID: "VUID-StandaloneSpirv-Input-10604",
		Doc: "In Vulkan, the inputs of a fragment shader that share a location are interpolated alike: they agree " +
			"on Flat, NoPerspective, Centroid, Sample and PerVertexKHR.",
	})
)

// components checks the variables that share locations, once the entry point's runs are sorted.
func (c *checker) components(ep *typed.EntryPoint) {
	if !c.UsesDecoration(spirv.DecorationComponent) {
		return
	}
	for _, id := range c.variables {
		c.nestedComponent(ep, id)
	}
	if ep.Stage == typed.Fragment {
		c.sharedInterpolation(ep)
	}
}

func (c *checker) nestedComponent(ep *typed.EntryPoint, id typed.ID) {
	d, t := c.Decoration(id, spirv.DecorationComponent), c.InterfaceType(ep.Stage, id)
	if d == nil || !c.isInputOrOutput(id) || !t.IsArray() || !t.Elem.IsArray() {
		return
	}
	vuid, exempt := vuidNestedOutput, typed.MeshNV
	if c.class(id) == spirv.StorageClassInput {
		vuid, exempt = vuidNestedInput, typed.TessControl|typed.Geometry
	}
	if ep.Stage&exempt == 0 {
		c.Report(nestedComponent, d.At, "the %v variable %v has a Component, and holds %v; want at most one array",
			c.class(id), id, t).
			VUID(vuid)
	}
}

var interpolations = [...]spirv.Decoration{
	spirv.DecorationFlat, spirv.DecorationNoPerspective, spirv.DecorationCentroid, spirv.DecorationSample,
	spirv.DecorationPerVertexKHR,
}

// sharedInterpolation compares each run of inputs with the one before it that ends last.
func (c *checker) sharedInterpolation(ep *typed.EntryPoint) {
	has := func(r *run, kind spirv.Decoration) bool {
		members := c.Decorations(c.InterfaceType(ep.Stage, r.variable).ID)
		return c.Decorated(r.variable, kind) || members.Member(r.member).Has(kind)
	}
	var longest *run
	for i := range c.runs {
		r := &c.runs[i]
		if c.class(r.variable) != spirv.StorageClassInput {
			continue
		}
		for _, kind := range interpolations {
			if longest != nil && r.space == longest.space && r.first < longest.end &&
				has(r, kind) != has(longest, kind) {
				c.Report(sharedInterpolation, c.Def(r.variable),
					"%s and %s share location %d, but only one is %v; want both or neither",
					c.runLabel(r), c.runLabel(longest), r.first, kind).
					Note(c.Def(longest.variable), "%v is declared here", longest.variable)
			}
		}
		if longest == nil || r.end > longest.end {
			longest = r
		}
	}
}
