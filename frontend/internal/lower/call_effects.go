package lower

import (
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// effects says what a call may do: one of the ways to touch memory, and perhaps convergent.
// Convergent alone may do anything.
type effects uint8

const (
	anything effects = iota
	pure
	readsArguments  // only what its pointers lead to
	writesArguments // and nothing else
	readsState      // of the invocation, such as whether it is demoted; also what its pointers lead to
	changesState    // likewise
	reads
	polls  // reads memory that others may write meanwhile, so that no two calls are one
	writes // anything, but it returns
	ends   // the invocation

	convergent effects = 1 << 7
)

// None has nosync or nocallback, with which LLVM would keep an internal global in a register across a barrier.
var effectAttributes = [...]string{
	anything:        "nounwind",
	pure:            Pure,
	readsArguments:  "nounwind willreturn memory(argmem: read)",
	writesArguments: "nounwind willreturn memory(argmem: readwrite)",
	readsState:      "nounwind willreturn memory(argmem: read, inaccessiblemem: read)",
	changesState:    "nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite)",
	reads:           "nounwind willreturn memory(read)",
	polls:           "nounwind willreturn memory(read, inaccessiblemem: readwrite)",
	writes:          "nounwind willreturn",
	ends:            "nounwind noreturn",
}

// volatileModifier sets apart a read that has VolatileTexel, since the function's attributes differ.
const volatileModifier = "_volatile"

func (l *Lowerer) attributesOf(c *call) string {
	e := effectsOf(c.in.Op)
	if c.in.IsExtInst() {
		e = extendedEffects(c)
	}
	if c.modifier == volatileModifier {
		e = e&convergent | polls
	}
	// A cooperative matrix is spread over invocations, which all take part in any work on it.
	shared := c.result.IsCooperativeMatrix()
	for _, p := range c.params {
		shared = shared || p.t != nil && p.t.IsCooperativeMatrix()
	}
	if e&convergent != 0 || shared {
		return "convergent " + effectAttributes[e&^convergent]
	}
	return effectAttributes[e]
}

// effectsOf knows families by their names, so that it holds for opcodes to come. What it does not know may do anything.
func effectsOf(op spirv.Op) effects {
	if e, ok := irregularEffects(op); ok {
		return e
	}
	name := strings.TrimPrefix(op.String(), "Op")
	switch class := op.Def().Class; {
	case op.IsTerminator():
		return ends
	case op.IsConstant(), class == spirv.ClassArithmetic, class == spirv.ClassBit, class == spirv.ClassConversion,
		class == spirv.ClassComposite, class == spirv.ClassRelationalAndLogical,
		hasPrefix(name, "Convert", "ImageQuery", "TensorLayout", "TensorView", "CreateTensor", "FDot", "CooperativeMatrixLength"):
		return pure
	case class == spirv.ClassDerivative:
		return convergent | pure
	case class == spirv.ClassPrimitive:
		return writes
	case class == spirv.ClassImage && strings.Contains(name, "Implicit"):
		return convergent | reads
	case class == spirv.ClassImage && strings.Contains(name, "Read"):
		return polls
	case class == spirv.ClassImage && strings.Contains(name, "Gather"): // with Bias, it takes derivatives
		return convergent | reads
	case class == spirv.ClassImage:
		return reads
	case class == spirv.ClassGroup && hasAny(name, "Block", "Async", "Wait"):
		return convergent
	case class == spirv.ClassGroup, class == spirv.ClassNonUniform:
		return convergent | readsState
	case hasPrefix(name, "RayQueryGet", "RayQueryIs", "HitObjectGet", "HitObjectIs") && !strings.Contains(name, "Attributes"):
		return readsState
	case class == spirv.ClassPipe && !strings.HasPrefix(name, "Group"), hasPrefix(name, "RayQuery"):
		return anything
	}
	return convergent
}

func irregularEffects(op spirv.Op) (e effects, ok bool) {
	switch op {
	case spirv.OpSampledImage, spirv.OpImage, spirv.OpImageSparseTexelsResident, spirv.OpGenericPtrMemSemantics,
		spirv.OpTensorQuerySizeARM, spirv.OpIsValidReserveId, spirv.OpRawAccessChainNV,
		spirv.OpGraphConstantARM, spirv.OpCooperativeMatrixGetCoordinateEXT, spirv.OpCooperativeMatrixMulAddNV:
		return pure, true
	case spirv.OpImageQueryLod:
		return convergent | pure, true
	case spirv.OpImageTexelPointer, spirv.OpUntypedImageTexelPointerEXT, spirv.OpBufferPointerEXT:
		return readsArguments, true
	case spirv.OpBuildNDRange:
		return writesArguments, true
	case spirv.OpIsHelperInvocationEXT:
		return readsState, true
	case spirv.OpReadClockKHR, spirv.OpUntypedPrefetchKHR:
		return changesState, true
	case spirv.OpFragmentFetchAMD, spirv.OpFragmentMaskFetchAMD:
		return reads, true
	case spirv.OpImageSampleFootprintNV:
		return convergent | reads, true
	case spirv.OpTensorReadARM, spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixLoadNV,
		spirv.OpCooperativeVectorLoadNV, spirv.OpPredicatedLoadINTEL:
		return polls, true
	case spirv.OpImageWrite, spirv.OpTensorWriteARM, spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV,
		spirv.OpCooperativeVectorStoreNV, spirv.OpPredicatedStoreINTEL, spirv.OpDemoteToHelperInvocation:
		return writes, true
	case spirv.OpMemoryBarrier, spirv.OpCooperativeMatrixReduceEXT: // the latter calls a function
		return convergent, true
	case spirv.OpEmitMeshTasksEXT:
		return convergent | ends, true
	}
	return 0, false
}

func extendedEffects(c *call) effects {
	switch c.in.Set {
	case spirv.SetGLSL, spirv.SetAMDVertexParameter, spirv.SetAMDTrinary:
		if c.params[0].t.IsPointer() { // interpolation, which may take derivatives
			return convergent | readsArguments
		}
	case spirv.SetOpenCL:
		switch c.number() {
		case spirv.OpenCLPrintf:
			return writes
		case spirv.OpenCLPrefetch:
			return changesState
		}
	case spirv.SetTOSA, spirv.SetMotionEngine:
	case spirv.SetAMDBallot:
		return convergent | readsState
	case spirv.SetAMDGcn, spirv.SetDebugPrintf:
		return changesState
	default:
		return convergent
	}
	for _, p := range c.params {
		if p.t != nil && p.t.IsPointer() {
			return writesArguments
		}
	}
	return pure
}

func hasPrefix(name string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func hasAny(name string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}
