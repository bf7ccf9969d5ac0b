package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Target decides how resources, interface variables, barriers, group operations and entry points
// are reached. Everything else is lowered alike for all targets. A method may emit code at the
// builder's position, and may refuse with Lowerer.Unsupported. A Target serves one module.
type Target interface {
	// Begin sets the IR's triple and data layout. No function is declared yet.
	Begin(l *Lowerer) ABI
	// AddressSpace gives that of a storage class. Function's is 0.
	AddressSpace(class spirv.StorageClass) uint32

	// Global returns the global that stands for a module-scope variable, or 0 if there is none.
	// It emits no code.
	Global(variable *Inst) ir.Value
	// Variable returns the address of a module-scope variable. It is asked once in each function that
	// needs it, in the entry block, which it must not split. For an array of buffers the result only
	// comes back to Descriptor, as its table.
	Variable(variable *Inst) ir.Value
	// Descriptor returns the address of one of an array of buffers. The index is an i64 that counts
	// through all dimensions.
	Descriptor(table Pointer, index ir.Value) ir.Value
	// BufferBytes returns, as an i64, how many bytes lie between a pointer and the end of its buffer.
	BufferBytes(p Pointer) ir.Value

	// Access comes before each load, store or atomic operation, or each piece of one that is split.
	// It returns the address to use.
	Access(p Pointer, bytes uint64) ir.Value
	// Index sees each signed index into a vector, a matrix or a sized array, unless it is a constant
	// in range. It returns the index to use.
	Index(index ir.Value, length uint64, class spirv.StorageClass) ir.Value

	// Instruction may lower an extended instruction, or one that would become a __spirv_* call.
	// After a terminator, the block is ended for it unless it has done so.
	Instruction(in *Inst) (handled bool)
	// Loop tells of each structured loop, once its function is complete. Back edges reach the header.
	Loop(header, merge ir.Value)
	// Finish makes the entry points, once all functions are complete.
	Finish()
}

// ABI is what a target fixes for the whole module.
type ABI struct {
	Convention ir.Convention
	// HiddenParams come first in every function, and every call passes them on.
	HiddenParams []ir.Type
	// Closed makes every function internal, entry points too, and leaves out the spirv.* metadata.
	Closed bool
	// Guarded keeps memcpy and memset out of shaders, so that all memory is reached by typed accesses.
	Guarded bool
}
