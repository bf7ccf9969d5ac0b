target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@spec.0 = internal addrspace(2) constant i32 8, !spirv.Decorations !5

define spir_func void @main() #0 {
entry:
  %parts = alloca [128 x float], align 4
  %0 = call spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS144__spirv_CooperativeMatrixKHR__float_3_16_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 16, 8, 2) poison)
  call void @llvm.memset.p0.i64(ptr align 4 %parts, i8 0, i64 512, i1 false)
  %last = sub i32 %0, 1
  %1 = getelementptr [128 x float], ptr %parts, i32 0, i32 %last
  store float 3.125, ptr %1, align 4
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare !spirv.Op !0 spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS144__spirv_CooperativeMatrixKHR__float_3_16_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 16, 8, 2)) #1

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" convergent }
attributes #1 = { convergent nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!2}
!spirv.ExecutionMode = !{!3}
!spirv.MemoryModel = !{!6}
!spirv.Capabilities = !{!7}
!spirv.Extensions = !{!8}

!0 = !{i32 4460} ; OpCooperativeMatrixLengthKHR
!1 = !{}
!2 = !{ptr @main, !"GLCompute", !"main", !1}
!3 = !{ptr @main, i32 17, i32 32, i32 1, i32 1} ; LocalSize 32 1 1
!4 = !{i32 1, i32 0} ; SpecId 0
!5 = !{!4}
!6 = !{i32 0, i32 3} ; Logical Vulkan
!7 = !{!"Shader", !"VulkanMemoryModel", !"CooperativeMatrixKHR"}
!8 = !{!"SPV_KHR_cooperative_matrix"}
