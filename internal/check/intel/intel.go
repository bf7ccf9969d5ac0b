// Package intel checks Intel's extensions for function pointers, inline assembly, alias scopes and function variants.
package intel

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	functionPointer = diag.Declare(diag.Rule{
		ID: "function-pointer", Class: diag.Error,
		Doc: "OpConstantFunctionPointerINTEL names a function, and yields an untyped pointer or a pointer to that " +
			"function's type.",
	})
	indirectCall = diag.Declare(diag.Rule{
		ID: "indirect-call", Class: diag.Error,
		Doc: "A call through a typed function pointer, or of inline assembly, has the arguments and the result of " +
			"the callee's function type.",
	})
	inlineAssembly = diag.Declare(diag.Rule{
		ID: "inline-assembly", Class: diag.Error,
		Doc: "OpAsmINTEL names a function type and an OpAsmTargetINTEL, and OpAsmCallINTEL names an OpAsmINTEL.",
	})
	aliasScope = diag.Declare(diag.Rule{
		ID: "alias-scope", Class: diag.Error,
		Doc: "An alias scope names a domain, a list names scopes, and an access or a decoration names a list.",
	})
	variantCondition = diag.Declare(diag.Rule{
		ID: "variant-condition", Class: diag.Error,
		Doc: "The condition of a function variant, or of anything else that is conditional, is a Boolean constant.",
	})
)

type checker struct{ *rule.Context }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{c}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpConstantFunctionPointerINTEL:
		return c.functionPointer
	case spirv.OpFunctionPointerCallINTEL:
		return c.pointerCall
	case spirv.OpAsmINTEL:
		return c.assembly
	case spirv.OpAsmCallINTEL:
		return c.assemblyCall
	case spirv.OpAliasDomainDeclINTEL, spirv.OpAliasScopeDeclINTEL, spirv.OpAliasScopeListDeclINTEL:
		return c.aliasDeclaration
	case spirv.OpConditionalCapabilityINTEL, spirv.OpConditionalExtensionINTEL, spirv.OpConditionalEntryPointINTEL:
		return func(in *typed.Inst) { c.condition(in, 0) }
	case spirv.OpConditionalCopyObjectINTEL:
		return c.conditionalCopy
	case spirv.OpDecorate, spirv.OpDecorateId:
		return c.decoration
	}
	if slices.ContainsFunc(op.Def().Operands, func(operand spirv.Operand) bool {
		return operand.Kind == spirv.KindMemoryAccess
	}) {
		return c.access
	}
	return nil
}

// from requires an operand to be the result of one opcode.
func (c checker) from(r *diag.Rule, in *typed.Inst, word int, want spirv.Op) bool {
	def := c.Def(in.Arg(word))
	if def.Op != want {
		c.Report(r, in, "%v names %v, which comes from %v; want %v", in, in.Arg(word), def, want)
	}
	return def.Op == want
}

func (c checker) functionPointer(in *typed.Inst) {
	t := c.Type(in.Type)
	switch {
	case !t.IsPointer():
		c.BadResult(in, "a pointer")
	case !c.from(functionPointer, in, 0, spirv.OpFunction) || t.Op == spirv.OpTypeUntypedPointerKHR:
	case t.Elem != c.Function(in.Arg(0)).Type:
		f := c.Function(in.Arg(0))
		c.Report(functionPointer, in, "%v yields %v; want a pointer to %v, the type of %v",
			in, t, f.Def().Arg(1), f.ID).
			Note(f.Def(), "it is defined here")
	}
}

func (c checker) pointerCall(in *typed.Inst) {
	callee := c.TypeOf(in.Arg(0))
	switch {
	case len(in.Words) == 0:
		c.Report(indirectCall, in, "%v names no function pointer", in)
	case callee.Pointee().Op == spirv.OpTypeFunction:
		c.call(in, callee.Elem)
	case callee.Op != spirv.OpTypeUntypedPointerKHR:
		c.BadOperand(in, 0, "a pointer to a function")
	}
}

// call compares the operands after the callee with its signature.
func (c checker) call(in *typed.Inst, signature *typed.Type) {
	got := len(in.Words) - 1
	if got != len(signature.Members) {
		c.Report(indirectCall, in, "%v passes %d arguments; the callee takes %d", in, got, len(signature.Members))
		return
	}
	ok := c.Type(in.Type) == signature.Elem || c.BadResult(in, "%v, which the callee returns", signature.Elem)
	for i := 0; ok && i < len(signature.Members); i++ {
		ok = c.WantOperandType(in, 1+i, signature.Members[i].Type)
	}
}

func (c checker) assembly(in *typed.Inst) {
	if c.from(inlineAssembly, in, 0, spirv.OpTypeFunction) {
		c.from(inlineAssembly, in, 1, spirv.OpAsmTargetINTEL)
	}
}

func (c checker) assemblyCall(in *typed.Inst) {
	if c.from(inlineAssembly, in, 0, spirv.OpAsmINTEL) && c.Sound(in.Arg(0)) {
		c.call(in, c.Type(c.Def(in.Arg(0)).Arg(0)))
	}
}

func (c checker) aliasDeclaration(in *typed.Inst) {
	for word := range in.Words {
		want := spirv.OpString // the optional name
		if in.Op == spirv.OpAliasScopeListDeclINTEL {
			want = spirv.OpAliasScopeDeclINTEL
		} else if in.Op == spirv.OpAliasScopeDeclINTEL && word == 0 {
			want = spirv.OpAliasDomainDeclINTEL
		}
		if !c.from(aliasScope, in, word, want) {
			return
		}
	}
}

// access checks the lists among memory operands: the scopes there have a kind of their own.
func (c checker) access(in *typed.Inst) {
	const aliasing = uint32(spirv.MemoryAccessAliasScopeINTELMask | spirv.MemoryAccessNoAliasINTELMask)
	var mask uint32
	for word, kind := range c.Kinds(in) {
		switch {
		case kind == spirv.KindMemoryAccess:
			mask = in.Words[word]
		case kind == spirv.KindTensorAddressingOperands:
			return
		case kind == spirv.KindIdRef && mask&aliasing != 0 &&
			!c.from(aliasScope, in, word, spirv.OpAliasScopeListDeclINTEL):
			return
		}
	}
}

func (c checker) decoration(in *typed.Inst) {
	switch spirv.Decoration(in.Word(1)) {
	case spirv.DecorationAliasScopeINTEL, spirv.DecorationNoAliasINTEL:
		c.from(aliasScope, in, 2, spirv.OpAliasScopeListDeclINTEL)
	case spirv.DecorationConditionalINTEL:
		c.condition(in, 2)
	}
}

// condition requires an operand to be a Boolean constant.
func (c checker) condition(in *typed.Inst, word int) bool {
	id := in.Arg(word)
	if c.Value(id).Kind == typed.ConstantValue && c.TypeOf(id).IsBool() {
		return true
	}
	c.Report(variantCondition, in, "the condition %v of %v is %v, from %v; want a Boolean constant",
		id, in, c.TypeOf(id), c.Def(id))
	return false
}

func (c checker) conditionalCopy(in *typed.Inst) {
	if len(in.Words) == 0 || len(in.Words)%2 != 0 {
		c.Report(variantCondition, in, "%v has %d operands; want pairs of a condition and a value", in, len(in.Words))
		return
	}
	for word := 0; word < len(in.Words); word += 2 {
		if !c.condition(in, word) || !c.WantOperandType(in, word+1, c.Type(in.Type)) {
			return
		}
	}
}
