package cpu

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/target/cpu/simd"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A marker is a function that stands for an operation across lanes until the code is widened.
type marker struct {
	op        spirv.Op
	typ       ir.Type
	operation spirv.GroupOperation
	cluster   int
}

// mark calls a marker, which emit replaces.
func (t *target) mark(m marker, emit simd.Collective, args ...ir.Value) ir.Value {
	b := t.b
	if t.markers[m] == 0 {
		params := make([]ir.Type, len(args))
		for i, arg := range args {
			params[i] = b.TypeOf(arg)
		}
		t.markers[m] = b.NewFunction("spv2ir.subgroup", b.FunctionType(m.typ, params...), ir.External, ir.C)
		t.collectives[t.markers[m]], t.lockstep = emit, true
	}
	return b.Call(t.markers[m], args...)
}

// byComponent applies each to a scalar, or to every component of a vector.
func (t *target) byComponent(x ir.Value, each func(ir.Value) ir.Value) ir.Value {
	switch typ := t.b.TypeOf(x); t.b.Kind(typ) {
	case ir.KindInt, ir.KindFloat:
		return each(x)
	case ir.KindVector:
		return t.l.Build(typ, func(i int) ir.Value { return each(t.b.Extract(x, i)) })
	default:
		t.l.Unsupported("the cpu target cannot run %v on %s", t.l.At().Op, t.b.TypeString(typ))
		return 0
	}
}

// ballot returns the active lanes in which a condition holds.
func (t *target) ballot(condition ir.Value) ir.Value {
	return t.mark(marker{op: spirv.OpGroupNonUniformBallot, typ: t.ballotType()}, func(b *ir.Builder, mask ir.Value, args []ir.Value) ir.Value {
		votes := b.Select(mask, args[0], b.Zero(b.TypeOf(mask)))
		return b.Resize(b.Cast(ir.OpBitCast, votes, b.IntType(t.SubgroupSize)), t.ballotType(), false)
	}, condition)
}

// shuffle returns x as another lane has it. A lane that is inactive, or does not exist, gives some value.
func (t *target) shuffle(x, lane ir.Value) ir.Value {
	lane = t.b.Binary(ir.OpAnd, lane, t.i32(int64(t.SubgroupSize-1)))
	return t.byComponent(x, func(x ir.Value) ir.Value {
		return t.mark(marker{op: spirv.OpGroupNonUniformShuffle, typ: t.b.TypeOf(x)}, emitShuffle, x, lane)
	})
}

func emitShuffle(b *ir.Builder, _ ir.Value, args []ir.Value) ir.Value {
	x, typ := b.Freeze(args[0]), b.TypeOf(args[0])
	if b.Bits(typ) == 1 { // few hosts can index a vector of bits
		x = b.Resize(x, b.WithScalar(typ, ir.I32), false)
	}
	result := b.Poison(b.TypeOf(x))
	for i := range b.Lanes(typ) {
		result = b.Insert(result, b.ExtractElement(x, b.Extract(args[1], i)), i)
	}
	return b.Cast(ir.OpTrunc, result, typ)
}

type identity func(b *ir.Builder, t ir.Type) ir.Value

func zero(b *ir.Builder, t ir.Type) ir.Value       { return b.Zero(t) }
func allOnes(b *ir.Builder, t ir.Type) ir.Value    { return b.Int(t, -1) }
func intOne(b *ir.Builder, t ir.Type) ir.Value     { return b.Int(t, 1) }
func floatOne(b *ir.Builder, t ir.Type) ir.Value   { return b.Float(t, 1) }
func lowestInt(b *ir.Builder, t ir.Type) ir.Value  { return b.Int(t, -1<<(b.Bits(t)-1)) }
func highestInt(b *ir.Builder, t ir.Type) ir.Value { return b.Int(t, ^(-1 << (b.Bits(t) - 1))) }
func minusInf(b *ir.Builder, t ir.Type) ir.Value   { return b.Float(t, math.Inf(-1)) }
func plusInf(b *ir.Builder, t ir.Type) ir.Value    { return b.Float(t, math.Inf(1)) }

// folds tells how each arithmetic instruction combines two values: by op, or else by intrinsic.
var folds = [spirv.NumOps]struct {
	identity  identity
	op        ir.Op
	intrinsic string
}{
	spirv.OpGroupNonUniformIAdd:       {identity: zero, op: ir.OpAdd},
	spirv.OpGroupNonUniformFAdd:       {identity: zero, op: ir.OpFAdd},
	spirv.OpGroupNonUniformIMul:       {identity: intOne, op: ir.OpMul},
	spirv.OpGroupNonUniformFMul:       {identity: floatOne, op: ir.OpFMul},
	spirv.OpGroupNonUniformSMin:       {identity: highestInt, intrinsic: "llvm.smin"},
	spirv.OpGroupNonUniformUMin:       {identity: allOnes, intrinsic: "llvm.umin"},
	spirv.OpGroupNonUniformFMin:       {identity: plusInf, intrinsic: "llvm.minnum"},
	spirv.OpGroupNonUniformSMax:       {identity: lowestInt, intrinsic: "llvm.smax"},
	spirv.OpGroupNonUniformUMax:       {identity: zero, intrinsic: "llvm.umax"},
	spirv.OpGroupNonUniformFMax:       {identity: minusInf, intrinsic: "llvm.maxnum"},
	spirv.OpGroupNonUniformBitwiseAnd: {identity: allOnes, op: ir.OpAnd},
	spirv.OpGroupNonUniformBitwiseOr:  {identity: zero, op: ir.OpOr},
	spirv.OpGroupNonUniformBitwiseXor: {identity: zero, op: ir.OpXor},
	spirv.OpGroupNonUniformLogicalAnd: {identity: allOnes, op: ir.OpAnd},
	spirv.OpGroupNonUniformLogicalOr:  {identity: zero, op: ir.OpOr},
	spirv.OpGroupNonUniformLogicalXor: {identity: zero, op: ir.OpXor},
}

// fold reduces each cluster of active lanes, or scans them all.
func (t *target) fold(x ir.Value, op spirv.Op, operation spirv.GroupOperation, cluster int) ir.Value {
	return t.byComponent(x, func(x ir.Value) ir.Value {
		m := marker{op, t.b.TypeOf(x), operation, min(cluster, t.SubgroupSize)}
		return t.mark(m, m.emitFold, x)
	})
}

// emitFold takes a step for each doubling of the distance between lanes.
func (m marker) emitFold(b *ir.Builder, mask ir.Value, args []ir.Value) ir.Value {
	row, width := &folds[m.op], b.Lanes(b.TypeOf(mask))
	neutral := row.identity(b, b.TypeOf(args[0]))
	x := b.Select(mask, args[0], neutral)
	// moved gives each lane the x of another, or the identity where there is none.
	moved := func(source func(lane int) int) ir.Value {
		lanes := make([]int, width)
		for i := range lanes {
			if lanes[i] = source(i); lanes[i] < 0 {
				lanes[i] = width + i
			}
		}
		return b.Shuffle(x, neutral, lanes...)
	}
	if m.operation == spirv.GroupOperationExclusiveScan {
		x = moved(func(lane int) int { return lane - 1 })
	}
	for distance := 1; distance < m.cluster; distance *= 2 {
		other := moved(func(lane int) int {
			if m.operation == spirv.GroupOperationReduce {
				return lane ^ distance
			}
			return lane - distance
		})
		if row.intrinsic != "" {
			x = b.Math(row.intrinsic, other, x)
		} else {
			x = b.Binary(row.op, other, x)
		}
	}
	if m.operation == spirv.GroupOperationReduce && m.cluster == width {
		return b.Extract(x, 0)
	}
	return x
}

// laneNumbers returns the vector 0, 1, 2 and so on.
func laneNumbers(b *ir.Builder, width int) ir.Value {
	lanes := make([]ir.Value, width)
	for i := range lanes {
		lanes[i] = b.Int(ir.I32, int64(i))
	}
	return b.Aggregate(b.VectorType(ir.I32, width), lanes...)
}
