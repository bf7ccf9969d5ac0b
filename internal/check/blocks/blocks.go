// Package blocks checks Block and BufferBlock structs, and the variables that hold them.
package blocks

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	nestedBlock = diag.Declare(diag.Rule{
		ID: "nested-block", Class: diag.Error,
		Doc: "A Block or BufferBlock struct does not contain another, at any depth. " +
			"Arrays count as containing; pointers do not.",
	})
	blockArrayStride = diag.Declare(diag.Rule{
		ID: "block-array-stride", Class: diag.Warning,
		Doc: "An array of blocks has no ArrayStride, because each element is a buffer of its own. " +
			"The stride is ignored.",
	})
)

// maxPathNotes bounds the steps that are shown of the path to a nested block.
const maxPathNotes = 16

type checker struct {
	*rule.Context
	// blamed marks, by Type.Index, the structs whose missing Block is reported at a variable.
	blamed []bool
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	if op.IsVariable() && c.Vulkan() {
		return c.runtimeArrayVariable
	}
	return nil
}

// module runs last, so that a nested block does not silence the rules about the code that uses it.
func (c *checker) module() {
	for _, v := range c.Variables {
		if c.Sound(v.ID) {
			c.variable(v)
		}
	}
	types := c.Types()
	for i := range types {
		t := &types[i]
		switch {
		case t.Holds&(typed.HoldsBlock|typed.HoldsRuntimeArray) == 0 || !c.Sound(t.ID):
		case t.IsStruct():
			c.runtimeArrayMembers(t)
			c.nesting(t)
		case t.IsArray():
			c.runtimeArrayElement(t)
			c.stride(t)
		}
	}
	for i := range c.EntryPoints {
		c.workgroupBlocks(&c.EntryPoints[i])
	}
}

func kindOf(block *typed.Type) spirv.Decoration {
	if block.Block {
		return spirv.DecorationBlock
	}
	return spirv.DecorationBufferBlock
}

func holdsBlock(m typed.Member) bool { return m.Type.Holds&typed.HoldsBlock != 0 }

// nesting reports a block that holds another, with a note for each step of the path between them.
func (c *checker) nesting(outer *typed.Type) {
	if !outer.IsBlock() || !slices.ContainsFunc(outer.Members, holdsBlock) {
		return
	}
	found := c.Report(nestedBlock, outer.Def,
		"the %v struct %v contains another block; want only plain structs inside a block", kindOf(outer), outer.ID)
	t := outer
	for range maxPathNotes {
		i := slices.IndexFunc(t.Members, holdsBlock)
		if i < 0 {
			return
		}
		found.Note(t.Def, "%s is %v", c.MemberLabel(t.ID, i), t.Members[i].Type)
		t = t.Members[i].Type.StripArrays()
		if t.IsBlock() {
			found.Note(c.Decoration(t.ID, kindOf(t)).At, "%v is decorated %v", t.ID, kindOf(t))
			return
		}
	}
	found.Note(t.Def, "the path goes on through %v", t.ID)
}

// stride reports an array of blocks that has a stride.
func (c *checker) stride(array *typed.Type) {
	for _, kind := range [...]spirv.Decoration{spirv.DecorationArrayStride, spirv.DecorationArrayStrideIdEXT} {
		d := c.Decoration(array.ID, kind)
		if d != nil && !c.Faulty(d.At) && array.StripArrays().IsBlock() {
			c.Report(blockArrayStride, d.At, "%v is an array of blocks and has %v; want no stride", array.ID, kind).
				Note(array.Def, "it is declared here")
		}
	}
}
