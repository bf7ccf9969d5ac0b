// Package irtest has what the tests of edits to the IR share: random functions, and an interpreter that says
// what they mean.
package irtest

// The interpreter knows integers of up to 64 bits, and memory that holds them. Memory starts as zero.

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/ir"
)

// Observe is the one declared function that the interpreter knows. It records its i32, and gives one
// that depends on all that it has seen.
const Observe = "observe"

const (
	maxObserved = 60      // a random function need not end, so a run stops here
	maxBlocks   = 100_000 // only a broken function gets this far
	garbage     = 0xdeadbeef
)

// Trace is what one run has done.
type Trace struct {
	Observed []uint64
	Returned bool
	Result   uint64
}

// Meaning verifies a module, and runs a function of two i32 on several inputs.
func Meaning(t testing.TB, m *ir.Module, function ir.Value) []Trace {
	t.Helper()
	require.NoError(t, m.Verify(), m)
	var traces []Trace
	for seed := range uint64(6) {
		traces = append(traces, Run(t, m, function, seed, uint64(uint32(seed*0x9e3779b9))))
	}
	return traces
}

// Run runs a function.
func Run(t testing.TB, m *ir.Module, function ir.Value, args ...uint64) Trace {
	r := machine{Module: m, t: t, layout: ir.NewLayout(m)}
	r.trace.Result, r.trace.Returned = r.call(function, args)
	return r.trace
}

type machine struct {
	*ir.Module
	t      testing.TB
	layout *ir.Layout
	memory []byte
	trace  Trace
	hash   uint64
	blocks int
}

// A frame has the values of one call, zero-extended.
type frame struct {
	*machine
	values map[ir.Value]uint64
}

// call reports false if the run was stopped.
func (r *machine) call(function ir.Value, args []uint64) (result uint64, returned bool) {
	if r.Name(function) == Observe {
		r.trace.Observed = append(r.trace.Observed, args[0])
		r.hash = (r.hash + args[0] + 1) * 0x9e3779b97f4a7c15
		return r.hash >> 32, len(r.trace.Observed) < maxObserved
	}
	f := frame{r, map[ir.Value]uint64{}}
	for i, param := range r.Operands(function) {
		f.values[param] = args[i]
	}
	var previous ir.Value
	for block := r.Entry(function); ; previous, block = block, f.successor(block) {
		if !f.runBlock(block, previous) {
			return 0, false
		}
		last := r.Terminator(block)
		if r.Op(last) == ir.OpRet {
			return append(f.all(r.Operands(last)), 0)[0], true
		}
	}
}

func (f frame) runBlock(block, previous ir.Value) bool {
	f.blocks++
	require.Less(f.t, f.blocks, maxBlocks, "the function loops, and observes nothing")
	// All phis take their values at once.
	phis := slices.Collect(f.Phis(block))
	var arriving []uint64
	for _, phi := range phis {
		arriving = append(arriving, f.get(f.Incoming(phi, previous)))
	}
	for i, phi := range phis {
		f.values[phi] = arriving[i]
	}
	for v := range f.Instructions(block) {
		switch op := f.Op(v); {
		case op == ir.OpCall:
			result, goesOn := f.call(f.Callee(v), f.all(f.Arguments(v)))
			if !goesOn {
				return false
			}
			f.values[v] = result
		case op != ir.OpPhi && !op.IsTerminator():
			f.values[v] = f.truncate(f.compute(v), f.TypeOf(v))
		}
	}
	return true
}

func (f frame) successor(block ir.Value) ir.Value {
	branch := f.Terminator(block)
	operands := f.Operands(branch)
	require.NotEmpty(f.t, operands, "the function has reached an unreachable")
	switch {
	case len(operands) == 1:
		return operands[0]
	case f.Op(branch) == ir.OpBr:
		return operands[2-f.get(operands[0])]
	}
	for entry := range slices.Chunk(operands[2:], 2) {
		if f.get(entry[0]) == f.get(operands[0]) {
			return entry[1]
		}
	}
	return operands[1]
}

func (f frame) get(v ir.Value) uint64 {
	if f.Op(v) == ir.OpPoison {
		return f.truncate(garbage, f.TypeOf(v))
	}
	n, isConstant := f.IntValue(v)
	if isConstant {
		return f.truncate(uint64(n), f.TypeOf(v))
	}
	value, defined := f.values[v]
	if !defined {
		f.t.Fatalf("a %v is used before it has a value", f.Op(v))
	}
	return value
}

func (f frame) all(values []ir.Value) []uint64 {
	numbers := make([]uint64, len(values))
	for i, v := range values {
		numbers[i] = f.get(v)
	}
	return numbers
}

func (f frame) signed(v ir.Value) int64 {
	unused := 64 - f.Bits(f.TypeOf(v))
	return int64(f.get(v)) << unused >> unused
}

func (r *machine) truncate(n uint64, t ir.Type) uint64 {
	if r.Kind(t) != ir.KindInt {
		return n
	}
	return n & (1<<r.Bits(t) - 1)
}

func (f frame) compute(v ir.Value) uint64 {
	operands := f.Operands(v)
	x := f.all(operands)
	switch op := f.Op(v); op {
	case ir.OpAlloca, ir.OpGetElementPtr, ir.OpLoad, ir.OpStore:
		return f.access(v, x)
	case ir.OpTrunc, ir.OpZExt, ir.OpFreeze:
		return x[0]
	case ir.OpSExt:
		return uint64(f.signed(operands[0]))
	case ir.OpSelect:
		return x[2-x[0]]
	case ir.OpAShr:
		return uint64(f.signed(operands[0]) >> x[1])
	case ir.OpICmp:
		a, b := f.signed(operands[0]), f.signed(operands[1])
		holds := [...]bool{
			ir.EQ: a == b, ir.NE: a != b, ir.SGT: a > b, ir.SGE: a >= b, ir.SLT: a < b, ir.SLE: a <= b,
			ir.UGT: x[0] > x[1], ir.UGE: x[0] >= x[1], ir.ULT: x[0] < x[1], ir.ULE: x[0] <= x[1],
		}
		if holds[f.Predicate(v)] {
			return 1
		}
		return 0
	default:
		return f.binary(op, x[0], x[1])
	}
}

func (r *machine) binary(op ir.Op, x, y uint64) uint64 {
	switch op {
	case ir.OpAdd:
		return x + y
	case ir.OpSub:
		return x - y
	case ir.OpMul:
		return x * y
	case ir.OpUDiv:
		return x / y
	case ir.OpURem:
		return x % y
	case ir.OpAnd:
		return x & y
	case ir.OpOr:
		return x | y
	case ir.OpXor:
		return x ^ y
	case ir.OpShl:
		return x << y
	case ir.OpLShr:
		return x >> y
	}
	r.t.Fatalf("the interpreter has no %v", op)
	return 0
}

func (f frame) access(v ir.Value, x []uint64) (result uint64) {
	switch f.Op(v) {
	case ir.OpAlloca:
		result = uint64(len(f.memory))
		f.memory = append(f.memory, make([]byte, f.layout.Size(f.ValueType(v)))...)
	case ir.OpGetElementPtr:
		offset, steps := f.layout.Steps(v)
		for _, step := range steps {
			offset += f.signed(step.Index) * step.Stride
		}
		result = x[0] + uint64(offset)
	case ir.OpLoad:
		for i := range f.layout.StoreSize(f.TypeOf(v)) {
			result |= uint64(f.memory[x[0]+i]) << (8 * i)
		}
	case ir.OpStore:
		for i := range f.layout.StoreSize(f.TypeOf(f.Operands(v)[0])) {
			f.memory[x[1]+i] = byte(x[0] >> (8 * i))
		}
	}
	return result
}
