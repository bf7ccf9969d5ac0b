// Package memory checks variables, and the instructions that reach, read and write memory.
package memory

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const standalone = "VUID-StandaloneSpirv-"

var badSizeOf = diag.Declare(diag.Rule{
	ID: "size-of", Class: diag.Warning,
	Doc: "OpSizeOf yields a 32-bit integer, and takes a typed pointer to data that is not opaque. " +
		"As the Khronos tools do, it may name the pointer's type in its place.",
})

type checker struct {
	*rule.Context
	likeness map[[2]*typed.Type]likeness // of the pairs compared so far
	contents []contents                  // by Type.Index; nil until a rare rule asks
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose, Module: k.module})
}

func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		return c.variable
	case spirv.OpLoad:
		return c.load
	case spirv.OpStore:
		return c.store
	case spirv.OpCopyMemory:
		return c.copyMemory
	case spirv.OpCopyMemorySized:
		return c.copySized
	case spirv.OpPredicatedLoadINTEL, spirv.OpPredicatedStoreINTEL:
		return c.predicated
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixLoadNV, spirv.OpCooperativeMatrixLoadTensorNV,
		spirv.OpCooperativeVectorLoadNV, spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV,
		spirv.OpCooperativeMatrixStoreTensorNV, spirv.OpCooperativeVectorStoreNV:
		return c.cooperative
	case spirv.OpCooperativeVectorMatrixMulNV, spirv.OpCooperativeVectorMatrixMulAddNV,
		spirv.OpCooperativeVectorOuterProductAccumulateNV, spirv.OpCooperativeVectorReduceSumAccumulateNV:
		return c.vectorArithmetic
	case spirv.OpArrayLength, spirv.OpUntypedArrayLengthKHR:
		return c.arrayLength
	case spirv.OpRawAccessChainNV:
		return c.rawChain
	case spirv.OpBufferPointerEXT:
		return c.bufferPointer
	case spirv.OpGenericPtrMemSemantics:
		return c.genericSemantics
	case spirv.OpVariableLengthArrayINTEL, spirv.OpUntypedVariableLengthArrayINTEL, spirv.OpSaveMemoryINTEL,
		spirv.OpRestoreMemoryINTEL:
		return c.stack
	case spirv.OpExtInst:
		return c.extended
	case spirv.OpSizeOf:
		return c.sizeOf
	}
	if op.Def().Class == spirv.ClassAtomic {
		return c.atomic
	}
	if _, isChain := op.AccessChain(); isChain {
		return c.chain
	}
	return nil
}

func (c *checker) module() {
	c.storageStages()
	c.rowMajorPointers()
}

// wantPointer returns the type of an operand that must be a pointer.
func (c *checker) wantPointer(in *typed.Inst, word int) (pointer *typed.Type, ok bool) {
	pointer = c.TypeOf(in.Arg(word))
	return pointer, pointer.IsPointer() || c.BadOperand(in, word, "a pointer")
}

func (c *checker) genericSemantics(in *typed.Inst) {
	pointer := c.TypeOf(in.Arg(0))
	if c.WantResult(in, rule.Int|rule.W32) && (!pointer.IsPointer() || pointer.Storage != spirv.StorageClassGeneric) {
		c.BadOperand(in, 0, "a Generic pointer")
	}
}

func (c *checker) sizeOf(in *typed.Inst) {
	pointer := c.TypeOf(in.Arg(0))
	if pointer.IsNone() {
		pointer = c.Type(in.Arg(0))
	}
	const abstract = typed.HoldsOpaque | typed.HoldsVoid
	switch {
	case !(rule.Int | rule.W32).Fits(c.Type(in.Type)):
		c.Report(badSizeOf, in, "%v yields %v; want a 32-bit integer", in, c.Type(in.Type))
	case !isData(pointer.Pointee()) || pointer.Elem.Holds&abstract != 0:
		c.Report(badSizeOf, in, "%v measures %v; want a typed pointer to data that is not opaque",
			in, pointer)
	}
}

// stack checks the instructions of SPV_INTEL_variable_length_array.
func (c *checker) stack(in *typed.Inst) {
	result := c.Type(in.Type)
	switch {
	case in.Op == spirv.OpRestoreMemoryINTEL:
		c.wantPointer(in, 0)
	case !result.IsPointer() || result.Storage != spirv.StorageClassFunction:
		c.BadResult(in, "a Function pointer")
	case in.Op == spirv.OpSaveMemoryINTEL:
	case in.Op == spirv.OpVariableLengthArrayINTEL && !isData(result.Pointee()):
		c.BadResult(in, "a typed pointer to data")
	case in.Op == spirv.OpUntypedVariableLengthArrayINTEL && !isData(c.Type(in.Arg(0))):
		c.BadOperand(in, 0, "a type of data")
	default:
		c.WantOperand(in, len(in.Words)-1, rule.Int) // the length
	}
}

// isData reports whether memory can hold a value of type t.
func isData(t *typed.Type) bool { return !t.IsNone() && !t.IsVoid() && t.Op != spirv.OpTypeFunction }
