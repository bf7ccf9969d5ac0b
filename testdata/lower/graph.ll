target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3"

@in = external addrspace(2) constant target("spirv.TensorARM", float, 1, 8), align 8, !spirv.Decorations !2
@out = external addrspace(2) constant target("spirv.TensorARM", float, 1, 8), align 8, !spirv.Decorations !4

define spir_func { target("spirv.TensorARM", float, 1, 8) } @graph(target("spirv.TensorARM", float, 1, 8) %0) {
entry:
  %1 = call spir_func target("spirv.TensorARM", float, 1, 8) @spv2ir.graph.constant.TensorARM_float_1_8.i32(i32 7)
  %2 = call spir_func target("spirv.TensorARM", float, 1, 8) @_Z49__spirv_ADD_RPU3AS128__spirv_TensorARM__float_1_8PU3AS128__spirv_TensorARM__float_1_8S1_(target("spirv.TensorARM", float, 1, 8) %0, target("spirv.TensorARM", float, 1, 8) %1)
  %3 = insertvalue { target("spirv.TensorARM", float, 1, 8) } zeroinitializer, target("spirv.TensorARM", float, 1, 8) %2, 0
  ret { target("spirv.TensorARM", float, 1, 8) } %3
}

declare !spirv.Op !5 spir_func target("spirv.TensorARM", float, 1, 8) @spv2ir.graph.constant.TensorARM_float_1_8.i32(i32) #0
declare !spirv.Op !6 spir_func target("spirv.TensorARM", float, 1, 8) @_Z49__spirv_ADD_RPU3AS128__spirv_TensorARM__float_1_8PU3AS128__spirv_TensorARM__float_1_8S1_(target("spirv.TensorARM", float, 1, 8), target("spirv.TensorARM", float, 1, 8)) #0

attributes #0 = { nounwind willreturn memory(none) }

!spirv.Graphs = !{!8}
!spirv.MemoryModel = !{!9}
!spirv.Capabilities = !{!10}
!spirv.Extensions = !{!11}

!0 = !{i32 34, i32 0} ; DescriptorSet 0
!1 = !{i32 33, i32 0} ; Binding 0
!2 = !{!0, !1}
!3 = !{i32 33, i32 1} ; Binding 1
!4 = !{!0, !3}
!5 = !{!"graph.constant"}
!6 = !{i32 12, !"TOSA.001000.1", i32 14} ; ADD
!7 = !{ptr addrspace(2) @in, ptr addrspace(2) @out}
!8 = !{ptr @graph, !"main", !7}
!9 = !{i32 0, i32 3} ; Logical Vulkan
!10 = !{!"Shader", !"VulkanMemoryModel", !"GraphARM", !"TensorsARM"}
!11 = !{!"SPV_ARM_graph", !"SPV_ARM_tensors"}
