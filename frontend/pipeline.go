// Checking several modules as the stages of one pipeline. Each is checked alone and summed up, in turn and in the
// same memory. The rules about the whole then read the summaries.

package frontend

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check/pipeline"
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Pipeline is the modules of one Vulkan pipeline, in any order.
type Pipeline struct {
	Inputs []Input
	// Entries chooses the stages, each as "NAME" or "NAME:STAGE". A name chooses all that it fits, in any module, and
	// must fit one. In a module where none is chosen, every entry point is a stage.
	Entries []string
}

// Input is one module of a pipeline.
type Input struct {
	Name   string // for checks.Location.Input
	Module []byte
	Spec   map[uint32]string // unless nil, in place of Options.Spec
}

// PipelineResult is what CheckPipeline found.
type PipelineResult struct {
	Modules []ModuleResult // one for each input, unless the options were refused
	// Diagnostics are about the stages together, in the order of the inputs. There are none if a module is so
	// broken that it has no interface to compare.
	Diagnostics []checks.Diagnostic
	Omitted     int             // diagnostics past Checks.MaxDiagnostics
	Layout      *PipelineLayout // of a pipeline that passed, if Options.Reflect is set
}

// ModuleResult is the outcome of checking one module of a pipeline alone.
type ModuleResult struct {
	Result
	Err error // as Check would return it
	// Entry is for Options.Entry, to lower the module. It is set if Pipeline.Entries chose just one of its entry points.
	Entry string
}

// CheckPipeline checks each module as [Check] does, and then checks the stages together, as Vulkan's validation layer
// does when a pipeline is created. The result is never nil. The error is ErrInvalid if a module or the whole has an
// error among its diagnostics, and nothing else stopped the work.
//
// Of the options, it reads Checks, Spec and Reflect, and takes Entry as one more of the Entries.
func CheckPipeline(ctx context.Context, p Pipeline, options Options) (result *PipelineResult, err error) {
	result = &PipelineResult{}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrInternal, cause, debug.Stack())
		}
	}()
	if options.Entry != "" {
		p.Entries = append(slices.Clip(p.Entries), options.Entry)
	}
	settings := settingsOf(&options.Checks)
	err = validatePipeline(&p, &options, &settings)
	if err != nil {
		return result, err
	}
	l := linker{
		Pipeline: p, options: options, result: result, stages: pipeline.New(&settings),
		places: map[pipeline.Place]checks.Location{}, chosen: make([]bool, len(p.Entries)),
	}
	return result, l.link(ctx)
}

func validatePipeline(p *Pipeline, options *Options, settings *rule.Settings) error {
	switch {
	case len(p.Inputs) == 0:
		return fmt.Errorf("%w: a pipeline needs a module", ErrOptions)
	case options.Checks.Requirements:
		return fmt.Errorf("%w: requirements are those of one module, not of a pipeline", ErrOptions)
	case settings.Env.API != rule.Vulkan && settings.Env.API != rule.Universal:
		return fmt.Errorf("%w: a pipeline is checked by Vulkan's rules, and the environment is %s",
			ErrOptions, settings.Env.Name)
	}
	return options.Validate()
}

// linker takes one pipeline from its modules to a verdict.
type linker struct {
	Pipeline
	options   Options
	result    *PipelineResult
	workspace Workspace
	stages    *pipeline.Pipeline

	// The instructions of all the modules are numbered in one run, with a number for each header too.
	nextPlace pipeline.Place
	places    map[pipeline.Place]checks.Location // those that the summaries name

	chosen  []bool   // by entry: it fits an entry point
	offered []string // every entry point, for the message if one does not
	listed  []PipelineStage
	broken  bool  // a module has no summary
	tooMuch error // the limit on pipelines that was passed
}

func (l *linker) link(ctx context.Context) error {
	var verdict error
	l.result.Modules = make([]ModuleResult, len(l.Inputs))
	for i := range l.Inputs {
		own := &l.result.Modules[i]
		l.add(ctx, &l.Inputs[i], own)
		if own.Err != nil && (verdict == nil || errors.Is(verdict, ErrInvalid)) {
			verdict = fmt.Errorf("%s: %w", l.Inputs[i].Name, own.Err)
		}
	}
	unchosen := slices.Index(l.chosen, false)
	switch {
	case l.broken:
		return verdict
	case l.tooMuch != nil:
		return fmt.Errorf("%w: %w", ErrUnsupported, l.tooMuch)
	case unchosen >= 0 && l.offered == nil:
		return fmt.Errorf("%w: there is no entry point %q; the inputs have none", ErrOptions, l.Entries[unchosen])
	case unchosen >= 0:
		return fmt.Errorf("%w: there is no entry point %q; the inputs have %s",
			ErrOptions, l.Entries[unchosen], listed(l.offered))
	}

	findings, layout := l.stages.Check()
	g := grader{&l.options.Checks, l.stages.Env}
	var err error
	l.result.Diagnostics, l.result.Omitted, err = g.grade(g.wanted(findings), l.location)
	switch {
	case verdict != nil:
		return verdict
	case err != nil, !l.options.Reflect:
		return err
	case layout == nil:
		return fmt.Errorf("%w: the stages are not those of one pipeline, so they have no layout", ErrUnsupported)
	}
	l.result.Layout = publicLayout(layout, l.listed)
	return nil
}

func (l *linker) location(at pipeline.Place) checks.Location { return l.places[at] }

// add checks a module alone, and makes stages of its entry points.
func (l *linker) add(ctx context.Context, input *Input, own *ModuleResult) {
	options := Options{Checks: l.options.Checks, Spec: l.options.Spec}
	if input.Spec != nil {
		options.Spec = input.Spec
	}
	t := translator{Workspace: &l.workspace, ctx: ctx, options: &options, result: &own.Result}
	own.Err = t.check(input.Module)

	// A breach of the environment's or a device's rules leaves the model sound, so the pipeline is still checked.
	judged := own.Err == nil || errors.Is(own.Err, ErrInvalid)
	if !judged || t.module == nil || !t.checker.Clean() {
		l.broken = true
		return
	}
	entries := l.choose(t.module.EntryPoints, own)
	if l.tooMuch != nil {
		return
	}
	for _, ep := range entries {
		l.listed = append(l.listed, PipelineStage{Input: input.Name, Name: ep.Name, Stage: ep.Model.String()})
	}
	l.tooMuch = l.stages.Add(pipeline.Module{Context: &t.checker.Context, Place: l.placer(&t, input.Name)}, entries)
}

// choose returns the entry points of a module that are stages.
func (l *linker) choose(all []typed.EntryPoint, own *ModuleResult) []*typed.EntryPoint {
	var every, named []*typed.EntryPoint
	for i := range all {
		ep := &all[i]
		every = append(every, ep)
		l.offered = append(l.offered, strconv.Quote(ep.Name+":"+ep.Model.String()))
		isNamed := false
		for k, wanted := range l.Entries {
			if namesEntry(wanted, ep) {
				l.chosen[k], isNamed = true, true
			}
		}
		if isNamed {
			named = append(named, ep)
		}
	}
	switch len(named) {
	case 0:
		return every
	case 1:
		own.Entry = named[0].Name + ":" + named[0].Model.String()
	}
	return named
}

// placer returns what numbers the instructions of the current module. It locates each at once, because the model is
// gone by the time that a rule names one.
func (l *linker) placer(t *translator, input string) func(*typed.Inst) pipeline.Place {
	first := l.nextPlace + 1
	l.nextPlace = first + len(t.module.Insts)
	inModule := newLocator(t.module, &t.source)
	return func(in *typed.Inst) pipeline.Place {
		index := diag.Header
		if in != nil {
			index = int(in.Index)
		}
		_, known := l.places[first+index]
		if !known {
			at := inModule.locate(index)
			at.Input = input
			l.places[first+index] = at
		}
		return first + index
	}
}
