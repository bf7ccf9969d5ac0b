// Nothing that a call gives depends on the number of cores, or on the modules that a workspace has seen before.

package frontend_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

// Every rule has a failing case among the modules, so one that keeps state between bodies shows here.
// SPV2IR_BENCH adds the modules that its pattern names.
func TestBodiesOnSeveralCoresGiveTheSameVerdict(t *testing.T) {
	modules := testModules(t)
	others, err := filepath.Glob(os.Getenv("SPV2IR_BENCH"))
	require.NoError(t, err)
	for _, path := range others {
		modules[path], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	device, err := checks.NewDevice("1.0")
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(5, 6))
	for _, settings := range []checks.Options{
		{},
		{Env: "vulkan1.3", Notes: true},
		{Device: device},
		{Requirements: true},
		{Env: "opencl2.2", Limits: checks.Limits{LocalVariables: 2}},
	} {
		options, sharing, passed := frontend.Options{Checks: settings}, frontend.SharingWorkspace(), 0
		for _, path := range slices.Sorted(maps.Keys(modules)) {
			module := slices.Clone(modules[path])
			for range 3 { // as it is, and after one and two edits
				want, wantErr := frontend.Check(t.Context(), module, options)
				got, gotErr := sharing.Check(t.Context(), module, options)
				require.Equal(t, want, got, path)
				require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(gotErr), path)
				if sharing.PassedTrial() {
					passed++
				}
				word := func() []byte { return module[4*(len(module)/8+random.IntN(len(module)/8)):][:4] }
				copy(word(), word())
			}
		}
		assert.Equal(t, !settings.Requirements, passed > len(modules)/20, "%d trials passed", passed)
	}
}

func TestBodiesOnSeveralCoresGiveTheSameIR(t *testing.T) {
	sharing := frontend.SharingWorkspace()
	for path, module := range testModules(t) {
		result, err := sharing.Translate(t.Context(), module, frontend.Options{})
		if err == nil {
			assert.Equal(t, printed(t.Context(), module), result.IR.String(), path)
		}
	}
}

func TestALargeModuleIsTheSameOnAnyCores(t *testing.T) {
	var s sections
	s.callChain(12_000)
	module := s.assemble(t)
	translate := func(cores int) (text string, shared bool) {
		var w frontend.Workspace
		result, err := w.Translate(t.Context(), module, frontend.Options{Cores: cores})
		require.NoError(t, err)
		return result.IR.String(), w.PassedTrial()
	}
	alone, shared := translate(1)
	assert.False(t, shared)
	for _, cores := range []int{2, 5} {
		text, shared := translate(cores)
		assert.True(t, shared)
		assert.True(t, text == alone, "on %d cores", cores)
	}
}

func TestRecycledIRLeavesNoTrace(t *testing.T) {
	var w frontend.Workspace
	for path, module := range testModules(t) {
		result, err := w.Translate(t.Context(), module, frontend.Options{})
		if err == nil {
			assert.Equal(t, printed(t.Context(), module), result.IR.String(), path)
		}
		w.Recycle(result)
		assert.Nil(t, result.IR)
	}
}
