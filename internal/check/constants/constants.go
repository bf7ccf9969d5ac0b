// Package constants checks constants, specialisable or not, undefined values and literal numbers.
package constants

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	literalPadding = diag.Declare(diag.Rule{
		ID: "literal-padding", Class: diag.Warning,
		Doc: "The bits of a literal above its type's width repeat the sign for a signed integer, and are zero " +
			"otherwise. They are ignored.",
	})
	constantData = diag.Declare(diag.Rule{
		ID: "constant-data", Class: diag.Error,
		Doc: "OpConstantDataKHR has exactly the words that fill its array of integers, which has no ArrayStride.",
	})
)

type checker struct {
	*rule.Context
	nullable []bool // by type: known to have a null value
	uniform  []bool // by type: a struct whose members are known to have one type
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpConstantTrue, spirv.OpConstantFalse, spirv.OpSpecConstantTrue, spirv.OpSpecConstantFalse,
		spirv.OpSpecConstantTargetINTEL, spirv.OpSpecConstantArchitectureINTEL, spirv.OpSpecConstantCapabilitiesINTEL:
		return c.boolean
	case spirv.OpConstant, spirv.OpSpecConstant:
		return c.number
	case spirv.OpSwitch:
		return c.cases
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite,
		spirv.OpConstantCompositeContinuedINTEL, spirv.OpSpecConstantCompositeContinuedINTEL:
		return c.composite
	case spirv.OpConstantCompositeReplicateEXT, spirv.OpSpecConstantCompositeReplicateEXT:
		return c.replicate
	case spirv.OpConstantNull:
		return c.null
	case spirv.OpUndef, spirv.OpPoisonKHR:
		return c.undefined
	case spirv.OpConstantSampler:
		return c.handle(spirv.OpTypeSampler)
	case spirv.OpConstantPipeStorage:
		return c.handle(spirv.OpTypePipeStorage)
	case spirv.OpConstantSizeOfEXT:
		return c.sizeOf
	case spirv.OpConstantDataKHR, spirv.OpSpecConstantDataKHR:
		return c.data
	case spirv.OpSpecConstantOp:
		return c.operation
	}
	return nil
}

func (c *checker) boolean(in *typed.Inst) { c.WantResult(in, rule.Bool) }

// handle returns the check of a constant whose type must be declared by one opcode.
func (c *checker) handle(want spirv.Op) rule.Check {
	return func(in *typed.Inst) {
		if c.Type(in.Type).Op != want {
			c.BadResult(in, "%v", want)
		}
	}
}

func (c *checker) undefined(in *typed.Inst) {
	if c.Type(in.Type).IsVoid() {
		c.BadResult(in, "a type that values can have")
	}
}

func (c *checker) number(in *typed.Inst) { c.padding(in, c.Type(in.Type), in.Words[len(in.Words)-1]) }

// cases checks the literals of an OpSwitch.
func (c *checker) cases(in *typed.Inst) {
	t := c.TypeOf(in.Arg(0))
	if t.Width%32 == 0 {
		return
	}
	for word, kind := range c.Kinds(in) {
		if word > 1 && kind.IsID() {
			c.padding(in, t, in.Words[word-1])
		}
	}
}

// padding checks the last word of a literal of type t.
func (c *checker) padding(in *typed.Inst, t *typed.Type, last uint32) {
	unused := -t.Width % 32
	want := last << unused >> unused
	if t.Signed {
		want = uint32(int32(last<<unused) >> unused)
	}
	if last != want {
		c.Report(literalPadding, in, "a literal of %v ends in the word %#x; want %#x", t, last, want)
	}
}

func (c *checker) null(in *typed.Inst) {
	t := c.Type(in.Type)
	if t.Op == spirv.OpTypeFunction || !c.hasNull(t) {
		c.BadResult(in, "a type that has a null value")
	}
}

// hasNull reports whether OpConstantNull can have a type.
func (c *checker) hasNull(t *typed.Type) bool {
	if t.Holds&(typed.HoldsVoid|typed.HoldsRuntimeArray|typed.HoldsPhysicalPointer) != 0 {
		return false
	}
	switch t.Op {
	case spirv.OpTypeEvent, spirv.OpTypeDeviceEvent, spirv.OpTypeReserveId, spirv.OpTypeQueue:
		return true
	case spirv.OpTypeTensorARM:
		return hasShape(t)
	case spirv.OpTypeArray:
		return t.Holds&typed.HoldsOpaque == 0 || c.hasNull(t.Elem)
	case spirv.OpTypeStruct:
		return t.Holds&typed.HoldsOpaque == 0 || c.membersHaveNull(t)
	}
	return t.Holds&typed.HoldsOpaque == 0
}

func (c *checker) membersHaveNull(t *typed.Type) bool {
	if c.nullable == nil {
		c.nullable = make([]bool, c.NumTypes())
	}
	if !c.nullable[t.Index] {
		c.nullable[t.Index] = !slices.ContainsFunc(t.Members, func(m typed.Member) bool { return !c.hasNull(m.Type) })
	}
	return c.nullable[t.Index]
}

func (c *checker) sizeOf(in *typed.Inst) {
	if !c.WantResult(in, rule.Int|rule.W32|rule.W64) {
		return
	}
	t := c.Type(in.Arg(0))
	switch t.Op {
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeBufferEXT, spirv.OpTypeAccelerationStructureKHR,
		spirv.OpTypeTensorARM:
	default:
		c.Report(rule.OperandType, in, "%v measures %v; want the type of a descriptor", in, t)
	}
}

// data checks OpConstantDataKHR, which packs an array of integers into its words.
func (c *checker) data(in *typed.Inst) {
	t := c.Type(in.Type)
	words := (min(t.Len, 1<<31)*uint64(t.Elem.Width) + 31) / 32
	switch {
	case t.Op != spirv.OpTypeArray || !t.Elem.IsInt():
		c.BadResult(in, "an array of integers")
	case c.Decorated(t.ID, spirv.DecorationArrayStride):
		c.Report(constantData, in, "%v yields %v, which has an ArrayStride; its data is packed", in, t)
	case len(in.Words) == 0:
		c.Report(constantData, in, "%v has no data", in)
	case words != uint64(len(in.Words)) && t.Holds&typed.HoldsSpecLength == 0:
		c.Report(constantData, in, "%v has %d words of data; %v takes %d", in, len(in.Words), t, words)
	}
}
