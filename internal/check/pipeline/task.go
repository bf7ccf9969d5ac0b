// What a mesh stage gets from the task stage.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	taskPayload = diag.Declare(diag.Rule{
		ID: "pipeline-task-payload", Class: diag.Client, VUID: runtimeSpirv + "MeshEXT-10883",
		Doc: "If a mesh stage has a payload, a task stage passes one of the same size to OpEmitMeshTasksEXT. " +
			"Vulkan 1.4.360 numbers this statement 12380.",
	})
	meshDrawIndex = diag.Declare(diag.Rule{
		ID: "pipeline-draw-index", Class: diag.Client, VUID: graphicsInfo + "pStages-09631",
		Doc: "A mesh stage that follows a task stage has no DrawIndex.",
	})
)

func (s *summarizer) addTaskPayload(out *stage, variables []typed.ID, reached reachedCode) {
	const payloadOperand = 3
	var payload typed.ID
	switch out.kind {
	case typed.MeshEXT:
		for _, id := range variables {
			if s.class(id) == spirv.StorageClassTaskPayloadWorkgroupEXT {
				payload = id
			}
		}
	case typed.TaskEXT:
		// One instruction that passes the payload is enough, as another may start no mesh workgroup.
		passing := s.find(reached, func(in *typed.Inst) bool {
			return in.Op == spirv.OpEmitMeshTasksEXT && len(in.Words) > payloadOperand
		})
		if passing != nil {
			payload = passing.Arg(payloadOperand)
		}
	}
	if payload != 0 {
		out.payload = s.variable(payload, s.DataType(payload))
	}
}

func (p *Pipeline) taskData() {
	task, mesh := p.stage(typed.Task), p.stage(typed.Mesh)
	if mesh == nil {
		return
	}
	drawIndex := mesh.input(spirv.BuiltInDrawIndex)
	if task != nil && drawIndex != nil {
		p.report(meshDrawIndex, drawIndex.at, "%v has DrawIndex after a task stage; want it passed in the payload",
			mesh).
			noteStage(task)
	}
	switch taken := mesh.payload; {
	case taken == nil:
	case task == nil:
		p.report(taskPayload, taken.at, "%v has the payload %s, but the pipeline has no task stage to pass it",
			mesh, taken.label)
	case task.payload == nil:
		p.report(taskPayload, taken.at, "%v has the payload %s, but the task stage passes none", mesh, taken.label).
			noteStage(task)
	case task.payload.bytes != taken.bytes:
		p.report(taskPayload, taken.at, "the payload %s of %v has %d bytes; want the %d that the task stage passes",
			taken.label, mesh, taken.bytes, task.payload.bytes).
			note(task.payload.at, "%v passes %s", task, task.payload.label)
	case task.payload.shape != taken.shape:
		p.reportLoose(task, mesh, task.payload, taken)
	}
}
