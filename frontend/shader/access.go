package shader

// This file follows a pointer or a handle back to its variable, and says which memory an instruction touches.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/ir"
)

// Access is some memory that an instruction reads or writes.
type Access struct {
	Through       ir.Value  // a pointer, or an image
	Variable      *Variable // that [Module.VariableOf] finds; may be nil
	Reads, Writes bool
}

// Accesses returns those of a load, a store, an atomic, a copy or a fill of memory, an operation on the texels
// of an image, and a load or a store of a cooperative type. Other calls have none, whatever they do.
// Nor has the load of a descriptor, which only finds a resource.
func (s *Module) Accesses(instruction ir.Value) []Access {
	var accesses []Access
	for _, a := range untraced(s.IR, instruction) {
		var isDescriptor bool
		a.Variable, isDescriptor = s.trace(a.Through)
		if !isDescriptor {
			accesses = append(accesses, a)
		}
	}
	return accesses
}

func untraced(m *ir.Module, instruction ir.Value) []Access {
	op, args, intrinsic := m.Op(instruction), m.Arguments(instruction), m.IntrinsicName(instruction)
	switch {
	case op == ir.OpLoad && m.Kind(m.TypeOf(instruction)) == ir.KindTarget &&
		ClassOf(m, m.Address(instruction)) == "UniformConstant":
		return nil // a descriptor, also where its variable is not known
	case m.Address(instruction) != 0:
		return []Access{{Through: m.Address(instruction), Reads: op != ir.OpStore, Writes: op != ir.OpLoad}}
	case len(args) == 0:
		return nil
	case intrinsic == "llvm.memset":
		return []Access{{Through: args[0], Writes: true}}
	case (intrinsic == "llvm.memcpy" || intrinsic == "llvm.memmove") && len(args) > 1:
		return []Access{{Through: args[1], Reads: true}, {Through: args[0], Writes: true}}
	}
	operation := OperationOf(m, instruction)
	for _, row := range accessors {
		if operation != nil && strings.HasPrefix(operation.Name, row.prefix) {
			return []Access{{Through: args[0], Reads: !row.writes, Writes: row.writes}}
		}
	}
	return nil
}

// accessors are the families of operations that read or write through their first operand.
var accessors = [...]struct {
	prefix string
	writes bool
}{
	{"OpImageSample", false}, {"OpImageSparseSample", false},
	{"OpImageFetch", false}, {"OpImageSparseFetch", false},
	{"OpImageGather", false}, {"OpImageSparseGather", false},
	{"OpImageDrefGather", false}, {"OpImageSparseDrefGather", false},
	{"OpImageRead", false}, {"OpImageSparseRead", false},
	{"OpImageWrite", true},
	{"OpCooperativeMatrixLoad", false}, {"OpCooperativeMatrixStore", true},
	{"OpCooperativeVectorLoad", false}, {"OpCooperativeVectorStore", true},
}

// VariableOf returns the variable that a pointer leads into, or that a handle was loaded from. It follows
// offsets, casts and descriptors. It returns nil for what came through a phi, a select, a parameter or other memory.
func (s *Module) VariableOf(v ir.Value) *Variable {
	variable, _ := s.trace(v)
	return variable
}

// trace also reports whether v points at a descriptor, and not at what that describes.
func (s *Module) trace(v ir.Value) (variable *Variable, isDescriptor bool) {
	m := s.IR
	loaded, atTexel := false, false
	// The count of steps only matters where nothing reaches, since there a value may be its own operand.
	for range m.NumValues() {
		operands := m.Operands(v)
		op := m.Op(v)
		switch {
		case op == ir.OpGlobal:
			variable = s.variables[v]
			isIndirect := variable != nil && variable.Resource != nil && variable.Resource.IsIndirect
			if loaded && !isIndirect {
				return nil, false
			}
			return variable, isIndirect && !loaded && !atTexel
		case len(operands) == 0:
			return nil, false
		case op == ir.OpGetElementPtr, op == ir.OpAddrSpaceCast:
			v = operands[0]
		case op == ir.OpLoad && !loaded:
			v, loaded = operands[0], true
		default:
			operation := OperationOf(m, v)
			if operation == nil || len(operation.Operands) == 0 || !handsOn(operation.Name) {
				return nil, false
			}
			v = operation.Operands[0].Value
			atTexel = atTexel || operation.Name == "OpImageTexelPointer"
		}
	}
	return nil, false
}

// handsOn reports whether an operation's result is of the same variable as its first operand.
func handsOn(operation string) bool {
	switch operation {
	case portable.NonUniform, portable.Cast, portable.ElementAddress,
		"OpSampledImage", "OpImage", "OpImageTexelPointer":
		return true
	}
	return false
}
