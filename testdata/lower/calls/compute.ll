target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@shared = internal addrspace(3) externally_initialized global [16 x float] undef, align 4
@image = external addrspace(2) constant target("spirv.Image", i32, 1, 0, 0, 0, 2, 33), align 8, !spirv.Decorations !2
@texture = external addrspace(2) constant target("spirv.Image", i32, 1, 0, 0, 0, 1, 0), align 8, !spirv.Decorations !4

define spir_func void @main() #0 {
entry:
  %0 = alloca target("spirv.RayQueryKHR"), align 8
  %1 = call spir_func i1 @_Z26__spirv_RayQueryProceedKHRPPU3AS119__spirv_RayQueryKHR(ptr %0)
  %2 = call spir_func float @_Z35__spirv_RayQueryGetIntersectionTKHRPPU3AS119__spirv_RayQueryKHRi(ptr %0, i32 0)
  %3 = call spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32 3, i1 %1)
  %4 = call spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32 3, i32 0, <4 x i32> %3)
  %5 = call spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiijj(i32 3, i32 3, i32 %4, i32 4)
  %6 = load target("spirv.Image", i32, 1, 0, 0, 0, 2, 33), ptr addrspace(2) @image, align 8
  %7 = call spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint4PU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 2, 33) %6, <2 x i32> zeroinitializer, i32 1536, i32 2)
  call spir_func void @_Z18__spirv_ImageWritePU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_iDv4_j(target("spirv.Image", i32, 1, 0, 0, 0, 2, 33) %6, <2 x i32> zeroinitializer, <4 x i32> %7)
  %8 = call spir_func ptr addrspace(111) @_Z25__spirv_ImageTexelPointerPU3AS2PU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_ii(ptr addrspace(2) @image, <2 x i32> zeroinitializer, i32 0)
  %9 = atomicrmw add ptr addrspace(111) %8, i32 %5 syncscope("workgroup") monotonic
  %10 = load target("spirv.Image", i32, 1, 0, 0, 0, 1, 0), ptr addrspace(2) @texture, align 8
  %11 = call spir_func <4 x i32> @_Z25__spirv_ImageFetch_Ruint4PU3AS131__spirv_Image__uint_1_0_0_0_1_0Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0) %10, <2 x i32> zeroinitializer, i32 2, i32 0)
  %12 = call spir_func <4 x i32> @_Z34__spirv_ImageFetch_Ruint4_volatilePU3AS131__spirv_Image__uint_1_0_0_0_1_0Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0) %10, <2 x i32> zeroinitializer, i32 2050, i32 0)
  %13 = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2PU3AS3fiiii(ptr addrspace(3) @shared, i32 0, i32 4, i32 2, i32 16)
  %14 = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z79__spirv_CompositeConstruct_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2f(float %2)
  %15 = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z12__spirv_FAddPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2S1_(target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) %13, target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) %14)
  %16 = call spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2(target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) poison)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 264)
  call spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS3fPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2ii(ptr addrspace(3) @shared, target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) %15, i32 0, i32 4)
  %17 = call spir_func i8 @_Z31__spirv_FConvert_RFloat8E4M3EXTf(float %2)
  %18 = call spir_func i8 @_Z42__spirv_FConvert_RFloat8E4M3EXT_satlargestf(float %2), !spirv.Decorations !24
  %19 = call spir_func i8 @_Z31__spirv_FConvert_RFloat8E5M2EXTf(float %2)
  %20 = call spir_func float @_Z23__spirv_FConvert_Rfloat13Float8E4M3EXT(i8 %17)
  %21 = call spir_func float @_Z23__spirv_FConvert_Rfloat13Float8E5M2EXT(i8 %19)
  ret void
}

declare !spirv.Op !5 spir_func i1 @_Z26__spirv_RayQueryProceedKHRPPU3AS119__spirv_RayQueryKHR(ptr) #1
declare !spirv.Op !6 spir_func float @_Z35__spirv_RayQueryGetIntersectionTKHRPPU3AS119__spirv_RayQueryKHRi(ptr, i32) #2
declare !spirv.Op !7 spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32, i1) #3
declare !spirv.Op !8 spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32, i32, <4 x i32>) #3
declare !spirv.Op !9 spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiijj(i32, i32, i32, i32) #3
declare !spirv.Op !10 spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint4PU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 2, 33), <2 x i32>, i32, i32) #4
declare !spirv.Op !11 spir_func void @_Z18__spirv_ImageWritePU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_iDv4_j(target("spirv.Image", i32, 1, 0, 0, 0, 2, 33), <2 x i32>, <4 x i32>) #5
declare !spirv.Op !12 spir_func ptr addrspace(111) @_Z25__spirv_ImageTexelPointerPU3AS2PU3AS132__spirv_Image__uint_1_0_0_0_2_33Dv2_ii(ptr addrspace(2), <2 x i32>, i32) #6
declare !spirv.Op !13 spir_func <4 x i32> @_Z25__spirv_ImageFetch_Ruint4PU3AS131__spirv_Image__uint_1_0_0_0_1_0Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0), <2 x i32>, i32, i32) #7
declare !spirv.Op !13 spir_func <4 x i32> @_Z34__spirv_ImageFetch_Ruint4_volatilePU3AS131__spirv_Image__uint_1_0_0_0_1_0Dv2_iii(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0), <2 x i32>, i32, i32) #4
declare !spirv.Op !14 !spirv.Element !15 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2PU3AS3fiiii(ptr addrspace(3), i32, i32, i32, i32) #8
declare !spirv.Op !16 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z79__spirv_CompositeConstruct_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2f(float) #9
declare !spirv.Op !17 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2) @_Z12__spirv_FAddPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2S1_(target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2), target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2)) #9
declare !spirv.Op !18 spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2(target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2)) #9
declare !spirv.Op !19 spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #10
declare !spirv.Op !20 !spirv.Element !15 spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS3fPU3AS143__spirv_CooperativeMatrixKHR__float_3_4_4_2ii(ptr addrspace(3), target("spirv.CooperativeMatrixKHR", float, 3, 4, 4, 2), i32, i32) #11
declare !spirv.Op !21 !spirv.Encodings !22 spir_func i8 @_Z31__spirv_FConvert_RFloat8E4M3EXTf(float) #12
declare !spirv.Op !21 !spirv.Decorations !24 !spirv.Encodings !22 spir_func i8 @_Z42__spirv_FConvert_RFloat8E4M3EXT_satlargestf(float) #12
declare !spirv.Op !21 !spirv.Encodings !25 spir_func i8 @_Z31__spirv_FConvert_RFloat8E5M2EXTf(float) #12
declare !spirv.Op !21 !spirv.Encodings !26 spir_func float @_Z23__spirv_FConvert_Rfloat13Float8E4M3EXT(i8) #12
declare !spirv.Op !21 !spirv.Encodings !27 spir_func float @_Z23__spirv_FConvert_Rfloat13Float8E5M2EXT(i8) #12

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" convergent }
attributes #1 = { nounwind }
attributes #2 = { nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #3 = { convergent nounwind willreturn memory(argmem: read, inaccessiblemem: read) }
attributes #4 = { nounwind willreturn memory(read, inaccessiblemem: readwrite) }
attributes #5 = { nounwind willreturn }
attributes #6 = { nounwind willreturn memory(argmem: read) }
attributes #7 = { nounwind willreturn memory(read) }
attributes #8 = { convergent nounwind willreturn memory(read, inaccessiblemem: readwrite) }
attributes #9 = { convergent nounwind willreturn memory(none) }
attributes #10 = { convergent nounwind }
attributes #11 = { convergent nounwind willreturn }
attributes #12 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!29}
!spirv.ExecutionMode = !{!30}
!spirv.MemoryModel = !{!31}
!spirv.Capabilities = !{!32}
!spirv.Extensions = !{!33}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 33, i32 1} ; Binding 1
!4 = !{!0, !3}
!5 = !{i32 4477} ; OpRayQueryProceedKHR
!6 = !{i32 6018} ; OpRayQueryGetIntersectionTKHR
!7 = !{i32 339} ; OpGroupNonUniformBallot
!8 = !{i32 342} ; OpGroupNonUniformBallotBitCount
!9 = !{i32 357} ; OpGroupNonUniformUMax
!10 = !{i32 98} ; OpImageRead
!11 = !{i32 99} ; OpImageWrite
!12 = !{i32 60} ; OpImageTexelPointer
!13 = !{i32 95} ; OpImageFetch
!14 = !{i32 4457} ; OpCooperativeMatrixLoadKHR
!15 = !{float poison}
!16 = !{i32 80} ; OpCompositeConstruct
!17 = !{i32 129} ; OpFAdd
!18 = !{i32 4460} ; OpCooperativeMatrixLengthKHR
!19 = !{i32 224} ; OpControlBarrier
!20 = !{i32 4458} ; OpCooperativeMatrixStoreKHR
!21 = !{i32 115} ; OpFConvert
!22 = !{!"Float8E4M3EXT", null}
!23 = !{i32 4216} ; SaturatedToLargestFloat8NormalConversionEXT
!24 = !{!23}
!25 = !{!"Float8E5M2EXT", null}
!26 = !{null, !"Float8E4M3EXT"}
!27 = !{null, !"Float8E5M2EXT"}
!28 = !{ptr addrspace(3) @shared, ptr addrspace(2) @image, ptr addrspace(2) @texture}
!29 = !{ptr @main, !"GLCompute", !"main", !28}
!30 = !{ptr @main, i32 17, i32 32, i32 1, i32 1} ; LocalSize 32 1 1
!31 = !{i32 0, i32 3} ; Logical Vulkan
!32 = !{!"Shader", !"VulkanMemoryModel", !"GroupNonUniformClustered", !"GroupNonUniformBallot", !"RayQueryKHR", !"CooperativeMatrixKHR", !"Float8EXT"}
!33 = !{!"SPV_EXT_float8", !"SPV_KHR_cooperative_matrix", !"SPV_KHR_ray_query"}
