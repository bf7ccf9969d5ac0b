// These tests hold OpenCL.std to the error bounds of the OpenCL SPIR-V environment's full profile. Arguments come
// from the whole range of each type. The kernels read and write doubles, which hold any half, float or int exactly.

package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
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

var mathRows = flag.Int("math-rows", 64, "how many times 48 arguments each OpenCL function is tried on")

type floatType struct {
	name                string
	digits, maxExponent int
}

var floatTypes = [...]floatType{{"half", 11, 16}, {"float", 24, 128}, {"double", 53, 1024}}

// rounded returns the nearest number of the type.
func (f floatType) rounded(x float64) float64 {
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return x
	}
	last := f.lastPlace(x)
	x = math.Ldexp(math.RoundToEven(math.Ldexp(x, -last)), last)
	if x != 0 && math.Ilogb(x) >= f.maxExponent {
		return math.Copysign(math.Inf(1), x)
	}
	return x
}

// lastPlace returns the exponent of one unit in the last place.
func (f floatType) lastPlace(x float64) int {
	return max(math.Ilogb(x), 2-f.maxExponent) - f.digits + 1
}

func (f floatType) edges() []float64 {
	least := math.Ldexp(1, f.lastPlace(0))
	largest := math.Ldexp(2-math.Ldexp(2, -f.digits), f.maxExponent-1)
	edges := []float64{math.NaN()}
	for _, x := range []float64{0, least, math.Ldexp(1, 2-f.maxExponent), 0.25, 0.5, 1, 1.5, 2, 3, largest, math.Inf(1)} {
		edges = append(edges, x, -x)
	}
	return edges
}

// random draws from all exponents, from where functions have their poles and limits, and from near multiples of π/2.
func (f floatType) random(r *rand.Rand) float64 {
	between := func(least, most int) float64 { return math.Ldexp(1+r.Float64(), least+r.IntN(most-least)) }
	var x float64
	switch r.IntN(7) {
	case 0, 1:
		x = between(f.lastPlace(0), f.maxExponent)
	case 2:
		x = between(-4, 4)
	case 3:
		x = r.Float64() * float64(f.maxExponent) * 1.2
	case 4:
		x = float64(r.IntN(9))/2 + between(-f.digits, -1)*float64(r.IntN(3)-1)
	case 5:
		x = math.Round(between(0, 26)) * math.Pi / 2
	case 6:
		x = r.Float64()
	}
	return f.rounded(math.Copysign(x, r.Float64()-0.4))
}

// arguments returns x, y and n, one after the other. They start with every pair of edge cases.
func (f floatType) arguments(count int) []float64 {
	r, edges := rand.New(rand.NewPCG(1, uint64(f.digits))), f.edges()
	edgeCounts := []float64{0, 1, -1, 2, -2, 3, -3, math.MaxInt32, math.MinInt32}
	all := make([]float64, 3*count)
	for i := range count {
		x, y, n := f.random(r), f.random(r), float64(int32(r.Uint32())>>r.IntN(32))
		if i < len(edges)*len(edges) {
			x, y, n = edges[i/len(edges)], edges[i%len(edges)], edgeCounts[i%len(edges)%len(edgeCounts)]
		}
		all[i], all[count+i], all[2*count+i] = x, y, n
	}
	return all
}

// A bound is for the result of an expression of x, y, n, and the variables t and k for second results.
type bound struct {
	expression, reference string
	ulps                  [len(floatTypes)]float64 // negative if the type has no such function
}

func mathBounds() []bound {
	var bounds []bound
	add := func(half, wider float64, expressions ...string) {
		for _, expression := range expressions {
			expression, reference, named := strings.Cut(expression, " is ")
			if !named {
				reference, _, _ = strings.Cut(expression, "(")
			}
			bounds = append(bounds, bound{expression, reference, [...]float64{half, wider, wider}})
		}
	}
	add(0, 0, "floor(x)", "ceil(x)", "trunc(x)", "round(x)", "rint(x)", "fmod(x, y)", "remainder(x, y)", "logb(x)",
		"ilogb(x)", "nextafter(x, y)", "modf(x, &t)", "(modf(x, &t), t) is trunc", "(fract(x, &t), t) is floor",
		"frexp(x, &k)", "(frexp(x, &k), k) is exponent", "remquo(x, y, &k) is remainder",
		"(remquo(x, y, &k), k) is quotient", "(lgamma_r(x, &k), k) is sign_of_gamma", "maxmag(x, y)", "minmag(x, y)")
	add(0.5, 0.5, "fract(x, &t)", "fdim(x, y)", "ldexp(x, n)", "sqrt(x)", "x / y is divide")
	add(1, 2, "rsqrt(x)")
	add(2, 2, "cbrt(x)", "log1p(x)", "degrees(x)", "radians(x)")
	add(2, 3, "exp(x)", "exp2(x)", "exp10(x)", "expm1(x)", "log(x)", "log2(x)", "log10(x)")
	add(2, 4, "acos(x)", "acosh(x)", "asin(x)", "asinh(x)", "cos(x)", "cosh(x)", "cospi(x)", "hypot(x, y)", "sin(x)",
		"sinh(x)", "sinpi(x)", "sincos(x, &t) is sin", "(sincos(x, &t), t) is cos")
	add(2, 5, "acospi(x)", "asinpi(x)", "atan(x)", "atanh(x)", "atanpi(x)", "tan(x)", "tanh(x)")
	add(2, 6, "atan2(x, y)", "atan2pi(x, y)", "tanpi(x)")
	add(4, 16, "erf(x)", "erfc(x)", "pow(x, y)", "pown(x, n)", "powr(x, y)", "rootn(x, n)", "tgamma(x)")
	for _, name := range strings.Fields("cos exp exp2 exp10 log log2 log10 recip rsqrt sin sqrt tan divide powr") {
		arguments := "(x)"
		if name == "divide" || name == "powr" {
			arguments = "(x, y)"
		}
		bounds = append(bounds, bound{"half_" + name + arguments, name, [...]float64{-1, 8192, -1}})
	}
	return bounds
}

const vectorMacros = `#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define vload(i, p) (p)[i]
#define vstore(v, i, p) ((p)[i] = (v))
#define CASE(T, N, lanes, row, expression) if (i < count / lanes) { \
  T##N x = convert_##T##N(vload##N(i, in)), y = convert_##T##N(vload##N(i, in + count)), t; \
  int##N n = convert_int##N(vload##N(i, in + 2 * count)), k; \
  vstore##N(convert_double##N(expression), i, out + row * count); }
`

// evaluate returns the results of each expression. Each has one width of vector, and they take turns.
func (f floatType) evaluate(t *testing.T, expressions []string, widths []int, arguments []float64, flags ...string) [][]float64 {
	count := len(arguments) / 3
	source := vectorMacros + "kernel void k(global double *out, global const double *in, int count) {\n"
	source += "size_t i = get_global_id(0);\n"
	for row, expression := range expressions {
		lanes := widths[row%len(widths)]
		suffix := strconv.Itoa(lanes)
		if lanes == 1 {
			suffix = ""
		}
		source += fmt.Sprintf("CASE(%s, %s, %d, %d, (%s))\n", f.name, suffix, lanes, row, expression)
	}
	module := compileOpenCL(t, source+"}\n", "-O0")
	flags = append(flags, "--global", strconv.Itoa(count), "--arg", "1="+dataFile(t, arguments), "--arg", fmt.Sprint("2=i32:", count))
	return slices.Collect(slices.Chunk(runKernelOn(t, module, make([]float64, count*len(expressions)), flags...), count))
}

func testMathBounds(t *testing.T, flags ...string) {
	judge := filepath.Join(t.TempDir(), "ulps")
	toolOutput(t, testtool.Clang(t), "-O1", filepath.Join(testdata, "opencl", "ulps.c"), "-lm", "-o", judge)
	for column, f := range floatTypes {
		t.Run(f.name, func(t *testing.T) {
			bounds := slices.DeleteFunc(mathBounds(), func(b bound) bool { return b.ulps[column] < 0 })
			var expressions []string
			for _, b := range bounds {
				expressions = append(expressions, b.expression)
			}
			widths := []int{1, 2, 1, 3, 1, 4, 1, 8, 1, 2, 1, 16, 1}
			arguments := f.arguments(48 * *mathRows)
			for row, results := range f.evaluate(t, expressions, widths[column:], arguments, flags...) {
				worst, what := f.worstError(t, judge, bounds[row].reference, arguments, results)
				t.Logf("%s: %.2f ulp", bounds[row].expression, worst)
				// The reference itself is rounded, in the last of its eleven more bits.
				assert.LessOrEqual(t, worst, bounds[row].ulps[column]*1.002, "%s %s", bounds[row].expression, what)
			}
		})
	}
}

func (f floatType) worstError(t *testing.T, judge, reference string, arguments, results []float64) (ulps float64, what string) {
	count := len(results)
	var rows []float64
	for i, result := range results {
		rows = append(rows, arguments[i], arguments[count+i], arguments[2*count+i], result)
	}
	if slices.Contains([]string{"ilogb", "exponent", "quotient"}, reference) {
		f.digits, f.maxExponent = 32, 64 // these are ints
	}
	command := exec.Command(judge, reference, strconv.Itoa(f.digits), strconv.Itoa(f.maxExponent))
	command.Stdin = bytes.NewReader(encoded(t, rows))
	output, err := command.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	if failed && exit.ExitCode() == 77 {
		t.Skip("long double is no wider than double here")
	}
	require.NoError(t, err)
	answers := decoded[float64](t, output)
	require.Len(t, answers, 2*count)
	for i := range count {
		x, y, got := rows[4*i], rows[4*i+1], rows[4*i+3]
		isEitherZero := strings.HasSuffix(reference, "mag") && x == 0 && y == 0 && got == 0 // as for fmax and fmin
		if answers[2*i] > ulps && !isEitherZero {
			ulps = answers[2*i]
			what = fmt.Sprintf("gives %v for x = %v, y = %v, n = %v; want %v", got, x, y, rows[4*i+2], answers[2*i+1])
		}
	}
	return ulps, what
}

func TestOpenCLMathKeepsItsBounds(t *testing.T) { testMathBounds(t) }

func TestGPUMathKeepsOpenCLsBounds(t *testing.T) {
	needSimulator(t)
	testMathBounds(t, "--target=nvptx")
}

// ulpsFrom measures a finite result, or one that overflows.
func (f floatType) ulpsFrom(got float64, want *big.Float) float64 {
	nearest, _ := want.Float64()
	if got == f.rounded(nearest) {
		return 0
	}
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	difference := new(big.Float).Sub(want, big.NewFloat(got))
	ulps, _ := difference.SetMantExp(difference, -f.lastPlace(nearest)).Float64()
	return math.Abs(ulps)
}

func precisely(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }

// exactDistance takes two vectors of finite numbers.
func exactDistance(x, y []float64) *big.Float {
	sum := precisely(0)
	for i := range x {
		side := new(big.Float).Sub(precisely(x[i]), precisely(y[i]))
		sum.Add(sum, side.Mul(side, side))
	}
	return sum.Sqrt(sum)
}

func TestOpenCLLengthsNeitherOverflowNorUnderflow(t *testing.T) {
	for _, f := range floatTypes {
		r := rand.New(rand.NewPCG(2, 2))
		const count = 48 * 32
		arguments := make([]float64, 3*count)
		for i := 0; i < 2*count; i += 12 { // each vector's components have like sizes, or none
			exponent, spread := f.lastPlace(0)+r.IntN(f.maxExponent-f.lastPlace(0)), []int{2, f.maxExponent}[r.IntN(2)]
			for k := range 12 {
				arguments[i+k] = f.rounded(math.Ldexp(r.Float64()-0.5, exponent-r.IntN(spread)))
			}
		}
		var expressions []string
		for _, lanes := range []string{"", "2", "3", "4"} {
			splat := "(" + f.name + lanes + ")"
			expressions = append(expressions, splat+"length(x)", splat+"distance(x, y)", "normalize(x)")
		}
		widths := []int{1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}
		results := f.evaluate(t, expressions, widths, arguments)
		for lanes := 1; lanes <= 4; lanes++ {
			length, distance, unit := results[3*lanes-3], results[3*lanes-2], results[3*lanes-1]
			n := float64(lanes)
			bounds := map[string][3]float64{
				"half": {0.25 + n/2, 2 * n, 1 + n}, "float": {2.75 + n/2, 2.5 + 2*n, 2 + n}, "double": {5.5 + n, 5.5 + 2*n, 4.5 + n},
			}[f.name]
			for i := range count {
				x, y := arguments[i/lanes*lanes:][:lanes], arguments[count+i/lanes*lanes:][:lanes]
				norm := exactDistance(x, make([]float64, lanes))
				require.LessOrEqual(t, f.ulpsFrom(length[i], norm), bounds[0], "the length of %s %v", f.name, x)
				require.LessOrEqual(t, f.ulpsFrom(distance[i], exactDistance(x, y)), bounds[1], "%s %v to %v", f.name, x, y)
				component := precisely(arguments[i])
				if norm.Sign() != 0 {
					component.Quo(component, norm)
				}
				require.LessOrEqual(t, f.ulpsFrom(unit[i], component), bounds[2], "%s %v normalized", f.name, x)
			}
		}
	}
}

func TestOpenCLFunctionsAtChosenArguments(t *testing.T) {
	cases := []struct{ expression, x, want string }{
		{"normalize(x)", "-0,0,0,0", "-0 0 0 0"},
		{"normalize(x)", "inf,-3,2,1e30", "1 -0 0 0"},
		{"normalize(x)", "inf,-inf,inf,inf", "0.5 -0.5 0.5 0.5"},
		{"convert_float4(isnan(normalize(x)))", "inf,nan,0,1", "-1 -1 -1 -1"},
		{"fast_normalize(x)", "0,0,0,0", "0 0 0 0"},
		{"fast_normalize(x)", "2,-2,2,2", "0.5 -0.5 0.5 0.5"},
		{"(float4)(fast_length(x), fast_distance(x.lo, x.hi), length(x.y), 0)", "1,-2,4,2", "5 5 2 0"},
		{"cross(x, x.yzwx)", "1,2,3,5", "1 1 -1 0"},
		{"(float4)(cross(x.xyz, x.yzw), 7)", "1,2,3,5", "1 1 -1 7"},
		{"convert_float4(as_uint4(nan(convert_uint4(x))) - 0x7fc00000u)", "0,1,77,4194305", "0 1 77 1"},
		{"convert_float4(isnan(nan(convert_ulong4(x))))", "0,1,77,1e18", "-1 -1 -1 -1"},
		{"convert_float4(isnan(nan(convert_ushort4(x))))", "0,1,512,65535", "-1 -1 -1 -1"},
		{"rint(1000 * lgamma(x))", "1,2,0.5,-2.5", "0 0 572 -56"},
		{"rint(1000 * (float4)(native_sin(x.x), native_cos(x.y), native_tan(x.z), native_exp10(x.w)))", "1,2,0.5,-1", "841 -416 546 100"},
		{"rint(1000 * (float4)(native_exp(x.x), native_exp2(x.y), native_log(x.z), native_log2(x.w)))", "1,-2,3,5", "2718 250 1099 2322"},
		{"rint(1000 * (float4)(native_log10(x.x), native_powr(x.x, x.y), native_divide(x.x, x.z), 0))", "2,3,5,0", "301 8000 400 0"},
		{"rint(1000 * (float4)(native_sqrt(x.x), native_rsqrt(x.y), native_recip(x.z), 0))", "2,3,5,0", "1414 577 200 0"},
		{"convert_float4(mad_sat(convert_char4(x), (char4)12, (char4)-9))", "11,12,-9,-10", "123 127 -117 -128"},
		{"convert_float4(mad_sat(convert_uchar4(x), (uchar4)12, (uchar4)9))", "20,21,0,255", "249 255 9 255"},
		{"convert_float4(mad_sat(convert_long4(x), (long4)LONG_MAX, (long4)LONG_MIN) >> 61)", "1,2,3,-1", "-1 3 3 -4"},
		{"convert_float4(mad_sat(convert_ulong4(x), (ulong4)(1UL << 62), (ulong4)1) >> 61)", "1,3,4,5", "2 6 7 7"},
		// The sum lies just past the middle of two halves. Rounded to a float first, it would be the middle.
		{"(float4)convert_float(fma((half)x.x, (half)x.y, (half)x.z))", "1.5,683,6e-8,0", "1025 1025 1025 1025"},
	}
	source := "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global float4 *v) { float4 x;\n"
	var arguments []string
	for i, c := range cases {
		source += fmt.Sprintf("x = v[%d]; v[%[1]d] = %s;\n", i, c.expression)
		arguments = append(arguments, c.x)
	}
	module := compileOpenCL(t, source+"}\n", "-O0")
	eachKernelTarget(t, func(t *testing.T, target string) {
		printed := runOK(t, target, module, "--global", "1", "--arg", "0=f32:"+strings.Join(arguments, ","), "--print", "0=f32")
		results := strings.Fields(printed)
		require.Len(t, results, 4*len(cases))
		for i, c := range cases {
			assert.Equal(t, c.want, strings.Join(results[4*i:4*i+4], " "), c.expression)
		}
	})
}
