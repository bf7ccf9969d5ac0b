// Package rays checks ray queries, ray tracing, and the hit objects that reorder invocations.
//
// Each instruction is a row of package signature, in the words that the constants below give.
package rays

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	none      = sig.Any
	integer   = sig.Int32
	unsigned  = sig.Uint32
	float     = sig.Float32
	point     = sig.Float32 | sig.Vec3
	transform = sig.Matrix | point | 4*sig.Of
	triangle  = sig.Array | point | 3*sig.Of
	ends      = sig.Array | point | 2*sig.Of // of a swept sphere
	radii     = sig.Array | float | 2*sig.Of

	scene        = sig.Opaque | sig.Of*sig.Want(spirv.OpTypeAccelerationStructureKHR)
	query        = sig.PointerTo | sig.Of*sig.Want(spirv.OpTypeRayQueryKHR)
	payload      = sig.Variable | sig.Of*sig.Want(spirv.StorageClassRayPayloadKHR)
	callableData = sig.Variable | sig.Of*sig.Want(spirv.StorageClassCallableDataKHR)
	intersection = integer | sig.Constant

	tracers = typed.RayGeneration | typed.ClosestHit | typed.Miss
)

var objectSource = diag.Declare(diag.Rule{
	ID: "ray-object-source", Class: diag.Warning,
	Doc: "An instruction names a ray query or a hit object by its variable, by a parameter, or by an OpAccessChain.",
})

type checker struct{ sig.Checker }

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := checker{sig.Checker{Context: c}}
	return rule.Topic{Select: k.choose}
}

func (c checker) choose(op spirv.Op) rule.Check {
	if op < spirv.OpTraceRayKHR {
		return nil
	}
	check := c.signature(op)
	if check == nil {
		return nil
	}
	return func(in *typed.Inst) {
		check(in)
		c.TypedPointers(in)
		c.objects(in)
	}
}

// objects checks where an instruction's ray queries and hit objects come from.
func (c checker) objects(in *typed.Inst) {
	for word, id := range in.Args(0) {
		switch c.TypeOf(id).Pointee().Op {
		case spirv.OpTypeRayQueryKHR, spirv.OpTypeHitObjectNV, spirv.OpTypeHitObjectEXT:
			def := c.Def(id)
			if !c.Faulty(in) && def.Op != spirv.OpVariable && def.Op != spirv.OpFunctionParameter &&
				def.Op != spirv.OpAccessChain {
				c.Report(objectSource, in, "%s of %v comes from %v; want a variable, a parameter or an OpAccessChain",
					c.OperandName(in, word), in, def)
			}
		}
	}
}

func (c checker) signature(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpTraceRayKHR:
		return c.flagged(1, c.RowIn(tracers, none, scene, integer, integer, integer, integer, integer, point, float,
			point, float, payload))
	case spirv.OpTraceRayMotionNV:
		return c.RowIn(tracers, none, scene, integer, integer, integer, integer, integer, point, float, point, float,
			float, payload)
	case spirv.OpReportIntersectionKHR:
		return c.RowIn(typed.Intersection, sig.Bool, float, unsigned)
	case spirv.OpExecuteCallableKHR:
		return c.RowIn(tracers|typed.Callable, none, unsigned, callableData)
	case spirv.OpRayQueryInitializeKHR:
		return c.flagged(2, c.Row(none, query, scene, integer, integer, point, float, point, float))
	case spirv.OpRayQueryTerminateKHR, spirv.OpRayQueryConfirmIntersectionKHR, spirv.OpRayQueryGenerateIntersectionKHR:
		return c.Row(none, query, float)
	}
	result := queryResult(op)
	if result != 0 {
		return c.Row(result, query, intersection)
	}
	return c.hitObject(op)
}

// queryResult returns the result of an instruction that asks a ray query something; zero for any other.
func queryResult(op spirv.Op) sig.Want {
	switch op {
	case spirv.OpRayQueryProceedKHR, spirv.OpRayQueryGetIntersectionFrontFaceKHR,
		spirv.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, spirv.OpRayQueryIsSphereHitNV,
		spirv.OpRayQueryIsLSSHitNV:
		return sig.Bool
	case spirv.OpRayQueryGetIntersectionTypeKHR, spirv.OpRayQueryGetRayFlagsKHR,
		spirv.OpRayQueryGetIntersectionInstanceCustomIndexKHR, spirv.OpRayQueryGetIntersectionInstanceIdKHR,
		spirv.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
		spirv.OpRayQueryGetIntersectionGeometryIndexKHR, spirv.OpRayQueryGetIntersectionPrimitiveIndexKHR,
		spirv.OpRayQueryGetIntersectionClusterIdNV:
		return integer
	case spirv.OpRayQueryGetRayTMinKHR, spirv.OpRayQueryGetIntersectionTKHR,
		spirv.OpRayQueryGetIntersectionSphereRadiusNV, spirv.OpRayQueryGetIntersectionLSSHitValueNV:
		return float
	case spirv.OpRayQueryGetIntersectionBarycentricsKHR:
		return float | sig.Vec2
	case spirv.OpRayQueryGetIntersectionObjectRayDirectionKHR, spirv.OpRayQueryGetIntersectionObjectRayOriginKHR,
		spirv.OpRayQueryGetWorldRayDirectionKHR, spirv.OpRayQueryGetWorldRayOriginKHR,
		spirv.OpRayQueryGetIntersectionSpherePositionNV:
		return point
	case spirv.OpRayQueryGetIntersectionObjectToWorldKHR, spirv.OpRayQueryGetIntersectionWorldToObjectKHR:
		return transform
	case spirv.OpRayQueryGetIntersectionTriangleVertexPositionsKHR:
		return triangle
	case spirv.OpRayQueryGetIntersectionLSSPositionsNV:
		return ends
	case spirv.OpRayQueryGetIntersectionLSSRadiiNV:
		return radii
	}
	return 0
}

// flagged adds to a check the capabilities that constant ray flags need.
func (c checker) flagged(word int, check rule.Check) rule.Check {
	return func(in *typed.Inst) {
		check(in)
		flags, _ := c.Int(in.Arg(word))
		if spirv.RayFlags(flags)&spirv.RayFlagsForceOpacityMicromap2StateKHR != 0 {
			c.WantCapability(in, "the ray flag ForceOpacityMicromap2StateKHR",
				spirv.CapabilityRayTracingOpacityMicromapKHR)
		}
	}
}

// isOfEXT tells the instructions of SPV_EXT_shader_invocation_reorder from their twins in NVIDIA's extension.
func isOfEXT(op spirv.Op) bool {
	return slices.Contains(op.Def().Capabilities, spirv.CapabilityShaderInvocationReorderEXT)
}
