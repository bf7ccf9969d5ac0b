// Package extinst checks the instructions of extended sets, other than those of debug information.
//
// Most instructions have a signature, which says how their operands agree with their result. What a signature
// cannot say is checked by code after it.
package extinst

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// firstOperand is the word that holds an extended instruction's first operand.
const firstOperand = 2

type checker struct {
	*rule.Context
	reflection *reflection // nil until the module has some
	graphEnds  []uint32    // the index of each OpGraphEndARM, then the module's end; nil until needed
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	if op == spirv.OpExtInst || op == spirv.OpExtInstWithForwardRefsKHR {
		return c.instruction
	}
	return nil
}

func (c *checker) instruction(in *typed.Inst) {
	var s *signature
	number := in.Word(1)
	switch in.Set {
	case spirv.SetGLSL:
		s = glsl(number)
	case spirv.SetOpenCL:
		s = openCL(number)
	case spirv.SetAMDGcn, spirv.SetAMDTrinary:
		s = amd(in.Set, number)
	case spirv.SetClspvReflection:
		c.clspv(in)
	case spirv.SetGraphDebug:
		c.graphDebug(in)
	case spirv.SetDebugPrintf:
		c.debugPrintf(in)
	}
	if s == nil || !c.plainFloats(in) || !c.signature(in, s) {
		return
	}
	switch in.Set {
	case spirv.SetGLSL:
		c.irregularGLSL(in)
	case spirv.SetOpenCL:
		c.irregularOpenCL(in)
	}
}

func (c *checker) debugPrintf(in *typed.Inst) {
	switch {
	case !c.Type(in.Type).IsVoid():
		c.BadResult(in, "void")
	case in.Set.Instruction(in.Word(1)) == nil || in.Malformed:
	case c.Def(in.Arg(firstOperand)).Op != spirv.OpString:
		c.BadOperand(in, firstOperand, "an OpString")
	}
}

func (c *checker) isUnsigned32(def *typed.Inst) bool {
	return def.Op == spirv.OpConstant && (rule.UnsignedInt | rule.W32).Fits(c.Type(def.Type))
}

// plainFloats refuses bfloat16 and the other encodings, for which no set defines its functions.
func (c *checker) plainFloats(in *typed.Inst) bool {
	const want = "a type whose floats are IEEE 754"
	if c.Type(in.Type).Scalar().IsEncodedFloat() {
		return c.BadResult(in, want)
	}
	for word := firstOperand; word < len(in.Words); word++ {
		if c.Kinds(in)[word].IsID() && c.TypeOf(in.Arg(word)).Scalar().IsEncodedFloat() {
			return c.BadOperand(in, word, want)
		}
	}
	return true
}
