// Package advice notes what is valid, but probably not meant or not wise.
package advice

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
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

// New opens the topic for one module.
func New(c *rule.Context) rule.Topic {
	if !c.Notes {
		return rule.Topic{}
	}
	k := checker{c}
	return rule.Topic{Select: k.choose, Module: k.bindings}
}

func (c checker) choose(op spirv.Op) rule.Check {
	if op != spirv.OpDecorationGroup {
		return nil
	}
	return func(in *typed.Inst) {
		c.Report(decorationGroup, in, "decoration groups are deprecated; decorate each target of %v itself", in.ID)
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
