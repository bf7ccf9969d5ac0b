// Package checks holds what users of the checker see: the rules, their diagnostics, the policy
// that grades them, target environments, devices and report formats. The rules themselves run
// inside frontend.Check and frontend.Translate.
package checks

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
)

// Options chooses the rules and grades their findings. The zero value is the command's default.
type Options struct {
	// Env is one of Environments. If it is empty, a Shader module is held to the newest Vulkan,
	// whose own rules then only warn, and any other module to the universal rules.
	Env string
	// Strict makes every warning an error, so that exactly the valid modules pass.
	Strict bool
	// Notes asks for advice about valid modules.
	Notes bool
	// Severities moves notes, warnings and the rules of an environment to Off, Warning or Error. It overrides Strict.
	// A key is a rule's id, or a VUID, whole or by its number. A VUID moves only the findings that carry it.
	Severities map[string]Severity
	// MaxDiagnostics caps the diagnostics of one module, errors first. Zero is no cap.
	MaxDiagnostics int
	// Device adds the rules of one Vulkan device. If Env is empty, it also decides the
	// environment and the layout relaxations.
	Device *Device
	// Requirements asks what the module needs of any device, so it excludes Device.
	Requirements bool

	Relax  Relaxations
	Limits Limits
	// The layouts of descriptors in a heap (SPV_EXT_descriptor_heap), where they are known.
	BufferDescriptor, ImageDescriptor, SamplerDescriptor, TensorDescriptor DescriptorLayout
}

// Relaxations loosen rules as spirv-val's flags do.
type Relaxations struct {
	LogicalPointer              bool // --relax-logical-pointer
	BlockLayout                 bool // --relax-block-layout; implied from Vulkan 1.1
	UniformBufferStandardLayout bool // --uniform-buffer-standard-layout
	ScalarBlockLayout           bool // --scalar-block-layout
	WorkgroupScalarBlockLayout  bool // --workgroup-scalar-block-layout
	SkipBlockLayout             bool // --skip-block-layout
	StructStore                 bool // --relax-struct-store
	LocalSizeID                 bool // --allow-localsizeid; implied from Vulkan 1.3
	OffsetTextureOperand        bool // --allow-offset-texture-operand
	NonInt32Bitwise             bool // --allow-vulkan-32-bit-bitwise
	BeforeHLSLLegalization      bool // --before-hlsl-legalization; implies LogicalPointer
}

// Limits replaces the specification's universal limits. A zero field keeps the specification's value.
type Limits struct {
	StructMembers      uint32
	StructDepth        uint32
	LocalVariables     uint32
	GlobalVariables    uint32
	SwitchBranches     uint32
	FunctionArgs       uint32
	ControlFlowNesting uint32
	AccessChainIndexes uint32
	IDBound            uint32
}

// DescriptorLayout is a descriptor's size and alignment, in bytes.
type DescriptorLayout struct{ Size, Align uint32 }

// Environments returns the names that Options.Env takes. They are spirv-val's.
func Environments() []string {
	names := make([]string, len(rule.Envs))
	for i := range rule.Envs {
		names[i] = rule.Envs[i].Name
	}
	return names
}

// Validate reports an unknown environment or rule, or an attempt to demote an error.
func (o *Options) Validate() error {
	_, known := rule.EnvByName(o.Env)
	if o.Env != "" && !known {
		return fmt.Errorf("the environment %q is unknown; want one of %s", o.Env, strings.Join(Environments(), ", "))
	}
	if o.Device != nil && o.Requirements {
		return errors.New("requirements are about any device, so they exclude a Device")
	}
	if o.Device != nil && o.Device.inner().Version == 0 {
		return errors.New("the device has no version; make it with NewDevice or LoadDevice")
	}
	if len(o.Severities) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(o.Severities)) {
		if err := validateSeverity(name, o.Severities[name]); err != nil {
			return err
		}
	}
	return nil
}

func validateSeverity(name string, severity Severity) error {
	found, err := FindRules(name)
	movable := func(r Rule) bool { return r.Severity != Error || r.Environmental }
	switch {
	case err != nil:
		return err
	case severity != Off && severity != Warning && severity != Error:
		return fmt.Errorf("the rule %s can be off, a warning or an error, but not %q", name, severity)
	case severity != Error && !slices.ContainsFunc(found, movable):
		return fmt.Errorf("the rule %s is an error, and an error cannot be demoted", found[0].ID)
	}
	return nil
}
