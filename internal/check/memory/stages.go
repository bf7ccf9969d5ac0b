// Some storage classes exist only in some stages. The code is searched for their pointers only if the module has
// both such a pointer type and a stage that lacks it.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	storageStage = diag.Declare(diag.Rule{
		ID: "storage-class-stage", Class: diag.Error,
		VUIDs: []string{
			vuidPayload, vuidIncomingPayload, vuidHitAttribute, vuidCallable, vuidIncomingCallable, vuidShaderRecord,
		},
		Doc: "The storage classes of ray tracing and of task payloads are used only in the stages " +
			"that have such memory.",
	})
	clientStage = diag.Declare(diag.Rule{
		ID: "storage-class-stage-environment", Class: diag.Client,
		VUIDs: []string{vuidOutput, vuidWorkgroup, vuidTileStage},
		Doc: "In Vulkan, compute and ray tracing stages use no Output memory. " +
			"Only compute, task and mesh stages use Workgroup memory, and only the fragment stage uses TileImageEXT.",
	})
	meshOutputRead = diag.Declare(diag.Rule{
		ID: "mesh-output-read", Class: diag.Warning, VUID: standalone + "MeshEXT-07107",
		Doc: "A MeshEXT entry point does not load or copy from Output memory.",
	})
)

const (
	vuidOutput           = standalone + "None-04644"
	vuidWorkgroup        = standalone + "None-04645"
	vuidTileStage        = standalone + "None-08720"
	vuidPayload          = standalone + "RayPayloadKHR-04698"
	vuidIncomingPayload  = standalone + "IncomingRayPayloadKHR-04699"
	vuidHitAttribute     = standalone + "HitAttributeKHR-04701"
	vuidCallable         = standalone + "CallableDataKHR-04704"
	vuidIncomingCallable = standalone + "IncomingCallableDataKHR-04705"
	vuidShaderRecord     = standalone + "ShaderRecordBufferKHR-07119"

	tracers = typed.RayGeneration | typed.ClosestHit | typed.Miss
)

// stageLimit says which stages have a storage class.
type stageLimit struct {
	class      spirv.StorageClass
	allowed    typed.Stages
	vulkanOnly bool
	vuid       string
}

var stageLimits = [...]stageLimit{
	{spirv.StorageClassOutput, typed.AllStages &^ (typed.Compute | typed.RayTracing), true, vuidOutput},
	{spirv.StorageClassWorkgroup, typed.Compute | typed.Task | typed.Mesh, true, vuidWorkgroup},
	{spirv.StorageClassTileImageEXT, typed.Fragment, true, vuidTileStage},
	{spirv.StorageClassRayPayloadKHR, tracers, false, vuidPayload},
	{spirv.StorageClassIncomingRayPayloadKHR, typed.AnyHit | typed.ClosestHit | typed.Miss, false, vuidIncomingPayload},
	{spirv.StorageClassHitAttributeKHR, typed.Intersection | typed.AnyHit | typed.ClosestHit, false, vuidHitAttribute},
	{spirv.StorageClassCallableDataKHR, tracers | typed.Callable, false, vuidCallable},
	{spirv.StorageClassIncomingCallableDataKHR, typed.Callable, false, vuidIncomingCallable},
	{spirv.StorageClassShaderRecordBufferKHR, typed.RayTracing, false, vuidShaderRecord},
	{spirv.StorageClassTaskPayloadWorkgroupEXT, typed.TaskEXT | typed.MeshEXT, false, ""},
	{spirv.StorageClassHitObjectAttributeNV, tracers, false, ""},
	{spirv.StorageClassHitObjectAttributeEXT, tracers, false, ""},
}

// storageStages reports the first use of each variable from a stage that lacks its storage class.
func (c *checker) storageStages() {
	limits := c.limitsInDoubt()
	if limits == nil {
		return
	}
	reported := make([]bool, c.NumIDs())
	for i := range c.Functions {
		f := &c.Functions[i]
		for k := 0; f.Stages != 0 && k < len(f.Insts); k++ {
			c.usesInStage(&f.Insts[k], f.Stages, limits, reported)
		}
	}
}

// limitsInDoubt returns, by Type.Index, the limit of each pointer type that some stage of the module must not use.
// It is nil if there is no such type.
func (c *checker) limitsInDoubt() (limits []*stageLimit) {
	var stages typed.Stages
	for i := range c.EntryPoints {
		stages |= c.EntryPoints[i].Stage
	}
	types := c.Types()
	for i := range types {
		t := &types[i]
		for k := 0; t.IsPointer() && k < len(stageLimits); k++ {
			limit := &stageLimits[k]
			applies := limit.class == t.Storage && (!limit.vulkanOnly || c.Vulkan())
			if !applies || stages&^limit.allowed == 0 {
				continue
			}
			if limits == nil {
				limits = make([]*stageLimit, c.NumTypes())
			}
			limits[t.Index] = limit
		}
	}
	return limits
}

// usesInStage reports the pointers among an instruction's operands that one of the stages must not use.
func (c *checker) usesInStage(in *typed.Inst, stages typed.Stages, limits []*stageLimit, reported []bool) {
	if c.Faulty(in) || in.OnlyDescribes() {
		return
	}
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		id := in.Arg(word)
		limit := limits[c.TypeOf(id).Index]
		if limit == nil || stages&^limit.allowed == 0 || reported[id] || !c.Sound(id) {
			continue
		}
		root := c.Value(id).Root
		if root != 0 && root != id {
			continue // its variable answers for it
		}
		reported[id] = true
		broken := storageStage
		if limit.vulkanOnly {
			broken = clientStage
		}
		found := c.RequireStage(broken, in, limit.allowed, c.Sprintf("the %v pointer %v", limit.class, id))
		if limit.vuid != "" {
			found.VUID(limit.vuid)
		}
	}
}
