// The rules about entry points run last, when their functions and modes are all known.

package modes

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidEnqueueStage = "VUID-RuntimeSpirv-ShaderEnqueueAMDX-09191"
	vuidPayloadStage = "VUID-RuntimeSpirv-NodePayloadAMDX-09192"
)

var (
	entryFunction = diag.Declare(diag.Rule{
		ID: "entry-point-function", Class: diag.Error, VUID: "VUID-StandaloneSpirv-None-04633",
		Doc: "An entry point names a function that returns void. Only a kernel has parameters.",
	})
	entryName = diag.Declare(diag.Rule{
		ID: "entry-point-name", Class: diag.Error,
		Doc: "No two entry points have both the same name and the same execution model.",
	})
	noEntry = diag.Declare(diag.Rule{
		ID: "no-entry-point", Class: diag.Warning,
		Doc: "A module has an entry point, unless it declares the Linkage or GraphARM capability.",
	})
	tileShadingStage = diag.Declare(diag.Rule{
		ID: "tile-shading-stage", Class: diag.Client, VUID: "VUID-StandaloneSpirv-TileShadingQCOM-10686",
		Doc: "In Vulkan, a module that declares TileShadingQCOM has only compute and fragment entry points.",
	})
	enqueueStage = diag.Declare(diag.Rule{
		ID: "enqueue-stage", Class: diag.ClientWarning, VUIDs: []string{vuidEnqueueStage, vuidPayloadStage},
		Doc: "In Vulkan, a module that declares ShaderEnqueueAMDX has only GLCompute and MeshEXT entry points, and " +
			"only those have node payloads.",
	})
	mixedMesh = diag.Declare(diag.Rule{
		ID: "mixed-mesh-models", Class: diag.Warning, VUID: "VUID-StandaloneSpirv-MeshEXT-07102",
		Doc: "A module's task and mesh entry points are all of the EXT models, or all of the NV models.",
	})
)

func (c *checker) module() {
	if len(c.EntryPoints) == 0 && !c.strayMode && !c.Has(spirv.CapabilityLinkage) && !c.Has(spirv.CapabilityGraphARM) {
		c.Report(noEntry, nil, "the module has no entry point; it needs one, or the Linkage capability")
	}
	c.builtInSize()
	if len(c.EntryPoints) == 0 {
		return
	}
	var all typed.Stages
	stages := make([]typed.Stages, len(c.Functions)) // those already checked: modes belong to the function
	for i := range c.EntryPoints {
		ep := &c.EntryPoints[i]
		if c.Faulty(ep.At) || !c.entryFunction(ep) {
			continue
		}
		const nv, ext = typed.TaskNV | typed.MeshNV, typed.TaskEXT | typed.MeshEXT
		if ep.Stage&nv != 0 && all&ext != 0 || ep.Stage&ext != 0 && all&nv != 0 {
			c.Report(mixedMesh, ep.At,
				"%q is a %v entry point, but the module also has %v; want only EXT or only NV models",
				ep.Name, ep.Model, all&(nv|ext)&^ep.Stage)
		}
		seen := &stages[ep.Func.Index]
		if *seen == 0 {
			c.repeatedModes(ep)
			c.workgroupSize(ep)
		}
		if *seen&ep.Stage == 0 {
			c.modeStages(ep)
			c.modeChoices(ep)
			c.requireSize(ep)
			c.tileShading(ep)
		}
		c.enqueue(ep)
		*seen, all = *seen|ep.Stage, all|ep.Stage
	}
	c.entryNames()
	c.fastMathDefaults()
}

func (c *checker) tileShading(ep *typed.EntryPoint) {
	if c.Vulkan() && c.Has(spirv.CapabilityTileShadingQCOM) && ep.Stage&(typed.Compute|typed.Fragment) == 0 {
		c.Report(tileShadingStage, ep.At,
			"%q is a %v entry point; with the capability TileShadingQCOM, want GLCompute or Fragment",
			ep.Name, ep.Model)
	}
}

func (c *checker) enqueue(ep *typed.EntryPoint) {
	if ep.Stage&(typed.Compute|typed.MeshEXT) != 0 || !c.Vulkan() || !c.Has(spirv.CapabilityShaderEnqueueAMDX) {
		return
	}
	c.Report(enqueueStage, ep.At,
		"%q is a %v entry point; with the capability ShaderEnqueueAMDX, want GLCompute or MeshEXT", ep.Name, ep.Model).
		VUID(vuidEnqueueStage)
	for _, id := range ep.Interface {
		if c.TypeOf(id).Storage == spirv.StorageClassNodePayloadAMDX {
			c.Report(enqueueStage, c.Def(id), "%v is a node payload of a %v entry point; want GLCompute or MeshEXT",
				id, ep.Model).
				VUID(vuidPayloadStage)
		}
	}
}

// entryFunction checks an entry point's function, and reports whether it is one.
func (c *checker) entryFunction(ep *typed.EntryPoint) bool {
	f := ep.Func
	switch {
	case f == nil:
		c.Report(entryFunction, ep.At, "the entry point %q names %v, which comes from %v; want a function",
			ep.Name, ep.FuncID, c.Def(ep.FuncID))
		return false
	case f.Type.Op != spirv.OpTypeFunction:
	case c.Sound(f.ID) && !f.Type.Elem.IsVoid():
		c.Report(entryFunction, ep.At, "the entry point %q returns %v; want void", ep.Name, f.Type.Elem).
			Note(f.Def(), "its function is declared here")
	case len(f.Type.Members) > 0 && ep.Stage != typed.Kernel:
		c.Report(entryFunction, ep.At, "the %v entry point %q has parameters; only a kernel may", ep.Model, ep.Name).
			Note(f.Def(), "its function is declared here")
	}
	return true
}

// entryNames sorts the entry points, to find two with the same name and model.
func (c *checker) entryNames() {
	if len(c.EntryPoints) < 2 {
		return
	}
	list := make([]*typed.EntryPoint, 0, len(c.EntryPoints))
	for i := range c.EntryPoints {
		// Specialisation keeps at most one of several conditional entry points.
		ep := &c.EntryPoints[i]
		if ep.At.Op == spirv.OpEntryPoint {
			list = append(list, ep)
		}
	}
	slices.SortFunc(list, func(a, b *typed.EntryPoint) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Model, b.Model), cmp.Compare(a.At.Index, b.At.Index))
	})
	for i := 1; i < len(list); i++ {
		first, ep := list[i-1], list[i]
		if first.Name == ep.Name && first.Model == ep.Model {
			c.Report(entryName, ep.At, "there is already a %v entry point named %q", ep.Model, ep.Name).
				Note(first.At, "it is declared here")
		}
	}
}
