// The signature of an extended instruction gives its result a shape. Each operand then has a shape, or agrees with
// the result in some way. Only the first three operands are described.

package extinst

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var pointerStorage = diag.Declare(diag.Rule{
	ID: "extended-pointer-storage", Class: diag.Error,
	Doc: "A pointer operand of an extended instruction points into a storage class that the instruction can reach.",
})

const (
	floats = rule.Float | rule.Lanes
	ints   = rule.Int | rule.Lanes
	upTo4  = rule.Scalar | rule.Vec2 | rule.Vec3 | rule.Vec4

	// void, as a signature's result, is a shape that no type fits.
	void = rule.Scalar
)

// signature gives an instruction's types. What it leaves zero is free, or left to code.
type signature struct {
	result rule.Shape
	args   [3]operand
}

// operand describes a value or, if it has storage classes, what a pointer points to.
type operand struct {
	shape   rule.Shape
	agrees  agreement
	storage []spirv.StorageClass
}

// agreement is what an operand's type shares with the result's; where that is void, with the first operand's.
type agreement uint8

const (
	whole     agreement = 1 << iota // it is that type
	lanes                           // as many components
	width                           // components as wide
	component                       // the same type of component
	likeFirst                       // it is the first operand's type
	sizeT                           // it is an integer as wide as an address
	pointee                         // the operand is a pointer, and all else is said of what it points to
)

var (
	threeSame  = [3]operand{{agrees: whole}, {agrees: whole}, {agrees: whole}}
	floatwise  = signature{floats, threeSame}
	signedness = operand{shape: ints, agrees: lanes | width}
	intwise    = signature{ints, [3]operand{signedness, signedness, signedness}}
)

func (c *checker) signature(in *typed.Inst, s *signature) bool {
	model := c.Type(in.Type)
	switch {
	case s.result == void && !model.IsVoid():
		return c.BadResult(in, "void")
	case s.result == void:
		model = c.TypeOf(in.Arg(firstOperand))
	case s.result != 0 && !c.WantResult(in, s.result):
		return false
	}
	for i := range min(len(s.args), len(in.Words)-firstOperand) {
		want := &s.args[i]
		if (want.shape != 0 || want.agrees != 0) && !c.operand(in, firstOperand+i, want, model) {
			return false
		}
	}
	return true
}

func (c *checker) operand(in *typed.Inst, word int, want *operand, model *typed.Type) bool {
	t := c.TypeOf(in.Arg(word))
	switch {
	case want.agrees == whole:
		return c.WantOperandType(in, word, model)
	case want.agrees == likeFirst:
		return c.WantOperandType(in, word, c.TypeOf(in.Arg(firstOperand)))
	case want.agrees == sizeT:
		return c.sizeT(in, word)
	case want.agrees&pointee != 0:
		return c.pointer(in, word, t, want, model)
	case !want.fits(t, model):
		return c.BadOperand(in, word, "%s", c.describe(want, model))
	}
	return true
}

func (c *checker) pointer(in *typed.Inst, word int, t *typed.Type, want *operand, model *typed.Type) bool {
	untyped := t.Op == spirv.OpTypeUntypedPointerKHR && in.Set == spirv.SetOpenCL // only that set provides for them
	switch {
	case !t.IsPointer() || !untyped && !want.fits(t.Elem, model):
		return c.BadOperand(in, word, "a pointer to %s", c.describe(want, model))
	case want.storage != nil && !slices.Contains(want.storage, t.Storage):
		return c.badStorage(in, word, t.Storage, want.storage)
	}
	return true
}

func (c *checker) badStorage(in *typed.Inst, word int, got spirv.StorageClass, want []spirv.StorageClass) bool {
	names := make([]string, len(want))
	for i, storage := range want {
		names[i] = storage.String()
	}
	c.Report(pointerStorage, in, "%s of %v points into %v; want %s",
		c.OperandName(in, word), in, got, strings.Join(names, " or "))
	return false
}

// fits reports whether t has the operand's shape, and agrees with the model: the result's type, or the first
// operand's.
func (o *operand) fits(t, model *typed.Type) bool {
	return (o.shape == 0 || o.shape.Fits(t)) &&
		(o.agrees&whole == 0 || t == model) &&
		(o.agrees&lanes == 0 || sameLanes(t, model)) &&
		(o.agrees&width == 0 || t.Scalar().Width == model.Scalar().Width) &&
		(o.agrees&component == 0 || t.Scalar() == model.Scalar())
}

// sameLanes reports whether two types have as many components, however the module is specialised.
func sameLanes(a, b *typed.Type) bool {
	return a.Lanes() == b.Lanes() && a.IsVector() == b.IsVector() && (a.Holds^b.Holds)&typed.HoldsSpecLength == 0
}

func (c *checker) describe(o *operand, model *typed.Type) string {
	switch {
	case o.agrees&whole != 0:
		return c.Describe(model)
	case o.agrees&component != 0 && o.shape&rule.Vector == 0:
		return c.Describe(model.Scalar())
	case o.agrees&component != 0:
		return c.Sprintf("%v, made of %v", o.shape, model.Scalar())
	case o.agrees&width != 0:
		return c.Sprintf("%v, with the width and the number of components of %v", o.shape, model)
	case o.agrees&lanes != 0:
		return c.Sprintf("%v, with as many components as %v", o.shape, model)
	}
	return o.shape.String()
}
