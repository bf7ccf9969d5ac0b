// Package interfaces checks the variables that entry points list, and the locations and bindings that they have.
//
// Entry points are taken one at a time. The list is checked first, which leaves its sound variables for the other
// rules.
package interfaces

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidInputOffset  = "VUID-StandaloneSpirv-Offset-12509"
	vuidOutputOffset = "VUID-StandaloneSpirv-Offset-04716"
)

// maxMembers bounds the work on a wide struct that many entry points list, which is not linear in the module.
const maxMembers = 1 << 20

var (
	notAVariable = diag.Declare(diag.Rule{
		ID: "interface-not-a-variable", Class: diag.Error,
		Doc: "An entry point's interface lists only variables at module scope.",
	})
	wrongList = diag.Declare(diag.Rule{
		ID: "interface-list", Class: diag.Warning,
		Doc: "Before SPIR-V 1.4 an interface lists only Input and Output variables; from 1.4 it lists a variable " +
			"only once. It has at most one struct of built-ins among its inputs, and one among its outputs.",
	})
	unlisted = diag.Declare(diag.Rule{
		ID: "interface-missing-variable", Class: diag.Warning,
		Doc: "An entry point lists every Input and Output variable that it or its callees use and, from SPIR-V " +
			"1.4, every other variable at module scope too.",
	})
	strayOffset = diag.Declare(diag.Rule{
		ID: "interface-offset", Class: diag.Warning, VUIDs: []string{vuidInputOffset, vuidOutputOffset},
		Doc: "The members of a shader's Input struct have no Offset, and those of an Output struct have one only " +
			"for transform feedback. MeshShadingNV, whose task data has a layout, lifts both rules.",
	})
	perPrimitive = diag.Declare(diag.Rule{
		ID: "per-primitive-storage-class", Class: diag.Warning, VUID: "VUID-PrimitiveId-PrimitiveId-04336",
		Doc: "A PerPrimitiveEXT variable is an Output of a mesh shader, or an Input of a fragment shader.",
	})
)

type checker struct {
	*rule.Context
	// By id: the stamp of the last entry point that lists the variable, or is blamed for not doing so.
	marks     []uint32
	variables []typed.ID    // the sound ones of the current entry point, once each
	members   int           // see maxMembers
	captured  *typed.Layout // of transform feedback; nil until an output is captured
	locations
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	if op.IsVariable() && c.Vulkan() {
		return c.variable
	}
	return nil
}

func (c *checker) module() {
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		if c.Faulty(ep.At) || len(c.Variables)+len(ep.Interface) == 0 {
			continue
		}
		if c.marks == nil {
			c.marks = make([]uint32, c.NumIDs())
			c.variables = make([]typed.ID, 0, len(c.Variables))
		}
		c.list(ep)
		if !c.Faulty(ep.At) {
			c.complete(ep)
		}
		if !c.affordable() {
			return
		}
		c.builtInStructs(ep)
		for _, id := range c.variables {
			c.perPrimitive(ep, id)
			c.offsets(id)
		}
		c.feedback(ep)
		if c.Vulkan() {
			c.vulkan(ep)
		}
	}
}

// affordable counts the members that the current entry point lists, and reports whether the total is within our limit.
func (c *checker) affordable() bool {
	for _, id := range c.variables {
		t := c.DataType(id).StripArrays()
		if c.isInputOrOutput(id) {
			c.members += max(len(t.Members), len(c.Decorations(t.ID)))
		}
	}
	if c.members > maxMembers && c.Exceeded == nil {
		c.Exceeded = fmt.Errorf("the entry points' inputs and outputs have more than %d members or member "+
			"decorations in all", maxMembers)
	}
	return c.members <= maxMembers
}

// stamp is a number that no other entry point has, and that is not zero.
func stamp(ep *typed.EntryPoint) uint32 { return ep.At.Index + 1 }

func (c *checker) class(variable typed.ID) spirv.StorageClass { return c.TypeOf(variable).Storage }

func (c *checker) isInputOrOutput(variable typed.ID) bool {
	return c.class(variable) == spirv.StorageClassInput || c.class(variable) == spirv.StorageClassOutput
}

// list checks what an entry point lists, and gathers the variables that the other rules look at.
func (c *checker) list(ep *typed.EntryPoint) {
	c.variables = c.variables[:0]
	for _, id := range ep.Interface {
		def := c.Def(id)
		switch {
		case !def.Op.IsVariable():
			c.Report(notAVariable, ep.At, "%q lists %v, which comes from %v; want a variable", ep.Name, id, def)
		case !c.Sound(id):
		case c.class(id) == spirv.StorageClassFunction:
			c.Report(notAVariable, ep.At, "%q lists %v, which is a Function variable; want one at module scope",
				ep.Name, id)
		case c.marks[id] == stamp(ep):
			if c.Version >= spirv.V1_4 || c.memberDecoration(c.DataType(id), spirv.DecorationBuiltIn) != nil {
				c.Report(wrongList, ep.At, "%q lists %v more than once", ep.Name, id)
			}
		case c.Version < spirv.V1_4 && !c.isInputOrOutput(id):
			c.Report(wrongList, ep.At, "%q lists the %v variable %v; before SPIR-V 1.4, want only Input and Output",
				ep.Name, c.class(id), id)
		default:
			c.variables = append(c.variables, id)
		}
		c.marks[id] = stamp(ep)
	}
}

// complete checks that the list has the variables that are used, and those that their initializers name.
func (c *checker) complete(ep *typed.EntryPoint) {
	for _, id := range c.Globals(ep) {
		c.require(ep, id)
		initial := typed.Initializer(c.Def(id))
		if c.Def(initial).Op.IsVariable() {
			c.require(ep, initial)
		}
	}
}

// require reports a variable that an entry point uses, and should have listed.
func (c *checker) require(ep *typed.EntryPoint, id typed.ID) {
	if c.marks[id] != stamp(ep) && c.Sound(id) && (c.Version >= spirv.V1_4 || c.isInputOrOutput(id)) {
		c.marks[id] = stamp(ep)
		c.Report(unlisted, c.Def(id), "the entry point %q uses the %v variable %v, but does not list it",
			ep.Name, c.class(id), id).
			Note(ep.At, "its interface is here")
	}
}

// atMostOne reports the second of the variables that passes a test.
func (c *checker) atMostOne(
	r *diag.Rule, ep *typed.EntryPoint, variables []typed.ID, what string, test func(typed.ID) bool,
) rule.Finding {
	first := slices.IndexFunc(variables, test)
	rest := variables[first+1:]
	if first < 0 || !slices.ContainsFunc(rest, test) {
		return rule.Finding{}
	}
	second := rest[slices.IndexFunc(rest, test)]
	return c.Report(r, c.Def(second), "%v is the second %v %s of the entry point %q; want at most one",
		second, c.class(second), what, ep.Name).
		Note(c.Def(variables[first]), "the first is %v", variables[first])
}

func (c *checker) builtInStructs(ep *typed.EntryPoint) {
	for _, class := range [...]spirv.StorageClass{spirv.StorageClassInput, spirv.StorageClassOutput} {
		c.atMostOne(wrongList, ep, c.variables, "struct of built-ins", func(id typed.ID) bool {
			return c.class(id) == class && c.memberDecoration(c.DataType(id), spirv.DecorationBuiltIn) != nil
		})
	}
}

func (c *checker) offsets(id typed.ID) {
	if !c.isInputOrOutput(id) || !c.Has(spirv.CapabilityShader) || c.Has(spirv.CapabilityMeshShadingNV) {
		return
	}
	d := c.memberDecoration(c.DataType(id), spirv.DecorationOffset)
	switch {
	case d == nil:
	case c.class(id) == spirv.StorageClassInput:
		c.Report(strayOffset, c.Def(id), "%s has an Offset, and is in the input %v; want none", c.TargetLabel(d), id).
			VUID(vuidInputOffset)
	case !c.Has(spirv.CapabilityTransformFeedback):
		c.Report(strayOffset, c.Def(id),
			"%s has an Offset, and is in the output %v; want none without TransformFeedback", c.TargetLabel(d), id).
			VUID(vuidOutputOffset)
	}
}

func (c *checker) perPrimitive(ep *typed.EntryPoint, id typed.ID) {
	want := spirv.StorageClassOutput
	if ep.Stage == typed.Fragment {
		want = spirv.StorageClassInput
	}
	if ep.Stage&(typed.Fragment|typed.MeshEXT) != 0 && c.class(id) != want &&
		c.Decorated(id, spirv.DecorationPerPrimitiveEXT) {
		c.Report(perPrimitive, c.Def(id), "%v is PerPrimitiveEXT and has the storage class %v; in %v, want %v",
			id, c.class(id), ep.Stage, want)
	}
}
