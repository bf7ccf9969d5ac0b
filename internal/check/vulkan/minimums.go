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
	case MinTexelOffset, MinTexelGatherOffset:
		return -8
	case MaxTexelOffset, MaxTexelGatherOffset:
		return 7
	case MaxVertexInputAttributes:
		return 16
	case MaxVertexOutputComponents, MaxFragmentInputComponents, MaxGeometryInputComponents, MaxGeometryOutputComponents,
		MaxTessellationControlPerVertexInputComponents, MaxTessellationControlPerVertexOutputComponents,
		MaxTessellationEvaluationInputComponents, MaxTessellationEvaluationOutputComponents, MaxComputeWorkGroupSizeZ:
		return 64
	case MaxTessellationControlPerPatchOutputComponents:
		return 120
	case MaxFragmentOutputAttachments:
		return 4
	case MaxFragmentCombinedOutputResources:
		return since(V1_4, 4, 16)
	case MaxComputeWorkGroupInvocations, MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY:
		return since(V1_4, 128, 256)
	case MaxComputeSharedMemorySize, MaxTaskPayloadSize:
		return 16384
	case SubgroupSupportedStages:
		return since(V1_1, 0, SHADER_STAGE_COMPUTE_BIT)
	case SubgroupSupportedOperations:
		return since(V1_1, 0, SUBGROUP_FEATURE_BASIC_BIT)
	case ShaderSignedZeroInfNanPreserveFloat16, ShaderSignedZeroInfNanPreserveFloat32:
		return since(V1_4, 0, 1)
	case MaxTransformFeedbackStreams:
		return 1
	case MaxTransformFeedbackStreamDataSize, MaxTransformFeedbackBufferDataSize, MaxTransformFeedbackBufferDataStride:
		return 512
	case MaxMeshOutputVertices, MaxMeshOutputPrimitives, MaxMeshOutputVerticesNV, MaxMeshOutputPrimitivesNV:
		return 256
	case MaxTaskWorkGroupInvocations, MaxTaskWorkGroupSizeX, MaxTaskWorkGroupSizeY, MaxTaskWorkGroupSizeZ,
		MaxMeshWorkGroupInvocations, MaxMeshWorkGroupSizeX, MaxMeshWorkGroupSizeY, MaxMeshWorkGroupSizeZ,
		MaxMeshOutputComponents:
		return 128
	case MaxTaskSharedMemorySize, MaxTaskPayloadAndSharedMemorySize:
		return 32768
	case MaxMeshSharedMemorySize, MaxMeshPayloadAndSharedMemorySize:
		return 28672
	case ShaderTensorSupportedStages:
		return SHADER_STAGE_COMPUTE_BIT
	case MaxTensorShaderAccessArrayLength, MaxTensorShaderAccessSize:
		return 4
	case MaxTileShadingRateWidth, MaxTileShadingRateHeight:
		return 8
	case MaxPerStageDescriptorSamplers, MaxPerStageDescriptorSampledImages, MaxPerStageDescriptorAccelerationStructures,
		MaxDescriptorSetAccelerationStructures, MaxDescriptorSetAccelerationStructuresNV,
		MaxPerStageDescriptorSetStorageTensors, MaxDescriptorSetStorageTensors:
		return 16
	case MaxPerStageDescriptorStorageBuffers, MaxPerStageDescriptorStorageImages, MaxPerStageDescriptorInputAttachments,
		MaxDescriptorSetInputAttachments:
		return 4
	case MaxPerStageDescriptorUniformBuffers:
		return since(V1_4, 12, 15)
	case MaxPerStageResources:
		return since(V1_4, 128, 200)
	case MaxDescriptorSetSamplers, MaxDescriptorSetSampledImages:
		return 96
	case MaxDescriptorSetUniformBuffers:
		return since(V1_4, 72, 90)
	case MaxDescriptorSetStorageBuffers:
		return since(V1_4, 24, 96)
	case MaxDescriptorSetStorageImages:
		return since(V1_4, 24, 144)
	case MaxPerStageDescriptorUpdateAfterBindSamplers, MaxDescriptorSetUpdateAfterBindSamplers,
		MaxPerStageDescriptorUpdateAfterBindStorageBuffers, MaxDescriptorSetUpdateAfterBindStorageBuffers,
		MaxPerStageDescriptorUpdateAfterBindSampledImages, MaxDescriptorSetUpdateAfterBindSampledImages,
		MaxPerStageDescriptorUpdateAfterBindStorageImages, MaxDescriptorSetUpdateAfterBindStorageImages,
		MaxPerStageDescriptorUpdateAfterBindAccelerationStructures, MaxDescriptorSetUpdateAfterBindAccelerationStructures,
		MaxPerStageDescriptorUpdateAfterBindStorageTensors, MaxDescriptorSetUpdateAfterBindStorageTensors,
		MaxPerStageUpdateAfterBindResources:
		return 500000 // only with the feature that lets such a descriptor be updated after it is bound
	case MaxShaderWaitQueues:
		return 2
	}
	return 0
}

// zeroMeansAbsent reports whether profiles write 0 for the limit when they do not promise its stage.
func zeroMeansAbsent(m Member) bool {
	return m >= MaxTessellationGenerationLevel && m <= MaxGeometryTotalOutputComponents
}
