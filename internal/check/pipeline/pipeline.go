// Package pipeline holds the rules that only the stages of one Vulkan pipeline, taken together, can break.
//
// It is no topic of the checker, and costs a single module nothing. Each module is checked alone first. Add then takes
// a small summary of the entry points that are stages, so that the model's memory can serve the next module, and the
// rules read only those summaries.
package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// MaxStages is several times what the largest ray tracing pipelines have.
const MaxStages = 1 << 16

// The beginnings of VUIDs.
const (
	runtimeSpirv = "VUID-RuntimeSpirv-"
	graphicsInfo = "VUID-VkGraphicsPipelineCreateInfo-"
	computeInfo  = "VUID-VkComputePipelineCreateInfo-"
	rayInfo      = "VUID-VkRayTracingPipelineCreateInfoKHR-"
	layoutInfo   = "VUID-VkPipelineLayoutCreateInfo-"
)

// Place stands for an instruction of one of the modules. The caller numbers them, and findings come in that order.
type Place = int

// Module is one module of a pipeline, in which the checker found no Error.
type Module struct {
	*rule.Context
	// Place numbers an instruction, or the header for nil. It is called only for those that a finding may name.
	Place func(*typed.Inst) Place
}

// Pipeline collects stages, and then checks them.
type Pipeline struct {
	// Env is Vulkan. It is Assumed if the user named neither a Vulkan environment nor a device.
	Env    rule.Env
	device *vulkan.Device
	log    diag.Log

	stages  []*stage
	present typed.Stages
	passed  passedData
	// broken has the VUIDs that some module breaks alone, which the whole would only repeat.
	broken map[string]bool
	// usesHeaps says that the descriptors may be in heaps, and then there is no layout to have limits.
	usesHeaps bool
}

// New returns a pipeline with no stages.
func New(settings *rule.Settings) *Pipeline {
	p := &Pipeline{Env: settings.Env, device: settings.Device, passed: passedData{}, broken: map[string]bool{}}
	if !settings.Vulkan() {
		p.Env, _ = rule.EnvByName("vulkan" + vulkan.Latest.String())
		p.Env.Assumed = settings.Device == nil
	}
	return p
}

// Add makes stages of some entry points of a module. An error names a limit that they pass.
func (p *Pipeline) Add(m Module, entries []*typed.EntryPoint) error {
	if len(p.stages)+len(entries) > MaxStages {
		return fmt.Errorf("the pipeline has more than %d stages", MaxStages)
	}
	if len(entries) == 0 {
		p.report(notAStage, m.Place(nil), "the module has no entry point; want one to be a stage")
	}
	s := summarizer{Module: m, measures: make([]measure, m.NumTypes()), descriptors: map[typed.ID]*descriptor{}}
	for _, ep := range entries {
		next := &stage{kind: ep.Stage, name: ep.Name, at: m.Place(ep.At)}
		// Only a ray tracing stage may come twice. Any other is refused for that, and needs no summary.
		if ep.Stage&typed.RayTracing != 0 || ep.Stage&p.present == 0 {
			err := s.summarize(next, ep)
			if err != nil {
				return err
			}
		}
		p.stages = append(p.stages, next)
		p.present |= ep.Stage
	}
	s.addPassedData(p.passed)
	p.usesHeaps = p.usesHeaps || m.Has(spirv.CapabilityDescriptorHeapEXT)
	for _, found := range m.Log.Findings() {
		p.broken[found.VUID] = true
	}
	return nil
}

// Check runs the rules, once. The layout is nil if the stages are not those of one pipeline.
func (p *Pipeline) Check() ([]*diag.Finding, *Layout) {
	slices.SortStableFunc(p.stages, func(a, b *stage) int { return cmp.Compare(rank(a.kind), rank(b.kind)) })
	if !p.areOnePipeline() {
		return p.log.Findings(), nil
	}
	p.missingStages()
	for i := 1; i < len(p.stages); i++ {
		before, after := p.stages[i-1], p.stages[i]
		if feeds(before.kind, after.kind) {
			p.matchVaryings(before, after)
			p.matchBuiltIns(before, after)
		}
	}
	p.tessellation()
	p.transformFeedback()
	p.viewports()
	p.taskData()
	p.rayData()
	layout := p.mergeLayout()
	if p.device != nil {
		p.holdToDevice(layout)
	}
	return p.log.Findings(), layout
}

// stage returns the first stage of some kinds, or nil.
func (p *Pipeline) stage(kinds typed.Stages) *stage {
	if p.present&kinds == 0 {
		return nil
	}
	return p.stages[slices.IndexFunc(p.stages, func(s *stage) bool { return s.kind&kinds != 0 })]
}

// byKind chooses among the VUIDs that the three kinds of pipeline have for one statement.
func (p *Pipeline) byKind(graphics, compute, rays string) string {
	switch {
	case p.present&typed.RayTracing != 0:
		return rays
	case p.present&typed.Compute != 0:
		return compute
	}
	return graphics
}

// finding adds to a reported breach. If the log had no room for that, it ignores every call.
type finding struct{ found *diag.Finding }

func (p *Pipeline) report(r *diag.Rule, at Place, format string, args ...any) finding {
	found := p.log.Add(r, at)
	if found != nil {
		found.Message = fmt.Sprintf(format, args...)
	}
	return finding{found}
}

func (f finding) vuid(vuid string) finding {
	if f.found != nil {
		f.found.VUID = vuid
	}
	return f
}

// note points to the other side of the breach, which is most often in another module.
func (f finding) note(at Place, format string, args ...any) finding {
	if f.found != nil {
		f.found.Notes = append(f.found.Notes, diag.Remark{Message: fmt.Sprintf(format, args...), At: at})
	}
	return f
}

// noteStage points to a stage's entry point.
func (f finding) noteStage(s *stage) finding { return f.note(s.at, "%v is declared here", s) }
