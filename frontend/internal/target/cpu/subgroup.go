package cpu

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// subgroup lowers a subgroup instruction to what one invocation does with the results of
// ballot, shuffle and fold. It reports whether in is one.
func (t *target) subgroup(in *lower.Inst) bool {
	op, first := in.Op, 1
	for _, older := range unscoped {
		if in.Op == older.op {
			op, first = older.same, 0
		}
	}
	if op == spirv.OpGroupNonUniformQuadAllKHR || op == spirv.OpGroupNonUniformQuadAnyKHR {
		first = 0
	}
	arg := func(i int) ir.Value { return t.l.Value(in.Arg(first + i)) }
	var result ir.Value
	if folds[op].identity != nil {
		result = t.foldInstruction(in)
	} else if result = t.vote(op, arg); result == 0 {
		if result = t.ballotInstruction(in, op, arg); result == 0 {
			result = t.shuffleInstruction(in, op, arg)
		}
	}
	if result == 0 {
		return false
	}
	if first == 1 && t.scope(in.Arg(0)) != spirv.ScopeSubgroup {
		t.l.Unsupported("the cpu target runs %v only at Subgroup scope", in.Op)
	}
	t.l.SetValue(in.ID, result)
	return true
}

// unscoped are the instructions of the extensions that came before GroupNonUniform.
var unscoped = [...]struct{ op, same spirv.Op }{
	{spirv.OpSubgroupBallotKHR, spirv.OpGroupNonUniformBallot},
	{spirv.OpSubgroupFirstInvocationKHR, spirv.OpGroupNonUniformBroadcastFirst},
	{spirv.OpSubgroupReadInvocationKHR, spirv.OpGroupNonUniformBroadcast},
	{spirv.OpSubgroupAllKHR, spirv.OpGroupNonUniformAll},
	{spirv.OpSubgroupAnyKHR, spirv.OpGroupNonUniformAny},
	{spirv.OpSubgroupAllEqualKHR, spirv.OpGroupNonUniformAllEqual},
}

func (t *target) lane() ir.Value {
	return t.b.Binary(ir.OpAnd, t.localIndex(), t.i32(int64(t.SubgroupSize-1)))
}

// ballotType has a bit for each lane, in whole words.
func (t *target) ballotType() ir.Type { return t.b.IntType(max(t.SubgroupSize, 32)) }

// everyLane returns the ballot that has all lanes.
func (t *target) everyLane() ir.Value {
	return t.b.Int(t.ballotType(), int64(uint64(1)<<t.SubgroupSize-1))
}

func (t *target) laneMask(which spirv.BuiltIn) ir.Value {
	b, one := t.b, t.b.Int(t.ballotType(), 1)
	own := b.Binary(ir.OpShl, one, b.Resize(t.lane(), t.ballotType(), false))
	below := b.Binary(ir.OpSub, own, one)
	switch which {
	case spirv.BuiltInSubgroupLtMask:
		return below
	case spirv.BuiltInSubgroupLeMask:
		return b.Binary(ir.OpOr, below, own)
	case spirv.BuiltInSubgroupGeMask:
		return b.Binary(ir.OpXor, below, t.everyLane())
	case spirv.BuiltInSubgroupGtMask:
		return b.Binary(ir.OpXor, b.Binary(ir.OpOr, below, own), t.everyLane())
	}
	return own
}

// words cuts a ballot into the four i32 of SPIR-V's.
func (t *target) words(ballot ir.Value) []ir.Value {
	b, words := t.b, []ir.Value{t.i32(0), t.i32(0), t.i32(0), t.i32(0)}
	for k := 0; 32*k < t.SubgroupSize; k++ {
		words[k] = b.Resize(b.Binary(ir.OpLShr, ballot, b.Int(t.ballotType(), int64(32*k))), ir.I32, false)
	}
	return words
}

// fromWords undoes words, and drops the bits of lanes that do not exist.
func (t *target) fromWords(vector ir.Value) ir.Value {
	b, typ := t.b, t.ballotType()
	ballot := b.Zero(typ)
	for k := 0; 32*k < t.SubgroupSize; k++ {
		ballot = b.Binary(ir.OpOr, ballot, b.Binary(ir.OpShl, b.Resize(b.Extract(vector, k), typ, false), b.Int(typ, int64(32*k))))
	}
	return b.Binary(ir.OpAnd, ballot, t.everyLane())
}

func (t *target) firstActive() ir.Value {
	return t.b.Resize(t.b.Math("llvm.cttz", t.ballot(t.b.Bool(true)), t.b.Bool(false)), ir.I32, false)
}

func (t *target) vote(op spirv.Op, arg func(int) ir.Value) ir.Value {
	b, none := t.b, t.b.Zero(t.ballotType())
	switch op {
	case spirv.OpGroupNonUniformElect:
		return b.Compare(ir.EQ, t.lane(), t.firstActive())
	case spirv.OpGroupNonUniformAny:
		return b.Compare(ir.NE, t.ballot(arg(0)), none)
	case spirv.OpGroupNonUniformAll:
		return b.Compare(ir.EQ, t.ballot(t.l.Not(arg(0))), none)
	case spirv.OpGroupNonUniformAllEqual:
		differs := ir.NE
		if b.IsFloat(b.TypeOf(arg(0))) {
			differs = ir.FUNE
		}
		different := b.Compare(differs, arg(0), t.shuffle(arg(0), t.firstActive()))
		if b.Kind(b.TypeOf(different)) == ir.KindVector {
			different = t.l.Reduce(ir.OpOr, different)
		}
		return b.Compare(ir.EQ, t.ballot(different), none)
	case spirv.OpGroupNonUniformQuadAllKHR:
		return t.fold(arg(0), spirv.OpGroupNonUniformLogicalAnd, spirv.GroupOperationReduce, 4)
	case spirv.OpGroupNonUniformQuadAnyKHR:
		return t.fold(arg(0), spirv.OpGroupNonUniformLogicalOr, spirv.GroupOperationReduce, 4)
	}
	return 0
}

func (t *target) ballotInstruction(in *lower.Inst, op spirv.Op, arg func(int) ir.Value) ir.Value {
	b, typ := t.b, t.ballotType()
	number := func(x ir.Value) ir.Value { return b.Resize(x, t.l.Type(t.l.M.Type(in.Type)), false) }
	bit := func(ballot, index ir.Value) ir.Value {
		return b.Cast(ir.OpTrunc, t.l.Shift(ir.OpLShr, ballot, index), ir.I1)
	}
	switch op {
	case spirv.OpGroupNonUniformBallot:
		return b.Construct(b.VectorType(ir.I32, 4), t.words(t.ballot(arg(0)))...)
	case spirv.OpGroupNonUniformInverseBallot:
		return bit(t.fromWords(arg(0)), t.lane())
	case spirv.OpGroupNonUniformBallotBitExtract:
		return bit(t.fromWords(arg(0)), arg(1))
	case spirv.OpGroupNonUniformBallotFindLSB:
		return number(b.Math("llvm.cttz", t.fromWords(arg(0)), b.Bool(false)))
	case spirv.OpGroupNonUniformBallotFindMSB:
		return number(b.Binary(ir.OpSub, b.Int(typ, int64(b.Bits(typ)-1)), b.Math("llvm.ctlz", t.fromWords(arg(0)), b.Bool(false))))
	case spirv.OpGroupNonUniformBallotBitCount:
		ballot := t.fromWords(arg(1))
		switch spirv.GroupOperation(in.Word(1)) {
		case spirv.GroupOperationInclusiveScan:
			ballot = b.Binary(ir.OpAnd, ballot, t.laneMask(spirv.BuiltInSubgroupLeMask))
		case spirv.GroupOperationExclusiveScan:
			ballot = b.Binary(ir.OpAnd, ballot, t.laneMask(spirv.BuiltInSubgroupLtMask))
		}
		return number(b.Math("llvm.ctpop", ballot))
	}
	return 0
}

func (t *target) shuffleInstruction(in *lower.Inst, op spirv.Op, arg func(int) ir.Value) ir.Value {
	b := t.b
	operand := func() ir.Value { return b.Resize(arg(1), ir.I32, false) }
	// within keeps a lane in the invocation's own cluster.
	within := func(cluster int64, lane ir.Value) ir.Value {
		return b.Binary(ir.OpOr, b.Binary(ir.OpAnd, t.lane(), t.i32(-cluster)), b.Binary(ir.OpAnd, lane, t.i32(cluster-1)))
	}
	var from ir.Value
	switch op {
	case spirv.OpGroupNonUniformBroadcastFirst:
		from = t.firstActive()
	case spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformShuffle:
		from = operand()
	case spirv.OpGroupNonUniformShuffleXor:
		from = b.Binary(ir.OpXor, t.lane(), operand())
	case spirv.OpGroupNonUniformShuffleUp:
		from = b.Binary(ir.OpSub, t.lane(), operand())
	case spirv.OpGroupNonUniformShuffleDown:
		from = b.Binary(ir.OpAdd, t.lane(), operand())
	case spirv.OpGroupNonUniformQuadBroadcast:
		from = within(4, operand())
	case spirv.OpGroupNonUniformQuadSwap:
		from = b.Binary(ir.OpXor, t.lane(), b.Binary(ir.OpAdd, operand(), t.i32(1)))
	case spirv.OpGroupNonUniformRotateKHR:
		from = within(int64(t.clusterSize(in, 3)), b.Binary(ir.OpAdd, t.lane(), operand()))
	default:
		return 0
	}
	return t.shuffle(arg(0), from)
}

// clusterSize reads the optional operand at word i.
func (t *target) clusterSize(in *lower.Inst, i int) int {
	if i >= len(in.Words) {
		return t.SubgroupSize
	}
	size, _ := t.l.M.Specialized(in.Arg(i))
	if size == 0 || size&(size-1) != 0 {
		t.l.Unsupported("the cluster size of %v must be a constant power of two", in.Op)
	}
	// A larger cluster is undefined, but may stand in code that this subgroup size never runs.
	return int(min(size, uint64(t.SubgroupSize)))
}

func (t *target) foldInstruction(in *lower.Inst) ir.Value {
	x := t.l.Value(in.Arg(2))
	switch operation := spirv.GroupOperation(in.Word(1)); operation {
	case spirv.GroupOperationClusteredReduce:
		return t.fold(x, in.Op, spirv.GroupOperationReduce, t.clusterSize(in, 3))
	case spirv.GroupOperationReduce, spirv.GroupOperationInclusiveScan, spirv.GroupOperationExclusiveScan:
		return t.fold(x, in.Op, operation, t.SubgroupSize)
	default:
		t.l.Unsupported("the cpu target has no group operation %v", operation)
		return 0
	}
}
