target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@kept = internal addrspace(10) global target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) zeroinitializer, align 8

define spir_func void @main() #0 {
entry:
  %local = alloca target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2), align 8
  %0 = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) @spv2ir.splat.CooperativeMatrixKHR_float_3_16_16_2.float(float 1.0)
  store target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) %0, ptr addrspace(10) @kept, align 8
  br label %1

1:
  %carried = phi target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) [ %0, %entry ]
  %first = call spir_func float @spv2ir.element.extract.float.CooperativeMatrixKHR_float_3_16_16_2.i32(target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) %carried, i32 0)
  %changed = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) @spv2ir.element.insert.CooperativeMatrixKHR_float_3_16_16_2.CooperativeMatrixKHR_float_3_16_16_2.float.i32(target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) %carried, float %first, i32 1)
  store target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) %changed, ptr %local, align 8
  %component = call spir_func ptr @spv2ir.element.address.ptr.ptr.CooperativeMatrixKHR_float_3_16_16_2.i32(ptr %local, target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) poison, i32 2)
  store float 1.0, ptr %component, align 4
  %2 = load target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2), ptr addrspace(10) @kept, align 8
  store target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) %2, ptr %local, align 8
  ret void
}

declare !spirv.Op !0 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) @spv2ir.splat.CooperativeMatrixKHR_float_3_16_16_2.float(float) #1
declare !spirv.Op !1 spir_func float @spv2ir.element.extract.float.CooperativeMatrixKHR_float_3_16_16_2.i32(target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2), i32) #1
declare !spirv.Op !2 spir_func target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2) @spv2ir.element.insert.CooperativeMatrixKHR_float_3_16_16_2.CooperativeMatrixKHR_float_3_16_16_2.float.i32(target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2), float, i32) #1
declare !spirv.Op !3 spir_func ptr @spv2ir.element.address.ptr.ptr.CooperativeMatrixKHR_float_3_16_16_2.i32(ptr, target("spirv.CooperativeMatrixKHR", float, 3, 16, 16, 2), i32) #1

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" }
attributes #1 = { nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!5}
!spirv.ExecutionMode = !{!6}
!spirv.MemoryModel = !{!7}
!spirv.Capabilities = !{!8}
!spirv.Extensions = !{!9}

!0 = !{!"splat"}
!1 = !{!"element.extract"}
!2 = !{!"element.insert"}
!3 = !{!"element.address"}
!4 = !{ptr addrspace(10) @kept}
!5 = !{ptr @main, !"GLCompute", !"main", !4}
!6 = !{ptr @main, i32 17, i32 32, i32 1, i32 1} ; LocalSize 32 1 1
!7 = !{i32 0, i32 3} ; Logical Vulkan
!8 = !{!"Shader", !"VulkanMemoryModel", !"CooperativeMatrixKHR"}
!9 = !{!"SPV_KHR_cooperative_matrix"}
