package lower

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// blockState is what one SPIR-V block became. Lowering may split it, so it has a first and a last piece.
type blockState struct {
	first, last ir.Value
	lastEdge    uint32 // 1 + the index of the last edge that leads to it
	incoming    ID     // what it gives to the phi being filled
	control     *Inst  // its OpLoopMerge or OpLoopControlINTEL
	visit       uint32 // for findBackEdges
	open        bool
}

// loweredPhi is a phi that has no entries yet.
type loweredPhi struct {
	in    *Inst
	value ir.Value
}

// isLineMarker reports whether an instruction may stand between two phis.
func isLineMarker(in *Inst) bool {
	return in.Op == spirv.OpLine || in.Op == spirv.OpNoLine || in.IsExtInst() && in.Set.IsDebugInfo()
}

// edge is one arm of a branch. LLVM wants an entry in each phi for each of them.
type edge struct{ from, previous uint32 }

// blocks lowers a function's blocks. Those that no branch reaches are left out, with their entries in phis.
func (l *Lowerer) blocks(f *typed.Function) {
	b, body := l.B, &l.body
	body.blocks = slices.Grow(body.blocks[:0], len(f.Blocks))[:len(f.Blocks)]
	clear(body.blocks)
	body.edges, body.phis, body.blocks[0].first = body.edges[:0], body.phis[:0], b.Block()
	hasLoops := false
	for i := range f.Blocks {
		block, state := &f.Blocks[i], &body.blocks[i]
		if !block.Reachable {
			continue
		}
		if l.notes.conditional && l.M.Decorated(block.ID, spirv.DecorationConditionalINTEL) {
			l.Unsupported("the block %s is decorated ConditionalINTEL", l.M.Label(block.ID))
		}
		body.block = block
		b.SetBlock(l.block(block))
		l.debugBlock(block)
		for k := 1; k < len(block.Insts); k++ {
			in := &block.Insts[k]
			if in.Op == spirv.OpLoopMerge || in.Op == spirv.OpLoopControlINTEL {
				state.control, hasLoops = in, true
			}
			if len(body.nonUniformPhis) > 0 && in.Op != spirv.OpPhi && !isLineMarker(in) {
				l.markNonUniformPhis()
			}
			l.instruction(in)
		}
		state.last = b.Block()
	}
	for _, phi := range body.phis {
		l.fillPhi(phi.in, phi.value)
	}
	if hasLoops {
		l.describeLoops(f)
	}
}

func (l *Lowerer) block(block *typed.Block) ir.Value {
	state := &l.body.blocks[block.Index]
	if state.first == 0 {
		state.first = l.B.NewBlock(l.M.Name(block.ID))
	}
	return state.first
}

// nameBlock names a block after its role, unless it has a name or is left out.
func (l *Lowerer) nameBlock(block *typed.Block, role string) {
	if block.Reachable && l.B.Name(l.block(block)) == "" {
		l.B.SetName(l.block(block), role)
	}
}

// edgeTo returns the block that a label names, and records an edge to it.
func (l *Lowerer) edgeTo(label ID) ir.Value {
	to := l.M.Block(label)
	state := &l.body.blocks[to.Index]
	l.body.edges = append(l.body.edges, edge{l.body.block.Index, state.lastEdge})
	state.lastEdge = uint32(len(l.body.edges))
	return l.block(to)
}

func (l *Lowerer) control(in *Inst) bool {
	b := l.B
	switch in.Op {
	case spirv.OpPhi:
		l.phi(in)
		l.debugInstruction(in)
	case spirv.OpLoopMerge:
		l.nameBlock(l.body.block, "loop")
		l.nameBlock(l.M.Block(in.Arg(0)), "loop.merge")
		l.nameBlock(l.M.Block(in.Arg(1)), "loop.continue")
	case spirv.OpSelectionMerge:
		l.nameBlock(l.M.Block(in.Arg(0)), "merge")
	case spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSwitch:
		l.branch(in)
	case spirv.OpReturn:
		if b.Elem(b.ValueType(b.Function())) != ir.Void {
			b.Ret(l.undefined(l.body.function.Type.Elem))
		} else {
			b.Ret(0)
		}
	case spirv.OpReturnValue:
		b.Ret(l.reshape(l.passed(in.Arg(0)), b.Elem(b.ValueType(b.Function()))))
	case spirv.OpUnreachable:
		b.Unreachable()
	case spirv.OpLifetimeStart, spirv.OpLifetimeStop:
		l.lifetime(in)
	default:
		return false
	}
	return true
}

func (l *Lowerer) branch(in *Inst) {
	b := l.B
	var branch ir.Value
	switch in.Op {
	case spirv.OpBranch:
		branch = b.Br(l.edgeTo(in.Arg(0)))
	case spirv.OpSwitch:
		branch = b.Switch(l.arg(in, 0), l.edgeTo(in.Arg(1)), l.cases(in, l.Type(l.M.TypeOf(in.Arg(0))))...)
	default:
		branch = b.CondBr(l.arg(in, 0), l.edgeTo(in.Arg(1)), l.edgeTo(in.Arg(2)))
		if len(in.Words) == 5 {
			b.Attach(branch, "prof", b.Tuple(b.MetaString("branch_weights"), l.MetaNumber(in.Word(3)), l.MetaNumber(in.Word(4))))
		}
	}
	if merge := l.body.block.Merge; merge != nil && merge.Op == spirv.OpSelectionMerge && merge.Word(1) != 0 {
		b.Attach(branch, "spirv.SelectionControl", b.CommentedTuple(spirv.SelectionControl(merge.Word(1)).String(), l.MetaNumber(merge.Word(1))))
	}
}

func (l *Lowerer) cases(in *Inst, t ir.Type) []ir.Value {
	width := (l.B.Bits(t) + 31) / 32
	var cases []ir.Value
	targets := map[ir.Value]ID{}
	for i := 2; i+width < len(in.Words); i += width + 1 {
		value, label := l.number(t, in.Words[i:i+width]), in.Arg(i+width)
		switch targets[value] {
		case 0:
			targets[value], cases = label, append(cases, value, l.edgeTo(label))
		case label:
		default:
			l.Unsupported("OpSwitch sends one value to two blocks")
		}
	}
	return cases
}

// phi makes a phi that has no entries yet. A pointer takes its facts from an entry that is lowered already.
func (l *Lowerer) phi(in *Inst) {
	t := l.M.Type(in.Type)
	l.sized(t)
	l.values[in.ID] = l.B.Phi(l.Type(t))
	l.body.phis = append(l.body.phis, loweredPhi{in, l.values[in.ID]})
	for i := 0; i < len(in.Words) && t.IsPointer(); i += 2 {
		if l.details[in.Arg(i)] != 0 {
			l.setFacts(in.ID, l.carried(in.Arg(i)))
			return
		}
	}
}

func (l *Lowerer) fillPhi(in *Inst, phi ir.Value) {
	b, body := l.B, &l.body
	l.at = in
	for i := 0; i+1 < len(in.Words); i += 2 {
		if parent := l.M.Block(in.Arg(i + 1)); parent != nil && int(parent.Index) < len(body.blocks) {
			body.blocks[parent.Index].incoming = in.Arg(i)
		}
	}
	var room [8]ir.Value
	entries, lastEdge := room[:0], body.blocks[l.M.BlockOf(in).Index].lastEdge
	for k := lastEdge; k != 0; k = body.edges[k-1].previous {
		from := &body.blocks[body.edges[k-1].from]
		if n := len(entries); n > 0 && entries[n-2] == from.last {
			l.spendConstant(1)
			entries = append(entries, from.last, entries[n-1])
			continue
		}
		if from.incoming == 0 {
			l.Unsupported("OpPhi has no value for one of its block's predecessors")
		}
		entries = append(entries, from.last, l.incoming(in, from))
		from.incoming = 0
	}
	slices.Reverse(entries)
	b.SetOperands(phi, entries...)
}

// incoming returns a phi's value for a predecessor. Any code that it needs goes at that block's end.
func (l *Lowerer) incoming(phi *Inst, from *blockState) ir.Value {
	b, id, t := l.B, from.incoming, l.B.TypeOf(l.values[phi.ID])
	if l.details[id] != 0 || l.details[phi.ID] != 0 {
		l.agree(phi.ID, id)
	}
	if v := l.values[id]; v != 0 && b.TypeOf(v) == t {
		return v
	}
	b.SetBeforeTerminator(from.last)
	return l.reshape(l.Value(id), t)
}

// agree refuses to choose between pointers into matrices that are laid out differently.
func (l *Lowerer) agree(x, y ID) {
	if l.M.Constant(x).Form == typed.NoConstant && l.M.Constant(y).Form == typed.NoConstant && l.carried(x) != l.carried(y) {
		l.Unsupported("%s chooses between pointers whose matrices differ in RowMajor or MatrixStride", l.at.Name())
	}
}
