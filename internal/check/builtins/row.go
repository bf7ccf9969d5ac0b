// How a row of the table is found, matched against a type, and put into words.

package builtins

import (
	"fmt"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

func find(id spirv.BuiltIn) *row {
	for i := range table {
		if table[i].id == id {
			return &table[i]
		}
	}
	return nil
}

// name spells one of the row's VUIDs.
func (r *row) name(number vuid) string { return fmt.Sprintf("VUID-%v-%v-%05d", r.id, r.id, number) }

// fits reports whether a type is the one that the row describes.
func (r *row) fits(t *typed.Type) bool {
	switch {
	case r.outer == 0:
		return r.shape.Fits(t)
	case r.outer == matrix && !t.IsMatrix(), r.outer != matrix && t.Op != spirv.OpTypeArray:
		return false
	case r.length != 0 && (t.Len != uint64(r.length) || t.Holds&typed.HoldsSpecLength != 0):
		return false
	case r.outer == array2D:
		return t.Elem.Op == spirv.OpTypeArray && r.shape.Fits(t.Elem.Elem)
	}
	return r.shape.Fits(t.Elem)
}

// mayBeArrayed reports whether some stage has one of the built-in for each vertex or primitive.
func (r *row) mayBeArrayed() bool { return r.perVertex || r.mesh.form != 0 }

// form describes the row's type.
func (r *row) form() string {
	switch {
	case r.outer == matrix:
		return fmt.Sprintf("a matrix of %d columns, each %v", r.length, r.shape)
	case r.outer == array2D:
		return fmt.Sprintf("an array of arrays, each element %v", r.shape)
	case r.length != 0:
		return fmt.Sprintf("an array of %d elements, each %v", r.length, r.shape)
	case r.outer == array:
		return fmt.Sprintf("an array, each element %v", r.shape)
	}
	return r.shape.String()
}

func (set classes) has(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassInput:
		return set&input != 0
	case spirv.StorageClassOutput:
		return set&output != 0
	case spirv.StorageClassUniformConstant:
		return set&heap != 0
	}
	return false
}

func (set classes) String() string {
	return [...]string{input: "Input", output: "Output", either: "Input or Output", heap: "UniformConstant"}[set]
}
