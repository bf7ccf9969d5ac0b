// A hit object keeps the outcome of a ray, so that invocations can be reordered before they act on it. NVIDIA's
// extension and its EXT twin have nearly the same signatures.

package rays

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	sig "github.com/spv2ir/spv2ir/internal/check/signature"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var reorderHint = diag.Declare(diag.Rule{
	ID: "reorder-hint", Class: diag.Error,
	Doc: "An instruction that reorders invocations has both a hint and its number of bits, or neither.",
})

func (c checker) hitObject(op spirv.Op) rule.Check {
	hit := sig.PointerTo | sig.Of*sig.Want(spirv.OpTypeHitObjectNV)
	attributes := sig.Variable | sig.Of*sig.Want(spirv.StorageClassHitObjectAttributeNV)
	if isOfEXT(op) {
		hit = sig.PointerTo | sig.Of*sig.Want(spirv.OpTypeHitObjectEXT)
		attributes = sig.Variable | sig.Of*sig.Want(spirv.StorageClassHitObjectAttributeEXT)
	}
	result := hitResult(op)
	if result != 0 {
		return c.RowIn(tracers, result, hit)
	}
	does := func(operands ...sig.Want) rule.Check { return c.RowIn(tracers, none, operands...) }
	switch op {
	case spirv.OpHitObjectRecordEmptyNV, spirv.OpHitObjectRecordEmptyEXT,
		spirv.OpHitObjectSetShaderBindingTableRecordIndexEXT:
		return does(hit, integer)
	case spirv.OpHitObjectExecuteShaderNV, spirv.OpHitObjectExecuteShaderEXT:
		return does(hit, payload)
	case spirv.OpHitObjectGetAttributesNV, spirv.OpHitObjectGetAttributesEXT:
		return does(hit, attributes)
	case spirv.OpHitObjectRecordFromQueryEXT:
		return does(hit, query, integer, attributes, unsigned)
	case spirv.OpHitObjectRecordMissNV, spirv.OpHitObjectRecordMissMotionNV:
		return does(hit, unsigned, point, float, point, float, float)
	case spirv.OpHitObjectRecordMissEXT, spirv.OpHitObjectRecordMissMotionEXT:
		return does(hit, integer, unsigned, point, float, point, float, float)
	case spirv.OpHitObjectRecordHitNV:
		return does(hit, scene, integer, integer, integer, unsigned, unsigned, unsigned, point, float, point, float,
			attributes)
	case spirv.OpHitObjectRecordHitMotionNV:
		return does(hit, scene, integer, integer, integer, integer, integer, integer, point, float, point, float, float,
			attributes)
	case spirv.OpHitObjectRecordHitWithIndexNV:
		return does(hit, scene, integer, integer, integer, unsigned, unsigned, point, float, point, float, attributes)
	case spirv.OpHitObjectRecordHitWithIndexMotionNV:
		return does(hit, scene, integer, integer, integer, integer, integer, point, float, point, float, float,
			attributes)
	case spirv.OpHitObjectTraceRayNV, spirv.OpHitObjectTraceRayEXT:
		return does(hit, scene, integer, unsigned, unsigned, unsigned, unsigned, point, float, point, float, payload)
	case spirv.OpHitObjectTraceRayMotionNV, spirv.OpHitObjectTraceRayMotionEXT:
		return does(hit, scene, integer, unsigned, unsigned, unsigned, unsigned, point, float, point, float, float,
			payload)
	case spirv.OpReorderThreadWithHintNV, spirv.OpReorderThreadWithHintEXT:
		return c.reorders()
	case spirv.OpReorderThreadWithHitObjectNV, spirv.OpReorderThreadWithHitObjectEXT:
		return c.reorders(hit)
	case spirv.OpHitObjectReorderExecuteShaderEXT:
		return c.reorders(hit, payload)
	case spirv.OpHitObjectTraceReorderExecuteEXT:
		return c.reorders(hit, scene, integer, unsigned, unsigned, unsigned, unsigned, point, float, point, float,
			payload)
	case spirv.OpHitObjectTraceMotionReorderExecuteEXT:
		return c.reorders(hit, scene, integer, unsigned, unsigned, unsigned, unsigned, point, float, point, float,
			float, payload)
	}
	return nil
}

// reorders returns the check of an instruction whose operands end with an optional hint and its number of bits.
func (c checker) reorders(operands ...sig.Want) rule.Check {
	row := c.RowIn(typed.RayGeneration, none, append(operands, integer, integer)...)
	return func(in *typed.Inst) {
		row(in)
		if len(in.Words) == len(operands)+1 {
			c.Report(reorderHint, in, "%v has a hint, but not its number of bits", in)
		}
	}
}

// hitResult returns the result of an instruction that asks a hit object something; zero for any other.
func hitResult(op spirv.Op) sig.Want {
	switch op {
	case spirv.OpHitObjectIsEmptyNV, spirv.OpHitObjectIsEmptyEXT, spirv.OpHitObjectIsHitNV, spirv.OpHitObjectIsHitEXT,
		spirv.OpHitObjectIsMissNV, spirv.OpHitObjectIsMissEXT, spirv.OpHitObjectIsSphereHitNV,
		spirv.OpHitObjectIsLSSHitNV:
		return sig.Bool
	case spirv.OpHitObjectGetHitKindNV, spirv.OpHitObjectGetHitKindEXT, spirv.OpHitObjectGetPrimitiveIndexNV,
		spirv.OpHitObjectGetPrimitiveIndexEXT, spirv.OpHitObjectGetGeometryIndexNV,
		spirv.OpHitObjectGetGeometryIndexEXT, spirv.OpHitObjectGetInstanceIdNV, spirv.OpHitObjectGetInstanceIdEXT,
		spirv.OpHitObjectGetInstanceCustomIndexNV, spirv.OpHitObjectGetInstanceCustomIndexEXT,
		spirv.OpHitObjectGetShaderBindingTableRecordIndexNV, spirv.OpHitObjectGetShaderBindingTableRecordIndexEXT,
		spirv.OpHitObjectGetClusterIdNV, spirv.OpHitObjectGetRayFlagsEXT:
		return integer
	case spirv.OpHitObjectGetShaderRecordBufferHandleNV, spirv.OpHitObjectGetShaderRecordBufferHandleEXT:
		return integer | sig.Vec2
	case spirv.OpHitObjectGetCurrentTimeNV, spirv.OpHitObjectGetCurrentTimeEXT, spirv.OpHitObjectGetRayTMinNV,
		spirv.OpHitObjectGetRayTMinEXT, spirv.OpHitObjectGetRayTMaxNV, spirv.OpHitObjectGetRayTMaxEXT,
		spirv.OpHitObjectGetSphereRadiusNV:
		return float
	case spirv.OpHitObjectGetObjectRayOriginNV, spirv.OpHitObjectGetObjectRayOriginEXT,
		spirv.OpHitObjectGetObjectRayDirectionNV, spirv.OpHitObjectGetObjectRayDirectionEXT,
		spirv.OpHitObjectGetWorldRayOriginNV, spirv.OpHitObjectGetWorldRayOriginEXT,
		spirv.OpHitObjectGetWorldRayDirectionNV, spirv.OpHitObjectGetWorldRayDirectionEXT,
		spirv.OpHitObjectGetSpherePositionNV:
		return point
	case spirv.OpHitObjectGetObjectToWorldNV, spirv.OpHitObjectGetObjectToWorldEXT, spirv.OpHitObjectGetWorldToObjectNV,
		spirv.OpHitObjectGetWorldToObjectEXT:
		return transform
	case spirv.OpHitObjectGetIntersectionTriangleVertexPositionsEXT:
		return triangle
	case spirv.OpHitObjectGetLSSPositionsNV:
		return ends
	case spirv.OpHitObjectGetLSSRadiiNV:
		return radii
	}
	return 0
}
