// Package modes checks entry points, their execution modes, and the memory and addressing model.
package modes

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	memoryModel = diag.Declare(diag.Rule{
		ID: "memory-model-capability", Class: diag.Warning,
		Doc: "A module declares the VulkanMemoryModel capability only if its memory model is Vulkan.",
	})
	environmentModel = diag.Declare(diag.Rule{
		ID: "environment-model", Class: diag.Client, VUID: "VUID-StandaloneSpirv-None-04635",
		Doc: "In Vulkan, the addressing model is Logical or PhysicalStorageBuffer64. " +
			"In OpenCL, it is Physical32 or Physical64, and the memory model is OpenCL.",
	})
)

type checker struct {
	*rule.Context
	unordered      []*typed.EntryPoint // by function: one that reaches it and has no interlock mode
	sorted         typed.Modes
	sizeConstant   *typed.Inst // the constant decorated WorkgroupSize, or nil
	hasBuiltInSize bool        // anything is
	strayMode      bool        // a mode has missed its entry point, which explains the lack of either
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpMemoryModel:
		return c.memoryModel
	case spirv.OpExecutionMode, spirv.OpExecutionModeId:
		return c.mode
	case spirv.OpDemoteToHelperInvocation, spirv.OpIsHelperInvocationEXT:
		return c.helper
	case spirv.OpBeginInvocationInterlockEXT, spirv.OpEndInvocationInterlockEXT:
		return c.interlock
	}
	return nil
}

func (c *checker) memoryModel(in *typed.Inst) {
	addressing := spirv.AddressingModel(in.Word(0))
	model := spirv.MemoryModel(in.Word(1))
	physical := addressing == spirv.AddressingModelPhysical32 || addressing == spirv.AddressingModelPhysical64
	if model != spirv.MemoryModelVulkan && c.Has(spirv.CapabilityVulkanMemoryModel) {
		c.Report(memoryModel, in, "the memory model is %v; with the VulkanMemoryModel capability it must be Vulkan",
			model)
	}
	if c.Vulkan() && !physical && model == spirv.MemoryModelVulkan {
		c.WantCapability(in, "a module for Vulkan", spirv.CapabilityShader) // its other memory models ask for that
	}
	switch {
	case c.Vulkan() && physical:
		c.Report(environmentModel, in, "the addressing model is %v; Vulkan takes Logical or PhysicalStorageBuffer64",
			addressing)
	case c.OpenCL() && !physical:
		c.Report(environmentModel, in, "the addressing model is %v; OpenCL takes Physical32 or Physical64", addressing)
	case c.OpenCL() && model != spirv.MemoryModelOpenCL:
		c.Report(environmentModel, in, "the memory model is %v; OpenCL takes only its own", model)
	}
}
