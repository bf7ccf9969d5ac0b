// Package advice holds notes: on what is valid but probably not meant, on what the specifications forbid but shipped
// compilers emit and drivers take, and on what is undefined only if an instruction runs.
//
// The topic is open only on request, so its rules may walk the whole module. They wait until it is known to have no
// Error, and trust its types.
package advice

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	standalone   = "VUID-StandaloneSpirv-"
	runtimeSpirv = "VUID-RuntimeSpirv-"
)

var (
	unusedBinding = diag.Declare(diag.Rule{
		ID: "unused-binding", Class: diag.Note,
		Doc: "Some entry point uses each variable that has a Binding.",
	})
	decorationGroup = diag.Declare(diag.Rule{
		ID: "deprecated-decoration-group", Class: diag.Note,
		Doc: "Decorations are given one by one, as SPIR-V deprecates decoration groups.",
	})
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	if !c.Notes {
		return rule.Topic{}
	}
	k := checker{c}
	return rule.Topic{Select: k.choose, Module: k.module}
}

func (c checker) choose(op spirv.Op) rule.Check {
	if op != spirv.OpDecorationGroup {
		return nil
	}
	return func(in *typed.Inst) {
		c.Report(decorationGroup, in, "decoration groups are deprecated; decorate each target of %v itself", in.ID)
	}
}

func (c checker) module() {
	c.bindings()
	if !c.Clean() || c.Exceeded != nil {
		return
	}
	c.storageBufferKinds()
	c.workgroupSizes()
	c.promises()
	for i := range c.EntryPoints {
		c.interfaceOf(&c.EntryPoints[i])
	}
	for i := range c.Insts {
		c.instruction(&c.Insts[i])
	}
	if !c.Vulkan() {
		return
	}
	for i := range c.EntryPoints {
		c.bindingKinds(&c.EntryPoints[i])
	}
	for _, v := range c.Variables {
		c.dynamicIndexing(v)
	}
	c.specializedLengths()
	c.constantOffsets()
	c.builtIns()
	c.meshIndices()
	c.executionPaths()
}

func (c checker) instruction(in *typed.Inst) {
	c.handleUses(in)
	c.physicalMatrix(in)
	if c.Vulkan() {
		c.constantOperands(in)
	}
}

// bindings notes each descriptor that no entry point uses.
func (c checker) bindings() {
	used := make([]bool, c.NumIDs())
	for i := range c.EntryPoints {
		for _, id := range c.Globals(&c.EntryPoints[i]) {
			used[id] = true
		}
	}
	for _, v := range c.Variables {
		if len(c.EntryPoints) > 0 && !used[v.ID] && c.Decorated(v.ID, spirv.DecorationBinding) {
			c.Report(unusedBinding, v, "%v has a binding, but no entry point uses it", v.ID)
		}
	}
}
