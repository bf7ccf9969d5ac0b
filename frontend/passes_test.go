// The user's passes run between lowering and the target's, and a fault of theirs is never taken for one of ours.

package frontend_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/ir"
)

func scaleModule(t *testing.T) []byte {
	module, err := os.ReadFile("../testdata/examples/scale.spvasm")
	require.NoError(t, err)
	return module
}

func withPass(target frontend.Target, run func(*ir.Module) error) frontend.Options {
	return frontend.Options{Target: target, Passes: []frontend.Pass{{Name: "mine", Run: run}}}
}

// setFactor returns a pass that gives the one fmul of scale.spvasm a second operand that depends on its old one.
func setFactor(name string, factor func(m *ir.Module, old float64) ir.Value) frontend.Pass {
	return frontend.Pass{Name: name, Run: func(m *ir.Module) error {
		for v := range m.Code(m.Lookup("main")) {
			if m.Op(v) == ir.OpFMul {
				old, _ := m.FloatValue(m.Operands(v)[1])
				m.SetOperand(v, 1, factor(m, old))
			}
		}
		return nil
	}}
}

func TestPassesRunInOrderBeforeTheTargets(t *testing.T) {
	passes := []frontend.Pass{
		setFactor("add", func(m *ir.Module, old float64) ir.Value { return m.Float(ir.Float, old+1) }),
		setFactor("square", func(m *ir.Module, old float64) ir.Value { return m.Float(ir.Float, old*old) }),
	}
	for _, target := range []frontend.Target{frontend.Portable, frontend.CPU} {
		var seen []string
		var last string
		result, err := frontend.Translate(t.Context(), scaleModule(t), frontend.Options{
			Target: target, Passes: passes, VerifyPasses: true,
			AfterPass: func(name string, m *ir.Module) { seen, last = append(seen, name), m.String() },
		})
		require.NoError(t, err)
		assert.Equal(t, slices.Insert(target.PassNames(), 1, "add", "square"), seen)
		assert.Equal(t, last, result.IR.String())
		assert.Regexp(t, `fmul float %\w+, 9\.0`, last)
	}
}

func TestAPassThatFailsStopsTheRest(t *testing.T) {
	errOwn := errors.New("my own error")
	for want, p := range map[string]frontend.Pass{
		"a pass failed: mine: my own error": {Name: "mine", Run: func(*ir.Module) error { return errOwn }},
		"a pass failed: mine: panic: oh\n":  {Name: "mine", Run: func(*ir.Module) error { panic("oh") }},
		"a pass failed: mine: in @main, at `%scaled = fmul float": setFactor("mine",
			func(m *ir.Module, _ float64) ir.Value { return m.Int(ir.I32, 1) }),
	} {
		var seen []string
		later := frontend.Pass{Name: "later", Run: func(*ir.Module) error { return errors.New("it ran") }}
		result, err := frontend.Translate(t.Context(), scaleModule(t), frontend.Options{
			Target: frontend.CPU, Passes: []frontend.Pass{p, later},
			AfterPass: func(name string, _ *ir.Module) { seen = append(seen, name) },
		})
		require.ErrorIs(t, err, frontend.ErrPass)
		assert.NotErrorIs(t, err, frontend.ErrInternal)
		assert.ErrorContains(t, err, want)
		assert.Nil(t, result.IR)
		assert.Equal(t, []string{frontend.Lowering}, seen)
	}
}

func TestTheErrorOfAPassCanBeUnwrapped(t *testing.T) {
	translate := func(run func(*ir.Module) error) error {
		_, err := frontend.Translate(t.Context(), scaleModule(t), withPass(frontend.Portable, run))
		return err
	}
	assert.ErrorIs(t, translate(func(*ir.Module) error { return os.ErrClosed }), os.ErrClosed)
	var fault *ir.VerifyError
	assert.ErrorAs(t, translate(func(m *ir.Module) error { m.Remove(m.Lookup("data")); return nil }), &fault)
	assert.ErrorIs(t, translate(nil), frontend.ErrOptions)
}

func TestPassesSeeOnlyValidModulesThatAreLowered(t *testing.T) {
	options := withPass(frontend.Portable, func(*ir.Module) error { return os.ErrClosed })
	_, err := frontend.Check(t.Context(), scaleModule(t), options)
	assert.NoError(t, err)
	_, err = frontend.Translate(t.Context(), []byte("OpNop"), options)
	assert.ErrorIs(t, err, frontend.ErrInvalid)
}

func TestCancellingStopsBetweenPasses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := frontend.Translate(ctx, scaleModule(t), frontend.Options{Passes: []frontend.Pass{
		{Name: "first", Run: func(*ir.Module) error { cancel(); return nil }},
		{Name: "second", Run: func(*ir.Module) error { return os.ErrClosed }},
	}})
	assert.ErrorIs(t, err, context.Canceled)
}

// What verifies may still be no portable IR. A target refuses that, and names what it cannot take.
func TestATargetRefusesWhatAPassLeavesUnfit(t *testing.T) {
	for want, run := range map[string]func(m *ir.Module){
		"an entry point":       func(m *ir.Module) { m.RemoveNamedMeta("spirv.EntryPoints") },
		"size of a workgroup":  func(m *ir.Module) { m.RemoveNamedMeta("spirv.ExecutionMode") },
		"which has no Binding": func(m *ir.Module) { m.Detach(m.Lookup("data"), "spirv.Decorations") },
	} {
		options := withPass(frontend.CPU, func(m *ir.Module) error { run(m); return nil })
		_, err := frontend.Translate(t.Context(), scaleModule(t), options)
		assert.ErrorIs(t, err, frontend.ErrUnsupported)
		assert.ErrorContains(t, err, want)
	}
}

// Every pass of ours leaves valid IR, on all the modules that the project has.
func TestEveryPassVerifies(t *testing.T) {
	for path, module := range testModules(t) {
		for _, target := range frontend.Targets() {
			_, err := frontend.Translate(t.Context(), module, frontend.Options{Target: target, VerifyPasses: true})
			assert.NotErrorIs(t, err, frontend.ErrInternal, "%s for %s", path, target)
		}
	}
}
