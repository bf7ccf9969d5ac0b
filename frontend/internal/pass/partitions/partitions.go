// Package partitions writes the partitioned operations of a subgroup as loops over its active lanes.
package partitions

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Expand replaces OpGroupNonUniformPartitionEXT, and each reduction or scan within the subsets of a partition.
// It leaves the markers Ballot and Shuffle.
var Expand = pass.Pass{Name: "partitions", Run: expand}

func expand(u *pass.Unit) {
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		l := subgroups.On(u, b)
		if c.Op == spirv.OpGroupNonUniformPartitionEXT {
			return l.Construct(c.Result, l.Words(partition(l, c.Args[0]))...)
		}
		folding, folds := subgroups.FoldingOf(c.Op)
		if !folds || len(c.Args) != 4 || c.Args[0] != b.I32(int64(spirv.ScopeSubgroup)) {
			return c.Value
		}
		x, ballot := c.Args[2], c.Args[3]
		switch spirv.GroupOperation(u.Constant(c, c.Args[1], "operation")) {
		case spirv.GroupOperationPartitionedReduceEXT:
			return fold(l, folding, x, l.FromWords(ballot))
		case spirv.GroupOperationPartitionedInclusiveScanEXT:
			return fold(l, folding, x, l.And(l.FromWords(ballot), l.LaneMask(spirv.BuiltInSubgroupLeMask)))
		case spirv.GroupOperationPartitionedExclusiveScanEXT:
			return fold(l, folding, x, l.And(l.FromWords(ballot), l.LaneMask(spirv.BuiltInSubgroupLtMask)))
		}
		return c.Value
	})
}

// partition returns the ballot of the lanes whose x equals this lane's. A lane that has a NaN is alone.
func partition(l subgroups.Lanes, x ir.Value) ir.Value {
	equal := ir.EQ
	if l.IsFloat(l.TypeOf(x)) {
		equal = ir.FOEQ
	}
	return overLanes(l, x, l.LaneMask(spirv.BuiltInSubgroupEqMask), func(subset, other, bit ir.Value) ir.Value {
		same := l.Bool(true)
		for _, part := range l.Parts(l.Compare(equal, x, other)) {
			same = l.And(same, part)
		}
		return l.Select(same, l.Or(subset, bit), subset)
	})
}

// fold combines the x of the active lanes in a ballot, which may be another in each lane.
func fold(l subgroups.Lanes, folding subgroups.Folding, x, ballot ir.Value) ir.Value {
	return overLanes(l, x, folding.Identity(l.Builder, l.TypeOf(x)), func(sum, other, bit ir.Value) ir.Value {
		return l.Select(l.Is(l.And(ballot, bit), ir.NE, 0), folding.Combine(l.Builder, sum, other), sum)
	})
}

// overLanes takes a result through a step for each active lane, which gets that lane's x and its bit of a ballot.
func overLanes(l subgroups.Lanes, x, start ir.Value, step func(result, other, bit ir.Value) ir.Value) ir.Value {
	result, left := l.Variable(start), l.Variable(l.Ballot(l.Bool(true)))
	l.Until(func() ir.Value {
		lanes := l.Get(left)
		lane := l.Unsigned(l.Math("llvm.cttz", lanes, l.Bool(false)), ir.I32)
		rest := l.And(lanes, l.With(ir.OpSub, lanes, 1))
		l.Store(step(l.Get(result), l.Shuffle(x, lane), l.Xor(lanes, rest)), result, 0)
		l.Store(rest, left, 0)
		return l.Is(rest, ir.EQ, 0)
	})
	return l.Get(result)
}
