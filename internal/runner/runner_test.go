package runner_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestFixedStages(t *testing.T) {
	program := filepath.Join(t.TempDir(), "test")
	// An integer that overflows, or a float that fits none, ends the test.
	output, err := exec.Command(testtool.Clang(t), "-O1", "-w", "-I../../include", "testdata/fixed_stages.c", "-lm", "-o", program,
		"-fsanitize=signed-integer-overflow,float-cast-overflow,array-bounds", "-fsanitize-trap=all").CombinedOutput()
	require.NoError(t, err, "%s", output)
	for _, name := range []string{"fill_rule", "watertight", "perspective", "distances", "not_finite"} {
		output, err := exec.Command(program, name).CombinedOutput()
		assert.NoError(t, err, name)
		assert.Empty(t, string(output), name)
	}
}

func TestProgressReachesTheCaller(t *testing.T) {
	testtool.Clang(t)
	module, err := os.ReadFile("../../examples/dispatch/scale.spvasm")
	require.NoError(t, err)
	lowered, err := frontend.Translate(t.Context(), module, frontend.Options{Target: frontend.CPU, Reflect: true})
	require.NoError(t, err)
	var heard []float64
	job := runner.Job{
		Groups: [3]uint32{1000, 1, 1}, Repeat: 2, Push: data.Data{Bytes: make([]byte, 4)},
		Buffers:  []runner.Buffer{{Data: data.Data{Bytes: make([]byte, 16000)}}},
		Progress: func(done float64) { heard = append(heard, done) },
	}
	_, err = runner.Run(t.Context(), []runner.Shader{{IR: []byte(lowered.IR.String()), EntryPoint: &lowered.Reflection.EntryPoints[0]}}, &job)
	require.NoError(t, err)
	assert.Less(t, slices.Min(heard), 0.5)
	assert.InDelta(t, 0.95, slices.Max(heard), 0.05)
}
