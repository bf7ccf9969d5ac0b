package main

// #include "libspv2ir.h"
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

// severities is indexed by enum spv2ir_severity.
var severities = [...]checks.Severity{checks.Off, checks.Note, checks.Warning, checks.Error}

// maxListed is more than a module has of specialisation constants, or than there are rules.
const maxListed = 1 << 20

func readOptions(given *C.struct_spv2ir_options) (o frontend.Options, err error) {
	switch {
	case given == nil:
		return o, nil
	case given.size != C.sizeof_struct_spv2ir_options:
		return o, fmt.Errorf("the options' size is %d, and must be sizeof (struct spv2ir_options)", given.size)
	case given.spec_count > maxListed || given.level_count > maxListed:
		return o, fmt.Errorf("a list of the options has more than %d items", maxListed)
	case given.specs == nil && given.spec_count != 0, given.levels == nil && given.level_count != 0:
		return o, errors.New("a list of the options is NULL, and its count is not 0")
	case given.profile != nil && given.device == nil:
		return o, errors.New("a profile needs the device that holds it")
	}
	o.Checks.Env, o.Checks.MaxDiagnostics = C.GoString(given.target_env), int(given.max_diagnostics)
	o.Entry, o.Target = C.GoString(given.entry), frontend.Target(C.GoString(given.target))
	o.CPU, o.SubgroupSize = C.GoString(given.cpu), int(given.subgroup_size)
	o.Spec = map[uint32]string{}
	for _, spec := range unsafe.Slice(given.specs, given.spec_count) {
		o.Spec[uint32(spec.id)] = C.GoString(spec.value)
	}
	o.Checks.Severities = map[string]checks.Severity{}
	for _, level := range unsafe.Slice(given.levels, given.level_count) {
		if int(level.severity) >= len(severities) {
			return o, fmt.Errorf("%d is no severity", level.severity)
		}
		o.Checks.Severities[C.GoString(level.rule)] = severities[level.severity]
	}
	if given.device != nil {
		o.Checks.Device, err = loadDevice(C.GoString(given.device), C.GoString(given.profile))
	}
	return o, errors.Join(err, setFlags(&o, uint32(given.flags)))
}

// loadDevice refuses a profile that lacks a parent, since the caller would not hear of a warning.
func loadDevice(text, profile string) (*checks.Device, error) {
	device, warnings, err := checks.LoadDevice(profile, checks.ProfileFile{Name: "device", Data: []byte(text)})
	if err == nil && len(warnings) > 0 {
		err = errors.New(warnings[0])
	}
	return device, err
}

func setFlags(o *frontend.Options, flags uint32) error {
	relax := &o.Checks.Relax
	for bit, field := range map[uint32]*bool{
		C.SPV2IR_STRICT:                         &o.Checks.Strict,
		C.SPV2IR_NOTES:                          &o.Checks.Notes,
		C.SPV2IR_REFLECT:                        &o.Reflect,
		C.SPV2IR_STRIP_DEBUG:                    &o.StripDebug,
		C.SPV2IR_UNCHECKED:                      &o.Unchecked,
		C.SPV2IR_RELAX_LOGICAL_POINTER:          &relax.LogicalPointer,
		C.SPV2IR_RELAX_BLOCK_LAYOUT:             &relax.BlockLayout,
		C.SPV2IR_UNIFORM_BUFFER_STANDARD_LAYOUT: &relax.UniformBufferStandardLayout,
		C.SPV2IR_SCALAR_BLOCK_LAYOUT:            &relax.ScalarBlockLayout,
		C.SPV2IR_WORKGROUP_SCALAR_BLOCK_LAYOUT:  &relax.WorkgroupScalarBlockLayout,
		C.SPV2IR_SKIP_BLOCK_LAYOUT:              &relax.SkipBlockLayout,
		C.SPV2IR_RELAX_STRUCT_STORE:             &relax.StructStore,
		C.SPV2IR_ALLOW_LOCALSIZEID:              &relax.LocalSizeID,
		C.SPV2IR_ALLOW_OFFSET_TEXTURE_OPERAND:   &relax.OffsetTextureOperand,
		C.SPV2IR_ALLOW_VULKAN_32_BIT_BITWISE:    &relax.NonInt32Bitwise,
		C.SPV2IR_BEFORE_HLSL_LEGALIZATION:       &relax.BeforeHLSLLegalization,
	} {
		*field = flags&bit != 0
		flags &^= bit
	}
	if flags != 0 {
		return fmt.Errorf("the flags %#x are unknown", flags)
	}
	return nil
}
