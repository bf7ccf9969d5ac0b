// Package subgroups writes every subgroup instruction in terms of three that a target gives:
// a ballot, a shuffle and a fold.
package subgroups

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces each instruction of Subgroup scope with what one invocation does with the results
// of the markers Ballot, Shuffle and Fold. Those work on scalars. In a kernel, an instruction that the whole subgroup
// must execute together follows a SubgroupBarrier, since no merge block says where its invocations meet.
var Expand = pass.Pass{Name: "subgroups", Run: expand}

// Lanes emits the operations of a subgroup.
type Lanes struct {
	builtins.Values
	unit *pass.Unit
}

// On returns the operations of a unit's subgroups, where a builder stands.
func On(u *pass.Unit, b emit.Builder) Lanes { return Lanes{builtins.On(u, b), u} }

// unscoped are the instructions that have no Execution operand, with those of GroupNonUniform that do the same.
var unscoped = map[spirv.Op]spirv.Op{
	spirv.OpSubgroupBallotKHR:          spirv.OpGroupNonUniformBallot,
	spirv.OpSubgroupFirstInvocationKHR: spirv.OpGroupNonUniformBroadcastFirst,
	spirv.OpSubgroupReadInvocationKHR:  spirv.OpGroupNonUniformBroadcast,
	spirv.OpSubgroupAllKHR:             spirv.OpGroupNonUniformAll,
	spirv.OpSubgroupAnyKHR:             spirv.OpGroupNonUniformAny,
	spirv.OpSubgroupAllEqualKHR:        spirv.OpGroupNonUniformAllEqual,
	spirv.OpSubgroupShuffleINTEL:       spirv.OpGroupNonUniformShuffle,
	spirv.OpSubgroupShuffleXorINTEL:    spirv.OpGroupNonUniformShuffleXor,
	spirv.OpGroupNonUniformQuadAllKHR:  spirv.OpGroupNonUniformQuadAllKHR,
	spirv.OpGroupNonUniformQuadAnyKHR:  spirv.OpGroupNonUniformQuadAnyKHR,
}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		l := On(u, b)
		op, args := unscoped[c.Op], c.Args
		if op == spirv.OpNone {
			class := c.Op.Def().Class
			if class != spirv.ClassNonUniform && class != spirv.ClassGroup || c.Operand("Execution") == 0 ||
				spirv.Scope(u.Constant(c, c.Args[0], "scope")) != spirv.ScopeSubgroup {
				return c.Value
			}
			op, args = c.Op, c.Args[1:]
			if class == spirv.ClassGroup && u.IsKernel() {
				pass.SubgroupBarrier.Call(b, ir.Void)
			}
		}
		if _, folds := FoldingOf(op); folds {
			return l.foldInstruction(c, args)
		}
		for _, family := range [...]func(pass.Call, spirv.Op, []ir.Value) ir.Value{l.vote, l.readBallot, l.exchange} {
			if result := family(c, op, args); result != 0 {
				return result
			}
		}
		return c.Value
	})
}

// Ballot returns the active lanes in which a condition holds.
func (l Lanes) Ballot(condition ir.Value) ir.Value {
	return pass.Ballot.Call(l.Builder, l.BallotType(), condition)
}

// Shuffle returns x as another lane has it. A lane that is inactive, or does not exist, gives some value.
func (l Lanes) Shuffle(x, lane ir.Value) ir.Value {
	lane = l.With(ir.OpAnd, lane, int64(l.unit.SubgroupSize-1))
	return l.byComponent(x, func(x ir.Value) ir.Value { return pass.Shuffle.Call(l.Builder, l.TypeOf(x), x, lane) })
}

// byComponent applies each to a number, or to every component of a vector.
func (l Lanes) byComponent(x ir.Value, each func(ir.Value) ir.Value) ir.Value {
	t := l.TypeOf(x)
	if l.Bits(t) == 0 {
		l.unit.Refuse("has no subgroup operations on %s", l.TypeString(t))
	}
	parts := l.Parts(x)
	return l.Build(t, func(i int) ir.Value { return each(parts[i]) })
}

func (l Lanes) firstActive() ir.Value {
	return l.Unsigned(l.Math("llvm.cttz", l.Ballot(l.Bool(true)), l.Bool(false)), ir.I32)
}

func (l Lanes) vote(_ pass.Call, op spirv.Op, args []ir.Value) ir.Value {
	switch op {
	case spirv.OpGroupNonUniformElect:
		return l.Compare(ir.EQ, l.Lane(), l.firstActive())
	case spirv.OpGroupNonUniformAny, spirv.OpGroupAny:
		return l.Is(l.Ballot(args[0]), ir.NE, 0)
	case spirv.OpGroupNonUniformAll, spirv.OpGroupAll:
		return l.Is(l.Ballot(l.Not(args[0])), ir.EQ, 0)
	case spirv.OpGroupNonUniformAllEqual:
		differs := ir.NE
		if l.IsFloat(l.TypeOf(args[0])) {
			differs = ir.FUNE
		}
		different := l.Bool(false)
		for _, part := range l.Parts(l.Compare(differs, args[0], l.Shuffle(args[0], l.firstActive()))) {
			different = l.Or(different, part)
		}
		return l.Is(l.Ballot(different), ir.EQ, 0)
	case spirv.OpGroupNonUniformQuadAllKHR:
		return l.fold(args[0], Fold{spirv.OpGroupNonUniformLogicalAnd, spirv.GroupOperationReduce, 4})
	case spirv.OpGroupNonUniformQuadAnyKHR:
		return l.fold(args[0], Fold{spirv.OpGroupNonUniformLogicalOr, spirv.GroupOperationReduce, 4})
	}
	return 0
}

func (l Lanes) readBallot(c pass.Call, op spirv.Op, args []ir.Value) ir.Value {
	t := l.BallotType()
	bit := func(words, lane ir.Value) ir.Value {
		shift := l.With(ir.OpAnd, l.Unsigned(lane, t), int64(l.Bits(t)-1))
		return l.Cast(ir.OpTrunc, l.Binary(ir.OpLShr, l.FromWords(words), shift), ir.I1)
	}
	switch op {
	case spirv.OpGroupNonUniformBallot:
		return l.Construct(c.Result, l.Words(l.Ballot(args[0]))...)
	case spirv.OpGroupNonUniformInverseBallot:
		return bit(args[0], l.Lane())
	case spirv.OpGroupNonUniformBallotBitExtract:
		return bit(args[0], args[1])
	case spirv.OpGroupNonUniformBallotFindLSB:
		return l.Unsigned(l.Math("llvm.cttz", l.FromWords(args[0]), l.Bool(false)), c.Result)
	case spirv.OpGroupNonUniformBallotFindMSB:
		above := l.Math("llvm.ctlz", l.FromWords(args[0]), l.Bool(false))
		return l.Unsigned(l.Sub(l.Int(t, int64(l.Bits(t)-1)), above), c.Result)
	case spirv.OpGroupNonUniformBallotBitCount:
		ballot := l.FromWords(args[1])
		switch spirv.GroupOperation(l.unit.Constant(c, args[0], "operation")) {
		case spirv.GroupOperationInclusiveScan:
			ballot = l.And(ballot, l.LaneMask(spirv.BuiltInSubgroupLeMask))
		case spirv.GroupOperationExclusiveScan:
			ballot = l.And(ballot, l.LaneMask(spirv.BuiltInSubgroupLtMask))
		}
		return l.Unsigned(l.Math("llvm.ctpop", ballot), c.Result)
	}
	return 0
}

// exchange lowers the instructions that read one other lane.
func (l Lanes) exchange(c pass.Call, op spirv.Op, args []ir.Value) ir.Value {
	operand := func() ir.Value { return l.Unsigned(l.Parts(args[1])[0], ir.I32) }
	// within keeps a lane in the invocation's own cluster.
	within := func(cluster int, lane ir.Value) ir.Value {
		return l.Or(l.With(ir.OpAnd, l.Lane(), int64(-cluster)), l.With(ir.OpAnd, lane, int64(cluster-1)))
	}
	var from ir.Value
	switch op {
	case spirv.OpGroupNonUniformBroadcastFirst:
		from = l.firstActive()
	case spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformShuffle, spirv.OpGroupBroadcast:
		from = operand()
	case spirv.OpGroupNonUniformShuffleXor:
		from = l.Xor(l.Lane(), operand())
	case spirv.OpGroupNonUniformShuffleUp:
		from = l.Sub(l.Lane(), operand())
	case spirv.OpGroupNonUniformShuffleDown:
		from = l.Add(l.Lane(), operand())
	case spirv.OpGroupNonUniformQuadBroadcast:
		from = within(4, operand())
	case spirv.OpGroupNonUniformQuadSwap:
		from = l.Xor(l.Lane(), l.With(ir.OpAdd, operand(), 1))
	case spirv.OpGroupNonUniformRotateKHR:
		from = within(l.clusterSize(c), l.Add(l.Lane(), operand()))
	default:
		return 0
	}
	return l.Shuffle(args[0], from)
}

func (l Lanes) clusterSize(c pass.Call) int {
	if c.Operand("ClusterSize") == 0 {
		return l.unit.SubgroupSize
	}
	size := l.unit.Constant(c, c.Operand("ClusterSize"), "cluster size")
	if size <= 0 || size&(size-1) != 0 {
		l.unit.Refuse("needs the cluster size of %s to be a power of two", c.Name)
	}
	// A larger cluster is undefined, but may stand in code that this subgroup size never runs.
	return int(min(size, int64(l.unit.SubgroupSize)))
}
