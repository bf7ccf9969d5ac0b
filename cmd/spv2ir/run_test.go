package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

const dispatchExample = "../../examples/dispatch/"

// compileGLSL returns the path of a module, beside its source, shader.comp.
func compileGLSL(t *testing.T, source string, flags ...string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "shader.comp"), []byte(source), 0o666))
	flags = append(flags, "--target-env", "vulkan1.1", "shader.comp", "-o", "shader.spv")
	cmd := exec.Command(testtool.Need(t, "glslangValidator"), flags...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", output, source)
	return filepath.Join(dir, "shader.spv")
}

func runOK(t *testing.T, args ...string) string {
	status, stdout, stderr := spv2ir(append([]string{"run"}, args...)...)
	require.Equal(t, exitOK, status, stderr)
	return stdout
}

func lowerForCPU(t *testing.T, args ...string) string {
	path := filepath.Join(t.TempDir(), "shader.ll")
	status, _, stderr := spv2ir(append([]string{"--target", "cpu", "-o", path}, args...)...)
	require.Equal(t, exitOK, status, stderr)
	return path
}

func toolOutput(t *testing.T, name string, args ...string) string {
	output, err := exec.Command(name, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func workload(t *testing.T, name string) string {
	source, err := os.ReadFile(filepath.Join(testdata, "workloads", name+".comp"))
	require.NoError(t, err)
	return compileGLSL(t, string(source))
}

func TestTheCExampleLinksAndRuns(t *testing.T) {
	program := filepath.Join(t.TempDir(), "scale")
	shader := lowerForCPU(t, dispatchExample+"scale.spvasm")
	toolOutput(t, testtool.Clang(t), "-O2", shader, dispatchExample+"main.c", "-lm", "-o", program)
	assert.Equal(t, "10\n20\n30\n40\n50\n60\n70\n80\n", toolOutput(t, program))
}

func TestTheManualShowsTheCExample(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cpu.md")
	require.NoError(t, err)
	example, err := os.ReadFile(dispatchExample + "main.c")
	require.NoError(t, err)
	assert.Contains(t, string(manual), string(example))
}

func TestGDBStepsThroughAShader(t *testing.T) {
	clang, gdb := testtool.Clang(t), testtool.Need(t, "gdb")
	for name, wait := range map[string]string{"plain": "", "across a barrier": "barrier();"} {
		t.Run(name, func(t *testing.T) {
			module := compileGLSL(t, `#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Push { float factor; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    float scaled = values[i] * factor; `+wait+`
    scaled += 0.5;
    values[i] = scaled;
}
`, "-gVS")
			program := filepath.Join(t.TempDir(), "scale")
			toolOutput(t, clang, "-g", lowerForCPU(t, module), dispatchExample+"main.c", "-lm", "-o", program)
			session := toolOutput(t, gdb, "-batch", "-nx", "-iex", "set debuginfod enabled off",
				"-ex", "directory "+filepath.Dir(module), "-ex", "break shader.comp:8 if i == 2", "-ex", "run",
				"-ex", "print scaled", "-ex", "next", "-ex", "print scaled", program)
			assert.Regexp(t, `(?s)8\s+scaled \+= 0.5;\n\$1 = 30\n9\s+values\[i\] = scaled;\n\$2 = 30.5\n`, session)
		})
	}
}

// With AVX-512, LLVM can crash on a call that passes or returns a <1 x i1>.
func TestSubgroupsOfOnePassNoBooleanVectors(t *testing.T) {
	testtool.Clang(t)
	module := compileGLSL(t, `#version 450
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Values { uint values[]; };
bool isOdd(const bool wanted, uint i) { return subgroupAll(values[i] % 2 == 1) == wanted; }
void main() {
    uint i = gl_LocalInvocationIndex;
    if (i > 0 && isOdd(i < 3, i)) values[i] += 10;
}
`, "-V")
	text, err := os.ReadFile(lowerForCPU(t, "--subgroup-size", "1", module))
	require.NoError(t, err)
	assert.Contains(t, string(text), "<1 x i1>")
	assert.NotRegexp(t, `define.*<1 x i1>`, string(text))
	assert.Equal(t, "1 13 4 16\n", runOK(t, module, "--subgroup-size", "1", "--buffer", "0:0=u32:1,3,4,6", "--print", "0:0=u32"))
}

func TestResultsAreThoseOfADriver(t *testing.T) {
	testtool.Clang(t)
	t.Setenv("GOMAXPROCS", "2")
	for name, c := range map[string]struct {
		declarations, body, groups string
		before, after              []uint32
	}{
		"a negative base to a whole power": {
			"", "v[0] = uint(pow(-float(v[0]), float(v[1])));", "1", []uint32{3, 2}, []uint32{9, 2},
		},
		"Workgroup memory forgets the last group": {
			"shared uint kept;", "v[id] = ++kept;", "300", make([]uint32, 300), slices.Repeat([]uint32{1}, 300),
		},
		"a loop sees another workgroup's store": {
			"", "if (id == 0) { v[1] = 1; while (v[0] == 0) {} } else { while (v[1] == 0) {} v[0] = 5; }", "2",
			[]uint32{0, 0}, []uint32{5, 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			module := compileGLSL(t, "#version 450\nlayout(binding = 0) coherent buffer V { uint v[]; };\n"+c.declarations+
				"\nvoid main() { uint id = gl_WorkGroupID.x; "+c.body+" }\n")
			assert.Equal(t, c.after, device{"spv2ir", "run", "--timeout=60"}.run(t, module, c.before, "--groups", c.groups))
		})
	}
}

func TestLLVMVectorisesThePlainLoop(t *testing.T) {
	shader := lowerForCPU(t, "--unchecked", compileGLSL(t, `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
void main() { y[gl_GlobalInvocationID.x] += 2.0 * x[gl_GlobalInvocationID.x]; }
`))
	assert.Regexp(t, `fmul <\d+ x float>`, toolOutput(t, testtool.Clang(t), "-O2", "-S", "-emit-llvm", shader, "-o", "-"))
}

func TestCPUIRVerifiesAndNeedsOnlyLibc(t *testing.T) {
	for _, name := range []string{"saxpy", "mandelbrot", "nbody", "blur", "options", "matmul", "reduce", "scan"} {
		shader := lowerForCPU(t, workload(t, name))
		text, err := os.ReadFile(shader)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			if strings.HasPrefix(line, "declare ") {
				assert.Regexp(t, `@(llvm\.[\w.]+|snprintf|aligned_alloc|free|_setjmp|_longjmp)\(`, line)
			}
		}
		t.Run(name, func(t *testing.T) {
			testtool.EachOpt(t, func(t *testing.T, opt string) { toolOutput(t, opt, "-passes=verify", "-disable-output", shader) })
		})
	}
}

func TestElementaryFunctionsAreWithinThreeUnitsInTheLastPlace(t *testing.T) {
	testtool.Clang(t)
	functions := []struct {
		glsl string
		want func(x float64) float64
	}{
		{"sin(x)", math.Sin}, {"cos(x)", math.Cos}, {"tan(x)", math.Tan}, {"exp(x)", math.Exp}, {"exp2(x)", math.Exp2},
		{"log(x)", math.Log}, {"log2(x)", math.Log2},
		{"pow(abs(x), 2.5)", func(x float64) float64 { return math.Pow(math.Abs(x), 2.5) }},
		{"pow(1.5, x)", func(x float64) float64 { return math.Pow(1.5, x) }},
	}
	inputs := []float32{0, float32(math.Copysign(0, -1)), 1, math.Pi, math.Pi / 2, 1e-45, 88.7, -103, float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}
	for len(inputs) < 4096 {
		n := float64(len(inputs))
		inputs = append(inputs, float32(math.Sin(n)*math.Exp2(math.Mod(n, 50)-30)))
	}
	source := "#version 450\nlayout(local_size_x = 64) in;\nlayout(binding = 0) buffer B { float v[]; };\n" +
		"void main() {\nuint i = gl_GlobalInvocationID.x;\nfloat x = v[i];\n"
	for k, f := range functions {
		source += fmt.Sprintf("v[%d + i] = %s;\n", k*len(inputs), f.glsl)
	}
	path := filepath.Join(t.TempDir(), "values")
	values := append(inputs[:len(inputs):len(inputs)], make([]float32, (len(functions)-1)*len(inputs))...)
	data, err := binary.Append(nil, binary.LittleEndian, values)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, data, 0o666))
	runOK(t, compileGLSL(t, source+"}\n"), "--groups", "64", "--buffer", "0:0="+path, "--save", "0:0="+path+".out")
	data, err = os.ReadFile(path + ".out")
	require.NoError(t, err)
	_, err = binary.Decode(data, binary.LittleEndian, values)
	require.NoError(t, err)
	for k, f := range functions {
		for i, x := range inputs {
			got, want := values[k*len(inputs)+i], float32(f.want(float64(x)))
			apart := int64(math.Float32bits(got)) - int64(math.Float32bits(want))
			if bothNaN := math.IsNaN(float64(got)) && math.IsNaN(float64(want)); !bothNaN && max(apart, -apart) > 3 {
				t.Fatalf("%s at %g is %g; want %g", f.glsl, x, got, want)
			}
		}
	}
}

func TestSubgroupOperationsAtEverySize(t *testing.T) {
	testtool.Clang(t)
	const invocations = 150 // the last subgroup is partial
	module := compileGLSL(t, `#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 150) in;
layout(binding = 0) buffer B { uvec4 result[]; };
void main() {
    uint i = gl_LocalInvocationIndex, partner = subgroupShuffleXor(i, min(1u, gl_SubgroupSize - 1u));
    if (i % 3u != 0u) {
        uvec4 present = subgroupBallot(true);
        result[i] = uvec4(subgroupBallotBitCount(present & gl_SubgroupGeMask), subgroupBallotFindMSB(present), subgroupMin(i), partner);
    }
}
`)
	for _, size := range []int{1, 2, 32, 64, 128} {
		var want []string
		for i := range invocations {
			first, above, highest, lowest := i/size*size, 0, 0, i
			for j := first; j < min(first+size, invocations); j++ {
				if j%3 != 0 {
					highest, lowest, above = j-first, min(lowest, j), above+min(max(j-i+1, 0), 1)
				}
			}
			if want = append(want, fmt.Sprint(above, highest, lowest, i^min(1, size-1))); i%3 == 0 {
				want[i] = "0 0 0 0"
			}
		}
		got := runOK(t, module, "--subgroup-size", strconv.Itoa(size), "--buffer", fmt.Sprint("0:0=zero:", 16*invocations), "--print", "0:0=u32")
		assert.Equal(t, strings.Join(want, " ")+"\n", got, "size %d", size)
	}
}
