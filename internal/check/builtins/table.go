// What Vulkan asks of each built-in: its stages, its storage class, its type, and the VUID of each demand.

package builtins

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// row is what Vulkan asks of one built-in.
type row struct {
	id      spirv.BuiltIn
	stages  typed.Stages // zero for all
	class   classes
	byStage []stageClass // narrows class
	// The type is shape, inside outer. Length counts outer's elements or columns, unless it is zero.
	shape     rule.Shape
	outer     container
	length    uint8
	perVertex bool // a variable may have one more array around that
	whole     bool // it is never a member
	vuids     vuids
	mesh      meshVUIDs
	perView   vuid // it needs PerViewNV
}

// vuid is the number that ends a VUID.
type vuid uint16

// vuids names the three rules that nearly every built-in has.
type vuids struct{ stage, class, form vuid }

// meshVUIDs names the rules about a built-in that MeshEXT writes once for each primitive.
type meshVUIDs struct{ perPrimitive, form, length, blockLength vuid }

// stageClass narrows a built-in's storage class in some stages.
type stageClass struct {
	stages typed.Stages
	class  classes
	vuid   vuid
}

// classes is a set of storage classes.
type classes uint8

const (
	input classes = 1 << iota
	output
	heap
	either = input | output
)

// container is what a built-in's type has around its scalars or vectors.
type container uint8

const (
	array container = iota + 1
	array2D
	matrix
)

const (
	f32 = rule.Float | rule.W32
	i32 = rule.Int | rule.W32
	u32 = rule.UnsignedInt | rule.W32

	preRaster     = lastPreRaster | typed.TessControl
	lastPreRaster = typed.Vertex | typed.TessEvaluation | typed.Geometry | typed.Mesh
	inWorkgroup   = typed.Compute | typed.Mesh | typed.Task
	onHit         = typed.AnyHit | typed.ClosestHit
	onGeometry    = onHit | typed.Intersection
	onRay         = onGeometry | typed.Miss
)

// table follows the chapter "Built-In Variables" of the Vulkan specification.
var table = [...]row{
	// Between the stages of a graphics pipeline.
	{
		id: spirv.BuiltInPosition, stages: preRaster, class: either,
		shape: f32 | rule.Vec4, perVertex: true, vuids: vuids{4318, 4320, 4321},
		byStage: []stageClass{{typed.Vertex | typed.Mesh, output, 4319}},
	},
	{
		id: spirv.BuiltInPointSize, stages: preRaster, class: either,
		shape: f32, perVertex: true, vuids: vuids{4314, 4316, 4317},
		byStage: []stageClass{{typed.Vertex | typed.Mesh, output, 4315}},
	},
	{
		id: spirv.BuiltInClipDistance, stages: preRaster | typed.Fragment, class: either,
		shape: f32, outer: array, perVertex: true, vuids: vuids{4187, 4190, 4191},
		byStage: []stageClass{{typed.Vertex | typed.Mesh, output, 4188}, {typed.Fragment, input, 4189}},
	},
	{
		id: spirv.BuiltInCullDistance, stages: preRaster | typed.Fragment, class: either,
		shape: f32, outer: array, perVertex: true, vuids: vuids{4196, 4199, 4200},
		byStage: []stageClass{{typed.Vertex | typed.Mesh, output, 4197}, {typed.Fragment, input, 4198}},
	},
	{
		id: spirv.BuiltInPrimitiveId, stages: preRaster&^typed.Vertex | typed.Fragment | onGeometry, class: either,
		shape: i32, vuids: vuids{4330, 4335, 4337}, mesh: meshVUIDs{7040, 10595, 10596, 10597},
		byStage: []stageClass{
			{typed.Tessellation | typed.Fragment | onGeometry, input, 4334}, {typed.Mesh, output, 4336},
		},
	},
	{
		id: spirv.BuiltInLayer, stages: lastPreRaster | typed.Fragment, class: either,
		shape: i32, vuids: vuids{4272, 4274, 4276}, mesh: meshVUIDs{7039, 10592, 10593, 10594},
		byStage: []stageClass{{lastPreRaster, output, 4274}, {typed.Fragment, input, 4275}},
	},
	{
		id: spirv.BuiltInViewportIndex, stages: lastPreRaster | typed.Fragment, class: either,
		shape: i32, vuids: vuids{4404, 4406, 4408}, mesh: meshVUIDs{7060, 10601, 10602, 10603},
		byStage: []stageClass{{lastPreRaster, output, 4406}, {typed.Fragment, input, 4407}},
	},
	{
		id: spirv.BuiltInPrimitiveShadingRateKHR, stages: typed.Vertex | typed.Mesh | typed.Geometry, class: output,
		shape: i32, vuids: vuids{4484, 4485, 4486}, mesh: meshVUIDs{7059, 10598, 10599, 10600},
	},
	{
		id: spirv.BuiltInViewIndex, stages: typed.AllStages &^ typed.Compute, class: input,
		shape: i32, vuids: vuids{4401, 4402, 4403},
	},
	{
		id: spirv.BuiltInViewportMaskNV, stages: lastPreRaster, class: output,
		shape: i32, outer: array, perVertex: true, vuids: vuids{4409, 4410, 4411},
	},

	// Vertex, tessellation and geometry.
	{id: spirv.BuiltInBaseInstance, stages: typed.Vertex, class: input, shape: i32, vuids: vuids{4181, 4182, 4183}},
	{id: spirv.BuiltInBaseVertex, stages: typed.Vertex, class: input, shape: i32, vuids: vuids{4184, 4185, 4186}},
	{id: spirv.BuiltInInstanceIndex, stages: typed.Vertex, class: input, shape: i32, vuids: vuids{4263, 4264, 4265}},
	{id: spirv.BuiltInVertexIndex, stages: typed.Vertex, class: input, shape: i32, vuids: vuids{4398, 4399, 4400}},
	{
		id: spirv.BuiltInDrawIndex, stages: typed.Vertex | typed.Mesh | typed.Task, class: input,
		shape: i32, vuids: vuids{4207, 4208, 4209},
	},
	{
		id: spirv.BuiltInInvocationId, stages: typed.TessControl | typed.Geometry, class: input,
		shape: i32, vuids: vuids{4257, 4258, 4259},
	},
	{
		id: spirv.BuiltInPatchVertices, stages: typed.Tessellation, class: input,
		shape: i32, vuids: vuids{4308, 4309, 4310},
	},
	{
		id: spirv.BuiltInTessCoord, stages: typed.TessEvaluation, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4387, 4388, 4389},
	},
	{
		id: spirv.BuiltInTessLevelOuter, stages: typed.Tessellation, class: either,
		shape: f32, outer: array, length: 4, vuids: vuids{4390, 4391, 4393},
		byStage: []stageClass{{typed.TessControl, output, 4391}, {typed.TessEvaluation, input, 4392}},
	},
	{
		id: spirv.BuiltInTessLevelInner, stages: typed.Tessellation, class: either,
		shape: f32, outer: array, length: 2, vuids: vuids{4394, 4395, 4397},
		byStage: []stageClass{{typed.TessControl, output, 4395}, {typed.TessEvaluation, input, 4396}},
	},

	// Fragment.
	{
		id: spirv.BuiltInBaryCoordKHR, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4154, 4155, 4156},
	},
	{
		id: spirv.BuiltInBaryCoordNoPerspKHR, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4160, 4161, 4162},
	},
	{
		id: spirv.BuiltInBaryCoordNoPerspAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4157, 4158, 4159},
	},
	{
		id: spirv.BuiltInBaryCoordNoPerspCentroidAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2 | rule.Vec3, vuids: vuids{4163, 4164, 4165},
	}, // Vulkan says three components, the extension two
	{
		id: spirv.BuiltInBaryCoordNoPerspSampleAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4166, 4167, 4168},
	},
	{
		id: spirv.BuiltInBaryCoordPullModelAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4169, 4170, 4171},
	},
	{
		id: spirv.BuiltInBaryCoordSmoothAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4172, 4173, 4174},
	},
	{
		id: spirv.BuiltInBaryCoordSmoothCentroidAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4175, 4176, 4177},
	},
	{
		id: spirv.BuiltInBaryCoordSmoothSampleAMD, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4178, 4179, 4180},
	},
	{
		id: spirv.BuiltInFragCoord, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec4, vuids: vuids{4210, 4211, 4212},
	},
	{
		id: spirv.BuiltInFragInvocationCountEXT, stages: typed.Fragment, class: input,
		shape: i32, vuids: vuids{4217, 4218, 4219},
	},
	{
		id: spirv.BuiltInFragSizeEXT, stages: typed.Fragment, class: input,
		shape: i32 | rule.Vec2, vuids: vuids{4220, 4221, 4222},
	},
	{
		id: spirv.BuiltInFrontFacing, stages: typed.Fragment, class: input,
		shape: rule.Bool, vuids: vuids{4229, 4230, 4231},
	},
	{
		id: spirv.BuiltInFullyCoveredEXT, stages: typed.Fragment, class: input,
		shape: rule.Bool, vuids: vuids{4232, 4233, 4234},
	},
	{
		id: spirv.BuiltInHelperInvocation, stages: typed.Fragment, class: input,
		shape: rule.Bool, vuids: vuids{4239, 4240, 4241},
	},
	{
		id: spirv.BuiltInPointCoord, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4311, 4312, 4313},
	},
	{id: spirv.BuiltInSampleId, stages: typed.Fragment, class: input, shape: i32, vuids: vuids{4354, 4355, 4356}},
	{
		id: spirv.BuiltInSamplePosition, stages: typed.Fragment, class: input,
		shape: f32 | rule.Vec2, vuids: vuids{4360, 4361, 4362},
	},
	{id: spirv.BuiltInShadingRateKHR, stages: typed.Fragment, class: input, shape: i32, vuids: vuids{4490, 4491, 4492}},
	{id: spirv.BuiltInFragDepth, stages: typed.Fragment, class: output, shape: f32, vuids: vuids{4213, 4214, 4215}},
	{
		id: spirv.BuiltInFragStencilRefEXT, stages: typed.Fragment, class: output,
		shape: rule.Int, vuids: vuids{4223, 4224, 4225},
	},
	{
		id: spirv.BuiltInSampleMask, stages: typed.Fragment, class: either,
		shape: i32, outer: array, vuids: vuids{4357, 4358, 4359},
	},
	{
		id: spirv.BuiltInTileOffsetQCOM, stages: typed.Fragment | typed.Compute, class: input,
		shape: u32 | rule.Vec2, vuids: vuids{10626, 10627, 10628},
	},
	{
		id: spirv.BuiltInTileDimensionQCOM, stages: typed.Fragment | typed.Compute, class: input,
		shape: u32 | rule.Vec3, vuids: vuids{10629, 10630, 10631},
	}, // three components, as the extension says
	{
		id: spirv.BuiltInTileApronSizeQCOM, stages: typed.Fragment | typed.Compute, class: input,
		shape: u32 | rule.Vec2, vuids: vuids{10632, 10633, 10634},
	},

	// Workgroups and subgroups.
	{
		id: spirv.BuiltInGlobalInvocationId, stages: inWorkgroup, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4236, 4237, 4238},
	},
	{
		id: spirv.BuiltInLocalInvocationId, stages: inWorkgroup, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4281, 4282, 4283},
	},
	{
		id: spirv.BuiltInLocalInvocationIndex, stages: inWorkgroup, class: input,
		shape: i32, vuids: vuids{4284, 4285, 4286},
	},
	{
		id: spirv.BuiltInNumWorkgroups, stages: inWorkgroup, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4296, 4297, 4298},
	},
	{
		id: spirv.BuiltInWorkgroupId, stages: inWorkgroup, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4422, 4423, 4424},
	},
	{
		id: spirv.BuiltInWorkgroupSize, stages: inWorkgroup, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4425, 4426, 4427},
	},
	{
		id: spirv.BuiltInNumSubgroups, stages: inWorkgroup, class: input,
		shape: i32, whole: true, vuids: vuids{4293, 4294, 4295},
	},
	{
		id: spirv.BuiltInSubgroupId, stages: inWorkgroup, class: input,
		shape: i32, whole: true, vuids: vuids{4367, 4368, 4369},
	},
	{id: spirv.BuiltInSubgroupEqMask, class: input, shape: i32 | rule.Vec4, vuids: vuids{0, 4370, 4371}, whole: true},
	{id: spirv.BuiltInSubgroupGeMask, class: input, shape: i32 | rule.Vec4, vuids: vuids{0, 4372, 4373}, whole: true},
	{id: spirv.BuiltInSubgroupGtMask, class: input, shape: i32 | rule.Vec4, vuids: vuids{0, 4374, 4375}, whole: true},
	{id: spirv.BuiltInSubgroupLeMask, class: input, shape: i32 | rule.Vec4, vuids: vuids{0, 4376, 4377}, whole: true},
	{id: spirv.BuiltInSubgroupLtMask, class: input, shape: i32 | rule.Vec4, vuids: vuids{0, 4378, 4379}, whole: true},
	{id: spirv.BuiltInSubgroupLocalInvocationId, class: input, shape: i32, vuids: vuids{0, 4380, 4381}, whole: true},
	{id: spirv.BuiltInSubgroupSize, class: input, shape: i32, vuids: vuids{0, 4382, 4383}, whole: true},

	// Mesh and task.
	{
		id: spirv.BuiltInCullPrimitiveEXT, stages: typed.MeshEXT, class: output,
		shape: rule.Bool, vuids: vuids{7034, 7035, 7036}, mesh: meshVUIDs{7038, 7036, 10589, 10590},
	},
	{
		id: spirv.BuiltInPrimitivePointIndicesEXT, stages: typed.MeshEXT, class: output,
		shape: i32, outer: array, vuids: vuids{7041, 7043, 7044}, mesh: meshVUIDs{length: 7046},
	},
	{
		id: spirv.BuiltInPrimitiveLineIndicesEXT, stages: typed.MeshEXT, class: output,
		shape: i32 | rule.Vec2, outer: array, vuids: vuids{7047, 7049, 7050}, mesh: meshVUIDs{length: 7052},
	},
	{
		id: spirv.BuiltInPrimitiveTriangleIndicesEXT, stages: typed.MeshEXT, class: output,
		shape: i32 | rule.Vec3, outer: array, vuids: vuids{7053, 7055, 7056}, mesh: meshVUIDs{length: 7058},
	},
	{
		id: spirv.BuiltInPrimitiveCountNV, stages: typed.MeshNV, class: output,
		shape: i32, vuids: vuids{4327, 4328, 4329},
	},
	{
		id: spirv.BuiltInPrimitiveIndicesNV, stages: typed.MeshNV, class: output,
		shape: i32, outer: array, vuids: vuids{4338, 4339, 4340},
	},
	{id: spirv.BuiltInTaskCountNV, stages: typed.TaskNV, class: output, shape: i32, vuids: vuids{4384, 4385, 4386}},
	{
		id: spirv.BuiltInMeshViewCountNV, stages: typed.MeshNV | typed.TaskNV, class: input,
		shape: i32, vuids: vuids{4287, 4288, 4289},
	},
	{
		id: spirv.BuiltInMeshViewIndicesNV, stages: typed.MeshNV | typed.TaskNV, class: input,
		shape: i32, outer: array, vuids: vuids{4290, 4291, 4292},
	},
	{
		id: spirv.BuiltInClipDistancePerViewNV, stages: typed.MeshNV, class: output,
		shape: f32, outer: array2D, perVertex: true, vuids: vuids{4192, 4193, 4195}, perView: 4194,
	},
	{
		id: spirv.BuiltInCullDistancePerViewNV, stages: typed.MeshNV, class: output,
		shape: f32, outer: array2D, perVertex: true, vuids: vuids{4201, 4202, 4204}, perView: 4203,
	},
	{
		id: spirv.BuiltInLayerPerViewNV, stages: typed.MeshNV, class: output,
		shape: i32, outer: array, perVertex: true, vuids: vuids{4277, 4278, 4280}, perView: 4279,
	},
	{
		id: spirv.BuiltInPositionPerViewNV, stages: preRaster &^ typed.MeshEXT, class: either,
		shape: f32 | rule.Vec4, outer: array, perVertex: true, vuids: vuids{4322, 4324, 4325},
		byStage: []stageClass{{typed.Vertex | typed.Mesh, output, 4323}},
	},
	{
		id: spirv.BuiltInViewportMaskPerViewNV, stages: preRaster &^ typed.MeshEXT, class: output,
		shape: i32, outer: array, perVertex: true, vuids: vuids{4412, 4413, 4414},
	},

	// Ray tracing.
	{
		id: spirv.BuiltInLaunchIdKHR, stages: typed.RayTracing, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4266, 4267, 4268},
	},
	{
		id: spirv.BuiltInLaunchSizeKHR, stages: typed.RayTracing, class: input,
		shape: i32 | rule.Vec3, vuids: vuids{4269, 4270, 4271},
	},
	{id: spirv.BuiltInCullMaskKHR, stages: onRay, class: input, shape: i32, vuids: vuids{6735, 6736, 6737}},
	{id: spirv.BuiltInCurrentRayTimeNV, stages: onRay, class: input, shape: f32, vuids: vuids{4942, 4943, 4944}},
	{id: spirv.BuiltInIncomingRayFlagsKHR, stages: onRay, class: input, shape: i32, vuids: vuids{4248, 4249, 4250}},
	{id: spirv.BuiltInRayTmaxKHR, stages: onRay, class: input, shape: f32, vuids: vuids{4348, 4349, 4350}},
	{id: spirv.BuiltInRayTminKHR, stages: onRay, class: input, shape: f32, vuids: vuids{4351, 4352, 4353}},
	{
		id: spirv.BuiltInWorldRayDirectionKHR, stages: onRay, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4428, 4429, 4430},
	},
	{
		id: spirv.BuiltInWorldRayOriginKHR, stages: onRay, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4431, 4432, 4433},
	},
	{
		id: spirv.BuiltInInstanceCustomIndexKHR, stages: onGeometry, class: input,
		shape: i32, vuids: vuids{4251, 4252, 4253},
	},
	{id: spirv.BuiltInInstanceId, stages: onGeometry, class: input, shape: i32, vuids: vuids{4254, 4255, 4256}},
	{
		id: spirv.BuiltInObjectRayDirectionKHR, stages: onGeometry, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4299, 4300, 4301},
	},
	{
		id: spirv.BuiltInObjectRayOriginKHR, stages: onGeometry, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{4302, 4303, 4304},
	},
	{
		id: spirv.BuiltInObjectToWorldKHR, stages: onGeometry, class: input,
		shape: f32 | rule.Vec3, outer: matrix, length: 4, vuids: vuids{4305, 4306, 4307},
	},
	{
		id: spirv.BuiltInRayGeometryIndexKHR, stages: onGeometry, class: input,
		shape: i32, vuids: vuids{4345, 4346, 4347},
	},
	{
		id: spirv.BuiltInWorldToObjectKHR, stages: onGeometry, class: input,
		shape: f32 | rule.Vec3, outer: matrix, length: 4, vuids: vuids{4434, 4435, 4436},
	},
	{id: spirv.BuiltInClusterIDNV, stages: onHit, class: input, shape: i32, vuids: vuids{10531, 10532, 10533}},
	{id: spirv.BuiltInHitIsLSSNV, stages: onHit, class: input, shape: rule.Bool, vuids: vuids{10516, 10517, 10518}},
	{id: spirv.BuiltInHitIsSphereNV, stages: onHit, class: input, shape: rule.Bool, vuids: vuids{10513, 10514, 10515}},
	{id: spirv.BuiltInHitKindKHR, stages: onHit, class: input, shape: i32, vuids: vuids{4242, 4243, 4244}},
	{
		id: spirv.BuiltInHitSpherePositionNV, stages: onHit, class: input,
		shape: f32 | rule.Vec3, vuids: vuids{10519, 10520, 10521},
	},
	{id: spirv.BuiltInHitSphereRadiusNV, stages: onHit, class: input, shape: f32, vuids: vuids{10522, 10523, 10524}},
	{id: spirv.BuiltInHitTNV, stages: onHit, class: input, shape: f32, vuids: vuids{4245, 4246, 4247}},
	{
		id: spirv.BuiltInHitLSSPositionsNV, stages: onHit, class: input,
		shape: f32 | rule.Vec3, outer: array, length: 2, vuids: vuids{10525, 10526, 10527},
	},
	{
		id: spirv.BuiltInHitLSSRadiiNV, stages: onHit, class: input,
		shape: f32, outer: array, length: 2, vuids: vuids{10528, 10529, 10530},
	},
	{
		id: spirv.BuiltInHitTriangleVertexPositionsKHR, stages: onHit, class: input,
		shape: f32 | rule.Vec3, outer: array, length: 3, vuids: vuids{8747, 8748, 8749},
	},

	// The device.
	{id: spirv.BuiltInDeviceIndex, class: input, shape: i32, vuids: vuids{0, 4205, 4206}},
	{id: spirv.BuiltInSMCountNV, class: input, shape: i32, vuids: vuids{0, 4363, 4364}},
	{id: spirv.BuiltInSMIDNV, class: input, shape: i32, vuids: vuids{0, 4365, 4366}},
	{id: spirv.BuiltInWarpsPerSMNV, class: input, shape: i32, vuids: vuids{0, 4418, 4419}},
	{id: spirv.BuiltInWarpIDNV, class: input, shape: i32, vuids: vuids{0, 4420, 4421}},
	{id: spirv.BuiltInCoreCountARM, class: input, shape: i32, vuids: vuids{0, 7595, 7596}},
	{id: spirv.BuiltInCoreMaxIDARM, class: input, shape: i32, vuids: vuids{0, 7597, 7598}},
	{id: spirv.BuiltInCoreIDARM, class: input, shape: i32, vuids: vuids{0, 7599, 7600}},
	{id: spirv.BuiltInWarpMaxIDARM, class: input, shape: i32, vuids: vuids{0, 7601, 7602}},
	{id: spirv.BuiltInWarpIDARM, class: input, shape: i32, vuids: vuids{0, 7603, 7604}},
	{id: spirv.BuiltInShaderIndexAMDX, class: input, shape: i32, vuids: vuids{0, 9175, 9176}},
	{id: spirv.BuiltInSamplerHeapEXT, class: heap, vuids: vuids{class: 11239}, whole: true},
	{id: spirv.BuiltInResourceHeapEXT, class: heap, vuids: vuids{class: 11241}, whole: true},
}
