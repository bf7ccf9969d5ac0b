// What leaves the last stage before the rasteriser: to transform feedback, and to the rasteriser itself.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidTwoXfb     = graphicsInfo + "pStages-02317"
	vuidEarlyXfb   = graphicsInfo + "pStages-02318"
	vuidMeshAndXfb = graphicsInfo + "None-02322"
	vuidStreamZero = graphicsInfo + "rasterizationStream-02320"
	vuidSameStream = graphicsInfo + "rasterizationStream-02319"
)

var (
	misplacedXfb = diag.Declare(diag.Rule{
		ID: "pipeline-transform-feedback", Class: diag.Client, VUIDs: []string{vuidTwoXfb, vuidEarlyXfb, vuidMeshAndXfb},
		Doc: "Only the last stage before the rasteriser has the mode Xfb, and no stage has it in a pipeline with a " +
			"mesh stage.",
	})
	splitStreams = diag.Declare(diag.Rule{
		ID: "pipeline-raster-stream", Class: diag.Client, VUIDs: []string{vuidSameStream, vuidStreamZero},
		Doc: "Position, PointSize, ClipDistance and CullDistance are in one stream, as only one is rasterised.",
	})
)

// lastBeforeRaster returns the stage that feeds the rasteriser, or nil.
func (p *Pipeline) lastBeforeRaster() (last *stage) {
	for _, s := range p.stages {
		if s.kind&preRaster != 0 {
			last = s
		}
	}
	return last
}

func (p *Pipeline) transformFeedback() {
	last := p.lastBeforeRaster()
	if last == nil {
		return
	}
	for _, s := range p.stages {
		xfb := s.mode(spirv.ExecutionModeXfb)
		switch {
		case xfb == nil:
		case last.kind&typed.Mesh != 0:
			p.report(misplacedXfb, xfb.at, "%v has Xfb; want none in a pipeline with a mesh stage", s).
				vuid(vuidMeshAndXfb).noteStage(last)
		case s == last:
		default: // Of two stages with Xfb, one is always too early.
			p.report(misplacedXfb, xfb.at, "%v has Xfb; want it only in the last stage before the rasteriser", s).
				vuid(vuidEarlyXfb).note(last.at, "%v is the last", last)
		}
	}
	p.rasterStream(last)
}

// rasterStream leaves it to the application which stream is rasterised. No choice suits built-ins in two.
func (p *Pipeline) rasterStream(last *stage) {
	var first *builtIn
	for _, kind := range [...]spirv.BuiltIn{
		spirv.BuiltInPosition, spirv.BuiltInPointSize, spirv.BuiltInClipDistance, spirv.BuiltInCullDistance,
	} {
		switch b := last.output(kind); {
		case b == nil:
		case first == nil:
			first = b
		case b.stream != first.stream:
			vuid := vuidSameStream
			if first.stream == 0 {
				vuid = vuidStreamZero
			}
			p.report(splitStreams, b.at, "%v has %v in stream %d; want it with %v", last, b.kind, b.stream, first.kind).
				vuid(vuid).note(first.at, "%v is in stream %d", first.kind, first.stream)
		}
	}
}
