package emit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

// observed builds a function of one i32, runs it, and returns what it passed to observe.
func observed(t *testing.T, n uint64, code func(b emit.Builder, n ir.Value, observe func(ir.Value))) []uint64 {
	b := emit.New(ir.NewModule())
	params := b.Export("f", ir.Void, emit.Param{Name: "n", Type: ir.I32})
	code(b, params[0], func(x ir.Value) { b.External(irtest.Observe, "", ir.I32, x) })
	b.Ret(0)
	require.NoError(t, b.Verify(), b.Module)
	return irtest.Run(t, b.Module, b.Function(), n).Observed
}

func TestLoops(t *testing.T) {
	nested := func(b emit.Builder, n ir.Value, observe func(ir.Value)) {
		b.RepeatRolled(n, func(i ir.Value) {
			b.Repeat(b.I32(1), func(zero ir.Value) { b.Step(b.Add(i, zero), b.I32(5), b.I32(3), observe) })
		})
	}
	assert.Empty(t, observed(t, 0, nested))
	assert.Equal(t, []uint64{0, 3, 1, 4, 2}, observed(t, 3, nested))

	halves := func(b emit.Builder, n ir.Value, observe func(ir.Value)) {
		left := b.Variable(n)
		b.Until(func() ir.Value {
			observe(b.Get(left))
			return b.Is(b.SetField(b.Div(b.Get(left), b.I32(2)), left, 0), ir.EQ, 0)
		})
	}
	assert.Equal(t, []uint64{0}, observed(t, 0, halves))
	assert.Equal(t, []uint64{5, 2, 1}, observed(t, 5, halves))
}

func TestChoices(t *testing.T) {
	choose := func(b emit.Builder, n ir.Value, observe func(ir.Value)) {
		arm := func(x int64) func() ir.Value {
			return func() ir.Value {
				b.When(b.Is(n, ir.NE, 0), func() { observe(b.I32(x)) })
				return b.I32(10 * x)
			}
		}
		b.When(b.Bool(false), func() { t.Error("code that cannot run is emitted") })
		b.When(b.Is(n, ir.UGT, 2), func() { b.Ret(0) })
		observe(b.Either(b.Is(n, ir.EQ, 1), arm(1), arm(2)))
		observe(b.Either(b.Bool(true), arm(3), nil))
	}
	assert.Equal(t, []uint64{20, 30}, observed(t, 0, choose))
	assert.Equal(t, []uint64{1, 10, 3, 30}, observed(t, 1, choose))
	assert.Empty(t, observed(t, 3, choose))
}

func TestFieldsAndElementsCountBytes(t *testing.T) {
	got := observed(t, 1, func(b emit.Builder, n ir.Value, observe func(ir.Value)) {
		records := b.Alloca(b.ArrayType(ir.I8, 24), 4)
		b.SetField(b.Not(n), b.Element(records, n, 12), 4)
		observe(b.Field(ir.I32, records, 16))
		observe(b.Signed(b.Field(ir.I8, records, 16), ir.I32))
		observe(b.Unsigned(b.Field(ir.I8, records, 16), ir.I32))
	})
	assert.Equal(t, []uint64{0xfffffffe, 0xfffffffe, 0xfe}, got)
}

func TestOneFormulaServesAnyType(t *testing.T) {
	b := emit.New(ir.NewModule())
	halves := b.VectorType(ir.Half, 2)
	x := b.Start("f", "nounwind", ir.Void, emit.Param{Name: "x", Type: halves})[0]
	wide := b.ResizeFloat(b.Abs(b.Sub(x, b.FloatLike(x, 1))), ir.Double)
	parts := b.Parts(b.Named("bits", b.Encoding(b.ResizeFloat(wide, ir.Float))))
	swapped := b.Build(b.VectorType(ir.I32, 2), func(i int) ir.Value { return parts[1-i] })
	b.Named("sum", b.Add(swapped, b.Ramp(2, 4)))
	b.Named("other", b.At(b.Named("first", b.Variable(b.Text("a"))), 0))
	b.Ret(0)
	for _, want := range []string{
		"fsub <2 x half> %x, splat (half 1.0)", "%bits = bitcast <2 x float> %3 to <2 x i32>",
		"%sum = add <2 x i32> %7, <i32 0, i32 4>", "store ptr @spv2ir.text, ptr %first", `c"a\00"`,
	} {
		assert.Contains(t, b.String(), want)
	}
	irtest.Verify(t, b.Module)
}
