package cpu

// A workgroup runs in turns. A turn is one invocation, or a wave of consecutive ones in the lanes of vectors.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/cleanup"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/scalars"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/simd"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

const (
	// The widths that are worth having without subgroups. Two vectors' worth hides the latency of each.
	narrowWave, wideWave = 8, 16
	maxWaveBytes         = 4096 // of one invocation's variables
	// opsPerMove is how many operations repay moving one scalar between memory and its lane.
	opsPerMove = 6
)

// isDebugged reports whether a debugger must be able to see one invocation's variables.
func isDebugged(u *pass.Unit) bool {
	for v := range u.Code(u.Function) {
		if u.Op(v).IsDebugRecord() {
			return true
		}
	}
	return false
}

// splitScalars is package scalars' pass, for code that is not there to be debugged. In lockstep, a debugger
// could not tell one lane from another, so there the variables' descriptions go.
func splitScalars(u *pass.Unit) {
	if u.IsLockstep() {
		cleanup.DebugRecords(u)
		edit.MakeReducible(u.Module, u.Function)
	}
	if !isDebugged(u) {
		scalars.Split.Run(u)
	}
}

// chooseWidth returns how many invocations run in lockstep, or 0 if each runs alone.
func chooseWidth(u *pass.Unit) int {
	if u.IsLockstep() {
		if u.SubgroupSize < quadSize && u.Has(pass.Neighbor) {
			u.Refuse("needs subgroups of at least %d for derivatives, not of %d", quadSize, u.SubgroupSize)
		}
		if obstacle := simd.Obstacle(u, u.SubgroupSize); obstacle != "" {
			u.Refuse("cannot run subgroups in a shader that has %s", obstacle)
		}
		return u.SubgroupSize
	}
	width := wideWave
	if n := u.Invocations(); n != 0 && n < wideWave {
		width = narrowWave
	}
	g := flow.New(u.Module, u.Function)
	switch n := u.Invocations(); {
	case n != 0 && n < narrowWave, isDebugged(u), frames.VariableBytes(u) > maxWaveBytes:
		return 0
	case simd.Obstacle(u, width) != "", u.IsKernel() && !barriers.AlwaysMet(u, g):
		return 0
	case len(g.Loops()) == 0 && !repaysWidening(u):
		return 0
	}
	return width
}

// repaysWidening judges code that has no loop. LLVM vectorises the loop over its invocations, unless it has
// checks or barriers.
func repaysWidening(u *pass.Unit) bool {
	if u.Has(pass.WorkgroupBarrier, pass.Neighbor) || isDrawn(u) {
		return true
	}
	ops, moves := 0, 0
	for v := range u.Code(u.Function) {
		switch op, isFloat := u.Op(v), u.IsFloat(u.TypeOf(v)); {
		case op == ir.OpStore, op == ir.OpLoad && isFloat:
			moves++
		case (op.IsBinary() || op == ir.OpCall) && isFloat:
			ops++
		}
	}
	return ops >= opsPerMove*moves
}

// placeInvocations chooses the width, and answers the markers that ask where an invocation stands. In a wave
// the answers come from the number of the turn and the marker Lane, and lanes past the workgroup's end return at once.
// Each Check becomes a Guard that also has the local id.
func (t *target) placeInvocations(u *pass.Unit) {
	t.width = chooseWidth(u)
	if t.width == 0 {
		t.exchangeInMemory(u)
	}
	var local [3]ir.Value
	u.AtStart(func(b emit.Builder) {
		if t.width == 0 {
			for k, name := range [...]string{"x", "y", "z"} {
				local[k] = t.param(u, "local."+name, source{from: fromLocalID, offset: int64(k), typ: ir.I32})
			}
			return
		}
		local = t.placeInWave(u, b)
	})
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if c.Name == pass.Check.Name {
			simd.Guard.Call(b, ir.Void, append(c.Args, local[:]...)...)
			return 0
		}
		k, _ := b.IntValue(c.Operand(""))
		if c.Name == pass.LocalID.Name {
			return local[k]
		}
		for _, field := range groupFields {
			if c.Name == field.marker.Name {
				offset := field.offset + k*int64(b.Bits(c.Result)/8)
				return t.param(u, c.Name, source{from: fromGroup, offset: offset, typ: c.Result})
			}
		}
		return c.Value
	})
	edit.Tidy(u.Module, u.Function)
}

func (t *target) placeInWave(u *pass.Unit, b emit.Builder) (local [3]ir.Value) {
	values, width := builtins.On(u, b), int64(t.width)
	first := b.With(ir.OpMul, t.param(u, "turn", source{from: fromTurn, typ: ir.I32}), width)
	lane := simd.Lane.Call(b, ir.I32)
	index := b.Add(first, lane)
	if n := u.Invocations(); n == 0 || n%width != 0 {
		b.When(b.Compare(ir.UGE, index, values.Invocations()), func() { b.Ret(0) })
	}
	stride := b.I32(1)
	for k := range local {
		size := values.GroupSize(k)
		within := func(index ir.Value) ir.Value { return b.Binary(ir.OpURem, b.Div(index, stride), size) }
		switch row := u.Size[0]; {
		case u.Size[k] == 1:
			local[k] = b.I32(0)
		case row != 0 && row%width == 0 && k == 0:
			local[k] = b.Add(within(first), lane)
		case row != 0 && row == u.Invocations():
			local[k] = index
		case k > 0 && row != 0 && (row%width == 0 || k == 2 && row*u.Size[1]%width == 0):
			local[k] = within(first) // no wave crosses from one of these to the next
		default:
			local[k] = within(index)
		}
		stride = b.Mul(stride, size)
	}
	return local
}

// widen is package simd's pass, if invocations run in waves.
func (t *target) widen(u *pass.Unit) {
	if t.width != 0 {
		simd.Widen(u, t.width)
	}
}
