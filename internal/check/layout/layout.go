// Package layout checks explicit layout in Vulkan: where offsets and strides are required, where they are
// forbidden, and whether they follow the rules of alignment.
//
// This file finds the types that a module lays over memory. Each goes to a judge, who holds it to the rules of
// its storage class. The measuring itself is typed.Layout's.
package layout

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

type checker struct {
	*rule.Context
	uses       []use
	searches   []search // by Type.Index
	handleSize uint32   // of a bindless image or sampler; zero if there are none
}

// use is a type that an instruction lays over memory.
type use struct {
	at          *typed.Inst
	t           *typed.Type
	class       spirv.StorageClass
	bufferBlock bool // it is a storage buffer, although its class is Uniform
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch {
	case op.IsVariable() && c.Vulkan():
		return c.noLayout
	case op == spirv.OpSamplerImageAddressingModeNV:
		return func(in *typed.Inst) { c.handleSize = in.Word(0) / 8 }
	}
	return nil
}

func (c *checker) module() {
	if !c.Vulkan() || c.Relax.SkipBlockLayout {
		return
	}
	c.findUses()
	fault := c.judgeUses(relaxationsIn(&c.Relax), true)
	// With a device, the user's flags may still allow what the device does not. Then there is no need to state.
	if c.ListNeeds || c.Device != nil && fault != nil {
		c.stateNeeds()
	}
}

func (c *checker) findUses() {
	for _, v := range c.Variables {
		t, class := c.DataType(v.ID), c.TypeOf(v.ID).Storage
		isBuffer := class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer ||
			class == spirv.StorageClassPushConstant
		if c.Sound(v.ID) && (isBuffer && t.StripArrays().IsBlock() || c.isWorkgroupBlock(v)) {
			c.addUse(v, t, class, t.StripArrays().BufferBlock)
		}
	}
	// Only with these capabilities can a module reach memory that no variable describes.
	if !c.Has(spirv.CapabilityPhysicalStorageBufferAddresses) && !c.Has(spirv.CapabilityUntypedPointersKHR) &&
		!c.Has(spirv.CapabilityAbortKHR) {
		return
	}
	for i := range c.Insts {
		in := &c.Insts[i]
		if !c.Faulty(in) {
			c.findUsesIn(in)
		}
	}
}

func (c *checker) isWorkgroupBlock(v *typed.Inst) bool {
	return c.TypeOf(v.ID).Storage == spirv.StorageClassWorkgroup && c.DataType(v.ID).Block &&
		c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

func (c *checker) findUsesIn(in *typed.Inst) {
	form, isChain := in.Op.AccessChain()
	result := c.Type(in.Type)
	switch {
	case isChain && form.Base > 0, in.Op == spirv.OpUntypedArrayLengthKHR:
		c.addUntypedUse(in, in.Arg(1), c.Type(in.Arg(0)))
	case isChain:
		return // it leads to a part of what is found already
	case in.Op == spirv.OpAbortKHR:
		c.uses = append(c.uses, use{at: in, t: c.Type(in.Arg(0))})
	case in.Op == spirv.OpLoad && c.isUntyped(in.Arg(0)):
		c.addUntypedUse(in, in.Arg(0), result)
	case in.Op == spirv.OpStore && c.isUntyped(in.Arg(0)):
		c.addUntypedUse(in, in.Arg(0), c.TypeOf(in.Arg(1)))
	}
	hasNoVariable := result.Storage == spirv.StorageClassPhysicalStorageBuffer || in.Op == spirv.OpBufferPointerEXT
	if result.Op == spirv.OpTypePointer && hasNoVariable {
		c.addUse(in, result.Elem, result.Storage, result.Elem.BufferBlock)
	}
}

func (c *checker) isUntyped(pointer typed.ID) bool {
	return c.TypeOf(pointer).Op == spirv.OpTypeUntypedPointerKHR
}

// addUntypedUse adds the type that an instruction takes the memory behind an untyped pointer for.
func (c *checker) addUntypedUse(in *typed.Inst, pointer typed.ID, t *typed.Type) {
	variable, class := c.Value(pointer).Root, c.TypeOf(pointer).Storage
	switch class {
	case spirv.StorageClassUniformConstant:
		if c.Decorated(variable, spirv.DecorationBuiltIn) { // a descriptor heap
			c.addUse(in, t, class, false)
		}
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant,
		spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassWorkgroup:
		c.addUse(in, t, class, t.StripArrays().BufferBlock || c.DataType(variable).StripArrays().BufferBlock)
	}
}

func (c *checker) addUse(at *typed.Inst, t *typed.Type, class spirv.StorageClass, bufferBlock bool) {
	if class != spirv.StorageClassUniformConstant && t.StripArrays().IsBlock() {
		t = t.StripArrays() // each element is a buffer of its own
	}
	if t.IsStruct() || t.IsArray() {
		c.uses = append(c.uses, use{at, t, class, bufferBlock})
	}
}

// judgeUses holds every use to the rules that some relaxations leave, and returns the place of the first fault.
// It reports the faults only if asked to.
func (c *checker) judgeUses(allowed relaxations, report bool) (firstFault *typed.Inst) {
	var judges [typed.ScalarPacking + 1]*judge
	for i := range c.uses {
		u := &c.uses[i]
		packing := allowed.packingOf(u)
		if judges[packing] == nil {
			judges[packing] = c.newJudge(packing, allowed&relaxed != 0, report)
		}
		judges[packing].judge(u)
		if firstFault == nil {
			firstFault = judges[packing].firstFault
		}
	}
	return firstFault
}
