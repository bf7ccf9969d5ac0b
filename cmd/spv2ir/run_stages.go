// Choosing the entry points of a run. Each module is checked once for what it declares, because the images depend on
// that, and the code that it is lowered to depends on the images.

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
)

// A stage is one entry point of one module.
type stage struct {
	path   string
	module []byte
	*frontend.EntryPoint
	uses *frontend.Reflection
}

func (s stage) String() string { return s.Name + ":" + s.Stage }

// noFragments stands in for the fragment shader of a draw that has none, which leaves only the depth.
const noFragments = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
%void = OpTypeVoid
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%entry = OpLabel
OpReturn
OpFunctionEnd
`

// reported is a failure whose message has been printed. It holds the exit status.
type reported int

func (reported) Error() string { return "a module was refused" }

// report prints what became of a module, and returns a failure as an error.
func (r *runRequest) report(path string, result *frontend.Result, err error) error {
	o := newOutcome(path, result, err)
	_ = checks.WriteText(r.err, o.report, r.colored())
	if o.status != exitOK {
		return reported(o.status)
	}
	return nil
}

// chooseStages returns one compute shader or kernel, or else the stages of a draw in their order.
func (r *runRequest) chooseStages(ctx context.Context, paths []string) ([]stage, error) {
	var stages []stage
	unmatched := map[string]error{}
	matched := map[string]bool{}
	for _, path := range paths {
		module, err := r.files.Read(path, maxModuleBytes, new(bytes.Buffer))
		if err != nil {
			return nil, r.report(path, &frontend.Result{}, err)
		}
		before := len(stages)
		for _, entry := range r.entries {
			found, err := r.inspect(ctx, path, module, entry)
			if errors.Is(err, frontend.ErrOptions) {
				unmatched[entry] = err
				continue
			} else if err != nil {
				return nil, err
			}
			stages, matched[entry] = append(stages, found...), true
		}
		if len(stages) == before {
			found, err := r.inspect(ctx, path, module, "")
			if err != nil {
				return nil, err
			}
			stages = append(stages, found...)
		}
	}
	for _, entry := range r.entries {
		if !matched[entry] {
			return nil, unmatched[entry]
		}
	}
	stages, err := arrange(stages, len(paths) == 1 && r.entries == nil)
	if err != nil || len(stages) == 1 {
		return stages, err
	}
	return stages, r.link(ctx, stages[0], stages[1])
}

// link refuses two stages that Vulkan would not take as a pipeline, because what they drew would mean nothing.
// It names Vulkan as the environment, which makes a mismatch an error even without --strict.
func (r *runRequest) link(ctx context.Context, vertex, fragment stage) error {
	options := frontend.Options{Checks: r.options.Checks, Spec: r.options.Spec}
	if !strings.HasPrefix(options.Checks.Env, "vulkan") {
		options.Checks.Env = "vulkan1.4"
	}
	pipeline := frontend.Pipeline{Entries: r.entries}
	for _, s := range slices.CompactFunc([]stage{vertex, fragment}, func(a, b stage) bool { return a.path == b.path }) {
		pipeline.Inputs = append(pipeline.Inputs, frontend.Input{Name: shownName(s.path), Module: s.module})
	}
	result, err := frontend.CheckPipeline(ctx, pipeline, options)

	// Each module has passed alone, by the user's own options.
	isError := func(d checks.Diagnostic) bool { return d.Severity == checks.Error }
	if errors.Is(err, frontend.ErrInvalid) && !slices.ContainsFunc(result.Diagnostics, isError) {
		err = nil
	}
	return r.report(fragment.path, &frontend.Result{Diagnostics: result.Diagnostics, Omitted: result.Omitted}, err)
}

// inspect returns the entry points of a module that a name chooses, or all of them.
func (r *runRequest) inspect(ctx context.Context, path string, module []byte, entry string) ([]stage, error) {
	options := r.options
	options.Entry = entry
	result, err := frontend.Check(ctx, module, options)
	switch {
	case errors.Is(err, frontend.ErrOptions) && entry != "":
		return nil, fmt.Errorf("%s: %w", path, err)
	case err == nil && len(result.Reflection.EntryPoints) == 0:
		err = fmt.Errorf("%w: a run needs an entry point, and the module has none", frontend.ErrUnsupported)
	}
	if err != nil {
		return nil, r.report(path, result, err)
	}
	var stages []stage
	for i := range result.Reflection.EntryPoints {
		stages = append(stages, stage{path, module, &result.Reflection.EntryPoints[i], result.Reflection})
	}
	return stages, nil
}

// arrange may pass over the other entry points of a module for its one compute shader, if the user has not chosen.
func arrange(stages []stage, mayPassOver bool) ([]stage, error) {
	of := func(names ...string) []stage {
		return slices.DeleteFunc(slices.Clone(stages), func(s stage) bool { return !slices.Contains(names, s.Stage) })
	}
	computing, vertex, fragment := of("GLCompute", "Kernel"), of("Vertex"), of("Fragment")
	switch {
	case len(stages) == 1:
		return stages, nil
	case len(computing) == 1 && mayPassOver:
		return computing, nil
	case len(vertex) == 1 && len(fragment) == 1 && len(stages) == 2:
		return append(vertex, fragment...), nil
	}
	var names []string
	for _, s := range stages {
		if !slices.Contains([]string{"GLCompute", "Kernel", "Vertex", "Fragment"}, s.Stage) && !mayPassOver {
			return nil, fmt.Errorf("%w: a draw has only Vertex and Fragment shaders, and %q of %s is a %s entry point",
				frontend.ErrUnsupported, s.Name, s.path, s.Stage)
		}
		names = append(names, strconv.Quote(s.String()))
	}
	const most = 20
	if len(names) > most {
		names = append(names[:most], "...")
	}
	return nil, runUsageError(fmt.Errorf("a run takes one entry point, or a vertex and a fragment shader; with --entry, choose from %s",
		strings.Join(names, ", ")))
}

// usedBy returns the resources of all of some stages.
func usedBy(stages []stage) *frontend.Reflection {
	var all frontend.Reflection
	for _, s := range stages {
		for _, binding := range s.uses.Bindings {
			if slices.Contains(binding.Stages, s.Stage) {
				all.Bindings = append(all.Bindings, binding)
			}
		}
		all.PushConstants = append(all.PushConstants, s.uses.PushConstants...)
	}
	return &all
}

// lower makes each stage's IR, prints its diagnostics, and reports whether any of them prints as it runs.
func (r *runRequest) lower(ctx context.Context, stages []stage) (shaders []runner.Shader, prints bool, err error) {
	options := r.options
	options.WorkgroupSize, options.Known = r.size.groupSize(), r.job.Known()
	unusedSpec := map[uint32]int{}
	for i, s := range stages {
		options.Entry = s.String()
		lowered, err := frontend.Translate(ctx, s.module, options)
		if i > 0 && s.path == stages[0].path && err == nil {
			lowered.Diagnostics, lowered.Omitted = nil, 0 // they have been shown
		}
		err = r.report(s.path, lowered, err)
		if err != nil {
			return nil, false, err
		}
		for _, id := range lowered.UnusedSpec {
			unusedSpec[id]++
			if unusedSpec[id] == len(stages) {
				r.warnOfUnusedSpec([]uint32{id})
			}
		}
		shaders, prints = append(shaders, shaderOf(lowered)), prints || lowered.IR.Lookup("spv2ir_print") != 0
	}
	if stages[len(stages)-1].Stage != "Vertex" {
		return shaders, prints, nil
	}
	lowered, err := frontend.Translate(ctx, []byte(noFragments), frontend.Options{Target: frontend.CPU, Reflect: true})
	if err != nil {
		return nil, false, err
	}
	return append(shaders, shaderOf(lowered)), prints, nil
}

func shaderOf(lowered *frontend.Result) runner.Shader {
	return runner.Shader{IR: []byte(lowered.IR.String()), EntryPoint: &lowered.Reflection.EntryPoints[0]}
}
