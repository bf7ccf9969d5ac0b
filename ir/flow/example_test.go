package flow_test

import (
	"fmt"

	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// The function has one loop inside another.
func Example() {
	b := ir.NewBuilder(ir.NewModule())
	function := b.NewFunction("f", b.FunctionType(ir.Void, ir.I1), ir.External, ir.C)
	again := b.Operands(function)[0]
	b.Define(function, "entry")
	outer, inner, latch, done := b.NewBlock("outer"), b.NewBlock("inner"), b.NewBlock("latch"), b.NewBlock("done")
	b.Br(outer)
	b.SetBlock(outer)
	b.CondBr(again, inner, done)
	b.SetBlock(inner)
	b.CondBr(again, inner, latch)
	b.SetBlock(latch)
	b.Br(outer)
	b.SetBlock(done)
	b.Ret(0)

	g := flow.New(b.Module, function)
	for _, loop := range g.Loops() {
		fmt.Printf("%s: depth %d, %d blocks, back from %s\n",
			b.Name(loop.Header), loop.Depth, len(loop.Blocks()), b.Name(loop.Latches[0]))
	}
	fmt.Println("every way to done passes", b.Name(g.Dominator(done)))
	// Output:
	// outer: depth 1, 3 blocks, back from latch
	// inner: depth 2, 1 blocks, back from inner
	// every way to done passes outer
}
