// Which stages make a pipeline: one compute stage, graphics stages once each, or any number of ray tracing stages.

package pipeline

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	primitiveStages = typed.Vertex | typed.Tessellation | typed.Geometry
	meshStages      = typed.Task | typed.Mesh
	preRaster       = primitiveStages | meshStages
	graphicsStages  = preRaster | typed.Fragment

	vuidNotGraphics     = graphicsInfo + "pStages-06896"
	vuidNotRays         = rayInfo + "stage-06899"
	vuidMeshAndVertex   = graphicsInfo + "pStages-02095"
	vuidTwoMeshModels   = graphicsInfo + "TaskNV-07063"
	vuidRepeated        = graphicsInfo + "stage-06897"
	vuidNoEvaluation    = graphicsInfo + "pStages-00729"
	vuidNoControl       = graphicsInfo + "pStages-00730"
	vuidNoVertexOrMesh  = graphicsInfo + "stage-02096"
	vuidNoRayGeneration = rayInfo + "stage-03425"
)

var (
	notAStage = diag.Declare(diag.Rule{
		ID: "pipeline-not-a-stage", Class: diag.Client, VUID: "VUID-VkPipelineShaderStageCreateInfo-pName-00707",
		Doc: "Each module of a pipeline has an entry point, and none that is taken as a stage is a Kernel.",
	})
	mixedStages = diag.Declare(diag.Rule{
		ID: "pipeline-mixed-stages", Class: diag.Client,
		VUIDs: []string{vuidNotGraphics, vuidNotRays, vuidMeshAndVertex, vuidTwoMeshModels},
		Doc: "A pipeline is for graphics, compute or ray tracing alone. Task and mesh stages come with no vertex, " +
			"tessellation or geometry stage, and are both of NVIDIA's extension or both of the EXT.",
	})
	repeatedStage = diag.Declare(diag.Rule{
		ID: "pipeline-repeated-stage", Class: diag.Client, VUIDs: []string{vuidRepeated},
		Doc: "A graphics or compute pipeline has each stage at most once.",
	})
	lonelyTessellation = diag.Declare(diag.Rule{
		ID: "pipeline-tessellation-stages", Class: diag.Client, VUIDs: []string{vuidNoEvaluation, vuidNoControl},
		Doc: "A pipeline has both tessellation stages, or neither.",
	})
	noFirstStage = diag.Declare(diag.Rule{
		ID: "pipeline-first-stage", Class: diag.Client, VUIDs: []string{vuidNoVertexOrMesh, vuidNoRayGeneration},
		Doc: "A graphics pipeline has a vertex or a mesh stage, and a ray tracing pipeline has a ray generation " +
			"stage. A pipeline library needs neither, so turn this rule off for one.",
	})
)

// stageOrder is the order in which graphics stages run. The others follow.
var stageOrder = [...]typed.Stages{
	typed.Vertex, typed.TessControl, typed.TessEvaluation, typed.Geometry, typed.Task, typed.Mesh, typed.Fragment,
	typed.Compute, typed.RayGeneration, typed.Intersection, typed.AnyHit, typed.ClosestHit, typed.Miss, typed.Callable,
}

func rank(kind typed.Stages) int {
	return slices.IndexFunc(stageOrder[:], func(kinds typed.Stages) bool { return kinds&kind != 0 })
}

// feeds reports whether one stage's outputs are the inputs of another that follows it with none between.
// It is false where a stage is missing, and for task data, which has no locations.
func feeds(before, after typed.Stages) bool {
	switch after {
	case typed.TessControl:
		return before == typed.Vertex
	case typed.TessEvaluation:
		return before == typed.TessControl
	case typed.Geometry:
		return before&(typed.Vertex|typed.TessEvaluation) != 0
	case typed.Fragment:
		return before&(typed.Vertex|typed.TessEvaluation|typed.Geometry|typed.Mesh) != 0
	}
	return false
}

// rivals are the sets of stages that never meet. Only the first pair that does is reported.
var rivals = [...]struct {
	one, other typed.Stages
	vuid       string
}{
	{typed.RayTracing, graphicsStages | typed.Compute, vuidNotRays},
	{graphicsStages, typed.Compute, vuidNotGraphics},
	{primitiveStages, meshStages, vuidMeshAndVertex},
	{typed.TaskNV | typed.MeshNV, typed.TaskEXT | typed.MeshEXT, vuidTwoMeshModels},
}

// areOnePipeline reports the stages that cannot be together. With those, no other rule would know what to compare.
func (p *Pipeline) areOnePipeline() bool {
	sound := true
	var first *stage // of the current kind
	for _, s := range p.stages {
		switch {
		case s.kind == typed.Kernel:
			p.report(notAStage, s.at, "the entry point %.80q is a Kernel; want a stage that Vulkan has", s.name)
			sound = false
		case first == nil || first.kind != s.kind:
			first = s
		case s.kind&typed.RayTracing == 0:
			f := p.report(repeatedStage, s.at, "%v is not the only %v stage; want one, which --entry can choose",
				s, s.kind).
				noteStage(first)
			if s.kind != typed.Compute { // the API has no way to give two
				f.vuid(vuidRepeated)
			}
			sound = false
		}
	}
	for _, row := range &rivals {
		one, other := p.stage(row.one), p.stage(row.other)
		if one != nil && other != nil {
			p.report(mixedStages, other.at, "%v cannot be in one pipeline with a %v stage", other, one.kind).
				vuid(row.vuid).noteStage(one)
			return false
		}
	}
	return sound
}

// companions says which stages need one of which others.
var companions = [...]struct {
	stages, need typed.Stages
	vuid         string
}{
	{typed.TessControl, typed.TessEvaluation, vuidNoEvaluation},
	{typed.TessEvaluation, typed.TessControl, vuidNoControl},
	{graphicsStages, typed.Vertex | typed.Mesh, vuidNoVertexOrMesh},
	{typed.RayTracing, typed.RayGeneration, vuidNoRayGeneration},
}

func (p *Pipeline) missingStages() {
	for _, row := range &companions {
		s := p.stage(row.stages)
		if s == nil || p.present&row.need != 0 {
			continue
		}
		broken := noFirstStage
		if row.need&typed.Tessellation != 0 {
			broken = lonelyTessellation
		}
		p.report(broken, s.at, "%v needs a %v stage, and the pipeline has none", s, row.need&^typed.MeshNV).
			vuid(row.vuid)
	}
}
