package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func compileFragment(t *testing.T, source string, flags ...string) string {
	return compileGLSL(t, source, append(flags, "-S", "frag")...)
}

func readPicture(t *testing.T, path string) *picture.Picture {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	p, err := picture.Decode(file)
	require.NoError(t, err)
	return p
}

// Processors differ in their last bits, which may move a colour a little.
func TestTheREADMEShowsWhatItsCommandDraws(t *testing.T) {
	testtool.Clang(t)
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	const source, shown = "examples/draw/sphere.spvasm", "examples/draw/sphere.png"
	assert.Contains(t, string(readme), "]("+shown+")")
	_, flags, found := strings.Cut(string(readme), "\nspv2ir run "+source)
	require.True(t, found)
	flags, _, _ = strings.Cut(flags, "\n")

	want := readPicture(t, "../../"+shown)
	glsl, err := os.ReadFile("../../examples/draw/sphere.frag")
	require.NoError(t, err)
	for _, module := range []string{"../../" + source, compileFragment(t, string(glsl))} {
		drawn := filepath.Join(t.TempDir(), "sphere.png")
		runOK(t, append(strings.Fields(strings.Replace(flags, "sphere.png", drawn, 1)), module)...)
		got := readPicture(t, drawn)
		require.Equal(t, want.Size, got.Size)
		differing := 0
		for i, x := range got.Bytes {
			if max(x, want.Bytes[i])-min(x, want.Bytes[i]) > 2 {
				differing++
			}
		}
		assert.Less(t, differing, len(want.Bytes)/1000)
	}
}

func TestAPictureDoesNotDependOnTheCores(t *testing.T) {
	testtool.Clang(t)
	vertex := compileGLSL(t, `#version 450
layout(location = 0) out vec3 shade;
void main() {
    uvec4 h = uint(gl_VertexIndex + 999 * gl_InstanceIndex) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);
    vec4 r = vec4(h * (h >> 9) >> 16) / 65536.0;
    shade = r.xyz;
    gl_Position = vec4(3.0 * r.xy - 1.5, floor(4.0 * r.z) / 3.0, 0.9 + r.w / 4.0);
}
`, "-S", "vert")
	fragment := compileFragment(t, `#version 450
layout(location = 0) in vec3 shade;
layout(location = 0) out vec4 color;
void main() { if (shade.x < 0.3) discard; color = vec4(shade + 9.0 * fwidth(shade), gl_FrontFacing); }
`)
	var pictures []string
	for _, cores := range []string{"1", "7"} {
		draw := exec.Command("spv2ir", "run", vertex, fragment, "--draw", "900,3", "--size", "99x201", "--depth", "--color", "0=rgba8",
			"--print", "color0=u32", "--print", "depth=f32")
		draw.Env = append(os.Environ(), "GOMAXPROCS="+cores)
		output, err := draw.Output()
		require.NoError(t, err)
		pictures = append(pictures, string(output))
	}
	assert.Equal(t, pictures[0], pictures[1])
	assert.Greater(t, len(slices.Compact(strings.Fields(pictures[0]))), 99*201)
}

// With debug information the fragments of a quad run one after the other, and meet in memory.
func TestDerivativesAreTheSameAloneAndInLanes(t *testing.T) {
	testtool.Clang(t)
	const source = `#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec2 result;
layout(binding = 0) buffer B { uint alive; };
void main() {
    vec2 p = floor(gl_FragCoord.xy);
    if (p.x == 1.0) demote;
    float sum = 0.0, unused = 0.0;
    for (float i = 1.0; i <= 2.0; i++) {
        sum += dFdx(i * p.x * p.y);
        if (p.y == i) unused += dFdy(p.y);
    }
    atomicAdd(alive, 1u);
    result = vec2(sum, dFdyCoarse(p.x * p.y * p.y));
}
`
	var want []string
	for n := range 9 {
		x, y := n%3, n/3
		want = append(want, fmt.Sprint(3*y*(1-x%2), x/2*2*(y/2*4+1)))
	}
	for _, flag := range []string{"-V", "-gVS"} {
		got := runOK(t, compileFragment(t, source, flag), "--size", "3x3", "--color", "0=rg32f", "--buffer", "0:0=zero:4",
			"--print", "color0=f32", "--print", "0:0=u32")
		assert.Equal(t, strings.Join(want, " ")+"\n6\n", got, flag)
	}
}

const rasterizerExample = "../../examples/draw/main.c"

func TestTheManualShowsTheRasterizerExample(t *testing.T) {
	manual, err := os.ReadFile("../../docs/draw.md")
	require.NoError(t, err)
	example, err := os.ReadFile(rasterizerExample)
	require.NoError(t, err)
	assert.Contains(t, string(manual), string(example))
}

func TestGDBStopsOnOnePixel(t *testing.T) {
	clang, gdb := testtool.Clang(t), testtool.Need(t, "gdb")
	module := compileFragment(t, `#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float slope = dFdx(uv.x * gl_FragCoord.y);
    float shade = 8.0 * slope + uv.y;
    color = vec4(shade);
}
`, "-gVS")
	program := filepath.Join(t.TempDir(), "draw")
	toolOutput(t, clang, "-g", "-I../../include", lowerForCPU(t, module), rasterizerExample, "-lm", "-o", program)
	session := toolOutput(t, gdb, "-batch", "-nx", "-iex", "set debuginfod enabled off",
		"-ex", "break shader.comp:7 if gl_FragCoord[0] == 2.5 && gl_FragCoord[1] == 1.5", "-ex", "run",
		"-ex", "print shade", "-ex", "print uv", program)
	assert.Contains(t, session, "$1 = 3.375\n$2 = {0.625, 0.375}\n")
}

func TestAProgramWithTheFirstHeaderStillRuns(t *testing.T) {
	// It passes a job that ends after the push constants, at the very end of its memory.
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "main.c"), []byte(`#include <stdint.h>
#include <sys/mman.h>
struct buffer { uint32_t set, binding; void *data; uint64_t size; };
struct job { const struct buffer *buffers; uint32_t buffer_count, groups[3]; const void *push; uint64_t push_size; };
int spv2ir_dispatch(const struct job *, uint64_t, uint64_t, char *);
int main(void) {
  _Alignas(16) float values[4] = {1, 2, 3, 4}, factor = 10;
  char error[512], *pages = mmap(0, 1 << 17, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  mprotect(pages + (1 << 16), 1 << 16, PROT_NONE);
  struct job *job = (struct job *)(pages + (1 << 16)) - 1;
  *job = (struct job){&(struct buffer){0, 0, values, sizeof values}, 1, {1, 1, 1}, &factor, sizeof factor};
  return spv2ir_dispatch(job, 0, 1, error) || values[3] != 40;
}
`), 0o600))
	program := filepath.Join(folder, "old")
	toolOutput(t, testtool.Clang(t), lowerForCPU(t, dispatchExample+"scale.spvasm"), filepath.Join(folder, "main.c"), "-o", program)
	toolOutput(t, program)
}
