// Package signature checks an instruction's result and operands against a row of constants.
// It is no topic: the topics of regular instructions are tables of such rows.
//
// A row reads like the specification. OpIAdd is Row(Ints, Ints|Lanes|Width, Ints|Lanes|Width): it yields integers,
// and takes two operands with as many components, of the same width.
package signature

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Want describes the types that a result or an operand may have. It is a rule.Shape, or one of
// the forms, or-ed with any of the conditions.
type Want uint64

// The usual shapes.
const (
	Bool    = Want(rule.Bool)
	Int     = Want(rule.Int)
	Uint    = Want(rule.UnsignedInt)
	Float   = Want(rule.Float)
	Int32   = Int | Want(rule.W32)
	Uint32  = Uint | Want(rule.W32)
	Float32 = Float | Want(rule.W32)
	Bools   = Bool | Want(rule.Lanes)
	Ints    = Int | Want(rule.Lanes)
	Uints   = Uint | Want(rule.Lanes)
	Floats  = Float | Want(rule.Lanes)
	Vec2    = Want(rule.Vec2)
	Vec3    = Want(rule.Vec3)
	Vec4    = Want(rule.Vec4)
	Vector  = Want(rule.Vector)

	shapeMask Want = 1<<16 - 1
)

// The forms. Those that take a number, an opcode or a storage class are or-ed with a multiple of Of.
const (
	Any       Want = (iota + 1) << 16 // also stands for a literal, and for no result
	Same                              // the result's type
	Previous                          // the type of the operand before
	Component                         // the component of the result's type
	Pointer                           // any pointer
	Opaque                            // a type that one opcode declares
	PointerTo                         // a pointer to such a type, or an untyped one
	Variable                          // a variable of one storage class, or of its incoming twin
	Array                             // of the shape
	Matrix                            // whose columns have the shape; with no number, of any count

	formMask Want = 0xff << 16
	Of       Want = 1 << 32
)

// The conditions.
const (
	Lanes          Want = 1 << (24 + iota) // as many components as the result
	Width                                  // components as wide as the result's
	PreviousWidth                          // components as wide as those of the operand before
	Constant                               // comes from a constant instruction
	Cooperative                            // the result may be a cooperative matrix of such components
	CooperativeKHR                         // the same, but not one of NVIDIA's extension
)

// InstructionStage is the rule for the instructions that belong to some stages of a pipeline.
var InstructionStage = diag.Declare(diag.Rule{
	ID: "instruction-stage", Class: diag.Error,
	Doc: "An instruction that emits vertices, sets up a mesh, traces or reorders rays, or calls a shader is " +
		"reached only from the stages that can do so.",
})

var untypedPointer = diag.Declare(diag.Rule{
	ID: "untyped-pointer-operand", Class: diag.Warning,
	Doc: "OpGroupWaitEvents, prefetch and the instructions of pipes and of ray tracing take only typed pointers, " +
		"as do those of NVIDIA's cooperative vectors and matrices.",
})

// Checker is a rule.Context that knows signatures.
type Checker struct{ *rule.Context }

// Row returns the check of a signature. Optional operands that are absent pass.
func (c Checker) Row(result Want, operands ...Want) rule.Check {
	return func(in *typed.Inst) { c.Fits(in, result, operands...) }
}

// RowIn is Row for an instruction that only some stages may reach.
func (c Checker) RowIn(stages typed.Stages, result Want, operands ...Want) rule.Check {
	return func(in *typed.Inst) {
		if c.Fits(in, result, operands...) {
			c.RequireStage(InstructionStage, in, stages, "")
		}
	}
}

// Fits reports the first part of an instruction that breaks a signature, and returns whether none does.
func (c Checker) Fits(in *typed.Inst, result Want, operands ...Want) bool {
	t := c.Type(in.Type)
	if !result.admits(t) && !c.onlySignDiffers(in, t, result) {
		return c.BadResult(in, "%s", c.describe(result, t))
	}
	for word, want := range operands[:min(len(operands), len(in.Words))] {
		if want == Any {
			continue
		}
		// Most operands have the result's type, which has just been judged.
		likeResult := want == Same || want&^(Lanes|Width) == result&(shapeMask|formMask)
		if likeResult && c.TypeOf(typed.ID(in.Words[word])) == t {
			continue
		}
		if !c.Operand(in, word, want) {
			return false
		}
	}
	return true
}

// Operand reports an operand that is not as wanted, and returns whether it is.
func (c Checker) Operand(in *typed.Inst, word int, want Want) bool {
	got, result := c.TypeOf(in.Arg(word)), c.Type(in.Type)
	switch want & formMask {
	case Same:
		return c.agrees(in, word, result)
	case Previous:
		return c.agrees(in, word, c.TypeOf(in.Arg(word-1)))
	case Variable:
		return c.variable(in, word, spirv.StorageClass(want.number()))
	case Component:
		return c.WantOperandType(in, word, result.Scalar())
	}
	if want&Lanes != 0 && result.IsCooperativeMatrix() {
		want |= Cooperative
	}
	switch {
	case !want.admits(got) && !c.onlySignDiffers(in, got, want):
		return c.BadOperand(in, word, "%s", c.describe(want, result))
	case want&Lanes != 0 && !c.SameLanes(in, word):
		return false
	case want&Width != 0 && got.Scalar().Width != result.Scalar().Width:
		return c.BadOperand(in, word, "components of %d bits, as the result has", result.Scalar().Width)
	case want&PreviousWidth != 0 && got.Scalar().Width != c.TypeOf(in.Arg(word-1)).Scalar().Width:
		return c.BadOperand(in, word, "components of %d bits, as %s has",
			c.TypeOf(in.Arg(word-1)).Scalar().Width, c.OperandName(in, word-1))
	}
	return want&Constant == 0 || c.WantConstant(in, word)
}

func (c Checker) onlySignDiffers(in *typed.Inst, t *typed.Type, want Want) bool {
	return want&formMask == 0 && c.OnlySignDiffers(in, t, want.shape())
}

// TypedPointers reports an untyped pointer among the operands of an instruction that is otherwise right.
func (c Checker) TypedPointers(in *typed.Inst) {
	for word, kind := range c.Kinds(in) {
		if kind.IsID() && c.TypeOf(in.Arg(word)).Op == spirv.OpTypeUntypedPointerKHR && !c.Faulty(in) {
			c.Report(untypedPointer, in, "%s of %v is an untyped pointer; want a typed one",
				c.OperandName(in, word), in)
		}
	}
}

// agrees is WantOperandType, but for cooperative arithmetic, whose types may spell one size with different constants.
func (c Checker) agrees(in *typed.Inst, word int, want *typed.Type) bool {
	got := c.TypeOf(in.Arg(word))
	if got != want && got.Op == want.Op && got.Elem == want.Elem && matchesByValue(in.Op) {
		switch {
		case got.Op == spirv.OpTypeVectorIdEXT && c.SameLength(in, got, want):
			return true
		case got.Op == spirv.OpTypeCooperativeMatrixKHR && in.Op != spirv.OpFMul:
			return c.SameLanes(in, word)
		}
	}
	return c.WantOperandType(in, word, want)
}

// variable requires an operand to be a variable of a storage class, or of its incoming twin.
func (c Checker) variable(in *typed.Inst, word int, class spirv.StorageClass) bool {
	incoming := class
	switch class {
	case spirv.StorageClassRayPayloadKHR:
		incoming = spirv.StorageClassIncomingRayPayloadKHR
	case spirv.StorageClassCallableDataKHR:
		incoming = spirv.StorageClassIncomingCallableDataKHR
	}
	got := c.TypeOf(in.Arg(word)).Storage
	switch {
	case c.Value(in.Arg(word)).Kind == typed.VariableValue && (got == class || got == incoming):
		return true
	case incoming != class:
		return c.BadOperand(in, word, "a variable itself, of the storage class %v or %v", class, incoming)
	}
	return c.BadOperand(in, word, "a variable itself, of the storage class %v", class)
}

func (w Want) shape() rule.Shape { return rule.Shape(w & shapeMask) }
func (w Want) number() uint64    { return uint64(w / Of) }

// admits reports whether a type has the wanted shape or form. The conditions are not tested.
func (w Want) admits(t *typed.Type) bool {
	switch w & formMask {
	case 0:
		if t.IsCooperativeMatrix() {
			allowed := w&Cooperative != 0 || w&CooperativeKHR != 0 && t.Op == spirv.OpTypeCooperativeMatrixKHR
			return allowed && w.shape().Fits(t.Elem)
		}
		return w.shape().Fits(t)
	case Pointer:
		return t.IsPointer()
	case Opaque:
		return t.Op == spirv.Op(w.number())
	case PointerTo:
		return t.Pointee().Op == spirv.Op(w.number()) || t.Op == spirv.OpTypeUntypedPointerKHR
	case Array:
		return t.Op == spirv.OpTypeArray && t.Len == w.number() && w.shape().Fits(t.Elem)
	case Matrix:
		return t.IsMatrix() && (w.number() == 0 || t.Len == w.number()) && w.shape().Fits(t.Elem)
	}
	return true
}

func (c Checker) describe(w Want, result *typed.Type) string {
	switch w & formMask {
	case Pointer:
		return "a pointer"
	case Opaque:
		return c.Sprintf("an %v", spirv.Op(w.number()))
	case PointerTo:
		return c.Sprintf("a pointer to an %v", spirv.Op(w.number()))
	case Array:
		return c.Sprintf("an array of %d elements, each %v", w.number(), w.shape())
	case Matrix:
		if w.number() == 0 {
			return "a matrix"
		}
		return c.Sprintf("a matrix of %d columns, each %v", w.number(), w.shape())
	}
	if w&Cooperative != 0 && result.IsCooperativeMatrix() {
		return c.Sprintf("a cooperative matrix whose component is %v", w.shape()&^rule.Lanes)
	}
	return w.shape().String()
}
