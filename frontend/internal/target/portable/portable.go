// Package portable is the target for people who write their own passes and back ends.
// It keeps SPIR-V's address spaces, and leaves resources and built-ins as external globals.
package portable

import (
	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// Target lowers one module. The zero value is ready for use.
type Target struct {
	l *lower.Lowerer
	m *typed.Module
	b *ir.Builder

	globals  map[typed.ID]ir.Value
	bindings map[[2]uint32]int // the variables on each set and binding
	aliased  map[typed.ID]bool // variables, and structs that have such a member
	layouts  []ir.Meta         // by Type.Index
}

const vectorAlignments = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64"

// Begin implements lower.Target.
func (t *Target) Begin(l *lower.Lowerer) lower.ABI {
	*t = Target{l: l, m: l.M, b: l.B, globals: map[typed.ID]ir.Value{}}
	switch {
	case l.SizeType() == ir.I32:
		t.b.Triple, t.b.DataLayout = "spirv32-unknown-unknown", "e-p:32:32"+vectorAlignments+"-G1"
	case l.IsKernel():
		t.b.Triple, t.b.DataLayout = "spirv64-unknown-unknown", "e"+vectorAlignments+"-G1"
	default:
		t.b.Triple, t.b.DataLayout = "spirv-unknown-vulkan1.3", "e"+vectorAlignments+"-G10"
	}
	return lower.ABI{Convention: ir.SPIRFunc}
}

// addressSpaces has the numbers of LLVM's SPIR-V back end, up to 13.
var addressSpaces = [...]spirv.StorageClass{
	spirv.StorageClassFunction, spirv.StorageClassCrossWorkgroup, spirv.StorageClassUniformConstant,
	spirv.StorageClassWorkgroup, spirv.StorageClassGeneric, spirv.StorageClassDeviceOnlyINTEL,
	spirv.StorageClassHostOnlyINTEL, spirv.StorageClassInput, spirv.StorageClassOutput,
	spirv.StorageClassCodeSectionINTEL, spirv.StorageClassPrivate, spirv.StorageClassStorageBuffer,
	spirv.StorageClassUniform, spirv.StorageClassPushConstant,
}

// AddressSpace implements lower.Target. A class that the back end lacks keeps SPIR-V's own number,
// with 100 added to those that would collide.
func (*Target) AddressSpace(class spirv.StorageClass) uint32 {
	if class == spirv.StorageClassCodeSectionINTEL {
		return 0 // where LLVM's functions are, under this data layout
	}
	for space, known := range addressSpaces {
		if class == known {
			return uint32(space)
		}
	}
	if class < 100 {
		return 100 + uint32(class)
	}
	return uint32(class)
}

// Variable implements lower.Target.
func (t *Target) Variable(variable *lower.Inst) ir.Value {
	global := t.Global(variable)
	if t.mayAlias(variable) && !lower.IsBufferArray(t.m.DataType(variable.ID), t.m.TypeOf(variable.ID).Storage) {
		return t.descriptor(global)
	}
	return global
}

// Descriptor implements lower.Target.
func (t *Target) Descriptor(table lower.Pointer, index ir.Value) ir.Value {
	return t.descriptor(t.b.GEP(t.b.TypeOf(table.Addr), table.Addr, index))
}

func (t *Target) descriptor(slot ir.Value) ir.Value { return t.b.Load(t.b.TypeOf(slot), slot, 0) }

// BufferBytes implements lower.Target.
func (t *Target) BufferBytes(p lower.Pointer) ir.Value {
	return t.l.Helper("buffer.bytes", lower.Pure, ir.I64, p.Addr)
}

// Access implements lower.Target.
func (*Target) Access(p lower.Pointer, _ uint64) ir.Value { return p.Addr }

// Index implements lower.Target.
func (*Target) Index(index ir.Value, _ uint64, _ spirv.StorageClass) ir.Value { return index }

// Instruction implements lower.Target.
func (*Target) Instruction(*lower.Inst) bool { return false }

// Loop implements lower.Target.
func (*Target) Loop(_, _ ir.Value) {}
