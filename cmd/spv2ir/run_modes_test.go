// Lowering writes the modes for denormals and for rounding as plain instructions. These tests run them, to see that
// no pass and no back end undoes that.

package main

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each has the number of its capability, and then that of its mode.
var denormFlushToZero, roundingModeRTZ = [2]int{4465, 4460}, [2]int{4468, 4463}

func floatMode(numbers [2]int, width int) string {
	const directive = `spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [%d], %d, %d);`
	return fmt.Sprintf(directive+"\n", numbers[0], numbers[1], width)
}

// finiteRows has three floats in each row. Some are tiny or huge, and some are close to each other.
func finiteRows(random *rand.Rand) [][]uint32 {
	rows := make([][]uint32, 600)
	for i := range rows {
		for range 3 {
			exponent := []int{random.IntN(3), 60 + random.IntN(8), 120 + random.IntN(16), 252 + random.IntN(3)}[random.IntN(4)]
			rows[i] = append(rows[i], random.Uint32()&0x807fffff|uint32(exponent)<<23|1)
		}
	}
	return rows
}

func exactly(x float64) *big.Float { return new(big.Float).SetPrec(1000).SetFloat64(x) }

func checkRoundingTowardZero(t *testing.T, run wordRunner) {
	rows := finiteRows(rand.New(rand.NewPCG(7, 7)))
	// A shader of glslang's has a mode for one width only.
	floats := narrowHelpers + floatMode(roundingModeRTZ, 32) + `
#define A as_float(x[0])
#define B as_float(x[1])
#define C as_float(x[2])
`
	expressions := []string{
		"bits(A + B)", "bits(A - B)", "bits(A * B)", "bits(A / B)", "bits(sqrt(abs(A)))", "bits(A * B + C)",
		"bits(float(int(x[0])))", "bits(float(x[0]))",
	}
	for i, got := range mapRows(t, run, floats, rows, expressions) {
		x := rows[i]
		a, b, c := modelFloat.value(uint64(x[0])), modelFloat.value(uint64(x[1])), modelFloat.value(uint64(x[2]))
		product := modelFloat.value(modelFloat.round(exactly(a*b), "RTZ", false))
		for k, want := range []*big.Float{
			exactly(0).Add(exactly(a), exactly(b)), exactly(0).Sub(exactly(a), exactly(b)), exactly(a * b),
			exactly(0).Quo(exactly(a), exactly(b)), exactly(0).Sqrt(exactly(math.Abs(a))),
			exactly(0).Add(exactly(product), exactly(c)), exactly(float64(int32(x[0]))), exactly(float64(x[0])),
		} {
			require.Equal(t, modelFloat.round(want, "RTZ", false), uint64(got[k]), "%s of %#x", expressions[k], x)
		}
	}

	halves := narrowHelpers + floatMode(roundingModeRTZ, 16) + `
#define P as_float16_t(x[0] & 0xbfff)
#define Q as_float16_t(x[1] & 0xfbff)
`
	expressions = []string{"bits(float16_t(as_float(x[2])))", "bits(P + Q)", "bits(P * Q)"}
	for i, got := range mapRows(t, run, halves, rows, expressions) {
		x := rows[i]
		p, q := modelHalf.value(uint64(x[0]&0xbfff)), modelHalf.value(uint64(x[1]&0xfbff))
		for k, want := range []float64{modelFloat.value(uint64(x[2])), p + q, p * q} {
			require.Equal(t, modelHalf.round(exactly(want), "RTZ", false), uint64(got[k]), "%s of %#x", expressions[k], x)
		}
	}
}

func TestRoundingTowardZero(t *testing.T)    { checkRoundingTowardZero(t, wordsOnCPU) }
func TestGPURoundingTowardZero(t *testing.T) { onEachGPU(t, checkRoundingTowardZero) }

func checkFlushingToZero(t *testing.T, run wordRunner) {
	const leastNormal = 0x1p-126
	flush := func(x float64) float64 {
		if x = float64(float32(x)); math.Abs(x) < leastNormal {
			return 0
		}
		return x
	}
	rows := finiteRows(rand.New(rand.NewPCG(9, 9)))
	declarations := narrowHelpers + floatMode(denormFlushToZero, 32) + `
#define A as_float(x[0])
#define B as_float(x[1])
#define N float(x[2] % 16)
`
	expressions := []string{
		"bits(A + B)", "bits(A * B)", "bits(float(A == 0))", "bits(max(abs(A), 0))", "bits(sqrt(abs(A)))",
		"bits(exp2(-120.5 - N))", "bits(exp(-80.5 - N))", "bits(pow(0.5, 120.5 + N))", "bits(log2(abs(A)) < -150 ? 1.0 : 0.0)",
		"bits(A / (N + 2))",
	}
	for i, got := range mapRows(t, run, declarations, rows, expressions) {
		x := rows[i]
		a, b, n := flush(modelFloat.value(uint64(x[0]))), flush(modelFloat.value(uint64(x[1]))), float64(x[2]%16)
		isZero := 0.0
		if a == 0 {
			isZero = 1
		}
		for k, exact := range []float64{
			a + b, a * b, isZero, math.Abs(a), math.Sqrt(math.Abs(a)),
			math.Exp2(-120.5 - n), math.Exp(-80.5 - n), math.Exp2(-120.5 - n), isZero, a / (n + 2),
		} {
			want, result := flush(exact), modelFloat.value(uint64(got[k]))
			if k < 4 || want == 0 {
				require.Equal(t, want, result, "%s of %#x", expressions[k], x)
			} else {
				require.InEpsilon(t, want, result, 1e-4, "%s of %#x", expressions[k], x)
			}
		}
	}
}

func TestFlushingToZero(t *testing.T)    { checkFlushingToZero(t, wordsOnCPU) }
func TestGPUFlushingToZero(t *testing.T) { onEachGPU(t, checkFlushingToZero) }
