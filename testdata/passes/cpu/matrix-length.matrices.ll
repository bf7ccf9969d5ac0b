; the host's data layout and triple

%struct = type { i32 }

@data = external addrspace(11) global %struct, align 4, !spirv.Decorations !2, !spirv.Block !8

define internal void @spv2ir.invocation() #0 {
entry:
  %0 = alloca [6 x i32], align 4
  store [6 x i32] zeroinitializer, ptr %0, align 4
  %1 = getelementptr [6 x i32], ptr %0, i32 0, i32 1
  store i32 2, ptr %1, align 4
  %2 = load i32, ptr %1, align 4
  store i32 %2, ptr addrspace(11) @data, align 4
  ret void
}

declare !spirv.Op !9 spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS142__spirv_CooperativeMatrixKHR__uint_3_2_3_2(target("spirv.CooperativeMatrixKHR", i32, 3, 2, 3, 2)) #1

attributes #0 = { convergent nounwind }
attributes #1 = { convergent nounwind willreturn memory(none) }

!spirv.EntryPoints = !{!11}
!spirv.ExecutionMode = !{!12}
!spirv.MemoryModel = !{!13}
!spirv.Capabilities = !{!14}
!spirv.Extensions = !{!15}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 2} ; Block
!4 = !{!3}
!5 = !{i32 35, i32 0} ; Offset 0
!6 = !{!5}
!7 = !{!"", !6, null, i32 poison}
!8 = !{!"", !4, !7}
!9 = !{i32 4460} ; OpCooperativeMatrixLengthKHR
!10 = !{ptr addrspace(11) @data}
!11 = !{null, !"GLCompute", !"main", !10}
!12 = !{null, i32 17, i32 4, i32 1, i32 1} ; LocalSize 4 1 1
!13 = !{i32 0, i32 3} ; Logical Vulkan
!14 = !{!"Shader", !"VulkanMemoryModel", !"CooperativeMatrixKHR"}
!15 = !{!"SPV_KHR_cooperative_matrix"}
