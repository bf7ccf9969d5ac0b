// A call must match its callee's type. Under logical addressing only some pointers may be passed, and neither Vulkan
// nor OpenCL allows recursion.

package functions

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	callSignature = diag.Declare(diag.Rule{
		ID: "call-signature", Class: diag.Error,
		Doc: "OpFunctionCall names a function, and has that function's result type and one argument of the right " +
			"type for each parameter.",
	})
	callToEntry = diag.Declare(diag.Rule{
		ID: "call-to-entry-point", Class: diag.Warning,
		Doc: "No function is both an entry point and the target of OpFunctionCall. Such a call runs the function's " +
			"code as any other call does, under the caller's execution modes.",
	})
	pointerArgument = diag.Declare(diag.Rule{
		ID: "call-pointer-argument", Class: diag.Warning,
		Doc: "Under logical addressing, a pointer argument is a whole variable or a parameter, in the " +
			"UniformConstant, Function, Private, Workgroup, AtomicCounter or TileImageEXT storage class. " +
			"Variable pointers add StorageBuffer, and any pointer that they cover.",
	})
	recursive = diag.Declare(diag.Rule{
		ID: "recursion", Class: diag.Client, VUID: "VUID-StandaloneSpirv-None-04634",
		Doc: "In Vulkan, no function that an entry point reaches calls itself, directly or through others.",
	})
	recursiveKernel = diag.Declare(diag.Rule{
		ID: "kernel-recursion", Class: diag.ClientWarning,
		Doc: "In OpenCL, no function that a kernel reaches calls itself, directly or through others.",
	})
)

func (c *checker) call(in *typed.Inst) {
	callee := c.Function(in.Arg(0))
	if callee == nil {
		c.Report(callSignature, in, "%v calls %v, which comes from %v; want a function",
			in, in.Arg(0), c.Def(in.Arg(0)))
		return
	}
	t, args := callee.Type, in.Args(1)
	switch {
	case c.Faulty(callee.Def()) || t.Op != spirv.OpTypeFunction:
	case c.Type(in.Type) != t.Elem:
		c.BadResult(in, "%v, which %v returns", t.Elem, callee.ID)
	case len(args) != len(t.Members):
		c.Report(callSignature, in, "the number of arguments is %d, but %v takes %d",
			len(args), callee.ID, len(t.Members)).
			Note(callee.Def(), "the function is declared here")
	default:
		if callee.IsEntry {
			c.Report(callToEntry, in, "%v calls %v, which is an entry point; want a function that is not",
				in, callee.ID)
		}
		for i := 0; i < len(args) && !c.Faulty(in); i++ {
			c.argument(in, callee, i)
		}
	}
}

func (c *checker) argument(in *typed.Inst, callee *typed.Function, i int) {
	arg := in.Arg(i + 1)
	got, want := c.TypeOf(arg), callee.Type.Members[i].Type
	switch {
	case !c.IsObject(arg):
		c.BadOperand(in, i+1, "%v", want)
	case got != want && (!c.Relax.BeforeHLSLLegalization || !c.pointersMatch(got, want)):
		c.Report(callSignature, in, "argument %d for %v is %s", i+1, callee.ID, c.mismatch(got, want)).
			Note(callee.Def(), "the function is declared here")
	case want.IsPointer() && !c.Relax.LogicalPointer && c.logical():
		c.logicalArgument(in, i, want.Storage)
	}
}

// logical reports whether pointers, other than those into PhysicalStorageBuffer, have no address.
func (c *checker) logical() bool {
	return c.Addressing == spirv.AddressingModelLogical || c.Addressing == spirv.AddressingModelPhysicalStorageBuffer64
}

// logicalArgument checks argument i, which is a logical pointer.
func (c *checker) logicalArgument(in *typed.Inst, i int, storage spirv.StorageClass) {
	anyPointer := c.Relax.BeforeHLSLLegalization
	switch storage {
	case spirv.StorageClassUniformConstant, spirv.StorageClassPhysicalStorageBuffer:
		return
	case spirv.StorageClassStorageBuffer:
		if !c.Has(spirv.CapabilityVariablePointersStorageBuffer) {
			c.Report(pointerArgument, in,
				"argument %d points into StorageBuffer, which needs the VariablePointersStorageBuffer capability", i+1)
		}
		return
	case spirv.StorageClassWorkgroup:
		anyPointer = anyPointer || c.Has(spirv.CapabilityVariablePointers)
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassAtomicCounter,
		spirv.StorageClassTileImageEXT:
	default:
		c.Report(pointerArgument, in,
			"argument %d points into %v; under logical addressing, no such pointer may be passed", i+1, storage)
		return
	}
	def := c.Def(in.Arg(i + 1))
	if !anyPointer && !def.Op.IsVariable() && def.Op != spirv.OpFunctionParameter {
		c.Report(pointerArgument, in, "argument %d is a %v pointer from %v; want a whole variable or a parameter",
			i+1, storage, def)
	}
}

// pointersMatch reports whether HLSL's legalization could pass one pointer type for another.
func (c *checker) pointersMatch(got, want *typed.Type) bool {
	return got.Op == spirv.OpTypePointer && want.Op == spirv.OpTypePointer && c.decoratedAsWell(got, want) &&
		c.match(got.Elem, want.Elem, true)
}

// decoratedAsWell reports whether got has every decoration that want has.
func (c *checker) decoratedAsWell(got, want *typed.Type) bool {
	for _, d := range c.Decorations(want.ID) {
		same := func(e typed.Decoration) bool { return e.Kind == d.Kind && slices.Equal(e.Params, d.Params) }
		if !slices.ContainsFunc(c.Decorations(got.ID).Member(int(d.Member)), same) {
			return false
		}
	}
	return true
}

// match reports whether two types are the same, or are arrays or structs whose parts match.
func (c *checker) match(got, want *typed.Type, decorated bool) bool {
	if got == want {
		return true
	}
	if got.Op != want.Op || got.Len != want.Len || got.Op != spirv.OpTypeArray && !got.IsStruct() {
		return false
	}
	key := comparison{got, want, decorated}
	alike, known := c.alike[key]
	if known {
		return alike
	}
	alike = (!decorated || c.decoratedAsWell(got, want)) && c.match(got.Elem, want.Elem, decorated)
	for i := 0; alike && i < len(got.Members); i++ {
		alike = c.match(got.Members[i].Type, want.Members[i].Type, decorated)
	}
	if c.alike == nil {
		c.alike = map[comparison]bool{}
	}
	c.alike[key] = alike
	return alike
}

// comparison is a question that match has answered.
type comparison struct {
	got, want *typed.Type
	decorated bool
}

// recursion reports each call that closes a cycle.
func (c *checker) recursion() {
	broken, client := recursive, "Vulkan"
	if c.OpenCL() {
		broken, client = recursiveKernel, "OpenCL"
	}
	if !c.Vulkan() && !c.OpenCL() || !slices.ContainsFunc(c.Functions, func(f typed.Function) bool {
		return f.Callers != nil && f.Callees != nil
	}) {
		return
	}
	done := make([]bool, len(c.Functions))
	for _, f := range c.CalleesFirst() {
		closes := func(callee *typed.Function) bool { return callee != nil && !done[callee.Index] }
		if f.Stages != 0 && slices.ContainsFunc(f.Callees, closes) {
			for i := range f.Insts {
				in := &f.Insts[i]
				if in.Op == spirv.OpFunctionCall && closes(c.Function(in.Arg(0))) {
					c.Report(broken, in, "this call of %v leads back to %v; %s allows no recursion",
						in.Arg(0), f.ID, client)
				}
			}
		}
		done[f.Index] = true
	}
}
