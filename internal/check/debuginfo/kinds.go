// An id can be several things at once: a DebugTypeComposite is a type and a scope. kindsOf gives the whole set, so
// that checking an operand is one test of bits.

package debuginfo

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// kinds is a set of the things that an id can be.
type kinds uint64

const (
	something kinds = 1 << iota // any id is

	text
	void
	function
	variable // in memory
	parameter
	pointer
	integer  // any value of an integer type
	constant // of any form
	literal  // an OpConstant
	positive // an integer OpConstant that is not zero
	integerLiteral
	word         // a 32-bit unsigned OpConstant
	specWord     // a 32-bit unsigned specialisation constant
	wideConstant // a 32- or 64-bit integer OpConstant
	wideSpecConstant

	none
	source
	unit
	scope     // a lexical scope
	nearScope // what llvm-spirv also uses as one
	debugType
	laterType     // of revision 200
	componentType // a basic type, or what can stand for one
	vectorType
	functionType
	composite
	class // a composite that is no union
	member
	inheritance
	templateParameter
	subrange
	debugFunction
	declaration
	inlinedAt
	local
	integerVariable // a debug variable whose type is a basic integer
	sizeVariable    // one that is also unsigned, and of 32 or 64 bits
	operation
	expression

	anything = ^kinds(0)
)

// moduleINTEL is OpenCL.DebugInfo.100's number for DebugModule.
const moduleINTEL = 36

var results = [...]kinds{
	spirv.ShaderDebugInfoNone:                      none,
	spirv.ShaderDebugSource:                        source,
	spirv.ShaderDebugCompilationUnit:               unit | scope,
	spirv.ShaderDebugTypeBasic:                     debugType | componentType,
	spirv.ShaderDebugTypePointer:                   debugType,
	spirv.ShaderDebugTypeQualifier:                 debugType | componentType,
	spirv.ShaderDebugTypeArray:                     debugType,
	spirv.ShaderDebugTypeVector:                    debugType | vectorType,
	spirv.ShaderDebugTypedef:                       debugType | componentType,
	spirv.ShaderDebugTypeFunction:                  debugType | functionType,
	spirv.ShaderDebugTypeEnum:                      debugType,
	spirv.ShaderDebugTypeComposite:                 debugType | composite | scope,
	spirv.ShaderDebugTypeMember:                    debugType | member,
	spirv.ShaderDebugTypeInheritance:               debugType | inheritance,
	spirv.ShaderDebugTypePtrToMember:               debugType,
	spirv.ShaderDebugTypeTemplate:                  debugType | nearScope,
	spirv.ShaderDebugTypeMatrix:                    debugType,
	spirv.ShaderDebugTypeVectorIdEXT:               debugType,
	spirv.ShaderDebugTypeCooperativeMatrixKHR:      debugType,
	spirv.ShaderDebugTypeTemplateParameter:         templateParameter,
	spirv.ShaderDebugTypeTemplateTemplateParameter: templateParameter,
	spirv.ShaderDebugFunctionDeclaration:           declaration,
	spirv.ShaderDebugFunction:                      debugFunction | scope,
	spirv.ShaderDebugLexicalBlock:                  scope,
	spirv.ShaderDebugLexicalBlockDiscriminator:     nearScope,
	spirv.ShaderDebugInlinedAt:                     inlinedAt,
	spirv.ShaderDebugLocalVariable:                 local,
	spirv.ShaderDebugOperation:                     operation,
	spirv.ShaderDebugExpression:                    expression,
	moduleINTEL:                                    nearScope,
	spirv.ShaderDebugModule:                        nearScope,
	spirv.ShaderDebugTypeSubrange:                  subrange,
	spirv.ShaderDebugTypeArrayDynamic:              laterType,
	spirv.ShaderDebugTypeString:                    laterType,
}

func isDebug(in *typed.Inst) bool { return in.IsExtInst() && in.Set.IsDebugInfo() }

// kindsOf says what an id is. One whose fault is reported already passes for anything.
func (c *checker) kindsOf(id typed.ID) kinds {
	def := c.Def(id)
	switch {
	case isDebug(def):
		return something | c.debugKinds(def)
	case !c.Sound(id):
		return anything
	case def.Op == spirv.OpString:
		return something | text
	case def.Op == spirv.OpTypeVoid:
		return something | void
	case def.Op == spirv.OpFunction:
		return something | function
	}
	return something | c.valueKinds(def)
}

// when returns the kinds if a condition holds, and else none.
func when(condition bool, is kinds) kinds {
	if condition {
		return is
	}
	return 0
}

func (c *checker) valueKinds(def *typed.Inst) kinds {
	t := c.TypeOf(def.ID)
	isWord := t.IsInt() && t.Width == 32 && !t.Signed
	isWide := t.IsInt() && (t.Width == 32 || t.Width == 64)
	is := when(t.IsInt(), integer) | when(t.IsPointer(), pointer) | when(def.Op.IsConstant(), constant)
	switch {
	case def.Op == spirv.OpConstant:
		is |= literal | when(isWord, word) | when(isWide, wideConstant)
		if t.IsInt() {
			is |= integerLiteral | when(c.Constant(def.ID).Bits != 0, positive)
		}
	case def.Op.IsSpecConstant():
		is |= when(isWord, specWord) | when(isWide, wideSpecConstant)
	case def.Op.IsVariable():
		is |= variable
	case def.Op == spirv.OpFunctionParameter:
		is |= parameter
	}
	return is
}

// The enumerants that the rules name.
const (
	tagUnion         = 2
	encodingSigned   = 4
	encodingUnsigned = 6
)

func (c *checker) debugKinds(def *typed.Inst) kinds {
	number := def.Word(1)
	if int(number) >= len(results) {
		return 0
	}
	is := results[number]
	switch number {
	case spirv.ShaderDebugTypeComposite:
		tag, _ := c.number(def, firstOperand+1)
		is |= when(tag < tagUnion, class)
	case spirv.ShaderDebugLocalVariable, spirv.ShaderDebugGlobalVariable:
		t := c.Def(def.Arg(firstOperand + 1))
		if c.dropped(def) || c.dropped(t) {
			return is | integerVariable | sizeVariable
		}
		if isDebug(t) && t.Word(1) == spirv.ShaderDebugTypeBasic {
			size, _ := c.number(t, firstOperand+1)
			encoding, _ := c.number(t, firstOperand+2)
			is |= when(encoding == encodingSigned || encoding == encodingUnsigned, integerVariable)
			is |= when(encoding == encodingUnsigned && (size == 32 || size == 64), sizeVariable)
		}
	}
	return is
}
