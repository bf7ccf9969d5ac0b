// Functions and blocks are ranges of the module's instructions. They are found, with their edges and the call
// graph, before any value is defined, and whatever is wrong with them.

package typed

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Function is a function's definition or declaration.
type Function struct {
	Type    *Type  // OpTypeFunction; no type until its OpFunction is defined
	Insts   []Inst // from OpFunction to OpFunctionEnd
	Params  []ID
	Blocks  []Block     // none in a declaration
	Callees []*Function // of OpFunctionCall, once each
	Callers []*Function
	Modes   Modes
	ID      ID
	Index   uint32 // in Module.Functions
	Stages  Stages // of the entry points that reach it through calls
	IsEntry bool
	// WellFormed says that it ends, that every block does, and that every branch and merge
	// instruction names blocks of this function.
	WellFormed bool

	globals []ID
}

// Def returns the function's OpFunction.
func (f *Function) Def() *Inst { return &f.Insts[0] }

// Block is a basic block.
type Block struct {
	Insts []Inst // from OpLabel to the terminator
	// Succs and Preds name a block once, however many edges lead to it.
	Succs, Preds []*Block
	Merge        *Inst // its OpSelectionMerge or OpLoopMerge, or nil
	ID           ID
	Index        uint32 // in Function.Blocks
	Reachable    bool   // from the entry block, by branches
}

// Terminator returns the block's last instruction.
func (b *Block) Terminator() *Inst { return &b.Insts[len(b.Insts)-1] }

// Function returns the function that id names, defined so far or not; nil for any other id.
func (m *Module) Function(id ID) *Function {
	def := m.Def(id)
	if def.Op == spirv.OpFunction {
		return m.FunctionOf(def)
	}
	return nil
}

// Block returns the block that id labels, defined so far or not; nil for any other id.
func (m *Module) Block(id ID) *Block {
	def := m.Def(id)
	if def.Op == spirv.OpLabel {
		return m.BlockOf(def)
	}
	return nil
}

// FunctionOf returns the function that holds an instruction, or nil.
func (m *Module) FunctionOf(in *Inst) *Function {
	if in.Function == 0 {
		return nil
	}
	return &m.Functions[in.Function-1]
}

// BlockOf returns the block that holds an instruction, or nil.
func (m *Module) BlockOf(in *Inst) *Block {
	if in.Op == spirv.OpNone || m.blockOf[in.Index] == 0 {
		return nil
	}
	return &m.blocks[m.blockOf[in.Index]-1]
}

// AppendTargets appends the labels that a branch or merge instruction names, one for each edge.
func (m *Module) AppendTargets(labels []ID, in *Inst) []ID {
	switch in.Op {
	case spirv.OpBranch, spirv.OpSelectionMerge:
		return append(labels, in.Arg(0))
	case spirv.OpLoopMerge:
		return append(labels, in.Arg(0), in.Arg(1))
	case spirv.OpBranchConditional:
		return append(labels, in.Arg(1), in.Arg(2))
	case spirv.OpSwitch:
		for i, kind := range m.Kinds(in) {
			if i > 0 && kind == spirv.KindIdRef {
				labels = append(labels, in.Arg(i))
			}
		}
	}
	return labels
}

func (m *Module) indexFunctions() {
	m.Functions = slices.Grow(m.Functions, m.Count(spirv.OpFunction))
	m.blocks = slices.Grow(m.blocks, m.Count(spirv.OpLabel))
	m.params = slices.Grow(m.params, m.Count(spirv.OpFunctionParameter))
	calls := make([]*Inst, 0, m.Count(spirv.OpFunctionCall))
	for i := 0; i < len(m.Insts); {
		in := &m.Insts[i]
		if in.Op == spirv.OpFunction {
			i, calls = m.indexFunction(i, calls)
			continue
		}
		if in.Op.IsVariable() {
			m.Variables = append(m.Variables, in)
		}
		i++
	}
	for i := range m.Functions {
		m.edges.connect(m, &m.Functions[i])
	}
	for _, call := range calls {
		caller, callee := m.FunctionOf(call), m.Function(call.Arg(0))
		// The calls are in order, so a caller that is known already is the last one.
		if callee != nil && (callee.Callers == nil || callee.Callers[len(callee.Callers)-1] != caller) {
			callee.Callers = append(callee.Callers, caller)
			caller.Callees = append(caller.Callees, callee)
		}
	}
}

// indexFunction takes the function that starts at instruction first, and returns the index after it.
func (m *Module) indexFunction(first int, calls []*Inst) (int, []*Inst) {
	def := &m.Insts[first]
	f := Function{ID: def.ID, Index: uint32(len(m.Functions)), Type: &m.types[0]}
	if m.Def(def.ID) == def {
		m.values[def.ID].index = f.Index + 1
	}
	firstBlock, firstParam := len(m.blocks), len(m.params)
	block := uint32(0) // 1 + the index of the open block
	ended := false     // OpFunctionEnd has come
	closed := true     // every block so far had a terminator
	i := first
	for ; i < len(m.Insts) && !ended && (i == first || m.Insts[i].Op != spirv.OpFunction); i++ {
		in := &m.Insts[i]
		switch in.Op {
		case spirv.OpFunctionParameter:
			m.params = append(m.params, in.ID)
		case spirv.OpFunctionCall:
			calls = append(calls, in)
		case spirv.OpLabel:
			closed = closed && block == 0
			m.blocks = append(m.blocks,
				Block{Insts: m.Insts[i:i], ID: in.ID, Index: uint32(len(m.blocks) - firstBlock)})
			block = uint32(len(m.blocks))
		case spirv.OpFunctionEnd:
			ended = true
			closed = closed && block == 0
			block = 0
		}
		in.Function, m.blockOf[i] = f.Index+1, block
		if block == 0 {
			continue
		}
		b := &m.blocks[block-1]
		b.Insts = b.Insts[:len(b.Insts)+1]
		if in.Op == spirv.OpSelectionMerge || in.Op == spirv.OpLoopMerge {
			b.Merge = in
		} else if in.Op.IsTerminator() {
			block = 0
		}
	}
	f.Insts = m.Insts[first:i]
	f.Blocks = m.blocks[firstBlock:]
	f.Params = slices.Clip(m.params[firstParam:])
	f.WellFormed = ended && closed
	m.Functions = append(m.Functions, f)
	return i, calls
}

// edgeBuilder keeps its buffers from one function, and one module, to the next.
type edgeBuilder struct {
	labels []ID
	edges  []*Block
	counts []edgeCount // by block
}

type edgeCount struct {
	preds, succs uint32
	lastFrom     uint32 // 1 + the index of the last block that was found to lead here
}

// connect gives a function's blocks their successors and predecessors. It counts the edges first, so that all the
// lists share one allocation.
func (e *edgeBuilder) connect(m *Module, f *Function) {
	if len(f.Blocks) == 0 {
		return
	}
	e.edges = e.edges[:0]
	e.counts = append(e.counts[:0], make([]edgeCount, len(f.Blocks))...)
	for i := range f.Blocks {
		b := &f.Blocks[i]
		e.labels = m.AppendTargets(e.labels[:0], b.Terminator())
		branches := len(e.labels)
		if b.Merge != nil {
			e.labels = m.AppendTargets(e.labels, b.Merge)
		}
		for k, label := range e.labels {
			to := m.Block(label)
			if to == nil || m.FunctionOf(&to.Insts[0]) != f {
				f.WellFormed = false
				continue
			}
			count := &e.counts[to.Index]
			if k < branches && count.lastFrom != b.Index+1 {
				count.lastFrom = b.Index + 1
				count.preds++
				e.counts[i].succs++
				e.edges = append(e.edges, to)
			}
		}
	}
	store := make([]*Block, 2*len(e.edges))
	succs, preds := store[:copy(store, e.edges)], store[len(e.edges):]
	for i, count := range e.counts {
		f.Blocks[i].Succs = succs[:count.succs:count.succs]
		succs = succs[count.succs:]
		f.Blocks[i].Preds, preds = preds[:0:count.preds], preds[count.preds:]
	}
	for i := range f.Blocks {
		for _, to := range f.Blocks[i].Succs {
			to.Preds = append(to.Preds, &f.Blocks[i])
		}
	}
	e.markReachable(&f.Blocks[0])
}

func (e *edgeBuilder) markReachable(entry *Block) {
	entry.Reachable = true
	e.edges = append(e.edges[:0], entry)
	for i := 0; i < len(e.edges); i++ {
		for _, to := range e.edges[i].Succs {
			if !to.Reachable {
				to.Reachable = true
				e.edges = append(e.edges, to)
			}
		}
	}
}
