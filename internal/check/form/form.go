// Package form checks the shape of a module: its header, the order of its instructions, its
// imports and names, and the kind of id that each operand takes.
package form

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	unknownVersion = diag.Declare(diag.Rule{
		ID: "unknown-version", Class: diag.Error,
		Doc: "The header names a published version of SPIR-V, from 1.0 to 1.6.",
	})
	environmentVersion = diag.Declare(diag.Rule{
		ID: "environment-version", Class: diag.Client,
		Doc: "The module's version of SPIR-V is one that the target environment takes.",
	})
	memberNameTarget = diag.Declare(diag.Rule{
		ID: "member-name-target", Class: diag.Warning,
		Doc: "OpMemberName names a member that a struct type has. Otherwise the name is dropped.",
	})
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Topic{Begin: k.begin, Select: k.choose}
}

func (c *checker) begin() {
	c.header()
	(&walk{Context: c.Context}).module()
}

func (c *checker) header() {
	v := c.Version
	switch {
	case v < spirv.V1_0 || v > spirv.Latest || v&0xff != 0:
		c.Report(unknownVersion, nil, "the header's version word is %#08x; want SPIR-V %v to %v",
			uint32(v), spirv.V1_0, spirv.Latest)
	case v > c.Env.SPIRV:
		c.Report(environmentVersion, nil, "the module is SPIR-V %v; %s takes at most %v", v, c.Env.Name, c.Env.SPIRV)
	}
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpMemberName:
		return c.memberName
	case spirv.OpExtInstImport:
		return c.importName
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR:
		return c.extended
	}
	switch op.Def().Class {
	case spirv.ClassDebug, spirv.ClassAnnotation, spirv.ClassModeSetting:
		return nil // these name ids of every kind
	}
	if op.IsType() || op == spirv.OpTypeForwardPointer || op == spirv.OpTypeStructContinuedINTEL {
		return nil
	}
	if _, hasType := typeOperand(op); hasType {
		return c.operandsWithType
	}
	return c.operands
}

func (c *checker) memberName(in *typed.Inst) {
	t := c.Type(in.Arg(0))
	switch {
	case !t.IsStruct():
		c.Report(memberNameTarget, in, "%v names a member of %v, which comes from %v; want a struct type",
			in, in.Arg(0), c.Def(in.Arg(0)))
	case uint64(in.Word(1)) >= t.Len:
		c.Report(memberNameTarget, in, "%v names member %d of %v, which has %d", in, in.Word(1), t, t.Len)
	}
}
