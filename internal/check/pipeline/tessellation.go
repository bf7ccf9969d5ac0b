// The tessellator's modes may be in either tessellation stage, so only the pair can be judged.

package pipeline

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidNoSubdivision   = graphicsInfo + "pStages-00732"
	vuidTwoSubdivisions = graphicsInfo + "pStages-00733"
	vuidNoPatchSize     = graphicsInfo + "pStages-00734"
	vuidTwoPatchSizes   = graphicsInfo + "pStages-00735"
)

var (
	tessellationMode = diag.Declare(diag.Rule{
		ID: "pipeline-tessellation-mode", Class: diag.Client,
		VUIDs: []string{vuidNoSubdivision, vuidTwoSubdivisions, vuidNoPatchSize, vuidTwoPatchSizes},
		Doc: "One of the tessellation stages gives the subdivision (Triangles, Quads or Isolines), and one gives " +
			"OutputVertices. Where both do, they agree.",
	})
	geometryInput = diag.Declare(diag.Rule{
		ID: "pipeline-geometry-input", Class: diag.Client, VUID: graphicsInfo + "pStages-00739",
		Doc: "A geometry stage takes what the tessellator makes: points under PointMode, or else lines from " +
			"Isolines, and triangles from Triangles and Quads.",
	})
)

// tessellator is the two stages that set it up.
type tessellator struct{ control, evaluation *stage }

// modes returns each stage's mode of some kinds, or nil.
func (t tessellator) modes(kinds ...spirv.ExecutionMode) (control, evaluation *mode) {
	return t.control.mode(kinds...), t.evaluation.mode(kinds...)
}

func (p *Pipeline) tessellation() {
	t := tessellator{p.stage(typed.TessControl), p.stage(typed.TessEvaluation)}
	if t.control == nil || t.evaluation == nil {
		return
	}
	p.patchSize(t)
	p.adviseAgreement(t,
		spirv.ExecutionModeSpacingEqual, spirv.ExecutionModeSpacingFractionalEven, spirv.ExecutionModeSpacingFractionalOdd)
	p.adviseAgreement(t, spirv.ExecutionModeVertexOrderCw, spirv.ExecutionModeVertexOrderCcw)
	subdivision := p.subdivision(t)
	geometry := p.stage(typed.Geometry)
	if geometry != nil {
		p.takesTessellated(geometry, cmp.Or(p.pointMode(), subdivision))
	}
}

// pointMode returns the PointMode of either tessellation stage, or nil.
func (p *Pipeline) pointMode() (found *mode) {
	for _, s := range p.stages {
		if s.kind&typed.Tessellation != 0 {
			found = cmp.Or(found, s.mode(spirv.ExecutionModePointMode))
		}
	}
	return found
}

// subdivision returns the mode that the stages agree on, or nil.
func (p *Pipeline) subdivision(t tessellator) *mode {
	control, evaluation := t.modes(spirv.ExecutionModeTriangles, spirv.ExecutionModeQuads, spirv.ExecutionModeIsolines)
	switch {
	case control == nil && evaluation == nil:
		p.report(tessellationMode, t.evaluation.at,
			"neither %v nor the control stage has a subdivision; want Triangles, Quads or Isolines in one", t.evaluation).
			vuid(vuidNoSubdivision).noteStage(t.control)
	case control != nil && evaluation != nil && control.kind != evaluation.kind:
		p.reportDisagreement(tessellationMode, t, control, evaluation).vuid(vuidTwoSubdivisions)
		return nil
	}
	return cmp.Or(evaluation, control)
}

func (p *Pipeline) patchSize(t tessellator) {
	control, evaluation := t.modes(spirv.ExecutionModeOutputVertices)
	switch {
	case control == nil && evaluation == nil:
		p.report(tessellationMode, t.control.at,
			"neither %v nor the evaluation stage has OutputVertices; want it in one", t.control).
			vuid(vuidNoPatchSize).noteStage(t.evaluation)
	case control != nil && evaluation != nil && control.value != evaluation.value:
		p.report(tessellationMode, evaluation.at, "%v has OutputVertices %d; want the control stage's %d",
			t.evaluation, evaluation.value, control.value).
			vuid(vuidTwoPatchSizes).note(control.at, "%v has OutputVertices %d", t.control, control.value)
	}
}

func (p *Pipeline) adviseAgreement(t tessellator, kinds ...spirv.ExecutionMode) {
	control, evaluation := t.modes(kinds...)
	if control != nil && evaluation != nil && control.kind != evaluation.kind {
		p.reportDisagreement(looseMatch, t, control, evaluation)
	}
}

func (p *Pipeline) reportDisagreement(r *diag.Rule, t tessellator, control, evaluation *mode) finding {
	return p.report(r, evaluation.at, "%v has %v; want the control stage's %v",
		t.evaluation, evaluation.kind, control.kind).
		note(control.at, "%v has %v", t.control, control.kind)
}

// takesTessellated holds a geometry stage to the mode that decides what the tessellator makes, unless that is nil.
func (p *Pipeline) takesTessellated(geometry *stage, decisive *mode) {
	taken := geometry.mode(spirv.ExecutionModeInputPoints, spirv.ExecutionModeInputLines,
		spirv.ExecutionModeInputLinesAdjacency, spirv.ExecutionModeTriangles, spirv.ExecutionModeInputTrianglesAdjacency)
	if decisive == nil || taken == nil {
		return
	}
	wanted := spirv.ExecutionModeTriangles
	switch decisive.kind {
	case spirv.ExecutionModePointMode:
		wanted = spirv.ExecutionModeInputPoints
	case spirv.ExecutionModeIsolines:
		wanted = spirv.ExecutionModeInputLines
	}
	if taken.kind != wanted {
		p.report(geometryInput, taken.at, "%v has %v; want %v, which the tessellator makes",
			geometry, taken.kind, wanted).
			note(decisive.at, "the tessellator has %v", decisive.kind)
	}
}
