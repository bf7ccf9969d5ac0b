target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { i32, <4 x i32> }

@uv = external addrspace(7) constant <2 x float>, align 8, !spirv.Decorations !1
@colour = external addrspace(8) global <2 x float>, align 8, !spirv.Decorations !1
@signed = external addrspace(2) constant target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), align 8, !spirv.Decorations !4
@unsigned = external addrspace(2) constant target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), align 8, !spirv.Decorations !6
@string = private unnamed_addr addrspace(2) constant [9 x i8] c"x = \22%f\22\00"

define internal spir_func <2 x float> @spv.slope(<2 x float> %0) #0 {
entry:
  %1 = call spir_func <2 x float> @_Z12__spirv_DPdxDv2_f(<2 x float> %0)
  ret <2 x float> %1
}

define spir_func void @main() #0 {
entry:
  %0 = call spir_func <2 x float> @_Z27__spirv_InterpolateAtSamplePU3AS7Dv2_fi(ptr addrspace(7) @uv, i32 1)
  %1 = call spir_func <2 x float> @spv.slope(<2 x float> %0)
  %2 = call <2 x float> @llvm.trunc.v2f32(<2 x float> %1)
  %3 = fcmp oeq <2 x float> %1, %2
  %4 = fsub <2 x float> %1, %2
  %5 = select <2 x i1> %3, <2 x float> zeroinitializer, <2 x float> %4
  %6 = call <2 x float> @llvm.copysign.v2f32(<2 x float> %5, <2 x float> %1)
  %7 = insertvalue { <2 x float>, <2 x float> } poison, <2 x float> %6, 0
  %8 = insertvalue { <2 x float>, <2 x float> } %7, <2 x float> %2, 1
  store <2 x float> %2, ptr addrspace(8) @colour, align 4
  %9 = load target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), ptr addrspace(2) @signed, align 8
  %10 = load target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), ptr addrspace(2) @unsigned, align 8
  %11 = call spir_func <4 x i32> @_Z36__spirv_ImageSampleImplicitLod_Rint4PU3AS137__spirv_SampledImage__int_1_0_0_0_1_0Dv2_fifDv2_i(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0) %9, <2 x float> %0, i32 9, float 0.5, <2 x i32> splat (i32 1))
  %12 = call spir_func <4 x i32> @_Z37__spirv_ImageSampleImplicitLod_Ruint4PU3AS138__spirv_SampledImage__uint_1_0_0_0_1_0Dv2_f(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0) %10, <2 x float> %6)
  %13 = call spir_func { i32, <4 x i32> } @_Z42__spirv_ImageSparseSampleExplicitLod_Rint4PU3AS137__spirv_SampledImage__int_1_0_0_0_1_0Dv2_fiS2_S2_(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0) %9, <2 x float> %0, i32 4, <2 x float> %1, <2 x float> %1)
  %14 = extractvalue { i32, <4 x i32> } %13, 0
  %15 = extractvalue { i32, <4 x i32> } %13, 1
  %16 = insertvalue %struct poison, i32 %14, 0
  %17 = insertvalue %struct %16, <4 x i32> %15, 1
  %18 = call spir_func target("spirv.Image", i32, 1, 0, 0, 0, 1, 0) @_Z13__spirv_ImagePU3AS138__spirv_SampledImage__uint_1_0_0_0_1_0(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0) %10)
  %19 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS131__spirv_Image__uint_1_0_0_0_1_0i(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0) %18, i32 1)
  %20 = call spir_func i1 @_Z33__spirv_ImageSparseTexelsResidenti(i32 %14)
  call spir_func void @_Z19__spirv_DebugPrintfPU3AS2cf(ptr addrspace(2) @string, float 0.5)
  br i1 %20, label %merge, label %21

21:
  call spir_func void @_Z12__spirv_Killv()
  unreachable

merge:
  call spir_func void @_Z32__spirv_DemoteToHelperInvocationv()
  %22 = call spir_func i1 @_Z29__spirv_IsHelperInvocationEXTv()
  ret void
}

declare !spirv.Op !7 spir_func <2 x float> @_Z12__spirv_DPdxDv2_f(<2 x float>) #1
declare !spirv.Op !8 spir_func <2 x float> @_Z27__spirv_InterpolateAtSamplePU3AS7Dv2_fi(ptr addrspace(7), i32) #2
declare <2 x float> @llvm.trunc.v2f32(<2 x float>)
declare <2 x float> @llvm.copysign.v2f32(<2 x float>, <2 x float>)
declare !spirv.Op !9 spir_func <4 x i32> @_Z36__spirv_ImageSampleImplicitLod_Rint4PU3AS137__spirv_SampledImage__int_1_0_0_0_1_0Dv2_fifDv2_i(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), <2 x float>, i32, float, <2 x i32>) #3
declare !spirv.Op !9 spir_func <4 x i32> @_Z37__spirv_ImageSampleImplicitLod_Ruint4PU3AS138__spirv_SampledImage__uint_1_0_0_0_1_0Dv2_f(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), <2 x float>) #3
declare !spirv.Op !10 spir_func { i32, <4 x i32> } @_Z42__spirv_ImageSparseSampleExplicitLod_Rint4PU3AS137__spirv_SampledImage__int_1_0_0_0_1_0Dv2_fiS2_S2_(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0), <2 x float>, i32, <2 x float>, <2 x float>) #4
declare !spirv.Op !11 spir_func target("spirv.Image", i32, 1, 0, 0, 0, 1, 0) @_Z13__spirv_ImagePU3AS138__spirv_SampledImage__uint_1_0_0_0_1_0(target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 0)) #5
declare !spirv.Op !12 spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS131__spirv_Image__uint_1_0_0_0_1_0i(target("spirv.Image", i32, 1, 0, 0, 0, 1, 0), i32) #5
declare !spirv.Op !13 spir_func i1 @_Z33__spirv_ImageSparseTexelsResidenti(i32) #5
declare !spirv.Op !14 spir_func void @_Z19__spirv_DebugPrintfPU3AS2cf(ptr addrspace(2), float) #6
declare !spirv.Op !15 spir_func void @_Z12__spirv_Killv() #7
declare !spirv.Op !16 spir_func void @_Z32__spirv_DemoteToHelperInvocationv() #8
declare !spirv.Op !17 spir_func i1 @_Z29__spirv_IsHelperInvocationEXTv() #9

attributes #0 = { nounwind convergent }
attributes #1 = { convergent nounwind willreturn memory(none) }
attributes #2 = { convergent nounwind willreturn memory(argmem: read) }
attributes #3 = { convergent nounwind willreturn memory(read) }
attributes #4 = { nounwind willreturn memory(read) }
attributes #5 = { nounwind willreturn memory(none) }
attributes #6 = { nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite) }
attributes #7 = { nounwind noreturn }
attributes #8 = { nounwind willreturn }
attributes #9 = { nounwind willreturn memory(argmem: read, inaccessiblemem: read) }

!spirv.EntryPoints = !{!19}
!spirv.ExecutionMode = !{!20}
!spirv.MemoryModel = !{!21}
!spirv.Capabilities = !{!22}
!spirv.Extensions = !{!23}

!0 = !{i32 30, i32 0} ; Location 0
!1 = !{!0}
!2 = !{i32 34, i32 0} ; DescriptorSet 0
!3 = !{i32 33, i32 0} ; Binding 0
!4 = !{!2, !3}
!5 = !{i32 33, i32 1} ; Binding 1
!6 = !{!2, !5}
!7 = !{i32 207} ; OpDPdx
!8 = !{i32 12, !"GLSL.std.450", i32 77} ; InterpolateAtSample
!9 = !{i32 87} ; OpImageSampleImplicitLod
!10 = !{i32 306} ; OpImageSparseSampleExplicitLod
!11 = !{i32 100} ; OpImage
!12 = !{i32 103} ; OpImageQuerySizeLod
!13 = !{i32 316} ; OpImageSparseTexelsResident
!14 = !{i32 12, !"NonSemantic.DebugPrintf", i32 1} ; DebugPrintf
!15 = !{i32 252} ; OpKill
!16 = !{i32 5380} ; OpDemoteToHelperInvocation
!17 = !{i32 5381} ; OpIsHelperInvocationEXT
!18 = !{ptr addrspace(7) @uv, ptr addrspace(8) @colour, ptr addrspace(2) @signed, ptr addrspace(2) @unsigned}
!19 = !{ptr @main, !"Fragment", !"main", !18}
!20 = !{ptr @main, i32 7} ; OriginUpperLeft
!21 = !{i32 0, i32 1} ; Logical GLSL450
!22 = !{!"Shader", !"SparseResidency", !"ImageQuery", !"InterpolationFunction", !"DemoteToHelperInvocation"}
!23 = !{!"SPV_EXT_demote_to_helper_invocation", !"SPV_KHR_non_semantic_info"}
