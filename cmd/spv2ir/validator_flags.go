// The flags that spv2ir shares with spirv-val, spelt the same so that one command can stand in for the other.

package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
)

func validatorFlags(o *checks.Options) *pflag.FlagSet {
	flags := newFlagSet()
	for _, row := range [...]struct {
		value      *bool
		name, help string
	}{
		{&o.Relax.LogicalPointer, "relax-logical-pointer",
			"let variables hold, and functions return, logical pointers"},
		{&o.Relax.BlockLayout, "relax-block-layout", "use relaxed block layout, as Vulkan 1.1 and later do"},
		{&o.Relax.UniformBufferStandardLayout, "uniform-buffer-standard-layout",
			"lay uniform buffers out as storage buffers"},
		{&o.Relax.ScalarBlockLayout, "scalar-block-layout", "use scalar block layout"},
		{&o.Relax.WorkgroupScalarBlockLayout, "workgroup-scalar-block-layout",
			"use scalar layout for Workgroup blocks"},
		{&o.Relax.SkipBlockLayout, "skip-block-layout", "do not check the offsets and strides in blocks"},
		{&o.Relax.StructStore, "relax-struct-store", "allow a store between structs that are laid out alike"},
		{&o.Relax.LocalSizeID, "allow-localsizeid", "allow LocalSizeId before Vulkan 1.3"},
		{&o.Relax.OffsetTextureOperand, "allow-offset-texture-operand",
			"allow the Offset image operand outside gathers"},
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
		flags.Func(row.name, "such a descriptor's `SIZE:ALIGN` in a heap", func(text string) error {
			return parseLayout(text, row.value)
		})
	}
	return flags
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
