// The instructions that build a composite, take one apart, or shuffle vectors.

package operands

import (
	"math"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	maxIndexes         = 255
	undefinedComponent = math.MaxUint32 // in a shuffle
)

var (
	compositeIndex = diag.Declare(diag.Rule{
		ID: "composite-index", Class: diag.Error,
		Doc: "An extraction or insertion has at least one index. " +
			"Each index, and each component of a shuffle, selects a part that exists.",
	})
	indexLimit = diag.Declare(diag.Rule{
		ID: "composite-index-limit", Class: diag.Warning,
		Doc: "An extraction or insertion has at most 255 indexes.",
	})
	partCount = diag.Declare(diag.Rule{
		ID: "composite-part-count", Class: diag.Error,
		Doc: "A construction or a shuffle gives each part of its result exactly once. " +
			"A cooperative matrix is made of one constituent.",
	})
	singleConstituent = diag.Declare(diag.Rule{
		ID: "vector-of-one-constituent", Class: diag.Warning,
		Doc: "OpCompositeConstruct makes a vector of at least two constituents. With one, it is a copy.",
	})
)

func (c *checker) composite(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpCompositeExtract:
		return c.extract
	case spirv.OpCompositeInsert:
		return c.insert
	case spirv.OpCompositeConstruct:
		return c.construct
	case spirv.OpCompositeConstructReplicateEXT:
		return c.replicate
	case spirv.OpVectorShuffle:
		return c.shuffle
	case spirv.OpVectorExtractDynamic:
		return c.extractDynamic
	case spirv.OpVectorInsertDynamic:
		return c.insertDynamic
	case spirv.OpCopyObject:
		return func(in *typed.Inst) { c.WantOperandType(in, 0, c.Type(in.Type)) }
	case spirv.OpCopyLogical:
		return c.copyLogical
	case spirv.OpTranspose:
		return c.transpose
	}
	return nil
}

// selected returns the type of the part that the indexes after a composite operand lead to.
func (c *checker) selected(in *typed.Inst, word int) (part *typed.Type, ok bool) {
	t, indexes := c.TypeOf(in.Arg(word)), in.Words[word+1:]
	switch {
	case !t.IsComposite():
		return t, c.BadOperand(in, word, "a composite")
	case len(indexes) == 0:
		c.Report(compositeIndex, in, "%v has no index; want at least one", in)
		return t, false
	case len(indexes) > maxIndexes:
		c.Report(indexLimit, in, "%v has %d indexes; the limit is %d", in, len(indexes), maxIndexes)
	}
	for i, index := range indexes {
		switch {
		case !t.IsComposite():
			c.Report(compositeIndex, in, "index %d of %v leads into %v, which has no parts", i+1, in, t)
			return t, false
		case c.Constant(t.LenID).Spec:
			// A part that specialisation drops is undefined, which is no fault.
		case uint64(index) >= t.Len && isCounted(t):
			c.Report(compositeIndex, in, "index %d of %v is %d, but %v has %d parts", i+1, in, index, t, t.Len)
			return t, false
		}
		t = t.Part(uint64(index))
	}
	return t, true
}

// isCounted reports whether a composite's type says how many parts it has.
func isCounted(t *typed.Type) bool {
	return t.IsVector() || t.IsStruct() || t.IsMatrix() || t.Op == spirv.OpTypeArray
}

func (c *checker) extract(in *typed.Inst) {
	part, ok := c.selected(in, 0)
	if ok && part != c.Type(in.Type) {
		c.BadResult(in, "%v (%v), which the indexes select", part, part.ID)
	}
}

func (c *checker) insert(in *typed.Inst) {
	if c.WantOperandType(in, 1, c.Type(in.Type)) {
		part, ok := c.selected(in, 1)
		if ok {
			c.WantOperandType(in, 0, part)
		}
	}
}

func (c *checker) wantVector(in *typed.Inst, word int, component *typed.Type) bool {
	t := c.TypeOf(in.Arg(word))
	return t.IsVector() && t.Elem == component || c.BadOperand(in, word, "a vector of %v", component)
}

func (c *checker) extractDynamic(in *typed.Inst) {
	t := c.Type(in.Type)
	if !t.IsScalar() && !t.IsPointer() {
		c.BadResult(in, "a scalar")
	} else if c.wantVector(in, 0, t) {
		c.WantOperand(in, 1, rule.Int)
	}
}

func (c *checker) insertDynamic(in *typed.Inst) {
	if !c.Type(in.Type).IsVector() {
		c.BadResult(in, "a vector")
		return
	}
	c.Fits(in, sig.Any, sig.Same, sig.Component, sig.Int)
}

func (c *checker) shuffle(in *typed.Inst) {
	t, components := c.Type(in.Type), in.Words[2:]
	if !t.IsVector() {
		c.BadResult(in, "a vector")
		return
	}
	if !c.wantVector(in, 0, t.Elem) || !c.wantVector(in, 1, t.Elem) || !c.wantParts(in, uint64(len(components))) {
		return
	}
	first, second := c.TypeOf(in.Arg(0)), c.TypeOf(in.Arg(1))
	for _, index := range components {
		if index != undefinedComponent && uint64(index) >= first.Len+second.Len && !c.Trusts(in, first, second) {
			c.Report(compositeIndex, in, "%v selects component %d, but its two vectors have %d in all",
				in, index, first.Len+second.Len)
			return
		}
	}
}

// wantParts requires the number of parts that are given to be the result's.
func (c *checker) wantParts(in *typed.Inst, given uint64) bool {
	t := c.Type(in.Type)
	if given == t.Len || c.Trusts(in, t) {
		return true
	}
	c.Report(partCount, in, "%v gives %d parts, but %v has %d", in, given, t, t.Len)
	return false
}

func (c *checker) constructible(in *typed.Inst) bool {
	t := c.Type(in.Type)
	return isCounted(t) || t.IsCooperativeMatrix() || c.BadResult(in, "a composite of known size")
}

func (c *checker) construct(in *typed.Inst) {
	t := c.Type(in.Type)
	switch {
	case !c.constructible(in):
	case t.IsVector():
		c.constructVector(in, t)
	case !t.IsCooperativeMatrix():
		c.constructAggregate(in, t)
	case len(in.Words) != 1:
		c.Report(partCount, in, "%v gives %d parts; a cooperative matrix is filled with one", in, len(in.Words))
	default:
		c.WantOperandType(in, 0, t.Elem)
	}
}

func (c *checker) constructVector(in *typed.Inst, t *typed.Type) {
	var given uint64
	for word, id := range in.Args(0) {
		part := c.TypeOf(id)
		switch {
		case part == t.Elem:
			given++
		case part.IsVector() && part.Elem == t.Elem:
			given += part.Len
			if part.Op == spirv.OpTypeVectorIdEXT {
				c.Report(sig.VectorSpelling, in,
					"%v takes %v, whose length is an id; want scalars, or vectors of OpTypeVector", in, id)
			}
		default:
			c.BadOperand(in, word, "%v, or a vector of it", t.Elem)
			return
		}
	}
	if c.wantParts(in, given) && len(in.Words) < 2 && !c.Has(spirv.CapabilityLongVectorEXT) &&
		t.Op == spirv.OpTypeVector {
		c.Report(singleConstituent, in, "%v makes a vector of one constituent; want at least two", in)
	}
}

// constructAggregate takes in the constituents of the instructions that continue this one.
func (c *checker) constructAggregate(in *typed.Inst, t *typed.Type) {
	end, given := int(in.Index)+1, len(in.Words)
	for ; end < len(c.Insts) && c.Insts[end].Op == spirv.OpCompositeConstructContinuedINTEL; end++ {
		given += len(c.Insts[end].Words)
	}
	if !c.wantParts(in, uint64(given)) {
		return
	}
	var part uint64
	for i := int(in.Index); i < end; i++ {
		for word, id := range c.Insts[i].Args(0) {
			if c.IsObject(id) && !c.WantOperandType(&c.Insts[i], word, t.Part(part)) {
				return
			}
			part++
		}
	}
}

func (c *checker) replicate(in *typed.Inst) {
	t := c.Type(in.Type)
	shaped := t.Op == spirv.OpTypeTensorARM && t.Arg(2) != 0
	if !shaped && !c.constructible(in) {
		return
	}
	if !t.IsStruct() && !c.WantOperandType(in, 0, t.Elem) {
		return
	}
	for i := range t.Members {
		if !c.WantOperandType(in, 0, t.Members[i].Type) {
			return
		}
	}
}

func (c *checker) copyLogical(in *typed.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.Arg(0))
	switch {
	case to == from:
		c.Report(idleConversion, in, "%v copies %v to the same type; want OpCopyObject", in, to)
	case !c.matchLogically(to, from):
		c.BadOperand(in, 0, "arrays and structs that nest as those of %v do, around the same types", to)
	}
}

// matchLogically reports whether two types differ only in the decorations of their arrays and structs.
func (c *checker) matchLogically(a, b *typed.Type) bool {
	if a == b || a.Op != b.Op || a.Len != b.Len || a.LenID != b.LenID || a.Op != spirv.OpTypeArray && !a.IsStruct() {
		return a == b
	}
	pair := [2]*typed.Type{a, b}
	match, known := c.matching[pair]
	if known {
		return match
	}
	match = c.matchLogically(a.Elem, b.Elem)
	for i := 0; match && i < len(a.Members); i++ {
		match = c.matchLogically(a.Members[i].Type, b.Members[i].Type)
	}
	if c.matching == nil {
		c.matching = map[[2]*typed.Type]bool{}
	}
	c.matching[pair] = match
	return match
}
