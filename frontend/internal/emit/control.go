package emit

// Each of these emits blocks around a closure, and leaves the builder in an open block after them.

import "github.com/spv2ir/spv2ir/ir"

// When emits body under a condition. The body may end its block.
func (b Builder) When(condition ir.Value, body func()) {
	if b.IsZero(condition) {
		return
	}
	then, after := b.NewBlock(""), b.NewBlock("")
	b.CondBr(condition, then, after)
	b.SetBlock(then)
	body()
	if b.Terminator(b.Block()) == 0 {
		b.Br(after)
	}
	b.SetBlock(after)
}

// Either is a select that computes only the value that it chooses.
func (b Builder) Either(condition ir.Value, then, otherwise func() ir.Value) ir.Value {
	switch condition {
	case b.Bool(true):
		return then()
	case b.Bool(false):
		return otherwise()
	}
	arms := [...]ir.Value{b.NewBlock(""), b.NewBlock("")}
	after := b.NewBlock("")
	b.CondBr(condition, arms[0], arms[1])
	var entries []ir.Value
	for i, compute := range [...]func() ir.Value{then, otherwise} {
		b.SetBlock(arms[i])
		result := compute()
		entries = append(entries, result, b.Block())
		b.Br(after)
	}
	b.SetBlock(after)
	return b.Phi(b.TypeOf(entries[0]), entries...)
}

// Repeat emits a loop that runs body with each number below count. It returns the branch back, for a loop's hints.
func (b Builder) Repeat(count ir.Value, body func(i ir.Value)) (backEdge ir.Value) {
	zero := b.Zero(b.TypeOf(count))
	if count == b.IntLike(count, 1) {
		body(zero)
		return 0
	}
	return b.Step(zero, count, b.IntLike(count, 1), body)
}

// Step is like [Builder.Repeat], but counts from first to below end, in steps.
func (b Builder) Step(first, end, step ir.Value, body func(i ir.Value)) (backEdge ir.Value) {
	before := b.Block()
	header := b.NewBlock("next")
	b.Br(header)
	b.SetBlock(header)
	i := b.Phi(b.TypeOf(end), first, before)
	b.When(b.Compare(ir.ULT, i, end), func() {
		body(i)
		next := b.Add(i, step)
		b.AddFlags(next, ir.NoUnsignedWrap)
		b.SetOperands(i, first, before, next, b.Block())
		backEdge = b.Br(header)
	})
	return backEdge
}

// RepeatRolled is like [Builder.Repeat], for a loop whose unrolling would only cost compile time.
func (b Builder) RepeatRolled(count ir.Value, body func(i ir.Value)) {
	backEdge := b.Repeat(count, body)
	if backEdge != 0 {
		loop := b.NewNode(true)
		b.SetTuple(loop, loop, b.Tuple(b.MetaString("llvm.loop.unroll.disable")))
		b.Attach(backEdge, "llvm.loop", loop)
	}
}

// Until emits a loop that runs body at least once, until that gives true.
func (b Builder) Until(body func() (done ir.Value)) {
	header, after := b.NewBlock("again"), b.NewBlock("")
	b.Br(header)
	b.SetBlock(header)
	b.CondBr(body(), after, header)
	b.SetBlock(after)
}
