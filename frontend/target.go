package frontend

// The targets, and the options that only they have.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/target/amdgpu"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu"
	"github.com/spv2ir/spv2ir/frontend/internal/target/gpu"
	"github.com/spv2ir/spv2ir/frontend/internal/target/nvptx"
)

// Target is a kind of IR.
type Target string

// The targets.
const (
	Portable Target = "portable" // for your own passes and back ends; the default
	CPU      Target = "cpu"      // self-contained IR that runs on the host
	NVPTX    Target = "nvptx"    // for LLVM's back end for NVIDIA's GPUs
	AMDGPU   Target = "amdgpu"   // for LLVM's back end for AMD's GPUs
)

// Targets lists the targets.
func Targets() []Target { return []Target{Portable, CPU, NVPTX, AMDGPU} }

// CPUs lists what Options.CPU may be for a target. Only those for GPUs have any.
func (target Target) CPUs() []string {
	switch target {
	case NVPTX:
		return nvptx.CPUs()
	case AMDGPU:
		return amdgpu.CPUs()
	}
	return nil
}

// machine returns a GPU target's processor, or nil.
func (target Target) machine(cpu string) *gpu.Machine {
	switch target {
	case NVPTX:
		return nvptx.Machine(cmp.Or(cpu, nvptx.DefaultCPU))
	case AMDGPU:
		return amdgpu.Machine(cmp.Or(cpu, amdgpu.DefaultCPU))
	}
	return nil
}

func (target Target) passes(processor string) []pass.Pass {
	if machine := target.machine(processor); machine != nil {
		return machine.Passes()
	}
	if target == CPU {
		return cpu.Passes()
	}
	return nil
}

// PassNames lists the steps that Options.AfterPass sees for a target, in order, without those of Options.Passes.
func (target Target) PassNames() []string {
	names := []string{Lowering}
	for _, p := range target.passes("") {
		names = append(names, p.Name)
	}
	return names
}

// Validate reports, as an [ErrOptions], what is wrong with the options whatever the module.
func (o *Options) Validate() error {
	_, knownErr := o.Known.parse()
	if err := cmp.Or(o.validateTarget(), knownErr, o.Checks.Validate()); err != nil {
		return fmt.Errorf("%w: %w", ErrOptions, err)
	}
	return nil
}

func (o *Options) validateTarget() error {
	if o.Target != "" && !slices.Contains(Targets(), o.Target) {
		return fmt.Errorf("the target %q is unknown; want portable, cpu, nvptx or amdgpu", o.Target)
	}
	machine, n := o.Target.machine(o.CPU), o.SubgroupSize
	switch {
	case machine == nil && o.Target.CPUs() != nil:
		return fmt.Errorf("the %s target has no cpu %q; want one of %s",
			o.Target, o.CPU, strings.Join(o.Target.CPUs(), ", "))
	case n < 0 || n > cpu.MaxSubgroupSize || n&(n-1) != 0:
		return fmt.Errorf("the subgroup size %d is not a power of two up to %d", n, cpu.MaxSubgroupSize)
	case machine != nil && n > machine.Wave:
		return fmt.Errorf("the subgroup size %d is more than the %d lanes of %s", n, machine.Wave, machine.CPU)
	case slices.Contains(o.WorkgroupSize[:], 0) && o.WorkgroupSize != [3]uint32{}:
		return fmt.Errorf("the workgroup size %v has a zero", o.WorkgroupSize)
	}
	for _, p := range o.Passes {
		if p.Run == nil {
			return fmt.Errorf("the pass %q has no Run", p.Name)
		}
	}
	return nil
}
