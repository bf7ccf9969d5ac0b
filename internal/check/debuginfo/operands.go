// The operands of each debug instruction, and what each may be. The two sets share the table, as they number their
// common instructions alike.

package debuginfo

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// operand is a row of demands.
type operand uint8

const (
	anyOperand operand = iota
	aString
	aText
	aNumber
	aSpecNumber
	aConstant
	aConstantOrNone
	aSize
	aSource
	aLineSource
	aUnit
	aScope
	aCallScope
	aType
	aTypeOrParameter
	aResultType
	aComponent
	aVector
	aSignature
	aComposite
	aClass
	aMember
	aStaticMember
	aTemplated
	aTemplateParameter
	aFunction
	aFunctionOrNone
	aDebugFunction
	aDeclaration
	aCall
	anOuterCall
	aLocal
	anArgument
	aStorage
	aGlobal
	anIndex
	aValueIndex
	anOperation
	anExpression
	anEnumerator // and then aString, in pairs
)

const (
	types   = debugType | none
	members = member | debugFunction | inheritance
)

// demands says what an operand must be, and what else lowering can read in its place. DebugInfoNone may stand
// for whatever is only descriptive: the sets offer it for all that is unknown or does not apply.
var demands = [...]struct {
	want     kinds
	habit    kinds // what llvm-spirv writes instead, which gets a note
	readable kinds // what gets a warning, but is kept
	text     string
}{
	anyOperand:       {something, 0, 0, ""},
	aString:          {text | none, 0, 0, "an OpString"},
	aText:            {text | none, word, anything, "an OpString"}, // revision 200 puts a checksum's kind first
	aNumber:          {word | none, 0, 0, "a 32-bit unsigned OpConstant"},
	aSpecNumber:      {word | specWord, 0, 0, "a 32-bit unsigned constant"},
	aConstant:        {literal | none, 0, constant, "an OpConstant"},
	aConstantOrNone:  {literal | none, 0, constant | variable | function, "an OpConstant or DebugInfoNone"},
	aSize:            {positive | none, 0, integerLiteral, "an integer OpConstant that is not zero"},
	aSource:          {source | none, 0, text, "a DebugSource"},
	aLineSource:      {source | none, text, 0, "a DebugSource"},
	aUnit:            {unit, 0, 0, "a DebugCompilationUnit"},
	aScope:           {scope | none, nearScope, 0, "a lexical scope"},
	aCallScope:       {scope, nearScope, word, "a lexical scope"},
	aType:            {types, laterType, templateParameter | void, "a debug type"},
	aTypeOrParameter: {types | templateParameter, laterType, 0, "a debug type"},
	aResultType:      {types | templateParameter | void, laterType, 0, "a debug type or OpTypeVoid"},
	aComponent:       {componentType, 0, debugType, "a DebugTypeBasic, or a typedef of one"},
	aVector:          {vectorType, 0, 0, "a DebugTypeVector"},
	aSignature:       {functionType | none, 0, 0, "a DebugTypeFunction"},
	aComposite:       {composite, nearScope, 0, "a DebugTypeComposite"},
	aClass:           {class, nearScope, 0, "a DebugTypeComposite that is a class or a structure"},
	aMember: {
		members, declaration | nearScope, anything, "a DebugTypeMember, DebugFunction or DebugTypeInheritance",
	},
	aStaticMember: {member | none, 0, 0, "a DebugTypeMember"},
	aTemplated:    {composite | debugFunction, declaration, 0, "a DebugTypeComposite or DebugFunction"},
	aTemplateParameter: {
		templateParameter, 0, anything, "a DebugTypeTemplateParameter or DebugTypeTemplateTemplateParameter",
	},
	aFunction:       {function, 0, 0, "an OpFunction"},
	aFunctionOrNone: {function | none, 0, 0, "an OpFunction or DebugInfoNone"},
	aDebugFunction:  {debugFunction, 0, 0, "a DebugFunction"},
	aDeclaration:    {declaration | none, 0, 0, "a DebugFunctionDeclaration"},
	aCall:           {inlinedAt | none, 0, 0, "a DebugInlinedAt"},
	anOuterCall:     {inlinedAt | none, 0, scope | nearScope, "a DebugInlinedAt"},
	aLocal:          {local, 0, 0, "a DebugLocalVariable"},
	anArgument:      {word, anything, 0, "a 32-bit unsigned OpConstant"}, // a literal, which is read as any id
	aStorage:        {variable | parameter, pointer, 0, "an OpVariable or OpFunctionParameter"},
	aGlobal:         {variable | constant | expression | none, 0, 0, "a variable, a constant or a DebugExpression"},
	anIndex:         {integer, 0, 0, "an integer"},
	aValueIndex: {
		integerLiteral | integerVariable, 0, integer, "an integer OpConstant, or a debug variable of an integer type",
	},
	anOperation:  {operation, 0, 0, "a DebugOperation"},
	anExpression: {expression, 0, 0, "a DebugExpression"},
	anEnumerator: {literal, 0, 0, "an OpConstant"},
}

// openCLOnly marks an operand that only OpenCL.DebugInfo.100 has. What the non-semantic set
// has as a number is a literal there, which its grammar judges.
const openCLOnly operand = 1 << 7

// signatures lists the operands of each instruction. Where the grammar repeats the last, so does its row.
var signatures = [...][]operand{
	spirv.ShaderDebugSource:          {aString, aText},
	spirv.ShaderDebugSourceContinued: {aString},
	spirv.ShaderDebugCompilationUnit: {aNumber, aNumber, aSource, aNumber},
	spirv.ShaderDebugBuildIdentifier: {aString, aNumber},
	spirv.ShaderDebugStoragePath:     {aString},
	spirv.ShaderDebugEntryPoint:      {aDebugFunction, aUnit, aString, aString},

	spirv.ShaderDebugTypeBasic:                {aString, aConstant, aNumber, aNumber, aNumber},
	spirv.ShaderDebugTypePointer:              {aType, aNumber, aNumber},
	spirv.ShaderDebugTypeQualifier:            {aType, aNumber},
	spirv.ShaderDebugTypeArray:                {aType, anyOperand},
	spirv.ShaderDebugTypeVector:               {aComponent, aNumber},
	spirv.ShaderDebugTypeVectorIdEXT:          {aComponent, aSpecNumber},
	spirv.ShaderDebugTypeMatrix:               {aVector, aNumber},
	spirv.ShaderDebugTypeCooperativeMatrixKHR: {aComponent, aSpecNumber, aSpecNumber, aSpecNumber, aSpecNumber},
	spirv.ShaderDebugTypedef:                  {aString, aType, aSource, aNumber, aNumber, aScope},
	spirv.ShaderDebugTypeFunction:             {aNumber, aResultType, aTypeOrParameter},
	spirv.ShaderDebugTypeEnum: {
		aString, aType, aSource, aNumber, aNumber, aScope, aSize, aNumber, anEnumerator,
	},
	spirv.ShaderDebugTypeComposite: {
		aString, anyOperand, aSource, aNumber, aNumber, aScope, aString, aConstantOrNone, aNumber, aMember,
	},
	spirv.ShaderDebugTypeMember: {
		aString, aTypeOrParameter, aSource, aNumber, aNumber, aComposite | openCLOnly, aConstant, aConstant, aNumber,
		aConstant,
	},
	spirv.ShaderDebugTypeInheritance:       {aClass | openCLOnly, aClass, aConstant, aConstant, aNumber},
	spirv.ShaderDebugTypeTemplate:          {aTemplated, aTemplateParameter},
	spirv.ShaderDebugTypeTemplateParameter: {aString, aType, aConstantOrNone, aSource, aNumber, aNumber},

	spirv.ShaderDebugFunctionDeclaration: {aString, aSignature, aSource, aNumber, aNumber, aScope, aString, aNumber},
	spirv.ShaderDebugFunction: {
		aString, aSignature, aSource, aNumber, aNumber, aScope, aString, aNumber, aNumber, aFunctionOrNone | openCLOnly,
		aDeclaration,
	},
	spirv.ShaderDebugFunctionDefinition: {aDebugFunction, aFunction},
	spirv.ShaderDebugLexicalBlock:       {aSource, aNumber, aNumber, aScope, aString},
	spirv.ShaderDebugInlinedAt:          {aNumber, aCallScope, anOuterCall},
	spirv.ShaderDebugScope:              {aScope, aCall},
	spirv.ShaderDebugLine:               {aLineSource, aNumber, aNumber, aNumber, aNumber},

	spirv.ShaderDebugGlobalVariable: {
		aString, aType, aSource, aNumber, aNumber, aScope, aString, aGlobal, anyOperand, aStaticMember,
	},
	spirv.ShaderDebugLocalVariable: {
		aString, aTypeOrParameter, aSource, aNumber, aNumber, aScope, aNumber, anArgument,
	},
	spirv.ShaderDebugDeclare:    {aLocal, aStorage, anExpression, anIndex},
	spirv.ShaderDebugValue:      {aLocal, anyOperand, anExpression, aValueIndex},
	spirv.ShaderDebugOperation:  {aNumber, aNumber},
	spirv.ShaderDebugExpression: {anOperation},
}

// operands holds an instruction to its signature, up to the first fault that drops it.
func (c *checker) operands(in *typed.Inst) {
	row := signatures[in.Word(1)]
	if row == nil {
		return
	}
	if in.Word(1) == spirv.ShaderDebugInlinedAt && c.revision(in) == 200 {
		row = []operand{aNumber, aNumber, aScope, aCall} // that revision has a column after the line
	}
	grammar, encoded := in.Set.Instruction(in.Word(1)).Operands, c.Kinds(in)
	repeats := grammar[len(grammar)-1].Count == spirv.Many
	what := anyOperand
	for at := firstOperand; at < len(in.Words); at++ {
		if len(row) > 0 && row[0]&openCLOnly != 0 && in.Set != spirv.SetOpenCLDebug {
			row = row[1:]
		}
		switch {
		case len(row) > 0:
			what, row = row[0]&^openCLOnly, row[1:]
		case !repeats:
			return // a later revision may append operands
		case what == anEnumerator:
			what = aString
		case what == aString:
			what = anEnumerator
		}
		if encoded[at].IsID() && !c.judgeOperand(in, at, what) {
			return
		}
	}
}

func (c *checker) judgeOperand(in *typed.Inst, at int, what operand) bool {
	id, demand := in.Arg(at), &demands[what]
	is := c.kindsOf(id)
	if is&demand.want != 0 {
		return true
	}
	const message = "%s of %v is %v %v; want %s"
	args := []any{c.OperandName(in, at), in, c.Def(id), id, demand.text}
	switch {
	case is&demand.habit != 0:
		c.tolerate(rule.DebugHabit, in, what, message, args...)
	case is&demand.readable != 0:
		c.tolerate(operandKind, in, what, message, args...)
	default:
		c.drop(operandKind, in, message, args...)
		return false
	}
	return true
}
