// Four things loosen the rules of alignment. Each is a flag of the command, and a feature or a version of a device.

package layout

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var deviceLayout = diag.Declare(diag.Rule{
	ID: "device-block-layout", Class: diag.Device,
	Doc: "The device has a layout feature under which the module's blocks are valid. " +
		"This follows a fault in a block's layout, and names the feature that would allow it.",
})

// relaxations is a set of them. Bit i stands for entry i of flagsIn and of offeredBy.
type relaxations uint8

const (
	relaxed relaxations = 1 << iota
	standardUniform
	scalar
	workgroupScalar

	allRelaxations = workgroupScalar<<1 - 1
)

func flagsIn(r *rule.Relaxations) [4]*bool {
	return [...]*bool{
		&r.BlockLayout, &r.UniformBufferStandardLayout, &r.ScalarBlockLayout, &r.WorkgroupScalarBlockLayout,
	}
}

// offeredBy returns the conditions of which any one gives a device one of the relaxations.
func offeredBy(set relaxations) (anyOf []vulkan.Condition) {
	for i, conditions := range [...][]vulkan.Condition{
		{vulkan.Since(vulkan.V1_1), vulkan.With(vulkan.KHR_relaxed_block_layout)},
		{vulkan.On(vulkan.UniformBufferStandardLayout)},
		{vulkan.On(vulkan.ScalarBlockLayout)},
		{vulkan.On(vulkan.WorkgroupMemoryExplicitLayoutScalarBlockLayout)},
	} {
		if set&(1<<i) != 0 {
			anyOf = append(anyOf, conditions...)
		}
	}
	return anyOf
}

func relaxationsIn(r *rule.Relaxations) (set relaxations) {
	for i, flag := range flagsIn(r) {
		if *flag {
			set |= 1 << i
		}
	}
	return set
}

// Allow sets the flags of layout that a device offers; if that is nil, all of them.
func Allow(r *rule.Relaxations, device *vulkan.Device) {
	for i, flag := range flagsIn(r) {
		*flag = *flag || device == nil || device.MeetsAny(offeredBy(1<<i)...)
	}
}

// packingOf returns the rules of alignment that a use must follow, given these relaxations.
func (set relaxations) packingOf(u *use) typed.Packing {
	inWorkgroup := u.class == spirv.StorageClassWorkgroup
	switch {
	case u.at.Op == spirv.OpAbortKHR, inWorkgroup && set&workgroupScalar != 0, !inWorkgroup && set&scalar != 0:
		return typed.ScalarPacking
	case u.class == spirv.StorageClassUniform && !u.bufferBlock && set&standardUniform == 0:
		return typed.ExtendedPacking
	}
	return typed.BasePacking
}

// alternatives lists the sets of relaxations of which a block can need any one, smallest first. Scalar layout is
// in every set but that of Workgroup memory, because it allows all that the others do.
var alternatives = [...]relaxations{
	scalar, workgroupScalar, standardUniform | scalar, relaxed | scalar, relaxed | standardUniform | scalar,
}

// stateNeeds says which relaxations the blocks need. They need one of a set if all others together are not enough.
func (c *checker) stateNeeds() {
	isValid := func(allowed relaxations) bool { return c.judgeUses(allowed, false) == nil }
	if isValid(0) || !isValid(allRelaxations) {
		return // any device takes them, or none does
	}
	var needed []relaxations
	for _, set := range alternatives {
		implied := slices.ContainsFunc(needed, func(smaller relaxations) bool { return smaller&^set == 0 })
		if implied {
			continue
		}
		if fault := c.judgeUses(allRelaxations&^set, false); fault != nil {
			needed = append(needed, set)
			c.Need(deviceLayout, "", fault, "this block layout", offeredBy(set)...)
		}
	}
}
