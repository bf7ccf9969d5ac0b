package lower

// LLVM cannot see into a declared function, so its attributes must say what a call may do. They decide whether two
// calls can be merged, whether one can leave a loop or a branch, and whether memory stays the same across it.

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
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

// None of these has nosync or nocallback, with which LLVM would keep an internal global in a register across a barrier.
var effectAttributes = [...]string{
	anything:        "nounwind",
	pure:            "nounwind willreturn memory(none)",
	readsArguments:  "nounwind willreturn memory(argmem: read)",
	writesArguments: "nounwind willreturn memory(argmem: readwrite)",
	readsState:      "nounwind willreturn memory(argmem: read, inaccessiblemem: read)",
	changesState:    "nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite)",
	reads:           "nounwind willreturn memory(read)",
	polls:           "nounwind willreturn memory(read, inaccessiblemem: readwrite)",
	writes:          "nounwind willreturn",
	ends:            "nounwind noreturn",
}

func (e effects) attributes() string {
	if e&convergent != 0 {
		return "convergent " + effectAttributes[e&^convergent]
	}
	return effectAttributes[e]
}

// volatileModifier sets apart a read that has VolatileTexel, since the function's attributes differ.
const volatileModifier = "_volatile"

func (c *call) effects() effects {
	e := effectsOf(c.in.Op)
	if c.in.IsExtInst() {
		e = c.extendedEffects()
	}
	if c.modifier == volatileModifier {
		e = e&convergent | polls
	}
	// A cooperative matrix is spread over invocations, which all take part in any work on it.
	if c.result.IsCooperativeMatrix() || c.takes((*typed.Type).IsCooperativeMatrix) {
		e |= convergent
	}
	return e
}

// takes reports whether the type of some argument passes a test.
func (c *call) takes(test func(*typed.Type) bool) bool {
	return slices.ContainsFunc(c.params, func(p param) bool { return p.t != nil && test(p.t) })
}

// effectsOf knows families by their classes and names, so that it holds for opcodes to come.
// What it does not know may do anything.
func effectsOf(op spirv.Op) effects {
	if e, isIrregular := irregularEffects(op); isIrregular {
		return e
	}
	name := strings.TrimPrefix(op.String(), "Op")
	switch {
	case op.IsTerminator():
		return ends
	case op.IsConstant(), hasPrefix(name, "Convert", "ImageQuery", "TensorLayout", "TensorView", "CreateTensor"),
		hasPrefix(name, "FDot", "CooperativeMatrixLength"):
		return pure
	case hasPrefix(name, "RayQueryGet", "RayQueryIs", "HitObjectGet", "HitObjectIs") && !hasAny(name, "Attributes"):
		return readsState
	case hasPrefix(name, "RayQuery"):
		return anything
	}
	return classEffects(op.Def().Class, name)
}

func classEffects(class spirv.Class, name string) effects {
	switch class {
	case spirv.ClassArithmetic, spirv.ClassBit, spirv.ClassConversion, spirv.ClassComposite,
		spirv.ClassRelationalAndLogical:
		return pure
	case spirv.ClassDerivative:
		return convergent | pure
	case spirv.ClassPrimitive:
		return writes
	case spirv.ClassImage:
		return imageEffects(name)
	case spirv.ClassNonUniform:
		return convergent | readsState
	case spirv.ClassGroup:
		if !hasAny(name, "Block", "Async", "Wait") {
			return convergent | readsState
		}
	case spirv.ClassPipe:
		if !hasPrefix(name, "Group") {
			return anything
		}
	}
	return convergent
}

func imageEffects(name string) effects {
	switch {
	case hasAny(name, "Implicit", "Gather"): // a gather takes derivatives if it has a Bias
		return convergent | reads
	case hasAny(name, "Read"):
		return polls
	}
	return reads
}

func irregularEffects(op spirv.Op) (e effects, isIrregular bool) {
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
	case spirv.OpImageWrite, spirv.OpTensorWriteARM, spirv.OpCooperativeMatrixStoreKHR,
		spirv.OpCooperativeMatrixStoreNV, spirv.OpCooperativeVectorStoreNV, spirv.OpPredicatedStoreINTEL,
		spirv.OpDemoteToHelperInvocation:
		return writes, true
	case spirv.OpMemoryBarrier, spirv.OpCooperativeMatrixReduceEXT: // the latter calls a function
		return convergent, true
	case spirv.OpEmitMeshTasksEXT:
		return convergent | ends, true
	}
	return 0, false
}

func (c *call) extendedEffects() effects {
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
	if c.takes((*typed.Type).IsPointer) {
		return writesArguments
	}
	return pure
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func hasAny(name string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}
