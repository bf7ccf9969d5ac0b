package ir

// A builder is a position in a function. The files build_*.go have the instructions that it can put there.

// Builder adds instructions to a module. A copy of a Builder keeps its own position.
type Builder struct {
	*Module
	// Location, if not 0, is the DILocation of the instructions to come.
	Location Meta

	function, block Value
	inside          bool  // instructions go after the next field, and not at the block's end
	after           Value // 0 for the block's start
	follows         bool  // a new block goes after the current one, and not at the function's end
}

// NewBuilder returns a builder that has no position yet.
func NewBuilder(m *Module) *Builder { return &Builder{Module: m} }

// Define gives a function its entry block, which it returns, and moves there.
func (b *Builder) Define(function Value, entryName string) Value {
	entry := b.NewBlock(entryName)
	b.place(function, b.symbolOf(function).last, entry)
	b.SetBlock(entry)
	return entry
}

// SetBlock moves to the end of a block. A new block becomes the last of the current function.
func (b *Builder) SetBlock(block Value) {
	if b.Parent(block) == 0 {
		after := b.symbolOf(b.function).last
		if b.follows {
			after = b.block
		}
		b.place(b.function, after, block)
	}
	b.function, b.block, b.inside = b.Parent(block), block, false
}

// SetAfter moves to just after an instruction of a block, or to the block's start if that is 0.
func (b *Builder) SetAfter(block, instruction Value) {
	b.SetBlock(block)
	b.inside, b.after = true, instruction
}

// SetBefore moves to just before an instruction of a block. It walks the block to find it.
func (b *Builder) SetBefore(block, instruction Value) {
	var previous Value
	for v := range b.Instructions(block) {
		if v == instruction {
			break
		}
		previous = v
	}
	b.SetAfter(block, previous)
}

// SetBeforeTerminator moves to just before the instruction that ends a block.
func (b *Builder) SetBeforeTerminator(block Value) { b.SetAfter(block, b.blockOf(block).beforeLast) }

// SetAfterPhis moves to the start of a block, past its phis.
func (b *Builder) SetAfterPhis(block Value) {
	var last Value
	for phi := range b.Phis(block) {
		last = phi
	}
	b.SetAfter(block, last)
}

// SetAfterAllocas moves to the start of the current function, past what [Builder.Alloca] made.
func (b *Builder) SetAfterAllocas() {
	s := b.symbolOf(b.function)
	b.SetAfter(s.first, s.lastAlloca)
}

// Function returns the function that is being built.
func (b *Builder) Function() Value { return b.function }

// Block returns the block that is being built.
func (b *Builder) Block() Value { return b.block }

// Last returns the instruction before the builder's position, or 0 at a block's start.
func (b *Builder) Last() Value {
	if b.inside {
		return b.after
	}
	return b.blockOf(b.block).last
}

func (b *Builder) emit(x value, operands ...Value) Value {
	x.location = b.Location
	v := b.add(x, operands...)
	b.link(b.block, b.Last(), v)
	b.after = v
	return v
}

// Copy repeats an instruction at the builder's position and Location, with another result type and
// other operands. All else is kept: predicate, flags, alignment, ordering, name and attachments.
func (b *Builder) Copy(instruction Value, t Type, operands ...Value) Value {
	x := b.duplicate(instruction)
	x.typ = t
	return b.emit(x, operands...)
}
