package frontend_test

import (
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

var strictVulkan = frontend.Options{Checks: checks.Options{Env: "vulkan1.1", Strict: true}}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// cost checks, lowers and prints a valid module, some times over.
func cost(t testing.TB, module []byte, times int) (elapsed time.Duration, allocated uint64) {
	allocated = allocatedBy(func() {
		start := time.Now()
		for range times {
			result, err := frontend.Translate(t.Context(), module, strictVulkan)
			require.NoError(t, err, result.Diagnostics[:min(2, len(result.Diagnostics))])
			_, err = result.IR.WriteTo(io.Discard)
			require.NoError(t, err)
		}
		elapsed = time.Since(start)
	})
	return elapsed, allocated
}

func TestMemoryGrowsInStepWithTheModule(t *testing.T) {
	for _, sh := range shapes {
		t.Run(sh.name, func(t *testing.T) {
			_, small := cost(t, sh.module(t, sh.size/10), 1)
			_, large := cost(t, sh.module(t, sh.size), 1)
			assert.Less(t, large, 20*small)
		})
	}
}

// BenchmarkGrowth reports how much more ten times the size costs. Ten runs of the small module take turns
// with one of the large, so that both last as long and meet the same noise, and the median turn counts.
// The collector is off, as the command has it for one large module.
func BenchmarkGrowth(b *testing.B) {
	const factor = 10
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, sh := range shapes {
		b.Run(sh.name, func(b *testing.B) {
			small, large := sh.module(b, sh.size), sh.module(b, factor*sh.size)
			var milliseconds, timeRatios, memoryRatios []float64
			for b.Loop() {
				smallTime, smallMemory := cost(b, small, factor)
				largeTime, largeMemory := cost(b, large, 1)
				milliseconds = append(milliseconds, 1000*largeTime.Seconds())
				timeRatios = append(timeRatios, factor*float64(largeTime)/float64(smallTime))
				memoryRatios = append(memoryRatios, factor*float64(largeMemory)/float64(smallMemory))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(milliseconds), "ms-large")
			b.ReportMetric(median(timeRatios), "time-ratio")
			b.ReportMetric(median(memoryRatios), "memory-ratio")
		})
	}
}

func median(samples []float64) float64 {
	slices.Sort(samples)
	return samples[len(samples)/2]
}
