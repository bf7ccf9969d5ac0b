package lower

// Blocks keep their shape. One that no branch reaches is left out, with its entries in phis. Lowering an instruction
// may split its block, so a SPIR-V block has a first and a last piece: branches lead to the one, phis name the other.

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// blockState is what one SPIR-V block became.
type blockState struct {
	first, last ir.Value
	lastEdge    uint32 // 1 + the index in body.edges of the last edge that leads to it
	incoming    ID     // what it gives to the phi being filled
	loopControl *Inst  // its OpLoopMerge or OpLoopControlINTEL
}

// edge is one arm of a branch. The edges to a block form a linked list.
type edge struct {
	from     uint32 // a block's index
	previous uint32 // like blockState.lastEdge
}

// blocks lowers a function's blocks. The builder stands in the first.
func (l *lowerer) blocks(f *typed.Function) {
	body := &l.body
	body.blocks = slices.Grow(body.blocks[:0], len(f.Blocks))[:len(f.Blocks)]
	clear(body.blocks)
	body.blocks[0].first = l.b.Block()
	body.edges = body.edges[:0]
	body.phis = body.phis[:0]
	for i := range f.Blocks {
		if f.Blocks[i].Reachable {
			l.lowerBlock(&f.Blocks[i])
		}
	}
	for _, phi := range body.phis {
		l.fillPhi(phi.in, phi.value)
	}
	if slices.ContainsFunc(body.blocks, func(state blockState) bool { return state.loopControl != nil }) {
		l.describeLoops(f)
	}
}

func (l *lowerer) lowerBlock(block *typed.Block) {
	if l.hasVariants && l.m.Decorated(block.ID, spirv.DecorationConditionalINTEL) {
		l.refuse("the block %s is decorated ConditionalINTEL", l.m.Label(block.ID))
	}
	state := &l.body.blocks[block.Index]
	l.body.block, l.body.lastPhi = block, 0
	l.b.SetBlock(l.firstPiece(block))
	if l.debug != nil {
		l.debug.Block(block)
	}
	for i := 1; i < len(block.Insts); i++ {
		in := &block.Insts[i]
		if in.Op == spirv.OpLoopMerge || in.Op == spirv.OpLoopControlINTEL {
			state.loopControl = in
		}
		l.instruction(in)
	}
	state.last = l.b.Block()
}

func (l *lowerer) firstPiece(block *typed.Block) ir.Value {
	state := &l.body.blocks[block.Index]
	if state.first == 0 {
		state.first = l.b.NewBlock(l.m.Name(block.ID))
	}
	return state.first
}

// nameBlock names a block after its role, unless it has a name or is left out.
func (l *lowerer) nameBlock(block *typed.Block, role string) {
	if block.Reachable && l.b.Name(l.firstPiece(block)) == "" {
		l.b.SetName(l.firstPiece(block), role)
	}
}

// edgeTo returns the block that a label names, and records an edge to it.
func (l *lowerer) edgeTo(label ID) ir.Value {
	body, to := &l.body, l.m.Block(label)
	state := &body.blocks[to.Index]
	body.edges = append(body.edges, edge{body.block.Index, state.lastEdge})
	state.lastEdge = uint32(len(body.edges))
	return l.firstPiece(to)
}

func (l *lowerer) control(in *Inst) (done bool) {
	b := l.b
	switch in.Op {
	case spirv.OpPhi:
		l.phi(in)
	case spirv.OpLoopMerge:
		l.nameBlock(l.body.block, "loop")
		l.nameBlock(l.m.Block(in.Arg(0)), "loop.merge")
		l.nameBlock(l.m.Block(in.Arg(1)), "loop.continue")
	case spirv.OpSelectionMerge:
		l.nameBlock(l.m.Block(in.Arg(0)), "merge")
	case spirv.OpBranch:
		l.hintSelection(b.Br(l.edgeTo(in.Arg(0))))
	case spirv.OpBranchConditional:
		l.hintSelection(l.conditionalBranch(in))
	case spirv.OpSwitch:
		l.hintSelection(b.Switch(l.arg(in, 0), l.edgeTo(in.Arg(1)), l.cases(in)...))
	case spirv.OpReturn, spirv.OpReturnValue:
		b.Ret(l.returned(in))
	case spirv.OpUnreachable:
		b.Unreachable()
	case spirv.OpLifetimeStart, spirv.OpLifetimeStop:
		l.lifetime(in)
	default:
		return false
	}
	return true
}

// returned gives the function's result, or 0 if it has none.
func (l *lowerer) returned(in *Inst) ir.Value {
	t := l.body.function.Type.Elem
	switch {
	case in.Op == spirv.OpReturnValue:
		return l.reshape(l.passed(in.Arg(0)), l.valueType(t))
	case t.IsVoid():
		return 0
	}
	return l.undefined(t)
}

func (l *lowerer) conditionalBranch(in *Inst) ir.Value {
	const wordsWithWeights = 5
	b := l.b
	branch := b.CondBr(l.arg(in, 0), l.edgeTo(in.Arg(1)), l.edgeTo(in.Arg(2)))
	if len(in.Words) == wordsWithWeights {
		weights := b.Tuple(b.MetaString("branch_weights"), l.metaNumber(in.Word(3)), l.metaNumber(in.Word(4)))
		b.Attach(branch, "prof", weights)
	}
	return branch
}

// hintSelection puts Flatten or DontFlatten on the branch that ends the current block.
func (l *lowerer) hintSelection(branch ir.Value) {
	merge := l.body.block.Merge
	if merge == nil || merge.Op != spirv.OpSelectionMerge || merge.Word(1) == 0 {
		return
	}
	mask := merge.Word(1)
	hint := l.b.CommentedTuple(spirv.SelectionControl(mask).String(), l.metaNumber(mask))
	l.b.Attach(branch, "spirv.SelectionControl", hint)
}

// cases returns the values and the blocks of a switch, in turns. LLVM takes each value once.
func (l *lowerer) cases(in *Inst) []ir.Value {
	t := l.valueType(l.m.TypeOf(in.Arg(0)))
	words := (l.b.Bits(t) + 31) / 32
	var cases []ir.Value
	targets := map[ir.Value]ID{}
	for i := 2; i+words < len(in.Words); i += words + 1 {
		value, label := l.integer(t, in.Words[i:i+words]), in.Arg(i+words)
		switch targets[value] {
		case 0:
			targets[value] = label
			cases = append(cases, value, l.edgeTo(label))
		case label:
		default:
			l.refuse("OpSwitch sends one value to two blocks")
		}
	}
	return cases
}
