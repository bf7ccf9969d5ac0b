// With multiview, a device may run a mesh shader once for all views, and repeat only what differs between them. So the
// shape of the mesh must not depend on ViewIndex, nor may the places at which the shader keeps its data.

package stages

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidViewCounts  = "VUID-StandaloneSpirv-MeshEXT-07108"
	vuidViewElement = "VUID-StandaloneSpirv-MeshEXT-07109"
	vuidViewIndices = "VUID-StandaloneSpirv-MeshEXT-07110"
	vuidViewMemory  = "VUID-StandaloneSpirv-MeshEXT-07111"
)

var viewDependent = diag.Declare(diag.Rule{
	ID: "mesh-depends-on-view", Class: diag.ClientWarning,
	VUIDs: []string{vuidViewCounts, vuidViewElement, vuidViewIndices, vuidViewMemory},
	Doc: "In a Vulkan MeshEXT shader, ViewIndex decides neither the counts of vertices and primitives, nor the " +
		"primitives' indices or where they are stored, nor an index into Workgroup or Private memory. " +
		"The dependence is followed through values, selections, local variables and calls, where it is certain.",
})

func (c *checker) viewIndependence() {
	var sources []typed.ID
	for _, a := range c.BuiltInAccesses(spirv.BuiltInViewIndex, spirv.StorageClassInput) {
		if a.At.Op == spirv.OpLoad {
			sources = append(sources, a.At.ID)
		}
	}
	if sources == nil {
		return
	}
	depends := dependents(c.Module, sources)
	for i := range c.Functions {
		f := &c.Functions[i]
		for k := 0; f.Stages&typed.MeshEXT != 0 && k < len(f.Insts); k++ {
			c.sameInAllViews(&f.Insts[k], depends)
		}
	}
}

func (c *checker) sameInAllViews(in *typed.Inst, depends []dependence) {
	forbid := func(operands []typed.ID, vuid, what string) {
		i := slices.IndexFunc(operands, func(id typed.ID) bool { return depends[id] != independent })
		if i >= 0 {
			c.Report(viewDependent, in, "%v depends on ViewIndex, and is %s; want the same in every view",
				operands[i], what).
				VUID(vuid).Note(c.Def(operands[i]), "it is computed here")
		}
	}
	form, isChain := in.Op.AccessChain()
	class := c.Type(in.Type).Storage
	switch {
	case in.Op == spirv.OpSetMeshOutputsEXT:
		forbid(in.Args(0), vuidViewCounts, "a count of vertices or primitives")
	case in.Op == spirv.OpStore && c.leadsToIndices(in.Arg(0)):
		forbid(in.Args(1)[:1], vuidViewIndices, "stored as a primitive's indices")
	case isChain && c.leadsToIndices(in.ID):
		forbid(in.Args(form.Base+1), vuidViewElement, "an index into the primitives' indices")
	case isChain && (class == spirv.StorageClassWorkgroup || class == spirv.StorageClassPrivate):
		forbid(in.Args(form.Base+1), vuidViewMemory, "an index into "+class.String()+" memory")
	}
}

func (c *checker) leadsToIndices(pointer typed.ID) bool {
	return c.IsMeshIndices(c.Value(pointer).Root)
}
