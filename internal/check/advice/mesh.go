// A mesh shader writes only the primitives that it has asked for, and they name only such vertices.

package advice

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidPointElement    = "VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-07045"
	vuidLineElement     = "VUID-PrimitiveLineIndicesEXT-PrimitiveLineIndicesEXT-07051"
	vuidTriangleElement = "VUID-PrimitiveTriangleIndicesEXT-PrimitiveTriangleIndicesEXT-07057"
	vuidPrimitiveOutput = runtimeSpirv + "MeshEXT-12333"
	vuidPointVertex     = "VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-12335"
	vuidLineVertex      = "VUID-PrimitiveLineIndicesEXT-PrimitiveLineIndicesEXT-12336"
	vuidTriangleVertex  = "VUID-PrimitiveTriangleIndicesEXT-PrimitiveTriangleIndicesEXT-12337"
	vuidVertexNV        = "VUID-PrimitiveIndicesNV-PrimitiveIndicesNV-04341"
)

var pastCount = diag.Declare(diag.Rule{
	ID: "mesh-index-past-count", Class: diag.Note,
	VUIDs: []string{
		vuidPointElement, vuidLineElement, vuidTriangleElement, vuidPrimitiveOutput, vuidPointVertex, vuidLineVertex,
		vuidTriangleVertex, vuidVertexNV,
	},
	Doc: "In Vulkan, a mesh shader's primitives name vertices below its count of vertices, and it writes only " +
		"primitives below its count of those. This is judged for constants, against the largest count that the " +
		"shader can set, and is undefined only if the instruction runs.",
})

var indexBuiltIns = [...]struct {
	builtIn                 spirv.BuiltIn
	vuidElement, vuidVertex string
}{
	{spirv.BuiltInPrimitivePointIndicesEXT, vuidPointElement, vuidPointVertex},
	{spirv.BuiltInPrimitiveLineIndicesEXT, vuidLineElement, vuidLineVertex},
	{spirv.BuiltInPrimitiveTriangleIndicesEXT, vuidTriangleElement, vuidTriangleVertex},
	{spirv.BuiltInPrimitiveIndicesNV, "", vuidVertexNV},
}

func (c checker) meshIndices() {
	if !c.Has(spirv.CapabilityMeshShadingEXT) && !c.Has(spirv.CapabilityMeshShadingNV) {
		return
	}
	vertices := c.meshCounts(0, spirv.ExecutionModeOutputVertices)
	primitives := c.meshCounts(1, spirv.ExecutionModeOutputPrimitivesEXT)
	element := func(a *rule.Access, vuid string) {
		f, indexes := c.FunctionOf(a.At), a.Indexes()
		if len(indexes) == 0 || f.Stages&typed.MeshEXT == 0 {
			return
		}
		if index, known := c.Settled(indexes[0]); known && index >= primitives[f.Index] {
			c.Report(pastCount, a.At, "%v touches primitive %d of %v, but the mesh has at most %d",
				a.At, index, a.Variable, primitives[f.Index]).
				VUID(vuid)
		}
	}
	for _, row := range indexBuiltIns {
		for _, a := range c.BuiltInAccesses(row.builtIn, spirv.StorageClassOutput) {
			element(&a, row.vuidElement)
			count := vertices[c.FunctionOf(a.At).Index]
			eachInteger(c.Constant(a.Stored()), func(vertex uint64) {
				if vertex >= count {
					c.Report(pastCount, a.At, "a primitive names vertex %d, but the mesh has at most %d",
						vertex, count).
						VUID(row.vuidVertex)
				}
			})
		}
	}
	for _, v := range c.Variables {
		if c.TypeOf(v.ID).Storage == spirv.StorageClassOutput && c.IsPerPrimitive(v.ID) && !c.IsMeshIndices(v.ID) {
			for _, a := range c.Accesses(v.ID) {
				element(&a, vuidPrimitiveOutput)
			}
		}
	}
}

// meshCounts returns, by Function.Index, a count that no mesh passes while the function runs. The count is one of the
// operands of OpSetMeshOutputsEXT, which a mode bounds.
func (c checker) meshCounts(word int, bound spirv.ExecutionMode) []uint64 {
	order := c.CalleesFirst()
	// First, one more than the largest count that a function or its callees set, so that zero is for none.
	above := make([]uint64, len(c.Functions))
	for _, f := range order {
		for i := range f.Insts {
			if in := &f.Insts[i]; in.Op == spirv.OpSetMeshOutputsEXT {
				count, known := c.Settled(in.Arg(word))
				if !known {
					count = typed.Huge
				}
				above[f.Index] = max(above[f.Index], count+1)
			}
		}
		for _, callee := range f.Callees {
			above[f.Index] = max(above[f.Index], above[callee.Index])
		}
	}
	// A function that several shaders share may write what only the largest of them has.
	counts := make([]uint64, len(c.Functions))
	for _, f := range slices.Backward(order) {
		if f.IsEntry {
			own := uint64(typed.Huge)
			if mode := f.Modes.Find(bound); mode != nil {
				own = uint64(mode.Params[0])
			}
			if above[f.Index] != 0 {
				own = min(own, above[f.Index]-1)
			}
			counts[f.Index] = max(counts[f.Index], own)
		}
		for _, callee := range f.Callees {
			counts[callee.Index] = max(counts[callee.Index], counts[f.Index])
		}
	}
	return counts
}
