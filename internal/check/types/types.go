// Package types checks the declarations of types, but for images, and what narrow numbers may be used for.
package types

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const standalone = "VUID-StandaloneSpirv-"

var (
	typePart = diag.Declare(diag.Rule{
		ID: "type-part", Class: diag.Error,
		Doc: "Each component, column, element, member, parameter and pointee of a type is a " +
			"type that can stand there.",
	})
	typeSize = diag.Declare(diag.Rule{
		ID: "type-size", Class: diag.Error, VUIDs: []string{vuidComponents},
		Doc: "A type's length, rank or number of components is a constant that the type allows. " +
			"An array has at least one element. A length that can be specialised is taken on trust.",
	})
	duplicateType = diag.Declare(diag.Rule{
		ID: "duplicate-type", Class: diag.Warning,
		Doc: "Only structs, arrays and pointers are declared twice with the same operands.",
	})
)

type checker struct {
	*rule.Context
	// sizesDone says that the entry points' workgroup sizes were judged for one matrix, which does for all later ones.
	sizesDone  bool
	wrongModel bool // physical-pointer-model is reported
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpTypeInt:
		return c.integer
	case spirv.OpTypeFloat:
		return c.float
	case spirv.OpTypeVector:
		return c.vector
	case spirv.OpTypeVectorIdEXT:
		return c.vectorID
	case spirv.OpTypeMatrix:
		return c.matrix
	case spirv.OpTypeArray, spirv.OpTypeRuntimeArray, spirv.OpTypeNodePayloadArrayAMDX:
		return c.array
	case spirv.OpTypeStruct, spirv.OpTypeStructContinuedINTEL:
		return c.structure
	case spirv.OpTypeFunction:
		return c.signature
	case spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR:
		return c.pointer
	case spirv.OpTypeForwardPointer:
		return c.forwardPointer
	case spirv.OpTypeBufferEXT:
		return c.buffer
	case spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV:
		return c.cooperativeMatrix
	case spirv.OpTypeTensorARM:
		return c.tensor
	case spirv.OpTypeTensorLayoutNV:
		return c.tensorLayout
	case spirv.OpTypeTensorViewNV:
		return c.tensorView
	case spirv.OpTypeGraphARM:
		return c.graph
	case spirv.OpTypeVmeImageINTEL:
		return func(in *typed.Inst) { c.part(in, 0, "image", isImage, "an image type") }
	}
	return nil
}

func (c *checker) module() {
	c.duplicates()
	// Few modules have narrow numbers, so only those pay for a walk.
	numbers, encoded := c.declared()
	narrow := numbers & c.storedOnly()
	if narrow != 0 {
		c.storageOnlyUses(narrow)
	}
	if encoded {
		c.encodedFloatUses()
	}
}

func isImage(t *typed.Type) bool { return t.Op == spirv.OpTypeImage }

// isData reports whether values can have a type.
func isData(t *typed.Type) bool { return !t.IsVoid() && t.Op != spirv.OpTypeFunction }

// part requires an operand of a type to be a type that passes a test.
func (c *checker) part(in *typed.Inst, word int, role string, test func(*typed.Type) bool, want string) bool {
	id := in.Arg(word)
	switch {
	case c.Type(id).IsNone():
		c.Report(typePart, in, "the %s of %v is %v, which comes from %v; want %s", role, in, id, c.Def(id), want)
	case !test(c.Type(id)):
		c.Report(typePart, in, "the %s of %v is %v; want %s", role, in, c.Type(id), want)
	default:
		return true
	}
	return false
}

// constant requires an operand of a type to be a constant of some shape.
func (c *checker) constant(in *typed.Inst, word int, shape rule.Shape) bool {
	return c.WantConstant(in, word) && c.WantOperand(in, word, shape)
}

// count requires an operand to be a positive integer constant, if its value is known.
func (c *checker) count(in *typed.Inst, word int, shape rule.Shape) bool {
	if !c.constant(in, word, shape) {
		return false
	}
	n := c.Constant(in.Arg(word))
	_, known := c.Specialized(n.ID)
	if !known || isPositive(n) || c.Trusts(in, c.Type(in.ID)) {
		return true
	}
	c.Report(typeSize, in, "%s of %v is %d; want at least 1", c.OperandName(in, word), in, n.Signed())
	return false
}

func isPositive(n *typed.Constant) bool {
	return n.Bits != 0 && (!n.Type.Signed || n.Type.Width > 64 || n.Signed() > 0)
}

// duplicates sorts the types that must be unique, to find two that are equal.
func (c *checker) duplicates() {
	unique := make([]*typed.Inst, 0, 64)
	types := c.Types()
	for i := range types {
		t := &types[i]
		repeatable := t.IsStruct() || t.IsArray() || t.IsPointer() || t.Op == spirv.OpTypeNodePayloadArrayAMDX
		if !repeatable && !c.Faulty(t.Def) {
			unique = append(unique, t.Def)
		}
	}
	if !mayRepeat(unique) || c.HasExtension("SPV_VALIDATOR_ignore_type_decl_unique") {
		return
	}
	slices.SortFunc(unique, func(a, b *typed.Inst) int { return cmp.Or(compare(a, b), cmp.Compare(a.Index, b.Index)) })
	for i := 1; i < len(unique); i++ {
		first, again := unique[i-1], unique[i]
		if compare(first, again) == 0 {
			c.Report(duplicateType, again, "%v declares the same type as %v", again.ID, first.ID).
				Note(first, "that is declared here")
		}
	}
}

// mayRepeat reports whether two declarations share a 12-bit hash. It spares most small modules a sort.
func mayRepeat(defs []*typed.Inst) bool {
	const golden = 0x9e3779b1
	var seen [64]uint64
	for _, def := range defs {
		hash := uint32(def.Op) * golden
		for _, word := range def.Words {
			hash = (hash ^ word) * golden
		}
		slot := &seen[hash>>26]
		bit := uint64(1) << (hash >> 20 & 63)
		if *slot&bit != 0 {
			return true
		}
		*slot |= bit
	}
	return false
}

func compare(a, b *typed.Inst) int {
	if a.Op != b.Op {
		return cmp.Compare(a.Op, b.Op)
	}
	return slices.Compare(a.Words, b.Words)
}
