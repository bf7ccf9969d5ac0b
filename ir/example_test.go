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

// A rewrite that turns each subtraction from zero into a multiplication. The phi gets the new value by itself.
func ExampleModule_Rewrite() {
	m := absolute()
	m.Rewrite(m.Lookup("absolute"), func(r *ir.Rewriter, v ir.Value) ir.Value {
		if r.Op(v) != ir.OpSub || !r.IsZero(r.Operands(v)[0]) {
			return v
		}
		return r.Binary(ir.OpMul, r.Operands(v)[1], r.Int(r.TypeOf(v), -1))
	})
	fmt.Print(m)
	// Output:
	// define i32 @absolute(i32 %x) {
	// entry:
	//   %0 = icmp slt i32 %x, 0
	//   br i1 %0, label %negative, label %done
	//
	// negative:
	//   %1 = mul i32 %x, -1
	//   br label %done
	//
	// done:
	//   %2 = phi i32 [ %x, %entry ], [ %1, %negative ]
	//   ret i32 %2
	// }
}

// Splitting a block before its terminator gives the edge that leaves it a block of its own.
func ExampleModule_SplitBlock() {
	m := absolute()
	negative := m.Successors(m.Entry(m.Lookup("absolute")))[0]
	m.SetName(m.SplitBlock(negative, m.Terminator(negative)), "rest")
	fmt.Print(m)
	// Output:
	// define i32 @absolute(i32 %x) {
	// entry:
	//   %0 = icmp slt i32 %x, 0
	//   br i1 %0, label %negative, label %done
	//
	// negative:
	//   %1 = sub i32 0, %x
	//   br label %rest
	//
	// rest:
	//   br label %done
	//
	// done:
	//   %2 = phi i32 [ %x, %entry ], [ %1, %rest ]
	//   ret i32 %2
	// }
}

// A clone can be specialised, and its original stays as it was.
func ExampleModule_Clone() {
	m := absolute()
	original := m.Lookup("absolute")
	clone := m.Clone(original, "absolute.of.five")
	m.ReplaceUses(clone, m.Operands(clone)[0], m.Int(ir.I32, 5))
	for function := range m.Functions() {
		condition := m.Operands(m.Terminator(m.Entry(function)))[0]
		fmt.Println(m.Name(function), "tests its", m.Op(m.Operands(condition)[0]))
	}
	// Output:
	// absolute tests its param
	// absolute.of.five tests its int
}

func ExampleModule_Verify() {
	m := absolute()
	fmt.Println(m.Verify())
	for v := range m.Code(m.Lookup("absolute")) {
		if m.Op(v) == ir.OpSub {
			m.SetOperand(v, 1, m.Int(ir.I64, 1))
		}
	}
	fmt.Println(m.Verify())
	// Output:
	// <nil>
	// in @absolute, at `%1 = sub i32 0, 1`: operand 1 is i64; want i32
}

func ExampleLayout() {
	m := ir.NewModule()
	light := m.StructType(ir.I8, m.VectorType(ir.Float, 3), ir.I16)
	layout := ir.NewLayout(m)
	fmt.Println(layout.Offset(light, 1), layout.Offset(light, 2), layout.Size(light), layout.Align(light))
	// Output: 16 32 48 16
}
