package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

// A scene is the open entry block of a function, with a parameter of each kind.
type scene struct {
	*ir.Builder
	entry                               ir.Value
	n, x, p, truth, lanes, pair, spread ir.Value
}

func newScene() scene {
	b := ir.NewBuilder(ir.NewModule())
	signature := b.FunctionType(ir.Void, ir.I32, ir.Float, ir.Ptr, ir.I1,
		b.VectorType(ir.I32, 2), b.StructType(ir.I32, ir.I8), b.VectorType(ir.Ptr, 2))
	function := b.NewFunction("f", signature, ir.External, ir.C)
	x := b.Operands(function)
	return scene{b, b.Define(function, "entry"), x[0], x[1], x[2], x[3], x[4], x[5], x[6]}
}

func (s scene) i32(n int64) ir.Value { return s.Int(ir.I32, n) }

func (s scene) global(t ir.Type, initializer ...ir.Value) ir.Value {
	global := s.NewGlobal("g", t, ir.GlobalOptions{})
	s.SetOperands(global, initializer...)
	return global
}

func (s scene) removed() ir.Value {
	global := s.global(ir.I8)
	s.Remove(global)
	return global
}

func (s scene) declare(convention ir.Convention, params ...ir.Type) ir.Value {
	return s.NewFunction("callee", s.FunctionType(ir.Void, params...), ir.External, convention)
}

// next ends the block with a branch to a new one, and moves there.
func (s scene) next() {
	block := s.NewBlock("next")
	s.Br(block)
	s.SetBlock(block)
}

// fork moves to a block that the entry leads to both directly and through another, which has a value.
func (s scene) fork() (aside, value ir.Value) {
	aside, join := s.NewBlock("aside"), s.NewBlock("join")
	s.CondBr(s.truth, aside, join)
	s.SetBlock(aside)
	value = s.Freeze(s.n)
	s.Br(join)
	s.SetBlock(join)
	return aside, value
}

// switchOn switches to one new block, in some cases and in any other.
func (s scene) switchOn(x ir.Value, cases ...ir.Value) {
	after := s.NewBlock("after")
	var entries []ir.Value
	for _, c := range cases {
		entries = append(entries, c, after)
	}
	s.Switch(x, after, entries...)
	s.SetBlock(after)
}

// A fault is a message of the verifier, and some code that gets it. An open block gets its ret afterwards.
type fault struct {
	message string
	build   func(s scene)
}

var structureFaults = []fault{
	{"it follows the terminator of its block", func(s scene) { s.Ret(0); s.Freeze(s.n) }},
	{"a phi must come before all else in its block", func(s scene) {
		s.next()
		s.Freeze(s.n)
		s.Phi(ir.I32, s.n, s.entry)
	}},
	{"it is the last of its block, and no terminator", func(s scene) { s.Freeze(s.n); s.SetBlock(s.NewBlock("b")) }},
	{`the block "entry" is empty`, func(s scene) { s.SetBlock(s.NewBlock("b")) }},
	{"a block is empty", func(s scene) { s.Ret(0); s.SetBlock(s.NewBlock("")); s.SetBlock(s.NewBlock("b")) }},
	{"operand 0 is no value", func(s scene) { s.SetOperand(s.Freeze(s.n), 0, 1000) }},
	{"operand 0 refers to a function or a global that has been removed", func(s scene) {
		s.Freeze(s.ConstCast(ir.OpPtrToInt, s.removed(), ir.I64))
	}},
	{"operand 0 has been removed, or is not in this function", func(s scene) {
		gone := s.Freeze(s.x)
		s.Freeze(gone)
		s.RemoveInstruction(s.entry, gone)
	}},
	{"operand 0 has been removed, or is not in this function", func(s scene) { s.Br(s.NewBlock("nowhere")) }},
	{"operand 0 has no result to use", func(s scene) { s.Ret(s.Store(s.n, s.p, 4)) }},
	{"operand 0 is the entry block, which nothing may branch to", func(s scene) { s.Br(s.entry) }},
	{"operand 0 is not defined on every way to this use", func(s scene) {
		_, value := s.fork()
		s.Freeze(value)
	}},
	{"operand 0 is not defined on every way to this use", func(s scene) {
		s.SetOperand(s.Freeze(s.n), 0, s.Freeze(s.n))
	}},
	{"operand 2 is not defined on every way to this use", func(s scene) {
		aside, value := s.fork()
		s.Phi(ir.I32, value, aside, value, s.entry)
	}},
	{"it has two values for one predecessor", func(s scene) {
		s.switchOn(s.n, s.i32(0))
		s.Phi(ir.I32, s.n, s.entry, s.i32(1), s.entry)
	}},
	{"its 1 entries do not match the 2 edges to its block", func(s scene) { s.fork(); s.Phi(ir.I32, s.n, s.entry) }},
	{"the initializer is no constant", func(s scene) { s.global(ir.I32, s.n) }},
	{"the initializer refers to a function or a global that has been removed", func(s scene) {
		s.global(ir.Ptr, s.removed())
	}},
	{"operand 0 has a part that is no constant", func(s scene) { s.Freeze(s.Aggregate(s.TypeOf(s.lanes), s.n, s.n)) }},
	{"operand 0 gives 1 parts for { i32, i8 }", func(s scene) { s.Freeze(s.Aggregate(s.TypeOf(s.pair), s.i32(1))) }},
	{"operand 0 gives i32 for part 1 of { i32, i8 }", func(s scene) {
		s.Freeze(s.Aggregate(s.TypeOf(s.pair), s.i32(1), s.i32(1)))
	}},
}

var typeFaults = []fault{
	{"its result has no type", func(s scene) { s.Load(0, s.p, 4) }},
	{"it cannot be atomic", func(s scene) { s.SetAtomic(s.Freeze(s.n), ir.Acquire, "") }},
	{"operand 1 is float; want i32", func(s scene) { s.Binary(ir.OpAdd, s.n, s.x) }},
	{"operand 0 is float; want an integer", func(s scene) { s.Binary(ir.OpAdd, s.x, s.x) }},
	{"operand 0 is i32; want a float", func(s scene) { s.Binary(ir.OpFAdd, s.n, s.n) }},
	{"operand 0 is i32; want a float", func(s scene) { s.FNeg(s.n) }},
	{"operand 0 is i32; want a float", func(s scene) { s.Compare(ir.FOEQ, s.n, s.n) }},
	{"the result is i1; want an i1 for each lane of <2 x i32>", func(s scene) {
		equal := s.Compare(ir.EQ, s.lanes, s.lanes)
		s.SetType(equal, ir.I1)
		s.Freeze(equal)
	}},
	{"the condition is i32, which does not fit float", func(s scene) { s.Select(s.n, s.x, s.FNeg(s.x)) }},
	{"operand 0 is float; want i32", func(s scene) { s.next(); s.Phi(ir.I32, s.x, s.entry) }},
	{"what it returns is void; want i32", func(s scene) {
		s.SetSignature(s.Function(), s.FunctionType(ir.I32, s.Members(s.ValueType(s.Function()))...))
	}},
	{"operand 0 is i32; want void", func(s scene) { s.Ret(s.n) }},
	{"operand 0 is i32; want label", func(s scene) { s.Br(s.n) }},
	{"operand 0 is i32; want i1", func(s scene) { s.fork(); s.SetOperand(s.Terminator(s.entry), 0, s.n) }},
	{"operand 0 is <2 x i32>; want an integer", func(s scene) { s.switchOn(s.lanes) }},
	{"operand 2 is no constant", func(s scene) { s.switchOn(s.n, s.n) }},
	{"operand 4 repeats an earlier case", func(s scene) { s.switchOn(s.n, s.i32(1), s.i32(1)) }},
	{"zext cannot turn i32 into i8", func(s scene) { s.Cast(ir.OpZExt, s.n, ir.I8) }},
	{"sitofp cannot turn <2 x i32> into float", func(s scene) { s.Cast(ir.OpSIToFP, s.lanes, ir.Float) }},
	{"bitcast cannot turn ptr into i64", func(s scene) { s.Cast(ir.OpBitCast, s.p, ir.I64) }},
	{"operand 0 is i32; want a pointer", func(s scene) { s.CallIndirect(s.FunctionType(ir.Void), ir.C, s.n) }},
	{"it needs a location, since both functions have debug information", func(s scene) {
		s.Attach(s.Function(), "dbg", subprogram(s.Module))
		s.Call(s.Function(), s.Operands(s.Function())...)
	}},
	{"a debug record needs a location", func(s scene) { s.DebugRecord(ir.OpDbgValue, s.n, s.Tuple(), s.Tuple()) }},
	{"it names no part of { i32, i8 }", func(s scene) { s.Insert(s.pair, s.n, 2) }},
	{"operand 1 is i32; want i8", func(s scene) { s.Insert(s.pair, s.n, 1) }},
	{"operand 0 is i32; want a vector", func(s scene) { s.InsertElement(s.n, s.n, s.n) }},
	{"operand 1 is float; want an integer", func(s scene) { s.ExtractElement(s.lanes, s.x) }},
	{"the mask names lane 4, and there are 4", func(s scene) { s.Shuffle(s.lanes, 0, 4) }},
	{"the mask is not one constant i32 for each lane of the result", func(s scene) {
		s.SetOperand(s.Shuffle(s.lanes, 0, 1, 0), 2, s.lanes)
	}},
}

var memoryFaults = []fault{
	{"operand 0 is <2 x ptr>; want a pointer", func(s scene) { s.Load(ir.I32, s.spread, 4) }},
	{"operand 1 is i32; want a pointer", func(s scene) { s.Store(s.p, s.n, 4) }},
	{"the result is i32; want void", func(s scene) { s.SetType(s.Store(s.n, s.p, 4), ir.I32) }},
	{"the result is i32; want ptr", func(s scene) { s.SetType(s.Alloca(ir.I8, 1), ir.I32) }},
	{"memory cannot hold %o", func(s scene) { s.Alloca(s.OpaqueType("o"), 0) }},
	{"memory cannot hold what has no type", func(s scene) { s.GEP(0, s.p, s.n) }},
	{"operand 0 is float; want an integer", func(s scene) { s.DynamicAlloca(ir.I8, s.x, 0) }},
	{"an atomic load or store needs an alignment", func(s scene) {
		s.SetAtomic(s.Load(ir.I32, s.p, 0), ir.Acquire, "")
	}},
	{"its ordering cannot be release", func(s scene) { s.SetAtomic(s.Load(ir.I32, s.p, 4), ir.Release, "") }},
	{"its ordering cannot be acq_rel", func(s scene) { s.SetAtomic(s.Store(s.n, s.p, 4), ir.AcquireRelease, "") }},
	{"its ordering cannot be monotonic", func(s scene) { s.Fence(ir.Monotonic, "") }},
	{"its ordering cannot be left out", func(s scene) { s.AtomicRMW(ir.RMWAdd, s.p, s.n, ir.NotAtomic, "") }},
	{"its ordering cannot be release", func(s scene) { s.CmpXchg(s.p, s.n, s.n, ir.Release, ir.Release, "") }},
	{"no access to i1 can be atomic", func(s scene) { s.AtomicRMW(ir.RMWOr, s.p, s.truth, ir.Monotonic, "") }},
	{"operand 1 is float; want an integer", func(s scene) { s.AtomicRMW(ir.RMWAdd, s.p, s.x, ir.Monotonic, "") }},
	{"operand 1 is i32; want a float", func(s scene) { s.AtomicRMW(ir.RMWFAdd, s.p, s.n, ir.Monotonic, "") }},
	{"operand 1 is float; want an integer", func(s scene) { s.CmpXchg(s.p, s.x, s.x, ir.Monotonic, ir.Monotonic, "") }},
	{"operand 1 is float; want an integer", func(s scene) { s.GEP(ir.I8, s.p, s.x) }},
	{"operand 2 names no part of i8", func(s scene) { s.GEP(ir.I8, s.p, s.n, s.n) }},
	{"operand 2 is not the constant i32 of a member of { i32, i8 }", func(s scene) {
		s.GEP(s.TypeOf(s.pair), s.p, s.n, s.Int(ir.I64, 1))
	}},
	{"the result does not have the lanes of the operands", func(s scene) { s.Freeze(s.GEP(ir.I8, s.p, s.lanes)) }},
}

// ownFaults are those that LLVM cannot be shown, or lets pass although the code is then undefined.
var ownFaults = []fault{
	{"it cannot have 0 operands", func(s scene) { s.SetOperands(s.Freeze(s.n)) }},
	{"its predicate, operation, convention or ordering is none that this package has", func(s scene) {
		s.Compare(200, s.x, s.x)
	}},
	{"it calls something that has no function type", func(s scene) { s.CallIndirect(s.TypeOf(s.lanes), ir.C, s.p) }},
	{"its calling convention is not the callee's", func(s scene) {
		s.CallIndirect(s.FunctionType(ir.Void), ir.C, s.declare(ir.SPIRFunc))
	}},
	{"it has 0 arguments; want 1", func(s scene) { s.Call(s.declare(ir.C, ir.I32)) }},
	{"operand 1 is float; want i32", func(s scene) { s.Call(s.declare(ir.C, ir.I32), s.x) }},
	{"the initializer is i32; want i8", func(s scene) { s.global(ir.I8, s.i32(1)) }},
	{"the result is i8; want i32", func(s scene) { s.SetType(s.Extract(s.pair, 0), ir.I8) }},
	{"a lane of the result is ptr; want i32", func(s scene) {
		s.SetType(s.Shuffle(s.lanes, 0, 1, 0), s.TypeOf(s.spread))
	}},
}

func (f fault) module() *ir.Module {
	s := newScene()
	f.build(s)
	if s.Terminator(s.Block()) == 0 {
		s.Ret(0)
	}
	return s.Module
}

func TestVerifyNamesEachFault(t *testing.T) {
	require.NoError(t, fault{build: func(s scene) { s.fork() }}.module().Verify())
	for _, f := range slices.Concat(structureFaults, typeFaults, memoryFaults, ownFaults) {
		assert.ErrorContains(t, f.module().Verify(), ": "+f.message)
	}
}

func TestLLVMRefusesWhatVerifyDoes(t *testing.T) {
	opt := testtool.Need(t, "opt-22")
	for _, f := range slices.Concat(structureFaults, typeFaults, memoryFaults) {
		output, err := irtest.Opt(opt, "verify", f.module())
		assert.Error(t, err, "%s\n%s", f.message, output)
	}
}

func TestAVerifyErrorSaysWhere(t *testing.T) {
	s := newScene()
	s.SetName(s.n, "n")
	sum := s.Binary(ir.OpAdd, s.n, s.Int(ir.I8, 1))
	s.SetName(sum, "a\nb")
	s.Attach(sum, "note", s.Tuple())
	s.Ret(0)
	var found *ir.VerifyError
	require.ErrorAs(t, s.Verify(), &found)
	assert.Equal(t, s.Function(), found.Symbol)
	assert.Equal(t, sum, found.Instruction)
	assert.EqualError(t, found, "in @f, at `%\"a\\0Ab\" = add i32 %n, 1`: operand 1 is i8; want i32")
}

// damage makes one random change to an instruction of f.
func damage(m *ir.Module, random *rand.Rand) {
	code := slices.Collect(m.Code(m.Lookup("f")))
	v := code[random.IntN(len(code))]
	operands := slices.Clone(m.Operands(v))
	value, typ := ir.Value(random.IntN(m.NumValues()+5)), ir.Type(random.IntN(40))
	switch random.IntN(8) {
	case 0:
		m.SetType(v, typ)
	case 1:
		if m.ValueType(v) != 0 {
			m.SetValueType(v, typ)
		}
	case 2:
		m.SetAtomic(v, ir.Ordering(random.IntN(8)), "")
	case 3:
		m.SetOperands(v, operands[:random.IntN(len(operands)+1)]...)
	case 4:
		m.SetOperands(v, append(operands, value)...)
	default:
		if len(operands) > 0 {
			m.SetOperand(v, random.IntN(len(operands)), value)
		}
	}
}

func TestVerifyNeverPanics(t *testing.T) {
	assert.NoError(t, new(ir.Module).Verify())
	random, refused := rand.New(rand.NewPCG(5, 6)), 0
	const tries = 5000
	for range tries {
		m := everyInstruction()
		for range 1 + random.IntN(3) {
			damage(m, random)
		}
		if m.Verify() != nil {
			refused++
		}
	}
	assert.Greater(t, refused, tries/2)
}
