// Package limits holds a module to the specification's universal limits, or to those that the user gives.
package limits

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var exceeded = diag.Declare(diag.Rule{
	ID: "universal-limit", Class: diag.Warning,
	Doc: "A module stays within the limits that every consumer must take: on its id bound, its variables, the " +
		"members and nesting of a struct, the parameters of a function and the cases of a switch. " +
		"The --max-* flags change them.",
})

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Topic{Select: k.choose, Module: k.module}
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpTypeStruct:
		return c.structure
	case spirv.OpTypeFunction:
		return c.signature
	case spirv.OpSwitch:
		return c.cases
	}
	return nil
}

// within reports a number that passes its limit. Flag is the end of the name of the option that raises it.
func (c *checker) within(in *typed.Inst, what string, n, limit uint32, flag string) {
	if n > limit {
		c.Report(exceeded, in, "%s is %d; the limit is %d (--max-%s)", what, n, limit, flag)
	}
}

func (c *checker) structure(in *typed.Inst) {
	c.within(in, "the number of members", uint32(len(in.Words)), c.Limits.StructMembers, "struct-members")
}

func (c *checker) signature(in *typed.Inst) {
	c.within(in, "the number of parameters", uint32(len(in.Words)-1), c.Limits.FunctionArgs, "function-args")
}

func (c *checker) cases(in *typed.Inst) {
	wordsPerCase := 1 + max(1, (c.TypeOf(in.Arg(0)).Width+31)/32)
	c.within(in, "the number of cases",
		uint32(len(in.Words)-2)/wordsPerCase, c.Limits.SwitchBranches, "switch-branches")
}

// variables reports only the first variable past a limit.
func (c *checker) variables(kind string, limit uint32, local bool) {
	count := uint32(0)
	for i := 0; i < len(c.Insts) && count <= limit; i++ {
		in := &c.Insts[i]
		isLocal := spirv.StorageClass(in.Word(0)) == spirv.StorageClassFunction
		if in.Op.IsVariable() && isLocal == local && !c.Faulty(in) {
			count++
		}
		if count > limit {
			c.within(in, "the number of "+kind+" variables so far", count, limit, kind+"-variables")
		}
	}
}

func (c *checker) module() {
	c.within(nil, "the id bound", c.Bound, c.Limits.IDBound, "id-bound")
	if len(c.Variables) > int(c.Limits.GlobalVariables) {
		c.variables("global", c.Limits.GlobalVariables, false)
	}
	if c.NumIDs() > int(c.Limits.LocalVariables) {
		c.variables("local", c.Limits.LocalVariables, true)
	}
	types := c.Types()
	for i := range types {
		if types[i].Depth > c.Limits.StructDepth {
			c.nesting()
			return
		}
	}
}

// nesting counts structs that are directly members of one another.
func (c *checker) nesting() {
	depths := make([]uint32, c.NumTypes())
	types := c.Types()
	for i := range types {
		t := &types[i]
		if !t.IsStruct() {
			continue
		}
		var deepest uint32
		for _, member := range t.Members {
			deepest = max(deepest, depths[member.Type.Index])
		}
		depths[t.Index] = deepest + 1
		if deepest == c.Limits.StructDepth {
			c.within(t.Def, "the depth of nested structs", deepest+1, c.Limits.StructDepth, "struct-depth")
		}
	}
}
