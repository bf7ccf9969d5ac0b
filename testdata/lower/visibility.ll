target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

%struct = type { i32, float }

@from = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !11
@to = external addrspace(11) global %struct, align 4, !spirv.Decorations !13, !spirv.Block !11

define spir_func void @main() #0 {
entry:
  %0 = load atomic i32, ptr addrspace(11) @from syncscope("workgroup") monotonic, align 4
  %1 = insertvalue %struct poison, i32 %0, 0
  %2 = getelementptr %struct, ptr addrspace(11) @from, i32 0, i32 1
  %3 = load atomic float, ptr addrspace(11) %2 syncscope("workgroup") monotonic, align 4
  %4 = insertvalue %struct %1, float %3, 1
  store atomic i32 %0, ptr addrspace(11) @to syncscope("device") monotonic, align 4
  %5 = getelementptr %struct, ptr addrspace(11) @to, i32 0, i32 1
  store atomic float %3, ptr addrspace(11) %5 syncscope("device") monotonic, align 4
  %6 = load atomic i32, ptr addrspace(11) @to syncscope("device") monotonic, align 4
  %7 = insertvalue %struct poison, i32 %6, 0
  %8 = getelementptr %struct, ptr addrspace(11) @to, i32 0, i32 1
  %9 = load atomic float, ptr addrspace(11) %8 syncscope("device") monotonic, align 4
  %10 = insertvalue %struct %7, float %9, 1
  store %struct %10, ptr addrspace(11) @from, align 4
  ret void
}

attributes #0 = { nounwind "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!spirv.EntryPoints = !{!15}
!spirv.ExecutionMode = !{!16}
!spirv.MemoryModel = !{!17}
!spirv.Capabilities = !{!18}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i32 poison}
!8 = !{i32 35, i32 4} ; Offset 4
!9 = !{!8}
!10 = !{!"", !9, null, float poison}
!11 = !{!"", !4, !7, !10}
!12 = !{i32 33, i32 1} ; Binding 1
!13 = !{!0, !12}
!14 = !{ptr addrspace(11) @from, ptr addrspace(11) @to}
!15 = !{ptr @main, !"GLCompute", !"main", !14}
!16 = !{ptr @main, i32 17, i32 1, i32 1, i32 1} ; LocalSize 1 1 1
!17 = !{i32 0, i32 3} ; Logical Vulkan
!18 = !{!"Shader", !"VulkanMemoryModel"}
