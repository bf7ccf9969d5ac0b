// Package layout checks explicit layout in Vulkan: where offsets and strides are required, where they
// are forbidden, and whether they follow the rules of alignment.
package layout

import (
	"cmp"

	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var forbidden = diag.Declare(diag.Rule{
	ID: "layout-not-allowed", Class: diag.Client, VUID: "VUID-StandaloneSpirv-None-10684",
	Doc: "In Vulkan, a type with Block, offsets, strides or a matrix order is not for UniformConstant variables, for Workgroup variables " +
		"that are not explicitly laid out blocks or, from SPIR-V 1.5, for Private and Function variables.",
})

// scheme is a set of rules of alignment.
type scheme uint8

const (
	base     scheme = iota // std430
	extended               // std140
	scalar
	numSchemes
)

type checker struct {
	*rule.Context
	memos      [numSchemes][]memo // by Type.Index
	laidOut    []search           // by Type.Index
	handleSize uint32             // of a bindless image or sampler; zero if there are none

	// What is being checked, and for whom.
	scheme scheme
	class  spirv.StorageClass
	user   *typed.Inst
}

// search remembers the search of a type for a decoration of layout.
type search struct {
	found *typed.Decoration
	done  bool
}

// New opens the topic for one module.
func New(c *rule.Context) rule.Topic {
	if !c.Vulkan() {
		return rule.Topic{}
	}
	k := &checker{Context: c}
	return rule.Topic{Select: k.choose, Module: k.module}
}

func (c *checker) choose(op spirv.Op) rule.Check {
	if op.IsVariable() {
		return c.unwanted
	}
	if op == spirv.OpSamplerImageAddressingModeNV {
		return func(in *typed.Inst) { c.handleSize = in.Word(0) / 8 }
	}
	return nil
}

func (c *checker) isWorkgroupBlock(v *typed.Inst) bool {
	return c.TypeOf(v.ID).Storage == spirv.StorageClassWorkgroup && c.DataType(v.ID).Block && c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

// unwanted checks a variable of a storage class whose layout is the implementation's.
func (c *checker) unwanted(v *typed.Inst) {
	class := c.TypeOf(v.ID).Storage
	switch {
	case (class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate) && c.Version > spirv.V1_4:
	case class == spirv.StorageClassWorkgroup && !c.isWorkgroupBlock(v):
	case class == spirv.StorageClassUniformConstant && !c.Decorated(v.ID, spirv.DecorationBuiltIn):
	default:
		return
	}
	if d := c.layoutIn(c.DataType(v.ID)); d != nil {
		c.Report(forbidden, v, "the %v variable %v has an explicit layout; want a type without one", class, v.ID).
			Note(d.At, "%s is decorated %v", c.TargetLabel(d), d.Kind)
	}
}

// layoutIn finds a decoration of layout on a type or its parts.
func (c *checker) layoutIn(t *typed.Type) *typed.Decoration {
	if t.IsPointer() { // its stride describes the memory that it points to
		return nil
	}
	if !t.IsStruct() && !t.IsArray() {
		return firstLayout(c.Decorations(t.ID))
	}
	if c.laidOut == nil {
		c.laidOut = make([]search, c.NumTypes())
	}
	memo := &c.laidOut[t.Index]
	if !memo.done {
		memo.done, memo.found = true, cmp.Or(firstLayout(c.Decorations(t.ID)), c.layoutIn(t.Elem))
		for i := 0; i < len(t.Members) && memo.found == nil; i++ {
			memo.found = c.layoutIn(t.Members[i].Type)
		}
	}
	return memo.found
}

func firstLayout(list typed.Decorations) *typed.Decoration {
	for i := range list {
		switch list[i].Kind {
		case spirv.DecorationBlock, spirv.DecorationBufferBlock, spirv.DecorationOffset, spirv.DecorationOffsetIdEXT, spirv.DecorationArrayStride,
			spirv.DecorationArrayStrideIdEXT, spirv.DecorationMatrixStride, spirv.DecorationRowMajor, spirv.DecorationColMajor:
			return &list[i]
		}
	}
	return nil
}

func (c *checker) module() {
	if c.Relax.SkipBlockLayout {
		return
	}
	for _, v := range c.Variables {
		class := c.TypeOf(v.ID).Storage
		isBuffer := class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassPushConstant
		if t := c.DataType(v.ID); c.Sound(v.ID) && (isBuffer && t.StripArrays().IsBlock() || c.isWorkgroupBlock(v)) {
			c.require(v, t, class, t.StripArrays().BufferBlock)
		}
	}
	if c.Has(spirv.CapabilityPhysicalStorageBufferAddresses) || c.Has(spirv.CapabilityUntypedPointersKHR) || c.Has(spirv.CapabilityAbortKHR) {
		for i := range c.Insts {
			if in := &c.Insts[i]; !c.Faulty(in) {
				c.instruction(in)
			}
		}
	}
}

// instruction finds the types that an instruction lays over memory which no variable describes.
func (c *checker) instruction(in *typed.Inst) {
	switch form, isChain := in.Op.AccessChain(); {
	case isChain && form.Base > 0, in.Op == spirv.OpUntypedArrayLengthKHR:
		c.through(in, in.Arg(1), c.Type(in.Arg(0)))
	case isChain: // it leads to a part of what is checked already
		return
	case in.Op == spirv.OpAbortKHR:
		c.user, c.scheme = in, scalar
		c.check(c.Type(in.Arg(0)))
	case in.Op == spirv.OpLoad:
		c.access(in, c.Type(in.Type))
	case in.Op == spirv.OpStore:
		c.access(in, c.TypeOf(in.Arg(1)))
	}
	if t := c.Type(in.Type); t.Op == spirv.OpTypePointer && (t.Storage == spirv.StorageClassPhysicalStorageBuffer || in.Op == spirv.OpBufferPointerEXT) {
		c.require(in, t.Elem, t.Storage, t.Elem.BufferBlock)
	}
}

func (c *checker) access(in *typed.Inst, t *typed.Type) {
	if c.TypeOf(in.Arg(0)).Op == spirv.OpTypeUntypedPointerKHR {
		c.through(in, in.Arg(0), t)
	}
}

// through checks a type that memory is taken for, through a pointer.
func (c *checker) through(in *typed.Inst, pointer typed.ID, t *typed.Type) {
	root := c.Value(pointer).Root
	switch class := c.TypeOf(pointer).Storage; class {
	case spirv.StorageClassUniformConstant:
		if c.Decorated(root, spirv.DecorationBuiltIn) {
			c.require(in, t, class, false)
		}
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant,
		spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassWorkgroup:
		c.require(in, t, class, t.StripArrays().BufferBlock || c.DataType(root).StripArrays().BufferBlock)
	}
}

// require holds a type to the rules of a storage class.
func (c *checker) require(user *typed.Inst, t *typed.Type, class spirv.StorageClass, bufferBlock bool) {
	if class != spirv.StorageClassUniformConstant && t.StripArrays().IsBlock() {
		t = t.StripArrays() // each element is a buffer of its own
	}
	c.user, c.class, c.scheme = user, class, base
	switch {
	case class == spirv.StorageClassWorkgroup:
		if c.Relax.WorkgroupScalarBlockLayout {
			c.scheme = scalar
		}
	case c.Relax.ScalarBlockLayout:
		c.scheme = scalar
	case class == spirv.StorageClassUniform && !bufferBlock && !c.Relax.UniformBufferStandardLayout:
		c.scheme = extended
	}
	c.check(t)
}

// check holds a type to the current scheme.
func (c *checker) check(t *typed.Type) {
	if !t.IsStruct() && !t.IsArray() {
		return
	}
	if c.memos[c.scheme] == nil {
		c.memos[c.scheme] = make([]memo, c.NumTypes())
	}
	if c.measure(t, nil); c.relaxed() {
		c.straddles(t, 0)
	}
}

// relaxed reports whether a vector that is a member needs only its components' alignment, if it does not straddle.
func (c *checker) relaxed() bool { return c.Relax.BlockLayout && c.scheme != scalar }

// report adds to a finding which rules were applied, and why.
func (c *checker) report(r *diag.Rule, at *typed.Inst, format string, args ...any) rule.Finding {
	rules := [...]string{base: "base alignment (std430)", extended: "extended alignment (std140)", scalar: "scalar alignment"}[c.scheme]
	switch {
	case r == missing:
		rules = "explicit offsets and strides"
	case c.scheme == scalar:
	case c.class == spirv.StorageClassWorkgroup:
		rules += "; --workgroup-scalar-block-layout asks less"
	case c.scheme == extended:
		rules += "; --uniform-buffer-standard-layout and --scalar-block-layout ask less"
	default:
		rules += "; --scalar-block-layout asks less"
	}
	place := c.class.String() + " memory"
	if c.user.Op == spirv.OpAbortKHR {
		place = "a message"
	}
	return c.Report(r, at, format, args...).Note(c.user, "this puts it in %s, which needs %s", place, rules)
}
