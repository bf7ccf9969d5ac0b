// The checks that nearly every topic makes of an operand or a result, and the rules that they share.

package rule

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// The rules that every family of instructions shares.
var (
	ResultType = diag.Declare(diag.Rule{
		ID: "result-type", Class: diag.Error, Spoils: true,
		Doc: "An instruction's result has a type that the instruction can produce.",
	})
	OperandType = diag.Declare(diag.Rule{
		ID: "operand-type", Class: diag.Error,
		Doc: "Each operand has a type that the instruction takes, and agrees with the result and the other " +
			"operands where it must.",
	})
	signedness = diag.Declare(diag.Rule{
		ID: "integer-signedness", Class: diag.Warning,
		Doc: "Where an instruction asks for unsigned integers, their type has a signedness of 0. " +
			"The opcode alone decides how the bits are read.",
	})
	OperandConstant = diag.Declare(diag.Rule{
		ID: "operand-not-constant", Class: diag.Error,
		Doc: "An operand that must be known before the module runs comes from a constant instruction.",
	})
)

// The Want functions report unless a condition holds, and return whether it does.
// They name an operand by its index in in.Words.

// WantResult requires the result's type to fit a shape.
func (c *Context) WantResult(in *typed.Inst, want Shape) bool {
	t := c.Type(in.Type)
	return want.Fits(t) || c.OnlySignDiffers(in, t, want) || c.BadResult(in, "%v", want)
}

// WantOperand requires an operand's type to fit a shape.
func (c *Context) WantOperand(in *typed.Inst, word int, want Shape) bool {
	t := c.TypeOf(in.Arg(word))
	return want.Fits(t) || c.OnlySignDiffers(in, t, want) || c.BadOperand(in, word, "%v", want)
}

// OnlySignDiffers reports whether a type that does not fit a shape would fit if it were unsigned.
// That is only a warning, which it gives.
func (c *Context) OnlySignDiffers(in *typed.Inst, t *typed.Type, want Shape) bool {
	if want&UnsignedInt == 0 || !(want | SignedInt).Fits(t) {
		return false
	}
	c.Report(signedness, in, "%v works with %v; want %v", in, t, want)
	return true
}

// WantOperandType requires an operand to have exactly one type.
func (c *Context) WantOperandType(in *typed.Inst, word int, want *typed.Type) bool {
	got := c.TypeOf(in.Arg(word))
	switch {
	case got == want && !got.IsNone():
		return true
	case c.Describe(got) == c.Describe(want):
		return c.BadOperand(in, word, "the type %v itself, not %v, which only looks like it", want.ID, got.ID)
	}
	return c.BadOperand(in, word, "%v", want)
}

// WantConstant requires an operand to be a constant, specialisable or not.
func (c *Context) WantConstant(in *typed.Inst, word int) bool {
	id := in.Arg(word)
	if c.Value(id).Kind == typed.ConstantValue {
		return true
	}
	c.Report(OperandConstant, in, "%s of %v comes from %v; want a constant", c.OperandName(in, word), in, c.Def(id))
	return false
}

// BadResult reports the result's type, with a description of what is wanted, and returns false.
func (c *Context) BadResult(in *typed.Inst, want string, args ...any) bool {
	c.Report(ResultType, in, "%v yields %v; want %s", in, c.Type(in.Type), c.Sprintf(want, args...))
	return false
}

// BadOperand reports an operand's type, with a description of what is wanted, and returns false.
func (c *Context) BadOperand(in *typed.Inst, word int, want string, args ...any) bool {
	id := in.Arg(word)
	got := c.Describe(c.TypeOf(id))
	if !c.IsObject(id) {
		got = c.Def(id).Name() + " " + c.Label(id)
	}
	c.Report(OperandType, in, "%s of %v is %s; want %s", c.OperandName(in, word), in, got, c.Sprintf(want, args...))
	return false
}

// OperandName names an operand for a message: as the grammar does, or else by its position.
func (c *Context) OperandName(in *typed.Inst, word int) string {
	def := in.Op.Def()
	switch {
	case in.IsExtInst() && word >= 2 && in.Set.Instruction(in.Word(1)) != nil:
		def = in.Set.Instruction(in.Word(1))
		word = word - 2
	case in.Op == spirv.OpSpecConstantOp && word >= 1:
		def = spirv.OpByCode(in.Word(0)).Def()
		word = word - 1
	}
	if word < len(def.Operands) {
		operand := &def.Operands[word]
		if operand.Name != "" && !strings.HasPrefix(operand.Name, "Operand") && operand.Count != spirv.Many &&
			operand.Kind.IsID() {
			return "the " + operand.Name + " operand"
		}
	}
	return "operand " + strconv.Itoa(word+1)
}

// RequireStage reports an instruction that an entry point outside the allowed stages reaches.
// What names the thing that is restricted; if it is empty, that is the instruction.
func (c *Context) RequireStage(rule *diag.Rule, in *typed.Inst, allowed typed.Stages, what string) Finding {
	f := c.FunctionOf(in)
	if f == nil || f.Stages&^allowed == 0 {
		return Finding{}
	}
	if what == "" {
		what = in.Name()
	}
	return c.Report(rule, in, "%s is reached from a %v entry point; it is allowed only in %v",
		what, f.Stages&^allowed, allowed)
}
