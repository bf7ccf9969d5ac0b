// Package resume turns functions that call a barrier into functions that return at the barrier,
// and go on from there when they are called again.
//
// Such a function takes a frame before its own parameters, and returns whether it is waiting.
// The frame keeps where it stopped, its result, and only what is alive across a barrier.
// There is no recursion, so a function's part of the frame has a fixed place, after its callees'.
package resume

import (
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/layout"
	"github.com/spv2ir/spv2ir/ir"
)

// Function is a function that can wait.
type Function struct {
	Value ir.Value
	// FrameSize is a multiple of FrameAlign, which is at most 64.
	FrameSize, FrameAlign uint64
	// State is the offset of an i32 that the caller must zero before the first call.
	State  uint64
	result uint64
}

const maxAlign = 64

type splitter struct {
	*ir.Builder
	layouts *layout.Layouts
	barrier ir.Value
	blends  map[ir.Value]bool
	waiting map[ir.Value]*Function // by original function
	values  []info

	// Of the function in hand:
	made     *Function
	frame    ir.Value
	segments []*segment
	byBlock  map[ir.Value]*blockInfo
	walk     int
}

// Split makes new functions for those that reach barrier, and returns them by original.
// In functions, callees come before their callers. Blends are loads that, with the store
// after them, only update part of a variable, and so do not need its old value.
func Split(m *ir.Module, functions []ir.Value, barrier ir.Value, blends map[ir.Value]bool) map[ir.Value]*Function {
	s := &splitter{
		Builder: ir.NewBuilder(m), layouts: layout.New(m), barrier: barrier, blends: blends,
		waiting: map[ir.Value]*Function{}, values: make([]info, m.NumValues()),
	}
	for _, f := range functions {
		s.made = &Function{FrameAlign: 4}
		if s.cut(f) {
			s.analyse(f)
			s.rebuild(f)
			s.waiting[f] = s.made
		}
	}
	return s.waiting
}

// reserve returns the offset of new room in the frame.
func (s *splitter) reserve(t ir.Type, align uint64) uint64 {
	align = min(max(align, s.layouts.Align(t)), maxAlign)
	offset := layout.RoundUp(s.made.FrameSize, align)
	s.made.FrameSize, s.made.FrameAlign = min(offset+s.layouts.Size(t), layout.Huge), max(s.made.FrameAlign, align)
	return offset
}

func (s *splitter) at(offset uint64) ir.Value {
	return s.GEP(ir.I8, s.frame, s.Int(ir.I64, int64(offset)))
}

func (s *splitter) load(t ir.Type, offset uint64) ir.Value {
	return s.Load(t, s.at(offset), min(s.layouts.Align(t), maxAlign))
}

func (s *splitter) store(x ir.Value, offset uint64) {
	s.Store(x, s.at(offset), min(s.layouts.Align(s.TypeOf(x)), maxAlign))
}

func (s *splitter) rebuild(old ir.Value) {
	t := s.ValueType(old)
	s.made.State, s.made.result = s.reserve(ir.I32, 0), s.reserve(s.Elem(t), 0)
	f := s.NewFunction(s.Name(old)+".resume", s.FunctionType(ir.I1, append([]ir.Type{ir.Ptr}, s.Members(t)...)...), ir.Internal, ir.C)
	s.AddAttributes(f, s.Attributes(old))
	s.Attach(f, "dbg", s.Attachment(old, "dbg"))
	s.made.Value, s.frame, s.Location = f, s.Operands(f)[0], 0
	s.SetName(s.frame, "frame")
	for i, param := range s.Operands(old) {
		s.values[param].copy = s.Operands(f)[i+1]
		s.SetName(s.values[param].copy, s.Name(param))
	}
	s.Define(f, "resume")
	s.prologue()

	var cases []ir.Value
	for _, seg := range s.segments {
		if seg.start = s.NewBlock(s.Name(seg.block)); seg.resumed {
			seg.state = s.Int(ir.I32, int64(len(cases)/2+1))
			cases = append(cases, seg.state, seg.start)
		}
	}
	s.Switch(s.load(ir.I32, s.made.State), s.segments[0].start, cases...)
	for i, seg := range s.segments {
		s.SetBlock(seg.start)
		s.copySegment(seg)
		if s.Terminator(s.Block()) == 0 {
			s.enter(s.segments[i+1])
		}
		seg.end = s.Block()
	}
	s.connectPhis()
	s.made.FrameSize = layout.RoundUp(s.made.FrameSize, s.made.FrameAlign)
}

// prologue makes what every call computes afresh, and gives the rest its place in the frame.
func (s *splitter) prologue() {
	for _, seg := range s.segments {
		for _, v := range seg.instructions {
			switch in := &s.values[v]; {
			case s.Op(v) == ir.OpAlloca && in.saved:
				in.copy, in.saved = s.at(s.reserve(s.ValueType(v), s.Align(v))), false
				s.SetName(in.copy, s.Name(v))
			case s.Op(v) == ir.OpAlloca:
				in.copy = s.Alloca(s.ValueType(v), s.Align(v))
				s.SetName(in.copy, s.Name(v))
			case in.stable:
				in.copy = s.Copy(v, s.TypeOf(v), s.uses(s.Operands(v))...)
			case in.saved:
				in.offset = s.reserve(s.TypeOf(v), 0)
			}
		}
	}
}

// use returns the new function's value for one of the old.
func (s *splitter) use(v ir.Value) ir.Value {
	switch in := &s.values[v]; {
	case s.IsConstant(v):
		return v
	case s.Op(v) == ir.OpBlock:
		return s.byBlock[v].first.start
	case in.saved:
		return s.load(s.TypeOf(v), in.offset)
	default:
		return in.copy
	}
}

func (s *splitter) uses(values []ir.Value) []ir.Value {
	used := make([]ir.Value, len(values))
	for i, v := range values {
		used[i] = s.use(v)
	}
	return used
}

func (s *splitter) copySegment(seg *segment) {
	for _, v := range seg.instructions {
		if s.Op(v) == ir.OpPhi {
			s.values[v].copy = s.Copy(v, s.TypeOf(v))
		}
	}
	for _, v := range seg.instructions {
		in, operands := &s.values[v], s.Operands(v)
		s.Location = s.Attachment(v, "dbg")
		switch op, callee := s.Op(v), s.waiting[s.Callee(v)]; {
		case in.stable, op == ir.OpPhi, op == ir.OpCall && operands[0] == s.barrier:
		case op == ir.OpDbgValue && !s.isAtHand(operands[0], seg):
		case op == ir.OpDbgDeclare && s.Op(operands[0]) == ir.OpAlloca && s.Op(s.use(operands[0])) != ir.OpAlloca:
			s.declareInFrame(v)
		case op == ir.OpRet:
			if len(operands) > 0 {
				s.store(s.use(operands[0]), s.made.result)
			}
			s.Ret(s.Bool(false))
		case callee != nil:
			wait, returned := s.NewBlock("wait"), s.NewBlock("")
			s.CondBr(s.Call(callee.Value, append([]ir.Value{s.frame}, s.uses(operands[1:])...)...), wait, returned)
			s.SetBlock(wait)
			s.wait(seg)
			if s.SetBlock(returned); s.TypeOf(v) != ir.Void {
				in.copy = s.load(s.TypeOf(v), callee.result)
			}
		default:
			in.copy = s.Copy(v, s.TypeOf(v), s.uses(operands)...)
		}
		if in.saved {
			s.store(in.copy, in.offset)
		}
	}
}

// declareInFrame shows a debugger a variable that has moved to the frame. LLVM keeps track
// only of allocas, so the way leads through one that holds the address.
func (s *splitter) declareInFrame(declare ir.Value) {
	operands, position := s.Operands(declare), *s.Builder
	if operands[2] != s.MetaOperand(s.Node("DIExpression")) {
		return
	}
	holder, entry := s.Alloca(ir.Ptr, 0), s.Entry(s.made.Value)
	s.Copy(declare, ir.Void, holder, operands[1], s.MetaOperand(s.Node("DIExpression", ir.Field{Value: s.MetaWord("DW_OP_deref")})))
	s.SetAfter(entry, s.values[operands[0]].copy)
	s.Location = 0
	s.Store(s.use(operands[0]), holder, 0)
	*s.Builder = position
}

// isAtHand reports whether a segment can use v without keeping it alive for that.
func (s *splitter) isAtHand(v ir.Value, seg *segment) bool {
	in := &s.values[v]
	return s.IsConstant(v) || in.stable || in.saved || in.segment == seg
}

// enter goes on to a segment that starts with a barrier, or with a call that may reach one.
func (s *splitter) enter(next *segment) {
	call := next.instructions[0]
	s.Location = s.Attachment(call, "dbg")
	if callee := s.waiting[s.Callee(call)]; callee != nil {
		s.store(s.Zero(ir.I32), callee.State)
		s.Br(next.start)
		return
	}
	s.wait(next)
}

func (s *splitter) wait(resumeAt *segment) {
	s.store(resumeAt.state, s.made.State)
	s.Ret(s.Bool(true))
}

func (s *splitter) connectPhis() {
	s.Location = 0
	for _, seg := range s.segments {
		for _, v := range seg.instructions {
			if s.Op(v) != ir.OpPhi {
				continue
			}
			var incoming []ir.Value
			loaded := map[ir.Value]ir.Value{} // two edges from one block must carry one value
			for i, operands := 0, s.Operands(v); i < len(operands); i += 2 {
				from := s.byBlock[operands[i+1]]
				if from == nil {
					continue // it cannot be reached
				}
				end := from.last.end
				if loaded[end] == 0 {
					s.SetAfter(end, s.beforeTerminator(end))
					loaded[end] = s.use(operands[i])
				}
				incoming = append(incoming, loaded[end], end)
			}
			s.SetOperands(s.values[v].copy, incoming...)
		}
	}
}

func (s *splitter) beforeTerminator(block ir.Value) (last ir.Value) {
	for v := range s.Instructions(block) {
		if !s.Op(v).IsTerminator() {
			last = v
		}
	}
	return last
}
