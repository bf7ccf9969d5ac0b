// What a stage needs when a pipeline is made of it: its feature, counts of vertices and invocations within the limits,
// and room for its built-in arrays and for all that it emits.

package device

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidGeometryStage     = stageInfo + "stage-00704"
	vuidTessellationStage = stageInfo + "stage-00705"
	vuidMeshStage         = stageInfo + "stage-02091"
	vuidTaskStage         = stageInfo + "stage-02092"
	vuidGraphStage        = runtimeSpirv + "GraphARM-09922"

	vuidClip       = stageInfo + "maxClipDistances-00708"
	vuidCull       = stageInfo + "maxCullDistances-00709"
	vuidClipCull   = stageInfo + "maxCombinedClipAndCullDistances-00710"
	vuidSampleMask = stageInfo + "maxSampleMaskWords-00711"

	vuidPatchSize   = stageInfo + "stage-00713"
	vuidVertexCount = stageInfo + "stage-00714"
	vuidInvocations = stageInfo + "stage-00715"
)

var (
	stageRule = diag.Declare(diag.Rule{
		ID: "device-stage", Class: diag.Device,
		VUIDs: []string{vuidGeometryStage, vuidTessellationStage, vuidMeshStage, vuidTaskStage, vuidGraphStage},
		Doc: "A geometry, tessellation, task or mesh entry point needs the feature for its stage. " +
			"A module with the GraphARM capability cannot be a stage at all.",
	})
	builtInArrayRule = diag.Declare(diag.Rule{
		ID: "device-builtin-array", Class: diag.Device,
		VUIDs: []string{vuidClip, vuidCull, vuidClipCull, vuidSampleMask},
		Doc: "ClipDistance and CullDistance, each and together, and SampleMask are no longer than the device allows. " +
			"The one distance of glslang's default block does not count without its capability.",
	})
	stageCountRule = diag.Declare(diag.Rule{
		ID: "device-stage-counts", Class: diag.Device, VUIDs: []string{vuidPatchSize, vuidVertexCount, vuidInvocations},
		Doc: "A geometry shader declares its vertices and invocations. Those, and a patch's vertices, number at " +
			"least one and are within the device's limits. So are all the components that a geometry or tessellation " +
			"control shader emits, if the profile gives that limit.",
	})
)

var stageFeatures = [...]struct {
	stages  typed.Stages
	vuid    string
	feature vulkan.Member
}{
	{typed.Geometry, vuidGeometryStage, vulkan.GeometryShader},
	{typed.Tessellation, vuidTessellationStage, vulkan.TessellationShader},
	{typed.MeshEXT, vuidMeshStage, vulkan.MeshShader},
	{typed.TaskEXT, vuidTaskStage, vulkan.TaskShader},
	{typed.MeshNV, vuidMeshStage, vulkan.MeshShaderNV},
	{typed.TaskNV, vuidTaskStage, vulkan.TaskShaderNV},
}

func (c *checker) stage(ep *typed.EntryPoint) {
	for _, row := range &stageFeatures {
		if ep.Stage&row.stages != 0 {
			c.Need(stageRule, row.vuid, ep.At, "the "+ep.Model.String()+" stage", vulkan.On(row.feature))
		}
	}
	if c.Has(spirv.CapabilityGraphARM) {
		c.Need(stageRule, vuidGraphStage, ep.At, "a shader stage from a module with the capability GraphARM")
	}
	c.builtInArrays(ep, spirv.StorageClassInput)
	c.builtInArrays(ep, spirv.StorageClassOutput)
	vertices := ep.Modes.Find(spirv.ExecutionModeOutputVertices)
	switch {
	case ep.Stage == typed.Geometry:
		c.stageCount(ep, spirv.ExecutionModeOutputVertices, vuidVertexCount, vulkan.MaxGeometryOutputVertices)
		c.stageCount(ep, spirv.ExecutionModeInvocations, vuidInvocations, vulkan.MaxGeometryShaderInvocations)
		c.totalOutput(ep, vertices, vulkan.MaxGeometryTotalOutputComponents)
	case ep.Stage&typed.Tessellation != 0 && vertices != nil:
		c.stageCount(ep, spirv.ExecutionModeOutputVertices, vuidPatchSize, vulkan.MaxTessellationPatchSize)
		if ep.Stage == typed.TessControl {
			c.totalOutput(ep, vertices, vulkan.MaxTessellationControlTotalOutputComponents)
		}
	case ep.Stage&typed.Mesh != 0:
		c.meshShader(ep)
	}
}

// stageCount judges a mode whose parameter must be from 1 to a limit.
func (c *checker) stageCount(ep *typed.EntryPoint, kind spirv.ExecutionMode, vuid string, limit vulkan.Member) {
	mode := ep.Modes.Find(kind)
	switch {
	case mode == nil:
		c.Need(stageCountRule, vuid, ep.At, "a "+ep.Model.String()+" entry point without "+kind.String())
	case mode.Params[0] == 0:
		c.Need(stageCountRule, vuid, mode.At, kind.String()+" 0")
	default:
		c.needLimit(stageCountRule, vuid, mode.At, kind.String(), limit, uint64(mode.Params[0]))
	}
}

// totalOutput adds up the components of all the vertices that a stage may emit, and those of its patch.
func (c *checker) totalOutput(ep *typed.EntryPoint, vertices *typed.Mode, limit vulkan.Member) {
	if vertices == nil {
		return
	}
	total := uint64(0)
	for _, id := range ep.Interface {
		if c.storageOf(id) != spirv.StorageClassOutput {
			continue
		}
		components := uint64(0)
		if c.IsBuiltIn(id) {
			for _, t := range c.usedBuiltIns(ep, id) {
				components = typed.Plus(components, c.tallyOf(t).components)
			}
		} else {
			components = c.tallyOf(c.InterfaceType(ep.Stage, id)).components
		}
		if !c.IsPatch(id) {
			components = typed.Times(components, uint64(vertices.Params[0]))
		}
		total = typed.Plus(total, components)
	}
	c.needGiven(stageCountRule, "", vertices.At, "the number of components in all the output", limit, total)
}

// builtInSite is a built-in in one variable.
type builtInSite struct {
	variable typed.ID
	d        *typed.Decoration
}

// builtInType returns what a built-in holds for one vertex or primitive.
func (c *checker) builtInType(ep *typed.EntryPoint, site builtInSite) *typed.Type {
	if site.d.Member != typed.NoMember {
		return c.Type(site.d.Target).Part(uint64(site.d.Member))
	}
	return c.InterfaceType(ep.Stage, site.variable)
}

// usedBuiltIns returns the types of the built-ins in a variable that the module's code touches. A front end declares
// more, in a block of its own making, and those take no room.
func (c *checker) usedBuiltIns(ep *typed.EntryPoint, variable typed.ID) (types []*typed.Type) {
	for _, id := range [...]typed.ID{variable, c.DataType(variable).StripArrays().ID} {
		list := c.Decorations(id)
		for i := range list {
			site := builtInSite{variable, &list[i]}
			if site.d.Kind == spirv.DecorationBuiltIn && c.isAccessed(site) {
				types = append(types, c.builtInType(ep, site))
			}
		}
	}
	return types
}

func (c *checker) isAccessed(site builtInSite) bool {
	key := [2]uint32{uint32(site.variable), site.d.Word(0)}
	accessed, known := c.accessed[key]
	if !known {
		if c.accessed == nil {
			c.accessed = map[[2]uint32]bool{}
		}
		accessed = len(c.AccessesTo(site.variable, site.d)) > 0
		c.accessed[key] = accessed
	}
	return accessed
}

// findBuiltIn returns a built-in among an entry point's inputs or outputs. The decoration is nil if there is none.
func (c *checker) findBuiltIn(ep *typed.EntryPoint, class spirv.StorageClass, builtIn spirv.BuiltIn) builtInSite {
	for _, id := range ep.Interface {
		if c.storageOf(id) != class {
			continue
		}
		if d := c.BuiltIn(id, builtIn); d != nil {
			return builtInSite{id, d}
		}
	}
	return builtInSite{}
}

func (c *checker) builtInArrays(ep *typed.EntryPoint, class spirv.StorageClass) {
	var at *typed.Inst
	need := func(builtIn spirv.BuiltIn, enabling spirv.Capability, vuid string, limit vulkan.Member) uint64 {
		site := c.findBuiltIn(ep, class, builtIn)
		if site.d == nil {
			return 0
		}
		t := c.builtInType(ep, site)
		if !t.IsArray() { // the variable has no array of vertices after all
			t = c.DataType(site.variable)
		}
		if t.Len <= 1 && !c.Has(enabling) {
			return 0
		}
		at = site.d.At
		c.needLimit(builtInArrayRule, vuid, at, "the length of "+builtIn.String(), limit, t.Len)
		return t.Len
	}
	clip := need(spirv.BuiltInClipDistance, spirv.CapabilityClipDistance, vuidClip, vulkan.MaxClipDistances)
	cull := need(spirv.BuiltInCullDistance, spirv.CapabilityCullDistance, vuidCull, vulkan.MaxCullDistances)
	if clip > 0 && cull > 0 {
		c.needLimit(builtInArrayRule, vuidClipCull, at, "the length of ClipDistance and CullDistance together",
			vulkan.MaxCombinedClipAndCullDistances, typed.Plus(clip, cull))
	}
	need(spirv.BuiltInSampleMask, spirv.CapabilityShader, vuidSampleMask, vulkan.MaxSampleMaskWords)
}
