package frontend_test

import (
	"io"
	"runtime"
	"runtime/debug"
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

// cost checks, lowers and prints a valid module.
func cost(t testing.TB, module []byte) (elapsed time.Duration, allocated uint64) {
	allocated = allocatedBy(func() {
		start := time.Now()
		result, err := frontend.Translate(t.Context(), module, strictVulkan)
		require.NoError(t, err, result.Diagnostics[:min(2, len(result.Diagnostics))])
		_, err = result.IR.WriteTo(io.Discard)
		require.NoError(t, err)
		elapsed = time.Since(start)
	})
	return elapsed, allocated
}

func TestMemoryGrowsInStepWithTheModule(t *testing.T) {
	for _, sh := range shapes {
		t.Run(sh.name, func(t *testing.T) {
			_, small := cost(t, sh.module(t, sh.size/10))
			_, large := cost(t, sh.module(t, sh.size))
			assert.Less(t, large, 20*small)
		})
	}
}

// BenchmarkGrowth reports how much more ten times the size costs, from the best time of each.
// The collector is off, as it would run for the large module alone.
func BenchmarkGrowth(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, sh := range shapes {
		b.Run(sh.name, func(b *testing.B) {
			modules := [2][]byte{sh.module(b, sh.size), sh.module(b, 10*sh.size)}
			best, memory := [2]time.Duration{time.Hour, time.Hour}, [2]uint64{}
			for b.Loop() {
				for i, module := range modules {
					elapsed, allocated := cost(b, module)
					best[i], memory[i] = min(best[i], elapsed), allocated
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(best[1].Seconds()*1000, "ms-large")
			b.ReportMetric(float64(best[1])/float64(best[0]), "time-ratio")
			b.ReportMetric(float64(memory[1])/float64(memory[0]), "memory-ratio")
		})
	}
}
