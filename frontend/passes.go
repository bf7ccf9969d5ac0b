package frontend

// After lowering, the IR goes through the user's passes, and then through the target's.

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu"
	"github.com/spv2ir/spv2ir/ir"
)

// Target is a kind of IR.
type Target string

// The targets.
const (
	Portable Target = "portable" // for your own passes and back ends; the default
	CPU      Target = "cpu"      // self-contained IR that runs on the host
)

// Targets lists the targets.
func Targets() []Target { return []Target{Portable, CPU} }

// Pass is a step of your own. It gets the portable IR, and may read it or change it. Package shader says what
// that IR means. A target takes what a pass leaves, so long as that still follows docs/ir.md.
type Pass struct {
	Name string
	Run  func(m *ir.Module) error
}

// Lowering is the name under which Options.AfterPass sees the portable IR, before any pass.
const Lowering = "lower"

// PassNames lists the steps that Options.AfterPass sees for a target, in order, without those of Options.Passes.
func (target Target) PassNames() []string {
	names := []string{Lowering}
	for _, p := range target.passes() {
		names = append(names, p.Name)
	}
	return names
}

func (target Target) passes() []pass.Pass {
	if target == CPU {
		return cpu.Passes()
	}
	return nil
}

func (o *Options) validatePasses() error {
	if o.Target != "" && !slices.Contains(Targets(), o.Target) {
		return fmt.Errorf("the target %q is unknown; want one of %v", o.Target, Targets())
	}
	if n := o.SubgroupSize; n < 0 || n > cpu.MaxSubgroupSize || n&(n-1) != 0 {
		return fmt.Errorf("the subgroup size %d is not a power of two up to %d", n, cpu.MaxSubgroupSize)
	}
	for _, p := range o.Passes {
		if p.Run == nil {
			return fmt.Errorf("the pass %q has no Run", p.Name)
		}
	}
	return nil
}

// runPasses takes the portable IR to the target's.
func (t *translator) runPasses(m *ir.Module) error {
	if err := t.afterOwnPass(Lowering, m); err != nil {
		return err
	}
	for _, p := range t.options.Passes {
		if err := t.runUserPass(p, m); err != nil {
			return fmt.Errorf("%w: %s: %w", ErrPass, p.Name, err)
		}
		if err := t.show(p.Name, m); err != nil {
			return err
		}
	}
	passes := t.options.Target.passes()
	if passes == nil {
		return nil
	}
	err := t.runTarget(m, passes)
	if refusal, ok := errors.AsType[*pass.Refusal](err); ok {
		return fmt.Errorf("%w: %w", ErrUnsupported, refusal)
	}
	return err
}

// runUserPass always verifies, since a fault would otherwise show much later, as one of ours.
func (t *translator) runUserPass(p Pass, m *ir.Module) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := p.Run(m); err != nil {
		return err
	}
	return m.Verify()
}

func (t *translator) runTarget(m *ir.Module, passes []pass.Pass) error {
	o := t.options
	unit, err := pass.NewUnit(t.ctx, m, pass.Options{
		Target: string(o.Target), SubgroupSize: o.SubgroupSize, Unchecked: o.Unchecked,
	})
	if err != nil {
		return err
	}
	for _, p := range passes {
		if err := unit.Run(p); err != nil {
			return err
		}
		if err := t.afterOwnPass(p.Name, m); err != nil {
			return err
		}
	}
	t.lowered.EntrySymbols[t.entry] = unit.Symbol
	maps.DeleteFunc(t.lowered.Symbols, func(_ lower.ID, symbol string) bool { return m.Lookup(symbol) == 0 })
	return nil
}

func (t *translator) afterOwnPass(name string, m *ir.Module) error {
	if err := t.show(name, m); err != nil || !t.options.VerifyPasses {
		return err
	}
	if err := m.Verify(); err != nil {
		return fmt.Errorf("%w: after the pass %s: %w", ErrInternal, name, err)
	}
	return nil
}

func (t *translator) show(name string, m *ir.Module) error {
	if t.options.AfterPass != nil {
		t.options.AfterPass(name, m)
	}
	return t.ctx.Err()
}
