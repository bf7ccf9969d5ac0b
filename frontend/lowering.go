package frontend

import (
	"errors"
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
)

// lower makes the IR of the checked module.
func (t *translator) lower() error {
	if misfit := t.module.Misfit; misfit.At != nil {
		return fmt.Errorf("%w: %s; specialise it to fit%s", ErrUnsupported, misfit.Reason, t.position(misfit.At))
	}
	if t.options.Target != "" && t.options.Target != Portable {
		if err := t.selectRunnable(); err != nil {
			return err
		}
	}
	options := lower.Options{Entry: t.entry, StripDebug: t.options.StripDebug, Into: t.spareIR}
	t.spareIR = nil
	out, err := lower.Lower(t.ctx, t.module, options)
	if refusal, ok := errors.AsType[*lower.Refusal](err); ok {
		return fmt.Errorf("%w: %s%s", ErrUnsupported, refusal.Message, t.position(refusal.At))
	}
	if err != nil {
		return err
	}
	t.lowered = out
	out.Module.Cores = t.options.Cores
	if err := t.runPasses(out.Module); err != nil {
		return err
	}
	t.result.IR = out.Module
	return nil
}

// position says where an instruction is, for the end of a message.
func (t *translator) position(in *lower.Inst) string {
	switch {
	case in == nil:
		return ""
	case int(in.Index) < len(t.source.Lines):
		return fmt.Sprintf(" (%s on line %d)", in.Name(), t.source.Lines[in.Index])
	}
	return fmt.Sprintf(" (%s at byte %d)", in.Name(), 4*int(in.Offset))
}
