// Package functions checks signatures, calls, the ways out of a function, and linkage.
package functions

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	signature = diag.Declare(diag.Rule{
		ID: "function-signature", Class: diag.Error, Spoils: true,
		Doc: "OpFunction names an OpTypeFunction, and has the result type that it lists. " +
			"Each OpFunctionParameter has the type listed in its place.",
	})
	lifetime = diag.Declare(diag.Rule{
		ID: "lifetime-pointer", Class: diag.Warning,
		Doc: "The size of OpLifetimeStart and OpLifetimeStop is 0, unless the module declares Addresses.",
	})
)

type checker struct {
	*rule.Context
	parameters int                 // the index of the last one checked
	mismatched *typed.Function     // it has a wrong parameter; a lost or moved one shifts all the rest
	alike      map[comparison]bool // pairs of composites that have been compared
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpFunction:
		return c.function
	case spirv.OpFunctionParameter:
		return c.parameter
	case spirv.OpFunctionCall:
		return c.call
	case spirv.OpReturn:
		return c.returnNothing
	case spirv.OpReturnValue:
		return c.returnValue
	case spirv.OpKill, spirv.OpTerminateInvocation:
		return func(in *typed.Inst) { c.RequireStage(terminatorStage, in, typed.Fragment, "") }
	case spirv.OpIgnoreIntersectionKHR, spirv.OpTerminateRayKHR:
		return func(in *typed.Inst) { c.RequireStage(terminatorStage, in, typed.AnyHit, "") }
	case spirv.OpAbortKHR:
		return c.abort
	case spirv.OpLifetimeStart, spirv.OpLifetimeStop:
		return c.lifetime
	}
	return nil
}

func (c *checker) module() {
	c.linkage()
	c.recursion()
}

func (c *checker) function(in *typed.Inst) {
	f, t := c.FunctionOf(in), c.Type(in.Arg(1))
	switch {
	case t.Op != spirv.OpTypeFunction:
		c.Report(signature, in, "the type of %v is %v, which comes from %v; want OpTypeFunction",
			in.ID, in.Arg(1), c.Def(in.Arg(1)))
	case t.Elem != c.Type(in.Type):
		c.Report(signature, in, "%v returns %v, but its type %v returns %v", in.ID, c.Type(in.Type), t.ID, t.Elem)
	case len(f.Params) > len(t.Members) && c.parametersInPlace(f):
		c.Report(signature, in, "the number of parameters of %v is %d, but its type %v lists %d",
			in.ID, len(f.Params), t.ID, len(t.Members))
	}
}

// parametersInPlace is false where a repeated or stray parameter is a fault of its own.
func (c *checker) parametersInPlace(f *typed.Function) bool {
	if len(slices.Compact(slices.Clone(f.Params))) < len(f.Params) {
		return false
	}
	if len(f.Blocks) == 0 {
		return true
	}
	return c.Def(f.Params[len(f.Params)-1]).Index < f.Blocks[0].Insts[0].Index
}

// declared returns the function that holds an instruction, if that has a sound signature.
func (c *checker) declared(in *typed.Inst) *typed.Function {
	f := c.FunctionOf(in)
	if f != nil && !c.Faulty(f.Def()) && f.Type.Op == spirv.OpTypeFunction {
		return f
	}
	return nil
}

func (c *checker) parameter(in *typed.Inst) {
	f := c.declared(in)
	if f == nil || f == c.mismatched || len(f.Params) > len(f.Type.Members) {
		return
	}
	// Parameters come in order, but a faulty one is passed over.
	if c.parameters >= len(f.Params) || f.Params[0] == in.ID {
		c.parameters = 0
	}
	for f.Params[c.parameters] != in.ID {
		c.parameters = (c.parameters + 1) % len(f.Params)
	}
	want := f.Type.Members[c.parameters].Type
	if c.Type(in.Type) != want {
		c.mismatched = f
		c.Report(signature, in, "parameter %d of %v is %s", c.parameters+1, f.ID, c.mismatch(c.Type(in.Type), want)).
			Note(f.Type.Def, "the function's type is declared here")
	}
}

// mismatch spells a type and the one that is wanted, so that the two can be told apart.
func (c *checker) mismatch(got, want *typed.Type) string {
	if c.Describe(got) == c.Describe(want) {
		return c.Sprintf("%v; want the type %v itself, not %v, which only looks like it", got, want.ID, got.ID)
	}
	return c.Sprintf("%v; want %v", got, want)
}

func (c *checker) lifetime(in *typed.Inst) {
	t := c.TypeOf(in.Arg(0))
	switch {
	case !t.IsPointer() || t.Storage != spirv.StorageClassFunction:
		c.BadOperand(in, 0, "a pointer into Function")
	case in.Word(1) != 0 && !c.Has(spirv.CapabilityAddresses):
		c.Report(lifetime, in, "the size of %v is %d; without the Addresses capability it must be 0", in, in.Word(1))
	}
}
