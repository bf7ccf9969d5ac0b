package frontend

// After lowering, the IR goes through the user's passes, and then through the target's.

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// Pass is a step of your own. It gets the portable IR, and may read it or change it. Package shader says what
// that IR means. A target takes what a pass leaves, so long as that still follows docs/ir.md.
type Pass struct {
	Name string
	Run  func(m *ir.Module) error
}

// Lowering is the name under which Options.AfterPass sees the portable IR, before any pass.
const Lowering = "lower"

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
	passes := t.options.Target.passes(t.options.CPU)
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

func (t *translator) runTarget(m *ir.Module, passes []pass.Pass) (err error) {
	o := t.options
	known, _ := o.Known.parse() // Options.Validate has seen any error
	t.units, err = pass.NewUnits(t.ctx, m, pass.Options{
		Target: string(o.Target), SubgroupSize: o.SubgroupSize, Unchecked: o.Unchecked, WorkgroupSize: o.WorkgroupSize,
		Known: known,
	})
	if err != nil {
		return err
	}
	for _, p := range passes {
		if err := p.RunOn(t.units); err != nil {
			return err
		}
		if err := t.afterOwnPass(p.Name, m); err != nil {
			return err
		}
	}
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
