package debuginfo

import (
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
	aUnit
	aScope
	aCallScope
	aType
	aTypeOrParameter
	aResultType
	aComponent
	anAliased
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

const types = debugType | none

// demands says what an operand must be, and what else lowering can read in its place, as real producers write it.
var demands = [...]struct {
	want, readable kinds
	text           string
}{
	anyOperand:         {something, 0, ""},
	aString:            {text, none, "an OpString"},
	aText:              {text, anything, "an OpString"},
	aNumber:            {word, none, "a 32-bit unsigned OpConstant"},
	aSpecNumber:        {word | specWord, 0, "a 32-bit unsigned constant"},
	aConstant:          {literal, none | constant, "an OpConstant"},
	aConstantOrNone:    {literal | none, constant | variable | function, "an OpConstant or DebugInfoNone"},
	aSize:              {positive, integerLiteral | none, "an integer OpConstant that is not zero"},
	aSource:            {source, text | none, "a DebugSource"},
	aUnit:              {unit, 0, "a DebugCompilationUnit"},
	aScope:             {scope, nearScope | none, "a lexical scope"},
	aCallScope:         {scope, nearScope | word, "a lexical scope"}, // revision 200 puts a column first
	aType:              {types, laterType | templateParameter | void, "a debug type"},
	aTypeOrParameter:   {types | templateParameter, laterType, "a debug type"},
	aResultType:        {types | templateParameter | void, laterType, "a debug type or OpTypeVoid"},
	aComponent:         {basicType, debugType, "a DebugTypeBasic"},
	anAliased:          {basicType, types | laterType | templateParameter | void, "a DebugTypeBasic"},
	aVector:            {vectorType, 0, "a DebugTypeVector"},
	aSignature:         {functionType, none, "a DebugTypeFunction"},
	aComposite:         {composite, nearScope, "a DebugTypeComposite"},
	aClass:             {class, nearScope, "a DebugTypeComposite that is a class or a structure"},
	aMember:            {member | debugFunction | inheritance, anything, "a DebugTypeMember, DebugFunction or DebugTypeInheritance"},
	aStaticMember:      {member, none, "a DebugTypeMember"},
	aTemplated:         {composite | debugFunction, declaration, "a DebugTypeComposite or DebugFunction"},
	aTemplateParameter: {templateParameter, anything, "a DebugTypeTemplateParameter or DebugTypeTemplateTemplateParameter"},
	aFunction:          {function, 0, "an OpFunction"},
	aFunctionOrNone:    {function | none, 0, "an OpFunction or DebugInfoNone"},
	aDebugFunction:     {debugFunction, 0, "a DebugFunction"},
	aDeclaration:       {declaration, none, "a DebugFunctionDeclaration"},
	aCall:              {inlinedAt, none, "a DebugInlinedAt"},
	anOuterCall:        {inlinedAt, none | scope | nearScope, "a DebugInlinedAt"},
	aLocal:             {local, 0, "a DebugLocalVariable"},
	anArgument:         {word, anything, "a 32-bit unsigned OpConstant"}, // llvm-spirv writes a literal
	aStorage:           {variable | parameter, pointer, "an OpVariable or OpFunctionParameter"},
	aGlobal:            {variable | constant | none, expression, "an OpVariable, a constant or DebugInfoNone"},
	anIndex:            {integer, 0, "an integer"},
	aValueIndex:        {integerLiteral | integerVariable, integer, "an integer OpConstant, or a debug variable of an integer type"},
	anOperation:        {operation, 0, "a DebugOperation"},
	anExpression:       {expression, 0, "a DebugExpression"},
	anEnumerator:       {literal, 0, "an OpConstant"},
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
	spirv.ShaderDebugTypedef:                  {aString, anAliased, aSource, aNumber, aNumber, aScope},
	spirv.ShaderDebugTypeFunction:             {aNumber, aResultType, aTypeOrParameter},
	spirv.ShaderDebugTypeEnum:                 {aString, aType, aSource, aNumber, aNumber, aScope, aSize, aNumber, anEnumerator},
	spirv.ShaderDebugTypeComposite:            {aString, anyOperand, aSource, aNumber, aNumber, aScope, aString, aConstantOrNone, aNumber, aMember},
	spirv.ShaderDebugTypeMember: {
		aString, aTypeOrParameter, aSource, aNumber, aNumber, aComposite | openCLOnly, aConstant, aConstant, aNumber, aConstant,
	},
	spirv.ShaderDebugTypeInheritance:       {aClass | openCLOnly, aClass, aConstant, aConstant, aNumber},
	spirv.ShaderDebugTypeTemplate:          {aTemplated, aTemplateParameter},
	spirv.ShaderDebugTypeTemplateParameter: {aString, aType, aConstantOrNone, aSource, aNumber, aNumber},

	spirv.ShaderDebugFunctionDeclaration: {aString, aSignature, aSource, aNumber, aNumber, aScope, aString, aNumber},
	spirv.ShaderDebugFunction: {
		aString, aSignature, aSource, aNumber, aNumber, aScope, aString, aNumber, aNumber, aFunctionOrNone | openCLOnly, aDeclaration,
	},
	spirv.ShaderDebugFunctionDefinition: {aDebugFunction, aFunction},
	spirv.ShaderDebugLexicalBlock:       {aSource, aNumber, aNumber, aScope, aString},
	spirv.ShaderDebugInlinedAt:          {aNumber, aCallScope, anOuterCall},
	spirv.ShaderDebugScope:              {aScope, aCall},
	spirv.ShaderDebugLine:               {aSource, aNumber, aNumber, aNumber, aNumber},

	spirv.ShaderDebugGlobalVariable: {aString, aType, aSource, aNumber, aNumber, aScope, aString, aGlobal, anyOperand, aStaticMember},
	spirv.ShaderDebugLocalVariable:  {aString, aTypeOrParameter, aSource, aNumber, aNumber, aScope, aNumber, anArgument},
	spirv.ShaderDebugDeclare:        {aLocal, aStorage, anExpression, anIndex},
	spirv.ShaderDebugValue:          {aLocal, anyOperand, anExpression, aValueIndex},
	spirv.ShaderDebugOperation:      {aNumber, aNumber},
	spirv.ShaderDebugExpression:     {anOperation},
}

// operands holds an instruction to its signature, up to the first fault that drops it.
func (c *checker) operands(in *typed.Inst) {
	row := signatures[in.Word(1)]
	if row == nil {
		return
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
		if encoded[at].IsID() && !c.operand(in, at, what) {
			return
		}
	}
}

func (c *checker) operand(in *typed.Inst, at int, what operand) bool {
	id, demand := in.Arg(at), &demands[what]
	is := c.kindsOf(id)
	if is&demand.want != 0 {
		return true
	}
	const message = "%s of %v is %v %v; want %s"
	if is&demand.readable != 0 {
		c.tolerate(operandKind, in, what, message, c.OperandName(in, at), in, c.Def(id), id, demand.text)
		return true
	}
	c.drop(operandKind, in, message, c.OperandName(in, at), in, c.Def(id), id, demand.text)
	return false
}
