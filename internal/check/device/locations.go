// Each stage's inputs and outputs have a limit, in locations or in components. What counts is where the last one
// ends, not how many are used.

package device

import (
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var locationRule = diag.Declare(diag.Rule{
	ID: "device-location", Class: diag.Device, VUID: runtimeSpirv + "Location-06272",
	Doc: "Inputs and outputs, with the built-ins that count, end within the locations and components that the " +
		"device gives their stage.",
})

// counting says what an interface's limit counts.
type counting uint8

const (
	byLocation counting = iota
	byComponent
	withBuiltIns // components, those of built-ins too
)

var interfaceLimits = [...]struct {
	stage   typed.Stages
	storage spirv.StorageClass
	limit   vulkan.Member
	counts  counting
}{
	{typed.Vertex, spirv.StorageClassInput, vulkan.MaxVertexInputAttributes, byLocation},
	{typed.Vertex, spirv.StorageClassOutput, vulkan.MaxVertexOutputComponents, withBuiltIns},
	{typed.TessControl, spirv.StorageClassInput, vulkan.MaxTessellationControlPerVertexInputComponents, byComponent},
	{typed.TessControl, spirv.StorageClassOutput, vulkan.MaxTessellationControlPerVertexOutputComponents, byComponent},
	{typed.TessControl, spirv.StorageClassOutput, vulkan.MaxTessellationControlPerPatchOutputComponents, byComponent},
	{typed.TessEvaluation, spirv.StorageClassInput, vulkan.MaxTessellationEvaluationInputComponents, byComponent},
	{typed.TessEvaluation, spirv.StorageClassOutput, vulkan.MaxTessellationEvaluationOutputComponents, byComponent},
	{typed.Geometry, spirv.StorageClassInput, vulkan.MaxGeometryInputComponents, withBuiltIns},
	{typed.Geometry, spirv.StorageClassOutput, vulkan.MaxGeometryOutputComponents, withBuiltIns},
	{typed.Fragment, spirv.StorageClassInput, vulkan.MaxFragmentInputComponents, withBuiltIns},
	{typed.Fragment, spirv.StorageClassOutput, vulkan.MaxFragmentOutputAttachments, byLocation},
	{typed.MeshEXT, spirv.StorageClassOutput, vulkan.MaxMeshOutputComponents, byComponent},
}

// footprint is what some inputs or outputs take up.
type footprint struct {
	at       *typed.Inst // the variable that ends last
	end      uint64      // 4 x location + component, just past that
	builtIns uint64      // components
	used     uint64      // a bit for each of the first 64 locations
}

func (c *checker) locations(ep *typed.EntryPoint) {
	for _, row := range &interfaceLimits {
		if row.stage != ep.Stage {
			continue
		}
		f := c.footprint(ep, row.storage, row.limit == vulkan.MaxTessellationControlPerPatchOutputComponents)
		switch {
		case f.at == nil:
		case row.counts == byLocation:
			c.needLimit(locationRule, "", f.at, "the last location", row.limit, (f.end+3)/4)
		case row.counts == withBuiltIns && f.builtIns > 0:
			c.needLimit(locationRule, "", f.at, "the last location's end plus the built-ins",
				row.limit, typed.Plus(f.end, f.builtIns))
		default:
			c.needLimit(locationRule, "", f.at, "the last location's end", row.limit, f.end)
		}
	}
}

// colourOutputs counts the locations that a fragment shader writes.
func (c *checker) colourOutputs(ep *typed.EntryPoint) uint64 {
	return uint64(bits.OnesCount64(c.footprint(ep, spirv.StorageClassOutput, false).used))
}

// footprint measures one interface. That of a tessellation control shader's patch outputs is apart.
func (c *checker) footprint(ep *typed.EntryPoint, storage spirv.StorageClass, patchOutputs bool) (f footprint) {
	var slots []typed.Slot
	for _, id := range ep.Interface {
		switch {
		case c.storageOf(id) != storage:
		case ep.Stage == typed.TessControl && storage == spirv.StorageClassOutput && c.IsPatch(id) != patchOutputs:
		case c.IsBuiltIn(id):
			f.builtIns = typed.Plus(f.builtIns, c.tallyOf(c.InterfaceType(ep.Stage, id)).components)
		default:
			slots = c.AppendSlots(slots[:0], ep.Stage, id)
			for _, slot := range slots {
				end := 4*(slot.Location+slot.Count-1) + uint64(slot.Component) + c.tallyOf(slot.Type).last
				if slot.Count > 0 && end > f.end {
					f.at, f.end = c.Def(id), end
				}
				f.used |= (1<<slot.Count - 1) << slot.Location
			}
		}
	}
	return f
}
