// The statements that no rule cites, in groups that have one reason.

package statements

var groups = [...]Group{
	{
		Kind: Elsewhere, Rule: "encoding",
		Reason: "A file that is empty, is not a whole number of words or does not fit the grammar breaks this rule.",
		vuids:  `VkShaderModuleCreateInfo: codeSize-01085 codeSize-08735 pCode-08736`,
	},
	{
		Kind: Elsewhere, Rule: "environment-capability",
		Reason: "This statement gathers all the standalone ones. Every rule of the environment checks a part of it, " +
			"and cites its own.",
		vuids: `VkShaderModuleCreateInfo: pCode-08737`,
	},
	{
		Kind: Elsewhere, Rule: "missing-capability",
		Reason: "The finding names the capability, and has no VUID.",
		vuids: `VkShaderModuleCreateInfo: pCode-08738 StandaloneSpirv: TileAttachmentQCOM-10689
			NonCoherentTileAttachmentReadQCOM-10690 TileShadingRateQCOM-10691`,
	},
	{
		Kind: Elsewhere, Rule: "builtin-stage",
		Reason: "This is another name for FragSizeEXT or FragInvocationCountEXT, whose VUID the finding has.",
		vuids:  `FragmentSizeNV: FragmentSizeNV-04226 InvocationsPerPixelNV: InvocationsPerPixelNV-04260`,
	},
	{
		Kind: Elsewhere, Rule: "builtin-storage-class",
		Reason: "This is another name for FragSizeEXT or FragInvocationCountEXT, whose VUID the finding has.",
		vuids:  `FragmentSizeNV: FragmentSizeNV-04227 InvocationsPerPixelNV: InvocationsPerPixelNV-04261`,
	},
	{
		Kind: Elsewhere, Rule: "builtin-type",
		Reason: "This is another name for FragSizeEXT or FragInvocationCountEXT, whose VUID the finding has.",
		vuids:  `FragmentSizeNV: FragmentSizeNV-04228 InvocationsPerPixelNV: InvocationsPerPixelNV-04262`,
	},
	{
		Kind: Elsewhere, Rule: "derivative-group-size",
		Reason: "This is another name for the KHR mode, whose VUID the finding has.",
		vuids:  `StandaloneSpirv: DerivativeGroupQuadsNV-04684 DerivativeGroupLinearNV-04778`,
	},
	{
		Kind: Elsewhere, Rule: "semantics-order",
		Reason: "The finding has 13551, as spirv-val's does.",
		vuids:  `StandaloneSpirv: MemorySemantics-10874`,
	},
	{
		Kind: Elsewhere, Rule: "image-type",
		Reason: "The finding has 04657, as spirv-val's does.",
		vuids:  `StandaloneSpirv: OpTypeSampledImage-06671`,
	},
	{
		Kind: Elsewhere, Rule: "location-overlap",
		Reason: "The finding has 08721 for inputs and 08722 for outputs, which say the same of every stage.",
		vuids:  `StandaloneSpirv: Output-10586 Output-10587 Input-10588`,
	},
	{
		Kind: Elsewhere, Rule: "decoration-storage-class",
		Reason: "The finding has 06672, which lists the storage classes that may have a Component.",
		vuids:  `StandaloneSpirv: TileAttachmentQCOM-10696`,
	},
	{
		Kind: Elsewhere, Rule: "layout-missing",
		Reason: "The finding names the offset or stride that is missing, and has no VUID.",
		vuids:  `StandaloneSpirv: Result-11346`,
	},
	{
		Kind: Elsewhere, Rule: "reconvergence-repack",
		Reason: "The finding has the same number among the standalone statements.",
		vuids:  `RuntimeSpirv: MaximallyReconvergesKHR-09565`,
	},
	{
		Kind: Elsewhere, Rule: "long-vector",
		Reason: "The finding has the same number among the standalone statements. With a device, the capability " +
			"needs the feature.",
		vuids: `RuntimeSpirv: None-12295`,
	},
	{
		Kind: Elsewhere, Rule: "variable-environment",
		Reason: "The finding has the same number among the standalone statements.",
		vuids:  `RuntimeSpirv: Type-12297`,
	},
	{
		Kind: Elsewhere, Rule: "pipeline-primitive-id",
		Reason: "With --pipeline, a stage that never writes PrimitiveId is found, as 00740 or 06264. Whether it does " +
			"on every path that it takes is known only at run time.",
		vuids: `PrimitiveId: Fragment-04331 Fragment-04332`,
	},
	{
		Kind: Elsewhere, Rule: "pipeline-ray-data",
		Reason: "With --pipeline, a payload that no stage passes is noted. Which shaders a ray can reach is in the " +
			"shader binding table.",
		vuids: `RuntimeSpirv: OpTraceRayKHR-11855`,
	},

	{
		Kind:   API,
		Reason: "It is about the struct that the application passes, and nothing in the module.",
		vuids: `VkShaderModuleCreateInfo: sType-sType flags-zerobitmask pCode-parameter VkPipelineShaderStageCreateInfo:
			stage-00706 stage-08771 stage-06845 stage-06844 stage-06848 sType-sType pNext-pNext sType-unique
			flags-parameter stage-parameter module-parameter pName-parameter pSpecializationInfo-parameter`,
	},
	{
		Kind:   API,
		Reason: "It is about GLSL source given to the driver in place of a module. spv2ir reads only SPIR-V.",
		vuids:  `VkShaderModuleCreateInfo: pCode-07912 pCode-01379`,
	},
	{
		Kind: API,
		Reason: "It depends on the subgroup flags of the stage, or on the subgroup size that the application " +
			"requires of it.",
		vuids: `VkPipelineShaderStageCreateInfo: flags-02784 flags-02785 flags-08988 pNext-02754 pNext-02755 pNext-02756
			pNext-02757 flags-02758 flags-02759 RuntimeSpirv: OpTypeCooperativeMatrixKHR-10770
			OpTypeCooperativeMatrixKHR-10771`,
	},
	{
		Kind: API,
		Reason: "It depends on how the application maps bindings to heaps, addresses or push data when it makes the " +
			"stage.",
		vuids: `VkPipelineShaderStageCreateInfo: descriptorHeap-11314 pNext-11315 pNext-11316 pNext-11317 pNext-11318
			pNext-11378 pNext-11399 RuntimeSpirv: DescriptorSet-11385 source-11387 DescriptorSet-11388`,
	},
	{
		Kind:   API,
		Reason: "It depends on which descriptor the application has written at that place in the heap.",
		vuids: `RuntimeSpirv: Result-11340 Result-11341 Result-11342 Result-11343 Result-11345 Image-11379 Image-11380
			Image-11382`,
	},
	{
		Kind: API,
		Reason: "It depends on the shapes and types that the device lists in answer to a query. A profile does not " +
			"hold them.",
		vuids: `RuntimeSpirv: OpTypeCooperativeMatrixNV-06316 OpTypeCooperativeMatrixMulAddNV-10059
			OpTypeCooperativeMatrixKHR-10163 OpCooperativeMatrixMulAddKHR-10060
			cooperativeMatrixFlexibleDimensions-10165 cooperativeMatrixFlexibleDimensions-10166
			OpCooperativeVectorMatrixMulNV-10089 OpTypeCooperativeVector-10095`,
	},
	{
		Kind:   API,
		Reason: "It depends on how the acceleration structure that is bound was built.",
		vuids: `HitTriangleVertexPositionsKHR: None-08751 RuntimeSpirv: OpRayQueryInitializeKHR-06352
			OpRayQueryGenerateIntersectionKHR-06354 flags-08761 OpTraceRayKHR-06359 OpTraceRayKHR-06360
			OpTraceRayMotionNV-06365 OpHitObjectTraceRayMotionNV-07704 OpHitObjectTraceRayMotionNV-07709 flags-11875
			flags-11876`,
	},
	{
		Kind:   API,
		Reason: "It depends on the flags that the ray tracing pipeline is made with.",
		vuids: `RuntimeSpirv: OpTraceRayKHR-06553 OpTraceRayKHR-06554 OpTraceRayMotionNV-06367
			OpHitObjectTraceRayMotionNV-07711 OpHitObjectTraceRayNV-07715 OpHitObjectTraceRayNV-07716
			OpHitObjectTraceRayMotionEXT-11877 OpHitObjectTraceRayEXT-11886 OpHitObjectTraceRayEXT-11887`,
	},
	{
		Kind:   API,
		Reason: "It depends on the image that is bound: whether it is sparse, or how many samples it has.",
		vuids:  `RuntimeSpirv: None-06287 samples-08725 samples-08726`,
	},
	{
		Kind:   API,
		Reason: "It depends on how the buffer behind an address was made.",
		vuids:  `RuntimeSpirv: PhysicalStorageBuffer64-11819 protectedNoFault-09645`,
	},
	{
		Kind:   API,
		Reason: "It depends on how the samplers that are bound were made.",
		vuids: `RuntimeSpirv: OpImageBlockMatchSSDQCOM-06985 OpImageBlockMatchSSDQCOM-06986
			OpImageBlockMatchSSDQCOM-06987 OpImageBlockMatchWindow-09222 OpImageBlockMatchWindow-09223
			OpImageBlockMatchWindow-09224 pNext-09226`,
	},
	{
		Kind: API,
		Reason: "It depends on whether the sampler or the view that is bound converts YCbCr, which a module does not " +
			"say.",
		vuids: `RuntimeSpirv: OpTypeSampler-12203 OpTypeImage-12204 None-12205 OpTypeSampledImage-12206
			OpTypeImage-12207 OpTypeSampledImage-12208 ConstOffset-10718`,
	},
	{
		Kind:   API,
		Reason: "It depends on the subpass: its view mask, or its flags.",
		vuids:  `ViewportMaskPerViewNV: ViewportMaskPerViewNV-04416 RuntimeSpirv: SampleRateShading-06378`,
	},
	{
		Kind:   API,
		Reason: "It depends on the pipeline's state for sample shading.",
		vuids:  `RuntimeSpirv: minSampleShading-08731 minSampleShading-08732`,
	},
	{
		Kind: API,
		Reason: "It depends on the render pass in which a tile shader runs: its tiles, or the attachments behind the " +
			"variables.",
		vuids: `RuntimeSpirv: TileShadingQCOM-10700 TileShadingQCOM-10701 z-10704 tileSize-10705 OpTypeImage-10707
			OpTypeImage-10708 OpTypeImage-10709 OpTypeImage-10710 OpTypeSampledImage-10711`,
	},
	{
		Kind:   API,
		Reason: "It depends on the constants and resources that the application gives a data graph pipeline.",
		vuids:  `RuntimeSpirv: pNext-09921 pNext-09923`,
	},

	{
		Kind: RunTime,
		Reason: "It depends on whether invocations agree on a value. Their inputs decide that: an index that may " +
			"differ between them need not do so.",
		vuids: `StandaloneSpirv: None-04745 RuntimeSpirv: UniformBufferArrayNonUniformIndexing-10134
			SampledImageArrayNonUniformIndexing-10135 StorageBufferArrayNonUniformIndexing-10136
			StorageImageArrayNonUniformIndexing-10137 InputAttachmentArrayNonUniformIndexing-10138
			UniformTexelBufferArrayNonUniformIndexing-10139 StorageTexelBufferArrayNonUniformIndexing-10140
			subgroupSize-10141 subgroupSize-10142 subgroupSize-10143 subgroupSize-10144 subgroupSize-10145
			subgroupSize-10146 subgroupSize-10147 None-10148 subgroupSize-10149 OpImageSampleWeightedQCOM-06979
			OpImageBlockMatchSADQCOM-06982 OpImageBoxFilterQCOM-06990 OpImageBlockMatchWindow-09219`,
	},
	{
		Kind:   RunTime,
		Reason: "It depends on the values that the shader computes for the vertices of one primitive.",
		vuids:  `VkPipelineShaderStageCreateInfo: stage-02596 stage-02597`,
	},
	{
		Kind:   RunTime,
		Reason: "It depends on what the ray has hit when the shader runs.",
		vuids:  `HitTriangleVertexPositionsKHR: HitTriangleVertexPositionsKHR-08750`,
	},
	{
		Kind:   RunTime,
		Reason: "It depends on the value of an address.",
		vuids:  `RuntimeSpirv: PhysicalStorageBuffer64-06315`,
	},
	{
		Kind:   RunTime,
		Reason: "It depends on the values of the indexes, and on a flag of the pipeline.",
		vuids:  `RuntimeSpirv: None-10834`,
	},
	{
		Kind:   RunTime,
		Reason: "Its bound grows with the size of the fragment, which the shading rate sets as the shader runs.",
		vuids:  `RuntimeSpirv: Offset-06344 Offset-06345 Offset-06346 Offset-06347`,
	},
	{
		Kind:   RunTime,
		Reason: "It depends on the coordinates that the shader computes, and on the tile that it runs in.",
		vuids:  `RuntimeSpirv: Coordinate-10713 Coordinate-10714`,
	},

	{
		Kind: NotInSPIRV,
		Reason: "SPIR-V's published grammar has neither the cluster culling stage nor its built-ins, so a module " +
			"with them cannot be read.",
		vuids: `ClusterIDHUAWEI: ClusterIDHUAWEI-07797 ClusterIDHUAWEI-07798 FirstIndexHUAWEI: FirstIndexHUAWEI-07799
			FirstIndexHUAWEI-07800 FirstInstanceHUAWEI: FirstInstanceHUAWEI-07801 FirstInstanceHUAWEI-07802
			FirstVertexHUAWEI: FirstVertexHUAWEI-07803 FirstVertexHUAWEI-07804 IndexCountHUAWEI: IndexCountHUAWEI-07805
			IndexCountHUAWEI-07806 InstanceCountHUAWEI: InstanceCountHUAWEI-07807 InstanceCountHUAWEI-07808
			VertexCountHUAWEI: VertexCountHUAWEI-07809 VertexCountHUAWEI-07810 VertexOffsetHUAWEI:
			VertexOffsetHUAWEI-07811 VertexOffsetHUAWEI-07812 VkPipelineShaderStageCreateInfo:
			clustercullingShader-07813 ClusterShadingRateHUAWEI: ClusterShadingRateHUAWEI-09448
			ClusterShadingRateHUAWEI-09449`,
	},
	{
		Kind: NotInSPIRV,
		Reason: "It is about an earlier revision of SPV_AMDX_shader_enqueue. The grammar no longer has that " +
			"built-in, storage class or instruction.",
		vuids: `CoalescedInputCountAMDX: CoalescedInputCountAMDX-09172 CoalescedInputCountAMDX-09173
			CoalescedInputCountAMDX-09174 RuntimeSpirv: maxExecutionGraphShaderPayloadSize-09194
			maxExecutionGraphShaderPayloadSize-09195 maxExecutionGraphShaderPayloadCount-09196
			maxExecutionGraphShaderOutputNodes-09197`,
	},
}
