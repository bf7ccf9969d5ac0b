package edit

// This file finds the variables that Promote can take out of memory.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// A variable is an alloca, with the parts of it that are loaded and stored.
type variable struct {
	alloca ir.Value
	slots  []*slot
	// inMemory says that its address is needed, or that two of its parts overlap.
	inMemory bool
}

// A slot is one part of a variable, which is always accessed whole and as one type.
type slot struct {
	variable *variable
	offset   int64
	typ      ir.Type

	stored, read []int // the blocks that store it, and those that read it before they do
	current      ir.Value
}

// A pointer leads a known distance into a variable.
type pointer struct {
	variable *variable
	offset   int64
}

type slotKey struct {
	pointer
	typ ir.Type
}

// census lists the variables of a function, and what each access reaches.
type census struct {
	*ir.Module
	layout    *ir.Layout
	variables []*variable
	pointers  map[ir.Value]pointer
	slots     map[slotKey]*slot
	accesses  map[ir.Value]*slot
}

func takeCensus(m *ir.Module, function ir.Value, g *flow.Graph, wanted func(alloca ir.Value) bool) *census {
	c := &census{
		Module: m, layout: ir.NewLayout(m),
		pointers: map[ir.Value]pointer{}, slots: map[slotKey]*slot{}, accesses: map[ir.Value]*slot{},
	}
	for _, block := range g.Blocks() {
		for v := range m.Instructions(block) {
			c.follow(v, wanted)
		}
	}
	for block := range m.Blocks(function) {
		for v := range m.Instructions(block) {
			c.noteUses(v, g.Index(block))
		}
	}
	for _, v := range c.variables {
		v.inMemory = v.inMemory || c.overlaps(v)
	}
	return c
}

// follow records where an instruction points, if that is a known place in a variable.
func (c *census) follow(v ir.Value, wanted func(alloca ir.Value) bool) {
	operands := c.Operands(v)
	switch c.Op(v) {
	case ir.OpAlloca:
		if len(operands) == 0 && wanted(v) {
			found := &variable{alloca: v}
			c.variables = append(c.variables, found)
			c.pointers[v] = pointer{variable: found}
		}
	case ir.OpAddrSpaceCast:
		base, ok := c.pointers[operands[0]]
		if ok {
			c.pointers[v] = base
		}
	case ir.OpGetElementPtr:
		base, ok := c.pointers[operands[0]]
		if !ok {
			return
		}
		offset, known := c.constantOffset(v)
		if known {
			c.pointers[v] = pointer{base.variable, base.offset + offset}
		}
	}
}

// constantOffset takes an index outside its array for unknown, so that a bounds check still sees it.
func (c *census) constantOffset(gep ir.Value) (offset int64, known bool) {
	const farthest = 1 << 31
	offset, steps := c.layout.Steps(gep)
	for _, step := range steps {
		index, known := c.IntValue(step.Index)
		outside := step.Into != 0 && uint64(index) >= c.Len(step.Into)
		if !known || outside || max(index, -index, step.Stride) > farthest {
			return 0, false
		}
		offset += index * step.Stride
	}
	return offset, true
}

// noteUses records what an instruction does with pointers into variables. The block is -1 if nothing reaches it.
func (c *census) noteUses(v ir.Value, block int) {
	for i, operand := range c.Operands(v) {
		p, ok := c.pointers[operand]
		if !ok {
			continue
		}
		_, followed := c.pointers[v]
		plain := c.Flags(v)&ir.Volatile == 0 && block >= 0
		op := c.Op(v)
		switch {
		case followed || isLifetimeMark(c.Module, v):
		case op == ir.OpLoad && plain:
			s := c.slotOf(v, p, c.TypeOf(v))
			if !endsIn(s.stored, block) && !endsIn(s.read, block) {
				s.read = append(s.read, block)
			}
		case op == ir.OpStore && i == 1 && plain:
			s := c.slotOf(v, p, c.TypeOf(c.Operands(v)[0]))
			if !endsIn(s.stored, block) {
				s.stored = append(s.stored, block)
			}
		default:
			p.variable.inMemory = true
		}
	}
}

func isLifetimeMark(m *ir.Module, v ir.Value) bool {
	return strings.HasPrefix(m.IntrinsicName(v), "llvm.lifetime.")
}

func endsIn(blocks []int, block int) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == block }

func (c *census) slotOf(access ir.Value, p pointer, t ir.Type) *slot {
	key := slotKey{p, t}
	if c.slots[key] == nil {
		c.slots[key] = &slot{variable: p.variable, offset: p.offset, typ: t}
		p.variable.slots = append(p.variable.slots, c.slots[key])
	}
	c.accesses[access] = c.slots[key]
	return c.slots[key]
}

// overlaps reports whether a part of a variable meets another, or sticks out of the variable.
func (c *census) overlaps(v *variable) bool {
	slices.SortStableFunc(v.slots, func(a, b *slot) int { return cmp.Compare(a.offset, b.offset) })
	var end int64
	for _, s := range v.slots {
		if s.offset < end {
			return true
		}
		end = s.offset + int64(c.layout.StoreSize(s.typ))
	}
	return uint64(end) > c.layout.Size(c.ValueType(v.alloca))
}
