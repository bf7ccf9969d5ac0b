package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

const defaultMaxDiagnostics = 50

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("spv2ir", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

// usages describes flags, without the suffix that pflag gives every switch.
func usages(flags *pflag.FlagSet) string {
	const suffix = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsages(), suffix, strings.Repeat(" ", len(suffix)))
}

// moduleFlags are the flags of every command that reads a module.
func moduleFlags(flags *pflag.FlagSet, o *frontend.Options) {
	flags.StringVar(&o.Checks.Env, "target-env", "", "the `ENV` whose rules apply: vulkan1.0 to 1.4, spv1.0 to 1.6, opencl*, opengl*")
	flags.BoolVar(&o.Checks.Strict, "strict", false, "make every warning an error")
	flags.FuncP("severity", "W", "move a warning: `RULE=LEVEL`, where LEVEL is off, warn or error", func(text string) error {
		return parseSeverity(text, &o.Checks)
	})
	flags.BoolVar(&o.Checks.Notes, "notes", false, "also give advice about valid modules")
	flags.IntVar(&o.Checks.MaxDiagnostics, "max-diagnostics", defaultMaxDiagnostics, "show at most `N` for a module; 0 shows all")
	flags.StringVar(&o.Entry, "entry", "", "keep one entry point: `NAME[:STAGE]`")
	flags.Func("spec", "set a specialisation constant: `ID=VALUE`", func(text string) error { return parseSpec(text, o) })
}

// validatorFlags are spirv-val's, spelt the same.
func validatorFlags(o *checks.Options) *pflag.FlagSet {
	flags := newFlagSet()
	for _, row := range [...]struct {
		value      *bool
		name, help string
	}{
		{&o.Relax.LogicalPointer, "relax-logical-pointer", "let variables hold, and functions return, logical pointers"},
		{&o.Relax.BlockLayout, "relax-block-layout", "use relaxed block layout, as Vulkan 1.1 and later do"},
		{&o.Relax.UniformBufferStandardLayout, "uniform-buffer-standard-layout", "lay uniform buffers out as storage buffers"},
		{&o.Relax.ScalarBlockLayout, "scalar-block-layout", "use scalar block layout"},
		{&o.Relax.WorkgroupScalarBlockLayout, "workgroup-scalar-block-layout", "use scalar layout for Workgroup blocks"},
		{&o.Relax.SkipBlockLayout, "skip-block-layout", "do not check the offsets and strides in blocks"},
		{&o.Relax.StructStore, "relax-struct-store", "allow a store between structs that are laid out alike"},
		{&o.Relax.LocalSizeID, "allow-localsizeid", "allow LocalSizeId before Vulkan 1.3"},
		{&o.Relax.OffsetTextureOperand, "allow-offset-texture-operand", "allow the Offset image operand outside gathers"},
		{&o.Relax.NonInt32Bitwise, "allow-vulkan-32-bit-bitwise", "allow bit operations on integers of any width"},
		{&o.Relax.BeforeHLSLLegalization, "before-hlsl-legalization", "allow what DXC writes before it legalises"},
	} {
		flags.BoolVar(row.value, row.name, false, row.help)
	}
	for _, row := range [...]struct {
		value      *uint32
		name, help string
	}{
		{&o.Limits.StructMembers, "max-struct-members", "allow `N` members in a struct"},
		{&o.Limits.StructDepth, "max-struct-depth", "allow structs to nest `N` deep"},
		{&o.Limits.LocalVariables, "max-local-variables", "allow `N` Function variables"},
		{&o.Limits.GlobalVariables, "max-global-variables", "allow `N` other variables"},
		{&o.Limits.SwitchBranches, "max-switch-branches", "allow `N` cases in a switch"},
		{&o.Limits.FunctionArgs, "max-function-args", "allow `N` parameters"},
		{&o.Limits.ControlFlowNesting, "max-control-flow-nesting-depth", "allow control flow to nest `N` deep"},
		{&o.Limits.AccessChainIndexes, "max-access-chain-indexes", "allow `N` indexes in an access chain"},
		{&o.Limits.IDBound, "max-id-bound", "allow an id bound of `N`"},
	} {
		flags.Func(row.name, row.help, func(text string) error { return parsePositive(text, row.value) })
	}
	for _, row := range [...]struct {
		value *checks.DescriptorLayout
		name  string
	}{
		{&o.BufferDescriptor, "buffer-descriptor-layout"}, {&o.ImageDescriptor, "image-descriptor-layout"},
		{&o.SamplerDescriptor, "sampler-descriptor-layout"}, {&o.TensorDescriptor, "tensor-descriptor-layout"},
	} {
		flags.Func(row.name, "such a descriptor's `SIZE:ALIGN` in a heap", func(text string) error { return parseLayout(text, row.value) })
	}
	return flags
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

func parseLayout(text string, layout *checks.DescriptorLayout) error {
	size, align, _ := strings.Cut(text, ":")
	if parsePositive(size, &layout.Size) != nil || parsePositive(align, &layout.Align) != nil {
		return errors.New("want SIZE:ALIGN, in bytes")
	}
	if layout.Align&(layout.Align-1) != 0 || layout.Size%layout.Align != 0 {
		return errors.New("the alignment must be a power of two that divides the size")
	}
	return nil
}

func usageError(err error) error { return fmt.Errorf("%w (see spv2ir --help)", err) }
