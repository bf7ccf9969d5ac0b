package resume

import "github.com/spv2ir/spv2ir/ir"

// A segment is a block, or the part of one that follows a point where the function may wait.
type segment struct {
	block        ir.Value
	instructions []ir.Value
	preds        []*segment
	resumed      bool // its first instruction is that point
	visited      int  // by the walk of this number
	defines      int  // what the walk of this number follows

	start, end ir.Value // blocks of the new function
	state      ir.Value
}

type blockInfo struct{ first, last *segment }

// info is what is known of a value of an old function.
type info struct {
	segment *segment
	// stable values are the same on every call, and cheap, so they are computed again.
	stable   bool
	readOnly bool     // it points into memory that does not change
	variable ir.Value // the alloca that it points into
	saved    bool     // it lives in the frame
	// The segments that need the value, or a variable's contents, as they start, and those that replace it.
	needs, kills []*segment

	copy   ir.Value
	offset uint64
}

// cut lists the segments of a function, each after those that dominate it, and reports whether it may wait.
func (s *splitter) cut(f ir.Value) (waits bool) {
	s.segments, s.byBlock = nil, map[ir.Value]*blockInfo{}
	reach := func(block ir.Value) *blockInfo {
		if s.byBlock[block] == nil {
			s.byBlock[block] = &blockInfo{first: &segment{block: block}}
		}
		return s.byBlock[block]
	}
	if s.Entry(f) == 0 {
		return false
	}
	for queue := []*blockInfo{reach(s.Entry(f))}; len(queue) > 0; queue = queue[1:] {
		seg := queue[0].first
		s.segments = append(s.segments, seg)
		for v := range s.Instructions(seg.block) {
			if callee := s.Callee(v); callee == s.barrier || s.waiting[callee] != nil {
				waits, seg = true, &segment{block: seg.block, resumed: true}
				s.segments = append(s.segments, seg)
				if callee := s.waiting[callee]; callee != nil {
					s.made.FrameSize, s.made.FrameAlign = max(s.made.FrameSize, callee.FrameSize), max(s.made.FrameAlign, callee.FrameAlign)
				}
			}
			seg.instructions, s.values[v].segment = append(seg.instructions, v), seg
		}
		queue[0].last = seg
		for _, to := range s.Operands(s.Terminator(seg.block)) {
			if s.Op(to) != ir.OpBlock {
				continue
			}
			if s.byBlock[to] == nil {
				queue = append(queue, reach(to))
			}
			s.byBlock[to].first.preds = append(s.byBlock[to].first.preds, seg)
		}
	}
	return waits
}

// analyse decides which values and variables live in the frame.
func (s *splitter) analyse(f ir.Value) {
	for _, param := range s.Operands(f) {
		s.values[param] = info{stable: true, readOnly: s.HasAttribute(param, "readonly")}
	}
	for _, seg := range s.segments {
		for _, v := range seg.instructions {
			s.classify(v)
			s.noteUses(v, seg)
		}
	}
	for _, seg := range s.segments {
		for _, v := range seg.instructions {
			in := &s.values[v]
			if s.Op(v) != ir.OpAlloca {
				in.kills = []*segment{seg}
			}
			in.saved = in.saved || s.isAliveAcross(in)
			if in.saved && in.variable != 0 { // a kept pointer must stay good
				s.values[in.variable].saved = true
			}
		}
	}
}

func (s *splitter) classify(v ir.Value) {
	in, operands := &s.values[v], s.Operands(v)
	switch s.Op(v) {
	case ir.OpAlloca:
		in.stable, in.variable = true, v
	case ir.OpLoad:
		in.stable = s.values[operands[0]].stable && s.values[operands[0]].readOnly && in.segment == s.segments[0]
	case ir.OpGetElementPtr:
		in.variable, in.readOnly, in.stable = s.values[operands[0]].variable, s.values[operands[0]].readOnly, true
		for _, operand := range operands {
			in.stable = in.stable && (s.IsConstant(operand) || s.values[operand].stable)
		}
	}
}

func (s *splitter) noteUses(v ir.Value, seg *segment) {
	op, operands := s.Op(v), s.Operands(v)
	if op == ir.OpDbgValue {
		return
	}
	for i, operand := range operands {
		if s.IsConstant(operand) || s.Op(operand) == ir.OpBlock {
			continue
		}
		used, user := &s.values[operand], seg
		if op == ir.OpPhi {
			from := s.byBlock[operands[i+1]]
			if from == nil {
				continue
			}
			user = from.last
		}
		if !used.stable && used.segment != user {
			used.needs = append(used.needs, user)
		}
		if s.TypeOf(operand) == ir.Ptr && op == ir.OpPhi {
			s.escape(operand)
		} else if used.variable != 0 {
			s.noteAccess(v, i, seg)
		}
	}
}

// escape keeps the variable behind a pointer that we cannot follow. The pointer need not be classified yet.
func (s *splitter) escape(pointer ir.Value) {
	for s.Op(pointer) == ir.OpGetElementPtr {
		pointer = s.Operands(pointer)[0]
	}
	if s.Op(pointer) == ir.OpAlloca {
		s.values[pointer].saved = true
	}
}

// noteAccess records what an instruction does to the variable that its operand i points into.
func (s *splitter) noteAccess(v ir.Value, i int, seg *segment) {
	pointer := s.Operands(v)[i]
	variable := &s.values[s.values[pointer].variable]
	killed := len(variable.kills) > 0 && variable.kills[len(variable.kills)-1] == seg
	switch op := s.Op(v); {
	case op == ir.OpGetElementPtr:
	case op == ir.OpLoad:
		if !killed && !s.blends[v] {
			variable.needs = append(variable.needs, seg)
		}
	case op == ir.OpStore && i == 1:
		if x := s.Operands(v)[0]; s.Op(pointer) == ir.OpAlloca && s.ValueType(pointer) == s.TypeOf(x) && !s.isBlended(x) {
			variable.kills = append(variable.kills, seg)
		}
	default: // also a debugger, which may look at any time
		variable.saved = true
	}
}

func (s *splitter) isBlended(x ir.Value) bool {
	return s.Op(x) == ir.OpSelect && s.blends[s.Operands(x)[2]]
}

// isAliveAcross walks back from where a value is needed, and reports whether it meets a point of waiting.
func (s *splitter) isAliveAcross(in *info) bool {
	s.walk++
	for _, seg := range in.kills {
		seg.defines = s.walk
	}
	for work := in.needs; len(work) > 0; work = work[1:] {
		if work[0].resumed {
			return true
		}
		for _, pred := range work[0].preds {
			if pred.visited != s.walk && pred.defines != s.walk {
				pred.visited, work = s.walk, append(work, pred)
			}
		}
	}
	return false
}
