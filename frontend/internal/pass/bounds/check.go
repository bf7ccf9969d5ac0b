package bounds

// The two passes. Each first traces the pointers that it needs, which adds code after their definitions,
// and then walks the function to use what it found.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/ir"
)

// Lengths expects the markers Region. It computes each buffer.bytes from the size of its buffer.
var Lengths = pass.Pass{Name: "lengths", Run: lengths}

// Check expects the markers Region, and removes them. Unless the unit is unchecked, it puts the marker Check before
// each access that could be outside its memory, or that an index outside its array leads to.
var Check = pass.Pass{Name: "bounds", Run: check}

var bufferBytes = pass.NewMarker(portable.BufferBytes, "")

func lengths(u *pass.Unit) {
	if !u.Has(bufferBytes) {
		return
	}
	t := newTracer(u)
	places := map[ir.Value]*place{}
	for _, v := range slices.Collect(u.Code(u.Function)) {
		if bufferBytes.Is(u.Module, v) {
			places[v] = t.trace(u.Arguments(v)[0])
		}
	}
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if p := places[v]; p != nil {
			return b.Math("llvm.usub.sat", p.size, p.offset)
		}
		return v
	})
}

// An access is some bytes that an instruction reads or writes.
type access struct{ pointer, bytes ir.Value }

type checker struct {
	*tracer
	// done has what has been checked in one block, where a second check could not fail.
	done  map[any]bool
	block ir.Value
}

func check(u *pass.Unit) {
	if !u.Unchecked {
		c := checker{tracer: newTracer(u)}
		for _, v := range slices.Collect(u.Code(u.Function)) {
			for _, a := range c.accesses(v) {
				c.trace(a.pointer)
			}
			if pointer := c.logicalPointerKept(v); pointer != 0 {
				c.trace(pointer)
			}
		}
		u.Walk(c.instruction)
	}
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if pass.Region.Is(u.Module, v) {
			return u.Arguments(v)[0]
		}
		return v
	})
	edit.Tidy(u.Module, u.Function)
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if pass.Check.Is(u.Module, v) && u.IsZero(u.Arguments(v)[0]) {
			return 0
		}
		return v
	})
}

func (c *checker) accesses(v ir.Value) []access {
	args := c.Arguments(v)
	switch intrinsic := c.IntrinsicName(v); {
	case intrinsic == "llvm.memset":
		return []access{{args[0], args[2]}}
	case intrinsic == "llvm.memcpy" || intrinsic == "llvm.memmove":
		return []access{{args[1], args[2]}, {args[0], args[2]}}
	case strings.HasPrefix(intrinsic, "llvm.masked."):
		c.Refuse("cannot check the bounds of a masked gather or scatter")
	case c.Address(v) == 0 || pass.IsTrusted(c.Module, v):
		return nil
	}
	t := c.TypeOf(v)
	switch c.Op(v) {
	case ir.OpStore:
		t = c.TypeOf(c.Operands(v)[0])
	case ir.OpCmpXchg:
		t = c.Member(t, 0)
	}
	return []access{{c.Address(v), c.b.I64(int64(c.layout.StoreSize(t)))}}
}

// logicalPointerKept returns the variable pointer that an instruction puts in memory or in a composite, or 0.
func (c *checker) logicalPointerKept(v ir.Value) ir.Value {
	var kept ir.Value
	switch c.Op(v) {
	case ir.OpStore:
		kept = c.Operands(v)[0]
	case ir.OpInsertValue:
		kept = c.Operands(v)[1]
	}
	if c.Kind(c.TypeOf(kept)) != ir.KindPointer || c.isPhysical(kept) || c.IsConstant(kept) {
		return 0
	}
	return kept
}

func (c *checker) instruction(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
	if c.blocks[v] == 0 {
		return v // tracing made it
	}
	if c.blocks[v] != c.block {
		c.block, c.done = c.blocks[v], map[any]bool{}
	}
	for _, a := range c.accesses(v) {
		if !c.done[a] && !b.IsZero(a.bytes) {
			c.done[a] = true
			c.checkAccess(b, v, a)
		}
	}
	if pointer := c.logicalPointerKept(v); pointer != 0 {
		c.SetOperand(v, slices.Index(c.Operands(v), pointer), c.unlessStray(b, pointer))
	}
	return v
}

// unlessStray returns a pointer, or one that leads nowhere if it has left its memory. A search could otherwise
// find it in another buffer. No shader can see the bits of a logical pointer.
func (c *checker) unlessStray(b emit.Builder, pointer ir.Value) ir.Value {
	const nowhere = -1 << 20
	c.b = b
	p := c.settled(c.places[pointer])
	outside := b.And(b.Is(p.region, ir.NE, 0), b.Or(p.strayed, b.Compare(ir.UGT, p.offset, p.size)))
	return b.Select(outside, b.ConstCast(ir.OpIntToPtr, b.I64(nowhere), b.TypeOf(pointer)), pointer)
}

func (c *checker) checkAccess(b emit.Builder, at ir.Value, a access) {
	p := c.places[a.pointer]
	bytes, fixed := b.IntValue(a.bytes)
	size, sized := b.IntValue(p.size)
	switch {
	case fixed && sized && p.farthest+uint64(bytes) <= uint64(size) && bytes > 0:
	case *p.searched:
		// The address may have been the end of one buffer and the start of another, or meant for a neighbour.
		b.When(isOutside(b, p, a.bytes), func() {
			again := c.search(b, a.pointer)
			c.checkRange(b, at, p, a.bytes, isOutside(b, again, a.bytes))
		})
	default:
		c.checkRange(b, at, p, a.bytes, isOutside(b, p, a.bytes))
	}
	failure := pass.Failure{Region: p.region, Element: p.element}
	for _, i := range p.indices {
		if c.done[i] {
			continue
		}
		c.done[i] = true
		failure.Format, failure.Value, failure.Limit = i.format, b.Signed(i.value, ir.I64), b.I64(0)
		if i.format == outsideArray {
			failure.Limit = b.I64(i.count)
		}
		c.Guard(b, at, i.isBad(b), failure)
	}
	failure.Format = "uses a pointer at offset %lld of the %llu bytes of %s, which an index outside its array led to"
	failure.Value, failure.Limit = p.offset, p.size
	c.Guard(b, at, p.strayed, failure)
}

func isOutside(b emit.Builder, p *place, bytes ir.Value) ir.Value {
	if n, fixed := b.IntValue(bytes); fixed && n > 0 {
		return b.Compare(ir.UGE, p.offset, b.Math("llvm.usub.sat", p.size, b.I64(n-1)))
	}
	bytes = b.Unsigned(bytes, ir.I64)
	return b.Compare(ir.UGT, bytes, b.Math("llvm.usub.sat", p.size, p.offset))
}

func (c *checker) checkRange(b emit.Builder, at ir.Value, p *place, bytes, outside ir.Value) {
	failure := pass.Failure{Value: p.offset, Limit: p.size, Region: p.region, Element: p.element}
	if !b.IsConstant(p.region) || b.IsZero(p.region) {
		failure.Format = "uses a null pointer, or one that leads into no buffer"
		c.Guard(b, at, b.And(outside, b.Is(p.region, ir.EQ, 0)), failure)
	}
	what := "memory"
	if n, fixed := b.IntValue(bytes); fixed {
		what = fmt.Sprint(n, " bytes")
	}
	failure.Format = "accesses " + what + " at offset %lld, outside the %llu bytes of %s"
	c.Guard(b, at, outside, failure)
}
