// What a device has even if its profile does not say so.

package vulkan

// Guaranteed returns the least that a device of that version has. A feature is on once a version makes it
// mandatory. A limit has the value of the specification's "Required Limits", for a device that has its feature or
// extension. vk.xml does not hold those values; only the limits that a module or a pipeline can exceed are listed.
func Guaranteed(m Member, v Version) int64 {
	since := func(raised Version, before, after int64) int64 {
		if v >= raised {
			return after
		}
		return before
	}
	mandatory := m.Info().Mandatory
	if mandatory != 0 {
		return since(mandatory, 0, 1)
	}
	switch m {
	case MaxFragmentCombinedOutputResources:
		return since(V1_4, 4, 16)
	case MaxComputeWorkGroupInvocations, MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY:
		return since(V1_4, 128, 256)
	case SubgroupSupportedStages:
		return since(V1_1, 0, SHADER_STAGE_COMPUTE_BIT)
	case SubgroupSupportedOperations:
		return since(V1_1, 0, SUBGROUP_FEATURE_BASIC_BIT)
	case ShaderSignedZeroInfNanPreserveFloat16, ShaderSignedZeroInfNanPreserveFloat32:
		return since(V1_4, 0, 1)
	case MaxPushConstantsSize:
		return since(V1_4, 128, 256)
	case MaxBoundDescriptorSets:
		return since(V1_4, 4, 7)
	case MaxPerStageDescriptorUniformBuffers:
		return since(V1_4, 12, 15)
	case MaxPerStageResources:
		return since(V1_4, 128, 200)
	case MaxDescriptorSetUniformBuffers:
		return since(V1_4, 72, 90)
	case MaxDescriptorSetStorageBuffers:
		return since(V1_4, 24, 96)
	case MaxDescriptorSetStorageImages:
		return since(V1_4, 24, 144)
	}
	return int64(sameInAllVersions[m])
}

// sameInAllVersions holds the required limits that no version has raised.
var sameInAllVersions = [NumMembers]int32{
	MinTexelOffset:                                  -8,
	MinTexelGatherOffset:                            -8,
	MaxTexelOffset:                                  7,
	MaxTexelGatherOffset:                            7,
	MaxVertexInputAttributes:                        16,
	MaxVertexOutputComponents:                       64,
	MaxFragmentInputComponents:                      64,
	MaxGeometryInputComponents:                      64,
	MaxGeometryOutputComponents:                     64,
	MaxTessellationControlPerVertexInputComponents:  64,
	MaxTessellationControlPerVertexOutputComponents: 64,
	MaxTessellationEvaluationInputComponents:        64,
	MaxTessellationEvaluationOutputComponents:       64,
	MaxComputeWorkGroupSizeZ:                        64,
	MaxTessellationControlPerPatchOutputComponents:  120,
	MaxFragmentOutputAttachments:                    4,
	MaxComputeSharedMemorySize:                      16384,
	MaxTaskPayloadSize:                              16384,
	MaxTransformFeedbackStreams:                     1,
	MaxTransformFeedbackStreamDataSize:              512,
	MaxTransformFeedbackBufferDataSize:              512,
	MaxTransformFeedbackBufferDataStride:            512,
	MaxMeshOutputVertices:                           256,
	MaxMeshOutputPrimitives:                         256,
	MaxMeshOutputVerticesNV:                         256,
	MaxMeshOutputPrimitivesNV:                       256,
	MaxTaskWorkGroupInvocations:                     128,
	MaxTaskWorkGroupSizeX:                           128,
	MaxTaskWorkGroupSizeY:                           128,
	MaxTaskWorkGroupSizeZ:                           128,
	MaxMeshWorkGroupInvocations:                     128,
	MaxMeshWorkGroupSizeX:                           128,
	MaxMeshWorkGroupSizeY:                           128,
	MaxMeshWorkGroupSizeZ:                           128,
	MaxMeshOutputComponents:                         128,
	MaxTaskSharedMemorySize:                         32768,
	MaxTaskPayloadAndSharedMemorySize:               32768,
	MaxMeshSharedMemorySize:                         28672,
	MaxMeshPayloadAndSharedMemorySize:               28672,
	ShaderTensorSupportedStages:                     SHADER_STAGE_COMPUTE_BIT,
	MaxTensorShaderAccessArrayLength:                4,
	MaxTensorShaderAccessSize:                       4,
	MaxTileShadingRateWidth:                         8,
	MaxTileShadingRateHeight:                        8,
	MaxShaderWaitQueues:                             2,

	MaxPerStageDescriptorSamplers:               16,
	MaxPerStageDescriptorStorageBuffers:         4,
	MaxPerStageDescriptorSampledImages:          16,
	MaxPerStageDescriptorStorageImages:          4,
	MaxPerStageDescriptorInputAttachments:       4,
	MaxPerStageDescriptorAccelerationStructures: 16,
	MaxPerStageDescriptorSetStorageTensors:      16,
	MaxDescriptorSetSamplers:                    96,
	MaxDescriptorSetSampledImages:               96,
	MaxDescriptorSetInputAttachments:            4,
	MaxDescriptorSetAccelerationStructures:      16,
	MaxDescriptorSetStorageTensors:              16,
	MaxDescriptorSetAccelerationStructuresNV:    16,
	MaxPushDataSize:                             256,

	// These hold only with the feature that lets such a descriptor be updated after it is bound.
	MaxPerStageDescriptorUpdateAfterBindSamplers:               500000,
	MaxDescriptorSetUpdateAfterBindSamplers:                    500000,
	MaxPerStageDescriptorUpdateAfterBindStorageBuffers:         500000,
	MaxDescriptorSetUpdateAfterBindStorageBuffers:              500000,
	MaxPerStageDescriptorUpdateAfterBindSampledImages:          500000,
	MaxDescriptorSetUpdateAfterBindSampledImages:               500000,
	MaxPerStageDescriptorUpdateAfterBindStorageImages:          500000,
	MaxDescriptorSetUpdateAfterBindStorageImages:               500000,
	MaxPerStageDescriptorUpdateAfterBindAccelerationStructures: 500000,
	MaxDescriptorSetUpdateAfterBindAccelerationStructures:      500000,
	MaxPerStageDescriptorUpdateAfterBindStorageTensors:         500000,
	MaxDescriptorSetUpdateAfterBindStorageTensors:              500000,
	MaxPerStageUpdateAfterBindResources:                        500000,

	MaxClipDistances:                            8,
	MaxCullDistances:                            8,
	MaxCombinedClipAndCullDistances:             8,
	MaxSampleMaskWords:                          1,
	MaxTessellationPatchSize:                    32,
	MaxTessellationControlTotalOutputComponents: 2048,
	MaxGeometryShaderInvocations:                32,
	MaxGeometryOutputVertices:                   256,
	MaxGeometryTotalOutputComponents:            1024,
	MaxTransformFeedbackBuffers:                 1,

	MaxMeshWorkGroupCountX:            65535,
	MaxMeshWorkGroupCountY:            65535,
	MaxMeshWorkGroupCountZ:            65535,
	MaxMeshWorkGroupTotalCount:        1 << 22,
	MaxMeshOutputMemorySize:           32768,
	MaxMeshPayloadAndOutputMemorySize: 48128,

	MaxRayHitAttributeSize:           32,
	MaxShaderBindingTableRecordIndex: 1<<28 - 1,

	MinSubgroupSize:                                 LargestSubgroup,
	CooperativeMatrixSupportedStages:                SHADER_STAGE_COMPUTE_BIT,
	CooperativeMatrixSupportedStagesNV:              SHADER_STAGE_COMPUTE_BIT,
	CooperativeVectorSupportedStages:                SHADER_STAGE_COMPUTE_BIT,
	CooperativeMatrixFlexibleDimensionsMaxDimension: 256,
	MaxCooperativeVectorComponents:                  128,
	MaxVectorComponents:                             1024,

	MaxBlockMatchRegionWidth:           64,
	MaxBlockMatchRegionHeight:          64,
	MaxBoxFilterBlockSizeHeight:        64,
	MaxExecutionGraphShaderPayloadSize: 32768,
}

// LargestSubgroup is the most invocations that a subgroup of any device has.
const LargestSubgroup = 128

// zeroMeansAbsent reports whether profiles write 0 for the limit when they do not promise its stage or its feature.
func zeroMeansAbsent(m Member) bool {
	return m >= MaxTessellationGenerationLevel && m <= MaxGeometryTotalOutputComponents ||
		m >= MaxClipDistances && m <= MaxCombinedClipAndCullDistances
}
