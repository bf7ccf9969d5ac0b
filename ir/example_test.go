package ir_test

import (
	"fmt"

	"github.com/spv2ir/spv2ir/ir"
)

// absolute builds a function that returns the magnitude of an integer.
func absolute() *ir.Module {
	b := ir.NewBuilder(ir.NewModule())
	function := b.NewFunction("absolute", b.FunctionType(ir.I32, ir.I32), ir.External, ir.C)
	x, zero := b.Operands(function)[0], b.Int(ir.I32, 0)
	b.SetName(x, "x")

	entry := b.Define(function, "entry")
	negative, done := b.NewBlock("negative"), b.NewBlock("done")
	b.CondBr(b.Compare(ir.SLT, x, zero), negative, done)
	b.SetBlock(negative)
	negated := b.Binary(ir.OpSub, zero, x)
	b.Br(done)
	b.SetBlock(done)
	b.Ret(b.Phi(ir.I32, x, entry, negated, negative))
	return b.Module
}

func ExampleBuilder() {
	b := ir.NewBuilder(ir.NewModule())
	vector := b.VectorType(ir.Float, 4)
	function := b.NewFunction("halve", b.FunctionType(vector, vector), ir.External, ir.C)
	b.Define(function, "entry")
	half := b.Binary(ir.OpFMul, b.Operands(function)[0], b.Float(vector, 0.5))
	b.AddFlags(half, ir.NoNaNs)
	b.SetName(half, "half")
	b.Ret(half)
	fmt.Print(b.Module)
	// Output:
	// define <4 x float> @halve(<4 x float> %0) {
	// entry:
	//   %half = fmul nnan <4 x float> %0, splat (float 0.5)
	//   ret <4 x float> %half
	// }
}

// A pass walks functions, blocks, instructions and operands.
func ExampleModule_Instructions() {
	m := absolute()
	for function := range m.Functions() {
		for block := range m.Blocks(function) {
			for instruction := range m.Instructions(block) {
				constants := 0
				for _, operand := range m.Operands(instruction) {
					if m.IsConstant(operand) {
						constants++
					}
				}
				fmt.Println(m.Name(block), m.Op(instruction), m.TypeString(m.TypeOf(instruction)), constants)
			}
		}
	}
	// Output:
	// entry icmp i1 1
	// entry br void 0
	// negative sub i32 1
	// negative br void 0
	// done phi i32 0
	// done ret void 0
}

// A census counts the instructions of each kind.
func Example_census() {
	m, count := absolute(), map[string]int{}
	for function := range m.Functions() {
		for block := range m.Blocks(function) {
			for instruction := range m.Instructions(block) {
				count[m.Op(instruction).String()]++
			}
		}
	}
	fmt.Println(count)
	// Output: map[br:2 icmp:1 phi:1 ret:1 sub:1]
}

// The operands of a terminator that are blocks are the successors.
func ExampleModule_Terminator() {
	m := absolute()
	for block := range m.Blocks(m.Lookup("absolute")) {
		for _, operand := range m.Operands(m.Terminator(block)) {
			if m.Op(operand) == ir.OpBlock {
				fmt.Println(m.Name(block), "->", m.Name(operand))
			}
		}
	}
	// Output:
	// entry -> negative
	// entry -> done
	// negative -> done
}

func ExampleModule_NewNode() {
	m := ir.NewModule()
	loop := m.NewNode(true)
	m.SetTuple(loop, loop, m.Tuple(m.MetaString("llvm.loop.unroll.disable")))
	fmt.Print(m)
	// Output:
	// !0 = distinct !{!0, !1}
	// !1 = !{!"llvm.loop.unroll.disable"}
}
