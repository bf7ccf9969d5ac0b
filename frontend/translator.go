// The translator takes one module from bytes to a verdict: it decodes them, builds the typed model, and has the
// rules check each instruction as it is defined.

package frontend

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/check"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// pollEvery is how many instructions pass between two looks at the context.
const pollEvery = 1 << 12

// translator takes one module through the phases.
type translator struct {
	*Workspace
	ctx     context.Context
	options *Options
	result  *Result
	module  *typed.Module
	entry   *typed.EntryPoint // the one that Options.Entry keeps, or nil
	source  spirv.Source      // empty unless the input was text
	units   []*pass.Unit      // the entry points that a target has taken
	lowered *lower.Output     // the IR, and its symbols for the module's interface
}

// check gives the verdict on an input, and leaves the typed model for lowering.
func (t *translator) check(input []byte) error {
	settings := settingsOf(&t.options.Checks)
	t.reader.Cores = t.options.Cores
	decoded, err := t.decode(input, check.NewestVersion(&settings))
	if err != nil {
		return err
	}
	t.module = &t.model
	t.module.Reset(decoded, t.options.Spec)
	t.module.Spellings = t.source.Names
	t.result.UnusedSpec = t.module.UnusedOverrides()

	t.checker.Start(t.module, settings)
	if err := t.runRules(); err != nil {
		return err
	}
	if err := t.conclude(); err != nil {
		return err
	}
	if settings.ListNeeds {
		t.result.Requirements = t.requirements()
	}
	return t.selectEntry()
}

// runRules defines each instruction's value and checks it, then checks each function, and then the whole.
func (t *translator) runRules() error {
	m, checker := t.module, &t.checker
	firstBody := len(m.Insts)
	if len(m.Functions) > 0 {
		firstBody = int(m.Functions[0].Def().Index)
	}
	if err := t.checkInstructions(m.Insts[:firstBody]); err != nil {
		return err
	}
	next, passed := checker.TryBodies(t.ctx, cmp.Or(t.sharing, check.DefaultSharing(m, t.options.Cores)))
	t.passedTrial = passed
	if !passed {
		next = firstBody
	}
	if err := t.checkInstructions(m.Insts[next:]); err != nil {
		return err
	}
	checker.ForwardReferences()
	for i := 0; i < len(m.Functions) && !passed; i++ {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		checker.Function(&m.Functions[i])
	}
	checker.Finish()
	return t.stopped()
}

func (t *translator) checkInstructions(insts []typed.Inst) error {
	for i := range insts {
		if i%pollEvery == 0 && t.stopped() != nil {
			break
		}
		t.checker.Instruction(&insts[i])
	}
	return t.stopped()
}

// stopped returns the reason, if there is one, why the rules cannot give a verdict.
func (t *translator) stopped() error {
	m := t.module
	switch {
	case m.Exceeded != nil:
		return fmt.Errorf("%w: %w", ErrUnsupported, m.Exceeded)
	case m.SpecError != nil:
		return fmt.Errorf("%w: %w", ErrOptions, m.SpecError)
	}
	return t.ctx.Err()
}
