// Package groups checks the instructions that a group of invocations executes together,
// and a kernel's pipes and queues.
//
// Nearly all of it is rows of package signature.
package groups

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	groupOperation = diag.Declare(diag.Rule{
		ID: "group-operation", Class: diag.Error,
		Doc: "A clustered reduction has a cluster size, and a partitioned operation has a ballot. " +
			"A rotation's cluster size is a power of two.",
	})
	countOperation = diag.Declare(diag.Rule{
		ID: "ballot-count-operation", Class: diag.Client,
		VUID: "VUID-StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685",
		Doc:  "In Vulkan, OpGroupNonUniformBallotBitCount has the operation Reduce, InclusiveScan or ExclusiveScan.",
	})
	dynamicBroadcast = diag.Declare(diag.Rule{
		ID: "broadcast-not-constant", Class: diag.Warning,
		Doc: "Before SPIR-V 1.5, a constant names the invocation that a non-uniform broadcast reads from.",
	})
)

const (
	scope     = sig.Any // the topic of scopes checks it
	operation = sig.Any // a literal
	values    = sig.Ints | sig.Floats | sig.Bools
	ballot    = sig.Uint32 | sig.Vec4
)

type checker struct{ sig.Checker }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{sig.Checker{Context: c}}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	switch op.Def().Class {
	case spirv.ClassNonUniform:
		return c.nonUniform(op)
	case spirv.ClassGroup:
		return c.uniform(op)
	case spirv.ClassPipe:
		return c.pipe(op)
	case spirv.ClassDeviceSideEnqueue:
		return c.enqueue(op)
	}
	return nil
}

func (c checker) nonUniform(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpGroupNonUniformElect:
		return c.Row(sig.Bool)
	case spirv.OpGroupNonUniformAll, spirv.OpGroupNonUniformAny:
		return c.Row(sig.Bool, scope, sig.Bool)
	case spirv.OpGroupNonUniformQuadAllKHR, spirv.OpGroupNonUniformQuadAnyKHR:
		return c.Row(sig.Bool, sig.Bool)
	case spirv.OpGroupNonUniformAllEqual:
		return c.Row(sig.Bool, scope, values)
	case spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformQuadBroadcast:
		return c.broadcast
	case spirv.OpGroupNonUniformQuadSwap:
		return c.Row(values, scope, sig.Same, sig.Uint|sig.Constant)
	case spirv.OpGroupNonUniformBroadcastFirst, spirv.OpGroupNonUniformShuffle, spirv.OpGroupNonUniformShuffleXor,
		spirv.OpGroupNonUniformShuffleUp, spirv.OpGroupNonUniformShuffleDown:
		return c.Row(values, scope, sig.Same, sig.Uint)
	case spirv.OpGroupNonUniformBallot:
		return c.Row(ballot, scope, sig.Bool)
	case spirv.OpGroupNonUniformPartitionEXT:
		return c.Row(ballot, values)
	case spirv.OpGroupNonUniformInverseBallot, spirv.OpGroupNonUniformBallotBitExtract:
		return c.Row(sig.Bool, scope, ballot, sig.Uint)
	case spirv.OpGroupNonUniformBallotFindLSB, spirv.OpGroupNonUniformBallotFindMSB:
		return c.Row(sig.Uint, scope, ballot)
	case spirv.OpGroupNonUniformBallotBitCount:
		return c.bitCount
	case spirv.OpGroupNonUniformIAdd, spirv.OpGroupNonUniformIMul, spirv.OpGroupNonUniformSMin,
		spirv.OpGroupNonUniformSMax, spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformBitwiseOr,
		spirv.OpGroupNonUniformBitwiseXor:
		return c.reduction(sig.Ints)
	case spirv.OpGroupNonUniformUMin, spirv.OpGroupNonUniformUMax:
		return c.reduction(sig.Uints)
	case spirv.OpGroupNonUniformFAdd, spirv.OpGroupNonUniformFMul, spirv.OpGroupNonUniformFMin,
		spirv.OpGroupNonUniformFMax:
		return c.reduction(sig.Floats)
	case spirv.OpGroupNonUniformLogicalAnd, spirv.OpGroupNonUniformLogicalOr, spirv.OpGroupNonUniformLogicalXor:
		return c.reduction(sig.Bools)
	}
	return nil
}

func (c checker) uniform(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpGroupAll, spirv.OpGroupAny:
		return c.Row(sig.Bool, scope, sig.Bool)
	case spirv.OpGroupBroadcast:
		return c.Row(values, scope, sig.Same, sig.Int|sig.Want(rule.Scalar)|sig.Vec2|sig.Vec3)
	case spirv.OpGroupIAdd, spirv.OpGroupUMin, spirv.OpGroupSMin, spirv.OpGroupUMax, spirv.OpGroupSMax,
		spirv.OpGroupIMulKHR, spirv.OpGroupBitwiseAndKHR, spirv.OpGroupBitwiseOrKHR, spirv.OpGroupBitwiseXorKHR:
		return c.Row(sig.Ints, scope, operation, sig.Same)
	case spirv.OpGroupIAddNonUniformAMD, spirv.OpGroupUMinNonUniformAMD, spirv.OpGroupSMinNonUniformAMD,
		spirv.OpGroupUMaxNonUniformAMD, spirv.OpGroupSMaxNonUniformAMD:
		return c.Row(sig.Ints, scope, operation, sig.Ints|sig.Lanes|sig.Width)
	case spirv.OpGroupFAdd, spirv.OpGroupFMin, spirv.OpGroupFMax, spirv.OpGroupFMulKHR,
		spirv.OpGroupFAddNonUniformAMD, spirv.OpGroupFMinNonUniformAMD, spirv.OpGroupFMaxNonUniformAMD:
		return c.Row(sig.Floats, scope, operation, sig.Same)
	case spirv.OpGroupLogicalAndKHR, spirv.OpGroupLogicalOrKHR, spirv.OpGroupLogicalXorKHR:
		return c.Row(sig.Bools, scope, operation, sig.Same)
	case spirv.OpSubgroupBallotKHR:
		return c.Row(sig.Int32|sig.Vec4, sig.Bool)
	case spirv.OpSubgroupAllKHR, spirv.OpSubgroupAnyKHR:
		return c.Row(sig.Bool, sig.Bool)
	case spirv.OpSubgroupAllEqualKHR:
		return c.Row(sig.Bool, values)
	case spirv.OpSubgroupFirstInvocationKHR, spirv.OpSubgroupReadInvocationKHR, spirv.OpSubgroupShuffleINTEL,
		spirv.OpSubgroupShuffleXorINTEL:
		return c.Row(values, sig.Same, sig.Int)
	case spirv.OpSubgroupShuffleUpINTEL, spirv.OpSubgroupShuffleDownINTEL:
		return c.Row(values, sig.Same, sig.Same, sig.Int)
	case spirv.OpGroupNonUniformRotateKHR:
		return c.rotate
	case spirv.OpGroupAsyncCopy:
		return c.asyncCopy
	case spirv.OpGroupWaitEvents:
		return c.waitEvents
	}
	return nil
}

func (c checker) broadcast(in *typed.Inst) {
	if c.Fits(in, values, scope, sig.Same, sig.Uint) && c.Version < spirv.V1_5 &&
		c.Value(in.Arg(2)).Kind != typed.ConstantValue {
		c.Report(dynamicBroadcast, in, "%s of %v comes from %v; before SPIR-V 1.5 it must be a constant",
			c.OperandName(in, 2), in, c.Def(in.Arg(2)))
	}
}

func (c checker) bitCount(in *typed.Inst) {
	op := spirv.GroupOperation(in.Word(1))
	if c.Fits(in, sig.Uint, scope, operation, ballot) && c.Vulkan() && op > spirv.GroupOperationExclusiveScan {
		c.Report(countOperation, in, "%v has the operation %v; Vulkan allows Reduce, InclusiveScan and ExclusiveScan",
			in, op)
	}
}

// reduction returns the check of an operation that combines a value over the group.
func (c checker) reduction(result sig.Want) rule.Check {
	return func(in *typed.Inst) {
		op := spirv.GroupOperation(in.Word(1))
		last := sig.Uint | sig.Constant
		name := "a cluster size"
		if op > spirv.GroupOperationClusteredReduce {
			last, name = sig.Int|sig.Vec4, "a ballot"
		}
		if c.Fits(in, result, scope, operation, sig.Same, last) && op >= spirv.GroupOperationClusteredReduce &&
			len(in.Words) < 4 {
			c.Report(groupOperation, in, "%v has the operation %v, which needs %s after the value", in, op, name)
		}
	}
}

func (c checker) rotate(in *typed.Inst) {
	size, known := c.Int(in.Arg(3))
	if c.Fits(in, values, scope, sig.Same, sig.Uint, sig.Uint|sig.Constant) && known && bits.OnesCount64(size) != 1 {
		c.Report(groupOperation, in, "%v has the cluster size %d; want a power of two", in, size)
	}
}

func (c checker) asyncCopy(in *typed.Inst) {
	const event = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeEvent)
	size := sig.Int32
	if c.Addressing == spirv.AddressingModelPhysical64 {
		size = sig.Int | sig.Want(rule.W64)
	}
	if !c.Fits(in, event, scope, sig.Pointer, sig.Pointer, size, size, event) {
		return
	}
	to := c.TypeOf(in.Arg(1))
	from := c.TypeOf(in.Arg(2))
	source := spirv.StorageClassWorkgroup
	if to.Storage == source {
		source = spirv.StorageClassCrossWorkgroup
	}
	switch {
	case to.Storage != spirv.StorageClassWorkgroup && to.Storage != spirv.StorageClassCrossWorkgroup:
		c.BadOperand(in, 1, "a Workgroup or CrossWorkgroup pointer")
	case !(rule.Number | rule.Lanes).Fits(to.Pointee()):
		c.BadOperand(in, 1, "a pointer to %v", rule.Number|rule.Lanes)
	case from.Storage != source || from.Pointee() != to.Pointee():
		c.BadOperand(in, 2, "a %v pointer to %v", source, to.Pointee())
	}
}

func (c checker) waitEvents(in *typed.Inst) {
	c.Fits(in, sig.Any, scope, sig.Int32, sig.PointerTo|sig.Of*sig.Want(spirv.OpTypeEvent))
	c.TypedPointers(in)
}
