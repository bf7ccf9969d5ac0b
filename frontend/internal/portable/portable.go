// Package portable has the names and numbers on which the writer of the portable IR and its readers
// must agree. docs/ir.md says what each means.
package portable

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// The named metadata.
const (
	EntryPoints   = "spirv.EntryPoints"
	ExecutionMode = "spirv.ExecutionMode"
	Source        = "spirv.Source"
)

// The kinds of attachment.
const (
	Decorations = "spirv.Decorations"
	Block       = "spirv.Block"
	Op          = "spirv.Op"
	Encodings   = "spirv.Encodings"
	Element     = "spirv.Element"
)

// The operations that have no SPIR-V instruction. Each is a call of "spv2ir.", its name, and some types.
const (
	BufferBytes    = "buffer.bytes"
	BuiltIn        = "builtin" // a kernel's; the function keeps the name that OpenCL libraries know
	NonUniform     = "nonuniform"
	Splat          = "splat"
	Construct      = "construct"
	ElementExtract = "element.extract"
	ElementInsert  = "element.insert"
	ElementAddress = "element.address"
	Cast           = "cast"
)

// addressSpaces has the numbers of LLVM's SPIR-V back end.
var addressSpaces = [...]spirv.StorageClass{
	spirv.StorageClassFunction, spirv.StorageClassCrossWorkgroup, spirv.StorageClassUniformConstant,
	spirv.StorageClassWorkgroup, spirv.StorageClassGeneric, spirv.StorageClassDeviceOnlyINTEL,
	spirv.StorageClassHostOnlyINTEL, spirv.StorageClassInput, spirv.StorageClassOutput,
	spirv.StorageClassCodeSectionINTEL, spirv.StorageClassPrivate, spirv.StorageClassStorageBuffer,
	spirv.StorageClassUniform, spirv.StorageClassPushConstant,
}

// A class that the back end lacks keeps SPIR-V's own number, with this added where that would collide.
const spare = 100

// AddressSpace returns the address space of a storage class.
func AddressSpace(class spirv.StorageClass) uint32 {
	if space := slices.Index(addressSpaces[:], class); space >= 0 {
		return uint32(space)
	}
	if class < spare {
		return spare + uint32(class)
	}
	return uint32(class)
}

// StorageClass undoes [AddressSpace].
func StorageClass(space uint32) spirv.StorageClass {
	switch {
	case space < uint32(len(addressSpaces)):
		return addressSpaces[space]
	case space >= spare && space < 2*spare:
		return spirv.StorageClass(space - spare)
	}
	return spirv.StorageClass(space)
}
