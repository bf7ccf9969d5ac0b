package simd

// Most instructions are the same on vectors. The others are here: calls, and what each lane must do alone.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// instruction emits any instruction but a terminator.
func (w *widener) instruction(v ir.Value) wide {
	switch w.Op(v) {
	case ir.OpPhi:
		return wide{v: w.get(ofValue(v), w.TypeOf(v))}
	case ir.OpCall:
		return w.call(v)
	case ir.OpAlloca:
		return w.alloca(v)
	case ir.OpGetElementPtr:
		return w.address(v)
	case ir.OpLoad:
		return w.load(v)
	case ir.OpStore:
		w.store(v)
		return wide{}
	case ir.OpAtomicRMW, ir.OpCmpXchg:
		return w.eachLane(v)
	case ir.OpExtractValue:
		if whole := w.of(w.Operands(v)[0]); whole.members != nil {
			i, _ := w.IntValue(w.Operands(v)[1])
			return wide{v: whole.members[i]}
		}
	}
	if !w.facts.varies[ofValue(v)] {
		return w.once(v)
	}
	return w.inEveryLane(v)
}

// once repeats an instruction whose operands all lanes share.
func (w *widener) once(v ir.Value) wide {
	result := w.Copy(v, w.TypeOf(v), w.plainOfAll(w.Operands(v))...)
	if w.Kind(w.TypeOf(v)) == ir.KindStruct {
		return wide{members: w.Parts(result)}
	}
	return wide{v: result}
}

func (w *widener) inEveryLane(v ir.Value) wide {
	op, t := w.Op(v), w.vectorOf(w.TypeOf(v))
	var x [3]wide
	args := make([]ir.Value, len(w.Operands(v)))
	for i, operand := range w.Operands(v) {
		x[i] = w.of(operand)
		args[i] = w.spread(w.plain(x[i]))
	}
	if op >= ir.OpUDiv && op <= ir.OpSRem && !w.IsConstant(args[1]) {
		args[1] = w.Select(w.mask, args[1], w.Int(t, 1)) // an inactive lane must not trap
	}
	result := wide{v: w.Copy(v, t, args...)}
	result.step, result.stepped = w.stepOf(op, t, x[0], x[1])
	if result.stepped { // the address of the first lane is used also where that lane is inactive
		w.SetFlags(result.v, 0)
	}
	return result
}

// stepOf returns by how much the result of an operation grows from lane to lane, if that is known.
func (w *widener) stepOf(op ir.Op, t ir.Type, x, y wide) (step int32, known bool) {
	regular := func(x wide) bool { return x.stepped || !w.isVector(x.v) }
	factor, constant := w.IntValue(y.v)
	if op == ir.OpMul && !constant {
		x, y = y, x
		factor, constant = w.IntValue(y.v)
	}
	switch {
	case w.Bits(t) < 32 || !regular(x):
	case op == ir.OpZExt || op == ir.OpSExt || op == ir.OpTrunc || op == ir.OpFreeze:
		return x.step, true
	case op == ir.OpAdd:
		return x.step + y.step, regular(y)
	case op == ir.OpSub:
		return x.step - y.step, regular(y)
	case op == ir.OpMul && constant:
		return x.step * int32(factor), true
	case op == ir.OpShl && constant && uint64(factor) < 32:
		return x.step << factor, true
	}
	return 0, false
}

func (w *widener) call(v ir.Value) wide {
	m, args := w.Module, w.Arguments(v)
	switch intrinsic := w.IntrinsicName(v); {
	case Lane.Is(m, v):
		return wide{v: w.Ramp(w.width, 1), step: 1, stepped: true}
	case Guard.Is(m, v):
		w.guard(v)
		return wide{}
	case pass.SubgroupBarrier.Is(m, v):
		return wide{}
	case pass.Ballot.Is(m, v):
		votes := w.narrow(w.mask, w.spread(w.plainOf(args[0])))
		return wide{v: w.Unsigned(w.bits(votes), w.TypeOf(v))}
	case pass.Shuffle.Is(m, v):
		return wide{v: w.shuffle(w.spread(w.plainOf(args[0])), w.plainOf(args[1]))}
	case pass.Neighbor.Is(m, v):
		return wide{v: w.neighbor(w.plainOf(args[0]), args[1], args[2])}
	case pass.Fold.Is(m, v):
		return wide{v: w.fold(w.spread(w.plainOf(args[0])), subgroups.ReadFold(m, v))}
	case pass.WorkgroupBarrier.Is(m, v), !w.facts.varies[ofValue(v)]:
		return w.once(v)
	case edit.IsElementwise(intrinsic) && intrinsic != "llvm.ldexp": // which LLVM 19 cannot do on every vector
		args = w.plainOfAll(args)
		for i := range args {
			if edit.TakesLanes(intrinsic, i) {
				args[i] = w.spread(args[i])
			}
		}
		result := edit.CallElementwise(w.Builder.Builder, intrinsic, w.vectorOf(w.TypeOf(v)), args)
		w.AddFlags(result, w.Flags(v))
		return wide{v: result}
	}
	return w.eachLane(v)
}

// guard calls the marker for the first active lane whose condition holds.
func (w *widener) guard(v ir.Value) {
	args := w.Arguments(v)
	failed, failing := w.plainOf(args[0]), w.mask
	if w.isVector(failed) {
		failing = w.narrow(w.mask, failed)
		failed = w.any(failing)
	}
	w.When(failed, func() {
		lane, reported := w.firstLane(w.bits(failing)), []ir.Value{w.Bool(true)}
		for _, arg := range w.plainOfAll(args[1:]) {
			reported = append(reported, w.inLane(arg, lane))
		}
		w.Call(w.Callee(v), reported...)
	})
}

// eachLane repeats an instruction for each active lane, in order.
func (w *widener) eachLane(v ir.Value) wide {
	t, operands := w.TypeOf(v), w.plainOfAll(w.Operands(v))
	types := w.Members(t)
	if t != ir.Void && w.Kind(t) != ir.KindStruct {
		types = []ir.Type{t}
	}
	var gathered []ir.Value
	for _, scalar := range types {
		gathered = append(gathered, w.Variable(w.Zero(w.vectorOf(scalar))))
	}
	left := w.Variable(w.bits(w.mask))
	w.Until(func() ir.Value {
		lanes := w.Get(left)
		lane := w.firstLane(lanes)
		args := make([]ir.Value, len(operands))
		for i, operand := range operands {
			args[i] = w.inLane(operand, lane)
		}
		results := w.Parts(w.Copy(v, t, args...))
		for i, variable := range gathered {
			w.Store(w.InsertElement(w.Get(variable), results[i], lane), variable, 0)
		}
		rest := w.And(lanes, w.With(ir.OpSub, lanes, 1))
		w.Store(rest, left, 0)
		return w.Is(rest, ir.EQ, 0)
	})
	for i, variable := range gathered {
		gathered[i] = w.Get(variable)
	}
	if w.Kind(t) == ir.KindStruct || t == ir.Void {
		return wide{members: gathered}
	}
	return wide{v: gathered[0]}
}

// shuffle gives each lane the x of the lane that it names.
func (w *widener) shuffle(x, from ir.Value) ir.Value {
	t := w.TypeOf(x)
	x = w.Freeze(x)
	if w.Bits(t) == 1 { // few hosts can index a vector of bits
		x = w.Unsigned(x, w.vectorOf(ir.I32))
	}
	if !w.isVector(from) {
		return w.Cast(ir.OpTrunc, w.ExtractElement(x, from), w.Scalar(t))
	}
	moved := w.Build(w.TypeOf(x), func(i int) ir.Value { return w.ExtractElement(x, w.Extract(from, i)) })
	return w.Cast(ir.OpTrunc, moved, t)
}

// neighbor gives each lane the x of another of its quad.
func (w *widener) neighbor(x, kept, flipped ir.Value) ir.Value {
	if !w.isVector(x) {
		return x
	}
	const outsideQuad = -4
	keep, _ := w.IntValue(kept)
	flip, _ := w.IntValue(flipped)
	lanes := make([]int, w.width)
	for i := range lanes {
		lanes[i] = i&(int(keep)|outsideQuad) ^ int(flip)
	}
	x = w.Freeze(x)
	return w.Shuffle(x, x, lanes...)
}

// fold takes a step for each doubling of the distance between lanes.
func (w *widener) fold(x ir.Value, f subgroups.Fold) ir.Value {
	folding, _ := subgroups.FoldingOf(f.Op)
	neutral := folding.Identity(w.Builder, w.TypeOf(x))
	x = w.Select(w.mask, x, neutral)
	// moved gives each lane the x of another, or the identity where there is none.
	moved := func(source func(lane int) int) ir.Value {
		lanes := make([]int, w.width)
		for i := range lanes {
			lanes[i] = source(i)
			if lanes[i] < 0 {
				lanes[i] = w.width + i
			}
		}
		return w.Shuffle(x, neutral, lanes...)
	}
	if f.Operation == spirv.GroupOperationExclusiveScan {
		x = moved(func(lane int) int { return lane - 1 })
	}
	for distance := 1; distance < f.Cluster; distance *= 2 {
		other := moved(func(lane int) int {
			if f.Operation == spirv.GroupOperationReduce {
				return lane ^ distance
			}
			return lane - distance
		})
		x = folding.Combine(w.Builder, other, x)
	}
	if f.Operation == spirv.GroupOperationReduce && f.Cluster == w.width {
		return w.Extract(x, 0)
	}
	return x
}
