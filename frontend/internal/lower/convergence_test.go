package lower_test

// Who runs a subgroup operation together must not change under LLVM's optimiser, nor when the shader is run.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

var (
	blockLabel = regexp.MustCompile(`^([\w.]+):`)
	listedLoop = regexp.MustCompile(`Loop at depth (\d+) containing: (.*)`)
)

// loopDepth returns how many of LLVM's loops lie around the one instruction of main that has some text, after -O2.
func loopDepth(t *testing.T, opt, text, instruction string) int {
	optimised := optimise(t, opt, text)
	code := definition(optimised, "main")
	require.Equal(t, 1, strings.Count(code, instruction), code)
	var block string
	for line := range strings.Lines(code[:strings.Index(code, instruction)]) {
		if match := blockLabel.FindStringSubmatch(line); match != nil {
			block = match[1]
		}
	}
	listing := throughOpt(t, opt, optimised, "-passes=print<loops>", "-disable-output")
	inLoop := regexp.MustCompile(`%` + regexp.QuoteMeta(block) + `(<|,|$)`)
	deepest := 0
	for _, loop := range listedLoop.FindAllStringSubmatch(listing, -1) {
		if depth, _ := strconv.Atoi(loop[1]); inLoop.MatchString(loop[2]) {
			deepest = max(deepest, depth)
		}
	}
	return deepest
}

// inSubgroup is a shader of one subgroup, in which each invocation has a key, and a place for its result.
func inSubgroup(functions, body string) string {
	return `layout(local_size_x = 8) in;
		layout(binding = 0) buffer Data { uint keys[8]; uint results[8]; };
		#define key keys[gl_LocalInvocationIndex]
		#define result results[gl_LocalInvocationIndex]
		#define COUNT result = subgroupAdd(1)
		` + functions + "void main() { uint own = key;" + body + "}"
}

// Each shader counts the invocations that leave in the same iteration, which are those that have the same key.
func TestSubgroupOperationStaysInItsIteration(t *testing.T) {
	const (
		counts  = "void count() { COUNT; }"
		attempt = "bool attempt(bool now) { if (now) { COUNT; return true; } return false; }"
	)
	keys := []uint32{5, 0, 5, 2, 5, 2, 7, 4}
	sameKey := []uint32{3, 1, 3, 2, 3, 2, 1, 1}
	for _, c := range []struct {
		name, functions, body string
		depth                 int
	}{
		{"break", "", "for (uint i = 0; ; i++) if (i == own) { COUNT; break; }", 1},
		{"break from a counted loop", "", "for (uint i = 0; i < keys[6] + 1; i++) if (i == own) { COUNT; break; }", 1},
		{"return", "", "for (uint i = 0; i < keys[6] + 1; i++) if (i == own) { COUNT; return; } result = 99;", 1},
		{"switch", "", "for (uint i = 0; ; i++) switch (own - i) { case 0: COUNT; return; case 3: continue; }", 1},
		{"a flag that the header tests", "",
			"bool done = false; for (uint i = 0; !done; i++) if (i == own) { COUNT; done = true; }", 1},
		{"a flag that the body tests", "",
			"for (uint i = 0; ; i++) { bool done = false; if (i == own) { COUNT; done = true; } if (done) break; }", 1},
		{"a flag that the latch tests", "",
			"uint i = 0; bool done = false; do { if (i++ == own) { COUNT; done = true; } } while (!done);", 1},
		{"in a called function", counts, "for (uint i = 0; ; i++) if (i == own) { count(); break; }", 1},
		{"in an arm of a called function", attempt, "for (uint i = 0; ; i++) if (attempt(i == own)) break;", 1},
		{"return from nested loops", "", `for (uint i = 0; ; i += keys[3])
			for (uint k = 0; k < keys[3]; k++) if (i + k == own) { COUNT; return; }`, 2},
		{"break from nested loops", "", `for (uint i = 0; ; i += keys[3]) {
			bool done = false;
			for (uint k = 0; k < keys[3]; k++) if (i + k == own) { COUNT; done = true; break; }
			if (done) break; }`, 2},
		{"a loop in a break", "", `for (uint i = 0; ; i++) if (i == own) {
			uint k = 0; do COUNT; while (++k < keys[3]); break; }`, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			module := fromGLSL(t, "comp", inSubgroup(c.functions, c.body))
			text := lowered(t, module)
			testtool.EachOpt(t, func(t *testing.T, opt string) {
				assert.Equal(t, c.depth, loopDepth(t, opt, text, "GroupNonUniformIAdd"))
			})
			left := execute(t, module, "", 1, slices.Concat(keys, make([]uint32, len(keys))))
			assert.Equal(t, sameKey, left[len(keys):])
		})
	}
}

func TestWithoutThePinLLVMTakesTheOperationOut(t *testing.T) {
	const body = "bool done = false; for (uint i = 0; !done; i++) if (i == own) { COUNT; done = true; }"
	text := lowered(t, fromGLSL(t, "comp", inSubgroup("", body)))
	unpinned := regexp.MustCompile(`call void @llvm.sideeffect.*`).ReplaceAllString(text, "")
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		assert.Equal(t, 0, loopDepth(t, opt, unpinned, "GroupNonUniformIAdd"))
	})
}

func TestSubgroupOperationBeforeAKillStaysInItsIteration(t *testing.T) {
	text := lowered(t, fromGLSL(t, "frag", `layout(location = 0) flat in uint own;
		layout(binding = 0) buffer Data { uint last; uint counts[]; };
		void main() { for (uint i = 0; i < last; i++) if (i == own) { counts[i] = subgroupAdd(1); discard; } }`))
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		assert.Equal(t, 1, loopDepth(t, opt, text, "GroupNonUniformIAdd"))
		assert.Equal(t, 0, loopDepth(t, opt, text, "__spirv_Kill"))
	})
}

func TestUnlockIsNotHeldBackUntilTheLoopEnds(t *testing.T) {
	const body = `bool done = false;
		while (!done) if (atomicCompSwap(keys[0], 0, 1) == 0) { atomicExchange(keys[0], 0); done = true; }`
	text := lowered(t, fromGLSL(t, "comp", inSubgroup("", body)))
	testtool.EachOpt(t, func(t *testing.T, opt string) {
		assert.Equal(t, 1, loopDepth(t, opt, text, "i32 0 syncscope"))
	})
}

func TestLoopsThatNeedNothingAreLeftAlone(t *testing.T) {
	for name, body := range map[string]string{
		"in every iteration": "for (uint i = 0; i < own; i++) result += subgroupAdd(i);",
		"after the loop":     "for (uint i = 0; i < own; i++) if (keys[i] == 3) break; COUNT;",
		"a barrier":          "for (uint i = 0; i < keys[0]; i++) if (keys[i] == 3) { barrier(); break; }",
	} {
		assert.NotContains(t, lowered(t, fromGLSL(t, "comp", inSubgroup("", body))), "sideeffect", name)
	}
}

func TestEqualOperationsInTwoArmsStayTwo(t *testing.T) {
	module := fromGLSL(t, "comp", inSubgroup("", "if (own < 5) COUNT; else COUNT;"))
	eachOptimised(t, lowered(t, module), func(t *testing.T, optimised string) {
		assert.Equal(t, 2, strings.Count(definition(optimised, "main"), "GroupNonUniformIAdd"))
	})
}

func TestReroutingMakesNoPhiOfPointersOrHandles(t *testing.T) {
	handle := stage(`OpCapability Shader | OpCapability GroupNonUniform | OpCapability ImageQuery
		OpMemoryModel Logical GLSL450 | OpEntryPoint GLCompute %main "main" %images
		OpExecutionMode %main LocalSize 8 1 1 | OpDecorate %images DescriptorSet 0 | OpDecorate %images Binding 0`,
		`%u3 = OpConstant %uint 3 | %image = OpTypeImage %uint 2D 0 0 0 1 Unknown | %three = OpTypeArray %image %u3
		%toThree = OpTypePointer UniformConstant %three | %toImage = OpTypePointer UniformConstant %image
		%images = OpVariable %toThree UniformConstant`,
		`OpBranch %loop | %loop = OpLabel | %i = OpPhi %uint %u0 %start %next %latch | OpLoopMerge %end %latch None
		OpBranch %try | %try = OpLabel | %first = OpGroupNonUniformElect %bool %u3
		OpBranchConditional %first %leave %latch
		%leave = OpLabel | %p = OpAccessChain %toImage %images %i | %chosen = OpLoad %image %p
		%again = OpGroupNonUniformElect %bool %u3 | OpBranch %end
		%latch = OpLabel | %next = OpIAdd %uint %i %u1 | OpBranch %loop
		%end = OpLabel | %levels = OpImageQueryLevels %uint %chosen`)
	for _, source := range []string{handle, golden(t, "convergence")} {
		text := lowered(t, source)
		assert.Contains(t, text, "loop.latch")
		assert.NotRegexp(t, `phi (ptr|target)`, text)
		requireValid(t, text)
	}
}

func TestManyReroutedLoopsAreNoRefusal(t *testing.T) {
	const loops = 2000
	source := stage("OpCapability GroupNonUniform |"+computeHead,
		"%u3 = OpConstant %uint 3 | %yes = OpConstantTrue %bool",
		repeat(loops, `OpBranch %loop# | %loop# = OpLabel | OpLoopMerge %end# %latch# None
			OpBranchConditional %yes %leave# %latch# | %leave# = OpLabel | %x# = OpGroupNonUniformElect %bool %u3
			OpBranch %end# | %latch# = OpLabel | OpBranch %loop# | %end# = OpLabel`))
	assert.Equal(t, loops, strings.Count(lowered(t, source), "call void @llvm.sideeffect"))
}
