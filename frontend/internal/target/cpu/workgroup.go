package cpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/layout"
	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/resume"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

const scratchAlign = 64

// A schedule says how a workgroup's invocations take turns.
type schedule struct {
	function ir.Value         // runs one invocation, or one wave of them
	width    int64            // the invocations in a wave; 0 if each runs alone
	waits    *resume.Function // set if the function stops at barriers
}

func (t *target) Finish() {
	b := t.b
	s := schedule{function: t.defineInvocation()}
	t.replaceElementary(t.calleesFirst(s.function))
	functions := t.calleesFirst(s.function)
	t.finishFunctions(functions)
	if t.check != 0 {
		t.defineCheck()
	}
	var blends map[ir.Value]bool
	if width := t.chooseWidth(functions); width > 0 {
		wide, err := t.widen(s.function, width)
		if err == nil {
			s.function, s.width, blends = wide.Function, int64(width), wide.Blends
		} else if t.lockstep {
			t.l.Unsupported("the cpu target cannot run subgroups in a shader that has %v", err)
		}
	}
	if t.barrier != 0 {
		if s.waits = resume.Split(b.Module, t.calleesFirst(s.function), t.barrier, blends)[s.function]; s.waits != nil {
			s.function = s.waits.Value
		}
	}
	scratch := t.sharedBytes()
	if s.waits != nil {
		scratch += int64(layout.RoundUp(min(s.waits.FrameSize, layout.Huge/maxInvocations)*uint64(t.turns(s)), scratchAlign))
	}
	dispatch := t.defineDispatch(t.defineWorkgroup(s), scratch)
	t.l.SetEntrySymbol(t.l.Entry, dispatch)
	t.keepOnly(t.calleesFirst(dispatch))
}

func (t *target) sharedBytes() int64 {
	return int64(layout.RoundUp(t.variables.shared.size, scratchAlign))
}

// turns counts the invocations, or the waves, of a workgroup.
func (t *target) turns(s schedule) int64 {
	return (t.invocations + max(s.width, 1) - 1) / max(s.width, 1)
}

// defineInvocation makes the function that runs the invocation at a local x, y and z.
func (t *target) defineInvocation() ir.Value {
	b, private := t.b, &t.variables.private
	entry := t.l.Function(t.l.Entry.Func)
	start := t.define("spv2ir.start", "nounwind", ir.Void, b.Members(b.ValueType(entry))[:localIDParam+3]...)
	for i := 0; i < len(private.placed); i++ { // an initializer may place another
		t.l.Initialize(private.placed[i], t.Variable(private.placed[i]))
	}
	b.Call(entry, b.Operands(start)...)
	b.Ret(0)

	invocation := t.define("spv2ir.invocation", "nounwind", ir.Void, t.common, t.common, ir.I32, ir.I32, ir.I32)
	t.nameParams("group", "shared", "x", "y", "z")
	memory := b.Zero(ir.Ptr)
	if private.size > 0 {
		memory = b.Alloca(b.ArrayType(ir.I8, private.size), private.align)
	}
	b.Call(start, slices.Insert(slices.Clone(b.Operands(invocation)), privateParam, memory)...)
	b.Ret(0)
	return invocation
}

// finishFunctions marks the shader's functions, and refuses those that would need linking.
func (t *target) finishFunctions(functions []ir.Value) {
	b := t.b
	for _, f := range functions {
		params := b.Operands(f)
		switch name := b.Name(f); {
		case f == t.check || f == t.barrier || t.collectives[f] != nil || strings.HasPrefix(name, "llvm."):
		case b.Entry(f) == 0:
			t.l.Unsupported("the cpu target has no function %q", name)
		case len(params) > localIDParam && b.TypeOf(params[groupParam]) == t.common:
			b.AddAttributes(f, `"probe-stack"="inline-asm"`) // so that a large variable cannot jump past the stack's end
			b.AddAttributes(params[groupParam], "readonly")
			for i, name := range [...]string{"group", "shared", "private", "local.x", "local.y", "local.z"} {
				if i < len(params) && b.Name(params[i]) == "" {
					b.SetName(params[i], name)
				}
			}
		}
	}
}

// defineWorkgroup makes the function that runs all invocations of one workgroup.
func (t *target) defineWorkgroup(s schedule) ir.Value {
	b := t.b
	// While it is not inlined, LLVM knows that no store to a buffer changes what its parameters point to.
	workgroup := t.define("spv2ir.workgroup", `noinline nounwind "probe-stack"="inline-asm"`, ir.Void, t.common, t.common, ir.Ptr)
	t.nameParams("group", "shared", "frames")
	b.AddAttributes(t.param(groupParam), fmt.Sprintf("noalias readonly align 8 dereferenceable(%d)", t.groupBytes()))
	b.AddAttributes(t.param(sharedParam), "noalias")
	b.AddAttributes(t.param(2), "noalias")
	// A Workgroup variable's initializer can only be zeros.
	if slices.ContainsFunc(t.variables.shared.placed, func(v *typed.Inst) bool { return typed.Initializer(v) != 0 }) {
		b.Intrinsic("llvm.memset", []ir.Type{t.common, ir.I64}, ir.Void, t.param(sharedParam), b.Zero(ir.I8), t.i64(t.sharedBytes()), b.Bool(false))
	}
	if s.waits == nil {
		t.eachTurn(s, func(_ ir.Value, args []ir.Value) { b.Call(s.function, args...) })
	} else {
		t.rounds(s)
	}
	b.Ret(0)
	return workgroup
}

// rounds runs every turn up to its next barrier, again and again, until none is waiting.
func (t *target) rounds(s schedule) {
	const finished = -1
	b := t.b
	frameOf := func(turn ir.Value) (frame, state ir.Value) {
		frame = b.GEP(b.ArrayType(ir.I8, s.waits.FrameSize), t.param(2), turn)
		return frame, t.at(frame, int64(s.waits.State))
	}
	t.repeat(t.i32(t.turns(s)), func(turn ir.Value) {
		_, state := frameOf(turn)
		b.Store(t.i32(0), state, 0)
	})
	round, done := b.NewBlock("round"), b.NewBlock("done")
	b.Br(round)
	b.SetBlock(round)
	anyWaits := t.counter(ir.I1)
	t.eachTurn(s, func(turn ir.Value, args []ir.Value) {
		frame, state := frameOf(turn)
		t.when(b.Compare(ir.NE, b.Load(ir.I32, state, 0), t.i32(finished)), func() {
			waits := b.Call(s.function, append([]ir.Value{frame}, args...)...)
			b.Store(b.Binary(ir.OpOr, b.Load(ir.I1, anyWaits, 0), waits), anyWaits, 0)
			t.when(t.l.Not(waits), func() { b.Store(t.i32(finished), state, 0) })
		})
	})
	b.CondBr(b.Load(ir.I1, anyWaits, 0), round, done)
	b.SetBlock(done)
}

// eachTurn loops over the invocations, or the waves, with the number and the arguments of each.
func (t *target) eachTurn(s schedule, body func(turn ir.Value, args []ir.Value)) {
	b, args := t.b, []ir.Value{t.param(groupParam), t.param(sharedParam)}
	if s.width == 0 {
		t.repeat(t.i32(t.size[2]), func(z ir.Value) {
			t.repeat(t.i32(t.size[1]), func(y ir.Value) {
				t.repeat(t.i32(t.size[0]), func(x ir.Value) {
					body(t.multiplyAdd(t.multiplyAdd(z, t.size[1], y), t.size[0], x), append(args, x, y, z))
				})
			})
		})
		return
	}
	t.repeat(t.i32(t.turns(s)), func(wave ir.Value) {
		vector, first := b.VectorType(ir.I32, int(s.width)), b.Binary(ir.OpMul, wave, t.i32(s.width))
		indices := b.Binary(ir.OpOr, b.Splat(vector, first), laneNumbers(b, int(s.width)))
		stride := int64(1)
		for k, varies := range t.varying(s.width) {
			index := first
			if varies {
				index = indices
			}
			typ := b.TypeOf(index)
			args = append(args, b.Binary(ir.OpURem, b.Binary(ir.OpUDiv, index, b.Int(typ, stride)), b.Int(typ, t.size[k])))
			stride *= t.size[k]
		}
		if t.invocations%s.width != 0 {
			args = slices.Insert(args, 0, b.Compare(ir.ULT, indices, b.Int(vector, t.invocations)))
		}
		body(wave, args)
	})
}

// calleesFirst lists the functions that root reaches, each after those that it calls.
func (t *target) calleesFirst(root ir.Value) []ir.Value {
	type visit struct {
		function ir.Value
		done     bool
	}
	b, open := t.b, map[ir.Value]bool{}
	var order []ir.Value
	for stack := []visit{{function: root}}; len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		isOpen, seen := open[top.function]
		switch {
		case top.done:
			open[top.function], order = false, append(order, top.function)
		case isOpen:
			t.l.Unsupported("the cpu target cannot run the recursive function %q", b.Name(top.function))
		case !seen:
			open[top.function], stack = true, append(stack, visit{top.function, true})
			for block := range b.Blocks(top.function) {
				for v := range b.Instructions(block) {
					if callee := b.Callee(v); callee != 0 {
						stack = append(stack, visit{function: callee})
					}
				}
			}
		}
	}
	return order
}

// keepOnly removes the functions that the passes have replaced.
func (t *target) keepOnly(functions []ir.Value) {
	slices.Sort(functions)
	for f := range t.b.Functions() {
		if _, kept := slices.BinarySearch(functions, f); !kept {
			t.b.Remove(f)
		}
	}
}
