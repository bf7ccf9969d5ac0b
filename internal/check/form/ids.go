// Most operands must be values, and ones that are in scope: defined at module scope or in the same function. The
// few operands that take a type, a label or a function are listed here.

package form

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	foreignID = diag.Declare(diag.Rule{
		ID: "id-of-another-function", Class: diag.Error,
		Doc: "A parameter or a result of one function is used only within that function.",
	})
	nonSemanticUse = diag.Declare(diag.Rule{
		ID: "non-semantic-result-used", Class: diag.Error,
		Doc: "Only non-semantic instructions use the result of a non-semantic instruction, so that all " +
			"of them can be removed.",
	})
	earlyPointer = diag.Declare(diag.Rule{
		ID: "forward-pointer-use", Class: diag.Error, Spoils: true,
		Doc: "Between OpTypeForwardPointer and the pointer's own declaration, only other types use the pointer type.",
	})
)

// operands requires each id to be a value that is in scope, unless its operand takes another kind.
func (c *checker) operands(in *typed.Inst) {
	t := c.Type(in.Type)
	if (t.Op == spirv.OpTypeFunction || t.IsPointer()) && !c.resultType(in) {
		return
	}
	here := c.HomeAt(in)
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		home := c.Value(typed.ID(in.Words[word])).Home
		if home != here && home != typed.Everywhere && !c.unusualOperand(in, word) {
			return
		}
	}
}

func (c *checker) operandsWithType(in *typed.Inst) {
	word, _ := typeOperand(in.Op)
	if word < len(in.Words) {
		t := c.Type(in.Arg(word))
		if t.IsNone() || t.Op == spirv.OpTypeFunction {
			c.Report(rule.OperandType, in, "%s of %v is %v %v; want a data type",
				c.OperandName(in, word), in, c.Def(in.Arg(word)), in.Arg(word))
			return
		}
	}
	c.operands(in)
}

// resultType checks a result whose type is a function's, or a pointer, which may be only declared forward.
func (c *checker) resultType(in *typed.Inst) bool {
	def := c.Def(in.Type)
	switch {
	case def.Index > in.Index:
		c.Report(earlyPointer, in, "%v yields %v, which is so far only declared forward", in, in.Type).
			Note(def, "it is declared in full here")
		return false
	case def.Op == spirv.OpTypeFunction && !in.Set.IsNonSemantic() && in.Op != spirv.OpAsmINTEL:
		return c.BadResult(in, "a type that values can have")
	}
	return true
}

// unusualOperand takes a closer look at an operand that is not at home, and reports whether it is allowed.
func (c *checker) unusualOperand(in *typed.Inst, word int) bool {
	if takesNoValue(in, word) {
		return true
	}
	id := in.Arg(word)
	def := c.Def(id)
	owner := c.FunctionOf(def)
	switch {
	case owner != nil && owner != c.FunctionOf(in) && def.Op != spirv.OpFunction:
		if in.Set.IsNonSemantic() && c.FunctionOf(in) == nil {
			return true
		}
		c.Report(foreignID, in, "%v uses %v, which belongs to the function %v", in, id, owner.ID).
			Note(def, "it is defined here")
		return false
	case in.Set.IsNonSemantic(), c.takesInstead(in, word, def.Op):
		return true
	case def.IsExtInst() && def.Set.IsNonSemantic():
		c.Report(nonSemanticUse, in, "%v uses %v, the result of a non-semantic instruction", in, id).
			Note(def, "it is defined here")
		return false
	}
	return c.BadOperand(in, word, "a value")
}

// takesNoValue reports whether an operand is never a value. The instruction's own rules say what it is.
func takesNoValue(in *typed.Inst, word int) bool {
	switch in.Op {
	case spirv.OpBranch, spirv.OpSelectionMerge, spirv.OpLoopMerge, spirv.OpFunction,
		spirv.OpConstantFunctionPointerINTEL, spirv.OpAsmINTEL, spirv.OpAliasDomainDeclINTEL,
		spirv.OpAliasScopeDeclINTEL, spirv.OpAliasScopeListDeclINTEL:
		return true
	case spirv.OpBranchConditional, spirv.OpSwitch:
		return word > 0
	case spirv.OpPhi:
		return word%2 == 1
	case spirv.OpFunctionCall, spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR, spirv.OpAsmCallINTEL:
		return word == 0
	case spirv.OpSpecConstantOp:
		return true // the driver has the operation checked as an instruction of its own
	}
	at, hasType := typeOperand(in.Op)
	return hasType && word == at
}

// typeOperand returns the word at which an instruction names a type of data.
func typeOperand(op spirv.Op) (word int, ok bool) {
	switch op {
	case spirv.OpUntypedVariableKHR:
		return 1, true
	case spirv.OpUntypedArrayLengthKHR, spirv.OpUntypedImageTexelPointerEXT, spirv.OpUntypedVariableLengthArrayINTEL,
		spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthNV, spirv.OpConstantSizeOfEXT,
		spirv.OpAbortKHR, spirv.OpIsNodePayloadValidAMDX:
		return 0, true
	}
	form, isChain := op.AccessChain()
	return 0, isChain && form.Base > 0
}

// takesInstead reports whether an operand takes the result of def, though that is no value.
func (c *checker) takesInstead(in *typed.Inst, word int, def spirv.Op) bool {
	before := c.Kinds(in)[:word]
	switch def {
	case spirv.OpAliasScopeListDeclINTEL:
		return slices.Contains(before, spirv.KindMemoryAccess)
	case spirv.OpFunction:
		if slices.Contains(before, spirv.KindTensorAddressingOperands) {
			return true
		}
		operands := in.Op.Def().Operands
		return word < len(operands) &&
			slices.Contains([]string{"Invoke", "Func", "CombineFunc", "Function"}, operands[word].Name)
	}
	return in.Op == spirv.OpSizeOf && def.IsType() && def != spirv.OpTypeFunction
}
