// Package frames lets one thread run a whole workgroup, although its invocations wait for each other.
//
// At a barrier the function notes where it is, and returns. The caller runs all invocations to the barrier, and
// then calls each again. The function then starts with a switch on that note, and jumps to just after the barrier.
//
// Such a jump passes by the definitions of some values that are used later. Those are exactly the values that live
// across a barrier: their definitions no longer dominate their uses. Each is stored in the invocation's frame where
// it is defined, and loaded at those uses. If it is cheap and depends only on parameters, it is computed again.
package frames

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// Frame is the memory in which an invocation keeps what the stack cannot.
type Frame struct {
	Param ir.Value // its address; 0 if there is no frame
	Size  uint64   // a multiple of Align
	// Waits says that the function has barriers. The frame then starts with an i32 of state, which the caller
	// sets to Fresh. It calls the function until that is Finished.
	Waits bool
}

// The states that are no barrier's number.
const (
	Fresh    = 0
	Finished = -1
)

// Align is the alignment that a frame must have.
const Align = 128

// maxStack is the most bytes of variables that stay on the stack, whose size is the caller's to choose.
const maxStack = 64 << 10

type splitter struct {
	emit.Builder
	unit      *pass.Unit
	layout    *ir.Layout
	frame     Frame
	blocks    map[ir.Value]ir.Value // of each instruction
	slots     map[ir.Value]int64    // of the values that are saved
	originals map[ir.Value]ir.Value // of the values that restore has made
	saved     []ir.Value
	declared  []ir.Value // the debug records of variables that have moved
}

// Split makes each WorkgroupBarrier a point where the function returns, and where the next call goes on.
// It expects one function. The variables that are still in memory move to the frame, as they also do
// without a barrier, if they are too large for the stack.
func Split(u *pass.Unit) Frame {
	s := &splitter{
		Builder: emit.New(u.Module), unit: u, layout: ir.NewLayout(u.Module),
		blocks: map[ir.Value]ir.Value{}, slots: map[ir.Value]int64{}, originals: map[ir.Value]ir.Value{},
	}
	s.frame.Waits = u.Has(pass.WorkgroupBarrier)
	if !s.frame.Waits && VariableBytes(u) <= maxStack {
		return s.frame
	}
	s.frame.Param = u.AddNamedParam("frame", ir.Ptr)
	s.reserve(ir.I32, 0)
	if s.frame.Waits {
		s.cut()
		s.saveLiveValues()
	}
	s.moveVariables()
	s.frame.Size = (s.frame.Size + Align - 1) &^ (Align - 1)
	return s.frame
}

// VariableBytes returns the size of the function's variables.
func VariableBytes(u *pass.Unit) (bytes uint64) {
	layout := ir.NewLayout(u.Module)
	for v := range u.Code(u.Function) {
		if u.Op(v) == ir.OpAlloca {
			bytes = min(bytes+layout.Size(u.ValueType(v)), ir.MaxSize)
		}
	}
	return bytes
}

// reserve returns the offset of new room in the frame.
func (s *splitter) reserve(t ir.Type, align uint64) int64 {
	align = min(max(align, s.layout.Align(t)), Align)
	offset := (s.frame.Size + align - 1) &^ (align - 1)
	s.frame.Size = min(offset+s.layout.Size(t), ir.MaxSize)
	return int64(offset)
}

// cut ends a block at each barrier, and starts the function with a switch to the blocks that follow them.
func (s *splitter) cut() {
	u := s.unit
	var cases []ir.Value
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if b.Op(v) == ir.OpRet {
			b.Store(b.I32(Finished), s.frame.Param, 0)
		}
		if !pass.WorkgroupBarrier.Is(u.Module, v) {
			return v
		}
		state, resume := b.I32(int64(len(cases)/2+1)), b.NewBlock("resume")
		b.Store(state, s.frame.Param, 0)
		b.Ret(0)
		b.SetBlock(resume)
		cases = append(cases, state, resume)
		return 0
	})
	u.AtStart(func(b emit.Builder) {
		start := b.NewBlock("start")
		b.Switch(b.Load(ir.I32, s.frame.Param, 0), start, cases...)
		b.SetBlock(start)
	})
}

func (s *splitter) saveLiveValues() {
	function := s.unit.Function
	g := flow.New(s.Module, function)
	for _, block := range g.Blocks() {
		for v := range s.Instructions(block) {
			s.blocks[v] = block
		}
	}
	for _, block := range g.Blocks() {
		restored := map[[2]ir.Value]ir.Value{} // by the block that needs it, and the value
		var previous ir.Value
		for _, user := range slices.Collect(s.Instructions(block)) {
			if s.blocks[user] != 0 {
				s.restoreOperands(g, user, previous, restored)
			}
			previous = user
		}
	}
	for _, v := range s.saved {
		if s.Op(v) == ir.OpPhi {
			s.SetAfterPhis(s.blocks[v])
		} else {
			s.SetAfter(s.blocks[v], v)
		}
		s.Store(v, s.At(s.frame.Param, s.slots[v]), min(s.layout.Align(s.TypeOf(v)), Align))
	}
}

func (s *splitter) restoreOperands(g *flow.Graph, user, previous ir.Value, restored map[[2]ir.Value]ir.Value) {
	for i, operand := range s.Operands(user) {
		block := s.blocks[user]
		if s.Op(user) == ir.OpPhi {
			block = s.Operands(user)[i|1]
		}
		if s.blocks[operand] == 0 || g.Dominates(s.blocks[operand], block) {
			continue
		}
		key := [2]ir.Value{block, operand}
		switch {
		case s.Op(user).IsDebugRecord():
			s.SetOperand(user, i, s.Poison(s.TypeOf(operand)))
			continue
		case s.Op(user) == ir.OpPhi:
			s.SetBeforeTerminator(block)
			key[0] = s.Terminator(block) // apart from what that block restores for itself
		default:
			s.SetAfter(block, previous)
		}
		if restored[key] == 0 {
			s.Location = s.Attachment(user, "dbg")
			restored[key] = s.restore(operand)
			s.originals[restored[key]] = operand
		}
		s.SetOperand(user, i, restored[key])
	}
}

// restore emits a value again, after a barrier.
func (s *splitter) restore(v ir.Value) ir.Value {
	const mostRepeated = 12
	v = cmp.Or(s.originals[v], v)
	if s.blocks[v] == 0 || s.Op(v) == ir.OpAlloca {
		return v
	}
	if s.cost(v, mostRepeated) <= mostRepeated {
		operands := slices.Clone(s.Operands(v))
		for i, operand := range operands {
			operands[i] = s.restore(operand)
		}
		return s.Copy(v, s.TypeOf(v), operands...)
	}
	t := s.TypeOf(v)
	if s.slots[v] == 0 {
		s.slots[v] = s.reserve(t, 0)
		s.saved = append(s.saved, v)
	}
	return s.Load(t, s.At(s.frame.Param, s.slots[v]), min(s.layout.Align(t), Align))
}

// cost counts the instructions that would compute a value from parameters alone. Past most, it stops counting.
func (s *splitter) cost(v ir.Value, most int) int {
	v = cmp.Or(s.originals[v], v)
	op := s.Op(v)
	if s.blocks[v] == 0 || op == ir.OpAlloca {
		return 0
	}
	repeatable := op.IsBinary() || op.IsCast() || op == ir.OpICmp || op == ir.OpGetElementPtr ||
		op >= ir.OpExtractElement && op <= ir.OpShuffleVector
	if !repeatable {
		return most + 1
	}
	sum := 1
	for _, operand := range s.Operands(v) {
		if sum <= most {
			sum += s.cost(operand, most-sum)
		}
	}
	return sum
}

func (s *splitter) moveVariables() {
	moved := map[ir.Value]bool{}
	s.unit.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		switch {
		case b.Op(v) == ir.OpAlloca:
			address := b.At(s.frame.Param, s.reserve(b.ValueType(v), b.Align(v)))
			moved[address] = true
			return address
		case b.Op(v) == ir.OpDbgDeclare && moved[b.Operands(v)[0]]:
			s.declared = append(s.declared, v)
		}
		return v
	})
	for _, declare := range s.declared {
		s.declareInFrame(declare)
	}
}

// declareInFrame shows a debugger a variable that has moved to the frame. LLVM keeps track only of allocas,
// so the way leads through one that holds the address.
func (s *splitter) declareInFrame(declare ir.Value) {
	address := s.Operands(declare)[0]
	if len(s.MetaItems(s.OperandMeta(s.Operands(declare)[2]))) > 0 {
		return
	}
	s.SetAfter(s.Entry(s.unit.Function), address)
	s.Location = 0
	s.SetOperand(declare, 0, s.Variable(address))
	s.SetOperand(declare, 2, s.MetaOperand(s.Node("DIExpression", ir.Field{Value: s.MetaWord("DW_OP_deref")})))
}
