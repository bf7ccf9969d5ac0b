package subgroups

// A fold combines a value of many invocations: all of a cluster in a reduction, and those up to oneself in a scan.

import (
	"math"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Fold is what the constants of the marker Fold say.
type Fold struct {
	Op        spirv.Op
	Operation spirv.GroupOperation // Reduce, InclusiveScan or ExclusiveScan
	Cluster   int                  // the lanes that are combined: a power of two, and all of them in a scan
}

// ReadFold returns the constants of a call of the marker.
func ReadFold(m *ir.Module, call ir.Value) Fold {
	var numbers [3]int64
	for i := range numbers {
		numbers[i], _ = m.IntValue(m.Arguments(call)[i+1])
	}
	return Fold{spirv.OpByCode(uint32(numbers[0])), spirv.GroupOperation(numbers[1]), int(numbers[2])}
}

func (l Lanes) fold(x ir.Value, f Fold) ir.Value {
	constants := []ir.Value{
		l.I32(int64(f.Op.Def().Value)), l.I32(int64(f.Operation)), l.I32(int64(min(f.Cluster, l.unit.SubgroupSize))),
	}
	return l.byComponent(x, func(x ir.Value) ir.Value {
		return pass.Fold.Call(l.Builder, l.TypeOf(x), append([]ir.Value{x}, constants...)...)
	})
}

func (l Lanes) foldInstruction(c pass.Call, args []ir.Value) ir.Value {
	switch operation := spirv.GroupOperation(l.unit.Constant(c, args[0], "operation")); operation {
	case spirv.GroupOperationClusteredReduce:
		return l.fold(args[1], Fold{c.Op, spirv.GroupOperationReduce, l.clusterSize(c)})
	case spirv.GroupOperationReduce, spirv.GroupOperationInclusiveScan, spirv.GroupOperationExclusiveScan:
		return l.fold(args[1], Fold{c.Op, operation, l.unit.SubgroupSize})
	default:
		l.unit.Refuse("has no group operation %v", operation)
		return 0
	}
}

// Folding is how an instruction combines two values: by an operation, or else by an intrinsic.
type Folding struct {
	identity  identity
	op        ir.Op
	intrinsic string
}

type identity uint8

const (
	zero identity = iota
	one
	allOnes
	lowest
	highest
)

// FoldingOf returns how an instruction combines values, if it is one that does.
func FoldingOf(op spirv.Op) (f Folding, ok bool) {
	switch op {
	case spirv.OpGroupNonUniformIAdd, spirv.OpGroupIAdd:
		f = Folding{zero, ir.OpAdd, ""}
	case spirv.OpGroupNonUniformFAdd, spirv.OpGroupFAdd:
		f = Folding{zero, ir.OpFAdd, ""}
	case spirv.OpGroupNonUniformIMul, spirv.OpGroupIMulKHR:
		f = Folding{one, ir.OpMul, ""}
	case spirv.OpGroupNonUniformFMul, spirv.OpGroupFMulKHR:
		f = Folding{one, ir.OpFMul, ""}
	case spirv.OpGroupNonUniformSMin, spirv.OpGroupSMin:
		f = Folding{highest, 0, "llvm.smin"}
	case spirv.OpGroupNonUniformUMin, spirv.OpGroupUMin:
		f = Folding{allOnes, 0, "llvm.umin"}
	case spirv.OpGroupNonUniformFMin, spirv.OpGroupFMin:
		f = Folding{highest, 0, "llvm.minnum"}
	case spirv.OpGroupNonUniformSMax, spirv.OpGroupSMax:
		f = Folding{lowest, 0, "llvm.smax"}
	case spirv.OpGroupNonUniformUMax, spirv.OpGroupUMax:
		f = Folding{zero, 0, "llvm.umax"}
	case spirv.OpGroupNonUniformFMax, spirv.OpGroupFMax:
		f = Folding{lowest, 0, "llvm.maxnum"}
	case spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformLogicalAnd,
		spirv.OpGroupBitwiseAndKHR, spirv.OpGroupLogicalAndKHR:
		f = Folding{allOnes, ir.OpAnd, ""}
	case spirv.OpGroupNonUniformBitwiseOr, spirv.OpGroupNonUniformLogicalOr,
		spirv.OpGroupBitwiseOrKHR, spirv.OpGroupLogicalOrKHR:
		f = Folding{zero, ir.OpOr, ""}
	case spirv.OpGroupNonUniformBitwiseXor, spirv.OpGroupNonUniformLogicalXor,
		spirv.OpGroupBitwiseXorKHR, spirv.OpGroupLogicalXorKHR:
		f = Folding{zero, ir.OpXor, ""}
	default:
		return f, false
	}
	return f, true
}

// Identity returns the value of type t that changes no other.
func (f Folding) Identity(b emit.Builder, t ir.Type) ir.Value {
	if b.IsFloat(t) {
		return b.Float(t, [...]float64{zero: 0, one: 1, lowest: math.Inf(-1), highest: math.Inf(1)}[f.identity])
	}
	least := int64(-1) << (b.Bits(t) - 1)
	return b.Int(t, [...]int64{zero: 0, one: 1, allOnes: -1, lowest: least, highest: ^least}[f.identity])
}

// Combine emits the operation.
func (f Folding) Combine(b emit.Builder, x, y ir.Value) ir.Value {
	if f.intrinsic != "" {
		return b.Math(f.intrinsic, x, y)
	}
	return b.Binary(f.op, x, y)
}
