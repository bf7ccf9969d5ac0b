// The rules about pipelines have their cases in testdata/checks/pipeline. These tests are about the rest: the layout,
// the limits, and what a call does with its modules.

package frontend_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

// stageText builds a module with one entry point, which uses every variable that it is given.
type stageText struct {
	model, listed, decorations, globals, body string
}

func newStage(model string) *stageText { return &stageText{model: model} }

// declare adds lines, which | separates, among the decorations or the types.
func (s *stageText) declare(lines string) *stageText {
	for line := range strings.SplitSeq(lines, "|") {
		if strings.Contains(line, "Decorate") {
			s.decorations += line + "\n"
		} else {
			s.globals += line + "\n"
		}
	}
	return s
}

func (s *stageText) variable(name, class, dataType string) *stageText {
	s.listed += " %" + name
	s.body += fmt.Sprintf("%%%[1]s_used = OpCopyObject %%%[1]s_pointer %%%[1]s\n", name)
	return s.declare(fmt.Sprintf("%%%[1]s_pointer = OpTypePointer %[2]s %[3]s | %%%[1]s = OpVariable %%%[1]s_pointer %[2]s",
		name, class, dataType))
}

func (s *stageText) bind(set, binding int, name, class, dataType string) *stageText {
	s.decorations = fmt.Sprintf("OpName %%%s %[1]q\n", name) + s.decorations
	s.declare(fmt.Sprintf("OpDecorate %%%[1]s DescriptorSet %d | OpDecorate %%%[1]s Binding %[3]d", name, set, binding))
	return s.variable(name, class, dataType)
}

func (s *stageText) push(offset int, dataType string) *stageText {
	s.declare(fmt.Sprintf("OpDecorate %%Push Block | OpMemberDecorate %%Push 0 Offset %d | %%Push = OpTypeStruct %s",
		offset, dataType))
	return s.variable("push", "PushConstant", "%Push")
}

func (s *stageText) varying(class, dataType string) *stageText {
	return s.declare("OpDecorate %varying Location 0").variable("varying", class, dataType)
}

func (s *stageText) input() frontend.Input {
	mode := ""
	if s.model == "Fragment" {
		mode = "OpExecutionMode %main OriginUpperLeft"
	}
	return frontend.Input{Name: s.model, Module: []byte(`OpCapability Shader
		OpCapability RayTracingKHR
		OpCapability RuntimeDescriptorArray
		OpExtension "SPV_KHR_ray_tracing"
		OpMemoryModel Logical GLSL450
		OpEntryPoint ` + s.model + ` %main "main"` + s.listed + "\n" + mode + "\n" + s.decorations + `
		OpDecorate %length SpecId 0
		OpDecorate %Block Block
		OpMemberDecorate %Block 0 Offset 0
		%void = OpTypeVoid
		%function = OpTypeFunction %void
		%uint = OpTypeInt 32 0
		%float = OpTypeFloat 32
		%vec3 = OpTypeVector %float 3
		%length = OpSpecConstant %uint 2
		%floats = OpTypeArray %float %length
		%Block = OpTypeStruct %float
		%Sampler = OpTypeSampler
		%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
		%Images = OpTypeArray %Image %length
		%Bindless = OpTypeRuntimeArray %Image
		` + s.globals + `%main = OpFunction %void None %function
		%entry = OpLabel
		` + s.body + `OpReturn
		OpFunctionEnd`)}
}

func pipelineOf(stages ...*stageText) (p frontend.Pipeline) {
	for _, s := range stages {
		p.Inputs = append(p.Inputs, s.input())
	}
	return p
}

var (
	inVulkan     = checks.Options{Env: "vulkan1.3"}
	vertexFlag   = []string{"VK_SHADER_STAGE_VERTEX_BIT"}
	fragmentFlag = []string{"VK_SHADER_STAGE_FRAGMENT_BIT"}
	bothFlags    = slices.Concat(vertexFlag, fragmentFlag)
)

func TestLayoutMergesTheStages(t *testing.T) {
	vertex := newStage("Vertex").push(8, "%float").
		bind(0, 0, "camera", "Uniform", "%Block").
		bind(2, 1, "heights", "UniformConstant", "%Images").
		bind(2, 7, "a", "StorageBuffer", "%Block")
	fragment := newStage("Fragment").push(16, "%vec3").
		bind(2, 1, "smooth", "UniformConstant", "%Sampler").
		bind(0, 0, "camera", "Uniform", "%Block").
		bind(2, 0, "all", "UniformConstant", "%Bindless").
		bind(2, 7, "b", "UniformConstant", "%Image")
	options := frontend.Options{Checks: inVulkan, Reflect: true, Spec: map[uint32]string{0: "5"}}

	result, err := frontend.CheckPipeline(t.Context(), pipelineOf(fragment, vertex), options)
	require.ErrorIs(t, err, frontend.ErrInvalid)
	assert.Nil(t, result.Layout)

	options.Checks.Severities = map[string]checks.Severity{"07990": checks.Off}
	result, err = frontend.CheckPipeline(t.Context(), pipelineOf(fragment, vertex), options)
	require.NoError(t, err, result.Modules)
	const prefix = "VK_DESCRIPTOR_TYPE_"
	assert.Equal(t, &frontend.PipelineLayout{
		Stages: []frontend.PipelineStage{
			{Input: "Fragment", Name: "main", Stage: "Fragment"}, {Input: "Vertex", Name: "main", Stage: "Vertex"},
		},
		SetLayoutCount: 3,
		Sets: []frontend.DescriptorSet{
			{Set: 0, Bindings: []frontend.LayoutBinding{
				{DescriptorType: prefix + "UNIFORM_BUFFER", DescriptorCount: 1, StageFlags: bothFlags, Names: []string{"camera"}},
			}},
			{Set: 2, Bindings: []frontend.LayoutBinding{
				{
					Binding: 0, DescriptorType: prefix + "SAMPLED_IMAGE", DescriptorCount: 1, Unbounded: true,
					StageFlags: fragmentFlag, Names: []string{"all"},
				},
				{
					Binding: 1, DescriptorType: prefix + "COMBINED_IMAGE_SAMPLER", DescriptorCount: 5,
					StageFlags: bothFlags, Names: []string{"heights", "smooth"},
				},
				{
					Binding: 7, DescriptorType: prefix + "MUTABLE_EXT", DescriptorCount: 1, StageFlags: bothFlags,
					MutableTypes: []string{prefix + "SAMPLED_IMAGE", prefix + "STORAGE_BUFFER"}, Names: []string{"a", "b"},
				},
			}},
		},
		PushConstantRanges: []frontend.PushConstantRange{
			{StageFlags: vertexFlag, Offset: 8, Size: 4}, {StageFlags: fragmentFlag, Offset: 16, Size: 12},
		},
	}, result.Layout)
}

func TestNoStageIsInTwoPushConstantRanges(t *testing.T) {
	rays := pipelineOf(newStage("MissKHR").push(8, "%float"), newStage("RayGenerationKHR").push(0, "%vec3"),
		newStage("MissKHR").push(0, "%float"), newStage("CallableKHR"))
	result, err := frontend.CheckPipeline(t.Context(), rays, frontend.Options{Checks: inVulkan, Reflect: true})
	require.NoError(t, err)
	flags := []string{"VK_SHADER_STAGE_RAYGEN_BIT_KHR", "VK_SHADER_STAGE_MISS_BIT_KHR"}
	assert.Equal(t, []frontend.PushConstantRange{{StageFlags: flags, Size: 12}}, result.Layout.PushConstantRanges)
}

func TestOneModuleIsSpecialisedAlone(t *testing.T) {
	p := pipelineOf(newStage("Vertex").varying("Output", "%floats"), newStage("Fragment").varying("Input", "%floats"))
	options := frontend.Options{Checks: inVulkan, Spec: map[uint32]string{0: "3"}}
	_, err := frontend.CheckPipeline(t.Context(), p, options)
	require.NoError(t, err)

	p.Inputs[1].Spec = map[uint32]string{0: "4"}
	result, err := frontend.CheckPipeline(t.Context(), p, options)
	require.ErrorIs(t, err, frontend.ErrInvalid)
	assert.Contains(t, result.Diagnostics[0].Message, "location 3")

	slices.Reverse(p.Inputs)
	reversed, _ := frontend.CheckPipeline(t.Context(), p, options)
	assert.Equal(t, result.Diagnostics, reversed.Diagnostics, "the order of the modules means nothing")
}

func TestAPipelineIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := frontend.CheckPipeline(ctx, pipelineOf(newStage("Vertex")), frontend.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAHugeInterfaceIsRefusedCheaply(t *testing.T) {
	doubling := "%t0 = OpTypeStruct"
	for i := 1; i <= levels; i++ {
		doubling += fmt.Sprintf("| %%t%d = OpTypeStruct %%t%[2]d %%t%[2]d", i, i-1)
	}
	for name, vertex := range map[string]*stageText{
		"long array":    newStage("Vertex").varying("Output", "%floats"),
		"empty structs": newStage("Vertex").declare(doubling).varying("Output", fmt.Sprintf("%%t%d", levels)),
	} {
		options := frontend.Options{Spec: map[uint32]string{0: "4000000000"}}
		var err error
		allocated := allocatedBy(func() {
			_, err = frontend.CheckPipeline(t.Context(), pipelineOf(vertex), options)
		})
		require.ErrorIs(t, err, frontend.ErrUnsupported, name)
		assert.ErrorContains(t, err, "more than 65536 parts", name)
		assert.Less(t, allocated, uint64(100<<20), name)
	}
}

func TestStagesHaveALimit(t *testing.T) {
	const limit, inModule = 1 << 16, 1 << 10
	var entries strings.Builder
	for i := 1; i < inModule; i++ {
		fmt.Fprintf(&entries, "\nOpEntryPoint RayGenerationKHR %%main \"main%d\"", i)
	}
	many := newStage("RayGenerationKHR")
	many.listed = entries.String()
	p := frontend.Pipeline{Inputs: slices.Repeat([]frontend.Input{many.input()}, limit/inModule)}
	_, err := frontend.CheckPipeline(t.Context(), p, frontend.Options{Checks: inVulkan})
	require.NoError(t, err)

	p.Inputs = append(p.Inputs, newStage("MissKHR").input())
	_, err = frontend.CheckPipeline(t.Context(), p, frontend.Options{Checks: inVulkan})
	require.ErrorIs(t, err, frontend.ErrUnsupported)
	assert.ErrorContains(t, err, "more than 65536 stages")
}

// With no environment named, a module that breaks Vulkan's rules is still summed up, so that must take anything.
func TestNoEditOfAPipelineIsABug(t *testing.T) {
	device, err := checks.NewDevice("1.3")
	require.NoError(t, err)
	edited := 0
	for name, module := range testModules(t) {
		if !strings.Contains(name, "pipeline") {
			continue
		}
		random := rand.New(rand.NewPCG(1, uint64(len(module))))
		for round := range 100 {
			mutant := slices.Clone(module)
			binary.LittleEndian.PutUint32(mutant[4*(5+random.IntN(len(module)/4-5)):], random.Uint32N(48))
			options := frontend.Options{Checks: checks.Options{Env: "spv1.6", Notes: true}, Reflect: true}
			if round%2 == 1 {
				options.Checks.Device = device
			}
			_, err := frontend.CheckPipeline(t.Context(), frontend.Pipeline{Inputs: []frontend.Input{{Module: mutant}}}, options)
			require.NotErrorIs(t, err, frontend.ErrInternal, "%s, round %d", name, round)
			edited++
		}
	}
	assert.Positive(t, edited)
}
