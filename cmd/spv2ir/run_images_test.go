// These tests hold images to a model. Each runs twice: with a binding for each image, whose code is then specialised,
// and with all of them in one array, whose code must read the format and the sampler as it runs.

package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/testtool"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// An arrangement says how some images of one type are bound.
type arrangement struct{ inArray bool }

func eachArrangement(t *testing.T, test func(t *testing.T, a arrangement)) {
	testtool.Clang(t)
	for name, a := range map[string]arrangement{"specialised": {false}, "general": {true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, a)
		})
	}
}

func (a arrangement) declare(set, count int, typ, name string) (text string) {
	if a.inArray {
		return fmt.Sprintf("layout(set = %d, binding = 0) %s %s[%d];\n", set, typ, name, count)
	}
	for n := range count {
		text += fmt.Sprintf("layout(set = %d, binding = %d) %s %s%[2]d;\n", set, n, typ, name)
	}
	return text
}

// forEach repeats a statement for each image n. In it, # turns a variable's name into that image's.
func (a arrangement) forEach(count int, statement string) (text string) {
	if a.inArray {
		return fmt.Sprintf("for (int n = 0; n < %d; n++) { %s }\n", count, strings.ReplaceAll(statement, "#", "[n]"))
	}
	for n := range count {
		text += fmt.Sprintf("{ int n = %d; %s }\n", n, strings.ReplaceAll(statement, "#", strconv.Itoa(n)))
	}
	return text
}

func (a arrangement) bind(set, n int) string {
	if a.inArray {
		return fmt.Sprintf("%d:0:%d", set, n)
	}
	return fmt.Sprintf("%d:%d", set, n)
}

func writeKTX2(t *testing.T, p *picture.Picture) string {
	path := filepath.Join(t.TempDir(), "image.ktx2")
	encode, err := p.Encoder(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, encode(), 0o600))
	return path
}

func numbersOf(t *testing.T, line string) (numbers []float64) {
	for _, field := range strings.Fields(line) {
		x, err := strconv.ParseFloat(field, 64)
		require.NoError(t, err)
		numbers = append(numbers, x)
	}
	return numbers
}

// channelOf is the model of a format.
func channelOf(f texel.Format, bytes []byte, channel int) float64 {
	width := uint(f.Bits[channel])
	if width == 0 {
		return float64(channel / 3)
	}
	reversed := slices.Clone(bytes[:f.Bytes()])
	slices.Reverse(reversed)
	whole := new(big.Int).SetBytes(reversed)
	bits := whole.Rsh(whole, uint(f.Offset(channel))).Uint64() & (1<<width - 1)
	signed, unit := float64(int64(bits<<(64-width))>>(64-width)), float64(bits)/float64(uint64(1)<<width-1)
	switch {
	case f.Kind == texel.UInt:
		return float64(bits)
	case f.Kind == texel.SInt:
		return signed
	case f.Kind == texel.SNorm:
		return max(signed/float64(uint64(1)<<(width-1)-1), -1)
	case f.Kind == texel.SRGB && channel < 3 && unit > 0.04045:
		return math.Pow((unit+0.055)/1.055, 2.4)
	case f.Kind == texel.SRGB && channel < 3:
		return unit / 12.92
	case f.Kind != texel.Float:
		return unit
	case width == 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	fractionBits := min(width-5, 10)
	exponent, fraction := int(bits>>fractionBits&31), float64(bits&(1<<fractionBits-1))/float64(uint64(1)<<fractionBits)
	return math.Copysign(math.Ldexp(fraction+float64(min(exponent, 1)), max(exponent, 1)-15), 0.5-float64(bits>>15))
}

// finiteNoise returns a row of texels that has no infinity and no NaN, whose bits a copy need not keep.
func finiteNoise(t *testing.T, f texel.Format, width int) *picture.Picture {
	p, err := picture.Blank(picture.Shape{Dim: "2D"}, f, []uint32{uint32(width), 1})
	require.NoError(t, err)
	_, _ = rand.NewChaCha8([32]byte{}).Read(p.Bytes)
	for i := range width * 4 {
		if f.Kind == texel.Float && f.Bits[i%4] != 0 {
			top := i/4*8*f.Bytes() + f.Offset(i%4) + int(f.Bits[i%4]) - 2
			p.Bytes[top/8] &^= 1 << (top % 8)
		}
	}
	return p
}

func TestEveryFormatIsReadAndWritten(t *testing.T) {
	const width = 16
	for component, prefix := range map[string]string{"float32": "", "int32": "i", "uint32": "u"} {
		formats := slices.DeleteFunc(texel.Formats(), func(f texel.Format) bool { return f.Component() != component })
		eachArrangement(t, func(t *testing.T, a arrangement) {
			module := compileGLSL(t, "#version 450\nlayout(local_size_x = 16) in;\n"+
				"layout(binding = 0) buffer B { "+prefix+"vec4 seen[]; };\n"+
				a.declare(1, len(formats), "uniform "+prefix+"sampler2D", "source")+
				a.declare(2, len(formats), "writeonly uniform "+prefix+"image2D", "copy")+
				"void main() { ivec2 at = ivec2(gl_LocalInvocationID.xy);\n"+
				a.forEach(len(formats), "imageStore(copy#, at, seen[16 * n + at.x] = texelFetch(source#, at, 0));")+"}\n")
			args := []string{module, "--buffer", fmt.Sprint("0:0=zero:", 16*width*len(formats)), "--print", "0:0=" + component[:1] + "32"}
			folder := t.TempDir()
			for n, f := range formats {
				args = append(args, "--image", a.bind(1, n)+"="+writeKTX2(t, finiteNoise(t, f, width)),
					"--image", a.bind(2, n)+"="+f.Name+":16,1", "--save", a.bind(2, n)+"="+filepath.Join(folder, f.Name))
			}
			seen := numbersOf(t, runOK(t, args...))
			for n, f := range formats {
				source := finiteNoise(t, f, width).Bytes
				copied, err := os.ReadFile(filepath.Join(folder, f.Name))
				require.NoError(t, err)
				for i := range 4 * width {
					want := channelOf(f, source[i/4*f.Bytes():], i%4)
					require.InDelta(t, want, seen[4*width*n+i], math.Abs(want)*2e-7, "%s, number %d", f.Name, i)
					require.Equal(t, want, channelOf(f, copied[i/4*f.Bytes():], i%4), "%s, number %d", f.Name, i)
				}
			}
		})
	}
}

// levelsOf returns an r32f image with a value for each level, layer and texel.
func levelsOf(shape picture.Shape, width, height, layers, levels int, value func(level, layer, i, j int) float64) *picture.Picture {
	format, _ := texel.ParseFormat("r32f")
	p := &picture.Picture{Shape: shape, Format: format, Size: [3]uint32{uint32(width), uint32(height), 1}, Layers: uint32(layers), Levels: levels}
	for level := range levels {
		w, h := max(width>>level, 1), max(height>>level, 1)
		for n := range layers * h * w {
			p.Bytes = binary.LittleEndian.AppendUint32(p.Bytes, math.Float32bits(float32(value(level, n/w/h, n%w, n/w%h))))
		}
	}
	return p
}

func patterned(level, _, i, j int) float64 { return float64((7*i + 13*j + 29*level) % 17) }

// sampleModel samples the patterned image of 6 × 5 texels and 3 levels.
func sampleModel(s texel.Sampler, u, v, lod float64) float64 {
	wrap := func(i, size int, mode uint32) int {
		mirrored := max(i, -1-i)
		return []int{
			texel.Repeat: (i%size + size) % size, texel.Mirror: min(mirrored%(2*size), 2*size-1-mirrored%(2*size)),
			texel.Clamp: min(max(i, 0), size-1), texel.Border: i, texel.MirrorOnce: min(mirrored, size-1),
		}[mode]
	}
	lod = min(max(lod+float64(s.LODBias), float64(s.MinLOD)), float64(s.MaxLOD))
	linear := lod <= 0 && s.MagFilter == texel.Linear || lod > 0 && s.MinFilter == texel.Linear
	onLevel := func(level int) float64 {
		w, h := max(6>>level, 1), max(5>>level, 1)
		at := func(x, y float64) float64 {
			i, j := wrap(int(math.Floor(x)), w, s.AddressModes[0]), wrap(int(math.Floor(y)), h, s.AddressModes[1])
			if i < 0 || i >= w || j < 0 || j >= h {
				return float64(s.BorderColor / texel.OpaqueWhite)
			}
			return patterned(level, 0, i, j)
		}
		if !linear {
			return at(u*float64(w), v*float64(h))
		}
		x, y := u*float64(w)-0.5, v*float64(h)-0.5
		a, b := x-math.Floor(x), y-math.Floor(y)
		return (1-b)*((1-a)*at(x, y)+a*at(x+1, y)) + b*((1-a)*at(x, y+1)+a*at(x+1, y+1))
	}
	level := min(max(lod, 0), 2)
	if s.MipmapMode != texel.Linear {
		return onLevel(int(math.Ceil(level+0.5)) - 1)
	}
	return (1-(level-math.Floor(level)))*onLevel(int(level)) + (level-math.Floor(level))*onLevel(min(int(level)+1, 2))
}

func TestSamplingFollowsTheFormulas(t *testing.T) {
	samplers := []string{
		"nearest", "linear", "linear,mirror,border,white", "mag-linear,mirror-once,clamp,bias=0.5",
		"min-linear,mip-linear,border,mirror,min-lod=0.25,max-lod=1.5",
	}
	const queries = 64
	random, points := rand.New(rand.NewPCG(1, 2)), []string{}
	for range queries {
		// In steps of 1/64, no product with a size rounds.
		points = append(points, fmt.Sprintf("%g,%g,%g,0", float64(random.IntN(400)-170)/64, float64(random.IntN(400)-170)/64, random.Float64()*4-1))
	}
	eachArrangement(t, func(t *testing.T, a arrangement) {
		module := compileGLSL(t, "#version 450\nlayout(local_size_x = 64) in;\n"+
			"layout(binding = 0) buffer B { float seen[]; };\nlayout(binding = 1) buffer Q { vec4 queries[]; };\n"+
			a.declare(1, len(samplers), "uniform sampler2D", "image")+
			"void main() { uint i = gl_LocalInvocationIndex; vec4 q = queries[i];\n"+
			a.forEach(len(samplers), "seen[64 * n + i] = textureLod(image#, q.xy, q.z).r;")+"}\n")
		args := []string{module, "--buffer", fmt.Sprint("0:0=zero:", 4*queries*len(samplers)), "--print", "0:0=f32",
			"--buffer", "0:1=f32:" + strings.Join(points, ",")}
		for n, words := range samplers {
			args = append(args, "--sampler", a.bind(1, n)+"="+words,
				"--image", a.bind(1, n)+"="+writeKTX2(t, levelsOf(picture.Shape{Dim: "2D"}, 6, 5, 1, 3, patterned)))
		}
		for i, got := range numbersOf(t, runOK(t, args...)) {
			s, _ := texel.ParseSampler(samplers[i/queries])
			q := numbersOf(t, strings.ReplaceAll(points[i%queries], ",", " "))
			require.InDelta(t, sampleModel(s, q[0], q[1], q[2]), got, 1e-4, "%s at %v", samplers[i/queries], q)
		}
	})
}

func TestACubeBlendsAcrossItsEdgesAndCorners(t *testing.T) {
	testtool.Clang(t)
	faces := []float64{1, 10, 100, 1000, 10000, 100000}
	cube := levelsOf(picture.Shape{Dim: "Cube"}, 4, 4, 6, 1, func(_, face, _, _ int) float64 { return faces[face] })
	module := compileGLSL(t, `#version 450
layout(local_size_x = 3, local_size_y = 3, local_size_z = 3) in;
layout(binding = 0) buffer B { float seen[]; };
layout(binding = 1) uniform samplerCube cube;
void main() { seen[gl_LocalInvocationIndex] = textureLod(cube, vec3(gl_LocalInvocationID) - 1.0, 0.0).r; }
`)
	seen := numbersOf(t, runOK(t, module, "--image", "0:1="+writeKTX2(t, cube), "--sampler", "0:1=linear",
		"--buffer", "0:0=zero:108", "--print", "0:0=f32"))
	for i, got := range seen {
		sum, count := 0.0, 0.0
		for axis, step := range []int{i % 3, i / 3 % 3, i / 9} {
			if step != 1 {
				sum, count = sum+faces[2*axis+1-step/2], count+1
			}
		}
		if count > 0 {
			assert.InEpsilon(t, sum/count, got, 1e-5, i)
		}
	}
}

func TestOutsideAnImageNothingIsTouched(t *testing.T) {
	testtool.Clang(t)
	module := compileGLSL(t, `#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint seen[]; };
layout(binding = 1, r32ui) uniform uimage2D counts;
layout(binding = 2) uniform sampler2D colors;
void main() {
    int i = int(gl_LocalInvocationIndex);
    ivec2 at = ivec2(i < 2 ? i : i * 1000003 * (i % 2 * 2 - 1), 0);
    imageStore(counts, at, uvec4(5));
    seen[i] = imageAtomicAdd(counts, at, 2u) + imageLoad(counts, at).r;
    // No coordinate, however odd, leads out of the image.
    vec2 odd = vec2(uintBitsToFloat(0x7f000000u + 0x400000u * uint(i)));
    seen[i] += uint(textureLod(colors, odd, odd.x).r > 0.0) + uint(texelFetch(colors, at, i * 9).r);
}
`)
	assert.Equal(t, "12 12 0 0 0 0 0 0\n7 7\n", runOK(t, module, "--unchecked", "--buffer", "0:0=zero:32", "--image", "0:1=r32ui:2,1",
		"--image", "0:2=rgba8:3,3", "--sampler", "0:2=linear,mirror,repeat", "--print", "0:0=u32", "--print", "0:1=u32"))
}
