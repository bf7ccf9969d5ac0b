package frontend

import (
	"errors"
	"fmt"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu"
	"github.com/spv2ir/spv2ir/frontend/internal/target/portable"
)

// lower makes the IR of the checked module.
func (t *translator) lower() error {
	if misfit := t.module.Misfit; misfit.At != nil {
		return fmt.Errorf("%w: %s; specialise it to fit%s", ErrUnsupported, misfit.Reason, t.position(misfit.At))
	}
	var target lower.Target = &portable.Target{}
	if t.options.Target == CPU {
		if err := t.selectCompute(); err != nil {
			return err
		}
		target = cpu.New(cpu.Options{SubgroupSize: t.options.SubgroupSize, Unchecked: t.options.Unchecked})
	}
	out, err := lower.Lower(t.ctx, t.module, target, lower.Options{Entry: t.entry, StripDebug: t.options.StripDebug})
	if refusal, ok := errors.AsType[*lower.Refusal](err); ok {
		return fmt.Errorf("%w: %s%s", ErrUnsupported, refusal.Message, t.position(refusal.At))
	}
	if err != nil {
		return err
	}
	t.lowered, t.result.IR = out, out.Module
	return nil
}

// position says where an instruction is, for the end of a message.
func (t *translator) position(in *lower.Inst) string {
	switch {
	case in == nil:
		return ""
	case int(in.Index) < len(t.lines):
		return fmt.Sprintf(" (%s on line %d)", in.Name(), t.lines[in.Index])
	}
	return fmt.Sprintf(" (%s at byte %d)", in.Name(), 4*int(in.Offset))
}
