// The flags that look between the passes of a target.

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/ir"
)

const allPasses = "all"

// passChoice has the passes after which the IR is printed.
type passChoice struct{ printAfter []string }

func (p *passChoice) addFlags(flags *pflag.FlagSet, o *frontend.Options) {
	flags.Func("print-after", "print the IR to standard error after a `PASS` of the target, after lower, or after all",
		func(names string) error {
			p.printAfter = append(p.printAfter, strings.Split(names, ",")...)
			return nil
		})
	flags.BoolVar(&o.VerifyPasses, "verify-passes", false, "verify the IR after every pass")
}

// apply makes the options print what was asked for, of some modules.
func (p *passChoice) apply(c cli, o *frontend.Options, modules int) error {
	if p.printAfter == nil {
		return nil
	}
	if modules > 1 {
		return errors.New("--print-after shows one module, and there are several")
	}
	known := o.Target.PassNames()
	for _, name := range p.printAfter {
		if name != allPasses && !slices.Contains(known, name) {
			return fmt.Errorf("the %s target has no pass %q; want all, or one of %s",
				o.Target, name, strings.Join(known, ", "))
		}
	}
	o.AfterPass = func(name string, m *ir.Module) {
		if slices.Contains(p.printAfter, name) || slices.Contains(p.printAfter, allPasses) {
			_, _ = fmt.Fprintf(c.err, "; after %s\n%s\n", name, m)
		}
	}
	return nil
}
