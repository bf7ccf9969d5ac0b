package cpu

// This file makes the function that runs one workgroup: a loop over its turns, and around that,
// if there are barriers, a loop of rounds.

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/ir"
)

// probeStack keeps a large stack frame from jumping past the stack's end.
const probeStack = `"probe-stack"="inline-asm"`

type workgroup struct {
	emit.Builder
	*target
	unit                  *pass.Unit
	group, memory, frames ir.Value
	fixed                 map[ir.Value]ir.Value // the arguments that all turns have in common, by parameter
}

// A turn has what the unit's function is told of its place.
type turn struct {
	number ir.Value
	local  [3]ir.Value
}

func (t *target) defineWorkgroup(u *pass.Unit) ir.Value {
	w := workgroup{Builder: emit.New(u.Module), target: t, unit: u, fixed: map[ir.Value]ir.Value{}}
	u.SetAttributes(u.Function, "nounwind "+probeStack)
	if u.Nowhere() == 0 { // inlined into a function that has no source lines, it would lose its own
		u.AddAttributes(u.Function, "alwaysinline")
	}
	// While it is not inlined, LLVM knows that no store to a buffer changes what its parameters point to.
	params := w.Start("spv2ir.workgroup", "noinline nounwind "+probeStack, ir.Void,
		emit.Param{Name: "group", Type: ir.Ptr}, emit.Param{Name: "shared", Type: ir.Ptr}, emit.Param{Name: "frames", Type: ir.Ptr})
	w.group, w.memory, w.frames = params[0], params[1], params[2]
	w.AddAttributes(w.group, fmt.Sprintf("noalias readonly align 8 dereferenceable(%d)", recordOf(len(u.Bindings))))
	// A kernel's local arguments lead into the same memory.
	if !slices.ContainsFunc(u.Bindings, func(a *pass.Argument) bool { return a.Kind == pass.Local }) {
		w.AddAttributes(w.memory, "noalias")
	}
	w.AddAttributes(w.frames, "noalias")
	w.readGroup()
	if t.frame.Waits {
		w.rounds()
	} else {
		w.eachTurn(func(n turn) { w.run(n, w.frames) })
	}
	w.Ret(0)
	edit.Tidy(u.Module, w.Function())
	return w.Function()
}

func (w *workgroup) readGroup() {
	for _, param := range w.Operands(w.unit.Function) {
		switch s := w.sources[param]; s.from {
		case fromGroup:
			w.fixed[param] = w.Field(s.typ, w.group, s.offset)
		case fromPointer:
			w.fixed[param] = w.Load(s.typ, w.Field(ir.Ptr, w.group, s.offset), 1)
		case fromGroupItself:
			w.fixed[param] = w.group
		case fromShared:
			w.fixed[param] = w.memory
		}
	}
}

// run calls the unit's function for one turn.
func (w *workgroup) run(n turn, frame ir.Value) {
	var args []ir.Value
	for _, param := range w.Operands(w.unit.Function) {
		switch s := w.sources[param]; s.from {
		case fromFrame:
			args = append(args, frame)
		case fromTurn:
			args = append(args, n.number)
		case fromLocalID:
			args = append(args, n.local[s.offset])
		default:
			args = append(args, w.fixed[param])
		}
	}
	w.Call(w.unit.Function, args...)
}

// groupSizes returns the size of a workgroup, as constants if the unit knows it.
func groupSizes(u *pass.Unit, b emit.Builder, group ir.Value) (size [3]ir.Value) {
	for k, n := range u.Size {
		size[k] = b.I32(n)
		if n == 0 {
			size[k] = b.Field(ir.I32, group, groupSize+4*int64(k))
		}
	}
	return size
}

// turns counts the invocations, or the waves, of a workgroup.
func (t *target) turns(u *pass.Unit, b emit.Builder, group ir.Value) ir.Value {
	width := int64(max(t.width, 1))
	if n := u.Invocations(); n != 0 {
		return b.I32((n + width - 1) / width)
	}
	size := groupSizes(u, b, group)
	return b.With(ir.OpUDiv, b.With(ir.OpAdd, b.Mul(b.Mul(size[0], size[1]), size[2]), width-1), width)
}

func (w *workgroup) eachTurn(body func(turn)) {
	if w.width != 0 {
		w.RepeatRolled(w.turns(w.unit, w.Builder, w.group), func(wave ir.Value) { body(turn{number: wave}) })
		return
	}
	size := groupSizes(w.unit, w.Builder, w.group)
	w.RepeatRolled(size[2], func(z ir.Value) {
		w.RepeatRolled(size[1], func(y ir.Value) {
			w.RepeatRolled(size[0], func(x ir.Value) {
				body(turn{w.Add(w.Mul(w.Add(w.Mul(z, size[1]), y), size[0]), x), [3]ir.Value{x, y, z}})
			})
		})
	})
}

// rounds runs every turn up to its next barrier, again and again, until none is waiting.
func (w *workgroup) rounds() {
	frameOf := func(number ir.Value) ir.Value { return w.Element(w.frames, number, int64(w.frame.Size)) }
	w.RepeatRolled(w.turns(w.unit, w.Builder, w.group), func(number ir.Value) {
		w.Store(w.I32(frames.Fresh), frameOf(number), 0)
	})
	w.Until(func() ir.Value {
		allFinished := w.Variable(w.Bool(true))
		w.eachTurn(func(n turn) {
			frame := frameOf(n.number)
			isFinished := func() ir.Value { return w.Is(w.Load(ir.I32, frame, 0), ir.EQ, frames.Finished) }
			w.When(w.Not(isFinished()), func() {
				w.run(n, frame)
				w.Store(w.And(w.Get(allFinished), isFinished()), allFinished, 0)
			})
		})
		return w.Get(allFinished)
	})
}
