// Package debuginfo checks OpLine and the debug instruction sets. No breach is more than a warning.
// An instruction is dropped unless lowering can still tell what its producer meant.
//
// An instruction's operands are held to a table (operands.go), by what kinds of thing they are (kinds.go). What
// llvm-spirv is known to write in breach of its set is only a note.
package debuginfo

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	form = diag.Declare(diag.Rule{
		ID: "debug-form", Class: diag.Warning,
		Doc: "A debug instruction has a void result and the operands that its grammar gives it, and belongs to the " +
			"revision that is imported. The faulty instruction is dropped.",
	})
	operandKind = diag.Declare(diag.Rule{
		ID: "debug-operand", Class: diag.Warning,
		Doc: "Each operand of OpLine or of a debug instruction is of the kind that its set asks for. " +
			"The faulty instruction is dropped, unless its meaning is clear all the same; " +
			"then only the first such breach is reported.",
	})
	forwardReference = diag.Declare(diag.Rule{
		ID: "debug-forward-reference", Class: diag.Warning,
		Doc: "A debug instruction names only earlier ids. The exceptions are OpExtInstWithForwardRefsKHR and, " +
			"outside the non-semantic set, a DebugTypeComposite's members and a DebugFunction's function.",
	})
	arrayCount = diag.Declare(diag.Rule{
		ID: "debug-array-count", Class: diag.Warning,
		Doc: "A count of a DebugTypeArray is a constant of a 32- or 64-bit integer type, or a DebugLocalVariable " +
			"or DebugGlobalVariable whose type is an unsigned 32- or 64-bit DebugTypeBasic. " +
			"In OpenCL.DebugInfo.100 the constant is a non-zero OpConstant.",
	})
	definition = diag.Declare(diag.Rule{
		ID: "debug-function-definition", Class: diag.Warning,
		Doc: "A DebugFunctionDefinition stands in the first block of the function that it names. " +
			"The faulty instruction is dropped.",
	})
)

// firstOperand is the word after an extended instruction's set and number.
const firstOperand = 2

type checker struct {
	*rule.Context
	habits map[habit]bool // those that are reported
	texts  texts
}

// habit is a breach that a producer repeats wherever it can, and that loses nothing.
type habit struct {
	rule   *diag.Rule
	number uint32 // of the instruction
	what   operand
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpLine:
		return c.line
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR:
		return c.extended
	}
	return nil
}

func (c *checker) line(in *typed.Inst) {
	file := c.Def(in.Arg(0))
	if file.Op != spirv.OpString {
		c.Report(operandKind, in, "the File operand of OpLine is %v %v; want an OpString", file, file.ID)
	}
}

// drop reports a breach, and has the instruction left out of the IR.
func (c *checker) drop(breach *diag.Rule, in *typed.Inst, format string, args ...any) {
	c.Report(breach, in, format, args...)
	c.Spoil(in.ID)
}

// tolerate reports the first breach of a kind, and keeps the instruction.
func (c *checker) tolerate(breach *diag.Rule, in *typed.Inst, what operand, format string, args ...any) {
	key := habit{breach, in.Word(1), what}
	if c.habits[key] {
		return
	}
	if c.habits == nil {
		c.habits = map[habit]bool{}
	}
	c.habits[key] = true
	c.Report(breach, in, format, args...)
}

func (c *checker) dropped(in *typed.Inst) bool { return c.Value(in.ID).Spoiled }

// extended checks a debug instruction in steps, and stops once it is dropped.
func (c *checker) extended(in *typed.Inst) {
	if !in.Set.IsDebugInfo() || !c.wellFormed(in) {
		return
	}
	c.order(in)
	if !in.Set.IsNonSemantic() {
		c.noFunctionTypes(in)
	}
	if c.dropped(in) || in.Set == spirv.SetLegacyDebug || int(in.Word(1)) >= len(signatures) {
		return
	}
	c.operands(in)
	if c.dropped(in) {
		return
	}
	switch in.Word(1) {
	case spirv.ShaderDebugTypeArray:
		c.counts(in)
	case spirv.ShaderDebugTypeVector:
		c.dimension(in, "components")
	case spirv.ShaderDebugTypeMatrix:
		c.dimension(in, "vectors")
	case spirv.ShaderDebugFunctionDefinition:
		c.definition(in)
	case spirv.ShaderDebugLine:
		c.lineRange(in)
	default:
		c.position(in)
	}
}

// wellFormed checks an instruction's grammar and result type, and reports whether its operands can be judged.
func (c *checker) wellFormed(in *typed.Inst) bool {
	number := in.Word(1)
	switch {
	case in.IsClasslessDebugPointer():
		c.tolerate(rule.DebugHabit, in, aNumber, "the Storage Class operand of %v is %d; want a storage class",
			in, in.Word(firstOperand+1))
	case in.Malformed:
		c.drop(form, in, "%v has %d operands, which do not fit its grammar in number or in value",
			in, len(in.Words)-firstOperand)
	case in.Set != spirv.SetLegacyDebug && !c.Type(in.Type).IsVoid():
		c.drop(form, in, "%v yields %v; want void", in, c.Type(in.Type))
	case (number == spirv.ShaderDebugTypeVectorIdEXT || number == spirv.ShaderDebugTypeCooperativeMatrixKHR) &&
		c.revision(in) == 100:
		c.drop(form, in, "%v needs revision 101 of its set, but the module imports 100", in)
	default:
		return true
	}
	return false
}

// noFunctionTypes holds for every operand, also those that no signature describes.
func (c *checker) noFunctionTypes(in *typed.Inst) {
	for at, kind := range c.Kinds(in) {
		if kind.IsID() && c.Def(in.Arg(at)).Op == spirv.OpTypeFunction {
			c.drop(operandKind, in, "%s of %v is the function type %v, which only OpFunction takes",
				c.OperandName(in, at), in, in.Arg(at))
			return
		}
	}
}

// revision returns the number that ends the name of an instruction's set.
func (c *checker) revision(in *typed.Inst) int {
	name, _ := c.Def(in.Arg(0)).Text(0)
	revision, _ := strconv.Atoi(name[strings.LastIndexByte(name, '.')+1:])
	return revision
}

// order reports a forward reference that the set does not allow. Lowering follows it all the same.
func (c *checker) order(in *typed.Inst) {
	if in.Op == spirv.OpExtInstWithForwardRefsKHR {
		return
	}
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		def := c.Def(in.Arg(word))
		if def.Index < in.Index || mayComeLater(in, word) {
			continue
		}
		breach := forwardReference
		// A struct and its members name each other, and compilers break that cycle anywhere.
		namesStruct := isDebug(def) && c.debugKinds(def)&(composite|nearScope) != 0
		if namesStruct || in.Word(1) == spirv.ShaderDebugTypeComposite {
			breach = rule.DebugHabit
		}
		c.tolerate(breach, in, anyOperand, "%v names %v, which is not defined until later", in, def.ID)
	}
}

// mayComeLater reports whether an operand is one that the older sets allow to refer forward.
func mayComeLater(in *typed.Inst, word int) bool {
	if in.Set == spirv.SetShaderDebug {
		return false
	}
	operands := in.Set.Instruction(in.Word(1)).Operands
	name := operands[min(word-firstOperand, len(operands)-1)].Name
	return name == "Members" || name == "Function"
}

// number returns an operand that is a literal in one set, and a constant in the other.
func (c *checker) number(in *typed.Inst, word int) (n uint64, known bool) {
	if word >= len(in.Words) || !c.Kinds(in)[word].IsID() {
		return uint64(in.Word(word)), word < len(in.Words)
	}
	return c.Int(in.Arg(word))
}

// dimension checks how many parts a vector or a matrix type has.
func (c *checker) dimension(in *typed.Inst, parts string) {
	const most = 4
	n, known := c.number(in, firstOperand+1)
	switch {
	case known && n == 0:
		c.drop(operandKind, in, "%v has no %s; want 1 to %d", in, parts, most)
	case in.Word(1) == spirv.ShaderDebugTypeVector && (n == 8 || n == 16 || c.Has(spirv.CapabilityLongVectorEXT)):
	case n > most:
		c.tolerate(operandKind, in, anyOperand, "%v has %d %s; want 1 to %d", in, n, parts, most)
	}
}

// counts checks the lengths of a DebugTypeArray.
func (c *checker) counts(in *typed.Inst) {
	constants := wideConstant | wideSpecConstant
	want := "a constant"
	if in.Set == spirv.SetOpenCLDebug {
		constants, want = wideConstant, "a non-zero OpConstant"
	}
	for i, id := range in.Args(firstOperand + 1) {
		is := c.kindsOf(id)
		zero := is&constants != 0 && is&positive == 0 && in.Set == spirv.SetOpenCLDebug
		if is&(constants|sizeVariable) != 0 && !zero {
			continue
		}
		const message = "count %d of %v is %v %v; want %s of a 32- or 64-bit integer type, or a debug variable of " +
			"such a type that is unsigned"
		// llvm-spirv appends lower bounds, and has a DebugTypeSubrange of its own.
		if is&(none|subrange) != 0 || zero && i > 0 {
			c.tolerate(rule.DebugHabit, in, aSize, message, i+1, in, c.Def(id), id, want)
			continue
		}
		c.drop(arrayCount, in, message, i+1, in, c.Def(id), id, want)
		return
	}
}

func (c *checker) definition(in *typed.Inst) {
	f, block := c.FunctionOf(in), c.BlockOf(in)
	switch {
	case block == nil: // the rules of layout report that
	case f.ID != in.Arg(firstOperand+1):
		c.drop(definition, in, "%v names %v, but stands in %v", in, in.Arg(firstOperand+1), f.ID)
	case block.Index != 0:
		c.drop(definition, in, "%v stands in the block %v; want the function's first, %v", in, block.ID, f.Blocks[0].ID)
	}
}
