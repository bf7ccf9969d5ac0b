package simd

import "github.com/spv2ir/spv2ir/ir"

// A cell is memory for one scalar that reaches its users by more than one way. LLVM keeps it in a register.
type cell struct {
	owner  ir.Value
	role   role
	offset int64
}

type role uint8

const (
	contents role = iota // of a variable
	incoming             // to a phi
	last                 // value of an instruction in a loop
	returned             // by a function
	arriving             // lanes at a block
	entering             // lanes at the loop that a block heads
)

func (w *widener) cellVaries(c cell) bool { return w.pessimistic || w.varying[c] }

func (w *widener) memoryOf(c cell, t ir.Type) (ir.Value, ir.Type) {
	if w.cellVaries(c) {
		t = w.wide(t)
	}
	if w.cells[c] == 0 {
		w.cells[c] = w.Alloca(t, 0)
		w.SetName(w.cells[c], w.Name(c.owner))
	}
	return w.cells[c], t
}

func (w *widener) get(c cell, t ir.Type) ir.Value {
	memory, t := w.memoryOf(c, t)
	return w.Load(t, memory, 0)
}

// put stores x, where a condition holds unless that is 0.
func (w *widener) put(c cell, x, condition ir.Value) {
	if (w.varies(x) || w.varies(condition)) && !w.cellVaries(c) {
		w.varying[c], w.refuted = true, true
	}
	memory, t := w.memoryOf(c, w.Scalar(w.TypeOf(x)))
	w.blend(w.Splat(t, x), memory, condition, 0)
}

// read returns a value of type t whose cells start at first.
func (w *widener) read(first cell, t ir.Type) []leaf {
	var leaves []leaf
	for _, p := range w.scalarsOf(t) {
		leaves = append(leaves, leaf{v: w.get(cell{first.owner, first.role, first.offset + p.offset}, p.typ)})
	}
	return leaves
}

func (w *widener) write(first cell, leaves []leaf, t ir.Type, condition ir.Value) {
	for i, p := range w.scalarsOf(t) {
		w.put(cell{first.owner, first.role, first.offset + p.offset}, w.plain(leaves[i]), condition)
	}
}

// blend stores x to memory that no other thread sees, where a condition holds unless that is 0.
func (w *widener) blend(x, pointer, condition ir.Value, align uint64) {
	if condition != 0 && condition != w.Bool(true) && condition != w.all {
		old := w.Load(w.TypeOf(x), pointer, align)
		w.blends[old] = true
		x = w.Select(condition, x, old)
	}
	w.Store(x, pointer, align)
}

// An accessed variable has its loads and stores listed, in the order of each block.
type accessed struct {
	instruction ir.Value
	block       *node
}

// maxLivenessWork bounds variables times blocks. Past it, stores merely spare every inactive lane.
const maxLivenessWork = 1 << 22

// findVariables finds the variables that are only loaded and stored at constant offsets. They are kept in cells.
func (w *widener) findVariables(blocks []*node) {
	var pointers []ir.Value
	accesses, inMemory := map[ir.Value][]accessed{}, map[ir.Value]bool{}
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			if w.Op(v) == ir.OpAlloca {
				w.values[v].variable, pointers = v, append(pointers, v)
			} else if w.Op(v) == ir.OpGetElementPtr && w.values[w.Operands(v)[0]].variable != 0 {
				base := &w.values[w.Operands(v)[0]]
				offset, steps := w.layouts.Steps(v)
				w.values[v].variable, w.values[v].offset, pointers = base.variable, base.offset+offset, append(pointers, v)
				inMemory[base.variable] = inMemory[base.variable] || steps != nil
			}
		}
	}
	for _, n := range blocks {
		for v := range w.Instructions(n.block) {
			for i, operand := range w.Operands(v) {
				switch variable, op := w.values[operand].variable, w.Op(v); {
				case variable == 0 || op == ir.OpGetElementPtr || w.isDebug(v):
				case op == ir.OpLoad || op == ir.OpStore && i == 1:
					accesses[variable] = append(accesses[variable], accessed{v, n})
				default:
					inMemory[variable] = true
				}
			}
		}
	}
	for _, p := range pointers {
		if d := &w.values[p]; inMemory[d.variable] {
			d.variable = 0
		} else if d.variable == p && len(accesses)*len(blocks) <= maxLivenessWork {
			w.findOverwrites(p, accesses[p], len(blocks))
		}
	}
}

// findOverwrites marks the stores to a variable that run while no lane that still needs its value is waiting.
// Such a store needs no mask, so it keeps a loop's counter the same in all lanes, and the mask out of its chain.
func (w *widener) findOverwrites(variable ir.Value, accesses []accessed, blocks int) {
	killed, alive := make([]bool, blocks), make([]bool, blocks)
	var work []*node
	for _, a := range accesses {
		operands, k := w.Operands(a.instruction), a.block.number
		if w.Op(a.instruction) == ir.OpStore {
			killed[k] = killed[k] || operands[1] == variable && w.TypeOf(operands[0]) == w.ValueType(variable)
		} else if !killed[k] && !alive[k] {
			alive[k], work = true, append(work, a.block)
		}
	}
	waiting := make([]int32, 2*blocks+1) // by position: first the changes, then the count
	for ; len(work) > 0; work = work[1:] {
		to := work[0]
		for _, from := range to.preds {
			start, end := from.position+1, to.position
			if left := from.loop.outermostWithout(to); left != nil {
				start = left.position
			}
			if to.position <= from.position {
				end = to.loop.end
			}
			waiting[start]++
			waiting[end]--
			if k := from.number; !alive[k] && !killed[k] {
				alive[k], work = true, append(work, from)
			}
		}
	}
	for i := 1; i < len(waiting); i++ {
		waiting[i] += waiting[i-1]
	}
	for _, a := range accesses {
		w.values[a.instruction].overwrites = waiting[a.block.position] == 0
	}
}
