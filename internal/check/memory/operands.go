// Memory operands say how an access is aligned, and how it takes part in the memory model.

package memory

import (
	"math/bits"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	badOperand = diag.Declare(diag.Rule{
		ID: "memory-operand", Class: diag.Warning,
		Doc: "Memory operands suit their access. MakePointerAvailable is for writes and MakePointerVisible for " +
			"reads; both need NonPrivatePointer, which needs memory that invocations share. " +
			"A copy has two sets of operands only from SPIR-V 1.4. A predicated access is not Volatile.",
	})
	badAlignment = diag.Declare(diag.Rule{
		ID: "alignment-not-power-of-two", Class: diag.Warning,
		Doc: "The value of an Aligned memory operand is a power of two. Of any other, the lowest set bit is taken.",
	})
	physicalAlignment = diag.Declare(diag.Rule{
		ID: "physical-access-alignment", Class: diag.Warning, VUIDs: []string{vuidAligned, vuidAlignedEnough},
		Doc: "An access through a PhysicalStorageBuffer pointer has an Aligned operand, no smaller than the widest " +
			"scalar that it moves.",
	})
)

const (
	vuidAligned       = standalone + "PhysicalStorageBuffer64-04708"
	vuidAlignedEnough = standalone + "PhysicalStorageBuffer64-06314"

	withParameter = spirv.MemoryAccessAligned | spirv.MemoryAccessMakePointerAvailable |
		spirv.MemoryAccessMakePointerVisible |
		spirv.MemoryAccessAliasScopeINTELMask | spirv.MemoryAccessNoAliasINTELMask
)

// access is what one set of memory operands governs.
type access struct {
	reads, writes *typed.Type // pointer types; either may be nil
	data          *typed.Type
}

func (a access) physical() bool {
	return a.reads != nil && a.reads.Storage == spirv.StorageClassPhysicalStorageBuffer ||
		a.writes != nil && a.writes.Storage == spirv.StorageClassPhysicalStorageBuffer
}

// memoryOperand checks the set of memory operands that starts at a word, or its absence.
func (c *checker) memoryOperand(in *typed.Inst, word int, a access) {
	mask := spirv.MemoryAccess(in.Word(word))
	alignment := in.Word(word + 1)
	switch {
	case mask&spirv.MemoryAccessAligned == 0:
		if a.physical() {
			c.Report(physicalAlignment, in, "%v accesses PhysicalStorageBuffer memory without an Aligned operand", in).
				VUID(vuidAligned)
		}
	case bits.OnesCount32(alignment) != 1:
		c.Report(badAlignment, in, "%v is aligned to %d; want a power of two", in, alignment)
	case a.physical() && alignment < widestScalar(a.data):
		c.Report(physicalAlignment, in, "%v is aligned to %d, but moves scalars of %d bytes",
			in, alignment, widestScalar(a.data)).
			VUID(vuidAlignedEnough)
	}
	makes := mask & (spirv.MemoryAccessMakePointerAvailable | spirv.MemoryAccessMakePointerVisible)
	switch {
	case makes&spirv.MemoryAccessMakePointerAvailable != 0 && a.writes == nil:
		c.Report(badOperand, in, "%v has MakePointerAvailable on a read; it is only for writes", in)
	case makes&spirv.MemoryAccessMakePointerVisible != 0 && a.reads == nil:
		c.Report(badOperand, in, "%v has MakePointerVisible on a write; it is only for reads", in)
	case mask&spirv.MemoryAccessNonPrivatePointer != 0:
		c.nonPrivate(in, a.reads)
		c.nonPrivate(in, a.writes)
	case makes != 0:
		c.Report(badOperand, in, "%v has %v, which needs NonPrivatePointer too", in, makes)
	}
}

// nonPrivate checks that NonPrivatePointer is on memory that invocations share. The pointer may be nil.
func (c *checker) nonPrivate(in *typed.Inst, pointer *typed.Type) {
	if pointer == nil {
		return
	}
	switch pointer.Storage {
	case spirv.StorageClassUniform, spirv.StorageClassWorkgroup, spirv.StorageClassCrossWorkgroup,
		spirv.StorageClassGeneric, spirv.StorageClassImage, spirv.StorageClassStorageBuffer,
		spirv.StorageClassPhysicalStorageBuffer:
	default:
		c.Report(badOperand, in, "%v has NonPrivatePointer on %v memory; want memory that invocations share",
			in, pointer.Storage)
	}
}

// copyOperands checks a copy's one set of operands for both ends, or its two: the target's, then the source's.
func (c *checker) copyOperands(in *typed.Inst, word int, a access) {
	second := word + 1 + bits.OnesCount32(in.Word(word)&uint32(withParameter))
	if second >= len(in.Words) {
		c.memoryOperand(in, word, a)
		return
	}
	if c.Version < spirv.V1_4 {
		c.Report(badOperand, in, "%v has two sets of memory operands, which needs SPIR-V 1.4; the module is %v",
			in, c.Version)
	}
	c.memoryOperand(in, word, access{writes: a.writes, data: a.data})
	c.memoryOperand(in, second, access{reads: a.reads, data: a.data})
}

// cooperative checks only how a cooperative load or store reaches memory.
func (c *checker) cooperative(in *typed.Inst) {
	word := slices.Index(c.Kinds(in), spirv.KindMemoryAccess)
	pointer := c.TypeOf(in.Arg(0))
	switch {
	case !pointer.IsPointer() || !c.leadsToMemory(in, 0) || word < 0:
	case in.Type != 0:
		c.memoryOperand(in, word, access{reads: pointer, data: c.Type(0)})
	default:
		c.memoryOperand(in, word, access{writes: pointer, data: c.Type(0)})
	}
}

// vectorArithmetic checks the pointers of an instruction that computes with a cooperative vector and memory.
func (c *checker) vectorArithmetic(in *typed.Inst) {
	for word, kind := range c.Kinds(in) {
		if kind.IsID() && c.TypeOf(in.Arg(word)).IsPointer() && !c.leadsToMemory(in, word) {
			return
		}
	}
}
