// Reading a command line, and the flags that more than one command has.

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

// singleFlags may be given only once. A later setting overrides an earlier one, as in any compiler,
// but whoever repeats one of these expects both to count.
var singleFlags = []string{"output", "reflect", "profile", "push"}

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("spv2ir", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

// parseFlags reads a command line against groups of flags, and returns the arguments that are no flags.
func parseFlags(args []string, groups ...*pflag.FlagSet) ([]string, error) {
	all := newFlagSet()
	for _, group := range groups {
		all.AddFlagSet(group)
	}
	err := all.ParseAll(args, func(flag *pflag.Flag, value string) error {
		switch {
		case value == "": // This is most often a shell variable that was never set.
			return fmt.Errorf("--%s has an empty value", flag.Name)
		case flag.Changed && flag.Value.Type() == "string" && slices.Contains(singleFlags, flag.Name):
			return fmt.Errorf("--%s is given twice, but takes one value", flag.Name)
		}
		return all.Set(flag.Name, value)
	})
	return all.Args(), err
}

// moduleFlags are the flags of every command that reads a module.
func moduleFlags(flags *pflag.FlagSet, o *frontend.Options) {
	flags.StringVar(&o.Checks.Env, "target-env", "",
		"the `ENV` whose rules apply: vulkan1.0 to 1.4, spv1.0 to 1.6, opencl*, opengl*")
	flags.BoolVar(&o.Checks.Strict, "strict", false, "make every warning an error")
	flags.FuncP("severity", "W", "move a rule or a VUID: `RULE=LEVEL`, where LEVEL is off, warn or error",
		func(text string) error { return parseSeverity(text, &o.Checks) })
	flags.BoolVar(&o.Checks.Notes, "notes", false, "also give advice about valid modules")
	o.Checks.MaxDiagnostics = 50
	flags.Func("max-diagnostics", "show at most `N` for a module; 0 shows all (default 50)",
		func(text string) error { return parseCount(text, 0, &o.Checks.MaxDiagnostics) })
	flags.Func("spec", "set a specialisation constant: `ID=VALUE`",
		func(text string) error { return parseSpec(text, o) })
}

// targetFlags are the flags of every command that can lower for a target that runs.
func targetFlags(flags *pflag.FlagSet, o *frontend.Options) {
	flags.StringVar(&o.CPU, "cpu", "", "the GPU's `NAME` (default sm_80 for nvptx, gfx942 for amdgpu)")
	flags.Func("subgroup-size", "`N` invocations in a subgroup, a power of two (default 8 on the CPU, a wave on a GPU)",
		func(text string) error { return parseCount(text, 1, &o.SubgroupSize) })
	flags.BoolVar(&o.Unchecked, "unchecked", false, "leave out the bounds checks")
}

func parseSeverity(text string, o *checks.Options) error {
	id, level, _ := strings.Cut(text, "=")
	severity := checks.Severity(level)
	if level == "warn" {
		severity = checks.Warning
	}
	if severity != checks.Off && severity != checks.Warning && severity != checks.Error {
		return errors.New("want RULE=off, RULE=warn or RULE=error")
	}
	if o.Severities == nil {
		o.Severities = map[string]checks.Severity{}
	}
	o.Severities[id] = severity
	return nil
}

func parseSpec(text string, o *frontend.Options) error {
	number, value, found := strings.Cut(text, "=")
	id, err := strconv.ParseUint(number, 10, 32)
	if !found || err != nil {
		return errors.New("want ID=VALUE, where ID is the constant's SpecId")
	}
	if o.Spec == nil {
		o.Spec = map[uint32]string{}
	}
	o.Spec[uint32(id)] = value
	return nil
}

func parsePositive(text string, value *uint32) error {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil || n == 0 {
		return errors.New("want a number from 1 to 4294967295")
	}
	*value = uint32(n)
	return nil
}

func parseCount(text string, least int, value *int) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < least {
		return fmt.Errorf("want a number, %d or more", least)
	}
	*value = n
	return nil
}

func usageError(err error) error { return fmt.Errorf("%w (see spv2ir --help)", err) }
