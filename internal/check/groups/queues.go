// OpenCL's pipes, and its queues on the device.

package groups

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var pipeAccess = diag.Declare(diag.Rule{
	ID: "pipe-access", Class: diag.Error,
	Doc: "A pipe that is read is ReadOnly, and one that is written is WriteOnly. " +
		"A pipe that is queried is one or the other.",
})

const (
	pipe        = sig.Opaque | sig.Of*sig.Want(spirv.OpTypePipe)
	reservation = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeReserveId)
	count       = sig.Int32
)

func (c checker) pipe(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpReadPipe, spirv.OpWritePipe:
		return c.usesPipe(count, pipe, sig.Pointer, count, count)
	case spirv.OpReservedReadPipe, spirv.OpReservedWritePipe:
		return c.usesPipe(count, pipe, reservation, count, sig.Pointer, count, count)
	case spirv.OpReserveReadPipePackets, spirv.OpReserveWritePipePackets:
		return c.usesPipe(reservation, pipe, count, count, count)
	case spirv.OpGroupReserveReadPipePackets, spirv.OpGroupReserveWritePipePackets:
		return c.usesPipe(reservation, scope, pipe, count, count, count)
	case spirv.OpCommitReadPipe, spirv.OpCommitWritePipe:
		return c.usesPipe(sig.Any, pipe, reservation, count, count)
	case spirv.OpGroupCommitReadPipe, spirv.OpGroupCommitWritePipe:
		return c.usesPipe(sig.Any, scope, pipe, reservation, count, count)
	case spirv.OpGetNumPipePackets, spirv.OpGetMaxPipePackets:
		return c.usesPipe(count, pipe, count, count)
	case spirv.OpIsValidReserveId:
		return c.Row(sig.Bool, reservation)
	case spirv.OpCreatePipeFromPipeStorage:
		return c.Row(pipe, sig.Opaque|sig.Of*sig.Want(spirv.OpTypePipeStorage))
	}
	return nil
}

// usesPipe returns the check of a signature that has a pipe, which must also have the right access.
func (c checker) usesPipe(result sig.Want, operands ...sig.Want) rule.Check {
	return func(in *typed.Inst) {
		if !c.Fits(in, result, operands...) {
			return
		}
		packet := slices.Index(operands, sig.Pointer)
		if packet >= 0 && c.TypeOf(in.Arg(packet)).Storage != spirv.StorageClassGeneric {
			c.BadOperand(in, packet, "a Generic pointer")
			return
		}
		c.TypedPointers(in)
		access := spirv.AccessQualifier(c.TypeOf(in.Arg(slices.Index(operands, pipe))).Word(0))
		allowed := pipeAccesses(in.Op)
		if !slices.Contains(allowed, access) {
			c.Report(pipeAccess, in, "%v takes a %v pipe; want one of %v", in, access, allowed)
		}
	}
}

// pipeAccesses returns the access qualifiers that an instruction's pipe may have.
func pipeAccesses(op spirv.Op) []spirv.AccessQualifier {
	switch op {
	case spirv.OpGetNumPipePackets, spirv.OpGetMaxPipePackets:
		return []spirv.AccessQualifier{spirv.AccessQualifierReadOnly, spirv.AccessQualifierWriteOnly}
	case spirv.OpReadPipe, spirv.OpReservedReadPipe, spirv.OpReserveReadPipePackets,
		spirv.OpGroupReserveReadPipePackets, spirv.OpCommitReadPipe, spirv.OpGroupCommitReadPipe:
		return []spirv.AccessQualifier{spirv.AccessQualifierReadOnly}
	}
	return []spirv.AccessQualifier{spirv.AccessQualifierWriteOnly}
}

// enqueue checks only numbers. Producers pass queues, events, ranges and blocks in several ways, as plain pointers too.
func (c checker) enqueue(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpEnqueueMarker, spirv.OpEnqueueKernel:
		return c.Row(count, sig.Any, sig.Int)
	case spirv.OpGetKernelNDrangeSubGroupCount, spirv.OpGetKernelNDrangeMaxSubGroupSize, spirv.OpGetKernelWorkGroupSize,
		spirv.OpGetKernelPreferredWorkGroupSizeMultiple, spirv.OpGetKernelMaxNumSubgroups:
		return c.Row(count)
	case spirv.OpSetUserEventStatus, spirv.OpCaptureEventProfilingInfo:
		return c.Row(sig.Any, sig.Any, sig.Int, sig.Pointer)
	case spirv.OpIsValidEvent:
		return c.Row(sig.Bool)
	}
	return nil
}
